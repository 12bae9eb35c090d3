"""A CanRisk 4 pedigree file, with notes on whatever its columns cannot say."""

from collections import Counter
from collections.abc import Mapping
from datetime import date, datetime

from ontovox.errors import OntovoxError
from ontovox.interchange.canrisk_details import MAX_AGE, SITES, Details, age_span
from ontovox.interchange.canrisk_tree import MAX_OF_ONE_YEAR, MAX_SIBSHIP, Node, Tree
from ontovox.interchange.canrisk_twins import MARKS, identical_pairs
from ontovox.interchange.family import Condition, Family, Person
from ontovox.plan.kinship import FEMALE, MALE

MAX_PEOPLE = 275
MAX_NAME = 8
AGE_UNKNOWN = "AU"
"""CanRisk reads it as the age at last follow-up, so it is never written for a rough age."""
OLDEST_AT_RISK = 79
"""CanRisk works out no risk past this age."""
_WIDEST_RANGE = 30
"""A wider range, such as "over 70", has only one end that was said."""

_DECADE = 10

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
        self._settle_ages()
        tree = Tree(self._family.subject, {p: str(self._details.grandparent(p)) for p in self._included()})
        for person in dict.fromkeys(tree.sharing):
            self._remark("Made to share a linking parent, as CanRisk limits siblings with no birth year", person)
        twins, twin_notes = identical_pairs(tree, self._details)
        ids = {node: f"P{number}" for number, node in enumerate(tree.nodes, 1)}
        rows = {node: _BLANK_ROW | self._row(node, ids) for node in tree.nodes}
        for mark, pair in zip(MARKS, twins, strict=False):
            _make_twins(mark, {node: rows[node] for node in pair})
        _check_sizes(list(rows.values()))
        lines = ["\t".join(row.values()) for row in rows.values()]
        return "\n".join(["##CanRisk 4.0", "##" + "\t".join(_BLANK_ROW), *lines, ""]), twin_notes + self._notes()

    def _settle_ages(self) -> None:
        """A rough age becomes one in its range. A twin's birth year, or a present age, gives a birth year."""
        family = self._family
        twins = family.twin_of_each
        for person in (person for person in family.everyone if person.age is not None):
            low, high = age_span(person.age)
            if low != high:
                latest = max((age_span(cancer.age)[0] for cancer in person.conditions), default=0)
                middle = (low + high + 1) // 2 if high - low <= _WIDEST_RANGE else low if low > 1 else high
                person.age = min(max(middle, latest), _years_since(person.born))
                self._remark(
                    "A rough age is written as one in its range (--detail WHO.age=AGE)", person, age=person.age
                )
            is_close_enough = high - low <= _DECADE and not person.dead
            if is_close_enough and not (person.born or twins.get(person, person).born):
                person.born = datetime.fromisoformat(family.document["saved_at"]).year - int(person.age)
                self._remark("The birth year is worked out from the age, and may be out (--born WHO=YEAR)", person)
        for person, twin in twins.items():
            person.born = person.born or twin.born

    def _included(self) -> list[Person]:
        details, subject = self._details, self._family.subject
        included, needed = [], [subject]
        for person in self._family.everyone:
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
        if not is_subject and person.dead is None and (person.age is None or (person, "age") in self._details.given):
            self._remark("Written as alive, as the format has no unknown (--detail WHO.dead=yes|no)", person)
        return cancers | row | {
            "Name": _short_name(person),
            "Target": str(int(is_subject)),
            "Dead": str(int(bool(person.dead))),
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
                if cancer.value in self._family.choices or person is not self._family.subject:
                    self._remark("Cancers left out, as CanRisk has no column for them", person, cancer)
                continue
            if SITES[cancer.value] in cells:
                self._remark("A further cancer of one site is left out", person, cancer)
            else:
                cells[SITES[cancer.value]] = self._onset(person, cancer)
            if cancer.value == "breast" and cancer.features.get("bilateral"):
                cells["BC2"] = AGE_UNKNOWN
                self._remark(
                    "Age at cancer in the second breast is AU, which CanRisk reads as the last follow-up", person
                )
            elif cancer.value == "breast" and cancer.features.get("bilateral") is None:
                self._remark("BC2 is 0, but cancer in the other breast is not ruled out", person)
        return cells

    def _onset(self, person: Person, cancer: Condition) -> str:
        """A rough age is the middle of as much of its range as the person has lived."""
        option = "(--detail WHO.SITE=AGE)"
        low, high = age_span(cancer.age)
        if cancer.age is None or (high - low > _WIDEST_RANGE and low <= 1 and high >= 100):
            self._remark(f"Age at diagnosis is AU, which CanRisk reads as the last follow-up {option}", person, cancer)
            return AGE_UNKNOWN
        if high - low > _WIDEST_RANGE:
            low, high = (high - 9, high) if low <= 1 else (low, low + 9) if high >= 100 else (low, high)
        reached = int(person.age or _years_since(person.born))
        low = max(min(low, reached), age_span(cancer.age)[0])
        age = min(max((low + max(low, min(high, reached)) + 1) // 2, 1), MAX_AGE)
        if age != cancer.age:
            self._remark(f"A rough age at diagnosis is written as one in its range {option}", person, cancer, age)
        return str(age)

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
            # With an age of 0, AU would date the cancer at 0 too.
            remark = f"No age is known, so the last follow-up is today, or at {OLDEST_AT_RISK} (--detail WHO.age=AGE)"
            self._remark(remark, person)
            return max(min(_years_since(person.born), OLDEST_AT_RISK), 1)
        return latest

    def _remark(self, remark: str, person: Person, cancer: Condition | None = None, age: int = 0) -> None:
        about = f"{person.name} ({cancer})" if cancer else person.name
        self._remarks.setdefault(remark, []).append(f"{about} as {age}" if age else about)

    def _notes(self) -> list[str]:
        facts, subject = self._family.document["facts"], self._family.subject
        notes = [self._family.caveat] if self._family.caveat else []
        if facts.get("known_mutation") or facts.get("other_syndrome"):
            notes.append("A gene fault is known in the family, but every gene is written as untested: enter it.")
        if facts.get("jewish_ancestry") is None and (subject, "ashkenazi") not in self._details.given:
            notes.append("Ashkn is 0, but the ancestry is not known (--detail self.ashkenazi=yes|no).")
        notes += [f"{remark}: {', '.join(people)}." for remark, people in self._remarks.items()]
        unasked = "" if self._family.unaffected else "; nor were relatives without cancer"
        return [
            *notes,
            "Rows named NA only link the others. Who shares parents, and the sex of a linking aunt, sibling or child, "
            f"were not asked{unasked}. Check and complete the family in CanRisk.",
        ]


def _make_twins(mark: str, rows: Mapping[Node, dict[str, str]]) -> None:
    """CanRisk requires one birth year of both, and one age while both are alive."""
    living = {node: row for node, row in rows.items() if row["Dead"] == "0"}
    age = max((int(row["Age"]) for row in living.values()), default=0)
    for node, row in rows.items():
        row |= {"MZtwin": mark, "Yob": str(max(twin.born for twin in rows))}
        if node in living:
            if node.person and node.person.age not in (None, age):
                raise OntovoxError(f"{node.person.name} is {node.person.age}, but their identical twin has been {age}")
            row["Age"] = str(age)


def _check_sizes(rows: list[dict[str, str]]) -> None:
    children = [row for row in rows if row["MothID"] != "0"]
    largest = max(Counter((row["MothID"], row["FathID"]) for row in children).values())
    if len(rows) > MAX_PEOPLE or largest > MAX_SIBSHIP:
        raise OntovoxError(
            f"CanRisk takes {MAX_PEOPLE} people and {MAX_SIBSHIP} children of one couple, but with linking "
            f"relatives this family has {len(rows)} and {largest}; leave some out with --detail WHO.omit=yes"
        )
    years: dict[tuple[str, ...], list[str]] = {}
    for row in children:
        years.setdefault((row["MothID"], row["FathID"], row["Yob"]), []).append(row["Name"])
    if len(names := max(years.values(), key=len)) > MAX_OF_ONE_YEAR:
        raise OntovoxError(
            f"CanRisk takes {MAX_OF_ONE_YEAR} siblings with one birth year or with none, but {', '.join(names)} are "
            f"{len(names)}; give years with --born WHO=YEAR, or leave some out with --detail WHO.omit=yes"
        )


def _years_since(year: int | None) -> int:
    return date.today().year - year if year else MAX_AGE


def _earliest(cancer: Condition) -> float:
    return float((cancer.age[0] or 0) if isinstance(cancer.age, list) else cancer.age or MAX_AGE)


def _described(person: Person) -> str:
    about = [person.stated_side, *map(str, person.conditions)]
    return f"{person.name} ({', '.join(filter(None, about))})" if any(about) else person.name


def _short_name(person: Person) -> str:
    relation = person.relation.replace("great_", "g").replace("grand", "g").replace("half_", "h")
    number = str(person.number or "")
    return relation[: MAX_NAME - len(number)] + number
