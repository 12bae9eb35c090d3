"""The author's inspector, in Chromium."""

import re

import pytest
from authors import CALLERS_TOKEN, edit
from browsing import PHONE, Visitor, chromium, expect
from building import write_plan
from conftest import BICYCLE_FAULTS, BICYCLE_PLAN
from serving import OPERATOR_TOKEN, Server, enrol


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("inspector"), "--pace", "stepwise") as server:
        enrol(server.store_url, "2001", "5836", record={"glucose_limit": 17.5})
        yield server


def test_the_panels_follow_the_dialogue(browser, server):
    with Visitor(browser, server, "Breast cancer referral") as visitor:
        page = visitor.page
        visitor.inspect()
        visitor.say("a woman of 35 with bloodstained discharge")
        implied = page.locator("#facts tr", has_text="nipple_discharge")
        expect(implied).to_contain_text(re.compile("yes.*implied by.*said in turn 1"))
        visitor.say("maybe a skin ulcer")
        expect(page.locator("#pending")).to_contain_text("skin_ulcer")
        expect(page.locator("#facts")).not_to_contain_text("skin_ulcer")
        expect(page.locator("#games li").first).to_contain_text("confirm")
        expect(page.locator("#reading")).to_contain_text("in doubt")
        expect(page.locator("#pedigree")).to_be_hidden()
        page.click("#concepts summary")
        expect(page.locator("#concepts tbody tr").first).to_contain_text("skin ulcer (this question)")
        page.get_by_label("Filter concepts").fill("BLOODY")
        expect(page.locator("#concepts tbody tr").first).to_contain_text("bloodstained")
        page.get_by_label("Filter concepts").fill("peau")
        expect(page.locator("#concepts tbody tr")).to_contain_text(["below skin_distortion"])
        page.click("#grammar summary")
        expect(page.locator("#grammar pre")).to_contain_text("#JSGF")
        page.reload()
        expect(page.locator("#pending")).to_contain_text("skin_ulcer")


def test_the_pedigree_grows_and_the_tasks_change_state(browser, server):
    with Visitor(browser, server, "Family history of cancer") as visitor:
        pedigree, plan = visitor.page.locator("#pedigree svg"), visitor.page.locator("#plan svg")
        visitor.inspect()
        expect(plan).to_have_accessible_name(re.compile("about_you in progress, .*family dormant"))
        visitor.say("I'm a 41 year old woman", "no", "no", "no", "my mother had ovarian cancer at 45")
        expect(plan).to_have_accessible_name(re.compile("about_you completed, .*family in progress"))
        expect(pedigree).to_contain_text("ovarian 45")
        expect(pedigree).not_to_contain_text("brother")
        visitor.say("my brother had bowel cancer at 50")
        expect(pedigree).to_contain_text("brother")


def test_a_change_to_a_family_is_pending_alone_and_facts_cite_their_turns(browser, server):
    with Visitor(browser, server, "Family history of cancer") as visitor:
        page = visitor.page
        visitor.say("I'm a 41 year old woman", "no", "no", "no", "my maternal aunt had bowel cancer at 40")
        visitor.say("my aunt had ovarian cancer", "yes, at 60", "maybe my mother had ovarian cancer")
        visitor.inspect()
        expect(page.locator("#pending tbody th")).to_have_text([re.compile(r"^relatives\.1\.")] * 3)
        expect(page.locator("#pending td").last).to_be_in_viewport(ratio=0.99)
        expect(page.locator("#pending")).to_contain_text("it was hedged")
        expect(page.locator("#facts tr", has_text="cancers.1.age")).to_contain_text('turn 7: "yes, at 60"')
        expect(page.locator("#reading .taken", has_text="my mother")).to_contain_text("relation = mother")


def test_new_settings_replay_the_replies(browser, server):
    with Visitor(browser, server, "Breast cancer referral") as visitor:
        page = visitor.page
        visitor.say("35", "female")
        visitor.inspect()
        old, concepts = visitor.id, page.locator("#concepts tbody tr")
        page.click("#concepts summary")
        expect(concepts.filter(has_text="skin dimpling").first).to_be_visible()
        page.get_by_label("Tolerance").select_option("1")
        page.get_by_label("Verification").select_option("none")
        visitor.button("Apply").click()
        expect(page.locator("#inspector-status")).to_contain_text("2 replies were replayed")
        expect(visitor.prompts.nth(1)).not_to_contain_text("35")
        assert visitor.id != old
        expect(concepts).to_have_text([re.compile("nipple deformity .this question")])
        page.get_by_label("Filter concepts").fill("armpit lump")
        expect(concepts.first).to_contain_text(re.compile("^axillary lump.*needs tolerance 2"))
        saved = server.client.get(f"/api/dialogues/{visitor.id}/exports/json").json()
        assert saved["settings"] == {"tolerance": 1, "verify": "none", "strict": False, "pace": "stepwise"}
        assert saved["facts"] == {"age": 35, "sex": "female"}


def test_nothing_is_shown_before_sign_in(browser, server):
    with Visitor(browser, server, "Diabetes log") as visitor:
        visitor.inspect()
        visitor.say("2001", "1111")
        expect(visitor.page.locator("#panels details > div")).to_have_text(["Hidden until the caller signs in."] * 9)
        expect(visitor.button("Save as script")).to_be_disabled()
        visitor.say("5836")
        expect(visitor.page.locator("#facts")).to_contain_text("17.5")
        assert "5836" not in visitor.page.inner_text("body")


