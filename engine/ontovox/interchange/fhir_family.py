"""FHIR R4: a Bundle with a FamilyMemberHistory for each relative, and a Condition for each of the subject's own."""

import json
from uuid import NAMESPACE_OID, uuid5

from ontovox.interchange import words
from ontovox.interchange.document import COMPLETED
from ontovox.interchange.family import Condition, Family, Person
from ontovox.interchange.fhir import (
    GENDER,
    SNOMED,
    Element,
    concept_coding,
    instant,
    patient,
    present,
    quantity,
)
from ontovox.meaning import Value
from ontovox.plan.forms.response import UNKNOWN
from ontovox.plan.members import FRATERNAL, IDENTICAL, SUBJECT
from ontovox.prompts.phrasing import capitalised

ROLE_CODES = "http://terminology.hl7.org/CodeSystem/v3-RoleCode"
EMPTY_REASONS = "http://terminology.hl7.org/CodeSystem/list-empty-reason"

_ROLES = {
    "mother": "NMTH",
    "father": "NFTH",
    "sister": "NSIS",
    "brother": "NBRO",
    "daughter": "DAU",
    "son": "SON",
    "granddaughter": "GRNDDAU",
    "grandson": "GRNDSON",
    "niece": "NIECE",
    "nephew": "NEPHEW",
    "half_sister": "HSIS",
    "half_brother": "HBRO",
}
_ROLES_WITH_SIDES = {
    "grandmother": "GRMTH",
    "grandfather": "GRFTH",
    "aunt": "AUNT",
    "uncle": "UNCLE",
    "cousin": "COUSN",
    "great_grandmother": "GGRMTH",
    "great_grandfather": "GGRFTH",
}
"""These take M or P in front."""
_TWIN_ROLES = {"sister": "TWINSIS", "brother": "TWINBRO"}
_KINDS_OF_TWIN = {IDENTICAL: "I", FRATERNAL: "F"}
_EXTENDED_FAMILY = "EXT"
"""For the relations that have no code, such as a half-aunt."""
_SNOMED_CODES = {
    "breast cancer": "254837009",
    "ovarian cancer": "363443007",
    "prostate cancer": "399068003",
    "pancreatic cancer": "363418001",
    "sarcoma": "424413001",
    "glioma": "393564001",
}


def family_bundle(family: Family) -> Element:
    # The same document always gives the same ids, so that importing it twice can be noticed.
    namespace = uuid5(NAMESPACE_OID, json.dumps(family.document, sort_keys=True))
    resources = {uuid5(namespace, person.name): _history(family, person) for person in family.everyone}
    if family.caveat or not family.relatives:
        affected = [uuid5(namespace, person.name).urn for person in family.relatives]
        resources[uuid5(namespace, "list")] = _list(family, affected)
    for number, condition in enumerate(family.subject.conditions):
        own = {"resourceType": "Condition", "subject": patient(family.document), **_condition(condition)}
        resources[uuid5(namespace, f"self.{number}")] = own | {"recordedDate": instant(family.document)}
    return {
        "resourceType": "Bundle",
        "type": "collection",
        "timestamp": instant(family.document),
        "entry": [{"fullUrl": key.urn, "resource": own | {"id": str(key)}} for key, own in resources.items()],
    }


def _list(family: Family, members: list[str]) -> Element:
    """Says what the entries alone cannot: that there is nobody, or that there may be more."""
    document = family.document
    reason = "unavailable" if family.caveat else "nilknown"
    return present(
        resourceType="List",
        status="current",
        mode="working" if family.caveat else "snapshot",
        title=words.label(document["items"][family.item]),
        subject=patient(document),
        note=family.caveat and [{"text": family.caveat}],
        entry=[{"item": {"reference": member}} for member in members],
        emptyReason=None if members else {"coding": [{"system": EMPTY_REASONS, "code": reason}]},
    )


def _history(family: Family, person: Person) -> Element:
    has_gaps = not person.kin or person.lacks_side or any(None in (c.value, c.age) for c in person.conditions)
    return present(
        resourceType="FamilyMemberHistory",
        status="partial" if has_gaps or family.document["status"] != COMPLETED else "completed",
        patient=patient(family.document),
        date=instant(family.document),
        name=person.label,
        relationship=_relationship(person),
        sex={"coding": [{"system": GENDER, "code": person.sex or "unknown"}]},
        bornDate=person.born and str(person.born),
        **_life(person),
        note=[{"text": text} for text in _notes(family, person)],
        condition=[_condition(condition) for condition in person.conditions],
    )


def _life(person: Person) -> Element:
    """R4 allows an age or a date of birth, and not both."""
    name, age = "deceased" if person.dead else "age", person.age
    if age is None or (person.born and not person.dead):
        return {} if person.dead is None else {"deceasedBoolean": person.dead}
    return _as_age(name, age) | ({"deceasedBoolean": False} if person.dead is False else {})


def _notes(family: Family, person: Person) -> list[str]:
    notes = ["The side of the family is not known."] * person.lacks_side
    notes += [f"{capitalised(person.twinship)}."] * bool(person.twin)
    if person.born and person.age is not None and not person.dead:
        notes.append(f"Age {words.number(person.age)}.")
    if person in family.unaffected:
        rest = next(item for item in family.document["items"].values() if item.get("rest_of") == family.item)
        notes.append(f"Reported among {words.label(rest)}.")
    return notes


def _relationship(person: Person) -> Element:
    side = person.stated_side
    if person.twin and person.twin_of == SUBJECT and person.relation in _TWIN_ROLES:
        code = _KINDS_OF_TWIN.get(person.twin, "") + _TWIN_ROLES[person.relation]
    elif person.relation in _ROLES_WITH_SIDES:
        code = side[:1].upper() + _ROLES_WITH_SIDES[person.relation]
    else:
        code = _ROLES.get(person.relation, _EXTENDED_FAMILY if person.kin else "FAMMEMB")
    text = f"{side} {person.relation.replace('_', '-')}".lstrip()
    return {"coding": [{"system": ROLE_CODES, "code": code}], "text": text}


def _condition(condition: Condition) -> Element:
    codings = [{"system": SNOMED, "code": code}] if (code := _SNOMED_CODES.get(condition.label.lower())) else []
    if condition.concept:
        codings.append(concept_coding(condition.concept))
    notes = [
        {"text": f"{name.replace('_', ' ')}: {words.answer({}, holds)}"}
        for name, holds in condition.features.items()
        if holds is not None
    ]
    notes += [{"text": f"said as: {condition.said_as}"}] if condition.said_as else []
    return present(code=present(coding=codings, text=condition.label), note=notes) | _onset(condition.age)


def _onset(age: Value) -> Element:
    return {"onsetAge": dict(UNKNOWN)} if age is None else _as_age("onset", age)


def _as_age(name: str, age: Value) -> Element:
    if isinstance(age, list):
        return {f"{name}Range": present(low=_years(age[0]), high=_years(age[1]))}
    # An Age must be above zero.
    return {f"{name}Age": _years(age)} if age > 0 else _as_age(name, [age, age + 1])


def _years(age: Value) -> Element | None:
    return None if age is None else quantity(age, "years")
