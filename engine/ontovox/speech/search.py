"""A CTC prefix beam search that spells only sentences of a grammar.

A turn's grammar is far too large to compile to a decoding graph in the time of a turn, so the search walks its
automaton, and builds only the states that the sound leads to.
"""

import math
from heapq import nlargest
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ontovox.grammar.automaton import Automaton, State
from ontovox.grammar.tree import Grammar
from ontovox.speech.acoustics import LETTERS
from ontovox.speech.lexicon import rarity, speakable

BEAM = 64
WIDTH = math.exp(-22)
ENGLISH_WEIGHT = 0.6
_BLANK, _SPACE = 0, 1
_COLUMN = {letter: column for column, letter in enumerate(LETTERS)}


class Sentence(NamedTuple):
    text: str
    sound: float
    """The log probability that the audio spells it."""
    score: float
    """That, and how likely its words are."""


class _Prefix:
    """A sentence so far: whole words, and the start of another."""

    __slots__ = ("column", "longer", "prior", "started", "state", "words")

    def __init__(self, state: State, words: tuple[str, ...], started: str, prior: float) -> None:
        self.state = state
        """After the whole words. Between words it lags by one, until the search goes on from here."""
        self.words = words
        self.started = started
        self.prior = prior
        self.column = _COLUMN[started[-1]] if started else _SPACE
        self.longer: list[tuple[int, _Prefix]] | None = None


class Search:
    def __init__(self, grammar: Grammar) -> None:
        self.automaton = Automaton(grammar)
        self._speakable = set(filter(speakable, grammar.vocabulary()))
        self._spellings: dict[tuple[State, str], dict[str, list[str]]] = {}

    def sentences(self, frames: NDArray[np.float64]) -> list[Sentence]:
        """Best first. `frames` has a probability for each of LETTERS in each row."""
        beam = {_Prefix(self.automaton.start, (), "", 0.0): [1.0, 0.0]}
        scale = 0.0
        for frame in frames.tolist():
            following = self._advanced(beam, frame)
            merits = {prefix: sum(ways) * math.exp(prefix.prior) for prefix, ways in following.items()}
            kept = nlargest(BEAM, merits, key=merits.__getitem__)
            best = merits[kept[0]]
            beam = {p: [following[p][0] / best, following[p][1] / best] for p in kept if merits[p] > best * WIDTH}
            scale += math.log(best)
        return self._finished(beam, scale)

    def _advanced(self, beam: dict[_Prefix, list[float]], frame: list[float]) -> dict[_Prefix, list[float]]:
        """Each prefix has two probabilities: of ending in a blank, and of ending in its last letter."""
        following = {
            prefix: [
                (parted + joined) * frame[_BLANK],
                (joined if prefix.started else parted + joined) * frame[prefix.column],
            ]
            for prefix, (parted, joined) in beam.items()
        }
        for prefix, (parted, joined) in beam.items():
            least = WIDTH / math.exp(prefix.prior)
            for column, longer in prefix.longer or self._grow(prefix):
                chance = (parted if column == prefix.column else parted + joined) * frame[column]
                if longer in following:
                    following[longer][1] += chance
                elif chance > least:
                    following[longer] = [0.0, chance]
        return following

    def _grow(self, prefix: _Prefix) -> list[tuple[int, _Prefix]]:
        if prefix.longer is None:
            if prefix.words and not prefix.started:
                prefix.state = self._after(prefix.state, prefix.words[-1])
            state, words, started = prefix.state, prefix.words, prefix.started
            prefix.longer = [
                (_COLUMN[letter], _Prefix(state, words, started + letter, prefix.prior))
                if letter
                else (_SPACE, _Prefix(state, (*words, started), "", prefix.prior - _cost(started, words)))
                for letter in self._next_letters(state, started)
            ]
        return prefix.longer

    def _next_letters(self, state: State, started: str) -> dict[str, list[str]]:
        """The words that may come next and start so, by their next letter."""
        if (state, started) not in self._spellings:
            words = (
                self._next_letters(state, started[:-1])[started[-1]]
                if started
                else [word for word in state.onward if word in self._speakable]
            )
            groups = self._spellings[state, started] = {}
            for word in words:
                groups.setdefault(word[len(started) : len(started) + 1], []).append(word)
        return self._spellings[state, started]

    def _after(self, state: State, word: str) -> State:
        following = self.automaton.step(state, word)
        assert following is not None
        return following

    def _finished(self, beam: dict[_Prefix, list[float]], scale: float) -> list[Sentence]:
        found: dict[tuple[str, ...], list[float]] = {}
        for prefix, ways in beam.items():
            longer = dict(self._grow(prefix))
            ended = longer.get(_SPACE) if prefix.started else prefix
            if ended and ended.words:
                self._grow(ended)
                if ended.state.accepting:
                    found.setdefault(ended.words, [0.0, ended.prior - _cost("</s>", ended.words)])[0] += sum(ways)
        sentences = [
            Sentence(" ".join(words), (sound := math.log(chance) + scale), sound + prior)
            for words, (chance, prior) in found.items()
        ]
        return sorted(sentences, key=lambda sentence: -sentence.score)


def _cost(word: str, before: tuple[str, ...]) -> float:
    return ENGLISH_WEIGHT * rarity(word, ("<s>", *before)[-2:])
