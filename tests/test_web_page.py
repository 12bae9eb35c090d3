"""The respondent's side of the web page, in Chromium."""

import json
import re
import sqlite3
from contextlib import closing
from datetime import date

import pytest
from browsing import DESKTOP, PHONE, Visitor, chromium, expect
from clinic_cases import clinic_of
from serving import Server, enrol

from ontovox.store import Store

REFERRAL, FAMILY, DIABETES = "Breast cancer referral", "Family history of cancer", "Diabetes log"
FAMILY_REPLIES = ["I'm a 41 year old woman", "no", "no", "no", "my mother had ovarian cancer at 45"]
MARKUP = '<img src=x onerror="window.ran=1"></td></svg><script>window.ran=1</script>&amp;'
PIN = "58367"


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("page"), "--pace", "stepwise") as server:
        enrol(server.store_url, "2001", PIN)
        yield server


def test_an_interview_ends_in_a_summary_with_downloads(browser, server, tmp_path):
    with Visitor(browser, server, FAMILY) as visitor:
        visitor.say(*FAMILY_REPLIES)
        visitor.tap("No")
        visitor.tap("Yes")
        summary = visitor.page.get_by_role("region", name="Summary")
        expect(summary.get_by_role("heading", name="Summary")).to_be_focused()
        expect(summary.get_by_role("heading", name=re.compile("^Outcome: "))).to_be_visible()
        expect(summary.get_by_role("row", name="Mother")).to_contain_text("ovarian cancer, age at diagnosis 45")
        expect(summary.get_by_role("img", name="Pedigree")).to_contain_text("ovarian 45")
        expect(visitor.page.locator("#composer")).to_be_hidden()
        files = [visitor.download(link, tmp_path) for link in summary.get_by_role("link").all()]
    suffixes = [".html", ".svg", ".json", ".fhir.json", ".fhir-family.json"]
    assert [file.name for file in files] == [f"genetic-risk-{date.today()}{suffix}" for suffix in suffixes]
    assert json.loads(files[2].read_text())["facts"]["age"] == 41
    assert json.loads(files[3].read_text())["resourceType"] == "QuestionnaireResponse"


@pytest.mark.parametrize(("domain", "missing"), [(REFERRAL, "Breast lump"), (FAMILY, "Relatives with cancer")])
def test_stopping_early_gives_a_summary_that_says_so(browser, server, domain, missing):
    with Visitor(browser, server, domain) as visitor:
        visitor.say("35", "stop")
        expect(visitor.page.locator("#summary")).to_contain_text("stopped before the end")
        expect(visitor.page.locator("#summary").get_by_role("row", name=missing)).to_contain_text("not answered")


def test_quick_answers_fit_the_question_and_dont_know_is_not_no(browser, server):
    with Visitor(browser, server, REFERRAL) as visitor:
        quick = visitor.page.locator("#quick button")
        expect(quick).to_have_text(["Don't know"])
        visitor.say("a woman of 35")
        expect(quick).to_have_text(["Yes", "No", "Don't know"])
        visitor.tap("Don't know")
        visitor.tap("No")
        facts = visitor.stored["turn"]["facts"]
        assert facts == {"age": 35, "sex": "female", "nipple_deformity": None, "skin_ulcer": False}


def test_a_slow_double_click_answers_one_question(browser, server):
    with Visitor(browser, server, REFERRAL) as visitor:
        visitor.say("a woman of 35")
        visitor.tap("No")
        visitor.page.mouse.down(click_count=2)
        visitor.page.mouse.up(click_count=2)
        visitor.say("repeat")
        expect(visitor.replies).to_have_text(["You: a woman of 35", "You: No", "You: repeat"])


def test_a_held_key_answers_one_question(browser, server):
    with Visitor(browser, server, REFERRAL) as visitor:
        visitor.say("a woman of 35")
        visitor.button("No").focus()
        with visitor.turn():
            visitor.page.keyboard.down("Enter")
        visitor.page.keyboard.down("Enter")
        visitor.page.keyboard.up("Enter")
        visitor.say("repeat")
        expect(visitor.replies).to_have_text(["You: a woman of 35", "You: No", "You: repeat"])


def test_the_keyboard_alone_is_enough(browser, server):
    with Visitor(browser, server) as visitor:
        page, keys = visitor.page, visitor.page.keyboard
        expect(page.get_by_role("heading", name="Choose an interview")).to_be_focused()
        keys.press("Tab")
        keys.press("Enter")
        expect(page.get_by_label("Your answer", exact=True)).to_be_focused()
        with visitor.turn():
            keys.type("35\n")
        with visitor.turn():
            keys.press("Shift+Tab")
            keys.press("Space")
        # The button that had the focus has been replaced.
        expect(page.get_by_label("Your answer", exact=True)).to_be_focused()
        assert visitor.stored["turn"]["facts"] == {"age": 35, "sex": None}


