"""A questionnaire on the web page, in Chromium: buttons, a rating's row, tick boxes and the read-back."""

import pytest
from browsing import DESKTOP, PHONE, Visitor, chromium, expect
from building import write_plan
from serving import Server
from test_options import CHORES, MARKUP, OFTEN, PLAN


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("options")
    with Server(folder, str(write_plan(folder, PLAN))) as server:
        yield server


def options(visitor):
    return visitor.page.get_by_role("group", name="Options").get_by_role("button")


def fits(visitor):
    return visitor.page.locator("#composer").evaluate("part => part.scrollWidth <= part.clientWidth")


@pytest.mark.parametrize("screen", [DESKTOP, PHONE], ids=["desk", "phone"])
def test_a_questionnaire_is_answered_without_typing(browser, server, screen):
    with Visitor(browser, server, **screen) as visitor:
        expect(options(visitor)).to_have_text(OFTEN)
        assert visitor.stored["turn"]["options"] == OFTEN
        expect(visitor.prompts.last.locator(".part.unseen")).to_contain_text('You can say "Never"')
        visitor.tap("Skip")
        visitor.tap("Don't know")
        boxes = [option.bounding_box() for option in options(visitor).all()]
        assert len({box["y"] for box in boxes}) == (1 if screen is DESKTOP else 2)
        assert min(min(box["width"], box["height"]) for box in boxes) >= 44
        visitor.tap("0")
        expect(options(visitor)).to_have_count(0)
        visitor.page.get_by_role("checkbox", name=MARKUP).check()
        visitor.page.get_by_role("checkbox", name="Shoes; socks").check()
        assert fits(visitor)
        visitor.tap("Send ticked")
        for name in ("10 - the worst", "3 or 4", CHORES[-1], "None of these", "Yes", "tandem", "Never"):
            assert fits(visitor)
            visitor.tap(name)
        visitor.tap("No")
        assert visitor.stored["turn"]["facts"] == {
            "swim": "Skip",
            "run": None,
            "effort": 0,
            "kit": ["Shoes; socks", MARKUP],
            "ache": "10 - the worst",
            "laps": "3 or 4",
            "chore": CHORES[-1],
            "chores": [],
            "bikes": [{"kind": "tandem", "use": "Never"}],
        }
        expect(visitor.prompts.last.locator(".answer").first).to_have_text('Swim: "Skip".')
        visitor.tap("Yes")
        expect(visitor.page.locator("#summary table").first).to_have_css("display", "table")
        assert visitor.page.evaluate("window.ran") is None


def test_the_keyboard_keeps_its_place_in_a_run_and_then_moves_to_the_new_options(browser, server):
    with Visitor(browser, server) as visitor:
        options(visitor).first.focus()
        for keys in (["Tab", "Enter"], ["Tab", "Space"]):
            with visitor.turn():
                for key in keys:
                    visitor.page.keyboard.press(key)
        expect(visitor.button("0")).to_be_focused()
        assert visitor.stored["turn"]["facts"] == {"swim": OFTEN[1], "run": OFTEN[2]}


def test_a_question_between_two_options_has_two_buttons(browser, server):
    with Visitor(browser, server) as visitor:
        visitor.say("once or twice a month")
        expect(options(visitor)).to_have_text(OFTEN[1:3])
        visitor.tap(OFTEN[2])
        assert visitor.stored["turn"]["facts"] == {"swim": OFTEN[2]}


def test_a_double_click_answers_one_question(browser, server):
    with Visitor(browser, server) as visitor:
        with visitor.turn():
            visitor.button("Never").dblclick(delay=150)
        visitor.say("repeat")
        assert visitor.stored["turn"]["facts"] == {"swim": "Never"}


def test_options_pass_axe(browser, server):
    axe = pytest.importorskip("axe_playwright_python.sync_playwright", reason="needs axe-playwright-python").Axe()
    with Visitor(browser, server, **PHONE) as visitor:
        for name in ("Never", "Never", "7"):
            visitor.tap(name)
            found = axe.run(visitor.page)
            assert not found.violations_count, found.generate_report()
