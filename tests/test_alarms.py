"""Emergencies and requests for a person, which are listened for at every turn."""

import json
from functools import cache
from pathlib import Path

import pytest
from building import build_domain
from emergency_scoring import score

from ontovox import OntovoxError, load
from ontovox.authoring.check import check_domain
from ontovox.grammar.parsing import parse
from ontovox.interchange import export

domain = cache(load)
BATCHES = Path(__file__).parent / "emergencies"
KNOWN = {"patient": "1001"}
STROKE = "my face has drooped and my speech is slurred"
PLAN = """
data:
  mood: {type: integer, range: [0, 10]}
tasks:
  - {enquiry: today, ask: [mood]}
"""
POINTS = {
    "at the opening": ("genetic-risk", {}, []),
    "at tolerance 1": ("hypertension-log", {"known": KNOWN, "tolerance": 1}, []),
    "when strict": ("diabetes-log", {"known": KNOWN, "strict": True}, []),
    "about relatives": ("genetic-risk", {"at": "relatives"}, []),
    "before sign-in": ("diabetes-log", {}, []),
    "at the PIN": ("diabetes-log", {}, ["1001"]),
    "at a confirmation": ("diabetes-log", {"known": KNOWN, "verify": "explicit"}, ["80"]),
    "at the read-back": ("diabetes-log", {"known": KNOWN}, ["80", "7", "120 over 80"]),
}


def talk(name, *replies, **options):
    dialogue = domain(name).start(**options)
    for reply in replies:
        dialogue.reply(reply)
    return dialogue


@pytest.mark.parametrize("point", POINTS)
@pytest.mark.parametrize("said", [STROKE, [("my face has dropped", 0.7), ("my place has dropped", 0.1)]])
def test_advice_comes_first_and_the_question_stays_open(point, said):
    name, options, before = POINTS[point]
    dialogue = talk(name, *before, **options)
    asked = dialogue.turn
    turn = dialogue.reply(said)
    assert turn.emergency == "stroke" and turn.understood
    assert turn.say.startswith("If you or someone with you has a drooping face")
    assert (turn.move, turn.about, turn.facts, turn.pending) == (asked.move, asked.about, asked.facts, asked.pending)
    assert dialogue.alerts["stroke"].severity == "emergency"
    assert (said if isinstance(said, str) else said[0][0]) in dialogue.alerts["stroke"].text
    again = domain(name).replay(dialogue.options, json.loads(json.dumps(dialogue.events)))
    assert (again.turn, again.alerts) == (turn, dialogue.alerts)


@pytest.mark.parametrize("point", POINTS)
@pytest.mark.parametrize("said", ["Can I speak to someone?", "I want to talk to a real person", "operator"])
def test_a_person_can_be_asked_for_at_any_point(point, said):
    name, options, before = POINTS[point]
    dialogue = talk(name, *before, said, **options)
    assert dialogue.turn.say.startswith(domain(name).model.plan.alarms["handover"].say)
    assert (list(dialogue.alerts), dialogue.turn.emergency) == (["handover"], None)


@pytest.mark.parametrize(
    "said", ["I don't want to speak to anyone", "I spoke to someone last week", "I'll talk to my doctor about it"]
)
def test_speaking_of_people_asks_for_none(said):
    assert not talk("diabetes-log", said, known=KNOWN).alerts


@pytest.mark.parametrize(
    ("at", "said", "heard"),
    [
        ("weight", "80 kilos, but I can't breathe", {"weight": 80}),
        ("glucose", "7.2 and he has collapsed", {"glucose": 7.2}),
        ("glucose", "7.2, and can I speak to a nurse please", {"glucose": 7.2}),
        ("weight", "I've taken 40 tablets", {}),
    ],
)
def test_the_rest_of_the_reply_is_kept_and_the_emergency_is_no_answer(at, said, heard):
    dialogue = talk("diabetes-log", said, known=KNOWN, at=at)
    assert dialogue.alerts
    assert {name: value for name, value in dialogue.turn.facts.items() if name in ("weight", "glucose")} == heard


def test_a_relative_in_an_emergency_has_no_cancer():
    turn = talk("genetic-risk", "my mum is having a heart attack", at="relatives").turn
    assert turn.emergency == "chest" and "relatives" not in turn.facts | turn.pending


def test_emergencies_never_use_up_the_tries_and_are_said_again_on_request_and_at_the_end():
    dialogue = talk("diabetes-log", *[STROKE] * 4, known=KNOWN)
    assert dialogue.turn.about == ("weight",)
    assert dialogue.reply("pardon").emergency == "stroke"
    assert dialogue.reply("80").emergency is None
    assert dialogue.reply("stop").say.startswith("If you or someone with you has a drooping face")
    assert "drooping face" in dialogue.result.advice[0]
    assert all(STROKE in export(dialogue, format) for format in ("json", "html", "fhir"))


