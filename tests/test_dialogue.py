"""The dialogue manager, mostly on a domain that has nothing to do with medicine."""

import json
import re
import time
from datetime import date
from pathlib import Path

import pytest
from building import build_domain, talk
from hypothesis import given, settings
from hypothesis import strategies as st

from ontovox import OntovoxError, load
from ontovox.language.lexicon.english import english
from ontovox.scripts.playback import demo_scripts, play
from ontovox.scripts.reader import read_script

KNOWN = {"kind": "road", "weight": 9}


@pytest.mark.parametrize("name", demo_scripts())
def test_demo_scripts(name):
    assert play(read_script(demo_scripts()[name])).failure is None


def test_the_engine_has_no_domain_words():
    sources = (Path(__file__).parents[1] / "engine").rglob("*.py")
    core = [path for path in sources if not {"cli", "interchange", "server"} & set(path.parts)]
    assert [
        path.name
        for path in core
        if re.search("(?i)breast|nipple|cancer|\\bovar|bicycle|glucose|systolic|restaurant", path.read_text())
    ] == []


def test_a_whole_interview(bicycle):
    dialogue = bicycle.start(verify="none")
    exchanges = [
        ("it's a folding one with a brake fault", "OK, what type of brake fault does the bicycle have?"),
        ("what do you mean", "For example: snapped cable or worn pad."),
        ("thin pads", "OK, does the bicycle have a snapped cable?"),
        ("no, but it has a squeak", "OK, do you mean a chain squeak?"),
        ("yes", "OK, what is the bicycle's weight, in kg?"),
        ("twelve point five kilos and a flat tyre", "OK, and is it a slow puncture?"),
        ("no", "Outcome: workshop, because of the brakes (the manual)."),
    ]
    assert [dialogue.reply(reply).say for reply, _ in exchanges] == [say for _, say in exchanges]
    assert (dialogue.turn.facts["weight"], dialogue.turn.outcome) == (12.5, "workshop")
    with pytest.raises(OntovoxError, match="over"):
        dialogue.reply("hello")


def test_yes_goes_up_and_no_goes_down(bicycle):
    assert talk(bicycle, "a pinhole puncture").facts == {"puncture": True, "slow": True}
    assert talk(bicycle, "no wheel faults").facts == {"puncture": False, "slow": False}
    assert talk(bicycle, "no slow puncture").facts == {"slow": False}
    assert talk(bicycle, "no pinhole puncture").facts == {}


def test_every_fact_can_be_explained(bicycle):
    dialogue = bicycle.start(known=KNOWN)
    dialogue.reply("a slow puncture")
    assert dialogue.explain("puncture") == 'implied by a slow puncture, said in turn 1: "a slow puncture"'
    assert (dialogue.explain("kind"), dialogue.explain("pad")) == ("known beforehand", "not answered")


def test_a_broad_synonym_is_clarified(bicycle):
    turn = talk(bicycle, "it has a soft tyre")
    assert (turn.facts, turn.say) == ({}, "OK, do you mean a puncture?")
    assert talk(bicycle, "it has a soft tyre", "yes").facts == {"puncture": True}


@pytest.mark.parametrize(
    ("tolerance", "facts", "explains"),
    [
        (1, {"puncture"}, False),
        (2, {"puncture", "pad"}, False),
        (3, {"puncture", "pad", "slow"}, False),
        (4, {"puncture", "pad", "slow"}, True),
    ],
)
def test_tolerance_bounds_concepts_and_moves(bicycle, tolerance, facts, explains):
    options = {"tolerance": tolerance, "at": "puncture"}
    assert set(talk(bicycle, "yes, and a worn pad and a pinhole puncture", **options).facts) == facts
    assert talk(bicycle, "what do you mean?", **options).understood is explains
    assert talk(bicycle, "skip", **options).facts == {"puncture": None}


