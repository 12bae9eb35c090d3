"""Makes one phrase of each date, string of digits and amount that a reply gives to a member of a list."""

from itertools import groupby

from ontovox.language.chunks.dates import date_words, names_a_day
from ontovox.language.chunks.literals import read_written
from ontovox.language.chunks.numerals import FIGURES
from ontovox.language.chunks.own_units import AmountFinder, as_value
from ontovox.language.lexicon.english import word_class
from ontovox.language.lexicon.matching import Match
from ontovox.language.senses import Senses
from ontovox.language.utterance import Phrase
from ontovox.plan.items import Item, ItemType

_INSIDE_A_DATE = frozenset({"in", "the", "comma", "a"})


def _awaited(collection: Item, asked: Item | None, kind: ItemType) -> Item | None:
    """The item of a type that was asked for, or else the only one that a member has."""
    alike = [part for part in collection.members.values() if part.type is kind]
    return asked if asked in alike else alike[0] if len(alike) == 1 else None


def with_dates(match: Match, collection: Item, asked: Item | None) -> Match:
    """Digits are looked for only when they are asked for."""
    item = asked if asked and asked.type is ItemType.DIGITS else _awaited(collection, asked, ItemType.DATE)
    if not item:
        return match
    words, found = list(match.given or match.words), list[Phrase]()
    parts = date_words() if item.type is ItemType.DATE else word_class("zero", "twice", "thrice", "between_digits")

    def is_part(phrase: Phrase) -> bool:
        is_taken = bool(phrase.senses)
        return not is_taken and (phrase.kind in FIGURES or not parts.isdisjoint(words[phrase.start : phrase.end]))

    for may_be, group in groupby(match.phrases, lambda phrase: is_part(phrase) or phrase.kind in _INSIDE_A_DATE):
        run = list(group)
        inside = [at for at, phrase in enumerate(run) if may_be and is_part(phrase)]
        for first in inside[:3]:
            start, end = run[first].start, run[inside[-1]].end
            said = words[start:end]
            if (item is asked or names_a_day(said)) and (written := read_written(item, said)):
                run[first : inside[-1] + 1] = [as_value(item, written.value, start, end, written.doubt)]
                break
        found += run
    return match.with_phrases(found)


def with_amounts(match: Match, senses: Senses, collection: Item, asked: Item | None) -> Match:
    """A measure that suits one of the member's numbers is left for that."""
    if not (item := _awaited(collection, asked, ItemType.QUANTITY)):
        return match
    numbers = [senses.numeric[part.path] for part in collection.members.values() if part.is_numeric]
    others = [] if item is asked else [unit for measure in numbers for unit in measure.units]
    return AmountFinder(item, match, item is asked, others).joined()
