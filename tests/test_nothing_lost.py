"""Unread words, answers that could not be had, disputed read-backs, and readings that call for advice at once."""

import json
from functools import cache
from types import SimpleNamespace

import pytest
from building import build_domain

from ontovox import Claim, Reading, load
from ontovox.interchange import export

domain = cache(load)
KNOWN, IN_MG = {"patient": "1001"}, {"patient": "1002"}
SCREEN = """
data:
  self_harm: {type: boolean, question: "Have you thought of harming yourself?"}
  sleep: {type: integer, range: [0, 24]}
  allergy: {type: boolean, critical: true}
  score: {type: integer, range: [0, 9]}
  high: {derive: score > 5}
tasks:
  - {enquiry: all, ask: [self_harm, sleep, allergy, score]}
  - {action: risk, trigger: self_harm, say: Someone will call., alert: At risk.}
  - {decision: triage, after: [all], candidates: {soon: {for: high}, later: {otherwise: true}}}
  - {action: tell, after: [triage], when: triage == "soon", say: Come in., alert: High score.}
"""


def talk(name, *replies, **options):
    dialogue = domain(name).start(**options)
    for reply in replies:
        dialogue.reply(reply)
    return dialogue


@pytest.mark.parametrize(
    ("name", "replies", "unread"),
    [
        ("diabetes-log", ["my foot has gone black"], [(1, "my foot has gone black")]),
        ("diabetes-log", ["80", "7.2 and my Foot has gone black"], [(2, "my Foot has gone black")]),
        ("diabetes-log", ["80 kilos foot is black as coal"], [(1, "foot is black as coal")]),
        ("diabetes-log", ["900 kilos"], [(1, "900 kilos")]),
        ("diabetes-log", ["I think I have a hypo", "no"], [(1, "I think I have a hypo")]),
        ("diabetes-log", ["hello", "", "well, um, it's 80 kilos thanks", "what can I say?", "7", "go back"], []),
        ("diabetes-log", ["one hundred and seventy six pounds", "I don't know"], []),
        ("breast-referral", ["35", "female", "no, but her mother has that"], [(3, "her mother has that")]),
        ("breast-referral", ["she has a nipple disorder", "stop"], [(1, "she has a nipple disorder")]),
        ("breast-referral", ["she is 35, female, and has a breast lump but no ulcer"], []),
    ],
)
def test_words_that_settle_nothing_are_kept_as_they_were_said(name, replies, unread):
    dialogue = talk(name, *replies, known=KNOWN if name == "diabetes-log" else None)
    assert list(dialogue.result.unread) == unread
    assert domain(name).replay(dialogue.options, dialogue.events).result.unread == dialogue.result.unread


@pytest.mark.parametrize(
    ("name", "item", "reply", "unread"),
    [
        ("genetic-risk", "relatives", "My nan had dementia and my dad had bowel cancer", ("My nan had dementia",)),
        ("genetic-risk", "relatives", "Mum had breast cancer at 62 and died at 65", ()),
        ("genetic-risk", "relatives", "No, there's no cancer in my family at all.", ()),
        ("breast-referral", "age", "57, I mean 75. She's 5'2\" - and VERY fed-up", ("She's 5'2\" - and VERY fed-up",)),
        ("breast-referral", "age", "45,café owner", ("café owner",)),
        ("breast-referral", "skin_ulcer", "no dischrage", ()),
    ],
)
def test_one_reading_gives_the_stretches_that_it_left(name, item, reply, unread):
    assert domain(name).reader.read(reply, domain(name).start(at=item).expectation).unread == unread


@pytest.mark.parametrize(
    ("reading", "unread"),
    [
        (Reading(), "80 kilos, my toe smells"),
        (Reading([Claim("weight", 80)], confidence=0.9), "my toe smells"),
        (Reading([Claim("weight", 80)], unread=("toe",)), "toe"),
    ],
)
def test_what_a_programs_own_reader_leaves_is_kept(reading, unread):
    reader = SimpleNamespace(read=lambda text, _: reading if "80" in text else Reading())
    dialogue = talk("diabetes-log", "80 kilos, my toe smells", known=KNOWN, reader=reader)
    assert dialogue.result.unread == ((1, unread),)


def test_a_long_reply_keeps_each_of_its_asides_and_nothing_else():
    reply = ". ".join(["80 kilos", "the cat is on the roof"] * 45)
    reading = domain("diabetes-log").reader.read(reply, talk("diabetes-log", known=KNOWN).expectation)
    assert [words.rstrip(".") for words in reading.unread] == ["the cat is on the roof"] * 45


def test_unread_words_reach_the_last_prompt_and_every_export():
    dialogue = talk("diabetes-log", "my <b>toe</b> smells", "80", "7", "120 over 80", "yes", known=KNOWN)
    assert 'could not understand: "my <b>toe</b> smells"' in dialogue.turn.say
    assert "toe" in dialogue.result.advice[-1]
    document = json.loads(export(dialogue, "json"))
    assert document["unread"] == [{"turn": 1, "words": "my <b>toe</b> smells"}]
    page = export(document, "html")
    assert "Turn 1: &quot;my &lt;b&gt;toe" in page and "<b>toe" not in page
    items = {item["linkId"]: item for item in json.loads(export(document, "fhir"))["item"]}
    assert items["plan:unread"]["answer"] == [{"valueString": "my <b>toe</b> smells"}]


