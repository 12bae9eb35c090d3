"""Typed data items, and the values that they admit."""

import math
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from ontovox.errors import OntovoxError, Place, unknown
from ontovox.meaning import Value
from ontovox.plan.conditions import Bounds, between, bounds

LARGEST_NUMBER = 10**15


class ItemType(StrEnum):
    FINDING = "boolean"
    INTEGER = "integer"
    NUMBER = "number"
    CHOICE = "choice"


@dataclass(frozen=True)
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

    @cached_property
    def is_numeric(self) -> bool:
        return self.type in (ItemType.INTEGER, ItemType.NUMBER)

    def admits(self, value: Value) -> bool:
        if value is None:
            return True
        if not self.is_numeric:
            return value in self.values if self.values else isinstance(value, bool)
        if isinstance(value, list):
            return (
                len(value) == 2
                and all(end is not None and not isinstance(end, list) and self.admits(end) for end in value)
                and value[0] <= value[1]
            )
        if isinstance(value, bool) or not isinstance(value, int | float) or not self.range[0] <= value <= self.range[1]:
            return False
        return abs(value) < LARGEST_NUMBER and (value % 1 == 0 or self.type is ItemType.NUMBER)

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
