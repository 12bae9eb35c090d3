"""Makes entries of all that was said of one person. Each kind is an entry, and the other slots go to one of them."""

from dataclasses import dataclass, field

from ontovox.doubts import Doubt
from ontovox.language.bind.members.slots import Slot
from ontovox.meaning import Facts, MemberUpdate
from ontovox.plan.items import Item


@dataclass(slots=True, eq=False)
class _Entry:
    kind: Slot | None = None
    """None for one that is already recorded, of which only details were given."""
    values: Facts = field(default_factory=dict)


class Entries:
    def __init__(self, said: list[Slot], is_recorded: bool, doubts: set[Doubt]) -> None:
        self._said, self._is_recorded, self._doubts = said, is_recorded, doubts
        self._entries: list[_Entry] = []
        self._denied: list[Slot] = []
        self._run: list[_Entry] = []
        """The entries last named together, as in "asthma and gout"."""
        waiting: list[Slot] = []
        for at, slot in enumerate(said):
            if slot.denied:
                self._deny(slot)
            elif slot.is_kind:
                self._name(at)
                while waiting:
                    self._set(self._run[-1], waiting.pop(0))
            elif self._leads_on(at):
                waiting.append(slot)
            else:
                self._set(self._owner(at), slot)

    def updates(self, item: Item) -> list[MemberUpdate]:
        found = [MemberUpdate({slot.item: slot.value}, withdrawn=True) for slot in self._denied]
        for entry in self._entries:
            kind = {entry.kind.item: entry.kind.value} if entry.kind and entry.kind.value else {}
            name = {item.said_as: entry.kind.name} if entry.kind and entry.kind.name and item.said_as else {}
            found.append(MemberUpdate(kind | name | entry.values))
        return found

    def _deny(self, kind: Slot) -> None:
        self._entries = [entry for entry in self._entries if not (entry.kind and entry.kind.value == kind.value)]
        self._denied.append(kind)

    def _name(self, at: int) -> None:
        """The general word is for the entry before it, and a later kind says what such an entry was."""
        kind, before = self._said[at], self._said[at - 1]
        named = [(entry, entry.kind) for entry in self._entries if entry.kind]
        same = [entry for entry, own in named if (own.value, own.source) == (kind.value, kind.source)]
        vague = [entry for entry, own in named if own.value is None]
        entry = next(iter(same or vague if kind.value else self._entries[-1:]), None)
        if entry is None:
            self._entries.append(entry := _Entry())
        entry.kind = kind if kind.value or not entry.kind else entry.kind
        goes_on = at and before.is_kind and kind.fragment - before.fragment < 2
        self._run = [other for other in self._run if goes_on and other is not entry] + [entry]

    def _leads_on(self, at: int) -> bool:
        """Whether a slot is for the kind that follows it: "at 42 gout"."""
        slot = self._said[at]
        later = next((each for each in self._said[at + 1 :] if each.is_kind and not each.denied), None)
        if later is None:
            return False
        if not self._run:
            return not self._is_recorded or later.fragment == slot.fragment or later.value is None
        earlier = next(each for each in reversed(self._said[:at]) if each.is_kind)
        is_nearer = later.fragment == slot.fragment != earlier.fragment
        return is_nearer or all(slot.item in entry.values for entry in self._run)

    def _owner(self, at: int) -> _Entry:
        """In "asthma and gout at 40 and 50", the numbers are taken in turn."""
        slot = self._said[at]
        lacking = [entry for entry in self._run if slot.item not in entry.values]
        if len(lacking) > 1:
            self._doubts.add(Doubt.WHICH)
            in_turn = sum(other.item == slot.item for other in self._said[at:]) >= len(lacking)
            return lacking[0 if in_turn and not isinstance(slot.value, bool) else -1]
        if not self._entries:
            self._entries.append(_Entry())
        return (lacking or self._run or self._entries)[-1]

    def _set(self, entry: _Entry, slot: Slot) -> None:
        """A second number for one thing is a recurrence or its other half, so the earlier stands."""
        earlier = entry.values.get(slot.item)
        entry.values[slot.item] = slot.value
        if earlier is None or earlier == slot.value:
            return
        self._doubts.add(Doubt.CONFLICT)
        if earlier is True or slot.value is None:
            entry.values[slot.item] = earlier
        elif isinstance(earlier, int | float) and isinstance(slot.value, int | float) and earlier is not False:
            entry.values[slot.item] = min(earlier, slot.value)
