"""A stored dialogue goes on from what was stored, whatever a replay would now make of its replies.

Release 0.2.0 wrote saved/store-2-unfinished.sql. With it are each dialogue's last turn, and what that release made of
one more reply.
"""

import json
import sqlite3
from contextlib import closing
from functools import cache
from pathlib import Path

import pytest
from building import build_domain

import ontovox
from ontovox.api.loading import bundled_domains
from ontovox.api.stored_turns import as_json, has_the_answers
from ontovox.language import PatternReader
from ontovox.server.errors import Conflict
from ontovox.server.live import Live
from ontovox.server.service import Service
from ontovox.store import Store
from ontovox.store.clinic import Clinic
from ontovox.store.dialogues import StoredTurn

SAVED = Path(__file__).parent / "saved" / "store-2-unfinished"
CALLS = [json.loads(line) for line in SAVED.with_suffix(".jsonl").read_text(encoding="utf-8").splitlines()]
OWN_HISTORY = {"age": 40, "sex": "female", "own_cancer": False, "known_mutation": False, "jewish_ancestry": False}
OVEN = {
    "name": "oven",
    "data": {"heat": {"type": "integer", "range": [0, 400]}, "lit": {"type": "boolean"}, "clean": {"type": "boolean"}},
    "tasks": [{"enquiry": "look", "ask": ["heat", "lit", "clean"]}],
}

load = cache(ontovox.load)


@pytest.fixture
def service(tmp_path):
    with closing(sqlite3.connect(tmp_path / "store.db")) as connection:
        connection.executescript(SAVED.with_suffix(".sql").read_text(encoding="utf-8"))
    with closing(Store(str(tmp_path / "store.db"))) as store:
        yield Service({name: load(name) for name in bundled_domains()}, store)


def misread(patch, meaning):
    """The reader makes `meaning` of every reply but those of signing in, which are read at the lowest tolerance."""
    read = PatternReader.read

    def instead(self, text, expectation, strict=False):
        if expectation.tolerance == 1:
            return read(self, text, expectation, strict)
        reading = read(self, meaning, expectation, strict)
        reading.text = text
        return reading

    patch.setattr(PatternReader, "read", instead)


@pytest.mark.parametrize("meaning", [None, "flibble", "yes", "no", "2.5", "stop", "go back", "start again"])
@pytest.mark.parametrize("call", CALLS, ids=range(len(CALLS)))
def test_a_dialogue_of_release_0_2_goes_on_however_its_replies_are_now_read(service, call, meaning, monkeypatch):
    id, stored = call["id"], call["turn"]
    transcript = service.document(id)["transcript"]
    with service.live(id) as dialogue:
        alerts = dialogue.alerts
    service.cache.forget(id)
    with monkeypatch.context() as patch:
        if meaning:
            misread(patch, meaning)
        with service.live(id) as dialogue:
            model, turn = dialogue.model, dialogue.turn
            assert (turn.move, list(turn.about)) == (stored["move"], stored["about"])
            assert all(has_the_answers(model, getattr(turn, part), stored[part]) for part in ("facts", "pending"))
            assert dialogue.alerts == alerts
            assert load(model.plan.name).replay(*as_json([dialogue.options, dialogue.events])).turn == turn
    turn = service.reply(id, call["next"])
    assert all(has_the_answers(model, turn[part], call["then"][part]) for part in ("facts", "pending"))
    assert service.document(id)["transcript"][: len(transcript)] == transcript
    service.cache.forget(id)
    with service.live(id) as dialogue:
        assert as_json(dialogue.turn.facts) == turn["facts"]


def test_the_clinic_keeps_the_readings_that_were_stored(service, monkeypatch):
    clinic, call = Clinic(service.store, service.domains), CALLS[4]
    alerts = [(alert["name"], alert["text"]) for alert in clinic.alerts()]
    with monkeypatch.context() as patch:
        misread(patch, "35")
        with service.live(call["id"]):
            pass
    service.reply(call["id"], "pardon")
    assert [(alert["name"], alert["text"]) for alert in clinic.alerts()] == alerts
    assert call["turn"]["facts"]["weight"] == service.document(call["id"])["facts"]["weight"] == 80


