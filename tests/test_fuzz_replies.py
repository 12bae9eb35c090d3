"""Whatever is said, in any kind of turn, gives a sound turn, quickly, and the same one when it is replayed."""

import json
import random
import time
from functools import cache

import pytest

import ontovox
from ontovox.grammar.tokens import tokenize
from ontovox.language.lexicon.english import english
from ontovox.language.reader import MAX_WORDS

OWN_HISTORY = {"age": 40, "sex": "female", "own_cancer": False, "known_mutation": False, "jewish_ancestry": False}
KNOWN = {
    "breast-referral": {},
    "genetic-risk": OWN_HISTORY,
    "diabetes-log": {"patient": "1001"},
    "hypertension-log": {"patient": "1001"},
    "campus": {},
    "check-in": {},
    "directions": {},
}
NUMBERS = [
    *("1e999", "nan", "-inf", "-0", "0x1f", "1/0", "00/00", "1,2,3", "1:2:3", "\u0663\u0665", "\uff13\uff15", "²", "½"),
    *("9" * 1990, "1." + "9" * 400, "5 point " + "9" * 30, "7 point 3,4", "140/90/72", "140/90", "80", "6.5", "2015"),
]
ORDINARY = {
    "systolic": "140/90",
    "glucose": "6.5",
    "sex": "female",
    "relatives": "my aunt had breast cancer, that's all",
}
LONGEST = 2000

load = cache(ontovox.load)


@cache
def words_of(name):
    return sorted(load(name).start(known=KNOWN[name]).grammar_tree.pruned().vocabulary()), sorted(english().tag_of)


def nonsense(name, rng):
    def words(count):
        return " ".join(rng.choice(rng.choice([*words_of(name), NUMBERS, [",", "no", "and"]])) for _ in range(count))

    shape = rng.random()
    if shape < 0.03:
        return (f"{words(rng.randint(1, 3))} " * LONGEST)[:LONGEST]
    if shape < 0.15:
        return "".join(chr(rng.randrange(rng.choice([128, 0x3400, 0x110000]))) for _ in range(rng.randint(1, 40)))
    return words(rng.randint(1, 8))[:LONGEST]


def next_reply(name, dialogue, rng):
    """Half of the replies are sensible, so that later kinds of turn are reached."""
    turn, shape = dialogue.turn, rng.random()
    if shape < 0.1:
        return [(nonsense(name, rng), rng.choice([None, 0, 1, rng.random()])) for _ in range(rng.randint(0, 4))]
    if shape < 0.5 or turn.move == "review":
        return nonsense(name, rng)
    item = dialogue.model.items.get(turn.about[0]) if turn.move == "ask" else None
    usual = "70" if item and item.is_numeric else rng.choice(["yes", "no", "no", "don't know", "a lump"])
    return ORDINARY.get(item.name, usual) if item and rng.random() < 0.7 else usual


def assert_admitted(items, values):
    for name, value in values.items():
        if name not in items or items[name].derive or value is None:
            continue
        if items[name].members:
            for member in value:
                assert_admitted(items[name].members, member)
        elif items[name].is_numeric or items[name].type == "boolean":
            assert items[name].admits(value), (name, value)


@pytest.mark.parametrize("name", KNOWN)
def test_any_reply_gives_a_sound_turn_that_replays(name):
    rng, moves = random.Random(name), set()
    for number in range(12):
        options = {"tolerance": number % 4 + 1, "verify": ("adaptive", "explicit", "none")[number // 4]}
        dialogue = load(name).start(known=KNOWN[name], strict=number == 11, **options)
        while not dialogue.turn.done and len(dialogue.log) < 80:
            moves.add(dialogue.turn.move)
            turn = dialogue.reply(next_reply(name, dialogue, rng))
            json.dumps(turn.as_json(), allow_nan=False)
            assert_admitted(dialogue.model.items, turn.facts)
            assert_admitted(dialogue.model.items, turn.pending)
        again = load(name).start(**dialogue.options)
        for event in json.loads(json.dumps(dialogue.events)):
            again.apply(event)
        assert again.turn == dialogue.turn
    assert moves >= ({"ask", "confirm", "clarify", "review"} if name == "breast-referral" else {"ask", "confirm"})


def seconds(name, reply):
    timings = []
    for _ in range(2):
        dialogue, start = load(name).start(known=KNOWN[name]), time.process_time()
        dialogue.reply(reply)
        timings.append(time.process_time() - start)
    return min(timings)


@pytest.mark.parametrize(
    ("name", "words", "most"),
    [
        ("hypertension-log", "80 ", MAX_WORDS),
        ("diabetes-log", "two ", MAX_WORDS),
        ("breast-referral", "hes ", MAX_WORDS),
        ("genetic-risk", "two ", MAX_WORDS),
        ("genetic-risk", "no bros ", MAX_WORDS),
        ("genetic-risk", "cancer 80 ", MAX_WORDS),
        ("campus", "80 ", 150),
        ("directions", "i need help ", 150),
        ("directions", "\ufdfa", 8000),
    ],
)
def test_a_long_repetitive_reply_is_quick(name, words, most):
    """The limit is five times the aim, to allow for a busy machine."""
    text = (words * (most // len(tokenize(words))))[:LONGEST]
    assert seconds(name, text) < 0.25


def test_a_hundred_hypotheses_cost_at_most_twenty_times_one():
    hypotheses = [(f"she is {age} and has a cyst, " * 20, 0.01) for age in range(100)]
    assert seconds("breast-referral", hypotheses) < 20 * seconds("breast-referral", hypotheses[:1])
