import hashlib
import json
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import date, datetime

import pytest
from building import build_domain
from serving import enrol, everything_in, rows

import ontovox
from ontovox.api.events import Exchange
from ontovox.interchange import export, formats_for, saved
from ontovox.plan import clock
from ontovox.scripts.playback import demo_scripts, play
from ontovox.scripts.reader import read_script
from ontovox.server.errors import Conflict, NotFound
from ontovox.server.service import Service
from ontovox.store import Store, register
from ontovox.store.findings import Findings
from ontovox.store.schema import alerts, dialogues, now, patients, readings, turns

OVEN = """
name: oven
data:
  heat: {type: integer, range: [0, 400], question: "How hot is it?"}
  lit: {type: boolean}
  note: {type: text}
tasks:
  - {enquiry: look, ask: [heat, lit, note]}
  - decision: next
    after: [look]
    candidates: {bake: {for: [heat >= 180]}, wait: {otherwise: true}}
"""


@pytest.fixture(scope="module")
def diabetes():
    return ontovox.load("diabetes-log")


@pytest.fixture
def workers(store, referral, genetics, diabetes):
    return [Service({domain.name: domain for domain in (referral, genetics, diabetes)}, store) for _ in range(2)]


@pytest.fixture
def service(workers):
    return workers[0]


def run(service, domain, *replies, **options):
    id, turn = service.start(domain, **options)
    for reply in replies:
        turn = service.reply(id, reply)
    return id, turn


def call(service, *replies, caller="2001", **options):
    return run(service, "diabetes-log", *replies, caller=caller, **options)


def test_the_stored_document_is_the_engines_own(workers, genetics):
    known = {"age": 41, "sex": "female", "own_cancer": False, "known_mutation": False, "jewish_ancestry": False}
    (id, _), dialogue = workers[0].start("genetic-risk", known=known), genetics.start(known=known)
    times = {"saved_at": "", "turns": []}
    for number, said in enumerate(["my mother had breast cancer at 45", [("no", 0.9), ("now", None)], "", "\0é💙"]):
        assert workers[number % 2].reply(id, said) == dialogue.reply(said).as_json()
        assert workers[0].document(id) | times == saved(dialogue) | times
    elapsed = [observed["elapsed"] for observed in workers[0].document(id)["turns"]]
    assert len(elapsed) == 4 and elapsed == sorted(elapsed)


def timeless(document):
    return json.dumps(document | {"saved_at": "", "turns": [entry["turn"] for entry in document["turns"]]})


@pytest.mark.parametrize("name", demo_scripts())
def test_the_document_is_the_engines_own_after_every_turn_of_a_demo(tmp_path, name):
    played = play(read_script(demo_scripts()[name]))
    options, domain = played.dialogue.options, played.domain
    with closing(Store(str(tmp_path / "store.sqlite"))) as store:
        service, events = Service({domain.name: domain}, store), played.dialogue.events
        # The server does not know the sample patients.
        for event in [event for event in events if "facts" in event.get("sign_in", {})]:
            options, events = options | {"known": event["sign_in"]["facts"]}, events[events.index(event) + 1 :]
        events = [event for event in events if "sign_in" not in event]
        options = options | {"known": domain.clock(datetime.now()) | options["known"]}
        (id, _), dialogue = service.start(domain.name, **options), domain.start(**options)
        for number, event in enumerate(events):
            dialogue.apply(event)
            if number % 7 == 6:
                service.cache.take(id)
            service.take(id, dialogue.log[-1], number)
            assert timeless(service.document(id)) == timeless(saved(dialogue))


def test_a_late_turn_stores_no_more_of_the_document_than_an_early_one(store, tmp_path):
    items = {f"check{n}": {"type": "boolean"} for n in range(100, 200)}
    plan = {"name": "long", "data": items, "tasks": [{"enquiry": "all", "ask": list(items)}]}
    service = Service({"long": build_domain(tmp_path, json.dumps(plan))}, store)
    id, _ = run(service, "long", *["no"] * 99)
    sizes = [len(json.dumps(row.transcript)) for row in rows(store, turns)]
    assert max(sizes[80:]) < 1.5 * max(sizes[1:10]) and len(service.document(id)["sources"]) == 99


def test_a_repeat_gets_the_stored_answer_and_a_different_reply_is_refused(workers):
    id, _ = workers[0].start("breast-referral")
    first = workers[0].reply(id, "35", turn=0)
    workers[0].reply(id, "female", turn=1)
    assert workers[1].reply(id, "35", turn=0) == first
    for said, turn, cause in [("36", 0, "different reply"), ("no", 3, "no turn 3"), ("no", -1, "no turn -1")]:
        with pytest.raises(Conflict, match=cause):
            workers[1].reply(id, said, turn=turn)
    assert workers[0].latest(id).number == 2


