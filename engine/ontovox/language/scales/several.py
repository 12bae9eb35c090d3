"""Picks several options at once, by their places or by some of their words: "just my results", "all but the letter"."""

from collections.abc import Sequence
from itertools import dropwhile, groupby

from ontovox.grammar.tokens import tokenize
from ontovox.language.lexicon.english import word_class
from ontovox.language.scales.axes import Pick
from ontovox.language.scales.names import cued
from ontovox.language.scales.options import by_places, by_some_words
from ontovox.language.scales.words import Term, terms_of, words_of


def several_of(words: Sequence[str], values: Sequence[str]) -> Pick:
    """Nothing, unless every part of the reply names one option."""
    if (placed := by_places(words, values)).values or "?" in words or not words:
        return placed
    if not _is_a_plain_list(words):
        return Pick()
    terms = [term for term in cued(words) if not term.has("padding", "yes")]
    said = [term for term in terms if not term.has("joint")]
    if not (said and said[0].has("all")):
        return Pick() if any(map(_is_excepting, terms)) else Pick(_named(terms, values))
    return _all_except(terms[terms.index(said[0]) + 1 :], values) if said[1:] else Pick(tuple(values), is_sure=True)


def _is_a_plain_list(words: Sequence[str]) -> bool:
    """What is hedged, asked about, taken back or had already is left to the general reading."""
    terms = terms_of(words)
    is_qualified = terms[0].has("asking") or any(term.has("hedge", "fix", "afterthought") for term in terms)
    return not is_qualified and word_class("possessing").isdisjoint(words)


def _is_excepting(term: Term) -> bool:
    return term.has("except") or term.words == ("but",)


def _all_except(rest: list[Term], values: Sequence[str]) -> Pick:
    rest = list(dropwhile(lambda term: term.has("joint") and not _is_excepting(term), rest))
    left_out = _named(rest[1:], values) if _is_excepting(rest[0]) else ()
    return Pick(tuple(value for value in values if left_out and value not in left_out))


def _meant(words: list[str], values: Sequence[str]) -> tuple[str, ...]:
    """ "Blood results" may be "Test results", which ends as it does."""
    is_a_noun = len(words) == 2 and not terms_of(words)[0].has("not", "glue", "subject", "hedge")
    alike = tuple(value for value in values if is_a_noun and tokenize(value)[1:][-1:] == words[1:])
    return by_some_words(words, values).values or alike


def _named(terms: Sequence[Term], values: Sequence[str]) -> tuple[str, ...]:
    parts = (part for is_joint, part in groupby(terms, lambda term: term.has("joint")) if not is_joint)
    picks = [_meant(words_of(part), values) for part in parts]
    return tuple(pick[0] for pick in picks) if all(len(pick) == 1 for pick in picks) else ()
