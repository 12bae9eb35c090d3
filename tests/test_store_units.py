"""A plan may change an item's unit after readings have been stored in the old one."""

import csv
import io
import json

import pytest
from building import build_domain
from clinic_cases import PIN, call, past_call
from serving import enrol

from ontovox import OntovoxError
from ontovox.register.units import Measured, in_units_of
from ontovox.server.clinic_exports import export
from ontovox.server.errors import Conflict
from ontovox.server.service import Service
from ontovox.store.clinic import Clinic
from ontovox.store.clinic_readings import Scope

PLAN = """
name: parcels
data:
  account: {type: digits, length: [4, 4]}
  code: {type: pin, length: [4, 4], identifies: account}
  limit: {type: number, range: [0, 900], unit: UNIT, default: 500}
  load: {type: number, range: [0, 900], unit: UNIT, code: 29463-7, target: {under: limit}}
  last_load: {type: number, history: {of: load, take: latest}}
  lit: {type: boolean}
tasks:
  - {enquiry: weigh, ask: [load, lit]}
"""


@pytest.fixture
def clinic_in(store, tmp_path):
    return lambda unit: Clinic(store, {"parcels": build_domain(tmp_path, PLAN.replace("UNIT", unit))})


@pytest.fixture(params=["this schema", "the first schema"])
def stored_in_kilos(request, store, clinic_in):
    clinic = clinic_in("kg")
    if request.param == "this schema":
        clinic.enrol("2001", ["parcels"], record={"limit": 100}, pin=PIN)
        call(clinic, "parcels", "2001", PIN, "80")
    else:
        enrol(store, domains=["parcels"], record={"limit": 100})
        past_call(store, "2001", 0, "parcels", load=80)
        Service(clinic.domains, store)


def exported(clinic):
    [row] = csv.DictReader(io.StringIO("".join(export(clinic.readings, "csv", Scope()))))
    [entry] = json.loads("".join(export(clinic.readings, "fhir", Scope())))["entry"]
    return list(row.items())[4:], entry["resource"]


@pytest.mark.parametrize(
    ("unit", "load", "limit"), [("kg", 80, 100), ("lb", 176.4, 220.5), ("sack, units: {kg: 0.5}", 40, 50)]
)
@pytest.mark.usefixtures("stored_in_kilos")
def test_stored_numbers_are_converted_to_the_plans_unit(clinic_in, unit, load, limit):
    clinic, name = clinic_in(unit), unit.partition(",")[0]
    facts = call(clinic, "parcels", "2001", PIN)["facts"]
    assert (facts["last_load"], facts["limit"]) == (load, limit)
    [[series]] = clinic.readings.charts("2001")
    assert (series.points[0][1], series.target) == (load, (None, limit))
    cells, observation = exported(clinic)
    assert (cells[0][0], float(cells[0][1])) == (f"load ({name})", load)
    assert observation["valueQuantity"].items() >= {"value": load, "unit": name}.items()
    assert [(given["facts"], given["units"]) for given in clinic.readings.as_given(Scope())] == [
        ({"load": 80}, {"load": "kg"})
    ]
    assert clinic.change("2001", name="Depot").items() >= {"record": {"limit": 100}, "units": {"limit": "kg"}}.items()


@pytest.mark.usefixtures("stored_in_kilos")
def test_a_number_that_cannot_be_converted_is_kept_apart(clinic_in):
    clinic = clinic_in("litre")
    assert call(clinic, "parcels", "2001", PIN)["facts"] == {"account": "2001"}
    assert clinic.readings.charts("2001") == []
    cells, observation = exported(clinic)
    assert (cells[0], json.loads(cells[-1][1])) == (("load (litre)", ""), {"load (kg)": 80})
    assert observation["valueQuantity"].items() >= {"value": 80, "unit": "kg"}.items()
    assert observation["code"] == {"text": "load"}
    with pytest.raises(OntovoxError, match="limit is in kg, and parcels takes litre; give it again"):
        clinic.change("2001", name="Depot")
    assert clinic.change("2001", record={"limit": 70})["units"] == {"limit": "litre"}


def test_a_call_is_not_continued_in_another_unit(store, clinic_in):
    enrol(store, domains=["parcels"])
    service = Service(clinic_in("kg").domains, store)
    id, _ = service.start("parcels", known={"account": "2001"})
    service.reply(id, "80")
    clinic = clinic_in("lb")
    service.domains = clinic.domains
    with pytest.raises(Conflict, match="unit is no longer what it was"):
        service.reply(id, "yes")
    assert clinic.readings.as_given(Scope())[0]["units"] == {"load": "kg"}


def test_an_answer_from_when_the_item_was_no_number_is_not_a_reading(store, clinic_in):
    clinic = clinic_in("kg")
    for days_ago, load in enumerate([80, [70, 75], "heavy", True, ["wet", "heavy"], []]):
        past_call(store, "2001", days_ago, "parcels", load=load)
    assert [value for _, value in clinic.readings.charts("2001")[0][0].points] == [[70, 75], 80]
    assert len(json.loads("".join(export(clinic.readings, "fhir", Scope())))["entry"]) == 2
    assert "wet, heavy" in "".join(export(clinic.readings, "csv", Scope()))


@pytest.mark.parametrize(("unit", "member"), [("lb", {"load": 176.4}), ("litre", {"load (kg)": 80})])
def test_the_numbers_inside_a_collection_are_converted_too(tmp_path, unit, member):
    boxes = f"boxes: {{type: collection, members: {{load: {{type: number, range: [0, 900], unit: {unit}}}}}}}"
    plan = f"name: van\ndata: {{{boxes}}}\ntasks: [{{enquiry: weigh, ask: [boxes]}}]"
    stored = Measured({"boxes": [{"load": 80}, {}]}, {"boxes.load": "kg"})
    assert in_units_of(build_domain(tmp_path, plan).model.items, stored) == {"boxes": [member, {}]}
