"""The routes behind the web page and its inspector."""

import random
import re

import pytest
from authors import CALLERS_TOKEN, Author, edit
from building import classes, owl, write_plan
from conftest import BICYCLE_FAULTS, BICYCLE_PLAN
from fastapi.testclient import TestClient
from serving import OPERATOR, OPERATOR_TOKEN, enrol, rows
from sqlalchemy import func, select

from ontovox.scripts.playback import demo_scripts, play
from ontovox.scripts.reader import read_script
from ontovox.server.app import create_app
from ontovox.server.guards import Access
from ontovox.server.page import DONT_KNOW, STATIC, quick_answers
from ontovox.store.schema import alerts, readings

PARTS = [("GET", ""), ("GET", "/concepts"), ("GET", "/grammar"), ("GET", "/script")]


@pytest.fixture
def serve(tmp_path, request):
    def start(domain, token=None):
        app = create_app([domain], f"sqlite:///{tmp_path / 'store.sqlite'}", Access(token, OPERATOR_TOKEN))
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        client = TestClient(app, "http://localhost", headers=headers).__enter__()
        request.addfinalizer(lambda: client.__exit__(None, None, None))
        return Author(client, *app.state.service.domains)

    return start


@pytest.fixture
def plan(tmp_path):
    return write_plan(tmp_path, BICYCLE_PLAN, BICYCLE_FAULTS)


def test_the_page_has_no_outside_asset_markup_sink_or_cloud_recogniser():
    for path in STATIC.iterdir():
        text = path.read_text().replace("http://www.w3.org/2000/svg", "")
        assert not re.search(r"https?://|innerHTML|insertAdjacentHTML|SpeechRecognition", text), path.name


@pytest.mark.parametrize("name", ["index.html", "missing.js", "..%2Fpage.py", "%00"])
def test_only_assets_are_served(serve, plan, name):
    assert serve(plan).client.get(f"/static/{name}").status_code == 404


def test_every_quick_answer_is_understood_and_dont_know_is_never_no():
    offered = 0
    for path in demo_scripts().values():
        playback = play(read_script(path))
        options, events = playback.dialogue.options, playback.dialogue.events
        for turn in random.Random(path.name).sample(range(len(events)), min(3, len(events))):
            for answer in quick_answers(playback.domain.replay(options, events[:turn])):
                dialogue = playback.domain.replay(options, events[:turn])
                before = dialogue.turn
                after = dialogue.reply(answer)
                offered += 1
                assert after.understood, (before.say, answer)
                if answer == DONT_KNOW:
                    assert not [name for name in before.about if after.facts.get(name) is False], before.say
    assert offered > 100


def test_before_sign_in_the_inspector_gives_only_the_settings(serve):
    author = serve("diabetes-log")
    enrol(author.store, record={"glucose_limit": 17.5})
    author.talk("2001", "1111")
    settings = {"tolerance": 4, "verify": "adaptive", "pace": "stepwise"}
    assert author.ask("GET", "").json() == {"settings": settings, "signed_in": False}
    assert [author.ask(*part).status_code for part in PARTS[1:]] == [403] * 3


def test_a_caller_of_a_server_with_a_token_cannot_inspect_or_reload(serve, plan, tmp_path):
    author = serve(plan, CALLERS_TOKEN)
    author.talk("road")
    edit(plan, "worn pad}", "worn pda}")
    for part in [*PARTS, ("GET", "/kept?earlier=x"), ("POST", "/reload"), ("POST", "/replay")]:
        assert author.ask(*part, json={}).status_code == 401
        allowed = author.ask(*part, json={}, headers=OPERATOR)
        assert allowed.status_code == 200
        assert tmp_path.name not in allowed.text


