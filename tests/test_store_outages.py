"""Advice reaches the person, and the alert the store, whatever has happened to the store."""

import json
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, contextmanager

import pytest
from clinic_cases import PIN, SUGAR, bundled
from fastapi.testclient import TestClient
from listening import eventually
from serving import enrol, everything_in, rows
from sqlalchemy import event
from sqlalchemy.exc import OperationalError

from ontovox.api.untaken import IF_URGENT, NOT_SAVED, NOT_TAKEN
from ontovox.server import rescue
from ontovox.server.app import create_app
from ontovox.server.guards import Access
from ontovox.store import Store
from ontovox.store.schema import alerts, patients, readings

HYPO = "2.1 mmol/L"
EMERGENCY = "I think I'm having a heart attack"


class Caller:
    def __init__(self, client):
        self.client, self.service = client, client.app.state.service
        self.store = self.service.store
        self.id = client.post("/api/dialogues", json={"domain": SUGAR}).json()["id"]

    def say(self, text, **more):
        return self.client.post(f"/api/dialogues/{self.id}/replies", json={"text": text, **more})

    def phone(self, turn, words, mode="voice"):
        return self.client.post(f"/vxml/calls/{self.id}/{turn}", data={"utterance": words, "inputmode": mode})

    def reach_glucose(self):
        for text in ("2001", PIN, "80 kilos"):
            answer = self.say(text).json()
        assert "glucose" in answer["turn"]["about"]
        return answer["number"]

    def alerts(self):
        assert self.client.app.state.rescue.backlog.drain(60)
        return rows(self.store, alerts)

    @contextmanager
    def outage(self, reads_fail=True):
        def fail(connection, cursor, statement, *_):
            if reads_fail or not statement.startswith("SELECT"):
                raise OperationalError("", {}, OSError())

        event.listen(self.store.engine, "before_cursor_execute", fail)
        try:
            yield
        finally:
            event.remove(self.store.engine, "before_cursor_execute", fail)


@pytest.fixture
def caller(store_url):
    enrol(store_url)
    with TestClient(create_app(bundled(), store_url, Access()), base_url="http://localhost") as client:
        yield Caller(client)


@pytest.fixture(scope="module")
def hypo_advice():
    dialogue = bundled()[SUGAR].start(known={"patient": "2001"}, at="glucose")
    dialogue.reply(HYPO)
    assert "15 minutes" in dialogue.urgent_advice
    return dialogue.urgent_advice


@pytest.mark.parametrize("numbered", [True, False])
@pytest.mark.parametrize(("cached", "reads_fail"), [(True, True), (True, False), (False, False)])
def test_a_low_reading_gets_its_advice_and_a_retry_doubles_nothing(caller, hypo_advice, cached, reads_fail, numbered):
    number = caller.reach_glucose()
    turn = {"turn": number} if numbered else {}
    if not cached:
        caller.service.cache.forget(caller.id)
    with caller.outage(reads_fail):
        for _ in range(2):
            failed = caller.say(HYPO, **turn)
            assert (failed.status_code, failed.json()["say"]) == (503, f"{hypo_advice} {NOT_SAVED}")
    raised = caller.alerts()
    assert {(alert.patient, "2.1" in alert.text) for alert in raised} == {("2001", True)}
    assert caller.say(HYPO, **turn).json()["number"] == 4
    assert caller.alerts() == raised
    assert [row.facts["glucose"] for row in rows(caller.store, readings)] == [2.1]


@pytest.mark.parametrize("cached", [True, False])
def test_an_emergency_gets_advice_even_if_the_dialogue_cannot_be_loaded(caller, cached):
    turn = caller.reach_glucose()
    if not cached:
        caller.service.cache.forget(caller.id)
    with caller.outage():
        failed = caller.say(EMERGENCY, turn=turn).json()
    assert failed["emergency"] and "emergency services" in failed["advice"] and NOT_SAVED in failed["say"]
    [alert] = caller.alerts()
    assert (alert.patient, alert.severity, "heart attack" in alert.text) == ("2001", "emergency", True)
    assert caller.say(EMERGENCY, turn=turn).json()["turn"]["emergency"] == failed["emergency"]
    assert len(caller.alerts()) == 1


