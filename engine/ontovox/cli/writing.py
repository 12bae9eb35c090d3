"""Writing a command's output to a file."""

import os
from itertools import count
from pathlib import Path
from typing import Annotated

from typer import Option

from ontovox.errors import OntovoxError, Place
from ontovox.files.writing import is_stream, write_file

Out = Annotated[Path | None, Option("--out", "-o", metavar="FILE", help="Write here instead of to standard output.")]
Force = Annotated[bool, Option("--force", help="Replace the --out file if it exists.")]


def check_out(path: Path, force: bool, inputs: list[Path]) -> None:
    """A slow command calls it before it starts."""
    if os.path.realpath(path) in map(os.path.realpath, inputs):
        raise OntovoxError("this file is the command's input; choose another name", Place(path))
    if os.path.lexists(path) and not force and not is_stream(path):
        raise OntovoxError("the file exists; choose another name, or add --force", Place(path))


def write_out(path: Path, text: str, force: bool, inputs: list[Path], private: bool = False) -> None:
    """A `private` file holds someone's answers, and is for its owner alone."""
    check_out(path, force, inputs)
    write_file(path, text.encode(), replace=force, private=private)


def free_name(path: Path) -> Path:
    """The name, or else 2-NAME, 3-NAME and so on."""
    names = (path.with_name(f"{number}-{path.name}") if number > 1 else path for number in count(1))
    return next(name for name in names if not os.path.lexists(name))
