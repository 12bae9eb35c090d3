from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta

import pytest
from building import build_domain
from clinic_cases import BOILER_PLAN, PIN, PRESSURE, SUGAR, call, clinic_of, past_call, signs_in
from serving import everything_in, rows

from ontovox.errors import OntovoxError
from ontovox.server.service import Service
from ontovox.store import Store
from ontovox.store.clinic import Clash
from ontovox.store.clinic_calls import StoredCall
from ontovox.store.clinic_readings import Missing
from ontovox.store.schema import alerts, dialogues, now, readings


@pytest.fixture
def clinic(store):
    clinic = clinic_of(store)
    clinic.enrol("2001", [SUGAR, PRESSURE], "Pat Example", "020 7946 0001", {"age": 82}, PIN)
    return clinic


@pytest.fixture(scope="module")
def boiler(tmp_path_factory):
    return build_domain(tmp_path_factory.mktemp("boiler"), BOILER_PLAN)


def test_a_generated_pin_is_given_once_and_signs_in_by_id_or_phone(clinic):
    pin = clinic.enrol("0042", [PRESSURE], phone="+44 20 7946 0002")["pin"]
    assert len(pin) == 6
    assert signs_in(clinic, "0042", pin) and signs_in(clinic, "442079460002", pin)
    assert not signs_in(clinic, "0042", pin, SUGAR)
    assert not {"pin", "pin_hash"} & (clinic.patient("0042").keys() | clinic.patients()[0].keys())


def test_what_cannot_be_enrolled_is_refused_with_its_cause_and_changes_nothing(clinic):
    before = everything_in(clinic.store)
    for wrong, cause in [
        ({"id": "A12"}, "could not key in the id"),
        ({"id": "\N{FULLWIDTH DIGIT ONE}234"}, "could not key in the id"),
        ({"id": "12"}, "takes 3 to 15 digits"),
        ({"id": "2001"}, "already enrolled"),
        ({"id": "02079460001"}, "already the phone number of patient 2001"),
        ({"phone": "(020) 7946-0001"}, "already the phone number of patient 2001"),
        ({"phone": "2001"}, "already the id of patient 2001"),
        ({"phone": "7946 0003 ext 2"}, "could not key in the phone number"),
        ({"phone": "+44 (0)20 7946 0003"}, "two ways"),
        ({"phone": "1" * 16}, "takes 3 to 15 digits"),
        ({"domains": []}, "at least one domain"),
        ({"domains": ["breast-referral"]}, "with a PIN"),
        ({"pin": "123"}, "4 to 8 digits"),
        ({"pin": ""}, "4 to 8 digits"),
        ({"name": "a\0b"}, "not text"),
        ({"name": "a" * 201}, "the limit is 200"),
        ({"record": {"aeg": 3}}, "did you mean 'age'"),
        ({"record": {"age": 130}}, "from 0 to 120"),
        ({"record": {"age": "80-89"}}, "not a range"),
        ({"record": {"age": {"a": 1}}}, "from 0 to 120"),
        ({"record": {"glucose": 5}}, "unknown record item"),
        ({"record": {"last_weight": 80}}, "unknown record item"),
        ({"record": {"on_medication": True}}, "unknown record item"),
        ({"record": {"glucose_unit": "g"}}, "glucose_unit"),
    ]:
        with pytest.raises(OntovoxError, match=cause):
            clinic.enrol(**{"id": "2002", "domains": [SUGAR]} | wrong)
    assert everything_in(clinic.store) == before


def test_two_stores_at_once_cannot_give_one_number_to_two_patients(clinic, store_url):
    other = clinic_of(Store(store_url))

    def enrol(own, id, phone):
        try:
            return bool(own.enrol(id, [SUGAR], phone=phone))
        except Clash:
            return False

    with ThreadPoolExecutor(2) as pool:
        for n in range(5):
            assert sum(pool.map(enrol, (clinic, other), (f"300{n}", f"400{n}"), (f"400{n}", None))) == 1
    other.store.close()


def test_a_change_touches_only_what_is_named_and_unknown_is_not_no(clinic):
    changed = clinic.change("2001", record={"glucose_limit": "11,5", "on_medication": "no", "glucose_unit": "MG/DL"})
    assert changed["record"] == {"age": 82, "glucose_limit": 11.5, "on_medication": False, "glucose_unit": "mg/dL"}
    changed = clinic.change("2001", phone="", record={"on_medication": "unknown", "age": None})
    assert changed["record"] == {"glucose_limit": 11.5, "glucose_unit": "mg/dL"}
    assert (changed["name"], changed["phone"], changed["domains"]) == ("Pat Example", None, [SUGAR, PRESSURE])
    assert call(clinic, SUGAR, "2001", PIN)["facts"]["glucose_limit"] == 11.5