def test_a_question_that_is_new_is_asked_after_the_stored_one(service):
    call = CALLS[2]
    assert call["turn"]["move"] == "review" and call["turn"]["facts"]["own_cancer"]
    assert service.reply(call["id"], "yes")["about"] == ["own_cancers"]


def resumed(domain, replies, monkeypatch, meaning="flibble", **options):
    """The dialogue as it was, and as it comes back from events that hold no reading."""
    dialogue = domain.start(**options)
    turns = [
        StoredTurn(n, {"text": said}, as_json(dialogue.reply(said).as_json())) for n, said in enumerate(replies, 1)
    ]
    live = Live("its id", domain.start(**options), None)
    with monkeypatch.context() as patch:
        misread(patch, meaning)
        live.follow(turns)
    return dialogue, live.dialogue


def test_a_restored_answer_keeps_its_source_and_can_be_taken_back(monkeypatch):
    was, now = resumed(load("breast-referral"), ["52", "she has a breast lump"], monkeypatch)
    assert now.explain("breast_lump") == 'said in turn 2: "she has a breast lump"' and not now.result.unread
    assert now.reply("go back").facts == was.reply("go back").facts == {"age": 52}


def test_a_yes_to_a_question_that_cannot_be_told_answers_no_other(monkeypatch):
    replies = ["my sister had ovarian cancer at 40", "my sister had bowel cancer at 50"]
    was, now = resumed(load("genetic-risk"), replies, monkeypatch, known=OWN_HISTORY)
    assert "the same sister" in was.turn.say
    turn = now.reply("no")
    assert (turn.understood, turn.facts, turn.pending) == (False, was.turn.facts, was.turn.pending)
    assert [said.words for said in now.result.unread] == ["no"]


def test_a_criterion_that_cannot_be_read_again_gives_no_wrong_list(monkeypatch):
    options = {"verify": "explicit"}
    was, now = resumed(load("campus"), ["which subjects have more than 6 credits"], monkeypatch, **options)
    assert now.turn.pending == was.turn.pending
    assert now.reply("yes").say.startswith("I cannot tell for")


@pytest.mark.parametrize("order", [["lit", "heat", "clean"], ["heat", "clean", "lit"]])
@pytest.mark.parametrize("replies", [[], ["200"]])
def test_a_plan_that_asks_in_another_order_still_takes_the_answer_to_the_stored_question(
    store, tmp_path, order, replies
):
    service = Service({"oven": build_domain(tmp_path, OVEN)}, store)
    id, _ = service.start("oven")
    for reply in replies:
        service.reply(id, reply)
    service.domains["oven"] = build_domain(tmp_path, OVEN | {"tasks": [{"enquiry": "look", "ask": order}]})
    turn = service.reply(id, "yes" if replies else "200")
    assert turn["facts"] == ({"heat": 200, "lit": True} if replies else {"heat": 200})


@pytest.mark.parametrize("heat", [{"type": "integer", "range": [0, 100]}, {"type": "boolean"}, {"derive": "2"}])
def test_a_plan_that_no_longer_takes_a_stored_answer_is_refused(store, tmp_path, heat):
    service = Service({"oven": build_domain(tmp_path, OVEN)}, store)
    id, _ = service.start("oven")
    service.reply(id, "200")
    tasks = [{"enquiry": "look", "ask": ["lit"] if "derive" in heat else ["heat", "lit"]}]
    service.domains["oven"] = build_domain(tmp_path, OVEN | {"data": OVEN["data"] | {"heat": heat}, "tasks": tasks})
    with pytest.raises(Conflict, match="the answer for heat no longer fits"):
        service.reply(id, "yes")
    assert service.document(id)["facts"] == {"heat": 200}
