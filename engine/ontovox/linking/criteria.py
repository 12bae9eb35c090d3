"""What a question asks of a table's column, beyond equalling a value."""

import operator
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import reduce
from typing import NamedTuple, Self

from ontovox.catalogue import say, table, words
from ontovox.errors import OntovoxError
from ontovox.files.notation import number_readings
from ontovox.meaning import Stated, Value
from ontovox.plan.items import Item
from ontovox.plan.weekly_hours import DAY, DAYS, HOUR, WEEK, Span, clock_time

NOW = "now"
"""The external item that holds the local date and time of the call."""
WITHIN, OUTSIDE = "within", "outside"
COMPARISONS = {
    "": operator.eq,
    "over": operator.gt,
    "under": operator.lt,
    "at_least": operator.ge,
    "at_most": operator.le,
}
EXTREMES = {"most": max, "least": min}
_AHEAD = words("criteria.days_ahead")


@dataclass(frozen=True, eq=False)
class Criterion(Stated):
    value: str = ""
    """For a plain column, the cell that is meant."""
    denied: bool = False
    checks: bool = False
    """Whether it is asked of one row, and so plays no part in choosing the row."""
    polar: bool = False
    """Whether it calls for a yes or a no."""

    def denial(self) -> Self:
        return replace(self, text=say("criteria.denied", criterion=self), denied=True)


@dataclass(frozen=True, eq=False)
class NoneOf(Criterion):
    """Several that are denied together: "not in the north or the south"."""

    excluded: "tuple[str | Criterion, ...]" = ()


@dataclass(frozen=True, eq=False)
class Opaque(Criterion):
    """One of which only the text was kept, so that it cannot be told which rows meet it."""


@dataclass(frozen=True, eq=False)
class Bound(Criterion):
    comparison: str = ""
    number: float = 0.0
    second: float = 0.0
    """The other number, for "between" and "either"."""

    @classmethod
    def of(cls, comparison: str, number: float = 0.0, second: float = 0.0) -> "Bound":
        text = table("criteria.numbers")[comparison].format(number=f"{number:.12g}", second=f"{second:.12g}")
        return cls(text, comparison=comparison, number=number, second=second)

    def admits(self, number: float) -> bool:
        if self.comparison == "between":
            return min(self.number, self.second) <= number <= max(self.number, self.second)
        if self.comparison == "either":
            return number in (self.number, self.second)
        return bool(COMPARISONS[self.comparison](number, self.number))


class Window(NamedTuple):
    words: str
    start: int
    end: int

    @classmethod
    def during(cls, period: str, start: int, end: int) -> "Window":
        return cls(table("criteria.periods")[period], start, end)

    @classmethod
    def at(cls, edge: str, minute: int) -> "Window":
        start = {"before": 0, "until": minute - 1}.get(edge, minute)
        end = DAY if edge == "after" else minute
        return cls(table("criteria.edges")[edge].format(time=clock_time(minute)), start, max(end, start + 1))


WHOLE_DAY = Window("", 0, DAY)


@dataclass(frozen=True, eq=False)
class Moment(Criterion):
    days: tuple[int, ...] = ()
    ahead: int | None = None
    """How many days after the call."""
    windows: tuple[Window, ...] = ()
    """The times of day that may be meant, as "six" has two. With none, it is the time of the call."""

    @classmethod
    def of(cls, days: tuple[int, ...], ahead: int | None, windows: Sequence[Window]) -> "Moment":
        day = _on_days(days) if days else "" if ahead is None else _AHEAD[ahead]
        text = f"{day} {_either(window.words for window in windows)}".strip()
        return cls(text, value=text, days=days, ahead=ahead, windows=tuple(windows))

    def cases(self, spans: Sequence[Span], now: datetime | None) -> dict[str, bool]:
        """For each time that may be meant, in words, whether the spans cover it. Empty if that cannot be told."""
        any_day = self.ahead is None and not self.days
        if any_day and self.windows and all(span.end - span.start == 1 for span in spans):
            # What starts "at nine" may do so on any day.
            return {self.value: any(_covers(spans, day, window) for day in range(7) for window in self.windows)}
        days = {_on_days([day]): day for day in self.days}
        if not days:
            if now is None:
                return {}
            days = {_AHEAD[self.ahead or 0]: (now.weekday() + (self.ahead or 0)) % 7}
            if not self.windows:
                minute = now.hour * HOUR + now.minute
                return {PRESENT.text: _covers(spans, now.weekday(), Window("", minute, minute + 1))}
        return {
            f"{when} {window.words}".strip(): _covers(spans, day, window)
            for when, day in days.items()
            for window in self.windows
        }


PRESENT = Moment(say("criteria.now"), value=say("criteria.now"))


def _either(texts: Iterable[str]) -> str:
    return reduce(lambda rest, last: say("lists.any", rest=rest, last=last), texts)


def _on_days(days: Iterable[int]) -> str:
    return say("criteria.on_days", days=_either(DAYS[day] for day in days))


def _covers(spans: Sequence[Span], day: int, window: Window) -> bool:
    if window == WHOLE_DAY:
        # The small hours of Sunday belong to Saturday night.
        return any(span.start // DAY == day for span in spans)
    start, end = day * DAY + window.start, day * DAY + window.end
    return any(span.start < end + shift and start + shift < span.end for span in spans for shift in (-WEEK, 0, WEEK))


class Part(NamedTuple):
    """A further question in the same turn."""

    goal: str
    details: Mapping[str, Sequence[str | Criterion]]
    same_thing: bool


@dataclass(frozen=True, eq=False)
class Goals(Stated):
    """A goal, with the further questions that were asked in the same turn."""

    further: tuple[Part, ...] = ()


@dataclass(frozen=True, eq=False)
class Filter(Item):
    """An item whose values come from a table, and that may hold a criterion in place of one."""

    of_numbers: bool = False
    of_times: bool = False

    def admits(self, value: Value) -> bool:
        return isinstance(value, Criterion) or super().admits(value)


def criterion(value: str | Criterion) -> Criterion:
    return value if isinstance(value, Criterion) else Criterion(value, value=value)


def none_of(values: Sequence[str | Criterion]) -> Criterion:
    return (NoneOf(_either(map(str, values)), excluded=tuple(values)) if values[1:] else criterion(values[0])).denial()


def is_check(value: Value) -> bool:
    return isinstance(value, Criterion) and value.checks


def number_in(text: str) -> float | None:
    """For a cell of a sheet `with_decimal_points`."""
    return number_readings(text).get("point")


def read_clock(value: Value) -> datetime | None:
    if value is None or isinstance(value, datetime):
        return value
    try:
        # A date alone would be read as midnight.
        if re.match(r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d", str(value)):
            return datetime.fromisoformat(value)
    except ValueError:
        pass
    raise OntovoxError(f"{NOW} is a local date and time such as 2027-01-06 15:00, not {str(value)[:40]!r}")
