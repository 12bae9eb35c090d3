"""Joins numerals into numbers, and numbers to their units."""

import re

from ontovox.grammar.matcher import DIGITS
from ontovox.language.lexicon.english import english, word_class
from ontovox.language.lexicon.word_values import word_values
from ontovox.language.utterance import NUMBER, Number, Phrase
from ontovox.meaning import Value
from ontovox.plan.units import CURRENCIES, NAMED_SMALLER, SMALLER, convert

SPAN = "span"
"""The kind of the hyphen in "500-800", which is no word."""
LAST_DAY = 31
FIGURES = ("numeral", DIGITS)
_MORE_OF_NUMBER = ("half", "point", *FIGURES)
_AFTER_FIGURES = ("unit", "half", "below_zero")
_CENTURIES = (19, 20)
_LATEST_SPOKEN_YEAR = 2029
"""Beyond it, "twenty thirty" is likelier two guesses at one number."""
SCALES = (10**9, 10**6, 1000, 100)
_FRACTIONS = {"1/2": 0.5, "1/4": 0.25, "3/4": 0.75}
_PLAIN_DIGITS = re.compile(r"([0-9]{1,12}|[1-9][0-9]{0,2}(,[0-9]{3}){1,3})(\.[0-9]{1,6})?")
_DECIMAL_COMMA = re.compile(r"([0-9]+,([0-9]{1,2}|[0-9]{4,6})|0,[0-9]{3}|[0-9]{1,3}(\.[0-9]{3})+,[0-9]{1,2})")
_COMMA_PAIR = re.compile(r"([0-9]{2,3}),([0-9]{2})()")
_PAIR = re.compile(r"([0-9]{2,3})/([0-9]{2,3})(?:/([0-9]{2,3}))?")
_PARTS_OF_DECADE = {
    word: years for part, years in (("early", (0, 3)), ("mid", (4, 6)), ("late", (7, 9))) for word in word_class(part)
}


def join_numbers(
    phrases: list[Phrase], words: list[str], pairs: bool = False, pair_asked: bool = False
) -> list[Phrase]:
    """With `pairs`, "160 over 86" and "160/86" are one number with a second; with `pair_asked`, so is "160 86"."""
    if not word_class("oh").isdisjoint(words):
        phrases = [_as_zero(phrases, at) if "oh" in p.classes else p for at, p in enumerate(phrases)]
    joined: list[Phrase] = []
    end = 0
    for at, phrase in enumerate(phrases):
        if at < end:
            continue
        if phrase.kind in FIGURES:
            start, sign, unit = _take_signs(joined, phrase.start)
            if pairs:
                value, second, third, end = _read_pair(phrases, words, at, pair_asked)
            else:
                (value, end), second, third = _read_single(phrases, at), None, None
            if unit or sign < 0 or _kind(phrases, end) in _AFTER_FIGURES:
                value, unit, end = _with_unit(phrases, end, value, unit, sign)
            scale = max(_numeral(phrases, end - 1), _numeral(phrases, max(end - 2, at)), 1)
            number = Number(value, unit, second, third, scale)
            phrase = Phrase(NUMBER, number, start, phrases[end - 1].end, phrase.classes)
        elif phrase.kind == "decade":
            phrase = _decade(phrase, joined, words)
        joined.append(phrase)
    return joined


def numeral_of(word: str) -> int:
    """Negative for a word that is no numeral."""
    kind, _, value = english().tag_of.get(word, "").partition(":")
    return int(value) if kind == "numeral" else 0 if word in word_class("zero") else -1


def in_figures(words: list[str]) -> list[str]:
    """For dates and strings of digits, where "three twenty" is two numbers. An ordinal is followed by an ending."""
    ordinals = word_values("ordinal")
    values = [int(ordinals[word]) if word in ordinals else numeral_of(word) for word in words]
    kinds = [
        "numeral" if value >= 0 else "and" if english().kind_of(word) == "and" else ""
        for word, value in zip(words, values, strict=True)
    ]
    phrases = [Phrase(kind, values[at], at, at + 1) for at, kind in enumerate(kinds)]
    written, at = [], 0
    while at < len(words):
        value: Value = ordinals.get(words[at], words[at])
        end = at + 1
        if numeral_of(words[at]) >= 0:
            value, end = _read_number(phrases, at)
            value, end = _below_hundred(phrases, at) if max(values[at:end]) < 100 else (value, end)
        written += [str(value), min(word_class("ordinal_ending"))] if words[end - 1] in ordinals else [str(value)]
        at = end
    return written


