"""Shortest routes over a plan's links, each of which may be taken either way."""

from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from ontovox.plan.lookups import Link


class Leg(NamedTuple):
    way: str
    distance: float
    end: str


class Streets:
    def __init__(self, links: Iterable[Link]) -> None:
        import networkx

        self._graph: networkx.Graph[str] = networkx.Graph()
        # Of two links between the same ends, the shorter is added last and stays.
        for link in sorted(links, key=lambda link: -link.distance):
            self._graph.add_edge(*map(str.casefold, link.ends), weight=link.distance, way=link.way)
            self._graph.add_nodes_from((end.casefold(), {"name": end}) for end in link.ends)

    def distances(self, origin: str, ends: Iterable[str]) -> dict[str, float]:
        """An end with no known route is left out."""
        import networkx

        start = origin.casefold()
        reached = networkx.single_source_dijkstra_path_length(self._graph, start) if start in self._graph else {}
        return {end: round(reached[end.casefold()], 6) for end in ends if end.casefold() in reached}

    def route(self, origin: str, end: str) -> list[Leg] | None:
        """Links in a row along one way make one leg."""
        import networkx

        if not self.distances(origin, [end]):
            return None
        legs: list[Leg] = []
        for here, there in pairwise(networkx.dijkstra_path(self._graph, origin.casefold(), end.casefold())):
            link = self._graph.edges[here, there]
            so_far = legs.pop().distance if legs and link["way"] and legs[-1].way == link["way"] else 0
            legs.append(Leg(link["way"], so_far + link["weight"], self._graph.nodes[there]["name"]))
        return legs
