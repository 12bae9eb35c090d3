"""The chance that a claim was heard rightly, from a recogniser that says how sure it is of each word."""

import math
from collections.abc import Callable, Hashable, Set
from functools import cache
from operator import mul
from typing import NamedTuple

from ontovox.meaning import Heard

SAFE = 0.9
"""A claim with less chance than this is confirmed in every verification mode."""
LIKELY = 0.8
"""The same for a request, and for the yes or no to a confirmation, which can only be asked for again."""
CONTESTED = 0.05
"""Whatever the chance, so is anything to which this share of the hypotheses give another value,
and anything that rests on a word which is more likely wrong than right."""
GARBLED = 0.78
"""So is all of a reply whose words have less than this chance on average."""
_MOST_TRIED = 6
_CERTAIN = 0.99
_MARGIN = 1e-3


class ClaimSigns(NamedTuple):
    """What the chance is worked out from."""

    prior: float
    own_words: float
    """The log odds of the shakiest word that the claim rests on."""
    agreement: float
    """The log odds of the hypotheses that have the claim."""
    unopposed: float
    """The log odds of those that give the item no other value."""
    is_number: float
    is_asked: float
    whole: float
    """The log odds that any hypothesis is right. In a garbled reply, a "not" may be lost from them all."""


WEIGHTS = ClaimSigns(
    prior=-0.17, own_words=0.23, agreement=0.44, unopposed=0.12, is_number=-1.27, is_asked=2.12, whole=0.14
)
"""From benchmarks/calibrate.py."""


def log_odds(chance: float) -> float:
    chance = min(max(chance, _MARGIN), 1 - _MARGIN)
    return math.log(chance / (1 - chance))


def chance(signs: tuple[float, ...], weights: tuple[float, ...]) -> float:
    return (1 + math.tanh(sum(map(mul, signs, weights)) / 2)) / 2


class Grounds:
    """A part of a meaning rests on a word if the reply without that word does not have it."""

    def __init__(self, heard: Heard, parts_of: Callable[[str], Set[Hashable]]) -> None:
        self._heard, self._parts_of, words = heard, cache(parts_of), heard.split()
        self.is_garbled = sum(heard.sureness) < GARBLED * len(words)
        self._shakiest = sorted((sureness, at) for at, sureness in enumerate(heard.sureness))
        self._without = cache(lambda at: parts_of(" ".join(words[:at] + words[at + 1 :])))

    def survives_a_pause(self, part: Hashable) -> bool:
        """A pause after an opening "no" is easily missed, and "no, wrist symptoms" denies none of them."""
        return not self._heard.startswith("no ") or part in self._parts_of("no," + self._heard.removeprefix("no"))

    def sureness(self, part: Hashable) -> float:
        """Of the shakiest word that the part rests on, or of all if it rests on no single one."""
        return next(
            (
                sureness
                for tried, (sureness, at) in enumerate(self._shakiest)
                if sureness > _CERTAIN or tried == _MOST_TRIED or part not in self._without(at)
            ),
            min(self._shakiest, default=(0.0,))[0],
        )
