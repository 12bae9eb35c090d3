"""Changes to a patient that meet a call in progress, or each other."""

from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta

import pytest
from clinic_cases import PIN, PRESSURE, SUGAR, call, clinic_of, past_call, signs_in
from serving import rows

from ontovox.errors import OntovoxError
from ontovox.server.service import Service
from ontovox.store.clinic import PIN_REPEATED_FOR, Clash
from ontovox.store.clinic_calls import StoredCall
from ontovox.store.schema import now, patients, readings


@pytest.fixture
def clinic(store):
    clinic = clinic_of(store)
    clinic.enrol("2001", [PRESSURE], pin=PIN)
    return clinic


def test_a_new_pin_or_a_discharge_ends_calls_and_another_change_does_not(clinic):
    service = Service(clinic.domains, clinic.store)
    for end in (lambda: clinic.reset_pin("2001", PIN), lambda: (clinic.change("2001", []), clinic.readmit("2001"))):
        id, _ = service.start(PRESSURE, caller="2001")
        service.reply(id, PIN)
        stored = StoredCall(clinic.store, PRESSURE)
        terminal = clinic.domains[PRESSURE].start(register=stored, known={"patient": "2001"})
        clinic.change("2001", [PRESSURE, SUGAR], "Pat Example")
        service.reply(id, "sorry?")
        assert stored.keep(terminal)
        end()
        terminal.reply("190 over 100")
        for attempt in (lambda: service.reply(id, "190 over 100", turn=2), lambda: stored.keep(terminal)):  # noqa: B023
            with pytest.raises(OntovoxError, match="this call has ended"):
                attempt()
    assert not any(row.facts for row in rows(clinic.store, readings))


def test_the_same_request_twice_at_once_does_the_work_once(clinic):
    def twice(act):
        with ThreadPoolExecutor(2) as pool:
            first, second = pool.map(lambda _: act(), range(2))
        assert first == second
        return first

    version = twice(lambda: clinic.enrol("2002", [SUGAR], request=b"enrol"))["version"]
    reset = twice(lambda: clinic.reset_pin("2002", version=version, request=b"reset"))
    discharged = twice(lambda: clinic.change("2002", [], version=reset["version"]))
    twice(lambda: clinic.readmit("2002", discharged["version"]))
    assert signs_in(clinic, "2002", reset["pin"], SUGAR)
    with clinic.store.writing() as connection:
        connection.execute(patients.update().values(pin_set_at=now() - PIN_REPEATED_FOR))
    with pytest.raises(Clash, match="no longer shown"):
        clinic.reset_pin("2002", request=b"reset")


def test_a_removal_waits_for_an_emergency_and_reports_the_other_alerts(clinic):
    call(clinic, PRESSURE, "2001", PIN, "200 over 125", "yes")
    with pytest.raises(Clash, match="Chest pain: yes"):
        clinic.remove_and_report("2001")
    clinic.acknowledge(clinic.alerts()[0]["id"], "Duty nurse")
    assert [alert["name"] for alert in clinic.remove_and_report("2001")["unacknowledged"]] == ["severe_reading"]


def test_nobody_is_overdue_from_before_a_readmission(clinic):
    past_call(clinic.store, "2001", 60, systolic=130, diastolic=80)
    clinic.change("2001", [])
    clinic.readmit("2001")
    assert [row["days_overdue"] for row in clinic.overdue(date.today() + timedelta(2))] == [2]


def test_no_target_lifts_the_severe_threshold(clinic):
    clinic.change("2001", record={"own_systolic_target": 180, "own_diastolic_target": 120})
    assert "within your target" in call(clinic, PRESSURE, "2001", PIN, "170 over 100")["say"]
    assert "very high" in call(clinic, PRESSURE, "2001", PIN, "180 over 100")["say"]
    assert [alert["name"] for alert in clinic.alerts()] == ["severe_reading"]
