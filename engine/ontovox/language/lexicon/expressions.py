"""Finds the expressions of `grammars/everyday` in a reply, whose words may stand a little apart."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

from ontovox.grammar.tokens import tokenize
from ontovox.language.lexicon.english import Name, english
from ontovox.language.lexicon.matching import Match
from ontovox.language.lexicon.phrase_trie import Phrases
from ontovox.language.lexicon.spelling import Speller, is_english, regular_forms, singulars
from ontovox.language.utterance import SKIPPED
from ontovox.linking.everyday import layer, listed, names_in

GAP = frozenset({"..."})
NOT, FINE, OWN, PASSED_OVER, LOCATING = "<not>", "<fine>", "<own>", "<passed_over>", "<locating>"
_LONGEST_GAP = 8
_LONGEST_RESTART = 5
_ENDING_A_GAP = frozenset({"stop", "query", "but", "person"})
Slots = tuple[frozenset[str], ...]


class Found(NamedTuple):
    section: str
    """Which list of its entry has the expression: said, either, maybe, placed, answers, part, listed, idioms or
    affirming."""
    key: str
    pieces: tuple[range, ...]
    """Its runs of words. Between two lies a gap, or a negator."""
    is_denied: bool = False
    """Whether a negator parts its words: "the nose is not running"."""

    @property
    def start(self) -> int:
        return self.pieces[0].start

    @property
    def end(self) -> int:
        return self.pieces[-1].stop

    @property
    def positions(self) -> set[int]:
        return {at for piece in self.pieces for at in piece}


class Row:
    """A reply's words, each with the terms that start there: itself, and phrases of classes."""

    def __init__(self, words: Sequence[str], classes: Phrases) -> None:
        self.words = words
        self.kinds = [english().kind_or_mark(word) for word in words]
        self.terms: list[list[tuple[str, int]]] = [[(word, at + 1)] for at, word in enumerate(words)]
        for at, word in enumerate(words):
            # With its apostrophe gone, "head's" is a plural.
            if not self.kinds[at] and (forms := singulars(word)):
                self.terms[at].append((forms[0], at + 1))
        for start, end, senses in classes.find(words):
            self.terms[start] += [(sense, end) for sense in sorted(senses)]

    def end_of(self, at: int, *senses: str) -> int:
        """Where the longest such term that starts here ends, or 0."""
        longest = 0
        for sense, end in self.terms[at] if at < len(self.words) else ():
            if sense in senses and end > longest:
                longest = end
        return longest

    def onward(self, at: int, *passing: str) -> Iterator[tuple[int, range | None]]:
        """Each position that is reached by passing over small words, with the one negator that was passed."""
        negator, last = None, at + 2 * _LONGEST_GAP
        while at < min(len(self.words), last):
            yield at, negator
            if end := self.end_of(at, PASSED_OVER, *passing):
                at = end
            elif self._is_pause(at):
                at += 1
            elif not negator and self.kinds[at] == "not":
                negator, at = range(at, at + 1), at + 1
            else:
                return

    def across(self, at: int) -> Iterator[int]:
        """Each position that a gap reaches. Small words do not count towards its length."""
        length = 0
        while at < len(self.words) and length <= _LONGEST_GAP:
            yield at
            if self.kinds[at] in _ENDING_A_GAP or self.end_of(at, NOT, FINE):
                return
            length += not (self.end_of(at, PASSED_OVER) or self.kinds[at] == "comma")
            at += 1

    def _is_pause(self, at: int) -> bool:
        """A comma is one only beside hesitation or a small word. Elsewhere it parts a list, or follows an answer."""
        if self.kinds[at] != "comma":
            return self.words[at] == "-" or self.words[at] in self.words[max(at - _LONGEST_RESTART, 0) : at]
        if self.kinds[at - 1] in ("no", "nope"):
            return False
        following = self.kinds[at + 1 : at + 2]
        is_hesitant = (
            following in (["filler"], ["describing"]) or self.words[at + 1 : at + 2] == self.words[at - 1 : at]
        )
        return is_hesitant or self.kinds[at - 1] in ("filler", "the", "a", "in", "verb", "not", "who", "describing")


