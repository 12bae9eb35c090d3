"""How well some words fit a turn's grammar: its vocabulary, its phrases and its sentences, and the plan's examples.

A turn's grammar is far too large to compile to a decoding graph in the time of a turn, so its automaton is built only
as far as the sound leads.
"""

from bisect import bisect_left
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise, product
from math import log
from typing import NamedTuple

from ontovox.api.grammars import Pronounced
from ontovox.grammar.automaton import Automaton, State
from ontovox.grammar.tree import ANY_WORD, Choice, Grammar, Node, Reference, Repeat, Sequence, Tagged, Words
from ontovox.speech.usage import EDGE, History, usage_of

_Pair = tuple[str, str]
_TYPICAL = 0.04
"""The chance of an ordinary word after the two before it."""
_REPEATED = -0.5
"""The most that two words gain a second time, or the search would say a common phrase over and over."""
_IN_A_PHRASE = 0.005
"""The least chance of a word that the grammar expects, so that what the examples lack is still heard."""


class Fit(NamedTuple):
    state: State | None
    """Where the words lead in the grammar, until they leave it."""
    said: tuple[str, ...] = (EDGE, EDGE)
    strange: int = 0
    """How many words the grammar does not have."""
    paired: int = 0
    """How many follow the word before as they do in one of its phrases."""
    usual: float = 0.0
    """The log of how much likelier the examples make them than as many ordinary words."""

    @property
    def history(self) -> History:
        return self.said[-2], self.said[-1]

    @property
    def is_sentence(self) -> bool:
        return bool(self.state and self.state.accepting)


class Guide:
    def __init__(self, grammar: Grammar) -> None:
        self._automaton = Automaton(grammar)
        self.vocabulary = frozenset(grammar.vocabulary())
        """The tree also holds the rules that the reader uses only in lenient reading."""
        self.core = Grammar("", "", {name: grammar.rules[name] for name in grammar.reach().rules}).vocabulary()
        """The words of its sentences."""
        self.pairs: frozenset[_Pair] = frozenset().union(*map(_pairs_of, grammar.rules.values()))
        self.usage = usage_of(grammar.examples) if isinstance(grammar, Pronounced) and grammar.examples else None
        self.start = Fit(self._automaton.start)
        self._sorted: dict[State | None, list[str]] = {None: sorted(self.vocabulary)}

    def knows(self, word: str) -> bool:
        return word in self.vocabulary or word.removesuffix("'s") in self.vocabulary or word[0].isdigit()

    def after(self, fit: Fit, words: Iterable[str]) -> Fit:
        for word in words:
            is_strange = not (self.knows(word) or _takes_any_word(fit))
            state = fit.state and self._automaton.step(fit.state, word)
            is_paired = (fit.said[-1], word) in self.pairs
            usual = _gain(self.usage.chance(fit.history, word), is_paired or bool(state)) if self.usage else 0
            if self.usage and (fit.said[-1], word) in pairwise(fit.said):
                usual = min(usual, _REPEATED)
            fit = Fit(state, (*fit.said, word), fit.strange + is_strange, fit.paired + is_paired, fit.usual + usual)
        return fit

    def ended(self, fit: Fit) -> Fit:
        usual = _gain(self.usage.chance(fit.history, EDGE), fit.is_sentence) if self.usage else 0
        return fit._replace(usual=fit.usual + usual)

    def amid(self, fit: Fit, letters: str) -> Fit:
        """The best that may come of a word that has only begun."""
        if _takes_any_word(fit):
            return fit
        if not (self._begins(None, letters) or letters.partition("'")[0] in self.vocabulary):
            fit = fit._replace(state=None, strange=fit.strange + 1)
        elif not (fit.state and self._begins(fit.state, letters)):
            fit = fit._replace(state=None)
        usual = _gain(self.usage.chance_of_start(fit.history, letters), bool(fit.state)) if self.usage else 0
        return fit._replace(usual=fit.usual + usual)

    def _begins(self, state: State | None, letters: str) -> bool:
        if state and state not in self._sorted:
            self._sorted[state] = sorted(state.onward)
        words = self._sorted[state]
        at = bisect_left(words, letters)
        return at < len(words) and words[at].startswith(letters)


def _gain(chance: float, is_expected: bool) -> float:
    return log(max(chance, _IN_A_PHRASE * is_expected) / _TYPICAL)


def _takes_any_word(fit: Fit) -> bool:
    return bool(fit.state and ANY_WORD in fit.state.onward)


@lru_cache(maxsize=1024)
def _pairs_of(rule: Node) -> frozenset[_Pair]:
    """Most rules are the same from turn to turn."""
    pairs: set[_Pair] = set()
    _ends(rule, pairs)
    return frozenset(pairs)


def _ends(node: Node, pairs: set[_Pair]) -> tuple[set[str], set[str], bool]:
    """A node's first words, its last, and whether it may be empty. Adds the neighbours within it to `pairs`."""
    match node:
        case Words(words):
            pairs.update(pairwise(words))
            return set(words[:1]), set(words[-1:]), not words
        case Reference():
            return set(), set(), False
        case Tagged(body):
            return _ends(body, pairs)
        case Repeat(body, least):
            first, last, is_empty = _ends(body, pairs)
            return first, last, is_empty or not least
    first, last, is_empty = set(), set(), isinstance(node, Sequence)
    for part in node.options if isinstance(node, Choice) else node.parts:
        opening, closing, may_skip = _ends(part, pairs)
        if isinstance(node, Choice):
            first |= opening
            last |= closing
            is_empty |= may_skip
        else:
            pairs.update(product(last, opening))
            first |= opening if is_empty else set()
            last = last | closing if may_skip else closing
            is_empty &= may_skip
    return first, last, is_empty
