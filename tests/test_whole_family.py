"""Relatives who have had no cancer, and anybody's age, death and twin: in the dialogue and in the exports."""

import json
import re
from datetime import date
from random import Random
from xml.etree import ElementTree

import pytest
from families import SUBJECT, genetic_risk, history, relative
from fhirclient.models.bundle import Bundle
from test_exports_canrisk import exported
from test_exports_fhir import valid

import ontovox
from ontovox import OntovoxError
from ontovox.files import BUNDLED
from ontovox.interchange import export
from ontovox.research.patients import random_case
from ontovox.research.users import SimulatedUser

REST = "unaffected_relatives"
MOTHER, FATHER = {"relation": "mother", "side": "maternal"}, {"relation": "father", "side": "paternal"}
SISTER = {"relation": "sister"}
BOWEL = [{"site": "bowel", "age": 50}]


def after(*replies, pace="stepwise"):
    dialogue = genetic_risk().start(known=SUBJECT, pace=pace)
    for reply in replies:
        dialogue.reply(reply)
    return dialogue.turn


@pytest.mark.parametrize("pace", ["stepwise", "brief"])
@pytest.mark.parametrize(
    ("reply", "kept"),
    [
        ("my two sisters are fine, they're 48 and 51", [SISTER | {"age": 48}, SISTER | {"age": 51}]),
        ("dad's 82 and has never had cancer", [FATHER | {"age": 82}]),
        ("My father is alive and well at ninety one.", [FATHER | {"age": 91, "dead": False}]),
        ("my 80 year old mum is healthy", [MOTHER | {"age": 80}]),
        ("my gran lived to 95, no cancer", [{"relation": "grandmother", "age": 95, "dead": True}]),
        ("none of my three brothers has had cancer", [{"relation": "brother"}] * 3),
        (
            "my sisters are non-identical twins, both healthy, in their fifties",
            [SISTER | {"twin": "fraternal", "twin_of": "sister", "age": [50, 59]}] * 2,
        ),
    ],
)
def test_those_who_are_said_to_be_well_are_kept(reply, kept, pace):
    turn = after(reply, pace=pace)
    assert (turn.facts[REST], turn.about) == (kept, ("relatives",))
    assert "relatives" not in turn.facts | turn.pending


@pytest.mark.parametrize(
    ("reply", "offered"),
    [
        ("mum died at 70 of a stroke", [MOTHER | {"age": 70, "dead": True}]),
        ("My dad died. He was eighty", [FATHER | {"age": 80, "dead": True}]),
        ("I lost my mom last year", [MOTHER | {"dead": True}]),
        ("I have an identical twin", [SISTER | {"twin": "identical", "twin_of": "self"}]),
        ("I think my dad is fine", [FATHER]),
        ("my brother is fine now", [{"relation": "brother"}]),
        ("my sister is fine, she's 5 years older than me", [SISTER]),
    ],
)
def test_those_who_may_have_had_cancer_are_confirmed_first(reply, offered):
    turn = after(reply)
    assert (turn.facts.get(REST), turn.pending[REST]) == (None, offered)
    assert after(reply, "yes").facts[REST] == offered
    assert REST not in after(reply, "no").facts


@pytest.mark.parametrize(
    "reply",
    [
        "my mum is not well",
        "my mum hasn't had breast cancer",
        "my mum never had cancer until she was 60",
        "my dad has diabetes",
        "my husband is fine",
        "is my sister at risk if she is healthy?",
        "my mum had breast cancer but she is fine now",
    ],
)
def test_nobody_else_is_taken_for_unaffected(reply):
    turn = after(reply)
    assert REST not in turn.facts | turn.pending


