"""Numbers and dates in any country's notation. One that can be read two ways is never guessed."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from ontovox.errors import OntovoxError

DECIMAL_MARKS = {"point": ".", "comma": ","}
DATE_ORDERS = ("dmy", "mdy")

_MONTHS = ("january", "february", "march", "april", "may", "june", "july", "august")
_MONTHS_IN_FULL = (*_MONTHS, "september", "october", "november", "december")
_TIME = re.compile(r"(?:t|,? )\d\d?:\d\d(?::\d\d(?:\.\d+)?)? ?(?:[ap]m|z|[+-]\d\d:?\d\d)?$")
_NUMBERS = {
    name: re.compile(
        rf"([+-]?)(\d*|[1-9]\d{{0,2}}(?:[{grouping} '\u2019]\d{{3}})+)"
        rf"(?:[{DECIMAL_MARKS[name]}](\d+))?(e[+-]?\d{{1,2}})?"
    )
    for name, grouping in (("point", ","), ("comma", "."))
}


class Notation(NamedTuple):
    """How to read what could be read two ways. Empty where that is not settled."""

    decimal: str = ""
    dates: str = ""
    date_remedy: str = "write it as YYYY-MM-DD"
    number_remedy: str = "give --decimal point or --decimal comma"

    def settled_by(self, texts: Iterable[str], usual: str) -> "Notation":
        """With the gaps filled from those cells of a column that can be read in only one way."""
        short = {" ".join(text.split()) for text in texts if len(text) < 40}
        marks = {mark for text in short if len(readings := number_readings(text)) == 1 for mark in readings}
        orders = {order for text in short if len(days := _dates(text)) == 1 for order in days if order}
        return self._replace(
            decimal=self.decimal or (_only(marks) if marks else usual), dates=self.dates or _only(orders)
        )


def usual_decimal(delimiter: str) -> str:
    """Where the decimal mark is a comma, spreadsheets part cells with something else."""
    return "point" if delimiter == "," else ""


def read_number(text: str, notation: Notation, admits: Callable[[float], bool]) -> float:
    readings = number_readings(text)
    if not readings:
        raise OntovoxError(f"expected a number, not {text[:80]!r}")
    if notation.decimal in readings:
        return readings[notation.decimal]
    possible = set(filter(admits, readings.values()))
    if len(possible) > 1:
        one, other = sorted(possible)
        raise OntovoxError(f"{text!r} may be {one} or {other}; {notation.number_remedy}")
    return next(iter(possible or readings.values()))


def read_date(text: str, notation: Notation) -> str:
    readings = _dates(text)
    if not readings:
        raise OntovoxError(f"expected a date with its year in full, such as 2024-01-31, not {text[:80]!r}")
    if notation.dates and "" not in readings:
        if notation.dates not in readings:
            raise OntovoxError(f"{text!r} is no date in the order {notation.dates}")
        return readings[notation.dates]
    if len(days := sorted(set(readings.values()))) > 1:
        raise OntovoxError(f"{text!r} may be {days[0]} or {days[1]}; {notation.date_remedy}")
    return days[0]


def _only(options: set[str]) -> str:
    return next(iter(options)) if len(options) == 1 else ""


def number_readings(text: str) -> dict[str, float]:
    """The number under each decimal mark that fits."""
    readings: dict[str, float] = {}
    for mark, pattern in _NUMBERS.items():
        match = pattern.fullmatch(text.lower().replace("\N{MINUS SIGN}", "-"))
        if match and (match[2] or match[3]):
            whole = re.sub(r"\D", "", match[2])
            number = float(f"{match[1]}{whole}.{match[3] or 0}{match[4] or ''}")
            readings[mark] = int(number) if number.is_integer() else number
    return readings


def _dates(text: str) -> dict[str, str]:
    """The date under each order that fits; under "" if the order is plain from the text."""
    text = re.sub(r"(?<=\d)(?:st|nd|rd|th)\b", "", _TIME.sub("", text.lower()))
    parts = re.findall(r"\d+|[^\W\d]+", text) if re.fullmatch(r"[\w ,./-]+", text) else []
    if re.fullmatch(r"\d{8}", text):
        parts = [text[:4], text[4:6], text[6:]] if text.startswith(("19", "20")) else []
    if len(parts) != 3 or not any(len(year) == 4 and year.isdecimal() for year in parts[::2]):
        return {}
    first, second, third = parts
    if len(first) == 4 and first.isdecimal():
        orders = {"": (first, second, third)}
    elif first.isdecimal() and second.isdecimal():
        orders = {"dmy": (third, second, first), "mdy": (third, first, second)}
    else:
        orders = {"": (third, second, first) if first.isdecimal() else (third, first, second)}
    readings = {}
    for order, (year, month, day) in orders.items():
        named = [number for number, name in enumerate(_MONTHS_IN_FULL, 1) if len(month) > 2 and name.startswith(month)]
        with suppress(ValueError, OverflowError):
            readings[order] = date(int(year), named[0] if named else int(month), int(day)).isoformat()
    return readings
