"""Replies from whole conversations with the bundled interviews, as hurried or rambling people give them."""

from functools import cache

import pytest

from ontovox import load

domain = cache(load)
TO_PAIN = ("never", "never", "never")
FAMILY = "39, and I'm here because my mum had breast cancer in both breasts at 40 and my aunt had ovarian"


def talk(name, *replies):
    dialogue = domain(name).start(known={"patient": "1001"} if name.endswith("-log") else {})
    for reply in replies:
        dialogue.reply(reply)
    return dialogue


def unread(dialogue):
    return [each.words for each in dialogue.result.unread]


@pytest.mark.parametrize(
    "reply", ["about a 3, but it was 8 yesterday", "it's a 3, was 8 last week", "I'd say a 3 but it was 8 on Monday"]
)
def test_todays_rating_is_taken_beside_an_earlier_one(reply):
    assert talk("check-in", *TO_PAIN, reply, "yes").turn.facts["pain"] == 3


@pytest.mark.parametrize("reply", ["8 yesterday", "it was 8 last week", "normally 8"])
def test_another_days_rating_is_not_stored_as_todays(reply):
    assert "pain" not in talk("check-in", *TO_PAIN, reply).turn.facts


@pytest.mark.parametrize(
    ("replies", "age", "days"),
    [
        (["41 yrs lump in right breast", "yes"], 41, None),
        (["female 41 years lump left breast"], 41, None),
        (["2 yrs lump left breast"], None, 730),
    ],
)
def test_years_that_open_a_note(replies, age, days):
    facts = talk("breast-referral", *replies).turn.facts
    assert (facts.get("age"), facts.get("breast_lump.duration")) == (age, days)


@pytest.mark.parametrize("kind", ["breast", "axillary"])
def test_details_wait_for_the_kind_of_their_finding(kind):
    dialogue = talk("breast-referral", "52F lump", "left 2cm 3 weeks", kind)
    assert [dialogue.turn.facts[f"{kind}_lump.{name}"] for name in ("side", "size", "duration")] == ["left", 20, 21]
    assert not unread(dialogue)


def test_details_of_no_listed_kind_are_kept_as_words():
    assert "left 2cm 3 weeks" in unread(talk("breast-referral", "52F lump", "left 2cm 3 weeks", "none of those"))


@pytest.mark.parametrize("reply", ["nothing else", "that's all, thanks"])
def test_nothing_else_accepts_the_read_back(reply):
    assert talk("diabetes-log", "80", "6", "130/80", reply).turn.done


def test_no_one_else_keeps_those_who_are_being_checked():
    assert talk("genetic-risk", FAMILY, "no one else").turn.facts["relatives"][0]["relation"] == "mother"
    assert "relatives" not in talk("genetic-risk", FAMILY, "nobody").turn.facts


@pytest.mark.parametrize("replies", [["I don't know"], ["dont have a machine", "yes"], ["I haven't taken it", "yes"]])
def test_a_pair_that_was_not_measured_is_unknown(replies):
    dialogue = talk("hypertension-log", *replies)
    assert (dialogue.turn.facts["systolic"], dialogue.turn.facts["diastolic"]) == (None, None)
    assert "pulse" in dialogue.turn.say
    assert not unread(dialogue)


def test_medication_that_was_not_taken_is_a_no():
    assert talk("hypertension-log", "130/80", "70", "80", "didn't take it").turn.facts["medication_taken"] is False


def test_the_colour_of_a_tablet_is_no_sign_of_an_overdose():
    turn = talk("check-in", *TO_PAIN, "2", "the little white ones, and codeine").turn
    assert turn.say == "I understood that your medicines include little white ones and codeine. Is that right?"
    assert "emergency" in talk("check-in", *TO_PAIN, "2", "I have taken too many of the white tablets").turn.say


def test_an_options_own_vague_words_need_no_check():
    assert talk("check-in", "a few days").turn.facts["sleep"] == "On a few days"
    assert "sleep" not in talk("check-in", "maybe a few days").turn.facts


@pytest.mark.parametrize(
    ("name", "replies", "said"),
    [
        ("genetic-risk", [FAMILY], "your mother had breast cancer in both breasts at 40"),
        (
            "genetic-risk",
            ["40", "female", "no", "my sister tested positive for brca2"],
            "you have a known gene fault in the family (BRCA2 mutation)",
        ),
        ("campus", ["which room"], "OK, a question about the room. Which subject?"),
        ("campus", ["which room", "systems"], "Operating Systems is on Wednesdays"),
        ("campus", ["who teaches the optional subject", "what subjects are there"], "I have 8 listed"),
        (
            "campus",
            ["who teaches the optional subject", "which subjects are in the first semester?"],
            "I have 4 listed",
        ),
        ("campus", ["who teaches databases", "which of those are in the spring?"], 'I do not know "spring".'),
    ],
)
def test_what_is_said_next(name, replies, said):
    assert said in talk(name, *replies).turn.say
