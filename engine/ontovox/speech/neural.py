"""The default recogniser: Moonshine, held to the turn's grammar."""

import math
from functools import lru_cache
from os import PathLike

from rapidfuzz.distance import Indel

from ontovox.grammar.tree import Grammar
from ontovox.speech.acoustics import AcousticModel
from ontovox.speech.activity import speech_in
from ontovox.speech.audio import Audio
from ontovox.speech.recognition import UNSURE
from ontovox.speech.search import Guide, Text, search

# Clarity is the free transcript's mean log probability a token.
_CLEAR = -0.5
_UNINTELLIGIBLE = -0.9
# The gap is how much less likely the grammar's best sentence is than the free transcript, in log probability.
_SLIGHT_GAP = 1.0
_NARROW_GAP = 4.0
_WIDE_GAP = 11.0
_ALIKE = 0.7

_guide = lru_cache(maxsize=8)(Guide)


class NeuralRecogniser:
    def __init__(self, model: str | PathLike[str] | None = None) -> None:
        self._model = AcousticModel(model)

    def transcribe(self, audio: Audio) -> str:
        heard = self._search(audio, None)
        return heard[0].words if heard else ""

    def recognise(self, audio: Audio, grammar: Grammar, n: int = 10) -> list[tuple[str, float]]:
        guide = _guide(grammar)
        if not (heard := self._search(audio, guide)):
            return []
        free, sentences = heard
        if not sentences or not _fits(sentences[0], free):
            return [(free.words, UNSURE)]
        total = math.exp(min(0, _SLIGHT_GAP + sentences[0].score - free.score) / 2)
        total = max(total, UNSURE) if free.score / free.tokens > _CLEAR else UNSURE
        weights = [math.exp(sentence.score - sentences[0].score) for sentence in sentences]
        return [
            (guide.words(sentence.written), total * weight / sum(weights))
            for sentence, weight in zip(sentences[:n], weights, strict=False)
        ]

    def _search(self, audio: Audio, guide: Guide | None) -> tuple[Text, list[Text]] | None:
        if (speech := speech_in(audio)) is None:
            return None
        free, sentences = search(self._model, speech, guide)
        return (free, sentences) if free.words and free.score / free.tokens > _UNINTELLIGIBLE else None


def _fits(sentence: Text, free: Text) -> bool:
    """The model mishears a domain's rare terms as common words, so a near miss may be far less likely."""
    alike = Indel.normalized_similarity(sentence.words, free.words) >= _ALIKE
    return free.score - sentence.score < (_WIDE_GAP if alike else _NARROW_GAP)
