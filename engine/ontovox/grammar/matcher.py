"""Finds a grammar's tagged phrases in a reply: as one whole sentence if it can, and leniently if not."""

from bisect import bisect
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import groupby
from operator import itemgetter
from threading import Lock
from typing import Any, NamedTuple

from ontovox.grammar.automaton import Automaton, State
from ontovox.grammar.tokens import PUNCTUATION
from ontovox.grammar.tree import Node, Tagged, alternatives, phrases

SKIPPED = "skipped"
DIGITS = "digits"
"""The rule, and the kind of phrase, that a written numeral matches. It has no spoken form."""
_ENTRIES = ""
_NO_WORD = " "
_OWNER = "\t"
_GROWING = Lock()
"""A server's threads share one matcher."""
_FEW_ENTRIES = 8
_QUICKLY_TAKEN = 150_000


class Phrase(NamedTuple):
    """Some words of a reply, with the tag `kind:value` that the grammar gives them."""

    kind: str
    value: Any
    start: int
    end: int


_Found = tuple[str, Any, int, int]
"""The fields of a `Phrase`, for a caller that makes phrases of its own from them."""


class Match(NamedTuple):
    words: list[str]
    phrases: Sequence[_Found]
    whole: bool
    """Whether the reply is a sentence of the turn's grammar."""
    guessed: frozenset[int]
    """The positions of the words that were repaired."""
    given: list[str]
    """The words before any repair."""


class PhraseIndex(NamedTuple):
    """Phrases as plain data, with no apostrophes."""

    costs: Mapping[str, float]
    """Of each rule."""
    words: Iterable[str]
    by_rarest_word: Mapping[str, Iterable[Sequence[str]]]
    """Rows of a rule, a tag and its phrases."""
    size: int = 0


class _Entry(NamedTuple):
    cost: float
    rule: str
    kind: str
    value: str


_SKIP = _Entry(1.6, "", SKIPPED, "")
_Lattice = list[list[tuple[int, tuple[_Entry, ...]]]]
_Trie = dict[str, Any]
_NO_BRANCH: _Trie = {}
_MARKS: _Trie = {mark: {_ENTRIES: (_Entry(0, "", kind, ""),)} for mark, kind in PUNCTUATION.items()}
Repair = Callable[[str], tuple[str, bool] | None]
"""Gives the known word that an unknown one stands for, and whether that is certain."""


def is_phrase_rule(node: Node) -> bool:
    return bool(alternatives(node)) and all(isinstance(option, Tagged) for option in alternatives(node))


def tagged_phrases(rule: str, rules: Mapping[str, Node]) -> list[tuple[str, tuple[str, ...]]]:
    options = [option for option in alternatives(rules[rule]) if isinstance(option, Tagged)]
    return [(option.tag, words) for option in options for words in phrases(option.body, rules)]


