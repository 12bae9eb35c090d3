"""Caches what is worked out from a plan over a large ontology."""

import os
from collections.abc import Callable, Container, Iterator
from functools import cache, cached_property
from pathlib import Path

from ontovox.files import BUNDLED
from ontovox.files.cache import Sections, cached, entry_for
from ontovox.ontology import Ontology
from ontovox.plan.model import Plan

FEWEST_CONCEPTS = 1000
_MOST_ENTRIES = 16


class Memory:
    def __init__(self, plan: Plan, ontology: Ontology) -> None:
        self._plan, self._fingerprints = plan, ontology.fingerprints
        self._is_worthwhile = bool(ontology.fingerprints) and len(ontology) >= FEWEST_CONCEPTS

    def __call__(self, kind: str, build: Callable[[], Sections], shelved: Container[str] = ()) -> Sections:
        if not self._is_worthwhile:
            return build()
        return cached(entry_for(kind, self._inputs), build, shelved, _MOST_ENTRIES)

    @cached_property
    def _inputs(self) -> list[bytes]:
        """A plan must therefore print the same in every process, and so can hold no set."""
        return [ascii((self._fingerprints, self._plan)).encode(), _own_version()]


@cache
def _own_version() -> bytes:
    """Any change to the engine or to its English makes it another."""
    return ascii(sorted([*_stamps(Path(__file__).parents[1]), *_stamps(BUNDLED / "grammars")])).encode()


def _stamps(folder: str | Path) -> Iterator[tuple[str, int, int]]:
    with os.scandir(folder) as entries:
        for entry in entries:
            if not entry.is_dir():
                yield entry.name, entry.stat().st_size, entry.stat().st_mtime_ns
            elif entry.name != "__pycache__":
                yield from _stamps(entry.path)
