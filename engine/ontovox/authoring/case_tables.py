"""Reads the rows of a CSV or JSON Lines table of cases, as people save them."""

import json
import math
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import compress
from pathlib import Path
from typing import NamedTuple

from ontovox.authoring.columns import EXPECTED, ID, Columns
from ontovox.errors import OntovoxError, Place, located
from ontovox.files.csv_records import (
    DELIMITERS,
    MAX_COLUMNS,
    MAX_TITLE_ROWS,
    check_not_cut_off,
    find_header,
    read_sheet_text,
    records,
)
from ontovox.files.notation import usual_decimal
from ontovox.meaning import Value
from ontovox.scripts.written import folded

MAX_MEGABYTES = 50
MAX_CASES = 200_000
MAX_CELLS = 25_000_000
MAX_DEPTH = 20

_TOTALS = ("total", "totals", "subtotal", "grand_total", "sum", "average")
_RULE = re.compile(r"([-=_`]{3,})?")
_BETWEEN_OBJECTS = re.compile(r"(?:[\s,\ufeff]+|(?:#|//)[^\n]*)*+")


class Row(NamedTuple):
    place: Place
    cells: dict[str, Value]
    """By role: an item's name, ID or EXPECTED. A blank cell is the empty text."""
    other: dict[str, Value]


@dataclass
class Table:
    rows: list[Row] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """What was passed over or assumed."""
    others: list[str] = field(default_factory=list)
    """The columns that have no role."""
    usual_decimal: str = "point"


def read_table(path: Path, columns: Columns) -> Table:
    suffix = path.suffix.lower()
    text = read_sheet_text(path, MAX_MEGABYTES)
    is_json = suffix in (".json", ".jsonl", ".ndjson") or bool(re.match(r'\s*(\[\s*)?\{\s*["}]', text))
    table, cells = Table(), 0
    for row in (_json_rows if is_json else _csv_rows)(text, path, columns, table):
        table.rows.append(row)
        cells += len(row.cells) + len(row.other)
        if len(table.rows) > MAX_CASES or cells > MAX_CELLS:
            limit = f"{MAX_CELLS:,} cells" if cells > MAX_CELLS else f"{MAX_CASES:,} cases"
            raise OntovoxError(f"the table has more than the limit of {limit}", row.place)
    if not table.rows:
        raise OntovoxError("the table has no cases", Place(path))
    others = table.others = list(dict.fromkeys(name for row in table.rows for name in row.other))
    if not any(row.cells.keys() - {ID, EXPECTED} for row in table.rows):
        raise OntovoxError(f"no column is an item of the plan; found {_listed(others) or 'none'}", Place(path, 1))
    if unread := [name for name in others if not columns.is_ignored(name)]:
        table.notes.append(f"These columns are not asked items, and were only copied: {_listed(unread)}.")
    return table


def _listed(names: list[str]) -> str:
    return ", ".join(repr(name[:60]) for name in names[:20]) + f" and {len(names) - 20} more" * (len(names) > 20)


def _row_maker(header: Sequence[str], roles: list[str | None]) -> Callable[[Place, list[Value]], Row]:
    known = [role for role in roles if role]
    copied = [(at, name) for at, (name, role) in enumerate(zip(header, roles, strict=True)) if name and not role]

    def row(place: Place, values: list[Value]) -> Row:
        cells = dict(zip(known, compress(values, roles), strict=True))
        return Row(place, cells, {name: values[at] for at, name in copied})

    return row


