"""The people of a saved family history, each with a name that users can refer to."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from ontovox.errors import OntovoxError, unknown
from ontovox.interchange import words
from ontovox.interchange.document import Description, Document
from ontovox.meaning import Facts, Value
from ontovox.plan.items import ItemType
from ontovox.plan.kinship import FEMALE, MALE, SELF, Kin, kin_of
from ontovox.plan.members import AGE, DEAD, FRATERNAL, IDENTICAL, SEX, TWIN, TWIN_OF

EARLIEST_BIRTH = 1850
OWN = "own_"
"""Findings and collections named with this prefix are the subject's own share of the family's conditions."""


class Condition(NamedTuple):
    label: str
    value: str | None = None
    """The choice or finding that names it; None if its kind is not known."""
    concept: str | None = None
    age: Value = None
    features: Mapping[str, bool | None] = {}
    said_as: str = ""
    """The kind in the user's own words, where that says more than the label."""

    def __str__(self) -> str:
        features = "".join(f", {name.replace('_', ' ')}" for name, holds in self.features.items() if holds)
        return f"{self.label}{features}" + ("" if self.age is None else f" at {words.number(self.age)}")


@dataclass(eq=False)
class Person:
    relation: str
    number: int | None = None
    """Tells apart those of one relation, in order of first mention."""
    kin: Kin | None = None
    sex: str | None = None
    conditions: list[Condition] = field(default_factory=list)
    born: int | None = None
    age: Value = None
    """Now, or at death."""
    dead: bool | None = None
    twin: str | None = None
    twin_of: str | None = None
    may_be_affected: bool = False
    """For the subject, whose own history may be unanswered."""

    @property
    def name(self) -> str:
        return f"{self.relation}{self.number or ''}"

    @property
    def label(self) -> str:
        return f"{self.relation.replace('_', '-')} {self.number or ''}".rstrip()

    @property
    def side(self) -> str | None:
        return self.kin.side if self.kin else None

    @property
    def stated_side(self) -> str:
        """The side, where the relation does not already say it."""
        return "" if self.relation in ("mother", "father") else self.side or ""

    @property
    def twinship(self) -> str:
        """ "identical twin of mother", or nothing."""
        kind = {IDENTICAL: "identical twin", FRATERNAL: "non-identical twin"}.get(self.twin or "", "twin")
        whose = f" of {self.twin_of.replace('_', '-')}" if self.twin_of and self.twin_of != self.relation else ""
        return kind + whose if self.twin else ""

    @property
    def lacks_side(self) -> bool:
        return self.kin is not None and self.kin.has_side and not self.kin.side

    @property
    def lacks_grandparent(self) -> bool:
        """A side does not say which grandparent links a half-aunt, a great-aunt or a great-grandparent."""
        return self.kin is not None and self.kin.up > 0 and self.kin._replace(down=0).degree > 2

    @property
    def is_ancestor(self) -> bool:
        return self.kin is not None and self.kin.most is not None


@dataclass
class Family:
    document: Document
    item: str
    subject: Person
    relatives: list[Person]
    unaffected: list[Person] = field(default_factory=list)

    @property
    def everyone(self) -> list[Person]:
        """All the relatives, affected or not. The subject is not among them."""
        return [*self.relatives, *self.unaffected]

    @property
    def twins(self) -> list[tuple[Person, Person]]:
        """Each pair of which both are on record, the one who was said to be a twin first."""
        pairs: list[tuple[Person, Person]] = []
        for person in (person for person in self.everyone if person.twin_of):
            taken = [each for pair in pairs for each in pair]
            others = (other for other in [self.subject, *self.everyone] if other is not person and other not in taken)
            if person not in taken and (twin := next((other for other in others if _are_twins(person, other)), None)):
                pairs.append((person, twin))
        return pairs

    @property
    def twin_of_each(self) -> dict[Person, Person]:
        return {one: other for pair in self.twins for one, other in (pair, pair[::-1])}

    @property
    def caveat(self) -> str:
        """Why the list may not be the whole story; empty if it is."""
        if self.document["facts"].get(self.item) is None:
            return f"Nothing is known of {words.label(self.document['items'][self.item])}."
        return words.MAY_BE_MORE if self.item in self.document["open_lists"] else ""

    @property
    def choices(self) -> list[str]:
        """Every value that a relative's items can take, in the plan's order."""
        members = self.document["items"][self.item]["members"].values()
        items = (part for item in members for part in [item, *item.get("members", {}).values()])
        return [value for item in items for value in item.get("values", {})]

    def named(self, name: str) -> Person:
        people = {person.name: person for person in [self.subject, *self.everyone]}
        for own, person in people.items():
            if _squeezed(own) == _squeezed(str(name)):
                return person
        if alike := [person.name for person in self.everyone if _squeezed(person.relation) == _squeezed(str(name))]:
            raise OntovoxError(f"{name!r} could be any of {', '.join(alike)}")
        raise OntovoxError(unknown("person", name, people))


def _are_twins(person: Person, other: Person) -> bool:
    is_only_one = other.relation in ("self", "mother", "father")
    is_mutual = other.twin_of == person.relation and other.side == person.side
    return other.relation == person.twin_of and (is_only_one or is_mutual)


def family_item(document: Document) -> str | None:
    items = {name: item for name, item in document["items"].items() if "rest_of" not in item}
    families = (name for name, item in items.items() if _named(item.get("members", {}), ItemType.RELATION))
    return next(families, None)


