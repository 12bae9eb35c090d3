"""How large a grammar is."""

import math
from collections import Counter
from functools import cache
from typing import NamedTuple

from ontovox.grammar.automaton import Automaton, State, too_much_work
from ontovox.grammar.limits import MAX_STEPS
from ontovox.grammar.matcher import is_phrase_rule
from ontovox.grammar.tree import (
    ANY_PUBLIC,
    NULL,
    Choice,
    Grammar,
    Node,
    Reference,
    Repeat,
    Sequence,
    Tagged,
    Words,
    children,
    phrases,
)

HORIZON = 8
_MOST_LISTED = 3_000_000
"""Words, in all the phrases that are listed."""
_LONGEST_LISTED = 100
_LONG_LIST = 500
"""A rule with more phrases than this is taken as a phrase rule even without tags."""
PERPLEXITY = (
    f"Perplexity is the average branching per word when every reply of up to {HORIZON} words is equally likely: "
    f"the {HORIZON}th root of their number. A reply that divides into phrases in two ways counts twice. "
    f"If no reply is that short, {2 * HORIZON} or {4 * HORIZON} words are taken instead."
)


class Size(NamedTuple):
    vocabulary: int
    rules: int
    perplexity: float


def measure(grammar: Grammar) -> Size:
    grammar = grammar.pruned()
    rules = len(grammar.rules.keys() - {ANY_PUBLIC})
    counts = ((count_replies(grammar, horizon), horizon) for horizon in (HORIZON, 2 * HORIZON, 4 * HORIZON))
    perplexity = next((count ** (1 / horizon) for count, horizon in counts if count), 0.0)
    return Size(len(grammar.vocabulary()), rules, perplexity)


def count_replies(grammar: Grammar, horizon: int = HORIZON) -> int:
    lengths = _phrase_lengths(grammar)
    # The automaton tells a rule from a word by its name alone, and an author may give them the same one.
    automaton = Automaton(grammar.renamed("rule "), lengths)
    moves = 0

    @cache
    def endings(state: State, room: int) -> int:
        nonlocal moves
        moves += len(state.onward)
        total = int(state.accepting)
        for symbol in state.onward if room else ():
            if max(automaton.work, moves // horizon) > MAX_STEPS:
                raise too_much_work()
            for length, ways in lengths.get(symbol, {1: 1}).items():
                total += ways * endings(automaton.step(state, symbol), room - length) if length <= room else 0
        return total

    return endings(automaton.start, horizon)


def _phrase_lengths(grammar: Grammar) -> dict[str, dict[int, int]]:
    """How many phrases of each length a phrase rule has, for those that are quicker to list than to walk."""
    lengths: dict[str, dict[int, int]] = {}
    room: float = _MOST_LISTED
    for name, rule in grammar.rules.items():
        match rule:
            case Sequence((Tagged(opening), rest)) if opening is NULL:  # As in an SRGS export.
                rule = rest
        ways, words = _listing(rule)
        if words <= room and (ways > _LONG_LIST or is_phrase_rule(rule) or not grammar.header):
            room -= words
            if 0 not in (counts := Counter(map(len, set(phrases(rule, grammar.rules))))):
                lengths[f"rule {name}"] = counts
    return lengths


def phrase_count(node: Node) -> float:
    return _listing(node)[0]


def _listing(node: Node) -> tuple[float, float]:
    """How many phrases a node has, and about how many words they hold. Infinite if it is not to be listed."""
    if isinstance(node, Words):
        return 1.0, len(node.words) or 1
    if isinstance(node, Reference) or (isinstance(node, Sequence) and len(node.parts) > _LONGEST_LISTED):
        return math.inf, math.inf
    inner = [_listing(child) for child in children(node)]
    if isinstance(node, Choice):
        return sum(ways for ways, _ in inner), sum(words for _, words in inner)
    if isinstance(node, Repeat):
        ways, words = inner[0]
        if node.most is None or node.most > HORIZON or words > _MOST_LISTED:
            return math.inf, math.inf
        total = sum(ways**rounds for rounds in range(node.least, node.most + 1))
        return total, total * node.most * words / ways
    total = math.prod(ways for ways, _ in inner)
    return total, math.inf if total > _MOST_LISTED else total * sum(words / ways for ways, words in inner)
