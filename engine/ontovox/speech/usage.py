"""How people word their replies: a trigram model, with Kneser-Ney smoothing, of a plan's `examples`."""

from bisect import bisect_left
from collections import Counter, defaultdict
from functools import lru_cache

from ontovox.grammar.number_words import number_words
from ontovox.speech.lexicon import spoken_words

History = tuple[str, str]
EDGE = "."
"""Stands before a reply and after it."""
_DISCOUNT = 0.8
_UNSEEN = 1e-4
_KINDS = {number_words(n): "#units" if n < 10 else "#tens" for n in (*range(2, 20), *range(20, 100, 10))}
"""Numbers of a kind are alike, so that the examples cannot turn a rare "seventeen" into a common "seventy"."""
_TEENS = frozenset(map(number_words, range(10, 20)))
_KINDS_BEGUN = {
    word[:end]: {kind for other, kind in _KINDS.items() if other.startswith(word[:end])}
    for word in _KINDS
    for end in range(1, len(word) + 1)
}


class Usage:
    def __init__(self, examples: str) -> None:
        after: defaultdict[tuple[str, ...], Counter[str]] = defaultdict(Counter)
        for line in dict.fromkeys(examples.splitlines()):
            if line.startswith("#") or not (said := spoken_words(line)):
                continue
            before = [EDGE, EDGE, *map(_kind_before, said)]
            for first, second, word in zip(before, before[1:], [*map(_kind, said), EDGE], strict=False):
                for history in ((first, second), (second,), ()):
                    after[history][word] += 1
                    if after[history][word] > 1:
                        break
        self._after = {history: (sorted(counts.items()), counts.total()) for history, counts in after.items()}

    def chance(self, history: History, word: str) -> float:
        if word[0].isdigit():
            return _UNSEEN / 10.0 ** min(len(word), 20)
        return self._within(history, _kind(word), _kind(word) + " ")

    def chance_of_start(self, history: History, letters: str) -> float:
        """That the next word begins so."""
        kinds = _KINDS_BEGUN.get(letters, ())
        return self._within(history, letters, letters + "~") + sum(self.chance(history, kind) for kind in kinds)

    def _within(self, history: History, first: str, beyond: str) -> float:
        chance, (older, last) = _UNSEEN, map(_kind_before, history)
        for shorter in ((), (last,), (older, last)):
            if shorter in self._after:
                counts, total = self._after[shorter]
                seen = counts[bisect_left(counts, (first, 0)) : bisect_left(counts, (beyond, 0))]
                chance = (sum(count - _DISCOUNT for _, count in seen) + _DISCOUNT * len(counts) * chance) / total
        return chance


def _kind(word: str) -> str:
    return _KINDS.get(word, word)


def _kind_before(word: str) -> str:
    """A unit follows "eighty", and not "eighteen"."""
    return "#teens" if word in _TEENS else _kind(word)


usage_of = lru_cache(maxsize=8)(Usage)
