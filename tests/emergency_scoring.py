"""Scores a batch of emergencies and look-alikes: `python tests/emergency_scoring.py BATCH.jsonl`."""

import json
import sys
from functools import cache
from pathlib import Path

from ontovox import load

domain = cache(load)
POINTS = [
    ("diabetes-log", {"known": {"patient": "1001"}}),
    ("diabetes-log", {}),
    ("hypertension-log", {"known": {"patient": "1001"}, "tolerance": 1}),
    ("genetic-risk", {"at": "relatives"}),
]


def score(path):
    """The shares of emergencies and of look-alikes that got advice."""
    raised = {True: [], False: []}
    for number, case in enumerate(map(json.loads, Path(path).read_text(encoding="utf-8").splitlines())):
        name, options = POINTS[number % len(POINTS)]
        raised[case["emergency"]].append(bool(domain(name).start(**options).reply(case["text"]).emergency))
    return tuple(sum(each) / max(len(each), 1) for each in raised.values())


if __name__ == "__main__":
    print("caught {:.1%}, false alarms {:.1%}".format(*score(sys.argv[1])))
