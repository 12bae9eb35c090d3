"""Finds listed phrases in a row of words, overlapping ones too, where the grammar's matcher would choose among them."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from ontovox.language.lexicon.english import Name

_SENSES = ""


class Mention(NamedTuple):
    start: int
    end: int
    senses: frozenset[str]

    def holds(self, other: "Mention") -> bool:
        return self.start <= other.start and other.end <= self.end


class Phrases:
    """Finds every phrase in a row of words. One that has a `hiding` sense hides the shorter ones inside it."""

    def __init__(self, phrases: Iterable[tuple[str, Name]], hiding: Collection[str]) -> None:
        self._trie: dict[str, Any] = {}
        self._hiding = frozenset(hiding)
        self.words: set[str] = set()
        for sense, name in phrases:
            node = self._trie
            for word in name:
                node = node.setdefault(word, {})
            node[_SENSES] = node.get(_SENSES, frozenset()) | {sense}
            self.words.update(name)

    def find(self, words: Sequence[str]) -> list[Mention]:
        found: list[Mention] = []
        hidden_to = 0
        for start, word in enumerate(words):
            if word not in self._trie:
                continue
            node, end, here = self._trie[word], start + 1, []
            while node is not None:
                if _SENSES in node:
                    here.append(Mention(start, end, node[_SENSES]))
                node, end = node.get(words[end]) if end < len(words) else None, end + 1
            for mention in reversed(here):
                if mention.end > hidden_to:
                    found.append(mention)
                    hidden_to = hidden_to if self._hiding.isdisjoint(mention.senses) else mention.end
        return found


def longest_first(words: Sequence[str], is_known: Callable[[Name], object], most_words: int) -> Iterator[Name]:
    """Cuts the words into the longest known phrases, from the left. A word that starts none stands alone."""
    at = 0
    while at < len(words):
        names = (tuple(words[at:end]) for end in range(min(len(words), at + most_words), at + 1, -1))
        yield (name := next(filter(is_known, names), (words[at],)))
        at += len(name)
