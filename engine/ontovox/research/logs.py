"""The measures of whole dialogues, from their saved documents and a key of what was true."""

import math
import re
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from ontovox.api import Domain
from ontovox.authoring.cases import decide_cases
from ontovox.errors import OntovoxError, Place
from ontovox.interchange import read_saved
from ontovox.interchange.document import COMPLETED, Description, Document
from ontovox.meaning import QUESTIONS, Facts, Request
from ontovox.research.figures import Run, Series
from ontovox.research.measures import comparable, paradise_kappa
from ontovox.research.statistics import ratio

HELP = frozenset(map(str, QUESTIONS - {Request.SUMMARY, Request.RISK}))
Cell = tuple[str, Hashable, Hashable]
"""An attribute, its true value and its recorded value."""

_ABSENT = ("absent",)


def read_logs(paths: Iterable[Path]) -> dict[Path, Document]:
    """A folder stands for the saved dialogues in it."""
    logs = {}
    for path in paths:
        if not (files := sorted(filter(_may_be_log, path.glob("*.json"))) if path.is_dir() else [path]):
            raise OntovoxError("the folder has no saved dialogues (.json)", Place(path))
        for file in files:
            logs[file] = read_saved(file)
            if not _is_whole(logs[file]):
                raise OntovoxError("the saved dialogue is damaged: its turns cannot be read", Place(file))
    return logs


def _may_be_log(path: Path) -> bool:
    return not path.name.startswith(".") and not path.name.endswith((".fhir.json", ".fhir-family.json"))


def _is_whole(log: Document) -> bool:
    lines, turns = log.get("transcript"), log.get("turns", [])
    if not (isinstance(lines, list) and isinstance(turns, list)):
        return False
    for line in lines:
        match line:
            case {"turn": int(), "speaker": "user" | "system", "text": str()}:
                pass
            case {"turn": int(), "speaker": "user", "nbest": [] | [{"text": str()}, *_]}:
                pass
            case _:
                return False
    for turn in turns:
        match turn:
            case {"turn": int(), "understood": bool(), "corrects": bool(), "request": str() | None}:
                times = [turn[name] for name in ("elapsed", "seconds") if name in turn]
                if not all(type(time) in (int, float) and 0 <= time < 1e9 for time in times):
                    return False
            case _:
                return False
    return True


def names_of(logs: Iterable[Path]) -> dict[Path, str]:
    """Each file's name, or its whole path if two share a name."""
    paths = list(logs)
    distinct = len({path.stem for path in paths}) == len(paths)
    return {path: path.stem if distinct else str(path) for path in paths}


def true_cases(logs: Mapping[Path, Document], domain: Domain, key: Path) -> dict[Path, dict[str, Any]]:
    """Each log's case: the one whose id starts its file's name, as `card-03` does `card-03-ann.json`."""
    cases: dict[str, dict[str, Any]] = {}
    for row in decide_cases(domain, key).rows:
        if row["id"] is None or cases.setdefault(str(row["id"]).casefold(), row) is not row:
            raise OntovoxError("each case needs an id of its own", Place(key, row["line"]))
    asked = {
        item for item, entry in domain.model.items.items() if not (entry.derive or entry.detail_of)
    } - domain.model.unspoken
    found = {}
    for path, log in logs.items():
        stem = path.stem.casefold()
        starts = (stem[: end.start()] for end in reversed(list(re.finditer(r"[-_. ]|$", stem))))
        if log["domain"] != domain.name:
            raise OntovoxError(f"this is a dialogue of {log['domain']}, not of {domain.name}", Place(path))
        if (name := next((start for start in starts if start in cases), None)) is None:
            raise OntovoxError(f"the file's name does not start with the id of a case in {key}", Place(path))
        facts = {item: value for item, value in cases[name]["facts"].items() if item in asked}
        found[path] = {"facts": facts, "outcome": cases[name]["outcome"]}
    return found


