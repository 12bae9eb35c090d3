"""Whole dialogues with a slip and its correction, and replies that tempt a wrong record.

A language model wrote and labelled them without sight of the grammar. Most are played by the public scorers.
"""

import json
import runpy
from functools import cache
from pathlib import Path

import pytest

import ontovox

FOLDER = Path(__file__).parent / "repairs"
LEAST_REPAIRED = 0.94
load = cache(ontovox.load)


def batches(kind):
    return pytest.mark.parametrize("path", sorted(FOLDER.glob(f"{kind}-*.jsonl")), ids=lambda path: path.stem)


def score(public_data, scorer, path):
    return runpy.run_path(str(public_data.parent / "cases" / scorer))["score"](path)


@batches("repairs")
def test_slips_are_repaired_and_nothing_else_is_harmed(public_data, path):
    verdicts = score(public_data, "score_repairs.py", path)["total"]
    assert verdicts["harmed"] == 0
    assert verdicts["repaired"] >= LEAST_REPAIRED * sum(verdicts.values())


@batches("wrong")
def test_nothing_is_stored_wrongly_or_lost(public_data, path):
    assert set(score(public_data, "score_probes.py", path)) == {"right"}


@batches("tempting")
def test_nothing_is_stored_wrongly(path):
    """An earlier answer stands while its change is being confirmed."""
    wrong = []
    for case in map(json.loads, path.read_text(encoding="utf-8").splitlines()):
        # With no question named, the replies were written for the plan's questions in their order.
        pace = None if case["at"] else "stepwise"
        dialogue = load(case["domain"]).start(known=case["known"], at=case["at"], pace=pace)
        for text in case["replies"]:
            turn = dialogue.turn if dialogue.turn.done else dialogue.reply(text)
        settled = {name: value for name, value in turn.facts.items() if name not in turn.pending}
        wrong += [case["replies"] for name, value in case["forbid"].items() if settled.get(name, ...) == value]
    assert wrong == []
