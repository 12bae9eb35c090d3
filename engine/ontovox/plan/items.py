"""Typed data items, and the values that they admit."""

import math
from dataclasses import dataclass
from enum import StrEnum

from ontovox.errors import OntovoxError, Place, unknown
from ontovox.meaning import Value
from ontovox.plan.conditions import Bounds, between, bounds


class ItemType(StrEnum):
    FINDING = "boolean"
    INTEGER = "integer"
    NUMBER = "number"
    CHOICE = "choice"


@dataclass(frozen=True, slots=True)
class Item:
    name: str
    type: ItemType
    place: Place
    label: str = ""
    denial: str = ""
    """How to put a no, where "no" and the label would read badly."""
    question: str = ""
    critical: bool = False
    concept: str = ""
    of: str = ""
    """The finding that this one is a feature of."""
    opposites: tuple[str, ...] = ()
    """Concepts that hold exactly when this finding does not."""
    ruled_out_by: tuple[str, ...] = ()
    """Concepts that answer this finding's question with no."""
    range: Bounds = (-math.inf, math.inf)
    unit: str = ""
    values: tuple[str, ...] = ()

    @property
    def is_numeric(self) -> bool:
        return self.type in (ItemType.INTEGER, ItemType.NUMBER)

    def admits(self, value: Value) -> bool:
        if value is None:
            return True
        if self.type is ItemType.FINDING:
            return isinstance(value, bool)
        if self.type is ItemType.CHOICE:
            return value in self.values
        if isinstance(value, list) and len(value) != 2:
            return False
        low, high = bounds(value)
        return (
            all(isinstance(end, int | float) and not isinstance(end, bool) and abs(end) < 1e15 for end in (low, high))
            and self.range[0] <= low <= high <= self.range[1]
            and (self.type is ItemType.NUMBER or low % 1 == high % 1 == 0)
        )

    def checked(self, value: Value) -> Value:
        """A value given by a program, in the form that facts hold it."""
        if isinstance(value, tuple):
            value = list(value)
        if self.type is ItemType.CHOICE and isinstance(value, str):
            value = next((own for own in self.values if own.casefold() == value.strip().casefold()), value)
        if not self.admits(value):
            if self.type is ItemType.CHOICE:
                raise OntovoxError(f"{self.name}: {unknown('value', value, self.values)}")
            raise OntovoxError(f"{self.name} must be {self.allowed()}, not {value!r}")
        return between(*map(int, bounds(value))) if self.type is ItemType.INTEGER and value is not None else value

    def allowed(self) -> str:
        if self.type is ItemType.FINDING:
            return "true or false"
        kind = "a whole number" if self.type is ItemType.INTEGER else "a number"
        return f"{kind} from {self.range[0]} to {self.range[1]}" if math.isfinite(self.range[1]) else kind
