"""Reads a plan's score tables."""

import math

from ontovox.files.yaml_nodes import Node
from ontovox.meaning import Value
from ontovox.plan.score_tables import Table

_SCORE = "score"


def read_table(node: Node) -> Table:
    fields = node.fields(("by", "rows", "otherwise"), required=("by", "rows"))
    columns = tuple(name for name, _ in fields["by"].names())
    if _SCORE in columns or len(set(columns)) < len(columns):
        raise fields["by"].fail(f"each column has a name of its own, other than `{_SCORE}`")
    rows = []
    for entry in fields["rows"].entries():
        cells = entry.fields((*columns, _SCORE), required=[_SCORE])
        score = cells.pop(_SCORE).number()
        rows.append(({column: _read_test(cell) for column, cell in cells.items()}, score))
    for column in columns:
        if len({type(tests[column]) for tests, _ in rows if column in tests}) > 1:
            raise fields["rows"].fail(f"the column {column!r} is tested for different kinds of value")
    return Table(columns, tuple(rows), fields["otherwise"].number() if "otherwise" in fields else 0)


def _read_test(cell: Node) -> Value:
    """A value to equal, or a band of numbers that includes its start and not its end."""
    if not cell.is_mapping:
        return {"true": True, "false": False}.get(cell.text().lower(), cell.text())
    ends = cell.fields(("from", "under"))
    start = ends["from"].number() if "from" in ends else -math.inf
    end = ends["under"].number() if "under" in ends else math.inf
    if start >= end:
        raise cell.fail(f"no number is from {start} and under {end}")
    return [start, end]
