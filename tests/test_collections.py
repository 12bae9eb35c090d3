"""Collections in dialogue: a family, and a list that has nothing to do with one."""

import pytest
from building import build_domain, talk
from hypothesis import given, settings
from hypothesis import strategies as st
from test_genetic_risk import NOTHING_ELSE

import ontovox
from ontovox import OntovoxError
from ontovox.api.loading import find_plan
from ontovox.language.lexicon.english import english
from ontovox.plan.kinship import RELATIONS, SELF, kin_of

ROOMS = """
data:
  rooms:
    members:
      kind: {type: choice, values: [kitchen, bedroom, attic]}
      area: {type: number, range: [1, 200], unit: m}
      windows:
        more: Does {member} have another window?
        members:
          width: {type: integer, range: [10, 400], unit: cm}
  floor: {derive: sum(r.area for r in rooms)}
tasks:
  - {enquiry: survey, ask: rooms}
  - decision: quote
    candidates:
      large: {for: [count(rooms) >= 3, any(count(r.windows) > 1 for r in rooms)]}
      small: {otherwise: true}
"""


def family(genetics, *replies, **options):
    return talk(genetics, *replies, known=NOTHING_ELSE, **options)


def summary(relatives):
    return [
        (member.get("relation"), member.get("side"), *(tuple(c.values()) for c in member["cancers"]))
        for member in relatives
    ]


def test_a_nested_collection_in_another_domain(tmp_path):
    dialogue = build_domain(tmp_path, ROOMS).start(verify="none")
    exchanges = [
        ("a kitchen of 12 metres and a bedroom", "OK, does the kitchen have any windows?"),
        ("yes", "OK, what is the width of the kitchen's window, in cm?"),
        ("80", "OK, does the kitchen have another window?"),
        ("no", "OK, what is the area of the bedroom, in m?"),
        ("9.5", "OK, does the bedroom have any windows?"),
        ("no", "OK, do you have any other rooms?"),
        ("that's all", "Outcome: small."),
    ]
    assert [dialogue.reply(reply).say for reply, _ in exchanges] == [say for _, say in exchanges]
    rooms = [
        {"kind": "kitchen", "area": 12, "windows": [{"width": 80}]},
        {"kind": "bedroom", "area": 9.5, "windows": []},
    ]
    assert dialogue.turn.facts == {"rooms": rooms, "floor": 21.5}


def test_a_sum_whose_terms_may_be_negative_is_refused(tmp_path):
    with pytest.raises(OntovoxError, match="never be negative"):
        build_domain(tmp_path, ROOMS.replace("r.area for", "r.area - 1 for"))


@pytest.mark.parametrize(
    ("steps", "relation", "side", "degree"),
    [
        ("mother sister", "aunt", "maternal", 2),
        ("father sister son", "cousin", "paternal", 3),
        ("mother father mother", "great_grandmother", "maternal", 3),
        ("father aunt", "great_aunt", "paternal", 3),
        ("sister daughter", "niece", None, 2),
        ("son daughter", "granddaughter", None, 2),
        ("mother cousin", None, "maternal", 4),
    ],
)
def test_relations_compose(steps, relation, side, degree):
    kin = SELF
    for step in steps.split():
        kin, _ = kin.then(RELATIONS[step])
    assert (kin.relation, kin.side, kin.degree) == (relation, side, degree)


def test_degrees():
    assert [kin_of(name).degree for name in ("sister", "half_sister", "grandson", "great_uncle")] == [1, 2, 2, 3]


def test_nobody_is_an_empty_list_and_not_knowing_is_not(genetics):
    assert family(genetics, "nobody", "yes").facts["relatives"] == []
    assert family(genetics, "nobody", "yes").outcome == "primary_care"
    unknown = family(genetics, "I don't know", "yes")
    assert (unknown.facts["relatives"], unknown.outcome) == (None, "undecided")


def test_an_open_family_is_decided_only_by_what_more_relatives_cannot_undo(genetics):
    assert family(genetics, "my dad had lung cancer at 70", "I don't know", "yes").outcome == "undecided"
    assert family(genetics, "my dad had breast cancer at 70", "stop").outcome == "refer"
    assert (
        family(genetics, "nothing on my mum's side, I don't know about my dad's side", "no", "yes").outcome
        == "undecided"
    )


