"""Weighs the clauses of a reply against one another, to find the one answer that it gives."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from ontovox.language.phrases import positions_in
from ontovox.language.scales.axes import Axis, Pick
from ontovox.language.scales.clauses import TOPICAL, Clause, is_strange
from ontovox.language.scales.marks import Mark, Span, marks_in
from ontovox.language.scales.scale import Scale
from ontovox.language.scales.words import Term

_PLAIN = frozenset({"glue", "subject", "now", "article", "within", "between", "to", "and", "break"})
"""With only these beside it, a mark needs no confirmation."""


class Answer(NamedTuple):
    span: Span
    rank: tuple[bool, ...]
    """Of several, the highest is meant."""
    clause: int


def picked(scale: Scale, axis: Axis, terms: Sequence[Term]) -> Pick:
    terms = with_repairs(terms, axis.dimension)
    marks = marks_in(terms, axis.dimension, axis.units)
    if not (picks := [axis.pick(span) for span in meant(scale, axis, terms, marks)]):
        return Pick()
    values = tuple(value for value in axis.spans if any(value in pick.values for pick in picks))
    if len(picks) == len(values) == 2 and any(term.has("between") for term in terms):
        listed = list(axis.spans)
        values = tuple(listed[listed.index(values[0]) + 1 : listed.index(values[1])]) or values
    is_sure = all(pick.is_sure for pick in picks) and _says_no_more(axis, terms, marks, values)
    return Pick(values, is_sure, not any(map(is_strange, terms)))


def _says_no_more(axis: Axis, terms: Sequence[Term], marks: list[Mark], values: tuple[str, ...]) -> bool:
    inside = positions_in(marks)
    if any(term.is_guess or not (at in inside or _is_plain(term, axis)) for at, term in enumerate(terms)):
        return False
    narrows = axis.dimension == "truth" and all(set(values) <= set(axis.pick(mark.span).values) for mark in marks)
    return len(marks) == 1 or narrows


def meant(scale: Scale, axis: Axis, terms: Sequence[Term], marks: list[Mark]) -> list[Span]:
    """Those of the marks that answer the question, or what the reply implies if it has none."""
    opening = terms[0].senses.get("asking") if terms[1:] and not terms[1].has("break") else None
    if opening or (opening is not None and terms[-1].words == ("?",)):
        return []
    if not (answers := list(_answers(scale, axis, terms, marks))):
        return []
    best = max(answers, key=lambda answer: answer.rank)
    sides = {answer.span.low for answer in answers} if axis.dimension == "side" else set()
    if len(sides) > 1 and any(term.has("also") for term in terms):
        return [Span(0, 0)]
    if axis.dimension == "amount" and (scale.item.values or axis.units.unit) and (total := _total(terms, marks)):
        return [total]
    return _together(best, answers, axis.dimension)


def with_repairs(terms: Sequence[Term], dimension: str) -> list[Term]:
    """A "no" between two answers takes back the first. The "right" that opens "right, let me think" is no side."""
    placed = [
        at
        for at, term in enumerate(terms)
        if term.has(dimension, "number", "times") and term.words not in (("no",), ("well",))
    ]
    found = list(terms)
    for at in range(placed[0] + 1, placed[-1]) if placed else ():
        if terms[at].words in (("no",), ("well",)) and not (terms[at + 1].has(*TOPICAL) or is_strange(terms[at + 1])):
            found[at] = Term(terms[at].words, {"fix": ""})
    if terms[2:] and terms[0].words == ("right",) and terms[1].has("break"):
        says_no_more = all(term.has("glue", "break", "idiom") for term in terms[1:])
        is_opener = (placed[1:] and not any(term.has("fine") for term in terms[2:])) or says_no_more
        found[0] = Term(terms[0].words, {"hedge": ""}) if is_opener else terms[0]
    return _with_new_number(found)


def _with_new_number(terms: list[Term]) -> list[Term]:
    """The five of "four nights a week, no, five" is of nights a week."""
    numbers = [at for at, term in enumerate(terms) if term.has("number")]
    if len(numbers) != 2 or not all(term.has("break", "glue") for term in terms[numbers[1] + 1 :]):
        return terms
    old, new = numbers
    fix = next((at for at in range(old + 2, new) if terms[at].has("fix")), None)
    if fix is None or not all(term.has("fix", "break", "glue", "hedge") for term in terms[fix:new]):
        return terms
    return [*terms[:old], terms[new]._replace(is_guess=True), *terms[old + 1 : fix]]


def _total(terms: Sequence[Term], marks: list[Mark]) -> Span | None:
    """ "Two beers and a glass of wine" are three drinks, and "a week and two days" nine days."""
    named = all(any(term.has("topic", "counter", "unit") for term in terms[mark.start : mark.end]) for mark in marks)
    joints = [[t for t in terms[a.end : b.start] if not t.has("glue", "hedge", "topic")] for a, b in pairwise(marks)]
    if not (joints and named and all(joint and joint[-1].has("and") for joint in joints)):
        return None
    return Span(sum(mark.span.low for mark in marks), sum(mark.span.high for mark in marks), True)


def _is_plain(term: Term, axis: Axis) -> bool:
    if (
        term.words == ("?",)
        or term.senses.get("break")
        or term.senses.get("subject")
        or term.has("not", "hedge", "past")
    ):
        return False
    return not _PLAIN.isdisjoint(term.senses) or (axis.dimension in ("side", "amount") and term.has("topic"))


def _together(best: Answer, answers: list[Answer], dimension: str) -> list[Span]:
    """The spans of "mild to moderate" are both meant. Those of "yes, years ago" narrow one another."""
    if dimension == "truth":
        narrower = [answer.span for answer in answers if best.span.holds(answer.span)]
        return [min(narrower, key=lambda span: (span.high, -span.low))]
    if dimension == "agreement" and not best.span.is_plain:
        alike = [answer.span for answer in answers if answer.span.low * best.span.low > 0]
        return [max(alike or [best.span], key=lambda span: abs(span.low))]
    return [answer.span for answer in answers if answer.clause == best.clause and answer.rank == best.rank]


def _answers(scale: Scale, axis: Axis, terms: Sequence[Term], marks: list[Mark]) -> Iterator[Answer]:
    found: list[Answer] = []
    is_repair = False
    for number, places in enumerate(_cut(terms, marks)):
        own = [mark for mark in marks if mark.start in places]
        clause = Clause(scale, axis, terms, places, own)
        answers = [Answer(span, clause.rank(span), number) for span in clause.spans()]
        is_repair = is_repair or terms[places.start].has("fix")
        found = answers if answers and own and is_repair else found + answers
        is_repair = is_repair and not (answers and own)
    return iter(found)


def _cut(terms: Sequence[Term], marks: list[Mark]) -> list[range]:
    """Each clause starts with the word that parts it from the last."""
    inside = positions_in(marks)
    starts, is_between = [0], False
    for at, term in enumerate(terms):
        is_between = is_between or term.has("between")
        is_dash = term.words == ("--",) and not (at - 1 in inside and at + 1 in inside)
        parts = term.has("break", "fix") or is_dash or (term.has("and") and not is_between)
        leads = term.has("subject") and not (at == starts[-1] + 1 and terms[at - 1].has("break", "fix", "and"))
        # The "not" of "I don't think that's true" belongs to what follows.
        leads = leads and not (at > 1 and terms[at - 1].has("opining") and terms[at - 2].has("not"))
        if at and (parts or leads) and at not in inside:
            starts.append(at)
    return [range(start, end) for start, end in zip(starts, [*starts[1:], len(terms)], strict=True)]
