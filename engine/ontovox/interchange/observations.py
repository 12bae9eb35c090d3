"""Callers' readings, and their form as FHIR R4 Observations."""

import json
import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from functools import lru_cache
from types import NoneType
from typing import NamedTuple
from uuid import UUID, uuid5

from ontovox.interchange import words
from ontovox.interchange.fhir import Element, present, quantity, well_formed
from ontovox.linking import DomainModel
from ontovox.meaning import Facts, Value
from ontovox.plan.units import convert

LOINC = "http://loinc.org"
_HL7 = "http://terminology.hl7.org/CodeSystem"
_UNKNOWN = [{"system": f"{_HL7}/data-absent-reason", "code": "unknown"}]
_VITAL = [{"coding": [{"system": f"{_HL7}/observation-category", "code": "vital-signs"}]}]
_OF_A_NUMBER = frozenset({int, float, NoneType})
_DISPUTED = "Disputed: the patient rejected this at the read-back, and did not put it right."
_UNREAD = "Said in this call, and not understood or not confirmed"
_NAMESPACE = UUID("6d1f0c0e-5a0b-4c57-9a55-0f3b7a1e42d9")

# R4 demands a category of these codes, and that this pair be the components of one Observation.
VITAL_SIGNS = frozenset(
    {"85353-1", "9279-1", "8867-4", "2708-6", "8310-5", "8302-2", "9843-4", "29463-7", "39156-5", "85354-9"}
    | {"8480-6", "8462-4", "8478-0"}
)
PANELS = {("8480-6", "8462-4"): "85354-9"}
_PERMITTED_UNITS = {"29463-7": ("kg", "g", "lb"), "8302-2": ("cm", "inch"), "9843-4": ("cm", "inch")}
"""For weight, height and head circumference."""


class Measure(NamedTuple):
    name: str
    label: str
    unit: str
    code: str

    def among(self, facts: Facts) -> Value:
        """None unless it is a number or a range, since the item may have been of another type when it was stored."""
        value = facts.get(self.name)
        ends = value if type(value) is list and len(value) == 2 else (value,)
        return value if _OF_A_NUMBER.issuperset(map(type, ends)) else None


Group = tuple[Measure, ...]
"""One measure, or two that are said as "160 over 86"."""


class Call(NamedTuple):
    reference: str
    patient: str
    domain: str
    taken_at: datetime
    facts: Facts
    disputed: Collection[str] = ()
    """The facts that the caller rejected at the read-back."""
    unread: Sequence[str] = ()

    def as_json(self) -> Element:
        return {"domain": self.domain, "taken_at": self.taken_at.isoformat(timespec="seconds"), "facts": self.facts}


def reading_groups(model: DomainModel) -> list[Group]:
    """A plan's readings are the numbers that callers give and that have a code or a target."""
    measures = {
        name: Measure(name, model.label(name), item.unit, item.code)
        for name, item in model.items.items()
        if item.is_numeric and name not in model.unspoken and (item.code or any(item.target))
    }
    pairs = {item.name: item.over for item in model.paired if item.name in measures and item.over in measures}
    return [
        (measure, measures[pairs[name]]) if name in pairs else (measure,)
        for name, measure in measures.items()
        if name not in pairs.values()
    ]


def observation_bundle(calls: Iterable[Call], groups: Mapping[str, Sequence[Group]]) -> Iterator[str]:
    """A Bundle's JSON, a piece at a time. `groups` gives each domain's readings.

    Most of an Observation is the same as in others, so it is joined from fields that are already JSON.
    """
    kinds = {domain: [kind for group in own for kind in _kinds(group)] for domain, own in groups.items()}
    yield '{"resourceType": "Bundle", "type": "collection"'
    started = False
    for call in calls:
        occasion = f'{_caller(call.patient)}, "effectiveDateTime": "{call.taken_at.isoformat(timespec="seconds")}"'
        for name, fields in _observed(call, kinds[call.domain]):
            id = str(uuid5(_NAMESPACE, f"{call.reference} {name}"))
            resource = f'{{"resourceType": "Observation", "id": "{id}", {occasion}, {fields}}}'
            before = ",\n" if started else ', "entry": [\n'
            yield f'{before}{{"fullUrl": "urn:uuid:{id}", "resource": {resource}}}'
            started = True
    yield "\n]}\n" if started else "}\n"


