"""`ontovox export`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from ontovox.cli import options
from ontovox.cli.output import print_json, print_notes
from ontovox.cli.writing import Force, Out, write_out
from ontovox.errors import OntovoxError


def export(
    saved: Annotated[
        Path,
        typer.Argument(
            metavar="SAVED.json", help="A dialogue saved by `ontovox chat --save`; for a questionnaire, a domain."
        ),
    ],
    format: Annotated[
        str | None,
        typer.Option(
            help="json, fhir, html, letter, pedigree, fhir-family, canrisk or questionnaire. "
            "Default: from the name of --out."
        ),
    ] = None,
    born: Annotated[
        list[str] | None, typer.Option(metavar="WHO=YEAR", help="A birth year: self=1980, aunt2=1951. Repeatable.")
    ] = None,
    detail: Annotated[
        list[str] | None,
        typer.Option(
            metavar="WHO.WHAT=VALUE",
            help="For a letter, the name, id, address or contact of patient or referrer, the name, address or contact "
            "of to, and patient.born=1974-03-14. For CanRisk, anything else that it needs: aunt2.side=paternal. "
            "Repeatable.",
        ),
    ] = None,
    out: Out = None,
    force: Force = False,
    as_json: options.Json = False,
) -> None:
    """Turn a saved dialogue into a summary page, a letter, FHIR, a pedigree or a CanRisk file.

    Ask for canrisk with no other options to see which birth years and details it needs.
    """
    from ontovox.api import load
    from ontovox.interchange import FORMATS, export_with_notes, questionnaire, read_saved
    from ontovox.interchange.family import years_of
    from ontovox.interchange.formats import format_of

    is_of_a_plan = (format or "").lower() == "questionnaire"
    document = {} if is_of_a_plan else read_saved(saved)
    if format:
        format = format.lower()
    elif out:
        format = format_of(out)
    else:
        raise OntovoxError(f"say which --format: {', '.join(FORMATS)}")
    years = years_of(options.pairs_of(born, "--born takes WHO=YEAR"))
    details = options.pairs_of(detail, "--detail takes WHO.WHAT=VALUE")
    text, notes = (
        questionnaire(load(str(saved), readers=()))
        if is_of_a_plan
        else export_with_notes(document, format, years, details)
    )
    if out:
        write_out(out, text, force, [saved], private=not is_of_a_plan)
    if as_json:
        content = {"file": str(out)} if out else {"text": text}
        media_type = FORMATS["fhir" if is_of_a_plan else format].media_type
        print_json({"format": format, "media_type": media_type, "notes": notes} | content)
        return
    if not out:
        sys.stdout.buffer.write(text.encode())
    print_notes(notes)
