"""Finding bundled data, and reading users' files within limits."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ontovox.errors import OntovoxError, Place

MEGABYTE = 1024 * 1024
YAML_SUFFIXES = (".yaml", ".yml")

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries the data folders inside the package; a checkout keeps them beside `engine`.
BUNDLED = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent.parent


@contextmanager
def file_errors(path: Path) -> Iterator[None]:
    """Turn a failure to read or write a file into an error that names it."""
    try:
        yield
    except OSError as error:
        raise OntovoxError((error.strerror or str(error)).lower(), Place(path)) from error
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise OntovoxError("this is not UTF-8 text; save the file as UTF-8", Place(path, line)) from error


def is_file(path: Path) -> bool:
    """Unlike `Path.is_file`, it is false for a name that is too long to be one."""
    return os.path.isfile(path)  # noqa: PTH113


def is_folder(path: Path) -> bool:
    return os.path.isdir(path)  # noqa: PTH112


def read_bytes(path: Path, megabytes: int) -> bytes:
    with file_errors(path), path.open("rb") as file:
        limit = megabytes * MEGABYTE
        content = b"" if (oversized := path.stat().st_size > limit) else file.read(limit + 1)
    if oversized or len(content) > limit:
        raise OntovoxError(f"the file is larger than the limit of {megabytes} MB", Place(path))
    return content


def read_text(path: Path, megabytes: int) -> str:
    with file_errors(path):
        return read_bytes(path, megabytes).decode("utf-8-sig")
