"""Confidence intervals by the percentile bootstrap. The same seed gives the same interval."""

import math
import random
from collections.abc import Callable, Iterable, Sequence
from operator import itemgetter
from statistics import fmean, variance
from typing import NamedTuple, TypeVar

CONFIDENCE = 0.95
RESAMPLES = 1000

Unit = TypeVar("Unit")
Statistic = Callable[[Sequence[Unit]], float | None]
"""It gives None where it is not defined, as with a rate over nothing."""


class Interval(NamedTuple):
    """An estimate, with its 95% interval. Fewer than two units give no interval."""

    mean: float | None
    low: float | None = None
    high: float | None = None


def mean(values: Sequence[float]) -> float | None:
    return fmean(values) if values else None


def ratio(parts: Sequence[tuple[float, float]]) -> float | None:
    """The sum of the numerators over the sum of the denominators."""
    whole = sum(map(itemgetter(1), parts))
    return sum(map(itemgetter(0), parts)) / whole if whole else None


def interval(values: Iterable[float], seed: int = 0) -> Interval:
    """The mean. Booleans get Wilson's interval, because a bootstrap of ten successes would claim certainty."""
    sample = list(values)
    if sample and all(isinstance(value, bool) for value in sample):
        return proportion(sample.count(True), len(sample))
    return bootstrap(sample, mean, seed)


def proportion(successes: int, trials: int) -> Interval:
    """Wilson's score interval."""
    if not trials:
        return Interval(None)
    share, z = successes / trials, 1.959964
    centre, scale = share + z * z / (2 * trials), 1 + z * z / trials
    spread = z * math.sqrt(share * (1 - share) / trials + (z / (2 * trials)) ** 2)
    return Interval(
        share, max(0.0, min(share, (centre - spread) / scale)), min(1.0, max(share, (centre + spread) / scale))
    )


def bootstrap(units: Sequence[Unit], statistic: Statistic[Unit], seed: int = 0) -> Interval:
    """Resample whole units, such as utterances or dialogues, since the errors within one go together."""
    rng = random.Random(seed)
    draws = (statistic(rng.choices(units, k=len(units))) for _ in range(RESAMPLES if len(units) > 1 else 0))
    return _percentiles(statistic(units), draws)


def difference(
    first: Sequence[Unit], second: Sequence[Unit], statistic: Statistic[Unit], paired: bool = False, seed: int = 0
) -> Interval:
    """The second's statistic less the first's. Paired units, at the same positions, are drawn together."""

    def between(one: Sequence[Unit], other: Sequence[Unit]) -> float | None:
        before, after = statistic(one), statistic(other)
        return None if before is None or after is None else after - before

    if paired:
        pairs = list(zip(first, second, strict=True))
        return bootstrap(pairs, lambda drawn: between([a for a, _ in drawn], [b for _, b in drawn]), seed)
    rng, rounds = random.Random(seed), RESAMPLES if min(len(first), len(second)) > 1 else 0
    draws = (between(rng.choices(first, k=len(first)), rng.choices(second, k=len(second))) for _ in range(rounds))
    return _percentiles(between(first, second), draws)


def _percentiles(estimate: float | None, draws: Iterable[float | None]) -> Interval:
    if estimate is None or not (ordered := sorted(draw for draw in draws if draw is not None)):
        return Interval(estimate)
    tail = int(len(ordered) * (1 - CONFIDENCE) / 2)
    return Interval(estimate, ordered[tail], ordered[-1 - tail])


def krippendorff_alpha(things: Iterable[Sequence[float]]) -> float | None:
    """Agreement on an interval scale, from each thing's ratings. None without shared things or any variation."""
    shared = [ratings for ratings in things if len(ratings) > 1]
    pooled = [rating for ratings in shared for rating in ratings]
    if len(set(pooled)) < 2:
        return None
    return 1 - sum(len(ratings) * variance(ratings) for ratings in shared) / (len(pooled) * variance(pooled))
