"""A CanRisk 4 pedigree file, with notes on whatever its columns cannot say."""

from collections import Counter
from collections.abc import Mapping

from ontovox.errors import OntovoxError
from ontovox.interchange.canrisk_details import MAX_AGE, SITES, Details
from ontovox.interchange.canrisk_tree import Node, Tree
from ontovox.interchange.family import Condition, Family, Person
from ontovox.plan.kinship import FEMALE, MALE

MAX_PEOPLE = 275
MAX_SIBSHIP = 21
MAX_NAME = 8
AGE_UNKNOWN = "AU"

_GENES = ["BRCA1", "BRCA2", "PALB2", "ATM", "CHEK2", "BARD1", "RAD51D", "RAD51C", "BRIP1", "HOXB13"]
_PERSONAL = ["FamID", "Name", "Target", "IndivID", "FathID", "MothID", "Sex", "MZtwin", "Dead", "Age", "Yob"]
_BLANK_ROW = (
    dict.fromkeys([*_PERSONAL, "BC1", "BC2", "OC", "PRO", "PAN", "Ashkn"], "0")
    | dict.fromkeys(_GENES, "0:0")
    | {"FamID": "FAM1", "Name": "NA", "ER:PR:HER2:CK14:CK56": "0:0:0:0:0"}
)
_IMPOSSIBLE = {("ovarian", MALE), ("prostate", FEMALE)}


def canrisk(family: Family, given: Mapping[str, str | int]) -> tuple[str, list[str]]:
    if SITES.keys().isdisjoint(family.choices):
        raise OntovoxError(f"{family.document['domain']} records none of CanRisk's cancers: {', '.join(SITES)}")
    details = Details(family)
    details.take(given)
    return _Writer(family, details).write()


