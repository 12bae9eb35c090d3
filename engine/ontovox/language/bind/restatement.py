"""Reads a bare number that replaces an earlier one, whose item and unit it leaves unsaid: "176 pounds, no, 178"."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ontovox.language.senses import Senses
from ontovox.meaning import Value
from ontovox.plan.items import Item
from ontovox.plan.units import NEXT_SMALLER, convert

_NEAR = 1.5
"""A slip changes a value by less than this factor."""


class Given(NamedTuple):
    item: Item
    value: Value
    unit: str = ""
    """The unit that it was given in, if not the item's own."""
    amount: float = 0
    """The number of those units."""


class Restated(NamedTuple):
    given: Given
    sure: bool


def recalled(item: Item, value: Value, senses: Senses) -> Given:
    """A value from an earlier turn, which remembers its unit as words: "160 lb", "12 stone 6"."""
    amount, _, name = getattr(value, "given", "").partition(" ")
    if not name:
        return Given(item, value)
    larger = name.split()[0]
    if larger in NEXT_SMALLER and name != larger:
        return Given(
            item, value, larger, int(amount) + (convert(float(name.split()[1]), NEXT_SMALLER[larger], larger) or 0)
        )
    return Given(item, value, senses.unit_named(name), float(amount))


def restate(number: float, earlier: Iterable[Given], senses: Senses) -> Restated | None:
    """The meaning nearest to what it replaces. None if no meaning is a value of its item."""
    measures = [old for old in earlier if isinstance(old.value, int | float) and old.value > 0]
    meanings = [
        (max(new.value / old.value, old.value / new.value), new)
        for old in measures
        for new in _meanings(number, old, senses)
        if new.value and new.value > 0 and new.item.admits(new.value)
    ]
    if not meanings:
        return None
    factor, nearest = min(meanings, key=lambda meaning: meaning[0])
    in_two_units = any(old.unit in NEXT_SMALLER and old.amount % 1 for old in measures)
    return Restated(nearest, len(measures) == 1 and factor < _NEAR and bool(nearest.unit) and not in_two_units)


def _meanings(number: float, old: Given, senses: Senses) -> Iterator[Given]:
    amounts = [number] if old.unit else []
    if (
        old.unit in NEXT_SMALLER
        and old.amount % 1
        and (part := convert(number, NEXT_SMALLER[old.unit], old.unit) or 0) < 1
    ):
        amounts.append(int(old.amount) + part)
    for amount in amounts:
        yield Given(old.item, senses.in_unit_of(old.item, amount, old.unit), old.unit, amount)
    yield Given(old.item, number)
