"""Reads a cell that holds weekly times, such as "Monday to Friday from 9 am to 5.30 pm" or "Mon-Fri 09:00-17:30"."""

import re
from collections.abc import Sequence
from typing import NamedTuple

DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
HOUR, NOON, DAY, WEEK = 60, 720, 1440, 10080
"""In minutes."""

_TIME = r"\d\d?(?:[.:][0-5]\d)?(?: ?[ap]m)?"
_SHORTHAND = {
    r"[-\u2013\u2014]|\b(until|till|through)\b": " to ",
    r"\b(at all hours|always|24/7)\b": "mon to sun 00:00 to 24:00",
    r"\b(all day|24 hours)\b": "00:00 to 24:00",
    r"\b(every day|daily)\b": "mon to sun",
    r"\bweekdays\b": "mon to fri",
    r"\bweekends\b": "sat to sun",
    r"\b(12 )?(noon|midday)\b": "12 pm",
    r"\b(12 )?midnight\b": "12 am",
    r"\b([ap])\.m\.?": r"\1m",
    r"\b(mon|tue|wed|thu|fri|sat|sun)(s|nes|r|rs|ur)?(days?)?\b:?": r"\1",
    # "From 9 am" with no end is not a moment, so its "from" stays, and is not understood.
    rf"\bfrom(?= +(?:[a-z]|{_TIME} +to ))|\b(on|at|and)\b|[,&]": " ",
}
_NAMES = [day[:3].lower() for day in DAYS]
_DAYS = re.compile(rf"({'|'.join(_NAMES)})(?: to ({'|'.join(_NAMES)}))? ")
_TIMES = re.compile(rf"({_TIME})(?: to ({_TIME}))? ")


class Span(NamedTuple):
    """In minutes from the start of Monday. A time with no end, such as a start time, lasts one minute."""

    start: int
    end: int


def read_hours(parts: Sequence[str]) -> list[Span] | None:
    """None unless every word is understood, since "except in August" would change the answer."""
    spans: dict[Span, None] = {}
    closed: set[int] = set()
    for part in parts:
        text = " ".join(part.casefold().split())
        for pattern, plain in _SHORTHAND.items():
            text = re.sub(pattern, plain, text)
        text, at = " ".join(text.split()) + " ", 0
        while at < len(text):
            days: dict[int, None] = {}
            while found := _DAYS.match(text, at):
                first, last = _NAMES.index(found[1]), _NAMES.index(found[2] or found[1])
                days |= {(first + step) % 7: None for step in range((last - first) % 7 + 1)}
                at = found.end()
            times = []
            while found := _TIMES.match(text, at):
                times.append(_span(found[1], found[2]))
                at = found.end()
            if days and not times and text.startswith("closed ", at):
                closed.update(days)
                at += len("closed ")
            elif not (days and times and all(times)):
                return None
            spans |= {
                Span(day * DAY + time.start, day * DAY + time.end): None for day in days for time in times if time
            }
    return list(spans) if spans and closed.isdisjoint(span.start // DAY for span in spans) else None


def _span(first: str, last: str | None) -> Span | None:
    written = [first, last] if last else [first]
    # "9 to 5" and "1:00 to 5:00" could each be meant in two ways.
    by_24_hours = any(re.fullmatch(r"(0\d|1[3-9]|2[0-4])[.:]\d\d", time) for time in written)
    minutes = []
    for time in written:
        hour, minute = map(int, [*re.findall(r"\d+", time), "0"][:2])
        if time.endswith("m") and 1 <= hour <= 12:
            hour = hour % 12 + 12 * time.endswith("pm")
        elif time.endswith("m") or not by_24_hours or hour * HOUR + minute > DAY:
            return None
        minutes.append(hour * HOUR + minute)
    start, end = minutes[0], minutes[-1]
    if last and end <= start < end + NOON and not (last.endswith("m") or last.startswith("0") or end >= NOON + HOUR):
        # "08:30 to 5:30" may end that afternoon, or the next morning.
        return None
    return Span(start, end + DAY * (end <= start) if last else start + 1)


def clock_time(minute: int) -> str:
    """ "5.30 pm" """
    hour, rest = divmod(minute % DAY, HOUR)
    if not rest and not hour % 12:
        return "noon" if hour else "midnight"
    return f"{hour % 12 or 12}{f'.{rest:02}' if rest else ''} {'am' if hour < 12 else 'pm'}"
