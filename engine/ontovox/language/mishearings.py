"""Guesses a value from the words that a plan says a recogniser gives for it."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from ontovox.grammar.tokens import PUNCTUATION, tokenize
from ontovox.language import doubts
from ontovox.language.nbest import Hypothesis
from ontovox.language.turn_grammar import items_in_play
from ontovox.linking import DomainModel
from ontovox.meaning import Claim, Expectation, Move, Reading
from ontovox.plan.conditions import Selection
from ontovox.plan.items import Item, ItemType

SEARCHED = 2
"""How many hypotheses are searched."""
DISTINCTIVE = 3
"""A phrase of this many words seldom arises by chance, and so counts in any reply.

A shorter one must open the reply to its own question, after at most one other word."""
CONFIDENCE = 0.2


class _Mishearing(NamedTuple):
    words: list[str]
    item: Item
    value: str


def _words(text: str) -> list[str]:
    return [word for word in tokenize(text) if word not in PUNCTUATION]


def _says_something(reading: Reading) -> bool:
    return bool(reading.answer) or any(claim.value != Selection() for claim in reading.claims)


def _has_other_business(reading: Reading) -> bool:
    drastic = reading.request and reading.request.is_drastic
    return bool(drastic or reading.news or reading.ambiguities or reading.namesakes) or reading.position is not None


class Mishearings:
    def __init__(self, model: DomainModel) -> None:
        self._model = model
        known = (
            _Mishearing(_words(text), item, value)
            for item in model.items.values()
            for value, texts in item.misheard.items()
            for text in texts
        )
        self._by_first_word: dict[str, list[_Mishearing]] = {}
        for one in sorted((one for one in known if one.words), key=lambda one: -len(one.words)):
            self._by_first_word.setdefault(one.words[0], []).append(one)

    def mend(
        self,
        chosen: Reading,
        hypotheses: Sequence[Hypothesis],
        expectation: Expectation,
        read: Callable[[str], Reading],
    ) -> Reading:
        """No guess is made for an item that was given a value, and all of a mended reply is in doubt."""
        if not self._by_first_word or expectation.path is not None or _has_other_business(chosen):
            return chosen
        if any(self._model.items[name].is_literal for name in expectation.items[:1]):
            return chosen
        asked = expectation.items[0] if expectation.move is Move.ASK else ""
        in_play = items_in_play(expectation)
        for text, _ in hypotheses[:SEARCHED]:
            words = _words(text)
            for start, found in sorted(self._found_in(words), key=lambda pair: pair[1].item.name != asked):
                if (in_play is not None and found.item.name not in in_play) or self._is_given(found, chosen):
                    continue
                if len(found.words) >= DISTINCTIVE and (text == chosen.text or not _says_something(chosen)):
                    rest = words[:start] + words[start + len(found.words) :]
                    return self._with_guess(read(" ".join(rest)), found, text)
                if found.item.name == asked and start <= 1 and not _says_something(chosen):
                    return self._with_guess(Reading(), found, text)
        return chosen

    def _found_in(self, words: list[str]) -> Iterator[tuple[int, _Mishearing]]:
        for start, word in enumerate(words):
            for known in self._by_first_word.get(word, ()):
                if words[start : start + len(known.words)] == known.words:
                    yield start, known

    def _is_given(self, found: _Mishearing, reading: Reading) -> bool:
        values = (claim.value for claim in reading.claims if claim.about == self._model.key(found.item.name))
        return any(not isinstance(value, Selection) or found.value in value for value in values)

    def _with_guess(self, rest: Reading, found: _Mishearing, text: str) -> Reading:
        item, about = found.item, self._model.key(found.item.name)
        others = (value for claim in rest.claims if claim.about == about for value in claim.value or ())
        value = item.selection([*others, found.value]) if item.type is ItemType.MULTIPLE else found.value
        corrects = self._model.plan.questions is not None
        claims = [*(claim for claim in rest.claims if claim.about != about), Claim(about, value, corrects=corrects)]
        return Reading(
            [claim._replace(doubt=claim.doubt or doubts.MISHEARD, confidence=CONFIDENCE) for claim in claims],
            answer=rest.answer,
            answer_doubt=rest.answer_doubt or doubts.MISHEARD * bool(rest.answer),
            confidence=CONFIDENCE,
            text=text,
        )