@pytest.mark.parametrize("retry", [{"turn": 0}, {"key": "a"}])
def test_concurrent_copies_of_a_reply_are_applied_once(workers, retry):
    id, _ = workers[0].start("breast-referral", at="skin_ulcer")
    with ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(lambda worker: worker.take(id, Exchange("no", None, ""), **retry), workers * 4))
    assert answers == [workers[0].latest(id)] * 8
    assert answers[0].number == 1


def test_a_reply_whose_write_fails_is_forgotten(service, store, monkeypatch):
    enrol(store)
    id, before = call(service, "5836", "80 kilos")
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(Findings, "write", lambda *_: 1 / 0)
        service.reply(id, "2.5")
    assert (service.latest(id).turn, len(service.cache), rows(store, alerts)) == (before, 0, [])
    assert service.reply(id, "6.5")["facts"]["glucose"] == 6.5


def test_the_cache_is_bounded_and_loses_nothing(store, referral):
    service = Service({"breast-referral": referral}, store, max_live=2)
    ids = [run(service, "breast-referral", str(age))[0] for age in range(30, 35)]
    assert [service.reply(id, "female")["facts"]["age"] for id in ids] == [30, 31, 32, 33, 34]
    assert len(service.cache) == 2


@pytest.mark.parametrize("change", [("[0, 400]", "[0, 100]"), ("heat", "warmth"), None])
def test_a_dialogue_outlives_its_plan(store, tmp_path, change):
    service = Service({"oven": build_domain(tmp_path, OVEN)}, store)
    unfinished, finished = (run(service, "oven", *said, verify="none")[0] for said in (["200"], ["200", "yes", "ok"]))

    def opened(id):
        document = service.document(id)
        return service.latest(id), [export(document, format) for format in formats_for(document)]

    before = opened(unfinished), opened(finished)
    service.domains = {"oven": build_domain(tmp_path, OVEN.replace(*change).replace("180", "250"))} if change else {}
    with pytest.raises(Conflict, match="can be read and exported"):
        service.reply(unfinished, "yes")
    assert (opened(unfinished), opened(finished)) == before
    assert service.latest(finished).turn["outcome"] == service.document(unfinished)["result"]["outcome"] == "bake"


def test_rewording_a_plan_does_not_stop_its_dialogues(store, tmp_path):
    service = Service({"oven": build_domain(tmp_path, OVEN)}, store)
    id, _ = run(service, "oven", "200")
    service.domains["oven"] = build_domain(tmp_path, OVEN.replace("How hot is it", "What does the dial say"))
    assert service.reply(id, "yes")["facts"] == {"heat": 200, "lit": True}
    assert service.document(id)["transcript"][0]["text"] == "How hot is it?"


def test_a_hang_up_is_seen_by_every_worker(workers):
    id, _ = run(workers[0], "breast-referral", "35")
    workers[1].hang_up(id)
    with pytest.raises(Conflict, match="hung up"):
        workers[0].reply(id, "female")
    assert (workers[0].document(id)["status"], workers[0].document(id)["facts"]) == ("stopped", {"age": 35})


def test_readings_are_only_what_the_caller_gave(service, store):
    enrol(store, record={"age": 70, "glucose_limit": 15})
    call(service, "5836", "80 kilos", "I don't know")
    id, turn = call(service, "5836", "81 kilos", [("6.5", 0.2)], known={"systolic": 120})
    assert (turn["facts"]["last_weight"], turn["pending"]) == (80, {"glucose": 6.5})

    def stored():
        return [row.facts for row in sorted(rows(store, readings), key=lambda row: row.taken_at)]

    assert stored() == [{"weight": 80}, {"weight": 81}]
    service.reply(id, "yes")
    assert stored() == [{"weight": 80}, {"weight": 81, "glucose": 6.5}]
    service.reply(id, "start again")
    assert stored() == [{"weight": 80}]


def test_an_alert_is_stored_before_it_is_confirmed_and_reopens_when_it_changes(workers, store):
    enrol(store)
    id, _ = call(workers[0], "5836", "80 kilos", [("3.5", 0.2)])

    def stored():
        return [(row.patient, row.name, row.confirmed, row.acknowledged_by) for row in rows(store, alerts)]

    assert stored() == [("2001", "low_sugar", False, None)]
    with store.writing() as connection:
        connection.execute(alerts.update().values(acknowledged_at=now(), acknowledged_by="nurse"))
    workers[1].reply(id, "repeat that")
    assert stored() == [("2001", "low_sugar", False, "nurse")]
    workers[0].reply(id, "yes")
    assert stored() == [("2001", "low_sugar", True, None)]


