"""Runs many dialogues and measures them. Only counts are merged, so the number of workers changes nothing."""

from collections import Counter
from concurrent.futures import Executor
from dataclasses import dataclass, field
from itertools import chain
from math import ceil
from pathlib import Path
from typing import Any

from ontovox.research.simulation.dialogues import PATIENTS, Course, Setup, Simulator
from ontovox.research.statistics import proportion
from ontovox.research.users import UserMove
from ontovox.research.workers import finished
from ontovox.scripts.recording import Recorder, written

BATCH = 500
MOST_FAILURES = 20
_MOST_RETOLD = 200

Acts = tuple[tuple[str, str], ...]


@dataclass
class Tally:
    counts: Counter[str] = field(default_factory=Counter)
    courses: Counter[Acts] = field(default_factory=Counter)
    """Of the dialogues that were not cut short."""
    failed: list[int] = field(default_factory=list)

    def add(self, number: int, course: Course) -> None:
        counts = self.counts
        counts["dialogues"] += 1
        for name in ("success", "cut_short", "concepts", "channel_errors", "answers", "items"):
            counts[name] += getattr(course, name)
        counts["corrected"] += len(course.misheard.difference(course.wrong))
        counts["uncorrected"] += len(course.wrong)
        if not course.cut_short:
            self.courses[tuple(course.acts)] += 1
        if not course.success:
            self.failed.append(number)

    def measures(self) -> dict[str, Any]:
        counts, courses = self.counts, self.courses
        system: Counter[str] = Counter()
        user: Counter[str] = Counter()
        for acts, times in courses.items():
            for question, reply in acts:
                system[question] += times
                user[reply] += times
        ordered, turns = sorted(courses, key=lambda acts: (len(acts), acts)), system.total()
        success = proportion(counts["success"], counts["dialogues"])
        return {
            "simulated": True,
            "dialogues": counts["dialogues"],
            "success_rate": counts["success"] / counts["dialogues"],
            "success_interval": [success.low, success.high],
            "mean_turns": _share(turns, courses.total()),
            "cut_short": counts["cut_short"],
            "distinct_dialogues": len(courses),
            "shortest": self._shown(ordered[:1]),
            "longest": self._shown(ordered[-1:]),
            "commonest": self._shown(sorted(ordered, key=lambda acts: -courses[acts])),
            "system_acts": dict(sorted(system.items())),
            "user_acts": dict(sorted(user.items())),
            "confirmation_rate": _share(system["confirm"] + system["ask_to_repeat"] + system["review"], turns),
            "correction_turn_rate": _share(user[UserMove.CORRECT] + user[UserMove.REJECT], turns),
            "corrected_errors": counts["corrected"],
            "uncorrected_errors": counts["uncorrected"],
            "error_correction_rate": _share(counts["corrected"], counts["corrected"] + counts["uncorrected"]),
            "concept_error_rate": _share(counts["channel_errors"], counts["concepts"]),
            "items_per_answer": _share(counts["items"], counts["answers"]),
        }

    def _shown(self, ranked: list[Acts]) -> dict[str, Any] | None:
        if not ranked:
            return None
        return {"turns": len(ranked[0]), "times": self.courses[ranked[0]], "acts": [":".join(a) for a in ranked[0]]}


def _share(part: int, whole: int) -> float | None:
    return round(part / whole, 4) if whole else None


def simulate(setup: Setup, dialogues: int, pool: Executor | None = None) -> Tally:
    Simulator(setup)  # A bad setup is reported from here, and not from a worker.
    # One patient's calls are held together, since what is remembered from one of them serves the others.
    calls = [range(patient, dialogues, PATIENTS) for patient in range(min(dialogues, PATIENTS))]
    size = max(BATCH // ceil(dialogues / PATIENTS or 1), 1)
    jobs = [(setup, calls[first : first + size]) for first in range(0, len(calls), size)]
    total = Tally()
    for _, tally in finished(pool, _batch, jobs):
        total.counts.update(tally.counts)
        total.courses.update(tally.courses)
        total.failed = sorted(total.failed + tally.failed)[:_MOST_RETOLD]
    return total


def _batch(setup: Setup, calls: list[range]) -> Tally:
    simulator, tally = Simulator(setup), Tally()
    for number in chain.from_iterable(calls):
        tally.add(number, simulator.hold(number))
    return tally


def failure_scripts(setup: Setup, failed: list[int], folder: Path, policy: Path | None) -> dict[Path, str]:
    """Each dialogue is held again in words, and kept if it fails that way too."""
    simulator, scripts = Simulator(setup), {}
    for number in failed:
        path = folder / f"seed-{setup.seed}-dialogue-{number}.dialogue"
        if text := _script(simulator, number, path, policy):
            scripts[path] = text
        if len(scripts) == MOST_FAILURES:
            break
    return scripts


def _script(simulator: Simulator, number: int, path: Path, policy: Path | None) -> str:
    dialogue, setup = simulator.start(), simulator.setup
    settings = {
        "tolerance": setup.tolerance,
        "verify": setup.verify,
        "policy": policy,
        "readers": dialogue.options.get("readers"),
    }
    recorder = Recorder(dialogue, path, setup.domain, settings | {"known": dialogue.options["known"] or None})
    lines = list(recorder.lines())
    course = simulator.as_words(number, dialogue, lambda: lines.extend(recorder.lines()))
    fault = f"recorded wrongly: {written(course.wrong)}" if course.wrong else "not completed"
    return "" if course.success else "\n".join([f"# A simulated dialogue that failed; {fault}", *lines, ""])
