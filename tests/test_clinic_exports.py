import csv
import io
import json
from datetime import date, timedelta
from xml.etree import ElementTree

import pytest
from building import build_domain
from clinic_cases import BOILER_PLAN, PIN, PRESSURE, SUGAR, call, clinic_of, past_call
from fhirclient.models.bundle import Bundle
from test_exports_fhir import valid

from ontovox.errors import OntovoxError
from ontovox.server.clinic_exports import export
from ontovox.server.clinic_plot import HEIGHT, WIDTH, chart_svg, is_outside
from ontovox.store import Store, clinic_readings
from ontovox.store.clinic_readings import Scope

SVG = "{http://www.w3.org/2000/svg}"


@pytest.fixture
def clinic(tmp_path):
    clinic = clinic_of(Store(str(tmp_path / "store.sqlite")))
    clinic.enrol("2001", [SUGAR, PRESSURE], "Zoë Example", pin=PIN)
    yield clinic
    clinic.store.close()


def sheet(clinic, **scope):
    text = "".join(export(clinic.readings, "csv", Scope(**scope)))
    assert text[0] == "\N{BYTE ORDER MARK}"
    return list(csv.DictReader(io.StringIO(text[1:])))


def resources(clinic, **scope):
    entries = valid(Bundle, "".join(export(clinic.readings, "fhir", Scope(**scope)))).get("entry", [])
    assert len({entry["fullUrl"] for entry in entries}) == len(entries)
    return [entry["resource"] for entry in entries]


def test_unknown_and_unasked_are_blank_and_only_no_is_no(clinic):
    call(clinic, PRESSURE, "2001", PIN, "190 over 100", "no", "don't know")
    [row] = sheet(clinic)
    assert {name: cell for name, cell in row.items() if cell and name != "taken_at"} == {
        "patient": "2001",
        "name": "Zoë Example",
        "domain": PRESSURE,
        "systolic (mmHg)": "190",
        "diastolic (mmHg)": "100",
        "chest_pain": "no",
    }


def test_text_stays_text_in_a_spreadsheet(clinic):
    for id, name in [("0042", "=1+1"), ("123456789012345", 'a,"b";@c'), ("300", "1/2")]:
        clinic.enrol(id, [PRESSURE], name)
        past_call(clinic.store, id, 1, pulse=[60, 70], weight=[80, None], cough=True, dizziness=1)
    found = sheet(clinic)
    assert [(row["patient"], row["name"]) for row in found] == [
        ("'0042", "'=1+1"),
        ("'123456789012345", 'a,"b";\'@c'),
        ("300", "'1/2"),
    ]
    names = ("pulse (bpm)", "weight (kg)", "cough", "dizziness")
    assert [found[0][name] for name in names] == ["60 to 70", "80 or more", "yes", "1"]


def test_answers_outlive_their_plan_in_csv_and_fhir_says_what_it_lacks(clinic):
    past_call(clinic.store, "2001", 1, "boiler", bar=1.5)
    assert json.loads(sheet(clinic)[0]["other"]) == {"bar": 1.5}
    with pytest.raises(OntovoxError, match="boiler's readings"):
        export(clinic.readings, "fhir", Scope())
    assert resources(clinic, domain=SUGAR) == []


def test_every_call_is_exported_once_across_batches_and_scopes_narrow_it(clinic, monkeypatch):
    monkeypatch.setattr(clinic_readings, "PATIENTS_AT_ONCE", 2)
    for days in (1, 9):
        for id in ("5", "3", "4", "1", "2"):
            past_call(clinic.store, id, days, pulse=60 + days)
    assert [row["patient"] + row["pulse (bpm)"] for row in sheet(clinic)] == [
        a + b for a in "12345" for b in ("69", "61")
    ]
    assert len(resources(clinic)) == 10
    assert len(resources(clinic, patient="3", since=date.today() - timedelta(1))) == 1


