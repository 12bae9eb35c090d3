"""Hurried referrals and rambling family histories, with their slips put right."""

from functools import cache

import pytest

from ontovox import load

domain = cache(load)
LUMP = "48 woman R breast lump 1cm 2/52"


def talk(name, *replies, **options):
    dialogue = domain(name).start(**options)
    for reply in replies:
        dialogue.reply(reply)
    return dialogue


def accepted(name, *replies, **options):
    """The facts once any offer has been taken up."""
    dialogue = talk(name, *replies, **options)
    return (dialogue.reply("yes") if dialogue.turn.move == "confirm" else dialogue.turn).facts


def family(*replies):
    relatives = accepted("genetic-risk", *replies, at="relatives").get("relatives", [])
    return [(each["relation"], *((c.get("site"), c.get("age")) for c in each["cancers"])) for each in relatives]


@pytest.mark.parametrize(
    "reply",
    [
        "One sister had breast cancer at 47, another had ovarian cancer at 53.",
        "One sister had breast cancer at 47, another ovarian at 53",
        "One sister had breast cancer at 47, the other ovarian cancer at 53",
        "A sister had breast cancer at 47 and a second had ovarian cancer at 53.",
        "I have two sisters. The older had breast cancer at 47, the younger ovarian cancer at 53.",
        "I have two sisters. The younger had breast cancer at 47, the older one had ovarian cancer at 53.",
        "My younger sister had breast cancer at 47, the older one had ovarian cancer at 53",
        "I've three sisters. The eldest had breast cancer at 47, the youngest ovarian at 53, the middle one is fine",
    ],
)
def test_another_is_one_more_of_the_same_relation(reply):
    assert family(reply) == [("sister", ("breast", 47)), ("sister", ("ovarian", 53))]


@pytest.mark.parametrize(
    ("reply", "meant"),
    [
        ("My sister had breast cancer at 47 and another at 53", ("sister", ("breast", 47))),
        ("One sister had cancer in one breast at 47 and the other at 53", ("sister", ("breast", 47))),
        ("my uncle had pancreatic er prostate i should say prostate cancer", ("uncle", ("prostate", None))),
        ("my grandmother well great grandmother actually had breast cancer", ("great_grandmother", ("breast", None))),
        (
            "We share a mother but not a father - my half sister - and she had breast cancer at 44.",
            ("half_sister", ("breast", 44)),
        ),
        ("My gran had breast cancer at 66, er, ovarian rather", ("grandmother", ("ovarian", 66))),
        ("My cousin's been clear of breast cancer for 15 years.", ("cousin", ("breast", None))),
        ("My mum's been free of ovarian cancer since 2015", ("mother", ("ovarian", None))),
    ],
)
def test_one_relative_is_told_of(reply, meant):
    assert family(reply) == [meant]


def test_a_recovery_is_only_offered_as_an_illness():
    turn = talk("genetic-risk", "My cousin's been clear of breast cancer for 15 years.", at="relatives").turn
    assert turn.move == "confirm" and "relatives" not in turn.facts
    assert family("My cousin is free of breast cancer") == []


@pytest.mark.parametrize("reply", ["I mean 49", "hang on, 49", "49 sorry", "it was 49 come to think of it"])
def test_a_relatives_age_that_is_put_right_is_not_the_speakers(reply):
    assert family("My mother had breast cancer at 48", reply) == [("mother", ("breast", 49))]


@pytest.mark.parametrize("reply", ["the second was 56 actually", "the eldest was 56 sorry", "no, the bowel one was 56"])
def test_one_of_two_relatives_is_put_right(reply):
    told = "One aunt had breast cancer at 45 and another had bowel cancer at 58"
    assert family(told, "yes", reply) == [("aunt", ("breast", 45)), ("aunt", ("bowel", 56))]


@pytest.mark.parametrize("sides", ["both mum's sisters", "both on mum's side"])
def test_both_are_the_two_who_were_told_of(sides):
    told = f"One of my aunts had breast cancer at 50, another one had it at 61, {sides}"
    assert [each["side"] for each in accepted("genetic-risk", told, at="relatives")["relatives"]] == ["maternal"] * 2


def test_a_no_that_runs_on_into_a_number_does_not_deny_a_list():
    dialogue = talk("breast-referral", LUMP, "no", "no", "no the lump was 35")
    assert "breast_cyst" not in dialogue.turn.facts and dialogue.turn.pending == {"breast_lump.size": 35}