def test_edits_are_picked_up_and_the_saved_script_passes(browser, tmp_path, cli):
    plan = write_plan(tmp_path, BICYCLE_PLAN, BICYCLE_FAULTS)
    with Server(tmp_path, plan) as server, Visitor(browser, server) as visitor:
        page, problems = visitor.page, visitor.page.locator("#problems")
        visitor.say("road", "9 kg")
        visitor.inspect()

        edit(plan, "{concept: worn pad}", "{concept: worn pda}")
        line = plan.read_text().partition("worn pda")[0].count("\n") + 1
        expect(problems).to_contain_text(re.compile(f"^plan.yaml:{line}: error: .*worn pda"))
        visitor.say("it has a flat tyre")

        edit(plan, "subject: the bicycle", "subject: the tandem")
        edit(plan, "{concept: worn pda}", "{concept: worn pad}")
        expect(visitor.prompts.first).to_contain_text("the tandem")
        expect(page.locator("#inspector-status")).to_contain_text("edited. 3 replies were replayed")
        expect(problems).to_be_empty()

        earlier = visitor.download(visitor.button("Save as script"), tmp_path)
        visitor.say("repeat")
        edit(tmp_path / "test.owl", "thin pad", "bald block")
        expect(page.locator("#inspector-status")).to_contain_text("4 replies were replayed")
        visitor.say("it has a bald block")
        assert visitor.stored["turn"]["facts"] == {"kind": "road", "weight": 9, "puncture": True, "pad": True}

        script = visitor.download(visitor.button("Save as script"), tmp_path)
        expect(page.locator("#inspector-status")).to_contain_text("beside plan.yaml")

        page.goto(f"{server.url}/docs")
        page.locator(".opblock-post", has=page.locator("[data-path='/api/dialogues']")).click()
        expect(page.locator(".body-param__example, textarea").first).to_contain_text('"domain": "bicycle')
    assert earlier.name != script.name
    assert "U: it has a bald block" in script.read_text()
    assert cli("test", script).returncode == 0


def test_undoing_a_setting_restores_the_dialogue_and_a_choice_waits_to_be_applied(browser, server):
    with Visitor(browser, server, "Breast cancer referral") as visitor:
        page, status = visitor.page, visitor.page.locator("#inspector-status")
        visitor.say("35", "female")
        visitor.inspect()
        page.get_by_label("Verification").select_option("explicit")
        visitor.say("no and her dog is blue")
        expect(page.locator("#reading .unread").last).to_contain_text("not in the vocabulary")
        expect(page.locator("#unapplied")).to_be_visible()
        assert visitor.replies.last.evaluate("line => getComputedStyle(line, '::before').content").startswith('"3"')
        before = visitor.stored["turn"]
        visitor.button("Apply").click()
        expect(status).to_contain_text("1 of 3")
        page.go_back()
        visitor.button("Go on: Breast cancer referral").click()
        expect(page.locator("#unreplayed")).to_contain_text("2 replies kept")
        page.reload()
        expect(page.locator("#unreplayed")).to_contain_text("2 replies kept")
        visitor.tap("Yes")
        visitor.tap("Send “female”")
        page.get_by_label("Verification").select_option("adaptive")
        visitor.button("Apply").click()
        expect(status).to_contain_text("3 of 4")
        assert visitor.stored["turn"] == before
        page.get_by_label("Pace").select_option("brief")
        expect(status).to_be_empty()


def test_an_error_is_in_sight_and_a_page_reload_after_an_edit_goes_on(browser, tmp_path):
    plan = write_plan(tmp_path, BICYCLE_PLAN, BICYCLE_FAULTS)
    with Server(tmp_path, plan) as server, Visitor(browser, server, **PHONE) as visitor:
        page, status = visitor.page, visitor.page.locator("#inspector-status")
        visitor.say("road", "9 kg", "no")
        visitor.inspect()
        page.locator("#grammar").scroll_into_view_if_needed()
        edit(plan, "[3, 40]", "[3, 40")
        expect(page.locator("#problems .error")).to_be_in_viewport(ratio=0.99)
        line = plan.read_text().partition("[3, 40")[0].count("\n") + 1
        expect(page.locator("#problems .error")).to_contain_text(f"plan.yaml:{line}: error")

        id = visitor.id
        page.goto(f"{server.url}/api/domains")
        edit(plan, "[3, 40,", "[3, 40],")
        edit(plan, "road", "racing")
        assert server.client.post(f"/inspector/dialogues/{id}/reload").json()["reloaded"]
        page.go_back()
        expect(status).to_contain_text("1 of 3")
        edit(plan, "racing", "road")
        expect(status).to_contain_text("edited. 3 replies were replayed")
        assert visitor.stored["turn"]["facts"] == {"kind": "road", "weight": 9, "puncture": False, "slow": False}


def test_with_a_token_only_the_operator_has_the_switch(browser, tmp_path):
    with Server(tmp_path, "breast-referral", "--pace", "stepwise", env={"ONTOVOX_TOKEN": CALLERS_TOKEN}) as server:
        for password, switches in ((CALLERS_TOKEN, 0), (OPERATOR_TOKEN, 1)):
            with Visitor(browser, server, http_credentials={"username": "", "password": password}) as visitor:
                visitor.say("35")
                expect(visitor.page.get_by_role("switch", name="Inspector")).to_have_count(switches)
