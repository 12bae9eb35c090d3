"""A run's measures with their intervals, and the differences between two runs."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from ontovox.research.statistics import Interval, Statistic, bootstrap, difference, interval, mean


class Series(NamedTuple):
    """What a measure is computed from: a unit for each utterance or dialogue, by its id."""

    units: Mapping[str, Any]
    statistic: Statistic[Any] = mean

    def estimate(self, seed: int) -> Interval:
        units = list(self.units.values())
        return interval(units, seed) if self.statistic is mean else bootstrap(units, self.statistic, seed)


Run = dict[str, Series]


def figures(run: Run, seed: int = 0) -> dict[str, dict[str, Any]]:
    """A measure that the run has no data for is left out."""
    estimates = {name: series.estimate(seed) for name, series in run.items()}
    return {
        name: {"value": value, "low": low, "high": high, "n": len(run[name].units)}
        for name, (value, low, high) in estimates.items()
        if value is not None
    }


def compare(baseline: Run, run: Run, seed: int = 0) -> dict[str, dict[str, Any]]:
    """The run less the baseline. Where both have the same ids, the comparison is paired."""
    differences = {}
    for name in (name for name in run if name in baseline):
        before, after = baseline[name].units, run[name].units
        paired = before.keys() == after.keys()
        second = [after[key] for key in (before if paired else after)]
        value, low, high = difference(list(before.values()), second, run[name].statistic, paired, seed)
        if value is not None:
            differences[name] = {"value": value, "low": low, "high": high, "paired": paired}
    return differences
