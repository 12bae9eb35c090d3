"""Grows a plan's concepts by subsumption. The limits decide vocabulary, never truth."""

from collections.abc import Collection, Mapping
from enum import StrEnum
from functools import cache
from typing import NamedTuple

from ontovox.files.cache import Sections
from ontovox.ontology import Ontology
from ontovox.plan.model import Limits

GRANDPARENT_CONTENT = 0.2
"""By default a grandparent less specific than this ("symptom") is not worth clarifying."""
_LACKING = ("free from", "free of", "absence of", "lack of", "without")


class Relation(StrEnum):
    PLAN = "plan"
    NARROWER = "narrower"
    BROADER = "broader"


class Inclusion(NamedTuple):
    """Why a concept is in the vocabulary."""

    relation: Relation
    item: str
    distance: int

    def reason(self) -> str:
        if self.relation is Relation.PLAN:
            return f"the plan's {self.item}"
        links = f"{self.distance} link{'s' * (self.distance > 1)}"
        return f"{links} {'below' if self.relation is Relation.NARROWER else 'above'} {self.item}"


def expand(
    ontology: Ontology, concepts: Mapping[str, str], limits: Limits, features: Collection[str] = ()
) -> dict[str, Inclusion]:
    """`concepts` gives each item's concept. `features` are items that describe another, and grow only downward."""

    @cache
    def content(concept: str) -> float:
        return ontology.information_content(concept, limits.ic_measure)

    def within_limits(concept: str, origin: str, relation: Relation, distance: int) -> bool:
        if relation is Relation.NARROWER and _is_absence(ontology[concept].definition, ontology[origin].label):
            return False
        if limits.distance is not None:
            near = distance <= limits.distance
        else:
            near = relation is Relation.NARROWER or distance == 1
            near = near or (distance == 2 and content(concept) >= GRANDPARENT_CONTENT)
        return near and (limits.ic_distance is None or abs(content(concept) - content(origin)) <= limits.ic_distance)

    included = {concept: Inclusion(Relation.PLAN, item, 0) for item, concept in concepts.items()}
    for item, origin in concepts.items():
        below = ontology.descendants(origin, limits.distance)
        above = {} if item in features else ontology.ancestors(origin)
        for relation, reached in ((Relation.NARROWER, below), (Relation.BROADER, above)):
            for concept, distance in reached.items():
                nearer = concept not in included or distance < included[concept].distance
                if nearer and within_limits(concept, origin, relation, distance):
                    included[concept] = Inclusion(relation, item, distance)
    return included


def packed(included: Mapping[str, Inclusion]) -> Sections:
    """As JSON. Thousands of concepts have the same few reasons."""
    reasons = {why: number for number, why in enumerate(dict.fromkeys(included.values()))}
    return {"reasons": list(reasons), "concepts": list(included), "why": [reasons[why] for why in included.values()]}


def unpacked(sections: Sections) -> dict[str, Inclusion]:
    reasons = [Inclusion(Relation(relation), item, distance) for relation, item, distance in sections["reasons"]]
    return dict(zip(sections["concepts"], map(reasons.__getitem__, sections["why"]), strict=True))


def _is_absence(definition: str, label: str) -> bool:
    """Some ontologies file the absence of a thing under it, as "free from X". Hearing that must not record an X."""
    return any(f"{lacking} {label.lower()}." in definition.lower() for lacking in _LACKING) if definition else False
