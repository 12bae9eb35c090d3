"""The clinic's pages in Chromium, as a nurse uses them."""

import re
from contextlib import contextmanager
from datetime import timedelta

import pytest
from browsing import DESKTOP, PHONE, Visitor, chromium, expect
from clinic_cases import PIN, PRESSURE, SUGAR, call, clinic_of, past_call, signs_in
from serving import OPERATOR_TOKEN, Server

from ontovox.store import Store
from ontovox.store.schema import metadata, now, patients

MARKUP = '<img src=x id="injected">'
PATIENT = "/patients/2001"
CREDENTIALS = {"username": "nurse", "password": OPERATOR_TOKEN}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("clinic"), SUGAR, PRESSURE) as server:
        yield server


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def clinic(server):
    clinic = clinic_of(Store(server.store_url))
    with clinic.store.writing() as connection:
        for table in reversed(metadata.sorted_tables):
            connection.execute(table.delete())
    clinic.enrol("2001", [PRESSURE], "Pat Example", pin=PIN)
    yield clinic
    clinic.store.close()


class Nurse:
    def __init__(self, page, server):
        self.page, self.url, self.main = page, f"{server.url}/clinic", page.locator("main")
        self.calls = page.locator(".alerts .card")

    def visit(self, path):
        self.page.goto(self.url + path)
        return self.main.inner_text()

    def fill(self, **fields):
        for label, text in fields.items():
            self.field(label.replace("_", " ")).fill(text)

    def field(self, label):
        return self.page.get_by_label(re.compile(rf"^\s*{label}\b", re.IGNORECASE)).first

    def control(self, name):
        return self.main.locator("a, button").filter(has_text=re.compile(f"^{name}")).first

    def press(self, name):
        with self.page.expect_navigation():
            self.control(name).click()
        return self.main.inner_text()

    def press_twice(self, name):
        """A double click sends the form twice, and shows only the second answer."""

        def repeat(route):
            route.fetch(max_redirects=0)
            route.continue_()

        self.page.route("**/clinic/**", repeat, times=1)
        shown = self.press(name)
        assert "Not done" not in shown
        return shown

    def wait_for_news(self):
        self.page.clock.fast_forward(5000)


@pytest.fixture(scope="module")
def tab(browser):
    page = browser.new_context(http_credentials=CREDENTIALS).new_page()
    page.clock.install()
    return page


@pytest.fixture
def nurse(tab, server, clinic):
    tab.set_viewport_size(DESKTOP["viewport"])
    faults = []
    tab.on("pageerror", lambda error: faults.append(error))
    tab.on("request", lambda sent: sent.url.startswith(server.url) or faults.append(sent.url))
    yield Nurse(tab, server)
    assert faults == []


@contextmanager
def failing(store):
    with store.writing() as connection:
        connection.exec_driver_sql("ALTER TABLE patients RENAME TO mislaid")
    try:
        yield
    finally:
        with store.writing() as connection:
            connection.exec_driver_sql("ALTER TABLE mislaid RENAME TO patients")


def test_a_nurse_sets_blood_pressure_targets_and_calls_follow_them(nurse, clinic):
    assert "under 135 mmHg" in nurse.visit(PATIENT)
    nurse.press("Change details and targets")
    nurse.fill(own_systolic_target="125", own_diastolic_target="750")
    assert "from 60 to 120" in nurse.press("Save")
    nurse.fill(own_diastolic_target="75")
    shown = nurse.press("Save")
    assert "under 125 mmHg" in shown and "under 75 mmHg" in shown
    assert "above your target of 125 over 75" in call(clinic, PRESSURE, "2001", PIN, "128 over 70")["say"]
    assert "Above their own target of 125 over 75" in nurse.visit(PATIENT)
    expect(nurse.page.locator(".charts")).to_contain_text("under 125")


def test_a_form_that_was_already_open_undoes_nothing_of_a_colleagues(nurse, clinic):
    nurse.visit(f"{PATIENT}/change")
    clinic.change("2001", [], phone="020 7946 0001", record={"age": 83})
    nurse.fill(name="Pat Sample")
    assert "Discharged" in nurse.press("Save")
    assert {"name": "Pat Sample", "phone": "02079460001", "record": {"age": 83}}.items() <= clinic.patient(
        "2001"
    ).items()

    nurse.press("Readmit")
    nurse.press("Change details")
    clinic.change("2001", [], record={"age": 84})
    nurse.fill(age="38")
    nurse.field("Diabetes log").check()
    shown = nurse.press("Save")
    assert "set this to: 84" in shown and "(discharged)" in shown
    assert (clinic.patient("2001")["record"], clinic.patient("2001")["domains"]) == ({"age": 84}, [])
    nurse.press("Save")
    assert clinic.patient("2001")["record"] == {"age": 38}


