"""Batches of replies written and labelled by a language model, without sight of the grammar."""

from pathlib import Path

import pytest
from scoring import judge, read_cases, shares

import ontovox

BATCHES = sorted((Path(__file__).parent / "replies").glob("*.jsonl"))
# The least understood and the most confirmed. A trap that is offered for confirmation counts as not understood.
LIMITS = {
    "referral": (0.93, 0.35),
    "family": (0.93, 0.5),
    "notes": (0.93, 1),
    "monitoring": (0.85, 0.3),
    "traps": (0.55, 0.65),
}
HARDER = {"referral-14": (0.92, 0.35), "traps-family-2": (0.42, 0.65)}
OWN_HISTORY = {"age": 40, "sex": "female", "own_cancer": False, "known_mutation": False, "jewish_ancestry": False}


@pytest.mark.parametrize("path", BATCHES, ids=lambda path: path.stem)
def test_batch(path):
    cases = read_cases(path)
    verdicts = judge(cases)
    assert [case["text"] for case, verdict in zip(cases, verdicts, strict=True) if verdict["wrong"]] == []
    understood, confirmed = HARDER.get(path.stem) or LIMITS[path.stem.partition("-")[0]]
    assert shares(verdicts)["understood"] >= understood
    assert shares(verdicts)["confirmed"] <= confirmed


