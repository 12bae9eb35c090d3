"""Draws random sentences from a grammar, with the tags on their paths."""

from collections.abc import Iterator
from functools import cache
from random import Random
from typing import NamedTuple

from ontovox.errors import OntovoxError
from ontovox.grammar.automaton import too_much_work
from ontovox.grammar.limits import MAX_STEPS
from ontovox.grammar.matcher import Phrase
from ontovox.grammar.tree import (
    GARBAGE,
    LEAST_WEIGHT,
    VOID,
    Choice,
    Grammar,
    Node,
    Reference,
    Repeat,
    Sequence,
    Tagged,
    Words,
    effort,
)

_FREE_STEPS = 2000
"""After so many steps a sample ends by the shortest way, since a recursive one might never end by chance."""


class Sample(NamedTuple):
    words: list[str]
    phrases: list[Phrase]
    tags: list[str]

    @property
    def text(self) -> str:
        return " ".join(self.words)


def samples(grammar: Grammar, seed: int = 0) -> Iterator[Sample]:
    """Unless the grammar says otherwise, alternatives are equally likely and a repeat goes on half the time."""
    grammar = grammar.pruned()
    if grammar.rules[grammar.root] is VOID:
        raise OntovoxError("the grammar accepts no sentence, so there is nothing to sample")
    random = Random(seed)
    efforts = cache(grammar.efforts)

    @cache
    def shortest(node: Choice) -> Node:
        return min(node.options, key=lambda option: effort(option, efforts()))

    def any_option(node: Choice) -> Node:
        if not node.weights:
            return random.choice(node.options)
        top = max(*node.weights, LEAST_WEIGHT)
        return random.choices(node.options, [(weight or LEAST_WEIGHT) / top for weight in node.weights])[0]

    while True:
        sample = Sample([], [], [])
        waiting: list[Node | tuple[str, int]] = [Reference(grammar.root)]
        steps = 0
        while waiting:
            steps += 1
            if steps + len(sample.words) > MAX_STEPS:
                raise too_much_work()
            match node := waiting.pop():
                case Words(words):
                    sample.words.extend(words)
                case Sequence(parts):
                    waiting += reversed(parts)
                case Choice():
                    waiting.append(any_option(node) if steps < _FREE_STEPS else shortest(node))
                case Repeat(body, least, _, chance) if node is not GARBAGE:
                    if least or (steps < _FREE_STEPS and random.random() < (0.5 if chance is None else chance)):
                        waiting += [node.remainder, body]
                case Reference(rule):
                    waiting.append(grammar.rules[rule])
                case Tagged(body, tag):
                    waiting += [(tag, len(sample.words)), body]
                case (tag, start):
                    kind, _, value = tag.partition(":")
                    sample.phrases.append(Phrase(kind, value, start, len(sample.words)))
                    sample.tags.append(tag)
        yield sample
