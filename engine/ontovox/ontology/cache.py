"""Compiled ontologies on disk, as JSON under a checksum. Any trouble here only means compiling again."""

import hashlib
import json
import os
import zlib
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ontovox.ontology.sources import Header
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
    return _folder() / "ontologies" / f"{key.hexdigest()[:40]}.json"


def fetch(entry: Path) -> Compiled | None:
    with suppress(OSError, ValueError, TypeError), entry.open("rb") as file:
        checksum, body = file.readline(), file.read()
        if checksum == _checksum(entry, body):
            tables, fingerprints, headers, warnings = json.loads(body)
            return Compiled(Tables(*tables), fingerprints, {key: Header(*h) for key, h in headers.items()}, warnings)
    return None


def store(entry: Path, compiled: Compiled) -> None:
    body = json.dumps(compiled, separators=(",", ":")).encode()
    draft = entry.with_suffix(f".{os.urandom(8).hex()}.part")
    with suppress(OSError):
        entry.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("xb") as file:
                file.writelines((_checksum(entry, body), body))
            draft.replace(entry)
        finally:
            draft.unlink(missing_ok=True)
        for old in sorted(entry.parent.iterdir(), key=lambda path: path.stat().st_mtime)[:-MAX_ENTRIES]:
            old.unlink()


def _checksum(entry: Path, body: bytes) -> bytes:
    return f'"{entry.stem} {zlib.crc32(body):08x}"\n'.encode()


def _folder() -> Path:
    if home := os.environ.get("XDG_CACHE_HOME"):
        return Path(home) / "ontovox"
    from platformdirs import user_cache_path

    return user_cache_path("ontovox", appauthor=False)
