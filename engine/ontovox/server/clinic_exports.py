"""The clinic's exports, a piece at a time."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice

from ontovox.authoring.case_sheets import spreadsheet_cell
from ontovox.errors import OntovoxError, unknown
from ontovox.meaning import Value
from ontovox.store.clinic_readings import KeptCall, Readings, Scope, in_words

MEDIA_TYPES = {"csv": "text/csv; charset=utf-8", "fhir": "application/fhir+json"}
FILE_NAMES = {"csv": "readings.csv", "fhir": "readings.fhir.json"}
PIECES_AT_ONCE = 1000

# A spreadsheet would drop a leading zero, round a long number, or read a date or a time.
_LOOKS_NUMERIC = re.compile(r"(?![1-9]\d{0,10}$|\d{4}-\d\d-\d\d$)\d[\d\s.,:/%eE+-]*")


def export(readings: Readings, format: str, scope: Scope) -> Iterator[str]:
    """Whatever is refused is refused before the first piece."""
    if format == "csv":
        return _sheet(readings, readings.kept_calls(scope), scope.domain)
    if format == "fhir":
        return _joined(readings.observations(scope))
    raise OntovoxError(unknown("format", format, MEDIA_TYPES))


def _joined(pieces: Iterator[str]) -> Iterator[str]:
    while batch := "".join(islice(pieces, PIECES_AT_ONCE)):
        yield batch


def _sheet(readings: Readings, calls: Iterator[KeptCall], only: str | None) -> Iterator[str]:
    """A row a call. Answers to items that no loaded plan has go in the last column, as JSON."""
    headers: dict[str, int] = {}
    columns: dict[str, dict[str, int]] = {}
    for name, domain in readings.domains.items():
        for item in domain.model.items.values() if only in (None, name) else ():
            if item.name not in domain.model.unspoken and not item.derive:
                header = f"{item.name} ({item.unit})" if item.unit else item.name
                columns.setdefault(name, {})[item.name] = headers.setdefault(header, len(headers))
    names = readings.names()
    # Most cells repeat, and guarding one costs more than writing it.
    remembered = lru_cache(maxsize=8192, typed=True)(_cell)

    def row(kept: KeptCall) -> list[str]:
        call = kept.call
        own, cells, others = columns.get(call.domain, {}), [""] * len(headers), {}
        for name, value in (call.facts | kept.disputed).items():
            if name in own:
                cells[own[name]] = _cell(value) if type(value) is list else remembered(value)
            else:
                others[name] = value
        who = map(remembered, (call.patient, names.get(call.patient), call.domain))
        rest = (" ".join(kept.disputed), " | ".join(said["words"] for said in kept.unread), others)
        return [*who, call.taken_at.isoformat(timespec="seconds"), *cells, *(_cell(own) if own else "" for own in rest)]

    titles = ["patient", "name", "domain", "taken_at", *headers, "disputed", "unread", "other"]
    # Without the byte-order mark, spreadsheets misread UTF-8.
    yield "\N{BYTE ORDER MARK}" + _lines([map(_cell, titles)])
    while batch := _lines(map(row, islice(calls, PIECES_AT_ONCE))):
        yield batch


def _lines(rows: Iterable[Iterable[str]]) -> str:
    output = io.StringIO()
    csv.writer(output).writerows(rows)
    return output.getvalue()


def _cell(value: Value) -> str:
    if isinstance(value, list) and not any(isinstance(part, dict) for part in value):
        value = in_words(value)
    return (
        f"'{spreadsheet_cell(value)}"
        if isinstance(value, str) and _LOOKS_NUMERIC.fullmatch(value)
        else spreadsheet_cell(value)
    )