def test_earlier_lines_are_not_announced_again(browser, server):
    with Visitor(browser, server, REFERRAL) as visitor:
        first = visitor.page.get_by_role("log").locator("p").element_handle()
        visitor.say("35", "female")
        assert first.evaluate("line => line.isConnected")


def test_the_pin_is_masked_and_kept_nowhere(browser, server):
    with Visitor(browser, server, DIABETES) as visitor:
        page = visitor.page
        visitor.say("2001", "11112")
        expect(page.get_by_label("Your PIN")).to_have_attribute("type", "password")
        expect(page.get_by_label("Your PIN")).to_be_focused()
        expect(page.locator("#quick button")).to_have_count(0)
        page.context.set_offline(True)
        visitor.type(PIN)
        expect(page.locator("#unsent")).to_have_text("****")
        assert PIN not in visitor.storage
        page.context.set_offline(False)
        expect(visitor.replies).to_have_text(["You: ****"] * 3)
        expect(page.get_by_label("Your answer", exact=True)).to_be_focused()
        assert visitor.stored["turn"]["facts"]["patient"] == "2001"
        assert PIN not in page.content() + visitor.storage + page.input_value("#pin") + page.input_value("#reply")
        visitor.say("80 kilos", "6.2", "130 over 80", "yes")
        expect(page.locator("#summary")).to_contain_text("6.2 mmol/L")
        expect(page.locator("#summary")).not_to_contain_text("not answered")


@pytest.mark.parametrize("glucose", ["6.2", "25"])
def test_a_session_that_the_clinic_ends_says_so_and_keeps_the_advice_given(browser, server, glucose):
    with Visitor(browser, server, DIABETES) as visitor, closing(Store(server.store_url)) as store:
        page, patient = visitor.page, f"30{glucose[0]}1"
        enrol(store, patient, PIN)
        visitor.say(patient, PIN, "80 kilos", f"{glucose} mmol/L", "yes")
        expect(page.locator("#progress")).to_be_visible()
        clinic_of(store).change(patient, [])
        visitor.type("130 over 80")
        expect(page.locator("#notice")).to_contain_text("clinic has ended this session. Your last reply was not saved")
        for _ in range(2):
            expect(page.locator("#summary")).to_contain_text("stopped before the end")
            summary = page.locator("#summary").inner_text()
            assert "Thank you" not in summary and ("contact your diabetes team" in summary) == (glucose == "25")
            expect(page.locator("#progress")).to_be_hidden()
            page.reload()
            expect(page.locator("#notice")).to_contain_text("The clinic has ended this session.")


def test_a_caller_who_never_signs_in_gets_no_summary(browser, server):
    with Visitor(browser, server, DIABETES) as visitor:
        visitor.say("2001", "stop")
        expect(visitor.button("New interview")).to_be_focused()
        expect(visitor.page.locator("#summary")).to_be_hidden()


def test_a_reload_keeps_the_dialogue_and_the_draft(browser, server):
    with Visitor(browser, server, REFERRAL) as visitor:
        visitor.say("35")
        visitor.page.fill("#reply", "fem")
        id = visitor.id
        visitor.page.reload()
        expect(visitor.replies).to_have_text(["You: 35"])
        expect(visitor.page.locator("#reply")).to_have_value("fem")
        assert visitor.id == id
        assert id not in visitor.page.url


@pytest.mark.parametrize("arrived", [False, True])
@pytest.mark.parametrize("reloaded", [False, True])
def test_a_reply_on_a_lost_connection_is_applied_once(browser, server, arrived, reloaded):
    def lose(route):
        if arrived:
            route.fetch()
        route.abort()

    with Visitor(browser, server, REFERRAL) as visitor:
        page = visitor.page
        visitor.say("a woman of 35")
        page.route("**/replies", lose)
        visitor.button("No").click()
        expect(page.locator("#notice")).to_contain_text("connection is lost")
        visitor.type("held back")
        expect(page.locator("#reply")).to_have_value("held back")
        page.unroute("**/replies")
        if reloaded:
            page.reload()
        expect(visitor.replies).to_have_text(["You: a woman of 35", "You: No"])
        expect(page.locator("#notice-text")).to_have_text(
            "" if reloaded else re.compile("^The answer in the box has not")
        )
        assert visitor.stored["number"] == 2
        assert visitor.stored["turn"]["facts"] == {"age": 35, "sex": "female", "nipple_deformity": False}


def test_an_answer_to_a_question_that_has_moved_on_is_not_used(browser, server):
    with Visitor(browser, server, REFERRAL) as visitor:
        visitor.say("a woman of 35")
        server.client.post(f"/api/dialogues/{visitor.id}/replies", json={"text": "no"})
        visitor.tap("Yes")
        expect(visitor.page.locator("#notice")).to_contain_text("already been answered")
        assert visitor.stored["turn"]["facts"] == {"age": 35, "sex": "female", "nipple_deformity": False}


