"""A compiled ontology: flat lists of text and numbers, which JSON stores and gives back quickly."""

import json
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ontovox.ontology.concept import Concept


class Tables(NamedTuple):
    """A concept's number is its position in `ids`."""

    ids: Sequence[str] = ()
    records: Sequence[bytes] = ()
    """Each concept as a line of JSON, decoded when first used."""
    children: Sequence[int] = ()
    """Those of concept n run from `first_child[n]` to `first_child[n + 1]`."""
    first_child: Sequence[int] = ()
    link_content: Sequence[float] = ()
    names: Mapping[str, tuple[Sequence[str], Sequence[int]]] = {}
    """For each kind of name, the sorted names and the concept of each."""
    links: Mapping[str, tuple[Sequence[int], Sequence[int]]] = {}
    """For each property, the sources and the targets."""
    relations: Mapping[str, Sequence[str]] = {}
    """Each property's label, then its other names."""
    prefixes: Mapping[str, Sequence[str]] = {}
    obsolete: Mapping[str, str] = {}
    """Records of obsolete classes, whose `parents` are what replaces them."""
    merged: Mapping[str, str] = {}
    """The concept that took over each former id."""


_parsed = json.JSONDecoder().raw_decode
_written = json.JSONEncoder(check_circular=False).encode


def encode(concept: Concept) -> bytes:
    return f"{_written(concept[1:])}\n".encode()


def decode(concept: str, record: str | bytes) -> Concept:
    label, *names, definition, links, foreign, lay = _parsed(record if isinstance(record, str) else record.decode())[0]
    pairs = tuple(map(tuple, links))
    return Concept._make((concept, label, *map(tuple, names), definition, pairs, tuple(foreign), tuple(lay)))
