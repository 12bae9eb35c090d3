"""The files that make up an ontology: those named, and what they import from the local disk."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from ontovox.errors import OntovoxError, Place
from ontovox.files import is_file
from ontovox.ontology.sources import Source

CATALOG = "catalog-v001.xml"
_SUFFIXES = ("", ".owl", ".ttl", ".rdf", ".obo", ".ofn", ".owx", ".nt", ".json")
_FOLDERS_TRIED = 3


class Header(NamedTuple):
    imports: Sequence[str]
    known_as: Sequence[str]


class Closure(NamedTuple):
    sources: list[Source]
    missing: list[OntovoxError]

    @property
    def fingerprints(self) -> list[str]:
        return [source.fingerprint for source in self.sources]


def follow_imports(roots: Sequence[Source], read: Callable[[Source], Header]) -> Closure:
    """Read each file once, however often it is named or imported."""
    catalogs = cache(_read_catalog)
    given = {source.path.resolve(): source for source in roots}
    waiting = [(source.path, source.path.parent) for source in given.values()]
    seen, known_as = set(given), set[str]()
    closure, unresolved = Closure([], []), []
    for path, top_folder in waiting:
        source = given.get(path.resolve()) or Source(path)
        header = read(source)
        closure.sources.append(source)
        known_as.update(iri.rstrip("#/") for iri in header.known_as)
        for iri in dict.fromkeys(header.imports):
            listed = (target for folder in (top_folder, path.parent) for target in catalogs(folder)(iri))
            candidates = (*listed, *_nearby(iri, path.parent))
            found = next((file for file in candidates if is_file(file) and not file.samefile(path)), None)
            if not found:
                unresolved.append((iri, path))
            elif found.resolve() not in seen:
                seen.add(found.resolve())
                waiting.append((found, top_folder))
    for iri, path in unresolved:
        if iri.rstrip("#/") not in known_as:
            cause = f"the import {iri} was not found; put a copy beside this file, or list one in {CATALOG}"
            closure.missing.append(OntovoxError(cause, Place(path)))
    return closure


def _nearby(iri: str, folder: Path) -> Iterator[Path]:
    """Where a copy of an import may lie: under the last parts of its IRI, as `imports/x.owl` or `x.owl`."""
    if iri.startswith("file:") or ":" not in iri:
        yield from _local_file(iri, folder)
    parts = [part for part in unquote(iri.rstrip("#")).replace("\\", "/").split("/") if part.strip(".")]
    for count in range(min(len(parts), _FOLDERS_TRIED), 0, -1):
        yield from (folder / ("/".join(parts[-count:]) + suffix) for suffix in _SUFFIXES)
    if iri.startswith("file:///"):
        yield folder.joinpath("..", *parts[1:])


def _local_file(uri: str, folder: Path) -> Iterator[Path]:
    from urllib.request import url2pathname

    name = re.sub(r"^file:(//(localhost)?(?=/))?", "", uri)
    # A name that starts with two slashes is on another host.
    if "://" not in name and not unquote(name).replace("\\", "/").startswith("//"):
        yield folder / url2pathname(name)


def _read_catalog(folder: Path) -> Callable[[str], Iterator[Path]]:
    """Protégé's XML catalog, as a function from an import's IRI to the files listed for it."""
    entries: list[tuple[str, str, bool]] = []
    if (folder / CATALOG).is_file():
        from ontovox.ontology.readers.catalog import read_catalog

        entries = read_catalog(folder / CATALOG)

    def listed(iri: str) -> Iterator[Path]:
        for name, uri, is_prefix in entries:
            if is_prefix and iri.startswith(name):
                yield from _local_file(uri + iri.removeprefix(name), folder)
            elif name.rstrip("#/") == iri.rstrip("#/"):
                yield from _local_file(uri, folder)

    return listed
