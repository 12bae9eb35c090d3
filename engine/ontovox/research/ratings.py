"""Rating sheets for judges: writing blank ones, and summing up those that come back."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

from ontovox.errors import OntovoxError, Place, unknown
from ontovox.interchange.document import COMPLETED, Document
from ontovox.research.logs import names_of
from ontovox.research.sheets import NO_VALUE, Line, read_sheet
from ontovox.research.statistics import bootstrap, krippendorff_alpha, ratio
from ontovox.scripts.written import folded

COLUMNS = ("id", "dialogue", "measure", "material", "question", "scale", "rating", "judge", "comment")
_OTHER_HEADERS = {"rating": ("score",), "judge": ("rater",), "comment": ("comments", "notes")}


class Scale(NamedTuple):
    question: str
    points: tuple[str, ...]
    """From 1, the worst."""

    def __str__(self) -> str:
        return "; ".join(f"{number} = {point}" for number, point in enumerate(self.points, 1))


_AGREEMENT = ("strongly disagree", "disagree", "neither", "agree", "strongly agree")
_USER_REPORT = {
    "user_report_understood": Scale("For the participant: the system understood me.", _AGREEMENT),
    "user_report_easy": Scale("For the participant: I knew what I could say.", _AGREEMENT),
    "user_report_friendly": Scale("For the participant: the system was friendly.", _AGREEMENT),
    "user_report_again": Scale("For the participant: I would use it again.", _AGREEMENT),
}
SCALES = {
    "answer_correctness": Scale(
        "Given all that the user said, is the system's conclusion right?", ("incorrect", "partly correct", "correct")
    ),
    "contextual_appropriateness": Scale(
        "Does the system's last turn fit what came before?", ("incomprehensible", "inappropriate", "appropriate")
    ),
    "reply_quality": Scale("How well does the user's reply serve?", ("not responsive", "usable", "usable and concise")),
    **_USER_REPORT,
    "voice_quality": Scale("How good is the system's voice?", ("bad", "poor", "fair", "good", "excellent")),
}


def blank_row(name: str, dialogue: str, measure: str, material: str) -> dict[str, str]:
    scale = SCALES[measure]
    return dict(zip(COLUMNS, (name, dialogue, measure, material, scale.question, str(scale)), strict=False))


def blank_rows(logs: Mapping[Path, Document]) -> Iterator[dict[str, str]]:
    """The rows follow the dialogue, so that a judge reads it once."""
    for path, name in names_of(logs).items():
        log = logs[path]
        shown = [_shown(line) for line in log["transcript"]]
        for position, line in enumerate(log["transcript"]):
            measure = "reply_quality" if line["speaker"] == "user" else "contextual_appropriateness"
            context = " | ".join(shown[max(0, position - (1 if line["speaker"] == "user" else 2)) : position + 1])
            yield blank_row(f"{name}/turn-{line['turn']}", name, measure, context)
        if log["status"] == COMPLETED:
            yield blank_row(name, name, "answer_correctness", " ".join(log["result"]["advice"] or shown[-1:]))
        yield from (blank_row(name, name, measure, "") for measure in _USER_REPORT)
        if any("nbest" in line for line in log["transcript"]):
            yield blank_row(name, name, "voice_quality", "The voice that you heard in this dialogue.")


def _shown(line: Mapping[str, Any]) -> str:
    if line["speaker"] == "system":
        return f"System: {line['text']}"
    if "text" in line:
        return f"User: {line['text'] or '(silence)'}"
    return f"User, as recognised: {line['nbest'][0]['text'] if line['nbest'] else '(nothing)'}"


class Rating(NamedTuple):
    measure: str
    id: str
    dialogue: str
    judge: str
    value: int
    place: Place


def read_ratings(paths: Iterable[Path]) -> tuple[list[Rating], list[str]]:
    """An empty cell is no rating. A sheet that names one judge, or none, is all one judge's."""
    ratings: dict[tuple[str, str, str], Rating] = {}
    notes: list[str] = []
    for path in paths:
        names = {name: _OTHER_HEADERS.get(name, ()) for name in COLUMNS}
        lines, skipped = read_sheet(path, names, ["id", "measure", "rating"])
        judges = {line.cells.get("judge", "").casefold() for line in lines} - {""}
        usual = "" if len(judges) > 1 else judges.pop() if judges else str(path)
        rated = [line for line in lines if line.cells["rating"].lower() not in NO_VALUE]
        notes += skipped + [f"{path}: {len(lines) - len(rated)} of {len(lines)} rows are not rated."] * (rated != lines)
        for rating in (_rating(line, usual) for line in rated):
            if (earlier := ratings.setdefault((rating.measure, rating.id, rating.judge), rating)) is not rating:
                raise OntovoxError(f"the same judge already rated this at {earlier.place}", rating.place)
    if not ratings:
        raise OntovoxError("the sheets have no ratings; fill in the rating column")
    return list(ratings.values()), notes


def _rating(line: Line, usual_judge: str) -> Rating:
    cells, measure = line.cells, folded(line.cells["measure"])
    if measure not in SCALES:
        raise OntovoxError(unknown("measure", cells["measure"], SCALES), line.place)
    if not cells["id"]:
        raise OntovoxError("the row has a rating but no id", line.place)
    if not (judge := cells.get("judge", "").casefold() or usual_judge):
        raise OntovoxError("the sheet has several judges, and this row does not say whose it is", line.place)
    points, written = SCALES[measure].points, re.sub(r"^(\d)[.,]0+$", r"\1", cells["rating"])
    for number, point in enumerate(points, 1):
        forms = (str(number), point, f"{number} {point}", f"{number}/{len(points)}")
        # Folding drops signs and points, so it is only for a rating in words.
        if written.replace(" ", "") in forms or (
            written[-1] not in "0123456789?" and folded(written) in map(folded, forms[1:3])
        ):
            name = cells["id"].casefold()
            return Rating(measure, name, cells.get("dialogue", "").casefold() or name, judge, number, line.place)
    raise OntovoxError(f"the rating {cells['rating'][:80]!r} is not on the scale: {SCALES[measure]}", line.place)


def summary(ratings: Sequence[Rating], seed: int = 0) -> dict[str, dict[str, Any]]:
    """Each thing counts once, however many judges rated it. Intervals resample whole dialogues."""
    figures = {}
    for measure, scale in SCALES.items():
        things: dict[str, list[Rating]] = defaultdict(list)
        for rating in ratings:
            if rating.measure == measure:
                things[rating.id].append(rating)
        if not things:
            continue
        values = [[rating.value for rating in thing] for thing in things.values()]
        dialogues: dict[str, list[float]] = defaultdict(list)
        for thing, given in zip(things.values(), values, strict=True):
            dialogues[thing[0].dialogue].append(fmean(given))
        value, low, high = bootstrap([(sum(means), len(means)) for means in dialogues.values()], ratio, seed)
        shared = [given for given in values if len(given) > 1]
        alike = [(sum(given.count(one) - 1 for one in given), len(given) * (len(given) - 1)) for given in shared]
        figures[measure] = {
            "value": value,
            "low": low,
            "high": high,
            "out_of": len(scale.points),
            "n": len(things),
            "judges": len({rating.judge for thing in things.values() for rating in thing}),
            "agreement": ratio(alike),
            "alpha": krippendorff_alpha(values),
        }
    return figures
