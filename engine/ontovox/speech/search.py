"""A beam search that leans towards a grammar's words and sentences, beside one that writes whatever it hears."""

import re
from collections import Counter
from functools import lru_cache
from math import inf
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ontovox.speech.acoustics import AcousticModel, Decoding
from ontovox.speech.audio import RATE, Audio
from ontovox.speech.guide import Fit, Guide
from ontovox.speech.lexicon import spoken_words

BEAM = 8
# These are in log probability, and only decide which texts are found. ranking.py ranks them.
_WIDTH = 9.0
_STRANGE = 5.0
_PAIRED = 0.5
_OUTSIDE = 2.5
_USUAL = 0.7
_BESIDE_EXAMPLES = 0.3
"""How much the grammar still counts where a plan has examples."""
_FAINTEST = -14.0
_CANDIDATES = 60
_MOST_GAINED = 2.5
"""The most that the grammar and the examples can add for one more piece."""
_PUNCTUATIONS = 2
"""How many ways of punctuating the same words may be in the beam."""
_SHORTEST = 0.6
"""The least share of the free text's letters that a guided one has."""
_TOKENS_A_SECOND = 8
_OPEN_WORD = re.compile(r"[a-z][a-z']*$")
_PLAIN = re.compile(r"[\w .,?!:%/-]+|'[a-z]*")
"""Quotation marks and brackets would fill the beam with texts that say the same."""
_STOPS = re.compile(r"[.,;:!?]+")
_SPACES = re.compile(r"[\s,-]+")


class Text(NamedTuple):
    pieces: tuple[str, ...] = ()
    scores: tuple[float, ...] = ()
    """The log probability of each piece. The last piece of a whole text is its end, and is empty."""

    @property
    def written(self) -> str:
        return "".join(self.pieces)

    @property
    def score(self) -> float:
        return sum(self.scores)


class Found(NamedTuple):
    free: Text
    """What the model writes unguided. If that never ends, it has no pieces."""
    guided: list[Text]


class _Path(NamedTuple):
    text: Text
    row: int
    token: int
    merit: float = 0.0

    def longer(self, piece: str, score: float, row: int, token: int, bias: float = 0.0) -> "_Path":
        text = Text((*self.text.pieces, piece), (*self.text.scores, score))
        return _Path(text, row, token, text.score + bias)