class _Writer:
    def __init__(self, family: Family, details: Details) -> None:
        self._family, self._details = family, details
        self._remarks: dict[str, list[str]] = {}

    def write(self) -> tuple[str, list[str]]:
        tree = Tree(self._family.subject)
        for person in self._included():
            tree.attach(person, self._details.grandparent(person))
        sibships = Counter(id(node.parents) for node in tree.nodes if node.parents)
        if len(tree.nodes) > MAX_PEOPLE or max(sibships.values()) > MAX_SIBSHIP:
            raise OntovoxError(
                f"CanRisk takes {MAX_PEOPLE} people and {MAX_SIBSHIP} children of one couple, but with linking "
                f"relatives this family has {len(tree.nodes)} and {max(sibships.values())}; "
                "leave some out with --detail WHO.omit=yes"
            )
        ids = {node: f"P{number}" for number, node in enumerate(tree.nodes, 1)}
        rows = ["\t".join((_BLANK_ROW | self._row(node, ids)).values()) for node in tree.nodes]
        return "\n".join(["##CanRisk 4.0", "##" + "\t".join(_BLANK_ROW), *rows, ""]), self._notes()

    def _included(self) -> list[Person]:
        details, subject = self._details, self._family.subject
        included, needed = [], [subject]
        for person in self._family.relatives:
            counts = any(condition.value in (None, *SITES) for condition in person.conditions)
            if details.says(person, "omit"):
                self._remark("Left out, as asked", person)
            elif not counts and any(details.place_gaps(person)):
                self._remark("Left out, having no cancer that CanRisk holds and no certain place", person)
            else:
                included.append(person)
                needed += [person] * counts
        lines = [f"  {_described(p)}: {'; '.join(gaps)}" for p in needed if (gaps := list(details.gaps(p)))]
        if lines:
            raise OntovoxError(
                "CanRisk needs more than the interview recorded. Give what follows, or leave a relative out with "
                "--detail WHO.omit=yes\n" + "\n".join(lines)
            )
        return included

    def _row(self, node: Node, ids: Mapping[Node, str]) -> dict[str, str]:
        row = {"IndivID": ids[node], "Sex": "F" if node.sex == FEMALE else "M"}
        if node.parents:
            row |= {"FathID": ids[node.parents[MALE]], "MothID": ids[node.parents[FEMALE]]}
        if not (person := node.person):
            return row
        is_subject, cancers = person is self._family.subject, self._cancers(person)
        if not is_subject and (person, "dead") not in self._details.given:
            self._remark("Written as alive, as the format has no unknown (--detail WHO.dead=yes|no)", person)
        return cancers | row | {
            "Name": _short_name(person),
            "Target": str(int(is_subject)),
            "Dead": str(int(self._details.says(person, "dead"))),
            "Age": str(self._age(person, cancers)),
            "Yob": str(person.born or 0),
            "Ashkn": str(int(self._details.says(person, "ashkenazi"))),
        }  # fmt: skip

    def _cancers(self, person: Person) -> dict[str, str]:
        cells: dict[str, str] = {}
        for cancer in sorted(person.conditions, key=_earliest):
            if (cancer.value, person.sex) in _IMPOSSIBLE:
                raise OntovoxError(f"CanRisk does not take {cancer.label} in {person.name}, who is {person.sex}")
            if cancer.value not in SITES:
                if person is not self._family.subject:
                    self._remark("Cancers left out, as CanRisk has no column for them", person, cancer)
                continue
            if SITES[cancer.value] in cells:
                self._remark("A further cancer of one site is left out", person, cancer)
            elif type(cancer.age) in (int, float) and 1 <= cancer.age <= MAX_AGE:
                cells[SITES[cancer.value]] = str(int(cancer.age))
            else:
                cells[SITES[cancer.value]] = AGE_UNKNOWN
                self._remark("Age at diagnosis written as AU, as no exact age is known", person, cancer)
            if cancer.value == "breast" and cancer.features.get("bilateral"):
                cells["BC2"] = AGE_UNKNOWN
                self._remark("Age at cancer in the second breast written as AU", person)
            elif cancer.value == "breast" and cancer.features.get("bilateral") is None:
                self._remark("BC2 is 0, but cancer in the other breast is not ruled out", person)
        return cells

    def _age(self, person: Person, cancers: Mapping[str, str]) -> int:
        """Age at last follow-up, which CanRisk requires to be no less than any age at diagnosis."""
        latest = max((int(age) for age in cancers.values() if age != AGE_UNKNOWN), default=0)
        if person.age:
            if person.age < latest:
                raise OntovoxError(f"{person.name} is {person.age}, so cannot have had cancer at {latest}")
            return int(person.age)
        if latest:
            self._remark("Age at last follow-up is the age at the latest diagnosis (--detail WHO.age=AGE)", person)
        elif cancers:
            self._remark("No age at all is known, so CanRisk may understate the risk (--detail WHO.age=AGE)", person)
        return latest

    def _remark(self, remark: str, person: Person, cancer: Condition | None = None) -> None:
        self._remarks.setdefault(remark, []).append(f"{person.name} ({cancer})" if cancer else person.name)

    def _notes(self) -> list[str]:
        facts, subject = self._family.document["facts"], self._family.subject
        notes = [self._family.caveat] if self._family.caveat else []
        if facts.get("known_mutation"):
            notes.append("A gene fault is known in the family, but every gene is written as untested: enter it.")
        if facts.get("jewish_ancestry") is None and (subject, "ashkenazi") not in self._details.given:
            notes.append("Ashkn is 0, but the ancestry is not known (--detail self.ashkenazi=yes|no).")
        notes += [f"{remark}: {', '.join(people)}." for remark, people in self._remarks.items()]
        return [
            *notes,
            "Rows named NA only link the others. Who shares parents, and the sex of a linking aunt, sibling or child, "
            "were not asked; nor were relatives without cancer. Check and complete the family in CanRisk.",
        ]


def _earliest(cancer: Condition) -> float:
    return float((cancer.age[0] or 0) if isinstance(cancer.age, list) else cancer.age or MAX_AGE)


def _described(person: Person) -> str:
    about = [person.stated_side, *map(str, person.conditions)]
    return f"{person.name} ({', '.join(filter(None, about))})" if any(about) else person.name


def _short_name(person: Person) -> str:
    relation = person.relation.replace("great_", "g").replace("grand", "g").replace("half_", "h")
    number = str(person.number or "")
    return relation[: MAX_NAME - len(number)] + number
