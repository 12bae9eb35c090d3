"""Options that are picked: in a turn, by the keypad, and on a telephone call."""

import pytest
from building import build_domain, talk
from test_voicexml import press, ring  # noqa: F401
from voicexml_client import evaluator, vxml_schema  # noqa: F401

from ontovox.telephony.keypad import keypad_for

MARKUP = '<img src=x onerror="window.ran=1"> & {co}'
OFTEN = ["Never", "Monthly or less", "2 to 4 times a month", "Skip"]
CHORES = [f"Chore {letter}" for letter in "ABCDEFGHIJKL"]


def choice(values, question, kind="choice", **keys):
    return {"type": kind, "values": {value: {"score": 0} for value in values}, "question": question, **keys}


DATA = {
    "swim": choice(OFTEN, "Swim", stem="In a usual year, how often do you go for a"),
    "run": choice(OFTEN, "Run", stem="In a usual year, how often do you go for a"),
    "effort": {"type": "integer", "range": [0, 10], "question": "How hard is it, from 0 to 10?"},
    "kit": choice(["Shoes; socks", "Shoes", "Hat, or cap", MARKUP], "What do you own?", "multiple"),
    "ache": choice(["No ache", *"123456789", "10 - the worst"], "How bad is the ache?"),
    "laps": choice(["1 or 2", "3 or 4", "5 to 9", "10 or more"], "How many laps?"),
    "chore": choice(CHORES, "Which is the worst?"),
    "chores": choice(CHORES, "Which do you do?", "multiple"),
    "bikes": {
        "members": {"kind": {"type": "choice", "values": ["racer", "tandem"]}, "use": choice(OFTEN, "How often?")}
    },
}
PLAN = {"name": "sport", "data": DATA, "tasks": [{"enquiry": "form", "ask": list(DATA)}]}


@pytest.fixture(scope="module")
def sport(tmp_path_factory):
    return build_domain(tmp_path_factory.mktemp("sport"), PLAN)


def test_a_turn_carries_its_options(sport):
    assert (sport.start().turn.options, sport.start().turn.multiple) == (tuple(OFTEN), False)
    assert sport.start(at="effort").turn.as_json()["options"] == [str(number) for number in range(11)]
    assert sport.start(at="kit").turn.multiple
    assert talk(sport, "Never", verify="explicit").options == ()


@pytest.mark.parametrize("name", [name for name in DATA if name != "bikes"])
def test_every_option_is_chosen_by_its_own_words(sport, name):
    for option in sport.start(at=name).turn.options:
        expected = [option] if DATA[name]["type"] == "multiple" else int(option) if name == "effort" else option
        assert talk(sport, option, at=name).facts == {name: expected}


def test_several_options_are_picked_together(sport):
    assert talk(sport, f"Shoes; socks; Shoes; {MARKUP}", at="kit").facts == {"kit": ["Shoes; socks", "Shoes", MARKUP]}


def test_a_members_option(sport):
    assert talk(sport, "a tandem", at="bikes").options == tuple(OFTEN)
    assert talk(sport, "a tandem", "Skip", at="bikes").facts["bikes"] == [{"kind": "tandem", "use": "Skip"}]


@pytest.mark.parametrize(
    ("name", "keys", "value"),
    [
        ("swim", "3", "2 to 4 times a month"),
        ("swim", "4", "Skip"),
        ("swim", "0", None),
        ("effort", "0#", 0),
        ("effort", "10#", 10),
        ("ache", "0", "No ache"),
        ("ache", "1#", "1"),
        ("ache", "10#", "10 - the worst"),
        ("ache", "**", None),
        ("laps", "2#", "1 or 2"),
        ("laps", "3#", "3 or 4"),
        ("laps", "25#", "10 or more"),
        ("chore", "1#", "Chore A"),
        ("chore", "12#", "Chore L"),
        ("kit", "31#", ["Shoes; socks", "Hat, or cap"]),
        ("kit", "5#", []),
        ("chores", "12#", ["Chore L"]),
        ("chores", "1*2*11#", ["Chore A", "Chore B", "Chore K"]),
    ],
)
def test_keys_pick_options(sport, name, keys, value):
    assert press(sport.start(at=name), keys) == {name: value}


@pytest.mark.parametrize(("name", "keys"), [("swim", "5"), ("ache", "11#"), ("laps", "0#"), ("chores", "123#")])
def test_keys_that_are_no_option_store_nothing(sport, name, keys):
    assert press(sport.start(at=name), keys) == {}


@pytest.mark.parametrize("by_keypad", [False, True])
def test_the_answer_to_change_is_picked_by_its_question(tmp_path, by_keypad):
    data = {"q1": DATA["swim"], "q2": DATA["run"]}
    dialogue = build_domain(tmp_path, {"data": data, "tasks": [{"enquiry": "form", "ask": list(data)}]}).start()
    press(dialogue, "1", "1", "2")
    assert dialogue.turn.options == ("Swim", "Run")
    press(dialogue, "2") if by_keypad else dialogue.reply("Run")
    assert "how often do you go for a run?" in dialogue.turn.say
    assert press(dialogue, "2") == {"q1": "Never", "q2": "Monthly or less"}


def test_one_is_yes_whichever_way_round_the_options_are(tmp_path):
    data = {"swims": choice(["No", "Yes", "Not sure"], "Can you swim?")}
    domain = build_domain(tmp_path, {"data": data, "tasks": [{"enquiry": "form", "ask": ["swims"]}]})
    assert [press(domain.start(), key)["swims"] for key in "123"] == ["Yes", "No", "Not sure"]


def test_numbers_are_not_offered_by_other_numbers(sport):
    assert keypad_for(sport.start(at="ache")).hint == (
        "Key in a number from 0 to 10. For No ache, press 0. For 10 - the worst, press 10. Then press hash. "
        "If you don't know, press star twice."
    )
    assert keypad_for(sport.start(at="laps")).hint.startswith("Key in the number, then press hash.")


def test_a_question_between_two_options_has_two_keys(sport, ring):  # noqa: F811
    dialogue = sport.start()
    dialogue.reply("once or twice a month")
    assert dialogue.turn.options == ("Monthly or less", "2 to 4 times a month")
    call = ring(dialogue)
    assert "For Monthly or less, press 1. For 2 to 4 times a month, press 2. If you" in call.heard
    call.press("2")
    assert dialogue.turn.facts == {"swim": "2 to 4 times a month"}


def test_a_call_tells_the_options_once_with_their_keys(sport, ring):  # noqa: F811
    dialogue = sport.start()
    call = ring(dialogue)
    assert "go for a swim? Say your answer, or use the keypad. For Never, press 1. For Monthly or less" in call.heard
    assert call.heard.count("Monthly or less") == 1
    call.say("never")
    assert call.heard == "OK, Never. Run?"
    call.press("*")
    assert "go for a run?" in call.heard
    assert "For 2 to 4 times a month, press 3." in call.heard
    for keys in ("3", "10#", "2#", "0#", "7#", "11#", "10*12#"):
        call.press(keys)
    assert dialogue.turn.facts == {
        "swim": "Never",
        "run": "2 to 4 times a month",
        "effort": 10,
        "kit": ["Shoes"],
        "ache": "No ache",
        "laps": "5 to 9",
        "chore": "Chore K",
        "chores": ["Chore J", "Chore L"],
    }
