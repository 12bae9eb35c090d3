from functools import cache
from pathlib import Path

import pytest

import ontovox

load = cache(ontovox.load)
OPENINGS = {"campus": "who teaches algorithms", "directions": "where is the museum"}


def exchanges(name):
    lines = (Path(__file__).parent / "questions" / "exchanges" / f"{name}.txt").read_text().splitlines()
    return [line.split(" => ") for line in lines if line[0] != "#"]


def after(domain, *replies):
    dialogue = load(domain).start(known={"now": "2027-01-06 15:00"})
    for reply in replies:
        dialogue.reply(reply)
    return dialogue.turn


def holds(turn, expected):
    return all((part.lstrip("!") in turn.say.lower()) != (part[0] == "!") for part in expected.lower().split(" & "))


@pytest.mark.parametrize("domain", OPENINGS)
def test_corrections_and_follow_ups_keep_the_rest_of_the_question(domain):
    for replies, expected in exchanges(domain):
        assert holds(after(domain, *replies.split(" > ")), expected), replies


@pytest.mark.parametrize("domain", OPENINGS)
def test_only_a_closing_ends_the_call(domain):
    for reply, expected in exchanges("closings"):
        assert holds(after(domain, OPENINGS[domain], reply), expected), reply


@pytest.mark.parametrize("reply", ["perfect", "that's it, smashing", "not right now, I have to dash", "no, physics"])
def test_an_unclear_closing_is_offered_as_no(reply):
    turn = after("campus", OPENINGS["campus"], reply)
    assert (turn.move, turn.pending) == ("confirm", {"more": False})


@pytest.mark.parametrize("reply", ["No idea", "I don't know", "not sure", "no, no clue"])
def test_not_knowing_is_no_closing(reply):
    turn = after("campus", OPENINGS["campus"], reply)
    assert (turn.about, "more" in turn.facts | turn.pending) == (("more",), False)


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("where is the museum, sorry, the park, no, the cinema", "Cinema is at & !Museum"),
        ("where is the museum, scratch that, the park", "Park is at & !Museum"),
        ("what's the phone number, sorry, the address of the museum", "Museum is at"),
        ("is the library open on Monday, I mean Sunday", "not open on Sunday"),
        ("is the museum open on Monday, sorry, the library", "Library is open on Monday"),
        ("how far is the museum from the park, no, from the station", "Museum is & from Central"),
        ("how far is the museum, sorry, from the station", "Museum is & from Central"),
        ("I'm at the station, sorry, how far is the museum", "Museum is & from Central"),
    ],
)
def test_a_slip_is_replaced_by_what_follows_of_its_own_sort(question, expected):
    assert holds(after("directions", question), expected)


def test_a_corrected_place_is_not_the_starting_point():
    turn = after("directions", "how do I get to the library", "sorry, I meant the museum")
    assert (turn.about, turn.facts["place"], "origin" in turn.facts) == (("origin",), "the Castle Museum", False)