def test_a_refused_reply_is_given_back_with_the_cause(browser, server):
    with Visitor(browser, server, REFERRAL) as visitor:
        visitor.type("x" * 2001)
        expect(visitor.page.locator("#notice")).to_contain_text("the limit is 2,000")
        expect(visitor.page.locator("#reply")).to_have_value("x" * 2001)
        visitor.say("35")


def test_a_deleted_dialogue_leads_back_to_the_list(browser, server):
    with Visitor(browser, server, REFERRAL) as visitor:
        server.client.delete(f"/api/dialogues/{visitor.id}")
        visitor.page.reload()
        expect(visitor.page.locator("#notice")).to_contain_text("no such dialogue")
        expect(visitor.button(FAMILY)).to_be_visible()


def test_leaving_is_confirmed_and_leaves_nothing_behind(browser, server):
    with Visitor(browser, server, REFERRAL) as visitor:
        visitor.say("35")
        visitor.inspect()
        id = visitor.id
        for choice in ("Stay", "Leave"):
            expect(visitor.replies).to_have_count(1)
            visitor.button("New interview").click()
            visitor.button(choice).click()
        expect(visitor.button(FAMILY)).to_be_visible()
        assert id not in visitor.storage
        assert "35" not in visitor.page.content()


def test_one_domain_starts_at_once_and_all_text_stays_text(browser, tmp_path):
    text = json.dumps(MARKUP)
    plan = f"name: notes\ntitle: {text}\ndata:\n  note: {{type: text}}\n"
    (tmp_path / "notes.yaml").write_text(
        f"{plan}tasks:\n  - {{enquiry: all, ask: [note]}}\n  - {{action: end, say: {text}}}\n"
    )
    with Server(tmp_path, "notes.yaml") as server, Visitor(browser, server) as visitor:
        page = visitor.page
        visitor.say(MARKUP)
        while not visitor.stored["turn"]["done"]:
            visitor.tap("Yes")
        visitor.inspect()
        for place in ("h1", "#transcript .user >> nth=0", "#summary table", "#summary .outcome", "#facts", "#plan"):
            expect(page.locator(place)).to_contain_text(MARKUP)
        assert page.locator("body img, body script").count() == 0
        assert page.evaluate("window.ran") is None


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize(
    "screen", [DESKTOP, PHONE | {"viewport": {"width": 320, "height": 600}}], ids=["desk", "phone"]
)
def test_every_screen_passes_axe_and_fits_the_width(browser, server, scheme, screen):
    axe = pytest.importorskip("axe_playwright_python.sync_playwright", reason="needs axe-playwright-python").Axe()
    with Visitor(browser, server, color_scheme=scheme, **screen) as visitor:
        page = visitor.page

        def check():
            found = axe.run(page)
            assert not found.violations_count, found.generate_report()
            for part in page.locator("html, main, #conversation, #inspector").all():
                assert part.evaluate("part => part.scrollWidth - part.clientWidth") == 0
            assert page.evaluate("innerWidth") == screen["viewport"]["width"]

        expect(visitor.button(FAMILY)).to_be_visible()
        check()
        visitor.button(FAMILY).click()
        visitor.say(*FAMILY_REPLIES)
        expect(visitor.prompts.last).to_be_in_viewport(ratio=0.99)
        expect(visitor.button("Send")).to_be_in_viewport(ratio=0.99)
        check()
        visitor.say("no", "yes")
        visitor.inspect()
        for panel in ("#concepts", "#grammar"):
            page.click(f"{panel} summary")
            expect(page.locator(f"{panel} .scrolling")).to_be_visible()
        check()


def test_a_turn_with_an_emergency_stands_out(browser, server):
    with Visitor(browser, server, DIABETES) as visitor:
        visitor.say("I think I'm having a heart attack")
        visitor.page.reload()
        expect(visitor.page.locator("#transcript").get_by_role("alert")).to_contain_text("emergency services")


def test_advice_is_shown_while_the_store_is_down_and_the_answer_is_then_taken_once(browser, server):
    with Visitor(browser, server, DIABETES) as visitor, closing(sqlite3.connect(server.folder / "store.sqlite")) as db:
        visitor.say("2001", PIN, "80 kilos")
        db.execute("ALTER TABLE turns RENAME TO elsewhere")
        try:
            visitor.type("2.1 mmol/L")
            expect(visitor.page.locator("#advice")).to_contain_text(re.compile("15 minutes.*nobody has been told"))
        finally:
            db.execute("ALTER TABLE elsewhere RENAME TO turns")
        expect(visitor.prompts.last).to_contain_text("15 minutes")
        expect(visitor.page.locator("#advice")).to_be_hidden()
        assert visitor.stored["number"] == 4


def test_advice_is_shown_when_the_answer_is_taken_and_the_transcript_cannot_be_read(browser, server):
    with Visitor(browser, server, DIABETES) as visitor:
        visitor.say("2001", PIN, "80 kilos")
        visitor.page.route("**/page/dialogues/*", lambda route: route.fulfill(status=503))
        visitor.type("2.1 mmol/L")
        expect(visitor.page.locator("#advice")).to_contain_text("15 minutes")
