"""Cuts a domain's grammars down to what a corpus uses, and measures the effect on replies that were held out."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache
from statistics import fmean
from time import process_time
from typing import Any

from ontovox.api import Domain
from ontovox.errors import OntovoxError, unknown
from ontovox.grammar.automaton import Automaton
from ontovox.grammar.matcher import is_phrase_rule
from ontovox.grammar.parsing import parse
from ontovox.grammar.tree import (
    NULL,
    VOID,
    Choice,
    Grammar,
    Node,
    Reference,
    Repeat,
    Tagged,
    alternatives,
    choice,
    references,
    sequence,
)
from ontovox.grammar.tree import Sequence as Parts
from ontovox.research.study.replies import Sample
from ontovox.research.study.trial import size_of

RULES = "rules"
LEVELS = (RULES, "words")
_MARK = "used:"
_TIMINGS = 3
_REQUESTS = "control"

Turn = tuple[Grammar, str]
Row = dict[str, Any]


class Pruner:
    """Knows a branch by its rule and its content, so that what one turn's replies use is kept in every turn."""

    def __init__(self) -> None:
        self._numbers: dict[tuple[str, str], str] = {}
        self._tag = cache(self._number)
        self._marked = cache(self._mark)
        self.used_by = cache(self._used_by)

    def _number(self, rule: str, branch: Node) -> str:
        return self._numbers.setdefault((rule, repr(branch)), f"{_MARK}{len(self._numbers)}")

    def _mark(self, grammar: Grammar) -> Grammar:
        return self._rebuilt(grammar, None, ())

    def _used_by(self, turn: Turn) -> frozenset[str]:
        """The branches on one parse of a reply; none if the grammar does not accept it."""
        return frozenset(parse(self._marked(turn[0]), turn[1]) or ())

    def for_callers(self, grammar: Grammar, training: Iterable[Turn], level: str) -> Grammar:
        """Pruned, but with every request, since a caller must be able to stop though nobody in the corpus did."""
        pruned, requests = self.pruned(grammar, training, level), replace(grammar, root=_REQUESTS).reach().rules
        if pruned.rules[pruned.root] is VOID:
            raise OntovoxError("no reply of the corpus fits this turn's grammar, so nothing would be left of it")
        root = choice([pruned.rules[pruned.root], Reference(_REQUESTS)])
        return replace(pruned, rules={**pruned.rules, **{n: grammar.rules[n] for n in requests}, pruned.root: root})

    def pruned(self, grammar: Grammar, training: Iterable[Turn], level: str) -> Grammar:
        """At the level of rules every word and number stays, and only shapes of sentence go."""
        if level not in LEVELS:
            raise OntovoxError(unknown("level", level, LEVELS))
        used = frozenset().union(*map(self.used_by, training))
        return self._rebuilt(grammar, used, _lexicon(grammar) if level == RULES else ()).pruned()

    def _rebuilt(self, grammar: Grammar, used: frozenset[str] | None, spared: Iterable[str]) -> Grammar:
        """With each branch tagged or, given the tags that were `used`, with the other branches gone."""

        def branch(rule: str, node: Node) -> Node:
            tag = self._tag(rule, node)
            return Tagged(rebuild(rule, node), tag) if used is None else rebuild(rule, node) if tag in used else VOID

        def rebuild(rule: str, node: Node) -> Node:
            match node:
                case Choice(options, weights):
                    return choice([branch(rule, option) for option in options], weights)
                case Repeat(body, least):
                    kept = rebuild(rule, body) if least else branch(rule, body)
                    return replace(node, body=kept) if kept is not VOID else VOID if least else NULL
                case Parts(parts, language):
                    return sequence([rebuild(rule, part) for part in parts], language)
                case Tagged(body, tag):
                    return Tagged(rebuild(rule, body), tag)
            return node

        rules = {name: grammar.rules[name] for name in grammar.reach().rules}
        spared = set(spared)
        return replace(grammar, rules={n: rule if n in spared else rebuild(n, rule) for n, rule in rules.items()})


def _lexicon(grammar: Grammar) -> set[str]:
    """The rules that list words, choose among such lists, or spell out a value."""
    rules = grammar.rules

    def lists_words(name: str) -> bool:
        named = [option.rule for option in alternatives(rules[name]) if isinstance(option, Reference)]
        chooses = len(named) == len(alternatives(rules[name])) and all(is_phrase_rule(rules[rule]) for rule in named)
        return chooses or is_phrase_rule(rules[name]) or name in ("number", "literal")

    found = [name for name in grammar.reach().rules if lists_words(name)]
    for name in found:
        found += [other for other in dict.fromkeys(references(rules[name])) if other not in found]
    return set(found)


def split(
    domain: Domain, samples: Sequence[Sample], tolerance: int | None, held_out: float
) -> tuple[list[Turn], list[Turn]]:
    """The replies to prune against, and those to test on, each with its own turn's grammar."""
    count = round(len(samples) * held_out) if 0 < held_out < 1 else 0
    if not 0 < count < len(samples):
        raise OntovoxError(
            f"holding out {held_out} of {len(samples)} replies leaves none to prune against or to test on"
        )
    turns = [(sample.opened(domain, tolerance).grammar_tree, sample.spoken) for sample in samples]
    return turns[count:], turns[:count]


def pruning_effects(pruner: Pruner, training: Sequence[Turn], test: Sequence[Turn]) -> list[Row]:
    """A row for the whole grammars and one for each level. Sizes are means over the held-out turns."""
    rows: list[Row] = []
    for level in (None, *LEVELS):
        turns = _after_pruning(pruner, training, test, level) if level else test
        sizes = [size_of(grammar)._asdict() for grammar, _ in turns]
        coverage = _coverage(turns)
        rows.append(
            {
                "pruned": level or "nothing",
                **{name: fmean(size[name] for size in sizes) for name in sizes[0]},
                "ms_a_reply": min(_milliseconds(turns) for _ in range(_TIMINGS)),
                "coverage": coverage,
                "coverage_lost": rows[0]["coverage"] - coverage if rows else 0.0,
            }
        )
    return rows


def coverage_growth(training: Sequence[Turn], test: Sequence[Turn]) -> list[Row]:
    """Held-out coverage of the grammars that the first 10, 20, 40 ... replies leave."""
    pruner, whole = Pruner(), _coverage(test)
    steps = [seen for power in range(20) if (seen := 10 * 2**power) < len(training)]
    return [
        {
            "replies_seen": seen,
            **{f"{level}_pruned": _coverage(_after_pruning(pruner, training[:seen], test, level)) for level in LEVELS},
            "not_pruned": whole,
        }
        for seen in (*steps, len(training))
    ]


def _after_pruning(pruner: Pruner, training: Sequence[Turn], test: Sequence[Turn], level: str) -> list[Turn]:
    pruned = cache(lambda grammar: pruner.pruned(grammar, training, level))
    return [(pruned(grammar), text) for grammar, text in test]


def _coverage(turns: Sequence[Turn]) -> float:
    automaton = cache(Automaton)
    return fmean(automaton(grammar).accepts(text.split()) for grammar, text in turns)


def _milliseconds(turns: Sequence[Turn]) -> float:
    """From cold, since an automaton that has seen a reply answers at once whatever its size."""
    start = process_time()
    _coverage(turns)
    return (process_time() - start) * 1000 / len(turns)
