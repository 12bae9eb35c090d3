"""Notices that an author has edited a served domain, and loads it afresh."""

import hashlib
import threading
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from ontovox.api import Domain, load
from ontovox.authoring.check import check_domain
from ontovox.errors import OntovoxError, Place, Problems
from ontovox.files import BUNDLED
from ontovox.ontology.imports import CATALOG

MAX_PROBLEMS = 50
_IMPORTABLE = (".owl", ".ttl", ".rdf", ".obo", ".ofn", ".owx", ".nt")

Stamp = tuple[int, int] | None


class Watcher:
    """A version with mistakes is never served: the last one without them stays in `domains`."""

    def __init__(self, domains: dict[str, Domain], name: str) -> None:
        self._domains = domains
        self._name = name
        self._path = domains[name].model.plan.path
        self._lock = threading.Lock()
        self._suspects: set[Path] = set()
        """Where the mistakes are. The version in use may know nothing of these files."""
        self._stamps = self._stamp_all()
        self.edition = _edition(self._stamps)
        self.problems: list[dict[str, str]] = []

    def look(self) -> bool:
        """Whether a new version has come into use."""
        with self._lock:
            before = self._stamp_all()
            if before == self._stamps:
                return False
            problems = Problems()
            with problems.caught():
                self._load(problems)
            faulty = {Path(error.place.file) for error in problems.errors if error.place}
            # A folder changes when a file that was missing is put in it.
            folders = {path.parent for path in faulty}
            self._suspects = faulty | folders | {inner for folder in folders for inner in folder.glob("*/")}
            # The earlier stamps are kept, so that an edit made during the load is seen next time.
            self._stamps = {path: before.get(path, stamp) for path, stamp in self._stamp_all().items()}
            self.problems = list(self._described(problems))[:MAX_PROBLEMS]
            if not problems.errors:
                self.edition = _edition(self._stamps)
            return not problems.errors

    def _load(self, problems: Problems) -> None:
        found = check_domain(self._path)
        problems.errors += found.errors
        problems.warnings += found.warnings
        if not found.errors:
            domain = load(self._path, readers=self._domains[self._name].readers_given)
            if domain.name != self._name:
                raise OntovoxError(f"restart the server to rename {self._name!r}", Place(self._path))
            self._domains[self._name] = domain

    def _stamp_all(self) -> dict[Path, Stamp]:
        return {path: _stamp(path) for path in {*_files(self._domains[self._name]), *self._suspects}}

    def _described(self, problems: Problems) -> Iterator[dict[str, str]]:
        """Files are named from the plan's folder."""
        for kind, found in (("error", problems.errors), ("warning", problems.warnings)):
            for problem in found:
                place = problem.place and Place(self._short(Path(problem.place.file)), problem.place.line)
                yield {"kind": kind, "place": str(place or ""), "cause": problem.cause}

    def _short(self, file: Path) -> str:
        folder = self._path.parent
        return file.relative_to(folder).as_posix() if file.is_relative_to(folder) else file.name


def _files(domain: Domain) -> Iterator[Path]:
    yield from domain.files
    for name, place in domain.model.plan.ontologies:
        for ontology in (Path(place.file).parent / name, BUNDLED / "ontology" / name):
            yield from (ontology, ontology.with_name(CATALOG))
            if _stamp(ontology):
                yield from _importable([ontology.parent, ontology.parent / "imports"])


def _importable(folders: Iterable[Path]) -> Iterator[Path]:
    """An index does not say which files it imported, so all that it may have are watched."""
    return (path for folder in folders for path in folder.glob("*") if path.suffix in _IMPORTABLE)


def _stamp(path: Path) -> Stamp:
    with suppress(OSError):
        status = path.stat()
        return status.st_mtime_ns, status.st_size
    return None


def _edition(stamps: dict[Path, Stamp]) -> str:
    """The same in every worker that has loaded the same files."""
    return hashlib.sha256(repr(sorted(filter(None, stamps.values()))).encode()).hexdigest()[:16]
