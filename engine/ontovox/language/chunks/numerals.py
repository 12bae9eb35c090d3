"""Makes one phrase of each number, with its sign, its unit and any second number, as in "160 over 86"."""

import re

from ontovox.language.lexicon.english import word_class
from ontovox.language.lexicon.figures import FIGURES, below_hundred, kind_at, numeral_at, read_number
from ontovox.language.utterance import NUMBER, Number, Phrase
from ontovox.meaning import Value
from ontovox.plan.units import CURRENCIES, NAMED_SMALLER, SMALLER, convert

SPAN = "span"
"""The kind of the hyphen in "500-800", which is no word."""
LAST_DAY = 31
_AFTER_FIGURES = ("unit", "half", "below_zero")
_CENTURIES = (19, 20)
_LATEST_SPOKEN_YEAR = 2029
"""Beyond it, "twenty thirty" is likelier two guesses at one number."""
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
            if unit or sign < 0 or kind_at(phrases, end) in _AFTER_FIGURES:
                value, unit, end = _with_unit(phrases, end, value, unit, sign)
            scale = max(numeral_at(phrases, end - 1), numeral_at(phrases, max(end - 2, at)), 1)
            number = Number(value, unit, second, third, scale)
            phrase = Phrase(NUMBER, number, start, phrases[end - 1].end, phrase.classes)
        elif phrase.kind == "decade":
            phrase = _decade(phrase, joined, words)
        joined.append(phrase)
    return joined


def _decade(phrase: Phrase, joined: list[Phrase], words: list[str]) -> Phrase:
    """Takes back the "early" of "early forties"."""
    part = _PARTS_OF_DECADE.get(words[phrase.start - 1]) if joined else None
    ends = [int(phrase.value) + offset for offset in part or (0, 9)]
    return Phrase(NUMBER, Number(ends), joined.pop().start if part else phrase.start, phrase.end)


def _read_single(phrases: list[Phrase], at: int) -> tuple[Value, int]:
    """ "Nineteen ninety" and "twenty nineteen" are years."""
    value, end = read_number(phrases, at)
    if value in _CENTURIES and numeral_at(phrases, at) == value and 10 <= numeral_at(phrases, end) < 100:
        rest, after = below_hundred(phrases, end)
        if value * 100 + rest <= _LATEST_SPOKEN_YEAR and kind_at(phrases, after) != "unit":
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
    starts_sum = unit in CURRENCIES and kind_at(phrases, at + 1) in FIGURES
    if kind_at(phrases, at) == "unit" and not starts_sum:
        value = value if unit in ("", phrases[at].value) else None
        unit, at = phrases[at].value, at + 1
    if kind_at(phrases, at) == "half" and isinstance(value, int):
        value, at = value + 0.5, at + 1
    if unit in SMALLER and isinstance(value, int):
        value, at = _with_smaller_unit(phrases, at, value, unit)
    if kind_at(phrases, at) == "below_zero":
        sign, at = -1, at + 1
        if kind_at(phrases, at) == "unit" and unit in ("", "degree"):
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
    before, after = phrases[at - 1].kind if at else "", kind_at(phrases, at + 1)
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
    if kind_at(phrases, start) in FIGURES:
        third, end = read_number(phrases, start)
        if isinstance(third, int) and kind_at(phrases, end) in ("", "stop"):
            return third, end
    return None, at


def _second(phrases: list[Phrase], words: list[str], at: int, value: Value, asked: bool) -> tuple[Value, int]:
    if kind_at(phrases, at + 1) in FIGURES and words[phrases[at].start] in word_class("pairing"):
        return read_number(phrases, at + 1)
    start = at + (at < len(phrases) and words[phrases[at].start] == "-")
    if asked and isinstance(value, int) and kind_at(phrases, start) in FIGURES:
        second, end = read_number(phrases, start)
        # Two numbers close together are a range, or a correction.
        if isinstance(second, int) and value / 4 < second < value * 0.8:
            return second, end
    return None, at


def _with_smaller_unit(phrases: list[Phrase], at: int, value: float, unit: str) -> tuple[float, int]:
    """ "Twelve stone six", "five feet and ten inches"."""
    start = at + (kind_at(phrases, at) in ("and", "comma"))
    if kind_at(phrases, start) not in FIGURES:
        return value, at
    rest, end = read_number(phrases, start)
    named = kind_at(phrases, end) == "unit"
    part = convert(rest or 0, SMALLER[unit], unit) or 0
    # In "45 years, 3 months ago" and "45 years 2 children" the second number is not more of the first.
    if unit in NAMED_SMALLER and (not named or kind_at(phrases, at) == "comma"):
        return value, at
    if rest is None or part >= 1 or (phrases[end].value != SMALLER[unit] if named else start > at):
        return value, at
    return round(value + part, 12), end + named
