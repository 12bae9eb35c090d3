"""Compiled ontologies in the cache."""

import json
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ontovox.files import cache
from ontovox.ontology.imports import Header
from ontovox.ontology.tables import Tables

MAX_ENTRIES = 64


class Compiled(NamedTuple):
    tables: Tables
    fingerprints: Sequence[str]
    """Of every file that was read, imports included, in order."""
    headers: Mapping[str, Header]
    """By fingerprint."""
    warnings: Sequence[tuple[int, str]]
    """Each with the number of the file that it concerns."""


def entry_for(fingerprints: Iterable[str]) -> Path:
    # The readers' own source stands for their version, so no change to them can leave a stale entry in use.
    sources = map(Path.read_bytes, sorted(Path(__file__).parent.rglob("*.py")))
    return cache.entry_for("ontologies", [*map(str.encode, fingerprints), *sources])


def fetch(entry: Path) -> Compiled | None:
    with suppress(ValueError, TypeError, RecursionError):
        head, *records = cache.fetch_lines(entry)
        match json.loads(head):
            case [[ids, _, *columns], list(fingerprints), dict(headers), list(warnings)]:
                if _is_whole(tables := Tables(ids, records, *columns)):
                    return Compiled(tables, fingerprints, {key: Header(*h) for key, h in headers.items()}, warnings)
    return None


def _is_whole(tables: Tables) -> bool:
    kinds = (dict if isinstance(empty, dict) else list for empty in Tables())
    sizes = {len(tables.ids), len(tables.records), len(tables.first_child) - 1, len(tables.link_content)}
    return all(map(isinstance, tables, kinds)) and len(sizes) == 1


def store(entry: Path, compiled: Compiled) -> None:
    """The records follow the rest, a line each, so that opening need not parse them."""
    rest = compiled._replace(tables=compiled.tables._replace(records=()))
    cache.store_lines(entry, [cache.as_line(rest), *compiled.tables.records], MAX_ENTRIES)
