"""OWL functional syntax, through py-horned-owl, which hands it on as OWL/XML."""

import re

from pyhornedowl import open_ontology_from_string

from ontovox.errors import OntovoxError, Place
from ontovox.ontology.readers.limits import STRING, check_nesting
from ontovox.ontology.readers.xml_formats import read_xml
from ontovox.ontology.sources import Source
from ontovox.ontology.triples import PREFIXES, Triples

_SKIPPED = rf'[^()"<#]++|{STRING}|<[^>]*+>?|#[^\n\r]*+'
_STANDARD_PREFIXES = "".join(f"Prefix({name}:=<{PREFIXES[name]}>)" for name in ("rdf", "rdfs", "owl", "xsd"))
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def read(text: str, source: Source, triples: Triples) -> None:
    if check_nesting(text, source.path, r"\(", r"\)", _SKIPPED):
        place = Place(source.path, text.rstrip().count("\n") + 1)
        raise OntovoxError("a bracket is never closed; the file may be cut off", place)
    text = _STANDARD_PREFIXES + _NOT_XML.sub(" ", text)
    try:
        ontology = open_ontology_from_string(text, "ofn")
    except ValueError as error:
        raise _explained(str(error), text.encode(), source) from error
    # With prefixes left in, its writer puts CURIEs where IRIs belong.
    for name, namespace in list(ontology.prefix_mapping):
        triples.prefix(name, namespace)
        ontology.prefix_mapping.remove_prefix(name)
    converted = ontology.save_to_string("owx").encode()
    del ontology
    read_xml(converted, source, triples)


def _explained(message: str, content: bytes, source: Source) -> OntovoxError:
    offsets = re.findall(r"Byte(?:Position|Span)\((\d+)", message)
    if not offsets:
        return OntovoxError(f"not valid functional syntax: {message[:200]}", Place(source.path))
    at = int(offsets[-1])
    reason = invalid[1] if (invalid := re.search(r'ValidityError\("([^"]*)', message)) else "unexpected text"
    found = content[at : at + 40].decode(errors="ignore").partition("\n")[0]
    place = Place(source.path, content.count(b"\n", 0, at) + 1)
    return OntovoxError(f"not valid functional syntax: {reason} at {found!r}", place)
