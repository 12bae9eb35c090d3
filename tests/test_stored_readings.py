"""An event holds the reading of its reply, so a replay does not depend on today's reader."""

import json
import math
import random
from copy import deepcopy
from dataclasses import MISSING
from enum import Enum
from functools import cache
from pathlib import Path
from typing import get_args

import pytest
from building import build_domain
from scoring import judge, read_cases

import ontovox
from ontovox import Answer, Claim, OntovoxError, Reading
from ontovox.api.codec import STATED, decoded, encoded, fields_of, is_record
from ontovox.api.dialogue import Dialogue
from ontovox.api.readings import misfits
from ontovox.interchange import saved
from ontovox.language import PatternReader
from ontovox.meaning import Value
from ontovox.plan.amendments import Amendment
from ontovox.plan.conditions import Selection
from ontovox.plan.units import Converted
from ontovox.scripts.playback import demo_scripts, play
from ontovox.scripts.reader import read_script

HERE = Path(__file__).parent
HOT = {"version": 1, "claims": [{"about": "heat", "value": 180}]}
TRIES = 40
load = cache(ontovox.load)


def talk(domain, *replies, **options):
    dialogue = domain.start(**options)
    for reply in replies:
        dialogue.reply(reply)
    return dialogue


def as_json(value):
    return json.loads(json.dumps(value, allow_nan=False))


def exactly(value):
    """Equality would miss a value's type, and what it remembers."""
    names = getattr(value, "_fields", None) or getattr(value, "__dataclass_fields__", None)
    if names:
        return type(value), [exactly(getattr(value, name)) for name in names]
    if isinstance(value, dict):
        return {name: exactly(part) for name, part in value.items()}
    if isinstance(value, Selection | Converted):
        return type(value), value, vars(value)
    if isinstance(value, list | tuple):
        return [exactly(part) for part in value]
    return isinstance(value, bool), value


@cache
def demo(name):
    played = play(read_script(demo_scripts()[name]))
    return played.domain, played.dialogue


@pytest.fixture
def round_trips(monkeypatch):
    """Each reading that any dialogue makes has to come back exactly, and pass the check of a stored one."""
    seen, understand = [], Dialogue._understand

    def checked(self, *arguments):
        reading = understand(self, *arguments)
        assert exactly(decoded(as_json(encoded(reading, Reading)), Reading, "")) == exactly(reading)
        assert not list(misfits(reading, self.model, self.manager.state))
        seen.append(reading)
        return reading

    monkeypatch.setattr(Dialogue, "_understand", checked)
    yield
    assert seen


def break_the_reader(monkeypatch):
    def broken(*_, **__):
        raise RuntimeError("the reader was consulted")

    for name, method in vars(PatternReader).items():
        if callable(method):
            monkeypatch.setattr(PatternReader, name, broken)


@pytest.mark.parametrize("path", sorted((HERE / "replies").glob("*-[12].jsonl")), ids=lambda path: path.stem)
def test_the_readings_of_a_batch_come_back(path, round_trips):
    judge(read_cases(path))


@pytest.mark.parametrize("name", ["campus", "directions"])
def test_the_readings_of_enquiries_come_back(name, round_trips):
    for path in (HERE / "questions").glob(f"{name}-*.txt"):
        for line in path.read_text(encoding="utf-8").splitlines():
            dialogue = load(name).start()
            for reply in line.partition(" => ")[0].split(" > "):
                if not dialogue.turn.done:
                    dialogue.reply(reply)


@pytest.mark.parametrize("name", demo_scripts())
def test_a_demo_replays_with_a_reader_that_raises(name, round_trips, monkeypatch):
    played = play(read_script(demo_scripts()[name]))
    dialogue, (options, events) = played.dialogue, as_json([played.dialogue.options, played.dialogue.events])
    break_the_reader(monkeypatch)
    again = played.domain.replay(options, events)
    assert (again.turn, again.result, again.alerts) == (dialogue.turn, dialogue.result, dialogue.alerts)
    assert saved(again)["transcript"] == saved(dialogue)["transcript"]
    assert as_json(again.events) == events


def test_a_further_question_about_the_nearest_replays():
    dialogue = load("directions").start()
    turn = dialogue.reply("where is the museum and where is the nearest cafe")
    assert load("directions").replay(dialogue.options, json.loads(json.dumps(dialogue.events))).turn == turn


def test_unread_words_and_pending_answers_come_back(monkeypatch):
    dialogue = talk(load("breast-referral"), "flibble wobble", "she is 52 and zorks at night", [("male", 0.5)])
    events = as_json(dialogue.events)
    break_the_reader(monkeypatch)
    again = ontovox.load("breast-referral").replay(dialogue.options, events)
    assert again.turn == dialogue.turn and again.turn.pending
    assert again.result.unread == dialogue.result.unread and len(again.result.unread) > 1


def test_a_reading_is_stored_compactly():
    reading = {"version": 1, "claims": [{"about": "age", "value": 52}]}
    assert talk(load("breast-referral"), "52").events == [{"text": "52", "reading": reading}]


def stored_form(hint, path):
    """Every name that a stored reading may use, with the default that leaving it out means."""
    if isinstance(hint, type) and issubclass(hint, Enum):
        yield from ((f"{path}={name.lower()}", True) for name in hint.__members__)
    for part in get_args(hint):
        yield from stored_form(part, path)
    is_recursive = path.endswith((".parts", ".beside", ".details"))
    for name, field in fields_of(hint).items() if is_record(hint) and not is_recursive else ():
        yield f"{path}.{name}", "required" if field.default is MISSING else encoded(field.default, field.hint)
        yield from stored_form(field.hint, f"{path}.{name}")


