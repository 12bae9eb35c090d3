import json
import re
from datetime import date, timedelta

import pytest
from building import build_domain

import ontovox
from ontovox.authoring.trace import trace
from ontovox.interchange import saved
from ontovox.register import Patient, Refusal, hash_pin, pin_matches

DIABETES, HYPERTENSION = ontovox.load("diabetes-log"), ontovox.load("hypertension-log")
KNOWN = {"patient": "p1"}


class OnePatient:
    def __init__(self, record=None, history=()):
        days = [(date.today() - timedelta(ago), facts) for ago, facts in history]
        self._patient, self.tried = Patient("777", record or {}, days), []

    def sign_in(self, caller, pin):
        self.tried.append(pin)
        return self._patient if (caller, pin) == ("777", "2580") else Refusal.WRONG

    def patient(self, id):
        return self._patient


def talk(domain, *replies, **options):
    dialogue = domain.start(**options)
    for reply in replies:
        dialogue.reply(reply)
    return dialogue


def readings(facts):
    return {name: facts[name] for name in ("weight", "glucose", "systolic", "diastolic", "pulse") if name in facts}


@pytest.mark.parametrize(
    ("at", "reply", "expected"),
    [
        ("weight", "twelve stone six", {"weight": 78.9}),
        ("weight", "12st 6lb", {"weight": 78.9}),
        ("weight", "175 pounds", {"weight": 79.4}),
        ("weight", "12", {"weight": 76.2}),
        ("weight", "82,5 kg", {"weight": 82.5}),
        ("weight", "I haven't weighed myself", {"weight": None}),
        ("weight", "I weigh 80 kilos and my sugar is 6.5", {"weight": 80, "glucose": 6.5}),
        ("glucose", "nine point four", {"glucose": 9.4}),
        ("glucose", "seven point two millimoles per litre", {"glucose": 7.2}),
        ("glucose", "one twenty six milligrams per deciliter", {"glucose": 7.0}),
        ("systolic", "one sixty over eighty six", {"systolic": 160, "diastolic": 86}),
        ("systolic", "one oh five over sixty", {"systolic": 105, "diastolic": 60}),
        ("systolic", "160 86", {"systolic": 160, "diastolic": 86}),
        ("systolic", "140/90, sorry 145/90", {"systolic": 145, "diastolic": 90}),
        ("systolic", "yesterday it was 190 over 100", {}),
        ("systolic", "normally 130 over 80", {}),
        ("systolic", "my wife is 150 over 90", {}),
        ("systolic", "it should be under 135/85", {}),
        ("systolic", "86 over 160", {}),
        ("systolic", "400 over 80", {}),
        ("glucose", "30", {}),
        ("systolic", "270 over 100", {}),
        ("systolic", "on Monday it was 150/90", {}),
        ("systolic", "it was 150/90 in 2019", {}),
        ("systolic", "tomorrow it will be 150/90", {}),
        ("systolic", "150/90 at 8 am", {"systolic": 150, "diastolic": 90}),
        ("weight", "I was eleven stone when I got married", {}),
        ("weight", "I was 70 kg in my twenties", {}),
        ("diastolic", "my target for that is 80", {}),
        ("diastolic", "should be 80", {}),
    ],
)
def test_what_a_reply_records(at, reply, expected):
    assert readings(talk(DIABETES, reply, known=KNOWN, at=at).turn.facts) == expected


@pytest.mark.parametrize(("unit", "glucose", "alert"), [("mmol/L", 30, "high_sugar"), ("mg/dL", 1.7, "low_sugar")])
def test_an_ambiguous_unit_comes_from_the_record_or_the_caller(unit, glucose, alert):
    on_record = talk(DIABETES, "30", known=KNOWN | {"glucose_unit": unit}, at="glucose")
    asked = talk(DIABETES, "30", unit, known=KNOWN, at="glucose")
    for dialogue in (on_record, asked):
        assert (dialogue.turn.facts["glucose"], next(iter(dialogue.alerts))) == (glucose, alert)


def test_a_measure_is_said_back_in_the_callers_unit_and_stored_as_a_plain_number():
    turn = talk(DIABETES, "twelve stone six", known=KNOWN).turn
    assert "12 stone 6 (78.9 kg)" in turn.say
    assert type(turn.facts["weight"]) is float


