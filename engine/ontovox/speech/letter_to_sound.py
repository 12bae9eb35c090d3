"""Guesses how a word is said, by an n-gram model of letters paired with their sounds, learned from a dictionary.

Words are read from their ends, since in English the ending decides the stress and so the vowels before it.
"""

import math
from collections.abc import Iterable
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

_VOWELS = "AH IH IY EH AE AA EY OW AO AY UW UH AW OY ER"
_SOUNDS = {
    "a": f"{_VOWELS} Y-AH W-AA",
    "b": "B P",
    "c": "K S CH SH T-S G Z",
    "d": "D T JH",
    "e": f"{_VOWELS} Y-UW Y",
    "f": "F V",
    "g": "G JH ZH F K",
    "h": "HH",
    "i": f"{_VOWELS} Y AY-AH",
    "j": "JH Y HH ZH",
    "k": "K",
    "l": "L AH-L Y",
    "m": "M AH-M M-AH",
    "n": "N NG AH-N N-Y",
    "o": f"{_VOWELS} W-AH W W-AA",
    "p": "P F",
    "q": "K",
    "r": "R ER",
    "s": "S Z SH ZH IH-Z",
    "t": "T TH DH SH CH D",
    "u": f"{_VOWELS} Y-UW Y-AH Y-UH Y-ER W AH-W Y-AH-W",
    "v": "V F",
    "w": "W V F UW HH-W",
    "x": "K-S G-Z K-SH Z G-ZH",
    "y": "IY IH AY Y AH ER",
    "z": "Z S T-S ZH",
    "'": "IH AH",
}
"""What each letter may stand for. Any may also be silent, as the second of "th" or "ea" is taken to be."""
_PAIRS = [("", "")] + [(x, way.replace("-", " ")) for x, ways in _SOUNDS.items() for way in [*ways.split(), ""]]
"""Each fits a byte. The first marks the edge of a word."""
_CODES = {letter: [code for code, pair in enumerate(_PAIRS) if pair[0] == letter] for letter in _SOUNDS}
_ORDER = 7
_BEAM = 6
_BEAM_WIDTH = 6.0
_TRUST = 2.5
"""How much a shorter context counts, for each different pair that was seen after the longer one."""

_BY_OPENING: dict[tuple[str, str], list[tuple[int, list[str]]]] = {}
for _code, (_letter, _way) in enumerate(_PAIRS):
    _BY_OPENING.setdefault((_letter, _way.partition(" ")[0]), []).insert(0, (_code, _way.split()))


def _paired(word: str, phones: list[str], at: int = 0, done: int = 0) -> list[int] | None:
    """The pairs that spell the rest of the word, last first, with each sound given to the earliest letter."""
    if at == len(word):
        return [] if done == len(phones) else None
    for code, way in _BY_OPENING.get((word[at], phones[done]), ()) if done < len(phones) else ():
        end = done + len(way)
        if (end == done + 1 or phones[done:end] == way) and (rest := _paired(word, phones, at + 1, end)) is not None:
            rest.append(code)
            return rest
    if (rest := _paired(word, phones, at + 1, done)) is not None:
        rest.append(_CODES[word[at]][-1])
    return rest


class LetterToSound:
    def __init__(self, entries: Iterable[tuple[str, str]]) -> None:
        text = bytearray(1)
        for word, sounds in entries:
            if _CODES.keys() >= set(word) and (pairs := _paired(word, sounds.split())):
                text += bytes([*pairs, 0])
        codes = np.frombuffer(bytes(text) + bytes(_ORDER), np.uint8).astype(np.int64)
        # Each n-gram is one number, so that once they are sorted, those with the same beginning lie together.
        self._grams = np.zeros(len(text), np.int64)
        for offset in range(_ORDER):
            self._grams = self._grams << 8 | codes[offset : offset + len(text)]
        self._grams.sort()
        self._after = lru_cache(maxsize=20_000)(self._chances)

    def _chances(self, context: bytes) -> NDArray[np.float64]:
        """Of each pair after these, with Witten-Bell smoothing."""
        shorter = self._after(context[1:]) if context else np.full(256, 1 / 256)
        shift = 8 * (_ORDER - len(context))
        first = int.from_bytes(context) << shift
        start, end = self._grams.searchsorted((first, first + (1 << shift)))
        if start == end:
            return shorter
        counts = np.bincount(self._grams[start:end] >> (shift - 8) & 255, minlength=256)
        room = _TRUST * np.count_nonzero(counts)
        return (counts + room * shorter) / float(end - start + room)

    def __call__(self, word: str) -> str:
        """The word has only the letters a to z, and apostrophes."""
        beam = [(0.0, bytes(1))]
        for codes in [*(_CODES[letter] for letter in reversed(word)), [0]]:
            scored = []
            for cost, pairs in beam:
                chances = self._after(pairs[1 - _ORDER :])[codes[0] : codes[-1] + 1].tolist()
                scored += [(cost - math.log(p), pairs, code) for code, p in zip(codes, chances, strict=True)]
            best = sorted(scored)[:_BEAM]
            beam = [(cost, pairs + bytes([code])) for cost, pairs, code in best if cost < best[0][0] + _BEAM_WIDTH]
        return " ".join(way for code in reversed(beam[0][1]) if (way := _PAIRS[code][1]))
