"""Makes one phrase of each amount that keeps its own unit: "300 mg", "two puffs", "half a tablet", "2 x 500 mg"."""

from collections.abc import Sequence
from itertools import dropwhile

from ontovox.doubts import Doubt
from ontovox.grammar.tokens import tokenize
from ontovox.language.lexicon.english import word_class
from ontovox.language.lexicon.figures import in_figures
from ontovox.language.lexicon.matching import Match
from ontovox.language.lexicon.spelling import singular
from ontovox.language.phrases import phrase_at, positions_in
from ontovox.language.senses import VALUE
from ontovox.language.utterance import (
    NUMBER,
    SKIPPED,
    UNKNOWN_UNIT,
    Bound,
    Number,
    Option,
    Phrase,
    Role,
    Sense,
    Written,
)
from ontovox.meaning import Value
from ontovox.plan.items import Item
from ontovox.plan.quantities import SPAN
from ontovox.plan.units import TIMES

_ABBREVIATED = frozenset({"ng", "mcg", "mg", "g", "kg", "ml"})
_AMOUNTS = (Role.VALUE, Role.COUNT)


def as_value(item: Item, value: Value, start: int, end: int, doubt: Doubt = Doubt.NONE) -> Phrase:
    """A member's value is a phrase like that of a listed one, with its doubt among its classes."""
    if "." not in item.path:
        return Phrase(VALUE, item.name, start, end, senses=(Sense(VALUE, item.name, Written(value, doubt)),))
    option = Option(item.path, {item.path: value}, False, False)
    return Phrase(VALUE, option, start, end, frozenset({doubt} if doubt else ()))


def figure_of(number: Number) -> str:
    ends = number.value if isinstance(number.value, list) else [number.value]
    return SPAN.join(f"{end:.12g}" for end in ends)


class AmountFinder:
    def __init__(self, item: Item, match: Match, is_asked: bool, others: Sequence[str] = ()) -> None:
        """`others` are the units that other items are measured in."""
        self._item, self._is_asked, self._others = item, is_asked, others
        self._match, self._phrases, self._words = match, match.phrases, match.given
        self._own = {singular(word) for unit in item.usual_units for word in tokenize(unit)}

    def joined(self) -> Match:
        found: list[Phrase] = []
        at = 0
        while at < len(self._phrases):
            text, end = self._amount(at)
            first, last = self._phrases[at], self._phrases[end - 1]
            is_rough = first.kind == NUMBER and first.value.bound not in (Bound.NONE, Bound.BETWEEN, Bound.EITHER)
            # The "s" of "the 5s" is no unit.
            is_odd = first.kind == NUMBER and first.value.unit in TIMES and len(self._said(at)[-1]) == 1
            doubt = Doubt.RANGE if is_rough else Doubt.INFERRED if is_odd else Doubt.NONE
            found.append(as_value(self._item, text, first.start, last.end, doubt) if text else first)
            at = end
        taken = positions_in(phrase for phrase in found if phrase not in self._phrases)
        return self._match._replace(phrases=found, guessed=self._match.guessed - taken)

    def _said(self, at: int) -> list[str]:
        phrase = phrase_at(self._phrases, at)
        return self._words[phrase.start : phrase.end]

    def _is(self, at: int, name: str) -> bool:
        return not word_class(name).isdisjoint(self._said(at)[-1:])

    def _amount(self, at: int) -> tuple[str, int]:
        """The text of an amount that starts here, and where it ends."""
        phrase = self._phrases[at]
        if phrase.kind != NUMBER:
            return self._worded(at)
        number, following = phrase.value, phrase_at(self._phrases, at + 1)
        is_plain = number.unit in ("", UNKNOWN_UNIT)
        if (
            (is_plain or self._is(at, "multiplying"))
            and following.kind == NUMBER
            and following.value.unit in _ABBREVIATED
        ):
            text, end = self._amount(at + 1)
            return (f"{self._figure(at)} x {text}", end) if text else ("", at + 1)
        if self._is(at - 1, "before_interval") or self._is(at, "occasions") or number.role not in _AMOUNTS:
            return "", at + 1
        if is_plain:
            return self._counted(at)
        if number.unit in self._others or (number.unit in TIMES and not (self._is_asked or self._is_unit(at))):
            return "", at + 1
        return self._with_rate(self._measure(at), at + 1)

    def _measure(self, at: int) -> str:
        number = self._phrases[at].value
        is_short = number.unit in _ABBREVIATED and number.bound in (Bound.NONE, Bound.BETWEEN, Bound.EITHER)
        is_short = is_short and number.value is not None
        said = in_figures(self._said(at))
        said = said if number.bound else list(dropwhile(str.isalpha, said)) or said
        is_span = isinstance(number.value, list)
        unit = number.unit if is_short else said[-1]
        return f"{self._figure(at)} {unit}" if is_short or is_span else " ".join(said)

    def _worded(self, at: int) -> tuple[str, int]:
        """ "Half a tablet", and the "a puff" that answers how much."""
        is_half = self._is(at, "half")
        unit = at + 1 + (is_half and phrase_at(self._phrases, at + 1).kind == "a")
        is_before_a_name = self._is(unit + 1, "inside_name") or phrase_at(self._phrases, unit + 1).kind == SKIPPED
        is_one = self._is(at, "one") and (self._is_asked or is_before_a_name)
        if (is_half or is_one) and self._is_unit(unit):
            return f"{0.5 if is_half else 1} {' '.join(self._said(unit))}", unit + 1
        return "", at + 1

    def _counted(self, at: int) -> tuple[str, int]:
        """When it is asked for, any word straight after the number may be its unit, and it may have none."""
        following = phrase_at(self._phrases, at + 1)
        is_strange = following.kind == SKIPPED and not self._is(at + 1, "no_name")
        is_last = phrase_at(self._phrases, at + 2).kind != SKIPPED
        if self._is_unit(at + 1) or (self._is_asked and is_strange and is_last):
            return self._with_rate(f"{self._figure(at)} {' '.join(self._said(at + 1))}", at + 2)
        is_alone = (self._is_asked and following.kind not in (VALUE, SKIPPED, "finding")) or self._is(at + 1, "no_name")
        return (self._figure(at), at + 1) if is_alone and self._is_asked else ("", at + 1)

    def _is_unit(self, at: int) -> bool:
        return self._is(at, "portion") or any(singular(word) in self._own for word in self._said(at)[-1:])

    def _with_rate(self, text: str, end: int) -> tuple[str, int]:
        """The "/ml" of "5 mg/ml" is part of the unit."""
        following = phrase_at(self._phrases, end + 1)
        is_measure = following.kind == "unit" or (following.kind == NUMBER and following.value.unit in _ABBREVIATED)
        if self._is(end, "unit_joiner") and is_measure:
            return f"{text}/{' '.join(self._said(end + 1))}", end + 2
        return text, end

    def _figure(self, at: int) -> str:
        number = self._phrases[at].value
        is_span = isinstance(number.value, list) and None not in number.value
        if is_span or (not number.bound and isinstance(number.value, int | float)):
            return figure_of(number)
        return " ".join(word for word in in_figures(self._said(at)) if word not in _ABBREVIATED)
