"""Builds the index with networkx. An ontology opened from the cache needs none of this."""

import math
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import accumulate
from operator import itemgetter

import networkx as nx

from ontovox.ontology.concept import Concept
from ontovox.ontology.names import NAME_KINDS, name_keys
from ontovox.ontology.tables import Tables, encode


class Hierarchy:
    """The is-a graph, from parent to child, over concepts' numbers."""

    def __init__(self, parents: Mapping[str, Iterable[str]]) -> None:
        self.ids = list(parents)
        self.numbers = numbers = {concept: number for number, concept in enumerate(parents)}
        self.down: nx.DiGraph[int] = nx.DiGraph()
        self.down.add_nodes_from(numbers.values())
        self.down.add_edges_from(
            (numbers[parent], numbers[concept])
            for concept, above in parents.items()
            for parent in above
            if parent in numbers and parent != concept
        )
        try:
            self._groups, self._group_of = self.down, {}
            self._order = list(nx.topological_sort(self.down))
        except nx.NetworkXUnfeasible:
            self._groups = nx.condensation(self.down)
            self._group_of = self._groups.graph["mapping"]
            self._order = list(nx.topological_sort(self._groups))

    def link_content(self) -> list[float]:
        """A concept holds its best-informed parent's bits, plus those that pick it out among that parent's links."""
        bits = [0.0] * len(self._order)
        below = dict(self._groups.adjacency())
        for group in self._order:
            passed_on = bits[group] + math.log2(1 + len(below[group]))
            for child in below[group]:
                bits[child] = max(bits[child], passed_on)
        most = max(bits, default=0.0) or 1.0
        return [bits[self._group_of.get(number, number)] / most for number in self.down]

    def cycles(self, equivalences: Iterable[tuple[str, str]]) -> list[list[str]]:
        """Sets of concepts that subsume each other without having been declared equivalent."""
        if not self._group_of:
            return []
        same: nx.utils.UnionFind[str] = nx.utils.UnionFind()
        for pair in equivalences:
            same.union(*pair)
        groups = (sorted(group["members"]) for group in self._groups.nodes.values() if len(group["members"]) > 1)
        named = ([self.ids[number] for number in group] for group in sorted(groups))
        return [group for group in named if len({same[concept] for concept in group}) > 1]


def compile_tables(concepts: Collection[Concept], hierarchy: Hierarchy) -> Tables:
    below = [children for _, children in hierarchy.down.adjacency()]
    links: dict[str, tuple[list[int], list[int]]] = {}
    for number, concept in enumerate(concepts):
        for relation, target in concept.links:
            if target in hierarchy.numbers:
                sources, targets = links.setdefault(relation, ([], []))
                sources.append(number)
                targets.append(hierarchy.numbers[target])
    return Tables(
        ids=hierarchy.ids,
        records=[encode(concept) for concept in concepts],
        children=[child for children in below for child in children],
        first_child=list(accumulate(map(len, below), initial=0)),
        link_content=hierarchy.link_content(),
        names={kind: _name_table(concepts, kind) for kind in NAME_KINDS},
        links=links,
    )


def _name_table(concepts: Iterable[Concept], kind: str) -> tuple[Sequence[str], Sequence[int]]:
    pairs = [(key, number) for number, concept in enumerate(concepts) for key in name_keys(concept, kind)]
    pairs.sort(key=itemgetter(0))
    return [key for key, _ in pairs], [number for _, number in pairs]
