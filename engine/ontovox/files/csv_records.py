"""Splits a CSV file, as people save one, into records."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from ontovox.errors import OntovoxError, Place
from ontovox.files import read_text

MAX_COLUMNS = 5000
MAX_TITLE_ROWS = 50
DELIMITERS = ";\t|,"
_WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods", ".numbers")


def read_sheet_text(path: Path, megabytes: int) -> str:
    if path.suffix.lower() in _WORKBOOKS:
        raise OntovoxError("this is a workbook; save the sheet as CSV (UTF-8)", Place(path))
    text = re.sub(r"\r\n?", "\n", read_text(path, megabytes))
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise OntovoxError("this is not UTF-8 text; save the file as UTF-8", Place(path, line))
    if not text.strip():
        raise OntovoxError("the file is empty", Place(path))
    return text


def records(text: str, path: Path, delimiter: str, start: int = 1) -> Iterator[tuple[int, list[str]]]:
    """Each record from a line on that has anything in it, with its line."""
    lines = islice(io.StringIO(text), start - 1, None)
    # Spaces after a closing quote are harmless, though a strict reader refuses them.
    padding = re.compile(rf'(?<=[^{re.escape(delimiter)} ]") +(?={re.escape(delimiter)}|$)')
    trimmed = (padding.sub("", line) if '" ' in line else line for line in lines)
    reader = csv.reader(trimmed, delimiter=delimiter, skipinitialspace=True, strict=True)
    line = start
    try:
        for record in reader:
            if any(cells := list(map(str.strip, record))):
                yield line, cells
            line = start + reader.line_num
    except csv.Error as error:
        raise OntovoxError(f"not valid CSV; check this row's quotes ({error})", Place(path, line)) from error


def check_not_cut_off(text: str, path: Path, short_lines: list[int]) -> None:
    """Where only the last line lacks cells, and lacks an ending too, its last cell may be the 3 of a 35."""
    if short_lines == [last := text.count("\n") + 1]:
        cause = "the file seems cut off, as its last row is short and has no line ending; if it is whole, add one"
        raise OntovoxError(cause, Place(path, last))


def find_header(text: str, path: Path, count_known: Callable[[list[str]], int]) -> tuple[str, int]:
    """The delimiter and line under which one row names the most known columns."""
    top = text[: 1 << 18]
    starts = [number for number, line in enumerate(top.split("\n"), 1) if line.strip(f'{DELIMITERS} "')]
    best, found = (0, 0, 0), None
    for delimiter in DELIMITERS:
        for start in starts[:MAX_TITLE_ROWS]:
            with suppress(OntovoxError, StopIteration):
                _, cells = next(records(top, path, delimiter, start))
                known = count_known(cells[:MAX_COLUMNS])
                if (score := (known, len(cells) > 1, -start if known else len(cells))) > best or not found:
                    best, found = score, (delimiter, start)
    return found or (",", 1)
