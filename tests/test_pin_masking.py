"""A PIN is in no prompt, transcript, event or export, wherever it is said."""

import json
import re
from functools import cache

import pytest

from ontovox import load
from ontovox.interchange import export

domain = cache(load)
PIN = re.compile(r"4\W*8\W*2\W*1(?!\d)|four eight|forty.eight|four thousand", re.IGNORECASE)
SAID = [
    "4821",
    "my PIN is 4821",
    "4 8 2 1",
    "48-21",
    "four eight two one",
    "four eight to one",
    "forty-eight twenty-one",
    "four thousand eight hundred and twenty one",
    "10014821",
    "1001 4821",
    "I can't breathe, it's 4821",
    [("four eight two one", 0.8), ("four eight two nine", 0.1)],
]


def everything(dialogue):
    document = json.loads(export(dialogue, "json")) | {"turns": [], "saved_at": ""}
    kept = [document, dialogue.events, list(dialogue.alerts.values()), dialogue.result.unread, export(dialogue, "html")]
    return json.dumps(kept)


def talk(*replies, **options):
    dialogue = domain("diabetes-log").start(**options)
    for reply in replies:
        dialogue.reply(reply)
    return dialogue


@pytest.mark.parametrize("said", SAID, ids=str)
@pytest.mark.parametrize("how", ["signed in", "vouched for", "replayed"])
def test_at_a_later_question(said, how):
    dialogue = talk(known={"patient": "1001"}) if how == "vouched for" else talk("1001", "4821")
    if how == "replayed":
        dialogue = domain("diabetes-log").replay(dialogue.options, dialogue.events)
    turn = dialogue.reply(said)
    assert "left out what may be your PIN" in turn.say and not turn.pending
    assert not PIN.search(everything(dialogue))


@pytest.mark.parametrize("said", SAID, ids=str)
def test_in_place_of_the_callers_number(said):
    dialogue = talk(said)
    assert not PIN.search(export(dialogue, "html") + json.dumps([exchange[:3] for exchange in dialogue.log]))
    for reply in ("start again", "1001", "4821"):
        dialogue.reply(reply)
    assert dialogue.patient == "1001" and not PIN.search(everything(dialogue))


@pytest.mark.parametrize(
    "replies", [["my number is 1001 and my pin is 4821"], ["10014821", "4821"], ["1001 4821", "4821"]]
)
def test_a_number_and_pin_said_together_sign_in(replies):
    assert talk(*replies).patient == "1001"


@pytest.mark.parametrize("vouched", [True, False])
def test_readings_are_left_alone(vouched):
    dialogue = talk(known={"patient": "1001"}) if vouched else talk("1001", "4821")
    for reply in ("80 4821", "7", "148 82"):
        turn = dialogue.reply(reply)
    assert {"weight": 80, "systolic": 148, "diastolic": 82}.items() <= (turn.facts | turn.pending).items()


def test_a_year_is_no_pin():
    assert talk("1001", "4821", "my toe went numb in 2019").result.unread == ((3, "my toe went numb in 2019"),)
