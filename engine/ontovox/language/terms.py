"""Compositional terms. Every name of a concept is a set of parts, which a reply may give in any order.

A part is a place, a quality, a one-word finding or a bare word. So "wrist pain" is also "pain in the wrist", and
"the wrist is sore" if the ontology says that "sore" means pain.
"""

from collections import Counter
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
        self.words: dict[str, None] = {}
        """The parts that are no concept and no general word."""
        self.foreign_places = self.places
        """Places that no finding is named by, so that what is there is none of the plan's business."""
        self._own: dict[str, Parts] = {}
        self._by_rarest_part: dict[str, list[Signature]] = {}

    def _index(self, signatures: Sequence[Signature]) -> None:
        frequency = Counter(part for signature in signatures for part in signature.parts)
        for signature in signatures:
            rarest = min(signature.parts, key=lambda part: (frequency[part], part))
            self._by_rarest_part.setdefault(rarest, []).append(signature)
        used, ancestors = self.places.intersection(frequency), self._model.ontology.ancestors
        self.foreign_places = frozenset(place for place in self.places if used.isdisjoint(ancestors(place)))

    def own(self, concept: str) -> Parts:
        """The parts of a concept's label."""
        return self._own.get(concept) or frozenset({concept})

    def inherited(self, concept: str) -> Parts:
        """The parts of its label and of those that it is a kind of, as far up as the plan's items."""
        model = self._model
        above = [c for c in model.ontology.ancestors(concept) if c == concept or model.items_above(c)]
        return frozenset({concept}).union(*map(self.own, above))

    def enclosing(self, places: Iterable[str]) -> Parts:
        return self.places.intersection(wider for place in places for wider in self._model.ontology.ancestors(place))

    def matching(self, parts: Parts) -> list[Signature]:
        """Every name that these parts are enough to make."""
        index = self._by_rarest_part
        return [signature for part in sorted(parts) for signature in index.get(part, ()) if signature.parts <= parts]
