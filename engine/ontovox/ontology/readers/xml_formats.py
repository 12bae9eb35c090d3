"""RDF/XML and OWL/XML, through owlready2's parsers.

Only its parsers are used: its `load` fetches imports and runs any module that a file names. They handle the forms
that Protégé writes, and misread or loop on some other legal ones, so each file is first rewritten in the plain form.
"""

from io import BytesIO

from owlready2 import owlxml_2_ntriples, rdfxml_2_ntriples

from ontovox.ontology.readers.plain_owl_xml import PlainOwlXml
from ontovox.ontology.readers.plain_rdf_xml import IRI_END, PlainRdfXml
from ontovox.ontology.readers.xml_events import walk
from ontovox.ontology.sources import Source
from ontovox.ontology.triples import ONTOLOGY, RDF, Triples


def read_xml(content: bytes, source: Source, triples: Triples) -> None:
    document = _Document(source.base, triples)
    walk(content, source.path, document, document.text)
    document.plain.seek(0)

    def link(subject: str, predicate: str, target: str) -> None:
        triples.link(subject.removesuffix(IRI_END), predicate, target.removesuffix(IRI_END))

    def text(subject: str, predicate: str, value: str, kind: str) -> None:
        triples.text(subject.removesuffix(IRI_END), predicate, value, kind.removeprefix("@"))

    parser = owlxml_2_ntriples if isinstance(document.writer, PlainOwlXml) else rdfxml_2_ntriples
    parser.parse(document.plain, link, text, new_blank=triples.blank)


class _Document:
    """Chooses the writer by the first element."""

    def __init__(self, base: str, triples: Triples) -> None:
        self.text: list[str] = []
        self.plain = BytesIO()
        self.writer: PlainOwlXml | PlainRdfXml | None = None
        self._base = base
        self._triples = triples
        self._speaks_rdf = False

    def prefix(self, name: str, namespace: str) -> None:
        self._speaks_rdf |= namespace == RDF
        self._triples.prefix(name, namespace)

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if not self.writer:
            self.writer = self._writer_for(tag, attributes)
        self.writer.start(tag, attributes)

    def end(self, tag: str) -> None:
        if self.writer:
            self.writer.end(tag)

    def _writer_for(self, root: str, attributes: dict[str, str]) -> PlainOwlXml | PlainRdfXml:
        if root == ONTOLOGY and RDF + "about" not in attributes:
            return PlainOwlXml(self.plain, self.text, self._base, self._triples)
        if self._speaks_rdf:
            return PlainRdfXml(self.plain, self.text, self._base)
        raise ValueError(f"not an OWL file: it starts with <{root[:80]}>")
