"""What CanRisk needs and an interview does not ask. It is given at export, or the export is refused."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import date

from ontovox.errors import OntovoxError, unknown
from ontovox.interchange.family import Condition, Family, Person
from ontovox.plan.kinship import FEMALE, MALE, RELATIONS, SIDES

MAX_AGE = 125
SITES = {"breast": "BC1", "ovarian": "OC", "prostate": "PRO", "pancreatic": "PAN"}
"""The cancers that CanRisk holds, and their columns."""

_OWN_SITES = ("breast", "ovarian")
_GRANDPARENTS = ("grandmother", "grandfather")
_YES_NO = ("yes", "no")
_AGES = tuple(map(str, range(1, MAX_AGE + 1)))
_COMMON = {"age": _AGES, "sex": (FEMALE, MALE)}
_OF_SUBJECT = _COMMON | {"ashkenazi": _YES_NO} | dict.fromkeys(_OWN_SITES, ("no", "unknown", *_AGES))
_OF_RELATIVE = _COMMON | {
    "side": SIDES,
    "through": _GRANDPARENTS,
    "site": (*SITES, "other"),
    "dead": _YES_NO,
    "omit": _YES_NO,
}


@dataclass
class Details:
    """Fills the gaps in a family, and keeps what a family has no place for."""

    family: Family
    given: dict[tuple[Person, str], str] = field(default_factory=dict)

    def take(self, details: Mapping[str, str | int]) -> None:
        for path, raw in details.items():
            who, _, key = str(path).lower().rpartition(".")
            if not who:
                raise OntovoxError(f"a detail is named WHO.WHAT, as in aunt.side, not {path!r}")
            person, value = self.family.named(who), str(raw).strip().lower()
            allowed = _OF_SUBJECT if person is self.family.subject else _OF_RELATIVE
            if key not in allowed:
                raise OntovoxError(f"{path}: {unknown('detail', key, allowed)}")
            if value not in allowed[key]:
                choices = [own for own in allowed[key] if own not in _AGES]
                choices += [f"an age from 1 to {MAX_AGE}"] if _AGES[0] in allowed[key] else []
                raise OntovoxError(f"{path} must be {' or '.join(choices)}, not {raw!r}")
            if not self._fill(person, key, value):
                raise OntovoxError(f"{path}={value} does not fit what was recorded, or the birth year")
            self.given[person, key] = value

    def says(self, person: Person, key: str) -> bool:
        return self.given.get((person, key)) == "yes"

    def grandparent(self, person: Person) -> str | None:
        relation = self.given.get((person, "through"))
        return RELATIONS[relation].sex if relation else None

    def place_gaps(self, person: Person) -> Iterator[str]:
        """What must be known before this person can be a row."""
        if not person.kin:
            yield f"the relation is not known, so --detail {person.name}.omit=yes"
            return
        if not person.sex:
            yield f"--detail {person.name}.sex=female|male"
        if person.lacks_side:
            yield f"--detail {person.name}.side=maternal|paternal"
        if person.lacks_grandparent and not self.grandparent(person):
            yield f"--detail {person.name}.through=grandmother|grandfather"

    def gaps(self, person: Person) -> Iterator[str]:
        if person.kin and not person.born:
            yield f"--born {person.name}=YEAR"
        yield from self.place_gaps(person)
        if person is not self.family.subject:
            if person.kin and any(condition.value is None for condition in person.conditions):
                yield f"--detail {person.name}.site={'|'.join(_OF_RELATIVE['site'])}"
            return
        facts = self.family.document["facts"]
        if not person.age or isinstance(person.age, list):
            yield "--detail self.age=AGE"
        own, answered = facts.get("own_cancer"), [site for site in _OWN_SITES if (person, site) in self.given]
        if own and not any(condition.value in SITES for condition in person.conditions):
            yield "had breast or ovarian cancer, but CanRisk needs which: --detail self.breast|self.ovarian=AGE|unknown"
        elif own is None and len(answered) < len(_OWN_SITES):
            yield "their own cancer is not known: --detail self.breast=AGE|unknown|no, and the same for self.ovarian"
        if facts.get("jewish_ancestry") and (person, "ashkenazi") not in self.given:
            yield "has Jewish ancestry, but CanRisk needs to know if it is Ashkenazi: --detail self.ashkenazi=yes|no"

    def _fill(self, person: Person, key: str, value: str) -> bool:
        """Whether the detail agrees with the record. It may fill a gap, but not overrule an answer."""
        facts = self.family.document["facts"]
        if key == "sex":
            person.sex = person.sex or value
            return person.sex == value
        if key == "side":
            if person.kin and person.lacks_side:
                person.kin = person.kin._replace(side=value)
            return person.side == value
        if key == "age":
            low, high = person.age if isinstance(person.age, list) else (person.age, person.age)
            person.age = int(value)
            reached = (person.born or 0) + person.age <= date.today().year
            return reached and bool((low or 0) <= person.age <= (high or MAX_AGE))
        if key == "site":
            vague = [condition for condition in person.conditions if condition.value is None]
            person.conditions = [c._replace(label=value, value=value) if c in vague else c for c in person.conditions]
            return bool(vague)
        if key in _OWN_SITES and value != "no":
            person.conditions.append(Condition(f"{key} cancer", key, age=int(value) if value in _AGES else None))
            return facts.get("own_cancer") is not False
        if key == "ashkenazi":
            return value == "no" or facts.get("jewish_ancestry") is not False
        return key != "through" or person.lacks_grandparent
