"""A compiled ontology: flat lists of text and numbers, which JSON stores and gives back quickly."""

import json
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ontovox.ontology.concept import Concept


class Tables(NamedTuple):
    """A concept's number is its position in `ids`."""

    ids: Sequence[str] = ()
    records: Sequence[str] = ()
    """Each concept as JSON, decoded when first used."""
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


def encode(concept: Concept) -> str:
    return json.dumps(concept[1:])


def decode(concept: str, record: str) -> Concept:
    fields = json.loads(record)
    decoded = Concept._make([concept, *(tuple(field) if isinstance(field, list) else field for field in fields)])
    return decoded._replace(links=tuple((relation, target) for relation, target in decoded.links))