def _decade(phrase: Phrase, joined: list[Phrase], words: list[str]) -> Phrase:
    """Takes back the "early" of "early forties"."""
    part = _PARTS_OF_DECADE.get(words[phrase.start - 1]) if joined else None
    ends = [int(phrase.value) + offset for offset in part or (0, 9)]
    return Phrase(NUMBER, Number(ends), joined.pop().start if part else phrase.start, phrase.end)


def _read_single(phrases: list[Phrase], at: int) -> tuple[Value, int]:
    """ "Nineteen ninety" and "twenty nineteen" are years."""
    value, end = _read_number(phrases, at)
    if value in _CENTURIES and _numeral(phrases, at) == value and 10 <= _numeral(phrases, end) < 100:
        rest, after = _below_hundred(phrases, end)
        if value * 100 + rest <= _LATEST_SPOKEN_YEAR and _kind(phrases, after) != "unit":
            return value * 100 + rest, after
    return value, end


def _read_pair(phrases: list[Phrase], words: list[str], at: int, asked: bool) -> tuple[Value, Value, Value, int]:
    if written := _written_pair(phrases[at].value, asked):
        (value, second, third), at = written, at + 1
    else:
        value, at = _read_single(phrases, at)
        (second, at), third = _second(phrases, words, at, value, asked), None
    if second is not None and third is None:
        third, at = _third(phrases, words, at)
    return value, second, third, at


def _with_unit(phrases: list[Phrase], at: int, value: Value, unit: str, sign: int) -> tuple[Value, str, int]:
    """Reads on through "kilos and a half", "stone six" and "degrees below zero"."""
    starts_sum = unit in CURRENCIES and _kind(phrases, at + 1) in FIGURES
    if _kind(phrases, at) == "unit" and not starts_sum:
        value = value if unit in ("", phrases[at].value) else None
        unit, at = phrases[at].value, at + 1
    if _kind(phrases, at) == "half" and isinstance(value, int):
        value, at = value + 0.5, at + 1
    if unit in SMALLER and isinstance(value, int):
        value, at = _with_smaller_unit(phrases, at, value, unit)
    if _kind(phrases, at) == "below_zero":
        sign, at = -1, at + 1
        if _kind(phrases, at) == "unit" and unit in ("", "degree"):
            unit, at = phrases[at].value, at + 1
    return value and value * sign, unit, at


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


def _written_pair(digits: str, asked: bool) -> tuple[int, int, int | None] | None:
    """Three numbers are a date unless the first is too large for a day."""
    found = _PAIR.fullmatch(digits) or (_COMMA_PAIR.fullmatch(digits) if asked else None)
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
    return int(phrases[at].value) if at < len(phrases) and phrases[at].kind == "numeral" else -1


def _read_number(phrases: list[Phrase], at: int, scales: tuple[int, ...] = SCALES) -> tuple[Value, int]:
    if phrases[at].kind == DIGITS and _kind(phrases, at + 1) not in _MORE_OF_NUMBER:
        return _written(phrases[at].value), at + 1
    if not scales:
        return _unscaled(phrases, at)
    scale, smaller, spelt = scales[0], scales[1:], phrases[at].kind != DIGITS
    value, at = (1, at) if _numeral(phrases, at) == scale else _read_number(phrases, at, smaller)
    if scale == 100 and spelt and type(value) is int and (reading := _as_reading(phrases, value, at)):
        return reading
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


def _as_reading(phrases: list[Phrase], hundreds: int, at: int) -> tuple[float, int] | None:
    """ "One sixty" and "one oh five" are how readings are said."""
    if not 0 < hundreds < 10:
        return None
    if 10 <= _numeral(phrases, at) < 100:
        rest, end = _with_fraction(phrases, *_below_hundred(phrases, at))
        return hundreds * 100 + rest, end
    if _kind(phrases, at) == "oh" and _numeral(phrases, at + 1) < 10:
        return _with_fraction(phrases, hundreds * 100 + _numeral(phrases, at + 1), at + 2)
    return None


def _unscaled(phrases: list[Phrase], at: int) -> tuple[Value, int]:
    if phrases[at].kind != DIGITS:
        return _with_fraction(phrases, *_below_hundred(phrases, at))
    value = _written(phrases[at].value)
    return (None, at + 1) if value is None else _with_fraction(phrases, value, at + 1)


def _written(digits: str) -> float | None:
    digits = digits.replace(".", "").replace(",", ".") if "," in digits and _DECIMAL_COMMA.fullmatch(digits) else digits
    return (float if "." in digits else int)(digits.replace(",", "")) if _PLAIN_DIGITS.fullmatch(digits) else None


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
