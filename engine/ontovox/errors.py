"""The one error that users can cause, and helpers for wording and collecting it."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from os import PathLike
from typing import NamedTuple


class Place(NamedTuple):
    """Where in a user's file something was written."""

    file: str | PathLike[str]
    line: int | None = None

    def __str__(self) -> str:
        return f"{self.file}:{self.line}" if self.line else str(self.file)


class OntovoxError(Exception):
    """Unusable input, with the file and line where there is one."""

    def __init__(self, cause: str, place: Place | None = None) -> None:
        super().__init__(cause, place)
        self.cause = cause
        self.place = place

    def __str__(self) -> str:
        return f"{self.place}: {self.cause}" if self.place else self.cause


class Problems:
    """Collects an author's mistakes, so that one pass can report them all."""

    def __init__(self) -> None:
        self.errors: list[OntovoxError] = []
        self.warnings: list[OntovoxError] = []

    def error(self, cause: str, place: Place | None) -> None:
        self.errors.append(OntovoxError(cause, place))

    def warn(self, cause: str, place: Place | None) -> None:
        self.warnings.append(OntovoxError(cause, place))

    @contextmanager
    def caught(self) -> Iterator[None]:
        try:
            yield
        except OntovoxError as error:
            self.errors.append(error)

    def raise_first(self) -> None:
        if self.errors:
            raise self.errors[0]


def unknown(kind: str, name: object, known: Iterable[str]) -> str:
    """Say that a name is not known, and what may have been meant."""
    from rapidfuzz import fuzz, process

    names = list(known)
    message = f"unknown {kind} {str(name)[:80]!r}"
    if close := process.extractOne(str(name)[:80].lower(), names, scorer=fuzz.ratio, score_cutoff=60):
        return f"{message}; did you mean {close[0]!r}?"
    return f"{message}; expected one of: {', '.join(names)}" if 0 < len(names) <= 20 else message


@contextmanager
def located(place: Place) -> Iterator[None]:
    """Gives an error this place, unless it has one."""
    try:
        yield
    except OntovoxError as error:
        raise OntovoxError(error.cause, error.place or place) from error


@contextmanager
def needs(extra: str) -> Iterator[None]:
    """Put it round the imports of an optional extra."""
    try:
        yield
    except ImportError as error:
        raise OntovoxError(f"{error.name or error} is missing; run: pip install 'ontovox[{extra}]'") from error
