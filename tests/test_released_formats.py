"""Everything in saved/ was written by release 0.1.0."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest

from ontovox import load
from ontovox.api.loading import bundled_domains
from ontovox.dialogue.policy import register_features
from ontovox.dialogue.policy_file import read_policy
from ontovox.research.simulation.channel import ErrorChannel
from ontovox.research.simulation.dialogues import Setup
from ontovox.research.simulation.runner import simulate
from ontovox.server.live import Live
from ontovox.server.service import Service
from ontovox.store import Store
from ontovox.store.clinic import Clinic

SAVED = Path(__file__).parent / "saved"
CALLS = [json.loads(line) for line in (SAVED / "store-1.jsonl").read_text(encoding="utf-8").splitlines()]


@pytest.fixture
def service(tmp_path):
    with closing(sqlite3.connect(tmp_path / "store.db")) as connection:
        connection.executescript((SAVED / "store-1.sql").read_text(encoding="utf-8"))
    with closing(Store(str(tmp_path / "store.db"))) as store:
        yield Service({name: load(name) for name in bundled_domains()}, store)


@pytest.mark.parametrize("call", CALLS, ids=range(len(CALLS)))
def test_a_stored_dialogue_opens_whole_and_goes_on(service, call):
    document = service.document(call["id"])
    assert (document["facts"], document["transcript"]) == (call["facts"], call["transcript"])
    assert service.latest(call["id"]).turn == call["turn"]
    assert service.reply(call["id"], call["next"]).items() >= call["then"].items()


def test_a_stored_patient_keeps_their_pin_readings_and_alerts(service):
    patient = service.store.register.sign_in("2001", "7391")
    assert {"systolic": 190, "diastolic": 110}.items() <= patient.history[0][1].items()
    assert "severe_reading" in [alert["name"] for alert in Clinic(service.store, service.domains).alerts()]


def test_a_policy_of_the_first_format_makes_the_moves_that_it_made(monkeypatch):
    # That release took a correction that changed nothing on trust, which was the dialogue's doing and not the policy's.
    monkeypatch.setattr("ontovox.dialogue.confirming._is_heard_number", lambda update, claim: False)
    policy = json.loads((SAVED / "policy-1.json").read_text(encoding="utf-8"))
    acts = simulate(Setup("diabetes-log", ErrorChannel(repeats=0), policy=policy), 300).measures()["system_acts"]
    assert acts == {"amend": 24, "ask": 304, "ask_several": 814, "confirm": 121, "review": 404}


@pytest.mark.parametrize("name", ["campus", "directions"])
def test_a_policy_fits_a_plan_that_has_gained_items_and_keeps_each_weight_with_its_item(name):
    path, model = SAVED / f"policy-1-{name}.json", load(name).model
    added = register_features(model, [item for item, _ in model.plan.added_items])
    saved = json.loads(path.read_text(encoding="utf-8"))["networks"]
    assert added and saved
    for choice, network in read_policy(path, model).networks.items():
        for row, before in zip(network.hidden, saved[choice]["hidden"], strict=True):
            assert [weight for at, weight in enumerate(row) if at not in added] == [*before, 0, 0, 0, 0]
            assert not any(row[at] for at in added)
    assert load(name).start(policy=path).turn.move == "ask"


def test_a_family_policy_learned_by_release_0_2_still_fits():
    assert load("genetic-risk").start(policy=SAVED / "policy-2-genetic-risk.json").turn.move == "ask"


def test_a_stored_dialogue_goes_on_though_its_words_now_also_fill_added_items():
    known = {"age": 45, "sex": "female", "own_cancer": False, "known_mutation": False, "jewish_ancestry": False}
    domain = load("genetic-risk")
    earlier = domain.start(known=known)
    turn = earlier.reply("my dad had lung cancer at 60").as_json()
    del turn["facts"]["relatives"][0]["cancers"][0]["diagnosis"]
    live = Live("its id", domain.start(known=known), None)
    live.follow([SimpleNamespace(number=1, event=earlier.log[1].as_given(), turn=turn)])
    assert live.dialogue.turn.facts["relatives"][0]["cancers"][0]["diagnosis"] == "lung cancer"