def test_a_value_out_of_range_is_refused_and_the_earlier_one_stays(bicycle):
    turn = talk(bicycle, "actually the weight is 90 kg", known=KNOWN)
    assert turn.facts == KNOWN
    assert "from 3 to 40" in turn.say


def test_a_number_in_another_unit_is_not_taken_as_it_stands(bicycle):
    assert talk(bicycle, "20 inches", at="weight").facts == {}


@pytest.mark.parametrize(
    ("verify", "move", "echoes"),
    [("none", "ask", False), ("implicit", "ask", True), ("explicit", "confirm", True), ("adaptive", "ask", True)],
)
def test_verification_modes(bicycle, verify, move, echoes):
    turn = talk(bicycle, "mountain", verify=verify)
    assert (turn.move, "mountain" in turn.say, bool(turn.pending)) == (move, echoes, move == "confirm")
    hedged = talk(bicycle, "possibly a worn pad", verify=verify)
    assert (hedged.facts, hedged.pending) == ({}, {"pad": True})


def test_adaptive_confirms_spoken_numbers_critical_items_and_faint_speech(bicycle):
    assert talk(bicycle, [("twelve", 0.99)], at="weight").pending == {"weight": 12}
    assert talk(bicycle, "no", at="cable").pending == {"cable": False}
    assert talk(bicycle, [("yes", 0.5)], at="pad").pending == {"pad": True}
    assert talk(bicycle, [("yes", 0.5)], at="pad", verify="none").facts == {"pad": True}


@pytest.mark.parametrize(
    ("reply", "facts", "pending"),
    [
        ("yes", {"age": 15, "breast_lump": True}, {}),
        ("no", {}, {}),
        ("no, fifty two", {"age": 52}, {"breast_lump": True}),
        ("no she doesn't have a breast lump", {"breast_lump": False}, {"age": 15}),
        ("I think so", {}, {"age": 15, "breast_lump": True}),
        ("the weather is nice", {}, {"age": 15, "breast_lump": True}),
    ],
)
def test_answers_to_a_confirmation(referral, reply, facts, pending):
    turn = talk(referral, "about 15 and possibly a breast lump", reply)
    assert (turn.facts, turn.pending) == (facts, pending)


def test_refusing_a_contradiction_keeps_the_record(bicycle):
    turn = talk(bicycle, "no puncture", "a slow puncture")
    assert (turn.move, turn.pending) == ("confirm", {"puncture": True, "slow": True})
    assert talk(bicycle, "no puncture", "a slow puncture", "no").facts == {"puncture": False, "slow": False}


EVERYTHING = (
    "45, female, with nipple discharge on the left for a week but no bloodstained discharge. "
    "No nipple deformity or nipple eczema. No skin changes. No lumps. No nodularity. No abscess. No cyst. No pain."
)


def test_a_correction_at_the_read_back_reopens_and_drops_tasks(referral):
    assert talk(referral, EVERYTHING).move == "review"
    assert talk(referral, EVERYTHING).outcome is None
    assert talk(referral, EVERYTHING, "no, 55").about == ("one_nipple_only",)
    assert talk(referral, EVERYTHING, "no, 55", "yes", "yes").outcome == "urgent"
    assert talk(referral, EVERYTHING, "no, 55", "sorry, she's 45").move == "review"


@pytest.mark.parametrize("tolerance", [1, 4])
@pytest.mark.parametrize("replies", [("no", "the puncture"), ("the puncture is wrong",)])
def test_naming_a_wrong_item_asks_it_again(bicycle, tolerance, replies):
    known = KNOWN | {"pad": False, "cable": False, "squeak": False}
    turn = talk(bicycle, "no", *replies, known=known, tolerance=tolerance)
    assert (turn.move, turn.about, turn.facts) == ("ask", ("puncture",), known)


def test_a_read_back_that_was_cut_off_cannot_be_accepted(referral):
    dialogue = referral.start()
    dialogue.reply(EVERYTHING)
    assert dialogue.reply("yes", heard=len(dialogue.turn.say) - 60).move == "review"
    assert dialogue.reply("yes", heard=len(dialogue.turn.say) - 5).done


