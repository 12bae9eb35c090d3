"""Finds the stretches of a text that lie somewhere on a dimension: graded words, counts, bands and rates."""

import math
import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from ontovox.language.phrases import positions_in
from ontovox.language.scales.words import NO_TERM, Term, term_at
from ontovox.plan.clock import today

NEARLY = 1e-6
FLOORS = {"often": 0.0, "amount": 0.0, "degree": -100.0, "truth": -1.0}
"""Where "none" lies, on the dimensions that have it."""
COUNTED = frozenset({"often", "amount", "truth"})
_MONTH, YEAR = 487 / 16, 1461 / 4
_LONG_AGO = 1900
_UP_TO_NOW = (("past",), ("last",))
_CODES = {
    **{"number": "n", "times": "N", "period": "r", "weekday": "w", "unit": "u", "occasion": "x", "onward": ">"},
    **{"bound": "<", "between": "b", "to": "t", "and": "&", "article": "a", "per": "p", "within": "i", "out_of": "o"},
    **{"ago": "g", "old": "y", "measure": "m", "counter": "c", "size": "", "topic": "c", "glue": "", "hedge": ""},
}
"""A letter for the first of a term's kinds, so that the shape of an amount is a regular expression."""
_AMOUNT = re.compile(
    r"""(?P<days>w(?:[&t,]*w)*)(?:[pa]u|r)?
    | (?P<bound><)? (?P<between>b)?
      (?: (?P<low>[nN]|a(?=[uc])) (?:(?P<first_unit>[uxc])?(?(between)[t&]|,?t?)(?P<high>[nN]))? (?P<onward>>)?
          (?:o?(?P<unit>[uxcm])c?)? (?P<half>&an)? y? (?P<later>>)? (?:o(?P<whole>n)u?)? )?
      (?: (?P<per>(?(low)[paio]+|[pi]))(?P<many>n|(?<=i)a)?(?:t(?P<most>n))?(?P<period>u) | (?P<each>r) )?
      (?P<ago>g)? (?P<last>>)?
    """,
    re.VERBOSE,
)


class Span(NamedTuple):
    low: float
    high: float
    is_exact: bool = False
    """Whether it is counted. Otherwise it is only where some words are usually meant to lie."""
    is_plain: bool = False
    """Whether it was said, and not merely implied."""

    @property
    def middle(self) -> float:
        return (self.low + self.high) / 2

    def holds(self, other: "Span") -> bool:
        return self.low - NEARLY / 9 <= other.low and other.high <= self.high + NEARLY / 9

    def meets(self, other: "Span") -> bool:
        return self.low - NEARLY / 9 <= other.high and other.low <= self.high + NEARLY / 9


class Mark(NamedTuple):
    span: Span
    start: int
    end: int
    """The positions of its terms."""


class Units(NamedTuple):
    """What a question takes for granted, in days."""

    period: float = 0
    """That of "in the past two weeks", or of "a day"."""
    unit: float = 0
    """That of a bare number, where the amounts are lengths of time."""
    top: float = 0
    """The highest rating."""
    is_age: bool = False
    is_dose: bool = False


def at_point(point: float) -> Span:
    return Span(point, point)


def span_of(value: str, is_exact: bool = False) -> Span:
    """Of a tag's value, such as `2/7`, `0.5..0.8!` or `800..inf`."""
    ends = [math.inf if end == "inf" else float(Fraction(end)) for end in value.rstrip("!?").split("..")]
    return Span(ends[0], ends[-1], is_exact, value.endswith("!"))


def marks_in(terms: Sequence[Term], dimension: str, units: Units) -> list[Mark]:
    counted = list(_counted(terms, dimension, units))
    taken = positions_in(counted)
    if counted and units.unit:
        # The "today" of "ten days today" is no second length of time.
        taken.update(at for at, term in enumerate(terms) if term.has("now"))
    return sorted([*counted, *_graded(terms, dimension, taken)], key=lambda mark: mark.start)


def period_in(terms: Sequence[Term]) -> float:
    found = (_Amount(terms, places, match) for places, match in _shapes(terms, ""))
    return next((amount.period().low for amount in found if amount.has("period") and not amount.has("low")), 0)


def _graded(terms: Sequence[Term], dimension: str, taken: set[int]) -> Iterator[Mark]:
    """A word such as "very" strengthens a graded word beside it, and may otherwise be one itself."""
    for at in reversed(range(len(terms))):
        if at in taken or not terms[at].has(dimension):
            continue
        span, start, end = span_of(terms[at].senses[dimension], dimension in ("amount", "truth")), at, at + 1
        before = term_at(terms, at - 1)
        if terms[at].has("boost") and (end in taken or _follows_a_mark(terms[:at], dimension)):
            continue
        if dimension in COUNTED or span.low == FLOORS.get(dimension):
            pass
        elif before.has("boost"):
            span, start = _boosted(span, before), at - 1
        elif (later := _later_boost(terms, end)) and later not in taken:
            span, end = _boosted(span, terms[later]), later + 1
        taken.update(range(start, end))
        yield Mark(span, start, end)


