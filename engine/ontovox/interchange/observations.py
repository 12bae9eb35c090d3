"""Callers' readings, and their form as FHIR R4 Observations."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from typing import NamedTuple
from uuid import UUID, uuid5

from ontovox.interchange.fhir import _UCUM_CODES, UCUM, Element, present
from ontovox.linking import DomainModel
from ontovox.meaning import Facts, Value

LOINC = "http://loinc.org"
_HL7 = "http://terminology.hl7.org/CodeSystem"
_ABSENT = {"dataAbsentReason": {"coding": [{"system": f"{_HL7}/data-absent-reason", "code": "unknown"}]}}
_VITAL = [{"coding": [{"system": f"{_HL7}/observation-category", "code": "vital-signs"}]}]
_NAMESPACE = UUID("6d1f0c0e-5a0b-4c57-9a55-0f3b7a1e42d9")
_UNITS = _UCUM_CODES | {"celsius": "Cel", "fahrenheit": "[degF]", "lb": "[lb_av]", "inch": "[in_i]", "L/min": "L/min"}

# R4 demands a category of these codes, and that this pair be the components of one Observation.
VITAL_SIGNS = frozenset(
    {"85353-1", "9279-1", "8867-4", "2708-6", "8310-5", "8302-2", "9843-4", "29463-7", "39156-5", "85354-9"}
    | {"8480-6", "8462-4", "8478-0"}
)
PANELS = {("8480-6", "8462-4"): "85354-9"}


class Measure(NamedTuple):
    name: str
    label: str
    unit: str
    code: str


Group = tuple[Measure, ...]
"""One measure, or two that are said as "160 over 86"."""


class Call(NamedTuple):
    reference: str
    patient: str
    domain: str
    taken_at: datetime
    facts: Facts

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
    """A Bundle's JSON, a piece at a time. `groups` gives each domain's readings."""
    kinds = {domain: [kind for group in own for kind in _kinds(group)] for domain, own in groups.items()}
    yield '{"resourceType": "Bundle", "type": "collection"'
    started = False
    for call in calls:
        for code, group in kinds[call.domain]:
            if any(call.facts.get(measure.name) is not None for measure in group):
                yield (",\n" if started else ', "entry": [\n') + json.dumps(_entry(call, code, group))
                started = True
    yield "\n]}\n" if started else "}\n"


def _kinds(group: Group) -> list[tuple[str, Group]]:
    panel = PANELS.get((group[0].code, group[-1].code))
    return [(panel, group)] if panel else [(measure.code, (measure,)) for measure in group]


def _entry(call: Call, code: str, group: Group) -> Element:
    id = uuid5(_NAMESPACE, f"{call.reference} {group[0].name}")
    caller = {"type": "Patient", "identifier": {"value": call.patient}}
    resource = present(
        resourceType="Observation",
        id=str(id),
        status="final",
        category=_VITAL if code in VITAL_SIGNS else None,
        code=_concept(code, " over ".join(measure.label for measure in group)),
        subject=caller,
        performer=[caller],
        effectiveDateTime=call.taken_at.isoformat(timespec="seconds"),
    )
    values = [_value(measure, call.facts.get(measure.name)) for measure in group]
    parts = [{"code": _concept(m.code, m.label)} | value for m, value in zip(group, values, strict=True)]
    return {"fullUrl": id.urn, "resource": resource | ({"component": parts} if len(group) > 1 else values[0])}


def _concept(code: str, label: str) -> Element:
    return present(coding=code and [{"system": LOINC, "code": code}], text=label)


def _value(measure: Measure, value: Value) -> Element:
    if value is None:
        return _ABSENT
    if isinstance(value, list):
        low, high = (None if end is None else _quantity(measure, end) for end in value)
        return {"valueRange": present(low=low, high=high)}
    return {"valueQuantity": _quantity(measure, value)}


def _quantity(measure: Measure, value: Value) -> Element:
    code = _UNITS.get(measure.unit)
    return present(value=value, unit=measure.unit, system=code and UCUM, code=code)
