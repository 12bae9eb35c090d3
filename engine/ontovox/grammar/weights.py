"""Weights a grammar by what a corpus says. Its sentences stay the same."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from collections.abc import Sequence as Row
from dataclasses import replace
from functools import cache

from ontovox.errors import OntovoxError
from ontovox.grammar.tree import (
    GARBAGE,
    LEAST_WEIGHT,
    Choice,
    Grammar,
    Node,
    Reference,
    Repeat,
    Sequence,
    Tagged,
    Words,
    chances,
)

_LONGEST = 100
"""Words in a sentence that is counted."""
_STOP, _GO_ON = 0, 1
_Fork = tuple[Choice | Repeat, int]
_Path = tuple[float, tuple[_Fork, ...]]
"""The logarithm of its chance, and the way that it took at each fork."""
_Ends = dict[int, _Path]


def weighted(grammar: Grammar, sentences: Iterable[Row[str]]) -> Grammar:
    """Counts the ways taken on the likeliest path of each sentence that the grammar accepts.

    The grammar's own weights count for as many sentences as there were different ways (Witten and Bell's smoothing).
    """
    grammar = grammar.pruned()
    paths = Paths(grammar)
    counts: dict[Node, Counter[int]] = defaultdict(Counter)
    found = [(path, times) for words, times in Counter(map(tuple, sentences)).items() if (path := paths.best(words))]
    if not found:
        raise OntovoxError("the grammar accepts no reply in the corpus, so there is nothing to weight it by")
    for (_, forks), times in found:
        for node, way in forks:
            counts[node][way] += times

    def reweighted(node: Node) -> Node:
        match node:
            case Choice(options):
                return Choice(tuple(map(reweighted, options)), smoothed(node) if node in counts else node.weights)
            case Repeat(body, least, most, chance) if node is not GARBAGE:
                return Repeat(reweighted(body), least, most, smoothed(node)[_GO_ON] if node in counts else chance)
            case Sequence(parts):
                return replace(node, parts=tuple(map(reweighted, parts)))
            case Tagged(body, tag):
                return Tagged(reweighted(body), tag)
        return node

    def smoothed(node: Choice | Repeat) -> tuple[float, ...]:
        seen = counts[node]
        shares = ((seen[way] + len(seen) * own) / (seen.total() + len(seen)) for way, own in enumerate(_chances(node)))
        return tuple(max(float(f"{share:.3g}"), LEAST_WEIGHT) for share in shares)

    return replace(grammar, rules={name: reweighted(rule) for name, rule in grammar.rules.items()})


def _chances(node: Choice | Repeat) -> list[float]:
    if isinstance(node, Repeat):
        chance = 0.5 if node.probability is None else min(max(node.probability, LEAST_WEIGHT), 1 - LEAST_WEIGHT)
        return [1 - chance, chance]
    return chances(node)


class Paths:
    """Finds a sentence's likeliest path. One that needs left recursion or GARBAGE is not found."""

    def __init__(self, grammar: Grammar) -> None:
        self._grammar = grammar
        self._chances = cache(_chances)
        self._ways = cache(self._ways_by_word)
        self._words: tuple[str, ...] = ()
        self._found: dict[tuple[Node, int], _Ends] = {}

    def best(self, words: Row[str]) -> _Path | None:
        self._words, self._found = tuple(words), {}
        root = self._grammar.rules[self._grammar.root]
        return self._ends(root, 0).get(len(words)) if len(words) <= _LONGEST else None

    def _ends(self, node: Node, at: int) -> _Ends:
        if isinstance(node, Words):
            end = at + len(node.words)
            return {end: (0.0, ())} if self._words[at:end] == node.words else {}
        if (node, at) not in self._found:
            self._found[node, at] = {}
            self._found[node, at] = self._explored(node, at)
        return self._found[node, at]

    def _explored(self, node: Node, at: int) -> _Ends:
        ends: _Ends = {}
        match node:
            case Reference(rule):
                return self._ends(self._grammar.rules[rule], at)
            case Tagged(body):
                return self._ends(body, at)
            case Sequence(parts):
                ends = {at: (0.0, ())}
                for part in parts:
                    ends = self._then(ends, part)
            case Choice(options):
                ways, word = self._ways(node), "".join(self._words[at : at + 1])
                for way in dict.fromkeys(ways.get(word, []) + ways.get("", [])):
                    _keep_best(ends, self._taking(node, way, self._ends(options[way], at)))
            case Repeat(body, least, most):
                reached: _Ends = {at: (0.0, ())}
                for rounds in range(max(least, len(self._words) - at) + 1):
                    is_free = least <= rounds != most
                    if rounds >= least:
                        _keep_best(ends, self._taking(node, _STOP, reached) if is_free else reached)
                    if rounds == most or not reached:
                        break
                    reached = self._then(self._taking(node, _GO_ON, reached) if is_free else reached, body)
        return ends

    def _then(self, starts: _Ends, node: Node) -> _Ends:
        ends: _Ends = {}
        for at, (score, forks) in starts.items():
            _keep_best(ends, {end: (score + own, forks + more) for end, (own, more) in self._ends(node, at).items()})
        return ends

    def _taking(self, node: Choice | Repeat, way: int, ends: _Ends) -> _Ends:
        cost = math.log(self._chances(node)[way])
        return {end: (score + cost, (*forks, (node, way))) for end, (score, forks) in ends.items()}

    def _ways_by_word(self, node: Choice) -> dict[str, list[int]]:
        ways = defaultdict(list)
        for way, option in enumerate(node.options):
            for word in _openings(option):
                ways[word].append(way)
        return ways


def _openings(node: Node) -> set[str]:
    """The words that a node may start with, and "" if there may be others."""
    match node:
        case Words(words):
            return {"".join(words[:1])}
        case Tagged(body):
            return _openings(body)
        case Choice(options):
            return {word for option in options for word in _openings(option)}
        case Sequence((first, *_)):
            return _openings(first)
    return {""}


def _keep_best(ends: _Ends, more: _Ends) -> None:
    ends.update({end: path for end, path in more.items() if end not in ends or path[0] > ends[end][0]})
