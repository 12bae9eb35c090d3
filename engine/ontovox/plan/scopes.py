"""What conditions see: the facts, collections with their members' derived items, tables, and derived data."""

import math
from collections.abc import Hashable, Iterable, Iterator, Mapping

from ontovox.meaning import Facts, Value
from ontovox.plan.aggregates import Members, MemberScope, reads_clock
from ontovox.plan.conditions import OneOf, Scope, bounds
from ontovox.plan.items import Item, ItemType
from ontovox.plan.kinship import BOTH_SIDES
from ontovox.plan.members import DEGREE, RELATION, SEX, SIDE, Member, Roster
from ontovox.plan.memo import Memo
from ontovox.plan.model import Plan
from ontovox.plan.rough_dates import days_of
from ontovox.plan.scales import Score, scoring_key

Path = tuple[int | str, ...]
"""Where in a collection: (0, "windows", 1, "width"). The empty path is the collection's own question."""
_SIMPLE = frozenset({type(None), bool, int, float, str})


def _likeness(value: Value) -> Hashable:
    """Equal for values that no condition could tell apart. A value of any other kind is like nothing else."""
    kind = type(value)
    if kind is Member:
        return tuple(zip(value, map(_likeness, value.values()), strict=True))
    if kind is Roster or kind is list:
        return kind, kind is Roster and value.is_open, *map(_likeness, value)
    return (kind, value) if kind in _SIMPLE else object()


def _adds_scores(plan: Plan) -> bool:
    return any(type(part) is Score for each in plan.conditions() for part in each.expression.walk())


def _watched(plan: Plan) -> set[str]:
    """The items behind conditions that are tested while a collection is still being told."""
    gates = [gate for task in plan.tasks.values() for gate in (task.when, *task.watches()) if gate]
    checks = [rule.when for item in plan.items.values() if not item.members for rule in item.impossible]
    return {name for condition in gates + checks for name in plan.inputs(condition)}


