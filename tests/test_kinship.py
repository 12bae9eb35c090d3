"""Every blood relative to the third degree counts, however they are named."""

from itertools import product

import pytest
from families import SUBJECT, relative

from ontovox.plan.kinship import FEMALE, FULL, HALF, MALE, Kin


def test_every_relation_to_the_third_degree_has_a_name():
    for up, across, down, sex in product(range(5), ("", FULL, HALF), range(5), (FEMALE, MALE)):
        kin = Kin(up, across, down, sex)
        if across or not (up and down):
            assert (kin.relation is not None) == (0 < kin.degree <= 3), kin


@pytest.mark.parametrize(
    ("who", "relation", "side"),
    [
        ("my mum's half-sister", "half_aunt", "maternal"),
        ("my half-aunt", "half_aunt", None),
        ("my half auntie on my dad's side", "half_aunt", "paternal"),
        ("my paternal half-uncle", "half_uncle", "paternal"),
        ("the half-brother of my father", "half_uncle", "paternal"),
        ("my mum's halfsister", "half_aunt", "maternal"),
        ("my mum has a half-sister who", "half_aunt", "maternal"),
        ("my dad had a sister who", "aunt", "paternal"),
        ("my mum's paternal half-sister", "half_aunt", "maternal"),
        ("my mum's half-sister on her dad's side", "half_aunt", "maternal"),
        ("my mum's half-sister, same father,", "half_aunt", "maternal"),
        ("my mum's half-sister (different mother)", "half_aunt", "maternal"),
        ("my dad's half-sister through his mum", "half_aunt", "paternal"),
        ("my half-sister's daughter", "half_niece", None),
        ("my paternal half-brother's son", "half_nephew", "paternal"),
        ("my great-niece", "great_niece", None),
        ("my sister's grandson", "great_nephew", None),
        ("my great-granddaughter", "great_granddaughter", None),
        ("my granddaughter's son", "great_grandson", None),
    ],
)
def test_who_is_meant(genetics, who, relation, side):
    (member,) = genetics.start(known=SUBJECT).reply(f"{who} had pancreatic cancer").facts["relatives"]
    assert (member["relation"], member.get("side"), member["cancers"][0]["site"]) == (relation, side, "pancreatic")


@pytest.mark.parametrize("remark", [", same father", ". They have the same dad"])
def test_a_later_word_on_the_shared_parent_leaves_a_half_aunts_side(genetics, remark):
    turn = genetics.start(known=SUBJECT).reply(f"my mum's half-sister had ovarian cancer at 50{remark}")
    assert [member["side"] for member in turn.facts["relatives"]] == ["maternal"]


@pytest.mark.parametrize("who", ["my half-cousin", "my grandmother's half-sister", "my mum's step-sister"])
def test_who_is_left_out(genetics, who):
    turn = genetics.start(known=SUBJECT).reply(f"{who} had ovarian cancer at 50")
    assert not turn.facts.get("relatives") and "left out" in turn.say


def test_a_half_aunt_scores_on_her_own_side_and_is_no_close_relative(genetics):
    def assessed(*members):
        result = genetics.decide(SUBJECT | {"relatives": list(members)})
        return result.facts["manchester_score"], result.outcome

    half_aunt = relative("half_aunt", "maternal", "ovarian", 50)
    assert assessed(half_aunt) == (13, "primary_care")
    assert assessed(half_aunt, relative("aunt", "maternal")) == (19, "seek_advice")
    assert assessed(half_aunt, relative("aunt", "paternal")) == (13, "primary_care")