def test_any_other_reply_is_told_that_it_was_not_saved(caller):
    turn = caller.reach_glucose()
    with caller.outage():
        assert caller.say("6.5", turn=turn).json()["say"] == f"{NOT_SAVED} {IF_URGENT}"
    assert caller.alerts() == []


def test_an_outage_does_not_tell_a_right_pin_from_a_wrong_one(caller):
    caller.say("2001")
    with caller.outage(reads_fail=False):
        assert caller.say(PIN, turn=1).json() == caller.say("1111", turn=1).json()
        assert caller.say(f"{PIN} {EMERGENCY}", turn=1).json()["emergency"]
    [alert] = caller.alerts()
    assert (alert.patient, alert.claimed, PIN in alert.text) == (None, "2001", False)
    assert rows(caller.store, patients)[0].wrong_pins == 0


def test_a_pin_is_not_in_an_alert_that_waited_for_the_store(caller):
    turn = caller.reach_glucose()
    with caller.outage():
        caller.say(f"{PIN}. {EMERGENCY}", turn=turn)
    assert [("heart attack" in alert.text, PIN in alert.text) for alert in caller.alerts()] == [(True, False)]


@pytest.mark.parametrize("text", [EMERGENCY, f"{PIN}. {EMERGENCY}"])
def test_a_repeat_of_an_emergency_gets_the_stored_answer_with_no_pin_in_it(caller, text):
    turn = caller.reach_glucose()
    caller.service.cache.forget(caller.id)
    first = caller.say(text, turn=turn).json()
    assert first["turn"]["emergency"] and caller.say(text, turn=turn).json() == first
    assert [PIN in alert.text for alert in caller.alerts()] == [False]


def test_an_emergency_is_not_taken_for_a_repeat_of_the_pin(caller):
    caller.reach_glucose()
    refused = caller.say(EMERGENCY, turn=1)
    assert (refused.status_code, bool(refused.json()["advice"]), len(caller.alerts())) == (409, True, 1)


@pytest.mark.parametrize("how", ["finished", "hung up", "answered", "no longer served", "too long"])
def test_an_emergency_in_a_refused_reply_gets_advice_and_an_alert(caller, how):
    turn, text = caller.reach_glucose(), EMERGENCY
    if how == "finished":
        assert caller.say("stop").json()["turn"]["done"]
        turn += 1
    elif how == "hung up":
        caller.service.hang_up(caller.id)
    elif how == "answered":
        caller.say("6.5")
    elif how == "no longer served":
        del caller.service.domains[SUGAR]
    else:
        text = f"{'well ' * 500}. {EMERGENCY}"
    for _ in range(2):
        refused = caller.say(text, turn=turn)
        assert refused.status_code == (400 if how == "too long" else 409)
        assert "emergency services" in refused.json()["advice"] and NOT_TAKEN in refused.json()["say"]
    assert [(alert.patient, alert.severity) for alert in caller.alerts()] == [("2001", "emergency")]
    assert list(caller.say("hello " * 400, turn=turn).json()) == ["error"]


def test_an_emergency_said_to_no_dialogue_gets_advice_and_stores_nothing(caller):
    caller.id, before = "no-such-id", everything_in(caller.store)
    refused = caller.say(EMERGENCY)
    assert (refused.status_code, bool(refused.json()["advice"])) == (404, True)
    assert (caller.alerts(), everything_in(caller.store)) == ([], before)


@pytest.mark.parametrize(("words", "mode"), [("two point one millimoles per litre", "voice"), ("2 * 1", "dtmf")])
def test_a_telephone_caller_hears_the_advice(caller, words, mode):
    turn = caller.reach_glucose()
    with caller.outage():
        played = caller.phone(turn, words, mode)
        assert caller.client.get(f"/vxml/{SUGAR}").status_code == 200
    assert (played.status_code, "15 minutes" in played.text, NOT_SAVED in played.text) == (200, True, True)
    assert {alert.patient for alert in caller.alerts()} == {"2001"}


