"""Lays out decided cases as a flat table. No cell of its CSV can run as a formula."""

import csv
import io
import json
import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NamedTuple

from ontovox.meaning import Value

Report = dict[str, Any]
"""A decided case, as `decide --json` prints it."""

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")
# After a semicolon too, where a spreadsheet in many countries starts a new cell.
_FORMULA = re.compile(r'(^|[;,])(?=[\s"]*[=+\-@\uff1d\uff0b\uff0d\uff20])')
_SHORT = 1000
_REASON = "{stance} {candidate}: {because}"


class Sheet(NamedTuple):
    """The columns that a table's results need."""

    has_ids: bool
    has_expected: bool
    derived: list[str]
    others: list[str]

    def summaries(self, reports: list[Report]) -> list[dict[str, Value]]:
        """The results alone."""
        columns = self._summary_columns()
        return [dict(zip(columns, self._summary(report), strict=True)) for report in reports]

    def csv_header(self) -> str:
        header = [*self._summary_columns(), "advice", *self.derived]
        return _csv([header + [f"{name} (given)" if name in header else name for name in self.others]])

    def csv_rows(self, reports: list[Report]) -> str:
        """The results, advice, derived items and copied columns."""
        return _csv(
            [
                *self._summary(report),
                " ".join(report["advice"]),
                *map(report["facts"].get, self.derived),
                *map(report["other"].get, self.others),
            ]
            for report in reports
        )

    def _summary_columns(self) -> list[str]:
        checks = ["expected", "matches"] if self.has_expected else []
        return ["line", *(["id"] if self.has_ids else []), "outcome", *checks, "reasons", "missing"]

    def _summary(self, report: Report) -> list[Value]:
        return [
            report["line"],
            *([report["id"]] if self.has_ids else []),
            _joined(report["outcome"]),
            *([_joined(report["expected"]), _yes_or_no(report["matches"])] if self.has_expected else []),
            _joined(map(_REASON.format_map, report["reasons"])),
            _joined(report["missing"]),
        ]


def _csv(rows: Iterable[list[Value]]) -> str:
    output = io.StringIO()
    csv.writer(output).writerows(map(spreadsheet_cell, row) for row in rows)
    return output.getvalue()


def _joined(names: str | Iterable[str] | None) -> str:
    return names if isinstance(names, str) else "; ".join(names or ())


def _yes_or_no(truth: bool | None) -> str:
    return "" if truth is None else "yes" if truth else "no"


def spreadsheet_cell(value: Value) -> str:
    if isinstance(value, str):
        return _disarmed_again(value) if len(value) < _SHORT else _disarmed(value)
    if value is None or isinstance(value, bool):
        return _yes_or_no(value)
    return str(value) if isinstance(value, int | float) else _disarmed(json.dumps(value, ensure_ascii=False))


def _disarmed(text: str) -> str:
    return _FORMULA.sub(r"\1'", _CONTROL.sub(" ", text))


_disarmed_again = lru_cache(maxsize=4096)(_disarmed)
