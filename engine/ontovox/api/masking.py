"""Takes a PIN out of a reply, before the reply is read or kept."""

from collections.abc import Callable, Iterable

from ontovox.api.events import Reply
from ontovox.language.chunks.digit_rows import Row, digit_rows, masked
from ontovox.meaning import Reading
from ontovox.plan.items import Item
from ontovox.register import PinChecker, Register

MOST_CHECKED = 3
"""Rows in one reply that are put to the register, which is slow on purpose. Any more are masked unasked."""


def before_sign_in(text: str, pin: Item, is_asked: bool) -> str:
    """Nobody can tell yet which digits are the PIN, so all go that could be it or, when it is asked, part of it."""
    return masked(
        text, (row for row in digit_rows(text) if is_asked or row.is_named or len(row.digits) >= pin.range[0])
    )


def long_number_in(text: str, pin: Item) -> str:
    """The one row of digits that is too long to be an emergency number or a count of tablets."""
    rows = [row.digits for row in digit_rows(text) if len(row.digits) >= max(pin.range[0], 4)]
    return rows[0] if len(rows) == 1 else ""


class Masker:
    """For one reply of a caller who has signed in."""

    def __init__(self, item: Item, patient: str, pin: str, register: Register, read: Callable[[str], Reading]) -> None:
        """`pin` is empty unless this process heard it accepted."""
        self._item, self._patient, self._pin, self._register, self._read = item, patient, pin, register, read
        self._checked: dict[str, bool] = {}

    def mask(self, said: Reply) -> Reply:
        if isinstance(said, str):
            return masked(said, rows) if (rows := list(self._pins(said))) else said
        if not any(any(self._pins(text)) for text, _ in said):
            return said
        # The other hypotheses are near misses of it.
        return [(masked(text, digit_rows(text)), confidence) for text, confidence in said]

    def _pins(self, text: str) -> Iterable[Row]:
        for row in digit_rows(text):
            if len(row.digits) < self._item.range[0]:
                continue
            if row.is_named:
                yield row
            elif self._pin:
                yield from self._parts_with_the_pin(row)
            elif isinstance(self._register, PinChecker) and not self._is_several_answers(row, text):
                whole = [row] if len(row.numbers) == 1 else [*(Row((number,)) for number in row.numbers), row]
                yield from (part for part in whole if self._is_registered(self._register, part.digits))

    def _parts_with_the_pin(self, row: Row) -> list[Row]:
        """Readings that only happen to run together, as 148 21 does to hold 4821, are left."""
        return [
            part
            for part in row.parts()
            if part.digits == self._pin or (len(part.numbers) == 1 and self._pin in part.digits)
        ]

    def _is_several_answers(self, row: Row, text: str) -> bool:
        """ "140 85" is far too common to be worth the wait."""
        values = [claim.value for claim in self._read(text).claims] if len(row.numbers) > 1 else []
        return row.digits in "".join(str(value) for value in values) and len(row.digits) > self._item.range[0]

    def _is_registered(self, register: PinChecker, digits: str) -> bool:
        rest = (
            digits.removeprefix(self._patient)
            if digits.startswith(self._patient)
            else digits.removesuffix(self._patient)
        )
        for guess in (each for each in (digits, rest) if self._item.range[0] <= len(each) <= self._item.range[1]):
            if guess not in self._checked:
                self._checked[guess] = len(self._checked) >= MOST_CHECKED or register.is_pin(self._patient, guess)
            if self._checked[guess]:
                return True
        return False