@pytest.mark.parametrize("options", [{}, {"known": {"patient": "2001"}}], ids=["by PIN", "vouched for"])
def test_replaying_neither_skips_the_pin_nor_repeats_a_reading(serve, options):
    author = serve("diabetes-log")
    enrol(author.store)
    author.client.headers.update(OPERATOR)
    author.talk(*([] if options else ["2001", "5836"]), "80 kilos", "3.2 millimoles", **options)
    turn, note = author.replay(tolerance=2)
    assert (turn["about"], turn["facts"]) == (["patient"], {})
    assert note.startswith("Sign in again")
    with author.store.engine.connect() as connection:
        assert [connection.scalar(select(func.count()).select_from(table)) for table in (readings, alerts)] == [1, 1]


def test_a_replay_shares_its_alerts_with_the_dialogue_that_it_replays(serve, plan):
    warnings = "".join(
        f"  - {{action: {n}_alarm, trigger: {n}, say: Stop., alert: A {n}.}}\n" for n in ("pad", "cable")
    )
    edit(plan, "  - decision: job", f"{warnings}  - decision: job")
    author = serve(plan)
    author.talk("it has a worn pad", verify="none")
    with author.store.writing() as connection:
        connection.execute(alerts.update().values(acknowledged_by="the workshop"))
    for verify in ("none", "explicit", "none"):
        author.id = author.ask("POST", "/replay", json={"verify": verify}).json()["id"]
    author.client.post(f"/api/dialogues/{author.id}/replies", json={"text": "it has a snapped cable"})
    stored = [(row.name, row.acknowledged_by) for row in rows(author.store, alerts)]
    assert stored == [("pad_alarm", "the workshop"), ("cable_alarm", None)]


def test_a_replay_after_an_edit_reads_the_replies_afresh(serve, plan):
    author = serve(plan)
    author.talk("tandem")
    edit(plan, "road", "tandem")
    assert author.reload()["reloaded"]
    assert author.replay()[0]["facts"] == {"kind": "tandem"}


def test_a_reply_is_replayed_only_to_the_question_that_it_answered(serve, plan):
    author = serve(plan)
    author.talk("road", "9 kg", "no", "yes")
    edit(
        plan, "[kind, weight, puncture, slow, pad, cable, squeak]", "[pad, weight, kind, squeak, puncture, slow, cable]"
    )
    assert author.reload()["reloaded"]
    turn, note = author.replay()
    assert (turn["about"], turn["facts"]) == (["squeak"], {"kind": "road", "weight": 9, "pad": True})
    assert note.startswith("3 of 4")


def test_a_yes_to_a_question_is_not_replayed_as_a_confirmation(serve, plan):
    author = serve(plan)
    author.talk("road", "9 kg", "yes")
    turn, _ = author.replay(verify="explicit")
    assert (turn["move"], turn["facts"]) == ("confirm", {})


@pytest.mark.parametrize("name", ["family-4", "family-corrections", "homey-4", "referral"])
def test_a_whole_dialogue_replays_and_its_script_passes(serve, tmp_path, name):
    dialogue = play(read_script(demo_scripts()[name])).dialogue
    author = serve(dialogue.model.plan.name)
    author.talk(*(exchange.as_given() for exchange in dialogue.log[1:]), **dialogue.options)
    turn, note = author.replay()
    assert turn["say"] == dialogue.turn.say
    assert note.startswith(f"{len(dialogue.events)} replies")
    assert saved_script_failure(author, tmp_path) is None


def saved_script_failure(author, folder):
    script = author.ask("GET", "/script").json()
    (folder / script["name"]).write_text(script["text"])
    return play(read_script(folder / script["name"])).failure


@pytest.mark.parametrize("domain", ["diabetes-log", "hypertension-log"])
@pytest.mark.parametrize("patient", ["2001", "1001"], ids=["own id", "the id of a sample patient"])
def test_the_script_of_a_signed_in_caller_passes_without_the_pin(serve, tmp_path, domain, patient):
    author = serve(domain)
    enrol(author.store, patient)
    author.talk(patient, "5836")
    assert "give an answer first" in author.ask("GET", "/script").json()["error"]
    author.talk(patient, "1111", "5836", "my weight is 80 kilos", "my pressure is 130 over 80", "7")
    assert "5836" not in author.ask("GET", "/script").text
    assert saved_script_failure(author, tmp_path) is None


