"""Splits the names of concepts into the parts that `terms.py` puts together again."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from ontovox.language.lexicon.english import Name, english
from ontovox.language.lexicon.names import Fit, names_of
from ontovox.language.lexicon.spelling import singular
from ontovox.language.terms import ONLY, TROUBLE, Parts, Signature, Terms
from ontovox.linking import DomainModel

_LINKING = frozenset({"in", "the", "a", "with", "verb", "comma", "about", "and"})
_UNSPLITTABLE = frozenset({"no", "not", "none", "deny", "or", "absent", "near", "numeral", "so"})


Names = Mapping[str, list[tuple[Name, Fit]]]
"""Of each concept."""


class Indexed(NamedTuple):
    by_rarest_part: Mapping[str, list[Any]]
    """The signatures, as JSON."""
    foreign_places: list[str]
    words: list[str]


class Composer(Terms):
    def __init__(self, model: DomainModel, atoms: Mapping[str, str]) -> None:
        """The `atoms` are as `atoms_of` gives them."""
        super().__init__(model)
        self._tag_of = english().tag_of
        self._atoms = {tuple(name.split(" ")): concept for name, concept in atoms.items()}
        self._longest: dict[str, int] = {atom[0]: len(atom) for atom in sorted(self._atoms, key=len)}
        self._index: Mapping[str, list[Any]] = {}
        self._signatures: dict[str, list[Signature]] = {}
        self._own: dict[str, Parts] = {}

    def take(self, indexed: Indexed) -> None:
        """It may have been worked out in another process."""
        self._index, self.words = indexed.by_rarest_part, frozenset(indexed.words)
        self.foreign_places = frozenset(indexed.foreign_places)

    def own(self, concept: str) -> Parts:
        if concept not in self._own:
            names = names_of(self._model.ontology[concept]) if concept in self._model.expansion else iter(())
            self._own[concept] = frozenset(next((self.split(name) for name, _ in names), None) or (concept,))
        return self._own[concept]

    def rarest_in(self, part: str) -> Sequence[Signature]:
        if part not in self._signatures:
            if part not in self._index:
                return ()
            self._signatures[part] = [Signature(frozenset(parts), *rest) for parts, *rest in self._index[part]]
        return self._signatures[part]

    def split(self, name: Name) -> list[str] | None:
        """None if the name has a word, such as "not", that makes it more than the sum of its parts."""
        name = _plain(name)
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

    def indexed(self, names: Names) -> Indexed:
        signatures: dict[Signature, None] = {}
        words: dict[str, None] = {}
        for concept in self._model.expansion:
            for name, fit in names[concept]:
                parts = frozenset(self.split(name) or ())
                if (len(parts) > 1 or (parts and fit is Fit.LOOSE)) and not parts <= self.places:
                    signatures[Signature(parts, concept, fit is Fit.LOOSE, fit is Fit.NARROW)] = None
                    words |= dict.fromkeys(w for w in name if w not in self._tag_of and singular(w) in parts)
        frequency = Counter(part for signature in signatures for part in signature.parts)
        index: dict[str, list[Any]] = {}
        for parts, *rest in signatures:
            rarest = min(parts, key=lambda part: (frequency[part], part))
            index.setdefault(rarest, []).append([list(parts), *rest])
        used, ancestors = self.places.intersection(frequency), self._model.ontology.ancestors
        return Indexed(index, [place for place in self.places if used.isdisjoint(ancestors(place))], list(words))


def atoms_of(model: DomainModel, names: Names) -> dict[str, str]:
    """The concept of each name that is a part by itself."""
    atoms: dict[str, str] = {}
    for concept, own in sorted(names.items(), key=lambda entry: entry[0] in model.expansion):
        for name, fit in own:
            if concept not in model.expansion or (len(name) == 1 and fit is not Fit.LOOSE):
                atoms.setdefault(" ".join(_plain(name)), concept)
    return atoms


def _plain(name: Name) -> Name:
    general = english().tag_of
    return tuple([word if word in general else singular(word.replace("'", "")) for word in name])
