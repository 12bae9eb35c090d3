"""Look-up tables joined to the ontology and the plan's items: which rows fit what has been said."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from ontovox.errors import OntovoxError, Problems, unknown
from ontovox.linking.streets import Streets
from ontovox.meaning import Value
from ontovox.ontology import Ontology
from ontovox.plan.items import Item
from ontovox.plan.lookups import NAME, SYNONYMS, Row
from ontovox.plan.model import Plan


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
        if item.column == NAME:
            names = {row.cells[NAME]: tuple(row.parts(SYNONYMS)) for row in sheet.rows}
        elif item.column in sheet.kinds:
            kinds = list(ontology.descendants(ontology.find(sheet.kinds[item.column], sheet.place)))[1:]
            names = {ontology[kind].label: ontology[kind].synonyms for kind in kinds}
        else:
            written = [part for row in sheet.rows for part in row.parts(item.column)]
            first = {part.casefold(): part for part in reversed(written)}
            names = {first[part.casefold()]: () for part in written}
        for value in item.value_synonyms.keys() - names.keys():
            problems.error(unknown("value", value, names), item.place)
        synonyms = {value: (*own, *item.value_synonyms.get(value, ())) for value, own in names.items()}
        return replace(item, values=tuple(names), value_synonyms=synonyms)
    return item


class Found(NamedTuple):
    sure: list[str]
    possible: list[str]
    """Rows that only an empty cell keeps from being sure."""


class Lookups:
    def __init__(self, plan: Plan, ontology: Ontology, problems: Problems) -> None:
        self._plan, self._ontology = plan, ontology
        linked = {name: item for name, item in plan.items.items() if item.table and item.values}
        self.rows = {
            name: {row.cells[NAME]: row for row in plan.lookups[item.table].rows}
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

    def wanted(self, item: str, facts: Mapping[str, Value]) -> dict[str, str]:
        """What has been said that narrows an item down. Nothing said of a destination narrows a starting point."""
        if self._plan.routes and item == self._plan.routes.origin:
            return {}
        return {name: facts[name] for name in self.filters[item] if facts.get(name) is not None}

    def find(self, item: str, wanted: Mapping[str, str]) -> Found:
        kinds = self._plan.lookups[self._plan.items[item].table].kinds
        tests = [(self.filters[item][name], value) for name, value in wanted.items()]
        found = Found([], [])
        for name, row in self.rows[item].items():
            fits = [self._fits(row.parts(column), value, column in kinds) for column, value in tests]
            if False not in fits:
                (found.possible if None in fits else found.sure).append(name)
        return found

    def _fits(self, parts: list[str], value: str, is_kind: bool) -> bool | None:
        if not is_kind:
            return value.casefold() in map(str.casefold, parts) if parts else None
        ontology, concepts = self._ontology, [self._concepts[part] for part in parts]
        if any(ontology[wider].label == value for concept in concepts for wider in ontology.ancestors(concept)):
            return True
        # A row that is only said to be a shop may yet be a bookshop.
        vaguer = any(ontology.is_a(kind, concept) for kind in ontology.named(value) for concept in concepts)
        return None if vaguer or not parts else False
