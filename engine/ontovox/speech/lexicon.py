"""Which of a grammar's words can be spoken, and how likely they are in general English."""

import math
import re
from functools import cache, lru_cache

import pocketsphinx

_SPELLED_OUT = re.compile(r"a|i|(?=.*[aeiouy])[a-z][a-z']*[a-z]")
_RAREST = 12.0
"""A domain's own terms are rare in general English and common here, so no word costs more than this."""


def speakable(word: str) -> bool:
    """Grammars also hold what is only typed, such as "hx", "y/o" and "40"."""
    return bool(_SPELLED_OUT.fullmatch(word))


@lru_cache(maxsize=100_000)
def rarity(word: str, before: tuple[str, ...]) -> float:
    """Minus the log probability of a word after up to two others."""
    return min(_RAREST, -float(_english().prob([word, *reversed(before)])) * math.log(1.0001))


@cache
def _english() -> pocketsphinx.NGramModel:
    return pocketsphinx.NGramModel.readfile(pocketsphinx.get_model_path("en-us/en-us.lm.bin"))
