"""Turtle, and N-Triples as a part of it, through pyoxigraph."""

import re
from codecs import BOM_UTF8
from typing import Any

from pyoxigraph import BlankNode, Literal, NamedNode, RdfFormat, parse

from ontovox.errors import OntovoxError, Place
from ontovox.ontology.readers.limits import STRING, check_nesting
from ontovox.ontology.sources import Source
from ontovox.ontology.triples import Triples

_LONG_STRING = r'"""(?:[^"\\]++|\\.|"(?!""))*+(?:""")?'
_STRINGS = f"{_LONG_STRING}|{STRING}"
_SKIPPED = rf"""[^\[\](){{}}<>"'#\\]++|<(?!<)[^>]*+>?|{_STRINGS}|{_STRINGS.replace('"', "'")}|#[^\n\r]*+|\\."""
_POSITION = re.compile(r"^Parser error (at|between) [^:]*: ")


def read(source: Source, triples: Triples) -> None:
    check_nesting(source.content(), source.path, r"[\[({]|<<", r"[\])}]|>>", _SKIPPED)
    try:
        with source.opened() as file:
            if file.read(len(BOM_UTF8)) != BOM_UTF8:
                file.seek(0)
            _read_statements(file, source.base, triples)
    except SyntaxError as error:
        source.text()  # A file that is not text is refused as such.
        cause = _POSITION.sub("", error.msg)[:200]
        raise OntovoxError(f"not valid Turtle or N-Triples: {cause}", Place(source.path, error.lineno)) from error
    except MemoryError as error:
        raise OntovoxError("a term is longer than the limit of 16 MB, or memory ran out", Place(source.path)) from error


def _read_statements(file: Any, base: str, triples: Triples) -> None:
    # Lenient parsing accepts the slightly malformed IRIs and language tags that published files contain.
    statements = parse(file, RdfFormat.TURTLE, base_iri=base, lenient=True)
    for statement in statements:
        subject, target = _name(statement.subject), statement.object
        if isinstance(target, Literal):
            triples.text(subject, statement.predicate.value, target.value, target.language or "")
        else:
            triples.link(subject, statement.predicate.value, _name(target))
    for name, namespace in statements.prefixes.items():
        triples.prefix(name, namespace)


def _name(node: object) -> str:
    if isinstance(node, NamedNode):
        return node.value
    return f"_:{node.value}" if isinstance(node, BlankNode) else "_: quoted"
