"""Takes the answers that are in words of their own through the stages: dates, digits, text and authors' grammars."""

from collections.abc import Callable

from ontovox.language.bind.literals import beside_written, bind_written
from ontovox.language.chunks.literals import objects, read_by_grammar, with_written, without_objection
from ontovox.language.lexicon.english import english
from ontovox.language.lexicon.matching import Match, cover_words
from ontovox.language.lexicon.vocabulary import Vocabulary
from ontovox.language.syntax import parse
from ontovox.language.utterance import NUMBER, Phrase
from ontovox.linking import DomainModel
from ontovox.meaning import Answer, Claim, Expectation, Move, Reading, Request
from ontovox.plan.items import Item, ItemType

_IN_FIGURES = (ItemType.DATE, ItemType.DIGITS)


class LiteralReader:
    def __init__(
        self, model: DomainModel, vocabulary: Vocabulary, read_words: Callable[[list[str], Expectation], Reading]
    ) -> None:
        self._model, self._vocabulary, self._read_words = model, vocabulary, read_words
        self._items = {name: item for name, item in model.items.items() if item.is_literal}
        self._named = {
            name for name, item in self._items.items() if item.type in _IN_FIGURES and name not in model.unspoken
        }
        """The items that can be given by name while something else is asked."""
        self._days_since = {
            name
            for name in vocabulary.measures
            if vocabulary.units[name] == "day" and vocabulary.numeric[name].is_elapsed
        }

    def in_question(self, expectation: Expectation) -> Item | None:
        one = len(expectation.items) == 1 and expectation.move is not Move.REVIEW
        return self._items.get(expectation.items[0]) if one else None

    def takes_whole(self, words: list[str], expectation: Expectation) -> bool:
        """Whether the reply can only be an answer. While a date is asked for, "no, 1234" may correct some digits."""
        item = self.in_question(expectation)
        return item is not None and not (item.name in self._named and not item.grammar and objects(words))

    def read(
        self, text: str, words: list[str], match: Match | None, expectation: Expectation, general: Reading
    ) -> Reading | None:
        """None if the reply gives no such answer. `general` is what it means otherwise."""
        if not (self._items or self._days_since):
            return None
        phrases, item = match.phrases if match else [], self.in_question(expectation)
        if (
            self._named
            and general.request in (None, Request.OBJECT)
            and self._model.unspoken.isdisjoint(expectation.items)
        ):
            reading = self._by_name(words, phrases, expectation)
            if reading is None and item and item.name in self._named and expectation.move is Move.ASK:
                own = None if item.grammar else self._figures(item, words)
                reading = beside_written(self._model, item, own, general, _kinds_besides(phrases, item))
            if reading is not None:
                return reading
        return (
            self._answer(item, text, words, expectation, general) if item else self._days(words, expectation, general)
        )

    def _figures(self, item: Item, words: list[str]) -> Claim | None:
        phrases = with_written(cover_words(english().matcher, words, None), item)
        return bind_written(item, parse(phrases, words, self._vocabulary, numeric=True))

    def _answer(self, item: Item, text: str, words: list[str], expectation: Expectation, general: Reading) -> Reading:
        """A request, "I don't know" or the answer to a confirmation keeps its usual meaning, if it stands alone."""
        checking = expectation.move is Move.CONFIRM
        is_general = bool(general.request) or [claim.value for claim in general.claims] == [None]
        if general.confidence == 1 and (is_general or (checking and general.answer is Answer.YES)):
            return general
        value = without_objection(text) if checking else text
        if item.grammar:
            claim = read_by_grammar(self._vocabulary.own_grammars[item.name], item, self._model.key(item.name), value)
        elif item.type is ItemType.TEXT:
            only_answers = checking and general.answer and value == text
            claim = Claim(item.name, value.strip()) if value.strip() and not only_answers else None
        else:
            claim = self._figures(item, words)
        if claim is None:
            return general if is_general or checking or item.grammar else Reading()
        return Reading([claim._replace(corrects=checking)])

    def _days(self, words: list[str], expectation: Expectation, general: Reading) -> Reading | None:
        """A date answers "how many days ago?". It gives way to a sure count of days, and to anything else."""
        name = expectation.items[0] if len(expectation.items) == 1 and not general.request else ""
        if name not in self._days_since or any(claim.about != name or not claim.doubt for claim in general.claims):
            return None
        claim = self._figures(self._model.items[name], words)
        return Reading([claim._replace(value=int(claim.value))]) if claim else None

    def _by_name(self, words: list[str], phrases: list[Phrase], expectation: Expectation) -> Reading | None:
        """ "The policy number is 1234 and the cost is 600", while something else is in question."""
        asked = () if expectation.move is Move.REVIEW else expectation.items
        names = [phrase for phrase in phrases if phrase.kind == "item"]
        own = next((phrase for phrase in names if phrase.value in self._named and phrase.value not in asked), None)
        if not own or any(self._model.items[name].type is ItemType.TEXT for name in asked):
            return None
        corrects = not asked or objects(words)
        start, end = _around(own, phrases, len(words))
        claim = self._figures(self._model.items[own.value], words[start : own.start] + words[own.end : end])
        if not claim or not (corrects or expectation.tolerance > 1):
            return None
        claims = (claim, *self._read_words(words[:start] + words[end:], expectation).claims)
        return Reading([each._replace(corrects=corrects or each.corrects) for each in claims])


def _around(name: Phrase, phrases: list[Phrase], length: int) -> tuple[int, int]:
    """The words that go with an item's name: as far as the next name, and any that only lead up to it."""
    others = [phrase.start for phrase in phrases if phrase.kind == "item" and phrase.value != name.value]
    follows_other = any(p.start < name.start and (p.kind == NUMBER or p.start in others) for p in phrases)
    return name.start if follows_other else 0, next((at for at in others if at > name.start), length)


def _kinds_besides(phrases: list[Phrase], item: Item) -> set[str]:
    kinds = {phrase.kind for phrase in phrases if phrase[:2] != ("item", item.name)}
    return kinds | {"unit" for phrase in phrases if phrase.kind == NUMBER and phrase.value.unit}
