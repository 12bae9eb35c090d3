"""Putting an earlier answer right: by name, old value or position, at any distance. The replies are model-written."""

from functools import cache

import pytest
from building import build_domain

from ontovox import load

domain = cache(load)
LOG = ("hypertension-log", "130 over 80", "72", "80 kilos", "yes")
REFERRAL = ("breast-referral", "55", "female", "no", "no", "no", "no", "no", "no", "no")
FAMILY = (
    "genetic-risk",
    *("50", "female", "no", "no", "no"),
    "my mum had ovarian cancer at 54",
    "my grandfather on my father's side had prostate cancer at 70",
    "my aunt on my mother's side had bowel cancer at 61",
)
VISIT = """
data:
  seen: {type: date, label: date of the visit}
  code: {type: digits, length: 4, label: door code}
  colour: {type: choice, values: [red, green, blue]}
  floors: {type: integer, range: [1, 50]}
  lift: {type: boolean, question: "Is there a lift?"}
tasks:
  - {enquiry: all, ask: [seen, code, colour, floors, lift]}
"""


def after(name, *replies):
    model = domain(name).model
    dialogue = domain(name).start(pace="stepwise", known=model.stand_in)
    return [dialogue.reply(reply) for reply in replies][-1]


def changes(before, turn):
    heard = turn.facts | turn.pending
    return {name: value for name, value in heard.items() if before.facts.get(name, ...) != value}


def family(turn):
    members = (turn.facts | turn.pending)["relatives"]
    return [(m["relation"], m.get("side"), m["cancers"][0].get("site"), m["cancers"][0].get("age")) for m in members]


@pytest.mark.parametrize(
    ("before", "replies", "changed"),
    [
        (LOG, ["sorry, my pulse was 77"], {"pulse": 77}),
        (LOG, ["I said 72 but it was 77"], {"pulse": 77}),
        (LOG, ["I said 77, not 72"], {"pulse": 77}),
        (LOG, ["change the 130 to 139"], {"systolic": 139}),
        (LOG, ["three questions back should have been 77, I misread it"], {"pulse": 77}),
        (LOG, ["I made a mistake earlier", "my pulse", "77"], {"pulse": 77}),
        (LOG, ["no, and my pulse should be 77"], {"pulse": 77, "side_effects": False}),
        (LOG[:3], ["I've jumbled that, 77"], {"pulse": 77}),
        (LOG, ["why did I say 72? It was 77"], {"pulse": 77}),
        (REFERRAL, ["that's a yes for the one we've just done"], {"skin_nodule": True}),
        (REFERRAL, ["going back to the armpit, yes, there is one after all"], {"axillary_lump": True}),
        (REFERRAL, ["not the last answer but the one before it, that should be yes"], {"axillary_lump": True}),
        (LOG[:3], ["77*"], {"pulse": 77}),
        (LOG[:3], ["oh it's changed, it's 78 now", "no", "my pulse is 78"], {"pulse": 78}),
        (REFERRAL, ["the last one should have been yes"], {"skin_nodule": True}),
        (REFERRAL, ["sorry, two questions back should have been yes"], {"axillary_lump": True}),
        (REFERRAL, ["the thing I said about the breast lump was wrong, she does have one"], {"breast_lump": True}),
        (REFERRAL, ["yes to the previous one, no to this one"], {"skin_nodule": True, "skin_distortion": False}),
        (REFERRAL, ["the first answer was a typo, 45"], {"age": 45}),
    ],
)
def test_only_what_is_pointed_at_changes(before, replies, changed):
    turn = after(*before, *replies)
    implied = {"dizziness", "cough", "ankle_swelling", "headache", "tiredness"}
    assert {k: v for k, v in changes(after(*before), turn).items() if k not in implied} == changed