@pytest.mark.parametrize(
    ("asked", "text", "recorded"),
    [
        ("age", "one hundred and two", {"age": 102}),
        ("age", "in her late forties", {"age": [47, 49]}),
        ("age", "52F", {"age": 52, "sex": "female"}),
        ("age", "for 3 weeks", {}),
        ("age", "a 2cm breast lump", {"breast_lump": True, "breast_lump.size": 20}),
        ("age", "forty or fifty", {}),
        ("age", "over fifty", {}),
        ("age", "-5", {}),
        ("age", "56... no, she had a birthday, 57", {}),
        ("age", "her daughter is 30", {}),
        ("skin_ulcer", "she has, she has a breast lump", {"breast_lump": True}),
        ("skin_ulcer", "she does, however, have a breast lump", {"breast_lump": True}),
        ("skin_ulcer", "yes, on her leg", {}),
        *(
            ("skin_ulcer", f"an ulcer{asking}", {})
            for asking in (" what's that", ". What is that", " what does that mean exactly")
        ),
        *(("skin_ulcer", f"ulcer, {asking}", {}) for asking in ("why do you ask", "say again", "I don't understand")),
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
        ("nipple_eczema", "yes, left nipple only", {"nipple_eczema": True, "nipple_eczema.side": "left"}),
        ("breast_abscess", "she had an abscess in 2015", {}),
        ("breast_abscess", "she had an abscess in her twenties", {}),
        ("breast_abscess", "she had an abscess when pregnant", {}),
        ("breast_abscess", "an abscess since 2015", {"breast_abscess": True}),
        ("breast_cyst", "I didn't say there was a cyst", {}),
        ("breast_cyst", "who said she has a cyst", {}),
        ("breast_cyst", "you said she has a cyst", {}),
        ("breast_cyst", "it's not like she has a cyst", {}),
        ("breast_cyst", "has there been a cyst", {}),
        ("breast_cyst", "I'll ring you when she has a cyst", {}),
        ("breast_cyst", "she never said", {}),
        ("breast_cyst", "I didn't say yes", {}),
        ("breast_cyst", "not no", {}),
        ("breast_cyst", "that's a no", {"breast_cyst": False}),
        ("breast_cyst", "not today no", {"breast_cyst": False}),
        ("breast_cyst", "yes, last month", {}),
        ("age", "she can't be 50", {}),
        ("age", "she was 50 in 2015", {}),
        ("sex", "she has never been male", {}),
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


@pytest.mark.parametrize(
    ("asked", "reply", "facts", "pending"),
    [
        ("intractable_pain", "nothing i've prescribed has helped in the slightest", {}, {"intractable_pain": True}),
        ("intractable_pain", "nothing that she takes helps", {}, {"intractable_pain": True}),
        ("breast_lump", "yes put her in room four please", {}, {"breast_lump": True}),
        ("breast_lump", "yes, send them through", {}, {"breast_lump": True}),
        ("breast_lump", "yes please", {"breast_lump": True}, {}),
        ("nipple_discharge", "no they're both dry", {}, {"nipple_discharge": False, "bloodstained_discharge": False}),
        ("intractable_pain", "none of the tablets i gave her have helped", {}, {"intractable_pain": True}),
    ],
)
def test_a_yes_no_or_nothing_is_stored_only_for_what_it_was_said_of(referral, asked, reply, facts, pending):
    turn = referral.start(at=asked).reply(reply)
    assert (turn.facts, turn.pending) == (facts, pending)


@pytest.mark.parametrize("reply", ["no that's wrong", "no, that is not right", "no you got it wrong"])
def test_an_emphatic_no_rejects_a_confirmation(referral, reply):
    dialogue = referral.start(verify="explicit")
    dialogue.reply("35 female")
    turn = dialogue.reply(reply)
    assert (turn.understood, turn.facts, turn.pending, turn.about) == (True, {}, {}, ("age", "sex"))


@pytest.fixture(scope="module")
def logs():
    diabetes, hypertension = ontovox.load("diabetes-log"), ontovox.load("hypertension-log")
    return {"weight": diabetes, "glucose": diabetes, "systolic": hypertension}


def readings_after(logs, asked, *replies):
    dialogue = logs[asked].start(known={"patient": "p1"}, at=asked, verify="none")
    turn = [dialogue.reply(reply) for reply in replies][-1]
    names = ("weight", "glucose", "systolic", "diastolic", "pulse")
    return {name: value for name, value in turn.facts.items() if name in names}, turn.pending


@pytest.mark.parametrize(
    ("asked", "text", "offered"),
    [
        ("systolic", "one two eight over seven six", {"systolic": 128, "diastolic": 76}),
        ("glucose", "the sensor on my arm reads 4.8", {"glucose": 4.8}),
        ("glucose", "nice and steady at 6", {"glucose": 6}),
        ("glucose", "I ate at 6.30", {}),
    ],
)
def test_a_number_in_unusual_words_is_only_offered(logs, asked, text, offered):
    assert readings_after(logs, asked, text) == ({}, offered)


@pytest.mark.parametrize(
    "text",
    [
        "my target, that is 80",
        "80 kilos. That's the target",
        "80 kilos would be nice",
        "80, I wish",
        "it should be about 80",
        "I have to be 80 kilos",
        "80 kilos. That was yesterday",
        "80 kilos, but that was my wife",
        "is 80 ok",
        "I don't weigh 80 kilos",
        "I have never been 80 kilos",
        "anything but 80",
        "I didn't say it was 80",
        "80²",
    ],
)
def test_a_number_that_is_not_todays_reading_is_not_stored(logs, text):
    assert readings_after(logs, "weight", text)[0] == {}


@pytest.mark.parametrize(
    "text",
    [
        "today 6.2, yesterday 9.4",
        "yesterday 9.4 today 6.2",
        "6.2 today 9.4 yesterday",
        "6.2, it was 9.4 yesterday",
        "it's 6.2, it was 9.4",
        "6.2 and my target is 5.5",
    ],
)
def test_of_two_readings_the_present_one_is_offered(logs, text):
    assert readings_after(logs, "glucose", text) == ({}, {"glucose": 6.2})


@pytest.mark.parametrize("text", ["140/90/72", "140 90 72", "140/90, 72", "one forty over ninety seventy two"])
def test_a_third_number_is_offered_for_the_next_item(logs, text):
    assert readings_after(logs, "systolic", text) == ({}, {"systolic": 140, "diastolic": 90, "pulse": 72})
    assert readings_after(logs, "weight", "140/90/72") == ({}, {"systolic": 140, "diastolic": 90})
    assert readings_after(logs, "systolic", "12/10/25") == ({}, {})


@pytest.mark.parametrize(
    ("asked", "replies", "stored", "pending"),
    [
        ("weight", ["176 pounds, make that 178"], {"weight": 80.7}, {}),
        ("weight", ["not 176 pounds, 178"], {"weight": 80.7}, {}),
        ("weight", ["12 stone 6, sorry, 8"], {}, {"weight": 79.8}),
        ("weight", ["80 kilos, sugar 6.2, sorry, 6.4"], {"weight": 80, "glucose": 6.4}, {}),
        ("weight", ["176 pounds", "no, 178"], {"weight": 79.8}, {"weight": 80.7}),
        ("weight", ["12 stone 6", "no, 8"], {"weight": 78.9}, {"weight": 79.8}),
        ("weight", ["80", "not 80, 82"], {"weight": 82}, {}),
        ("weight", ["80", "I didn't say 80, I said 90"], {"weight": 90}, {}),
        ("weight", ["80", "no, 6.5"], {"weight": 80, "glucose": 6.5}, {}),
        ("systolic", ["150 over 85, I mean 95"], {}, {"systolic": 150, "diastolic": 95}),
        ("systolic", ["150 over 85", "no, 95"], {"systolic": 150, "diastolic": 85}, {"diastolic": 95}),
    ],
)
def test_a_correction_keeps_the_item_and_unit_of_what_it_replaces(logs, asked, replies, stored, pending):
    assert readings_after(logs, asked, *replies) == (stored, pending)


@pytest.mark.parametrize("text", ["12½ stone", "12 1/2 stone"])
def test_a_written_half(logs, text):
    assert readings_after(logs, "weight", text) == ({"weight": 79.4}, {})


@pytest.mark.parametrize(
    "text",
    [
        "what if nobody has",
        "I hope nobody",
        "it's not a no",
        "I never said no",
        "did my mother have breast cancer",
        "I never said my aunt had breast cancer",
        "no brothers",
    ],
)
def test_a_family_is_not_recorded_from_what_was_not_asserted(genetics, text):
    assert "relatives" not in genetics.start(known=OWN_HISTORY, at="relatives", verify="none").reply(text).facts


@pytest.mark.parametrize("strict", [False, True])
def test_a_relative_can_be_removed_at_the_read_back(genetics, cli, tmp_path, strict):
    dialogue = genetics.start(known=OWN_HISTORY, strict=strict)
    dialogue.reply("my mother had bowel cancer at seventy and my brother had bowel cancer at seventy")
    assert dialogue.reply("no").move == "review"
    (tmp_path / "review.gram").write_text(dialogue.grammar("jsgf"))
    assert cli("grammar", "match", "review.gram", "remove my brother").returncode == 0
    assert [member["relation"] for member in dialogue.reply("remove my brother").pending["relatives"]] == ["mother"]


def test_of_two_questions_the_first_is_answered(referral):
    assert referral.start().reply("what is a cyst? what is?").say == referral.start().reply("what is a cyst?").say


def test_a_definition_can_be_asked_for_on_an_enquiry_line():
    turn = ontovox.load("campus").start().reply("explain what more")
    assert (turn.understood, turn.about) == (True, ("goal",))


def test_a_no_that_amends_one_relative_and_adds_another_keeps_both(genetics):
    dialogue = genetics.start(known=OWN_HISTORY, verify="explicit")
    dialogue.reply("my mother had breast cancer at 40")
    relatives = dialogue.reply("no, she was 50, and my brother had bowel cancer").pending["relatives"]
    assert [(member["relation"], member["cancers"]) for member in relatives] == [
        ("mother", [{"site": "breast", "age": 50}]),
        ("brother", [{"site": "bowel"}]),
    ]
