"""Rewrites RDF/XML with full IRIs, alternating node and property elements, and a language on each text."""

from functools import cache
from html import escape
from typing import BinaryIO

from ontovox.ontology.readers.xml_events import XML, resolve
from ontovox.ontology.triples import LINK_PREDICATES, RDF, TEXT_PREDICATES, TYPE

IRI_END = "\ue000"
"""Marks the end of an IRI whose final slash owlready2 would drop."""

_ABOUT, _ID, _NODE_ID, _RESOURCE = RDF + "about", RDF + "ID", RDF + "nodeID", RDF + "resource"
_PARSE_TYPE, _DESCRIPTION, _BASE, _LANGUAGE = RDF + "parseType", RDF + "Description", XML + "base", XML + "lang"
_SYNTAX = {_ABOUT, _ID, _NODE_ID, _RESOURCE, _PARSE_TYPE, RDF + "datatype", _BASE, _LANGUAGE, XML + "space"}
_TEXTS, _LINKS = frozenset(TEXT_PREDICATES), frozenset(LINK_PREDICATES)
_NAMESPACES = {
    namespace: f"n{number}"
    for number, namespace in enumerate(dict.fromkeys(p[: max(p.rfind("#"), p.rfind("/")) + 1] for p in _TEXTS | _LINKS))
}
_DECLARED = " ".join(f"xmlns:{name}='{iri}'" for iri, name in _NAMESPACES.items())

# What an open element holds.
_NODES, _PROPERTIES, _NOT_YET_KNOWN, _MARKUP = range(4)


class PlainRdfXml:
    OPENING = f"<r:RDF xmlns:r='{RDF}' {_DECLARED}>".encode()
    CLOSING = b"</r:RDF>"

    def __init__(self, plain: BinaryIO, text: list[str], base: str) -> None:
        self._plain = plain
        self._text = text
        self._open: list[tuple[int, str, str, str]] = [(_NODES, base, "", "")]
        """For each open element: what it holds, its base, its language, and what closes it."""
        self._property = ""

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        holds, base, language, _ = self._open[-1]
        if holds == _MARKUP:
            self._open.append((_MARKUP, base, language, "within"))
            return
        self._text.clear()
        if holds == _NOT_YET_KNOWN:
            name = _short(self._property)
            self._write(f"<{name}>")
            self._open[-1] = (_NODES, base, language, f"</{name}>")
        if attributes:
            base = resolve(attributes[_BASE], base) if _BASE in attributes else base
            language = attributes.get(_LANGUAGE, language)
        if holds == _PROPERTIES:
            holds, closing = self._start_property(tag, attributes, base, language)
        elif tag == RDF + "RDF":
            holds, closing = _NODES, ""
        else:
            self._write(self._node(tag, attributes, _ABOUT, base, language))
            holds, closing = _PROPERTIES, "</r:Description>"
        self._open.append((holds, base, language, closing))

    def end(self, tag: str) -> bool:
        """Whether a batch may end here."""
        holds, _, language, closing = self._open.pop()
        if holds in (_NODES, _PROPERTIES):
            self._write(closing)
        elif not closing and tag in _TEXTS:
            self._write(_literal(tag, "".join(self._text), language))
        return len(self._open) == 2 and self._open[-1][0] == _NODES

    def _start_property(self, tag: str, attributes: dict[str, str], base: str, language: str) -> tuple[int, str]:
        name, parse_type = _short(tag), attributes.get(_PARSE_TYPE)
        if parse_type == "Collection":
            self._write(f"<{name} r:parseType='Collection'>")
            return _NODES, f"</{name}>"
        if parse_type and parse_type != "Resource":
            return _MARKUP, ""
        if len(attributes) == 1 and _RESOURCE in attributes:
            if tag in _LINKS:
                self._write(f'<{name} r:resource="{_iri(attributes[_RESOURCE], base)}"/>')
            return _MARKUP, "nothing"
        if parse_type or _RESOURCE in attributes or _NODE_ID in attributes or not _SYNTAX.issuperset(attributes):
            described = {key: value for key, value in attributes.items() if key != _ID}
            self._write(f"<{name}>{self._node(_DESCRIPTION, described, _RESOURCE, base, language)}")
            return _PROPERTIES, f"</r:Description></{name}>"
        self._property = tag
        return _NOT_YET_KNOWN, ""

    def _node(self, tag: str, attributes: dict[str, str], naming: str, base: str, language: str) -> str:
        if naming in attributes:
            identity = f' r:about="{_iri(attributes[naming], base)}"'
        elif _ID in attributes:
            identity = f' r:about="{_iri("#" + attributes[_ID], base)}"'
        else:
            # As a nodeID, the name would hold only within one batch.
            identity = f' r:about="_:{escape(attributes[_NODE_ID])}."' if _NODE_ID in attributes else ""
        parts = [f"<r:Description{identity}>"]
        if tag != _DESCRIPTION:
            parts.append(f'<r:type r:resource="{_iri(tag, base)}"/>')
        for key, value in attributes.items():
            if key == TYPE:
                parts.append(f'<r:type r:resource="{_iri(value, base)}"/>')
            elif key in _TEXTS:
                parts.append(_literal(key, value, language))
        return "".join(parts)

    def _write(self, markup: str) -> None:
        self._plain.write(markup.encode())


@cache
def _short(predicate: str) -> str:
    if predicate in _TEXTS or predicate in _LINKS:
        namespace = predicate[: max(predicate.rfind("#"), predicate.rfind("/")) + 1]
        return f"{_NAMESPACES[namespace]}:{predicate.removeprefix(namespace)}"
    return "r:value"


def _iri(reference: str, base: str) -> str:
    iri = resolve(reference, base)
    if ":" not in iri:
        raise ValueError(f"cannot resolve the relative IRI {reference[:80]!r} against {base!r}")
    return escape(iri + IRI_END if iri.endswith("/") else iri)


def _literal(predicate: str, text: str, language: str) -> str:
    name = _short(predicate)
    return f'<{name} xml:lang="{escape(language)}">{escape(text, quote=False)}</{name}>'