@pytest.mark.parametrize(
    "reply",
    [
        "no, the lump is in the armpit",
        "the lump is in the armpit",
        "no, lump's in the armpit actually",
        "it's actually in the armpit",
        "sorry I meant axilla not breast",
        "sorry I meant an axillary lump",
    ],
)
def test_a_finding_that_is_moved_keeps_its_details_and_answers_no_list(reply):
    details = {"axillary_lump.side": "right", "axillary_lump.size": 10, "axillary_lump.duration": 14}
    facts = accepted("breast-referral", LUMP, reply)
    assert facts == {"age": 48, "sex": "female", "breast_lump": False, "axillary_lump": True, **details}


@pytest.mark.parametrize(
    ("replies", "facts"),
    [
        ((LUMP, "no, but there's a lump in the armpit"), {"breast_lump": True, "axillary_lump": True}),
        ((LUMP, "there IS one in the armpit"), {"breast_lump": True, "axillary_lump": True}),
        ((LUMP, "no", "no", "there IS one in the armpit"), {"breast_lump": True, "axillary_lump": True}),
        ((LUMP, "no to discharge, eczema on the right"), {"nipple_discharge": False, "nipple_eczema.side": "right"}),
        ((LUMP, "no to eczema, yes to discharge"), {"nipple_eczema": False, "nipple_discharge": True}),
        (
            (LUMP, "no discharge or eczema, nipple is inverted though"),
            {"nipple_eczema": False, "nipple_deformity": True},
        ),
        (("52 woman, breast lump, axilla not examined",), {"breast_lump": True, "axillary_lump": None}),
        (("52 lady, 2cm lump right breast, skin normal, axilla not felt",), {"breast_lump": True}),
        (("52 woman, breast lump, axilla not felt",), {"breast_lump": True}),
        ((LUMP, "sorry, the lump's on the other side"), {"breast_lump.side": "left"}),
        ((LUMP, "eczema on the other side"), {"breast_lump.side": "right", "nipple_eczema.side": "left"}),
        ((LUMP, "discharge", "right 1 week", "no", "ignore the discharge"), {"nipple_discharge": False}),
        ((LUMP, "no", "the lump is 3 weeks sorry"), {"breast_lump.duration": 21}),
        ((LUMP, "I said right, meant left"), {"breast_lump.side": "left"}),
        ((LUMP, "2 months not weeks"), {"breast_lump.duration": 61, "nipple_eczema": ...}),
        ((LUMP, "no", "ulcer", "sorry not ulcer, dimpling"), {"skin_ulcer": False, "skin_distortion": True}),
        (("39 woman breast abscess", "scrap the abscess, it's a cyst", "yes", "yes"), {"breast_cyst": True}),
        (("57 woman nipple discharge left 2/52", "no", "hang on it is bloodstained"), {"bloodstained_discharge": True}),
        (
            ("58 f bloody discharge R nipple 1 week", "no", "oops not bloody, it's clear"),
            {"bloodstained_discharge": False, "nipple_discharge": True},
        ),
        (
            ("28 woman breast pain not responding to analgesia", "she's 38 not 28"),
            {"age": 38, "intractable_pain": True},
        ),
        (("69 woman right nipple eczema 2 months no lump",), {"nipple_eczema.duration": 61}),
        (("64 woman left breast lump 2cm 3 weeks with skin tethering",), {"breast_lump.duration": 21}),
        (
            ("59 woman puckering of skin left breast a month", "no", "no it's not puckering it's a nodule"),
            {"skin_nodule": True, "breast_lump": ...},
        ),
        (("56 woman bilateral nipple discharge 1 month", "no", "only the left actually"), {"one_nipple_only": ...}),
    ],
)
def test_a_hurried_referral(replies, facts):
    stored = accepted("breast-referral", *replies)
    assert {name: stored.get(name, ...) for name in facts} == facts


def test_a_no_may_name_what_it_denies_by_a_quality():
    turn = talk("breast-referral", "no to deformity", pace="stepwise", at="nipple_deformity").turn
    assert turn.facts == {"nipple_deformity": False}


@pytest.mark.parametrize("reply", ["and that's it", "that's it"])
def test_that_is_it_at_a_list_says_that_there_is_nothing_else(reply):
    dialogue = talk("breast-referral", LUMP, reply)
    assert dialogue.turn.say == talk("breast-referral", LUMP, "nothing else").turn.say and not dialogue.unread


@pytest.mark.parametrize(
    ("replies", "kept"),
    [
        (["52 woman with a pea-sized breast lump since March"], ["pea-sized", "since March"]),
        (["52 woman with a breast lump", "since March"], ["since March"]),
        (["52 woman with a breast lump", "right 2 cm a month"], ["2 cm"]),
    ],
)
def test_a_detail_that_gives_no_value_is_kept_in_its_own_words(replies, kept):
    assert [each.words for each in talk("breast-referral", *replies).unread] == kept


