"""Writing a command's output to a file."""

import os
from functools import partial
from itertools import count
from pathlib import Path
from typing import Annotated, BinaryIO

from typer import Option

from ontovox.errors import OntovoxError, Place
from ontovox.files import file_errors

Out = Annotated[Path | None, Option("--out", "-o", metavar="FILE", help="Write here instead of to standard output.")]
Force = Annotated[bool, Option("--force", help="Replace the --out file if it exists.")]


def create(path: Path, private: bool, replace: bool = False) -> BinaryIO:
    """A `private` file holds someone's answers, and is for its owner alone."""
    with file_errors(path):
        return open(path, "wb" if replace else "xb", opener=partial(os.open, mode=0o600 if private else 0o666))


def check_out(path: Path, force: bool, inputs: list[Path]) -> None:
    """A slow command calls it before it starts."""
    if os.path.realpath(path) in map(os.path.realpath, inputs):
        raise OntovoxError("this file is the command's input; choose another name", Place(path))
    if os.path.lexists(path) and not force:
        raise OntovoxError("the file exists; choose another name, or add --force", Place(path))


def write_out(path: Path, text: str, force: bool, inputs: list[Path], private: bool = False) -> None:
    check_out(path, force, inputs)
    with file_errors(path), create(path, private, force) as file:
        file.write(text.encode())


def free_name(path: Path) -> Path:
    """The name, or else 2-NAME, 3-NAME and so on."""
    names = (path.with_name(f"{number}-{path.name}") if number > 1 else path for number in count(1))
    return next(name for name in names if not os.path.lexists(name))
