"""The figures that a single-gene model gives for the subject, or why it gives none."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from ontovox.meaning import Value
from ontovox.plan.conditions import Bounds, Expression, Name, Scope, between, bounds, is_exact
from ontovox.plan.genes.evidence import evidence
from ontovox.plan.genes.extremes import Evidence, extremes
from ontovox.plan.genes.model import CARRIER, RISK, Gene
from ontovox.plan.genes.peeling import Weights, in_general
from ontovox.plan.members import AGE, SEX
from ontovox.plan.whole_families import OLDEST


class Estimate(NamedTuple):
    """For a subject who is not yet affected. Figures are in per cent, and are ranges where the record is rough."""

    gene: Gene
    sex: str
    ages: Bounds
    inherited: Sequence[Weights]
    """The extremes of the subject's genotypes, before their own years without the condition are counted."""

    def figure(self, name: str) -> Value:
        if name == CARRIER:
            return _per_cent(self._carrier_chances())
        return self.risk_by(self.gene.until, is_usual=name != RISK) if self.ages[0] < self.gene.until else None

    def risk_by(self, age: float, is_usual: bool = False) -> Value:
        """From now. The usual risk is that of someone of the same age and sex, of whose family nothing is known."""
        cases = [in_general(self.gene.frequency)] if is_usual else self.inherited
        spans = [(sum(self._spared(case, now)), sum(self._spared(case, age))) for case in cases for now in self.ages]
        return _per_cent(max(1 - then / now, 0) for now, then in spans if now)

    def _carrier_chances(self) -> Iterator[float]:
        low, high = self.ages
        for age in {low, high, *range(int(low) + 1, int(high) + 1)}:
            spared = (self._spared(case, age) for case in self.inherited)
            yield from (sum(weights[1:]) / sum(weights) for weights in spared if any(weights))

    def _spared(self, case: Weights, age: float) -> Weights:
        """The chance of having each genotype and reaching this age unaffected."""
        susceptible, others = (1 - curve.by(age) for curve in self.gene.penetrance[self.sex])
        return [chance * (susceptible if n >= self.gene.copies_needed else others) for n, chance in enumerate(case)]


def _per_cent(chances: Iterable[float]) -> Value:
    figures = [round(100.0 * chance, 1) for chance in chances]
    return between(min(figures), max(figures)) if figures else None


class Withheld(NamedTuple):
    because: str = ""
    """The author's reason why the model does not apply."""
    missing: tuple[str, ...] = ()
    """Otherwise, the items that would have to be known. With neither, the model cannot account for the family."""


def estimate(gene: Gene, scope: Scope) -> Estimate | Withheld:
    """Not knowing whether an exclusion holds is not knowing that the model applies."""
    missing = [name for name in (AGE, SEX) if scope.get(name) is None]
    for exclusion in gene.exclusions:
        if holds := exclusion.when.expression.evaluate(scope):
            return Withheld(exclusion.because)
        if holds is None:
            missing += exclusion.when.expression.blocking(scope)
    if not _is_complete(scope.get(gene.family)):
        missing.append(gene.family)
    if missing:
        return Withheld(missing=tuple(dict.fromkeys(missing)))
    family = evidence(gene, scope)
    if family is None or not (inherited := _inherited(gene, family)):
        return Withheld()
    low, high = bounds(scope[AGE])
    return Estimate(gene, scope[SEX], (min(max(low, 0), OLDEST), min(high, OLDEST)), inherited)


def _is_complete(family: Value) -> bool:
    return family is not None and not family.is_open


@lru_cache(maxsize=256)
def _inherited(gene: Gene, family: tuple[Evidence, ...]) -> list[Weights]:
    return extremes(gene, family)


@dataclass(frozen=True, slots=True)
class Figure(Expression):
    """What an item derives with `MODEL.risk` and the like."""

    gene: Gene
    name: str

    @property
    def inputs(self) -> list[str]:
        return list(filter(None, (AGE, SEX, self.gene.family, self.gene.unaffected)))

    def parts(self) -> tuple[Expression, ...]:
        return (*map(Name, self.inputs), *(exclusion.when.expression for exclusion in self.gene.exclusions))

    def evaluate(self, scope: Scope) -> Value:
        if not _is_complete(scope.get(self.gene.family)):
            return None
        found = estimate(self.gene, scope)
        return found.figure(self.name) if isinstance(found, Estimate) else None

    def blocking(self, scope: Scope) -> Iterator[str]:
        if not is_exact(self.evaluate(scope)):
            found = estimate(self.gene, scope)
            if isinstance(found, Withheld):
                yield from found.missing
            else:
                yield self.gene.family if is_exact(scope[AGE]) else AGE
