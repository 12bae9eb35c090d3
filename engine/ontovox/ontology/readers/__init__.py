"""Tells a file's format from its content, since `.owl` may hold any of them, and reads it into triples."""

import re
from collections.abc import Sequence
from importlib import import_module

from ontovox.errors import OntovoxError, Place
from ontovox.ontology.sources import Source
from ontovox.ontology.triples import LAY_TYPES, Triples

FORMATS = "RDF/XML, OWL/XML, Turtle, N-Triples, OWL functional syntax, OBO or OBO Graph JSON"
_XML = re.compile(
    rb"(?:\xef\xbb\xbf)?\s*+<(?:[?!]|[\w.:-]++\s|([\w-]++)>.*?</\1>)|\xff\xfe<\0|\xfe\xff\0<",
    re.IGNORECASE | re.DOTALL,
)
_HTML = re.compile(
    rb"(?:\xef\xbb\xbf|\s++|<\?xml[^>]*+>|<!--(?>.*?-->))*+<(?:!doctype\s+html|html|head|body|script)[\s>]",
    re.IGNORECASE | re.DOTALL,
)
_COMMENTS = re.compile(rb"(?:\xef\xbb\xbf)?(?:\s++|[#!][^\n\r]*+)*+")
_OPENINGS = {
    "functional": re.compile(rb"(Prefix|Ontology)\s*\("),
    "obo": re.compile(rb"\[(Term|Typedef|Instance)\]|(format-version|data-version|ontology|default-namespace):"),
    "obo_json": re.compile(rb"\{"),
    "turtle": re.compile(rb"@|(?i:prefix\s|base[\s<]|version\s+[\"'])|<|_:|\[(?!\s*\{)"),
}
_OBO_STANZA = re.compile(rb"^\[Term\]", re.MULTILINE)


def read_file(source: Source, triples: Triples) -> Sequence[str]:
    """Returns any warnings."""
    reader = import_module(f"{__name__}.{_format_of(source)}")
    with triples.annotated_axioms(wanted=any(source.content().find(name.encode()) >= 0 for name in LAY_TYPES)):
        warnings = reader.read(source, triples)
    if not triples.statements:
        raise OntovoxError("the file defines no classes", Place(source.path))
    return warnings or ()


def _format_of(source: Source) -> str:
    content = source.content()
    if _HTML.match(content):
        raise OntovoxError("this is a web page (HTML), not an ontology; download the raw file", Place(source.path))
    if _XML.match(content):
        return "xml_formats"
    comments = _COMMENTS.match(content)
    start = comments.end() if comments else 0
    if start == len(content):
        raise OntovoxError("the file is empty", Place(source.path))
    for name, opening in _OPENINGS.items():
        if opening.match(content, start):
            return name
    if _OBO_STANZA.search(content):
        return "obo"
    place = Place(source.path, content.count(b"\n", 0, start) + 1)
    if content.startswith((b"Prefix:", b"Ontology:"), start):
        raise OntovoxError(f"Manchester syntax is not read; save the ontology as {FORMATS}", place)
    source.text()  # A file that is not text is refused as such.
    opening_words = content[start : start + 40].splitlines()[0].decode(errors="ignore")
    raise OntovoxError(f"not an ontology: it starts with {opening_words!r}; expected {FORMATS}", place)
