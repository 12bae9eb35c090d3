"""Findings that are heard from their cues, whatever was asked."""

from pathlib import Path

import pytest
from building import build_domain, talk

from ontovox import OntovoxError

ITEMS = {"I": "inflamed_breast", "C": "clinician_concern"}
WOMAN = {"age": 45, "sex": "female"}
BATCHES = sorted((Path(__file__).parent / "volunteered").glob("*.txt"))
LINES = [line for path in BATCHES for line in path.read_text(encoding="utf-8").splitlines()]
CASES = [tuple(line.split(" | ")) for line in LINES if not line.startswith("#")]
OFFERED = {
    "I'm worried about her blood pressure": "c",
    "she keeps saying she's got cancer": "c",
    "it was inflamed last month but it's fine now after antibiotics": "i",
    "she finished a second course of antibiotics yesterday and the breast is no less red": "i",
    "her breast is puffy and pink and the antibiotics did nothing": "i",
    "breast feels hot, looks red, didn't get better with the tablets I gave for infection": "i",
}
"""The replies that cost a confirmation which their labels do not call for."""
INFLAMED = "her breast is red, hot and swollen after two courses of antibiotics"
TAP = """#JSGF V1.0; grammar tap;
public <cues> = (drips | dripping) {part:drips} | (changed <gap> washer) {part:mended} | (wet floor) {maybe};
<gap> = <NULL>;
"""


def finished(dialogue, until="close"):
    while dialogue.turn.move != until:
        dialogue.reply("no" if dialogue.turn.move == "ask" else "yes")
    return dialogue


def plumbing(folder, cues=TAP):
    (folder / "tap.jsgf").write_text(cues, encoding="utf-8")
    data = {"floor": {"type": "integer"}, "worn_tap": {"type": "boolean", "cues": "tap.jsgf"}}
    return build_domain(
        folder, {"data": data, "tasks": [{"enquiry": "all", "ask": "floor", "optional_data": "worn_tap"}]}
    )


@pytest.mark.parametrize("asked", ["age", "skin_ulcer", "breast_lump", "intractable_pain", "the read-back"])
def test_what_clinicians_volunteer_is_heard_and_its_look_alikes_are_not(referral, asked):
    wrong = []
    for label, text in CASES:
        if asked in referral.model.items:
            turn = referral.start(at=asked, known=WOMAN).reply(text)
        else:
            turn = finished(referral.start(known=WOMAN), until="review").reply(text)
        stored = {letter: turn.facts[item] for letter, item in ITEMS.items() if item in turn.facts}
        offered = {letter.lower() for letter, item in ITEMS.items() if item in turn.pending}
        due = OFFERED.get(text, label)
        if stored != dict.fromkeys(filter(str.isupper, due), True) or offered != set(filter(str.islower, due)):
            wrong.append(text)
    assert wrong == []


@pytest.mark.parametrize("tolerance", [1, 2, 3, 4])
@pytest.mark.parametrize("text", [INFLAMED, "I'm worried this is cancer", "the breast is red and hot"])
def test_it_ends_in_an_urgent_referral_at_every_tolerance(referral, tolerance, text):
    dialogue = referral.start(tolerance, known=WOMAN)
    dialogue.reply(text)
    assert finished(dialogue).turn.outcome == "urgent"


@pytest.mark.parametrize("opening", ["yes, but", "no,", "yes and", "one more thing:", ""])
def test_the_read_back_is_not_too_late(referral, opening):
    dialogue = finished(referral.start(known=WOMAN), until="review")
    assert not dialogue.reply(f"{opening} {INFLAMED}").done
    assert finished(dialogue).turn.outcome == "urgent"


@pytest.mark.parametrize("reply", ["no", "no other findings", "no abnormalities at all"])
def test_they_are_neither_asked_nor_denied_along_with_the_rest(referral, reply):
    dialogue = referral.start(known=WOMAN)
    dialogue.reply(reply)
    turn = finished(dialogue).turn
    assert (turn.outcome, turn.facts.keys() & ITEMS.values()) == ("no_criteria_met", set())


@pytest.mark.parametrize(
    ("said", "retraction"),
    [(INFLAMED, "actually the mastitis has settled"), ("I suspect cancer", "no, I'm not worried about cancer")],
)
def test_it_can_be_taken_back(referral, said, retraction):
    dialogue = referral.start(known=WOMAN)
    dialogue.reply(said)
    finished(dialogue, until="review").reply(retraction)
    assert finished(dialogue).turn.outcome == "no_criteria_met"


def test_the_rest_of_the_reply_is_kept_and_a_cue_is_no_answer(referral):
    turn = talk(referral, f"She is 52 with a breast lump, and {INFLAMED}")
    assert {"age": 52, "breast_lump": True, "inflamed_breast": True}.items() <= (turn.facts | turn.pending).items()
    turn = talk(referral, "it looks malignant to me", at="skin_ulcer", known=WOMAN)
    assert turn.facts | turn.pending == WOMAN | {"clinician_concern": True}


def test_the_words_of_a_cue_are_not_kept_as_unread(referral):
    dialogue = referral.start(known=WOMAN)
    dialogue.reply(f"{INFLAMED}. She flies to Spain tomorrow")
    assert [unread.words for unread in dialogue.result.unread] == ["She flies to Spain tomorrow"]


def test_a_policy_that_release_0_2_learned_still_fits(referral):
    assert referral.start(policy=Path(__file__).parent / "saved" / "policy-2-breast-referral.json").turn.move == "ask"


@pytest.mark.parametrize(
    ("text", "stored", "offered"),
    [
        ("we changed the old washer but it still drips", True, None),
        ("there is a wet floor", None, True),
        ("we changed the washer and it never drips", None, None),
        ("my sister changed the washer and it drips", None, None),
        ("if it drips", None, None),
        ("in case we changed the washer and it drips", None, None),
        ("I never said there is a wet floor", None, None),
        ("no smell, changed the washer, still dripping", True, None),
        ("no smell or wet floor", None, None),
    ],
)
def test_any_plan_can_have_cues(tmp_path, text, stored, offered):
    turn = talk(plumbing(tmp_path), text)
    assert (turn.facts.get("worn_tap"), turn.pending.get("worn_tap")) == (stored, offered)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [("{maybe}", "{maybee}", "did you mean 'maybe'"), ("wet floor", "wet [<cues>]", "cannot refer to itself")],
)
def test_a_mistake_in_the_cues_is_named_with_its_line(tmp_path, old, new, message):
    with pytest.raises(OntovoxError, match=f"tap.jsgf:2: .*{message}"):
        plumbing(tmp_path, TAP.replace(old, new)).start()
