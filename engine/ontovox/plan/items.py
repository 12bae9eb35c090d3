"""Typed data items, and the values that they admit."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from ontovox.errors import OntovoxError, Place, unknown
from ontovox.meaning import Value
from ontovox.plan.conditions import Bounds, Condition, between, bounds
from ontovox.plan.kinship import FEMALE, MALE
from ontovox.plan.members import SEX, SIDE, Member, Roster

MAX_MEMBERS = 500
LARGEST_NUMBER = 10**15


class ItemType(StrEnum):
    FINDING = "boolean"
    INTEGER = "integer"
    NUMBER = "number"
    CHOICE = "choice"
    COLLECTION = "collection"
    RELATION = "relation"
    SIDE = "side"
    DERIVED = "derived"


class Impossible(NamedTuple):
    when: Condition
    say: str


@dataclass(frozen=True, eq=False)
class Item:
    path: str
    """Its name, after those of the collections that it is in: `rooms.windows.width`."""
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
    value_concepts: Mapping[str, str] = field(default_factory=dict)
    otherwise: str = ""
    """The value for a kind of `concept` that no other value covers."""
    derive: Condition | None = None
    when: Condition | None = None
    """For a member's item, when it is worth asking."""
    members: Mapping[str, "Item"] = field(default_factory=dict)
    more: str = ""
    required: bool = False
    impossible: tuple[Impossible, ...] = ()

    @cached_property
    def name(self) -> str:
        return self.path.rpartition(".")[2]

    @cached_property
    def is_family(self) -> bool:
        return any(member.type is ItemType.RELATION for member in self.members.values())

    def walk(self) -> Iterator["Item"]:
        yield self
        for member in self.members.values():
            yield from member.walk()

    @cached_property
    def is_numeric(self) -> bool:
        return self.type in (ItemType.INTEGER, ItemType.NUMBER)

    def admits(self, value: Value) -> bool:
        if value is None:
            return True
        if self.members:
            return isinstance(value, Roster) and len(value) <= MAX_MEMBERS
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
        if self.derive:
            raise OntovoxError(f"{self.path} is derived from other items, and cannot be given")
        if self.members and isinstance(value, list) and len(value) <= MAX_MEMBERS:
            return self._checked_roster(value)
        if self.values and isinstance(value, str):
            value = next((own for own in self.values if own.casefold() == value.strip().casefold()), value)
        if not self.admits(value):
            if self.values:
                raise OntovoxError(f"{self.path}: {unknown('value', value, self.values)}")
            raise OntovoxError(f"{self.path} must be {self.allowed()}, not {value!r}")
        return between(*map(int, bounds(value))) if self.type is ItemType.INTEGER and value is not None else value

    def _checked_roster(self, given: list[Value]) -> Roster:
        roster = Roster(map(self._checked_member, given))
        if excess := roster.one_too_many():
            raise OntovoxError(f"{self.path}: there cannot be that many of the relation {excess['relation']!r}")
        return roster

    def _checked_member(self, given: Value) -> Member:
        if not isinstance(given, Mapping):
            raise OntovoxError(f"each of {self.path} is a mapping from name to value")
        member = Member()
        for name, value in given.items():
            if name in self.members:
                member[name] = self.members[name].checked(value)
            elif self.is_family and name == SEX and value in (FEMALE, MALE):
                member[name] = value
            else:
                raise OntovoxError(f"{self.path}: {unknown('member item', name, self.members)}")
        if kin := member.kin if self.is_family else None:
            if member.get(SIDE) not in (None, kin.side) and kin.has_side:
                raise OntovoxError(f"{self.path}: a {kin.relation} cannot be {member[SIDE]}")
            if kin.side and SIDE in self.members:
                member[SIDE] = kin.side
        return member

    def allowed(self) -> str:
        if self.members:
            return f"a list of at most {MAX_MEMBERS} members"
        if self.type is ItemType.FINDING:
            return "true or false"
        kind = "a whole number" if self.type is ItemType.INTEGER else "a number"
        return f"{kind} from {self.range[0]} to {self.range[1]}" if math.isfinite(self.range[1]) else kind
