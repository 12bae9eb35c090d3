"""Drawings of a plan and of its concepts, as SVG that needs no other program, or as DOT for Graphviz."""

from ontovox.authoring.drawing.concepts import concepts_dot, concepts_svg
from ontovox.authoring.drawing.tasks import plan_dot, plan_svg

__all__ = ["concepts_dot", "concepts_svg", "plan_dot", "plan_svg"]
