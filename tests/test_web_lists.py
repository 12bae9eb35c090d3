"""A brief interview on the web page, in Chromium: the invitation, tick boxes and the read-back."""

import pytest
from browsing import DESKTOP, PHONE, Visitor, chromium, expect
from building import write_plan
from serving import Server

MARKUP = '<img src=x onerror="window.ran=1"> or no <b>rust</b>'
FAULTS = ["crack", "stain", "draught", "leak", "mould", "rot", "damp"]
PLAN = {
    "name": "house",
    "subject": "the house",
    "pace": "brief",
    "data": {name: {"concept": name} for name in FAULTS} | {"stain": {"concept": "stain", "label": MARKUP}},
    "tasks": [{"enquiry": "survey", "ask": FAULTS}],
}


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lists")
    with Server(folder, str(write_plan(folder, PLAN, dict.fromkeys(FAULTS)))) as server:
        yield server


def boxes(visitor):
    return visitor.page.get_by_role("group", name="Any left unticked is recorded as no").get_by_role("checkbox")


@pytest.mark.parametrize("screen", [DESKTOP, PHONE])
def test_ticks_are_stored_and_the_unticked_denied_whatever_the_labels_say(browser, server, screen):
    with Visitor(browser, server, **screen) as visitor:
        visitor.say("damp")
        listed = visitor.stored["turn"]["about"]
        expect(boxes(visitor)).to_have_count(len(listed))
        expect(visitor.button("Send ticked")).to_be_disabled()
        visitor.page.get_by_role("checkbox", name=MARKUP).check()
        visitor.page.get_by_role("checkbox", name="A crack").check()
        expect(visitor.button("None of these")).to_be_disabled()
        assert visitor.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        visitor.tap("Send ticked")
        expect(visitor.replies.last).to_contain_text(f"{MARKUP}, and no other on this list")
        ticked = {"damp": True, "crack": True, "stain": True}
        assert visitor.stored["turn"]["facts"] == dict.fromkeys(listed, False) | ticked
        assert visitor.page.evaluate("window.ran") is None


@pytest.mark.parametrize(("answer", "value"), [("None of these", False), ("Don't know", None)])
def test_one_answer_for_the_whole_list(browser, server, answer, value):
    with Visitor(browser, server) as visitor:
        visitor.say("damp")
        listed = visitor.stored["turn"]["about"]
        visitor.tap(answer)
        assert visitor.stored["turn"]["facts"] == dict.fromkeys(listed, value) | {"damp": True}


def test_the_keyboard_alone_goes_from_list_to_list_and_no_tick_is_carried_over(browser, server):
    with Visitor(browser, server) as visitor:
        visitor.say("skip")
        boxes(visitor).last.focus()
        with visitor.turn():
            for key in ("Space", "Tab", "Enter"):
                visitor.page.keyboard.press(key)
        expect(boxes(visitor).first).to_be_focused()
        expect(visitor.page.locator("#ticks :checked")).to_have_count(0)
        assert sum(visitor.stored["turn"]["facts"].values()) == 1


def test_typing_still_answers_and_is_kept_when_ticks_are_sent(browser, server):
    with Visitor(browser, server) as visitor:
        visitor.say("skip", "a leak")
        assert visitor.stored["turn"]["facts"] == {"leak": True}
        visitor.page.get_by_role("checkbox", name="A crack").check()
        visitor.say("also damp")
        assert visitor.stored["turn"]["facts"]["crack"] is True
        expect(visitor.page.locator("#reply")).to_have_value("also damp")


def test_nothing_else_leads_to_a_read_back_in_parts_and_waits_for_it(browser, server):
    with Visitor(browser, server) as visitor:
        expect(visitor.button("Send with “nothing else”")).to_be_disabled()
        visitor.page.locator("#reply").fill("A leak.")
        visitor.tap("Send with “nothing else”")
        expect(visitor.prompts.last.locator(".present")).to_have_text("Present: a leak.")
        expect(visitor.prompts.last.locator(".absent")).to_contain_text(MARKUP)
        expect(visitor.prompts.last).to_have_text(f"Interviewer: {visitor.stored['turn']['say']}")
        assert visitor.stored["turn"]["facts"] == {"leak": True}
        visitor.inspect()
        expect(visitor.page.locator("#deferred tbody tr")).to_have_count(len(FAULTS) - 1)
        visitor.tap("Yes")
        expect(visitor.page.locator("#deferred")).to_be_hidden()
        assert visitor.stored["turn"]["facts"] == dict.fromkeys(FAULTS, False) | {"leak": True}


def test_a_list_offers_nothing_else_once_something_is_present(browser, server):
    with Visitor(browser, server) as visitor:
        visitor.say("skip")
        expect(visitor.page.locator("#quick button")).to_have_text(["None of these", "Don't know"])
        visitor.say("damp")
        visitor.tap("Nothing else")
        assert visitor.stored["turn"]["move"] == "review"


def test_the_inspector_changes_the_pace(browser, server):
    with Visitor(browser, server) as visitor:
        visitor.inspect()
        visitor.page.get_by_label("Pace").select_option("stepwise")
        visitor.button("Apply").click()
        expect(visitor.prompts.first).to_contain_text("Does the house have a crack?")
