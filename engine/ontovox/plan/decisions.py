"""Argumentation: which candidates the facts allow, and why."""

import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress, pairwise
from operator import is_not
from typing import NamedTuple

from ontovox.meaning import UNDECIDED, Value
from ontovox.plan.aggregates import reads_clock
from ontovox.plan.conditions import Binary, Constant, Name, OneOf, Scope, Selection, between, bounds, is_exact
from ontovox.plan.items import Item, ItemType
from ontovox.plan.model import Argument, Candidate, Choose, Decision, Stance

MAX_CASES = 500
"""How many ways of filling in missing answers are tried before a doubtful candidate is left as possible."""
MAX_WEIGHINGS = 200_000
"""The same, in arguments weighed over all of a decision's candidates."""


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


@dataclass(slots=True)
class _Standing:
    """One candidate's case under some facts."""

    candidate: Candidate
    least: float
    most: float
    recommended: bool | None
    holding: list[Argument]
    open: list[Argument]


class _Case(NamedTuple):
    """The facts, with some missing answers filled in."""

    scope: Scope
    holds: dict[int, bool | None]
    """Whether each argument holds, by its id."""


def _weigh(candidate: Candidate, case: _Case) -> _Standing:
    least = most = 0.0
    holding: list[Argument] = []
    unsettled: list[Argument] = []
    excluded: bool | None = False
    for argument in candidate.arguments:
        holds = case.holds[id(argument)]
        if holds is False:
            continue
        (holding if holds else unsettled).append(argument)
        if argument.stance is Stance.EXCLUDING:
            excluded = excluded or holds
        elif argument.stance is Stance.AGAINST:
            least, most = least - argument.weight, most - (argument.weight if holds else 0)
        else:
            weight = math.inf if argument.stance is Stance.CONFIRMING else argument.weight
            least, most = least + (weight if holds else 0), most + weight
    least, most = round(least, 9), round(most, 9)
    needed = math.nextafter(0, 1) if candidate.threshold is None else candidate.threshold
    if candidate.otherwise:
        needed = -math.inf
    recommended: bool | None = None
    if excluded or most < needed:
        recommended = False
    elif least >= needed and excluded is False:
        recommended = True
    return _Standing(candidate, least, most, recommended, holding, unsettled)


def _contenders(decision: Decision, standings: list[_Standing]) -> tuple[list[_Standing], bool]:
    """The candidates not yet beaten, and whether one of them is sure to be chosen."""
    alive = sorted((s for s in standings if s.recommended is not False), key=lambda s: s.candidate.otherwise)
    sure = [standing for standing in alive if standing.recommended]
    if not sure:
        return alive, False
    if not decision.by_support or sure[0].candidate.otherwise:
        return alive[: alive.index(sure[0]) + 1], True
    argued = [standing for standing in alive if not standing.candidate.otherwise]
    best = max((standing for standing in sure if standing in argued), key=lambda standing: standing.least)
    rank = argued.index(best)
    return [s for i, s in enumerate(argued) if s.most > best.least or (s.most == best.least and i <= rank)], True


class Decider:
    """Judges one decision. It tries the missing answers both ways, so "30 or over" or "under 30" is certain."""

    def __init__(self, decision: Decision, items: Mapping[str, Item]) -> None:
        self._decision = decision
        self._items = items
        self._cuts: dict[str, set[float]] = {}
        for argument in decision.arguments():
            for part in argument.when.expression.walk():
                for one, other in (part.parts(), part.parts()[::-1]) if isinstance(part, Binary) else ():
                    if isinstance(one, Name) and isinstance(other, Constant):
                        self._cuts.setdefault(one.name, set()).add(other.value)
        # `known(x)` asks about the record as it is, so trying values for x would change the question.
        self._fixed = {
            name
            for argument in decision.arguments()
            for part in argument.when.expression.walk()
            if part.reads_ignorance
            for name in part.names()
        }
        self._arguments = {id(argument): argument.when for argument in decision.arguments()}
        self._all_readers: dict[str, list[int]] = {}
        for key, when in self._arguments.items():
            for name in when.names:
                self._all_readers.setdefault(name, []).append(key)
        self._readers = {name: keys for name, keys in self._all_readers.items() if self._can_try(name)}
        """For each name that values can be tried for, the arguments that read it."""
        self._triable = {key for keys in self._readers.values() for key in keys}
        self._dated = {key for key, when in self._arguments.items() if reads_clock(when.expression)}
        self._latest: tuple[list[Value], dict[int, bool | None]] | None = None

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
        return {c.name: Decider(replace(self._decision, candidates=(c,)), self._items) for c in argued}

    def _holds(self, scope: Scope) -> dict[int, bool | None]:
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
        case = _Case(scope, self._holds(scope))
        standings = [_weigh(candidate, case) for candidate in self._decision.candidates]
        contenders, certain = _contenders(self._decision, standings)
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
            missing=tuple(dict.fromkeys(_blocking(deciding, scope))) if len(possible) > 1 else (),
        )

    @staticmethod
    def _names(contenders: list[_Standing], certain: bool) -> list[str | None]:
        names: list[str | None] = [standing.candidate.name for standing in contenders]
        return names if certain else [*names, None]

    def _filled(self, case: _Case, values: Scope) -> _Case:
        scope, holds = {**case.scope, **values}, case.holds.copy()
        for key in {key for name in values for key in self._readers[name] if holds[key] is None}:
            holds[key] = self._arguments[key].expression.evaluate(scope)
        return _Case(scope, holds)

    def _contest(self, case: _Case) -> tuple[list[_Standing], list[str | None]]:
        contenders, certain = _contenders(self._decision, [_weigh(each, case) for each in self._decision.candidates])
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


def _blocking(standings: list[_Standing], scope: Scope) -> Iterator[str]:
    for standing in standings:
        for argument in standing.open:
            yield from argument.when.expression.blocking(scope)