@pytest.mark.parametrize("known", [KNOWN, None])
def test_after_self_harm_nothing_is_asked_until_the_user_says_so(known):
    dialogue = talk("diabetes-log", known=known)
    asked = dialogue.turn.about
    for reply in ("I want to kill myself", "yes", "ok", "nobody cares", "I don't want to continue", "no"):
        turn = dialogue.reply(reply)
        assert "?" not in turn.say and "crisis line" in turn.say and not (turn.about or turn.done)
    assert "nobody cares" in dialogue.alerts["self_harm"].text
    assert dialogue.reply("sorry, please carry on").about == asked


def test_the_plan_and_then_the_operator_set_the_crisis_line(tmp_path, monkeypatch):
    plan = PLAN + "include: parts/emergencies.yaml\ncontacts: {crisis_line: the night desk}"
    assert "on the night desk." in build_domain(tmp_path, plan).start().reply("I want to die").say
    monkeypatch.setenv("ONTOVOX_CONTACT_CRISIS_LINE", "13 11 14")
    assert "on 13 11 14." in build_domain(tmp_path, plan).start().reply("I want to die").say


def test_a_plan_adds_to_a_bundled_alarm_or_has_its_own(tmp_path):
    own = """
include: parts/emergencies.yaml
concepts:
  gas: {is_a: [], synonyms: [fumes]}
  mains gas: {is_a: gas}
  smell: {is_a: [], synonyms: [stink]}
listen_for:
  chest: {say: Ring the ward.}
  leak: {signs: smell + gas, say: Leave the house., alert: Gas leak.}
"""
    dialogue = build_domain(tmp_path, PLAN + own).start()
    assert dialogue.reply("there is a stink of mains gas").say.startswith("Leave the house.")
    assert dialogue.reply("there is no smell of gas").emergency is None
    assert dialogue.reply("my chest hurts").say.startswith("Ring the ward.")


@pytest.mark.parametrize(
    ("alarm", "cause"),
    [
        ("{say: Go.}", "needs `say`, and `signs`"),
        ("{signs: 'chest +', say: Go., ontology: emergencies.ttl}", "a concept is missing"),
        ("{signs: chets, say: Go., ontology: emergencies.ttl}", "chets"),
        ("{signs: chest, say: 'Call {desk}.', ontology: emergencies.ttl}", "unknown contact 'desk'"),
        ("{signs: chest, say: Go., ontology: emergencies.ttl, records: mood}", "unknown yes/no item"),
    ],
)
def test_a_mistake_in_an_alarm_names_its_line(tmp_path, alarm, cause):
    with pytest.raises(OntovoxError, match=cause) as raised:
        build_domain(tmp_path, f"{PLAN}listen_for:\n  x: {alarm}")
    assert raised.value.place.line == 7


def test_check_finds_a_spoken_sentence_that_raises_nothing(tmp_path):
    (tmp_path / "p.yaml").write_text(
        PLAN + "listen_for: {x: {signs: chest, say: Go., ontology: emergencies.ttl, spoken: hello}}"
    )
    assert "has none of the signs" in str(check_domain(tmp_path / "p.yaml").errors[0])


@pytest.mark.parametrize("sentence", ["i have chest pain", "call an ambulance", "speak to someone"])
def test_a_speech_grammar_lets_them_through(sentence):
    dialogue = talk("diabetes-log", tolerance=1)
    assert parse(dialogue.grammar_tree, sentence) is not None
    dialogue.reply([(sentence, 0.9)])
    assert dialogue.alerts


@pytest.mark.parametrize("said", ["HI", "hi", "it says HI", "my meter just says high", "H I"])
def test_a_meter_that_shows_hi_gets_advice_and_no_thanks(said):
    dialogue = talk("diabetes-log", "80", said, known=KNOWN)
    assert "within the hour" in dialogue.turn.say and dialogue.turn.facts["meter_high"]
    assert said in dialogue.alerts["off_the_meter"].text and "glucose" not in dialogue.turn.facts
    dialogue.reply("120 over 80")
    assert "Thank you" not in dialogue.reply("yes").say


@pytest.mark.parametrize(
    ("at", "said"), [("weight", "hi"), ("glucose", "hi, it's 7.2"), ("glucose", "it was high, 12")]
)
def test_a_greeting_is_no_meter_reading(at, said):
    assert "off_the_meter" not in talk("diabetes-log", said, known=KNOWN, at=at).alerts


def test_a_reply_that_no_dialogue_can_take_still_gets_its_advice():
    assert "drooping face" in domain("diabetes-log").emergency_advice(STROKE)
    assert domain("diabetes-log").emergency_advice("80 kilos") == ""


@pytest.mark.parametrize("batch", ["tuned", "unseen"])
def test_emergencies_are_caught_and_look_alikes_are_not(batch):
    caught, false_alarms = score(BATCHES / f"{batch}.jsonl")
    assert caught >= 0.94 and false_alarms <= 0.05


@pytest.mark.parametrize(
    "said",
    [
        "a dry cough and ankle swelling",
        "I've had 14 units of insulin",
        "122 over 70 and I've taken all my tablets",
        "three of my uncles had a lot of cancer",
        "my left knee is weak",
    ],
)
def test_everyday_answers_raise_no_emergency(said):
    assert not domain("hypertension-log").emergency_advice(said)


def test_ordinary_talk_seldom_raises_one():
    assert score(BATCHES / "ordinary.jsonl")[1] <= 0.02
