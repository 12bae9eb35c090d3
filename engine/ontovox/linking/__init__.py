"""Joins a plan to its ontology."""

from ontovox.linking.expansion import Inclusion, Relation
from ontovox.linking.model import DomainModel, Ruling, link

__all__ = ["DomainModel", "Inclusion", "Relation", "Ruling", "link"]
