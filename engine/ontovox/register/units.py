"""Stored numbers keep their unit, so that a plan which has another does not misread them."""

from collections.abc import Iterable, Mapping

from ontovox.meaning import Facts, Value
from ontovox.plan.items import Item
from ontovox.plan.members import plain
from ontovox.plan.units import convert


class Measured(dict[str, Value]):
    """Facts, with the unit of each that has one."""

    __slots__ = ("units",)

    def __init__(self, facts: Facts, units: Mapping[str, str]) -> None:
        super().__init__(facts)
        self.units = units


def units_of(items: Mapping[str, Item], names: Iterable[str]) -> dict[str, str]:
    """A member's item is named by its path."""
    return {part.path: part.unit for name in names if name in items for part in items[name].walk() if part.unit}


def in_units_of(items: Mapping[str, Item], facts: Facts) -> Facts:
    """A number that cannot be converted goes under `name_apart`, so that nothing takes it for the item's value."""
    for name, unit in facts.units.items() if isinstance(facts, Measured) else ():
        item = items.get(name)
        if item and item.unit and item.unit != unit and name in facts:
            facts = dict(facts)
            if can_convert(item, unit):
                facts[name] = _converted(item, facts[name], unit)
            else:
                facts[name_apart(name, unit)] = facts.pop(name)
    return facts


def name_apart(name: str, unit: str) -> str:
    return f"{name} ({unit})"


def can_convert(item: Item, unit: str) -> bool:
    return not item.unit or unit in item.units or convert(1, unit, item.unit) is not None


def _converted(item: Item, value: Value, unit: str) -> Value:
    if isinstance(value, list):
        return [_converted(item, end, unit) for end in value]
    if value is None:
        return None
    exact: Value = value * item.units[unit] if unit in item.units else convert(value, unit, item.unit)
    return plain(item.converted(exact, ""))
