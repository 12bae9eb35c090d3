"""Real replies, cut up and joined at random, in whole dialogues at both paces."""

import json
import os
import random
import re
from functools import cache
from pathlib import Path

import pytest
from test_exports_fhir import assert_well_formed
from test_fuzz_replies import KNOWN, NUMBERS, ORDINARY, assert_admitted

import ontovox
from ontovox.api.events import MAX_REPLY_CHARACTERS
from ontovox.authoring.importing.starter import sample_reply
from ontovox.files import BUNDLED
from ontovox.interchange import export, formats_for, saved

TESTS = Path(__file__).parent
SCALES = str(TESTS / "scales/check-up.yaml")
DIALOGUES = int(os.environ.get("ONTOVOX_FUZZ_ROUNDS", 2))
OWN_REPLIES = {
    "breast-referral": ("replies/*referral*", "replies/notes*", "volunteered/*"),
    "genetic-risk": ("replies/*family*",),
    "diabetes-log": ("replies/*monitoring*",),
    "hypertension-log": ("replies/*monitoring*",),
    "campus": ("questions/campus*",),
    "directions": ("questions/directions*",),
    "check-in": ("scales/replies*",),
    SCALES: ("scales/replies*",),
}
JOINTS = [
    " ",
    " ",
    ", ",
    ". ",
    " and ",
    " but ",
    " or ",
    " sorry ",
    " no ",
    " not ",
    " I mean ",
    " - ",
    "? ",
    " to ",
    "/",
]
REQUESTS = ["go back", "skip", "why", "repeat", "help", "summary", "no", "that's wrong", "the first one", "both", ""]

load = cache(ontovox.load)


@cache
def said_in(*patterns):
    """Each text of a line of JSON that has a space in it, or the replies of any other line."""
    found = []
    for path in sorted(path for pattern in patterns for path in TESTS.glob(pattern)):
        for line in path.read_text("utf-8").splitlines():
            if line.startswith("{"):
                found += [json.loads(text) for text in re.findall(r'"(?:[^"\\]|\\.)*"', line) if " " in text]
            elif line and not line.startswith("#"):
                found += line.split(" | ")[1:2] or line.partition(" => ")[0].split(" > ")
    return found


@cache
def said_in_demos():
    scripts = sorted((BUNDLED / "demos").rglob("*.dialogue"))
    return [line for path in scripts for line in re.findall(r"(?m)^U: (.+)", path.read_text("utf-8"))]


def piece(name, rng):
    others = [said_in("repairs/*"), said_in_demos(), said_in("emergencies/*", "scales/replies*"), NUMBERS]
    words = rng.choice(said_in(*OWN_REPLIES[name]) if rng.random() < 0.6 else rng.choice(others)).split()
    start, end = sorted(rng.randint(0, len(words)) for _ in range(2))
    cuts = [words, words, words[:end], words[start:], words[:start] + words[end:], words[:end] + words[start:]]
    return " ".join(rng.choice([*cuts, rng.sample(words, len(words))]))


def spliced(name, rng):
    text = piece(name, rng)
    while rng.random() < 0.45:
        text += rng.choice(JOINTS) + piece(name, rng)
    return text[:MAX_REPLY_CHARACTERS]


def next_reply(name, dialogue, rng):
    turn, shape = dialogue.turn, rng.random()
    if shape < 0.07:
        return [(spliced(name, rng), rng.random()) for _ in range(rng.randint(1, 3))]
    if shape < 0.15:
        return rng.choice(REQUESTS)
    if shape < 0.65:
        return spliced(name, rng)
    item = dialogue.model.all_items.get(turn.about[0]) if turn.move == "ask" and turn.about else None
    return ORDINARY.get(item.name) or sample_reply(item) if item else rng.choice(["yes", "yes", "no"])


def hold(name, pace, seed):
    rng, domain = random.Random(f"{Path(name).stem} {pace} {seed}"), load(name)
    verify = rng.choice(["adaptive", "adaptive", "explicit", "none"])
    known = KNOWN.get(name, {}) if name != "genetic-risk" or rng.random() < 0.7 else {}
    dialogue, replies = domain.start(rng.choice([4, 4, 4, 3, 2, 1]), verify, known, pace=pace), []
    try:
        while not dialogue.turn.done and len(replies) < 30:
            replies.append(next_reply(name, dialogue, rng))
            turn = dialogue.reply(replies[-1])
            assert turn.say and json.dumps(turn.as_json(), allow_nan=False)
            assert_admitted(domain.model.items, turn.facts)
            assert_admitted(domain.model.items, turn.pending)
        assert domain.replay(dialogue.options, json.loads(json.dumps(dialogue.events))).turn == dialogue.turn
        document = json.loads(json.dumps(saved(dialogue), allow_nan=False))
        for format in set(formats_for(document)) - {"canrisk"}:
            text = export(document, format)
            if format.startswith("fhir"):
                assert_well_formed(json.loads(text))
    except Exception as error:
        error.add_note(f"Seed {seed}, after {replies}")
        raise
    return len(replies)


@pytest.mark.parametrize("pace", ["stepwise", "brief"])
@pytest.mark.parametrize("name", OWN_REPLIES, ids=lambda name: Path(name).stem)
def test_any_dialogue_is_sound_replays_and_exports(name, pace):
    assert sum(hold(name, pace, seed) for seed in range(DIALOGUES)) >= DIALOGUES
