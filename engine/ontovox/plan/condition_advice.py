"""The kinds of value in a condition, and what to write when two of them do not fit."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from ontovox.plan.aggregates import Attribute
from ontovox.plan.conditions import Arithmetic, Constant, Expression, Name

TRUTH, NUMBER, TEXT = "yes or no", "a number", "text"
DATE, SEVERAL = "a date", "a multiple choice"
COLLECTION, MEMBER, TABLE = "a collection", "a member of a collection", "a score table"

_TRUTH_WORDS = ("yes", "no", "true", "false", "present", "absent", "1", "0")
_IGNORANCE_WORDS = ("unknown", "null", "none", "missing")
_NUMERAL = re.compile(r"-?\d+(\.\d+)?")
DATE_ARITHMETIC = "a date cannot be used in arithmetic; count the days, as in `days_between(earlier, today()) > 30`"


class Type(NamedTuple):
    kind: str
    values: tuple[str, ...] = ()
    """A choice's values, or a table's columns."""
    members: Mapping[str, "Type | None"] = {}
    may_be_negative: bool = False
    called: str = ""
    """Choices and digits are compared as text, but their authors know them by these names."""
    least_score: float | None = None
    """For a choice whose values have scores."""

    @property
    def noun(self) -> str:
        return self.called or self.kind


Types = dict[str, Type | None]


def describe(expression: Expression) -> str:
    if isinstance(expression, Name | Attribute):
        return repr(_name(expression))
    return repr(expression.value) if isinstance(expression, Constant) else "this part of the condition"


def to_make(kind: str, expression: Expression, found: Type) -> str:
    """How to write something so that it is of the kind needed. Like all advice here, it is empty or starts with `;`."""
    literal = expression.value if isinstance(expression, Constant) else None
    # Without its quotes, 2027-01-31 is a subtraction.
    figures = isinstance(expression, Arithmetic) and not expression.names()
    if kind == DATE and (figures or (literal is not None and found.kind != TRUTH)):
        return '; write a date in quotes as "YYYY-MM-DD", or today()'
    if kind == TEXT and literal is not None and found.kind == NUMBER:
        return "; put the number in quotes"
    if kind == NUMBER and isinstance(literal, str) and _NUMERAL.fullmatch(literal):
        return "; write the number without quotes"
    if kind == NUMBER and found.kind in (SEVERAL, COLLECTION):
        return f"; count({_name(expression)}) says how many it holds"
    if kind == SEVERAL and found.kind == TEXT:
        return f"; it holds one value, so compare {_name(expression)} with `==`"
    return ""


def to_compare(subject: Expression, own: Type, other: Expression, found: Type | None) -> str:
    """How to ask what `subject == other` was meant to. `found` is None if `other` is an unknown name."""
    if isinstance(subject, Constant):
        return ""
    name = _name(subject)
    word = str(other.value) if isinstance(other, Constant) else other.name if isinstance(other, Name) else ""
    if (found is None or isinstance(other, Constant)) and (advice := _to_compare_with_word(name, own, word, found)):
        return advice
    if found and own.kind == SEVERAL and found.kind == TEXT:
        return f"; write `{_name(other)} in {name}`"
    return (to_make(own.kind, other, found) or to_make(found.kind, subject, own)) if found else ""


def _to_compare_with_word(name: str, own: Type, word: str, found: Type | None) -> str:
    if own.kind == TRUTH and word.lower() in _TRUTH_WORDS:
        return f"; write `{name}` for yes, and `not {name}` for no"
    if own.kind == SEVERAL and word.lower() == "none" and word not in own.values:
        return f"; write `count({name}) == 0`"
    if word.lower() in _IGNORANCE_WORDS and word not in own.values:
        return f"; write `not known({name})` to ask whether it is unknown"
    is_a_value = word in own.values or (found and found.kind == TEXT)
    return f'; write `"{word}" in {name}`' if own.kind == SEVERAL and is_a_value else ""


def _name(expression: Expression) -> str:
    if isinstance(expression, Attribute):
        return f"{expression.member}.{expression.name}"
    return expression.name if isinstance(expression, Name) else "..."
