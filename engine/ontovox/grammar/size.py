"""How large a grammar is."""

from collections import Counter
from functools import cache
from typing import NamedTuple

from ontovox.grammar.automaton import Automaton, State
from ontovox.grammar.matcher import is_phrase_rule
from ontovox.grammar.tree import Grammar, phrases

HORIZON = 8
PERPLEXITY = (
    f"Perplexity is the average branching per word when every reply of up to {HORIZON} words is equally likely: "
    f"the {HORIZON}th root of their number. A reply that divides into phrases in two ways counts twice."
)


class Size(NamedTuple):
    vocabulary: int
    rules: int
    perplexity: float


def measure(grammar: Grammar) -> Size:
    grammar = grammar.pruned()
    return Size(len(grammar.vocabulary()), len(grammar.rules), count_replies(grammar) ** (1 / HORIZON))


def count_replies(grammar: Grammar, horizon: int = HORIZON) -> int:
    lengths = {
        name: Counter(map(len, set(phrases(rule, grammar.rules))))
        for name, rule in grammar.rules.items()
        if is_phrase_rule(rule)
    }
    automaton = Automaton(grammar, lengths)

    @cache
    def endings(state: State, room: int) -> int:
        return state.accepting + sum(
            ways * endings(automaton.step(state, symbol), room - length)
            for symbol in state.onward
            for length, ways in lengths.get(symbol, {1: 1}).items()
            if 0 < length <= room
        )

    return endings(automaton.start, horizon)