class Matcher:
    """Holds every phrase rule of a domain in one trie. A turn's automaton says which may follow which."""

    def __init__(self, base: "Matcher | None" = None) -> None:
        """A matcher starts with the phrases of its `base`, whose branches it shares until it adds to them."""
        self.phrase_rules: dict[str, int] = dict(base.phrase_rules) if base else {"": 0, DIGITS: 1}
        """In the order of their adding, which settles a tie."""
        self.words: set[str] = set(base.words if base else PUNCTUATION)
        self._trie: _Trie = dict(base._trie if base else _MARKS)
        self._narrowed: dict[tuple[State, int], tuple[_Entry, ...]] = {}
        self._index: PhraseIndex = base._index if base else PhraseIndex({}, (), {})
        self._waiting: set[str] = set(base._waiting) if base else set()
        """The words whose phrases are in the index, and not yet in the trie."""

    def add(self, rule: str, tagged: Iterable[tuple[str, tuple[str, ...]]], cost: float = 1.0) -> None:
        """Where phrases compete for the same words, the cheaper wins."""
        self.phrase_rules.setdefault(rule, len(self.phrase_rules))
        for tag, alike in groupby(tagged, key=itemgetter(0)):
            kind, _, value = tag.partition(":")
            entry = _Entry(cost, rule, kind, value)
            for _, phrase in alike:
                words = [word.replace("'", "") for word in phrase]
                self.words.update(words)
                self._insert(words, entry)

    def add_index(self, index: PhraseIndex) -> None:
        """Its phrases join the trie as replies bring them up, so a large vocabulary is ready at once."""
        for rule in index.costs:
            self.phrase_rules.setdefault(rule, len(self.phrase_rules))
        self.words.update(index.words)
        self._index, self._waiting = index, set(index.by_rarest_word)

    def warm(self) -> None:
        """Takes in the whole index, which spares every turn, unless that would take more than a moment."""
        if self._waiting and self._index.size <= _QUICKLY_TAKEN:
            self._take_in(self._index.by_rarest_word)

    def _take_in(self, words: Iterable[str]) -> None:
        with _GROWING:
            for word in self._waiting.intersection(words):
                for rule, tag, *texts in self._index.by_rarest_word[word]:
                    kind, _, value = tag.partition(":")
                    entry = _Entry(self._index.costs[rule], rule, kind, value)
                    for text in texts:
                        self._insert(text.split(), entry)
                self._waiting.remove(word)

    def _insert(self, words: list[str], entry: _Entry) -> None:
        node = self._trie
        for word in words:
            branch = node.get(word, _NO_BRANCH)
            if branch.get(_OWNER) is not self:
                branch = node[word] = {**branch, _OWNER: self}
            node = branch
        if not (entries := node.get(_ENTRIES)):
            node[_ENTRIES] = (entry,)
        elif entry not in entries:
            at = bisect(entries, self._rank(entry), key=self._rank)
            node[_ENTRIES] = (*entries[:at], entry, *entries[at:])
            self._narrowed.clear()

    def _rank(self, entry: _Entry) -> tuple[float, int]:
        return entry.cost, self.phrase_rules[entry.rule]

    def match(self, words: list[str], sentences: Automaton, repair: Repair | None = None) -> Match | None:
        """Without `repair` the match is strict, and fails unless the words make a whole sentence."""
        given = words
        words, guessed = self.respelt(given, repair)
        lattice = self._lattice(words)
        if (found := self._parse(lattice, sentences)) is not None:
            return Match(words, found, words == given, guessed, given)
        return Match(words, _cover(lattice), False, guessed, given) if repair else None

    def respelt(self, words: list[str], repair: Repair | None) -> tuple[list[str], frozenset[int]]:
        """The words with the unknown ones repaired, and the positions of the repairs that are guesses."""
        spelt = filter(str.isalpha, words)
        if not repair or self.words.issuperset(spelt):
            return words, frozenset()
        words, guessed = list(words), set()
        for position, word in enumerate(words):
            if word not in self.words and word.isalpha() and (repaired := repair(word)):
                words[position] = repaired[0]
                if not repaired[1]:
                    guessed.add(position)
        return words, frozenset(guessed)

    def cover(self, words: list[str]) -> list[Phrase]:
        """The cheapest row of phrases and skipped words, whatever sentence they make."""
        return list(map(Phrase._make, _cover(self._lattice(words))))

    def _lattice(self, words: list[str]) -> _Lattice:
        """For each position, the phrases that start there, shortest first."""
        if not self._waiting.isdisjoint(words):
            self._take_in(words)
        lattice: _Lattice = []
        trie, padded = self._trie, [*words, _NO_WORD]
        for start, word in enumerate(words):
            found: list[tuple[int, tuple[_Entry, ...]]] = []
            node, end = trie.get(word), start + 1
            if word[0] in "0123456789":
                found.append((end, (_Entry(1, DIGITS, DIGITS, word),)))
            while node is not None:
                if _ENTRIES in node:
                    found.append((end, node[_ENTRIES]))
                node = node.get(padded[end])
                end += 1
            lattice.append(found)
        return lattice

    def _parse(self, lattice: _Lattice, sentences: Automaton) -> Sequence[_Found] | None:
        """The first path, taking longer phrases first, that the automaton accepts. Punctuation is passed over."""
        waiting: list[tuple[int, State, tuple[_Found, ...]]] = [(0, sentences.start, ())]
        tried: set[tuple[int, State]] = set()
        count = len(lattice)
        while waiting:
            start, state, path = waiting.pop()
            if start == count:
                if state.accepting:
                    return path
            elif (place := (start, state)) not in tried:
                tried.add(place)
                for end, entries in lattice[start]:
                    few = entries if len(entries) <= _FEW_ENTRIES else self._narrow(entries, state, sentences)
                    for entry in few[::-1]:
                        rule = entry.rule
                        if rule in state.onward or not rule:
                            following = state.steps.get(rule) or sentences.step(state, rule) or state
                            found = ((entry.kind, entry.value, start, end),)
                            waiting.append((end, following, path + found))
        return None

    def _narrow(self, entries: tuple[_Entry, ...], state: State, sentences: Automaton) -> tuple[_Entry, ...]:
        """Many rules may share a phrase. Of those that lead to one state, only the first can be on the first path."""
        key = state, id(entries)
        if (narrowed := self._narrowed.get(key)) is None:
            first: dict[State | None, _Entry] = {}
            for entry in entries:
                if entry.rule in state.onward or not entry.rule:
                    first.setdefault(sentences.step(state, entry.rule), entry)
            narrowed = self._narrowed[key] = tuple(first.values())
        return narrowed


def _cover(lattice: _Lattice) -> list[_Found]:
    """The cheapest row of phrases in any order, skipping words at a cost."""
    costs = [0.0] * (len(lattice) + 1)
    best = [(start + 1, _SKIP) for start in range(len(lattice))]
    for start in range(len(lattice) - 1, -1, -1):
        cost = costs[start + 1] + _SKIP.cost
        for end, entries in reversed(lattice[start]):
            if (total := entries[0].cost + costs[end]) < cost - 1e-9:
                cost, best[start] = total, (end, entries[0])
        costs[start] = cost
    found = []
    start = 0
    while start < len(lattice):
        end, entry = best[start]
        found.append((entry.kind, entry.value, start, end))
        start = end
    return found
