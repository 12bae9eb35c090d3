"""Ontologies: read once from a file into an immutable index."""

from ontovox.ontology.concept import Concept
from ontovox.ontology.index import Ontology
from ontovox.ontology.readers import read_concepts

__all__ = ["Concept", "Ontology", "read_concepts"]
