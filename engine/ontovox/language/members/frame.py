"""What is said in one stretch of a reply, and how it is shared out among the people it is said of."""

from dataclasses import dataclass, field
from typing import NamedTuple

from ontovox.meaning import MemberUpdate, Value


class Told(NamedTuple):
    item: str
    value: Value
    is_thing: bool = False
    """Whether it says what kind of thing an entry is; its value is None if it says only that there is one."""
    bare: bool = False
    """Whether the thing was named by its place alone, which counts only if nothing else was said of that place."""
    denied: bool = False
    source: str = ""
    """The concept named, which tells two things apart that share a value."""
    named: tuple[tuple[str, str], ...] = ()
    """The item that keeps the thing's own name, with that name, where its value does not say what it is."""


@dataclass(slots=True)
class Frame:
    told: list[Told] = field(default_factory=list)
    words: set[str] = field(default_factory=set)
    """Describing words, which together may name something."""
    other_matter: bool = False
    """Whether it speaks of something that is no entry, or in words that were not understood."""
    refers_back: bool = False
    denied: bool = False
    cancelled: bool = False
    respectively: bool = False
    unsure: bool = False

    @property
    def things(self) -> list[Told]:
        return [told for told in self.told if told.is_thing]

    def share(self, position: int, count: int) -> list[Told]:
        """One person's part of what was said of several: the second of two ages goes to the second person."""
        if count == 1:
            return self.told
        kept = []
        for item in dict.fromkeys(told.item for told in self.told):
            alike = [told for told in self.told if told.item == item]
            one_each = len(alike) == count and (self.respectively or not alike[0].is_thing)
            self.unsure |= (one_each and not self.respectively) or (len(alike) > 1 and not one_each)
            self.unsure |= len(alike) == 1 and not alike[0].is_thing and not isinstance(alike[0].value, list)
            kept += [alike[position]] if one_each else alike
        return [told for told in self.told if any(told is other for other in kept)]

    def describe(self, entries: list[MemberUpdate], told: list[Told], corrects: bool) -> None:
        """Add what was told to a person's entries. A number goes to the thing before it, or else to the next."""
        touched: list[MemberUpdate] = []
        sources: dict[str, MemberUpdate] = {}
        waiting: list[Told] = []
        for position, one in enumerate(told):
            if one.is_thing:
                entry = self._entry(entries, one, sources)
                touched += [entry] * all(entry is not other for other in touched) * (not entry.withdrawn)
                for held in waiting:
                    self._set(entry, held)
                waiting = []
                continue
            later = told[position + 1 :]
            lacking = [entry for entry in touched if one.item not in entry.values]
            if lacking:
                in_turn = sum(other.item == one.item for other in later) >= len(lacking) - 1
                self.unsure |= len(lacking) > 1 and not (in_turn and self.respectively)
                self._set(lacking[0 if in_turn and not isinstance(one.value, bool) else -1], one)
            elif any(other.is_thing for other in later):
                waiting.append(one)
            else:
                if not entries:
                    entries.append(MemberUpdate())
                self.unsure |= len(entries) > 1 and not touched
                self._set((touched or entries)[-1], one, corrects)

    def _entry(self, entries: list[MemberUpdate], thing: Told, sources: dict[str, MemberUpdate]) -> MemberUpdate:
        living = [entry for entry in entries if not entry.withdrawn]
        alike = [entry for entry in living if entry.values.get(thing.item) == thing.value]
        if thing.denied:
            entries[:] = [entry for entry in entries if all(entry is not other for other in alike)]
            entries.append(MemberUpdate({thing.item: thing.value}, withdrawn=True))
            return entries[-1]
        if thing.source in sources:
            return sources[thing.source]
        if thing.value is None and living:
            return living[-1]
        taken = list(sources.values()) if thing.source else []
        alike = [entry for entry in alike if all(entry is not other for other in taken)]
        entry = next(iter(alike + [entry for entry in living if thing.item not in entry.values]), None)
        if entry is None:
            entries.append(entry := MemberUpdate())
        if thing.value is not None:
            entry.values |= {thing.item: thing.value, **dict(thing.named)}
            sources |= {thing.source: entry} if thing.source else {}
        return entry

    def _set(self, entry: MemberUpdate, told: Told, corrects: bool = False) -> None:
        """A second number for one thing is a recurrence or its other half, so the first stands."""
        earlier = entry.values.get(told.item, told.value)
        if earlier != told.value and not corrects and not isinstance(told.value, bool):
            self.unsure = True
            if isinstance(earlier, int | float) and isinstance(told.value, int | float):
                entry.values[told.item] = min(earlier, told.value)
                return
        entry.values[told.item] = True if earlier is True and not corrects else told.value
