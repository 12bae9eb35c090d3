"""Places an item's values on the dimensions that their words belong to."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import mode

from ontovox.grammar.tokens import tokenize
from ontovox.language.lexicon.english import Name
from ontovox.language.lexicon.word_values import unit_of
from ontovox.language.scales.axes import Axis
from ontovox.language.scales.marks import COUNTED, FLOORS, YEAR, Span, Units, marks_in, period_in, span_of
from ontovox.language.scales.words import DIMENSIONS, Senses, Term, in_figures, stem, terms_of, words_of
from ontovox.plan.items import Item
from ontovox.plan.units import convert

_ENOUGH = 0.6
"""The share of the values that a dimension must place. The rest may be such as "not applicable"."""
_OF_A_TOPIC = ("topic", "wanted", "rival")
_AFTER_A_LABEL = frozenset({"--", "=", ":", ".", ")"})
"""What follows the number in "0 - No pain"."""


class Scale:
    """What an item's own wording says of how it is answered. One with no `axes` is a plain list of options."""

    def __init__(self, item: Item) -> None:
        self.item = item
        wording = _words(f"{item.stem} {item.question or item.wording}")
        self._values = {value: _words(value.replace("_", " ")) for value in item.values}
        asked = terms_of(wording)
        own = [*asked, *terms_of(_words(item.wording))]
        own += [term for words in self._values.values() for term in terms_of(words)]
        # A word of several topics, such as "started", brings in none of them.
        self.topics = {each for term in own if len(term.topics) == 1 for each in term.topics}
        self.words = frozenset(words_of(own))
        self._stems = frozenset(map(stem, self.words))
        self.asks_of_trouble = any(term.has("trouble", "not") for term in asked) or not any(
            term.has("wanted", "fine") for term in asked
        )
        self._asked = asked
        self.axes = sorted(self._axes(), key=lambda axis: -len(set(axis.spans.values())))

    @property
    def counts(self) -> bool:
        """Whether its values are counts, so that a bare number is no place among them."""
        spans = [span for axis in self.axes if axis.dimension != "truth" for span in axis.spans.values()]
        return any(span.is_exact and span.low > 0 for span in spans)

    def terms(self, words: Sequence[str], axis: Axis, guesses: frozenset[str] = frozenset()) -> list[Term]:
        also = "rated" if axis.units.top else "lasting" if axis.units.unit and not axis.units.is_age else ""
        terms = terms_of(words, axis.dimension, self._synonyms(axis), guesses, also)
        return [self._as_meant(_as_amount(term, also, axis.units.top or 1)) for term in terms]

    def _as_meant(self, term: Term) -> Term:
        """The words of other topics are strange here, and the question's own are of its topic."""
        senses = {k: v for k, v in term.senses.items() if k not in _OF_A_TOPIC or self.topics.intersection(v.split())}
        is_own = stem(term.words[-1]) in self._stems
        if is_own and senses.keys() <= {"person", "measure", "rival"} and term.words != ("your",):
            senses = {"topic": ""}
        return term._replace(senses=senses)

    def _synonyms(self, axis: Axis) -> dict[Name, Senses]:
        return {
            tuple(_words(synonym)): {axis.dimension: f"{span.low!r}..{span.high!r}!"}
            for value, span in axis.spans.items()
            for synonym in self.item.value_synonyms.get(value, ())
        }

    def _axes(self) -> Iterator[Axis]:
        if self.item.is_numeric and self.item.unit:
            unit = unit_of(self.item.unit)
            yield Axis("amount", {}, Units(unit=convert(1, unit, "day") or 0, is_dose=bool(convert(1, unit, "mg"))))
            return
        if self.item.is_numeric:
            low, high = map(int, self.item.range)
            yield Axis("amount", {str(n): Span(n, n, True) for n in range(low, high + 1)}, Units(top=high))
            return
        for dimension in DIMENSIONS:
            units = self._units(dimension)
            placed = ((value, self._placed(words, dimension, units)) for value, words in self._values.items())
            spans = {value: span for value, span in placed if span}
            distinct = {span[:2] for span in spans.values()}
            if len(distinct) > 1 and len(spans) >= _ENOUGH * len(self._values):
                is_rating = dimension == "amount" and len(spans) > 3 and all(s.low == s.high for s in spans.values())
                top = max(span.high for span in spans.values()) if is_rating and not units.unit else 0
                yield Axis(dimension, spans, units._replace(top=top))

    def _units(self, dimension: str) -> Units:
        if dimension != "amount":
            return Units(period_in(self._asked))
        pairs = [pair for words in self._values.values() for pair in pairwise(terms_of(words, dimension))]
        lengths = [b.senses["unit"] for a, b in pairs if b.has("unit") and a.has("number", "onward")]
        lengths = lengths or [b.senses["unit"] for a, b in pairwise(self._asked) if b.has("unit") and "many" in a.words]
        is_age = any(term.has("old") or term.words == ("age",) for term in self._asked)
        return Units(period_in(self._asked), span_of(mode(lengths)).low if lengths else YEAR * is_age, 0, is_age)

    def _placed(self, words: list[str], dimension: str, units: Units) -> Span | None:
        if words[2:] and words[0].isdigit() and words[1] in _AFTER_A_LABEL and not words[2].isdigit():
            words = words[:1] if dimension == "amount" else words[2:]
        if dimension == "often" and "".join(words).isdigit():
            return None
        terms = [self._as_meant(term) for term in terms_of(words, dimension)]
        marks = marks_in(terms, dimension, units)
        spans = [mark.span for mark in marks]
        if not marks or (marks[0].start and terms[marks[0].start - 1].words == ("not",)):
            return self._denied(terms, spans, dimension)
        return _joined(spans, terms, dimension)

    @staticmethod
    def _denied(terms: list[Term], spans: list[Span], dimension: str) -> Span | None:
        """ "Not difficult at all", "not likely"."""
        if not any(term.has("not") for term in terms):
            return None
        if dimension in ("degree", "often"):
            return Span(FLOORS[dimension], FLOORS[dimension])
        return Span(-spans[0].high, -spans[0].low) if spans and dimension not in COUNTED else None


def _joined(spans: list[Span], terms: list[Term], dimension: str) -> Span:
    """A count in a value, as in "rarely (less than 1 day)", says more than its other words do."""
    if spans[0].high == FLOORS.get(dimension) and not any(term.has("to") for term in terms):
        return spans[0]
    if dimension == "truth":
        return min(spans, key=lambda span: (span.high, -span.low))
    if any(term.words == ("(",) for term in terms):
        spans = [span for span in spans if span.is_exact] or spans[:1]
    low, high = min(span.low for span in spans), max(span.high for span in spans)
    return Span(low, high, any(span.is_exact for span in spans), all(span.is_plain for span in spans))


def _as_amount(term: Term, kind: str, size: float) -> Term:
    """ "Since yesterday" is so many days, and "the worst" is the top of a rating."""
    if not term.has(kind):
        return term
    span = span_of(term.senses[kind])
    return term._replace(senses={**term.senses, "amount": f"{span.low * size}..{span.high * size}"})


def _words(text: str) -> list[str]:
    return list(in_figures(tokenize(text)))