def _is_passed_over(term: Term) -> bool:
    return (term.has("glue") and not term.has("boost")) or term.words == (",",)


def _follows_a_mark(before: Sequence[Term], dimension: str) -> bool:
    last = next((term for term in reversed(before) if not _is_passed_over(term)), NO_TERM)
    return (
        dimension not in COUNTED
        and last.has(dimension)
        and not last.has("boost")
        and span_of(last.senses[dimension]).is_plain
    )


def _later_boost(terms: Sequence[Term], start: int) -> int | None:
    """The position of the last word of "I agree with that, completely"."""
    at = next((at for at in range(start, len(terms)) if not _is_passed_over(terms[at])), None)
    if at is None or not terms[at].has("boost") or terms[at].has("break", "glue"):
        return None
    following = next((term for term in terms[at + 1 :] if not term.has("glue")), None)
    return at if following is None or following.has("break", "subject") else None


def _boosted(span: Span, boost: Term) -> Span:
    factor = float(boost.senses["boost"])
    point = max(-97.0, min(span.middle * factor, 97.0))
    return Span(point, point, is_plain=span.is_plain and factor > 0.9 and not boost.has("glue"))


def _code(term: Term, dimension: str, before: str, after: Term) -> str:
    follows_number = before[-1:] in ("n", "u", "x", "c", ",")
    if term.has("out_of") and follows_number and after.has("number"):
        return "o"
    if term.has("to") and (term.has("hedge", "bound", dimension)):
        if follows_number and after.has("number", "times"):
            return "t"
        term = term._replace(senses={kind: value for kind, value in term.senses.items() if kind != "to"})
    if term.has(dimension) and not (term.has("number", "times") or (term.has("unit") and follows_number)):
        return "?"
    return next((code for kind, code in _CODES.items() if kind in term.senses), "," if term.words == (",",) else "?")


def _shapes(terms: Sequence[Term], dimension: str) -> Iterator[tuple[list[int], re.Match[str]]]:
    codes, places = "", []
    for at, term in enumerate(terms):
        if code := _code(term, dimension, codes, term_at(terms, at + 1)):
            codes += code
            places.append(at)
    for match in _AMOUNT.finditer(codes):
        if any(match[part] for part in ("days", "low", "period", "each")):
            yield places, match


def _counted(terms: Sequence[Term], dimension: str, units: Units) -> Iterator[Mark]:
    for places, match in _shapes(terms, dimension):
        amount = _Amount(terms, places, match)
        if not amount.is_a_name(units) and (span := amount.on(dimension, units)):
            yield Mark(amount.bounded(span, dimension), amount.start, amount.end)


