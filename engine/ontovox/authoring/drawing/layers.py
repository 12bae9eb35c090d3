"""Lays boxes out from left to right, each after those that it follows, with lanes for the arrows between."""

from collections.abc import Hashable, Iterable, Mapping
from itertools import accumulate, pairwise
from statistics import fmean
from typing import NamedTuple

import networkx as nx

from ontovox.authoring.drawing.markup import Point

COLUMN_GAP = 48
ROW_GAP = 20
MAX_CROSSINGS = 20_000
"""Of columns by arrows. Past it, an arrow that others imply is left out."""


class Size(NamedTuple):
    width: float
    height: float
    port: float
    """How far below the top the arrows meet it."""


class Layout(NamedTuple):
    width: float
    height: float
    corners: dict[str, Point]
    routes: dict[tuple[str, str], list[Point]]
    """For each arrow, the points from the edge of the column that it leaves to that of the one that it enters."""


_LANE = Size(0, 0, 0)


def lay_out(sizes: Mapping[str, Size], arrows: Iterable[tuple[str, str]]) -> Layout:
    """The arrows must make no cycle."""
    order, rank = _ranked(sizes, arrows)
    columns: list[list[Hashable]] = [[] for _ in set(rank.values())]
    graph: nx.DiGraph[Hashable] = nx.DiGraph()
    size: dict[Hashable, Size] = {}
    for name in sizes:
        columns[rank[name]].append(name)
        graph.add_node(name)
        size[name] = sizes[name]
    chains: dict[tuple[str, str], list[Hashable]] = {}
    for source, target in order.edges:
        # All the long arrows from one box share its lane.
        lanes = [(source, column) for column in range(rank[source] + 1, rank[target])]
        for lane in lanes:
            if lane not in size:
                columns[lane[1]].insert(0, lane)
                size[lane] = _LANE
        chains[source, target] = [source, *lanes, target]
        graph.add_edges_from(pairwise(chains[source, target]))

    level = _levels(columns, graph, size)
    top = min((level[node] - size[node].port for node in level), default=0)
    widths = [max(size[node].width for node in column) for column in columns]
    lefts = list(accumulate((width + COLUMN_GAP for width in widths), initial=0.0))
    routes = {}
    for (source, target), chain in chains.items():
        sides = [
            (x, level[node] - top)
            for column, node in enumerate(chain, rank[source])
            for x in (lefts[column], lefts[column] + widths[column])
        ]
        routes[source, target] = sides[1:-1]
    corners = {
        name: (lefts[rank[name]] + (widths[rank[name]] - own.width) / 2, level[name] - own.port - top)
        for name, own in sizes.items()
    }
    height = max((level[node] - size[node].port + size[node].height - top for node in level), default=0)
    return Layout(max(lefts[-1] - COLUMN_GAP, 0), height, corners, routes)


def _ranked(names: Iterable[str], arrows: Iterable[tuple[str, str]]) -> tuple["nx.DiGraph[str]", dict[str, int]]:
    """The arrows that are to be drawn, and each box's column."""
    order: nx.DiGraph[str] = nx.DiGraph()
    order.add_nodes_from(names)
    order.add_edges_from(arrows)
    rank = {name: rank for rank, column in enumerate(nx.topological_generations(order)) for name in column}
    if sum(rank[target] - rank[source] - 1 for source, target in order.edges) > MAX_CROSSINGS:
        needed = nx.transitive_reduction(order)
        order.remove_edges_from([arrow for arrow in order.edges if arrow not in needed.edges])
    return order, rank


def _levels(
    columns: list[list[Hashable]], graph: "nx.DiGraph[Hashable]", size: Mapping[Hashable, Size]
) -> dict[Hashable, float]:
    """Sweeps to and fro, drawing each node's port toward those of its neighbours."""
    level: dict[Hashable, float] = dict.fromkeys(size, 0.0)
    for forward in (True, False, True, False, True):
        neighbours = graph.pred if forward else graph.succ
        for column in columns if forward else reversed(columns):
            wanted = {node: round(fmean([level[n] for n in neighbours[node]] or [level[node]]), 3) for node in column}
            if forward:
                column.sort(key=wanted.__getitem__)
            spread = _spread([wanted[node] for node in column], [size[node] for node in column])
            level |= zip(column, spread, strict=True)
    return level


def _spread(wanted: list[float], sizes: list[Size]) -> list[float]:
    """The levels nearest to those wanted at which nothing overlaps: neighbours that collide move as one block."""
    gaps = (above.height - above.port + ROW_GAP + below.port for above, below in pairwise(sizes))
    offsets = list(accumulate(gaps, initial=0.0))
    blocks: list[tuple[float, int]] = []
    for level, offset in zip(wanted, offsets, strict=True):
        total, count = level - offset, 1
        while blocks and blocks[-1][0] / blocks[-1][1] > total / count:
            total, count = total + blocks[-1][0], count + blocks.pop()[1]
        blocks.append((total, count))
    bases = [base for total, count in blocks for base in [total / count] * count]
    return [base + offset for base, offset in zip(bases, offsets, strict=True)]