@pytest.mark.parametrize(
    ("reply", "alerts"),
    [
        ("3.9 mmol/l", []),
        ("70 mg/dl", []),
        ("69 mg/dl", ["low_sugar"]),
        ("54 mg/dl", ["low_sugar"]),
        ("2.9 mmol/l", ["low_sugar", "very_low_sugar"]),
        ("13.8", []),
        ("13.9", ["high_sugar"]),
        ("I'm having a hypo", ["hypo_reported"]),
    ],
)
def test_glucose_alerts(reply, alerts):
    dialogue = talk(DIABETES, reply, known=KNOWN, at="glucose")
    assert list(dialogue.alerts) == alerts
    assert (dialogue.turn.move == "review") is ("low_sugar" in alerts)
    assert ("fast-acting sugar" in dialogue.turn.say) is bool({"low_sugar", "hypo_reported"} & {*alerts})
    assert "Thank you" not in dialogue.turn.say


def test_the_limit_for_a_high_reading_is_the_patients_own():
    assert not talk(DIABETES, "15.5", known=KNOWN | {"glucose_limit": 17}, at="glucose").alerts


def test_a_dangerous_reading_raises_an_alert_before_it_is_confirmed():
    dialogue = talk(DIABETES, [("two point five", 0.5)], known=KNOWN, at="glucose")
    assert "glucose" not in dialogue.turn.facts
    assert not dialogue.alerts["low_sugar"].confirmed
    assert "fast-acting sugar" in dialogue.turn.say
    dialogue.reply("yes")
    assert dialogue.alerts["low_sugar"].confirmed


@pytest.mark.parametrize("domain", [DIABETES, HYPERTENSION])
@pytest.mark.parametrize(("reading", "severe"), [("179/119", False), ("180/90", True), ("170/120", True)])
def test_severe_pressure_is_advised_at_once(domain, reading, severe):
    dialogue = talk(domain, reading, known=KNOWN, at="systolic")
    assert ("severe_reading" in dialogue.alerts, "today" in dialogue.turn.say) == (severe, severe)
    assert (dialogue.turn.about == ("chest_pain",)) is severe


def test_severe_pressure_with_a_warning_symptom_ends_the_call():
    dialogue = talk(HYPERTENSION, "190 over 100", "no", "yes", known=KNOWN)
    assert dialogue.turn.done
    assert dialogue.turn.say.endswith("call the emergency services now.")
    assert list(dialogue.alerts) == ["severe_reading", "call_for_help"]


def test_two_dangers_in_one_reply_raise_both_alerts():
    dialogue = talk(DIABETES, "sugar 3.1 and bp 190/100", known=KNOWN | {"monitors_pressure": False})
    assert set(dialogue.alerts) == {"low_sugar", "severe_reading"}


@pytest.mark.parametrize(("age", "advice"), [(79, "above your target"), (80, "within your target")])
def test_the_target_depends_on_age(age, advice):
    assert advice in talk(HYPERTENSION, "140/80", known=KNOWN | {"age": age}).turn.say
    assert HYPERTENSION.targets({"age": age})["systolic"] == [None, 135 if age < 80 else 145]


@pytest.mark.parametrize("reply", ["all but one", "yes mostly", "yes except Tuesday", "only one", "yes some"])
def test_part_is_not_all(reply):
    assert talk(HYPERTENSION, reply, known=KNOWN, at="medication_taken").turn.facts.get("medication_taken") is not True


def test_feedback_and_queries_use_earlier_readings():
    register = OnePatient(history=[(14, {"weight": 90, "glucose": 6}), (7, {"weight": 80, "glucose": 7})])
    dialogue = talk(DIABETES, "81 kg", known=KNOWN, register=register)
    assert "up 1 kg" in dialogue.turn.say
    assert "higher than your recent average of 6.5" in dialogue.reply("9.1").say
    assert talk(DIABETES, "95 kg", known=KNOWN, register=register).turn.pending == {"weight": 95}


@pytest.mark.parametrize(
    ("record", "history", "asked"),
    [
        ({}, [], ["systolic", "pulse", "weight", "medication_taken", "side_effects"]),
        ({"on_medication": False}, [(2, {"weight": 80})], ["systolic", "pulse"]),
        (
            {"on_medication": False},
            [(9, {"weight": 80, "dizziness": True})],
            ["systolic", "pulse", "weight", "dizziness"],
        ),
    ],
)
def test_questions_adapt_to_the_record(record, history, asked):
    answers = {"systolic": "130/80", "pulse": "70", "weight": "80 kg"}
    dialogue, seen = HYPERTENSION.start(known=KNOWN, register=OnePatient(record, history)), []
    while dialogue.turn.move == "ask":
        seen += dialogue.turn.about
        dialogue.reply(answers.get(seen[-1], "no"))
    assert seen == asked


