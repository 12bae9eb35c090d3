"""Turns words into terms, by the phrases of `grammars/scales`."""

import re
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from ontovox.language.lexicon.english import Name, english, folder_phrases, without_apostrophes
from ontovox.language.lexicon.figures import written_out
from ontovox.language.lexicon.phrase_trie import longest_first
from ontovox.language.lexicon.sayable import is_said
from ontovox.language.lexicon.spelling import Speller, is_english

DIMENSIONS = (
    *("amount", "often", "truth", "agreement", "satisfaction", "likelihood", "ease", "change"),
    *("quality", "degree", "onset", "side"),
)
"""Of two that place as many of a scale's values, the earlier is tried first."""
_OF_ONE_SORT = frozenset({*DIMENSIONS, "lasting", "rated"})
Senses = Mapping[str, str]
_FIGURES = re.compile(r"[0-9]{1,9}([.,][0-9]{1,2}|\.[0-9]{3,9})?")
_ENDING = re.compile(r"(?<=\w{3})(ing|ed|es|s|e|ly|ness)$")
_BOOSTS = (("very",), ("quite",), ("fairly",), ("a", "bit"), ("not", "very"))
_GRADED = ("satisfaction", "likelihood", "ease", "quality", "degree")
_LONGEST, _LONGEST_WORD = 9, 20


class Term(NamedTuple):
    """Some words, with every `kind: value` that they may have. A word that is not listed has none."""

    words: Name
    senses: Senses
    is_guess: bool = False
    """Whether its spelling was repaired."""

    def has(self, *kinds: str) -> bool:
        return not self.senses.keys().isdisjoint(kinds)

    @property
    def topics(self) -> set[str]:
        return set(f"{self.senses.get('topic', '')} {self.senses.get('wanted', '')}".split())


NO_TERM = Term((), {})


def term_at(terms: Sequence[Term], at: int) -> Term:
    return terms[at] if 0 <= at < len(terms) else NO_TERM


def words_of(terms: Iterable[Term]) -> list[str]:
    return [word for term in terms for word in term.words]


def stem(word: str) -> str:
    return _ENDING.sub("", word)


def spoken_phrases() -> list[Name]:
    return [words for tag, words in folder_phrases("scales") if tag == "spoken"]


def phrases_along(dimensions: Container[str]) -> list[Name]:
    """Every phrase of some dimensions that can be said, and each adjective with the commonest boosts."""
    listed = folder_phrases("scales")
    own = [words for tag, words in listed if tag.partition(":")[0] in dimensions and all(map(is_said, words))]
    graded = {words[0] for tag, words in listed if tag.partition(":")[0] in _GRADED}
    return own + [(*boost, *words) for words in own if len(words) == 1 and words[0] in graded for boost in _BOOSTS]


@cache
def _phrases() -> dict[Name, dict[str, str]]:
    found: dict[Name, dict[str, str]] = {}
    for tag, words in folder_phrases("scales"):
        kind, _, value = tag.partition(":")
        if kind != "spoken":
            senses = found.setdefault(tuple(in_figures(without_apostrophes(words))), {})
            # A word may be of several topics.
            senses[kind] = f"{senses[kind]} {value}" if kind == "topic" and kind in senses else senses.get(kind, value)
    return found


@cache
def _known() -> frozenset[str]:
    return frozenset(word for words in _phrases() for word in words).union(_numerals())


@cache
def _speller() -> Speller:
    return Speller(_known())


@cache
def _numerals() -> dict[str, int]:
    return {word: value for word, value in english().numerals.items() if word != "oh"}


def in_figures(words: Sequence[str]) -> Iterator[str]:
    """ "Twenty five" becomes 25, and "7/10" its three parts. An ordinal is a place here, and stays a word."""
    for word in written_out(words, lambda word: _numerals().get(word, -1), {}):
        yield from re.split("(/)", word) if "/" in word[1:] and word[0].isdigit() else [word]


def is_plural_number(word: str) -> bool:
    return word.endswith("s") and word[:-1] in _numerals()


def is_intensifier(word: str) -> bool:
    return "boost" in _phrases().get((word,), ())


def respelt(words: Sequence[str], own: frozenset[str]) -> tuple[list[str], frozenset[str]]:
    """The words in figures and with slips put right, and those of them that are guesses."""
    said: list[str] = []
    guesses: set[str] = set()
    for word in words:
        is_odd = word.isalpha() and word not in _known() and word not in own
        meant = _meant(word, own, is_alone=len(words) == 1) if is_odd else []
        guesses.update(in_figures(meant))
        said += meant or [word]
    return list(in_figures(said)), frozenset(guesses)


def _meant(word: str, own: frozenset[str], is_alone: bool) -> list[str]:
    """The question's `own` words come first. A real word is taken for one of them only if it is the whole reply."""
    from rapidfuzz.distance import OSA

    if is_plural_number(word):
        return [word[:-1], "s"]
    is_real = is_english(word)
    if len(word) < 3 or len(word) > _LONGEST_WORD or (is_real and not (is_alone and len(word) > 4)):
        return []
    likely = (known for known in (*sorted(own), *_numerals()) if len(known) > 3 and known[0] == word[0])
    near = [known for known in likely if OSA.distance(word, known, score_cutoff=1) == 1]
    if near or is_real:
        return near[:1]
    if sounding := _sounding_like(word, own):
        return [sounding]
    if repaired := _speller().repair(word):
        return [repaired[0]]
    return _halves(word)


def _halves(word: str) -> list[str]:
    halves = ([word[:at], word[at:]] for at in range(1, len(word) - 1))
    return next((pair for pair in halves if _known().issuperset(pair)), [])


def _sounding_like(word: str, own: frozenset[str]) -> str:
    return next((known for known in sorted(own) if len(known) > 3 and _consonants(known) == _consonants(word)), "")


def _consonants(word: str) -> str:
    """What "gradule" shares with "gradual"."""
    return re.sub(r"(?<=.)[aeiou]|(.)(?=\1)", "", word)


def terms_of(
    words: Sequence[str],
    dimension: str = "",
    own: Mapping[Name, Senses] = {},
    guesses: frozenset[str] = frozenset(),
    also: str = "",
) -> list[Term]:
    """The longest phrases, from the left. Those of other dimensions are not heard, and a scale's `own` come first."""

    def senses_of(name: Name) -> dict[str, str]:
        listed = _phrases().get(name, {}).items()
        heard = {kind: value for kind, value in listed if kind in (dimension, also) or kind not in _OF_ONE_SORT}
        return {**heard, **own.get(name, {})}

    terms = []
    for name in longest_first(words, senses_of, _LONGEST):
        senses = senses_of(name)
        if len(name) == 1 and _FIGURES.fullmatch(name[0]):
            senses["number"] = f"{name[0].replace(',', '.')}!"
        elif not senses and name[0].endswith("ly"):
            senses["hedge"] = ""
        terms.append(Term(name, senses, not guesses.isdisjoint(name)))
    return terms
