"""Answers in the question's own words or their opposites: "it isn't working", "nobody was hurt", "it's off"."""

from collections.abc import Iterator
from typing import NamedTuple

from ontovox.language import doubts
from ontovox.language.lexicon.english import word_class
from ontovox.language.lexicon.vocabulary import Vocabulary
from ontovox.language.predicates import Predicate, predicate_of, stem
from ontovox.language.stretch import PARTING, Stretch
from ontovox.language.syntax.scan import HEADS, SUBJECTS
from ontovox.language.utterance import SKIPPED, Phrase
from ontovox.linking import DomainModel
from ontovox.meaning import Answer, Expectation, Move
from ontovox.plan.items import Item


class FullAnswer(NamedTuple):
    """The value of a phrase of the kind "answer"."""

    about: str
    answer: Answer
    doubt: str


def _is_worded(item: Item) -> bool:
    """Whether only its question says what it means."""
    return bool(item.question) and not item.concept


class FullAnswers:
    def __init__(self, model: DomainModel, vocabulary: Vocabulary, expectation: Expectation, words: list[str]) -> None:
        self._model = model
        self._vocabulary = vocabulary
        self._words = words
        self._reviewing = expectation.move is Move.REVIEW or expectation.amending
        asked = model.items_at(expectation.concept or "") if expectation.move is not Move.CLARIFY else []
        self._asked = model.items[asked[0]] if asked else None
        self._asking = expectation.move is Move.ASK
        echoed = (model.items[name] for claim in expectation.echoed for name in model.items_at(claim.about))
        self._echoed = [item for item in echoed if _is_worded(item)]

    def mark(self, phrases: list[Phrase]) -> list[Phrase]:
        """The phrases, with one "answer" in place of each stretch that is such an answer."""
        named = [item for phrase in phrases if phrase.kind in HEADS and (item := self._worded_item(phrase))]
        for item in dict.fromkeys([self._asked] * bool(self._asked) + named + self._echoed):
            assert item
            predicate = predicate_of(item.question, self._model.label(item.name))
            worded, halved = _is_worded(item), any(phrase.kind == "word" for phrase in phrases)
            if predicate and (worded or halved or not predicate.senses.keys().isdisjoint(map(stem, self._words))):
                phrases = list(self._marked(phrases, item, predicate))
        return phrases

    def _worded_item(self, phrase: Phrase) -> Item | None:
        names = self._model.items_at(self._vocabulary.concepts.get(phrase.value, "")) if phrase.kind in HEADS else ()
        return next((item for name in names if _is_worded(item := self._model.items[name])), None)

    def _marked(self, phrases: list[Phrase], item: Item, predicate: Predicate) -> Iterator[Phrase]:
        for start, end in self._stretches(phrases, predicate):
            own = phrases[start:end]
            stretch = Stretch(predicate, own, self._words, [p for p in own if self._worded_item(p) is item])
            opener = phrases[start - 1].kind if start else ""
            bare = self._asking and item is self._asked and _is_worded(item)
            readable = opener not in ("if", "wh") and not self._is_temporal(phrases[max(start - 1, 0) : start])
            readable &= not (item.concept and any(phrase.kind == "word" for phrase in own))
            meant = item is self._asked or bool(stretch.names)
            # "No, it's on" may correct the answer that was just repeated back.
            readable &= meant or (item in self._echoed and phrases[0].kind in ("no", "fix") and stretch.is_exact())
            said = stretch.as_verb() if readable else None
            if item is self._asked and opener not in ("if", "wh"):
                said = said or stretch.by_half_a_name()
            if said := said or (stretch.read(bare) if readable else None):
                answer, doubt = said[0], said[1] or ("" if meant else doubts.CORRECTED)
                qualified = self._is_temporal(phrases[end : end + 1])
                asks = any(phrase.kind == "query" for phrase in phrases[end : end + 1])
                if answer and not (qualified and doubt):
                    meaning = FullAnswer(
                        self._model.key(item.name), answer, doubts.HEDGED if qualified or asks else doubt
                    )
                    yield Phrase("answer", meaning, own[0].start, own[-1].end)
                else:
                    yield Phrase(SKIPPED if doubt else "filler", "", own[0].start, own[-1].end)
            else:
                yield from own if self._reviewing else stretch.without_subject()

    def _is_temporal(self, phrases: list[Phrase]) -> bool:
        return any(p.kind == "so" and self._words[p.start] in word_class("temporal") for p in phrases)

    def _stretches(self, phrases: list[Phrase], predicate: Predicate) -> Iterator[tuple[int, int]]:
        """Each phrase that parts clauses is a stretch by itself."""
        start, cued = 0, False
        stems = [{stem(word) for word in self._words[phrase.start : phrase.end]} for phrase in phrases]
        agreeing = {word for word, sense in predicate.senses.items() if sense.agrees} | predicate.subject
        for at, phrase in enumerate(phrases):
            following = phrases[at + 1].kind if at + 1 < len(phrases) else ""
            determines = (
                phrase.kind == "no" and following and (at > start or stems[at + 1] <= agreeing | predicate.modifiers)
            )
            modal = phrase.value == "ought" or (phrase.kind == "if" and stems[at] <= predicate.stems)
            if phrase.kind in PARTING | {"answer"} and not ((determines and following not in PARTING) or modal):
                yield from [(start, at)] * (start < at) + [(at, at + 1)]
                start, cued = at + 1, False
                continue
            if cued and phrase.kind in SUBJECTS and (phrase.kind.endswith("_is") or following in ("verb", "not")):
                yield start, at
                start, cued = at, False
            cued |= not stems[at].isdisjoint(predicate.senses)
        if start < len(phrases):
            yield start, len(phrases)
