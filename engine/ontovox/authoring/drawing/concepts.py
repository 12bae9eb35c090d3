"""The plan's concepts and those that they expand to, as a tree from general on the left to specific on the right."""

from itertools import accumulate

import networkx as nx

from ontovox.authoring.drawing.markup import DASHED, FAINT, INK, box, curve, digraph, document, quoted, text, text_width
from ontovox.errors import OntovoxError
from ontovox.interchange.words import escaped
from ontovox.linking import DomainModel
from ontovox.linking.expansion import Relation

MAX_CONCEPTS = 5000
HEIGHT, ROW, COLUMN_GAP = 20, 25, 44
LABEL_CHARACTERS = 60

_FILLS = {Relation.PLAN: "#ffd966", Relation.BROADER: "#e2e5e9", Relation.NARROWER: "#e6effa"}
_MEANINGS = {Relation.PLAN: "in the plan", Relation.BROADER: "more general", Relation.NARROWER: "more specific"}


def concepts_svg(model: DomainModel) -> str:
    """A concept is drawn once, under one parent, with a dashed line to each of the others."""
    links = _links(model)
    tree, depth = _spanning_tree(links)
    labels = {concept: _label(model, concept) for concept in links}
    widths = {concept: text_width(label, 12) + 16 for concept, label in labels.items()}
    columns = [0.0] * len(set(depth.values()))
    for concept, column in depth.items():
        columns[column] = max(columns[column], widths[concept])
    lefts = list(accumulate((width + COLUMN_GAP for width in columns), initial=0.0))
    level: dict[str, float] = {}
    rows = 0
    for concept in nx.dfs_postorder_nodes(tree):
        below = [level[child] for child in tree[concept]]
        level[concept] = (below[0] + below[-1]) / 2 if below else rows * ROW + HEIGHT / 2
        rows += not below

    parts = []
    for parent, child in links.edges:
        left, edge = lefts[depth[parent]], lefts[depth[parent] + 1] - COLUMN_GAP
        points = [(left + widths[parent], level[parent]), (edge, level[parent]), (lefts[depth[child]], level[child])]
        parts.append(curve(points, "" if tree.has_edge(parent, child) else DASHED + ' stroke-opacity="0.55"'))
    for concept in links:
        why, x, y = model.expansion[concept], lefts[depth[concept]], level[concept]
        tooltip = escaped(f"{model.ontology[concept].label}: {why.reason()}")
        parts.append(
            f'<g data-concept="{escaped(concept)}" data-relation="{why.relation}"><title>{tooltip}</title>'
            f"{box(x, y - HEIGHT / 2, widths[concept], HEIGHT, 3, _paint(why.relation))}"
            f"{text(labels[concept], x + 8, y + 4)}</g>"
        )
    key = [(box(-11, -7, 22, 14, 3, _paint(relation)), meaning) for relation, meaning in _MEANINGS.items()]
    if links.number_of_edges() > tree.number_of_edges():
        key.append((curve([(-12, 0), (12, 0)], DASHED), "another parent"))
    return document(_title(model), lefts[-1] - COLUMN_GAP, rows * ROW, parts, key)


def concepts_dot(model: DomainModel) -> str:
    links = _links(model)
    nodes = (
        f"{quoted(concept)} [shape=box, height=0.25, style=filled, label={quoted(_label(model, concept))}, "
        f'fillcolor="{_FILLS[model.expansion[concept].relation]}"]'
        for concept in links
    )
    arrows = (f"{quoted(parent)} -> {quoted(child)} [dir=back, arrowtail=empty]" for parent, child in links.edges)
    return digraph(_title(model), [*nodes, *arrows])


def _title(model: DomainModel) -> str:
    return f"{model.plan.title}: {len(model.expansion)} concepts"


def _paint(relation: Relation) -> str:
    outline = (
        f'stroke="{INK}" stroke-width="1.4"' if relation is Relation.PLAN else f'stroke="{FAINT}" stroke-width=".6"'
    )
    return f'fill="{_FILLS[relation]}" {outline}'


def _label(model: DomainModel, concept: str) -> str:
    label, why = model.ontology[concept].label, model.expansion[concept]
    short = label if len(label) <= LABEL_CHARACTERS else label[: LABEL_CHARACTERS - 1] + "\N{HORIZONTAL ELLIPSIS}"
    return f"{short} [{why.item}]" if why.relation is Relation.PLAN and why.item.replace("_", " ") != label else short


def _links(model: DomainModel) -> "nx.DiGraph[str]":
    included, ontology = model.expansion, model.ontology
    if len(included) > MAX_CONCEPTS:
        raise OntovoxError(
            f"{len(included):,} concepts are more than the limit of {MAX_CONCEPTS:,} for a drawing; try --distance 1"
        )
    links: nx.DiGraph[str] = nx.DiGraph()
    links.add_nodes_from(sorted(included, key=lambda concept: ontology[concept].label.casefold()))
    links.add_edges_from([(p, concept) for concept in links for p in ontology.parents(concept) if p in included])
    return links


def _spanning_tree(links: "nx.DiGraph[str]") -> tuple["nx.DiGraph[str]", dict[str, int]]:
    """Each concept goes under its deepest parent, so that lines run rightward. Roots come first in the tree."""
    groups = nx.condensation(links)
    depth: dict[str, int] = {}
    parent_of: dict[str, str] = {}
    for group in nx.topological_sort(groups):
        for concept in sorted(groups.nodes[group]["members"]):
            if placed := [parent for parent in links.predecessors(concept) if parent in depth]:
                parent_of[concept] = max(placed, key=depth.__getitem__)
            depth[concept] = depth[parent_of[concept]] + 1 if placed else 0
    tree: nx.DiGraph[str] = nx.DiGraph()
    tree.add_nodes_from(concept for concept in links if concept not in parent_of)
    tree.add_edges_from((parent_of[concept], concept) for concept in links if concept in parent_of)
    return tree, depth