@pytest.mark.parametrize(
    "reply", ["erm 72 even", "72 sorry", "72, sorry", "I recounted and got 72", "no, 72, I'd just run upstairs"]
)
def test_a_number_that_is_put_right_does_not_answer_the_next_question(reply):
    facts = accepted("hypertension-log", "130 over 80", "78", reply, known={"patient": "1001"})
    assert facts["pulse"] == 72 and "weight" not in facts


def test_a_no_with_a_reason_is_to_the_number_that_was_said_back():
    facts = accepted("diabetes-log", "85", "no, 83, I had my shoes on", known={"patient": "1001"}, at="weight")
    assert facts["weight"] == 83 and "glucose" not in facts


def test_an_answer_is_counted_back_from_this_one():
    replies = ("52", "female", "no", "no", "no", "the one two before this should say yes")
    facts = accepted("breast-referral", *replies, pace="stepwise")
    assert [name for name, value in facts.items() if value is True] == ["skin_ulcer"]


def told(*replies):
    """A family history in which the speaker's own questions have been answered."""
    relatives = accepted("genetic-risk", "44", "female", "no", "no", "no", *replies).get("relatives", [])
    return [(each.get("relation"), *((c.get("site"), c.get("age")) for c in each["cancers"])) for each in relatives]


@pytest.mark.parametrize(
    ("replies", "uncle", "father"),
    [
        (["uncle was 68 and dad was 72"], ("bowel", 68), ("prostate", 72)),
        (["no", "uncle 68, dad 72, I keep swapping the numbers"], ("bowel", 68), ("prostate", 72)),
        (["other way round"], ("bowel", 70), ("prostate", 66)),
        (["no", "you've got the ages the wrong way round"], ("bowel", 70), ("prostate", 66)),
        (["pancreas, I mean, not prostate"], ("bowel", 66), ("pancreatic", 70)),
        (["pancreas not prostate"], ("bowel", 66), ("pancreatic", 70)),
        (["pancreas! not prostate, I always mix those up"], ("bowel", 66), ("pancreatic", 70)),
        (["I've just rung my sister and it was pancreatic not prostate"], ("bowel", 66), ("pancreatic", 70)),
        (["no", "dad was ten years younger than that, 60"], ("bowel", 66), ("prostate", 60)),
    ],
)
def test_two_relatives_are_put_right(replies, uncle, father):
    first = "my uncle had bowel cancer at 66 and dad had prostate cancer at 70"
    assert told(first, *replies) == [("uncle", uncle), ("father", father)]


def test_which_two_of_three_are_the_wrong_way_round_is_asked():
    three = "uncle bowel cancer at 66, dad prostate cancer at 70, mum bowel cancer at 50"
    assert "What should I change" in talk("genetic-risk", three, "other way round", at="relatives").turn.say


@pytest.mark.parametrize(
    ("reply", "meant"),
    [
        ("mum had breast cancer at 44, or was it 46, yes 46", [("mother", ("breast", 46))]),
        ("mum had breast cancer at 44, or was it 46? no, 44", [("mother", ("breast", 44))]),
        ("my mom was dx with stage 3 ovarian in 2015 at age 49, she's NED now", [("mother", ("ovarian", 49))]),
        (
            "my sister had breast cancer at 40. my stepmum had it too but she's no relation",
            [("sister", ("breast", 40))],
        ),
        ("mum breast cancer 64; dad nothing", [("mother", ("breast", 64))]),
        ("Mum's one of six, and her sister had breast cancer at 49", [("aunt", ("breast", 49))]),
        ("I have two sisters, the younger had bowel cancer at 44, the older one's fine", [("sister", ("bowel", 44))]),
        ("One of mum's two sisters had breast cancer at 40", [("aunt", ("breast", 40))]),
        (
            "on my dad's side my nan had ovarian cancer at 70, and his sister got breast cancer at 45",
            [("grandmother", ("ovarian", 70)), ("aunt", ("breast", 45))],
        ),
    ],
)
def test_a_rambling_family_history(reply, meant):
    assert told(reply) == meant


def test_all_that_is_known_closes_the_family():
    dialogue = talk("genetic-risk", "44", "f", "no", "no", "no", "dad had bowel cancer at 70", "that's all I know of")
    assert "here is what I have" in dialogue.turn.say and not dialogue.unread


TWO_LUMPS = "59 f R breast lump 2cm 2/52, R axillary lump 1cm 2/52"


