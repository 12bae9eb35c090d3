"""What a reply says of people besides what they have had: their age, death or twin, and that they are well."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from ontovox.doubts import Doubt
from ontovox.language.bind.members import wordings
from ontovox.language.bind.members.binder import HARMLESS, MemberBinder
from ontovox.language.bind.members.kinship import People, Person
from ontovox.language.bind.members.predications import Predication
from ontovox.language.utterance import HEADS, NUMBER, PEOPLE, SIDED, Mention, Role
from ontovox.meaning import Facts, Value
from ontovox.plan.given_values import checked
from ontovox.plan.kinship import FULL, MATERNAL, PATERNAL
from ontovox.plan.members import AGE, DEAD, FRATERNAL, IDENTICAL, SUBJECT, TWIN, TWIN_OF, UNSPECIFIED

_PLAIN = HARMLESS | SIDED | {PEOPLE, "pronoun", "so", "both", "of_them", "one", "first_one", "next_one", "another"}
_PLAIN |= {"normal", "past", "side", "sexed"}
_DENYING = frozenset({"not", "deny", "nobody", "none", "nope"})
_PARENTS: dict[str | None, str] = {MATERNAL: "mother", PATERNAL: "father"}
_AGES = (Role.VALUE, Role.AGE, Role.COUNT)


@dataclass(slots=True)
class Life:
    values: Facts = field(default_factory=dict)
    is_clear: bool = False
    """Whether they were said to be well, or to have had nothing of what the family keeps."""
    wrong_age: Value = None
    """The 48 of "49, not 48"."""
    doubts: set[Doubt] = field(default_factory=set)
    said_in: list[Predication] = field(default_factory=list)


class Lives:
    def __init__(self, binder: MemberBinder, people: People, invited: bool) -> None:
        """With `invited`, the people and their ages were asked for."""
        self._binder, self._reply, self._people, self._invited = binder, binder.reply, people, invited
        self._lives: dict[Person, Life] = {}
        self._leading: list[Mention] = []
        """The 80 of "my 80-year-old mum", until she is named."""
        self.used: set[int] = set()

    def of(self, person: Person) -> Life:
        return self._lives.setdefault(person, Life())

    def read(self, spoken_of: Mapping[Predication, list[Person]], affected: set[Person]) -> None:
        for predication, people in spoken_of.items():
            # A death comes first, as it says what the age in "she was 70 when she died" is.
            if not (self._binder.drops(predication) or self._people.speaker in people):
                self._health(predication, people)
        for at, predication in enumerate(self._reply.predications):
            people = self._meant(predication, spoken_of.get(predication, []))
            ages = [each for each in predication.mentions if self._may_be_age(each)]
            leading = [each for each in ages if self._reply.fits(each, wordings.AGE_BEFORE_NAME)]
            if people and not (self._binder.drops(predication) or (leading and not predication.subjects)):
                self._take(predication, people, [each for each in ages if each not in leading], affected)
            for person in people if self._leading else ():
                self.of(person).said_in.append(self._reply.predications[at - 1])
            self._leading = leading

    def _meant(self, predication: Predication, people: list[Person]) -> list[Person]:
        """ "We're identical" is of whoever was last spoken of."""
        if _is_of_twins(predication) and all(person is self._people.speaker for person in people):
            return self._people.all[-1:] or self._people.in_focus()
        return people

    def _take(self, predication: Predication, people: list[Person], ages: list[Mention], affected: set[Person]) -> None:
        self._twins(predication, people)
        if self._people.speaker in people:
            return
        self._ages(predication, people, ages, bare=affected.isdisjoint(people))
        doubts = set(map(Doubt, predication.clause.reasons)) - {Doubt.SKIPPED, Doubt.PAST}
        doubts |= {Doubt.SKIPPED for each in predication.mentions if not self.is_read(each)}
        doubts |= (
            {Doubt.HEDGED} if predication.clause.inert or self._reply.kinds & {"think", "hedge", "unknown"} else set()
        )
        for person in people:
            self.of(person).doubts |= doubts
            self.of(person).said_in.append(predication)

    def is_read(self, mention: Mention) -> bool:
        return mention.kind in _PLAIN or mention.at in self.used

    def _marked(self, predication: Predication, mark: str) -> list[Mention]:
        word_class, found = f"life_{mark}", []
        for mention in predication.mentions:
            if word_class in mention.classes:
                found.append(mention)
                self.used.add(mention.at)
        return found

    def _health(self, predication: Predication, people: list[Person]) -> None:
        reply, is_denied = self._reply, not _DENYING.isdisjoint(predication.kinds) or predication.has("no")
        well = [each for each in self._marked(predication, "well") if reply.fits(each, wordings.IS_WELL)]
        is_clear = self._denies_every_kind(predication) or bool(well and not is_denied)
        dead = self._death(predication)
        for person in people:
            life = self.of(person)
            life.is_clear |= is_clear
            life.values |= {} if dead is None else {DEAD: dead}
            life.doubts |= (
                {Doubt.INFERRED} if well and (reply.has("verb", "was") or predication.says("life_again")) else set()
            )
        for name in (each for each in predication.subjects if "life_late" in each.classes):
            for person in _named_by(name, people):
                self.of(person).values[DEAD] = True

    def _denies_every_kind(self, predication: Predication) -> bool:
        """ "Has never had…", "neither of my parents had…", with no particular kind named."""
        terms = [(each, self._binder.slots.of_term(each)) for each in predication.mentions if each.kind in HEADS]
        general = [each for each, slot in terms if slot == self._binder.slots.anything]
        is_nobody = any(each.polarity is False for each in predication.subjects)
        if len(terms) != 1 or not (general and (general[0].polarity is False or is_nobody)):
            return False
        if not self._reply.fits(general[0], wordings.HAD_NONE):
            return False
        self.used.update(each.at for each in predication.mentions if each.kind in _DENYING | HEADS)
        return True

    def _death(self, predication: Predication) -> bool | None:
        reply = self._reply
        if predication.says("life_unreal") or predication.clause.unknown:
            return None
        lost = [each for each in self._marked(predication, "lost") if reply.fits(each, wordings.LOST)]
        died, alive = self._marked(predication, "died") + lost, self._marked(predication, "alive")
        if self._marked(predication, "over"):
            return True
        if not (died or alive):
            return None
        is_denied = any(reply.fits(each, wordings.NOT_SO) for each in died or alive)
        return (None if died and not reply.has("verb", "be") else not died) if is_denied else bool(died)

    def _twins(self, predication: Predication, people: list[Person]) -> None:
        relatives = [person for person in people if person is not self._people.speaker]
        kind = UNSPECIFIED
        if self._marked(predication, "fraternal") or (predication.says("life_identical") and predication.has("not")):
            kind = FRATERNAL
            self.used.update(each.at for each in predication.mentions if each.kind == "not")
        elif self._marked(predication, "identical"):
            kind = IDENTICAL
        mentions = self._marked(predication, "twin")
        for mention in mentions if kind == FRATERNAL or not predication.has("not") else ():
            twins = _named_by(mention, relatives) if mention.kind == PEOPLE else relatives
            for person in twins:
                other = _twin_of(person, mention, twins, is_ours=predication.clause.subject == "first")
                self.of(person).values |= {TWIN: kind} | ({TWIN_OF: other} if other else {})
        for person in relatives if kind != UNSPECIFIED and not mentions else ():
            # "My twin sister, we're identical".
            if TWIN in self.of(person).values or TWIN in self._people.values_of(person):
                self.of(person).values[TWIN] = kind

    def _may_be_age(self, mention: Mention) -> bool:
        if mention.kind != NUMBER or mention.value.role not in _AGES or mention.value.unit not in ("", "year"):
            return False
        if (
            mention.value.unit
            and mention.value.role is not Role.AGE
            and not self._reply.fits(mention, wordings.YEARS_OF_AGE)
        ):
            # "Five years older", "two years later".
            return False
        is_decade = isinstance(mention.value.value, list) and self._reply.fits(mention, wordings.IN_THEIR_DECADE)
        return self._value(mention) is not None and (
            is_decade or not self._reply.fits(mention, wordings.NO_AGE_OF_THEIRS)
        )

    def _value(self, mention: Mention) -> Value:
        item = self._binder.item.life[AGE]
        value = self._binder.senses.value_of(item, mention.value._replace(unit=""))[0]
        return checked(item, value) if value is not None and item.admits(value) else None

    def _ages(self, predication: Predication, people: list[Person], numbers: list[Mention], bare: bool) -> None:
        """With `bare`, they have had nothing that a number could date."""
        reply, lives = self._reply, [self.of(person) for person in people]
        wrong = [each for each in numbers if each.polarity is False and reply.fits(each, wordings.NOT_SO)]
        said = [each for each in numbers if each not in wrong]
        recorded = [values.get(AGE) for values in self._people.alike(people[0])]
        if replaced := next((each for each in wrong if self._value(each) in recorded), None):
            lives[0].wrong_age = self._value(replaced)
            self.used |= {replaced.at, reply.near(replaced, -1).at}
        elif said and not self._is_theirs(predication, said[0], people, bare):
            said = [each for each in said if self._is_theirs(predication, each, people, bare=False)]
        elif not bare:
            said = said[: len(people)]
        self._share(self._leading + said, people)

    def _is_theirs(self, predication: Predication, number: Mention, people: list[Person], bare: bool) -> bool:
        reply, life = self._reply, self.of(people[0])
        if not bare and any(slot.value == self._value(number) and not slot.denied for slot in people[0].slots):
            return False
        if life.values.get(DEAD):
            is_sequel = not self._binder.part and reply.fits(number, wordings.AGE_AFTER_DEATH)
            if is_sequel or reply.fits(number, wordings.AGE_AT_DEATH):
                return True
        elif reply.fits(number, wordings.AGE_NOW) and not predication.says("life_unreal"):
            return True
        is_alone = all(each.kind == NUMBER or self.is_read(each) for each in predication.mentions)
        is_expected = self._invited or life.is_clear or life.values.get(DEAD) is not None
        return bare and is_alone and (is_expected or people[0].position is not None)

    def _share(self, ages: list[Mention], people: list[Person]) -> None:
        """In the order said. "My sisters are 40, 45 and 50" shows how many they are."""
        is_one_name = len({person.words for person in people}) == 1
        is_one_kin = len({person.kin for person in people}) == 1
        if people[1:] and is_one_kin and len(ages) > len(people):
            people += [self._people.another(people[0]) for _ in ages[len(people) :]]
            for person in people:
                self.of(person).is_clear, person.is_described = self.of(people[0]).is_clear, people[0].is_described
        if len(ages) not in (1, len(people)):
            return
        is_shared = len(ages) < len(people)
        is_plain = (
            isinstance(self._value(ages[0]), list) or self._reply.has("both") or TWIN in self.of(people[0]).values
        )
        for person, age in zip(people, ages * len(people), strict=False):
            self.of(person).values[AGE] = self._value(age)
            if (not is_plain if is_shared else is_one_name and not is_one_kin) or age.doubt == Doubt.HEDGED:
                self.of(person).doubts.add(Doubt.WHICH)
        self.used.update(age.at for age in ages)


def _is_of_twins(predication: Predication) -> bool:
    return any(predication.says(f"life_{mark}") for mark in ("twin", "identical", "fraternal"))


def _named_by(name: Mention, people: list[Person]) -> list[Person]:
    return [person for person in people if person.words == name.value.words] or (people if not people[1:] else [])


def _twin_of(person: Person, said: Mention, twins: list[Person], is_ours: bool) -> str | None:
    kin = person.kin
    if not kin:
        return None
    if len(twins) == 2:
        other = next(each.kin for each in twins if each is not person)
        return other.relation if other else None
    is_name = said.kind == PEOPLE
    is_own = said.value.is_the_speakers if is_name else is_ours or "life_own" in said.classes
    if kin.is_sibling:
        return SUBJECT if is_own else None
    is_through_parent = is_name and (said.value.steps[1:] or not said.value.is_the_speakers)
    return _PARENTS.get(kin.side) if is_through_parent and kin[:3] == (1, FULL, 0) else None
