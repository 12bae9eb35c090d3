"""Who "she" or "my aunt" is, among the people of a reply and those already recorded."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from ontovox.doubts import Doubt
from ontovox.language.bind.members.slots import Slot
from ontovox.language.utterance import PLURAL, Nominal
from ontovox.meaning import Value
from ontovox.plan.kinship import FEMALE, HALF, MALE, SELF, SIDES, Kin, is_parent, kin_of
from ontovox.plan.members import Member


@dataclass(slots=True, eq=False)
class Person:
    kin: Kin | None = None
    """None for somebody whose relation has not been said, or who is not blood kin."""
    words: str = ""
    outsider: bool = False
    position: int | None = None
    is_new: bool = False
    is_another: bool = False
    """Whether they were called another than those already spoken of."""
    sex: str | None = None
    rank: int | None = None
    """Whether they were called the elder or the younger."""
    slots: list[Slot] = field(default_factory=list)
    beside: list[Slot] = field(default_factory=list)
    """What was said beside words that were not understood, and counts only if a kind follows."""
    implied: list[Slot] = field(default_factory=list)
    """The kinds that are theirs if no other is named: "…and my aunt at 50"."""
    withdrawn: bool = False
    is_cleared: bool = False
    """Whether they are withdrawn because what they had was no entry after all."""
    only_named: bool = True
    """Whether nothing at all has been said of them."""
    is_described: bool = False
    """Whether something was said of them that is no entry: another illness, a death, good health."""

    @property
    def gender(self) -> str | None:
        return (self.kin.sex if self.kin else None) or self.sex

    @property
    def kinds(self) -> list[Slot]:
        return [slot for slot in self.slots if slot.is_kind and not slot.denied]

    @property
    def is_unaffected(self) -> bool:
        """Whether they were described, and not as having what the collection keeps."""
        return self.is_described and not (self.slots or self.withdrawn)

    def may_be(self, kin: Kin | None, rank: int | None) -> bool:
        return bool(kin and self.kin and self.kin.fits(kin)) and (None in (rank, self.rank) or rank == self.rank)

    def rename(self, kin: Kin | None, words: str) -> None:
        self.kin = self.kin.refined(kin) if self.kin and kin and self.kin.fits(kin) else kin
        self.words, self.outsider = words, not (kin and kin.is_close)


class People:
    def __init__(
        self, recorded: Sequence[Mapping[str, Value]], focus: int | None, prefer_subject: bool, doubts: set[Doubt]
    ) -> None:
        self.recorded, self._focus, self._prefer_subject, self._doubts = recorded, focus, prefer_subject, doubts
        self.speaker = Person(SELF)
        self.all: list[Person] = []
        self.group: list[Person] = []
        """The last several people to be named together."""
        self.last_side = ""
        self._named: list[tuple[Person, bool]] = []
        """Each person named, in order, and whether as the subject of their clause."""
        self._owners: list[Person] = []
        """Those named only on the way to someone else, as the mother of "my mother's sister" is."""

    def kin_at(self, position: int) -> Kin | None:
        member = self.recorded[position]
        return member.kin if isinstance(member, Member) else None

    def values_of(self, person: Person) -> Mapping[str, Value]:
        return {} if person.position is None else self.recorded[person.position]

    def alike(self, person: Person) -> list[Mapping[str, Value]]:
        """What is recorded of everybody whom they may be."""
        return [member for at, member in enumerate(self.recorded) if person.may_be(self.kin_at(at), None)]

    def at(self, position: int) -> Person:
        if not any(person.position == position for person in self.all):
            self.all.append(Person(self.kin_at(position), position=position))
        return next(person for person in self.all if person.position == position)

    def in_focus(self) -> list[Person]:
        return [] if self._focus is None else [self.at(self._focus)]

    def _unsure_if(self, condition: object, reason: Doubt = Doubt.WHOSE) -> None:
        if condition:
            self._doubts.add(reason)

    def pronoun(self, gender: str) -> list[Person]:
        if gender == PLURAL:
            return self.group
        fitting = [(person, subject) for person, subject in self._named if person.gender in (gender, None)]
        fitting = [pair for pair in fitting if pair[0].gender] or fitting
        owners = [person for person in self._owners[-1:] if person.gender == gender]
        if owners and not (fitting and self._prefer_subject):
            self._doubts.add(Doubt.WHOSE)
            self.all += [person for person in owners if person not in self.all]
            return owners
        if not fitting:
            return self._recorded_pronoun(gender)
        self._unsure_if(len({id(person) for person, _ in fitting}) > 1)
        last_clause = fitting[max((n for n, (_, subject) in enumerate(fitting) if subject), default=0) :]
        person = last_clause[0 if self._prefer_subject else -1][0]
        person.sex = person.gender or gender
        return [person]

    def _recorded_pronoun(self, gender: str) -> list[Person]:
        positions = [*range(len(self.recorded)), *([] if self._focus is None else [self._focus])]
        for position in reversed(positions):
            kin = self.kin_at(position)
            if not kin or kin.sex in (gender, None):
                self._unsure_if(position != self._focus)
                self.at(position).sex = gender
                return [self.at(position)]
        return []

    def relation(self, nominal: Nominal) -> Kin | None:
        """The owner of "her sister" is found as a pronoun is."""
        start: Kin | None = SELF
        if not nominal.is_the_speakers:
            owners = self.pronoun(nominal.owner) or self._parent_of_the_side(nominal.owner)
            self._unsure_if(not owners)
            start = next((person.kin for person in owners or [person for person, _ in self._named[-1:]]), None)
        kin, certain = nominal.route(start)
        self._unsure_if(not certain)
        first = nominal.steps[0]
        if kin and not certain and kin.is_sibling and first and first.side:
            # Nobody calls a full sister "my mother's daughter".
            return kin._replace(across=HALF, side=first.side)
        return kin

    def _parent_of_the_side(self, gender: str) -> list[Person]:
        """He is the father in "on the paternal side, his sister"."""
        parent = kin_of("mother" if gender == FEMALE else "father", None, None)
        return [Person(parent)] if gender in (FEMALE, MALE) and parent.side == self.last_side else []

    def _relations(self, nominal: Nominal) -> list[Kin | None]:
        kin, count = self.relation(nominal), nominal.count or (2 if nominal.plural else 1)
        is_uncounted = nominal.plural and not nominal.count and nominal.every != "both"
        if kin is None or count == 1 or (kin.most == 1 and is_uncounted):
            return [kin]
        if kin.most == 2 == count and kin.sex:
            return [kin._replace(side=kin.side or side) for side in SIDES]
        if kin.most == 2 == count:
            return [SELF.then(kin._replace(sex=sex))[0] for sex in (FEMALE, MALE)]
        self._unsure_if(is_uncounted)
        return [kin] * count

    def name(self, nominal: Nominal, as_subject: bool = True) -> list[Person]:
        if not nominal.steps:
            return [self.speaker]
        routes = self._relations(nominal)
        people = self._both(nominal, routes[0]) or [
            self._person(nominal, kin, alone=len(routes) == 1 or routes[0] != routes[1]) for kin in routes
        ]
        if len(nominal.steps) > 1 and nominal.is_the_speakers:
            owner = replace(nominal, steps=nominal.steps[:-1]).route()[0]
            self._owners.append(Person(owner, outsider=owner is None, only_named=False))
        self._named += [(person, as_subject) for person in people]
        self.group = people if len(people) > 1 else self.group
        self.last_side = next((p.kin.side for p in people if p.kin and p.kin.side), None) or self.last_side
        return people

    def _both(self, nominal: Nominal, kin: Kin | None) -> list[Person]:
        """ "Both mum's sisters" are the two aunts who have just been told of."""
        earlier = [person for person in self.all if person.may_be(kin, None)] if nominal.every == "both" else []
        if len(earlier) != 2:
            return []
        for person in earlier:
            person.rename(kin, person.words)
        return earlier

    def _person(self, nominal: Nominal, kin: Kin | None, alone: bool) -> Person:
        is_another = nominal.determiner == "another" or not alone
        earlier = next((person for person in reversed(self.all) if person.may_be(kin, nominal.rank)), None)
        if kin and earlier and not is_another:
            is_unique = kin.most == 1 and earlier.kin == kin
            if is_unique or not (nominal.is_indefinite or earlier.withdrawn):
                self._unsure_if(not is_unique)
                earlier.rename(kin, earlier.words)
                return earlier
        outsider = not nominal.general and not (kin and kin.is_close)
        is_new = is_another or (nominal.is_indefinite and not (kin and kin.most == 1))
        self.all.append(Person(kin, nominal.words, outsider, is_new=is_new, rank=nominal.rank))
        self.all[-1].sex = nominal.sex if kin is None else None
        self.all[-1].is_another = nominal.determiner == "another"
        return self.all[-1]

    def another(self, like: Person) -> Person:
        self.all.append(Person(like.kin, like.words, like.outsider, is_new=True))
        return self.all[-1]

    def keep_of_group(self, count: int) -> list[Person]:
        """Of "three sisters, and two of them", the third is no member."""
        gone, self.group = self.group[count:], self.group[:count]
        self.all = [person for person in self.all if person not in gone]
        self._named = [pair for pair in self._named if pair[0] not in gone]
        return self.group

    def put_on_side(self, people: list[Person], side: str, overrule: bool = False) -> None:
        placed = [person for person in people if person.kin and person.kin.has_side and not is_parent(person.kin)]
        self._unsure_if(len({person.words for person in placed}) > 1, Doubt.INFERRED)
        for person in placed:
            if person.kin and (overrule or not person.kin.side):
                person.kin = person.kin._replace(side=side)
        self.last_side = side

    def halve(self, people: list[Person]) -> None:
        """A sister on one side of the family is a half-sister."""
        for person in people:
            if person.kin and person.kin.is_sibling:
                person.kin = person.kin._replace(across=HALF)
                self._doubts.add(Doubt.INFERRED)
