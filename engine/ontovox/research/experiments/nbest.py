"""How deep into a recogniser's list to look: right answers against false alarms."""

from collections.abc import Sequence
from random import Random
from statistics import fmean
from typing import Any

from ontovox.api import Dialogue, Domain
from ontovox.errors import OntovoxError
from ontovox.language import Hypothesis
from ontovox.research.alignment import Counts, align
from ontovox.research.study.channels import TYPED, Hearing
from ontovox.research.study.replies import Sample, Verdict, judge

FILTERED, POOLED = "filtered", "pooled"
METHODS = ("unfiltered", FILTERED, POOLED)


def nbest_curves(
    domain: Domain,
    samples: Sequence[Sample],
    hearing: Hearing,
    tolerance: int | None,
    most: int,
    cost: float,
    seed: int,
) -> list[dict[str, Any]]:
    """A row for each method and N. The score is the share correct, less `cost` times the share of false alarms."""
    if hearing.recogniser == TYPED:
        raise OntovoxError("typed replies have no N-best list; choose a recogniser")
    if not (labelled := [sample for sample in samples if sample.expect is not None]):
        raise OntovoxError('this experiment needs replies that are labelled with "expect"')
    channel = hearing.channel(most)
    lists = [
        channel(sample.text, sample.opened(domain, tolerance).grammar_tree, Random(f"{seed}/reply/{number}"))
        for number, sample in enumerate(labelled)
    ]
    tried: dict[tuple[int, tuple[Hypothesis, ...]], tuple[Verdict, Counts]] = {}

    def outcome(number: int, method: str, n: int) -> tuple[Verdict, Counts]:
        sample, heard = labelled[number], lists[number]
        assert not isinstance(heard, str)
        dialogue = sample.opened(domain, tolerance)
        key = number, _offered(method, heard[:n], dialogue)
        if key not in tried:
            tried[key] = judge(sample, dialogue, key[1]), align(sample.spoken.split(), dialogue.reading.text.split())
        return tried[key]

    rows = []
    for method, n in ((method, n) for method in METHODS for n in range(1, most + 1)):
        verdicts, words = zip(*(outcome(number, method, n) for number in range(len(labelled))), strict=True)
        correct, alarms = fmean(one.correct for one in verdicts), fmean(one.false_alarm for one in verdicts)
        listed = (any(h[0] == one.spoken for h in heard[:n]) for one, heard in zip(labelled, lists, strict=True))
        rows.append(
            {
                "method": method,
                "n": n,
                "in_list": fmean(listed),
                "word_accuracy": sum(words, Counts()).accuracy,
                "correct": correct,
                "false_alarms": alarms,
                "score": correct - cost * alarms,
            }
        )
    return rows


def _offered(method: str, heard: Sequence[Hypothesis], dialogue: Dialogue) -> tuple[Hypothesis, ...]:
    if method == POOLED:
        return tuple(heard)
    meaningful = (one for one in heard if method == FILTERED and dialogue.understand([one], dialogue.expectation))
    return (next(meaningful, heard[0]),) if heard else ()


def best_depths(rows: Sequence[dict[str, Any]]) -> dict[str, int]:
    """The smallest N with the highest score, for each method that looks past the first hypothesis."""
    return {
        method: max((row for row in rows if row["method"] == method), key=lambda row: round(row["score"], 9))["n"]
        for method in (FILTERED, POOLED)
    }
