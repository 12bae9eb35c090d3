"""Options that are themselves numbers. A caller keys the number that they mean, and not its place in a list."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from ontovox.catalogue import pattern

_POINT, _BAND = pattern("keypad.point"), pattern("keypad.band")
Span = tuple[int, float]


def first_key(options: Sequence[str]) -> int | None:
    """Of a row of points such as 0 to 10, some of which may have words. None if the options are no such row."""
    points = ((place, _POINT.match(option)) for place, option in enumerate(options))
    starts = Counter(int(found[1]) - place for place, found in points if found)
    if len(starts) != 1 or 2 * starts.total() < len(options) or min(starts) < 0:
        return None
    return min(starts)


def spans(options: Sequence[str]) -> dict[str, Span]:
    """Of bands such as "1 or 2" and "10 or more". Empty unless every option is one, and no number is in two."""
    found = {option: _span(band) for option in options if (band := _BAND.fullmatch(option))}
    ordered = sorted(found.values())
    are_apart = all(one[1] < other[0] for one, other in pairwise(ordered))
    return found if len(found) == len(options) and are_apart else {}


def _span(band: re.Match[str]) -> Span:
    low = int(band["low"] or 0)
    return low, math.inf if band["up"] else int(band["high"] or low)
