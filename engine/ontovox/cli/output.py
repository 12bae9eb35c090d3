"""Printing. Text from users and their files is never read as markup or as terminal codes."""

import json
import os
import re
import shutil
import sys
import textwrap
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import typer

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_SPEAKERS = {"S": "cyan", "U": "bold", "V": "bold"}
_EMPHASES = ("bold", "dim", "underline")


def print_json(value: Any) -> None:
    print(json.dumps(value), flush=True)


def print_text(text: str, style: str = "") -> None:
    """`style` is a colour, emphases or both, with spaces between."""
    text = _CONTROL.sub("", text)
    if sys.stdout.isatty():
        width = shutil.get_terminal_size().columns
        text = "\n".join(textwrap.fill(line, width, break_on_hyphens=False) for line in text.split("\n"))
        if style and not os.environ.get("NO_COLOR"):
            looks: dict[str, Any] = dict((word, True) if word in _EMPHASES else ("fg", word) for word in style.split())
            text = typer.style(text, **looks)
    print(text, flush=True)


def print_line(speaker: str, text: str) -> None:
    print_text(f"{speaker}: {text}", _SPEAKERS[speaker])


def print_notes(notes: Iterable[str]) -> None:
    for note in notes:
        print(f"Note: {note}", file=sys.stderr)


def print_table(rows: Sequence[Mapping[str, Any]], columns: Sequence[str] = ()) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table

    table = Table(box=box.SIMPLE_HEAD, pad_edge=False)
    columns = columns or list(rows[0] if rows else ())
    for column in columns:
        numeric = all(isinstance(row[column], int | float) for row in rows)
        table.add_column(column.replace("_", " "), justify="right" if numeric else "left", overflow="fold")
    for row in rows:
        table.add_row(*(_cell(row[column]) for column in columns))
    Console(markup=False, highlight=False, emoji=False).print(table)


def _cell(value: Any) -> str:
    return "" if value is None else f"{value:.2f}" if isinstance(value, float) else _CONTROL.sub("", str(value))


@contextmanager
def progress(things: str) -> Iterator[Callable[[int, int], None]]:
    if not sys.stderr.isatty():
        yield lambda done, total: print(f"{done} of {total} {things} done", file=sys.stderr, flush=True)
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(things.capitalize(), total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
