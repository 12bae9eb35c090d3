"""Argumentation: which candidates the facts allow, and why."""

import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress, pairwise
from operator import is_not
from typing import NamedTuple, cast

from ontovox.meaning import UNDECIDED, Value
from ontovox.plan.aggregates import reads_clock
from ontovox.plan.conditions import (
    Binary,
    Constant,
    Expression,
    Name,
    OneOf,
    Scope,
    Selection,
    between,
    bounds,
    is_exact,
)
from ontovox.plan.items import Item, ItemType
from ontovox.plan.memo import Memo
from ontovox.plan.model import Argument, Choose, Decision
from ontovox.plan.standings import Holds, Standing, contenders_of, weigh

MAX_CASES = 500
"""How many ways of filling in missing answers are tried before a doubtful candidate is left as possible."""
MAX_WEIGHINGS = 200_000
"""The same, in arguments weighed over all of a decision's candidates."""
_SIMPLE = frozenset({type(None), bool, int, float, str})


@dataclass(frozen=True, slots=True)
class Verdict:
    decision: Decision
    possible: tuple[str | None, ...]
    """The candidates that some answers to the missing items would choose, in priority order; None is no candidate."""
    arguments: tuple[Argument, ...]
    """Every argument that is known to hold."""
    support: Mapping[str, Value]
    """Each candidate's net support: a number, or a range while answers are missing."""
    missing: tuple[str, ...]
    selection: Selection | None = None
    """What a decision that chooses every recommended candidate has chosen."""

    @property
    def outcome(self) -> str | list[str] | None:
        if self.selection is not None:
            return UNDECIDED if self.selection.undecided else list(self.selection)
        return self.possible[0] if len(self.possible) == 1 else UNDECIDED

    @property
    def at_least(self) -> str | None:
        """The lowest priority that the outcome can still have, where that assures anything.

        The fall-back assures nothing, and candidates that are chosen by support have no order.
        """
        if self.selection is not None:
            least = next(iter(self.selection), None)
        else:
            least = None if self.decision.by_support and len(self.possible) > 1 else self.possible[-1]
        return next((c.name for c in self.decision.candidates if c.name == least and not c.otherwise), None)

    @property
    def value(self) -> Value:
        """What the decision's name stands for in later conditions."""
        if self.selection is not None:
            return self.selection
        return (self.possible[0] or "") if len(self.possible) == 1 else OneOf(self.possible)

    def if_applicable(self, missing: list[str]) -> "Verdict":
        """The verdict of a decision that may not apply at all, for want of these answers."""
        if self.selection is not None:
            self.selection.undecided += tuple(self.selection)
            self.selection.clear()
        possible = tuple(dict.fromkeys((*self.possible, None)))
        return replace(self, possible=possible, missing=tuple(dict.fromkeys((*missing, *self.missing))))


class _Case(NamedTuple):
    """The facts, with some missing answers filled in."""

    scope: Scope
    holds: Holds


