"""Joins numerals into numbers, and numbers to their units."""

import re
from typing import NamedTuple

from ontovox.grammar.matcher import DIGITS, Phrase
from ontovox.language.english import word_class
from ontovox.meaning import Value
from ontovox.plan.units import NEXT_SMALLER, convert

NUMBER = "number"
EARLIEST_YEAR = 1900
_LAST_DAY = 31
_STARTS = frozenset({"numeral", DIGITS, "decade", "minus"})
_PLAIN_DIGITS = re.compile(r"[0-9]{1,12}(\.[0-9]{1,6})?|[0-9]{1,3}(,[0-9]{3}){1,3}")
_DECIMAL_COMMA = re.compile(r"[0-9]{1,3},[0-9]")
_PAIR = re.compile(r"([0-9]{2,3})/([0-9]{2,3})(?:/([0-9]{2,3}))?")
_PARTS_OF_DECADE = {
    word: years for part, years in (("early", (0, 3)), ("mid", (4, 6)), ("late", (7, 9))) for word in word_class(part)
}


class Number(NamedTuple):
    value: Value
    """A number or a range; None for a date, a fraction or the like."""
    unit: str = ""
    second: Value = None
    """The 86 of "160 over 86"."""
    third: Value = None
    """The 72 of "160/86/72"."""


def join_numbers(
    phrases: list[Phrase], words: list[str], pairs: bool = False, pair_asked: bool = False
) -> list[Phrase]:
    """With `pairs`, "160 over 86" and "160/86" are one number with a second; with `pair_asked`, so is "160 86"."""
    if _STARTS.isdisjoint([phrase.kind for phrase in phrases]):
        return phrases
    if "oh" in words:
        phrases = [_as_zero(phrases, at) if words[p.start] == "oh" else p for at, p in enumerate(phrases)]
    joined: list[Phrase] = []
    at = 0
    while at < len(phrases):
        phrase = phrases[at]
        if phrase.kind not in _STARTS or (phrase.kind == "minus" and _kind(phrases, at + 1) not in ("numeral", DIGITS)):
            joined.append(phrase)
            at += 1
            continue
        start = phrase.start
        if phrase.kind == "decade":
            part = _PARTS_OF_DECADE.get(words[start - 1]) if joined else None
            start = joined.pop().start if part else start
            value: Value = [int(phrase.value) + offset for offset in part or (0, 9)]
            at += 1
        else:
            value, at = _read_number(phrases, at)
        second = third = None
        if pairs and value is None and (written := _written_pair(phrases[at - 1].value)):
            value, second, third = written
        elif pairs:
            second, at = _second(phrases, words, at, value, pair_asked)
        if second is not None and third is None:
            third, at = _third(phrases, words, at)
        unit = ""
        if _kind(phrases, at) == "unit":
            unit, at = phrases[at].value, at + 1
        if _kind(phrases, at) == "half" and isinstance(value, int):
            value, at = value + 0.5, at + 1
        if unit in NEXT_SMALLER and isinstance(value, int):
            value, at = _with_smaller_unit(phrases, at, value, unit)
        joined.append(Phrase(NUMBER, Number(value, unit, second, third), start, phrases[at - 1].end))
    return joined


def _as_zero(phrases: list[Phrase], at: int) -> Phrase:
    """The "oh" of "one oh five"."""
    between = at and phrases[at - 1].kind == _kind(phrases, at + 1) == "numeral"
    return phrases[at]._replace(kind="oh") if between else phrases[at]


def _written_pair(digits: str) -> tuple[int, int, int | None] | None:
    """Three numbers are a date unless the first is too large for a day."""
    found = _PAIR.fullmatch(digits)
    if not found or (found[3] and int(found[1]) <= _LAST_DAY):
        return None
    return int(found[1]), int(found[2]), int(found[3]) if found[3] else None


def _third(phrases: list[Phrase], words: list[str], at: int) -> tuple[Value, int]:
    """A whole number that ends the sentence straight after a pair."""
    start = at + (at < len(phrases) and words[phrases[at].start] in {",", *word_class("pairing")})
    if _kind(phrases, start) in ("numeral", DIGITS):
        third, end = _read_number(phrases, start)
        if isinstance(third, int) and _kind(phrases, end) in ("", "stop"):
            return third, end
    return None, at


