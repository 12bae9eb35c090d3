"""What the tags of a domain's phrases stand for. It is all that a binder knows of the vocabulary."""

from ontovox.language.utterance import Phrase
from ontovox.plan.items import Item, ItemType
from ontovox.plan.units import as_given, convert

AGE = "age"


class Senses:
    def __init__(self) -> None:
        self.concepts: dict[str, str] = {}
        """The concept behind each handle."""
        self.value_tags: dict[str, tuple[str, str]] = {}
        """The item and value behind each choice's tag."""
        self.units: dict[str, str] = {}
        self.measures: set[str] = set()
        """The items whose values hold only at the time they were taken."""
        self._unit_names: dict[str, str] = {}
        self._factors: dict[str, dict[str, float]] = {}

    def concepts_of(self, phrase: Phrase) -> list[str]:
        """More than one where concepts share a name."""
        return [self.concepts[handle] for handle in phrase.value.split("+")]

    def can_measure(self, item: Item, unit: str) -> bool:
        return self.in_unit_of(item, 1, unit) is not None

    def in_unit_of(self, item: Item, value: float, unit: str) -> float | None:
        """None if the unit measures something else."""
        own = self.units.get(item.path)
        if unit == own or (unit == "degree" and own in ("celsius", "fahrenheit")):
            return value
        factor = self._factors.get(item.path, {}).get(unit)
        converted = value * factor if factor else convert(value, unit, own) if own else None
        if converted is None:
            return None
        if own == "year" and item.type is ItemType.INTEGER:
            # Whole years are counted as ages are.
            return int(converted)
        return item.converted(converted, as_given(value, self._unit_names.get(unit, unit)))

    def unit_named(self, name: str) -> str:
        return next((unit for unit, own in self._unit_names.items() if own == name), name)
