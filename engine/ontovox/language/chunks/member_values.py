"""Makes one phrase of each date, string of digits and amount that a reply gives to a member of a list."""

from collections.abc import Callable
from itertools import groupby, pairwise

from ontovox.doubts import Doubt
from ontovox.language.chunks.dates import date_words, months, names_a_day
from ontovox.language.chunks.literals import read_written
from ontovox.language.chunks.own_units import AmountFinder, as_value, figure_of
from ontovox.language.lexicon.english import word_class
from ontovox.language.lexicon.figures import FIGURES, in_figures, numeral_of
from ontovox.language.lexicon.list_words import amount_of
from ontovox.language.lexicon.matching import Match
from ontovox.language.lexicon.word_values import unit_of
from ontovox.language.phrases import nearest, phrase_at
from ontovox.language.senses import Senses
from ontovox.language.utterance import BREAKS, NUMBER, SKIPPED, UNKNOWN_UNIT, Bound, Option, Phrase, Role, Written
from ontovox.plan.clock import today
from ontovox.plan.items import Item, ItemType
from ontovox.plan.rough_dates import days_of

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
    words, found = match.given, list[Phrase]()
    parts = date_words() if item.type is ItemType.DATE else word_class("zero", "twice", "thrice", "between_digits")

    def is_part(phrase: Phrase) -> bool:
        is_taken = bool(phrase.senses)
        if phrase.kind == "and" and phrase.start:
            return numeral_of(words[phrase.start - 1]) in (100, 1000)
        return not is_taken and (phrase.kind in FIGURES or not parts.isdisjoint(words[phrase.start : phrase.end]))

    for may_be, group in groupby(match.phrases, lambda phrase: is_part(phrase) or phrase.kind in _INSIDE_A_DATE):
        run = list(group)
        inside = [at for at, phrase in enumerate(run) if may_be and is_part(phrase)]
        for first in inside[:3]:
            start, end = run[first].start, run[inside[-1]].end
            if written := _written(item, words[start:end], words[start - 1 : start], item is asked):
                run[first : inside[-1] + 1] = [as_value(item, written.value, start, end, written.doubt)]
                break
        found += run
    return match.with_phrases(found)


def _written(item: Item, said: list[str], before: list[str], is_asked: bool) -> Written | None:
    is_day = is_asked or names_a_day(said)
    is_time = is_day or said[-1] in word_class("ago") or not word_class("before_year").isdisjoint(before)
    rough = _year_or_month(said) if is_time and item.type is ItemType.DATE else None
    return rough or (read_written(item, said) if is_day else None)


def _year_or_month(words: list[str]) -> Written | None:
    """ "2005", "March 2019", "nineteen ninety eight" and "ten years ago"."""
    said = [word for word in in_figures(words) if word.isalnum() and word not in word_class("inside_name")]
    if len(said) == 3 and said[0].isdigit() and unit_of(said[1]) == "year" and said[2] in word_class("ago"):
        return Written(year, Doubt.INFERRED) if days_of(year := str(today().year - int(said[0][:4]))) else None
    month = months().get(said[0]) if said else None
    digits = said[bool(month) :]
    if len(year := "".join(digits)) != 4 or len(digits[0]) not in (2, 4) or not days_of(year):
        return None
    is_spelt = not any(map(str.isdigit, words))
    return Written(f"{year}-{month:02}" if month else year, Doubt.NONE) if is_spelt or len(digits) == 1 else None


def with_amounts(match: Match, senses: Senses, collection: Item, asked: Item | None) -> Match:
    """A measure that suits one of the member's numbers is left for that."""
    if not (item := _awaited(collection, asked, ItemType.QUANTITY)):
        return _without_portions(match) if (amount := amount_of(collection)) and amount.unit else match
    numbers = [senses.numeric[part.path] for part in collection.members.values() if part.is_numeric]
    others = [] if item is asked else [unit for measure in numbers for unit in measure.units]
    return AmountFinder(item, match, item is asked, others).joined()


def _without_portions(match: Match) -> Match:
    """ "Two puffs" is nothing that an item in milligrams can hold, and is left unread as a whole."""
    phrases = list(match.phrases)
    for at, (phrase, following) in enumerate(pairwise(match.phrases)):
        if _is_bare(phrase) and following.kind == SKIPPED and match.words[following.start] in word_class("portion"):
            phrases[at] = phrase._replace(kind=SKIPPED, value="")
    return match.with_phrases(phrases)


