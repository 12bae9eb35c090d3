"""Times a whole turn (understand, update, choose, word the prompt) beside hassil's match of the same utterances."""

import random
import statistics
import tempfile
import time
from functools import partial
from pathlib import Path

from hassil import Intents, recognize
from synthetic import made_up_terms, write_domain

import ontovox

UTTERANCES = 1000
ITEMS = 14
SHAPES = (
    "she is {age} and has a {0}",
    "she is {age} and has a {0} and a {1}",
    "she is {age} but she does not have any {0}",
    "she has some {0} but no {1}",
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


def compare(size: int, seed: int) -> list[float]:
    """The mean seconds of a whole turn, then of hassil's match with each grammar. No utterance is used twice."""
    terms = made_up_terms(size, seed)
    with tempfile.TemporaryDirectory() as folder:
        domain = ontovox.load(write_domain(Path(folder), terms, ITEMS))
    peers = [partial(recognize, intents=hassil_intents(grammar, terms)) for grammar in (ANY_STATEMENTS, FOUR_SHAPES)]
    timings = []
    for text in utterances(terms, seed):
        row = []
        for understand in (domain.start().reply, *peers):
            start = time.perf_counter()
            result = understand(text)
            row.append(time.perf_counter() - start)
            if not getattr(result, "understood", result):
                raise SystemExit(f"not understood by {understand}: {text}")
        timings.append(row)
    return [statistics.fmean(column) for column in zip(*timings[UTTERANCES // 20 :], strict=True)]


if __name__ == "__main__":
    seed = random.randrange(10**6)
    print(f"seed {seed}\n  terms   whole turn   hassil, any statements   hassil, four shapes")
    for size in (20, 20_000):
        turn, *matches = compare(size, seed)
        peers = "".join(f"{match * 1e3:>12.3f} ms ({turn / match:.2f})" for match in matches)
        print(f"{size:>7} {turn * 1e3:>9.3f} ms   {peers}")
