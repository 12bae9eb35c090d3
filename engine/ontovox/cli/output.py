"""Printing. Text from users and their files is never read as markup or as terminal codes."""

import json
import re
from collections.abc import Mapping, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from rich.console import Console

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_SPEAKERS = {"S": "cyan", "U": "bold", "V": "bold"}


@cache
def console() -> "Console":
    from rich.console import Console

    return Console(markup=False, highlight=False, emoji=False)


def print_json(value: Any) -> None:
    print(json.dumps(value), flush=True)


def print_text(text: str, style: str = "") -> None:
    console().print(_CONTROL.sub("", text), style=style, soft_wrap=not console().is_terminal)


def print_line(speaker: str, text: str) -> None:
    print_text(f"{speaker}: {text}", _SPEAKERS[speaker])


def print_table(rows: Sequence[Mapping[str, Any]], columns: Sequence[str] = ()) -> None:
    from rich import box
    from rich.table import Table

    table = Table(box=box.SIMPLE_HEAD, pad_edge=False)
    columns = columns or list(rows[0] if rows else ())
    for column in columns:
        numeric = all(isinstance(row[column], int | float) for row in rows)
        table.add_column(column.replace("_", " "), justify="right" if numeric else "left", overflow="fold")
    for row in rows:
        table.add_row(*(_cell(row[column]) for column in columns))
    console().print(table)


def _cell(value: Any) -> str:
    return "" if value is None else f"{value:.2f}" if isinstance(value, float) else _CONTROL.sub("", str(value))