def test_a_second_mention_of_a_mother_is_the_same_person(genetics):
    turn = family(genetics, "my mother had bowel cancer at 50", "mum had ovarian cancer at 60")
    assert summary(turn.facts["relatives"]) == [("mother", "maternal", ("bowel", 50), ("ovarian", 60))]


@pytest.mark.parametrize(("answer", "count"), [("yes", 1), ("the same one", 1), ("no", 2), ("a different aunt", 2)])
def test_a_second_mention_of_an_aunt_is_asked_about(genetics, answer, count):
    replies = ("my aunt had bowel cancer at 50", "my aunt had lung cancer at 60")
    turn = family(genetics, *replies)
    assert (turn.move, len(turn.facts["relatives"][0]["cancers"])) == ("clarify", 1)
    assert len(family(genetics, *replies, answer).facts["relatives"]) == count


def test_only_what_can_matter_is_asked(genetics):
    assert family(genetics, "my cousin had lung cancer").about == ("relatives",)
    assert family(genetics, "my aunt had ovarian cancer at 60").about == ("relatives.side",)
    assert family(genetics, "my aunt had cancer").about == ("relatives.cancers.site",)


@pytest.mark.parametrize(
    "reply",
    [
        "my sister died of bowel cancer at 60",
        "my sister, who is 60, had bowel cancer",
        "my sister had bowel cancer in 1960",
        "my sister had bowel cancer 20 years ago",
        "my sister had bowel cancer on 14 March",
        "my sister had bowel cancer on March 14",
    ],
)
def test_other_numbers_are_not_an_age_at_diagnosis(genetics, reply):
    turn = family(genetics, reply)
    assert summary((turn.facts | turn.pending)["relatives"]) == [("sister", None, ("bowel",))]


@pytest.mark.parametrize(
    "reply",
    [
        "my mum had breast cancer and an ovarian cyst",
        "my sister told me my aunt had bowel cancer and my mum had lung cancer, she thinks",
        "my wife's mother and sister had breast cancer",
        "my dad lost his wife to ovarian cancer",
        "my mum had liver cancer that started in the breast",
        "my mum had breast cancer and retired at 60",
        "my mum had breast cancer at 45 plus",
        "my mum had breast cancer and both breasts removed",
        "my sister on my dad's side had breast cancer",
        "no one under 50",
        "nobody has died of it",
        "no breast or ovarian cancer",
    ],
)
def test_what_has_another_reading_is_not_stored(genetics, reply):
    assert "relatives" not in family(genetics, reply).facts


TOLD = ("my mum had ovarian cancer at 45", "my dad's sister had bowel cancer at 60")
MOTHER, AUNT = ("mother", "maternal", ("ovarian", 45)), ("aunt", "paternal", ("bowel", 60))


@pytest.mark.parametrize("read_back", [(), ("no",)])
@pytest.mark.parametrize(
    ("correction", "relatives"),
    [
        ("remove my aunt", [MOTHER]),
        ("my aunt is by marriage", [MOTHER]),
        ("sorry, my aunt is on my mum's side", [MOTHER, ("aunt", "maternal", ("bowel", 60))]),
        ("it was my sister, not my mum", [("sister", None, ("ovarian", 45)), AUNT]),
        (
            "actually my mum had cervical cancer, not ovarian",
            [("mother", "maternal", (45, "other", "cervical cancer")), AUNT],
        ),
    ],
)
def test_any_member_can_be_corrected_or_removed(genetics, read_back, correction, relatives):
    turn = family(genetics, *TOLD, *read_back, correction)
    assert summary((turn.facts | turn.pending)["relatives"]) == relatives


@pytest.mark.parametrize(
    ("replies", "relatives"),
    [
        (["my sister told me my aunt had lung cancer"], [("aunt", None, ("other", "lung cancer"))]),
        (["my mum, 70, had lung cancer"], [("mother", "maternal", ("other", "lung cancer"))]),
        (["my mum had lung cancer", "under 40", "yes"], [("mother", "maternal", ("other", "lung cancer", [0, 39]))]),
        (["my mum had cancer", "something else"], [("mother", "maternal", ("other",))]),
        (["my mum had breast cancer at 45", "yes, the other at 55"], [("mother", "maternal", ("breast", 45, True))]),
        (["my aunt had ovarian cancer at 60", "mum's or dad's, I don't know"], [("aunt", None, ("ovarian", 60))]),
    ],
)
def test_follow_ups(genetics, replies, relatives):
    turn = family(genetics, *replies)
    assert summary((turn.facts | turn.pending)["relatives"]) == relatives


