"""Compositional terms. Every name of a concept is split into parts, which a reply may then give in any order.

A part is a place, a quality, a one-word finding or a bare word. So "wrist pain" is also "pain in the wrist", and
"the wrist is sore" if the ontology says that "sore" means pain.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from ontovox.language.lexicon.english import Name, english
from ontovox.language.lexicon.names import Fit
from ontovox.language.lexicon.spelling import singular
from ontovox.linking import DomainModel

Parts = frozenset[str]

TROUBLE = "trouble"
ONLY = "only"
_LINKING = frozenset({"in", "the", "a", "with", "verb", "comma", "about", "and"})
_UNSPLITTABLE = frozenset({"no", "not", "none", "deny", "or", "absent", "near", "numeral", "so"})


class Signature(NamedTuple):
    parts: Parts
    concept: str
    loose: bool = False
    narrow: bool = False


class Composer:
    def __init__(self, model: DomainModel, names: Mapping[str, list[tuple[Name, Fit]]]) -> None:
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
        """The words of names that are no concept and no general word."""
        self._tag_of = english().tag_of
        self._atoms: dict[Name, str] = {}
        for concept, own in sorted(names.items(), key=lambda entry: entry[0] in model.expansion):
            for name, fit in own:
                if concept not in model.expansion or (len(name) == 1 and fit is not Fit.LOOSE):
                    self._atoms.setdefault(self._plain(name), concept)
        self._longest: dict[str, int] = {atom[0]: len(atom) for atom in sorted(self._atoms, key=len)}
        self._own: dict[str, Parts] = {}
        signatures = self._signatures(names)
        frequency = Counter(part for signature in signatures for part in signature.parts)
        self._by_rarest_part: dict[str, list[Signature]] = {}
        for signature in signatures:
            rarest = min(signature.parts, key=lambda part: (frequency[part], part))
            self._by_rarest_part.setdefault(rarest, []).append(signature)
        used = self.places.intersection(frequency)
        self.foreign_places = frozenset(p for p in self.places if used.isdisjoint(model.ontology.ancestors(p)))
        """Places that no finding is named by, so that what is there is none of the plan's business."""

    def split(self, name: Name) -> list[str] | None:
        """None if the name has a word, such as "not", that makes it more than the sum of its parts."""
        name = self._plain(name)
        parts = []
        start = 0
        while start < len(name):
            end = min(len(name), start + self._longest.get(name[start], 0))
            while end > start and name[start:end] not in self._atoms:
                end -= 1
            kind, _, value = self._tag_of.get(name[start], "").partition(":")
            if end > start:
                parts.append(self._atoms[name[start:end]])
            elif kind in _UNSPLITTABLE or not name[start].isalpha():
                return None
            elif kind in (TROUBLE, ONLY):
                parts.append(kind)
            elif kind not in _LINKING:
                parts.append(value if kind == "describing" and value else name[start])
            start = max(end, start + 1)
        return parts

    def places_in(self, words: Iterable[str]) -> list[str]:
        """The places that a longer term mentions."""
        return [part for word in words for part in self.split((word,)) or () if part in self.places]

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

    def _signatures(self, names: Mapping[str, list[tuple[Name, Fit]]]) -> list[Signature]:
        signatures: dict[Signature, None] = {}
        for concept in self._model.expansion:
            for position, (name, fit) in enumerate(names[concept]):
                parts = frozenset(self.split(name) or ())
                if position == 0:
                    self._own[concept] = parts
                if (len(parts) > 1 or (parts and fit is Fit.LOOSE)) and not parts <= self.places:
                    signatures[Signature(parts, concept, fit is Fit.LOOSE, fit is Fit.NARROW)] = None
                    bare = (word for word in name if word not in self._tag_of and singular(word) in parts)
                    self.words |= dict.fromkeys(bare)
        return list(signatures)

    def _plain(self, name: Name) -> Name:
        return tuple([word if word in self._tag_of else singular(word.replace("'", "")) for word in name])