def test_three_wrong_pins_lock_until_an_unlock_or_a_reset(clinic):
    for undo in (clinic.unlock, clinic.reset_pin):
        for _ in range(3):
            assert not signs_in(clinic, "2001", "1111")
        assert clinic.patient("2001")["locked"] and not signs_in(clinic, "2001", PIN)
        assert signs_in(clinic, "2001", undo("2001").get("pin", PIN))
    assert not signs_in(clinic, "2001", PIN)


def test_whoever_next_has_a_removed_id_inherits_nothing(clinic):
    clinic.enrol("2002", [PRESSURE], pin=PIN)
    for id in ("2001", "2002"):
        call(clinic, PRESSURE, id, PIN, "190 over 100")
    assert clinic.remove("2001") == {"removed": "2001", "dialogues": 1, "calls": 1, "alerts": 1}
    assert [len(rows(clinic.store, table)) for table in (dialogues, readings, alerts)] == [1, 1, 1]
    clinic.enrol("2001", [PRESSURE], pin=PIN)
    assert "usual_systolic" not in call(clinic, PRESSURE, "2001", PIN)["facts"]


@pytest.mark.parametrize("how", ["by PIN", "vouched for", "before dialogues had owners"])
@pytest.mark.parametrize("turn", [True, False])
def test_a_call_in_progress_stores_nothing_once_its_patient_is_removed(clinic, how, turn):
    service = Service(clinic.domains, clinic.store)
    if how == "vouched for":
        id, _ = service.start(PRESSURE, known={"patient": "2001"})
    else:
        id, _ = service.start(PRESSURE, caller="2001")
        service.reply(id, PIN)
    number = service.head(id).latest if turn else None
    if how == "before dialogues had owners":
        service.cache.take(id)
        with clinic.store.writing() as connection:
            connection.execute(dialogues.update().values(patient=None))
    clinic.remove("2001")
    clinic.enrol("2001", [PRESSURE], pin=PIN)
    with pytest.raises(OntovoxError, match=r"no such dialogue|no longer enrolled"):
        service.reply(id, "190 over 100", turn=number)
    assert rows(clinic.store, readings) == rows(clinic.store, alerts) == []


@pytest.mark.parametrize("vouched", [True, False])
def test_nor_does_a_call_in_a_terminal(clinic, vouched):
    stored = StoredCall(clinic.store, PRESSURE)
    dialogue = clinic.domains[PRESSURE].start(register=stored, known={"patient": "2001"} if vouched else {})
    for said in [] if vouched else ["2001", PIN]:
        dialogue.reply(said)
        stored.keep(dialogue)
    clinic.remove("2001")
    clinic.enrol("2001", [PRESSURE], pin=PIN)
    dialogue.reply("190 over 100")
    with pytest.raises(OntovoxError, match="patient 2001 has been removed"):
        stored.keep(dialogue)
    assert rows(clinic.store, readings) == rows(clinic.store, alerts) == []


def test_a_search_ignores_the_case_of_accented_letters(tmp_path):
    clinic = clinic_of(Store(str(tmp_path / "store.sqlite")))
    clinic.enrol("2002", [SUGAR], "Émile Example")
    assert [row["id"] for row in clinic.patients("émile")] == ["2002"]


def test_a_discharged_patient_keeps_their_readings_and_cannot_call(clinic):
    past_call(clinic.store, "2001", 30, pulse=70)
    clinic.change("2001", domains=[])
    assert clinic.overdue() == [] and not signs_in(clinic, "2001", PIN)
    assert len(clinic.readings.charts("2001")) == 1


def test_a_mistyped_id_is_never_an_empty_answer(clinic):
    for ask in (clinic.patient, clinic.unlock, clinic.remove, clinic.change, clinic.alerts, clinic.readings.charts):
        for id in ("2010", "\0"):
            with pytest.raises(Missing):
                ask(id)


def test_search_takes_wildcards_as_text(clinic):
    clinic.enrol("2002", [SUGAR], "100% Sample")
    found = {text: [row["id"] for row in clinic.patients(text)] for text in ("pat ex", "7946 0001", "%", "_", "200")}
    assert found == {"pat ex": ["2001"], "7946 0001": ["2001"], "%": ["2002"], "_": [], "200": ["2001", "2002"]}


