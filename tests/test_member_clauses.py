"""A clause means the same for a relative or a thing as for a finding. The replies are model-written."""

import lists
import pytest
from building import build_domain, talk
from test_own_history import at

MUM = "my mum had breast cancer at 55"
NOT_HEARD = "not heard"


@pytest.fixture(scope="module")
def claim(tmp_path_factory):
    return build_domain(tmp_path_factory.mktemp("claim"), lists.CLAIM)


def effect(turn, value_in):
    """The value, and whether it awaits confirmation."""
    offered = value_in(turn.pending)
    return (value_in(turn.facts), False) if offered is NOT_HEARD else (offered, True)


def of_finding(facts):
    return facts.get("breast_cyst", NOT_HEARD)


def of_relative(name):
    return lambda facts: facts["relatives"][0]["cancers"][0].get(name, NOT_HEARD) if "relatives" in facts else NOT_HEARD


def of_thing(name):
    return lambda facts: facts["items"][0].get(name, NOT_HEARD) if "items" in facts else NOT_HEARD


@pytest.mark.parametrize(
    ("reply", "value"),
    [
        *((reply, True) for reply in ("no, sorry, yes", "no, actually yes", "no, I mean yes", "certainly")),
        *((reply, False) for reply in ("yes, sorry, no", "yes, no sorry, no")),
        ("I can't see", None),
    ],
)
def test_a_yes_or_no(referral, genetics, claim, reply, value):
    assert effect(talk(referral, reply, at="breast_cyst"), of_finding) == (value, False)
    assert effect(at(genetics, "relatives", MUM, reply).turn, of_relative("bilateral")) == (value, False)
    assert effect(talk(claim, "TV", "500", reply), of_thing("receipt")) == (value, False)


@pytest.mark.parametrize(
    ("frame", "is_offered"),
    [("{}, scratch that", True), ("I think {}", True), ("what if {}", False), ("is it {}?", False)],
)
def test_what_is_not_plainly_asserted(referral, genetics, claim, frame, is_offered):
    turns = (
        talk(referral, frame.format("a breast cyst"), at="skin_ulcer"),
        at(genetics, "relatives", frame.format("my mum with breast cancer")).turn,
        talk(claim, frame.format("a laptop")),
    )
    for turn, name in zip(turns, ("breast_cyst", "relatives", "items"), strict=True):
        assert (name in turn.facts, name in turn.pending) == (False, is_offered)


@pytest.mark.parametrize(("reply", "span"), [("between 40 and 50", [40, 50]), ("40 or 50", [40, 50])])
def test_a_range_is_offered(referral, genetics, claim, reply, span):
    assert talk(referral, reply).pending == {"age": span}
    assert effect(at(genetics, "relatives", "my mum had bowel cancer", reply).turn, of_relative("age")) == (span, True)
    assert effect(talk(claim, "TV", reply), of_thing("value")) == (span, True)


@pytest.mark.parametrize(
    "reply", ["no, but mum tested positive", "no, only my sister", "no, but my sister has", "my mum had it"]
)
def test_a_relative_who_is_merely_mentioned_has_no_cancer(genetics, reply):
    turn = at(genetics, "known_mutation", reply).turn
    assert "relatives" not in turn.facts | turn.pending
    assert "known_mutation" not in turn.facts


@pytest.mark.parametrize(
    "reply",
    [
        *(f"my mum had breast cancer {more}" for more in ("before she was 40", "and my sister found it", "didn't she")),
        *(
            "my mum was 30 when she had me and got breast cancer",
            "my mum had breast cancer and then it was in her lungs",
        ),
        *(
            "my mum has big breasts",
            "my dad has a bad liver",
            "my dad's prostate is big",
            "my dad had his prostate done",
        ),
        *("my mum has cancer in her family", "my sister had a baby with a sarcoma", "anyone but my mum"),
        *("no one recently", "that's all the wombats", "I dreamt my mum had breast cancer"),
    ],
)
def test_what_may_mean_something_else_is_not_stored(genetics, reply):
    assert "relatives" not in at(genetics, "relatives", reply).turn.facts


@pytest.mark.parametrize(
    ("reply", "relation"),
    [
        ("my mum had a sister with breast cancer", "aunt"),
        ("my mum had breast cancer when my sister was 12", "mother"),
        ("my mum was 40 when my gran got breast cancer", "grandmother"),
        ("my mum had breast cancer and my sister is worried about it", "mother"),
    ],
)
def test_only_the_one_who_had_it_is_a_member(genetics, reply, relation):
    turn = at(genetics, "relatives", reply).turn
    members = (turn.facts | turn.pending)["relatives"]
    assert [(member["relation"], member["cancers"]) for member in members] == [(relation, [{"site": "breast"}])]