def test_impossible_records_are_queried(genetics):
    turn = family(genetics, "my father had ovarian cancer")
    assert ("relatives" in turn.facts, turn.move, "unusual in a man" in turn.say) == (False, "confirm", True)
    turn = family(genetics, "my mother had lung cancer at 60", "my other mother had bowel cancer")
    assert (len(turn.facts["relatives"]), "too many" in turn.say) == (1, True)


def test_a_changed_age_is_checked_unless_it_is_called_a_correction(genetics):
    first = "my mother had bowel cancer at 50"
    assert family(genetics, first, "my mother had bowel cancer at 55").move == "confirm"
    dialogue = genetics.start(known=NOTHING_ELSE)
    for reply in (first, "no", "no, mum was 55", "yes"):
        dialogue.reply(reply)
    assert summary(dialogue.turn.facts["relatives"]) == [("mother", "maternal", ("bowel", 55))]
    assert dialogue.explain("relatives.0.cancers.0.age") == 'said in turn 3: "no, mum was 55"'


@pytest.mark.parametrize(("preference", "who"), [("subject", "aunt"), ("object", "mother")])
def test_pronouns_prefer_the_subject_or_the_object(tmp_path, preference, who):
    (tmp_path / "plan.yaml").write_text(find_plan("genetic-risk").read_text() + f"pronouns: {preference}\n")
    turn = family(ontovox.load(tmp_path / "plan.yaml"), "my mum's sister had lung cancer. She had bowel cancer too.")
    heard = (turn.facts | turn.pending)["relatives"]
    assert [m["relation"] for m in heard if {"site": "bowel"} in m["cancers"]] == [who]


def test_a_relatives_cancer_is_never_the_subjects_own(genetics):
    for reply in (
        "no, but my mum had breast cancer",
        "my mum had breast cancer, she was 50",
        "yes, I had bowel cancer",
    ):
        assert genetics.start(at="own_cancer").reply(reply).facts.get("own_cancer") is not True
    facts = genetics.start(at="own_cancer").reply("I had ductal carcinoma").facts
    assert facts == {"own_cancer": True, "own_cancers": [{"site": "breast", "diagnosis": "ductal carcinoma"}]}


def test_fifty_relatives(genetics):
    dialogue = genetics.start(known=NOTHING_ELSE)
    for age in range(30, 80):
        dialogue.reply(f"another cousin on my mum's side had ovarian cancer at {age}")
    dialogue.reply("no")
    turn = dialogue.reply("yes")
    assert (len(turn.facts["relatives"]), turn.facts["manchester_score"]) == (50, 30 * 13 + 20 * 10)


PIECES = [
    "my",
    "her",
    "mum",
    "mum's",
    "aunt",
    "sisters",
    "two",
    "both",
    "side",
    "had",
    "it",
    "she",
    "cancer",
    "breast",
    "ovarian",
    "at",
    "45",
    "died",
    "no",
    "not",
    "sorry",
    ",",
    ".",
    "and",
    "one",
    "same",
    "another",
    "yes",
    "benign",
    "half",
    "bilateral",
    "remove",
    "I",
    "don't know",
]
REPLIES = st.lists(st.sampled_from(PIECES * 30 + sorted(english().tag_of)), max_size=9).map(" ".join)


@given(
    st.lists(REPLIES | st.sampled_from(["yes", "no", "my aunt", "go back", "skip"]), max_size=10),
    st.integers(1, 4),
    st.booleans(),
)
@settings(max_examples=600)
def test_no_reply_crashes_a_family_history(genetics, replies, tolerance, at_family):
    dialogue = genetics.start(tolerance, known=NOTHING_ELSE if at_family else {})
    for reply in replies:
        if not dialogue.turn.done:
            assert dialogue.reply(reply).say
