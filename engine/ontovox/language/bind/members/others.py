"""Makes the update of the rest of a family: those who have had none of what its members have."""

from collections.abc import Mapping, Sequence

from ontovox.doubts import Doubt
from ontovox.language.bind.members.binder import MemberBinder
from ontovox.language.bind.members.kinship import People, Person
from ontovox.language.bind.members.lives import Life, Lives
from ontovox.language.bind.members.predications import Predication
from ontovox.language.bind.members.record import Record
from ontovox.language.utterance import PEOPLE
from ontovox.language.weigh import weigh
from ontovox.meaning import Answer, CollectionUpdate, Facts, MemberUpdate
from ontovox.plan.kinship import FEMALE, MALE
from ontovox.plan.members import AGE, DEAD, IDENTICAL, RELATION, SEX, SIDE, SUBJECT, TWIN, TWIN_OF, identity_of

_OF_ANYBODY = frozenset({Doubt.REPAIRED, Doubt.HEDGED})


class Others:
    """Among the people on record, these come after the family's members."""

    def __init__(self, binder: MemberBinder, people: People, record: Record, invited: bool) -> None:
        self._binder, self._people, self._record, self._invited = binder, people, record, invited
        self._first = len(binder.recorded)
        self.lives = Lives(binder, people, invited)
        self.update = CollectionUpdate(binder.item.rest)
        self.kept: list[Person] = []
        self.amends = False
        """Whether the update changes something that is recorded."""
        self._doubts: set[Doubt] = set()

    def read(self, spoken_of: Mapping[Predication, list[Person]]) -> None:
        """Those who belong here are then no longer among the people whom the family's update is made from."""
        binder, people = self._binder, self._people
        self.lives.read(spoken_of, {person for person in people.all if self._is_member(person)})
        for person in [person for person in people.all if not (person.outsider or self._is_member(person))]:
            if self._take(person, self.lives.of(person)):
                self.kept.append(person)
                binder.claimed += [each for each in self.lives.of(person).said_in if each not in binder.claimed]
            elif not (self._invited or self._is_here(person)):
                continue
            person.slots, person.withdrawn, person.is_described, person.only_named = [], False, True, False
        self.update.doubt = weigh(binder.policy, self._doubts | (binder.doubts & _OF_ANYBODY))[1]
        self.update.has_numbers = any(AGE in member.values for member in self.update.members)

    def add_life(self, person: Person, member: MemberUpdate) -> bool:
        """Adds their age, death or twin. Gives whether that is news of somebody who is already a member."""
        life, position = self.lives.of(person), self._record.position_of(person)
        if member.withdrawn:
            member.is_clear = life.is_clear or person.is_cleared
        if person.is_another:
            member.is_not = tuple(range(self._first, len(self._people.recorded)))
        stored = {} if position is None else self._people.recorded[position]
        member.values |= life.values
        is_news = position is not None and any(stored.get(name) != value for name, value in life.values.items())
        if not is_news or member.parts or member.withdrawn:
            return False
        if person.position is None and len(self._people.alike(person)) == 1:
            member.position = position
        self._binder.doubt_if(self._invited and person.kin and person.kin.most != 1, Doubt.WHICH)
        self.amends |= not stored.keys().isdisjoint(life.values)
        self._binder.doubt_if(
            life.is_clear and person.position is None and not (person.kin and person.kin.most), Doubt.WHICH
        )
        return True

    def implied_answer(self) -> Answer | None:
        """They are asked for only once, so "all of them" and "my two children" leave the rest unknown."""
        if self._binder.reply.has("done"):
            return Answer.NO
        is_vague = self._binder.reply.kinds & {PEOPLE, "both"} and not self.update
        return Answer.UNKNOWN if is_vague and not self._binder.reply.has("fix") else None

    def keeps(self, person: Person) -> bool:
        """Whether they are one of the rest, and stay so. They may have been given a "don't know" for their side."""
        if not self._is_here(person) or person.kinds:
            return False
        if person.position is not None and any(slot.item == SIDE for slot in person.slots):
            self.update.members.append(MemberUpdate({SIDE: None}, position=person.position - self._first))
        return True

    def _is_here(self, person: Person) -> bool:
        return person.position is not None and person.position >= self._first

    def _is_member(self, person: Person) -> bool:
        """When the others are asked for, a sister is another than the one who is a member."""
        if person.kinds or self._is_here(person):
            return bool(person.kinds)
        is_another = self._invited and person.position is None and not (person.kin and person.kin.most)
        return self._record.position_of(person) is not None and not (is_another and not self._binder.objects)

    def _take(self, person: Person, life: Life) -> bool:
        position, values = self._position(person, life), self._identity(person, life) | life.values
        if person.withdrawn and not life.is_clear and any(each.has("remove") for each in life.said_in):
            self.update.members += [] if position is None else [MemberUpdate(position=position, withdrawn=True)]
            return position is not None
        if position is not None:
            return self._amend(person, life, position, values)
        if RELATION not in values or not (life.is_clear or self._is_offered(person, life)):
            return False
        if not (life.is_clear or self._invited) or self._record.position_of(person) is not None:
            self._doubts.add(Doubt.INFERRED)
        self._doubts |= life.doubts | self._doubts_of_name(person, life)
        self.update.members.append(MemberUpdate(values, is_new=True))
        return True

    def _is_offered(self, person: Person, life: Life) -> bool:
        """Whether somebody who is not said to be well was asked for, or has something that is worth confirming."""
        if self._invited:
            return not any(name.polarity is False for each in life.said_in for name in each.subjects)
        told = life.values.keys() & {DEAD, TWIN} if self._binder.is_aside else life.values
        return bool(told) and (person.is_unaffected or person.withdrawn or self._binder.is_aside)

    def _doubts_of_name(self, person: Person, life: Life) -> set[Doubt]:
        """ "My sisters" does not say how many, unless each has an age."""
        names = [name.value for each in life.said_in for name in each.subjects]
        is_uncounted = any(name.plural and not name.count and name.every != "both" for name in names)
        is_counted = isinstance(life.values.get(AGE), int) or TWIN in life.values or (person.kin and person.kin.most)
        is_unsure = (is_uncounted and not is_counted) or not all(name.is_the_speakers for name in names)
        is_shared = len({each.words for each in self._people.all}) > 1 and not all(p.subjects for p in life.said_in)
        return {Doubt.WHOSE} if is_unsure or (is_shared and Doubt.WHOSE in self._binder.doubts) else set()

    def _amend(self, person: Person, life: Life, position: int, values: Facts) -> bool:
        stored = self._people.recorded[self._first + position]
        if values.get(RELATION) == stored.get(RELATION):
            values = {name: value for name, value in values.items() if stored.get(name, ...) != value}
        if values:
            self._doubts |= life.doubts | ({Doubt.CORRECTED} if RELATION in values else set())
            is_one_of_several = person.position is None and not (person.is_new or life.wrong_age)
            self._doubts |= {Doubt.WHICH} if is_one_of_several and self._fitting(person)[1:] else set()
            self.amends |= any(stored.get(name) is not None for name in values)
        elif not (life.is_clear or life.values or self._invited) or self._binder.part:
            return False
        self.update.corrects |= bool(life.wrong_age)
        self.update.members.append(MemberUpdate(values, position=position))
        return True

    def _fitting(self, person: Person) -> list[int]:
        kins = (self._people.kin_at(at) for at in range(self._first, len(self._people.recorded)))
        return [at for at, kin in enumerate(kins) if kin and person.kin and kin.fits(person.kin)]

    def _position(self, person: Person, life: Life) -> int | None:
        """Somebody who is named again is the same person, unless they are called another."""
        others, age = self._people.recorded[self._first :], life.values.get(AGE)
        taken = {member.position for member in self.update.members}
        free = [at for at in self._fitting(person) if at not in taken]
        if life.wrong_age:
            return next((at for at in free if others[at].get(AGE) == life.wrong_age), None)
        if person.position is not None:
            return person.position - self._first
        return self._named_again(person, age, free) if free else None

    def _named_again(self, person: Person, age: object, fitting: list[int]) -> int | None:
        binder, others = self._binder, self._people.recorded[self._first :]
        if person.kin and person.kin.most == 1:
            return fitting[0]
        if person.is_another or (person.is_new and binder.reply.adds):
            return None
        alike = [at for at in fitting if others[at].get(AGE) == age] or [at for at in fitting if AGE not in others[at]]
        is_added = binder.reply.adds or (person.is_new and not binder.is_checking)
        return alike[0] if alike else None if is_added else _nearest(others, fitting, age)

    def _identity(self, person: Person, life: Life) -> Facts:
        kin, values = person.kin and person.kin._replace(sex=person.gender), life.values
        if not kin:
            return {}
        own_sex = self._binder.expectation.answered.get(SEX)
        if (values.get(TWIN), values.get(TWIN_OF)) == (IDENTICAL, SUBJECT) and own_sex in (FEMALE, MALE):
            kin = kin._replace(sex=kin.sex or own_sex)
        return {**identity_of(kin)}


def _nearest(members: Sequence[Mapping[str, object]], positions: list[int], age: object) -> int:
    def gap(at: int) -> int:
        own = members[at].get(AGE)
        return abs(own - age) if isinstance(own, int) and isinstance(age, int) else 0

    return min(positions, key=gap)
