"""Holds what a reply says of somebody against what is recorded of them."""

from collections.abc import Mapping, Sequence

from ontovox.doubts import Doubt
from ontovox.language.bind.members.entries import Entries
from ontovox.language.bind.members.kinship import People, Person
from ontovox.language.bind.members.slots import Slot, Slots
from ontovox.meaning import MemberUpdate, Value

Recorded = Sequence[Mapping[str, Value]]


class Record:
    def __init__(self, members: Recorded, own: Recorded, people: People, slots: Slots, doubts: set[Doubt]) -> None:
        """`own` is the speaker's own list."""
        self._members, self._own, self._people, self._slots, self._doubts = members, own, people, slots, doubts

    def position_of(self, person: Person) -> int | None:
        """The member whom somebody is, or the last whom they may be."""
        if person.position is not None or person.is_new:
            return person.position
        kins = map(self._people.kin_at, range(len(self._members)))
        return max((at for at, kin in enumerate(kins) if kin and person.kin and kin.fits(person.kin)), default=None)

    def entries_of(self, person: Person) -> Recorded:
        if person is self._people.speaker:
            return self._own
        position = self.position_of(person)
        return () if position is None else self._people.recorded[position].get(self._slots.item.name) or ()

    def parts(self, person: Person, corrects: bool) -> list[MemberUpdate]:
        item, recorded = self._slots.item, self.entries_of(person)
        said = [slot for slot in person.slots if slot.item in item.members and (slot.is_kind or not slot.denied)]
        parts = Entries(said, person.position is not None, self._doubts).updates(item)
        for slot in person.slots if corrects else ():
            if slot.denied and not slot.is_kind and all(slot.item not in part.values for part in parts):
                parts += self._withdrawals(slot, recorded)
        return [part for part in parts if part.values or not recorded]

    def _withdrawals(self, slot: Slot, recorded: Recorded) -> list[MemberUpdate]:
        """ "Not 45" and "she died at 45" take back a recorded 45."""
        held = (entry for entry in recorded if slot.item in entry and slot.value in (entry[slot.item], None))
        names = (self._slots.key, slot.item)
        return [MemberUpdate({name: e[name] for name in names if e.get(name)}, withdrawn=True) for e in held]

    def differs(self, person: Person, corrects: bool) -> bool:
        """With `corrects`, a kind that is not recorded of them stands in the place of one that is."""
        position = None if person is self._people.speaker else self.position_of(person)
        kin = None if position is None else self._people.kin_at(position)
        if position is not None and (person.outsider or (kin and person.kin and not kin.fits(person.kin))):
            return True
        recorded = self.entries_of(person)
        parts = self.parts(person, corrects) if recorded else []
        return bool(recorded) and (person.withdrawn or any(self._changes(part, recorded, corrects) for part in parts))

    def _changes(self, part: MemberUpdate, recorded: Recorded, corrects: bool) -> bool:
        kind = part.values.get(self._slots.key)
        meant = [entry for entry in recorded if kind is None or entry.get(self._slots.key) in (kind, None)]
        if part.withdrawn or not meant:
            return bool(meant) if part.withdrawn else corrects
        return not any(all(entry.get(name) in (value, None) for name, value in part.values.items()) for entry in meant)

    def move(self, source: Person, target: Person) -> None:
        """ "No, that was me" gives one person's entries to another."""
        key, said_as = self._slots.key, self._slots.item.said_as
        for entry in self.entries_of(source) or [{}]:
            name = entry.get(said_as) or ""
            target.slots.append(Slot(key, entry.get(key), is_kind=True, source=name, name=name))
            target.slots += [Slot(item, value) for item, value in entry.items() if item not in (key, said_as)]
        source.withdrawn, target.withdrawn = True, False
        self._doubts.add(Doubt.CORRECTED)
