"""`ontovox export`, and the saving that `ontovox chat` does."""

import os
import signal
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ontovox.cli import options
from ontovox.cli.output import print_json
from ontovox.cli.writing import Force, Out, write_out
from ontovox.errors import OntovoxError, Place, Problems
from ontovox.files import file_errors

if TYPE_CHECKING:
    from ontovox.api import Dialogue


def export(
    saved: Annotated[Path, typer.Argument(metavar="SAVED.json", help="A dialogue saved by `ontovox chat --save`.")],
    format: Annotated[
        str | None,
        typer.Option(help="json, fhir, html, pedigree, fhir-family or canrisk. Default: from the name of --out."),
    ] = None,
    born: Annotated[
        list[str] | None, typer.Option(metavar="WHO=YEAR", help="A birth year: self=1980, aunt2=1951. Repeatable.")
    ] = None,
    detail: Annotated[
        list[str] | None,
        typer.Option(
            metavar="WHO.WHAT=VALUE", help="Anything else that CanRisk needs: aunt2.side=paternal. Repeatable."
        ),
    ] = None,
    out: Out = None,
    force: Force = False,
    as_json: options.Json = False,
) -> None:
    """Turn a saved dialogue into a summary page, FHIR, a pedigree or a CanRisk file.

    Ask for canrisk with no other options to see which birth years and details it needs.
    """
    from ontovox.interchange import FORMATS, export_with_notes, read_saved
    from ontovox.interchange.formats import format_of

    document = read_saved(saved)
    if format:
        format = format.lower()
    elif out:
        format = format_of(out)
    else:
        raise OntovoxError(f"say which --format: {', '.join(FORMATS)}")
    years = {}
    for who, year in options.pairs_of(born, "--born takes WHO=YEAR").items():
        if not (year.isdecimal() and len(year) == 4):
            raise OntovoxError(f"the birth year of {who} must have four digits, not {year!r}")
        years[who] = int(year)
    text, notes = export_with_notes(document, format, years, options.pairs_of(detail, "--detail takes WHO.WHAT=VALUE"))
    if out:
        write_out(out, text, force, [saved], private=True)
    if as_json:
        content = {"file": str(out)} if out else {"text": text}
        print_json({"format": format, "media_type": FORMATS[format].media_type, "notes": notes} | content)
        return
    if not out:
        sys.stdout.buffer.write(text.encode())
    for note in notes:
        print(f"Note: {note}", file=sys.stderr)


@contextmanager
def saving(dialogue: "Dialogue", paths: list[Path]) -> Iterator[None]:
    """Check that each file can be written, and write them all however the interview ends."""
    if not paths:
        yield
        return
    from ontovox.interchange import export, saved

    formats = {path: _savable_format(dialogue, path) for path in paths}
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda number, _: sys.exit(128 + number))
    try:
        yield
    finally:
        document, problems, written = saved(dialogue), Problems(), []
        for path, format in formats.items():
            with problems.caught():
                free = _free_name(path)
                write_out(free, export(document, format), force=False, inputs=[], private=True)
                written.append(str(free))
        if written:
            print(f"Saved {', '.join(written)}.", file=sys.stderr)
        problems.raise_first()


def _savable_format(dialogue: "Dialogue", path: Path) -> str:
    from ontovox.interchange.formats import format_of, formats_for

    format = format_of(path)
    if format not in formats_for(dialogue):
        raise OntovoxError(f"the {format} format is only for a family history", Place(path))
    if format == "canrisk":
        raise OntovoxError("CanRisk needs birth years: save as .json, then use `ontovox export`", Place(path))
    with file_errors(path):
        if path.is_symlink() or path.exists():
            raise OntovoxError("the file exists; choose another name", Place(path))
        tempfile.TemporaryFile(dir=path.parent).close()
    return format


def _free_name(path: Path) -> Path:
    """Another file may have taken the name during the interview. Neither is to be lost."""
    names = (path.with_name(f"{number}-{path.name}") if number > 1 else path for number in count(1))
    return next(name for name in names if not os.path.lexists(name))
