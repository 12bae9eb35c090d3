"""Gives a reading the value that the asked item's scale finds in a reply."""

import math
from collections.abc import Sequence

from ontovox.doubts import Doubt
from ontovox.grammar.tokens import tokenize
from ontovox.language.lexicon.english import english
from ontovox.language.lexicon.word_values import unit_of
from ontovox.language.scales.axes import Pick
from ontovox.language.scales.marks import Mark, Span, marks_in
from ontovox.language.scales.measures import measures_in
from ontovox.language.scales.options import by_place, by_some_words
from ontovox.language.scales.replies import meant, picked, with_repairs
from ontovox.language.scales.scale import Scale
from ontovox.language.scales.several import several_of
from ontovox.language.scales.words import Term, respelt
from ontovox.meaning import Claim, Query, Reading, Request, Value
from ontovox.plan.conditions import Selection
from ontovox.plan.items import Item

MOST_BETWEEN = 3
"""A reply that lies across more values than this is no answer."""
_A_SHORT_REPLY = 5


def claim_of(reading: Reading, item: Item) -> Claim | None:
    return next((claim for claim in reading.claims if claim.about == item.name), None)


def pick_of(scale: Scale, words: list[str], among: Sequence[str] = (), may_guess: bool = False) -> Pick:
    """An amount comes before a place, so that "3" is three drinks and not the third band."""
    values, (said, guesses) = scale.item.values, respelt(words, scale.words)
    rising = sorted(among, key=lambda value: scale.axes[0].spans.get(value, (0,))[0]) if scale.axes else among
    if (place := by_place(words, values, rising, takes_numbers=False)).values:
        return _or_numbered(scale, place, said[-1])
    picks = (picked(scale, axis, scale.terms(said, axis, guesses)) for axis in scale.axes)
    pick = next((pick for pick in picks if pick.values), Pick())
    if len(pick.values) == 1 or not (may_guess and values):
        return pick
    tries = by_some_words(words, pick.values or values), pick, by_place(words, values, rising, not scale.counts)
    return next((each for each in tries if each.values), Pick())


def _or_numbered(scale: Scale, place: Pick, last_word: str) -> Pick:
    """Among numbered options, "option 3" may be the one called 3, or the third."""
    values, is_numbered = scale.item.values, last_word.isdigit() and any(axis.units.top for axis in scale.axes)
    own = [value for value in values if is_numbered and tokenize(value)[:1] == [last_word]]
    return place._replace(values=tuple(value for value in values if value in (*own, *place.values)))


def give(reading: Reading, item: Item, pick: Pick, corrects: bool) -> None:
    """The pick takes the place of whatever else was made of the same words."""
    general = claim_of(reading, item)
    others = [claim for claim in reading.claims if claim is not general]
    reading.claims, reading.request, reading.named, reading.aside, reading.ambiguities = others, None, [], False, []
    if not corrects:
        reading.answer, reading.answer_doubt = None, ""
    if pick.is_sure or pick.is_whole:
        reading.confidence = 1.0
    is_one_of_several = bool(others and general and not general.doubt and (general.value,) == pick.values)
    doubt = "" if pick.is_sure or is_one_of_several else Doubt.INFERRED
    if item.is_numeric:
        low, high = int(pick.values[0]), int(pick.values[-1])
        doubt = Doubt.PAST if general and (general.value, general.doubt) == (low, Doubt.PAST) else doubt
        others.insert(
            0, Claim(item.name, low, doubt=doubt) if low == high else Claim(item.name, [low, high], doubt=Doubt.RANGE)
        )
    elif not pick.values[1:]:
        others.insert(0, Claim(item.name, pick.values[0], doubt=doubt, corrects=corrects))
    elif len(pick.values) <= min(MOST_BETWEEN, len(item.values) - 1):
        reading.query = Query({item.name: pick.values})


