"""The one reader of numerals: "two hundred and five", "1,500", "one point five"."""

import re
from collections.abc import Callable, Mapping, Sequence

from ontovox.grammar.matcher import DIGITS
from ontovox.language.lexicon.english import english, word_class
from ontovox.language.lexicon.word_values import word_values
from ontovox.language.utterance import Phrase
from ontovox.meaning import Value

FIGURES = ("numeral", DIGITS)
_MORE_OF_NUMBER = ("half", "point", *FIGURES)
SCALES = (10**9, 10**6, 1000, 100)
_FRACTIONS = {"1/2": 0.5, "1/4": 0.25, "3/4": 0.75}
_PLAIN_DIGITS = re.compile(r"([0-9]{1,12}|[1-9][0-9]{0,2}(,[0-9]{3}){1,3})(\.[0-9]{1,6})?")
_DECIMAL_COMMA = re.compile(r"([0-9]+,([0-9]{1,2}|[0-9]{4,6})|0,[0-9]{3}|[0-9]{1,3}(\.[0-9]{3})+,[0-9]{1,2})")


def numeral_of(word: str) -> int:
    """Negative for a word that is no numeral."""
    return english().numerals.get(word, 0 if word in word_class("zero") else -1)


def in_figures(words: Sequence[str]) -> list[str]:
    """For dates and strings of digits. An ordinal is followed by an ending."""
    return written_out(words, numeral_of, word_values("ordinal"))


def written_out(words: Sequence[str], value_of: Callable[[str], int], ordinals: Mapping[str, str]) -> list[str]:
    """The words with their whole numbers in figures. "Twenty three" is one number, and "three twenty" two."""
    values = [int(ordinals[word]) if word in ordinals else value_of(word) for word in words]
    if max(values, default=-1) < 0:
        return list(words)
    kinds = [
        "numeral" if value >= 0 else "and" if english().kind_of(word) == "and" else ""
        for word, value in zip(words, values, strict=True)
    ]
    phrases = [Phrase(kind, values[at], at, at + 1) for at, kind in enumerate(kinds)]
    written, at = [], 0
    while at < len(words):
        value: Value = ordinals.get(words[at], words[at])
        end = at + 1
        if value_of(words[at]) >= 0:
            value, end = read_number(phrases, at)
            value, end = below_hundred(phrases, at) if max(values[at:end]) < 100 else (value, end)
        written += [str(value), min(word_class("ordinal_ending"))] if words[end - 1] in ordinals else [str(value)]
        at = end
    return written


def kind_at(phrases: list[Phrase], at: int) -> str:
    return phrases[at].kind if at < len(phrases) else ""


def numeral_at(phrases: list[Phrase], at: int) -> int:
    return int(phrases[at].value) if at < len(phrases) and phrases[at].kind == "numeral" else -1


def read_number(phrases: list[Phrase], at: int, scales: tuple[int, ...] = SCALES) -> tuple[Value, int]:
    if phrases[at].kind == DIGITS and kind_at(phrases, at + 1) not in _MORE_OF_NUMBER:
        return _written(phrases[at].value), at + 1
    if not scales:
        return _unscaled(phrases, at)
    scale, smaller, spelt = scales[0], scales[1:], phrases[at].kind != DIGITS
    value, at = (1, at) if numeral_at(phrases, at) == scale else read_number(phrases, at, smaller)
    if scale == 100 and spelt and type(value) is int and (reading := _as_reading(phrases, value, at)):
        return reading
    if value is None or numeral_at(phrases, at) != scale:
        return value, at
    value, at = round(value * scale, 6), at + 1
    value = value if value % 1 else int(value)
    if kind_at(phrases, at) == "half" and scale > 100:
        return value + scale // 2, at + 1
    onward = at + (kind_at(phrases, at) == "and")
    if kind_at(phrases, onward) in FIGURES and numeral_at(phrases, onward) < scale:
        rest, end = read_number(phrases, onward, smaller)
        # The eight of "five hundred and eight hundred" starts another number.
        if rest and rest < scale and numeral_at(phrases, end) != scale:
            return value + rest, end
    return _with_fraction(phrases, value, at)


def _as_reading(phrases: list[Phrase], hundreds: int, at: int) -> tuple[float, int] | None:
    """ "One sixty" and "one oh five" are how readings are said."""
    if not 0 < hundreds < 10:
        return None
    if 10 <= numeral_at(phrases, at) < 100:
        rest, end = _with_fraction(phrases, *below_hundred(phrases, at))
        return hundreds * 100 + rest, end
    if kind_at(phrases, at) == "oh" and numeral_at(phrases, at + 1) < 10:
        return _with_fraction(phrases, hundreds * 100 + numeral_at(phrases, at + 1), at + 2)
    return None


def _unscaled(phrases: list[Phrase], at: int) -> tuple[Value, int]:
    if phrases[at].kind != DIGITS:
        return _with_fraction(phrases, *below_hundred(phrases, at))
    value = _written(phrases[at].value)
    return (None, at + 1) if value is None else _with_fraction(phrases, value, at + 1)


def _written(digits: str) -> float | None:
    digits = digits.replace(".", "").replace(",", ".") if "," in digits and _DECIMAL_COMMA.fullmatch(digits) else digits
    return (float if "." in digits else int)(digits.replace(",", "")) if _PLAIN_DIGITS.fullmatch(digits) else None


def _with_fraction(phrases: list[Phrase], value: float, at: int) -> tuple[float, int]:
    kind = kind_at(phrases, at)
    if kind == "half" or (kind == DIGITS and phrases[at].value in _FRACTIONS):
        return value + _FRACTIONS.get(phrases[at].value, 0.5), at + 1
    if kind != "point" or not isinstance(value, int):
        return value, at
    decimals, end = "", at
    while 0 <= numeral_at(phrases, end + 1) < 100 or (kind_at(phrases, end + 1) == DIGITS and not decimals):
        digit, end = _read_digits(phrases, end + 1)
        decimals += digit
    return (float(f"{value}.{decimals}"), end + 1) if decimals.isdigit() else (value, at)


def _read_digits(phrases: list[Phrase], at: int) -> tuple[str, int]:
    """The digits of one numeral after a point, and the position of its last word."""
    if phrases[at].kind == DIGITS:
        return phrases[at].value, at
    value, end = below_hundred(phrases, at)
    return str(value), end - 1


def below_hundred(phrases: list[Phrase], at: int) -> tuple[int, int]:
    value = numeral_at(phrases, at)
    if value >= 20 and value % 10 == 0 and 0 < numeral_at(phrases, at + 1) < 10:
        return value + numeral_at(phrases, at + 1), at + 2
    return value, at + 1