@pytest.mark.parametrize(
    ("replies", "member", "now"),
    [
        (["sorry, mum was 44"], 0, ("mother", "maternal", "ovarian", 44)),
        (["I said 54 but it was 44"], 0, ("mother", "maternal", "ovarian", 44)),
        (["I made a mistake earlier", "mum's age", "44"], 0, ("mother", "maternal", "ovarian", 44)),
        (["the first one was bowel cancer, I picked the wrong word"], 0, ("mother", "maternal", "bowel", 54)),
        (["my grandfather should be maternal"], 1, ("grandfather", "maternal", "prostate", 70)),
        (["it wasn't my grandfather, it was my uncle on my dad's side"], 1, ("uncle", "paternal", "prostate", 70)),
        (["the one with ovarian cancer was 44"], 0, ("mother", "maternal", "ovarian", 44)),
        (["other side, sorry"], 2, ("aunt", "paternal", "bowel", 61)),
        (["I was wrong about my grandfather, he didn't have cancer"], 1, None),
    ],
)
def test_only_the_relative_who_is_pointed_at_changes(replies, member, now):
    expected = family(after(*FAMILY))
    expected[member : member + 1] = [now] if now else []
    assert family(after(*FAMILY, *replies)) == expected


@pytest.mark.parametrize(
    "reply",
    [
        "my mother was 47, and my dad's brother had bowel cancer at 60",
        "my paternal uncle had bowel cancer at 60 and sorry, mum was 47",
    ],
)
def test_one_reply_can_put_a_relative_right_and_bring_up_another(reply):
    before = ("genetic-risk", "my mother had ovarian cancer at 45")
    assert family(after(*before, reply)) == [("mother", "maternal", "ovarian", 47), ("uncle", "paternal", "bowel", 60)]


@pytest.mark.parametrize(
    ("name", "replies"),
    [("breast-referral", ["54", "no, 45"]), ("genetic-risk", ["I think my mother had ovarian cancer at 45", "yes"])],
)
def test_words_that_corrected_or_hedged_are_not_reported_as_unread(name, replies):
    dialogue = domain(name).start(pace="stepwise")
    assert [dialogue.reply(reply) for reply in replies][-1].facts
    assert dialogue.result.unread == ()


@pytest.mark.parametrize(
    ("reply", "changed"),
    [
        ("the date should have been 5 March 2021", {"seen": "2021-03-05"}),
        ("I said red but it's green", {"colour": "green"}),
        ("two questions back should be blue", {"colour": "blue"}),
        ("sorry, the door code is 4321", {"code": "4321"}),
    ],
)
def test_dates_digits_and_choices_are_corrected_in_the_same_way(tmp_path, reply, changed):
    dialogue = build_domain(tmp_path, VISIT).start()
    before = [dialogue.reply(said) for said in ("4 March 2021", "1234", "red", "7")][-1]
    assert changes(before, dialogue.reply(reply)) == changed


@pytest.mark.parametrize("before", [LOG, REFERRAL, FAMILY])
@pytest.mark.parametrize("reply", ["I got something wrong a while back", "I need to change an earlier answer"])
def test_when_nothing_is_pointed_at_the_user_is_asked_and_the_interview_then_goes_on(before, reply):
    asked, turn = after(*before), after(*before, reply)
    assert turn.say.endswith("hat should I change?") and (turn.facts, turn.pending) == (asked.facts, {})
    assert after(*before, reply, "nothing").about == asked.about


@pytest.mark.parametrize(
    "reply", ["no, but it has just started, the chest thing", "no. About the chest question, though"]
)
def test_an_earlier_question_that_is_brought_up_by_its_place_is_asked_again(reply):
    turn = after("hypertension-log", "190 over 110", "no", reply)
    assert turn.about[0] == "chest_pain" and "chest_pain" not in turn.facts and turn.facts["breathlessness"] is False


@pytest.mark.parametrize("reply", ["no, that's wrong", "nope wrong", "no, that's not what I said"])
def test_an_objection_to_the_echo_is_no_answer_to_the_next_question(reply):
    turn = after("breast-referral", "54", "female", reply)
    assert (turn.facts, turn.pending, turn.about) == ({"age": 54}, {}, ("sex",))


