"""OWL/XML, through owlready2's parser.

Only its parser is used: its `load` fetches imports and runs any module that a file names. It misreads some legal forms,
so it is given full IRIs, two classes to an equivalence, and only the axioms that concepts need.
"""

import gc
from html import escape
from io import BytesIO

from owlready2 import owlxml_2_ntriples

from ontovox.ontology.readers.xml_events import XML, resolve
from ontovox.ontology.triples import (
    IMPORTS,
    LAY_NAME,
    LAY_TYPES,
    ONTOLOGY,
    OWL,
    PREFIXES,
    SYNONYM_TYPE,
    TYPE,
    VERSION,
    Triples,
)

BATCH_BYTES = 1_000_000
# owlready2 alters an IRI written in full, but not one abbreviated with this empty prefix.
_OPENING = f'<Ontology xmlns="{OWL}" ontologyIRI="urn:plain"><Prefix name="" IRI=""/>'.encode()
_ENTITIES = {"Class", "ObjectProperty", "DataProperty", "AnnotationProperty", "NamedIndividual", "Datatype"}
_MANY = range(1, 1 << 32)
_EXPRESSIONS = {"ObjectIntersectionOf": _MANY, "ObjectUnionOf": _MANY, "ObjectSomeValuesFrom": (2,)}
_AXIOMS = {
    "Declaration": (1,),
    "SubClassOf": (2,),
    "EquivalentClasses": _MANY,
    "DisjointUnion": _MANY,
    "ClassAssertion": (2,),
    "AnnotationAssertion": (3,),
    "ObjectPropertyAssertion": (3,),
}
"""Each with the numbers of parts that it may have."""
_UNNAMED = "<AnonymousIndividual/>"
"""Stands for any expression that is not read."""
_SYNONYM_TYPE, _LAY_NAME = (f'<AnnotationProperty abbreviatedIRI=":{iri}"/>' for iri in (SYNONYM_TYPE, LAY_NAME))


class OwlXml:
    def __init__(self, text: list[str], base: str, triples: Triples) -> None:
        self._batch = bytearray()
        """Axioms go to the parser a few at a time, which saves memory."""
        self._text = text
        self._base = base
        self._triples = triples
        self._prefixes = dict(PREFIXES)
        self._open: list[tuple[dict[str, str], list[str]]] = []
        """The attributes and rewritten parts of each open element."""

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if not self._open:
            name = attributes.get("ontologyIRI", self._base)
            self._base = resolve(attributes.get(XML + "base", name), self._base)
            self._triples.link(name, TYPE, ONTOLOGY)
            self._triples.link(name, VERSION, attributes.get("versionIRI", name))
        self._text.clear()
        self._open.append((attributes, []))

    def end(self, tag: str) -> None:
        name = tag.removeprefix(OWL)
        attributes, parts = self._open.pop()
        if len(self._open) == 1:
            self._batch += self._axiom(name, attributes, parts).encode()
        elif self._open and name != "Annotation":
            self._open[-1][1].append(self._part(name, attributes, parts))
        elif self._open and parts[:1] == [_SYNONYM_TYPE] and parts[-1].rpartition("<")[0].endswith(LAY_TYPES):
            self._open[-1][0][LAY_NAME] = ""
        if not self._open or len(self._batch) > BATCH_BYTES:
            self._parse_batch()

    def _parse_batch(self) -> None:
        def text(subject: str, predicate: str, value: str, language: str) -> None:
            self._triples.text(subject, predicate, value, language.removeprefix("@"))

        document = BytesIO(_OPENING + self._batch + b"</Ontology>")
        owlxml_2_ntriples.parse(document, self._triples.link, text, new_blank=self._triples.blank)
        self._batch.clear()
        gc.collect(0)  # The parser leaves its work in a reference cycle, and the collector is paused.

    def _axiom(self, name: str, attributes: dict[str, str], parts: list[str]) -> str:
        if name == "Prefix":
            prefix, namespace = attributes.get("name", ""), resolve(attributes.get("IRI", ""), self._base)
            self._prefixes[prefix] = namespace
            self._triples.prefix(prefix, namespace)
        elif name == "Import":
            self._triples.link(self._base, IMPORTS, "".join(self._text).strip())
        if name not in _AXIOMS:
            return ""
        _check(name, parts, len(parts) in _AXIOMS[name])
        if name == "EquivalentClasses":
            # A named class first, so that every unnamed one is tied to it and not only to another unnamed one.
            first, *others = sorted(parts, key=lambda part: not part.startswith("<Class "))
            return "".join(f"<{name}>{first}{other}</{name}>" for other in others)
        if name == "AnnotationAssertion" and LAY_NAME in attributes:
            return "".join(f"<{name}>{kind}{''.join(parts[1:])}</{name}>" for kind in (parts[0], _LAY_NAME))
        return f"<{name}>{''.join(parts)}</{name}>"

    def _part(self, name: str, attributes: dict[str, str], parts: list[str]) -> str:
        if name in _ENTITIES:
            if "IRI" in attributes:
                iri = resolve(attributes["IRI"], self._base)
            else:
                iri = self._expand(attributes.get("abbreviatedIRI", ""))
            return f'<{name} abbreviatedIRI=":{escape(iri)}"/>'
        if name in ("IRI", "AbbreviatedIRI"):
            written = "".join(self._text).strip()
            iri = resolve(written, self._base) if name == "IRI" else self._expand(written)
            return f"<AbbreviatedIRI>:{escape(iri)}</AbbreviatedIRI>"
        if name == "Literal":
            language = escape(attributes.get(XML + "lang", ""))
            return f'<Literal xml:lang="{language}">{escape("".join(self._text), quote=False)}</Literal>'
        if name in _EXPRESSIONS:
            _check(name, parts, len(parts) in _EXPRESSIONS[name])
            return f"<{name}>{''.join(parts)}</{name}>"
        return _UNNAMED

    def _expand(self, abbreviated: str) -> str:
        prefix, _, local = abbreviated.partition(":") if ":" in abbreviated else ("", "", abbreviated)
        if not abbreviated or prefix not in self._prefixes:
            raise ValueError(f"not valid OWL/XML: {abbreviated[:80]!r} is neither an IRI nor under a declared prefix")
        return self._prefixes[prefix] + local


def _check(name: str, parts: list[str], right_number: bool) -> None:
    without_text = parts[:-1] if name == "AnnotationAssertion" else parts
    if not right_number or any(part.startswith("<Literal") for part in without_text):
        raise ValueError(f"not valid OWL/XML: <{name}> has the wrong parts")
