"""Tables with fixed columns, read as case tables are."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from ontovox.authoring.case_sheets import spreadsheet_cell
from ontovox.authoring.case_tables import read_table
from ontovox.authoring.columns import ID, Columns
from ontovox.errors import OntovoxError, Place
from ontovox.scripts.written import folded

NO_VALUE = ("", "-", "?", "n/a", "na", "nan", "null")


class Line(NamedTuple):
    place: Place
    cells: dict[str, str]
    """Only the columns that the file has."""


class _FixedColumns(Columns):
    def __init__(self, names: Mapping[str, Sequence[str]]) -> None:
        self._roles = {
            folded(header).replace("_", ""): ID if name == "id" else name
            for name, others in names.items()
            for header in (name, *others)
        }

    def role(self, column: str) -> str | None:
        return self._roles.get(folded(column.partition("(")[0][:200]).replace("_", ""))

    def roles(self, header: Sequence[str]) -> list[str | None]:
        roles = [self.role(column) for column in header]
        if twice := next((role for role in self._roles.values() if roles.count(role) > 1), None):
            raise OntovoxError(f"two columns give the {twice.strip('()')}")
        return roles

    def is_unit(self, cell: str, role: str | None) -> bool:
        return False

    def is_ignored(self, column: str) -> bool:
        return False


def read_sheet(path: Path, names: Mapping[str, Sequence[str]], required: Sequence[str]) -> tuple[list[Line], list[str]]:
    """The rows, and notes on what was passed over. `names` gives each column's other headers."""
    needs = f"the table needs the column{'s' * (len(required) > 1)} {', '.join(required)}"
    try:
        table = read_table(path, _FixedColumns(names))
    except OntovoxError as error:
        cause = needs if "item of the plan" in error.cause else error.cause.replace("cases", "rows")
        raise OntovoxError(cause, error.place) from error
    lines = [
        Line(row.place, {role.strip("()"): _text(value) for role, value in row.cells.items()}) for row in table.rows
    ]
    for line in lines:
        if missing := [name for name in required if name not in line.cells]:
            raise OntovoxError(f"{needs}; there is no {missing[0]}", line.place)
    notes = [note.replace("are not asked items, and were only copied", "were not read") for note in table.notes]
    return lines, [f"{path}: {note}" for note in notes]


def _text(value: object) -> str:
    """Without the apostrophe that keeps a spreadsheet from running a cell."""
    return "" if value is None else re.sub(r"^'(?=[-=+@])", "", str(value).strip())


def sheet_text(columns: Sequence[str], rows: Iterable[Mapping[str, object]]) -> str:
    """No cell can run as a formula. Without the byte-order mark, spreadsheets misread UTF-8."""
    output = io.StringIO()
    csv.writer(output).writerows([columns, *([spreadsheet_cell(row.get(name)) for name in columns] for row in rows)])
    return "\N{BYTE ORDER MARK}" + output.getvalue()
