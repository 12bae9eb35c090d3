"""Ontologies: read once from files into an immutable index."""

from ontovox.ontology.concept import Concept
from ontovox.ontology.index import Ontology
from ontovox.ontology.loading import load_ontology

__all__ = ["Concept", "Ontology", "load_ontology"]
