"""Reads ontology files. Nothing here touches the network or runs code."""

import io
import re
from pathlib import Path
from xml.etree import ElementTree

from ontovox.errors import OntovoxError, Place
from ontovox.files import read_bytes
from ontovox.ontology.concept import Concept
from ontovox.ontology.rdf import OWL, RDF, Triples

MAX_MEGABYTES = 1024


def read_concepts(path: Path) -> list[Concept]:
    triples = Triples()
    _read_xml(read_bytes(path, MAX_MEGABYTES), path, triples)
    concepts = triples.concepts()
    if not concepts:
        raise OntovoxError("the file defines no classes", Place(path))
    return concepts


def _read_xml(content: bytes, path: Path, triples: Triples) -> None:
    # Only owlready2's parsers: its `load` fetches imports and runs any module that a file names.
    from owlready2 import OwlReadyOntologyParsingError, owlxml_2_ntriples, rdfxml_2_ntriples

    parsers = {f"{{{RDF}}}RDF": rdfxml_2_ntriples, f"{{{OWL}}}Ontology": owlxml_2_ntriples}
    try:
        _, root = next(ElementTree.iterparse(io.BytesIO(content), ["start"]))
    except ElementTree.ParseError as error:
        raise OntovoxError(f"not an OWL file: {error}", Place(path, error.position[0])) from error
    if root.tag not in parsers:
        raise OntovoxError(f"not an OWL file: it starts with <{root.tag}>", Place(path, 1))

    def add_text(subject: str, predicate: str, text: object, kind: str | None) -> None:
        triples.text(subject, predicate, text, kind[1:] if kind and kind.startswith("@") else "")

    try:
        parsers[root.tag].parse(io.BytesIO(content), triples.link, add_text)
    except OwlReadyOntologyParsingError as error:
        line = re.findall(r"line (\d+)", str(error))[-1]
        raise OntovoxError(f"not valid OWL: {error.__cause__}", Place(path, int(line))) from error