class Decider:
    """Judges one decision. It tries the missing answers both ways, so "30 or over" or "under 30" is certain."""

    def __init__(self, decision: Decision, items: Mapping[str, Item], memo: Memo | None = None) -> None:
        self._decision = decision
        self._memo = Memo() if memo is None else memo
        self._items = items
        parts = [part for argument in decision.arguments() for part in argument.when.expression.walk()]
        self._cuts = _compared_values(parts)
        # `known(x)` asks about the record as it is, so trying values for x would change the question.
        self._fixed = {name for part in parts if part.reads_ignorance for name in part.names()}
        self._arguments = {id(argument): argument.when for argument in decision.arguments()}
        self._candidates = [(candidate, list(map(id, candidate.arguments))) for candidate in decision.candidates]
        self._all_readers: dict[str, list[int]] = {}
        for key, when in self._arguments.items():
            for name in when.names:
                self._all_readers.setdefault(name, []).append(key)
        self._readers = {name: keys for name, keys in self._all_readers.items() if self._can_try(name)}
        """For each name that values can be tried for, the arguments that read it."""
        self._triable = {key for keys in self._readers.values() for key in keys}
        self._dated = {key for key, when in self._arguments.items() if reads_clock(when.expression)}
        self._latest: tuple[list[Value], Holds] | None = None
        self._size = 2 * len(self._arguments) + 6 * len(decision.candidates)
        """Roughly how many references a verdict and its pattern hold."""

    def _can_try(self, name: str) -> bool:
        item = self._items.get(name)
        whole = item and (item.members or item.derive or item.type is ItemType.MULTIPLE)
        return name not in self._fixed and not whole

    def judge(self, scope: Scope) -> Verdict:
        if self._decision.choose is not Choose.ALL:
            return self._judge(scope)
        apart = {name: decider._judge(scope) for name, decider in self._each.items()}
        selection = Selection(name for name, verdict in apart.items() if verdict.outcome == name)
        selection.undecided = tuple(name for name, verdict in apart.items() if verdict.outcome == UNDECIDED)
        fallback = [c.name for c in self._decision.candidates if c.otherwise and not selection]
        if selection.undecided:
            selection.undecided += tuple(fallback)
        else:
            selection += fallback
        return Verdict(
            decision=self._decision,
            possible=(*selection, *selection.undecided),
            arguments=tuple(argument for verdict in apart.values() for argument in verdict.arguments),
            support={name: verdict.support[name] for name, verdict in apart.items()},
            missing=tuple(dict.fromkeys(name for verdict in apart.values() for name in verdict.missing)),
            selection=selection,
        )

    @cached_property
    def _each(self) -> dict[str, "Decider"]:
        argued = (candidate for candidate in self._decision.candidates if not candidate.otherwise)
        return {c.name: Decider(replace(self._decision, candidates=(c,)), self._items, self._memo) for c in argued}

    def _holds(self, scope: Scope) -> Holds:
        """An argument that reads the very values that it read last time is not worked out again."""
        values, latest = list(map(scope.get, self._all_readers)), self._latest
        stale: Iterable[int] = self._arguments
        if latest:
            stale = self._dated.union(*compress(self._all_readers.values(), map(is_not, values, latest[0])))
        holds = latest[1].copy() if latest else {}
        for key in stale:
            holds[key] = self._arguments[key].expression.evaluate(scope)
        self._latest = values, holds
        return holds

    def _judge(self, scope: Scope) -> Verdict:
        """Which arguments hold usually settles the verdict. If not, the values that the open ones read do."""
        holds = self._holds(scope)
        pattern = (self, *holds.values())
        known: Verdict | list[str] | None = self._memo.get(pattern)
        if known is None:
            standings = self._standings(holds)
            if len(self._names(*contenders_of(self._decision, standings))) == 1:
                known = self._verdict(_Case(scope, holds), standings)
            else:
                known = sorted({name for each in standings for argument in each.open for name in argument.when.names})
            self._memo.keep(pattern, known, self._size)
        if isinstance(known, Verdict):
            return known
        values = list(map(scope.get, known))
        if self._dated or not _SIMPLE.issuperset(map(type, values)):
            return self._verdict(_Case(scope, holds), self._standings(holds))
        key = (pattern, *values)
        if (verdict := self._memo.get(key)) is None:
            verdict = self._verdict(_Case(scope, holds), self._standings(holds))
            self._memo.keep(key, verdict, self._size + len(values))
        return cast(Verdict, verdict)

    def _standings(self, holds: Holds) -> list[Standing]:
        standings = []
        for candidate, keys in self._candidates:
            pattern = (self, candidate.name, *map(holds.__getitem__, keys))
            if (standing := self._memo.get(pattern)) is None:
                self._memo.keep(pattern, standing := weigh(candidate, holds), 2 * len(pattern))
            standings.append(standing)
        return standings

    def _verdict(self, case: _Case, standings: list[Standing]) -> Verdict:
        contenders, certain = contenders_of(self._decision, standings)
        possible = self._names(contenders, certain)
        if len(possible) > 1:
            seen = self._at_extremes(case)
            tries = min(MAX_CASES, MAX_WEIGHINGS // (len(possible) * (len(standings) + len(self._arguments))))
            possible = [name for name in possible if [name] in seen or self._can_choose(name, case, tries)]
        deciding = [standing for standing in contenders if standing.candidate.name in possible]
        if not self._decision.by_support:
            deciding = [standing for standing in deciding if standing.candidate.name != possible[-1]]
        return Verdict(
            decision=self._decision,
            possible=tuple(possible),
            arguments=tuple(argument for standing in standings for argument in standing.holding),
            support={standing.candidate.name: between(standing.least, standing.most) for standing in standings},
            missing=tuple(dict.fromkeys(_blocking(deciding, case.scope))) if len(possible) > 1 else (),
        )

    @staticmethod
    def _names(contenders: list[Standing], certain: bool) -> list[str | None]:
        names: list[str | None] = [standing.candidate.name for standing in contenders]
        return names if certain else [*names, None]

    def _filled(self, case: _Case, values: Scope) -> _Case:
        scope, holds = {**case.scope, **values}, case.holds.copy()
        for key in {key for name in values for key in self._readers[name] if holds[key] is None}:
            holds[key] = self._arguments[key].expression.evaluate(scope)
        return _Case(scope, holds)

    def _contest(self, case: _Case) -> tuple[list[Standing], list[str | None]]:
        contenders, certain = contenders_of(self._decision, self._standings(case.holds))
        return contenders, self._names(contenders, certain)

    def _at_extremes(self, case: _Case) -> list[list[str | None]]:
        """What is possible with every missing answer at its lowest, and at its highest. It spares most searches."""
        missing = (name for name in self._readers if not is_exact(case.scope.get(name)))
        splits = {name: values for name in missing if (values := self._split(name, case.scope.get(name)))}
        extremes = ({name: values[end] for name, values in splits.items()} for end in (0, -1))
        return [self._contest(self._filled(case, values))[1] for values in extremes]

    def _can_choose(self, wanted: str | None, known: _Case, tries: int) -> bool:
        waiting: list[tuple[_Case, Scope]] = [(known, {})]
        for _ in range(tries):
            if not waiting:
                return False
            case = self._filled(*waiting.pop())
            contenders, possible = self._contest(case)
            if wanted not in possible:
                continue
            if len(possible) == 1:
                return True
            triable = (a for standing in contenders for a in standing.open if id(a) in self._triable)
            names = (name for argument in triable for name in argument.when.expression.blocking(case.scope))
            splits = ((name, self._split(name, case.scope.get(name))) for name in names if name in self._readers)
            name, values = next((split for split in splits if split[1]), ("", []))
            if not values:
                return True
            waiting += [(case, {name: value}) for value in values]
        return True

    def _split(self, name: str, value: Value) -> list[Value]:
        """The cases that a missing or rough value falls into; none if it cannot be narrowed."""
        item = self._items.get(name)
        if isinstance(value, OneOf):
            return [option or "" for option in value.options]
        if item is None or item.takes_unlisted:
            return []
        if not item.is_numeric:
            return [False, True] if item.type is ItemType.FINDING else list(item.values)
        low, high = item.range if value is None else bounds(value)
        cuts = [cut for cut in self._cuts.get(name, ()) if low <= cut <= high]
        whole = item.type is ItemType.INTEGER
        starts = {low}
        for cut in cuts:
            starts |= {math.ceil(cut), math.floor(cut) + 1} if whole else {cut, math.nextafter(cut, math.inf)}
        edges = sorted(start for start in starts if start <= high)
        pieces = [between(a, b - 1 if whole else math.nextafter(b, -math.inf)) for a, b in pairwise(edges)]
        pieces.append(between(edges[-1], high))
        return pieces if pieces != [value] else []


def _compared_values(parts: list[Expression]) -> dict[str, set[float]]:
    """For each name, the constants that it is compared with. They cut its range into the cases to try."""
    cuts: dict[str, set[float]] = {}
    for part in parts:
        for one, other in (part.parts(), part.parts()[::-1]) if isinstance(part, Binary) else ():
            if isinstance(one, Name) and isinstance(other, Constant):
                cuts.setdefault(one.name, set()).add(other.value)
    return cuts


def _blocking(standings: list[Standing], scope: Scope) -> Iterator[str]:
    for standing in standings:
        for argument in standing.open:
            yield from argument.when.expression.blocking(scope)
