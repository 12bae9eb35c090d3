"""The details of findings: declared, heard, asked for, corrected, used in conditions and exported."""

import json

import pytest

import ontovox
from ontovox.authoring.cases import decide_cases
from ontovox.errors import OntovoxError
from ontovox.interchange.formats import export

LUMP = ("breast_lump.side", "breast_lump.size", "breast_lump.duration")
WHOLE = "52 year old woman with a 2 cm hard lump in the left breast for three weeks, nothing else on examination"
GARAGE = """
pace: brief
data:
  dent: {type: boolean, label: a dent}
  scratch: {type: boolean, label: a scratch}
  rattle: {type: boolean, label: a rattle}
details:
  width: {type: number, unit: cm, range: [1, 200], for: [dent, scratch]}
  panel: {type: choice, values: [bonnet, door, wing], synonyms: {bonnet: [hood]}, for: [dent]}
  loudness: {type: integer, range: [1, 10], for: [rattle]}
  severity: {optional_for: [scratch]}
tasks:
  - {enquiry: damage, ask: [dent, scratch, rattle]}
  - decision: job
    after: [damage]
    candidates:
      replace: {for: [dent.width > 20]}
      polish: {otherwise: true}
  - action: quote
    after: [job]
    when: dent.panel != "wing"
    say: The {dent.panel} needs work.
"""


@pytest.fixture(scope="module")
def referral():
    return ontovox.load("breast-referral")


def load(folder, text):
    (folder / "garage.yaml").write_text(text)
    return ontovox.load(folder / "garage.yaml")


@pytest.fixture(scope="module")
def garage(tmp_path_factory):
    return load(tmp_path_factory.mktemp("garage"), GARAGE)


def talk(domain, *replies, **options):
    dialogue = domain.start(**{"pace": "brief", **options})
    for reply in replies:
        dialogue.reply(reply)
    return dialogue


def details(facts):
    return {name: value for name, value in facts.items() if "." in name}


def lump(*values):
    return {name: value for name, value in zip(LUMP, values, strict=False) if value is not ...}


def test_one_full_reply_and_a_yes_complete_a_referral(referral):
    dialogue = talk(referral, WHOLE)
    assert "a breast lump (left, 20 mm, 21 days)" in dialogue.turn.say
    turn = dialogue.reply("yes")
    assert (turn.done, turn.outcome, details(turn.facts)) == (True, "urgent", lump("left", 20, 21))
    assert turn.facts["breast_lump"] is True
    assert WHOLE in dialogue.explain("breast_lump.size")
    assert not dialogue.unread


@pytest.mark.parametrize("pace", ["brief", "stepwise"])
@pytest.mark.parametrize(
    ("reply", "heard"),
    [
        ("L breast lump 2x3cm x 3/52", lump("left", 30, 21)),
        ("3 week history of a left-sided 2cm x 1.5cm breast lump", lump("left", 20, 21)),
        ("lump in her right breast for a week at 2 o'clock, 3 cm from the nipple", lump("right", ..., 7)),
        ("breast lump 2 cm lateral to the left nipple", lump("left")),
        ("lumps in both breasts, noticed a couple of days ago", lump("both", ..., 2)),
        ("breast lump since yesterday, right", lump("right", ..., 1)),
        ("left breast lump 2 cm, sorry 3 cm", lump("left", 30)),
        ("breast lump 2-3 cm", lump(..., [20, 30])),
        ("52F, breast lump, 2 years", lump(..., ..., 730)),
        ("breast lump, 52 years", {}),
        ("left breast lump, right breast normal", lump("left")),
        ("left breast lump, no lump in the right axilla", lump("left")),
        ("Right, she has a breast lump right under the nipple", {}),
        ("breast lump, she is 45 years old, 6 weeks postpartum", {}),
        ("breast lump, she came in 2 days ago", {}),
        ("breast lump, on HRT for 5 years", {}),
        ("she had a breast lump 2 years ago", {}),
        ("nipple discharge twice a week", {}),
        ("no 2 cm lump in the left breast", {}),
        ("if there were a 2 cm lump in the left breast I would refer", {}),
        ("her mother had a 3 cm lump in the left breast", {}),
        ("left breast lump and an ipsilateral axillary lump", lump("left") | {"axillary_lump.side": "left"}),
        ("breast lump on the same side", {}),
        ("breast lump, about an inch", lump(..., 25.4)),
        ("bloody discharge from the left nipple", {"nipple_discharge.side": "left"}),
        ("Left breast: lump. Right breast: cyst.", lump("left") | {"breast_cyst.side": "right"}),
        (
            "left axillary node, 15 mm, a month",
            {"axillary_lump.side": "left", "axillary_lump.size": 15, "axillary_lump.duration": 30},
        ),
        (
            "left breast lump 2 cm and a 1 cm node in the right axilla",
            lump("left", 20) | {"axillary_lump.side": "right", "axillary_lump.size": 10},
        ),
    ],
)
def test_details_are_heard_with_their_own_finding(referral, pace, reply, heard):
    turn = talk(referral, reply, pace=pace).turn
    assert (details(turn.facts), details(turn.pending)) == (heard, {})