def test_nothing_is_reloaded_until_a_file_of_the_domain_changes(serve, plan, tmp_path):
    author = serve(plan)
    author.talk("road")
    first = author.reload()
    (tmp_path / "other.yaml").write_text("name: other")
    assert (first["reloaded"], author.reload()) == (False, first)
    edit(plan, "the bicycle", "the tandem")
    second = author.reload()
    assert second["reloaded"]
    assert author.reload() == second | {"reloaded": False} != first


@pytest.mark.parametrize(
    ("file", "old", "new", "expected"),
    [
        ("plan.yaml", "range: [3, 40]", "range: [3, 40", r"plan.yaml:\d+ "),
        ("plan.yaml", "name: bicycle", "name: tandem", "plan.yaml restart the server"),
        ("plan.yaml", "test.owl", "lost.owl", r"plan.yaml:\d+ cannot find the ontology"),
        ("test.owl", "</rdf:RDF>", "</rdf:RFD>", r"test.owl:\d+ "),
    ],
)
def test_a_mistake_is_placed_and_the_last_good_version_stays(serve, plan, file, old, new, expected):
    author = serve(plan)
    author.talk("road")
    edit(plan.with_name(file), old, new)
    for _ in range(2):
        answer = author.reload()
        assert not answer["reloaded"]
        assert re.match(expected, "{place} {cause}".format(**answer["problems"][0]))
    author.talk("road", "9 kg")
    edit(plan.with_name(file), new, old)
    answer = author.reload()
    assert (answer["reloaded"], answer["problems"]) == (True, [])


def test_included_plans_imports_and_files_that_were_missing_are_watched(serve, plan, tmp_path):
    author = serve(plan)
    author.talk()
    (tmp_path / "parts").mkdir()
    edit(plan, "tasks:\n", "tasks:\n  - {plan: first, include: parts/bell.yaml}\n")
    assert "cannot find the plan" in author.reload()["problems"][0]["cause"]
    part = tmp_path / "parts" / "bell.yaml"
    part.write_text("data:\n  gears: {type: integr}\ntasks:\n  - {enquiry: count, ask: [gears]}\n")
    assert author.reload()["problems"][0]["place"] == "parts/bell.yaml:2"
    edit(part, "integr", "integer, range: [1, 30]")
    assert author.reload()["reloaded"]
    edit(part, "30]", "30], question: How many gears?")
    assert author.reload()["reloaded"]
    assert author.replay()[0]["say"] == "How many gears?"

    imports = (
        '<owl:Ontology rdf:about="urn:top"><owl:imports rdf:resource="http://example.org/more.owl"/></owl:Ontology>'
    )
    edit(tmp_path / "test.owl", "</rdf:RDF>", f"{imports}</rdf:RDF>")
    assert author.reload()["problems"][0]["kind"] == "warning"
    (tmp_path / "more.owl").write_text(owl(classes({"thorn puncture": "puncture"})))
    assert author.reload()["problems"] == []
    author.talk()
    assert "thorn puncture" in author.ask("GET", "/concepts").text


def test_a_dialogue_that_its_plan_has_left_behind_can_still_be_read(serve, plan):
    author = serve(plan)
    author.talk("road")
    edit(plan, "road", "racing")
    author.reload()
    view = author.client.get(f"/page/dialogues/{author.id}").json()
    assert (view["done"], view["transcript"][1]["text"]) == (True, "road")
    assert "has changed" in view["notice"]


@pytest.mark.parametrize("settings", [{"tolerance": 9}, {"verify": "often"}, {"known": {}}, []])
def test_bad_settings_are_refused(serve, plan, settings):
    author = serve(plan)
    author.talk()
    assert author.ask("POST", "/replay", json=settings).status_code == 400
