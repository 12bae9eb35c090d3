"""Measures one condition. The result depends on the design and the condition alone."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from random import Random
from statistics import fmean
from typing import Any

from ontovox.api import Domain
from ontovox.grammar.automaton import Automaton
from ontovox.grammar.size import Size, measure
from ontovox.grammar.tree import Grammar
from ontovox.interchange.document import Document, saved
from ontovox.research.alignment import Counts, align
from ontovox.research.logs import dialogue_run
from ontovox.research.measures import perplexity_of, surprise, unknown_words
from ontovox.research.statistics import Interval, bootstrap, interval, ratio
from ontovox.research.study.channels import TYPED, Channel
from ontovox.research.study.design import Condition, Design
from ontovox.research.study.replies import Sample, judge, simulated_user
from ontovox.research.workers import domain_within

Row = dict[str, Any]
Figures = dict[str, tuple[Interval, int]]
"""Each measure, with how many replies or dialogues it rests on."""

_DIALOGUE_MEASURES = {
    "turns": "turns",
    "task_success": "transaction_success",
    "right_outcome": "right_outcome",
    "correction_rate": "correction_rate",
}

size_of = lru_cache(maxsize=200)(measure)
automaton_of = lru_cache(maxsize=200)(Automaton)


def run_trial(design: Design, samples: Sequence[Sample], conditions: Sequence[Condition]) -> list[list[Row]]:
    """The conditions differ only in verification and pace, which single replies do not depend on."""
    first = conditions[0]
    domain, channel = (
        domain_within(design.domain, first.distance, first.ic_distance, design.readers),
        first.hearing.channel(),
    )
    replies = "corpus" if design.corpus else "simulated user"
    heard = first.hearing.description
    shared = [
        *_rows(_grammar_figures(domain, first, samples), replies),
        *_rows(_reply_figures(domain, first, samples, channel, design.seed), f"{replies}, {heard}"),
    ]
    results = []
    for condition in conditions:
        rows = shared + _rows(_dialogue_figures(domain, condition, design, channel), f"simulated user, {heard}")
        results.append([condition.columns() | row | {"breadth": condition.breadth, "at": design.at} for row in rows])
    return results


def _rows(figures: Figures, source: str) -> list[Row]:
    def rounded(number: float | None) -> float | None:
        return None if number is None else round(number, 4)

    return [
        {
            "measure": name,
            **dict(zip(("value", "low", "high"), map(rounded, found), strict=True)),
            "n": n,
            "source": source,
        }
        for name, (found, n) in figures.items()
        if found.mean is not None
    ]


def _grammar_figures(domain: Domain, condition: Condition, samples: Sequence[Sample]) -> Figures:
    turns: list[tuple[Grammar, list[str]]] = [
        (sample.opened(domain, condition.tolerance).grammar_at(condition.breadth), sample.spoken.split())
        for sample in samples
    ]
    sizes = zip(*(size_of(grammar) for grammar, _ in turns), strict=True)
    surprises = [surprise(automaton_of(grammar), words) for grammar, words in turns]
    covered = [found for found in surprises if found]
    grammars = dict.fromkeys(grammar for grammar, _ in turns)
    unknown = [unknown_words(one, [words for grammar, words in turns if grammar is one]) for one in grammars]
    return {
        **{name: (Interval(fmean(size)), len(turns)) for name, size in zip(Size._fields, sizes, strict=True)},
        "test_set_perplexity": (Interval(perplexity_of(covered)), len(covered)),
        "coverage": (interval(found is not None for found in surprises), len(turns)),
        "out_of_vocabulary_rate": (Interval(ratio(unknown)), len(turns)),
    }


def _reply_figures(
    domain: Domain, condition: Condition, samples: Sequence[Sample], channel: Channel, seed: int
) -> Figures:
    words, verdicts = [], []
    for number, sample in enumerate(samples):
        dialogue = sample.opened(domain, condition.tolerance)
        heard = channel(sample.text, dialogue.grammar_at(condition.breadth), Random(f"{seed}/reply/{number}"))
        if condition.hearing.recogniser != TYPED:
            best = heard[0][0].split() if heard else []
            words.append(align(sample.spoken.split(), [word.rstrip(",.?") for word in best]))
        if sample.expect is not None:
            verdicts.append(judge(sample, dialogue, heard))
    return {
        "word_accuracy": (_accuracy(words), len(words)),
        "sentence_accuracy": (interval(not counts.errors for counts in words), len(words)),
        "concept_accuracy": (_accuracy([verdict.concepts for verdict in verdicts]), len(verdicts)),
        "semantic_accuracy": (interval(verdict.correct for verdict in verdicts), len(verdicts)),
        "false_alarm_rate": (interval(verdict.false_alarm for verdict in verdicts), len(verdicts)),
    }


def _accuracy(each: Sequence[Counts]) -> Interval:
    return bootstrap([(counts.words - counts.errors, counts.words) for counts in each], ratio)


def _dialogue_figures(domain: Domain, condition: Condition, design: Design, channel: Channel) -> Figures:
    held = {Path(str(n)): _converse(domain, condition, design.seed, n, channel) for n in range(design.dialogues)}
    run = dialogue_run({key: log for key, (log, _) in held.items()}, {key: case for key, (_, case) in held.items()})
    found = {name: run[theirs].estimate(design.seed) for name, theirs in _DIALOGUE_MEASURES.items()}
    found["kappa"] = Interval(run["kappa"].statistic(list(run["kappa"].units.values())))
    return {name: (estimate, len(held)) for name, estimate in found.items()}


def _converse(domain: Domain, condition: Condition, seed: int, number: int, channel: Channel) -> tuple[Document, Row]:
    """The saved dialogue, and the truth to score it against."""
    user, rng, known = simulated_user(domain, seed, number), Random(f"{seed}/channel/{number}"), domain.model.stand_in
    dialogue = domain.start(condition.tolerance, condition.verify, known, pace=condition.pace)
    user.converse(dialogue, lambda text: channel(text, dialogue.grammar_at(condition.breadth), rng))
    return saved(dialogue), {
        "facts": user.truth,
        "outcome": domain.decide(dialogue.options["known"] | user.case).outcome,
    }
