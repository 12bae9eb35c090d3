"""Subsumption, names and information content."""

import math
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from types import MappingProxyType

import networkx as nx

from ontovox.errors import OntovoxError, Place, unknown
from ontovox.ontology.concept import Concept, local_name


class Ontology(Mapping[str, Concept]):
    """Concepts by id. Members of an is-a cycle subsume each other, as OWL says they do."""

    def __init__(self, concepts: Iterable[Concept]) -> None:
        self._concepts = MappingProxyType({concept.id: concept for concept in concepts})
        graph: nx.DiGraph[str] = nx.DiGraph()
        graph.add_nodes_from(self._concepts)
        graph.add_edges_from(
            (parent, concept.id)
            for concept in self._concepts.values()
            for parent in concept.parents
            if parent in self._concepts and parent != concept.id
        )
        self._down: nx.DiGraph[str] = nx.freeze(graph)
        self._up = graph.reverse(copy=False)
        self._ancestors: dict[str, Mapping[str, int]] = {}

    def __getitem__(self, concept: str) -> Concept:
        return self._concepts[concept]

    def __iter__(self) -> Iterator[str]:
        return iter(self._concepts)

    def __len__(self) -> int:
        return len(self._concepts)

    def parents(self, concept: str) -> list[str]:
        return list(self._up[concept])

    def children(self, concept: str) -> list[str]:
        return list(self._down[concept])

    def ancestors(self, concept: str) -> Mapping[str, int]:
        """The concept and all that subsume it, nearest first, each with its distance in links."""
        if concept not in self._ancestors:
            self._ancestors[concept] = MappingProxyType(nx.single_source_shortest_path_length(self._up, concept))
        return self._ancestors[concept]

    def descendants(self, concept: str, distance: int | None = None) -> Mapping[str, int]:
        """The concept and all that it subsumes, nearest first, each with its distance in links."""
        return nx.single_source_shortest_path_length(self._down, concept, distance)

    def is_a(self, concept: str, ancestor: str) -> bool:
        return ancestor in self.ancestors(concept)

    def information_content(self, concept: str, measure: str = "seco") -> float:
        """How specific a concept is, from 0 for one that covers everything to 1."""
        if measure == "links":
            return self._link_content[concept]
        return 1 - math.log(len(self.descendants(concept))) / math.log(len(self)) if len(self) > 1 else 1.0

    def find(self, name: str, place: Place | None = None) -> str:
        """The concept with this IRI, CURIE, label or exact synonym."""
        if name in self._concepts:
            return name
        found = self.named(name)
        if not found:
            raise OntovoxError(unknown("concept", name, (concept.label for concept in self.values())), place)
        if len(found) > 1:
            raise OntovoxError(f"{name!r} names several concepts; use one of: {', '.join(found)}", place)
        return found[0]

    def named(self, name: str) -> list[str]:
        key = _name_key(name)
        local = key.rpartition(":")[2]
        return self._by_label.get(key) or self._by_alias.get(key) or self._by_alias.get(f":{local}", [])

    @cached_property
    def _by_label(self) -> dict[str, list[str]]:
        return _grouped((_name_key(concept.label), concept.id) for concept in self._concepts.values())

    @cached_property
    def _by_alias(self) -> dict[str, list[str]]:
        def aliases(concept: Concept) -> set[str]:
            local = local_name(concept.id)
            return {*concept.synonyms, concept.id, f":{local}", local.replace("_", ":", 1)}

        return _grouped(
            (key, concept.id) for concept in self._concepts.values() for key in set(map(_name_key, aliases(concept)))
        )

    @cached_property
    def _link_content(self) -> dict[str, float]:
        """A concept holds its best-informed parent's bits, plus those that pick it out among that parent's links."""
        groups = nx.condensation(self._down)
        bits: dict[int, float] = {}
        for group in nx.topological_sort(groups):
            inherited = (bits[parent] + math.log2(1 + len(groups[parent])) for parent in groups.predecessors(group))
            bits[group] = max(inherited, default=0.0)
        most = max(bits.values()) or 1.0
        return {concept: bits[group] / most for concept, group in groups.graph["mapping"].items()}


def _name_key(name: str) -> str:
    return " ".join(name.strip("<>").casefold().replace("_", " ").split())


def _grouped(pairs: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
    groups: dict[str, list[str]] = {}
    for key, concept in pairs:
        groups.setdefault(key, []).append(concept)
    return groups
