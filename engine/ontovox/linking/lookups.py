"""Look-up tables joined to the ontology and the plan's items: which rows fit what has been said."""

from collections.abc import Iterable, Mapping
from dataclasses import fields, replace
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from ontovox.errors import OntovoxError, Problems, unknown
from ontovox.linking.criteria import (
    EXTREMES,
    NOW,
    OUTSIDE,
    WITHIN,
    Bound,
    Criterion,
    Filter,
    Moment,
    NoneOf,
    Opaque,
    is_check,
    number_in,
    read_clock,
)
from ontovox.linking.streets import Streets
from ontovox.meaning import Value
from ontovox.ontology import Ontology
from ontovox.plan.conditions import Constant, Equal, Name
from ontovox.plan.items import Item
from ontovox.plan.lookups import DISTANCE, NAME, ROUTE, SYNONYMS, Row, Sheet
from ontovox.plan.model import Action, Plan
from ontovox.plan.templates import placeholders
from ontovox.plan.weekly_hours import read_hours


def with_table_values(item: Item, plan: Plan, ontology: Ontology, problems: Problems) -> Item:
    """A choice from a table is among its rows' names, a column's values, or the kinds that a column may hold."""
    if not item.table or item.table in plan.unreadable:
        return item
    with problems.caught():
        if item.table not in plan.lookups:
            raise OntovoxError(unknown("look-up table", item.table, plan.lookups), item.place)
        sheet = plan.lookups[item.table]
        if item.column not in sheet.columns:
            raise OntovoxError(unknown("column", item.column, sheet.columns), item.place)
        sheet = sheet.with_decimal_points([item.column])
        names = _values_in(sheet, item.column, ontology)
        quoted = _quoted_values(item.name, plan)
        names = {quoted.get(value.casefold(), value): own for value, own in names.items()}
        plain = item.column != NAME and item.column not in sheet.kinds
        of_numbers = sheet.is_of_numbers(item.column)
        of_times = plain and any(read_hours([value]) for value in names)
        synonyms = names | dict.fromkeys((WITHIN, OUTSIDE) if of_times else (), ())
        spelling = {value.casefold(): value for value in synonyms}
        for value, more in item.value_synonyms.items():
            if value.casefold() in spelling:
                synonyms[spelling[value.casefold()]] += more
            else:
                problems.error(unknown("value", value, synonyms), item.place)
        own = {field.name: getattr(item, field.name) for field in fields(item)}
        own |= {"values": tuple(names), "value_synonyms": synonyms, "of_numbers": of_numbers, "of_times": of_times}
        return Filter(**own)
    return item


def _values_in(sheet: Sheet, column: str, ontology: Ontology) -> dict[str, tuple[str, ...]]:
    """Each with its synonyms."""
    if column == NAME:
        return {row.cells[NAME]: tuple(row.parts(SYNONYMS)) for row in sheet.rows}
    if column in sheet.kinds:
        kinds = list(ontology.descendants(ontology.find(sheet.kinds[column], sheet.place)))[1:]
        return {ontology[kind].label: ontology[kind].synonyms + ontology[kind].related for kind in kinds}
    written = [part for row in sheet.rows for part in row.parts(column)]
    first = {part.casefold(): part for part in reversed(written)}
    return {first[part.casefold()]: () for part in written}


def _quoted_values(name: str, plan: Plan) -> dict[str, str]:
    """The values that conditions compare an item with. Their case holds, however the table is saved."""
    conditions = [condition for task in plan.tasks.values() for condition in task.conditions()]
    conditions += [item.derive for item in plan.items.values() if item.derive]
    tests = (part for condition in conditions for part in condition.expression.walk() if isinstance(part, Equal))
    sides = (side for test in tests if Name(name) in test.parts() for side in test.parts())
    return {
        side.value.casefold(): side.value
        for side in sides
        if isinstance(side, Constant) and isinstance(side.value, str)
    }