def test_a_telephone_caller_hears_it_from_a_worker_that_never_saw_the_call(caller):
    turn = caller.reach_glucose()
    caller.service.cache.forget(caller.id)
    with caller.outage():
        played = caller.phone(turn, EMERGENCY)
    assert (played.status_code, NOT_SAVED in played.text, IF_URGENT in played.text) == (200, True, False)
    assert [alert.severity for alert in caller.alerts()] == ["emergency"]


@contextmanager
def locked(path):
    with closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


@pytest.mark.parametrize("store_url", ["sqlite"], indirect=True)
@pytest.mark.parametrize("numbered", [True, False])
def test_advice_does_not_wait_for_a_locked_store(caller, hypo_advice, monkeypatch, numbered):
    number = caller.reach_glucose()
    turn = {"turn": number} if numbered else {}
    with monkeypatch.context() as patch, locked(caller.store.name):
        patch.setattr(rescue, "PATIENCE_SECONDS", 0.5)
        began = time.monotonic()
        assert caller.say(HYPO, **turn).json()["advice"] == hypo_advice
        assert time.monotonic() - began < 10
    raised = [alert.name for alert in caller.alerts()]
    assert caller.say(HYPO, **turn).json()["number"] == 4
    assert raised and [alert.name for alert in caller.alerts()] == raised


@contextmanager
def terminal(folder, *arguments):
    command = [sys.executable, "-m", "ontovox", "chat", SUGAR, "--json", "--store", "store.sqlite", *arguments]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, cwd=folder, text=True, **pipes) as process:

        def say(text):
            print(json.dumps({"text": text}), file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())

        process.stdout.readline()
        yield say, process


def alter(path, statement):
    with closing(sqlite3.connect(path)) as connection:
        connection.execute(statement)


@pytest.mark.parametrize("returns", [True, False])
def test_a_terminal_gives_the_advice_and_saves_when_it_can(tmp_path, hypo_advice, returns):
    enrol(path := str(tmp_path / "store.sqlite"))
    with terminal(tmp_path, "--patient", "2001") as (say, process), closing(Store(path)) as store:
        say("80 kilos")
        alter(path, "ALTER TABLE readings RENAME TO elsewhere")
        said = say(HYPO)["say"]
        assert hypo_advice in said and said.endswith(NOT_SAVED)
        if returns:
            alter(path, "ALTER TABLE elsewhere RENAME TO readings")
        errors = process.communicate()[1]
        assert (process.returncode, "were not saved" in errors) == ((0, False) if returns else (2, True))
        assert bool(rows(store, alerts)) == returns
        assert not returns or rows(store, readings)[0].facts["glucose"] == 2.1


def test_a_terminal_gives_advice_at_the_pin_when_nobody_can_be_signed_in(tmp_path):
    enrol(path := str(tmp_path / "store.sqlite"))
    with terminal(tmp_path) as (say, _), closing(Store(path)) as store:
        say("2001")
        alter(path, "ALTER TABLE patients RENAME TO elsewhere")
        assert "not available" in say(PIN)["error"]
        turn = say(f"{PIN} {EMERGENCY}")
        assert turn["emergency"] and NOT_SAVED in turn["say"]
        alter(path, "ALTER TABLE elsewhere RENAME TO patients")
        assert [alert.claimed for alert in eventually(lambda: rows(store, alerts))] == ["2001"]
        assert say(PIN)["facts"]["patient"] == "2001"
        assert [alert.patient for alert in rows(store, alerts)] == ["2001"]


def test_the_advice_for_an_emergency_cannot_be_interrupted(caller):
    assert '<prompt bargein="false"><mark' in caller.phone(caller.reach_glucose(), EMERGENCY).text