def test_deleting_a_dialogue_leaves_its_readings_and_alerts(workers, store):
    enrol(store)
    id, _ = call(workers[0], "5836", "80 kilos", "3.5")
    workers[1].delete(id)
    assert [len(rows(store, table)) for table in (dialogues, turns, readings, alerts)] == [0, 0, 1, 1]
    for use in (workers[0].latest, workers[0].document, workers[0].delete, lambda id: workers[0].reply(id, "yes")):
        with pytest.raises(NotFound):
            use(id)


def test_wrong_pins_add_up_across_calls_and_a_right_one_clears_them(service, store):
    enrol(store)
    call(service, "1111")
    assert call(service, "2222", "5836")[1]["facts"]["patient"] == "2001"
    assert rows(store, patients)[0].wrong_pins == 0
    for pin in ("1111", "2222", "3333"):
        call(service, pin)
    assert call(service, "5836")[1]["facts"] == {}


def test_a_retried_wrong_pin_counts_once(workers, store):
    enrol(store)
    id, _ = call(workers[0])
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda worker: worker.reply(id, "1111", turn=0), workers * 2))
    assert rows(store, patients)[0].wrong_pins == 1


def test_a_right_guess_that_three_wrong_ones_overtake_is_refused(workers, store, monkeypatch):
    enrol(store)
    matches = register.pin_matches

    def slowly(pin, hashed):
        if pin == "5836" and hashed:
            call(workers[1], "1111", "2222", "3333")
        return matches(pin, hashed)

    monkeypatch.setattr(register, "pin_matches", slowly)
    assert call(workers[0], "5836")[1]["facts"] == {}
    assert rows(store, patients)[0].wrong_pins == 3


def test_strangers_wrong_pins_and_locked_patients_all_hear_the_same(service, store):
    enrol(store, "2001", "9999")
    enrol(store, "2002", "4821", wrong_pins=3)
    enrol(store, "2003", "4821", domains=["hypertension-log"])

    def heard(caller):
        id, opening = call(service, caller=caller)
        return [opening, *(service.reply(id, "4821") for _ in range(3)), call(service, "4821", caller=caller)[1]]

    # 4821 is the PIN of the sample patient 1001, whom the server must not know.
    stranger = heard("1001")
    assert stranger[3]["done"] and not any(turn["facts"] for turn in stranger)
    assert [heard(caller) for caller in ("2001", "2002", "2003")] == [stranger] * 3


def test_no_table_holds_the_pin_or_the_id_wherever_the_pin_is_said(service, store):
    enrol(store, pin="58361947")
    ids = []
    for replies in (["2001", "58361947", "58361947"], ["58361947"], ["2001 my pin is 58361947"]):
        ids.append(service.start("diabetes-log")[0])
        for number, said in enumerate(replies):
            key = hashlib.md5(said.encode()).hexdigest() + str(number)
            service.take(ids[-1], Exchange(said, None, ""), key=key)
    held = everything_in(store)
    assert service.latest(ids[0]).turn["facts"]["patient"] == "2001"
    assert not re.search("|".join([" ?".join("58361947"), hashlib.md5(b"58361947").hexdigest(), *ids]), held)


def test_a_repeat_of_a_reply_that_read_the_clock_gets_the_stored_answer(store, tmp_path):
    plan = {"name": "loss", "data": {"lost": {"type": "date"}}, "tasks": [{"enquiry": "e", "ask": "lost"}]}
    service = Service({"loss": build_domain(tmp_path, plan)}, store)
    id, _ = service.start("loss")
    first = service.reply(id, "yesterday", turn=0)
    assert "today" in service.latest(id).event
    assert service.reply(id, "yesterday", turn=0) == first


def test_a_dialogue_that_is_rebuilt_on_a_later_day_opens_as_it_did(store, tmp_path, monkeypatch):
    tasks = [
        {"enquiry": "early", "when": f'today() <= "{date.today()}"', "ask": "lit"},
        {"enquiry": "e", "ask": ["hot", "done"]},
    ]
    plan = {"name": "fire", "data": {name: {"type": "boolean"} for name in ("lit", "hot", "done")}, "tasks": tasks}
    first, second = (Service({"fire": build_domain(tmp_path, plan)}, store) for _ in range(2))
    id, _ = first.start("fire")
    first.reply(id, "yes")
    monkeypatch.setattr(clock, "date", type("Later", (date,), {"today": staticmethod(lambda: date(2999, 1, 1))}))
    assert second.reply(id, "no")["facts"] == {"lit": True, "hot": False}
