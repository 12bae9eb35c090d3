"""Merges what a reply says of a collection into its members."""

from dataclasses import dataclass, field

from ontovox.meaning import Claim, CollectionUpdate, MemberUpdate
from ontovox.plan.items import Item, ItemType
from ontovox.plan.kinship import kin_of
from ontovox.plan.members import RELATION, SEX, SIDE, Member, Roster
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
    may_be_same: tuple[int, int] | None = None
    """The first of its members that may be an existing member, and that member."""
    overwrites: bool = False
    removes: bool = False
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
        for change, position in zip(changes, positions, strict=True):
            if change.withdrawn:
                gone += [] if position is None else [self.roster[position]]
                continue
            if position is None and change.parts and all(part.withdrawn for part in change.parts):
                continue
            if position is None:
                position = len(self.roster)
                self.roster.append(new_member(self.item))
            self.roster.focus = position
            self._update(self.item, self.roster[position], change, (self.item.name, position))
        self._drop(gone)
        self._join_doubles()
        self.roster.covered_sides |= self.told.covered_sides
        self.roster.unsure |= self.told.unsure

    def _identify(self, number: int, change: MemberUpdate, earlier: int) -> int | None:
        """A second mention of a mother is the same person. An aunt may be, unless she is being corrected."""
        if change.position is not None or change.is_new:
            return change.position
        others = [(p, member) for p, member in enumerate(self.roster[:earlier]) if p not in change.is_not]
        if not change.values.get(RELATION):
            return None
        kin = kin_of(change.values[RELATION], change.values.get(SIDE), change.values.get(SEX))
        fitting = [(p, member) for p, member in others if member.kin and member.kin.fits(kin)]
        if not fitting and self.told.corrects and not change.parts:
            fitting = [(p, member) for p, member in others if member.get(RELATION) == kin.relation]
        if not fitting:
            return None
        same = [p for p, member in fitting if (kin.most == 1 and member.kin == kin) or (p,) == self.asked[:1]]
        if same or (len(fitting) == 1 and (self.told.corrects or change.withdrawn)):
            return (same or fitting[0])[0]
        self.may_be_same = self.may_be_same or (number, fitting[0][0])
        return fitting[0][0]

    def _update(self, item: Item, member: Member, change: MemberUpdate, path: Path) -> None:
        if member.get(RELATION) not in (None, change.values.get(RELATION, member.get(RELATION))):
            member.pop(SIDE, None)
            member.pop(SEX, None)
        key = item.key_name
        if key in member and change.values.get(key, member[key]) != member[key]:
            _forget_details(item, member)
        for name, value in change.values.items():
            if name in item.members and not item.members[name].admits(value):
                self.out_of_range.append(item.members[name])
            elif name not in member or (member[name] != value and (value is not None or self.told.corrects)):
                self.overwrites |= member.get(name) is not None
                member[name] = value
                member.sources[name] = self.source._replace(about=name, value=value, subject=path)
        if item.key and member.get(key) != item.key.otherwise:
            member.pop(item.said_as, None)
        if change.parts:
            nested = item.members[self.told.nested]
            member[nested.name] = member.get(nested.name) or Roster()
            member[nested.name].asking = bool(nested.more)
            merge = self._update_parts if self.item.is_family else self._merge_things
            merge(nested, member[nested.name], change.parts, (*path, nested.name))

    def _update_parts(self, item: Item, roster: Roster, parts: list[MemberUpdate], path: Path) -> None:
        key = item.key_name
        depth = len(path) - 1
        asked = self.asked[depth] if self.asked[:depth] == path[1:] and len(self.asked) > depth else None
        free = list(range(len(roster)))
        for part in sorted(parts, key=lambda part: not part.withdrawn):
            kind = part.values.get(key)
            alike = [p for p in free if roster[p].get(key) == kind and kind]
            if part.withdrawn and (details := part.values.keys() - {key}):
                for position in alike or free[-1:]:
                    for name in details:
                        roster[position].pop(name, None)
                continue
            if part.withdrawn:
                for position in alike:
                    del roster[position][key]
                    _forget_details(item, roster[position])
                    self.overwrites = True
                continue
            unnamed = [p for p in free if not roster[p].get(key)]
            replaced = free[-1:] if not kind or (self.told.corrects and len(parts) == 1 and len(free) == 1) else []
            if kind and item.members[key].otherwise == kind:
                said = part.values.get(item.said_as)
                same = [p for p in alike if said and roster[p].get(item.said_as) == said]
                unsaid = [p for p in alike if p == asked and not (said and roster[p].get(item.said_as))]
                alike = same or (alike if self.told.corrects else unsaid)
            candidates = alike or unnamed if kind else [p for p in free if p == asked] or replaced
            position = next(iter(candidates or replaced), len(roster))
            if position == len(roster):
                roster.append(new_member(item))
            else:
                free.remove(position)
            self._update(item, roster[position], part, (*path, position))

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


def new_member(item: Item) -> Member:
    """Where a member must have at least one of something, the first is there from the start."""
    required = (part for part in item.members.values() if part.required)
    return Member({part.name: Roster([new_member(part)]) for part in required})


def _forget_details(item: Item, member: Member) -> None:
    """A detail that is asked only of some kinds does not outlive a change of kind."""
    for name, part in item.members.items():
        if (part.type is ItemType.FINDING and part.when) or name == item.said_as:
            member.pop(name, None)
