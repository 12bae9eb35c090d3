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


TO_MEDICATION = ("130/80", "70", "80 kg")
TO_READ_BACK = ("80 kg", "7", "130/80")


@pytest.mark.parametrize("reply", ["forty in June", "I'll be 40 next month", "40 next birthday", "I'm 40 on Tuesday"])
def test_an_age_yet_to_be_reached_offers_the_one_before(reply):
    turn = talk("genetic-risk", reply).turn
    assert (turn.facts, turn.pending) == ({}, {"age": 39})


@pytest.mark.parametrize("reply", ["I turned 40 in June", "I was 40 in June"])
def test_an_age_that_was_reached_stands(reply):
    assert talk("genetic-risk", reply).turn.facts == {"age": 40}


@pytest.mark.parametrize(
    ("replies", "pending"),
    [
        (["80 kg", "8.4 first thing, before I'd eaten"], {"glucose": 8.4}),
        (["80 kg", "7.2 last thing at night"], {"glucose": 7.2}),
        (["80 kg", "I've told you, 14.2"], {"glucose": 14.2}),
        (["80 kg", "7", "first one was 160/95 but I did it again and got 138/86"], {"systolic": 138, "diastolic": 86}),
    ],
)
def test_an_answer_that_only_sounds_like_a_correction_leaves_the_weight(replies, pending):
    turn = talk("diabetes-log", *replies).turn
    assert (turn.facts["weight"], turn.pending) == (80, pending)


@pytest.mark.parametrize(
    ("replies", "pending"),
    [
        (["14o/90"], {}),
        (["my wife's was 150 over 90, mine was 130 over 80"], {"systolic": 130, "diastolic": 80}),
        (["a friend of mine was 150 over 90"], {}),
        (["we haven't done it today"], {"systolic": None, "diastolic": None}),
        (["130", "I found the scales, 80"], {"weight": 80}),
        (["130/80", "first one was 90 but I did it again and got 72"], {"pulse": 72}),
        ([*TO_MEDICATION, "should I be taking them?"], {}),
        ([*TO_MEDICATION, "am I supposed to take them all?"], {}),
        ([*TO_MEDICATION, "all except the amlodipine"], {"medication_taken": False}),
        ([*TO_MEDICATION, "hardly any"], {"medication_taken": False}),
        ([*TO_MEDICATION, "yes", "hardly any"], {"side_effects": True}),
    ],
)
def test_only_what_was_meant_is_offered(replies, pending):
    before, turn = talk("hypertension-log", *replies[:-1]).turn, talk("hypertension-log", *replies).turn
    assert (turn.facts, turn.pending) == (before.facts, pending)


@pytest.mark.parametrize("reply", ["yes but the sugar was after food", "yes, my weight is good"])
def test_a_remark_at_the_read_back_withdraws_nothing(reply):
    turn = talk("diabetes-log", *TO_READ_BACK, reply, "nothing", "yes").turn
    assert turn.done
    assert (turn.facts["weight"], turn.facts["glucose"]) == (80, 7)


@pytest.mark.parametrize("reply", ["that's it love", "yes, today's"])
def test_a_homely_yes_confirms(reply):
    assert talk("diabetes-log", "80 I think", reply).turn.facts["weight"] == 80


def test_being_adopted_is_no_yes():
    turn = talk("genetic-risk", "58", "male", "no", "no", "no idea", "I told you, I'm adopted").turn
    assert (turn.facts["jewish_ancestry"], turn.pending) == (None, {})


def test_a_chore_is_not_offered_as_a_medicine():
    assert "medicines" not in talk("check-in", "never", "the housework most days").turn.pending
    assert "medicines" in talk("check-in", "never", "I take zopiclone most days").turn.pending


def test_an_offer_that_was_put_right_leaves_nothing_to_change():
    replies = ("never", "never", "never, oh wait I did cancel bingo on Thursday", "no, one day", "yes", "2")
    facts = talk("check-in", *replies).turn.facts
    assert (facts["company"], facts["pain"]) == ("On a few days", 2)


@pytest.mark.parametrize("reply", ["fine, 8", "eight not seven"])
def test_scraps_are_not_quoted_as_unread(reply):
    dialogue = talk("check-in", *TO_PAIN, reply)
    assert (dialogue.turn.facts["pain"], unread(dialogue)) == (8, [])


def test_right_is_a_side_where_there_is_nothing_to_agree_with():
    assert talk("breast-referral", "52F lump", "right", "breast").turn.facts["breast_lump.side"] == "right"


def test_a_bare_detail_is_offered_for_the_finding_that_it_would_change():
    note = "52F lump left breast a month 2cm, axillary lump right 2 weeks 1cm, nothing else"
    assert talk("breast-referral", note, "no", "a month").turn.pending == {"axillary_lump.duration": 30}


def test_no_more_than_usual_neither_denies_nor_objects():
    turn = talk("hypertension-log", *TO_MEDICATION, "yes", "dizzy", "no more than usual").turn
    assert ("cough" in turn.facts, turn.pending) == (False, {})
    assert turn.say.endswith("Do you have a cough?")


TO_GENES = ("45", "female", "no")
TO_TOPICS = (*TO_PAIN, "0", "none")


@pytest.mark.parametrize("before", [TO_GENES, (*TO_GENES, "no")])
@pytest.mark.parametrize(
    "reply",
    [
        "my sister was tested after her ovarian cancer but it came back negative",
        "my sister had ovarian cancer at 40 and had the test, it came back clear",
        "my sister had ovarian cancer but her gene test was negative",
        "my sister had ovarian cancer and was tested but it was negative",
        "my sister had ovarian cancer and she tested negative",
    ],
)
def test_a_negative_test_neither_takes_back_a_cancer_nor_answers_the_question(before, reply):
    turn = talk("genetic-risk", *before, reply).turn
    assert [each["cancers"][0]["site"] for each in turn.pending["relatives"]] == ["ovarian"]
    assert turn.facts == talk("genetic-risk", *before).turn.facts


@pytest.mark.parametrize(
    "reply",
    [
        "mum was tested for breast cancer but it came back negative",
        "mum had breast cancer but it was benign",
        "my sister didn't have ovarian cancer",
    ],
)
def test_a_reply_about_a_relative_that_adds_nothing_is_kept_whole(reply):
    dialogue = talk("genetic-risk", *TO_GENES, reply)
    assert (dialogue.turn.pending, unread(dialogue)) == ({}, [reply])


def test_an_options_own_words_are_no_request():
    turn = talk("check-in", *TO_TOPICS, "repeat prescription and letter for work", "yes").turn
    assert turn.facts["topics"] == ["A repeat prescription", "A letter for work"]
    reply = "repeat prescription and my knee"
    assert unread(talk("check-in", *TO_TOPICS, reply)) == [reply]


@pytest.mark.parametrize("reply", ["repeat", "repeat that please", "can you repeat the question"])
def test_a_request_that_shares_a_word_with_an_option_is_still_one(reply):
    dialogue = talk("check-in", *TO_TOPICS, reply)
    assert (dialogue.turn.say.startswith("Would you like"), unread(dialogue)) == (True, [])


def test_female_may_be_spelt_as_it_sounds():
    assert talk("genetic-risk", "45", "femail").turn.facts["sex"] == "female"
