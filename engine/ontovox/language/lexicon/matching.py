"""The first stage of reading: a reply's words become phrases."""

from collections.abc import Container, Mapping
from typing import NamedTuple

from ontovox.grammar.automaton import Automaton
from ontovox.grammar.matcher import Match as Found
from ontovox.grammar.matcher import Matcher, Repair
from ontovox.language.lexicon.english import classes_by_word
from ontovox.language.utterance import Phrase

_NONE: frozenset[str] = frozenset()
_HIDDEN = "\0"


class Match(NamedTuple):
    words: list[str]
    phrases: list[Phrase]
    whole: bool
    """Whether the reply is a sentence of the turn's grammar."""
    guessed: frozenset[int]
    """The positions of the words that were repaired."""
    given: list[str]
    """The words before any repair."""

    def with_phrases(self, phrases: list[Phrase]) -> "Match":
        return Match(self.words, phrases, self.whole, self.guessed, self.given)


def match_words(matcher: Matcher, words: list[str], sentences: Automaton, repair: Repair | None) -> Match | None:
    found = matcher.match(words, sentences, repair)
    return _with_classes(found) if found else None


def cover_words(matcher: Matcher, words: list[str], repair: Repair | None) -> Match:
    """For a layer whose phrases may come in any order."""
    respelt, guessed = matcher.respelt(words, repair)
    return _with_classes(Found(respelt, matcher.cover(respelt), False, guessed, words))


def cover_around(matcher: Matcher, words: list[str], taken: Container[int], repair: Repair | None) -> list[Phrase]:
    """The phrases of the words whose positions are not `taken`. None runs across one that is."""
    shown = [_HIDDEN if at in taken else word for at, word in enumerate(words)]
    return [phrase for phrase in cover_words(matcher, shown, repair).phrases if phrase.start not in taken]


def _with_classes(found: Found) -> Match:
    classes, words = classes_by_word(), found.words
    phrases = []
    for kind, value, start, end in found.phrases:
        # Every word of every reply passes here, and a named tuple's own constructor takes three times as long.
        phrases.append(tuple.__new__(Phrase, (kind, value, start, end, classes.get(words[start], _NONE), ())))
    return Match(words, phrases, found.whole, found.guessed, found.given)


def with_asked_values(match: Match, values: Container[tuple[str, ...]]) -> Match:
    """While a choice is asked, its values outrank the general meaning of the same words: "none", "left"."""
    words = match.words
    return match.with_phrases(
        [p._replace(kind="value") if tuple(words[p.start : p.end]) in values else p for p in match.phrases]
    )


def with_offered_values(match: Match, tags: Mapping[tuple[str, ...], str]) -> Match:
    found = ((phrase, tags.get(tuple(match.words[phrase.start : phrase.end]))) for phrase in match.phrases)
    return match.with_phrases([phrase._replace(kind="value", value=tag) if tag else phrase for phrase, tag in found])
