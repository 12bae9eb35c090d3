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
    for path, unit in facts.units.items() if isinstance(facts, Measured) else ():
        facts = _with_converted(items, facts, path, unit)
    return facts


def _with_converted(items: Mapping[str, Item], facts: Facts, path: str, unit: str) -> Facts:
    name, _, within = path.partition(".")
    item = items.get(name)
    if not item or name not in facts:
        return facts
    if within and isinstance(facts[name], list):
        members = [
            _with_converted(item.members, own, within, unit) if type(own) is dict else own for own in facts[name]
        ]
        return {**facts, name: members}
    if within or not item.unit or item.unit == unit:
        return facts
    if can_convert(item, unit):
        return {**facts, name: _converted(item, facts[name], unit)}
    return {name_apart(name, unit) if key == name else key: value for key, value in facts.items()}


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
