"""A concept as every reader delivers it."""

import re
from typing import NamedTuple
from urllib.parse import unquote

_WORD_JOINS = re.compile(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])|[_-]+")


class Concept(NamedTuple):
    id: str
    label: str
    parents: tuple[str, ...] = ()
    synonyms: tuple[str, ...] = ()
    """Other names that mean exactly this."""
    narrow: tuple[str, ...] = ()
    """Names for a kind of this."""
    broad: tuple[str, ...] = ()
    """Names for something wider, which leave open whether this is meant."""
    related: tuple[str, ...] = ()
    definition: str = ""
    links: tuple[tuple[str, str], ...] = ()
    """Relations other than is-a, as (property IRI, target concept)."""
    foreign: tuple[str, ...] = ()
    """Labels in other languages, where there is none in English. An author may use them; a reply may not."""
    lay: tuple[str, ...] = ()
    """Those of its names, of any scope, that the ontology marks as a layperson's."""


def local_name(iri: str) -> str:
    return iri.rstrip("#/").rpartition("/")[2].rpartition("#")[2].rpartition(":")[2]


def label_from_iri(iri: str) -> str:
    """`…#DateTimeInterval` reads as "date time interval"."""
    return " ".join(_WORD_JOINS.sub(" ", unquote(local_name(iri))).lower().split()) or iri
