"""The statements that every reader delivers, whatever the format. Those that no concept needs are dropped."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from sys import intern
from unicodedata import normalize

RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
RDFS = "http://www.w3.org/2000/01/rdf-schema#"
OWL = "http://www.w3.org/2002/07/owl#"
XSD = "http://www.w3.org/2001/XMLSchema#"
SKOS = "http://www.w3.org/2004/02/skos/core#"
SKOS_XL = "http://www.w3.org/2008/05/skos-xl#"
OBO = "http://purl.obolibrary.org/obo/"
OBO_IN_OWL = "http://www.geneontology.org/formats/oboInOwl#"
PREFIXES = {"rdf": RDF, "rdfs": RDFS, "owl": OWL, "xsd": XSD, "skos": SKOS, "obo": OBO, "oboInOwl": OBO_IN_OWL}

TYPE, FIRST, REST = RDF + "type", RDF + "first", RDF + "rest"
CLASS, ONTOLOGY, OBJECT_PROPERTY = OWL + "Class", OWL + "Ontology", OWL + "ObjectProperty"
SUBCLASS, EQUIVALENT = RDFS + "subClassOf", OWL + "equivalentClass"
INTERSECTION, UNION, DISJOINT_UNION = OWL + "intersectionOf", OWL + "unionOf", OWL + "disjointUnionOf"
ON_PROPERTY, SOME = OWL + "onProperty", OWL + "someValuesFrom"
IMPORTS, VERSION = OWL + "imports", OWL + "versionIRI"
BROADER, NARROWER, RELATED = SKOS + "broader", SKOS + "narrower", SKOS + "related"
LABEL, COMMENT, DEFINITION = RDFS + "label", RDFS + "comment", OBO + "IAO_0000115"
DEPRECATED, REPLACED_BY, FORMER_ID = OWL + "deprecated", OBO + "IAO_0100001", OBO_IN_OWL + "hasAlternativeId"
LITERAL_FORM, SHORTHAND = SKOS_XL + "literalForm", OBO_IN_OWL + "shorthand"
AXIOM_SOURCE, AXIOM_TARGET = OWL + "annotatedSource", OWL + "annotatedTarget"
SYNONYM_TYPE = OBO_IN_OWL + "hasSynonymType"
LAY_NAME = "urn:ontovox:layName"
"""Stands for a synonym together with the annotation that gives it a layperson's type."""
LAY_TYPES = ("layperson", "OMO_0003003", "OMO:0003003")
"""How that type's name ends: an ontology's own, or the OBO Metadata Ontology's."""

LABELS = (LABEL, SKOS + "prefLabel")
DEFINITIONS = (DEFINITION, SKOS + "definition", COMMENT)
SYNONYMS = {
    "EXACT": (OBO_IN_OWL + "hasExactSynonym", SKOS + "altLabel", OBO + "IAO_0000118"),
    "NARROW": (OBO_IN_OWL + "hasNarrowSynonym",),
    "BROAD": (OBO_IN_OWL + "hasBroadSynonym",),
    "RELATED": (OBO_IN_OWL + "hasRelatedSynonym", OBO_IN_OWL + "hasSynonym", SKOS + "hiddenLabel"),
}
XL_LABELS = {SKOS_XL + name: SKOS + name for name in ("prefLabel", "altLabel", "hiddenLabel")}
TEXT_PREDICATES = (
    *(*LABELS, *DEFINITIONS, DEPRECATED, REPLACED_BY, FORMER_ID, LITERAL_FORM, SHORTHAND, LAY_NAME),
    *(predicate for scope in SYNONYMS.values() for predicate in scope),
)
_HIERARCHY = (SUBCLASS, EQUIVALENT, BROADER, NARROWER, BROADER + "Transitive", NARROWER + "Transitive")
LINK_PREDICATES = (
    *(*_HIERARCHY, TYPE, FIRST, REST, INTERSECTION, UNION, DISJOINT_UNION, ON_PROPERTY, SOME),
    *(RELATED, REPLACED_BY, IMPORTS, VERSION, *XL_LABELS),
)

Text = tuple[int, str, str]
"""The number of the file that gave it, its language, and the text."""


