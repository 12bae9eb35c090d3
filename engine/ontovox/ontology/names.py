"""Finding concepts by label, synonym, CURIE or IRI."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain
from unicodedata import normalize
from urllib.parse import unquote

from ontovox.ontology.concept import Concept, local_name
from ontovox.ontology.tables import Tables

NAME_KINDS: Mapping[str, Callable[[Concept], Iterable[str]]] = {
    "label": lambda concept: (concept.label,),
    "exact": lambda concept: concept.synonyms + concept.foreign,
    "inexact": lambda concept: concept.narrow + concept.broad + concept.related,
    "local": lambda concept: (unquote(local_name(concept.id)),),
}
_LIKENESS = 60
"""Out of 100: how alike a name must be to be offered in place of another."""
_LONGEST_GUESS = 200


def name_key(name: str) -> str:
    return " ".join(normalize("NFC", name).strip("<>").casefold().replace("_", " ").split())


def name_keys(concept: Concept, kind: str) -> set[str]:
    return set(map(name_key, NAME_KINDS[kind](concept)))


class Names:
    """The names in compiled tables, and those of `own` concepts that add to them or replace them."""

    def __init__(self, tables: Tables, own: Mapping[str, Concept]) -> None:
        self._tables = tables
        self._own = own
        self._own_names: dict[str, dict[str, list[str]]] = {kind: {} for kind in NAME_KINDS}
        for kind, names in self._own_names.items():
            for concept in own.values():
                for key in name_keys(concept, kind):
                    names.setdefault(key, []).append(concept.id)

    def named(self, name: str) -> list[str]:
        key = name_key(name)
        return self._with("label", key) or self._with("exact", key) or self._identified(name.strip().strip("<>"))

    def search(self, text: str) -> list[str]:
        """Concepts so named; then those with a name holding every word, shortest first; failing that, near misses."""
        words = name_key(text).split()
        if not words:
            return []
        longest = max(words, key=len)
        matches = sorted(
            (not all(f" {word}" in f" {key}" for word in words), len(key), rank, key, kind)
            for rank, kind in enumerate(("label", "exact", "inexact"))
            for key in self._keys(kind)
            if longest in key and all(word in key for word in words)
        )
        found = chain(self.named(text), *(self._with(kind, key) for *_, key, kind in matches))
        return list(dict.fromkeys(found)) or self.closest(text, 10)

    def closest(self, name: str, count: int) -> list[str]:
        from rapidfuzz import fuzz, process

        guess = name_key(name[:_LONGEST_GUESS])
        scored = [
            (score, key, kind)
            for kind in ("label", "exact")
            for key, score, _ in process.extract(
                guess, list(self._keys(kind)), scorer=fuzz.ratio, limit=count, score_cutoff=_LIKENESS
            )
        ]
        best_first = sorted(scored, key=lambda match: -match[0])
        return list(dict.fromkeys(concept for _, key, kind in best_first for concept in self._with(kind, key)))[:count]

    def _identified(self, name: str) -> list[str]:
        """By IRI, by CURIE, or by the last part of an IRI."""
        candidates = self._with("local", name_key(unquote(local_name(name))))
        prefix, colon, local = name.partition(":")
        namespaces = self._tables.prefixes.get(prefix.casefold(), ()) if colon else ()
        if namespaces:
            candidates += self._with("local", name_key(unquote(local_name(namespaces[0] + local))))
        iris = [name, *(namespace + local for namespace in namespaces)]
        folded = [iri.casefold() for iri in iris]
        candidates = list(dict.fromkeys(candidates))
        if found := [c for c in candidates if c in iris] or [c for c in candidates if c.casefold() in folded]:
            return found
        if found := self._with("local", name_key(name.replace(":", "_", 1))):
            return found
        # A prefix that the file does not declare, as N-Triples never can, is taken on trust.
        return candidates if colon and not (prefix and namespaces) and local == local_name(name) else []

    def _table(self, kind: str) -> tuple[Sequence[str], Sequence[int]]:
        return self._tables.names.get(kind, ((), ()))

    def _keys(self, kind: str) -> Iterator[str]:
        return chain(self._table(kind)[0], self._own_names[kind])

    def _with(self, kind: str, key: str) -> list[str]:
        keys, numbers = self._table(kind)
        compiled = (self._tables.ids[number] for number in numbers[bisect_left(keys, key) : bisect_right(keys, key)])
        return [concept for concept in compiled if concept not in self._own] + self._own_names[kind].get(key, [])
