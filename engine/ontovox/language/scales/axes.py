"""Finds the values that a span picks, among those that lie on one dimension."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from ontovox.language.scales.marks import COUNTED, FLOORS, Span, Units

_NEAR, _CLEARLY_NEARER = 14, 1.6


class Pick(NamedTuple):
    values: tuple[str, ...] = ()
    """More than one if the reply lies across them."""
    is_sure: bool = False
    is_whole: bool = False
    """Whether every word of the reply was read."""


def _is_vague(span: Span) -> bool:
    return span.is_exact and not span.is_plain and span.low < span.high


class Axis(NamedTuple):
    dimension: str
    spans: Mapping[str, Span]
    units: Units

    def pick(self, span: Span) -> Pick:
        same = tuple(value for value, own in self.spans.items() if own.holds(span) and span.holds(own))
        # "3 or 4 days" is not bound to be "a few days", just because that is where those words lie.
        is_chance = span.is_exact and span.is_plain and any(_is_vague(self.spans[value]) for value in same)
        if same and not is_chance:
            # Vague words are sure only where an option is just as vague.
            return Pick(same, span.is_plain or (_is_vague(span) and span == self.spans[same[0]]))
        if self.dimension not in COUNTED:
            return self._nearest(span)
        if not span.is_exact:
            # Only the core of a vague word's span counts.
            margin = (span.high - span.low) * (0.3 if any(own.is_exact for own in self.spans.values()) else 0.5)
            span = span._replace(low=span.low + margin, high=span.high - margin)
        if not (met := self._met(span)):
            return self._nearest(span)
        is_within = all(own.holds(span) and (own.is_exact or own.is_plain) for own in met.values())
        return Pick(tuple(met), span.is_plain and is_within)

    def _met(self, span: Span) -> dict[str, Span]:
        """ "Weekly or more" gives way to a "daily" that lies within it, and so does a plain "yes"."""
        met = {value: own for value, own in self.spans.items() if own.meets(span)}
        inner = [own for own in met.values() if own.holds(span)]
        return {value: own for value, own in met.items() if not any(own.holds(o) and not o.holds(own) for o in inner)}

    def _nearest(self, span: Span) -> Pick:
        """A little is never none."""
        floor, spans = FLOORS.get(self.dimension), self.spans.values()
        some = {value: own for value, own in self.spans.items() if own.high != floor or span.high == floor}
        is_beyond = span.high < min(own.low for own in spans) or max(own.high for own in spans) < span.low
        is_beyond = is_beyond and not 0 < span.low < 1 == min(own.low for own in spans)
        if not some or self.dimension == "side" or (is_beyond and self.dimension in ("amount", "truth")):
            return Pick()
        return self._nearest_of(some, span)

    def _nearest_of(self, spans: Mapping[str, Span], span: Span) -> Pick:
        gaps = sorted((self._gap(own, span), value) for value, own in spans.items())
        (gap, value), (next_gap, other) = [*gaps, (math.inf, "")][:2]
        is_between = bool(other) and (spans[value].low < span.low) != (spans[other].low < span.low)
        if is_between and next_gap <= gap * (_CLEARLY_NEARER if span.is_exact else 1.02):
            return Pick(tuple(each for each in spans if each in (value, other)))
        if self.dimension in COUNTED:
            # "Every day" is plainly "nearly every day", where nothing is higher.
            return Pick((value,), span.is_plain and not is_between and span.low > spans[value].high > 0.8)
        return Pick((value,), span.is_plain and gap <= _NEAR and next_gap > 3 * gap)

    def _gap(self, one: Span, other: Span) -> float:
        """Once a month is further from once a week than five days a week are from six."""
        lower, upper = min(one.high, other.high), max(one.low, other.low)
        return max(0.0, math.sqrt(upper) - math.sqrt(lower) if self.dimension == "often" else upper - lower)
