"""A beam search that writes only sentences of a grammar, beside one that writes whatever it hears.

A turn's grammar is far too large to compile to a decoding graph in the time of a turn, so the search walks its
automaton, and builds only the states that the sound leads to.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from ontovox.grammar.automaton import Automaton, State
from ontovox.grammar.tree import Grammar
from ontovox.speech.acoustics import AcousticModel, Decoding
from ontovox.speech.audio import RATE, Audio
from ontovox.speech.lexicon import speakable, spoken_words

Key = TypeVar("Key")

BEAM = 6
WIDTH = 7.0
"""How far below the best a text may fall, in log probability, and stay in the search."""
_HOPELESS = 20.0
_UNSAID = 0.8
"""The cost of each letter by which a sentence falls short of the free transcript."""
_CANDIDATES = 150
_TOKENS_A_SECOND = 8
_OPEN_FIGURE = re.compile(r"[0-9][0-9.,']*$")
_OPEN_WORD = re.compile(r"[A-Za-z']$")
_FIGURES = frozenset({"one", "twenty"})


class Text(NamedTuple):
    written: str
    score: float
    """A log probability."""
    tokens: int = 0
    row: int = 0
    token: int = 0

    @property
    def words(self) -> str:
        return " ".join(spoken_words(self.written))


class Guide:
    """Says which written texts are, or may become, sentences of a grammar."""

    def __init__(self, grammar: Grammar) -> None:
        self._automaton = Automaton(grammar)
        self._speakable = set(filter(speakable, grammar.vocabulary()))
        self._sorted: dict[State, list[str]] = {}

    def accepts(self, written: str) -> bool:
        state = self._after(words := spoken_words(written))
        return bool(words and state and state.accepting)

    def words(self, written: str) -> str:
        """A hyphenated word is one word if the grammar has it so."""
        joined = re.sub(r"(?<=[a-z])-(?=[a-z])", "", written)
        return " ".join(spoken_words(joined if self.accepts(joined) else written))

    def opening(self, written: str) -> tuple[str, ...] | None:
        """The same for texts that differ only in capitals and stops, and None for one that leads nowhere."""
        figure = _OPEN_FIGURE.search(written)
        words = spoken_words(written[: figure.start()] if figure else written)
        started = words.pop() if words and _OPEN_WORD.search(written) else ""
        if (state := self._after(words)) is None:
            return None
        if figure:
            return None if _FIGURES.isdisjoint(state.onward) else (*words, figure[0])
        if state not in self._sorted:
            self._sorted[state] = sorted(self._speakable.intersection(state.onward))
        onward = self._sorted[state]
        at = bisect_left(onward, started)
        return (*words, started) if not started or (at < len(onward) and onward[at].startswith(started)) else None

    def _after(self, words: list[str]) -> State | None:
        state: State | None = self._automaton.start
        for word in words:
            state = self._automaton.step(state, word) if state and word in self._speakable else None
        return state


def search(model: AcousticModel, audio: Audio, guide: Guide | None) -> tuple[Text, list[Text]]:
    """The free transcript, and the grammar's sentences, best first."""
    decoding = Decoding(model, audio)
    free = Text("", 0.0, token=model.start)
    beam, finished, listening = [free] if guide else [], dict[str, Text](), True
    for _ in range(6 + _TOKENS_A_SECOND * len(audio) // RATE):
        live = [*beam, free] if listening else beam
        if not live:
            break
        if not free.tokens and listening:
            scores = decoding.step([0], [model.start])
            rows = [0] * len(live)
        else:
            scores = decoding.step([text.row for text in live], [text.token for text in live])
            rows = list(range(len(live)))
        if listening:
            choices = scores[rows[-1]].copy()
            if not free.tokens:
                choices[model.end] = -np.inf  # A voice was detected, and the model gives up too soon on short ones.
            free = _longer(model, free, rows[-1], int(choices.argmax()), choices)
            listening = free.token != model.end
        if guide:
            following: dict[tuple[str, ...], Text] = {}
            for text, row in zip(beam, rows, strict=False):
                if guide.accepts(text.written):
                    _pool(finished, guide.words(text.written), _longer(model, text, row, model.end, scores[row]))
                for opening, longer in _continuations(model, guide, text, row, scores[row]):
                    _pool(following, opening, longer)
            best = max((text.score for text in (*following.values(), *_whole(finished, free))), default=0.0)
            least = max(best - WIDTH, free.score - _HOPELESS)
            beam = [text for text in _ranked(following)[:BEAM] if text.score > least]
    return free._replace(score=-np.inf) if listening else free, _whole(finished, free)


def _whole(finished: dict[str, Text], free: Text) -> list[Text]:
    """The model is too ready to stop early, and the start of a reply may mean the opposite of the whole."""
    heard = 0.85 * len(free.words) - 2
    return _ranked(
        {
            words: text._replace(score=text.score - _UNSAID * max(0, heard - len(words)))
            for words, text in finished.items()
        }
    )


def _continuations(
    model: AcousticModel, guide: Guide, text: Text, row: int, scores: NDArray[np.float32]
) -> Iterator[tuple[tuple[str, ...], Text]]:
    likely = np.argpartition(-scores, _CANDIDATES)[:_CANDIDATES]
    kept, before = 0, guide.opening(text.written)
    for token in likely[np.argsort(-scores[likely])].tolist():
        if token in model.pieces:
            longer = _longer(model, text, row, token, scores)
            opening = guide.opening(longer.written)
            if opening is not None and (opening != before or model.pieces[token] == " " != text.written[-1:]):
                yield opening, longer
                if (kept := kept + 1) == 2 * BEAM:
                    return


def _longer(model: AcousticModel, text: Text, row: int, token: int, scores: NDArray[np.float32]) -> Text:
    return Text(
        text.written + model.pieces.get(token, ""), text.score + float(scores[token]), text.tokens + 1, row, token
    )


def _pool(texts: dict[Key, Text], key: Key, text: Text) -> None:
    if other := texts.get(key):
        total = float(np.logaddexp(text.score, other.score))
        text = (text if text.score > other.score else other)._replace(score=total)
    texts[key] = text


def _ranked(texts: dict[Key, Text]) -> list[Text]:
    return sorted(texts.values(), key=lambda text: -text.score)
