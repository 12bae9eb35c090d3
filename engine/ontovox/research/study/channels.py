"""What stands between the user's words and the engine: a keyboard, a simulated recogniser or a real one."""

import hashlib
import math
from collections.abc import Callable
from functools import cache, lru_cache
from pathlib import Path
from random import Random
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from ontovox.api.events import Reply
from ontovox.errors import OntovoxError, unknown
from ontovox.files import file_errors
from ontovox.files.cache import cache_folder
from ontovox.files.writing import write_file
from ontovox.grammar.automaton import Tracer
from ontovox.grammar.tree import ANY_WORD, Grammar, Words
from ontovox.research.user_words import spoken_form

TYPED, SIMULATED, LIMITED = "typed", "simulated", "limited"
HYPOTHESES = 10
_RIVALS = 8
_LOST = 0.6
"""Losing a word is as likely as hearing one that differs in this share of its letters."""

Channel = Callable[[str, Grammar, Random], Reply]
_tracer_of = lru_cache(maxsize=200)(Tracer)


class Hearing(NamedTuple):
    """The voice, rate and noise apply only to a real recogniser, and the confusion only to the simulated one."""

    recogniser: str = SIMULATED
    voice: str = ""
    rate: float = 1.0
    noise: str = "clean"
    snr_db: float = 10.0
    confusion: float = 0.1

    @property
    def is_audio(self) -> bool:
        return self.recogniser not in (TYPED, SIMULATED, LIMITED)

    @property
    def description(self) -> str:
        names = {TYPED: "typed", SIMULATED: "simulated recogniser", LIMITED: "limited to the grammar"}
        return names.get(self.recogniser, f"synthetic speech heard by {self.recogniser}")

    def checked(self) -> "Hearing":
        """With the voice filled in, once it has been seen to work."""
        if not (0.01 <= self.confusion <= 1 and math.isfinite(self.snr_db)):
            raise OntovoxError("the confusion lies between 0.01 and 1, and the signal-to-noise ratio is a number")
        if not self.is_audio:
            return Hearing(self.recogniser, confusion=self.confusion)
        from ontovox import speech
        from ontovox.speech.synthesis import default_voice

        if self.recogniser not in speech.RECOGNISERS:
            raise OntovoxError(unknown("recogniser", self.recogniser, (TYPED, SIMULATED, LIMITED, *speech.RECOGNISERS)))
        # Piper never says a line the same way twice, so another computer could not repeat its figures.
        steady = (voice for voice in speech.voices() if not voice.startswith("piper:"))
        voice = self.voice or next(steady, "") or default_voice()
        speech.degrade(speech.read_audio(_recording("yes", voice, self.rate)), self.noise, self.snr_db)
        return self._replace(voice=voice)

    def channel(self, most: int = HYPOTHESES) -> Channel:
        if self.recogniser == TYPED:
            return lambda text, grammar, rng: text
        if self.recogniser == LIMITED:
            return lambda text, grammar, rng: [(said, 1.0)] if is_covered(said := spoken_form(text), grammar) else []
        if self.recogniser == SIMULATED:
            return lambda text, grammar, rng: confused(spoken_form(text), grammar, rng, self.confusion, most)
        from ontovox import speech

        recogniser = speech.load_recogniser(self.recogniser)

        @lru_cache(maxsize=1000)
        def recognised(words: str, grammar: Grammar, seed: int) -> Reply:
            audio = speech.read_audio(_recording(words, self.voice, self.rate))
            return recogniser.recognise(speech.degrade(audio, self.noise, self.snr_db, seed), grammar, most)

        def hear(text: str, grammar: Grammar, rng: Random) -> Reply:
            words, seed = spoken_form(text), 0 if self.noise == "clean" else rng.getrandbits(32)
            return recognised(words, grammar, seed) if words else []

        return hear


def is_covered(spoken: str, grammar: Grammar) -> bool:
    words, known = spoken.split(), words_in(grammar)
    # A tracer looks a word ahead, so it needs far less time and memory than a full grammar's automaton.
    return (known.issuperset(words) or _has_wildcard(grammar)) and _tracer_of(grammar, str).trace(words) is not None


@lru_cache(maxsize=200)
def words_in(grammar: Grammar) -> set[str]:
    return grammar.pruned().vocabulary()


@lru_cache(maxsize=200)
def _has_wildcard(grammar: Grammar) -> bool:
    return any(isinstance(node, Words) and ANY_WORD in node.words for node in grammar.nodes())


def confused(text: str, grammar: Grammar, rng: Random, confusion: float, most: int) -> list[tuple[str, float]]:
    """Each word is heard as one of the grammar's that is spelled like it, so a larger vocabulary has more rivals."""
    rivals_of = _rivals_in(grammar)
    beam: list[tuple[float, tuple[str, ...]]] = [(1.0, ())]
    for word in text.split():
        # A draw belongs to a pair of words, so two grammars differ only by the rivals that one of them adds.
        occasion = rng.getrandbits(64)
        odds = {rival: math.exp(-gap / confusion) / _draw(occasion, rival) for rival, gap in rivals_of(word)}
        total = sum(odds.values()) or 1.0
        longer = [(share * odd / total, (*words, rival)) for share, words in beam for rival, odd in odds.items()]
        beam = sorted(longer, reverse=True)[:most]
    hypotheses: dict[str, float] = {}
    for share, words in beam:
        hypotheses.setdefault(" ".join(filter(None, words)), share)
    total = sum(hypotheses.values()) or 1.0
    return [(heard, share / total) for heard, share in hypotheses.items()]


def _draw(occasion: int, word: str) -> float:
    """Exponentially distributed. Dividing odds by it makes each word the best as often as its odds say."""
    bits = int.from_bytes(hashlib.blake2b(f"{occasion}{word}".encode(), digest_size=6).digest())
    return -math.log((bits + 0.5) / 2**48)


@lru_cache(maxsize=200)
def _rivals_in(grammar: Grammar) -> Callable[[str], list[tuple[str, float]]]:
    vocabulary = sorted(words_in(grammar))

    @cache
    def rivals(word: str) -> list[tuple[str, float]]:
        near = process.extract(word, vocabulary, scorer=Levenshtein.normalized_distance, limit=_RIVALS)
        return [*((rival, gap) for rival, gap, _ in near), ("", _LOST)]

    return rivals


def _recording(words: str, voice: str, rate: float) -> Path:
    """Kept, so that every condition and every worker hears the same one."""
    from ontovox.speech import speak, wav_bytes

    folder = cache_folder() / "recordings"
    path = folder / f"{hashlib.sha256(repr((words, voice, rate)).encode()).hexdigest()[:32]}.wav"
    if not path.exists():
        content = wav_bytes(speak(words, voice, rate))
        with file_errors(folder):
            folder.mkdir(parents=True, exist_ok=True)
        try:
            write_file(path, content, private=True)
        except OntovoxError:
            if not path.exists():  # Another worker may have been first.
                raise
    return path
