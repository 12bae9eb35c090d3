"""Reads the answers that are taken only when asked for: dates, digit strings, free text and authors' own grammars."""

import re
from datetime import date, timedelta
from functools import cache

from ontovox.grammar.tree import Grammar
from ontovox.language import doubts
from ontovox.language.english import english, phrase_class, word_class
from ontovox.meaning import Claim
from ontovox.plan.items import Item, ItemType

_LEADING = re.compile(rf"\s*({'|'.join(map(' '.join, phrase_class('objection')))})\b[\s,.:-]*", re.IGNORECASE)
_NUMERIC_DATE = re.compile(r"(?<![\d/.-])(\d{1,4})([/.-])(\d{1,2})\2(\d{1,4})(?![\d/-])")
_HARMLESS = frozenset({"filler", "the", "in", "it", "it_is", "verb", "yes", "and", "a", "who", "who_is"})
_PUNCTUATION = frozenset({",", ".", "--", "-", "(", ")", "!", ":"})
_DAYS_AWAY = {word: away for away in (0, -1, 1) for word in word_class(f"days_away:{away}")}


def without_objection(text: str) -> str:
    """The value in "no, I said 1234"."""
    while leading := _LEADING.match(text):
        text = text[leading.end() :]
    return text


def read_literal(item: Item, text: str, words: list[str]) -> Claim | None:
    if item.type is ItemType.TEXT:
        return Claim(item.name, text.strip()) if text.strip() else None
    words = [word for word in words if word not in _PUNCTUATION and word not in item.name.split("_")]
    return _digits(item, words) if item.type is not ItemType.DATE else _date(item, text, words)


def read_by_grammar(grammar: Grammar, item: Item, key: str, text: str) -> Claim | None:
    from ontovox.grammar.parsing import literal_value, parse

    said = " ".join(re.sub(r"[,.!?]+(\s|$)", " ", text).split())
    tags = parse(grammar, said)
    if tags is None:
        return None
    value = literal_value(tags) or said
    if item.is_numeric:
        return (
            Claim(item.name, float(value) if "." in value else int(value))
            if re.fullmatch(r"-?\d{1,12}(\.\d+)?", value)
            else None
        )
    if item.type is ItemType.FINDING:
        return Claim(key, value.lower() not in ("no", "false"))
    return Claim(item.name, next((own for own in item.values if own.casefold() == value.casefold()), value))


@cache
def _numbered(rule: str) -> dict[str, int]:
    return {words[0]: int(tag.partition(":")[2]) for tag, words in english().tagged(rule)}


def _numeral(word: str) -> int | None:
    kind, _, value = english().tag_of.get(word, "").partition(":")
    return int(value) if kind == "numeral" else None


def _numbers_joined(words: list[str]) -> list[str]:
    """Numbers below a hundred as digits, with "th" after an ordinal."""
    joined: list[str] = []
    open_tens = False
    for word in words:
        ordinal = _numbered("ordinal").get(word)
        value = _numeral(word) if ordinal is None else ordinal
        if word in word_class("zero"):
            value = 0
        if value is None:
            joined.append(word)
        elif open_tens and 0 < value < 10:
            joined[-1] = str(int(joined[-1]) + value)
        else:
            joined.append(str(value))
        joined += ["th"] * (ordinal is not None)
        open_tens = value in range(20, 100, 10) and ordinal is None
    return joined


def _digits(item: Item, words: list[str]) -> Claim | None:
    digits, times, doubt, ended = "", 1, "", False
    for word in _numbers_joined(words):
        if word in word_class("twice", "thrice"):
            times = 2 if word in word_class("twice") else 3
        elif (plain := re.sub(r"[.,]", "", word)).isascii() and plain.isdigit():
            if ended:
                # A second number is not more of the first, and may be a PIN.
                return None
            digits += plain[0] * (times - 1) + plain
            times = 1
        elif english().kind_of(word) not in _HARMLESS and word not in word_class("naming_digits"):
            doubt, ended = doubts.SKIPPED, bool(digits)
    return Claim(item.name, digits, doubt=doubt) if digits else None


def _date(item: Item, text: str, words: list[str]) -> Claim | None:
    today = date.today()
    if numeric := _NUMERIC_DATE.search(text):
        rest = [word for word in words if not word[0].isdigit()]
        candidates = _numeric_dates(numeric[1], numeric[3], numeric[4], today)
    else:
        candidates, rest = _worded_dates(_numbers_joined(words), today)
    days = [day for day in candidates if item.admits(day.isoformat())] or candidates
    if not days:
        return None
    # Two years a century apart are no real ambiguity, but a day and month that could be swapped are.
    doubt = doubts.INFERRED if len({(day.month, day.day, day.year % 100) for day in days}) > 1 else ""
    if any(english().kind_of(word) not in _HARMLESS for word in rest):
        doubt = doubts.SKIPPED
    return Claim(item.name, days[0].isoformat(), doubt=doubt)


def _dates(years: list[int], month: int, day: int) -> list[date]:
    found = []
    for year in years:
        try:
            found.append(date(year, month, day))
        except ValueError:
            continue
    return found


def _years(digits: str, today: date) -> list[int]:
    """A year with its century left out is the latest that is not far ahead, or the one a century before."""
    if len(digits) == 4:
        return [int(digits)]
    year = today.year + 10 - (today.year + 10 - int(digits)) % 100
    return [year, year - 100] if len(digits) <= 2 else []


def _numeric_dates(first: str, second: str, third: str, today: date) -> list[date]:
    if len(first) == 4:
        return _dates([int(first)], int(second), int(third))
    years = _years(third, today)
    return _dates(years, int(second), int(first)) + _dates(years, int(first), int(second))


def _worded_dates(words: list[str], today: date) -> tuple[list[date], list[str]]:
    """The dates that some words may mean, likeliest first, and the words left over."""
    for word, away in _DAYS_AWAY.items():
        if word in words:
            return [today + timedelta(away)], [other for other in words if other != word]
    months = {name[:size]: number for name, number in _numbered("month").items() for size in (3, 4, len(name))}
    named = [word for word in words if word in months]
    numbers = [word for word in words if word.isascii() and word.isdigit()]
    rest = [word for word in words if word not in (*named, *numbers, *word_class("ordinal_ending"))]
    if len(named) != 1 or not numbers or len(numbers[0]) > 2:
        return [], rest
    day, *year = numbers
    if year[1:2] == ["1000"]:
        year = [str(int(year[0]) * 1000 + sum(map(int, year[2:])))]
    nearest = [today.year, today.year - 1, today.year + 1]
    found = _dates(_years("".join(year), today) if year else nearest, months[named[0]], int(day))
    return sorted(found, key=lambda day: abs(day - today)), rest
