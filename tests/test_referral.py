import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

URGENT_ALONE = [
    "nipple_deformity",
    "skin_ulcer",
    "bloodstained_discharge",
    "nipple_eczema",
    "skin_nodule",
    "skin_distortion",
]
ROUTINE = ["asymmetric_nodularity", "breast_abscess", "breast_cyst", "intractable_pain"]
FINDINGS = [*URGENT_ALONE, *ROUTINE, "nipple_discharge", "breast_lump", "axillary_lump", "one_nipple_only"]


def patient(age, *present):
    facts = {"age": age, "sex": "female"} | {finding: finding in present for finding in FINDINGS}
    return facts | {"nipple_discharge": facts["nipple_discharge"] or facts["bloodstained_discharge"]}


patients = st.builds(
    lambda age, present: patient(age, *present),
    st.sampled_from([18, 29, 30, 49, 50, 80]),
    st.sets(st.sampled_from([*FINDINGS, *["nipple_discharge", "one_nipple_only"] * 3]), max_size=3),
)


@pytest.mark.parametrize(
    ("facts", "outcome"),
    [(patient(20, finding), "urgent") for finding in URGENT_ALONE]
    + [(patient(60, finding), "non_urgent") for finding in ROUTINE]
    + [(patient(30, lump), "urgent") for lump in ("breast_lump", "axillary_lump")]
    + [(patient(29, lump), "non_urgent") for lump in ("breast_lump", "axillary_lump")]
    + [
        (patient(50, "nipple_discharge", "one_nipple_only"), "urgent"),
        (patient(50, "nipple_discharge"), "non_urgent"),
        (patient(49, "nipple_discharge", "one_nipple_only"), "no_criteria_met"),
        (patient(70), "no_criteria_met"),
        ({}, "undecided"),
    ],
)
def test_each_rule_at_its_boundary(referral, facts, outcome):
    assert referral.decide(facts).outcome == outcome


def test_undecided_says_what_is_missing_and_what_is_certain(referral):
    result = referral.decide(patient(None, "breast_lump") | {"breast_cyst": None})
    assert (result.outcome, result.missing, result.at_least) == ("undecided", ("age",), "non_urgent")
    assert "do not delay" in result.advice[0]


def test_advice(referral):
    assert "abscess today" in referral.decide(patient(60, "breast_abscess", "skin_ulcer")).advice[0]
    assert "does not rule out" in referral.decide(patient(60)).advice[0]


@pytest.mark.parametrize(("age", "advised"), [(35, False), (36, True), (None, True), ([30, 39], True)])
def test_nodularity_over_35_is_to_be_reviewed(referral, age, advised):
    advice = " ".join(referral.decide(patient(age, "asymmetric_nodularity")).advice)
    assert ("two to three weeks, and refer urgently if it persists" in advice) == advised


@pytest.mark.parametrize("item", ["inflamed_breast", "clinician_concern"])
@pytest.mark.parametrize(
    ("value", "outcome"), [(True, "urgent"), (False, "no_criteria_met"), (None, "no_criteria_met")]
)
def test_what_is_only_volunteered_is_urgent_and_never_awaited(referral, item, value, outcome):
    assert referral.decide(patient(25) | {item: value}).outcome == outcome
    assert item not in referral.decide({}).missing


@given(patients, st.sets(st.sampled_from([*FINDINGS, "age"])))
@settings(max_examples=300)
def test_removing_answers_only_ever_leads_to_undecided(referral, facts, removed):
    fewer = referral.decide({item: value for item, value in facts.items() if item not in removed})
    assert fewer.outcome in (referral.decide(facts).outcome, "undecided")
    assert referral.decide(facts).outcome in fewer.possible
    assert bool(fewer.missing) == (fewer.outcome == "undecided")


@given(patients, st.integers(1, 4), st.sampled_from(["none", "implicit", "explicit", "adaptive"]), st.randoms())
@settings(max_examples=200)
def test_a_truthful_dialogue_reaches_the_plans_outcome(referral, facts, tolerance, verify, random):
    model, dialogue = referral.model, referral.start(tolerance, verify, pace="stepwise")

    def statement(item):
        concept = model.concept_of[item]
        if facts[item] and tolerance > 2:
            kinds = model.ontology.descendants(concept)
            concept = random.choice([kind for kind in kinds if all(facts[i] for i in model.items_above(kind))])
        return f"she has {'' if facts[item] else 'no '}{model.ontology[concept].label}"

    turn, asked = dialogue.turn, []
    while not turn.done:
        if turn.move != "ask":
            assert turn.move in ("confirm", "review")
            turn = dialogue.reply("yes")
            continue
        (item,) = turn.about
        assert item not in turn.facts
        assert item not in asked
        asked.append(item)
        reply = {True: "yes", False: "no"}[facts[item]] if item in FINDINGS else str(facts[item])
        if tolerance > 1 and random.random() < 0.4:
            reply += f", and {statement(random.choice(FINDINGS[:-1]))}"
        turn = dialogue.reply(reply)
    assert turn.facts.items() <= facts.items()
    assert turn.outcome == referral.decide(facts).outcome
    assert ("one_nipple_only" in asked) == (facts["nipple_discharge"] and facts["age"] >= 50)