class _Amount:
    """One match of the shape of an amount."""

    def __init__(self, terms: Sequence[Term], places: list[int], match: re.Match[str]) -> None:
        self._terms, self._places, self._match = terms, places, match
        self.start, self.end = places[match.start()], places[match.end() - 1] + 1

    def has(self, *parts: str) -> bool:
        return any(self._match[part] for part in parts)

    def _term(self, *parts: str) -> Term:
        part = next(filter(self.has, parts), None)
        return self._terms[self._places[self._match.start(part)]] if part else NO_TERM

    def _number(self, part: str) -> Span:
        senses = self._term(part).senses
        return span_of(senses.get("number") or senses.get("times") or "1", True)

    def _count(self) -> Span:
        low, high = self._number("low"), self._number("high" if self.has("high") else "low")
        ends = low.low, low.high, high.low, high.high
        half = 0.5 if self.has("half") else 0
        return Span(min(ends) + half, max(ends) + half, True, low.is_plain and high.is_plain and low.low <= high.low)

    def _length(self, *parts: str) -> float:
        senses = self._term(*parts).senses
        return float(Fraction(senses.get("unit") or senses.get("period") or 0))

    def period(self) -> Span:
        length, many = self._length("period", "each"), self._number("many")
        most = self._number("most") if self.has("most") else many
        return Span(many.low * length, most.high * length, True, many.is_plain or not self.has("many"))

    def is_a_name(self, units: Units) -> bool:
        """The number of "at 7", "20 quid", "I'm 67" and "the first one" counts nothing."""
        before, after = self._before(), self._after()
        if not self.has("low") or self.has("period", "each", "whole"):
            return False
        is_priced = before.has("measure") and self._match["low"] == "a"
        is_named = is_priced or (before.has("naming") and not (units.is_age or units.top or self._match["unit"] == "u"))
        is_pronoun = self._term("low").words == ("1",) and not self.has("high", "unit")
        is_an_age = "y" in self._match[0] and not units.is_age
        return (
            is_named
            or is_an_age
            or self._match["unit"] == "m"
            or after.has("measure")
            or (is_pronoun and before.has("place"))
        )

    def on(self, dimension: str, units: Units) -> Span | None:
        if dimension == "often":
            return self._rate(units)
        if dimension == "truth":
            return self._time_since()
        if not self.has("low"):
            # "For three days", "for the past fortnight".
            is_a_length = self._match["per"] == "i" and (self.has("many") or self._term("per").words[-1:] in _UP_TO_NOW)
            return self.period() if is_a_length and dimension == "amount" and units.unit and not units.is_age else None
        if dimension == "amount":
            return self._size(units)
        if not self.has("whole") or dimension in ("side", "onset"):
            return None
        count, whole = self._count(), self._number("whole").low
        point = 200 * count.middle / whole - 100 if count.high <= whole and whole else None
        # People put "fair" and "neutral" a little above the middle.
        return None if point is None else at_point(point if dimension == "degree" else max(point - 15, -100))

    def _rate(self, units: Units) -> Span | None:
        if self.has("days"):
            named = (term.words for term in self._terms[self.start : self.end] if term.has("weekday"))
            days = len({next(word for word in words if word not in ("on", "a", "every"))[:3] for words in named})
            return Span(days / 7, days / 7, True)
        unit = self._length("unit", "first_unit")
        is_a_date = self.has("ago") or (self._match["per"] == "i" and not self.has("low"))
        if is_a_date or 0 < unit < 1 or (unit > 1 and self._after().words == ("since",)):
            return None
        count, period = self._occasions(), self._period_meant(units, unit)
        if not (count and period and period.low):
            return None
        low, high = count.low / _in_weeks(period.high), count.high / _in_weeks(period.low)
        return Span(
            low * (unit or 1), high * (unit or 1), True, period.is_plain and (count.is_plain or not self.has("low"))
        )

    def _occasions(self) -> Span | None:
        """ "Two glasses a night" is every night, but "ten pints a week" may be on any number of days."""
        if self._match["unit"] != "c":
            return self._count()
        is_each = self.period().low == 1 or self._match["per"] != "a" or self._count().high == 1
        return Span(1, 1) if is_each and self.has("period", "each") else None

    def _period_meant(self, units: Units, unit: float) -> Span | None:
        """A count with no period of its own is of the question's, if it fits there."""
        if self.has("period", "each"):
            return self.period()
        if self.has("whole"):
            # "7/10" may be a rating, unless the question is of ten days.
            whole = self._number("whole")
            return whole._replace(is_plain=whole.low == units.period)
        is_bare = not (self.has("unit", "first_unit") or "N" in self._match[0])
        is_too_many = (is_bare or unit) and self._count().high * (unit or 1) > units.period
        if is_too_many or (self._match["low"] == "a" and unit == 1 and not self.has("bound", "high")):
            return None
        return Span(units.period, units.period, True, not is_bare and unit <= 1)

    def _size(self, units: Units) -> Span | None:
        count, unit = self._count(), self._length("unit", "first_unit")
        is_an_article = self._match["low"] == "a" and not unit
        if not self._fits(units, unit) or (
            is_an_article and not self._term("unit", "first_unit").has("counter", "topic")
        ):
            return None
        first = self._length("first_unit") or unit
        low, high = count.low * (first or units.unit or 1), count.high * (unit or units.unit or 1)
        return Span(low, high, True, count.is_plain and not is_an_article)

    def _fits(self, units: Units, unit: float) -> bool:
        """Whether it counts what the question does, and over the same time."""
        if (unit and not units.unit) or (self.has("ago") and (units.is_age or not unit)):
            return False
        if self.has("whole") and self._number("whole").low != units.top:
            return False
        is_of_times = self._match["unit"] == "x" or "N" in self._match[0]
        if self.has("period", "each"):
            return self.period().low == (units.period or 1) and bool(units.period or not is_of_times)
        is_an_end = self._before().words == ("from",) and self._count().low in (0, units.top)
        return not (units.top and is_an_end)

    def _before(self) -> Term:
        return term_at(self._terms, self.start - 1)

    def _after(self) -> Term:
        return term_at(self._terms, self.end)

    def _time_since(self) -> Span | None:
        if self.has("low") and not self.has("unit") and _LONG_AGO < (year := self._count().low) <= today().year:
            years = today().year - year
            return Span(max(years - 1, 0) * YEAR + 1, (years + 1) * YEAR, True)
        if self.has("low") and self.has("ago") and (unit := self._length("unit")):
            count = self._count()
            return Span(count.low * unit, count.high * unit, True, count.is_plain)
        if self._match["per"] != "i":
            return None
        is_denied = self._before().has("not")
        self.start -= is_denied
        days = self.period().high
        is_last_year = self._term("per").words == ("last",) and days == YEAR
        if is_last_year:
            return Span(days / 4, days * 2, True)
        return Span(days + NEARLY, math.inf, True, True) if is_denied else Span(0, days, True, True)

    def bounded(self, span: Span, dimension: str) -> Span:
        senses = self._term("bound", "onward", "later", "last").senses
        least = NEARLY if dimension == "often" else 0
        match (senses.get("onward") if not self.has("bound") else senses.get("bound")) if span.is_exact else "":
            case "under":
                return span._replace(low=least, high=span.low - NEARLY)
            case "most":
                return span._replace(low=least)
            case "over":
                return span._replace(low=span.high + NEARLY, high=math.inf)
            case "least":
                return span._replace(high=math.inf)
        return span


def _in_weeks(days: float) -> float:
    """In a rate a month is four weeks, so that once a week is four times a month."""
    return days * 28 / _MONTH if days >= _MONTH else days