@pytest.mark.parametrize("correction", ["sorry, I meant yes", "yes to the previous question"])
def test_a_corrected_answer_is_not_taken_for_the_next_one(bicycle, correction):
    turn = talk(bicycle, "no", correction, known=KNOWN, verify="none")
    assert ("pad" in turn.facts, turn.pending) == (False, {"puncture": True})


def test_starting_again_can_be_undone(bicycle):
    assert talk(bicycle, "road", "start again").facts == {}
    assert talk(bicycle, "road", "start again", "go back").facts == {"kind": "road"}


def test_a_command_word_inside_a_sentence_is_no_command(referral):
    for text in ("it won't stop bleeding", "she had to stop the pill", "we can't start again until Monday"):
        turn = talk(referral, "45", text)
        assert (turn.done, turn.facts["age"]) == (False, 45)


@pytest.mark.parametrize(
    ("hypotheses", "facts", "pending"),
    [
        ([("guess", 0.2), ("yes", 0.75)], {"pad": True}, {}),
        ([("yes", 0.5), ("no", 0.45)], {}, {"pad": True}),
        ([("yes", 0.4), ("yeah", 0.3), ("yes it does", 0.2)], {"pad": True}, {}),
        ([("yes", None), ("yes yes", None), ("this", None)], {"pad": True}, {}),
        ([("a puncture", 0.45), ("a worn pad", 0.4)], {}, {"pad": True}),
        ([("fish", 0.6), ("dish", 0.4)], {}, {}),
        ([("fish", 0.9), ("no", 0.02)], {}, {"pad": False}),
        ([], {}, {}),
    ],
)
def test_n_best_filtering(bicycle, hypotheses, facts, pending):
    turn = talk(bicycle, hypotheses, at="pad")
    assert (turn.facts, turn.pending, turn.understood) == (facts, pending, bool(facts or pending))


@pytest.mark.parametrize("reply", ["x" * 2001, [("x" * 2001, 1)], [("yes", 1)] * 101, [("yes", 1.5)], ["yes"], None, 3])
def test_unusable_replies_are_refused_and_change_nothing(bicycle, reply):
    dialogue = bicycle.start()
    before = dialogue.turn
    with pytest.raises(OntovoxError):
        dialogue.reply(reply)
    assert dialogue.turn is before


def test_strict_takes_only_whole_sentences(referral):
    assert talk(referral, "she is 35 and has a skin ulcer", strict=True).facts == {"age": 35, "skin_ulcer": True}
    assert not talk(referral, "she is 35 and has a skin ulcre", strict=True).understood


def test_two_concepts_with_one_name_are_told_apart(tmp_path):
    plan = "data: {river: {concept: river bank}, money: {concept: savings bank}}\ntasks: [{enquiry: e, ask: [river]}]"
    domain = build_domain(tmp_path, plan, {"river bank|bank": None, "savings bank|bank": None})
    assert talk(domain, "a bank").facts == {"river": True}
    domain = build_domain(
        tmp_path,
        plan.replace("ask: [", "ask: [n, ").replace("data: {", "data: {n: {type: integer}, "),
        {"river bank|bank": None, "savings bank|bank": None},
    )
    assert talk(domain, "a bank").say == "OK, do you mean a river bank or a savings bank?"


LOOPS = [
    "",
    "blah",
    "repeat",
    "go back",
    "wait",
    "start again",
    "why",
    "no",
    "yes",
    "35",
    "maybe",
    "350",
    "a lump",
    "skip",
]


@given(st.lists(st.sampled_from(LOOPS), min_size=1, max_size=3), st.sampled_from(["explicit", "adaptive"]))
@settings(max_examples=150)
def test_no_dialogue_loops_for_ever(referral, cycle, verify):
    dialogue = referral.start(verify=verify)
    assert any(dialogue.reply(cycle[turn % len(cycle)]).done for turn in range(2000))


