"""The people in a reply, and who "she" or "my aunt" is among them and those already recorded."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from ontovox.language.chunks.nominals import Naming
from ontovox.meaning import MemberUpdate, Value
from ontovox.plan.kinship import FEMALE, FULL, HALF, MALE, SELF, SIDES, Kin
from ontovox.plan.members import Member

PLURAL = "plural"


@dataclass(slots=True, eq=False)
class Person:
    kin: Kin | None = None
    """None for somebody whose relation has not been said, or who is not blood kin."""
    words: str = ""
    outsider: bool = False
    sex: str | None = None
    sketch: MemberUpdate = field(default_factory=MemberUpdate)
    only_named: bool = True
    """Whether nothing at all has been said of them."""

    @property
    def gender(self) -> str | None:
        return (self.kin.sex if self.kin else None) or self.sex


class Cast:
    def __init__(self, recorded: Sequence[Mapping[str, Value]], focus: int | None, prefer_subject: bool) -> None:
        self._recorded = recorded
        self._focus = focus
        self._prefer_subject = prefer_subject
        self.people: list[Person] = []
        self._mentions: list[tuple[Person, bool]] = []
        """Each person named, in order, and whether as the subject of their clause."""
        self._owners: list[Person] = []
        """Those named only on the way to someone else, as the mother of "my mother's sister" is."""
        self.group: list[Person] = []
        """The last several people to be named together."""
        self.unsure = False

    def recorded(self, position: int) -> Person:
        for person in self.people:
            if person.sketch.position == position:
                return person
        member = self._recorded[position]
        person = Person(member.kin if isinstance(member, Member) else None, sketch=MemberUpdate(position=position))
        self.people.append(person)
        return person

    def in_focus(self) -> list[Person]:
        return [] if self._focus is None else [self.recorded(self._focus)]

    def pronoun(self, gender: str) -> list[Person]:
        if gender == PLURAL:
            return self.group
        fitting = [(person, subject) for person, subject in self._mentions if person.gender in (gender, None)]
        fitting = [pair for pair in fitting if pair[0].gender] or fitting
        owners = [person for person in self._owners[-1:] if person.gender == gender]
        if owners and not (fitting and self._prefer_subject):
            self.unsure = True
            self.people += [person for person in owners if person not in self.people]
            return owners
        if not fitting:
            return self._recorded_pronoun(gender)
        self.unsure |= len({id(person) for person, _ in fitting}) > 1
        last_clause = fitting[max((n for n, (_, subject) in enumerate(fitting) if subject), default=0) :]
        person = last_clause[0 if self._prefer_subject else -1][0]
        person.sex = person.gender or gender
        return [person]

    def _recorded_pronoun(self, gender: str) -> list[Person]:
        positions = [*range(len(self._recorded)), *([] if self._focus is None else [self._focus])]
        for position in reversed(positions):
            member = self._recorded[position]
            kin = member.kin if isinstance(member, Member) else None
            if not kin or kin.sex in (gender, None):
                self.unsure |= position != self._focus
                person = self.recorded(position)
                person.sex = gender
                return [person]
        return []

    def route(self, naming: Naming) -> list[Kin | None]:
        """The relation of each person whom a phrase names."""
        start: Kin | None = SELF
        if naming.owner not in ("", "my"):
            owners = self.pronoun(naming.owner)
            self.unsure |= not owners
            owners = owners or [person for person, _ in self._mentions[-1:]]
            if not owners or not (owners[0].kin or owners[0].outsider):
                self.unsure = True
                return [None]
            start = owners[0].kin
        kin, certain = naming.route(start)
        self.unsure |= not certain
        if kin and not certain and kin[:3] == (0, FULL, 0) and naming.steps[0] and naming.steps[0].side:
            # Nobody calls a full sister "my mother's daughter".
            kin = kin._replace(across=HALF, side=naming.steps[0].side)
        if kin is None or naming.count == 1:
            return [kin]
        if kin.most == 2 == naming.count:
            if not kin.sex:
                return [SELF.then(kin._replace(sex=sex))[0] for sex in (FEMALE, MALE)]
            return [kin._replace(side=kin.side or side) for side in SIDES]
        if kin.most == 1 and naming.uncounted:
            return [kin]
        self.unsure |= naming.uncounted
        return [kin] * naming.count

    def name(self, naming: Naming, as_subject: bool = True) -> list[Person]:
        routes = self.route(naming)
        people = [self._person(naming, kin, alone=len(routes) == 1 or routes[0] != routes[1]) for kin in routes]
        if len(naming.steps) > 1 and naming.owner in ("", "my"):
            owner = replace(naming, steps=naming.steps[:-1]).route()[0]
            self._owners.append(Person(owner, outsider=owner is None, only_named=False))
        self._mentions += [(person, as_subject) for person in people]
        if len(people) > 1:
            self.group = people
        return people

    def forget(self, people: list[Person]) -> None:
        self.people = [person for person in self.people if person not in people]
        self._mentions = [pair for pair in self._mentions if pair[0] not in people]

    def _person(self, naming: Naming, kin: Kin | None, alone: bool) -> Person:
        earlier = [person for person in self.people if kin and person.kin and person.kin.fits(kin)]
        if kin and earlier and alone and not naming.another:
            unique = kin.most == 1 and earlier[-1].kin == kin
            if unique or not (naming.indefinite or earlier[-1].sketch.withdrawn):
                self.unsure |= not unique
                earlier[-1].kin = earlier[-1].kin.refined(kin) if earlier[-1].kin else kin
                return earlier[-1]
        outsider = not naming.general and (kin is None or not kin.is_close)
        is_new = naming.another or not alone or (naming.indefinite and not (kin and kin.most == 1))
        person = Person(kin, naming.words, outsider, sketch=MemberUpdate(is_new=is_new))
        self.people.append(person)
        return person
