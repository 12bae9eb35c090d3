"""`ontovox chat --save`."""

import signal
import sys
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from ontovox.cli.writing import free_name, write_out
from ontovox.errors import OntovoxError, Place, Problems
from ontovox.files import file_errors

if TYPE_CHECKING:
    from ontovox.api import Dialogue


@contextmanager
def saving(dialogue: "Dialogue", formats: Mapping[Path, str]) -> Iterator[None]:
    """Writes every file, however the interview ends."""
    if not formats:
        yield
        return
    from ontovox.interchange import export, saved

    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda number, _: sys.exit(128 + number))
    try:
        yield
    finally:
        document, problems, written = saved(dialogue), Problems(), []
        for path, format in formats.items():
            with problems.caught():
                # Another file may have taken the name during the interview.
                free = free_name(path)
                write_out(free, export(document, format), force=False, inputs=[], private=True)
                written.append(str(free))
        if written:
            print(f"Saved {', '.join(written)}.", file=sys.stderr)
        problems.raise_first()


def savable_format(dialogue: "Dialogue", path: Path) -> str:
    """Refuses now what could not be written at the end."""
    from ontovox.interchange.formats import format_of, formats_for

    format = format_of(path)
    if format not in formats_for(dialogue):
        needed = "a plan with a decision" if format == "letter" else "a family history"
        raise OntovoxError(f"the {format} format is only for {needed}", Place(path))
    if format == "canrisk":
        raise OntovoxError("CanRisk needs birth years: save as .json, then use `ontovox export`", Place(path))
    with file_errors(path):
        if path.is_symlink() or path.exists():
            raise OntovoxError("the file exists; choose another name", Place(path))
        tempfile.TemporaryFile(dir=path.parent).close()
    return format