def with_counts_as_amounts(match: Match, amount: Item, is_kind: Callable[[Phrase], bool]) -> Match:
    """ "Two paracetamol" is how much of one member, and so is the number of "aspirin 75".

    For an item in milligrams, a count multiplies the strength beside it, and is otherwise left unread.
    """
    phrases, words = list(match.phrases), match.words
    for at in reversed([at for at, phrase in enumerate(phrases) if is_kind(phrase)]):
        before, after = phrase_at(phrases, at - 1), phrase_at(phrases, at + 1)
        is_quantity = amount.type is ItemType.QUANTITY
        if is_quantity and _is_bare(after) and not is_kind(phrase_at(phrases, at + 2)):
            after = phrases[at + 1] = as_value(amount, figure_of(after.value), after.start, after.end)
        if not is_quantity and amount.unit and _multiplied(phrases, at, is_kind):
            continue
        if not _is_bare(before) or is_kind(phrase_at(phrases, at - 2)):
            continue
        count = figure_of(before.value)
        if not is_quantity:
            phrases[at - 1] = before._replace(kind=SKIPPED, value="") if amount.unit else _after(phrases, at)
        elif isinstance(after.value, Option) and after.value.item == amount.path:
            phrases[at - 1] = before._replace(kind="filler", value="")
            phrases[at + 1] = as_value(amount, f"{count} x {after.value.meanings[amount.path]}", after.start, after.end)
        elif after.kind == SKIPPED and words[after.start] in word_class("portion"):
            phrases[at - 1] = before._replace(kind="filler", value="")
            phrases[at + 1] = as_value(amount, f"{count} {words[after.start]}", after.start, after.end)
        else:
            phrases[at - 1] = as_value(amount, count, before.start, before.end)
    return match.with_phrases(phrases)


def _multiplied(phrases: list[Phrase], at: int, is_kind: Callable[[Phrase], bool]) -> bool:
    """Works out "two paracetamol 500 mg" and "two 500 mg paracetamol", whose kind is `at`."""
    for counted, measured in ((at - 1, at + 1), (at - 2, at - 1)):
        count, size = phrase_at(phrases, counted), phrase_at(phrases, measured)
        if not _is_bare(count) or size.kind != NUMBER or _is_bare(size) or is_kind(phrase_at(phrases, counted - 1)):
            continue
        if all(isinstance(each.value.value, int | float) for each in (count, size)):
            total = size.value._replace(value=count.value.value * size.value.value)
            phrases[measured] = size._replace(value=total, classes=size.classes | {Doubt.INFERRED})
            phrases[counted] = count._replace(kind="filler", value="")
            return True
    return False


def with_bare_amounts(match: Match, amount: Item, corrects: bool, is_kind: Callable[[Phrase], bool]) -> Match:
    """Where members have no other number, that of "no, 400", "the dose is 400" or "two at night" is the amount."""
    phrases = list(match.phrases)
    for at, phrase in enumerate(phrases):
        is_said = corrects or nearest(phrases, at, -1, ("verb", "in", "colon")).value == amount.path
        is_whole = phrase_at(phrases, at + 1).kind in BREAKS | {"filler", "not"}
        following = phrase_at(phrases, at + 1)
        is_timed = following.kind == "value" and not is_kind(following)
        if _is_bare(phrase) and (is_timed or (is_said and is_whole and "number_pronoun" not in phrase.classes)):
            phrases[at] = as_value(amount, figure_of(phrase.value), phrase.start, phrase.end)
    return match.with_phrases(phrases)


def _after(phrases: list[Phrase], at: int) -> Phrase:
    """Puts a count after its noun, where it is the member's number. Gives the noun."""
    noun, phrases[at] = phrases[at], phrases[at - 1]._replace(value=phrases[at - 1].value._replace(unit=""))
    return noun


def _is_bare(phrase: Phrase) -> bool:
    if phrase.kind != NUMBER or phrase.value.value is None or phrase.value.role not in (Role.VALUE, Role.COUNT):
        return False
    return phrase.value.unit in ("", UNKNOWN_UNIT) and phrase.value.bound in (Bound.NONE, Bound.BETWEEN, Bound.EITHER)


def with_split_amounts(match: Match, amount: Item, is_kind: Callable[[Phrase], bool]) -> Match:
    """ "10 mg in the morning and 5 mg at night" and "500 mg, two tablets" are kept whole: no part is true alone."""
    phrases, words = list(match.phrases), match.given
    amounts = [at for at, p in enumerate(phrases) if isinstance(p.value, Option) and p.value.item == amount.path]
    for first, second in reversed(list(pairwise(amounts))):
        times = phrase_at(phrases, first + 1), phrase_at(phrases, second + 1)
        is_timed = all(each.kind == "value" and not is_kind(each) for each in times)
        is_joined = second == first + 3 and phrases[first + 2].kind in ("and", "comma")
        last = second + (is_timed and is_joined)
        is_adjacent = all(each.kind == "comma" for each in phrases[first + 1 : second])
        if (last > second or is_adjacent) and not is_kind(nearest(phrases, last, 1, ("in",))):
            start, end = phrases[first].start, phrases[last].end
            text = " ".join(words[start:end]).replace(" ,", ",")
            phrases[first : last + 1] = [as_value(amount, text, start, end, Doubt.INFERRED)]
    return match.with_phrases(phrases)
