"""Functions, and expressions over collections. While a collection is open or unknown, a total is a lower bound.

That holds for sums of terms that are never negative, which is all that a plan may sum.
"""

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from datetime import date
from functools import reduce
from typing import NamedTuple

from ontovox.meaning import Value
from ontovox.plan.clock import TODAY, today
from ontovox.plan.conditions import Bounds, Expression, Scope, Selection, between, bounds, calculate, estimate, is_exact
from ontovox.plan.kinship import BOTH_SIDES, SIDES
from ontovox.plan.members import SIDE

AGGREGATES = ("count", "any", "all", "sum", "best_side")
_MOST_PLACES = 20
_MOST_SHARES = 2000


def reads_clock(expression: Expression) -> bool:
    return any(isinstance(part, Call) and part.function == TODAY for part in expression.walk())


def _years_between(start: str, end: str) -> int:
    return int(end[:4]) - int(start[:4]) - (end[5:] < start[5:])


def _rounded(number: Value, places: Value = 0) -> Value:
    if not is_exact(places):
        return None
    digits = int(max(-_MOST_PLACES, min(places, _MOST_PLACES))) or None
    return between(*(round(end, digits) if math.isfinite(end) else end for end in bounds(number)))


_FUNCTIONS: dict[str, Callable[..., Value]] = {
    TODAY: lambda: today().isoformat(),
    "days_between": lambda start, end: (date.fromisoformat(end) - date.fromisoformat(start)).days,
    "years_between": _years_between,
    "round": _rounded,
}
BUILT_IN = ("max", "min", *_FUNCTIONS)


class MemberScope(dict[str, Value]):
    """A member's values, with those derived from them."""

    path = ""
    derived: Mapping[str, Expression] = {}

    def blocking(self, name: str) -> Iterator[str]:
        waiting, seen = [name], set()
        while waiting:
            if (cause := waiting.pop()) in seen:
                continue
            seen.add(cause)
            if cause in self.derived:
                waiting += reversed(list(self.derived[cause].blocking(self)))
            else:
                yield cause if "." in cause else f"{self.path}.{cause}"


class Members(NamedTuple):
    scopes: list[MemberScope]
    is_open: bool


@dataclass(frozen=True, slots=True)
class Attribute(Expression):
    member: str
    name: str

    def evaluate(self, scope: Scope) -> Value:
        return scope[self.member].get(self.name)

    def blocking(self, scope: Scope) -> Iterator[str]:
        if not is_exact(self.evaluate(scope)):
            yield from scope[self.member].blocking(self.name)


@dataclass(frozen=True, slots=True)
class Aggregate(Expression):
    function: str
    element: Expression
    member: str
    source: Expression
    filter: Expression

    def parts(self) -> tuple[Expression, ...]:
        return (self.source, self.element, self.filter)

    def evaluate(self, scope: Scope) -> Value:
        members: Members | Selection | None = self.source.evaluate(scope)
        return self._value(members, self._terms(members, scope))

    def blocking(self, scope: Scope) -> Iterator[str]:
        members: Members | Selection | None = self.source.evaluate(scope)
        terms = self._terms(members, scope)
        if is_exact(self._value(members, terms)):
            return
        if not isinstance(members, Members) or members.is_open:
            yield from self.source.names() or self.source.blocking(scope)
        for inner, (low, high) in terms:
            if low != high:
                yield from self.filter.blocking(inner)
                yield from self.element.blocking(inner)
            if self.function == "best_side" and high and inner[self.member].get(SIDE) is None:
                yield from inner[self.member].blocking(SIDE)

    def _terms(self, members: Members | Selection | None, scope: Scope) -> list[tuple[Scope, Bounds]]:
        """Each member's scope, and what it adds."""
        scopes = members.scopes if isinstance(members, Members) else ()
        return [(inner := {**scope, self.member: member}, self._term(inner)) for member in scopes]

    def _value(self, members: Members | Selection | None, terms: list[tuple[Scope, Bounds]]) -> Value:
        if isinstance(members, Selection):
            return between(len(members), len(members) + len(members.undecided))
        low: float = 0
        high: float = 0
        if self.function == "best_side":
            low, high = _best_side([(inner[self.member].get(SIDE), term) for inner, term in terms])
        else:
            for _, (least, most) in terms:
                low, high = _plus(low, least), _plus(high, most)
        if members is None or members.is_open:
            high = math.inf
        if self.function in ("any", "all"):
            found = True if low > 0 else None if high > 0 else False
            return found if self.function == "any" or found is None else not found
        return estimate(low, high)

    def _term(self, inner: Scope) -> Bounds:
        """What one member adds. `any` counts those that hold, and `all` those that do not."""
        included = self.filter.evaluate(inner)
        if included is False:
            return (0, 0)
        value = self.element.evaluate(inner)
        if self.function in ("sum", "best_side"):
            low, high = (0, math.inf) if value is None else bounds(value)
        else:
            low, high = (0, 1) if value is None else (int(value != (self.function == "all")),) * 2
        return (low, high) if included else (min(low, 0), max(high, 0))


def _plus(total: float, number: float) -> float:
    return calculate(total, "+", number) if number else total


def _best_side(terms: list[tuple[str | None, Bounds]]) -> Bounds:
    """The higher of the two sides' sums, over every way of placing those whose side is not known."""

    def total(end: int, *sides: str | None) -> float:
        return reduce(_plus, [0, *(term[end] for side, term in terms if side in sides)])

    high = max(total(1, side, BOTH_SIDES, None) for side in SIDES)
    first, second = (total(0, side, BOTH_SIDES) for side in SIDES)
    whole = total(0, None)
    shares: set[float] = {0}
    for low in (term[0] for side, term in terms if side is None):
        shares |= {round(share + low, 9) for share in shares}
        if len(shares) > _MOST_SHARES:
            # No placing does better than an even split.
            return max(first, second, (first + second + whole) / 2), high
    least = round(min(max(first + share, second + whole - share) for share in shares), 9)
    return min(int(least) if least % 1 == 0 else least, high), high


@dataclass(frozen=True, slots=True)
class Call(Expression):
    """A built-in function, or a look-up in the score table of that name."""

    function: str
    arguments: tuple[Expression, ...]

    def parts(self) -> tuple[Expression, ...]:
        return self.arguments

    def evaluate(self, scope: Scope) -> Value:
        values = [argument.evaluate(scope) for argument in self.arguments]
        if self.function not in BUILT_IN:
            return scope[self.function].score(values)
        if self.function.endswith("_between") and None not in values:
            # A date that is only a year or a month is its first and last day.
            (early, late), (soonest, latest), span = *map(bounds, values), _FUNCTIONS[self.function]
            return between(span(late, soonest), span(early, latest))
        if self.function not in ("max", "min"):
            return None if None in values else _FUNCTIONS[self.function](*values)
        ends = [(-math.inf, math.inf) if value is None else bounds(value) for value in values]
        return estimate(*map(max if self.function == "max" else min, zip(*ends, strict=True)))
