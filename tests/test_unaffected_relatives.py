"""A relative has cancer only if the reply says so, and a cancer keeps the name that it was given."""

import pytest
from families import SUBJECT
from test_own_history import at

import ontovox
from ontovox.interchange import export


def heard(turn):
    members = (turn.facts | turn.pending).get("relatives") or []
    return [(member.get("relation"), member["cancers"]) for member in members]


@pytest.mark.parametrize("earlier", [[], ["my aunt had breast cancer at 50"]])
def test_a_correction_that_gives_one_of_the_rest_a_cancer_keeps_it(genetics, earlier):
    dialogue = genetics.start(known=SUBJECT, at="relatives")
    for reply in ("my grandfather is 80 and has never had cancer", *earlier):
        dialogue.reply(reply)
    turn = dialogue.reply("Sorry, my cousin had breast cancer at 30 and my maternal grandfather had stomach cancer")
    assert {"cousin", "grandfather"} <= {relation for relation, cancers in heard(turn) if cancers}


@pytest.mark.parametrize(
    "reply",
    [
        "My mom passed when I was young. She was only thirty six.",
        "My grandfather had Parkinson's. My uncle has it as well.",
        "Both of my parents have high cholesterol, and my sister does too.",
        "My older sister has MS. She got it when she was twenty eight.",
        "My mom's a diabetic and so is my sister.",
        "Yes. Diabetes. My mom, my aunt and my grandmother.",
        "Rickets in my dad and thyroid disease in my mom.",
        "Yes, we have a long history of blood clots.",
        "I have three brothers and a sister.",
        "I live with my mother.",
        "Yes, he died of a heart attack at 60.",
        "My dad had something with his prostate.",
        "My sister had a lump checked and it was nothing.",
    ],
)
def test_whatever_else_is_said_adds_nobody_and_is_kept(genetics, reply):
    dialogue = at(genetics, "relatives", reply)
    assert "relatives" not in dialogue.turn.facts | dialogue.turn.pending
    assert dialogue.turn.about == ("relatives",)
    assert dialogue.result.unread


@pytest.mark.parametrize(
    "more",
    [
        "and my aunt had diabetes too",
        "and my dad had gout and so does my brother",
        ". I also have two brothers",
        ". Diabetes runs on my dad's side, my uncle has it",
        ", and colon cancer runs in the family",
        ", high blood pressure and kidney stones",
        "and a stroke at seventy",
        ", but she died of a heart attack. She was eighty eight",
    ],
)
def test_a_cancer_does_not_spread_to_other_relatives_or_illnesses(genetics, more):
    dialogue = at(genetics, "relatives", f"My mom had breast cancer {more}")
    assert heard(dialogue.turn) == [("mother", [{"site": "breast"}])]
    dialogue.reply("yes" if dialogue.turn.pending else "I don't know")
    assert dialogue.result.unread


@pytest.mark.parametrize(
    ("reply", "members"),
    [
        ("my mum and an aunt", [("mother", [{}]), ("aunt", [{}])]),
        ("yes, my dad, at 60", [("father", [{"age": 60}])]),
        ("Yes, my mother. My father is fine.", [("mother", [{}])]),
        ("My dad had a stroke at 60. He also had prostate cancer.", [("father", [{"site": "prostate"}])]),
        ("My dad died of prostate cancer. He was eighty.", [("father", [{"site": "prostate"}])]),
        ("Another one of my uncles had prostate cancer", [("uncle", [{"site": "prostate"}])]),
        ("My dad had a stroke, and there's bowel cancer in the family", [(None, [{"site": "bowel"}])]),
        ("diabetes, heart disease and bowel cancer on my dad's side", [(None, [{"site": "bowel"}])]),
        (
            "My mom had breast cancer. She had chemo. My sister has it too.",
            [("mother", [{"site": "breast"}]), ("sister", [{"site": "breast"}])],
        ),
    ],
)
def test_those_who_are_said_to_have_had_it_are_members(genetics, reply, members):
    assert heard(at(genetics, "relatives", reply).turn) == members


@pytest.mark.parametrize(
    "reply",
    [
        "No, my parents are both in good health.",
        "My dad had a stroke, but no cancer in the family",
        "Everyone is healthy.",
        "No medical problems that I know of.",
    ],
)
def test_a_denial_beside_other_matters_is_offered(genetics, reply):
    turn = at(genetics, "relatives", reply).turn
    assert (turn.facts | turn.pending)["relatives"] == []


@pytest.mark.parametrize(
    "reply",
    ["my mum treated breast cancer", "my dad had prostate cancer, 7", "my mum had breast cancer, we found out at 30"],
)
def test_what_has_another_reading_is_confirmed(genetics, reply):
    turn = at(genetics, "relatives", reply).turn
    assert ("relatives" in turn.facts, "relatives" in turn.pending) == (False, True)


@pytest.mark.parametrize(
    ("said", "site"),
    [
        ("tongue cancer", "other"),
        ("cancer of the cervix", "other"),
        ("multiple myeloma", "other"),
        ("appendix cancer", "other"),
        ("cancer of the appendix", "other"),
        ("colon cancer", "bowel"),
        ("glioblastoma", "glioma"),
    ],
)
def test_a_kind_is_kept_said_back_and_exported_as_it_was_said(genetics, said, site):
    cancer = {"site": site, "diagnosis": said, "age": 50}
    own = at(genetics, "own_cancer", f"I had {said} at 50").turn
    assert (own.facts | own.pending)["own_cancers"] == [cancer]
    dialogue = at(genetics, "relatives", f"my mother had {said} at 50")
    assert heard(dialogue.turn) == [("mother", [cancer])]
    assert said in dialogue.turn.say
    if dialogue.turn.pending:
        dialogue.reply("yes")
    assert said in export(dialogue, "fhir")


def test_the_side_of_another_illness_is_not_that_of_the_next_relative(genetics):
    turn = at(genetics, "relatives", "Gout on my mom's side, and my grandfather had bowel cancer").turn
    assert turn.pending["relatives"] == [{"relation": "grandfather", "cancers": [{"site": "bowel"}]}]


def test_a_name_does_not_outlive_the_kind(genetics):
    turn = at(genetics, "relatives", "my dad had colon cancer at 60", "sorry, it was prostate cancer", "yes").turn
    assert heard(turn) == [("father", [{"site": "prostate", "age": 60}])]


@pytest.mark.parametrize(
    "reply", ["sorry I misread it, that was my mother, I've never had cancer", "sorry, I've never had cancer"]
)
def test_having_had_no_cancer_takes_back_the_yes(genetics, reply):
    dialogue = at(genetics, "own_cancer", "yes", reply)
    assert dialogue.turn.pending["own_cancer"] is False
    assert dialogue.reply("yes").facts["own_cancer"] is False


@pytest.mark.parametrize(
    "reply",
    [
        "I don't know, my dad left when I was small",
        "I was fostered and I don't know any of the family history",
        "No idea, honestly. My parents never talked about illness.",
    ],
)
def test_those_who_only_explain_why_it_is_not_known_are_no_members(reply):
    turn = ontovox.load("genetic-risk").start(at="relatives").reply(reply)
    assert (turn.facts | turn.pending).get("relatives", "open") is None
