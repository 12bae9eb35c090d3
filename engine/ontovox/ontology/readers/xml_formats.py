"""RDF/XML and OWL/XML, through owlready2's parsers.

Only its parsers are used: its `load` fetches imports and runs any module that a file names. They handle the forms
that Protégé writes, and misread or loop on some other legal ones, so each file is first rewritten in the plain form.
"""

import gc
from io import BytesIO

from owlready2 import owlxml_2_ntriples, rdfxml_2_ntriples

from ontovox.ontology.readers.plain_owl_xml import PlainOwlXml
from ontovox.ontology.readers.plain_rdf_xml import IRI_END, PlainRdfXml
from ontovox.ontology.readers.xml_events import walk
from ontovox.ontology.sources import Source
from ontovox.ontology.triples import ONTOLOGY, RDF, Triples

BATCH_BYTES = 1_000_000


def read(source: Source, triples: Triples) -> None:
    document = _Document(source.base, triples)
    walk(source, document, document.text)
    document.hand_on()


class _Document:
    """Chooses the writer by the first element, and hands on what it writes in batches, which saves memory."""

    def __init__(self, base: str, triples: Triples) -> None:
        self.text: list[str] = []
        self._plain = BytesIO()
        self._writer: PlainOwlXml | PlainRdfXml | None = None
        self._base = base
        self._triples = triples
        self._speaks_rdf = False

    def prefix(self, name: str, namespace: str) -> None:
        self._speaks_rdf |= namespace == RDF
        self._triples.prefix(name, namespace)

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if not self._writer:
            self._writer = self._writer_for(tag, attributes)
        self._writer.start(tag, attributes)

    def end(self, tag: str) -> None:
        assert self._writer
        if self._writer.end(tag) and self._plain.tell() > BATCH_BYTES:
            self.hand_on()

    def hand_on(self) -> None:
        assert self._writer
        triples = self._triples

        def link(subject: str, predicate: str, target: str) -> None:
            triples.link(subject.removesuffix(IRI_END), predicate, target.removesuffix(IRI_END))

        def text(subject: str, predicate: str, value: str, kind: str) -> None:
            triples.text(subject.removesuffix(IRI_END), predicate, value, kind.removeprefix("@"))

        batch = BytesIO(self._writer.OPENING + self._plain.getvalue() + self._writer.CLOSING)
        parser = owlxml_2_ntriples if isinstance(self._writer, PlainOwlXml) else rdfxml_2_ntriples
        parser.parse(batch, link, text, new_blank=triples.blank)
        self._plain.seek(0)
        self._plain.truncate()
        gc.collect(0)  # The parser leaves its work in a reference cycle, and the collector is paused.

    def _writer_for(self, root: str, attributes: dict[str, str]) -> PlainOwlXml | PlainRdfXml:
        if root == ONTOLOGY and RDF + "about" not in attributes:
            return PlainOwlXml(self._plain, self.text, self._base, self._triples)
        if self._speaks_rdf:
            return PlainRdfXml(self._plain, self.text, self._base)
        raise ValueError(f"not an OWL file: it starts with <{root[:80]}>")
