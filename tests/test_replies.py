"""Batches of replies written and labelled by a language model, without sight of the grammar."""

from pathlib import Path

import pytest
from scoring import judge, read_cases, shares

BATCHES = sorted((Path(__file__).parent / "replies").glob("*.jsonl"))


@pytest.mark.parametrize("path", BATCHES, ids=lambda path: path.stem)
def test_batch(path):
    cases = read_cases(path)
    verdicts = judge(cases)
    assert [case["text"] for case, verdict in zip(cases, verdicts, strict=True) if verdict["wrong"]] == []
    assert shares(verdicts)["understood"] >= (0.85 if path.stem.startswith("monitoring") else 0.93)
    assert (
        shares(verdicts)["confirmed"]
        <= {"referral": 0.35, "family": 0.5, "notes": 1, "monitoring": 0.3}[path.stem.partition("-")[0]]
    )


@pytest.mark.parametrize(
    ("asked", "text", "recorded"),
    [
        ("age", "one hundred and two", {"age": 102}),
        ("age", "in her late forties", {"age": [47, 49]}),
        ("age", "52F", {"age": 52, "sex": "female"}),
        ("age", "for 3 weeks", {}),
        ("age", "a 2cm breast lump", {"breast_lump": True}),
        ("age", "forty or fifty", {}),
        ("age", "over fifty", {}),
        ("age", "-5", {}),
        ("age", "56... no, she had a birthday, 57", {}),
        ("age", "her daughter is 30", {}),
        ("skin_ulcer", "she has, she has a breast lump", {"breast_lump": True}),
        ("skin_ulcer", "she does, however, have a breast lump", {"breast_lump": True}),
        ("skin_ulcer", "yes, on her leg", {}),
        ("skin_ulcer", "no one has looked", {"skin_ulcer": None}),
        ("skin_ulcer", "I don't think she has a breast lump", {}),
        ("skin_ulcer", "no large breast lump", {}),
        ("skin_ulcer", "she didn't mention a breast lump", {}),
        ("skin_ulcer", "a breast lump, excised last year", {}),
        ("skin_ulcer", "a breast lump in her mother", {}),
        ("skin_ulcer", "is tethering the same as distortion", {}),
        ("skin_ulcer", "no breast lump or axillary lump", {"breast_lump": False, "axillary_lump": False}),
        ("skin_ulcer", "no ulcer, breast lump", {"skin_ulcer": False}),
        ("skin_ulcer", "yes, not to mention a breast lump", {"skin_ulcer": True, "breast_lump": True}),
        ("skin_ulcer", "breast lump: none", {"breast_lump": False}),
        ("skin_ulcer", "the nipple is inverted", {"nipple_deformity": True}),
        ("skin_ulcer", "no, galactorrhea", {"skin_ulcer": False, "nipple_discharge": True}),
        ("skin_ulcer", "ulcer present, breast lump absent", {"skin_ulcer": True, "breast_lump": False}),
        ("skin_ulcer", "she has a sister", {}),
        ("skin_ulcer", "no discrete lump", {}),
        ("skin_ulcer", "no lumps", {"breast_lump": False, "axillary_lump": False}),
        ("breast_lump", "nothing apart from the lump", {}),
        ("breast_lump", "no lump until last week", {}),
        ("breast_lump", "no family history", {}),
        ("breast_lump", "no exam done", {"breast_lump": None}),
        ("breast_lump", "a lump or a cyst", {}),
        ("breast_lump", "a lump since age 20", {"breast_lump": True}),
        ("breast_lump", "yes, what was the question", {}),
        ("bloodstained_discharge", "not always", {}),
        ("bloodstained_discharge", "yes there is discharge", {"nipple_discharge": True}),
        ("nipple_discharge", "discharge from the ulcer", {}),
        ("nipple_deformity", "inverted since birth", {}),
        ("age", "not yet 30", {}),
        ("age", "thirty something", {"age": [30, 39]}),
        ("age", "55 (56 next month)", {}),
        ("skin_distortion", "no dimpling", {}),
        ("intractable_pain", "she has some pain", {}),
        ("breast_lump", "she has a lump in her neck", {}),
        ("one_nipple_only", "both", {"one_nipple_only": False}),
        ("one_nipple_only", "just the left", {"one_nipple_only": True}),
        ("nipple_eczema", "yes, left nipple only", {"nipple_eczema": True}),
    ],
)
def test_what_is_recorded_without_a_check(referral, asked, text, recorded):
    assert referral.start(at=asked, verify="none").reply(text).facts == recorded


@pytest.mark.parametrize("source", ["transcript", "hypotheses"])
def test_real_spoken_yes_and_no(referral, public_data, source):
    """The callers of the second Dialog State Tracking Challenge whose whole turn was labelled as a yes or a no.

    A turn that the recogniser got wrong need not be recorded, but must not be recorded wrongly.
    """
    turns = [line.split("\t<=>\t") for line in (public_data / "dstc2" / "turns.txt").read_text().splitlines()]
    recorded = []
    for heard, said, label in (turn for turn in turns if turn[2] in ("affirm", "negate")):
        hypotheses = [(text, None) for text in heard.partition("[USR]")[2].split("[SEP]")]
        reply = said.partition("[USR]")[2] if source == "transcript" else hypotheses
        if source == "hypotheses" and hypotheses[0][0].split() != said.partition("[USR]")[2].split():
            assert referral.start(at="skin_ulcer").reply(reply).facts in ({}, {"skin_ulcer": label == "affirm"})
            continue
        fact = referral.start(at="skin_ulcer").reply(reply).facts.get("skin_ulcer")
        assert fact in (None, label == "affirm")
        recorded.append(fact is not None)
    assert sum(recorded) / len(recorded) >= 0.95


@pytest.mark.parametrize("reply", ["no that's wrong", "no, that is not right", "no you got it wrong"])
def test_an_emphatic_no_rejects_a_confirmation(referral, reply):
    dialogue = referral.start(verify="explicit")
    dialogue.reply("35 female")
    turn = dialogue.reply(reply)
    assert (turn.understood, turn.facts, turn.pending, turn.about) == (True, {}, {}, ("age",))
