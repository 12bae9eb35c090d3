"""Merges what a reply says of a collection into its members."""

from dataclasses import dataclass, field
from itertools import product

from ontovox.meaning import Claim, CollectionUpdate, MemberUpdate, Value
from ontovox.plan.items import Item, ItemType
from ontovox.plan.kinship import Kin, kin_of
from ontovox.plan.members import RELATION, SEX, SIDE, UNSPECIFIED, Member, Roster
from ontovox.plan.scopes import Path

_SWAP = [(False, True, False), (True, False, False)]


@dataclass
class Merge:
    """The roster as it would be if the update is right, and if every person who may be an earlier one is."""

    item: Item
    roster: Roster
    told: CollectionUpdate
    source: Claim
    asked: Path = ()
    added: tuple[Claim, ...] = ()
    """The values in the update that came from a later reply than `source`."""
    may_be_same: tuple[int, int] | None = None
    """The first of its members that may be an existing member, and that member."""
    overwrites: bool = False
    removes: bool = False
    cleared: list[Member] = field(default_factory=list)
    """Those who leave because they have had nothing, with what else was said of them."""
    out_of_range: list[Item] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.roster = self.roster.duplicate()
        if self.item.is_family:
            self._merge_people()
        elif self.item.mirrors:
            self._merge_own()
        else:
            self._merge_things(self.item, self.roster, self.told.members, (self.item.name,))

    def _merge_things(self, item: Item, roster: Roster, changes: list[MemberUpdate], path: Path) -> None:
        """An update of a thing says which member it is, unless it is a new one."""
        gone = {change.position for change in changes if change.withdrawn}
        for change in (change for change in changes if not change.withdrawn):
            if change.position is None and _says_again(item, roster, change):
                # To "is there another?", the same words once more mean that there is not.
                roster.asking = False
                continue
            if change.position is None:
                roster.append(new_member(item))
            roster.focus = position = len(roster) - 1 if change.position is None else change.position
            self._update(item, roster[position], change, (*path, position))
        if gone:
            roster[:] = [member for position, member in enumerate(roster) if position not in gone]
            roster.focus, self.removes = None, True

    def _merge_own(self) -> None:
        """The one update is of the subject, and its parts are the entries, as a relative's would be."""
        item, roster = self.item, self.roster
        named = [entry for entry in roster if item.key_name in entry]
        for change in self.told.members:
            if change.withdrawn:
                self._drop(list(roster))
            self._update_parts(item, roster, change.parts, (item.name,))
        self._drop([entry for entry in named if item.key_name not in entry])
        if self.asked[1:] == (item.key_name,) and any(
            item.key_name in part.values for s in self.told.members for part in s.parts
        ):
            # The kind that was asked for may turn out to be one already listed.
            roster[:] = filter(None, roster)
        roster.asking = False

    def _merge_people(self) -> None:
        earlier = len(self.roster)
        gone: list[Member] = []
        changes = self.told.members
        positions: list[int | None] = [self._identify(number, change, earlier) for number, change in enumerate(changes)]
        if sorted((s.withdrawn, p is None, bool(s.parts)) for s, p in zip(changes, positions, strict=True)) == _SWAP:
            # "It was my aunt, not my mother" keeps what was said, and changes whom it was said of.
            changes, positions = [s for s in changes if not s.withdrawn], [p for p in positions if p is not None]
        for change, position in zip(changes, _once_each(positions, changes), strict=True):
            if change.withdrawn:
                gone += [] if position is None else [self.roster[position]]
                self.cleared += [self._cleared(gone[-1], change)] if change.is_clear and position is not None else []
                continue
            if position is None and change.parts and all(part.withdrawn for part in change.parts):
                continue
            if position is None:
                position = len(self.roster)
                self.roster.append(new_member(self.item))
            if self.roster[position].is_of_the_rest:
                self.roster[position].is_of_the_rest = False
                self.roster[position].update(new_member(self.item))
            self.roster.focus = position
            self._update(self.item, self.roster[position], change, (self.item.name, position))
        self._leave_the_rest()
        self._drop(gone)
        self._join_doubles()
        self.roster.covered_sides |= self.told.covered_sides
        self.roster.unsure |= self.told.unsure

    def _cleared(self, member: Member, change: MemberUpdate) -> Member:
        kept = Member({name: member[name] for name in (RELATION, SIDE, SEX, *self.item.life) if name in member})
        kept.sources = {name: source for name, source in member.sources.items() if name in kept}
        for name in self.item.life.keys() & change.values.keys():
            kept[name], kept.sources[name] = change.values[name], self.source
        return kept

    def _leave_the_rest(self) -> None:
        roster = self.roster
        if roster.focus is not None:
            roster.focus -= sum(member.is_of_the_rest for member in roster[: roster.focus])
        roster[:] = [member for member in roster if not member.is_of_the_rest]

    def _identify(self, number: int, change: MemberUpdate, earlier: int) -> int | None:
        """A second mention of a mother is the same person. An aunt may be, unless she is being corrected."""
        if change.position is not None or not change.values.get(RELATION):
            return change.position
        kin = kin_of(change.values[RELATION], change.values.get(SIDE), change.values.get(SEX))
        fitting = self._fitting(change, kin, [p for p in range(earlier) if self._may_be(change, p)])
        same = [p for p in fitting if (kin.most == 1 and self.roster[p].kin == kin) or (p,) == self.asked[:1]]
        is_sure = same or (len(fitting) == 1 and (self.told.corrects or change.withdrawn) and not change.is_new)
        if fitting and not is_sure:
            self.may_be_same = self.may_be_same or (number, fitting[0])
        return next(iter(same or fitting), None)

    def _may_be(self, change: MemberUpdate, position: int) -> bool:
        """ "One of my sisters" is new to the family, but may be among its rest."""
        member = self.roster[position]
        if position in change.is_not:
            return False
        return not change.withdrawn if member.is_of_the_rest else not change.is_new

    def _fitting(self, change: MemberUpdate, kin: Kin, positions: list[int]) -> list[int]:
        """A correction of somebody's side is of a member who does not fit it yet."""
        fitting = [p for p in positions if (own := self.roster[p].kin) and own.fits(kin)]
        if not fitting and self.told.corrects and not change.parts:
            return [p for p in positions if self.roster[p].get(RELATION) == kin.relation]
        return fitting

    def _update(self, item: Item, member: Member, change: MemberUpdate, path: Path) -> None:
        if member.get(RELATION) not in (None, change.values.get(RELATION, member.get(RELATION))):
            member.pop(SIDE, None)
            member.pop(SEX, None)
        key = item.key_name
        if key in member and change.values.get(key, member[key]) != member[key]:
            _forget_details(item, member)
        elif change.values.get(key) and key not in member:
            member.pop(item.said_as, None)
        for name, value in change.values.items():
            if (part := item.members.get(name) or item.life.get(name)) and not part.admits(value):
                self.out_of_range.append(part)
            elif name not in member or (member[name] != value and (value is not None or self.told.corrects)):
                self.overwrites |= member.get(name) not in (None, UNSPECIFIED)
                member[name] = value
                source = next((each for each in self.added if each[:2] == (name, value)), self.source)
                member.sources[name] = source._replace(about=name, value=value, subject=path)
        if change.parts:
            nested = item.members[self.told.nested]
            member[nested.name] = member.get(nested.name) or Roster()
            member[nested.name].asking = bool(nested.more)
            merge = self._update_parts if self.item.is_family else self._merge_things
            merge(nested, member[nested.name], change.parts, (*path, nested.name))

    def _update_parts(self, item: Item, roster: Roster, parts: list[MemberUpdate], path: Path) -> None:
        depth = len(path) - 1
        asked = self.asked[depth] if self.asked[:depth] == path[1:] and len(self.asked) > depth else None
        free = list(range(len(roster)))
        for part in (part for part in parts if part.withdrawn):
            self._withdraw(item, roster, part)
        for part in (part for part in parts if not part.withdrawn):
            replaces = self.told.corrects and len(parts) == len(free) == 1
            position = next(iter(self._meant(item, roster, part, free, asked) or (free if replaces else [])), None)
            if position is None:
                position = len(roster)
                roster.append(new_member(item))
            else:
                free.remove(position)
            self._update(item, roster[position], part, (*path, position))

    def _withdraw(self, item: Item, roster: Roster, part: MemberUpdate) -> None:
        """The details that are named are forgotten, or else the kind is."""
        key = item.key_name
        alike = [entry for entry in roster if entry.get(key) and entry[key] == part.values.get(key)]
        if details := part.values.keys() - {key}:
            for entry, name in product(alike or roster[-1:], details):
                entry.pop(name, None)
            return
        for entry in alike:
            del entry[key]
            _forget_details(item, entry)
            self.overwrites = True

    def _meant(self, item: Item, roster: Roster, part: MemberUpdate, free: list[int], asked: object) -> list[int]:
        """The entries that an update may be of. Two that are each of some other kind are told apart by their names."""
        key, kind = item.key_name, part.values.get(item.key_name)
        if not kind:
            return [p for p in free if p == asked] or free[-1:]
        alike = [p for p in free if roster[p].get(key) == kind]
        if item.members[key].otherwise == kind:
            alike = self._of_same_name(
                alike, [roster[p].get(item.said_as) for p in alike], part.values.get(item.said_as), asked
            )
        return alike or [p for p in free if not roster[p].get(key)]

    def _of_same_name(self, positions: list[int], names: list[Value], said: Value, asked: object) -> list[int]:
        named = list(zip(positions, names, strict=True))
        if same := [p for p, name in named if said and name == said]:
            return same
        return positions if self.told.corrects else [p for p, name in named if p == asked and not (said and name)]

    def _drop(self, gone: list[Member]) -> None:
        if gone:
            self.roster[:] = [member for member in self.roster if all(member is not other for other in gone)]
            self.roster.focus, self.removes = None, True

    def _join_doubles(self) -> None:
        """Learning which side a grandmother is on may show that she is one already recorded."""
        focus = self.roster.focus
        if focus is None or self.asked != (focus, SIDE):
            return
        member = self.roster[focus]
        for other in self.roster:
            if other is not member and member.kin and member.kin.most == 1 and other.kin == member.kin:
                for name, value in member.items():
                    if isinstance(value, Roster):
                        other[name].extend(entry for entry in value if entry not in other[name])
                self._drop([member])
                return


def _once_each(positions: list[int | None], changes: list[MemberUpdate]) -> list[int | None]:
    """Two who are new cannot both be the same one of the rest."""
    pairs = enumerate(zip(positions, changes, strict=True))
    return [None if change.is_new and position in positions[:at] else position for at, (position, change) in pairs]


def _says_again(item: Item, roster: Roster, change: MemberUpdate) -> bool:
    """In a list of bare texts, nothing could tell two of the same apart."""
    name, *others = item.members
    if others or item.members[name].type is not ItemType.TEXT or not (words := change.values.get(name)):
        return False
    return any(words.casefold() == (member.get(name) or "").casefold() for member in roster)


def new_member(item: Item) -> Member:
    """Where a member must have at least one of something, the first is there from the start."""
    required = (part for part in item.members.values() if part.required)
    return Member({part.name: Roster([new_member(part)]) for part in required})


def _forget_details(item: Item, member: Member) -> None:
    """A detail that is asked only of some kinds does not outlive a change of kind."""
    for name, part in item.members.items():
        if (part.type is ItemType.FINDING and part.when) or name == item.said_as:
            member.pop(name, None)
