"""Builds the index. An ontology opened from the cache needs none of this."""

import math
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import accumulate, chain

from ontovox.ontology.concept import Concept
from ontovox.ontology.names import NAME_KINDS, name_keys
from ontovox.ontology.tables import Tables, encode


class Hierarchy:
    """The is-a graph over concepts' numbers. A group is a cycle, or a concept that is in none."""

    def __init__(self, parents: Mapping[str, Iterable[str]]) -> None:
        self.ids = list(parents)
        self.numbers = numbers = {concept: number for number, concept in enumerate(parents)}
        self.children: list[list[int]] = [[] for _ in numbers]
        for (concept, number), above in zip(numbers.items(), parents.values(), strict=True):
            for parent in set(above):
                if parent in numbers and parent != concept:
                    self.children[numbers[parent]].append(number)
        self._cycles: list[list[int]] = []
        self._group_of: dict[int, int] = {}
        self._below, self._order = self.children, _parents_first(self.children)
        if len(self._order) < len(numbers):
            self._merge_cycles()

    def _merge_cycles(self) -> None:
        import networkx as nx

        unplaced = set(self.numbers.values()).difference(self._order)
        graph = nx.DiGraph((parent, child) for parent in unplaced for child in self.children[parent])
        self._cycles = sorted(sorted(group) for group in nx.strongly_connected_components(graph) if len(group) > 1)
        self._group_of = {member: cycle[0] for cycle in self._cycles for member in cycle}
        self._below = [[] for _ in self.children]
        for parent, children in enumerate(self.children):
            self._below[self._group(parent)] += map(self._group, children)
        self._below = [list(set(below) - {group}) for group, below in enumerate(self._below)]
        self._order = _parents_first(self._below)

    def _group(self, number: int) -> int:
        return self._group_of.get(number, number)

    def link_content(self) -> list[float]:
        """A concept holds its best-informed parent's bits, plus those that pick it out among that parent's links."""
        bits = [0.0] * len(self._order)
        for group in self._order:
            passed_on = bits[group] + math.log2(1 + len(self._below[group]))
            for child in self._below[group]:
                bits[child] = max(bits[child], passed_on)
        most = max(bits, default=0.0) or 1.0
        return [bits[self._group(number)] / most for number in range(len(bits))]

    def cycles(self, equivalences: Iterable[tuple[str, str]]) -> list[list[str]]:
        """Sets of concepts that subsume each other without having been declared equivalent."""
        if not self._cycles:
            return []
        from networkx.utils import UnionFind

        same: UnionFind[str] = UnionFind()
        for pair in equivalences:
            same.union(*pair)
        named = ([self.ids[number] for number in cycle] for cycle in self._cycles)
        return [cycle for cycle in named if len({same[concept] for concept in cycle}) > 1]


def _parents_first(children: Sequence[Sequence[int]]) -> list[int]:
    """Without whatever lies in a cycle or under one. A networkx graph of it all would take a kilobyte a concept."""
    waiting = Counter(chain.from_iterable(children))
    order = [number for number in range(len(children)) if number not in waiting]
    for number in order:
        for child in children[number]:
            waiting[child] -= 1
            if not waiting[child]:
                order.append(child)
    return order


def compile_tables(concepts: Collection[Concept], hierarchy: Hierarchy) -> Tables:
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
        children=list(chain.from_iterable(hierarchy.children)),
        first_child=list(accumulate(map(len, hierarchy.children), initial=0)),
        link_content=hierarchy.link_content(),
        names={kind: _name_table(concepts, kind) for kind in NAME_KINDS},
        links=links,
    )


def _name_table(concepts: Iterable[Concept], kind: str) -> tuple[Sequence[str], Sequence[int]]:
    keys: list[str] = []
    numbers: list[int] = []
    for number, concept in enumerate(concepts):
        for key in name_keys(concept, kind):
            keys.append(key)
            numbers.append(number)
    order = sorted(range(len(keys)), key=keys.__getitem__)
    return list(map(keys.__getitem__, order)), list(map(numbers.__getitem__, order))
