"""What CanRisk needs and an interview does not ask. It is given at export, or the export is refused."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import date

from ontovox.errors import OntovoxError, unknown
from ontovox.interchange.family import Condition, Family, Person
from ontovox.meaning import Value
from ontovox.plan.kinship import FEMALE, HALF, MALE, RELATIONS, SIDES

MAX_AGE = 125
SITES = {"breast": "BC1", "ovarian": "OC", "prostate": "PRO", "pancreatic": "PAN"}
"""The cancers that CanRisk holds, and their columns."""

_OWN_SITES = ("breast", "ovarian")
_GRANDPARENTS = ("grandmother", "grandfather")
_YES_NO = ("yes", "no")
_AGES = tuple(map(str, range(1, MAX_AGE + 1)))
_COMMON = {"age": _AGES, "sex": (FEMALE, MALE), "site": (*SITES, "other"), "twin": ()} | dict.fromkeys(SITES, _AGES)
_OF_SUBJECT = _COMMON | {"ashkenazi": _YES_NO} | dict.fromkeys(_OWN_SITES, ("no", "unknown", *_AGES))
_OF_RELATIVE = _COMMON | {"side": SIDES, "through": _GRANDPARENTS, "dead": _YES_NO, "omit": _YES_NO}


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
            if key == "twin":
                value = value if value in ("no", "mother", "father") else self.family.named(value).name
            elif value not in allowed[key]:
                choices = [own for own in allowed[key] if own not in _AGES]
                choices += [f"an age from 1 to {MAX_AGE}"] if _AGES[0] in allowed[key] else []
                raise OntovoxError(f"{path} must be {' or '.join(choices)}, not {raw!r}")
            if not self._fill(person, key, value):
                raise OntovoxError(f"{path}={value} does not fit what was recorded, or the birth year")
            self.given[person, key] = value

    def says(self, person: Person, key: str) -> bool:
        return self.given.get((person, key)) == "yes"

    def grandparent(self, person: Person) -> str | None:
        """The sex of the one who links this person. For a half-aunt alone on her side, either gives the same risk."""
        if relation := self.given.get((person, "through")):
            return RELATIONS[relation].sex
        others = (other for other in self.family.everyone if other is not person and not self.says(other, "omit"))
        kins = (other.kin for other in others if other.kin and other.side in (person.side, None))
        is_alone = not any(kin.up > 1 or (kin.up and kin.across == HALF) for kin in kins)
        return FEMALE if is_alone and person.kin and person.kin.across == HALF else None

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
        if person.kin and any(condition.value is None for condition in person.conditions):
            yield f"--detail {person.name}.site={'|'.join(_COMMON['site'])}"
        if person is not self.family.subject:
            return
        facts = self.family.document["facts"]
        if not person.age or isinstance(person.age, list):
            yield "--detail self.age=AGE"
        own, answered = facts.get("own_cancer"), [site for site in _OWN_SITES if (person, site) in self.given]
        is_told = any(condition.value in _OWN_SITES for condition in person.conditions)
        if own and not is_told:
            yield "had breast or ovarian cancer, but CanRisk needs which: --detail self.breast|self.ovarian=AGE|unknown"
        elif own is None and not (is_told and facts.get("own_cancers")) and len(answered) < len(_OWN_SITES):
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
            recorded, person.age = person.age, int(value)
            return _fits(person, recorded, person.age)
        if key == "dead":
            said, person.dead = person.dead, value == "yes"
            return said in (None, person.dead)
        if key == "site":
            vague = [condition for condition in person.conditions if condition.value is None]
            person.conditions = [c._replace(label=value, value=value) if c in vague else c for c in person.conditions]
            return bool(vague)
        if key in SITES:
            return self._fill_cancer(person, key, value)
        if key == "ashkenazi":
            return value == "no" or facts.get("jewish_ancestry") is not False
        return key != "through" or person.lacks_grandparent

    def _fill_cancer(self, person: Person, site: str, value: str) -> bool:
        """Dates a recorded cancer. Only the subject, who may have said no more than yes, can be given a new one."""
        may_add = person is self.family.subject and site in _OWN_SITES
        recorded = [cancer for cancer in person.conditions if cancer.value == site]
        if value == "no":
            return not recorded
        age = int(value) if value in _AGES else None
        if may_add and not recorded:
            if self.family.document["facts"].get("own_cancer") is False:
                return False
            if not (recorded := [cancer for cancer in person.conditions if cancer.value is None]):
                recorded = [Condition(f"{site} cancer")]
                person.conditions += recorded
        for cancer in recorded:
            if age is None or _fits(person, cancer.age, age):
                dated = cancer._replace(label=f"{site} cancer", value=site, age=age or cancer.age)
                person.conditions[person.conditions.index(cancer)] = dated
                return True
        return False


def age_span(age: Value) -> tuple[int, int]:
    """The least and the most that an age may be, whether it is exact, rough or unknown."""
    low, high = age if isinstance(age, list) else (age, age)
    return int(low or 0), MAX_AGE if high is None else int(high)


def _fits(person: Person, recorded: Value, age: int) -> bool:
    low, high = age_span(recorded)
    return low <= age <= high and (person.born or 0) + age <= date.today().year
