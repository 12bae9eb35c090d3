"""RDF/XML, straight from its elements to triples.

owlready2's parser misreads or loops on some legal forms, and pyoxigraph's refuses others and expands entities itself.
"""

from functools import lru_cache

from ontovox.ontology.readers.xml_events import XML, resolve
from ontovox.ontology.triples import (
    AXIOM_SOURCE,
    AXIOM_TARGET,
    FIRST,
    LINK_PREDICATES,
    RDF,
    REST,
    SYNONYM_TYPE,
    TEXT_PREDICATES,
    TYPE,
    Triples,
)

_ABOUT, _ID, _NODE_ID, _RESOURCE = RDF + "about", RDF + "ID", RDF + "nodeID", RDF + "resource"
_PARSE_TYPE, _DESCRIPTION, _BASE, _LANGUAGE = RDF + "parseType", RDF + "Description", XML + "base", XML + "lang"
_ROOT = RDF + "RDF"
_SYNTAX = {_ABOUT, _ID, _NODE_ID, _RESOURCE, _PARSE_TYPE, RDF + "datatype", _BASE, _LANGUAGE, XML + "space"}
_TEXTS, _LINKS = {*TEXT_PREDICATES, AXIOM_TARGET}, {*LINK_PREDICATES, AXIOM_SOURCE, SYNONYM_TYPE}

# What an open element holds. A property's value is nodes if it has any, and otherwise its text.
_NODES, _PROPERTIES, _VALUE, _MEMBERS, _MARKED_UP_TEXT, _NOTHING_READ = range(6)
_UNREAD = (_MARKED_UP_TEXT, _NOTHING_READ)

_Element = tuple[int, str, str, list[str]]
"""What it holds, its base, its language, and the nodes that it names or has been found to hold."""


class RdfXml:
    """Elements alternate between nodes and their properties. A property's triples are made when it ends."""

    def __init__(self, text: list[str], base: str, triples: Triples) -> None:
        self._text = text
        self._triples = triples
        self._open: list[_Element] = [(_NODES, base, "", [])]

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        within, base, language, siblings = self._open[-1]
        if within in _UNREAD:
            self._open.append((_NOTHING_READ, base, language, []))
            return
        self._text.clear()
        if attributes:
            base = resolve(attributes[_BASE], base) if _BASE in attributes else base
            language = attributes.get(_LANGUAGE, language)
        if within == _PROPERTIES:
            holds, nodes = self._property(tag, attributes, base, language)
        elif tag == _ROOT:
            holds, nodes = _NODES, []
        else:
            holds, nodes = _PROPERTIES, [self._node(tag, attributes, _ABOUT, base, language)]
            siblings += nodes
        self._open.append((holds, base, language, nodes))

    def end(self, tag: str) -> None:
        holds, _, language, nodes = self._open.pop()
        within, _, _, subjects = self._open[-1]
        if within != _PROPERTIES:
            return
        if holds == _MEMBERS:
            self._triples.link(subjects[0], tag, self._list(nodes))
        elif nodes:
            for node in nodes:
                self._triples.link(subjects[0], tag, node)
        elif tag in _TEXTS and holds != _NOTHING_READ:
            self._triples.text(subjects[0], tag, "".join(self._text), language)

    def _property(self, tag: str, attributes: dict[str, str], base: str, language: str) -> tuple[int, list[str]]:
        if not attributes:
            return _VALUE, []
        if len(attributes) == 1 and _RESOURCE in attributes:
            return _NOTHING_READ, [_iri(attributes[_RESOURCE], base)] if tag in _LINKS else []
        parse_type = attributes.get(_PARSE_TYPE)
        if parse_type and parse_type != "Resource":
            return _MEMBERS if parse_type == "Collection" else _MARKED_UP_TEXT, []
        if parse_type or _RESOURCE in attributes or _NODE_ID in attributes or not _SYNTAX.issuperset(attributes):
            # The element stands for its value too. Its rdf:ID names the statement, and not that value.
            described = {key: value for key, value in attributes.items() if key != _ID}
            return _PROPERTIES, [self._node(_DESCRIPTION, described, _RESOURCE, base, language)]
        return _VALUE, []

    def _node(self, tag: str, attributes: dict[str, str], naming: str, base: str, language: str) -> str:
        triples = self._triples
        if naming in attributes:
            node = _iri(attributes[naming], base)
        elif _ID in attributes:
            node = _iri("#" + attributes[_ID], base)
        else:
            node = f"_:{attributes[_NODE_ID].strip()}" if _NODE_ID in attributes else triples.blank()
        if tag != _DESCRIPTION:
            triples.link(node, TYPE, _type_iri(tag, base))
        for key, value in attributes.items():
            if key == TYPE:
                triples.link(node, TYPE, _iri(value, base))
            elif key in _TEXTS:
                triples.text(node, key, value, language)
        return node

    def _list(self, members: list[str]) -> str:
        cells = [*(self._triples.blank() for _ in members), RDF + "nil"]
        for cell, member, rest in zip(cells, members, cells[1:], strict=False):
            self._triples.link(cell, FIRST, member)
            self._triples.link(cell, REST, rest)
        return cells[0]


def _iri(reference: str, base: str) -> str:
    iri = resolve(reference, base)
    if ":" not in iri:
        raise ValueError(f"cannot resolve the relative IRI {reference[:80]!r} against {base!r}")
    return iri


_type_iri = lru_cache(maxsize=64)(_iri)
