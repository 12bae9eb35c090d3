"""Turtle, and N-Triples as a part of it, through pyoxigraph."""

import re

from pyoxigraph import BlankNode, Literal, NamedNode, RdfFormat, parse

from ontovox.errors import OntovoxError, Place
from ontovox.ontology.readers.limits import STRING, check_nesting
from ontovox.ontology.sources import Source
from ontovox.ontology.triples import Triples

_LONG_STRING = r'"""(?:[^"\\]++|\\.|"(?!""))*+(?:""")?'
_STRINGS = f"{_LONG_STRING}|{STRING}"
_SKIPPED = rf"""[^\[\](){{}}<>"'#\\]++|<(?!<)[^>]*+>?|{_STRINGS}|{_STRINGS.replace('"', "'")}|#[^\n\r]*+|\\."""
_POSITION = re.compile(r"^Parser error (at|between) [^:]*: ")


def read(text: str, source: Source, triples: Triples) -> None:
    check_nesting(text, source.path, r"[\[({]|<<", r"[\])}]|>>", _SKIPPED)
    # Lenient parsing accepts the slightly malformed IRIs and language tags that published files contain.
    statements = parse(text, RdfFormat.TURTLE, base_iri=source.base, lenient=True)
    try:
        for statement in statements:
            subject, target = _name(statement.subject), statement.object
            if isinstance(target, Literal):
                triples.text(subject, statement.predicate.value, target.value, target.language or "")
            else:
                triples.link(subject, statement.predicate.value, _name(target))
    except SyntaxError as error:
        cause = _POSITION.sub("", error.msg)[:200]
        raise OntovoxError(f"not valid Turtle or N-Triples: {cause}", Place(source.path, error.lineno)) from error
    except MemoryError as error:
        raise OntovoxError(f"a single term is too long: {error}", Place(source.path)) from error
    for name, namespace in statements.prefixes.items():
        triples.prefix(name, namespace)


def _name(node: object) -> str:
    if isinstance(node, NamedNode):
        return node.value
    return f"_:{node.value}" if isinstance(node, BlankNode) else "_: quoted"
