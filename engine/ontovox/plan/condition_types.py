"""Checks that a condition's names exist and that its operands fit their operators."""

from collections.abc import Mapping
from typing import NamedTuple

from ontovox.errors import Place, Problems, unknown
from ontovox.plan.conditions import Arithmetic, Binary, Constant, Equal, Expression, Known, Name

TRUTH, NUMBER, TEXT = "yes or no", "a number", "a choice"


class Type(NamedTuple):
    kind: str
    values: tuple[str, ...] = ()


class TypeChecker:
    def __init__(self, types: Mapping[str, Type | None], problems: Problems) -> None:
        """A name typed None had a mistake of its own, and raises no more."""
        self._types = types
        self._problems = problems

    def expect(self, expression: Expression, kind: str, place: Place) -> None:
        found = self.type_of(expression, place)
        if found and found.kind != kind:
            self._problems.error(f"{_describe(expression)} is {found.kind}, but {kind} is needed here", place)

    def type_of(self, expression: Expression, place: Place) -> Type | None:
        match expression:
            case Constant(value=value):
                return Type(TRUTH if isinstance(value, bool) else TEXT if isinstance(value, str) else NUMBER)
            case Name(name=name):
                if name not in self._types:
                    self._problems.error(self._unknown_name(name), place)
                return self._types.get(name)
            case Known(operand=operand):
                self.type_of(operand, place)
            case Equal():
                self._check_equality(expression, place)
            case _:
                for part in expression.parts():
                    self.expect(part, NUMBER if isinstance(expression, Binary) else TRUTH, place)
        return Type(NUMBER if isinstance(expression, Arithmetic) else TRUTH)

    def _unknown_name(self, name: str) -> str:
        if any(kind and name in kind.values for kind in self._types.values()):
            return f'unknown item {name!r}; did you mean the value "{name}", in quotes?'
        return unknown("item", name, self._types)

    def _check_equality(self, equality: Equal, place: Place) -> None:
        left, right = (self.type_of(part, place) for part in equality.parts())
        if not left or not right:
            return
        if left.kind != right.kind:
            one, other = map(_describe, equality.parts())
            self._problems.error(f"cannot compare {one} ({left.kind}) with {other} ({right.kind})", place)
            return
        for values, other_side in ((left.values, equality.right), (right.values, equality.left)):
            if values and isinstance(other_side, Constant) and other_side.value not in values:
                self._problems.error(unknown("value", other_side.value, values), place)


def _describe(expression: Expression) -> str:
    if isinstance(expression, Name):
        return repr(expression.name)
    return repr(expression.value) if isinstance(expression, Constant) else "this part of the condition"
