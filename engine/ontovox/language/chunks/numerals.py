"""Joins numerals into numbers, and numbers to their units."""

import re

from ontovox.grammar.matcher import DIGITS
from ontovox.language.lexicon.english import word_class
from ontovox.language.utterance import NUMBER, Number, Phrase
from ontovox.meaning import Value
from ontovox.plan.units import CURRENCIES, NAMED_SMALLER, SMALLER, convert

SPAN = "span"
"""The kind of the "between" and the "to" of a range, where one may be heard."""
EARLIEST_YEAR, LATEST_YEAR = 1900, 2100
LAST_DAY = 31
FIGURES = ("numeral", DIGITS)
_STARTS = frozenset({*FIGURES, "decade"})
_SCALES = (10**9, 10**6, 1000, 100)
_FRACTIONS = {"1/2": 0.5, "1/4": 0.25, "3/4": 0.75}
_PLAIN_DIGITS = re.compile(r"([0-9]{1,12}|[1-9][0-9]{0,2}(,[0-9]{3}){1,3})(\.[0-9]{1,6})?")
_DECIMAL_COMMA = re.compile(r"[0-9]{1,3},[0-9]")
_PAIR = re.compile(r"([0-9]{2,3})/([0-9]{2,3})(?:/([0-9]{2,3}))?")
_PARTS_OF_DECADE = {
    word: years for part, years in (("early", (0, 3)), ("mid", (4, 6)), ("late", (7, 9))) for word in word_class(part)
}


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
        if phrase.kind not in _STARTS:
            joined.append(phrase)
            at += 1
            continue
        first, start, sign, unit = at, phrase.start, 1, ""
        if phrase.kind == "decade":
            part = _PARTS_OF_DECADE.get(words[start - 1]) if joined else None
            start = joined.pop().start if part else start
            value: Value = [int(phrase.value) + offset for offset in part or (0, 9)]
            at += 1
        else:
            start, sign, unit = _take_signs(joined, start)
            value, at = _read_number(phrases, at)
        second = third = None
        if pairs and value is None and (written := _written_pair(phrases[at - 1].value)):
            value, second, third = written
        elif pairs:
            second, at = _second(phrases, words, at, value, pair_asked)
        if second is not None and third is None:
            third, at = _third(phrases, words, at)
        if _kind(phrases, at) == "unit":
            if unit not in ("", phrases[at].value):
                value = None
            unit, at = phrases[at].value, at + 1
        if _kind(phrases, at) == "half" and isinstance(value, int):
            value, at = value + 0.5, at + 1
        if unit in SMALLER and isinstance(value, int):
            value, at = _with_smaller_unit(phrases, at, value, unit)
        if _kind(phrases, at) == "below_zero":
            sign, at = -1, at + 1
            if _kind(phrases, at) == "unit" and unit in ("", "degree"):
                unit, at = phrases[at].value, at + 1
        value = -value if value and sign < 0 and not isinstance(value, list) else value
        scale = max(_numeral(phrases, at - 1), _numeral(phrases, max(at - 2, first)), 1)
        joined.append(Phrase(NUMBER, Number(value, unit, second, third, scale), start, phrases[at - 1].end))
        if len(joined) > 2 and joined[-3].kind == NUMBER:
            _join_span(joined)
    return joined


def spanning(lower: Number, upper: Number) -> Number | None:
    """The range from one number to another, which has no value if they make none. None unless both are plain."""
    (low, low_unit), (high, unit) = lower[:2], upper[:2]
    if not all(isinstance(end, int | float) for end in (low, high)):
        return None
    low *= upper.scale if upper.scale in _SCALES and low * upper.scale < high else 1
    low = convert(low, low_unit, unit) if low_unit and unit else low
    return Number([low, high] if low is not None and low < high else None, unit or low_unit)


def _join_span(joined: list[Phrase]) -> None:
    opened = len(joined) > 3 and joined[-4].kind == SPAN and joined[-2].kind == "and"
    if (opened or joined[-2].kind == SPAN) and (number := spanning(joined[-3].value, joined[-1].value)):
        joined[-3 - opened :] = [Phrase(NUMBER, number, joined[-3 - opened].start, joined[-1].end)]


def _take_signs(joined: list[Phrase], start: int) -> tuple[int, int, str]:
    """Takes back the minus and the currency that come before a number. Gives its start, its sign and its unit."""
    sign, unit = 1, ""
    while joined:
        if joined[-1].kind == "minus" and sign > 0:
            sign = -1
        elif joined[-1].kind == "unit" and joined[-1].value in CURRENCIES and not unit:
            unit = joined[-1].value
        else:
            break
        start = joined.pop().start
    return start, sign, unit


def _as_zero(phrases: list[Phrase], at: int) -> Phrase:
    """The "oh" of "one oh five" and "point oh five"."""
    before, after = phrases[at - 1].kind if at else "", _kind(phrases, at + 1)
    if (before, after) == ("point", "numeral"):
        return phrases[at]._replace(kind="numeral", value="0")
    return phrases[at]._replace(kind="oh") if before == after == "numeral" else phrases[at]