class Scopes:
    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._collections = {name: item for name, item in plan.items.items() if item.members}
        self._derived = {name: item.derive for name, item in plan.items.items() if item.derive}
        self._given = {**plan.tables, **{n: item.default for n, item in plan.items.items() if item.default is not None}}
        self._scores = _adds_scores(plan)
        self._given |= self._scorings(plan.items)
        self._inputs = {name: set(plan.inputs(derive)) for name, derive in self._derived.items()}
        self._derived_from: dict[str, list[tuple[int, str]]] = {}
        for position, (name, inputs) in enumerate(self._inputs.items()):
            for source in (name, *inputs):
                self._derived_from.setdefault(source, []).append((position, name))
        self._members_derived = {
            path: {name: member.derive.expression for name, member in item.members.items() if member.derive}
            for path, item in plan.all_items().items()
        }
        self._watched = _watched(plan)
        is_dated = any(reads_clock(each) for derived in self._members_derived.values() for each in derived.values())
        self._member_scopes = None if is_dated else Memo()

    def _scorings(self, items: Mapping[str, Item]) -> Facts:
        return {scoring_key(name): item.scoring for name, item in items.items()} if self._scores else {}

    def unfinished(self, facts: Facts, final: bool) -> list[str]:
        """The collections that have members, and questions still to come."""
        if final or not self._collections:
            return []
        begun = (name for name, item in self._collections.items() if facts.get(name) is not None and not item.rest_of)
        return [name for name in begun if facts[name].asking or self.next_question(name, facts[name]) is not None]

    def build(self, facts: Facts, unfinished: list[str], derived: Facts) -> Scope:
        """Derived values that are worth showing go into `derived`."""
        if not (self._collections or self._derived or self._given):
            return facts
        scope = {**self._given, **facts}
        self._fill(scope, facts, self._collections, self._derived, unfinished, derived)
        return scope

    def revise(self, scope: Facts, facts: Facts, changed: set[str], unfinished: list[str], derived: Facts) -> None:
        """Bring what `build` gave for other facts up to date."""
        for name in changed:
            if name in facts or name in self._given:
                scope[name] = facts[name] if name in facts else self._given[name]
            else:
                # None would say that it was asked, and is not known.
                scope.pop(name, None)
        if self._collections or self._derived:
            self._derive_again(scope, facts, changed, unfinished, derived)

    def _derive_again(
        self, scope: Facts, facts: Facts, changed: set[str], unfinished: list[str], derived: Facts
    ) -> None:
        stale = sorted({pair for name in changed for pair in self._derived_from.get(name, ())})
        shown = len(derived) - sum(derived.pop(name, None) is not None for _, name in stale)
        self._fill(scope, facts, changed & self._collections.keys(), (name for _, name in stale), unfinished, derived)
        if len(derived) > shown > 0:
            for name in filter(derived.__contains__, self._derived):
                derived[name] = derived.pop(name)

    def _fill(
        self,
        scope: Facts,
        facts: Facts,
        collections: Iterable[str],
        derivable: Iterable[str],
        unfinished: list[str],
        derived: Facts,
    ) -> None:
        for name in collections:
            needed = name not in unfinished or name in self._watched
            scope[name] = self._members(self._collections[name], facts.get(name), self._plan.tables) if needed else None
        for name in derivable:
            value = scope[name] = self._derived[name].expression.evaluate(scope)
            bounded = type(value) is not list or all(map(math.isfinite, bounds(value)))
            if (
                value is not None
                and not isinstance(value, OneOf)
                and bounded
                and self._inputs[name].isdisjoint(unfinished)
            ):
                derived[name] = value

    def unanswered(self, names: Iterable[str], scope: Scope) -> tuple[str, ...]:
        """The items behind some names that are unknown, and may be derived."""
        waiting, seen = list(names)[::-1], dict[str, None]()
        while waiting:
            if (name := waiting.pop()) not in seen:
                seen[name] = None
                if name in self._derived:
                    waiting += list(self._derived[name].expression.blocking(scope))[::-1]
        return tuple(name for name in seen if name not in self._derived)

    def next_question(self, name: str, roster: Roster) -> Path | None:
        """The first item of a member that is unanswered and worth asking, or else "anyone else?" if that is due."""
        return next(self._questions(self._collections[name], roster, self._plan.tables), None)

    def _questions(self, item: Item, roster: Roster, outer: Scope) -> Iterator[Path]:
        for position, member in enumerate(roster):
            scope = None
            for name, part in item.members.items():
                nested = member.get(name) if part.members else None
                if part.derive or name == item.said_as or (name in member and nested is None):
                    continue
                scope = scope or self.of_member(item, member, outer)
                if nested is not None:
                    yield from ((position, name, *path) for path in self._questions(part, nested, scope))
                elif self._worth_asking(part, scope):
                    yield (position, name)
        if roster.asking:
            yield ()

    @staticmethod
    def _worth_asking(item: Item, scope: Scope) -> bool:
        if item.type is ItemType.SIDE and (scope[SIDE] or not scope.get(RELATION)):
            return False
        if item.name == SEX and DEGREE in scope and (scope[SEX] or not scope.get(RELATION)):
            return False
        return not item.when or item.when.expression.evaluate(scope) is not False

    def of_member(self, item: Item, member: Member, outer: Scope | None = None) -> MemberScope:
        """To read only. Each turn looks at every member several times, though it changes few, so the scope is kept."""
        outer, kept = outer or self._plan.tables, self._member_scopes
        if kept is None or outer is not self._plan.tables:
            return self._worked_out(item, member, outer)
        key = item.path, _likeness(member)
        scope: MemberScope | None = kept.get(key)
        if scope is None:
            scope = self._worked_out(item, member, outer)
            kept.keep(key, scope, 6 * len(scope) + len(str(key)))
        return scope

    def _worked_out(self, item: Item, member: Member, outer: Scope) -> MemberScope:
        scope = MemberScope(outer)
        scope.path, scope.derived = item.path, self._members_derived[item.path]
        scope.update({name: member.get(name) for name in item.members}, **self._scorings(item.members))
        for name in item.dates:
            scope[name] = scope[name] and (days_of(scope[name]) or scope[name])
        for name in item.life:
            scope[name] = member.get(name)
        if scope.get(item.said_as):
            scope[item.said_as] = scope[item.said_as].strip().casefold()
        if item.is_family:
            kin = member.kin
            scope[DEGREE], scope[SEX] = (kin.degree, kin.sex) if kin else ([1, 3], None)
            scope[SIDE] = (kin.side if kin.has_side else BOTH_SIDES) if kin else member.get(SIDE)
        for name, part in item.members.items():
            if part.members:
                scope[name] = self._members(part, member.get(name), scope)
        for name, expression in scope.derived.items():
            scope[name] = expression.evaluate(scope)
        return scope

    def _members(self, item: Item, roster: Value, outer: Scope) -> Members | None:
        if roster is None:
            return None
        return Members([self.of_member(item, member, outer) for member in roster], roster.is_open)
