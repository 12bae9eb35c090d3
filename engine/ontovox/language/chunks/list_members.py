"""Runs the finders that a list's own items call for, in the order in which they need each other."""

from collections.abc import Callable
from functools import cache

from ontovox.language.chunks.literals import objects
from ontovox.language.chunks.member_values import (
    with_amounts,
    with_bare_amounts,
    with_counts_as_amounts,
    with_dates,
    with_split_amounts,
)
from ontovox.language.chunks.quantities import read_quantities
from ontovox.language.chunks.schedules import ScheduleFinder
from ontovox.language.chunks.unlisted import Listing, NameFinder, with_known_names
from ontovox.language.lexicon.list_words import amount_of, cues_of
from ontovox.language.lexicon.matching import Match
from ontovox.language.lexicon.turn_grammar import asked_member_item, list_in_question
from ontovox.language.senses import Hints, Senses
from ontovox.language.utterance import Phrase
from ontovox.linking import DomainModel
from ontovox.meaning import Expectation, Move
from ontovox.plan.items import Item, ItemType


class ListChunker:
    def __init__(self, model: DomainModel, senses: Senses, lists: list[Item]) -> None:
        self._model, self._senses = model, senses
        self._cues = {item.name: cues_of([item])[item.name] for item in lists}
        self._schedules = cache(_schedules)

    def chunked(
        self, match: Match, text: str, expectation: Expectation, hints: Hints, is_kind: Callable[[Phrase], bool]
    ) -> Match:
        asked, holder = asked_member_item(self._model, expectation), list_in_question(self._model, expectation)
        listing = self._listing(holder, asked, expectation) if holder.key else None
        if listing and holder.key and holder.key.takes_any_words:
            match = with_known_names(match, listing, text)
        for finder in self._schedules(holder) if not match.whole else ():
            if finder.item is asked or len(self._schedules(holder)) == 1:
                match = finder.joined(match)
        match = read_quantities(with_dates(match, holder, asked), hints)
        match = with_amounts(match, self._senses, holder, asked)
        if listing and not match.whole:
            match = NameFinder(listing, self._senses, match, text).joined()
        if not (amount := amount_of(holder)):
            return match
        match = with_counts_as_amounts(match, amount, is_kind)
        if amount.type is ItemType.QUANTITY and not any(part.is_numeric for part in holder.members.values()):
            corrects = bool(expectation.members) and (objects(match.words) or expectation.move is not Move.ASK)
            match = with_split_amounts(with_bare_amounts(match, amount, corrects, is_kind), amount, is_kind)
        return match

    def _listing(self, holder: Item, asked: Item | None, expectation: Expectation) -> Listing:
        members = expectation.members or ()
        if expectation.path and holder.name != expectation.collection:
            members = members[int(expectation.path[0])].get(holder.name) or ()
        names = [name for member in members if (name := member.get(holder.key_name))]
        is_inviting = asked is holder.key or (asked is holder and expectation.move is Move.ASK)
        awaits_words = bool(asked and asked.takes_any_words and not is_inviting)
        cues = self._cues[expectation.collection]
        return Listing(holder, cues, names, is_inviting, expectation.path is not None, awaits_words)


def _schedules(collection: Item) -> list[ScheduleFinder]:
    choices = (part for part in collection.members.values() if part.type is ItemType.CHOICE and not part.concept)
    return [finder for part in choices if part is not collection.key and (finder := ScheduleFinder(part)).axis]