@pytest.mark.parametrize(
    ("replies", "members"),
    [
        (
            ["both parents, mum breast and dad bowel"],
            [("mother", "maternal", "breast"), ("father", "paternal", "bowel")],
        ),
        (
            ["my older brother had bowel cancer and my younger brother had a sarcoma"],
            [("brother", None, "bowel"), ("brother", None, "sarcoma")],
        ),
        (
            ["on my mum's side an aunt had breast cancer and on my dad's an uncle had bowel cancer"],
            [("aunt", "maternal", "breast"), ("uncle", "paternal", "bowel")],
        ),
        (["my dad's brother had bowel cancer at 59", "other side, sorry. Mum's."], [("uncle", "maternal", "bowel")]),
    ],
)
def test_each_of_several_has_their_own(genetics, replies, members):
    turn = at(genetics, "relatives", *replies).turn
    heard = (turn.facts | turn.pending)["relatives"]
    assert [
        (one["relation"], one.get("side"), *(cancer["site"] for cancer in one["cancers"])) for one in heard
    ] == members


@pytest.mark.parametrize(
    "reply",
    [
        *("mum, b. '68, breast cancer", "my mum had breast cancer '98", "sister, born 72, ovarian cancer"),
        *("dad d. 74 prostate cancer", "mum breast cancer back in 95", "my sister, 45, breast cancer"),
        *("my mum aged 82 had breast cancer", "my mum was 1 of 9 and had breast cancer"),
        "my mum was ill at 40 and had breast cancer later",
        *(
            f"my mum had breast cancer{more}"
            for more in (
                *(", fine now at 72", " Christmas 99", " with me at 20", " and was 70 last week", ", 70 this year"),
                *(", 70 in March", ", they were 10", ", that was 85"),
                *(" and was ok at 50", " but was well at 70", " and was living at 90", " and was seen at 70"),
            )
        ),
    ],
)
def test_a_number_in_no_plain_wording_is_not_stored_as_an_age(genetics, reply):
    assert of_relative("age")(at(genetics, "relatives", reply).turn.facts) is NOT_HEARD


@pytest.mark.parametrize(
    "reply",
    [
        *("my mum had an examination for breast cancer", "my mum had signs of breast cancer", "my dad is a Cancer"),
        *("my sister needed a breast examination", "my mum has seen a lot of cancer", "my mum is in breast cancer"),
        *("my mum lost a sister to breast cancer", "my mum fought for breast cancer", "my mum does breast cancer"),
        *("mum's dead, dad had lung cancer", "my mum had breast cancer and my sister did the doctors"),
        *("my mum's doctor had cancer", "mum well, dad bowel cancer"),
        *("my mum, well, no", "my mum has 50/50 breast cancer"),
    ],
)
def test_a_kind_in_no_plain_wording_is_not_stored(genetics, reply):
    assert "relatives" not in at(genetics, "relatives", reply).turn.facts


@pytest.mark.parametrize(
    "reply",
    [
        *("mother breast 45", "mum - breast ca - dx 45", "my mum sadly had really bad breast cancer at 45"),
        *(
            f"my mum had breast cancer{more}"
            for more in (", bless her, at 45", " in 1998 at 45", ", she was 45 at the time", " last year aged 45")
        ),
    ],
)
def test_a_plain_wording_needs_no_confirmation(genetics, reply):
    assert effect(at(genetics, "relatives", reply).turn, of_relative("age")) == (45, False)


@pytest.mark.parametrize("age", ["aged 37", "I am 37 years old", "37"])
def test_the_age_that_was_asked_for_is_not_the_age_at_diagnosis(genetics, age):
    facts = at(genetics, "age", f"{age} and I have breast cancer").turn.facts
    assert (facts["age"], facts["own_cancers"]) == (37, [{"site": "breast"}])


@pytest.mark.parametrize("reply", ["right", "ok"])
def test_agreeing_with_a_denial_keeps_it(genetics, reply):
    assert at(genetics, "own_cancer", "no", reply, verify="explicit").turn.facts["own_cancer"] is False


def test_a_name_beside_the_check_of_another_answer_is_no_member(genetics):
    turn = at(genetics, "jewish_ancestry", "no", "dad's right", verify="explicit").turn
    assert "relatives" not in turn.facts | turn.pending


def test_a_guessed_yes_gives_way_to_thats_all(genetics):
    turn = at(genetics, "relatives", "my dad had bowel cancer at 60", "huge that's it").turn
    assert len((turn.facts | turn.pending)["relatives"]) == 1


def test_a_denial_about_the_family_leaves_the_answer_before_it(genetics):
    assert at(genetics, "sex", "male and there is no cancer syndrome").turn.facts["sex"] == "male"
