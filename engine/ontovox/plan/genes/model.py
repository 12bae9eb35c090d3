"""A single-gene model as its author wrote it."""

import math
from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from ontovox.errors import Place
from ontovox.plan.conditions import Condition

CARRIER, RISK, USUAL_RISK = FIGURES = ("carrier", "risk", "usual_risk")


class NormalCurve(NamedTuple):
    lifetime: float
    mean: float
    deviation: float

    def by(self, age: float) -> float:
        return self.lifetime * math.erfc((self.mean - age) / (self.deviation * math.sqrt(2))) / 2


class TableCurve(NamedTuple):
    """Straight lines between ages, from none before birth. It stays level after the last."""

    ages: tuple[float, ...] = ()
    chances: tuple[float, ...] = ()

    def by(self, age: float) -> float:
        at = bisect_right(self.ages, age)
        start, chance = (self.ages[at - 1], self.chances[at - 1]) if at else (0, 0)
        if at == len(self.ages) or age < 0:
            return chance
        return chance + (self.chances[at] - chance) * (age - start) / (self.ages[at] - start)


Curve = NormalCurve | TableCurve


class Penetrance(NamedTuple):
    """The chance of having been affected, by age, for one sex."""

    susceptible: Curve = TableCurve()
    others: Curve = TableCurve()


class Affected(NamedTuple):
    when: Condition
    entries: str
    """The list of each member's that `when` and `onset` are of; empty if they are of the member."""
    onset: str


class Exclusion(NamedTuple):
    when: Condition
    because: str


@dataclass(frozen=True, kw_only=True, eq=False)
class Gene:
    name: str
    place: Place
    frequency: float
    copies_needed: int
    """How many copies of the allele make someone susceptible."""
    penetrance: Mapping[str, Penetrance]
    until: int
    family: str
    unaffected: str
    affected: Affected
    exclusions: tuple[Exclusion, ...]
    condition: str
    population: str
    note: str
