"""Reads the `lookups`, `routes` and `questions` sections of a plan."""

import math
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from ontovox.errors import OntovoxError, Place, Problems, located, unknown
from ontovox.files.csv_records import check_not_cut_off, find_header, read_sheet_text, records
from ontovox.files.notation import Notation, number_readings, read_number, usual_decimal
from ontovox.files.yaml_nodes import Node
from ontovox.plan.item_reader import text_of
from ontovox.plan.lookups import (
    DISTANCE,
    FROM,
    NAME,
    TO,
    WAY,
    Link,
    Questions,
    Routes,
    Row,
    Sheet,
    column_name,
    notation_of,
)

MAX_MEGABYTES = 5
MAX_ROWS = 5000
MAX_COLUMNS = 500
SHEET_KEYS = ("file", "rows", "kinds")
ROUTE_KEYS = ("file", "rows", "origin", "destination", "nearest", "unit")
QUESTION_KEYS = ("goal", "more", "keep", "hints", "about", "markers", "harmless")

_TOTAL = re.compile(r"(grand |sub)?totals?:?", re.IGNORECASE)


def read_sheet(node: Node, problems: Problems) -> Sheet:
    fields = node.fields(SHEET_KEYS)
    sheet = _read_rows(node, fields, (NAME,), problems)
    kinds = {}
    for key, concept in fields["kinds"].pairs() if "kinds" in fields else ():
        if (column := column_name(key.text())) not in sheet.columns:
            raise key.fail(unknown("column", column, sheet.columns))
        kinds[column] = concept.text()
    named: dict[str, Row] = {}
    for row in sheet.rows:
        if (first := named.setdefault(row.cells[NAME].casefold(), row)) is not row:
            problems.error(f"{row.cells[NAME]!r} already names the row on line {first.place.line}", row.place)
    return sheet._replace(rows=tuple(named.values()), kinds=kinds)


def read_routes(node: Node, problems: Problems) -> Routes:
    fields = node.fields(ROUTE_KEYS, required=("origin", "destination", "unit"))
    sheet = _read_rows(node, fields, (FROM, TO, DISTANCE), problems)
    notation, links = notation_of(sheet.rows, DISTANCE, sheet.usual_decimal), []
    for row in sheet.rows:
        with problems.caught():
            ends = row.cells[FROM], row.cells[TO]
            links.append(Link(row.place, ends, _distance(row, notation), row.cells.get(WAY, "")))
    names = (text_of(fields, key) for key in ("origin", "destination", "nearest", "unit"))
    return Routes(node.place, tuple(links), *names)


def read_questions(node: Node) -> Questions:
    fields = node.fields(QUESTION_KEYS, required=["goal"])
    hints, about, markers = (
        {name.text(): tuple(words.texts()) for name, words in fields[key].pairs()} if key in fields else {}
        for key in ("hints", "about", "markers")
    )
    keep, harmless = (
        tuple(name for name, _ in fields[key].names()) if key in fields else () for key in ("keep", "harmless")
    )
    return Questions(node.place, fields["goal"].text(), text_of(fields, "more"), keep, hints, about, markers, harmless)


def _distance(row: Row, notation: Notation) -> float:
    written = row.cells[DISTANCE]
    if not number_readings(written) or written.startswith(("-", "\N{MINUS SIGN}")):
        raise OntovoxError(f"a distance is a plain number such as 1200 or 1.5, not {written[:40]!r}", row.place)
    with located(row.place):
        distance = read_number(written, notation, lambda _: True)
    if not math.isfinite(distance):
        raise OntovoxError("this distance is too large", row.place)
    return float(distance)


def _read_rows(node: Node, fields: dict[str, Node], required: tuple[str, ...], problems: Problems) -> Sheet:
    if ("file" in fields) == ("rows" in fields):
        raise node.fail("give either `file` or `rows`")
    if "rows" in fields:
        written, decimal = map(_inline_row, fields["rows"].entries()), "point"
    else:
        text = read_sheet_text(path := fields["file"].file_beside("table"), MAX_MEGABYTES)
        delimiter, start = find_header(text, path, lambda cells: len(set(map(column_name, cells)) & set(required)))
        written, decimal = map(_tidied, _csv_rows(text, path, delimiter, start, required)), usual_decimal(delimiter)
    rows = list(islice(written, MAX_ROWS + 1))
    if not 0 < len(rows) <= MAX_ROWS:
        raise node.fail(f"a table has from 1 to {MAX_ROWS:,} rows")
    kept = []
    for row in rows:
        if missing := [column for column in required if not row.cells.get(column)]:
            problems.error(f"this row has no `{missing[0]}`", row.place)
        else:
            kept.append(Row(row.place, {column: cell for column, cell in row.cells.items() if cell}))
    columns = tuple(dict.fromkeys(column for row in rows for column in row.cells))
    return Sheet(node.place, columns, tuple(kept), {}, decimal)


def _inline_row(node: Node) -> Row:
    pairs = node.pairs()
    cells = {column_name(key.text()): "; ".join(cell.texts()) for key, cell in pairs}
    if len(cells) < len(pairs):
        raise node.fail("two columns have the same heading")
    return Row(node.place, cells)


def _tidied(row: Row) -> Row:
    return Row(row.place, {column: " ".join(cell.split()) for column, cell in row.cells.items() if column})


def _is_remark(first: str, *others: str) -> bool:
    """A comment or a total, as against a room named "#12" or a garage named "Total"."""
    if _TOTAL.fullmatch(first):
        return not any(cell[:1].isalpha() for cell in others)
    return first.startswith(("#", "```")) and not (first[1:2].isdigit() and any(others))


def _csv_rows(text: str, path: Path, delimiter: str, start: int, required: tuple[str, ...]) -> Iterator[Row]:
    lines = records(text, path, delimiter, start)
    line, header = next(lines, (1, []))
    columns = [column_name(heading) for heading in header]
    if any(columns[MAX_COLUMNS:]):
        raise OntovoxError(f"a table has at most {MAX_COLUMNS} columns", Place(path, line))
    if missing := [column for column in required if column not in columns]:
        raise OntovoxError(f"the header needs a column `{missing[0]}`", Place(path, line))
    if len(named := list(filter(None, columns))) > len(set(named)):
        raise OntovoxError("two columns have the same heading", Place(path, line))
    short = []
    for line, cells in lines:
        if cells == header or _is_remark(*cells):
            continue
        short += [line] * (len(cells) < len(named))
        cells += [""] * (min(len(columns), MAX_COLUMNS) - len(cells))
        if any(cells[len(columns) :]) or any(cell for cell, column in zip(cells, columns, strict=False) if not column):
            cause = f"the row has a cell under no heading; put quotes round any cell with {delimiter!r}"
            raise OntovoxError(cause, Place(path, line))
        yield Row(Place(path, line), dict(zip(columns, cells, strict=False)))
    check_not_cut_off(text, path, short)