def test_a_wrong_guess_is_followed_by_asking_what_to_change():
    turn = after(*REFERRAL, "the last one should have been yes", "no")
    assert turn.say.endswith("What should I change?") and turn.facts == after(*REFERRAL).facts


def test_a_value_that_fits_several_answers_waits_for_the_one_that_is_meant():
    before = (*LOG[:2], "80", "80 kilos", "yes", "something earlier should have been 85")
    assert after(*before).say.endswith("Should I change diastolic pressure, pulse, weight or systolic pressure?")
    turn = after(*before, "the pulse")
    assert (turn.facts | turn.pending)["pulse"] == 85


def test_an_answer_that_was_contradicted_is_not_made_sure_by_later_words():
    dialogue = domain("hypertension-log").start(known={"patient": "1001"}, at="ankle_swelling")
    assert "ankle_swelling" not in dialogue.reply("yes, oh, ankles, no, it's my knee that's swollen").facts


@pytest.mark.parametrize("reply", ["sorry I muddled that up", "I got them confused", "I'm confused, what do you mean?"])
def test_being_in_a_muddle_about_the_questions_is_not_stored_as_a_symptom(reply):
    assert "confusion" not in after(*LOG[:2], reply).facts


@pytest.mark.parametrize(
    ("reply", "is_stored"),
    [
        ("I typed it wrong, my pulse is 77", True),
        ("not 72, 77", True),
        ("I typed it wrong, my pulse is 77, I didn't have my glasses on", False),
        ("not 72, 77, I didn't have my glasses on", False),
        ("I typed it wrong, I think my pulse is 77", False),
        ("I got that wrong, my pulse was 77 yesterday", False),
    ],
)
def test_a_correction_with_a_hedge_or_unread_words_is_only_offered(reply, is_stored):
    turn = after(*LOG, reply)
    assert (turn.facts["pulse"], turn.pending) == ((77, {}) if is_stored else (72, {"pulse": 77}))


@pytest.mark.parametrize("lead", ["one change:", "one thing,", "all but one:", "one note:"])
def test_the_one_of_one_change_is_no_new_age(lead):
    before = (*REFERRAL, *["no"] * 5)
    assert after(*before).move == "review"
    assert changes(after(*before), after(*before, f"{lead} she does have a cyst")) == {"breast_cyst": True}


@pytest.mark.parametrize(
    ("before", "reply"),
    [
        (LOG[:2], "that six is an eight, so 88"),
        (LOG[:3], "73, the cuff was loose"),
        (LOG[:4], "not what I told you, the little heart symbol says 78"),
        (LOG[:4], "typo, 73"),
        (LOG[:4], "yes, I got that wrong"),
        (REFERRAL[:4], "Actually yes, it's pulled in on the left now I look"),
        ((*LOG[:4], "no"), "yes I did, what am I on about"),
        (REFERRAL[:7], "hmm, having looked again, yes, it's quite scaly"),
        (FAMILY, "One of the ages I gave you was wrong"),
        ((*FAMILY, "no"), "typo, fifty-one"),
        ((*FAMILY, "no"), "no, 51"),
    ],
)
def test_what_may_be_meant_for_another_answer_changes_nothing_unconfirmed(before, reply):
    assert after(*before, reply).facts == after(*before).facts


@pytest.mark.parametrize("then", [["no"], ["purple"], ["yes", "nothing"]])
def test_what_only_sounds_like_a_correction_is_asked_about_once_and_disputes_nothing(then):
    dialogue = domain("hypertension-log").start(known={"patient": "1001"})
    turns = [dialogue.reply(said) for said in (*LOG[1:], "Actually Tuesday's is still in the box", *then)]
    assert turns[4].say == "Do you want to change an earlier answer, and if so, which?"
    assert (turns[-1].about, turns[-1].facts, dialogue.result.disputed) == (turns[3].about, turns[3].facts, ())