def todays_form():
    return {
        name: default
        for path, hint in {"reading": Reading, **STATED}.items()
        for name, default in stored_form(hint, path)
    }


def test_the_stored_form_keeps_its_released_names_and_defaults():
    """To rename or drop one, raise the version, and convert the earlier form as it is read."""
    released, today = json.loads((HERE / "saved" / "reading-1.json").read_text(encoding="utf-8")), todays_form()
    assert {name: today.get(name, "gone") for name in released} == released
    records = {name.rpartition(".")[0] for name in released}
    assert not [
        name for name in today.keys() - released if today[name] == "required" and name.rpartition(".")[0] in records
    ]


def test_an_event_without_a_reading_is_read_afresh():
    dialogue = talk(load("breast-referral"), "52", "female")
    assert load("breast-referral").replay({}, [{"text": "52"}, {"text": "female"}]).events == dialogue.events


@pytest.mark.parametrize(
    "value", [None, False, 0, 2.5, "x", [40, 49], [50, math.inf], Selection(["a"]), Amendment(["a"], ["b"])], ids=repr
)
def test_each_kind_of_value_comes_back(value):
    assert exactly(decoded(as_json(encoded(value, Value)), Value, "")) == exactly(value)


@pytest.mark.parametrize(
    ("reading", "cause"),
    [
        (None, "reading is not a mapping"),
        ({"claims": []}, "lacks its version"),
        ({"version": 2}, "later release"),
        ({"version": 1, "claim": []}, "unknown key 'claim'"),
        ({"version": 1, "claims": [{"value": 1}]}, r"claims\.0 lacks 'about'"),
        ({"version": 1, "claims": [{"about": "age", "value": {}}]}, r"claims\.0\.value is not a value"),
        ({"version": 1, "claims": [{"about": "aeg", "value": 1}]}, "does not fit the plan.*aeg"),
        ({"version": 1, "answer": "maybe"}, "answer is not one of yes, no, unknown"),
        ({"version": 1, "unread": "words"}, "unread is not a list"),
        ({"version": 1, "updates": [{"collection": "age"}]}, "does not fit the plan"),
    ],
)
def test_a_damaged_reading_is_refused_and_changes_nothing(reading, cause):
    dialogue = load("breast-referral").start()
    with pytest.raises(OntovoxError, match=cause):
        dialogue.apply({"text": "52", "reading": reading})
    assert (dialogue.events, dialogue.reply("53").facts) == ([], {"age": 53})


def places(data):
    for key in list(data) if isinstance(data, dict) else range(len(data)):
        yield data, key
        if isinstance(data[key], dict | list):
            yield from places(data[key])


@pytest.mark.parametrize("name", demo_scripts())
def test_any_damage_is_an_error_of_our_own_or_a_sound_turn(name):
    (domain, dialogue), rng = demo(name), random.Random(name)
    junk = [None, True, -1, 7, 2.5, "", "x", "age", "relatives", [], [1, 2], ["x"], {}, {"x": 1}, {"selection": ["x"]}]
    readable = [number for number, event in enumerate(dialogue.events) if "reading" in event]
    for number in rng.choices(readable, k=TRIES):
        event = deepcopy(dialogue.events[number])
        holder, key = rng.choice(list(places(event["reading"])))
        if rng.random() < 0.2:
            del holder[key]
        else:
            holder[key] = rng.choice(junk)
        again = domain.replay(dialogue.options, dialogue.events[:number])
        try:
            as_json(saved(again)) and again.apply(event) and as_json(saved(again))
        except OntovoxError:
            assert len(again.events) == number


class Nodding:
    """Reads a nod, and leaves all else to the patterns."""

    def __init__(self, domain):
        self.patterns, self.seen = domain.reader, []

    def read(self, text, expectation):
        self.seen.append(text)
        if text != "*nods*":
            return self.patterns.read(text, expectation)
        if expectation.move == "ask":
            return Reading([Claim(expectation.items[0], True)])
        return Reading(answer=Answer.YES)


def test_a_program_brings_its_own_reader_and_the_replay_needs_none():
    domain = load("breast-referral")
    dialogue = domain.start(known={"age": 52, "sex": "female"}, at="breast_lump", reader=Nodding(domain))
    assert dialogue.reply([("*nods*", 0.9), ("flibble", 0.1)]).facts["breast_lump"] is True
    assert dialogue.explain("breast_lump") == 'said in turn 1: "*nods*"'
    assert domain.replay(*as_json([dialogue.options, dialogue.events])).turn == dialogue.turn


def test_no_pin_reaches_a_programs_reader_or_a_stored_reading():
    domain = load("diabetes-log")
    reader = Nodding(domain)
    dialogue = talk(domain, "1001", "4821", "my pin is 4821 and I weigh 80 kilos", [("4821", 0.9)], reader=reader)
    assert dialogue.signed_in and reader.seen
    assert "4821" not in json.dumps([reader.seen, dialogue.events])


@pytest.mark.parametrize(
    ("result", "error"),
    [(lambda: 1 / 0, ZeroDivisionError), (dict, OntovoxError), (lambda: Reading([Claim("heta", 1)]), OntovoxError)],
)
def test_a_reader_that_fails_leaves_the_dialogue_as_it_was(tmp_path, result, error):
    class Failing:
        def read(self, text, expectation):
            return result()

    plan = {"data": {"heat": {"type": "integer"}}, "tasks": [{"enquiry": "all", "ask": ["heat"]}]}
    dialogue = build_domain(tmp_path, plan).start(reader=Failing())
    with pytest.raises(error):
        dialogue.reply("200")
    assert (dialogue.events, dialogue.apply({"text": "180", "reading": HOT}).facts) == ([], {"heat": 180})
