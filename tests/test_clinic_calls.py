"""What the clinic is shown of a call, and whose it is taken to be."""

import csv
import io
import json

import pytest
from clinic_cases import PIN, PRESSURE, SUGAR, bundled, call, clinic_of
from fastapi.testclient import TestClient
from fhirclient.models.observation import Observation
from serving import OPERATOR, OPERATOR_TOKEN, everything_in

from ontovox.api.alerts import Alert
from ontovox.server.app import create_app
from ontovox.server.guards import Access
from ontovox.server.service import Service
from ontovox.store.clinic_readings import Scope
from ontovox.store.findings import Findings

EARLIER = "3001 (before enrolment)"
UNREAD = "=my <b>budgie</b> has escaped"


@pytest.fixture
def clinic(store):
    clinic = clinic_of(store)
    clinic.enrol("2001", [PRESSURE, SUGAR], "Patient One", phone="07700900123", pin=PIN)
    return clinic


@pytest.fixture
def get(store_url):
    app = create_app(bundled(), store_url, Access(operator_token=OPERATOR_TOKEN))
    with TestClient(app, base_url="http://localhost", headers=OPERATOR) as client:
        yield lambda path: client.get(f"/clinic{path}").raise_for_status()


def sheet(get):
    return list(csv.DictReader(io.StringIO(get("/api/exports/csv").text.removeprefix("\ufeff"))))


def test_a_family_history_is_not_in_the_store_in_clear(store, genetics):
    service = Service({"genetic-risk": genetics}, store)
    id, _ = service.start("genetic-risk")
    service.reply(id, "I'm a 41 year old woman and my mother had ovarian cancer at 45")
    assert "ovarian" in json.dumps(service.document(id))
    assert not any(word in everything_in(store) for word in ("ovarian", "mother", "female"))


def test_an_enrolment_takes_over_nothing_even_from_a_call_in_progress(clinic, get):
    service = Service(clinic.domains, clinic.store)
    before, during = (service.start(PRESSURE, known={"patient": "3001"})[0] for _ in range(2))
    service.reply(before, "200 over 125")
    clinic.enrol("3001", [PRESSURE], pin=PIN)
    service.reply(during, "190 over 110")
    assert (clinic.store.register.patient("3001").history, clinic.alerts("3001")) == ([], [])
    assert clinic.patient("3001")["last_call"] is None
    clinic.remove("3001")
    assert [(row["patient"], row["systolic (mmHg)"]) for row in sheet(get)] == [(EARLIER, "200"), (EARLIER, "190")]
    assert [alert["patient"] for alert in clinic.alerts()] == [EARLIER] * 2
    assert [(row["id"], row["calls"]) for row in get("/api/unenrolled").json()] == [(EARLIER, 2)]
    assert EARLIER in get("/patients").text
    assert clinic.remove(EARLIER) == {"removed": EARLIER, "dialogues": 2, "calls": 2, "alerts": 2}


def test_open_alerts_are_listed_most_severe_first_with_or_without_a_patient(clinic, get):
    for severity, patient in [("urgent", "2001"), ("emergency", None), ("routine", "2001")]:
        with clinic.store.writing() as connection:
            Findings(patient, alerts=(Alert("a", "Text", True, severity),)).write(connection, severity, PRESSURE)
    assert [alert["severity"] for alert in get("/api/alerts").json()] == ["emergency", "urgent", "routine"]
    page = get("").text
    assert (
        page.index("Caller not identified")
        < page.index(">Emergency<")
        < page.index(">Urgent<")
        < page.index(">Routine<")
    )


def test_an_emergency_before_sign_in_says_whose_number_was_given(clinic, get):
    service = Service(clinic.domains, clinic.store)
    id, _ = service.start(SUGAR, caller="07700 900123")
    service.reply(id, "I think I'm having a heart attack")
    [alert] = clinic.alerts()
    assert (alert["patient"], alert["claimed"], alert["phone"]) == (None, "2001", "07700900123")
    assert "Not signed in, but gave the number of" in get("").text
    service.reply(id, PIN)
    assert [(own["patient"], own["raised_at"]) for own in clinic.alerts()] == [("2001", alert["raised_at"])]


def test_unread_words_are_shown_even_if_the_call_gave_nothing_else(clinic, get):
    call(clinic, SUGAR, "2001", PIN, UNREAD)
    [given] = get("/api/patients/2001/readings").json()
    assert (given["facts"], given["unread"]) == ({}, [{"turn": 3, "words": UNREAD}])
    assert "&lt;b&gt;budgie" in get("/patients/2001").text
    assert sheet(get)[0]["unread"] == f"'{UNREAD}"
    assert Observation(get("/api/exports/fhir").json()["entry"][0]["resource"]).valueString == UNREAD
    assert [row["last_reading"] for row in clinic.overdue()] == [None, None]


def test_disputed_readings_are_marked_and_nothing_builds_on_them(clinic, get):
    call(clinic, SUGAR, "2001", PIN, "80 kilos", "6.5", "130 over 80", "no", "stop")
    [given] = get("/api/patients/2001/readings").json()
    assert given["facts"]["weight"] == 80 and {"weight", "glucose", "systolic"} <= set(given["disputed"])
    assert 'weight: 80 kg <span class="badge">Disputed' in get("/patients/2001").text
    assert (sheet(get)[0]["weight (kg)"], sheet(get)[0]["disputed"].split()) == ("80", given["disputed"])
    observed = [Observation(entry["resource"]) for entry in get("/api/exports/fhir").json()["entry"]]
    assert [(own.status, own.note[0].text[:8]) for own in observed] == [("preliminary", "Disputed")] * 3
    assert not any("weight" in facts for _, facts in clinic.store.register.patient("2001").history)
    assert clinic.readings.charts("2001") == []
    assert [row["last_reading"] for row in clinic.overdue()] == [None, None]


def test_readings_that_are_put_right_are_no_longer_disputed(clinic):
    call(clinic, SUGAR, "2001", PIN, "80 kilos", "6.5", "130 over 80", "no", "my weight is 82 kilos", "yes")
    [given] = clinic.readings.as_given(Scope("2001"))
    assert (given["facts"]["weight"], given["disputed"]) == (82, [])


def test_unread_words_are_a_note_on_the_readings_of_their_call(clinic, get):
    call(clinic, SUGAR, "2001", PIN, UNREAD, "80 kilos")
    [observed] = (Observation(entry["resource"]) for entry in get("/api/exports/fhir").json()["entry"])
    assert observed.status == "final" and observed.note[0].text.endswith(r"=my \<b\>budgie\</b\> has escaped")


def test_the_commands_show_unread_words_disputes_and_severity(clinic, store_url, cli):
    call(clinic, SUGAR, "2001", PIN, UNREAD, "80 kilos", "6.5", "130 over 80", "no", "stop")
    call(clinic, SUGAR, "2001", "I think I'm having a heart attack")
    shown = cli("clinic", "show", "2001", "--store", store_url).stdout
    assert "80 kg (DISPUTED)" in shown and UNREAD in shown
    first = cli("clinic", "alerts", "--store", store_url).stdout.splitlines()[1]
    assert first.split()[1] == "emergency" and "not signed in, gave 2001" in first
