"""The web page as a patient uses it: a first visit, going back, a slow line, a phone, and prompts read aloud."""

import re
import sqlite3
from contextlib import closing
from datetime import date

import pytest
from browsing import PHONE, Visitor, chromium, expect
from serving import OPERATOR, Server, enrol

DOMAINS = ("check-in", "directions", "diabetes-log", "hypertension-log", "genetic-risk")
CHECK_IN, DIRECTIONS, DIABETES = "Check-in before your appointment", "Finding your way", "Diabetes log"
PRESSURE, FAMILY = "Blood pressure log", "Family history of cancer"
VOICES = """
window.spoken = [];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text } };
speechSynthesis.getVoices = () => %s;
speechSynthesis.speak = ({ text, voice }) => spoken.push(`${voice.name}: ${text}`);
"""
ONLINE = '{ name: "online", lang: "en-GB", localService: false, default: true }'
LOCAL = '{ name: "local", lang: "en-GB", localService: true }'
SMALLEST_TEXT = """svg => Math.min(...[...svg.querySelectorAll("text")].filter((text) => text.textContent.length > 1)
    .map((text) => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a))"""

BROKEN_WORDS = """() => [...document.querySelectorAll("tbody th, td, p, li")].flatMap((cell) => [...cell.childNodes])
    .filter((node) => node instanceof Text).flatMap((node) => [...node.data.matchAll(/[a-z]+/gi)].filter((word) => {
        const range = new Range();
        range.setStart(node, word.index);
        range.setEnd(node, word.index + word[0].length);
        return range.getClientRects().length > 1;
    }).map(String))"""


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Its patient 1001 is a real one, of the blood pressure log alone."""
    with Server(tmp_path_factory.mktemp("answering"), *DOMAINS, "--pace", "stepwise") as server:
        enrol(server.store_url, "1001", "5836", ["hypertension-log"])
        yield server


def test_a_trial_is_marked_and_leaves_nothing_for_the_clinic(browser, server):
    with Visitor(browser, server, DIABETES) as visitor, closing(sqlite3.connect(server.folder / "store.sqlite")) as db:
        page = visitor.page
        expect(page.locator("#trial")).to_contain_text("patient 1001, with PIN 4821")
        visitor.say("1001", "1111", "4821", "80 kilos", "2.1 mmol/L", "stop")
        expect(page.locator("#summary")).to_contain_text("2.1 mmol/L")
        expect(page.locator("#summary")).not_to_contain_text("Usual")
        expect(page.locator("h1")).to_have_text("Diabetes log (trial)")
        late = server.client.post(f"/api/dialogues/{visitor.id}/replies", json={"text": "I'm having a heart attack"})
        assert "emergency services" in late.json()["say"]
        again = server.client.post(f"/inspector/dialogues/{visitor.id}/replay", json={}, headers=OPERATOR).json()
        assert server.client.get(f"/page/dialogues/{again['id']}").json()["trial"]
        page.wait_for_timeout(300)
        for rows in ("readings", "alerts", "dialogues WHERE patient NOT NULL", "patients WHERE wrong_pins"):
            assert db.execute(f"SELECT count(*) FROM {rows}").fetchone() == (0,)


def test_the_sample_pin_opens_no_real_service_and_a_mistyped_number_can_be_changed(browser, server):
    assert server.client.post("/api/dialogues", json={"domain": "hypertension-log", "trial": True}).status_code == 409
    with Visitor(browser, server, PRESSURE) as visitor:
        expect(visitor.page.locator("#trial")).to_be_hidden()
        visitor.say("1010", "5836")
        visitor.tap("Change the patient number")
        visitor.say("1001", "4821")
        expect(visitor.prompts.last).to_contain_text("does not match")
        visitor.say("5836")
        expect(visitor.prompts.last).to_contain_text("your blood pressure?")
        # Side effects, or a very high reading, would add questions.
        expect(visitor.page.locator("#progress")).to_have_text(re.compile(r"^Between \d and 1\d to go$"))


def test_a_result_gives_the_route_and_is_not_lost_by_going_back(browser, server, tmp_path):
    with Visitor(browser, server, DIRECTIONS) as visitor:
        page, summary = visitor.page, visitor.page.locator("#summary")
        visitor.say("where is the nearest pharmacy", "yes", "how do I get to the museum", "the station", "no")
        expect(summary.locator("dt")).to_have_text(["Where is the nearest pharmacy", "How do I get to the museum"])
        expect(summary.locator("dd")).to_contain_text(["3 High Street", "Where are you now?", "From Central Station, "])
        expect(summary).not_to_contain_text("Request")
        file = visitor.download(summary.get_by_role("link", name="Summary to print"), tmp_path)
        assert (file.name, "From Central Station, " in file.read_text()) == (f"directions-{date.today()}.html", True)
        page.go_back()
        visitor.button(f"See the result: {DIRECTIONS}").click()
        visitor.button("New interview").click()
        visitor.button("Keep it").click()
        expect(visitor.button(CHECK_IN)).to_be_visible()
        page.go_back()
        expect(summary).to_contain_text("From Central Station")
        id = visitor.id
        visitor.button("New interview").click()
        expect(page.get_by_role("dialog")).to_contain_text("download anything that you need")
        visitor.button("Leave").click()
        expect(visitor.button(CHECK_IN)).to_be_visible()
        page.go_back()
        expect(visitor.button(CHECK_IN)).to_be_visible()
        assert id not in visitor.storage + str(page.evaluate("history.state"))


def test_a_questionnaire_shows_its_progress_and_sums_up_in_its_own_words(browser, server):
    with Visitor(browser, server, CHECK_IN) as visitor:
        page, box = visitor.page, visitor.page.locator("#reply")
        box.fill("hardly ev")
        visitor.tap("Never")
        expect(box).to_have_value("")
        expect(page.locator("#progress")).to_have_text("1 answered, 5 or more to go")
        box.fill("every")
        page.go_back()
        visitor.button(f"Go on: {CHECK_IN}").click()
        expect(box).to_have_value("every")
        page.reload()
        expect(box).to_be_focused()
        visitor.say("every day", "never", "4", "aspirin 75 mg once a day")
        while "Nearly done" not in page.inner_text("#progress"):
            visitor.say("yes" if visitor.stored["turn"]["move"] == "confirm" else "no")
        assert page.locator("progress").evaluate("bar => bar.value") < 1
        visitor.tap("Yes")
        rows = ["how often has your health", "Work or jobs at homeEvery day", "from 0 for none", "Aspirindose 75 mg"]
        expect(page.locator("#summary tr")).to_contain_text(rows)


def test_the_trial_the_question_on_leaving_and_what_is_kept_pass_axe(browser, server):
    axe = pytest.importorskip("axe_playwright_python.sync_playwright", reason="needs axe-playwright-python").Axe()
    with Visitor(browser, server, DIABETES, **PHONE) as visitor:
        visitor.say("1001")
        for press, then in ((None, "Change the patient number"), ("New interview", "Stay"), ("Keep it", DIABETES)):
            if press:
                visitor.button(press).click()
            expect(visitor.button(then)).to_be_in_viewport()
            found = axe.run(visitor.page)
            assert not found.violations_count, found.generate_report()


def test_answers_typed_during_a_slow_send_do_not_run_together(browser, server):
    with Visitor(browser, server, CHECK_IN) as visitor:
        page, held = visitor.page, []
        page.route("**/replies", lambda route: held.append(route), times=1)
        page.keyboard.type("never\nevery day\non most")
        expect(page.locator("#reply")).to_have_value("every day")
        held[0].continue_()
        expect(page.locator("#notice")).to_contain_text("has not been sent")
        page.keyboard.type("on a few days\n")
        expect(visitor.replies).to_have_text(["You: never", "You: on a few days"])


def test_a_pin_typed_ahead_is_masked_and_prompts_are_spoken_by_a_local_voice_alone(browser, server):
    with Visitor(browser, server, DIABETES) as visitor:
        page, held = visitor.page, []
        switch = page.get_by_role("switch", name="Read aloud")
        page.evaluate(f"() => {{ {VOICES % f'[{ONLINE}]'} }}")
        switch.click()
        expect(page.locator("#notice")).to_contain_text("no English voice of its own")
        assert page.evaluate("spoken") == []
        page.evaluate(f"() => {{ {VOICES % f'[{ONLINE}, {LOCAL}]'} }}")
        switch.click()
        page.route("**/replies", lambda route: held.append(route), times=1)
        page.locator("#reply").press_sequentially("1001\n4821\n")
        held[0].continue_()
        expect(page.get_by_label("Your PIN")).to_have_value("4821")
        with visitor.turn():
            page.keyboard.press("Enter")
        expect(page.locator("#reply")).to_have_value("")
        prompts = [text.replace("Interviewer", "local") for text in visitor.prompts.all_text_contents()]
        switch.click()
        visitor.say("80 kilos")
        assert page.evaluate("spoken") == prompts


def test_a_pin_heard_as_the_patient_number_is_not_said_back_aloud(server):
    id = server.client.post("/api/dialogues", json={"domain": "hypertension-log", "verify": "explicit"}).json()["id"]
    server.client.post(f"/api/dialogues/{id}/replies", json={"nbest": [{"text": "5836", "confidence": 0.4}]})
    aloud = server.client.get(f"/page/dialogues/{id}").json()["aloud"]
    assert "?" in aloud and not any(map(str.isdigit, aloud))


def test_a_phone_shows_the_whole_pedigree_legibly_on_the_page_and_in_the_download(browser, server, tmp_path):
    with Visitor(browser, server, FAMILY, **PHONE) as visitor:
        page = visitor.page
        visitor.say("I'm a 41 year old woman", "no", "no", "no")
        visitor.say("my mother had ovarian cancer at 45 and my father's sister had breast cancer at 50", "yes", "stop")
        file = visitor.download(page.get_by_role("link", name="Summary to print"), tmp_path)
        with browser.new_context(**PHONE) as context:
            saved = context.new_page()
            saved.set_content(file.read_text())
            for shown in (page.locator("#summary"), saved):
                drawing = shown.locator("svg:visible", has_text="ovarian 45")
                box = drawing.bounding_box()
                assert box["x"] >= 0 and box["x"] + box["width"] <= 360
                assert drawing.evaluate(SMALLEST_TEXT) >= 10.5
            assert saved.evaluate(BROKEN_WORDS) == []
            assert saved.locator(".members tbody tr").first.bounding_box()["width"] > 300
