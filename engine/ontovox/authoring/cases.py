"""Runs a plan over a table of cases."""

import csv
import io
import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import asdict
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, NamedTuple

from ontovox.api import Domain, Result
from ontovox.authoring.case_tables import Row, Table, json_value, read_table
from ontovox.authoring.columns import EXPECTED, ID, Columns
from ontovox.errors import OntovoxError, located, unknown
from ontovox.files.notation import DATE_ORDERS, DECIMAL_MARKS, Notation
from ontovox.linking import DomainModel
from ontovox.meaning import Value
from ontovox.plan.items import Item, ItemType
from ontovox.plan.model import Plan
from ontovox.scripts.playback import expected_outcome, outcome_names
from ontovox.scripts.written import as_words, figures_of, typed

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")
# After a semicolon too, where a spreadsheet in many countries starts a new cell.
_FORMULA = re.compile(r'(^|[;,])(?=[\s"]*[=+\-@\uff1d\uff0b\uff0d\uff20])')
_shared_dict = lru_cache(maxsize=4096)(asdict)


class Decided(NamedTuple):
    rows: list[dict[str, Any]]
    notes: list[str]


def decide_cases(
    domain: Domain,
    path: Path,
    renamed: Mapping[str, str] | None = None,
    ignored: Iterable[str] = (),
    decimal: str = "",
    dates: str = "",
) -> Decided:
    """`renamed` gives a column's item. `decimal` and `dates` settle what could be read two ways."""
    for kind, option, allowed in (("decimal mark", decimal, DECIMAL_MARKS), ("date order", dates, DATE_ORDERS)):
        if option and option not in allowed:
            raise OntovoxError(unknown(kind, option, allowed))
    plan = domain.model.plan
    table = read_table(path, Columns(domain.model, renamed or {}, ignored))
    readers = _cell_readers(domain.model, table, Notation(decimal, dates, "give --dates dmy or --dates mdy"))
    if absent := [
        name for name, item in plan.items.items() if name not in readers and not (item.derive or item.detail_of)
    ]:
        table.notes.append(f"These items have no column, and count as unknown: {', '.join(absent)}.")
    order = {name: position for position, name in enumerate(plan.items)}
    rows = []
    table.rows.reverse()
    # Each row is let go once it is decided, which halves the memory that a large table needs.
    while table.rows:
        row = table.rows.pop()
        with located(row.place):
            filled = {name: cell for name, cell in row.cells.items() if not isinstance(cell, str) or cell.strip()}
            names = sorted(filled.keys() & readers.keys(), key=order.__getitem__)
            result = domain.decide({name: readers[name](filled[name]) for name in names})
            rows.append(_report(plan, row._replace(cells=filled), result))
    return Decided(rows, table.notes)


def _cell_readers(model: DomainModel, table: Table, given: Notation) -> dict[str, Callable[[Value], Value]]:
    """For each item that has a column, what reads its cells."""
    texts: dict[str, set[str]] = defaultdict(set)
    for row in table.rows:
        for name, cell in row.cells.items():
            texts[name].add(cell if isinstance(cell, str) else "")
    return {name: _cell_reader(model, name, texts[name], given, table) for name in model.items if name in texts}


def _cell_reader(
    model: DomainModel, name: str, texts: Iterable[str], given: Notation, table: Table
) -> Callable[[Value], Value]:
    item = model.items[name]
    notation = given._replace(decimal=given.decimal or "point")
    if item.is_numeric or item.type is ItemType.DATE:
        notation = given.settled_by(_without_units(item, texts), table.usual_decimal)
    read = partial(_value, item, notation=notation, model=model)
    read_text = lru_cache(maxsize=1024)(read)
    return lambda cell: read_text(cell) if isinstance(cell, str) else read(cell)


def _without_units(item: Item, texts: Iterable[str]) -> Iterator[str]:
    for text in texts:
        # A cell in another currency is reported when its row is read, which knows the line.
        with suppress(OntovoxError):
            yield figures_of(item, text)


def _report(plan: Plan, row: Row, result: Result) -> dict[str, Any]:
    expected = _expected(plan, row.cells[EXPECTED]) if row.cells.get(EXPECTED) is not None else None
    return {
        "line": row.place.line,
        "id": row.cells.get(ID),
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


def _value(item: Item, cell: Value, notation: Notation, model: DomainModel) -> Value:
    holds_a_list = item.members or item.type is ItemType.MULTIPLE
    if holds_a_list and isinstance(cell, str) and (text := cell.strip()).startswith(("[", "{")):
        try:
            cell, end = json_value(text)
            if end < len(text):
                raise OntovoxError("there is more after the JSON list")
        except OntovoxError as error:
            raise OntovoxError(f"{item.name}: {error.cause}") from error
    return typed(item, cell, notation, model)


def _expected(plan: Plan, cell: Value) -> list[str]:
    if isinstance(cell, list):
        return expected_outcome(plan, as_words(cell))
    try:
        return expected_outcome(plan, [str(cell).strip()])
    except OntovoxError:
        return expected_outcome(plan, [word.strip(' "') for word in re.split(r"[,;|\[\]]", str(cell)) if word.strip()])


def summary_rows(rows: list[dict[str, Any]]) -> list[dict[str, Value]]:
    """The results as a flat table."""
    checked = any(row["matches"] is not None for row in rows)
    named = any(row["id"] is not None for row in rows)
    return [
        {"line": row["line"]}
        | ({"id": row["id"]} if named else {})
        | {"outcome": _joined(row["outcome"])}
        | ({"expected": _joined(row["expected"]), "matches": _yes_or_no(row["matches"])} if checked else {})
        | {"reasons": "; ".join("{stance} {candidate}: {because}".format(**reason) for reason in row["reasons"])}
        | {"missing": _joined(row["missing"])}
        for row in rows
    ]


def as_csv(plan: Plan, rows: list[dict[str, Any]]) -> str:
    """The results, derived items and copied columns. No cell can run as a formula."""
    derived = [name for name, item in plan.items.items() if item.derive]
    others = list(dict.fromkeys(name for row in rows for name in row["other"]))
    summaries = summary_rows(rows)
    header = [*summaries[0], "advice", *derived]
    header += [f"{name} (given)" if name in header else name for name in others]
    output = io.StringIO()
    writer = csv.writer(output)
    writer.writerow(map(spreadsheet_cell, header))
    for row, summary in zip(rows, summaries, strict=True):
        cells = [*summary.values(), " ".join(row["advice"]), *map(row["facts"].get, derived)]
        writer.writerow(map(spreadsheet_cell, [*cells, *map(row["other"].get, others)]))
    return output.getvalue()


def _joined(names: str | Iterable[str] | None) -> str:
    return names if isinstance(names, str) else "; ".join(names or ())


def _yes_or_no(truth: bool | None) -> str:
    return "" if truth is None else "yes" if truth else "no"


def spreadsheet_cell(value: Value) -> str:
    if value is None or isinstance(value, bool):
        return _yes_or_no(value)
    if isinstance(value, int | float):
        return str(value)
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    return _FORMULA.sub(r"\1'", _CONTROL.sub(" ", text))
