"""Scores settings on replies that they were not chosen from."""

from collections.abc import Mapping, Sequence
from functools import cache
from random import Random
from typing import Any, NamedTuple

from ontovox.api import Domain
from ontovox.errors import OntovoxError
from ontovox.plan.tuning import Setting
from ontovox.research.figures import Run, Series, compare, figures
from ontovox.research.statistics import ratio
from ontovox.research.study.channels import Hearing, is_covered, words_in
from ontovox.research.study.replies import Sample, judge


class Bench(NamedTuple):
    """What every setting is tried with."""

    domain: Domain
    hearings: Sequence[Hearing]
    breadth: str = "core"
    seed: int = 0


def split(samples: Sequence[Sample], held_out: float, seed: int) -> tuple[list[Sample], list[Sample]]:
    """The labelled replies to tune on, and those to score on."""
    if not 0 < held_out < 1:
        raise OntovoxError(f"the share that is held out lies between 0 and 1, such as 0.3, and cannot be {held_out:g}")
    labelled = [sample for sample in samples if sample.expect is not None]
    Random(seed).shuffle(labelled)
    if not 0 < (cut := round(len(labelled) * held_out)) < len(labelled):
        raise OntovoxError(f'{len(labelled)} of the replies have an "expect", which is too few to tune on and to score')
    return labelled[cut:], labelled[:cut]


class Scorer:
    def __init__(self, bench: Bench, samples: Sequence[Sample]) -> None:
        self.samples = samples
        self._run = cache(lambda settings: _score(bench, dict(settings), samples))

    def __call__(self, settings: Mapping[str, Setting]) -> Run:
        return self._run(tuple(settings.items()))


def _score(bench: Bench, settings: Mapping[str, Setting], samples: Sequence[Sample]) -> Run:
    domain, hearings, breadth, seed = bench
    tuned = domain.tuned(settings)
    grammars = {str(n): sample.opened(tuned, None).grammar_at(breadth) for n, sample in enumerate(samples)}
    cases = list(zip(grammars, samples, grammars.values(), strict=True))
    run = {
        "vocabulary": Series({key: len(words_in(grammar)) for key, grammar in grammars.items()}),
        "coverage": Series({key: is_covered(sample.spoken, grammar) for key, sample, grammar in cases}),
    }
    for hearing in hearings:
        hear, counts = hearing.channel(), {}
        for key, sample, grammar in cases:
            heard = hear(sample.text, grammar, Random(f"{seed}/reply/{key}"))
            found = judge(sample, sample.opened(tuned, None), heard).concepts
            counts[key] = found.words - found.errors, found.words
        run[f"concept_accuracy/{hearing.recogniser}"] = Series(counts, ratio)
    return run


def before_and_after(before: Run, after: Run, seed: int) -> list[dict[str, Any]]:
    """A row for each measure. The change is paired, so its interval is narrower than the other two suggest."""
    columns = {"before": figures(before, seed), "after": figures(after, seed), "change": compare(before, after, seed)}
    return [
        {"measure": name.partition("/")[0], "recogniser": name.partition("/")[2] or None}
        | {column: {end: own[name][end] for end in ("value", "low", "high")} for column, own in columns.items()}
        for name in columns["change"]
    ]
