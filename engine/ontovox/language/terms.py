"""Compositional terms. Every name of a concept is a set of parts, which a reply may give in any order.

A part is a place, a quality, a one-word finding or a bare word. So "wrist pain" is also "pain in the wrist", and
"the wrist is sore" if the ontology says that "sore" means pain.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ontovox.linking import DomainModel

Parts = frozenset[str]

TROUBLE = "trouble"
ONLY = "only"


class Signature(NamedTuple):
    parts: Parts
    concept: str
    loose: bool = False
    narrow: bool = False


class Terms:
    def __init__(self, model: DomainModel) -> None:
        self._model = model
        self.places = frozenset(model.places)
        self.features = {
            concept: item.name
            for item in model.items.values()
            if item.of
            for concept in model.ontology.descendants(model.concept_of[item.name])
        }
        """The concepts that describe another finding, each with its item."""
        self.widening = frozenset(c for c, rulings in model.rulings.items() if model.all_items[rulings[0].item].of)
        """Qualities such as "both", which widen a denial where other qualities narrow it."""
        self.words: frozenset[str] = frozenset()
        """The parts that are no concept and no general word."""
        self.foreign_places = self.places
        """Places that no finding is named by, so that what is there is none of the plan's business."""

    def own(self, concept: str) -> Parts:
        """The parts of a concept's label."""
        raise NotImplementedError

    def rarest_in(self, part: str) -> Sequence[Signature]:
        """The names whose rarest part this is."""
        raise NotImplementedError

    def inherited(self, concept: str) -> Parts:
        """The parts of its label and of those that it is a kind of, as far up as the plan's items."""
        model = self._model
        above = [c for c in model.ontology.ancestors(concept) if c == concept or model.items_above(c)]
        return frozenset({concept}).union(*map(self.own, above))

    def enclosing(self, places: Iterable[str]) -> Parts:
        return self.places.intersection(wider for place in places for wider in self._model.ontology.ancestors(place))

    def matching(self, parts: Parts) -> list[Signature]:
        """Every name that these parts are enough to make."""
        return [each for part in sorted(parts) for each in self.rarest_in(part) if each.parts <= parts]