def _numbers(parts: Iterable[str]) -> list[float]:
    return [number for part in parts if (number := number_in(part)) is not None]


class Found(NamedTuple):
    sure: list[str]
    possible: list[str]
    """Rows that only an empty cell keeps from being sure."""


class Lookups:
    def __init__(self, plan: Plan, ontology: Ontology, problems: Problems) -> None:
        self._plan, self._ontology = plan, ontology
        linked = {name: item for name, item in plan.items.items() if item.table and item.values}
        sheets = {
            table: sheet.with_decimal_points({item.column for item in linked.values() if item.table == table})
            for table, sheet in plan.lookups.items()
        }
        self.rows = {
            name: dict(zip(item.values, sheets[item.table].rows, strict=True))
            for name, item in linked.items()
            if item.column == NAME
        }
        """For each item that names a row, the rows by name."""
        self.filters: dict[str, dict[str, str]] = {}
        """For each such item, the items that narrow it down, each with the column that it tests."""
        for name in self.rows:
            table = linked[name].table
            own = {other: item.column for other, item in linked.items() if item.table == table and item.column != NAME}
            joined = {c: c for c in plan.lookups[table].columns if c in self.rows and linked[c].table != table}
            self.filters[name] = own | joined
        self._concepts: dict[str, str] = {}
        for sheet in plan.lookups.values():
            for row in sheet.rows:
                for column, root in sheet.kinds.items():
                    with problems.caught():
                        self._link_kinds(row, column, ontology.find(root, sheet.place))

    def _link_kinds(self, row: Row, column: str, root: str) -> None:
        for part in row.parts(column):
            concept = self._concepts[part] = self._ontology.find(part, row.place)
            if not self._ontology.is_a(concept, root):
                raise OntovoxError(f"{part!r} is not a kind of {self._ontology[root].label!r}", row.place)

    @cached_property
    def streets(self) -> Streets:
        assert self._plan.routes
        return Streets(self._plan.routes.links)

    @cached_property
    def route_goals(self) -> frozenset[str]:
        """The goals whose answers tell a distance or a route."""
        return frozenset(self.goals_quoting(DISTANCE) + self.goals_quoting(ROUTE))

    def goals_quoting(self, quoted: str) -> list[str]:
        """The goals whose answers about a destination quote this name."""
        routes, questions = self._plan.routes, self._plan.questions
        if not (routes and questions):
            return []
        actions = (t for t in self._plan.tasks.values() if isinstance(t, Action) and t.look_up == routes.destination)
        gates = [action.when.expression for action in actions if action.when and quoted in placeholders(action.say)]
        goals = self._plan.items[questions.goal].values
        return [goal for goal in goals if any(gate.evaluate({questions.goal: goal}) for gate in gates)]

    def wanted(self, item: str, facts: Mapping[str, Value], with_checks: bool = False) -> dict[str, Value]:
        """What has been said that narrows an item down. Nothing said of a destination narrows a starting point."""
        if self._plan.routes and item == self._plan.routes.origin:
            return {}
        said = {name: facts[name] for name in self.filters[item] if facts.get(name) is not None}
        return {name: value for name, value in said.items() if with_checks or not is_check(value)}

    def naming(self, item: str) -> set[str]:
        """The items that stand for a row: the one that names it, and those that give its kind."""
        kinds = self._plan.lookups[self._plan.items[item].table].kinds
        return {item, *(name for name, column in self.filters[item].items() if column in kinds)}

    def sort(self, name: str) -> str:
        """What an item's values are alternatives to: a name and a kind both stand for a row of their table."""
        item = self._plan.items[name]
        return item.table if item.table and item.column in (NAME, *self._plan.lookups[item.table].kinds) else name

    def linked(self, facts: Mapping[str, Value]) -> dict[str, str]:
        """The rows of other tables that the cells of the named rows name."""
        linked: dict[str, str] = {}
        for name, rows in self.rows.items():
            for column in self.filters[name].keys() & self.rows.keys() if facts.get(name) in rows else ():
                cell = rows[facts[name]].cells.get(column, "").casefold()
                linked.update((column, other) for other in self.rows[column] if other.casefold() == cell)
        return linked

    def now(self, facts: Mapping[str, Value]) -> datetime | None:
        return read_clock(facts.get(NOW)) if self.has_clock else None

    @property
    def has_clock(self) -> bool:
        items = self._plan.items
        return (
            NOW in items and items[NOW].external and any(isinstance(i, Filter) and i.of_times for i in items.values())
        )

    def find(self, item: str, wanted: Mapping[str, Value], now: datetime | None = None) -> Found:
        """The most and the least are among the rows that fit everything else."""
        extremes = {name: v for name, v in wanted.items() if isinstance(v, Bound) and v.comparison in EXTREMES}
        verdicts = {
            row: [self.holds(item, row, name, value, now) for name, value in wanted.items() if name not in extremes]
            for row in self.rows[item]
        }
        for name, extreme in extremes.items():
            sure = [row for row, fits in verdicts.items() if all(fits)]
            bound = self._extreme(item, name, extreme, sure)
            for row, fits in verdicts.items():
                fits.append(self.holds(item, row, name, bound))
        found = Found([], [])
        for row, fits in verdicts.items():
            if False not in fits:
                (found.possible if None in fits else found.sure).append(row)
        return found

    def _extreme(self, item: str, name: str, extreme: Bound, among: Iterable[str]) -> Bound:
        parts = (part for row in among for part in self.rows[item][row].parts(self.filters[item][name]))
        number = EXTREMES[extreme.comparison](_numbers(parts), default=0.0)
        return replace(extreme, comparison="at_least" if extreme.comparison == "most" else "at_most", number=number)

    def cases(self, item: str, row: str, name: str, moment: Moment, now: datetime | None) -> dict[str, bool]:
        spans = read_hours(self.rows[item][row].parts(self.filters[item][name]))
        return moment.cases(spans, now) if spans else {}

    def holds(self, item: str, row: str, name: str, value: str | Criterion, now: datetime | None = None) -> bool | None:
        """Whether a row fits one filter; None if its cell cannot say."""
        if isinstance(value, Opaque):
            return None
        column = self.filters[item][name]
        parts = self.rows[item][row].parts(column)
        if isinstance(value, NoneOf):
            each = {self.holds(item, row, name, one, now) for one in value.excluded}
            fits = True if True in each else None if None in each else False
        elif isinstance(value, Moment):
            cases = set(self.cases(item, row, name, value, now).values())
            # "Not on Monday or Tuesday" rules out a row that has either day.
            is_any = value.denied and len(value.windows) == 1
            fits = any(cases) if len(cases) == 1 or (cases and is_any) else None
        elif isinstance(value, Bound):
            bound = self._extreme(item, name, value, self.rows[item]) if value.comparison in EXTREMES else value
            numbers = _numbers(parts)
            fits = any(map(bound.admits, numbers)) or (False if parts and len(numbers) == len(parts) else None)
        else:
            is_kind = column in self._plan.lookups[self._plan.items[item].table].kinds
            fits = self._fits(parts, value.value if isinstance(value, Criterion) else value, is_kind)
        return not fits if fits is not None and isinstance(value, Criterion) and value.denied else fits

    def _fits(self, parts: list[str], value: str, is_kind: bool) -> bool | None:
        if not is_kind:
            return value.casefold() in map(str.casefold, parts) if parts else None
        ontology, concepts = self._ontology, [self._concepts[part] for part in parts]
        if any(ontology[wider].label == value for concept in concepts for wider in ontology.ancestors(concept)):
            return True
        # A row that is only said to be a shop may yet be a bookshop.
        vaguer = any(ontology.is_a(kind, concept) for kind in ontology.named(value) for concept in concepts)
        return None if vaguer or not parts else False
