"""The default recogniser: wav2vec 2.0, held to the turn's grammar."""

from functools import lru_cache
from itertools import groupby
from os import PathLike

import numpy as np
from numpy.typing import NDArray

from ontovox.grammar.tree import Grammar
from ontovox.speech.acoustics import LETTERS, AcousticModel
from ontovox.speech.activity import speech_in
from ontovox.speech.audio import Audio
from ontovox.speech.recognisers import UNSURE
from ontovox.speech.search import Search

_ALIKE = ("aeiouy", "csz", "ckq", "gj", "fv", "mn", "td", "pb", "kg", "_ '")
"""The model spells an unfamiliar word by ear ("sist"), so a letter lends some probability to those that sound like it."""
_LENT = 0.01

_search = lru_cache(maxsize=8)(Search)


class NeuralRecogniser:
    def __init__(self, model: str | PathLike[str] | None = None) -> None:
        self._model = AcousticModel(model)

    def transcribe(self, audio: Audio) -> str:
        frames = self._frames(audio)
        return "" if frames is None else _spelled(frames)

    def recognise(self, audio: Audio, grammar: Grammar, n: int = 10) -> list[tuple[str, float]]:
        frames = self._frames(audio)
        if frames is None:
            return []
        free = _spelled(frames)
        sentences = _search(grammar).sentences(_softened(frames))[:n]
        if not sentences or np.log(frames.max(axis=1)).sum() - sentences[0].sound > 5 + len(free):
            return [(free, UNSURE)]
        shares = np.exp([sentence.score - sentences[0].score for sentence in sentences])
        return [(s.text, float(share)) for s, share in zip(sentences, shares / shares.sum(), strict=True)]

    def _frames(self, audio: Audio) -> NDArray[np.float64] | None:
        speech = speech_in(audio)
        if speech is None:
            return None
        frames = self._model.letters(speech)
        return frames if _spelled(frames) else None


def _spelled(frames: NDArray[np.float64]) -> str:
    return " ".join("".join(LETTERS[column] for column, _ in groupby(frames.argmax(axis=1)) if column).split())


def _softened(frames: NDArray[np.float64]) -> NDArray[np.float64]:
    alike = np.array([[any(a in group and b in group for group in _ALIKE) for a in LETTERS] for b in LETTERS])
    lending = np.where(np.eye(len(LETTERS)), 1, alike * _LENT)
    lending[0, 1:] = 0
    return np.asarray(frames @ lending + 1e-6)
