"""`ontovox decide`."""

import json
import sys
from itertools import chain
from pathlib import Path
from typing import Annotated, Any

import typer

from ontovox.cli import options
from ontovox.cli.output import print_notes, print_table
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
    workers: options.Workers = None,
    as_json: options.Json = False,
) -> None:
    """Run a plan over a table of cases, with no dialogue.

    Name each column after an item. An empty cell is unknown, never no. If there is an `expected` column, the
    exit status is 1 when any outcome differs from it.
    """
    from ontovox.api import load
    from ontovox.authoring.case_batches import decide_in_batches
    from ontovox.authoring.cases import read_cases

    loaded, renamed = load(domain, readers=()), options.pairs_of(column, "--column takes HEADER=ITEM")
    table = read_cases(loaded, cases, renamed, ignore or (), decimal.lower(), dates.lower())
    shown = "json" if as_json else "" if out else "table" if sys.stdout.isatty() and not as_csv else "csv"
    forms = {"json": _json_items, "table": table.sheet.summaries, "csv": table.sheet.csv_rows}
    wanted = {name: make for name, make in forms.items() if name == shown or (name == "csv" and out)}
    made = decide_in_batches(table, {**wanted, "checks": _checks}, options.worker_count(workers))
    if out:
        # Without the mark, spreadsheets misread UTF-8.
        text = "".join(["\N{BYTE ORDER MARK}", table.sheet.csv_header(), *made["csv"]])
        write_out(out, text, force, [cases, loaded.model.plan.path], private=True)
    if shown == "json":
        print("[", end="")
        print(*made["json"], sep=", ", end="]\n")
    elif shown == "table":
        print_table(list(chain.from_iterable(made["table"])))
    elif shown == "csv":
        sys.stdout.buffer.writelines(map(str.encode, [table.sheet.csv_header(), *made["csv"]]))
    sys.stdout.flush()
    print_notes(table.notes)
    checks = list(chain.from_iterable(made["checks"]))
    for line, fault in filter(None, checks):
        print(f"FAIL {Place(cases, line)}: {fault}", file=sys.stderr)
    if checks:
        print(f"{checks.count(None)} of {len(checks)} cases had the expected outcome.", file=sys.stderr)
    raise typer.Exit(1 if any(checks) else 0)


def _json_items(reports: list[dict[str, Any]]) -> str:
    """A JSON list without its brackets."""
    return json.dumps(reports, check_circular=False)[1:-1]


def _checks(reports: list[dict[str, Any]]) -> list[tuple[int, str] | None]:
    """For each case with an expected outcome, None if it came, and otherwise the line and what is wrong."""
    return [
        None if each["matches"] else (each["line"], f"expected {each['expected']!r}, but found {each['outcome']!r}")
        for each in reports
        if each["matches"] is not None
    ]