class Expressions:
    def __init__(self) -> None:
        words, body = layer("words"), layer("body")
        classes = {name: listed(text) for name, text in words["classes"].items()}
        classes |= {name: listed(words[name]) for name in ("passed_over", "locating")}
        self._by_first: dict[str, list[tuple[str, str, Slots]]] = {}
        self.words: set[str] = set()
        for key, entry in body["parts"].items():
            classes[key] = [key, f"{key}s", *listed(entry.get("said", ""))]
            adjectives = [name for name in listed(entry.get("names", "")) if not english().kind_of(name)]
            self._add("part", key, [*classes[key], *adjectives])
            self._add("listed", key, listed(entry.get("listed", "")))
        for key, entry in (layer("findings") | body["sensations"]).items():
            is_general = key in body["sensations"] and "said" not in entry
            self._add("placed" if is_general else "said", key, names_in(key, entry))
            for section in ("said", "placed", "either", "maybe", "answers"):
                self._add(section, key, listed(entry.get(section, "")))
        classes |= {key: listed(entry.get("placed", "")) for key, entry in body["sensations"].items()}
        for section in ("idioms", "affirming"):
            self._add(section, "", listed(words[section]))
        phrases = ((f"<{name}>", form) for name, texts in classes.items() for text in texts for form in _phrases(text))
        self._classes = Phrases(phrases, hiding=[PASSED_OVER])
        self.words |= self._classes.words
        # `regular_forms` makes some that are no words, and nothing is to be respelt as those.
        self._speller = Speller({word for word in self.words if word.isalpha() and not word.endswith(("ed", "ing"))})
        self._respelt = lru_cache(4096)(self._respell)

    def _add(self, section: str, key: str, texts: Iterable[str]) -> None:
        for slots in dict.fromkeys(map(_slots, texts)):
            self.words.update(*slots)
            for first in slots[0]:
                self._by_first.setdefault(first, []).append((section, key, slots[1:]))

    def row(self, match: Match) -> Row:
        """An everyday word stays as it was given, whatever the plan's own words made of it."""
        words = [given if given in self.words else word for given, word in zip(match.given, match.words, strict=True)]
        for phrase in match.phrases:
            if phrase.kind == SKIPPED and words[phrase.start] not in self.words:
                words[phrase.start] = self._respelt(words[phrase.start])
        return Row(words, self._classes)

    def _respell(self, word: str) -> str:
        repaired = self._speller.repair(word) if word.isalpha() and not is_english(word) else None
        return repaired[0] if repaired else word

    def find(self, row: Row) -> list[Found]:
        """All of them, overlapping ones too."""
        is_missing = GAP.union(sense for terms in row.terms for sense, _ in terms).isdisjoint
        return [
            found
            for start, terms in enumerate(row.terms)
            for sense, end in terms
            for section, key, rest in self._by_first.get(sense, ())
            if not any(map(is_missing, rest))
            and (found := _completed(row, Found(section, key, (range(start, end),)), rest))
        ]


def _completed(row: Row, begun: Found, slots: Slots) -> Found | None:
    if not slots:
        return begun
    is_gap = slots[0] == GAP
    slot, *rest = slots[is_gap:]
    for at, negator in ((at, None) for at in row.across(begun.end)) if is_gap else row.onward(begun.end):
        if not (end := row.end_of(at, *slot)) or (negator and row.end_of(begun.start, NOT)):
            continue
        if is_gap or negator:
            pieces = (*begun.pieces, range(negator.stop if negator else at, end))
        else:
            pieces = (*begun.pieces[:-1], range(begun.pieces[-1].start, end))
        longer = begun._replace(pieces=pieces, is_denied=begun.is_denied or bool(negator))
        if found := _completed(row, longer, tuple(rest)):
            return found
    return None


def _slots(text: str) -> Slots:
    return tuple(frozenset(form for word in slot.split("/") for form in _forms(word)) for slot in _split(text))


def _split(text: str) -> list[str]:
    return text.replace("'", "").replace("-", " ").split()


def _forms(word: str) -> Sequence[str]:
    return regular_forms(word[:-1]) if word.endswith("*") else [word]


def _phrases(text: str) -> Iterator[Name]:
    return (tuple(tokenize(" ".join(words))) for words in product(*map(_forms, _split(text))))


@cache
def expressions() -> Expressions:
    return Expressions()