def test_a_pair_is_one_panel_and_a_missing_half_is_absent(clinic):
    call(clinic, SUGAR, "2001", PIN, "80 kg", "6.5 mmol/L", "140 over 86")
    past_call(clinic.store, "2001", -1, systolic=150, pulse=[60, 70], cough=False)
    glucose, weight, panel, pulse, half = resources(clinic)
    assert (glucose["valueQuantity"]["value"], weight["valueQuantity"]["value"]) == (6.5, 80)
    assert [part["valueQuantity"]["value"] for part in panel["component"]] == [140, 86]
    assert "valueQuantity" not in panel and panel["subject"]["identifier"] == {"value": "2001"}
    assert set(half["component"][1]) == {"code", "dataAbsentReason"}
    assert "valueRange" not in pulse and pulse["dataAbsentReason"]["text"] == "Known only roughly: 60 to 70 bpm"
    assert [resource["id"] for resource in resources(clinic, domain=SUGAR)] == [
        glucose["id"],
        weight["id"],
        panel["id"],
    ]


def test_a_reading_with_no_code_and_a_strange_unit_claims_neither(clinic, tmp_path):
    plan = BOILER_PLAN.replace("unit: bar", """unit: notch, label: '100% <{b}> "x"'""")
    clinic = clinic_of(clinic.store, build_domain(tmp_path, plan))
    past_call(clinic.store, '"%s\\', 1, "boiler", bar=0)
    [reading] = resources(clinic)
    assert reading["code"] == {"text": '100% <{b}> "x"'} and reading["valueQuantity"] == {"value": 0, "unit": "notch"}
    assert reading["subject"]["identifier"]["value"] == '"%s\\'
    assert "<{b}>" in "".join(ElementTree.fromstring(chart_svg(clinic.readings.charts('"%s\\'))).itertext())


def test_codes_units_and_categories_are_those_of_hl7s_examples(clinic):
    def code(element):
        return element["coding"][0]["code"]

    def meaning(part):
        kinds, parts = list(map(code, part.get("category", []))), list(map(meaning, part.get("component", [])))
        assert part["code"]["coding"][0]["system"] == "http://loinc.org"
        return code(part["code"]), part.get("valueQuantity", {}).get("code"), kinds, parts

    past_call(clinic.store, "2001", 2, SUGAR, glucose=6.3, weight=80, systolic=107, diastolic=60)
    past_call(clinic.store, "2001", 1, pulse=44, systolic=107)
    found, vital, systolic = resources(clinic), ["vital-signs"], ("8480-6", "mm[Hg]", [], [])
    assert list(map(meaning, found)) == [
        ("15074-8", "mmol/L", [], []),
        ("29463-7", "kg", vital, []),
        ("85354-9", None, vital, [systolic, ("8462-4", "mm[Hg]", [], [])]),
        ("8867-4", "/min", vital, []),
        ("85354-9", None, vital, [systolic, ("8462-4", None, [], [])]),
    ]
    assert code(found[-1]["component"][1]["dataAbsentReason"]) == "unknown"


def test_a_target_includes_its_start_and_excludes_its_end():
    values = (3.8, 3.9, 9.9, 10, [4, 9], [4, 10], [None, 5])
    assert [is_outside(value, (3.9, 10)) for value in values] == [True, False, False, True, False, True, True]


@pytest.mark.parametrize("values", [[7], [7, 7], [0.6, 55, 7], [6.5, 13.9, 3.9, 3.8]])
def test_points_are_drawn_in_order_on_the_right_side_of_the_targets(clinic, values):
    for n, value in enumerate(values):
        past_call(clinic.store, "2001", 900 - 200 * n, SUGAR, glucose=value)
    svg = ElementTree.fromstring(chart_svg(clinic.readings.charts("2001")))
    points = [tuple(map(float, point.split(","))) for point in svg.find(f".//{SVG}polyline").get("points").split()]
    start, under = (
        float(line.get("d").split()[1].partition("H")[0]) for line in svg.findall(".//*[@stroke-dasharray]")
    )
    assert points == sorted(points) and all(0 < x < WIDTH and 0 < y < HEIGHT for x, y in points)
    assert [under < y <= start for _, y in points] == [3.9 <= value < 13.9 for value in values]
    assert len(svg.findall(f".//{SVG}circle")) == sum(3.9 <= value < 13.9 for value in values)
