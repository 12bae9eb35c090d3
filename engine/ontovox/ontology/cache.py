"""Compiled ontologies on disk, as lines of JSON under a checksum. Any trouble here only means compiling again."""

import hashlib
import json
import os
import zlib
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ontovox.errors import OntovoxError
from ontovox.files.writing import write_file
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
    key = hashlib.sha256("\n".join(fingerprints).encode())
    for module in sorted(Path(__file__).parent.rglob("*.py")):
        key.update(module.read_bytes())
    return cache_folder() / "ontologies" / f"{key.hexdigest()[:40]}.json"


def fetch(entry: Path) -> Compiled | None:
    with suppress(OSError, ValueError, TypeError, RecursionError), entry.open("rb") as file:
        checksum, *lines = file.readlines()
        if lines and checksum == _checksum(entry, lines):
            match json.loads(lines[0]):
                case [[ids, _, *columns], list(fingerprints), dict(headers), list(warnings)]:
                    if _is_whole(tables := Tables(ids, lines[1:], *columns)):
                        return Compiled(tables, fingerprints, {key: Header(*h) for key, h in headers.items()}, warnings)
    return None


def _is_whole(tables: Tables) -> bool:
    kinds = (dict if isinstance(empty, dict) else list for empty in Tables())
    sizes = {len(tables.ids), len(tables.records), len(tables.first_child) - 1, len(tables.link_content)}
    return all(map(isinstance, tables, kinds)) and len(sizes) == 1


def store(entry: Path, compiled: Compiled) -> None:
    """The records follow the rest, a line each, so that opening need not parse them."""
    rest = compiled._replace(tables=compiled.tables._replace(records=()))
    lines = [json.dumps(rest, separators=(",", ":")).encode() + b"\n", *compiled.tables.records]
    with suppress(OSError, OntovoxError):
        entry.parent.mkdir(parents=True, exist_ok=True)
        write_file(entry, [_checksum(entry, lines), *lines], replace=True)
        for old in sorted(entry.parent.iterdir(), key=lambda path: path.stat().st_mtime)[:-MAX_ENTRIES]:
            old.unlink()


def _checksum(entry: Path, lines: Iterable[bytes]) -> bytes:
    checksum = 0
    for line in lines:
        checksum = zlib.crc32(line, checksum)
    return f'"{entry.stem} {checksum:08x}"\n'.encode()


def cache_folder() -> Path:
    if home := os.environ.get("XDG_CACHE_HOME"):
        return Path(home) / "ontovox"
    from platformdirs import user_cache_path

    return user_cache_path("ontovox", appauthor=False)
