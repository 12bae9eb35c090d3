"""Finds the doses and heights that take some working out: "two 500 mg tablets", "five eight", "1,82"."""

import re
from collections.abc import Iterator, Sequence

from ontovox.language.lexicon.word_values import unit_of
from ontovox.language.scales.marks import Mark, Span, span_of
from ontovox.language.scales.words import Term, term_at
from ontovox.plan.units import NEXT_SMALLER, convert

_CODES = {"number": "n", "piece": "c", "occasion": "x", "article": "", "size": "", "glue": "", "and": "&"}
_DOSE = re.compile(
    r"(?:(?P<count>n)(?:[xc]+,?)?(?=nU))?(?P<size>n)(?P<unit>U)?(?(count)|(?:c?x(?P<by>n)(?![Ux])|c?,?(?P<of>n)c)?)"
)
_HEIGHT = re.compile(r"(?P<size>n)(?P<unit>U)?(?:&?(?P<rest>n)U?)?")
_MOST_PIECES = 4
_TALLEST_IN_METRES, _TALLEST_IN_FEET = 2.5, 7


def measures_in(terms: Sequence[Term], unit: str) -> Iterator[Mark]:
    """One that is `is_plain` needed no working out."""
    coded = [(at, code) for at, term in enumerate(terms) if (code := _code(term, unit))]
    is_length = convert(1, unit, "m") is not None
    for match in (_HEIGHT if is_length else _DOSE).finditer("".join(code for _, code in coded)):
        parts = {name: terms[coded[match.start(name)][0]] for name, found in match.groupdict().items() if found}
        start, end = coded[match.start()][0], coded[match.end() - 1][0] + 1
        before, after = term_at(terms, start - 1), term_at(terms, end)
        is_timed = before.has("naming") and not (is_length and before.has("subject"))
        # A bare "one in the morning" counts tablets.
        is_timed = is_timed or (not is_length and _number(parts, "size") <= _MOST_PIECES and len(terms) > 1)
        if "unit" in parts or not (
            is_timed or after.has("piece", "measure", "unit", "occasion", "counter", "old", "number")
        ):
            size = _height(parts, unit) if is_length else _dose(parts, unit)
            yield Mark(Span(size, size, True, parts.keys() <= {"size", "unit", "rest"}), start, end)


def _code(term: Term, unit: str) -> str:
    if convert(1, _unit(term, unit), unit) is not None:
        return "U"
    return next((code for kind, code in _CODES.items() if kind in term.senses), "," if "," in term.words else "?")


def _unit(term: Term, own: str) -> str:
    """The s of "two 250s" stands for the item's `own` unit."""
    return term.senses.get("gauge", "").replace("same", own) or unit_of(" ".join(term.words))


def _number(parts: dict[str, Term], *names: str) -> float:
    return next((span_of(parts[name].senses["number"]).low for name in names if name in parts), 0)


def _dose(parts: dict[str, Term], unit: str) -> float:
    size = _number(parts, "size") * (_number(parts, "count", "by", "of") or 1)
    return convert(size, _unit(parts["unit"], unit), unit) or 0 if "unit" in parts else size


def _height(parts: dict[str, Term], unit: str) -> float:
    size = _number(parts, "size")
    is_in_feet = size <= _TALLEST_IN_FEET and "rest" in parts
    likeliest = "m" if size < _TALLEST_IN_METRES else "foot" if is_in_feet else unit
    own = _unit(parts["unit"], unit) if "unit" in parts else likeliest
    rest = convert(_number(parts, "rest"), NEXT_SMALLER.get(own, ""), unit)
    return (convert(size, own, unit) or 0) + (rest or 0)