def _written_pair(digits: str) -> tuple[int, int, int | None] | None:
    """Three numbers are a date unless the first is too large for a day."""
    found = _PAIR.fullmatch(digits)
    if not found or (found[3] and int(found[1]) <= LAST_DAY):
        return None
    return int(found[1]), int(found[2]), int(found[3]) if found[3] else None


def _third(phrases: list[Phrase], words: list[str], at: int) -> tuple[Value, int]:
    """A whole number that ends the sentence straight after a pair."""
    start = at + (at < len(phrases) and words[phrases[at].start] in {",", *word_class("pairing")})
    if _kind(phrases, start) in FIGURES:
        third, end = _read_number(phrases, start)
        if isinstance(third, int) and _kind(phrases, end) in ("", "stop"):
            return third, end
    return None, at


def _second(phrases: list[Phrase], words: list[str], at: int, value: Value, asked: bool) -> tuple[Value, int]:
    if _kind(phrases, at + 1) in FIGURES and words[phrases[at].start] in word_class("pairing"):
        return _read_number(phrases, at + 1)
    start = at + (at < len(phrases) and words[phrases[at].start] == "-")
    if asked and isinstance(value, int) and _kind(phrases, start) in FIGURES:
        second, end = _read_number(phrases, start)
        # Two numbers close together are a range, or a correction.
        if isinstance(second, int) and value / 4 < second < value * 0.8:
            return second, end
    return None, at


def _with_smaller_unit(phrases: list[Phrase], at: int, value: float, unit: str) -> tuple[float, int]:
    """ "Twelve stone six", "five feet and ten inches"."""
    start = at + (_kind(phrases, at) in ("and", "comma"))
    if _kind(phrases, start) not in FIGURES:
        return value, at
    rest, end = _read_number(phrases, start)
    named = _kind(phrases, end) == "unit"
    part = convert(rest or 0, SMALLER[unit], unit) or 0
    # In "45 years, 3 months ago" and "45 years 2 children" the second number is not more of the first.
    if unit in NAMED_SMALLER and (not named or _kind(phrases, at) == "comma"):
        return value, at
    if rest is None or part >= 1 or (phrases[end].value != SMALLER[unit] if named else start > at):
        return value, at
    return round(value + part, 12), end + named


def _kind(phrases: list[Phrase], at: int) -> str:
    return phrases[at].kind if at < len(phrases) else ""


def _numeral(phrases: list[Phrase], at: int) -> int:
    return int(phrases[at].value) if _kind(phrases, at) == "numeral" else -1


def _read_number(phrases: list[Phrase], at: int, scales: tuple[int, ...] = _SCALES) -> tuple[Value, int]:
    if not scales or (phrases[at].kind == DIGITS and _kind(phrases, at + 1) not in ("half", "point", *FIGURES)):
        return _unscaled(phrases, at)
    scale, smaller, spelt = scales[0], scales[1:], phrases[at].kind != DIGITS
    value, at = (1, at) if _numeral(phrases, at) == scale else _read_number(phrases, at, smaller)
    if scale == 100 and spelt and type(value) is int and 0 < value < 10:
        if 10 <= _numeral(phrases, at) < 100:
            # "One sixty" is how readings are said.
            rest, at = _with_fraction(phrases, *_below_hundred(phrases, at))
            return value * 100 + rest, at
        if _kind(phrases, at) == "oh" and _numeral(phrases, at + 1) < 10:
            return _with_fraction(phrases, value * 100 + _numeral(phrases, at + 1), at + 2)
    if value is None or _numeral(phrases, at) != scale:
        return value, at
    value, at = round(value * scale, 6), at + 1
    value = value if value % 1 else int(value)
    if _kind(phrases, at) == "half" and scale > 100:
        return value + scale // 2, at + 1
    onward = at + (_kind(phrases, at) == "and")
    if _kind(phrases, onward) in FIGURES and _numeral(phrases, onward) < scale:
        rest, end = _read_number(phrases, onward, smaller)
        # The eight of "five hundred and eight hundred" starts another number.
        if rest and rest < scale and _numeral(phrases, end) != scale:
            return value + rest, end
    return _with_fraction(phrases, value, at)


def _unscaled(phrases: list[Phrase], at: int) -> tuple[Value, int]:
    if phrases[at].kind != DIGITS:
        return _with_fraction(phrases, *_below_hundred(phrases, at))
    digits = phrases[at].value
    digits = digits.replace(",", ".") if _DECIMAL_COMMA.fullmatch(digits) else digits
    if not _PLAIN_DIGITS.fullmatch(digits):
        return None, at + 1
    return _with_fraction(phrases, (float if "." in digits else int)(digits.replace(",", "")), at + 1)


def _with_fraction(phrases: list[Phrase], value: float, at: int) -> tuple[float, int]:
    kind = _kind(phrases, at)
    if kind == "half" or (kind == DIGITS and phrases[at].value in _FRACTIONS):
        return value + _FRACTIONS.get(phrases[at].value, 0.5), at + 1
    if kind != "point" or not isinstance(value, int):
        return value, at
    decimals, end = "", at
    while 0 <= _numeral(phrases, end + 1) < 100 or (_kind(phrases, end + 1) == DIGITS and not decimals):
        digit, end = _read_digits(phrases, end + 1)
        decimals += digit
    return (float(f"{value}.{decimals}"), end + 1) if decimals.isdigit() else (value, at)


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
