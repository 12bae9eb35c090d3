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
        dialogue = domains[name].start(known=domains[name].model.stand_in)
        return [dialogue.reply(reply) for reply in replies][-1]

    return after


@pytest.mark.parametrize(
    ("before", "reply"),
    [
        *((LOG_READ_BACK, f"yes{more}") for more in (", but it's 140 now", " but I missed Tuesday", " mostly")),
        (LOG_READ_BACK, "yes, that was yesterday"),
        (REFERRAL_READ_BACK, "yes, but I'm not sure about the armpit"),
        (REFERRAL_READ_BACK, "yes, can you add discharge?"),
        (REFERRAL_READ_BACK, "yes, but isn't she 65?"),
    ],
)
def test_a_yes_with_a_reservation_does_not_accept_the_read_back(after, before, reply):
    assert after(*before, reply).say == "What should I change?"


@pytest.mark.parametrize("reply", ["yes thanks", "yes, that's all correct", "that's right, she came in 2 days ago"])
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


def test_each_answer_named_as_wrong_is_asked_again(after):
    assert after(*LOG_READ_BACK, "no", "the pulse and the weight", "75").about == ("weight",)


@pytest.mark.parametrize("reply", ["no, apart from my ankles", "no, not you", "yes, in a minute", "not exactly"])
def test_an_exception_or_a_word_to_someone_else_is_not_stored(after, reply):
    assert "side_effects" not in after(*LOG, "yes", reply).facts
