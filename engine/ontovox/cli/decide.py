"""`ontovox decide`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from ontovox.cli import options
from ontovox.cli.output import print_json, print_notes, print_table
from ontovox.cli.writing import Force, Out, write_out
from ontovox.errors import Place


def decide(
    domain: options.DomainName,
    cases: Annotated[Path, typer.Argument(metavar="CASES", help="A CSV or JSON Lines table with a case in each row.")],
    column: Annotated[
        list[str] | None,
        typer.Option(metavar="HEADER=ITEM", help="Read a column as this item, or as id or expected. Repeatable."),
    ] = None,
    ignore: Annotated[
        list[str] | None, typer.Option(metavar="HEADER", help="A column that is no item. Repeatable.")
    ] = None,
    decimal: Annotated[str, typer.Option(metavar="MARK", help="point or comma: how to read 1.234 and 1,234.")] = "",
    dates: Annotated[str, typer.Option(metavar="ORDER", help="dmy or mdy: how to read 01/02/2024.")] = "",
    as_csv: Annotated[bool, typer.Option("--csv", help="Print CSV. It is the default except on a terminal.")] = False,
    out: Out = None,
    force: Force = False,
    as_json: options.Json = False,
) -> None:
    """Run a plan over a table of cases, with no dialogue.

    Name each column after an item. An empty cell is unknown, never no. If there is an `expected` column, the
    exit status is 1 when any outcome differs from it.
    """
    from ontovox.api import load
    from ontovox.authoring import cases as tables

    loaded, renamed = load(domain, readers=()), options.pairs_of(column, "--column takes HEADER=ITEM")
    plan = loaded.model.plan
    rows, notes = tables.decide_cases(loaded, cases, renamed, ignore or (), decimal.lower(), dates.lower())
    if out:
        # Without the mark, spreadsheets misread UTF-8.
        write_out(out, "\N{BYTE ORDER MARK}" + tables.as_csv(plan, rows), force, [cases, plan.path], private=True)
    if as_json:
        print_json(rows)
    elif not out and sys.stdout.isatty() and not as_csv:
        print_table(tables.summary_rows(rows))
    elif not out:
        sys.stdout.buffer.write(tables.as_csv(plan, rows).encode())
        sys.stdout.flush()
    print_notes(notes)
    checked = [row for row in rows if row["matches"] is not None]
    wrong = [row for row in checked if not row["matches"]]
    for row in wrong:
        place = Place(cases, row["line"])
        print(f"FAIL {place}: expected {row['expected']!r}, but found {row['outcome']!r}", file=sys.stderr)
    if checked:
        print(f"{len(checked) - len(wrong)} of {len(checked)} cases had the expected outcome.", file=sys.stderr)
    raise typer.Exit(1 if wrong else 0)