@pytest.mark.parametrize(
    ("asked", "reply", "heard"),
    [
        ("breast_lump", "yes, on the left, 2 cm", lump("left", 20)),
        ("breast_lump", "yes a brest lump on the left", lump("left")),
        ("breast_lump", "yes on the right and she has a cyst", lump("right")),
        ("breast_lump", "2 cm on the left", lump("left", 20)),
        ("breast_lump", "no, not on the left", {}),
        ("breast_abscess", "yes temperature 38.5 for four days", {}),
    ],
)
def test_an_answer_may_bring_details(referral, asked, reply, heard):
    turn = talk(referral, reply, at=asked, pace="stepwise").turn
    assert details(turn.facts | turn.pending) == heard


@pytest.mark.parametrize(
    ("reply", "offered"),
    [
        ("a breast lump and an axillary lump, 2 cm", {"axillary_lump.size": 20}),
        ("lump in the left breast and another in the right breast", lump("both")),
        ("maybe a 2 cm breast lump", lump(..., 20)),
    ],
)
def test_what_is_unclear_is_confirmed(referral, reply, offered):
    dialogue = talk(referral, reply)
    assert (dialogue.turn.move, details(dialogue.turn.facts)) == ("confirm", {})
    assert details(dialogue.turn.pending) == offered
    assert details(dialogue.reply("yes").facts) == offered
    assert details(talk(referral, reply, "no").turn.facts) == {}


def test_the_details_of_a_vague_finding_wait_to_see_which_it_is(referral):
    turn = talk(referral, "52F 2 cm lump on the left for a week", "breast").turn
    assert details(turn.facts) == lump("left", 20, 7)


def test_a_side_leaves_the_features_of_a_finding_as_they_were(referral):
    assert talk(referral, "yes, just the left one", at="nipple_discharge").turn.facts["one_nipple_only"] is True
    facts = talk(referral, "52F nipple discharge", "both, a month").turn.facts
    assert (facts["nipple_discharge.side"], facts["one_nipple_only"]) == ("both", False)


def test_missing_details_are_asked_for_together_and_the_rest_only_once_more(referral):
    dialogue = talk(referral, "52F breast lump, nothing else")
    assert dialogue.turn.about == LUMP
    assert dialogue.reply("right").about == LUMP[1:]
    turn = dialogue.reply("2 cm")
    assert (turn.move, details(turn.facts)) == ("review", lump("right", 20))


@pytest.mark.parametrize("replies", [["don't know"], ["skip"], ["no"], ["blah", "blah"], ["left, not sure otherwise"]])
def test_no_detail_is_needed_for_an_outcome(referral, replies):
    assert talk(referral, "52F breast lump, nothing else", *replies, "yes").turn.outcome == "urgent"


def test_one_detail_may_be_unknown(referral):
    turn = talk(referral, "52F breast lump", "left, don't know the size").turn
    assert (details(turn.facts), turn.about) == (lump("left", None), LUMP[2:])


