"""A whole turn: understand, update, choose and word the prompt. No utterance is used twice."""

import random
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import fmean, median, quantiles

from hassil import Intents, recognize

import ontovox
from ontovox.research.patients import plausible_case
from ontovox.research.users import SimulatedUser
from ontovox.server.service import MAX_TURNS
from timing import HTTP, PYTHON, Row, duration, once
from timing.inputs import made_up_terms, write_domain
from timing.talkers import Talker, talkers

UTTERANCES = 1000
WARMING = 50
ITEMS = 15
LONGEST = 5000
BUNDLED = ("breast-referral", "genetic-risk", "diabetes-log", "campus", "directions")
SHAPES = (
    "she is {age} and has a {0}",
    "she is {age} and has a {0} and a {1}",
    "she is {age} but she does not have any {0}",
    "she has some {0} but no {1}",
)
RAMBLING = (
    ("the skin there", "one side", "her nipple", "the whole area", "something under her arm"),
    ("has been looking", "keeps going", "doesn't seem", "has started to feel"),
    ("crinkled", "sunken", "angry", "knobbly", "crusty", "odd"),
    ("since the holidays", "in the mornings", "when she leans forward", "for a while now"),
)
FOUR_SHAPES = {
    "sentences": [
        "[yes|no] [and|but] <she> is {age} [years old] [and|but] [<she>] has [a|an|some] {term:first}",
        "[yes|no] [and|but] <she> is {age} and has [a|an|some] {term:first} and [a|an|some] {term:second}",
        "[yes|no] [and|but] <she> is {age} [and|but] [<she>] does not have [a|any] {term:first}",
        "[yes|no] [and|but] <she> has [a|an|some] {term:first} (and|but) no {term:second}",
    ],
    "rules": {"she": "(she|he|the patient)"},
}
"""Templates for the timed utterances and little else: hassil at its fastest."""
ANY_STATEMENTS = {
    "sentences": ["<answer>", "[<answer>] <statement> [[<and>] <statement>] [[<and>] <statement>]"],
    "rules": {
        "she": "(she|he|the patient)",
        "and": "(and|but|also)",
        "answer": "(yes|yeah|no|nope|i don't know|not sure)",
        "statement": "(<age>|<present>|<absent>)",
        "age": "[<she> is] {age} [years old]",
        "present": "[[<she>] has|there is] [a|an|some] {term:present}",
        "absent": "([<she>] (does not have|has no|denies)|there is no|no) [a|any] {term:absent}",
    },
}
"""An answer and up to three statements in any order: a small part of what a tolerance 2 turn accepts."""


def utterances(terms: list[str], seed: int) -> list[str]:
    rng = random.Random(seed)
    texts: dict[str, None] = {}
    while len(texts) < UTTERANCES:
        texts[rng.choice(SHAPES).format(*rng.sample(terms, 2), age=rng.randint(18, 99))] = None
    return list(texts)


def hassil_intents(grammar: dict, terms: list[str]) -> Intents:
    return Intents.from_dict(
        {
            "language": "en",
            "intents": {"tell": {"data": [{"sentences": grammar["sentences"]}]}},
            "expansion_rules": grammar["rules"],
            "lists": {"term": {"values": terms}, "age": {"range": {"from": 0, "to": 120}}},
        }
    )


def rows(folder: Path, seed: int) -> Iterator[Row]:
    for size in (20, 20_000):
        terms = made_up_terms(size, seed)
        with talkers(write_domain(folder, terms, ITEMS), folder) as each:
            yield from beside_hassil(each, terms, seed)
            if size == 20:
                yield from (long_dialogue(talker, terms, seed) for talker in each)
                yield from (long_list(talker, terms, seed) for talker in each)
    for in_sections in (False, True):
        yield from large_plan(folder, seed, in_sections)
    yield from (bundled(name, seed) for name in BUNDLED)
    yield with_details(seed)
    yield with_medicines(seed)
    yield on_a_scale(seed)
    yield with_similar(seed)


def ratio_row(what: str, input: str, through: str, seconds: float, name: str, other: float, most: float | None) -> Row:
    beside = f"{seconds / other:.2f} of {name} ({duration(other)})"
    target = f"at most {most:.2g}" if most else ""
    return Row(what, input, through, duration(seconds), beside, target, not most or seconds <= most * other)


def beside_hassil(each: list[Talker], terms: list[str], seed: int) -> Iterator[Row]:
    """The contenders take turns, so a machine whose speed drifts favours none."""
    peers = [partial(recognize, intents=hassil_intents(grammar, terms)) for grammar in (ANY_STATEMENTS, FOUR_SHAPES)]

    def turn(talker: Talker, text: str) -> float:
        talker.start()
        return talker.reply(text)

    def match(peer: partial, text: str) -> float:
        found = []
        seconds = once(lambda: found.append(peer(text)))
        if not found[0]:
            raise SystemExit(f"hassil did not match: {text}")
        return seconds

    texts, size = utterances(terms, seed), f"{len(terms):,} terms"
    timings = [[turn(each[0], text), *(match(peer, text) for peer in peers)] for text in texts]
    own, general, fitted = map(fmean, zip(*timings[WARMING:], strict=True))
    yield ratio_row("A turn", size, PYTHON, own, "hassil", general, 1 / 3)
    yield ratio_row("A turn", size, PYTHON, own, "hassil cut to four templates", fitted, None)
    for talker in each[1:]:
        seconds = fmean([turn(talker, text) for text in texts][WARMING:])
        yield ratio_row("A turn", size, talker.through, seconds, "hassil", general, None)