def cells_of(
    items: Mapping[str, Description], true: Facts, recorded: Facts, completed: bool, prefix: str = ""
) -> Iterator[Cell]:
    """A completed dialogue is not marked down for an item that its plan had no need to ask."""
    for name, value in true.items():
        if name not in items or (completed and name not in recorded):
            continue
        members, given = items[name].get("members"), recorded.get(name, _ABSENT)
        if members and value:
            yield from _member_cells(members, value, given if isinstance(given, list) else [], completed, prefix + name)
        else:
            yield prefix + name, comparable(value), comparable(given)


def _member_cells(
    items: Mapping[str, Description], true: Sequence[Facts], recorded: Sequence[Facts], completed: bool, path: str
) -> Iterator[Cell]:
    """Members may be told in any order, so the most alike are paired first."""
    pairings = {
        (one, other): list(cells_of(items, member, told, completed, f"{path}."))
        for one, member in enumerate(true)
        for other, told in enumerate(recorded)
    }
    missed, added = set(range(len(true))), set(range(len(recorded)))
    for one, other in sorted(pairings, key=lambda pair: sum(-1 if a == b else 1 for _, a, b in pairings[pair])):
        if one in missed and other in added:
            missed.remove(one)
            added.remove(other)
            yield from pairings[one, other]
    for one in sorted(missed):
        yield from cells_of(items, true[one], {}, False, f"{path}.")
    yield from ((path, _ABSENT, comparable(recorded[other])) for other in sorted(added))


def corrections(turns: Sequence[Mapping[str, Any]]) -> int:
    """The replies that put something right, or that try again after not being understood."""
    failed = {turn["turn"] for turn in turns if not turn["understood"] and not turn.get("silent")}
    return sum(turn["corrects"] or turn["turn"] - 1 in failed for turn in turns)


def dialogue_run(logs: Mapping[Path, Document], cases: Mapping[Path, Mapping[str, Any]] | None = None) -> Run:
    """Success and kappa need the `cases`. A log without `turns` gives only completion and the number of turns."""
    names = names_of(logs)
    completed = {names[path]: log["status"] == COMPLETED for path, log in logs.items()}
    cells, right = {}, {}
    for path, case in (cases or {}).items():
        log, name = logs[path], names[path]
        cells[name] = list(cells_of(log["items"], case["facts"], log["facts"], completed[name]))
        right[name] = completed[name] and log["result"]["outcome"] == case["outcome"]
    noted = {names[path]: log["turns"] for path, log in logs.items() if "turns" in log}
    return {
        "completion": Series(completed),
        "transaction_success": Series({name: right[name] and all(a == b for _, a, b in cells[name]) for name in cells}),
        "right_outcome": Series(right),
        "kappa": Series(cells, lambda dialogues: paradise_kappa([cell for each in dialogues for cell in each])),
        "turns": Series(
            {names[path]: sum(line["speaker"] == "user" for line in log["transcript"]) for path, log in logs.items()}
        ),
        **_turn_measures(noted, completed),
    }


def _turn_measures(noted: Mapping[str, Sequence[Mapping[str, Any]]], completed: Mapping[str, bool]) -> Run:
    """From what each dialogue noted of its turns."""
    helped = {name: sum(turn["request"] in HELP for turn in turns) for name, turns in noted.items()}
    times = {name: [turn["seconds"] for turn in turns if "seconds" in turn] for name, turns in noted.items()}
    timed = [name for name, turns in noted.items() if turns and all("elapsed" in turn for turn in turns)]
    return {
        "correction_rate": Series({name: (corrections(turns), len(turns)) for name, turns in noted.items()}, ratio),
        "help_requests": Series(helped),
        "response_seconds": Series({name: (math.fsum(each), len(each)) for name, each in times.items() if each}, ratio),
        "dialogue_seconds": Series({name: noted[name][-1]["elapsed"] for name in timed if completed[name]}),
    }