@pytest.mark.parametrize(
    ("replies", "facts"),
    [
        (("28 f breast pain",), {"age": 28, "sex": "female"}),
        (("43F 2/52 lump L breast",), {"sex": "female", "breast_lump.duration": 14}),
        (("43 f breast lump, no LAD",), {"sex": "female"}),
        (("67 f R nipple inversion + skin tethering 1/12",), {"skin_distortion.duration": 30}),
        (
            ("61 f R breast mass 2.5cm + R axillary node 1.5cm, both 2/12",),
            {"breast_lump.size": 25, "axillary_lump.side": "right"},
        ),
        ((LUMP, "NAD"), {"nipple_eczema": False, "skin_ulcer": ...}),
        ((LUMP, "cm, sorry, not mm"), {"nipple_eczema": ...}),
        ((LUMP, "no", "months not weeks"), {"breast_lump.duration": 61, "skin_ulcer": ...}),
        (("39 f L breast lump 3mm 2/12", "cm not mm"), {"breast_lump.size": 30}),
        ((LUMP, "20 not 10"), {"breast_lump.size": 20, "age": 48}),
        ((LUMP, "no", "misheard, eighteen mm"), {"breast_lump.size": 18}),
        ((LUMP, "no", "two mistakes: she's 50 and it's the left"), {"age": 50, "breast_lump.side": "left"}),
        ((LUMP, "no", "it's the left"), {"breast_lump.side": "left"}),
        ((LUMP, "just checked my notes - LEFT breast"), {"breast_lump.side": "left"}),
        ((LUMP, "sorry left breast"), {"breast_lump.side": "left", "nipple_eczema": ...}),
        ((LUMP, "no, left breast"), {"breast_lump.side": "left", "nipple_eczema": ...}),
        ((LUMP, "left not right"), {"breast_lump.side": "left", "nipple_eczema": ...}),
        ((LUMP, "no", "left breast not right"), {"breast_lump.side": "left", "skin_ulcer": ...}),
        ((LUMP, "no", "measured it again, 2cm"), {"breast_lump.size": 20}),
        ((LUMP, "no", "typo 6/52"), {"breast_lump.duration": 42}),
        ((LUMP, "no", "size 3cm"), {"breast_lump.size": 30}),
        ((LUMP, "nothing else", "size should be 30"), {"breast_lump.size": 30, "age": 48}),
        (("57 f L nipple inverted 2/52",), {"nipple_deformity.duration": 14}),
        ((LUMP, "nothing else", "lump should be 30"), {"breast_lump.size": 30, "age": 48}),
        ((LUMP, "sorry, L only"), {"breast_lump.side": "left"}),
        ((LUMP, "take the lump off"), {"breast_lump": False}),
        ((LUMP, "no", "nodule", "oops meant no"), {"skin_nodule": False}),
        (("44 woman L breast cyst", "wrong, it's a solid lump"), {"breast_cyst": False, "breast_lump.side": "left"}),
        ((TWO_LUMPS, "no", "disregard axilla"), {"breast_lump": True, "axillary_lump": False}),
        (
            (TWO_LUMPS, "no", "sorry breast one is 1cm, axillary one is 2cm"),
            {"breast_lump.size": 10, "axillary_lump.size": 20},
        ),
        (("70 f R nipple discharge 1/52", "no", "no", "there was blood in it"), {"bloodstained_discharge": True}),
    ],
)
def test_a_telegraphic_referral(replies, facts):
    stored = accepted("breast-referral", *replies)
    assert {name: stored.get(name, ...) for name in facts} == facts


@pytest.mark.parametrize(
    "tail",
    [", no family history", " no FHx", ", no PMH", ", HRT no", ", PMH nil", ", none in family", " bloods normal"],
)
def test_a_denial_of_something_else_leaves_the_finding(tail):
    turn = talk("breast-referral", f"45 f left breast lump 2 cm{tail}").turn
    heard = {**turn.facts, **turn.pending}
    assert [name for name, value in heard.items() if isinstance(value, bool)] == ["breast_lump"]
    assert heard["breast_lump"] is True


def test_a_bare_number_that_may_be_a_size_is_not_stored_as_the_age():
    assert talk("breast-referral", "52 f R breast lump 50 mm 3/52", "sorry fifteen").turn.facts["age"] == 52


def test_dictated_punctuation_needs_no_check():
    turn = talk("breast-referral", "sixty three year old female comma lump in the left breast full stop").turn
    assert turn.facts == {"age": 63, "sex": "female", "breast_lump": True, "breast_lump.side": "left"}


def test_no_to_the_rest_may_be_clipped():
    assert talk("breast-referral", LUMP, "rest no").turn.say == talk("breast-referral", LUMP, "no to the rest").turn.say
