"""Which things of a list a nominal means, among those recorded and those that the reply adds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ontovox.doubts import Doubt
from ontovox.language.bind.members.slots import Slot
from ontovox.language.utterance import Nominal
from ontovox.meaning import Facts, Value


@dataclass(slots=True, eq=False)
class Thing:
    position: int | None = None
    recorded: Mapping[str, Value] = field(default_factory=dict)
    values: Facts = field(default_factory=dict)
    withdrawn: bool = False

    def __getitem__(self, name: str) -> Value:
        return self.values.get(name, self.recorded.get(name))

    def lacks(self, slots: list[Slot]) -> bool:
        return all(self[slot.item] is None for slot in slots)


class Reference(NamedTuple):
    nominal: Nominal
    kind: str | None
    slots: list[Slot]
    """What is said of it, which may show which one it is."""
    is_leaving: bool = False

    @property
    def is_definite(self) -> bool:
        return self.nominal.determiner == "the"

    @property
    def is_another(self) -> bool:
        return self.nominal.determiner == "another"

    @property
    def names_one(self) -> bool:
        return bool(self.kind) and (self.nominal.count or 1) == 1 and not (self.nominal.plural or self.is_another)


class Things:
    def __init__(
        self, key: str, recorded: Sequence[Mapping[str, Value]], focus: int | None, inviting: bool, doubts: set[Doubt]
    ) -> None:
        """With `inviting`, the question was for more members, so a bare name is a new one."""
        self._key, self._inviting, self._doubts = key, inviting, doubts
        self.all = [Thing(position, member) for position, member in enumerate(recorded)]
        self.focus = self.all[focus : focus + 1] if focus is not None else []
        self.are_measured = self.are_unique = False
        """Whether a member has an amount, so that a plural is one; and whether its name seldom comes twice."""
        self.group: list[Thing] = []
        """The last several to be mentioned together."""
        self._picked: list[Thing] = []

    def _unsure_if(self, condition: object, reason: Doubt = Doubt.WHICH) -> None:
        if condition:
            self._doubts.add(reason)

    def of_kind(self, kind: str | None) -> list[Thing]:
        return [thing for thing in self.all if not thing.withdrawn and kind in (None, thing[self._key])]

    def find(self, reference: Reference, corrects: bool) -> list[Thing]:
        """The things that are meant, with any new ones added."""
        nominal = reference.nominal
        is_pointed = reference.is_definite and not self.is_counted(reference)
        if nominal.count and corrects and not (is_pointed or reference.is_another or reference.slots):
            kind = reference.kind or (self.focus[0][self._key] if self.focus and not nominal.head else None)
            return self._recount(reference._replace(kind=kind), nominal.count)
        if (found := self.existing(reference, corrects)) is None:
            is_several = nominal.plural and not (self.are_measured and reference.kind)
            self._unsure_if(is_several and not nominal.count)
            found = [self.add(reference) for _ in range(nominal.count or (2 if is_several else 1))]
            self._picked += [] if nominal.head else found
        return found

    def several(self, slots: list[Slot], is_of_each: bool) -> list[Thing]:
        """Those that "500 and 900", or "500 each", is said of when none is named."""
        lacking = [thing for thing in self.all if thing.lacks(slots[:1])]
        if len(lacking) == len(slots) > 1 and len({slot.item for slot in slots}) == 1:
            return lacking
        alike = self.of_kind(self.focus[0][self._key]) if self.focus else []
        return (alike if alike[1:] else self.of_kind(None)) if is_of_each else []

    def is_counted(self, reference: Reference) -> bool:
        """Whether it gives a number for a kind of which several are recorded: "only one bed"."""
        nominal = reference.nominal
        if not (reference.kind and nominal.count) or reference.is_another or nominal.rank is not None:
            return False
        return not reference.slots and sum(thing.position is not None for thing in self.of_kind(reference.kind)) > 1

    def existing(self, reference: Reference, corrects: bool) -> list[Thing] | None:
        """None if it brings up a new member, and no things if it points at one that cannot be found."""
        nominal, alike = reference.nominal, self.of_kind(reference.kind)
        if reference.is_another and not reference.is_leaving:
            return None
        if nominal.rank is not None:
            return self._ranked(reference, nominal.rank, alike)
        if nominal.determiner == "other" or self._picks_one(reference):
            return self._next(reference)
        if nominal.every and not nominal.head:
            return self._every(reference)
        is_pointed = reference.is_definite or bool(nominal.every) or reference.is_leaving
        if not alike or (not is_pointed and self._is_new(reference, alike, corrects)):
            return [] if reference.is_leaving or (is_pointed and not nominal.head) else None
        return alike if nominal.count != 1 and (nominal.plural or nominal.every) else self._one_of(alike, reference)

    def _picks_one(self, reference: Reference) -> bool:
        is_one = not reference.nominal.head and reference.nominal.count == 1
        return is_one and bool(reference.slots and self._pool(reference)) and not reference.is_leaving

    def _is_new(self, reference: Reference, alike: list[Thing], corrects: bool) -> bool:
        is_indefinite = reference.nominal.determiner == "a"
        fills_a_gap = bool(reference.slots) and any(thing.lacks(reference.slots) for thing in alike)
        if not reference.kind and (reference.nominal.count or is_indefinite) and not corrects:
            return True
        if self._is_named_again(reference, alike):
            return False
        if all(thing.position is None for thing in alike):
            return is_indefinite or not fills_a_gap
        is_new = is_indefinite or (self._inviting and not corrects and not fills_a_gap)
        self._unsure_if(is_new and not (is_indefinite and self._inviting and not corrects))
        return is_new

    def _is_named_again(self, reference: Reference, alike: list[Thing]) -> bool:
        """Where a name seldom comes twice, it takes a different detail to make a second member."""
        is_counted = reference.nominal.determiner == "a" or reference.nominal.count
        if not (self.are_unique and reference.kind) or (is_counted and not self.are_measured):
            return False
        return any(all(thing[slot.item] in (None, slot.value) for slot in reference.slots) for thing in alike)

    def add(self, reference: Reference) -> Thing:
        """A member that was only counted, or only said to exist, is the next to be named."""
        unnamed = [
            t for t in self.of_kind(None) if reference.kind and t[self._key] is None and self._key not in t.recorded
        ]
        if not unnamed:
            self.all.append(Thing())
        thing = (unnamed or self.all[-1:])[0]
        if kind := reference.kind or (not reference.nominal.head and self.group and self.group[0][self._key]):
            thing.values[self._key] = kind
        return thing

    def _recount(self, reference: Reference, count: int) -> list[Thing]:
        """ "Sorry, two laptops" says how many there are in all."""
        alike = self.of_kind(reference.kind)
        self._unsure_if(len(alike) != count, Doubt.CORRECTED)
        for thing in alike[count:]:
            thing.withdrawn = True
        return alike[:count] + [self.add(reference) for _ in range(count - len(alike))]

    def _pool(self, reference: Reference) -> list[Thing]:
        """Those among which "one", "the other" or "both" chooses."""
        if reference.kind:
            return self.of_kind(reference.kind)
        akin = self.of_kind(self.focus[0][self._key]) if self.focus else []
        return self.group or (akin if len(akin) > 1 and not self._inviting else self.of_kind(None))

    def _ranked(self, reference: Reference, rank: int, alike: list[Thing]) -> list[Thing] | None:
        found, overall = self._pool(reference)[rank:][:1], alike[rank:][:1]
        self._unsure_if(found and not self.group and found != overall)
        self._picked += found or overall
        return found or overall or (None if reference.kind and rank == len(alike) else [])

    def _next(self, reference: Reference) -> list[Thing] | None:
        pool, is_other = self._pool(reference), reference.nominal.determiner == "other"
        rest = [thing for thing in pool if thing not in self._picked]
        rest = [thing for thing in rest if thing.lacks(reference.slots)] or rest
        if is_other and len(rest) > 1 and not self._picked:
            rest = [thing for thing in rest if thing not in self.focus]
        if self._inviting and (not rest or (is_other and len(pool) == 1)):
            self._unsure_if(rest)
            return None
        found = rest if reference.nominal.plural else rest[:1]
        self._unsure_if(len({thing[self._key] for thing in rest}) > 1 or (is_other and rest != found))
        self._picked += found
        return found

    def _every(self, reference: Reference) -> list[Thing]:
        everything, pool = self.of_kind(None), self._pool(reference)
        if reference.nominal.every in ("both", "neither"):
            return pool if len(pool) == 2 else []
        self._unsure_if(len(pool) != len(everything))
        return everything

    def _one_of(self, alike: list[Thing], reference: Reference) -> list[Thing]:
        """Of several of one kind: the one that the details fit, or the one in mind."""
        if reference.is_leaving:
            alike = [thing for thing in alike if all(thing[slot.item] == slot.value for slot in reference.slots)]
        if len(alike) < 2:
            return alike
        in_mind = [thing for thing in alike if thing in self.focus]
        self._unsure_if(not (in_mind and reference.slots and in_mind[0].lacks(reference.slots)))
        return in_mind or alike[-1:]