def obo_iri(curie: str) -> str:
    """`HP:0001250` as the OBO Foundry writes it in full. An IRI stays as it is."""
    prefix, colon, local = curie.partition(":")
    if not colon or local.startswith("//") or prefix == "urn":
        return curie
    return PREFIXES[prefix] + local if prefix in PREFIXES else f"{OBO}{prefix}_{local}"


def is_blank(node: str) -> bool:
    return node.startswith("_:")


class Triples:
    """Statements from one file after another, by predicate and subject."""

    def __init__(self) -> None:
        self._links: dict[str, dict[str, str | list[str]]] = {predicate: {} for predicate in LINK_PREDICATES}
        """A lone target is not put in a list, which would take more room than the statement."""
        self.texts: dict[str, dict[str, list[Text]]] = {predicate: {} for predicate in TEXT_PREDICATES}
        self.prefixes: dict[str, dict[str, None]] = {name.casefold(): {iri: None} for name, iri in PREFIXES.items()}
        self.file = -1
        self.placed_by: dict[str, int] = {}
        """The last file, other than the first, to give each subject a place in the hierarchy."""
        self.statements = 0
        self.imports: list[str] = []
        self.ontologies: list[str] = []
        """The IRIs by which the present file may be imported."""
        self._blanks = 0

    def start_file(self) -> None:
        self.file += 1
        self.statements, self.imports, self.ontologies = 0, [], []

    @contextmanager
    def annotated_axioms(self, wanted: bool) -> Iterator[None]:
        """RDF says of a synonym's type in statements apart. They are many, so are kept only while a file is read."""
        if wanted:
            self._links[AXIOM_SOURCE], self._links[SYNONYM_TYPE], self.texts[AXIOM_TARGET] = {}, {}, {}
        yield
        if wanted:
            for axiom in (axiom for axiom, kind in self.pairs(SYNONYM_TYPE) if kind.endswith(LAY_TYPES)):
                for concept in self.targets(axiom, AXIOM_SOURCE):
                    self.texts[LAY_NAME].setdefault(concept, []).extend(self.texts[AXIOM_TARGET].get(axiom, ()))
            del self._links[AXIOM_SOURCE], self._links[SYNONYM_TYPE], self.texts[AXIOM_TARGET]

    def clear(self) -> None:
        self._links.clear()
        self.texts.clear()

    def forget(self, *predicates: str) -> None:
        for predicate in predicates:
            self._links[predicate].clear()

    def prefix(self, name: str, namespace: str) -> None:
        self.prefixes.setdefault(name.casefold(), {})[namespace] = None

    def link(self, subject: str, predicate: str, target: str) -> None:
        self.statements += 1
        if predicate == IMPORTS:
            self.imports.append(target)
        elif predicate == VERSION or target == ONTOLOGY:
            self.ontologies.append(target if predicate == VERSION else subject)
        elif (subjects := self._links.get(predicate)) is not None and not (predicate == TYPE and is_blank(subject)):
            if self.file:
                subject, target = self._scoped(subject), self._scoped(target)
                if predicate in _HIERARCHY:
                    self.placed_by[subject] = self.file
            if (earlier := subjects.get(subject)) is None:
                subjects[intern(subject)] = intern(target)
            elif isinstance(earlier, str):
                subjects[subject] = [earlier, intern(target)]
            else:
                earlier.append(intern(target))

    def text(self, subject: str, predicate: str, text: str, language: str = "") -> None:
        self.statements += 1
        if (subjects := self.texts.get(predicate)) is not None and (text := " ".join(normalize("NFC", text).split())):
            subject = self._scoped(subject) if self.file else subject
            subjects.setdefault(intern(subject), []).append((self.file, intern(language.lower()), text))

    def some(self, relation: str, target: str) -> str:
        """The class of things with this relation to some of the target."""
        node = self.blank()
        self.link(node, ON_PROPERTY, relation)
        self.link(node, SOME, target)
        return node

    def pairs(self, predicate: str) -> Iterator[tuple[str, str]]:
        for subject, targets in self._links[predicate].items():
            for target in (targets,) if isinstance(targets, str) else targets:
                yield subject, target

    def targets(self, subject: str, predicate: str) -> Sequence[str]:
        targets = self._links[predicate].get(subject, ())
        return (targets,) if isinstance(targets, str) else targets

    def blank(self) -> str:
        self._blanks += 1
        return f"_: {self._blanks}"

    def _scoped(self, node: str) -> str:
        return f"{node} in {self.file}" if is_blank(node) else node
