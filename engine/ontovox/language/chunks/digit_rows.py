"""Finds the rows of digits in a reply, written or spoken, so that a PIN can be masked wherever it is said."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from ontovox.language.chunks.literals import read_digits
from ontovox.language.lexicon.english import word_class
from ontovox.language.lexicon.figures import numeral_of
from ontovox.language.lexicon.word_values import word_values
from ontovox.meaning import MASK

_TOKEN = re.compile(r"(?<![\d.])\d+\.\d(?![\d.])|\d+|[^\W\d_]+")
_REACH = 6
"""The most words between "PIN" and the number that it names."""
_LONGEST_PART = 24


class Row(NamedTuple):
    """Numbers with only punctuation or hesitation between them. One with a decimal place is in none."""

    numbers: tuple[re.Match[str], ...]
    is_named: bool = False
    """Whether it was called a PIN."""

    @property
    def digits(self) -> str:
        """ "Four thousand eight hundred" is 4800, and "forty eight" 48."""
        words = (word_values("sounds_like").get(word := number[0].casefold(), word) for number in self.numbers)
        return read_digits(["".join(str(int(digit)) for digit in w) if w.isdecimal() else w for w in words])[0]

    def parts(self) -> Iterator["Row"]:
        """Each run of its numbers, the shortest first."""
        for size in range(1, min(len(self.numbers), _LONGEST_PART) + 1):
            yield from (Row(self.numbers[at : at + size]) for at in range(len(self.numbers) - size + 1))


def digit_rows(text: str) -> list[Row]:
    weak, between = (
        word_class("zero", "twice", "thrice") | word_values("sounds_like").keys(),
        word_class("between_digits"),
    )

    def is_number(token: re.Match[str]) -> bool:
        return token[0].isdecimal() or (numeral_of(word := token[0].casefold()) >= 0 and word not in weak)

    rows: list[Row] = []
    before: list[str] = []
    tokens = (token for token in _TOKEN.finditer(text) if token[0].casefold() not in between)
    for in_row, run in groupby(tokens, key=lambda token: is_number(token) or token[0].casefold() in weak):
        numbers = list(run)
        if not (in_row and any(map(is_number, numbers))):
            before += [token[0].casefold() for token in numbers]
            continue
        # "For" and "to" are digits only among digits that are spoken.
        if any(token[0].isdecimal() for token in numbers):
            numbers = [token for token in numbers if token[0].casefold() not in word_values("sounds_like")]
        rows.append(Row(tuple(numbers), not word_class("naming_pins").isdisjoint(before[-_REACH:])))
        before = []
    return rows


def masked(text: str, rows: Iterable[Row]) -> str:
    """Rows may overlap."""
    hidden = {at for row in rows for at in range(row.numbers[0].start(), row.numbers[-1].end())}
    runs = groupby(range(len(text)), key=hidden.__contains__)
    return "".join(MASK if is_hidden else "".join(text[at] for at in run) for is_hidden, run in runs)
