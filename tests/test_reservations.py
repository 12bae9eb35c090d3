"""A yes or no that comes with something more, over several turns. The replies are model-written."""

import pytest

import ontovox

REFERRAL = ("breast-referral", "she is 55, female", "no", "no", "no")
LOG = ("hypertension-log", "130 over 80", "72", "80 kilos")
REFERRAL_READ_BACK = (*REFERRAL, "no", "yes", *["no"] * 7)
LOG_READ_BACK = (*LOG, "yes", "no")
PRESSURE_CHECK = ("hypertension-log", [("150 over 90", 0.9)])


@pytest.fixture(scope="module")
def after():
    domains = {name: ontovox.load(name) for name in (REFERRAL[0], LOG[0])}

    def after(name, *replies):
        dialogue = domains[name].start(known=domains[name].model.stand_in, pace="stepwise")
        return [dialogue.reply(reply) for reply in replies][-1]

    return after


@pytest.mark.parametrize(
    ("before", "reply"),
    [
        *((LOG_READ_BACK, f"yes{more}") for more in (" but I was late", " mostly")),
        (LOG_READ_BACK, "yes, that was yesterday"),
        (REFERRAL_READ_BACK, "yes, but I'm not sure about the armpit"),
        (REFERRAL_READ_BACK, "yes, can you add discharge?"),
        (REFERRAL_READ_BACK, "yes, but isn't she 65?"),
    ],
)
def test_a_yes_with_a_reservation_does_not_accept_the_read_back(after, before, reply):
    assert after(*before, reply).say == "What should I change?"


def test_a_number_that_comes_with_a_yes_is_offered_for_the_answer_that_it_is_most_like(after):
    turn = after(*LOG_READ_BACK, "yes, but it's 140 now")
    assert turn.pending == {"systolic": 140} and turn.facts == after(*LOG_READ_BACK).facts
    assert after(*LOG_READ_BACK, "yes, but it's 140 now", "no").say.endswith("What should I change?")


@pytest.mark.parametrize(
    "reply", ["yes thanks", "yes, that's everything", "yes I think so", "that's right, she came in 2 days ago"]
)
def test_a_yes_with_an_aside_accepts_it(after, reply):
    assert after(*REFERRAL_READ_BACK, reply).done


@pytest.mark.parametrize("more", ["but it was 95", "or was it 160?", "but can I do it again?", "that was yesterday"])
def test_a_yes_with_a_reservation_stores_nothing(after, more):
    assert after(*PRESSURE_CHECK, f"yes, {more}").pending == {"systolic": 150, "diastolic": 90}


@pytest.mark.parametrize("more", ["it is", "this morning", "and my pulse is 72", "but my pulse is 72"])
def test_a_yes_with_other_news_stores_what_was_checked(after, more):
    assert after(*PRESSURE_CHECK, f"yes, {more}").facts["diastolic"] == 90


@pytest.mark.parametrize(
    ("reply", "weight"), [("no, it's 85", 85), ("no it was 82 kilos", 82), ("no, not 80", None), ("no, pounds", None)]
)
def test_a_no_to_the_echo_does_not_answer_the_next_question(after, reply, weight):
    turn = after(*LOG, reply)
    heard = turn.facts | turn.pending
    assert (heard.get("weight"), "medication_taken" in heard) == (weight, False)


@pytest.mark.parametrize("reply", ["no, I missed 2", "no, not for 3 days", "no, I forgot"])
def test_a_no_with_its_own_number_answers_the_question(after, reply):
    facts = after(*LOG, reply).facts
    assert (facts["weight"], facts["medication_taken"]) == (80, False)


@pytest.mark.parametrize(
    ("reply", "offered"),
    [
        *((f"{marker} yes", "nipple_discharge") for marker in ("correction,", "my mistake,", "make that", "oh wait")),
        *((reply, "nipple_eczema") for reply in ("sorry, yes", "actually she does")),
    ],
)
def test_a_marked_change_of_answer_is_offered(after, reply, offered):
    assert after(*REFERRAL, reply).pending == {offered: True}


@pytest.mark.parametrize(
    ("reply", "asked"),
    [
        ("go back to the ulcer", "skin_ulcer"),
        ("go back to her age", "age"),
        ("I'm not sure about the last one", "nipple_discharge"),
        ("no, but I didn't check the last one", "nipple_discharge"),
        ("no, but the previous answer was wrong", "nipple_discharge"),
    ],
)
def test_an_answer_that_is_pointed_at_is_asked_again(after, reply, asked):
    turn = after(*REFERRAL, reply)
    assert (turn.move, turn.about, asked in turn.facts) == ("ask", (asked,), False)