WORDS = (
    sorted(english().tag_of)
    + [*",.?:-/()", "lump", "breast", "nipple", "bloody", "female", "35", "age", "left only"] * 40
)


@given(
    st.lists(st.text(max_size=40) | st.lists(st.sampled_from(WORDS), max_size=12).map(" ".join), max_size=6),
    st.integers(1, 4),
)
@settings(max_examples=600)
def test_no_text_crashes_the_engine(referral, replies, tolerance):
    dialogue = referral.start(tolerance)
    for reply in replies:
        if not dialogue.turn.done:
            assert dialogue.reply(reply).say


@pytest.mark.parametrize(
    "unit", ["no ", "lump, ", "1 ", "yes no sorry ", "zzqx ", "-", "( ", "she is ", "in the breast or "]
)
def test_the_longest_replies_do_not_take_long(referral, unit):
    start = time.process_time()
    referral.start().reply((unit * 2000)[:2000])
    assert time.process_time() - start < 2


LISTS = """
data:
  size: {type: integer}
  colours: {type: multiple, values: [red, blue]}
  big: {type: boolean}
  bought: {type: date}
  price: {derive: 2 if big else 1}
  same: {derive: colours}
tasks: [{enquiry: e, ask: [size, colours, big, bought]}]
"""


def test_changing_the_facts_given_out_changes_no_dialogue(tmp_path):
    domain = build_domain(tmp_path, LISTS)
    domain.start().turn.facts["price"].append(3)
    assert domain.start().turn.facts == {"price": [1, 2]}
    dialogue = domain.start(known={"size": [3, 4], "colours": ["red"]})
    for value in (*dialogue.turn.facts.values(), *dialogue.result.facts.values()):
        value.clear()
    assert dialogue.result.facts == {"size": [3, 4], "colours": ["red"], "price": [1, 2], "same": ["red"]}


def test_a_replay_has_what_was_given_though_the_program_reuses_its_objects(tmp_path):
    domain = build_domain(tmp_path, LISTS)
    known, hypotheses = {"size": 3, "colours": {"red"}, "bought": date(2020, 1, 2)}, [("yes", 0.9)]
    dialogue = domain.start(known=known)
    dialogue.reply(hypotheses)
    known["size"], hypotheses[0] = 4, ("no", 0.9)
    again = domain.replay(*json.loads(json.dumps([dialogue.options, dialogue.events])))
    assert (again.turn, again.turn.facts["size"], again.turn.facts["big"]) == (dialogue.turn, 3, True)


@pytest.mark.parametrize("heard", ["3", 2.5, True])
def test_a_barge_in_that_could_not_be_replayed_is_refused(tmp_path, heard):
    with pytest.raises(OntovoxError, match="number of characters"):
        build_domain(tmp_path, LISTS).start().reply("3", heard)


def test_a_dialogue_ends_at_its_limit_of_turns(bicycle, monkeypatch):
    monkeypatch.setattr("ontovox.dialogue.manager.MAX_TURNS", 2)
    assert not talk(bicycle, "road").done
    turn = talk(bicycle, "road", "9 kg")
    assert (turn.done, turn.facts) == (True, {"kind": "road", "weight": 9})


@pytest.mark.parametrize("request_", ["go back", "start again"])
def test_undoing_an_answer_leaves_a_reported_event(tmp_path, request_):
    plan = """
data: {size: {type: integer}, width: {type: integer}, alarm: {type: event}}
tasks: [{enquiry: e, ask: [size, width]}, {action: leave, trigger: alarm, say: Get out.}]
"""
    dialogue = build_domain(tmp_path, plan).start()
    dialogue.reply("3")
    dialogue.trigger("alarm")
    assert (dialogue.reply(request_).facts, dialogue.result.advice) == ({"alarm": True}, ("Get out.",))


def test_a_name_too_long_for_a_file_is_an_unknown_domain():
    with pytest.raises(OntovoxError, match="unknown domain"):
        load("x" * 300)
