"""Reads a date from some words: "3 March 2020", "25/12/20", "two days ago", "last Tuesday"."""

import re
from datetime import date, timedelta
from functools import cache
from typing import NamedTuple

from ontovox.language.lexicon.english import word_class
from ontovox.language.lexicon.word_values import unit_of, word_values
from ontovox.plan.clock import today
from ontovox.plan.units import convert, convert_roughly

_NUMERIC = re.compile(r"(?<!\S)(\d{1,4})([/. ])(\d{1,2})\2(\d{1,4})(?!\S)", re.ASCII)
_HOUR = re.compile(r"\d{1,2}([:.]\d\d)?", re.ASCII)
_WEEK = 7


class Dates(NamedTuple):
    days: list[date]
    """What the words may mean, likeliest first."""
    rest: list[str]
    """The words left over."""
    sure: bool = True


def read_dates(words: list[str], earlier: date | None = None) -> Dates:
    """The words have their numbers as digits. What they leave out is taken from an `earlier` date."""
    words = _without_time(words)
    found = _numeric(words) or _worded(words, earlier) or _counted(words) or _named(words) or _by_weekday(words)
    if not found or any(map(_alters_date, found.rest)):
        return Dates([], words)
    weekdays = word_values("weekdays")
    named = {int(weekdays[word]) for word in found.rest if word in weekdays}
    fitting = [day for day in found.days if named <= {day.weekday()}]
    rest = [word for word in found.rest if word not in weekdays and word not in word_class("time_of_day", "backward")]
    return Dates(fitting or found.days, rest, found.sure and bool(fitting) and not _named(rest))


@cache
def months() -> dict[str, int]:
    return {name[:size]: int(number) for name, number in word_values("month").items() for size in (3, 4, len(name))}


@cache
def date_words() -> frozenset[str]:
    """The words that a date may start or end with, besides numbers."""
    named = (phrase.split()[-1] for rule in ("named_days", "named_years") for phrase in word_values(rule))
    units = (word for word in word_values("more_units") if (_in_days(word) or 0) >= 1 and len(word) > 1)
    others = word_class("backward", "forward", "ago", "time_of_day", "ordinal_ending")
    return others.union(named, units, months(), word_values("weekdays"), word_values("ordinal"))


def names_a_day(words: list[str]) -> bool:
    """Whether the words may give a date in some other way than by counting days."""
    is_named = any(word in months() or word in word_values("weekdays") for word in words)
    return is_named or bool(_named(words) or _numeric(words))


def _is_number(word: str) -> bool:
    return word.isascii() and word.isdigit()


def _in_days(word: str) -> float | None:
    return convert(1, unit_of(word), "day")


def _alters_date(word: str) -> bool:
    """ "The day before 3 March", "a week tomorrow", "3 or 4 March"."""
    return (
        _is_number(word)
        or word in word_class("other_date")
        or (_in_days(word) or convert_roughly(1, unit_of(word), "day") or 0) > 1
    )


def _without_time(words: list[str]) -> list[str]:
    padded = ["", *words, ""]
    return [
        word
        for before, word, after in zip(padded, words, padded[2:], strict=False)
        if not _HOUR.fullmatch(word)
        or not (":" in word or before in word_class("before_hour") or after in word_class("after_hour"))
    ]


def _take(words: list[str], rule: str) -> tuple[int | None, list[str]]:
    """The value of the longest phrase of a class among the words, and the words without it."""
    text = f" {' '.join(words)} "
    phrase = max((phrase for phrase in word_values(rule) if f" {phrase} " in text), key=len, default="")
    return (int(word_values(rule)[phrase]), text.replace(f" {phrase} ", " ", 1).split()) if phrase else (None, words)


def _dates(years: list[int], month: int, day: int) -> list[date]:
    found = []
    for year in years:
        try:
            found.append(date(year, month, day))
        except (ValueError, OverflowError):
            continue
    return found


