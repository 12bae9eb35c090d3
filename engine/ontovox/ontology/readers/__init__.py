"""Tells a file's format from its content, since `.owl` may hold any of them, and reads it into triples."""

import re
from collections.abc import Sequence
from importlib import import_module

from ontovox.errors import OntovoxError, Place
from ontovox.files import file_errors
from ontovox.ontology.sources import Source
from ontovox.ontology.triples import Triples

FORMATS = "RDF/XML, OWL/XML, Turtle, N-Triples, OWL functional syntax, OBO or OBO Graph JSON"
_XML = re.compile(
    rb"(?:\xef\xbb\xbf)?\s*+<(?:[?!]|[\w.:-]++\s|([\w-]++)>.*?</\1>)|\xff\xfe<\0|\xfe\xff\0<",
    re.IGNORECASE | re.DOTALL,
)
_HTML = re.compile(
    rb"(?:\xef\xbb\xbf|\s++|<\?xml[^>]*+>|<!--(?>.*?-->))*+<(?:!doctype\s+html|html|head|body|script)[\s>]",
    re.IGNORECASE | re.DOTALL,
)
_COMMENTS = re.compile(r"(?:\s++|[#!][^\n\r]*+)*+")
_OPENINGS = {
    "functional": re.compile(r"(Prefix|Ontology)\s*\("),
    "obo": re.compile(r"\[(Term|Typedef|Instance)\]|(format-version|data-version|ontology|default-namespace):"),
    "obo_json": re.compile(r"\{"),
    "turtle": re.compile(r"@|(?i:prefix\s|base[\s<]|version\s+[\"'])|<|_:|\[(?!\s*\{)"),
}
_OBO_STANZA = re.compile(r"^\[Term\]", re.MULTILINE)


def read_file(source: Source, triples: Triples) -> Sequence[str]:
    """Returns any warnings."""
    warnings = None
    if _HTML.match(source.content):
        raise OntovoxError("this is a web page (HTML), not an ontology; download the raw file", Place(source.path))
    if _XML.match(source.content):
        from ontovox.ontology.readers.xml_formats import read_xml

        read_xml(source.content, source, triples)
    else:
        with file_errors(source.path):
            text = source.content.decode("utf-8-sig")
        warnings = import_module(f"{__name__}.{_format_of(text, source)}").read(text, source, triples)
    if not triples.statements:
        raise OntovoxError("the file defines no classes", Place(source.path))
    return warnings or ()


def _format_of(text: str, source: Source) -> str:
    comments = _COMMENTS.match(text)
    start = comments.end() if comments else 0
    if start == len(text):
        raise OntovoxError("the file is empty", Place(source.path))
    for name, opening in _OPENINGS.items():
        if opening.match(text, start):
            return name
    if _OBO_STANZA.search(text):
        return "obo"
    place = Place(source.path, text.count("\n", 0, start) + 1)
    if text.startswith(("Prefix:", "Ontology:"), start):
        raise OntovoxError(f"Manchester syntax is not read; save the ontology as {FORMATS}", place)
    opening_words = text[start : start + 40].splitlines()[0]
    raise OntovoxError(f"not an ontology: it starts with {opening_words!r}; expected {FORMATS}", place)
