"""Draws random sentences from a grammar, with the tags on their paths."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from ontovox.grammar.matcher import Phrase
from ontovox.grammar.tree import Choice, Grammar, Node, Reference, Repeat, Sequence, Tagged, Words


class Sample(NamedTuple):
    words: list[str]
    phrases: list[Phrase]

    @property
    def text(self) -> str:
        return " ".join(self.words)


def samples(grammar: Grammar, seed: int = 0) -> Iterator[Sample]:
    """Alternatives are equally likely, and a repeat goes round again half the time."""
    grammar = grammar.pruned()
    random = Random(seed)

    def say(node: Node, sample: Sample) -> None:
        match node:
            case Words(words):
                sample.words.extend(words)
            case Sequence(parts):
                for part in parts:
                    say(part, sample)
            case Choice(options):
                say(random.choice(options), sample)
            case Repeat(body, least):
                if least or random.random() < 0.5:
                    say(body, sample)
                    say(node.remainder, sample)
            case Reference(rule):
                say(grammar.rules[rule], sample)
            case Tagged(body, tag):
                start = len(sample.words)
                say(body, sample)
                kind, _, value = tag.partition(":")
                sample.phrases.append(Phrase(kind, value, start, len(sample.words)))

    while True:
        sample = Sample([], [])
        say(Reference(grammar.root), sample)
        yield sample