@pytest.mark.parametrize("replies", [["I think my weight is 81 kg"], ["80", "I think my weight is 81 kg"]])
def test_a_value_that_is_pending_at_the_end_is_said_to_be_unconfirmed(replies):
    say = talk("diabetes-log", *replies, "stop", known=KNOWN).turn.say
    assert 'what was not confirmed: "I think my weight is 81 kg"' in say and "could not understand" not in say


def test_an_outcome_with_nothing_unread_says_nothing_of_it():
    assert "understand" not in talk("diabetes-log", "80", "7", "120 over 80", "yes", known=KNOWN).turn.say


@pytest.mark.parametrize(("item", "alerts"), [("self_harm", 1), ("allergy", 1), ("score", 1), ("sleep", 0)])
def test_giving_up_an_item_that_matters_raises_an_alert_with_the_replies(tmp_path, item, alerts):
    dialogue = build_domain(tmp_path, SCREEN).start(at=item)
    replies = ["the walls are closing", "it's complicated", "purple"]
    for reply in replies:
        turn = dialogue.reply(reply)
    assert turn.facts[item] is None and len(dialogue.alerts) == alerts
    assert all(reply in alert.text for alert in dialogue.alerts.values() for reply in replies)


def test_saying_that_it_is_not_known_is_an_answer(tmp_path):
    dialogue = build_domain(tmp_path, SCREEN).start()
    dialogue.reply("I don't know")
    assert not dialogue.alerts


@pytest.mark.parametrize(
    ("replies", "disputed"),
    [
        (["yes"], ()),
        (["stop"], ()),
        (["no"], ("glucose", "weight", "systolic", "diastolic")),
        (["no", "stop"], ("glucose", "weight", "systolic", "diastolic")),
        (["that's wrong", "blah", "blah", "blah"], ("glucose", "weight", "systolic", "diastolic")),
        (["no", "my weight is 81 kg"], ()),
        (["no, I think my weight is 81 kg"], ("weight",)),
        (["no", "nothing", "yes"], ()),
    ],
)
def test_a_rejected_read_back_is_disputed_until_it_is_put_right(replies, disputed):
    dialogue = talk("diabetes-log", "80", "7", "120 over 80", *replies, known=KNOWN)
    assert dialogue.result.disputed == disputed
    assert json.loads(export(dialogue, "json"))["disputed"] == list(disputed)
    assert export(dialogue, "html").count("(disputed)") == len(disputed)
    assert ("plan:disputed" in export(dialogue, "fhir")) is bool(disputed)


@pytest.mark.parametrize("said", ["my sugar's 2.1 and I feel shaky", "sugar 2.1"])
def test_a_number_that_is_impossible_in_the_usual_unit_gets_advice_while_its_unit_is_asked(said):
    dialogue = talk("diabetes-log", said, known=IN_MG)
    assert dialogue.turn.say.startswith("If that is 2.1 mmol/L: Your blood sugar is low.")
    assert dialogue.turn.move == "clarify" and "glucose" not in dialogue.turn.facts
    assert not dialogue.alerts["low_sugar"].confirmed
    assert dialogue.reply("mmol").facts["glucose"] == 2.1 and dialogue.alerts["low_sugar"].confirmed


def test_an_alert_for_the_unit_that_was_not_meant_says_so():
    dialogue = talk("diabetes-log", "30", "mg/dL", known={"patient": "nobody"}, at="glucose")
    assert "does not hold" in dialogue.alerts["high_sugar"].text
    assert "does not hold" not in dialogue.alerts["low_sugar"].text


@pytest.mark.parametrize("verify", ["adaptive", "implicit"])
@pytest.mark.parametrize(
    "correction", [["no, 8.2"], ["8.2"], ["sorry, I meant 8.2"], ["no", "8.2"], ["go back", "8.2"]]
)
def test_a_slip_that_ends_the_questions_can_be_corrected(verify, correction):
    dialogue = talk("diabetes-log", "80", "2.8", known=KNOWN, verify=verify)
    assert "fast-acting sugar" in dialogue.urgent_advice and not dialogue.turn.done
    for reply in correction:
        turn = dialogue.reply(reply)
    assert (turn.facts["glucose"], turn.about) == (8.2, ("systolic",))
    assert (
        dialogue.alerts["low_sugar"].text == "Low blood sugar: 2.8 mmol/L. A later answer says that this does not hold."
    )


def test_a_known_patient_has_their_record_and_a_replay_adds_none():
    dialogue = talk("diabetes-log", "45", known=IN_MG, at="glucose")
    assert dialogue.turn.facts["glucose"] == 2.5 and "low_sugar" in dialogue.alerts
    namesake = domain("diabetes-log").replay(dialogue.options | {"known": IN_MG}, [])
    assert "glucose_unit" not in namesake.turn.facts


@pytest.mark.parametrize(("last", "disputed"), [((), ("weight",)), (("stop",), ("weight",)), (("no",), ())])
def test_an_answer_is_disputed_until_its_change_is_confirmed_or_refused(last, disputed):
    dialogue = talk("diabetes-log", "80", "7", "I think my weight is 81 kg", *last, known=KNOWN)
    assert (dialogue.result.facts["weight"], dialogue.result.disputed) == (80, disputed)
