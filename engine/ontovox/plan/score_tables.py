"""Score tables. An unknown or rough value gives the range of the rows that it could fit."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from ontovox.meaning import Value
from ontovox.plan.conditions import OneOf, between, bounds

_MOST_CASES = 200
"""Past this, rows are no longer ruled out by those above them, and the range may be wider than it need be."""
_Case = dict[str, Value]


class _Except(frozenset[str]):
    """An unknown choice that earlier rows have shown to be none of these."""


class Table(NamedTuple):
    """Rows of tests on some columns. The first row that fits gives the score, and `otherwise` does if none fits."""

    columns: tuple[str, ...]
    rows: tuple[tuple[Mapping[str, Value], float], ...]
    otherwise: float = 0

    def score(self, values: list[Value]) -> Value:
        if not self.columns and self.rows:
            # Nothing tells the rows apart.
            return between(min(score for _, score in self.rows), max(score for _, score in self.rows))
        whole = dict(zip(self.columns, values, strict=True))
        cases, scores = [whole], []
        for tests, score in self.rows:
            remaining = []
            for case in cases:
                fits, rest = _divide(case, tests)
                scores += [score] * fits
                remaining += rest
            if not (cases := remaining if len(remaining) <= _MOST_CASES else [whole]):
                break
        scores += [self.otherwise] * bool(cases)
        return between(min(scores), max(scores))


def _divide(case: _Case, tests: Mapping[str, Value]) -> tuple[bool, list[_Case]]:
    """Whether some of a case passes a row's tests, and the parts of it that do not."""
    rest, inside = [], case
    for column, test in tests.items():
        passing, failing = (_by_band if isinstance(test, list) else _by_value)(inside[column], test)
        if passing is None:
            return False, [case]
        if failing:
            rest += [inside | {column: part} for part in failing]
            inside = inside | {column: passing}
    return True, rest


def _by_value(value: Value, test: str | bool) -> tuple[Value, list[Value]]:
    if value is None:
        return test, [not test if isinstance(test, bool) else _Except({test})]
    if isinstance(value, _Except):
        return None if test in value else test, [_Except({*value, str(test)})]
    if isinstance(value, OneOf):
        others = tuple(option for option in value.options if option != test)
        return test if test in value.options else None, [OneOf(others)] * bool(others)
    return test if value == test else None, []


def _by_band(value: Value, band: list[float]) -> tuple[Value, list[Value]]:
    (low, high), (start, end) = (-math.inf, math.inf) if value is None else bounds(value), band
    if high < start or low >= end:
        return None, []
    below = [[low, math.nextafter(start, -math.inf)]] if low < start else []
    above = [[end, high]] if high >= end and math.isfinite(end) else []
    return [max(low, start), math.nextafter(end, -math.inf) if above else high], below + above
