"""Runs a study's conditions in parallel, and keeps each result so that a stopped study can go on."""

import hashlib
import json
from collections.abc import Callable
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

from ontovox.api import Domain
from ontovox.errors import OntovoxError
from ontovox.files import file_errors, read_bytes, read_text
from ontovox.files.writing import write_file
from ontovox.grammar.limits import MAX_MEGABYTES
from ontovox.language.reader import check_breadth
from ontovox.research.study.design import FACTORS, Condition, Design
from ontovox.research.study.replies import samples_for
from ontovox.research.study.trial import Row, run_trial
from ontovox.research.workers import domain_within, finished, pool_of

SAVED = "conditions"
_MEGABYTES = 10
_COLUMNS = {*FACTORS, "at", "measure", "value", "low", "high", "n", "source"}

Progress = Callable[[int, int], None]
"""Told how many conditions are done, and of how many."""


def run_study(
    design: Design, folder: Path, workers: int = 1, progress: Progress | None = None, scheduler: str | None = None
) -> list[Row]:
    """One row for each measure of each condition."""
    domain_within.cache_clear()
    domain, conditions = domain_within(design.domain, None, None, design.readers), design.conditions()
    for tolerance, verify, pace in dict.fromkeys((one.tolerance, one.verify, one.pace) for one in conditions):
        domain.start(tolerance, verify, pace=pace)
    for breadth in design.breadths:
        check_breadth(breadth)
    samples = samples_for(domain, design.corpus, design.replies, design.seed, design.at)
    inputs = repr((_fingerprint(domain), samples, bool(design.corpus), design.dialogues, design.seed, design.at))
    paths = {one: folder / SAVED / f"{_digest(inputs, repr(one))}.json" for one in conditions}
    with file_errors(folder):
        (folder / SAVED).mkdir(parents=True, exist_ok=True)
    results = {condition: rows for condition, path in paths.items() if (rows := _saved(path))}
    batches: dict[Condition, list[Condition]] = {}
    for condition in conditions:
        if condition not in results:
            batches.setdefault(condition._replace(verify="", pace=""), []).append(condition)
    report = progress or (lambda done, total: None)
    report(len(results), len(conditions))
    ordered = sorted(batches.values(), key=lambda batch: repr((batch[0].distance, batch[0].ic_distance)))
    with pool_of(min(workers, len(ordered)), scheduler) as pool:
        for position, found in finished(pool, run_trial, [(design, samples, batch) for batch in ordered]):
            for condition, rows in zip(ordered[position], found, strict=True):
                results[condition] = rows
                write_file(paths[condition], json.dumps(rows).encode(), replace=True)
            report(len(results), len(conditions))
    return [row for condition in conditions for row in results[condition]]


def _saved(path: Path) -> list[Row]:
    """Nothing, if the file is damaged or the study was stopped before it was written."""
    with suppress(OntovoxError, ValueError, RecursionError):
        rows = json.loads(read_text(path, _MEGABYTES))
        if isinstance(rows, list) and all(isinstance(row, dict) and row.keys() >= _COLUMNS for row in rows):
            return rows
    return []


def _fingerprint(domain: Domain) -> str:
    """Changes with the plan, the files that it draws on and the engine's version, so old results are not reused."""
    ontology = domain.model.ontology
    contents = (repr(read_bytes(path, MAX_MEGABYTES)) for path in sorted(domain.files))
    readers = (each.name for each in domain.readers)
    return _digest(version("ontovox"), *readers, *contents, *(repr(ontology[concept]) for concept in ontology))


def _digest(*parts: str) -> str:
    return hashlib.sha256("\n".join(parts).encode(errors="replace")).hexdigest()[:20]