def test_overdue_counts_only_readings_in_that_domain(clinic):
    past_call(clinic.store, "2001", 10, systolic=130, diastolic=80)
    past_call(clinic.store, "2001", 1, pulse=70, medication_taken=True)
    past_call(clinic.store, "2001", 7, SUGAR, glucose=6, systolic=130, diastolic=80)
    call(clinic, PRESSURE, "2001", PIN, "don't know")
    clinic.enrol("2002", [SUGAR])

    def late(days=0):
        found = clinic.overdue(date.today() + timedelta(days))
        return [(row["patient"], row["domain"], row["days_overdue"], bool(row["last_reading"])) for row in found]

    assert late() == [("2001", PRESSURE, 3, True), ("2002", SUGAR, 0, False)]
    assert ("2001", SUGAR, 1, True) in late(1)
    call(clinic, PRESSURE, "2001", PIN, "130 over 80")
    assert late() == [("2002", SUGAR, 0, False)]


def test_no_character_in_one_answer_breaks_the_overdue_list(clinic):
    past_call(clinic.store, "2001", 1, systolic=130, diastolic=80, note="\0 \ud800 \\u0000 💙")
    assert [row["domain"] for row in clinic.overdue()] == [SUGAR]


def test_alerts_are_ordered_marked_and_acknowledged_once(clinic):
    call(clinic, PRESSURE, "2001", PIN, "190 over 100")
    call(clinic, PRESSURE, "2001", PIN, "270 over 100")
    call(clinic, PRESSURE, "2001", PIN, "85 over 60")
    assert [(row["id"], row["confirmed"]) for row in clinic.alerts()] == [(3, True), (2, False), (1, True)]
    seen = clinic.acknowledge(3, " Duty  nurse ")
    assert seen["acknowledged_by"] == "Duty nurse" and seen["acknowledged_at"][:10] == str(now().date())
    assert [row["id"] for row in clinic.alerts()] == [2, 1, 3]
    assert len(clinic.alerts(only_open=True)) == clinic.open_alerts() == clinic.patient("2001")["open_alerts"] == 2
    for id, by, cause in [
        (3, "x", "already been acknowledged by Duty"),
        (10**30, "x", "no alert"),
        (1, " ", "say who"),
    ]:
        with pytest.raises(OntovoxError, match=cause):
            clinic.acknowledge(id, by)


def test_an_alert_that_changed_since_it_was_shown_stays_open(clinic):
    service = Service(clinic.domains, clinic.store)
    id, _ = service.start(PRESSURE, known={"patient": "2001"})
    service.reply(id, "270 over 100")
    [shown] = clinic.alerts()
    service.reply(id, "yes")
    with pytest.raises(Clash, match="has changed"):
        clinic.acknowledge(shown["id"], "Duty nurse", shown["raised_at"])
    [current] = clinic.alerts(only_open=True)
    assert clinic.acknowledge(current["id"], "Duty nurse", current["raised_at"])["confirmed"]


def test_targets_are_the_patients_own_and_domains_share_a_chart(clinic):
    clinic.change("2001", record={"glucose_limit": 10})
    past_call(clinic.store, "2001", 2, SUGAR, glucose=7, systolic=150)
    past_call(clinic.store, "2001", 1, systolic=140, diastolic=80)
    charts = clinic.readings.charts("2001")
    assert [[(s.measure.name, s.target, [value for _, value in s.points]) for s in chart] for chart in charts] == [
        [("glucose", (3.9, 10), [7])],
        [("systolic", (None, 145), [150, 140]), ("diastolic", (None, 85), [80])],
    ]
    assert len(clinic.readings.charts("2001", date.today() - timedelta(1))) == 1


def test_any_plan_with_a_pin_has_a_clinic(store, boiler):
    clinic = clinic_of(store, boiler)
    with pytest.raises(OntovoxError, match="boiler takes 6 digits"):
        clinic.enrol("2001", ["boiler"])
    pin = clinic.enrol("200100", ["boiler"], record={"limit": 3})["pin"]
    assert [row["domain"] for row in clinic.overdue()] == ["boiler"]
    call(clinic, "boiler", "200100", pin, "1.5")
    assert clinic.overdue() == []
    assert clinic.readings.charts("200100")[0][0].target == (1, 3)
    assert [row["days_overdue"] for row in clinic_of(store).overdue()] == [None]
    assert clinic_of(store).change("200100", name="Flat 2")["record"] == {"limit": 3}


def test_a_record_never_answers_another_plans_question_and_the_pin_fits_every_plan(store, boiler):
    clinic = clinic_of(store, boiler)
    clinic.enrol("200100", [SUGAR], record={"age": 50}, pin=PIN)
    assert "pin" not in clinic.change("200100", [SUGAR, PRESSURE])
    with pytest.raises(OntovoxError, match="boiler finds it out for itself"):
        clinic.change("200100", [SUGAR, "boiler"])
    pin = clinic.change("200100", [SUGAR, "boiler"], record={"age": None})["pin"]
    assert signs_in(clinic, "200100", pin, "boiler") and signs_in(clinic, "200100", pin, SUGAR)
