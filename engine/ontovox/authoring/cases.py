"""Runs a plan over a table of cases."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import asdict
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, NamedTuple

from ontovox.api import Domain, load
from ontovox.authoring.case_sheets import Report, Sheet
from ontovox.authoring.case_tables import Row, Table, json_value, read_table
from ontovox.authoring.columns import EXPECTED, ID, Columns
from ontovox.errors import OntovoxError, unknown
from ontovox.files.notation import DATE_ORDERS, DECIMAL_MARKS, Notation
from ontovox.linking import DomainModel
from ontovox.meaning import Value
from ontovox.plan.items import Item, ItemType
from ontovox.plan.model import Plan
from ontovox.scripts.playback import expected_outcome, outcome_names
from ontovox.scripts.written import as_words, figures_of, typed

_REPEATED = frozenset({str, bool, int, type(None)})
"""The types of cell that are read once however often they come."""
_shared_dict = lru_cache(maxsize=4096)(asdict)


class RowDecider:
    """Decides the rows of one table. `notations` says how each item's column is written, in the plan's order."""

    def __init__(self, domain: Domain, notations: Mapping[str, Notation]) -> None:
        self._domain, self._notations = domain, notations
        model = domain.model
        readers = {name: partial(_value, model.items[name], notation, model) for name, notation in notations.items()}
        self._readers = [(name, read, lru_cache(1024, typed=True)(read)) for name, read in readers.items()]
        self._expected = lru_cache(1024)(partial(_expected, model.plan))

    def __reduce__(self) -> tuple[Callable[..., "RowDecider"], tuple[Any, ...]]:
        """A domain cannot be sent to another process, which therefore loads its own."""
        return _reopened, (self._domain.model.plan.path, self._notations)

    def report(self, row: Row) -> Report:
        try:
            return self._report(row)
        except OntovoxError as error:
            raise OntovoxError(error.cause, error.place or row.place) from error

    def _report(self, row: Row) -> Report:
        cells = row.cells
        values = {
            name: recall(cell) if type(cell) in _REPEATED else read(cell)
            for name, read, recall in self._readers
            if (cell := cells.get(name, "")) != ""
        }
        result, expected = self._domain.decide(values), _filled(row, EXPECTED)
        if expected is not None:
            expected = self._expected(tuple(as_words(expected)) if isinstance(expected, list) else str(expected))
        return {
            "line": row.place.line,
            "id": _filled(row, ID),
            "outcome": result.outcome,
            "expected": expected if expected is None or len(expected) > 1 else next(iter(expected), "none"),
            "matches": None if expected is None else expected == outcome_names(result.outcome),
            "facts": result.facts,
            "reasons": list(map(_shared_dict, result.reasons)),
            "missing": list(result.missing),
            "possible": list(result.possible),
            "advice": list(result.advice),
            "other": row.other,
        }


def _reopened(plan: Path, notations: Mapping[str, Notation]) -> RowDecider:
    return RowDecider(load(plan, readers=()), notations)


class Cases(NamedTuple):
    """A table that has been read, and is ready to be decided."""

    rows: list[Row]
    decider: RowDecider
    sheet: Sheet
    notes: list[str]


class Decided(NamedTuple):
    rows: list[Report]
    notes: list[str]


def decide_cases(domain: Domain, path: Path, **options: Any) -> Decided:
    """In this process. The options are those of `read_cases`."""
    cases = read_cases(domain, path, **options)
    return Decided(list(map(cases.decider.report, cases.rows)), cases.notes)


def read_cases(
    domain: Domain,
    path: Path,
    renamed: Mapping[str, str] | None = None,
    ignored: Iterable[str] = (),
    decimal: str = "",
    dates: str = "",
) -> Cases:
    """`renamed` gives a column's item. `decimal` and `dates` settle what could be read two ways."""
    for kind, option, allowed in (("decimal mark", decimal, DECIMAL_MARKS), ("date order", dates, DATE_ORDERS)):
        if option and option not in allowed:
            raise OntovoxError(unknown(kind, option, allowed))
    items = domain.model.items
    table = read_table(path, Columns(domain.model, renamed or {}, ignored))
    roles, given = set[str](), Notation(decimal, dates, "give --dates dmy or --dates mdy")
    for row in table.rows:
        roles.update(row.cells)
    notations = {name: _notation(item, given, table) for name, item in items.items() if name in roles}
    if absent := [name for name, item in items.items() if name not in roles and not (item.derive or item.detail_of)]:
        table.notes.append(f"These items have no column, and count as unknown: {', '.join(absent)}.")
    has_ids, has_expected = (
        role in roles and any(_filled(row, role) is not None for row in table.rows) for role in (ID, EXPECTED)
    )
    sheet = Sheet(has_ids, has_expected, [name for name, item in items.items() if item.derive], table.others)
    return Cases(table.rows, RowDecider(domain, notations), sheet, table.notes)


def _filled(row: Row, role: str) -> Value:
    return None if (cell := row.cells.get(role)) == "" else cell


def _notation(item: Item, given: Notation, table: Table) -> Notation:
    if not (item.is_numeric or item.type is ItemType.DATE):
        return given._replace(decimal=given.decimal or "point")
    texts = {cell for row in table.rows if isinstance(cell := row.cells.get(item.name), str)}
    return given.settled_by(_without_units(item, texts), table.usual_decimal)


def _without_units(item: Item, texts: Iterable[str]) -> Iterator[str]:
    for text in texts:
        # A cell in another currency is reported when its row is read, which knows the line.
        with suppress(OntovoxError):
            yield figures_of(item, text)


def _value(item: Item, notation: Notation, model: DomainModel, cell: Value) -> Value:
    holds_a_list = item.members or item.type is ItemType.MULTIPLE
    if holds_a_list and isinstance(cell, str) and (text := cell.strip()).startswith(("[", "{")):
        try:
            cell, end = json_value(text)
            if end < len(text):
                raise OntovoxError("there is more after the JSON list")
        except OntovoxError as error:
            raise OntovoxError(f"{item.name}: {error.cause}") from error
    return typed(item, cell, notation, model)


def _expected(plan: Plan, cell: str | tuple[str, ...]) -> list[str]:
    if isinstance(cell, tuple):
        return expected_outcome(plan, list(cell))
    try:
        return expected_outcome(plan, [cell.strip()])
    except OntovoxError:
        return expected_outcome(plan, [word.strip(' "') for word in re.split(r"[,;|\[\]]", cell) if word.strip()])
