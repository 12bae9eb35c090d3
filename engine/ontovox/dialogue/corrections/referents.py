"""The earlier answers that a correction may be about: each plain item, and each member of a collection."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ontovox.dialogue.record import Record
from ontovox.linking import DomainModel
from ontovox.meaning import Value
from ontovox.plan.members import Member, Roster


class Slot(NamedTuple):
    item: str
    """Its path, as in `rooms.area`."""
    value: Value
    turn: int
    holder: Member | None = None
    """The member, or the entry of a member's own list, that has it."""


class Referent(NamedTuple):
    name: str
    """The item, or the collection that it is a member of."""
    slots: list[Slot]
    position: int | None = None
    member: Member | None = None


def referents(model: DomainModel, record: Record, rosters: Mapping[str, Roster]) -> list[Referent]:
    """`rosters` are the collections as the user believes them to be. What a program gave is left out.

    So are details, which are put right by being said again.
    """
    found = []
    for name, value in record.facts.items():
        if name not in model.unspoken and name not in model.collections and name not in model.details:
            turn = max((claim.turn for claim in record.support(name)), default=0)
            found += [Referent(name, [Slot(name, value, turn)])] if turn else []
    for name, roster in rosters.items():
        found += [Referent(name, list(_slots(name, member)), at, member) for at, member in enumerate(roster)]
    return found


def _slots(path: str, member: Member) -> Iterator[Slot]:
    for name, value in member.items():
        if isinstance(value, Roster):
            for entry in value:
                yield from _slots(f"{path}.{name}", entry)
        else:
            yield Slot(f"{path}.{name}", value, member.sources[name].turn if name in member.sources else 0, member)


def unlikeness(old: Value, new: Value) -> float:
    """From 0 to 1. Numbers with the same digits, or of much the same size, are what slips are made of."""
    if not (isinstance(old, int | float) and isinstance(new, int | float)):
        return 1.0
    if sorted(f"{old:g}".replace(".", "")) == sorted(f"{new:g}".replace(".", "")):
        return 0.0
    return abs(old - new) / (abs(old) + abs(new))
