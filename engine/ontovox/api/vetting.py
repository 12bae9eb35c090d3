"""The one place that decides what is taken from a further reader."""

import re
from collections.abc import Iterator
from itertools import groupby

from ontovox.errors import OntovoxError
from ontovox.language.alarms.clauses import clauses_of
from ontovox.language.unread import all_of
from ontovox.linking import DomainModel
from ontovox.meaning import HANDOVER, Claim, Expectation, Facts, Move, Reading, Request
from ontovox.plan.given_values import checked
from ontovox.plan.items import ItemType

_UNQUOTED = "gave no evidence from the reply"
_ILLEGAL = "gave a value that no item can have"


class Vetting:
    """Adds to one reading. What is only out of place is left quietly, and what is unsound is a fault."""

    def __init__(self, model: DomainModel, reader: str, reading: Reading, expectation: Expectation) -> None:
        self._model, self._reader, self._expectation = model, reader, expectation
        self.reading = reading
        self._unread = [span for words in reading.unread for span in _places_of(words, reading.text)]
        self._explained: list[range] = []

    def take(self, found: Reading) -> Iterator[str]:
        """Gives the faults. An alarm's evidence is a claim about its name."""
        for name in found.alarms:
            evidence = next((claim for claim in found.claims if claim.about == name), Claim(name, True))
            if name == HANDOVER or name not in self._model.plan.alarms:
                yield "gave an emergency that the plan does not have"
            elif not _places_of(evidence.words, self.reading.text):
                yield _UNQUOTED
            elif span := self._unread_place(evidence):
                self._raise(name, span)
        for claim in (claim for claim in found.claims if claim.about not in found.alarms):
            if not _places_of(claim.words, self.reading.text):
                yield _UNQUOTED
            elif not (legal := self._legal(claim)):
                yield _ILLEGAL
            elif (span := self._unread_place(claim)) and self._is_allowed(legal) and self._is_news(legal):
                self._add(legal, span)
                self._explained.append(span)
        if self._explained:
            self.reading.unread = tuple(words for span in self._unread for words in self._left_of(span))

    def _unread_place(self, claim: Claim) -> range | None:
        places = _places_of(claim.words, self.reading.text)
        return next((place for place in places if any(_meet(place, span) for span in self._unread)), None)

    def _raise(self, name: str, span: range) -> None:
        reading, records = self.reading, self._model.plan.alarms[name].records
        reading.alarms = tuple(dict.fromkeys((*reading.alarms, name)))
        if reading.request is not Request.STOP:
            reading.request, reading.named = None, []
        if records and self._is_news(claim := Claim(self._model.key(records), True)):
            self._add(claim, span)

    def _add(self, claim: Claim, span: range) -> None:
        words = self.reading.text[span.start : span.stop]
        doubt = f'the reader {self._reader} found it in "{words}"'
        self.reading.claims = [*self.reading.claims, claim._replace(doubt=doubt, words=words, reader=self._reader)]

    def _legal(self, claim: Claim) -> Claim | None:
        model = self._model
        if claim.subject:
            return None
        if not (item := model.items.get(model.name_of(claim.about))):
            is_finding = claim.about in model.expansion and isinstance(claim.value, bool)
            return Claim(claim.about, claim.value) if is_finding else None
        if item.members or item.is_event or item.name in model.unspoken:
            return None
        try:
            value = checked(item, claim.value)
        except (OntovoxError, TypeError, ValueError):
            return None
        if item.type is ItemType.TEXT and value is not None and not _places_of(value, self.reading.text):
            return None
        return Claim(model.key(item.name), value)

    def _is_allowed(self, claim: Claim) -> bool:
        model, expectation = self._model, self._expectation
        item = model.items.get(model.name_of(claim.about))
        if expectation.move not in (Move.ASK, Move.CLARIFY) or self.reading.request:
            return False
        if not item:
            return expectation.tolerance > 2
        return item.name in expectation.items or not (item.is_literal or expectation.tolerance == 1)

    def _is_news(self, claim: Claim) -> bool:
        """Whether it settles something more than the reading does, and goes against none of it."""
        reading = self.reading
        read = {item: value for other in reading.claims for item, value in self._settled(other).items()}
        if reading.answer or reading.updates:
            read = dict.fromkeys(self._expectation.items, reading.answer) | read
        own = self._settled(claim)
        return bool(own.keys() - read.keys()) and all(read.get(item, value) == value for item, value in own.items())

    def _settled(self, claim: Claim) -> Facts:
        return dict.fromkeys(self._model.items_touched(claim.about, claim.value), claim.value)

    def _left_of(self, stretch: range) -> Iterator[str]:
        """The clauses of an unread stretch that hold no evidence."""
        text = self.reading.text
        words = text[stretch.start : stretch.stop]
        if not any(_meet(stretch, span) for span in self._explained):
            yield words
            return
        clauses = (range(stretch.start + clause.start, stretch.start + clause.end) for clause in clauses_of(words))
        for is_read, run in groupby(clauses, lambda clause: any(_meet(clause, span) for span in self._explained)):
            spans = list(run)
            yield from () if is_read else all_of(text[spans[0].start : spans[-1].stop].strip(" ,;"))


def _places_of(words: str, text: str) -> list[range]:
    """Where whole words are quoted from, whatever their case and spacing."""
    if not any(letter.isalnum() for letter in words):
        return []
    pattern = r"\s+".join(map(re.escape, words.split()))
    return [range(*found.span()) for found in re.finditer(rf"(?<![^\W_]){pattern}(?![^\W_])", text, re.IGNORECASE)]


def _meet(one: range, other: range) -> bool:
    return one.start < other.stop and other.start < one.stop