@pytest.mark.parametrize(
    ("replies", "life", "onset"),
    [
        ("my aunt had bowel cancer at 45, she's 60 now", {"age": 60}, 45),
        ("my aunt had bowel cancer at 45|she's 60 now|no, 61 not 60", {"age": 61}, 45),
        ("my uncle was seventy four when he died of bowel cancer", {"age": 74, "dead": True}, None),
        ("my nan got bowel cancer at 72 and died three years later", {"dead": True}, 72),
        ("my mum nearly died of bowel cancer", {}, None),
        ("my late father had bowel cancer", {"dead": True}, None),
        ("my identical twin sister had bowel cancer at 35", {"twin": "identical", "twin_of": "self"}, 35),
        ("my twin sister had bowel cancer at 35|we're identical", {"twin": "identical", "twin_of": "self"}, 35),
        ("my mum's twin sister had bowel cancer", {"twin": "unspecified", "twin_of": "mother"}, None),
        ("my twin brother's son had bowel cancer", {}, None),
    ],
)
def test_a_member_has_a_life_apart_from_their_cancer(replies, life, onset):
    turn = after(*replies.split("|"))
    (member,) = (turn.facts | turn.pending)["relatives"]
    assert {name: value for name, value in member.items() if name not in ("relation", "side", "cancers")} == life
    assert member["cancers"][0].get("age") == onset


def test_a_later_cancer_moves_somebody_with_what_was_said():
    facts = after("my parents are fine, mum is 70", "sorry, my mum had bowel cancer at 50").facts
    assert (facts["relatives"], facts[REST]) == ([MOTHER | {"age": 70, "cancers": BOWEL}], [FATHER])


def test_which_sister_it_is_is_asked():
    said = ["my two sisters are fine, they're 48 and 51", "one of my sisters had bowel cancer at 50", "no"]
    assert "your sister (aged 51) has not had cancer. Is this the same sister?" in after(*said).say
    facts = after(*said, "yes").facts
    assert (facts["relatives"], facts[REST]) == ([SISTER | {"age": 51, "cancers": BOWEL}], [SISTER | {"age": 48}])
    assert len(after(*said, "no").facts[REST]) == 2


@pytest.mark.parametrize("reply", ["sorry, my mum never had cancer", "actually it was benign"])
def test_taking_a_cancer_back_moves_somebody_too(reply):
    said = ["my mum had bowel cancer at 50, she's 70 now", reply]
    facts = after(*said, "yes").facts
    assert (facts.get("relatives") or [], facts[REST]) == ([], [MOTHER | {"age": 70}])
    assert REST not in after(*said, "no").facts


def test_a_correction_of_an_age_does_not_answer_the_question():
    turn = after("dad's 82 and has never had cancer", "no, 83", "yes")
    assert (turn.facts[REST], turn.about) == ([FATHER | {"age": 83}], ("relatives",))


def test_only_a_brief_interview_asks():
    assert after("no").move == "review"
    assert after("my aunt is fine", "no").move == "review"
    assert after("no", pace="brief").about == after("my dad is fine", "no", pace="brief").about == (REST,)


@pytest.mark.parametrize(
    ("reply", "kept"),
    [
        ("none", []),
        ("skip", None),
        ("I don't know", None),
        ("all of them", None),
        (
            "mum 70, two brothers 40 and 45",
            [MOTHER | {"age": 70}, *({"relation": "brother", "age": n} for n in (40, 45))],
        ),
    ],
)
def test_it_is_asked_once(reply, kept):
    turn = after("no", reply, pace="brief")
    assert (turn.move, turn.facts[REST]) == ("review", kept)
    assert after("no", reply, "yes", pace="brief").done


def test_only_a_side_is_asked_afterwards():
    turn = after("no", "an aunt who's 66, and my gran died at 90", "mum's side", "don't know", pace="brief")
    assert (turn.move, turn.facts["relatives"]) == ("review", [])
    assert [member["side"] for member in turn.facts[REST]] == ["maternal", None]


def test_they_are_read_back_and_corrected():
    said = ["no", "two sisters aged 40 and 42, and a son of 12", "my sister is 41, not 40", "remove my son", "yes"]
    assert "our sister (aged 41) and your sister (aged 42) have not had cancer" in after(*said, pace="brief").say


def test_a_member_named_at_that_question_stays_a_member():
    facts = after("my mum had bowel cancer at 50", "no", "mum is 72 now, dad is 75", pace="brief").facts
    assert (facts["relatives"], facts[REST]) == ([MOTHER | {"age": 72, "cancers": BOWEL}], [FATHER | {"age": 75}])


def test_the_outcome_does_not_depend_on_them():
    facts = SUBJECT | {"relatives": [relative("mother", age=35) | {"age": 60, "dead": True}]}
    assert {genetic_risk().decide(facts | more).outcome for more in ({}, {REST: [{"relation": "aunt"}]})} == {"refer"}


