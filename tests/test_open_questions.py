"""The answer to an open question is kept whole, and all that it says is confirmed at once."""

import json

import pytest
from building import build_domain, talk

from ontovox import OntovoxError

FAULTS = {"fault": None, "leak": "fault", "noise|banging": "fault", "smell": "fault"}
PLAN = """
subject: you
include: parts/emergencies.yaml
data:
  trouble: {type: text, open: true, question: "How can I help?"}
  days: {type: integer, unit: days, range: [0, 999]}
  leak: {concept: leak}
  noise: {concept: noise}
  smell: {concept: smell}
tasks: [{enquiry: e, ask: [trouble, days, leak, noise, smell]}]
"""
STORY = "Hello. Um, there's a leak under the tank, for three days, and I have to go to work. No smell."


@pytest.fixture(scope="module")
def domain(tmp_path_factory):
    return build_domain(tmp_path_factory.mktemp("boiler"), PLAN, FAULTS)


def test_it_concerns_every_item(domain):
    assert domain.start().turn.about == ("trouble", "days", "leak", "noise", "smell")


@pytest.mark.parametrize("verify", ["adaptive", "implicit", "none"])
def test_one_confirmation_covers_all_that_was_said(domain, verify):
    dialogue = domain.start(verify=verify)
    turn = dialogue.reply(STORY)
    assert (turn.facts, turn.pending) == ({"trouble": STORY}, {"leak": True, "days": 3, "smell": False})
    assert "tank" not in turn.say
    turn = dialogue.reply("yes")
    assert (turn.about, turn.pending, dialogue.result.unread) == (("noise",), {}, ())


@pytest.mark.parametrize(
    ("reply", "kept"),
    [
        ("no", {}),
        ("yes, but there is a smell", {"leak": True, "days": 3, "smell": True}),
        ("yes, but it's four days", {"leak": True, "days": 4, "smell": False}),
    ],
)
def test_the_words_stay_whatever_becomes_of_the_rest(domain, reply, kept):
    turn = talk(domain, STORY, reply)
    assert turn.facts | turn.pending == {"trouble": STORY, **kept}


def test_words_that_give_nothing_else_are_still_the_answer(domain):
    turn = talk(domain, "The gubbins has gone wonky")
    assert (turn.facts, turn.about) == ({"trouble": "The gubbins has gone wonky"}, ("days",))


@pytest.mark.parametrize("reply", ["hello", "um", "pardon?", "what do you mean?", "sorry, what was that?", ""])
def test_a_greeting_or_a_request_is_no_answer(domain, reply):
    turn = talk(domain, reply)
    assert (turn.facts, turn.about[0]) == ({}, "trouble")


def test_an_emergency_is_heard_and_the_reply_is_still_whole(domain):
    said = "There's a leak and my husband has collapsed and isn't breathing"
    turn = talk(domain, said)
    assert (bool(turn.emergency), turn.facts, turn.pending) == (True, {"trouble": said}, {"leak": True})


def test_it_is_replayed(domain):
    dialogue = domain.start()
    for reply in ("hello", STORY):
        dialogue.reply(reply)
        assert domain.replay(dialogue.options, json.loads(json.dumps(dialogue.events))).turn == dialogue.turn


def test_only_text_is_open(tmp_path):
    with pytest.raises(OntovoxError, match="`open` does not apply to an item of type integer"):
        build_domain(tmp_path, PLAN.replace("unit: days", "open: true"), FAULTS)


@pytest.mark.parametrize(
    ("reply", "days"),
    [
        ("a leak for the past four days", 4),
        ("there's been a leak, past three days", 3),
        ("I've been ill with worry over a leak that started a week ago", 7),
        ("there's a leak and I work two days", None),
        ("one day there's a leak", None),
    ],
)
def test_a_length_of_time_is_taken_only_if_it_says_how_long(domain, reply, days):
    pending = talk(domain, reply).pending
    assert (pending.get("leak"), pending.get("days")) == (True, days)
