"""`ontovox import`."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from ontovox.cli import options
from ontovox.cli.output import print_json, print_text


def import_(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A FHIR R4 Questionnaire, as JSON.")],
    out: Annotated[Path, typer.Option("--out", "-o", metavar="PLAN", help="The plan to write, such as intake.yaml.")],
    force: Annotated[bool, typer.Option("--force", help="Replace the plan and its script if they exist.")] = False,
    as_json: options.Json = False,
) -> None:
    """Turn a FHIR Questionnaire into a plan, with a script that tests it.

    Whatever cannot be carried over is named here and at the top of the plan. Nothing is fetched.
    """
    from ontovox.authoring.importing import import_questionnaire

    plan, script, notes = import_questionnaire(file, out, force)
    if as_json:
        print_json({"plan": str(plan), "script": str(script), "notes": [note._asdict() for note in notes]})
        return
    print_text(f"Wrote {plan}\nWrote {script}")
    if notes:
        print_text("\nNot carried over as it was:\n" + "\n".join(f"  {note}" for note in notes))
    print_text(f"\nTry:\n  ontovox test {shlex.quote(str(script))}\n  ontovox serve {shlex.quote(str(plan))}")
