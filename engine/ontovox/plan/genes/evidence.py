"""Reads from the record what each relative's history says of their genotype."""

from collections.abc import Iterator
from functools import lru_cache

from ontovox.meaning import Value
from ontovox.plan.conditions import Bounds, Scope, bounds
from ontovox.plan.genes.extremes import NEUTRAL, Evidence
from ontovox.plan.genes.model import Affected, Gene
from ontovox.plan.genes.twins import with_twins
from ontovox.plan.kinship import FEMALE, MALE, SIDES, kin_of
from ontovox.plan.members import AGE, RELATION, SEX, SIDE
from ontovox.plan.whole_families import OLDEST


def evidence(gene: Gene, scope: Scope) -> tuple[Evidence, ...] | None:
    """None if someone's relation is not known, or the model cannot account for their history."""
    unaffected = scope.get(gene.unaffected)
    members = [(member, True) for member in scope[gene.family].scopes]
    members += [(member, False) for member in unaffected.scopes] if unaffected else []
    if not all(member.get(RELATION) for member, _ in members):
        return None
    kins = [kin_of(m[RELATION], m[SIDE] if m[SIDE] in SIDES else None, m[SEX]) for m, _ in members]
    places = with_twins(kins, [member for member, _ in members], scope.get(SEX))
    found = []
    for (member, is_of_family), kin, where in zip(members, kins, places, strict=True):
        histories = _histories(gene, member) if is_of_family else [(False, _years(member.get(AGE)))]
        sexes = [kin.sex] if kin.sex else [FEMALE, MALE]
        shares = [share for history in histories for sex in sexes for share in _shares(gene, sex, *history)]
        if not shares:
            return None
        if set(shares) != {NEUTRAL}:
            found.append(Evidence(tuple(where), (min(shares), max(shares))))
    return tuple(found)


def _years(age: Value) -> Bounds:
    low, high = (0, OLDEST) if age is None else bounds(age)
    return min(max(low, 0), OLDEST), min(max(high, 0), OLDEST)


def _diagnoses(affected: Affected, member: Scope) -> list[tuple[bool | None, Bounds]]:
    """Whether each counts, and when it came. A list that may be longer could hold any."""
    listed = member.get(affected.entries) if affected.entries else ([member], False)
    entries, is_open = listed or ([], True)
    told = [(affected.when.expression.evaluate(entry), _years(entry.get(affected.onset))) for entry in entries]
    return told + [(None, _years(None))] * is_open


def _histories(gene: Gene, member: Scope) -> Iterator[tuple[bool, Bounds]]:
    """Whether they may have been affected, and at what ages; whether they may not, and to what ages."""
    told, reached = _diagnoses(gene.affected, member), _years(member.get(AGE))
    sure, possible = [ages for holds, ages in told if holds], [ages for holds, ages in told if holds is not False]
    if possible:
        earliest = min(low for low, _ in possible)
        latest = min(high for _, high in sure) if sure else max(high for _, high in possible)
        yield True, (earliest, max(earliest, min(latest, reached[1])))
    if not sure:
        if told and member.get(AGE) is None:
            # Some other diagnosis shows how long they went without this one.
            reached = max(low for _, (low, _) in told), max(high for _, (_, high) in told)
        yield False, reached


@lru_cache(maxsize=4096)
def _shares(gene: Gene, sex: str, is_affected: bool, ages: Bounds) -> tuple[float, ...]:
    """The least and the most; none if such a history is impossible."""
    shares = []
    for age in {*ages, *range(int(ages[0]) + 1, int(ages[1]) + 1)}:
        susceptible, others = (
            curve.by(age + 0.5) - curve.by(age - 0.5) if is_affected else 1 - curve.by(age)
            for curve in gene.penetrance[sex]
        )
        if susceptible + others > 0:
            shares.append(susceptible / (susceptible + others))
    return (min(shares), max(shares)) if shares else ()
