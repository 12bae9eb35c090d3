"""Fits an error channel to a log of what a real recogniser heard."""

from collections import Counter
from pathlib import Path
from statistics import fmean, pvariance

from ontovox.api import Domain
from ontovox.errors import OntovoxError, Place, located
from ontovox.meaning import Facts, Pace, Reading
from ontovox.research.recordings import COLUMNS
from ontovox.research.sheets import read_sheet
from ontovox.research.simulation.channel import ErrorChannel

_FEWEST = 5


def fit_channel(domain: Domain, log: Path) -> ErrorChannel:
    """The log is a sheet with a transcript, a hypothesis and a confidence, and perhaps the item asked (`at`)."""
    lines, _ = read_sheet(log, {**COLUMNS, "confidence": ("score",)}, ["transcript", "hypothesis", "confidence"])
    counts: Counter[str] = Counter()
    scores: dict[bool, list[float]] = {True: [], False: []}
    for line in lines:
        with located(line.place):
            dialogue = domain.start(known=domain.model.stand_in, at=line.cells.get("at") or None, pace=Pace.STEPWISE)
            said, heard = (
                _concepts(dialogue.understand(line.cells[column], dialogue.expectation))
                for column in ("transcript", "hypothesis")
            )
            for about, value in heard.items():
                is_right = about in said and said[about] == value
                scores[is_right].append(_confidence(line.cells["confidence"]))
                counts["right" if is_right else "substituted" if about in said else "inserted"] += 1
        counts.update(said=len(said), dropped=len(said.keys() - heard.keys()))
    if any(len(found) < _FEWEST or not pvariance(found) for found in scores.values()):
        needed = f"{_FEWEST} right and {_FEWEST} wrong concepts, with confidences that vary"
        raise OntovoxError(f"fitting needs at least {needed}", Place(log))
    errors = counts["substituted"] + counts["dropped"] + counts["inserted"]
    shares = counts["substituted"] / errors, counts["dropped"] / errors
    return ErrorChannel(min(errors / counts["said"], 1), *shares, _beta(scores[True]), _beta(scores[False]))


def _concepts(reading: Reading) -> Facts:
    return {claim.about: claim.value for claim in reading.claims} or ({"": reading.answer} if reading.answer else {})


def _confidence(cell: str) -> float:
    try:
        if 0 <= (number := float(cell.replace(",", "."))) <= 1:
            return number
    except ValueError:
        pass
    raise OntovoxError(f"a confidence lies between 0 and 1, and cannot be {cell[:40]!r}")


def _beta(sample: list[float]) -> tuple[float, float]:
    """By the method of moments."""
    mean = fmean(sample)
    size = max(mean * (1 - mean) / pvariance(sample) - 1, 0.1)
    return mean * size, (1 - mean) * size
