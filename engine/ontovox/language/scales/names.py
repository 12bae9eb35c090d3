"""Finds where a reply names a questionnaire's question, by the words that tell it from the others or by its place."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import pairwise, takewhile
from operator import eq
from typing import NamedTuple

from ontovox.catalogue import say
from ontovox.grammar.tokens import tokenize
from ontovox.language.lexicon.english import Name, folder_phrases, without_apostrophes
from ontovox.language.lexicon.phrase_trie import longest_first
from ontovox.language.scales.words import NO_TERM, Term, in_figures, stem, term_at, terms_of
from ontovox.plan.items import Item

_LONGEST = 7
_SHORTEST_ROOT, _LONGEST_ENDING = 4, 3
_OF_AN_ANSWER = ("often", "number", "times", "period", "not", "boost", "bound", "onward", "subject")
_BY_TOPIC = 0.1
"""What "mood" counts for a question that says "depressed", where its own word would count 1."""


class Naming(NamedTuple):
    items: tuple[str, ...]
    """More than one if the words fit several as well, and none for a place that no answer has."""
    start: int
    end: int
    is_pointed: bool
    """Whether it is called a question, or "the … one"."""
    is_a_place: bool = False


@cache
def _cues() -> dict[Name, dict[str, str]]:
    return {without_apostrophes(words): dict([tag.partition(":")[::2]]) for tag, words in folder_phrases("revisions")}


def cued(words: Sequence[str]) -> list[Term]:
    """The longest phrases of `grammars/revisions`, with each other word as a term of no sense."""
    return [Term(name, _cues().get(name, {})) for name in longest_first(words, _cues().get, _LONGEST)]


def _sense_of(word: str) -> Term:
    return terms_of(list(in_figures([word])), "often")[0]


def _is_telling(word: str) -> bool:
    return word.isalpha() and word not in say("forms.unnamed").split() and not _sense_of(word).has(*_OF_AN_ANSWER)


def _are_akin(one: str, other: str) -> bool:
    """ "Anxiety" and "anxious", "guilty" and "guilt"."""
    shared = sum(1 for _ in takewhile(bool, map(eq, one, other)))
    return stem(one) == stem(other) or shared >= max(_SHORTEST_ROOT, max(len(one), len(other)) - _LONGEST_ENDING)


class QuestionWords:
    def __init__(self, item: Item, question: str) -> None:
        self.words = frozenset(tokenize(" ".join([question, item.label, *item.synonyms])))
        in_options = {word for value in item.values for word in tokenize(value)}
        self._telling = {*filter(_is_telling, self.words.union(item.name.split("_")) - in_options)}
        self._topics = {topic for word in self._telling for topic in _sense_of(word).topics}

    def fit(self, word: str) -> float:
        if any(_are_akin(word, own) for own in self._telling):
            return 1.0
        return _BY_TOPIC if self._topics & _sense_of(word).topics else 0.0


def called_words(terms: Sequence[Term]) -> range:
    """The positions of what stands between "the" and "one is" or "question should be"."""
    is_called = (
        term.has("noun") and (after.has("change") or after.senses.get("link")) for term, after in pairwise(terms)
    )
    end = next((at for at, found in enumerate(is_called) if found), 0)
    start = max((at for at in range(end) if terms[at].words == ("the",)), default=end)
    return range(0) if any(term.has("counting", "last") for term in terms[start:end]) else range(start + 1, end)


def _fits(
    terms: Sequence[Term], called: range, questions: Mapping[str, QuestionWords]
) -> Iterator[tuple[int, dict[str, float]]]:
    for at in called or range(len(terms)):
        word = terms[at].words[0]
        # The "morning" of "the morning one" is a name, and that of "most mornings" an answer.
        if not terms[at].senses and _is_telling(word) and (called or not _sense_of(word).has("unit")):
            yield at, {name: fit for name, question in questions.items() if (fit := question.fit(word))}


def by_words(terms: Sequence[Term], questions: Mapping[str, QuestionWords]) -> Naming | None:
    """A word counts for less the more questions have it."""
    called = called_words(terms)
    fits = dict(_fits(terms, called, questions))
    scores = {name: sum(fit[name] / len(fit) for fit in fits.values() if name in fit) for name in questions}
    if not (best := max(scores.values(), default=0)):
        return None
    # Lesser words break a tie: "the how many drinks one".
    lesser = {
        name: sum(terms[at].words[0] in questions[name].words for at in called)
        for name in scores
        if scores[name] == best
    }
    items = tuple(name for name, count in lesser.items() if count == max(lesser.values()))
    places = [at for at, fit in fits.items() if items[0] in fit]
    start, end = (called.start, called.stop) if called else _widened(terms, places, questions[items[0]].words)
    is_called, is_about = term_at(terms, end).has("noun"), any(term.has("about") for term in terms[:start])
    return Naming(items, start, end + is_called, is_called or is_about)


def _widened(terms: Sequence[Term], places: list[int], own: frozenset[str]) -> tuple[int, int]:
    """A name runs on over its question's lesser words, and stops before the answer."""
    start = end = places[0]
    while start and own.issuperset(terms[start - 1].words) and not terms[start - 1].senses:
        start -= 1
    for at in range(end, len(terms)):
        if at in places or terms[at].has("noun"):
            end = at + (at in places)
        if terms[at].has("noun") or not (at in places or own.issuperset(terms[at].words)):
            break
    return start, end


def by_position(terms: Sequence[Term], asked: Sequence[str], are_listed: bool) -> Naming | None:
    """ "The second one", "question 2". `asked` are in order, and have a last one if they `are_listed` in the prompt."""
    if are_listed:
        terms = [term._replace(senses={"nth": str(len(asked))}) if term.has("last") else term for term in terms]
    for at, end, place, is_sure in _places(terms):
        before = next((term for term in reversed(terms[:at]) if not term.has("padding")), NO_TERM)
        # In "it should be the second one", the place is an option's.
        is_an_option = before.senses.get("change") == "to" or before.words == ("to",) or before.senses.get("link")
        if is_sure or not is_an_option:
            return Naming(tuple(asked[place - 1 : place]), at, end, is_sure, is_a_place=True)
    return None


def _places(terms: Sequence[Term]) -> Iterator[tuple[int, int, int, bool]]:
    for at, term in enumerate(terms[:-1]):
        after = terms[at + 1]
        if term.has("nth") and after.has("noun", "about"):
            yield at, at + 2, int(term.senses["nth"]), after.words[0] in ("question", "questions", "q", "qn")
        elif term.has("nth") and (after.has("change") or after.senses.get("link") or after.words == ("and",)):
            yield at, at + 1, int(term.senses["nth"]), False
        elif term.senses.get("noun") and term.words[0].startswith("q"):
            number = next(in_figures(after.words))
            yield from [(at, at + 2, int(number), True)] if number.isdecimal() and len(number) < 4 else []


def is_only_a_pronoun(words: Sequence[str]) -> bool:
    """Whether the reply's only 1 is that of "the last one"."""
    terms = cued(words)
    is_pointing = any(term.has("last", "counting", "nth") and after.has("noun") for term, after in pairwise(terms))
    return is_pointing and [*in_figures(words)].count("1") == 1 and "1" not in words