def test_a_discharge_is_asked_about_and_undone_with_the_same_pin(nurse, clinic):
    nurse.visit(f"{PATIENT}/change")
    nurse.field("Blood pressure log").uncheck()
    assert "use Discharge" in nurse.press("Save")
    nurse.visit(PATIENT)
    assert "Discharge 2001 Pat Example?" in nurse.press("Discharge")
    assert clinic.patient("2001")["domains"] == [PRESSURE]
    assert "Discharged" in nurse.press_twice("Discharge")
    assert not signs_in(clinic, "2001", PIN)
    assert "Discharged" not in nurse.press_twice("Readmit")
    assert signs_in(clinic, "2001", PIN)


def test_a_double_click_or_a_reload_does_the_work_once_and_keeps_the_pin(nurse, clinic):
    def pin_after_reloading():
        pin = nurse.page.inner_text("#pin")
        nurse.page.reload()
        assert nurse.page.inner_text("#pin") == pin and signs_in(clinic, "2002", pin)
        return pin

    nurse.visit("/enrol")
    nurse.fill(id="2002")
    nurse.field("Blood pressure log").check()
    nurse.press_twice("Enrol")
    pin_after_reloading()
    nurse.press("2002")
    nurse.page.get_by_text("Reset the PIN", exact=True).click()
    nurse.press_twice("Reset the PIN and")
    call(clinic, PRESSURE, "2002", pin_after_reloading(), "190 over 100")
    nurse.visit("/patients/2002")
    nurse.fill(your_name="Duty nurse")
    assert "Acknowledged by Duty nurse" in nurse.press_twice("Acknowledge")
    nurse.press("Remove this patient")
    nurse.fill(type="2001")
    assert "not this patient's" in nurse.press("Remove and erase")
    nurse.fill(type="2002")
    assert "has been removed" in nurse.press_twice("Remove and erase")
    assert [patient["id"] for patient in clinic.patients()] == ["2001"]


@pytest.mark.parametrize("action", ["Reset the PIN and", "Discharge"])
def test_a_signed_in_chat_ends_with_a_pin_reset_or_a_discharge(nurse, clinic, browser, server, action):
    with Visitor(browser, server, "Blood pressure log") as caller:
        caller.say("2001", PIN)
        nurse.visit(PATIENT)
        nurse.press(action) if action == "Discharge" else nurse.page.get_by_text("Reset the PIN", exact=True).click()
        nurse.press(action)
        caller.type("130 over 80")
        expect(caller.page.locator("body")).to_contain_text("The clinic has ended this session")
    assert clinic.readings.charts("2001") == []


def test_remove_erases_no_alert_unseen(nurse, clinic):
    nurse.visit(f"{PATIENT}/remove")
    call(clinic, PRESSURE, "2001", PIN, "200 over 125", "yes")
    nurse.fill(type="2001")
    shown = nurse.press("Remove and erase")
    assert "nothing was removed" in shown and "Chest pain: yes" in shown
    expect(nurse.control("Remove and erase")).to_have_count(0)
    clinic.acknowledge(clinic.alerts()[0]["id"], "Duty nurse")
    assert re.search(r"Nobody has acknowledged:\s+Urgent Severe blood pressure", nurse.visit(f"{PATIENT}/remove"))
    nurse.fill(type="2001")
    assert "has been removed" in nurse.press("Remove and erase")


def test_overdue_judges_each_reading_and_a_new_service_from_when_it_was_added(nurse, clinic):
    with clinic.store.writing() as connection:
        connection.execute(patients.update().values(enrolled_at=now() - timedelta(100), joined={}))
    past_call(clinic.store, "2001", 60, systolic=130, diastolic=80)
    past_call(clinic.store, "2001", 0, pulse=70)
    nurse.visit(f"{PATIENT}/change")
    nurse.field("Diabetes log").check()
    nurse.press("Save")
    nurse.visit("/overdue")
    expect(nurse.page.locator("tbody tr")).to_contain_text(
        [re.compile(r"Blood pressure log\s+systolic.*\s5[34]\s*$", re.S), re.compile(r"Diabetes.*due today", re.S)]
    )