def test_not_knowing_the_last_of_them_is_not_left_unread(referral):
    dialogue = talk(referral, "52F breast lump", "left, 2 cm, don't know")
    assert (details(dialogue.turn.facts), dialogue.unread) == (lump("left", 20, None), ())


def test_a_number_with_no_unit_is_confirmed_and_one_out_of_range_refused(referral):
    assert talk(referral, "52F left breast lump for a week", "2").turn.pending == lump(..., 2)
    turn = talk(referral, "52F breast lump", "50 cm").turn
    assert "from 1 to 300 mm" in turn.say
    assert details(turn.facts) == {}


@pytest.mark.parametrize(("reply", "side"), [("same side", "left"), ("the lump is on the right", "right")])
def test_an_answer_is_of_the_finding_in_question(referral, reply, side):
    turn = talk(referral, "52F left breast lump 2 cm for a week and an axillary lump", reply).turn
    assert details(turn.facts) == lump("left", 20, 7) | {"axillary_lump.side": side}


def test_the_other_side_too_is_offered_as_both(referral):
    turn = talk(referral, "52F left nipple discharge for 3 weeks", "yes, from the right too").turn
    assert details(turn.pending) == {"nipple_discharge.side": "both"}


def test_stepwise_asks_for_none(referral):
    assert talk(referral, "52F breast lump", pace="stepwise").turn.about == ("nipple_deformity",)


def test_a_finding_that_waits_for_the_read_back_keeps_its_details_waiting(referral):
    dialogue = talk(referral, "52F", "breast lump, on HRT")
    assert (dialogue.turn.pending, dialogue.turn.about) == ({"breast_lump": True}, LUMP)
    turn = dialogue.reply("left, 2 cm, three weeks")
    assert (details(turn.facts), details(turn.pending)) == ({}, lump("left", 20, 21))
    dialogue.reply("nothing else")
    assert "a breast lump (right, 20 mm, 21 days)" in dialogue.reply("sorry, it's the right").say
    turn = dialogue.reply("yes")
    assert (turn.done, details(turn.facts)) == (True, lump("right", 20, 21))


@pytest.mark.parametrize(
    ("replies", "now"),
    [
        (["sorry, it's the right"], lump("right", 20, 21)),
        (["no, right not left"], lump("right", 20, 21)),
        (["the lump is 3 cm not 2"], lump("left", 30, 21)),
        (["no", "two months"], lump("left", 20, 61)),
        (["the size is wrong", "25 mm"], lump("left", 25, 21)),
        (["no", "the side", "right"], lump("right", 20, 21)),
        (["it's not on the left", "right"], lump("right", 20, 21)),
        (["actually there is no breast lump"], {}),
    ],
)
def test_details_are_corrected_at_the_read_back(referral, replies, now):
    turn = talk(referral, WHOLE, *replies).turn
    assert (turn.move, turn.facts["age"], details(turn.facts)) == ("review", 52, now)


@pytest.mark.parametrize("pace", ["brief", "stepwise"])
@pytest.mark.parametrize("reply", ["no, the right", "sorry, right", "sorry, it's on the right", "I meant the right"])
def test_an_objection_to_a_detail_is_no_answer_to_the_next_question(referral, pace, reply):
    turn = talk(referral, "52F left breast lump, 2 cm, three weeks", reply, pace=pace).turn
    assert turn.facts == {"age": 52, "sex": "female", "breast_lump": True} | lump("right", 20, 21)
    assert (turn.move, turn.pending) == ("ask", {})


def test_a_correction_goes_to_the_finding_that_has_the_old_value(referral):
    said = "52F left breast lump 2 cm for a week, left axillary node 1 cm for a week, nothing else"
    facts = talk(referral, said, "15 mm not 1 cm").turn.facts
    assert (facts["breast_lump.size"], facts["axillary_lump.size"]) == (20, 15)


def test_the_grammar_of_the_question_has_its_answers(referral):
    dialogue = talk(referral, strict=True, known={"breast_lump": True}, at="breast_lump.side")
    assert dialogue.reply("on the left").facts["breast_lump.side"] == "left"
    assert details(dialogue.reply("two centimetres and three weeks").facts) == lump("left", 20, 21)


