"""`ontovox new`."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from ontovox.cli import options
from ontovox.cli.output import print_json, print_text


def new(
    folder: Annotated[Path, typer.Argument(metavar="NAME", help="The folder to fill. It names the domain.")],
    ontology: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Start from a copy of your own ontology.")
    ] = None,
    concept: Annotated[
        list[str] | None,
        typer.Option(metavar="TERM", help="A concept of that ontology to ask about. Repeatable. Default: any three."),
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Start a working domain of your own.

    It has a commented plan, a small ontology, a script and a table of cases. No file is ever overwritten.
    """
    from ontovox.authoring.scaffold import scaffold

    paths = scaffold(folder, ontology, concept or ())
    if as_json:
        print_json({"plan": str(paths[0]), "files": list(map(str, paths))})
        return
    plan, *_, script, cases = (shlex.quote(str(path)) for path in paths)
    print_text("\n".join(f"Wrote {path}" for path in paths))
    print_text(f"\nTry:\n  ontovox chat {plan}\n  ontovox test {script}\n  ontovox decide {plan} {cases}")