def test_a_rest_must_name_a_family(tmp_path):
    text = (BUNDLED / "plans/genetic-risk.yaml").read_text().replace("include: parts/emergencies.yaml\n", "")
    (plan := tmp_path / "plan.yaml").write_text(text.replace("rest_of: relatives", "rest_of: own_cancers"))
    with pytest.raises(OntovoxError, match="`rest_of` names a family"):
        ontovox.load(str(plan))


@pytest.fixture(scope="module")
def family():
    twin = relative("sister", age=35) | {"twin": "identical", "twin_of": "self"}
    others = [
        FATHER | {"age": 71, "dead": True},
        {"relation": "brother", "age": [40, 49]},
        {"relation": "aunt", "side": "maternal", "twin": "fraternal", "twin_of": "mother"},
    ]
    mother = MOTHER | {"age": 66, "cancers": [{"site": "bowel", "diagnosis": "colon cancer", "age": 50}]}
    return history(twin, mother, **{REST: others})


def test_canrisk_has_deaths_ages_twins_and_the_years_that_ages_give(family):
    year = date.today().year
    people, notes = exported(family, self=year - 38, sister=None, mother=None)
    rows = {name: [row[column] for column in ("Dead", "Age", "Yob", "MZtwin")] for name, row in people.items()}
    assert rows == {
        "self": ["0", "38", str(year - 38), "1"],
        "sister": ["0", "38", str(year - 38), "1"],
        "mother": ["0", "66", str(year - 66), "0"],
        "father": ["1", "71", "0", "0"],
        "brother": ["0", "45", str(year - 45), "0"],
        "aunt": ["0", "0", str(year - 66), "0"],
    }
    assert "worked out from the age" in notes and "brother as 45" in notes
    with pytest.raises(OntovoxError, match="does not fit what was recorded"):
        exported(family, {"father.dead": "no"})


def test_fhir_has_ages_deaths_and_twin_codes(family):
    entries = valid(Bundle, export(family, "fhir-family"))["entry"]
    people = {entry["resource"]["name"]: entry["resource"] for entry in entries}
    assert people["sister"]["relationship"]["coding"][0]["code"] == "ITWINSIS"
    assert (people["mother"]["ageAge"]["value"], people["father"]["deceasedAge"]["value"]) == (66, 71)
    assert people["brother"]["ageRange"]["high"]["value"] == 49 and "condition" not in people["brother"]
    assert "Non-identical twin of mother" in json.dumps(people["aunt"])
    dated = valid(Bundle, export(family, "fhir-family", {"mother": 1950}))["entry"][1]["resource"]
    assert "bornDate" in dated and "ageAge" not in dated


def test_the_pedigree_shows_them(family):
    drawing = ElementTree.fromstring(export(family, "pedigree"))
    people = {each.get("data-person"): each for each in drawing.iter() if each.get("data-person")}
    assert " ".join(people["father"].itertext()) == "father d. 71"
    assert "colon cancer" in " ".join(people["mother"].itertext())
    assert [name for name, symbol in people.items() if symbol.find("{*}path[@d='M-20 20L22 -22']") is not None] == [
        "father"
    ]
    assert people["brother"][0].get("fill") == "#ffffff" != people["sister"][0].get("fill")
    lines = [re.split("[ L]", line) for line in drawing.find("{*}path").get("d").split("M")[1:]]
    assert sum(x != x2 and y != y2 for x, y, x2, y2 in lines) == 4, "each twin hangs from a slanting line"


def test_a_simulated_user_gets_past_the_question():
    rng = Random(1)
    user = SimulatedUser(genetic_risk(), random_case(genetic_risk(), rng), rng)
    user.converse(dialogue := genetic_risk().start(pace="brief"))
    assert dialogue.turn.done and dialogue.turn.facts[REST] is None and not user.errors(dialogue.turn.facts)


def test_a_grandmother_who_may_be_the_member_is_confirmed_as_her():
    turn = after("my mum's mum had bowel cancer at 50", "no", "my gran is 90", pace="brief")
    assert (turn.pending["relatives"][0]["age"], REST in turn.facts | turn.pending) == (90, False)