def long_dialogue(talker: Talker, terms: list[str], seed: int) -> Row:
    """The user keeps correcting themselves."""
    rng, length = random.Random(seed), MAX_TURNS if talker.through == HTTP else LONGEST
    talker.start()
    taken = [
        talker.reply(f"actually she is {18 + turn % 80} and has {rng.choice(['a', 'no'])} {rng.choice(terms[1:ITEMS])}")
        for turn in range(length)
    ]
    early, late = fmean(taken[WARMING : WARMING + 100]), fmean(taken[-100:])
    return ratio_row("A late turn", f"turn {length:,}", talker.through, late, "an early one", early, 3)


def long_list(talker: Talker, terms: list[str], seed: int) -> Row:
    """Confidences that hardly fall give no reason to stop reading early."""
    texts, one, all_of_them = utterances(terms, seed + 1), [], []
    for at in range(0, UTTERANCES - 100, 9):
        for count, taken in ((1, one), (100, all_of_them)):
            talker.start()
            taken.append(talker.reply([(text, 0.9 - rank / 1000) for rank, text in enumerate(texts[at : at + count])]))
    return ratio_row("A turn", "100-best list", talker.through, fmean(all_of_them), "one hypothesis", fmean(one), 20)


def large_plan(folder: Path, seed: int, in_sections: bool) -> Iterator[Row]:
    terms = made_up_terms(2000, seed)
    few, many = (write_domain(folder, terms, items, in_sections) for items in (ITEMS, 1000))
    size = "1,000 items in 801 tasks" if in_sections else "1,000 items in one enquiry"
    with talkers(few, folder) as small, talkers(many, folder) as large:
        for pair in zip(small, large, strict=True):
            means = [[interview(talker, terms, seed + run) for talker in pair] for run in range(3)]
            ordinary, seconds = map(median, zip(*means, strict=True))
            yield ratio_row("A turn", size, pair[0].through, seconds, f"{ITEMS} items", ordinary, 3)


def interview(talker: Talker, terms: list[str], seed: int) -> float:
    rng, taken = random.Random(seed), []
    talker.start()
    while len(taken) < MAX_TURNS - 10:
        if talker.turn["move"] != "ask":
            talker.start()
        if (item := talker.turn["about"][0]) == "age":
            taken.append(talker.reply(f"she is {rng.randint(18, 99)}"))
        else:
            said = rng.choice(["yes she has a {}", "no she does not have any {}"])
            taken.append(talker.reply(said.format(terms[int(item[1:])])))
    return fmean(taken[1:])


def with_details(seed: int) -> Row:
    domain, rng, taken = ontovox.load("breast-referral"), random.Random(seed), []
    for _ in range(UTTERANCES):
        side, size, weeks = rng.choice(["left", "right"]), rng.randint(5, 60), rng.randint(2, 30)
        text = f"a {size} mm lump in the {side} breast for {weeks} weeks"
        taken.append(once(partial(domain.start().reply, text)))
    return Row("A turn with three details", "`breast-referral`", PYTHON, duration(fmean(taken[WARMING:])))


def with_medicines(seed: int) -> Row:
    domain, rng, taken = ontovox.load("check-in"), random.Random(seed), []
    for _ in range(UTTERANCES):
        name, often = rng.choice(["gabapentin", "sertraline", "senna"]), rng.choice(["twice daily", "at night", "tds"])
        text = f"{name} {rng.randint(1, 60) * 10} mg {often} and two paracetamol when needed"
        taken.append(once(partial(domain.start(at="medicines").reply, text)))
    return Row("A turn with two medicines, one unlisted", "`check-in`", PYTHON, duration(fmean(taken[WARMING:])))


def on_a_scale(seed: int) -> Row:
    domain, rng, taken = ontovox.load("check-in"), random.Random(seed), []
    for _ in range(UTTERANCES):
        dialogue = domain.start()
        dialogue.reply("never")
        text = f"{rng.choice(['about', 'maybe', 'only', 'I would say'])} {rng.randint(1, 7)} days last week"
        taken.append(once(partial(dialogue.reply, text)))
    return Row("A turn on a scale, in other words", "`check-in`", PYTHON, duration(fmean(taken[WARMING:])))


def with_similar(seed: int) -> Row:
    """Long replies that the patterns mostly leave unread. The time is the process's, on however many cores."""
    domain, rng, taken = ontovox.load("breast-referral", readers=["similar"]), random.Random(seed), []
    for _ in range(UTTERANCES // 4):
        clauses = (" ".join(map(rng.choice, RAMBLING)) for _ in range(rng.randint(2, 10)))
        text = "".join(clause + rng.choice([". ", ", and ", ", um, "]) for clause in clauses)
        dialogue, started = domain.start(), time.process_time()
        dialogue.reply(text)
        taken.append(time.process_time() - started)
    seconds = quantiles(taken, n=20)[-1]
    what = "A turn with `similar`, 95th percentile"
    return Row(what, "2 to 10 unread clauses", PYTHON, duration(seconds), "", "under 50 ms", seconds < 0.05)


def bundled(name: str, seed: int) -> Row:
    domain, rng, taken = ontovox.load(name), random.Random(seed), []
    while len(taken) < 2 * UTTERANCES:
        user, dialogue = (
            SimulatedUser(domain, plausible_case(domain, rng), rng),
            domain.start(known=domain.model.stand_in),
        )
        while not dialogue.turn.done:
            taken.append(once(partial(dialogue.reply, user.reply(dialogue).text)))
    return Row("A simulated user's turn", f"`{name}`", PYTHON, duration(fmean(taken[UTTERANCES:])))