def _second(phrases: list[Phrase], words: list[str], at: int, value: Value, asked: bool) -> tuple[Value, int]:
    if _kind(phrases, at + 1) in ("numeral", DIGITS) and words[phrases[at].start] in word_class("pairing"):
        return _read_number(phrases, at + 1)
    start = at + (at < len(phrases) and words[phrases[at].start] == "-")
    if asked and isinstance(value, int) and _kind(phrases, start) in ("numeral", DIGITS):
        second, end = _read_number(phrases, start)
        # Two numbers close together are a range, or a correction.
        if isinstance(second, int) and value / 4 < second < value * 0.8:
            return second, end
    return None, at


def _with_smaller_unit(phrases: list[Phrase], at: int, value: float, unit: str) -> tuple[float, int]:
    """ "Twelve stone six", "five feet and ten inches"."""
    start = at + (_kind(phrases, at) in ("and", "comma"))
    if _kind(phrases, start) not in ("numeral", DIGITS):
        return value, at
    rest, end = _read_number(phrases, start)
    named = _kind(phrases, end) == "unit"
    part = convert(rest or 0, NEXT_SMALLER[unit], unit) or 0
    if rest is None or part >= 1 or (phrases[end].value != NEXT_SMALLER[unit] if named else start > at):
        return value, at
    return value + part, end + named


def _kind(phrases: list[Phrase], at: int) -> str:
    return phrases[at].kind if at < len(phrases) else ""


def _numeral(phrases: list[Phrase], at: int) -> int:
    return int(phrases[at].value) if _kind(phrases, at) == "numeral" else -1


def _read_number(phrases: list[Phrase], at: int) -> tuple[Value, int]:
    sign = -1 if phrases[at].kind == "minus" else 1
    at += sign < 0
    value: float
    if phrases[at].kind == DIGITS:
        digits = phrases[at].value
        digits = digits.replace(",", ".") if _DECIMAL_COMMA.fullmatch(digits) else digits
        if not _PLAIN_DIGITS.fullmatch(digits):
            return None, at + 1
        value, at = float(digits) if "." in digits else int(digits.replace(",", "")), at + 1
    else:
        value, at = _whole(phrases, at)
    if _kind(phrases, at) == "half" or (_kind(phrases, at) == DIGITS and phrases[at].value == "1/2"):
        value, at = value + 0.5, at + 1
    elif _kind(phrases, at) == "point" and isinstance(value, int):
        decimals = ""
        while 0 <= _numeral(phrases, at + 1) < 100 or (_kind(phrases, at + 1) == DIGITS and not decimals):
            digit, at = _read_digits(phrases, at + 1)
            decimals += digit
        if decimals.isdigit():
            value, at = float(f"{value}.{decimals}"), at + 1
    return sign * value, at


def _read_digits(phrases: list[Phrase], at: int) -> tuple[str, int]:
    """The digits of one numeral after a point, and the position of its last word."""
    if phrases[at].kind == DIGITS:
        return phrases[at].value, at
    value, end = _below_hundred(phrases, at)
    return str(value), end - 1


def _below_hundred(phrases: list[Phrase], at: int) -> tuple[int, int]:
    value = _numeral(phrases, at)
    if value >= 20 and value % 10 == 0 and 0 < _numeral(phrases, at + 1) < 10:
        return value + _numeral(phrases, at + 1), at + 2
    return value, at + 1


def _whole(phrases: list[Phrase], at: int, scale: int = 1000) -> tuple[int, int]:
    if scale < 100:
        return _below_hundred(phrases, at)
    if _numeral(phrases, at) == scale:
        value = 1
    else:
        value, at = _whole(phrases, at, scale // 10)
        if scale == 100 and 0 < value < 10 and 10 <= _numeral(phrases, at) < 100:
            # "One sixty" is how readings are said.
            rest, at = _below_hundred(phrases, at)
            return value * 100 + rest, at
        if scale == 100 and 0 < value < 10 and _kind(phrases, at) == "oh" and _numeral(phrases, at + 1) < 10:
            return value * 100 + _numeral(phrases, at + 1), at + 2
        if _numeral(phrases, at) != scale:
            return value, at
    at += 1
    onward = at + (_kind(phrases, at) == "and")
    if not 0 < _numeral(phrases, onward) < scale:
        return value * scale, at
    rest, at = _whole(phrases, onward, scale // 10)
    return value * scale + rest, at
