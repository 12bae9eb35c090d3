"""From RDF triples to concepts."""

from collections import defaultdict
from collections.abc import Iterator

from ontovox.ontology.concept import Concept, label_from_iri

RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
RDFS = "http://www.w3.org/2000/01/rdf-schema#"
OWL = "http://www.w3.org/2002/07/owl#"
SKOS = "http://www.w3.org/2004/02/skos/core#"
OBO = "http://purl.obolibrary.org/obo/"
OBO_IN_OWL = "http://www.geneontology.org/formats/oboInOwl#"

_CLASS_TYPES = {OWL + "Class", RDFS + "Class"}
_LABELS = (RDFS + "label", SKOS + "prefLabel")
_SYNONYMS = (OBO_IN_OWL + "hasExactSynonym", SKOS + "altLabel")
_DEFINITIONS = (OBO + "IAO_0000115", SKOS + "definition", RDFS + "comment")


class Triples:
    """Statements by predicate and subject. Blank nodes are named `_:…`."""

    def __init__(self) -> None:
        self._links: defaultdict[str, dict[str, list[str]]] = defaultdict(dict)
        self._texts: defaultdict[str, dict[str, list[tuple[str, str]]]] = defaultdict(dict)

    def link(self, subject: str, predicate: str, target: str) -> None:
        self._links[predicate].setdefault(subject, []).append(target)

    def text(self, subject: str, predicate: str, text: object, language: str = "") -> None:
        self._texts[predicate].setdefault(subject, []).append((" ".join(str(text).split()), language.lower()))

    def concepts(self) -> list[Concept]:
        parents = self._parents()
        return [self._concept(iri, above) for iri, above in parents.items() if not self._is_obsolete(iri)]

    def _parents(self) -> dict[str, list[str]]:
        parents: dict[str, list[str]] = {
            iri: [] for iri, types in self._links[RDF + "type"].items() if not _CLASS_TYPES.isdisjoint(types)
        }
        for child, parent in self._subsumptions():
            parents.setdefault(child, []).append(parent)
            parents.setdefault(parent, [])
        return {iri: above for iri, above in parents.items() if not iri.startswith(("_", OWL, RDFS, RDF))}

    def _subsumptions(self) -> Iterator[tuple[str, str]]:
        pairs = list(self._pairs(RDFS + "subClassOf"))
        for one, other in self._pairs(OWL + "equivalentClass"):
            pairs += [(one, other), (other, one)]
        for narrower, wider in pairs:
            for child in self._operands(narrower, OWL + "unionOf"):
                for parent in self._operands(wider, OWL + "intersectionOf"):
                    yield child, parent

    def _pairs(self, predicate: str) -> Iterator[tuple[str, str]]:
        return ((subject, target) for subject, targets in self._links[predicate].items() for target in targets)

    def _operands(self, expression: str, operator: str) -> Iterator[str]:
        """The named classes in a nest of one operator: A and (B and …) yields A and B."""
        waiting, seen = [expression], {expression}
        while waiting:
            node = waiting.pop()
            if not node.startswith("_"):
                yield node
                continue
            for predicate in (operator, RDF + "rest", RDF + "first"):
                fresh = [target for target in self._links[predicate].get(node, ()) if target not in seen]
                seen.update(fresh)
                waiting += fresh

    def _is_obsolete(self, iri: str) -> bool:
        return any(text.lower() in ("true", "1") for text, _ in self._texts[OWL + "deprecated"].get(iri, ()))

    def _english(self, iri: str, *predicates: str) -> tuple[str, ...]:
        return tuple(
            text
            for predicate in predicates
            for text, language in self._texts[predicate].get(iri, ())
            if text and language.partition("-")[0] in ("", "en")
        )

    def _concept(self, iri: str, parents: list[str]) -> Concept:
        label, *other_labels = self._english(iri, *_LABELS) or [label_from_iri(iri)]
        return Concept(
            id=iri,
            label=label,
            parents=tuple(dict.fromkeys(parents)),
            synonyms=(*other_labels, *self._english(iri, *_SYNONYMS)),
            narrow=self._english(iri, OBO_IN_OWL + "hasNarrowSynonym"),
            broad=self._english(iri, OBO_IN_OWL + "hasBroadSynonym"),
            related=self._english(iri, OBO_IN_OWL + "hasRelatedSynonym"),
            definition=next(iter(self._english(iri, *_DEFINITIONS)), ""),
        )
