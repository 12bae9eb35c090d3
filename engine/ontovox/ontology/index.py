"""Subsumption, other relations and information content."""

import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from types import MappingProxyType

from ontovox.errors import OntovoxError, Place, unknown
from ontovox.ontology.concept import Concept, label_from_iri
from ontovox.ontology.names import Names
from ontovox.ontology.tables import Tables, decode

_OBSOLETE_MARK = re.compile(r"^obsolete[\s_:.]+", re.IGNORECASE)
_FEW = 20


class Ontology(Mapping[str, Concept]):
    """Concepts by id. Members of an is-a cycle subsume each other, as OWL says they do."""

    def __init__(
        self,
        concepts: Iterable[Concept] | Tables,
        warnings: Sequence[OntovoxError] = (),
        fingerprints: Sequence[str] = (),
    ) -> None:
        self.fingerprints = fingerprints
        """Of the files that it was read from."""
        self.warnings: Sequence[OntovoxError] = tuple(warnings)
        self._tables = concepts if isinstance(concepts, Tables) else _compiled(concepts)
        self._numbers = dict(zip(self._tables.ids, range(len(self._tables.ids)), strict=True))
        self._lay_over({})

    def _lay_over(self, own: Mapping[str, Concept]) -> None:
        """`own` concepts add to the compiled ones or replace them, which leaves the tables to be shared."""
        self._own = own
        new = (concept for concept in own if concept not in self._numbers)
        self._new = {concept: number for number, concept in enumerate(new, len(self._numbers))}
        self._concepts = dict(own)
        self._names = Names(self._tables, own)
        self._parents: dict[str, tuple[str, ...]] = {}
        self._ancestors: dict[str, Mapping[str, int]] = {}
        self._sizes: dict[str, int] = {}
        self._related: dict[str, dict[str, list[str]]] = {}
        self._own_children: dict[str, list[str]] = {}
        for concept in own:
            for parent in self.parents(concept):
                self._own_children.setdefault(parent, []).append(concept)

    def extended(self, concepts: Iterable[Concept]) -> "Ontology":
        """A new index with these concepts added, or put in place of those with the same ids."""
        extension = Ontology(Tables(), self.warnings, self.fingerprints)
        extension._tables, extension._numbers = self._tables, self._numbers
        extension._lay_over({**self._own, **{concept.id: concept for concept in concepts}})
        return extension

    def __getitem__(self, concept: str) -> Concept:
        if concept not in self._concepts:
            self._concepts[concept] = self._as_compiled(concept)
        return self._concepts[concept]

    def __contains__(self, concept: object) -> bool:
        return concept in self._numbers or concept in self._new

    def __iter__(self) -> Iterator[str]:
        yield from self._numbers
        yield from self._new

    def __len__(self) -> int:
        return len(self._numbers) + len(self._new)

    def parents(self, concept: str) -> list[str]:
        if concept not in self._parents:
            stated = dict.fromkeys(self[concept].parents)
            stated.pop(concept, None)
            self._parents[concept] = tuple(filter(self.__contains__, stated))
        return list(self._parents[concept])

    def children(self, concept: str) -> list[str]:
        """In the order in which the ontology gives them."""
        tables, found = self._tables, []
        if concept not in self._new:
            number = self._numbers[concept]
            below = tables.children[tables.first_child[number] : tables.first_child[number + 1]]
            found = [child for n in below if (child := tables.ids[n]) not in self._own]
        if concept in self._own_children:
            return sorted(found + self._own_children[concept], key=self._number)
        return found

    def ancestors(self, concept: str) -> Mapping[str, int]:
        """The concept and all that subsume it, nearest first, each with its distance in links."""
        if concept not in self._ancestors:
            self._ancestors[concept] = MappingProxyType(_reached(concept, self.parents))
        return self._ancestors[concept]

    def descendants(self, concept: str, distance: int | None = None) -> Mapping[str, int]:
        """The concept and all that it subsumes, nearest first, each with its distance in links."""
        return _reached(concept, self.children, distance)

    def is_a(self, concept: str, ancestor: str) -> bool:
        return ancestor in self.ancestors(concept)

    def information_content(self, concept: str, measure: str = "seco") -> float:
        """How specific a concept is, from 0 for one that covers everything to 1."""
        if measure == "links":
            return self._link_content[self._number(concept)]
        if concept not in self._sizes:
            self._sizes[concept] = len(self.descendants(concept))
        return 1 - math.log(self._sizes[concept]) / math.log(len(self)) if len(self) > 1 else 1.0

    def find(self, name: str, place: Place | None = None) -> str:
        """The concept with this IRI, CURIE, label or exact synonym."""
        if name in self:
            return name
        found = self.named(name)
        if not found:
            raise OntovoxError(self._why_not_found(name), place)
        found = [concept for concept in found if self[concept].label == name] or found
        if not all(self.is_a(found[0], other) and self.is_a(other, found[0]) for other in found[1:]):
            raise OntovoxError(f"{name!r} names several concepts; use one of: {', '.join(found[:_FEW])}", place)
        return found[0]

    def named(self, name: str) -> list[str]:
        return self._names.named(name)

    def search(self, text: str) -> list[str]:
        """Concepts whose label or any synonym holds these words, best first; failing that, near misses."""
        return self._names.search(text)

    @property
    def obsolete(self) -> Sequence[str]:
        """The ids of the classes that were left out as obsolete."""
        return list(self._tables.obsolete)

    @cached_property
    def relations(self) -> Mapping[str, str]:
        """The label of each property that may link concepts, by its IRI."""
        used = [*self._tables.links, *(relation for concept in self._own.values() for relation, _ in concept.links)]
        labels = {relation: names[0] for relation, names in self._tables.relations.items()}
        return {relation: label_from_iri(relation) for relation in used} | labels

    def find_relation(self, name: str, place: Place | None = None) -> str:
        """The property with this IRI, CURIE or label."""
        names = self._tables.relations
        properties = self._aside(
            Concept(iri, label, synonyms=tuple(names.get(iri, ()))) for iri, label in self.relations.items()
        )
        found = [name] if name in self.relations else properties.named(name)
        if not found:
            hint = "" if self.relations else "; the ontology has no relation but is-a"
            raise OntovoxError(unknown("relation", name, self.relations.values()) + hint, place)
        found = [relation for relation in found if relation in self._tables.links] or found
        if len(found) > 1:
            raise OntovoxError(f"{name!r} names several relations; use one of: {', '.join(found)}", place)
        return found[0]

    def related(self, concept: str, relation: str) -> list[str]:
        """The concepts that this one links to by a property, then those that link to it."""
        if relation not in self._related:
            ids = self._tables.ids
            compiled = zip(*self._tables.links.get(relation, ((), ())), strict=True)
            pairs = [(ids[source], ids[target]) for source, target in compiled if ids[source] not in self._own]
            pairs += [(own.id, target) for own in self._own.values() for by, target in own.links if by == relation]
            sources: dict[str, list[str]] = {}
            for source, target in pairs:
                sources.setdefault(target, []).append(source)
            self._related[relation] = sources
        targets = [target for by, target in self[concept].links if by == relation and target in self]
        both_ways = dict.fromkeys(targets + self._related[relation].get(concept, []))
        return [other for other in both_ways if other != concept]

    def _number(self, concept: str) -> int:
        return self._new[concept] if concept in self._new else self._numbers[concept]

    def _as_compiled(self, concept: str) -> Concept:
        return decode(concept, self._tables.records[self._numbers[concept]])

    def _aside(self, things: Iterable[Concept]) -> Names:
        """Names for things that are not concepts, under the same prefixes."""
        return Names(Tables(prefixes=self._tables.prefixes), {thing.id: thing for thing in things})

    def _why_not_found(self, name: str) -> str:
        retired = {iri: Concept(iri, iri, (successor,)) for iri, successor in self._tables.merged.items()}
        for iri, record in self._tables.obsolete.items():
            old = decode(iri, record)
            retired[iri] = old._replace(synonyms=(*old.synonyms, _OBSOLETE_MARK.sub("", old.label)))
        if found := self._aside(retired.values()).named(name):
            successors = " or ".join(repr(self[new].label) for new in retired[found[0]].parents if new in self)
            return f"{name!r} names an obsolete class ({found[0]})" + (f"; use {successors}" if successors else "")
        if closest := self._names.closest(name, 1):
            return f"{unknown('concept', name, ())}; did you mean {self[closest[0]].label!r}?"
        return unknown("concept", name, [concept.label for concept in self.values()] if len(self) <= _FEW else ())

    @cached_property
    def _link_content(self) -> Sequence[float]:
        if all(self[c].parents == (() if c in self._new else self._as_compiled(c).parents) for c in self._own):
            return [*self._tables.link_content, *[0.0] * len(self._new)]
        from ontovox.ontology.compiler import Hierarchy

        return Hierarchy({concept: self.parents(concept) for concept in self}).link_content()


def _compiled(concepts: Iterable[Concept]) -> Tables:
    from ontovox.ontology.compiler import Hierarchy, compile_tables

    by_id = {concept.id: concept for concept in concepts}
    return compile_tables(by_id.values(), Hierarchy({iri: concept.parents for iri, concept in by_id.items()}))


def _reached(start: str, step: Callable[[str], list[str]], limit: int | None = None) -> dict[str, int]:
    distances, waiting = {start: 0}, [start]
    for concept in waiting:
        further = distances[concept] + 1
        if limit is not None and further > limit:
            break
        for neighbour in step(concept):
            if neighbour not in distances:
                distances[neighbour] = further
                waiting.append(neighbour)
    return distances
