"""Ontologies: read once from files into an immutable index."""

from pathlib import Path

from ontovox.ontology.concept import Concept
from ontovox.ontology.index import Ontology
from ontovox.ontology.loading import load_ontology

__all__ = ["Concept", "Ontology", "load_ontology", "read_concepts"]


def read_concepts(path: Path) -> list[Concept]:
    return list(load_ontology([path]).values())