def search(model: AcousticModel, audio: Audio, guide: Guide | None) -> Found:
    decoding, free = Decoding(model, audio), _Path(Text(), 0, model.start)
    beam = _Beam(model, guide, free) if guide else None
    for step in range(6 + _TOKENS_A_SECOND * len(audio) // RATE):
        listening = free.token != model.end
        live = [*(beam.paths if beam and step else ()), *[free] * listening]
        if not live:
            break
        scores = decoding.step([path.row for path in live], [path.token for path in live])
        if not step:
            scores[0, model.end] = -np.inf  # A voice was detected, and the model gives up too soon on short ones.
        if listening:
            token = int(scores[-1].argmax())
            free = free.longer(model.pieces.get(token, ""), float(scores[-1, token]), len(live) - 1, token)
        if beam:
            beam.advance(scores, free.text)
    return Found(free.text if free.token == model.end else Text(), beam.finished() if beam else [])


class _Beam:
    def __init__(self, model: AcousticModel, guide: Guide, start: _Path) -> None:
        self._model, self._guide = model, guide
        self.paths = [start]
        self._ended: dict[str, _Path] = {}
        self._fits: dict[str, Fit] = {}
        self._earlier_fits: dict[str, Fit] = {}

    def advance(self, scores: NDArray[np.float32], free: Text) -> None:
        following: dict[str, _Path] = {}
        self._earlier_fits, self._fits = self._fits, {"": self._guide.start}
        for row, path in enumerate(self.paths):
            leading = _varied(following)[:BEAM]
            floor = (
                max(leading[0].merit - _WIDTH, leading[-1].merit if leading[BEAM - 1 :] else -inf) if leading else -inf
            )
            self._extend(path, row, scores[row], floor, following)
        # The model is too ready to stop early, and the start of a reply may mean the opposite of the whole.
        least = _SHORTEST * _length(free.written) - 2
        self._ended = {key: path for key, path in self._ended.items() if _length(key) >= least}
        rivals = [*following.values(), *(() if free.pieces[-1] else self._ended.values())]
        best = max((path.merit for path in rivals), default=0.0)
        self.paths = [path for path in _varied(following)[:BEAM] if path.merit > best - _WIDTH]

    def finished(self) -> list[Text]:
        return [path.text for path in _varied(self._ended)[: 3 * BEAM]]

    def _extend(
        self, path: _Path, row: int, scores: NDArray[np.float32], floor: float, following: dict[str, _Path]
    ) -> None:
        """A path with less merit than the `floor` would not be kept."""
        written = path.text.written.lower()
        likely = np.flatnonzero(scores > _FAINTEST)
        for token in likely[np.argsort(-scores[likely])[:_CANDIDATES]].tolist():
            if token == self._model.end:
                if (fit := self._guide.ended(self._fit(written))).said != self._guide.start.said:
                    ended = path.longer("", float(scores[token]), row, token, self._bias(fit, fit.is_sentence))
                    _pool(self._ended, _key(written).rstrip(", "), ended)
            elif path.merit + scores[token] + _MOST_GAINED > floor and _PLAIN.fullmatch(
                piece := self._model.pieces.get(token, "")
            ):
                longer = written + piece.lower()
                if (key := _key(longer)) != _key(written) or not written:
                    fit = self._fit_so_far(longer)
                    bias = self._bias(fit, fit.state)
                    _pool(following, key, path.longer(piece, float(scores[token]), row, token, bias))

    def _fit(self, written: str) -> Fit:
        if written not in self._fits:
            before, _, last = written.rpartition(" ")
            earlier = self._earlier_fits.get(written)
            self._fits[written] = earlier or self._guide.after(self._fit(before), spoken_words(last))
        return self._fits[written]

    def _fit_so_far(self, written: str) -> Fit:
        if begun := _OPEN_WORD.search(written, written.rfind(" ") + 1):
            return self._guide.amid(self._fit(written[: begun.start()]), begun[0])
        if not written[-1].isdigit():
            return self._fit(written)
        before, _, figures = written.rpartition(" ")
        fit = self._fit(before)
        return fit._replace(usual=fit.usual - len(figures))

    def _bias(self, fit: Fit, is_inside: object) -> float:
        grammar = _PAIRED * fit.paired - _STRANGE * fit.strange - (0 if is_inside else _OUTSIDE)
        return _USUAL * fit.usual + _BESIDE_EXAMPLES * grammar if self._guide.usage else grammar


@lru_cache(maxsize=1024)
def _length(written: str) -> int:
    return len("".join(spoken_words(written)))


def _key(written: str) -> str:
    """The same for texts that differ only in which stops they use."""
    return _STOPS.sub(",", written).replace("-", " ").lstrip()


def _pool(paths: dict[str, _Path], key: str, path: _Path) -> None:
    if other := paths.get(key):
        path, other = (path, other) if path.merit > other.merit else (other, path)
        gain = float(np.logaddexp(0, other.merit - path.merit))
        *scores, last = path.text.scores
        path = path._replace(text=Text(path.text.pieces, (*scores, last + gain)), merit=path.merit + gain)
    paths[key] = path


def _varied(paths: dict[str, _Path]) -> list[_Path]:
    seen: Counter[str] = Counter()
    kept = []
    for key in sorted(paths, key=lambda key: -paths[key].merit):
        seen[words := _SPACES.sub(" ", key).strip()] += 1
        if seen[words] <= _PUNCTUATIONS:
            kept.append(paths[key])
    return kept
