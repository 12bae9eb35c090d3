"""Decides which marks of one clause answer the question, and which are denied or said of something else."""

from collections.abc import Iterator, Sequence

from ontovox.language.phrases import positions_in
from ontovox.language.scales.axes import Axis
from ontovox.language.scales.marks import COUNTED, FLOORS, Mark, Span, at_point
from ontovox.language.scales.scale import Scale
from ontovox.language.scales.words import NO_TERM, Term

TOPICAL = ("topic", "wanted", "trouble", "counter")
_MEANINGLESS = frozenset({"place", "option", "measure", "rival", "naming", "size", "piece", "gauge"})
"""A word with no other sense than these is as strange as one with none."""
_AGAINST, _FOR, _SELDOM = Span(-42, -42), Span(42, 42), Span(0.005, 0.035)
_UTMOST = Span(92, 92)
_JUST_ONE = (("once",), ("a",), ("1",), ("a", "single"))


def is_strange(term: Term) -> bool:
    return term.senses.keys() <= _MEANINGLESS and term.words != ("since",)


class Clause:
    def __init__(self, scale: Scale, axis: Axis, terms: Sequence[Term], places: range, marks: list[Mark]) -> None:
        self._scale, self._dimension, self._terms, self._marks = scale, axis.dimension, terms, marks
        self._places, self._is_rating, self._is_dose = places, bool(axis.units.top), axis.units.is_dose
        inside = positions_in(marks)
        self._rest = {at: terms[at] for at in places if at not in inside}
        self._floor = FLOORS.get(axis.dimension)
        self._is_topical = self._has(*TOPICAL)
        self._is_reason = bool(places) and terms[places.start].senses.get("break") == "reason"

    def _has(self, *kinds: str) -> bool:
        return any(term.has(*kinds) for term in self._rest.values())

    def rank(self, span: Span) -> tuple[bool, ...]:
        is_past = self._has("past") or any(term.senses.get("subject") for term in self._rest.values())
        is_past = is_past and not (self._has("now") and self._has("afterthought"))
        is_present = self._dimension == "onset" or not is_past
        is_bare_no = span.high == self._floor and not span.is_plain
        is_said = bool(self._marks) and not is_bare_no
        is_clean = not any(map(is_strange, self._rest.values()))
        is_firm = span.is_plain or (span.is_exact and self._dimension == "often")
        is_afterthought = is_said and self._places.start > 0 and self._has("afterthought")
        is_firm = is_firm or (len(self._marks) > 1 and self._dimension not in COUNTED and self._has("to", "between"))
        is_troubled = self._dimension == "side" and self._has("trouble") and span.low != 0
        is_both = self._dimension == "side" and span.low == 0
        return (
            not self._is_reason,
            is_both,
            is_present,
            is_said,
            is_afterthought,
            is_troubled,
            is_clean or is_firm,
            is_firm,
        )

    def spans(self) -> Iterator[Span]:
        if self._has("idiom", "rival") or self._is_of_another():
            return
        if any(map(self._is_bygone, self._rest.values())):
            return
        if not self._marks:
            yield from self._implied()
        elif not any(map(self._is_restricted, self._marks)):
            yield from filter(None, map(self._meant, self._marks))

    def _is_bygone(self, term: Term) -> bool:
        """How bad it was last week is not how bad it is, unless that was the question."""
        is_a_state = self._is_rating or self._dimension in ("degree", "quality")
        is_dated = term.senses.get("past") == "dated" and is_a_state and not self._scale.words.issuperset(term.words)
        return term.senses.get("past") == "over" or (is_dated and not self._has("now") and not self._is_since())

    def _is_since(self) -> bool:
        return self._has("ago") or any(term.words == ("since",) for term in self._rest.values())

    def _is_of_another(self) -> bool:
        first = self._marks[0].start if self._marks else self._places.stop
        return any(term.has("person") and not term.has("topic") for at, term in self._rest.items() if at < first)

    def _after(self, mark: Mark) -> Term:
        return self._rest.get(mark.end, NO_TERM)

    def _is_restricted(self, mark: Mark) -> bool:
        """ "Never before six" and "I never drink on Sundays" leave the other times open."""
        later = (term for at in range(mark.end, self._places.stop) for term in self._terms[at : at + 1])
        is_none = self._dimension in ("often", "amount") and mark.span.high == 0
        return is_none and any(_restricts(term) for term in later)

    def _meant(self, mark: Mark) -> Span | None:
        before = [term for at, term in self._rest.items() if at < mark.start]
        starts_afresh = any(term.has("now", "afterthought") for term in before[-1:])
        if any(map(is_strange, before)) and not (starts_afresh or self._is_excused(before)):
            return None
        return None if self._describes_another(mark) else self._as_asserted(mark, any(t.has("not") for t in before))

    def _as_asserted(self, mark: Mark, is_denied: bool) -> Span | None:
        span = mark.span
        if self._dimension == "often" and is_denied and self._terms[mark.start].words in _JUST_ONE:
            # "I haven't had a bad night", or a good one.
            return at_point(float(self._is_reversed()))
        if self._dimension in ("often", "degree"):
            return self._of_trouble(span, is_denied)
        if self._dimension == "side" and self._is_fine() != self._has("not") and not self._has("also"):
            return Span(-span.low, -span.low) if span.low and any(term.has("other") for term in self._terms) else None
        if not is_denied or self._dimension in ("side", "truth"):
            return span
        return None if self._dimension in COUNTED or not span.middle else _AGAINST if span.middle > 0 else _FOR

    def _is_excused(self, before: list[Term]) -> bool:
        """Whether the clause is on the topic in spite of some strange words."""
        if self._is_rating or self._is_dose:
            return not before[-1].has("naming")
        if self._dimension == "often" and before[0].words[0] in ("it", "its") and not self._has("person"):
            # The "it" of "it keeps me indoors most days" is what was asked about.
            return True
        if self._dimension in COUNTED or self._dimension == "onset":
            return (
                any(term.has("topic", "wanted", "counter") for term in self._rest.values()) or self._counts_the_topic()
            )
        return self._dimension not in ("side", "agreement") and before[-1].has("topic")

    def _counts_the_topic(self) -> bool:
        inside = (term for mark in self._marks for term in self._terms[mark.start : mark.end])
        return any(term.has("topic", "counter") for term in inside)

    def _describes_another(self, mark: Mark) -> bool:
        """ "Sudden movements", "right under the kneecap", "three children"."""
        after, last = self._after(mark), self._terms[mark.end - 1]
        if after is NO_TERM:
            return False
        if self._dimension == "often" and last.has("glue", "boost"):
            # The "usually" of "usually wine".
            return not after.has("glue", "hedge")
        later = [term for at, term in self._rest.items() if at >= mark.end]
        if self._dimension == "side" and next((t for t in later if not t.has("glue")), NO_TERM).has("person"):
            return True
        if any(term.has("person") or is_strange(term) for term in later) and self._leads_on(mark, later):
            return True
        return self._is_an_adjective(mark, last, after)

    def _is_an_adjective(self, mark: Mark, last: Term, after: Term) -> bool:
        if self._dimension == "side":
            is_adverb = mark.span.low > 0 and after.has("bound", "restricting", "within", "naming")
            return is_adverb or is_strange(after)
        takes_a_noun = last.has("number") if self._dimension in COUNTED else len(last.words) == 1
        is_denial = last.has("not") and self._dimension != "truth"
        is_adverb = last.words[-1].endswith("ly") and not last.has("boost")
        is_a_noun = is_strange(after) or after.has("person") or (after.has("unit") and self._dimension not in COUNTED)
        return is_a_noun and (takes_a_noun or is_denial) and not is_adverb

    def _leads_on(self, mark: Mark, later: list[Term]) -> bool:
        """Whether the strange words after it are what it is said of: "none of the tablets", "I always have toast"."""
        is_a_count = self._terms[mark.end - 1].has("number") and later[0].words == ("of",) and not self._is_dose
        if (is_a_count or self._dimension not in COUNTED) and later[0].words[0] in ("of", "to"):
            return later[0].words == ("to",) or not any(term.senses.get("topic") for term in later)
        has_subject = mark.start > 0 and self._terms[mark.start - 1].words == ("i",)
        return self._dimension == "often" and has_subject and not self._is_topical and not self._is_fine()

    def _is_fine(self) -> bool:
        """A "well" that opens a clause only hesitates."""
        return any(
            term.has("fine") and at > self._places.start + term.has("glue") - 1 for at, term in self._rest.items()
        )

    def _is_reversed(self) -> bool:
        """Whether it speaks of sleeping well where the question is of sleeping badly, or the other way round."""
        if not self._scale.asks_of_trouble:
            return self._has("trouble")
        is_of_trouble = self._has("trouble") or (self._has("topic") and not self._is_fine())
        return not is_of_trouble and (self._has("wanted") or (self._is_fine() and self._has("subject", "topic")))

    def _of_trouble(self, span: Span, is_denied: bool) -> Span | None:
        assert self._floor is not None
        is_none, is_reversed = span.high == self._floor, self._is_reversed()
        if self._dimension == "degree":
            is_mild = is_denied and span.low > 0
            return Span(-50, -50) if is_mild else span if is_none or not is_denied else None
        if is_reversed == (self._has("not") if is_reversed else is_denied) or (is_none and not is_reversed):
            return Span(1, 1) if is_reversed and is_none else span
        if is_reversed and span.high <= 1 and not (span.is_exact and span.low < 1):
            return Span(1 - span.high, 1 - span.low)
        return None

    def _implied(self) -> Iterator[Span]:
        """ "It hasn't", "I don't drink" and "I sleep well" have no word of the scale."""
        rest, is_denied = self._rest.values(), self._has("not")
        if self._is_reason or any(map(is_strange, rest)):
            return
        if (
            any(term.has("number", "weekday") and term.words != ("1",) for term in rest)
            and not self._has("unit")
            and not self._is_since()
        ):
            return
        if self._dimension == "agreement":
            if self._has("topic") or (is_denied and self._has("subject")):
                yield _AGAINST if is_denied else _FOR
        elif self._floor is not None and not (any(map(_restricts, rest)) or self._has("hedge")):
            yield from self._implied_none(self._floor, is_denied)

    def _implied_none(self, floor: float, is_denied: bool) -> Iterator[Span]:
        rest, is_reversed = self._rest.values(), self._is_reversed()
        says_so = self._is_topical or self._has("subject") or any(term.words == ("it",) for term in rest)
        if self._has("unable"):
            yield from [_UTMOST] if self._dimension == "degree" and self._is_topical else []
        elif is_denied and not is_reversed and says_so:
            is_partial = self._dimension == "often" and any(t.has("boost") and not t.has("glue") for t in rest)
            yield _SELDOM if is_partial else Span(floor, floor)
        elif is_reversed and not is_denied and self._is_fine() and self._dimension != "truth":
            yield Span(floor, floor)


def _restricts(term: Term) -> bool:
    return term.has("restricting", "weekday")