def withhold(reading: Reading, scale: Scale, words: list[str]) -> None:
    """Where the scale finds no answer, a value's words were used in another sense."""
    if not (general := claim_of(reading, scale.item)):
        return
    at = reading.claims.index(general)
    if general.value is None:
        # The "I couldn't tell you" of a long reply may be only about a detail.
        if scale.axes and reading.confidence < 1 and words[_A_SHORT_REPLY:]:
            reading.claims[at] = general._replace(doubt=general.doubt or Doubt.SKIPPED)
    elif scale.item.is_numeric:
        if general.doubt and scale.topics and scale.item.admits(general.value):
            del reading.claims[at]
    elif any(general.value in axis.spans for axis in scale.axes):
        del reading.claims[at]


def give_several(reading: Reading, item: Item, words: list[str]) -> None:
    """The pick takes the place of a reading that is in doubt, or that has only some of its options."""
    if reading.request is Request.REPEAT and any(_has_request_of(value, words) for value in item.values):
        reading.request = None
    general = claim_of(reading, item)
    if len(reading.claims) > bool(general) or reading.request or (general and item.takes_unlisted):
        return
    pick = several_of(words, item.values)
    is_fuller = general and isinstance(general.value, Selection) and set(general.value) < set(pick.values)
    is_other = general and general.doubt and general.value != item.selection(pick.values)
    if pick.values and (not general or is_other or is_fuller):
        reading.claims = [Claim(item.name, item.selection(pick.values), doubt="" if pick.is_sure else Doubt.INFERRED)]
        reading.confidence, reading.answer = 1.0, None


def _has_request_of(option: str, words: list[str]) -> bool:
    """Whether the word that seemed a request goes on as the option does: "repeat order"."""
    own, said = tokenize(option), f" {' '.join(words)}"
    return any(
        english().kind_of(word) == "request" and f" {' '.join(own[at:])}" in said for at, word in enumerate(own[:-1])
    )


def give_measure(reading: Reading, scale: Scale, words: list[str]) -> None:
    """What the general reading found stands, unless it is of something else or is one number of several."""
    item, axis, general = scale.item, scale.axes[0], claim_of(reading, scale.item)
    if len(reading.claims) > bool(general) or reading.request or not scale.topics:
        return
    terms = with_repairs(scale.terms(respelt(words, scale.words)[0], axis), axis.dimension)
    marks = (
        marks_in(terms, axis.dimension, axis.units) if axis.units.unit else [*measures_in(terms, unit_of(item.unit))]
    )
    if not (spans := meant(scale, axis, terms, marks) if marks else []):
        # A number that was worked out from a date has not been seen here.
        if general and _is_said(general.value, terms, marks):
            withhold(reading, scale, words)
        return
    # "A few days" is no number, and one with no unit of time may be a year or an age.
    is_vague = any(term.senses.get("number", "").endswith("?") for term in terms)
    is_bare = axis.units.unit and not any(term.has("unit", "lasting") for term in terms)
    if not (is_vague or is_bare):
        _give_spans(reading, scale, spans, is_alone=len(marks) == 1)


def _give_spans(reading: Reading, scale: Scale, spans: list[Span], is_alone: bool) -> None:
    item, axis, general = scale.item, scale.axes[0], claim_of(reading, scale.item)
    is_firm = bool(general and not general.doubt)
    is_simple = (
        (is_firm or (is_alone and not axis.units.is_dose)) and spans[0].is_plain and spans[0].low == spans[0].high
    )
    if is_simple and general and isinstance(general.value, int | float) and item.admits(general.value):
        return
    if (value := _measured(item, spans, axis.units.unit or 1)) is not None and not (general and general.value == value):
        reading.claims = [Claim(item.name, value, doubt=Doubt.INFERRED)]


def _is_said(number: Value, terms: list[Term], marks: list[Mark]) -> bool:
    return any(term.words == (str(number),) for term in terms) or any(mark.span.low == number for mark in marks)


def _measured(item: Item, spans: list[Span], unit: float) -> float | list[float] | None:
    low, high = min(span.low for span in spans) / unit, max(span.high for span in spans) / unit
    if high == math.inf or not item.admits(ends := [item.converted(low, ""), item.converted(high, "")]):
        return None
    return ends[0] if ends[0] == ends[1] else ends