def years_of(written: Mapping[str, str]) -> dict[str, int]:
    for who, year in written.items():
        if not (year.isdecimal() and len(year) == 4):
            raise OntovoxError(f"the birth year of {who} must have four digits, not {year!r}")
    return {who: int(year) for who, year in written.items()}


def read_family(document: Document, birth_years: Mapping[str, int]) -> Family:
    if not (name := family_item(document)):
        raise OntovoxError(f"{document['domain']} is not a family history, so it has no relatives to export")
    items, facts = document["items"], document["facts"]
    own = {key: item for key, item in items.items() if key.startswith(OWN)}
    subject = Person("self", kin=SELF, conditions=_own_conditions(own, facts))
    subject.sex = facts[SEX] if facts.get(SEX) in (FEMALE, MALE) else None
    subject.age = _age(items, facts)
    subject.may_be_affected = _is_unanswered(own, facts)
    relatives = [_relative(items[name], member) for member in facts.get(name) or []]
    family = Family(document, name, subject, relatives, _unaffected(document, name))
    _number(family.everyone)
    for who, year in birth_years.items():
        person, this_year = family.named(who), date.today().year
        if type(year) is not int or not EARLIEST_BIRTH <= year <= this_year:
            raise OntovoxError(f"the birth year of {who} must be from {EARLIEST_BIRTH} to {this_year}, not {year!r}")
        if person.born not in (None, year):
            raise OntovoxError(f"{person.name} is given two birth years")
        for age in [person.age, *(condition.age for condition in person.conditions)]:
            if (least := age[0] if isinstance(age, list) else age) and year + least > this_year:
                raise OntovoxError(f"{person.name}, born in {year}, cannot yet have been {words.number(age)}")
        person.born = year
    return family


def _unaffected(document: Document, family: str) -> list[Person]:
    rests = {
        name: item for name, item in document["items"].items() if item.get("rest_of") == family and "members" in item
    }
    return [_relative(item, member) for name, item in rests.items() for member in document["facts"].get(name) or []]


def _number(people: list[Person]) -> None:
    totals, seen = Counter(person.relation for person in people), Counter[str]()
    for person in people:
        seen[person.relation] += 1
        person.number = seen[person.relation] if totals[person.relation] > 1 else None


def _own_conditions(own: Mapping[str, Description], facts: Facts) -> list[Condition]:
    """A finding such as "breast or ovarian cancer" gives way to a listed condition that says which."""
    listed = [
        _condition(item, part) for name, item in own.items() if "members" in item for part in facts.get(name) or []
    ]
    kinds = {condition.value for condition in listed}
    return listed + [finding for finding in _findings(own, facts) if kinds.isdisjoint(finding.label.lower().split())]


def _is_unanswered(own: Mapping[str, Description], facts: Facts) -> bool:
    """A list is asked for only after a yes, so it counts only where there is no finding to ask."""
    findings = [name for name, item in own.items() if "members" not in item]
    return any(facts.get(name) is None for name in findings or own)


def _relative(family: Description, member: Facts) -> Person:
    items = {name: item for name, item in family["members"].items() if not item.get("of_life")}
    relation, side = (member.get(_named(items, kind)) for kind in (ItemType.RELATION, ItemType.SIDE))
    sex = member[SEX] if member.get(SEX) in (FEMALE, MALE) else None
    kin = kin_of(relation, side, sex) if relation else None
    conditions = list(_findings(items, member))
    for name, item in items.items():
        if "members" in item:
            parts = member.get(name)
            conditions += [_condition(item, part) for part in ([{}] if parts is None else parts)]
    if _named(items, ItemType.CHOICE):
        conditions.append(_condition(family, member)._replace(features={}))
    person = Person(relation or "relative", kin=kin, sex=kin.sex if kin else sex, conditions=conditions)
    life = {name: value for name, value in member.items() if family["members"].get(name, {}).get("of_life")}
    person.age, person.dead, person.twin, person.twin_of = map(life.get, (AGE, DEAD, TWIN, TWIN_OF))
    return person


def _findings(items: Mapping[str, Description], facts: Facts) -> Iterator[Condition]:
    for name, item in items.items():
        if item["type"] == ItemType.FINDING and facts.get(name):
            yield Condition(item.get("concept_label") or item["label"], name, item.get("concept"))


def _condition(collection: Description, part: Facts) -> Condition:
    """Its kind is the first choice among the items, which the first text may name better. Its age is `age`."""
    items = collection["members"]
    features = {name: part.get(name) for name, item in items.items() if item["type"] == ItemType.FINDING}
    choice = _named(items, ItemType.CHOICE)
    kind, value = items.get(choice, collection), part.get(choice)
    general = kind.get("concept_label", words.label(kind))
    own = kind["values"][value] if value else {"label": f"{general}, kind not known"}
    is_catch_all = value and "concept" in kind and "concept" not in own
    label = f"{own['label']} {general}" if is_catch_all else own["label"]
    said = str(part.get(_named(items, ItemType.TEXT)) or "")
    label = said if said and is_catch_all else label
    concept = own.get("concept", kind.get("concept"))
    return Condition(label, value, concept, _age(items, part), features, "" if said.lower() == label.lower() else said)


def _age(items: Mapping[str, Description], facts: Facts) -> Value:
    return facts.get(AGE) if items.get(AGE, {}).get("type") in (ItemType.INTEGER, ItemType.NUMBER) else None


def _named(items: Mapping[str, Description], kind: ItemType) -> str:
    return next((name for name, item in items.items() if item["type"] == kind and name != SEX), "")


def _squeezed(name: str) -> str:
    return re.sub(r"[\s_-]", "", name.lower())