def test_the_pin_is_kept_nowhere_and_the_dialogue_still_replays():
    dialogue = talk(DIABETES, "777", "1397", "it is 2580", "80 kg", register=OnePatient({"age": 50}))
    kept = json.dumps([dialogue.events, dialogue.log, saved(dialogue), dialogue.result.facts], default=repr)
    assert not re.search(r"(?<![\d.])(2580|1397)", kept)
    again = DIABETES.replay(dialogue.options, json.loads(json.dumps(dialogue.events)))
    assert (again.turn, again.patient) == (dialogue.turn, "777")


@pytest.mark.parametrize("reply", ["skip", "I don't know", "stop", "go back", "start again", "my weight is 80 kg"])
def test_nothing_gets_past_the_pin(reply):
    dialogue = talk(DIABETES, "777", register=OnePatient({"age": 50}), at="weight")
    while not dialogue.turn.done:
        turn = dialogue.reply(reply)
        advice = [said for said in dialogue.result.advice if "could not understand" not in said]
        assert (turn.facts, dialogue.patient, advice) == ({}, None, [])
        assert set(turn.about) <= {"patient", "pin"}


def test_three_wrong_pins_end_the_call_even_across_a_restart():
    dialogue = talk(DIABETES, "777", "1111", "2222", "start again", "777", "3333", register=OnePatient())
    assert dialogue.turn.done and not dialogue.signed_in


def test_a_list_of_hypotheses_is_one_guess():
    register = OnePatient()
    assert not talk(DIABETES, [("1111", 0.9), ("2580", 0.8)], register=register, caller="777").signed_in
    assert register.tried == ["1111"]


def test_a_caller_cannot_become_another_patient():
    dialogue = talk(DIABETES, "777", "2580", "go back", "start again", "my patient is 888", register=OnePatient())
    assert (dialogue.patient, dialogue.turn.about) == ("777", ("weight",))


def test_a_trace_before_sign_in_holds_no_pin():
    now = trace(talk(DIABETES, "777", "1397", register=OnePatient()))
    assert set(now["tasks"].values()) == {"dormant"}
    assert "1397" not in json.dumps(now)


def test_a_record_item_that_was_not_given_is_not_saved_as_unanswered():
    items = saved(talk(DIABETES, "80 kg", known=KNOWN | {"age": 50}))["items"]
    assert ("age" in items, "glucose" in items, "glucose_limit" in items) == (True, True, False)


def test_a_pin_said_along_with_the_id_is_not_kept():
    dialogue = talk(DIABETES, "777 my pin is 2580", register=OnePatient())
    assert "2580" not in json.dumps([dialogue.events, dialogue.turn.say, saved(dialogue)["transcript"]])


def test_an_empty_id_and_a_huge_confidence_are_refused():
    with pytest.raises(ontovox.OntovoxError, match="empty"):
        DIABETES.start(known={"patient": ""})
    with pytest.raises(ontovox.OntovoxError, match="between 0 and 1"):
        DIABETES.start(known=KNOWN).reply([("80", 10**400)])


def test_pins_are_salted():
    first, second = hash_pin("2580"), hash_pin("2580")
    assert first != second
    assert (pin_matches("2580", first), pin_matches("2581", first), pin_matches("2580", None)) == (True, False, False)


def test_history_fills_a_whole_number_and_a_multiple_choice(tmp_path):
    plan = """
data:
  id: {type: digits}
  pin: {type: pin, length: 4, identifies: id}
  puffs: {type: integer}
  times: {type: multiple, values: [day, night]}
  usual_puffs: {type: integer, history: {of: puffs, take: mean}}
  last_times: {type: multiple, values: [day, night], history: times}
tasks: [{enquiry: e, ask: [puffs, times]}]
"""
    history = [(4, {"puffs": 1}), (3, {"puffs": 2}), (2, {"puffs": 2, "times": ["night"]}), (1, {"puffs": [8, 9]})]
    dialogue = talk(build_domain(tmp_path, plan), "777", "2580", register=OnePatient(history=history))
    assert dialogue.turn.facts == {"id": "777", "usual_puffs": 2, "last_times": ["night"]}


@pytest.mark.parametrize("reply", ["it says 76", "it's showing 76", "it reads 76, whether that's good I don't know"])
def test_what_the_meter_says_is_the_reading(reply):
    turn = ontovox.load("hypertension-log").start(known={"patient": "1001"}, at="pulse").reply(reply)
    assert (turn.facts | turn.pending)["pulse"] == 76
