"""Tells RDF/XML from OWL/XML by the first element."""

from ontovox.ontology.readers.rdf_xml import RdfXml
from ontovox.ontology.readers.xml_events import Visitor, walk
from ontovox.ontology.sources import Source
from ontovox.ontology.triples import ONTOLOGY, RDF, Triples


def read(source: Source, triples: Triples) -> None:
    text: list[str] = []
    namespaces: set[str] = set()

    def prefix(name: str, namespace: str) -> None:
        namespaces.add(namespace)
        triples.prefix(name, namespace)

    def reader_for(root: str, attributes: dict[str, str]) -> Visitor:
        if root == ONTOLOGY and RDF + "about" not in attributes:
            from ontovox.ontology.readers.owl_xml import OwlXml

            return OwlXml(text, source.base, triples)
        if RDF in namespaces:
            return RdfXml(text, source.base, triples)
        raise ValueError(f"not an OWL file: it starts with <{root[:80]}>")

    walk(source, reader_for, text, prefix)
