"""Hears a date or digits while something else is in question: by name, after their echo, or at the read-back."""

from collections.abc import Callable

from ontovox.language import doubts
from ontovox.language.chunks.literals import objects, read_figures
from ontovox.language.lexicon.english import english, word_class
from ontovox.language.lexicon.word_values import unit_of, word_values
from ontovox.language.utterance import Phrase
from ontovox.linking import DomainModel
from ontovox.meaning import Answer, Claim, Expectation, Move, Reading, Request, Value
from ontovox.plan.items import Item, ItemType
from ontovox.plan.units import TIMES

_TYPE_NAMES = {ItemType.DATE: "naming_dates", ItemType.DIGITS: "naming_digits"}


class LiteralChanges:
    def __init__(self, model: DomainModel) -> None:
        self._model = model
        self.items = {
            name: item for name, item in model.items.items() if item.type in _TYPE_NAMES and name not in model.unspoken
        }

    def read(
        self,
        words: list[str],
        phrases: list[Phrase],
        expectation: Expectation,
        general: Reading,
        read_words: Callable[[list[str]], Reading],
    ) -> Reading | None:
        """None if the reply is about no such item. `general` is what it means otherwise."""
        reviewing = expectation.move is Move.REVIEW
        asked = [] if reviewing else [self._model.items[name] for name in expectation.items]
        if general.request not in (None, Request.OBJECT) or any(item.name in self._model.unspoken for item in asked):
            return None
        corrects = reviewing or objects(words)
        names = [phrase for phrase in phrases if phrase.kind == "item"]
        own = next((p for p in names if p.value in self.items and self.items[p.value] not in asked), None)
        if own and (corrects or expectation.tolerance > 1) and all(item.type is not ItemType.TEXT for item in asked):
            return self._by_name(own, names, words, corrects, read_words)
        figures_asked = expectation.move is Move.ASK and len(asked) == 1 and asked[0].name in self.items
        if figures_asked and (beside := self._beside(asked[0], words, phrases, general)):
            return beside
        earlier = dict.fromkeys(expectation.items) if reviewing else {c.about: c.value for c in expectation.echoed}
        agrees = general.answer is Answer.YES and not objects(words)
        if names or agrees or not corrects or self.items.keys().isdisjoint(earlier):
            return None
        return self._unnamed(words, earlier, asked, general)

    def _beside(self, asked: Item, words: list[str], phrases: list[Phrase], general: Reading) -> Reading | None:
        """News of other items while a date or digits are asked for. A bare number is an attempt at those."""
        others = [c for c in general.claims if set(self._model.items_touched(c.about, c.value)) - {asked.name}]
        counted = [c for c in others if c.about in self._model.items and self._model.items[c.about].is_numeric]
        own = None if asked.grammar else read_figures(asked, words)
        own = own if own and asked.admits(own.value) else None
        named = any(phrase.kind == "item" and phrase.value != asked.name for phrase in phrases)
        measured = any(phrase.kind == "unit" for phrase in phrases)
        if counted and (not (named or measured or objects(words)) or (own and not named)):
            return None
        if not others or (own and asked.type is ItemType.DIGITS and not counted):
            return None
        return Reading([own, *others]) if own and not counted else general

    def _by_name(
        self,
        own: Phrase,
        names: list[Phrase],
        words: list[str],
        corrects: bool,
        read_words: Callable[[list[str]], Reading],
    ) -> Reading | None:
        others = [phrase.start for phrase in names if phrase.value != own.value]
        figured = any(word[0].isdigit() or english().kind_of(word) == "numeral" for word in words[: own.start])
        start = own.start if figured or any(at < own.start for at in others) else 0
        end = next((at for at in others if at > own.start), len(words))
        claim = read_figures(self.items[own.value], words[start : own.start] + words[own.end : end])
        if not claim:
            return None
        rest = read_words(words[:start] + words[end:])
        return Reading([each._replace(corrects=corrects or each.corrects) for each in (claim, *rest.claims)])

    def _unnamed(
        self, words: list[str], earlier: dict[str, Value], asked: list[Item], general: Reading
    ) -> Reading | None:
        """With nothing `asked`, the record is being read back."""
        items = [self.items[name] for name in earlier if name in self.items]
        claims = [claim for item in items if (claim := read_figures(item, words, earlier[item.name]))]
        claims = [claim for claim in claims if self.items[claim.about].type is ItemType.DATE] or claims
        claims = [claim for claim in claims if self.items[claim.about].admits(claim.value)] or claims
        if not claims:
            return None
        claim, item = claims[0], self.items[claims[0].about]
        in_play = asked or [self._model.items[name] for name in earlier]
        named = not word_class(_TYPE_NAMES[item.type]).isdisjoint(words)
        contested = not named and any(
            _could_take(other, item, claim.value, bool(asked)) for other in in_play if other is not item
        )
        if claim.doubt == doubts.SKIPPED and not named and (item.type is ItemType.DIGITS or (asked and contested)):
            return None
        if item.type is ItemType.DIGITS and not named and not _resembles(item, claim, earlier[item.name], contested):
            if item.admits(claim.value):
                general.claims = [each._replace(doubt=each.doubt or doubts.WHICH) for each in general.claims]
            return None
        # "Today" is said in passing.
        contested |= not word_values("named_days").keys().isdisjoint(words)
        if contested and not (asked or objects(words) or any(word[0].isdigit() for word in words)):
            return None
        if claims[1:]:
            return Reading() if asked else Reading(answer=Answer.NO)
        return Reading([claim._replace(corrects=True, doubt=claim.doubt or doubts.WHICH * contested)])


def _could_take(other: Item, item: Item, value: str, asked: bool) -> bool:
    """Whether the words of a value of `item` could as well be meant for the `other`."""
    if item.type is ItemType.DIGITS:
        return (asked or other.type is not ItemType.TEXT) and other.admits(
            int(value[:20]) if other.is_numeric else value
        )
    if other.is_numeric:
        return unit_of(other.unit.casefold()) in TIMES
    return other.type is ItemType.DATE or (asked and other.type is not ItemType.DIGITS)


def _resembles(item: Item, claim: Claim, old: Value, contested: bool) -> bool:
    """A slip keeps a number's length. One that nothing else could take may be a digit or two out."""
    lengths = (len(old), len(old)) if old else item.range
    if contested:
        return lengths[0] == len(claim.value) == lengths[1]
    return item.admits(claim.value) or len(claim.value) >= lengths[0] - 2