def test_a_replay_gives_the_same_details(referral):
    dialogue = talk(referral, "52F maybe a left breast lump", "yes", "2-3 cm, over a year")
    again = referral.replay(dialogue.options, json.loads(json.dumps(dialogue.events)))
    assert again.turn == dialogue.turn
    assert "(20 to 30 mm, at least 365 days)" in again.turn.say


def test_a_detail_needs_its_finding(referral):
    for known in ({"breast_lump.size": 20}, {"breast_lump": False, "breast_lump.size": 20}):
        with pytest.raises(OntovoxError, match=r"breast_lump\.size is given, but breast_lump is not present"):
            referral.start(known=known)
    known = {"nipple_discharge.side": "left", "bloodstained_discharge": True}
    assert details(referral.decide(known).facts) == {"nipple_discharge.side": "left"}


def test_an_author_has_details_of_their_own(garage):
    dialogue = talk(garage, "a 10 inch dent in the hood, a severe scratch and a rattle")
    assert dialogue.turn.about == ("scratch.width",)
    assert dialogue.reply("40 mm").about == ("rattle.loudness",)
    assert "a dent (25.4 cm, bonnet), a scratch (4 cm, severe) and a rattle (loudness 7)" in dialogue.reply("7").say
    turn = dialogue.reply("yes")
    assert turn.outcome == "replace"
    assert "The bonnet needs work." in turn.say


@pytest.mark.parametrize(
    ("values", "outcome"),
    [
        ({"dent": True, "dent.width": 30}, "replace"),
        ({"dent": True, "dent.width": 5}, "polish"),
        ({"dent": False}, "polish"),
        ({"dent": True}, "undecided"),
    ],
)
def test_conditions_read_details(garage, values, outcome):
    result = garage.decide(values | {"scratch": False, "rattle": False})
    assert (result.outcome, result.advice) == (outcome, ())
    assert result.missing == ("dent.width",) * (outcome == "undecided")


@pytest.mark.parametrize(
    ("pace", "replies"), [("brief", ["a dent, nothing else", "don't know"]), ("stepwise", ["yes", "no", "no"])]
)
def test_an_unknown_detail_does_not_hold_up_the_dialogue(garage, pace, replies):
    turn = talk(garage, *replies, "yes", pace=pace).turn
    assert (turn.done, turn.outcome) == (True, "undecided")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("for: [rattle]", "for: [ratle]", "unknown finding 'ratle'"),
        ("{optional_for: [scratch]}", "{label: harm}", "needs `for`"),
        ("loudness: {type: integer, range: [1, 10],", "loudness: {type: text,", "a number, or a choice"),
        ("dent.width > 20", "rattle.width > 20", "unknown detail 'rattle.width'"),
        ("ask: [dent,", "ask: [dent.width, dent,", "asked with its finding"),
    ],
)
def test_mistakes_in_details_are_named(tmp_path, old, new, cause):
    with pytest.raises(OntovoxError, match=cause):
        load(tmp_path, GARAGE.replace(old, new))


def test_a_table_of_cases_may_have_details(garage, tmp_path):
    (tmp_path / "cases.csv").write_text("dent,dent.width,width\nyes,30,x\nno,,x\n")
    assert [row["outcome"] for row in decide_cases(garage, tmp_path / "cases.csv").rows] == ["replace", "polish"]


def test_details_reach_the_exports(referral):
    document = json.loads(export(talk(referral, WHOLE, "yes"), "json"))
    assert details(document["facts"]) == lump("left", 20, 21)
    assert "<td>20 mm</td>" in export(document, "html")
    finding = next(item for item in json.loads(export(document, "fhir"))["item"] if item["linkId"] == "breast_lump")
    side, size, duration = (item["answer"][0] for item in finding["answer"][0]["item"])
    assert side["valueCoding"] == {"system": "http://snomed.info/sct", "code": "7771000", "display": "left"}
    assert [(each["valueQuantity"]["value"], each["valueQuantity"]["code"]) for each in (size, duration)] == [
        (20, "mm"),
        (21, "d"),
    ]