@pytest.mark.parametrize("reply", ["that's right", "correct", "yes I know", "yes, an ulcer"])
def test_agreeing_with_the_echo_is_no_yes_to_the_next_question(after, reply):
    assert "nipple_discharge" not in after(*REFERRAL[:3], "yes", reply).facts


@pytest.mark.parametrize(
    "reply", ["no, it's not an ulcer", "wait, no", "no, it's in the armpit", "no, a cyst", "no, you misheard"]
)
def test_disowning_the_echo_is_no_no_to_the_next_question(after, reply):
    assert "nipple_discharge" not in after(*REFERRAL[:3], "yes", reply).facts


@pytest.mark.parametrize("reply", ["no", "no, nothing wrong there", "no, it's fine", "no, but she has a skin nodule"])
def test_a_plain_no_after_a_yes_is_stored(after, reply):
    assert after(*REFERRAL[:3], "yes", reply).facts["nipple_discharge"] is False


def test_the_opposite_of_the_echo_is_offered_in_its_place(after):
    turn = after(*LOG, "yes", "no, I missed a dose")
    assert (turn.pending, "side_effects" in turn.facts) == ({"medication_taken": False}, False)


@pytest.mark.parametrize("reply", ["that's in pounds", "yes, pounds", "no, pounds", "pounds"])
def test_a_unit_at_a_confirmation_converts_the_number(after, reply):
    assert after(*LOG[:3], [("180", 0.9)], reply).facts["weight"] == 81.6


def test_a_no_with_the_same_unit_stores_nothing(after):
    assert "weight" not in after(*LOG[:3], [("180", 0.9)], "no, kilos").facts


@pytest.mark.parametrize(
    ("reply", "lump"),
    [("change it", True), ("yes, sorry", True), ("keep it", False), ("no, keep it", False), ("not sure now", None)],
)
def test_replies_to_a_contradiction(after, reply, lump):
    turn = after(*REFERRAL[:2], "no breast lump", "she has a breast lump", reply)
    assert (turn.facts | turn.pending)["breast_lump"] is lump
    assert bool(turn.pending) is (lump is None)


def test_what_was_meant_is_offered_for_the_finding_that_it_replaces(after):
    turn = after(*REFERRAL_READ_BACK, "no, I meant an armpit lump")
    assert turn.pending == {"breast_lump": False, "axillary_lump": True}


def test_an_earlier_answer_can_be_corrected_at_the_lowest_tolerance():
    dialogue = ontovox.load("breast-referral").start(tolerance=1, pace="stepwise")
    turn = [dialogue.reply(reply) for reply in ("35", "female", "no", "no", "sorry, she's 53")][-1]
    assert turn.facts["age"] == 53
    assert "breast_lump" not in dialogue.reply("actually she has a breast lump").facts


def test_each_answer_named_as_wrong_is_asked_again(after):
    assert after(*LOG_READ_BACK, "no", "the pulse and the weight", "75").about == ("weight",)


@pytest.mark.parametrize(
    "reply", ["no, apart from my ankles", "no, not all of them", "no, not you", "yes, in a minute", "not exactly"]
)
def test_an_exception_or_a_word_to_someone_else_is_not_stored(after, reply):
    assert "side_effects" not in after(*LOG, "yes", reply).facts


@pytest.mark.parametrize(
    ("item", "reply"),
    [
        ("medication_taken", "yes, most days anyway"),
        ("medication_taken", "yes, usually"),
        ("medication_taken", "yes, most of the time"),
        ("medication_taken", "yes, on and off"),
        ("medication_taken", "yes, sometimes"),
        ("headache", "my head's been fine all week, which makes a change, yeah"),
        ("cough", "my neighbour was going on about that when she popped round and, no"),
    ],
)
def test_a_yes_that_is_limited_or_that_trails_a_story_is_not_stored(item, reply):
    assert item not in ontovox.load("hypertension-log").start(known={"patient": "1001"}, at=item).reply(reply).facts


@pytest.mark.parametrize("exception", ["no, nothing beyond", "no, not beyond", "none bar", "no, barring"])
def test_an_exception_to_a_no_is_not_denied(exception):
    turn = (
        ontovox.load("hypertension-log")
        .start(known={"patient": "1001"}, at="side_effects")
        .reply(f"{exception} a cough")
    )
    assert (turn.facts | turn.pending)["cough"] is True
