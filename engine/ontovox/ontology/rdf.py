"""From statements to concepts. Only what is asserted is read; no reasoner runs."""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, filterfalse

from ontovox.ontology import triples as terms
from ontovox.ontology.concept import Concept, label_from_iri, local_name
from ontovox.ontology.triples import OWL, RDF, RDFS, SKOS, SKOS_XL, XSD, Triples, is_blank, obo_iri

_OBSOLETE_CLASS = terms.OBO_IN_OWL + "ObsoleteClass"
_CONCEPT_TYPES = {terms.CLASS, RDFS + "Class", OWL + "DeprecatedClass", SKOS + "Concept"}
_NEVER_CONCEPTS = {OWL + "Thing", OWL + "Nothing", _OBSOLETE_CLASS}
_NIL = RDF + "nil"
_WORDS = re.compile(r"[^\W\d]+(-[^\W\d]+)*")


class Extraction:
    def __init__(self, triples: Triples) -> None:
        self._triples = triples
        self._parents: dict[str, list[str]] = {}
        self._links: dict[str, list[tuple[str, str]]] = {}
        self._read_xl_labels()
        self._synonyms = [[each for each in scope if triples.texts[each]] for scope in terms.SYNONYMS.values()]
        """For each scope of synonym, the predicates that these files use."""
        self._read_hierarchy()
        triples.forget(terms.FIRST, terms.REST, terms.INTERSECTION, terms.ON_PROPERTY, terms.SOME)
        self._obsolete = self._find_obsolete()
        self._current = dict.fromkeys(iri for iri in self._classes() if iri not in self._obsolete)

    def concepts(self) -> list[Concept]:
        return [self._concept(iri) for iri in self._current]

    def obsolete(self) -> list[Concept]:
        """Each with what replaces it as its `parents`."""

        def successors(iri: str) -> tuple[str, ...]:
            written = (obo_iri(text) for text in self._english(iri, [terms.REPLACED_BY]))
            return (*self._triples.targets(iri, terms.REPLACED_BY), *written)

        return [self._concept(iri)._replace(parents=successors(iri)) for iri in self._obsolete]

    def merged(self) -> dict[str, str]:
        former_ids = self._triples.texts[terms.FORMER_ID]
        return {obo_iri(text): iri for iri, texts in former_ids.items() for _, _, text in texts}

    def relations(self) -> dict[str, list[str]]:
        declared = (iri for iri, kind in self._triples.pairs(terms.TYPE) if kind == terms.OBJECT_PROPERTY)
        used = (relation for links in self._links.values() for relation, _ in links)
        named = (iri for iri in dict.fromkeys(chain(declared, used)) if not is_blank(iri))
        return {
            iri: [self._concept(iri).label, label_from_iri(iri), *self._english(iri, [terms.SHORTHAND])]
            for iri in named
        }

    def equivalences(self) -> Iterator[tuple[str, str]]:
        return (pair for pair in self._triples.pairs(terms.EQUIVALENT) if not any(map(is_blank, pair)))

    def own_parents(self) -> list[str]:
        """Concepts said to be kinds of themselves."""
        stated = chain(self._triples.pairs(terms.SUBCLASS), self._triples.pairs(terms.BROADER))
        return list(dict.fromkeys(child for child, parent in stated if child == parent and child in self._current))

    def _read_xl_labels(self) -> None:
        texts = self._triples.texts
        for indirect, direct in terms.XL_LABELS.items():
            for concept, label in self._triples.pairs(indirect):
                texts[direct].setdefault(concept, []).extend(texts[terms.LITERAL_FORM].get(label, ()))

    def _read_hierarchy(self) -> None:
        triples, parents = self._triples, self._parents
        for iri, kind in triples.pairs(terms.TYPE):
            if kind in _CONCEPT_TYPES:
                parents[iri] = []
        for narrower, wider in self._subsumptions():
            above = self._operands(wider, terms.INTERSECTION)
            for child in self._operands(narrower, terms.UNION):
                if not is_blank(child):
                    self._place(child, above)
        # Thesauri often list every ancestor as a transitive one, so those count only where there is no parent.
        implied = [pair for pair in self._broader("Transitive") if not parents.get(pair[0])]
        for child, parent in implied:
            self._place(child, [parent])
        for source, target in triples.pairs(terms.RELATED):
            self._links.setdefault(source, []).append((terms.RELATED, target))

    def _place(self, child: str, above: Iterable[str]) -> None:
        parents = self._parents.setdefault(child, [])
        for wider in above:
            if not is_blank(wider):
                parents.append(wider)
                self._parents.setdefault(wider, [])
                continue
            for relation in self._triples.targets(wider, terms.ON_PROPERTY):
                for filler in self._triples.targets(wider, terms.SOME) if not is_blank(relation) else ():
                    targets = filterfalse(is_blank, self._operands(filler, terms.INTERSECTION))
                    self._links.setdefault(child, []).extend((relation, target) for target in targets)

    def _subsumptions(self) -> Iterator[tuple[str, str]]:
        triples = self._triples
        yield from triples.pairs(terms.SUBCLASS)
        for one, other in triples.pairs(terms.EQUIVALENT):
            yield from ((one, other), (other, one))
        # OWL 1 puts the operator on the named class itself.
        yield from (pair for pair in triples.pairs(terms.INTERSECTION) if not is_blank(pair[0]))
        for operator in (terms.UNION, terms.DISJOINT_UNION):
            yield from ((members, whole) for whole, members in triples.pairs(operator) if not is_blank(whole))
        yield from self._broader()

    def _broader(self, suffix: str = "") -> Iterator[tuple[str, str]]:
        yield from self._triples.pairs(terms.BROADER + suffix)
        yield from ((child, parent) for parent, child in self._triples.pairs(terms.NARROWER + suffix))

    def _operands(self, expression: str, operator: str) -> list[str]:
        """The parts of a nest of one operator: A and (B and C) gives A, B, C and the blank nodes that join them."""
        if not is_blank(expression):
            return [expression]
        waiting = [expression]
        seen: dict[str, None] = {}
        while waiting:
            if (node := waiting.pop()) not in seen and node != _NIL:
                seen[node] = None
                for predicate in (operator, terms.REST, terms.FIRST) if is_blank(node) else ():
                    waiting += self._triples.targets(node, predicate)
        return list(seen)

    def _find_obsolete(self) -> dict[str, None]:
        flags = self._triples.texts[terms.DEPRECATED]
        return {
            iri: None
            for iri, parents in self._parents.items()
            if (iri in flags and any(text.lower() in ("true", "1") for _, _, text in flags[iri]))
            or _OBSOLETE_CLASS in parents
            or OWL + "DeprecatedClass" in self._triples.targets(iri, terms.TYPE)
        }

    def _classes(self) -> list[str]:
        types = partial(self._triples.targets, predicate=terms.TYPE)
        named = [
            iri
            for iri in self._parents
            if not iri.startswith(("_:", XSD)) and iri not in _NEVER_CONCEPTS and RDFS + "Datatype" not in types(iri)
        ]
        is_thesaurus = any(kind == SKOS + "Concept" for _, kind in self._triples.pairs(terms.TYPE))
        built_in = (OWL, RDFS, RDF, SKOS, SKOS_XL) if is_thesaurus else (OWL, RDFS, RDF)
        # The languages' own classes count only in the files that define those languages.
        return [iri for iri in named if not iri.startswith(built_in)] or [iri for iri in named if types(iri)]

    def _english(self, iri: str, predicates: Iterable[str], sort: bool = False) -> list[str]:
        """In the file's order, or sorted so that the first is the same however the file was written out."""
        found: list[str] = []
        for predicate in predicates:
            if texts := self._triples.texts[predicate].get(iri):
                if sort and len(texts) > 1:
                    texts = sorted(texts, key=lambda text: (text[0], text[1] not in ("", "en"), text[2]))
                for _, language, text in texts:
                    if language in ("", "en") or language.startswith("en-"):
                        found.append(text)
        return found

    def _concept(self, iri: str) -> Concept:
        labels, foreign = self._english(iri, terms.LABELS, sort=True), []
        if not labels:
            texts = sorted(text for predicate in terms.LABELS for text in self._triples.texts[predicate].get(iri, ()))
            foreign = [text for _, _, text in texts]
            labels = foreign[:1] if foreign and not _WORDS.fullmatch(local_name(iri)) else [label_from_iri(iri)]
        exact, narrow, broad, related = [self._english(iri, scope) if scope else [] for scope in self._synonyms]
        current = self._current
        return Concept(
            id=iri,
            label=labels[0],
            parents=_distinct([parent for parent in self._parents.get(iri, ()) if parent in current and parent != iri]),
            synonyms=_distinct(labels + exact)[1:],
            narrow=_distinct(narrow),
            broad=_distinct(broad),
            related=_distinct(related),
            definition=next(iter(self._english(iri, terms.DEFINITIONS, sort=True)), ""),
            links=tuple(dict.fromkeys([link for link in self._links.get(iri, ()) if link[1] in current])),
            foreign=_distinct(foreign),
            lay=_distinct(self._english(iri, [terms.LAY_NAME], sort=True)),
        )


def _distinct(texts: list[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(texts) if len(texts) > 1 else texts)