class _Kind:
    """The Observations of one code."""

    def __init__(self, code: str, group: Group) -> None:
        self.group = group
        concept = _concept(code, " over ".join(measure.label for measure in group))
        self.fields = _fields(present(category=_VITAL if code in VITAL_SIGNS else None, code=concept))
        self._components = [_fields({"code": _concept(measure.code, measure.label)}) for measure in group]

    def of(self, values: list[Value]) -> str:
        own = [
            _value_fields(measure, tuple(value) if isinstance(value, list) else value)
            for measure, value in zip(self.group, values, strict=True)
        ]
        if len(own) == 1:
            return own[0]
        components = ", ".join(f"{{{code}, {value}}}" for code, value in zip(self._components, own, strict=True))
        return f'"component": [{components}]'


def _observed(call: Call, kinds: Sequence[_Kind]) -> list[tuple[str, str]]:
    """Each Observation's name and fields. Unread words are a note on each, or one of their own if there is none."""
    found = []
    for kind in kinds:
        values = [measure.among(call.facts) for measure in kind.group]
        if values.count(None) < len(values):
            disputed = bool(call.disputed) and any(measure.name in call.disputed for measure in kind.group)
            fields = f'"status": "{"preliminary" if disputed else "final"}", {kind.fields}, {kind.of(values)}'
            if notes := [_DISPUTED] * disputed + [f"{_UNREAD}: {_as_markdown(said)}" for said in call.unread]:
                fields += ", " + _fields({"note": [{"text": note} for note in notes]})
            found.append((kind.group[0].name, fields))
    if call.unread and not found:
        alone = {"status": "preliminary", "code": {"text": _UNREAD}, "valueString": " | ".join(call.unread)}
        found.append(("unread words", _fields(alone)))
    return found


def _as_markdown(text: str) -> str:
    """A note is Markdown, in which a caller's words must not become a link or markup."""
    return re.sub(r"[\\`*_\[\]<>&]", r"\\\g<0>", " ".join(text.split()))


def _kinds(group: Group) -> list[_Kind]:
    panel = PANELS.get((group[0].code, group[-1].code))
    return [_Kind(panel, group)] if panel else [_Kind(measure.code, (measure,)) for measure in group]


def _fields(element: Element) -> str:
    return json.dumps(well_formed(element))[1:-1]


@lru_cache(maxsize=1)
def _caller(patient: str) -> str:
    caller = {"type": "Patient", "identifier": {"value": patient}}
    return _fields({"subject": caller, "performer": [caller]})


@lru_cache(maxsize=8192, typed=True)
def _value_fields(measure: Measure, value: Value) -> str:
    return _fields(_value(measure, value))


def _concept(code: str, label: str) -> Element:
    return present(coding=code and [{"system": LOINC, "code": code}], text=label)


def _value(measure: Measure, value: Value) -> Element:
    if value is None:
        return {"dataAbsentReason": {"coding": _UNKNOWN}}
    if isinstance(value, tuple) and measure.code in VITAL_SIGNS:
        # R4's profiles of vital signs take no Range.
        known = f"Known only roughly: {words.number(value)} {measure.unit}".rstrip()
        return {"dataAbsentReason": {"coding": _UNKNOWN, "text": known}}
    if isinstance(value, tuple):
        low, high = (None if end is None else _quantity(measure, end) for end in value)
        return {"valueRange": present(low=low, high=high)}
    return {"valueQuantity": _quantity(measure, value)}


def _quantity(measure: Measure, value: Value) -> Element:
    permitted = _PERMITTED_UNITS.get(measure.code, (measure.unit,))
    if measure.unit not in permitted and (converted := convert(value, measure.unit, permitted[0])) is not None:
        return quantity(round(converted, 3), permitted[0])
    return quantity(value, measure.unit)
