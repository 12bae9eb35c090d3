"""Makes a failure to print an ordinary error, whichever command or library was printing."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from ontovox.errors import OntovoxError, Place


class _Checked(io.FileIO):
    failed = False

    def write(self, data: Any, /) -> int:
        if self.failed:
            return len(data)  # Python flushes again as it exits, and would add a traceback.
        try:
            return super().write(data)
        except OSError as error:
            self.failed = True
            if isinstance(error, BrokenPipeError):
                raise
            raise OntovoxError((error.strerror or str(error)).lower(), Place("standard output")) from error


@contextmanager
def checked_standard_output() -> Iterator[None]:
    """A reader that has had enough, as `head` has, ends the command with no message."""
    if (given := sys.stdout) is None:
        # It was closed. A descriptor that is only for reading refuses whatever is printed.
        sys.stdout = io.TextIOWrapper(io.BufferedWriter(_Checked(os.open(os.devnull, os.O_RDONLY), "w")))
    elif not given.isatty() and sys.stdout is sys.__stdout__:
        sys.stdout = io.TextIOWrapper(io.BufferedWriter(_Checked(given.fileno(), "w", closefd=False)), given.encoding)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        try:
            yield
        finally:
            sys.stdout.flush()
    except BrokenPipeError:
        sys.exit(1)
