"""Splits the names of concepts into the parts that `terms.py` puts together again."""

from collections.abc import Iterable, Mapping

from ontovox.language.lexicon.english import Name, english
from ontovox.language.lexicon.names import Fit
from ontovox.language.lexicon.spelling import singular
from ontovox.language.terms import ONLY, TROUBLE, Signature, Terms
from ontovox.linking import DomainModel

_LINKING = frozenset({"in", "the", "a", "with", "verb", "comma", "about", "and"})
_UNSPLITTABLE = frozenset({"no", "not", "none", "deny", "or", "absent", "near", "numeral", "so"})


class Composer(Terms):
    def __init__(self, model: DomainModel, names: Mapping[str, list[tuple[Name, Fit]]]) -> None:
        super().__init__(model)
        self._tag_of = english().tag_of
        self._atoms: dict[Name, str] = {}
        for concept, own in sorted(names.items(), key=lambda entry: entry[0] in model.expansion):
            for name, fit in own:
                if concept not in model.expansion or (len(name) == 1 and fit is not Fit.LOOSE):
                    self._atoms.setdefault(self._plain(name), concept)
        self._longest: dict[str, int] = {atom[0]: len(atom) for atom in sorted(self._atoms, key=len)}
        self._index(self._signatures(names))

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
