"""Slow work, kept on disk as lines of JSON under a checksum. Any trouble here only means doing it again."""

import gc
import hashlib
import json
import os
import zlib
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from ontovox.errors import OntovoxError
from ontovox.files.writing import write_file

Sections = Mapping[str, Any]


def cache_folder() -> Path:
    if home := os.environ.get("XDG_CACHE_HOME"):
        return Path(home) / "ontovox"
    from platformdirs import user_cache_path

    return user_cache_path("ontovox", appauthor=False)


def entry_for(kind: str, inputs: Iterable[bytes]) -> Path:
    key = hashlib.sha256()
    for each in inputs:
        key.update(each + b"\n")
    return cache_folder() / kind / f"{key.hexdigest()[:40]}.json"


def fetch_lines(entry: Path) -> list[bytes]:
    """None of them unless the entry is whole."""
    with suppress(OSError, ValueError), entry.open("rb") as file:
        checksum, *lines = file.readlines()
        return lines if checksum == _checksum(entry, lines) else []
    return []


def store_lines(entry: Path, lines: Sequence[bytes], most_entries: int) -> None:
    with suppress(OSError, OntovoxError):
        entry.parent.mkdir(parents=True, exist_ok=True)
        write_file(entry, [_checksum(entry, lines), *lines], replace=True)
        for old in sorted(entry.parent.iterdir(), key=lambda path: path.stat().st_mtime)[:-most_entries]:
            old.unlink()


def _checksum(entry: Path, lines: Iterable[bytes]) -> bytes:
    checksum = 0
    for line in lines:
        checksum = zlib.crc32(line, checksum)
    return f'"{entry.stem} {checksum:08x}"\n'.encode()


_encode, _decode = json.JSONEncoder(separators=(",", ":")).encode, json.JSONDecoder().raw_decode


def as_line(data: object) -> bytes:
    return _encode(data).encode() + b"\n"


class _Shelf(Mapping[str, Any]):
    """Each value is a line, which is parsed only if it is wanted."""

    def __init__(self, lines: dict[str, bytes]) -> None:
        self._lines = lines

    def __getitem__(self, key: str) -> Any:
        return _decode(self._lines[key].decode())[0]

    def __contains__(self, key: object) -> bool:
        return key in self._lines

    def __iter__(self) -> Iterator[str]:
        return iter(self._lines)

    def __len__(self) -> int:
        return len(self._lines)


@contextmanager
def collector_paused() -> Iterator[None]:
    """Loading and exporting make millions of lasting objects, which the collector would inspect again and again."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@collector_paused()
def cached(entry: Path, build: Callable[[], Sections], shelved: Container[str], most_entries: int) -> Sections:
    """What `build` gives, which must be JSON. The `shelved` sections are mappings, of which little is ever read."""
    if lines := fetch_lines(entry):
        with suppress(ValueError, TypeError, AttributeError):
            rest = iter(lines)
            head = json.loads(next(rest))
            return {
                name: _Shelf(dict(zip(own, rest, strict=False))) if name in shelved else own
                for name, own in head.items()
            }
    sections = build()
    head = {name: list(own) if name in shelved else own for name, own in sections.items()}
    values = (value for name, own in sections.items() if name in shelved for value in own.values())
    store_lines(entry, [as_line(head), *map(as_line, values)], most_entries)
    return sections