def _csv_rows(text: str, path: Path, columns: Columns, table: Table) -> Iterator[Row]:
    delimiter, start = find_header(text, path, columns.count_known)
    rows = records(text, path, delimiter, start)
    line, header = next(rows, (1, []))
    if len(header) > MAX_COLUMNS:
        raise OntovoxError(f"the table has more than the limit of {MAX_COLUMNS:,} columns", Place(path, line))
    with located(Place(path, line)):
        roles = columns.roles(header)
        if not set(roles) - {None, ID, EXPECTED}:
            cause = f"found no header that names an item of the plan in the first {MAX_TITLE_ROWS} rows"
            raise OntovoxError(f"{cause}; this row has {_listed(header)}")
    if any(above.strip(f'{DELIMITERS} "') for above in text.split("\n", line)[: line - 1]):
        table.notes.append(f"The header is on line {line}; what is above it was skipped.")
    table.usual_decimal = usual_decimal(delimiter)
    width = max(position for position, name in enumerate(header, 1) if name)
    first = {name: position for position, name in reversed(list(enumerate(header)))}
    names = [
        name if name and first[name] == position else f"{name or 'column'} ({position + 1})"
        for position, name in enumerate(header[:width])
    ]
    make_row, heading = _row_maker(names, roles[:width]), header[:width]
    skipped, short = [], []
    for line, cells in rows:
        gives_units = not table.rows and len(cells) > 1 and all(map(columns.is_unit, cells, roles))
        if cells[:width] == heading or gives_units or _is_remark(cells, roles):
            skipped.append(line)
            continue
        if any(cells[width:]):
            cause = f"the row has more cells than the header's {width}; put quotes round any cell with {delimiter!r}"
            raise OntovoxError(cause, Place(path, line))
        if len(cells) < width:
            short.append(line)
            cells += [""] * (width - len(cells))
        yield make_row(Place(path, line), list(map(sys.intern, cells)))
    check_not_cut_off(text, path, short)
    if skipped:
        table.notes.append(f"Skipped as headings, comments or totals: {_lines(skipped)}.")
    if short:
        table.notes.append(f"Shorter than the header, so the last cells count as unknown: {_lines(short)}.")


def _is_remark(cells: list[str], roles: list[str | None]) -> bool:
    """A comment, rule, footer or total, as against a case whose id is #12."""
    first = cells[0]
    if first.startswith("#") and not re.fullmatch(r"#[\w-]+", first):
        return not any(cells[1:]) or (first.startswith("# ") and len(cells) < len(roles))
    if all(map(_RULE.fullmatch, cells)):
        return True
    return roles[0] in (None, ID) and (folded(first) in _TOTALS or (len(cells) == 1 and " " in first))


def _lines(numbers: list[int]) -> str:
    return f"line{'s' * (len(numbers) > 1)} {', '.join(map(str, numbers[:10]))}{' and more' * (len(numbers) > 10)}"


def _json_object(pairs: list[tuple[str, Value]]) -> dict[str, Value]:
    mapping: dict[str, Value] = {}
    for key, value in pairs:
        if key in mapping:
            raise OntovoxError(f"{key[:80]!r} is given twice")
        mapping[sys.intern(key)] = value
    return mapping


_DECODER = json.JSONDecoder(
    object_pairs_hook=_json_object,
    parse_float=lambda text: number if math.isfinite(number := float(text)) else text,
    parse_constant=lambda name: None if name == "NaN" else name,
)


def json_value(text: str, position: int = 0) -> tuple[Value, int]:
    """The JSON value that starts here, and where it ends."""
    too_deep = f"a value nests at most {MAX_DEPTH} deep"
    try:
        value, end = _DECODER.raw_decode(text, position)
    except (ValueError, RecursionError) as error:
        raise OntovoxError(f"not valid JSON: {error if isinstance(error, ValueError) else too_deep}") from error
    brackets = text.count("{", position, end) + text.count("[", position, end)
    level, depth = [value] if brackets > MAX_DEPTH else [], 0
    while level := [each.values() if isinstance(each, dict) else each for each in level if type(each) in (dict, list)]:
        if (depth := depth + 1) > MAX_DEPTH:
            raise OntovoxError(too_deep)
        level = [part for parts in level for part in parts]
    return value, end


def json_values(text: str, path: Path) -> Iterator[tuple[Place, Value]]:
    """One object after another, whether on a line each, spread over several, or in a list."""
    text = text.rstrip()
    position, end = 0, len(text)
    if (opening := re.match(r"\s*\[(?=\s*[{\]])", text)) and text.endswith("]"):
        position, end = opening.end(), end - 1
    line, counted = 1, 0
    while (gap := _BETWEEN_OBJECTS.match(text, position)) and gap.end() < end:
        line, counted = line + text.count("\n", counted, gap.end()), gap.end()
        with located(place := Place(path, line)):
            value, position = json_value(text, gap.end())
        yield place, value


def _json_rows(text: str, path: Path, columns: Columns, _: Table) -> Iterator[Row]:
    maker_for = lru_cache(maxsize=1024)(lambda keys: _row_maker(keys, columns.roles(keys)))
    for place, case in json_values(text, path):
        with located(place):
            if not isinstance(case, dict) or len(case) > MAX_COLUMNS:
                raise OntovoxError(f'each case is an object of up to {MAX_COLUMNS:,} keys, as in {{"item": true}}')
            row = maker_for(tuple(case))(place, list(case.values()))
        row.cells.update({role: "" for role, cell in row.cells.items() if type(cell) is str and cell.isspace()})
        yield row
