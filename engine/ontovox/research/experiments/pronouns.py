"""Whether a pronoun is better taken to mean the subject of the clause before, or its object."""

from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from typing import Any

from ontovox.api import Domain
from ontovox.research.statistics import difference, mean
from ontovox.research.study.replies import Sample, judge

_PRONOUNS = frozenset({"she", "he", "her", "him", "his", "hers", "she's", "he's", "she'd", "he'd"})


def compare_preferences(domain: Domain, samples: Sequence[Sample], seed: int = 0) -> dict[str, Any]:
    """Scores the labelled replies that have a pronoun, typed, under each preference."""
    chosen = [one for one in samples if one.expect is not None and not _PRONOUNS.isdisjoint(one.spoken.split())]
    rows, right, heard = [], [], []
    for preference in ("subject", "object"):
        model = copy(domain.model)
        model.plan = replace(model.plan, prefer_subject=preference == "subject")
        variant = Domain(model)
        dialogues = [sample.opened(variant, 4) for sample in chosen]
        verdicts = [judge(sample, dialogue, sample.text) for sample, dialogue in zip(chosen, dialogues, strict=True)]
        right.append([float(verdict.correct) for verdict in verdicts])
        heard.append([dialogue.turn.facts | dialogue.turn.pending for dialogue in dialogues])
        rows.append(
            {
                "preference": preference,
                "replies": len(chosen),
                "correct": mean(right[-1]),
                "false_alarms": mean([verdict.false_alarm for verdict in verdicts]),
            }
        )
    return {
        "rows": rows,
        "subject_less_object": difference(right[1], right[0], mean, paired=True, seed=seed)._asdict(),
        "read_differently": [sample.text for sample, one, other in zip(chosen, *heard, strict=True) if one != other],
    }