def _years(digits: str) -> list[int]:
    """A year with its century left out is the latest that is not far ahead, or the one a century before."""
    if len(digits) > 2:
        return [int(digits)] if len(digits) == 4 else []
    year = today().year + 10 - (today().year + 10 - int(digits)) % 100
    return [year, year - 100]


def _numeric(words: list[str]) -> Dates | None:
    text = " ".join(words)
    if not (found := _NUMERIC.search(text)) or (found[2] == " " and not months().keys().isdisjoint(words)):
        return None
    first, _, second, third = found.groups()
    rest = f"{text[: found.start()]} {text[found.end() :]}".split()
    if len(first) == 4:
        return Dates(_dates([int(first)], int(second), int(third)), rest)
    years = _years(third)
    days = _dates(years, int(second), int(first)) + _dates(years, int(first), int(second))
    return Dates(days, rest, found[2] != " " or len(third) == 4)


def _worded(words: list[str], earlier: date | None) -> Dates | None:
    names = months()
    away, words = _take(words, "named_years")
    named = [names[word] for word in words if word in names]
    numbers = list(filter(_is_number, words))
    rest = [word for word in words if word not in (*names, *numbers, *word_class("ordinal_ending"))]
    if not named and earlier and len(numbers) == 1 and not word_class("ordinal_ending").isdisjoint(words):
        return Dates(_dates([earlier.year], earlier.month, int(numbers[0][:4])), rest, False)
    if not named:
        return None
    if len(named) > 1 or not numbers or len(numbers[0]) > 2:
        return Dates([], rest)
    day, digits = numbers[0], "".join(numbers[1:])
    if digits:
        # "Twenty twenty" is one year, and the 4 of "3 March or 4" is none.
        return Dates(_dates(_years(digits) if len(digits) > 1 else [], named[0], int(day)), rest)
    now = earlier if earlier and away is None else today()
    years = [now.year + step for step in ((0, -1, 1) if away is None else (away,))]
    days = sorted(_dates(years, named[0], int(day)), key=lambda one: abs(one - now))
    return Dates(_in_direction(days, words), rest, away is not None)


def _in_direction(days: list[date], words: list[str]) -> list[date]:
    if not word_class("forward").isdisjoint(words):
        return [day for day in days if day > today()]
    return days if word_class("backward").isdisjoint(words) else [day for day in days if day <= today()]


def _counted(words: list[str]) -> Dates | None:
    """ "Two days ago", "in a fortnight". People count weeks roughly."""
    for at, word in enumerate(words[1:], 1):
        count = "1" if words[at - 1] in word_class("one") else words[at - 1]
        if (size := _in_days(word)) and size >= 1 and _is_number(count) and len(count) < 4:
            ago = not word_class("ago").isdisjoint(words[at + 1 : at + 2])
            rest = words[: at - 1] + words[at + (2 if ago else 1) :]
            from_another_day = _named(rest) or (size > 1 and _by_weekday(rest))
            if from_another_day or not (ago or (at > 1 and words[at - 2] in word_class("ahead"))):
                return Dates([], words)
            return Dates([today() + timedelta(int(count) * size * (-1 if ago else 1))], rest, size == 1)
    return None


def _named(words: list[str]) -> Dates | None:
    away, rest = _take(words, "named_days")
    if away is None:
        return None
    # A night is on two dates.
    sure = word_class("on_two_days").isdisjoint(words)
    return Dates([] if _named(rest) else [today() + timedelta(away)], rest, sure)


def _by_weekday(words: list[str]) -> Dates | None:
    """People differ over which is "last Tuesday", so none is sure."""
    weekdays = [int(word_values("weekdays")[word]) for word in words if word in word_values("weekdays")]
    if len(weekdays) != 1:
        return None
    now = today()
    back, ahead = (now.weekday() - weekdays[0]) % _WEEK or _WEEK, (weekdays[0] - now.weekday()) % _WEEK or _WEEK
    days = _in_direction([now - timedelta(back), now + timedelta(ahead)], words)
    return Dates(days, [word for word in words if word not in word_class("forward")], False)