def test_alerts_arrive_by_severity_and_call_with_their_corrections(nurse, clinic):
    clinic.enrol("2002", [PRESSURE], pin=PIN)
    call(clinic, PRESSURE, "2001", PIN, "190 over 100", "no I meant 130 over 80")
    nurse.visit("")
    expect(nurse.calls).to_contain_text([re.compile("systolic 190.*Corrected later.*systolic.*130", re.S)])
    nurse.fill(your_name="Duty nu")
    call(clinic, PRESSURE, "2002", PIN, "200 over 125", "no", "yes")
    call(clinic, PRESSURE, "2002", "1111", "2222", "3333")
    nurse.wait_for_news()
    expect(nurse.calls).to_contain_text(["Emergency", "Urgent", "Routine"])
    expect(nurse.calls).to_have_count(3)
    expect(nurse.calls.first).to_contain_text(re.compile("systolic 200.*diastolic 125.*Breathlessness: yes", re.S))
    assert len({card.evaluate("card => getComputedStyle(card).borderLeftColor") for card in nurse.calls.all()}) == 3
    expect(nurse.page.locator(":focus")).to_have_value("Duty nu")
    expect(nurse.page).to_have_title(re.compile("1 emergency"))
    nurse.fill(your_name="Duty nurse")
    nurse.press("Acknowledge both")
    expect(nurse.calls).to_contain_text(["Urgent", "Routine", "Acknowledged by Duty nurse"])
    with failing(clinic.store):
        nurse.wait_for_news()
        expect(nurse.main).to_contain_text("New alerts are not being shown")


def test_the_enrol_form_offers_what_it_takes_and_search_finds_it(nurse, clinic):
    nurse.visit("/enrol")
    nurse.field("Diabetes log").check()
    nurse.page.locator("[name='record.glucose_limit']").fill("11")
    nurse.field("Diabetes log").uncheck()
    nurse.field("Blood pressure log").check()
    expect(nurse.page.locator("[name='record.glucose_limit']")).to_be_hidden()
    nurse.fill(id="2001", name="Zoë Søren-Müller", phone="+44 7700 900123", age="82")
    assert "already enrolled" in nurse.press("Enrol")
    nurse.fill(id="2002")
    nurse.press("Enrol")
    assert clinic.patient("2002")["record"] == {"age": 82}
    for search in ("muller zoe", "SOREN", "+44 7700"):
        shown = nurse.visit(f"/patients?search={search}")
        assert "+447700900123" in shown and "Pat Example" not in shown


def test_a_store_failure_is_a_page_that_keeps_the_edit(nurse, clinic):
    nurse.visit(f"{PATIENT}/change")
    nurse.fill(name="Pat Sample")
    with failing(clinic.store):
        assert "the store is not available" in nurse.press("Save")
    assert "Pat Sample" in nurse.press("Save")
    nurse.press("Discharge")
    with failing(clinic.store):
        assert "The store is not available" in nurse.press("Discharge")
    assert "Discharged" in nurse.press("Try again")


def test_every_call_is_in_the_table(nurse, clinic):
    for days in range(105):
        past_call(clinic.store, "2001", days, pulse=50 + days)
    nurse.visit(PATIENT)
    nurse.page.get_by_text("What was said in each call (1 to 100 of 105)").click()
    expect(nurse.page.locator("#calls tbody tr")).to_have_count(100)
    assert "pulse: 154" in nurse.press("Next")


def test_on_a_phone_every_page_fits_passes_axe_and_keeps_text_as_text(nurse, clinic):
    axe = pytest.importorskip("axe_playwright_python.sync_playwright", reason="needs axe-playwright-python").Axe()
    clinic.change("2001", name=MARKUP, phone="020 7946 0001")
    call(clinic, PRESSURE, "2001", PIN, "200 over 125", "yes")
    call(clinic, PRESSURE, "2001", PIN, "270 over 100")
    clinic.change("2001", [PRESSURE, SUGAR])
    nurse.page.set_viewport_size(PHONE["viewport"])
    assert "Unconfirmed" in nurse.visit("")
    nurse.calls.last.get_by_label("Your name").fill(MARKUP)
    with nurse.page.expect_navigation():
        nurse.page.keyboard.press("Enter")
    expect(nurse.main).to_contain_text(f"Acknowledged by {MARKUP}")
    for path in (
        "",
        "/overdue",
        "/patients",
        PATIENT,
        f"{PATIENT}/change",
        f"{PATIENT}/discharge",
        f"{PATIENT}/remove",
    ):
        assert MARKUP in nurse.visit(path) or path.endswith("change")
        assert not nurse.page.locator("#injected").count()
        assert nurse.page.evaluate("document.documentElement.scrollWidth") <= PHONE["viewport"]["width"]
        found = axe.run(nurse.page)
        assert not found.violations_count, found.generate_report()
