"""From files to an index, by way of the cache. Nothing here touches the network or runs code."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from ontovox.errors import OntovoxError, Place
from ontovox.files.cache import collector_paused
from ontovox.ontology import cache
from ontovox.ontology.cache import Compiled
from ontovox.ontology.imports import Closure, Header, follow_imports
from ontovox.ontology.index import Ontology
from ontovox.ontology.sources import Source
from ontovox.ontology.tables import Tables, encode

_CYCLES_NAMED = 20
_MEMBERS_NAMED = 8


def load_ontology(paths: Sequence[Path]) -> Ontology:
    """One index of these files and their imports. What several files say of a class is merged."""
    if not paths:
        return Ontology(Tables())
    roots = [Source(Path(path)) for path in paths]
    entry = cache.entry_for(root.fingerprint for root in roots)
    with collector_paused():
        if not (found := _from_cache(roots, entry)):
            found = _compile(roots)
            # A file that was saved while it was being read must not be kept under its old content.
            if all(source.fingerprint == source.present_fingerprint() for source in found[1].sources):
                cache.store(entry, found[0])
    compiled, closure = found
    warnings = [OntovoxError(cause, Place(closure.sources[file].path)) for file, cause in compiled.warnings]
    return Ontology(compiled.tables, closure.missing + warnings, closure.fingerprints)


def _from_cache(roots: Sequence[Source], entry: Path) -> tuple[Compiled, Closure] | None:
    """Imports are looked for afresh, so a change to one or to the catalog is noticed."""
    if compiled := cache.fetch(entry):
        with suppress(KeyError):
            closure = follow_imports(roots, lambda source: compiled.headers[source.fingerprint])
            if closure.fingerprints == compiled.fingerprints:
                return compiled, closure
    return None


def _compile(roots: Sequence[Source]) -> tuple[Compiled, Closure]:
    from ontovox.ontology.rdf import Extraction
    from ontovox.ontology.readers import read_file
    from ontovox.ontology.triples import Triples

    triples = Triples()
    headers: dict[str, Header] = {}
    warnings: list[tuple[int, str]] = []

    def read(source: Source) -> Header:
        triples.start_file()
        warnings.extend((triples.file, cause) for cause in read_file(source, triples))
        headers[source.fingerprint] = Header(triples.imports, triples.ontologies)
        return headers[source.fingerprint]

    closure = follow_imports(roots, read)
    extraction = Extraction(triples)
    concepts = extraction.concepts()
    if not concepts:
        cause = "every class in the file is obsolete" if extraction.obsolete() else "the file defines no classes"
        raise OntovoxError("; ".join([cause, *(lack.cause for lack in closure.missing)]), Place(roots[0].path))

    equivalences, own_parents = list(extraction.equivalences()), extraction.own_parents()
    extras: dict[str, Any] = {
        "relations": extraction.relations(),
        "prefixes": {name: list(namespaces) for name, namespaces in triples.prefixes.items()},
        "obsolete": {concept.id: encode(concept).decode() for concept in extraction.obsolete()},
        "merged": extraction.merged(),
    }
    # The statements and the graph are each large, and are never needed together.
    del extraction
    triples.clear()

    from ontovox.ontology.compiler import Hierarchy, compile_tables

    hierarchy = Hierarchy({concept.id: concept.parents for concept in concepts})
    cycles = hierarchy.cycles(equivalences) + [[concept] for concept in own_parents]
    for cycle in cycles[:_CYCLES_NAMED]:
        labels = [concepts[hierarchy.numbers[concept]].label for concept in cycle]
        warnings.append((max(triples.placed_by.get(concept, 0) for concept in cycle), _describe_cycle(labels)))
    if len(cycles) > _CYCLES_NAMED:
        warnings.append((0, f"there are {len(cycles) - _CYCLES_NAMED} more is-a cycles"))
    tables = compile_tables(concepts, hierarchy)._replace(**extras)
    return Compiled(tables, closure.fingerprints, headers, warnings), closure


def _describe_cycle(labels: Sequence[str]) -> str:
    if len(labels) == 1:
        return f"is-a cycle: {labels[0]!r} is its own parent"
    more = f" and {len(labels) - _MEMBERS_NAMED} more" if len(labels) > _MEMBERS_NAMED else ""
    members = ", ".join(map(repr, labels[:_MEMBERS_NAMED])) + more
    return f"is-a cycle: {members} are kinds of each other, so they are treated as equivalent"
