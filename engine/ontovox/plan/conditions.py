"""Three-valued expressions. None is unknown, and a number may be known only as a range."""

import math
import operator
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from datetime import date
from decimal import Context, Decimal
from functools import cached_property
from typing import ClassVar, NamedTuple

from ontovox.errors import Place
from ontovox.meaning import Value

Scope = Mapping[str, Value]
Bounds = tuple[float, float]


class OneOf(NamedTuple):
    """The value of a decision that missing answers leave open."""

    options: tuple[str | None, ...]


class Selection(list[str]):
    """The value of a multiple choice."""

    undecided: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Expression:
    reads_ignorance: ClassVar[bool] = False

    def evaluate(self, scope: Scope) -> Value:
        raise NotImplementedError

    def parts(self) -> tuple["Expression", ...]:
        return ()

    def walk(self) -> Iterator["Expression"]:
        waiting: list[Expression] = [self]
        while waiting:
            yield (part := waiting.pop())
            waiting += reversed(part.parts())

    def names(self) -> list[str]:
        return list(dict.fromkeys(part.name for part in self.walk() if isinstance(part, Name)))

    def blocking(self, scope: Scope) -> Iterator[str]:
        """The names whose missing or rough values keep this from having one value."""
        if not is_exact(self.evaluate(scope)):
            for part in self.parts():
                yield from part.blocking(scope)


@dataclass(frozen=True, slots=True)
class Constant(Expression):
    value: Value

    def evaluate(self, scope: Scope) -> Value:
        return self.value


@dataclass(frozen=True, slots=True)
class Name(Expression):
    name: str

    def evaluate(self, scope: Scope) -> Value:
        return scope.get(self.name)

    def blocking(self, scope: Scope) -> Iterator[str]:
        if not is_exact(scope.get(self.name)):
            yield self.name

    def names(self) -> list[str]:
        return [self.name]


@dataclass(frozen=True, slots=True)
class Unary(Expression):
    operand: Expression

    def parts(self) -> tuple[Expression, ...]:
        return (self.operand,)


class Not(Unary):
    def evaluate(self, scope: Scope) -> Value:
        value = self.operand.evaluate(scope)
        return None if value is None else not value


class Known(Unary):
    reads_ignorance = True

    def evaluate(self, scope: Scope) -> Value:
        value = self.operand.evaluate(scope)
        if type(value) is list:
            return all(isinstance(end, str) or math.isfinite(end) for end in value)
        return value is not None and not isinstance(value, OneOf) and not getattr(value, "undecided", ())


class Possible(Unary):
    reads_ignorance = True

    def evaluate(self, scope: Scope) -> Value:
        return self.operand.evaluate(scope) is not False


@dataclass(frozen=True, slots=True)
class Junction(Expression):
    """`or` when one true operand decides it, `and` when one false operand does."""

    deciding: bool
    operands: tuple[Expression, ...]

    def parts(self) -> tuple[Expression, ...]:
        return self.operands

    def evaluate(self, scope: Scope) -> Value:
        result: bool | None = not self.deciding
        for operand in self.operands:
            value = operand.evaluate(scope)
            if value is self.deciding:
                return value
            if value is None:
                result = None
        return result


@dataclass(frozen=True, slots=True)
class Binary(Expression):
    symbol: str
    left: Expression
    right: Expression

    def parts(self) -> tuple[Expression, ...]:
        return (self.left, self.right)


def _is_same_text(one: Value, other: Value) -> bool:
    """The user's own words come with any capitals."""
    return type(one) is type(other) is str and one.casefold() == other.casefold()


class Equal(Binary):
    def evaluate(self, scope: Scope) -> Value:
        left, right = self.left.evaluate(scope), self.right.evaluate(scope)
        if left is None or right is None:
            return None
        if is_exact(left) and is_exact(right):
            return left == right or _is_same_text(left, right)
        if isinstance(left, list) or isinstance(right, list):
            (low, high), (other_low, other_high) = bounds(left), bounds(right)
            return False if high < other_low or other_high < low else None
        return False if set(_options(left)).isdisjoint(_options(right)) else None


class Contains(Binary):
    """`"x" in choices`."""

    def evaluate(self, scope: Scope) -> Value:
        member, selection = self.left.evaluate(scope), self.right.evaluate(scope)
        if selection is None or not is_exact(member) or member in selection.undecided:
            return None
        return any(member == each or _is_same_text(member, each) for each in selection)


class Less(Binary):
    """`<` or `<=`; the parser turns the other two round."""

    def evaluate(self, scope: Scope) -> Value:
        left, right = self.left.evaluate(scope), self.right.evaluate(scope)
        if left is None or right is None:
            return None
        holds = operator.lt if self.symbol == "<" else operator.le
        if not isinstance(left, list) and not isinstance(right, list):
            return holds(left, right)
        (low, high), (other_low, other_high) = bounds(left), bounds(right)
        if holds(high, other_low):
            return True
        return None if holds(low, other_high) else False


# Authors mean decimals, in which 100 * 1.1 is 110. A quotient keeps more digits, so that 1 / 3 * 3 rounds to 1.
_DECIMALS = Context(prec=15, traps=[])
_ARITHMETIC: dict[str, Callable[[Decimal, Decimal], Decimal]] = {
    "+": _DECIMALS.add,
    "-": _DECIMALS.subtract,
    "*": _DECIMALS.multiply,
    "/": Context(prec=30, traps=[]).divide,
}
_WHOLE: dict[str, Callable[[int, int], int]] = {"+": operator.add, "-": operator.sub, "*": operator.mul}


def calculate(one: float, symbol: str, other: float) -> float:
    if type(one) is int and type(other) is int and symbol in _WHOLE:
        whole = _WHOLE[symbol](one, other)
        if abs(whole) < 2**63:
            return whole
    number = float(_ARITHMETIC[symbol](Decimal(str(one)), Decimal(str(other))))
    # An open-ended range times zero is zero.
    return 0 if symbol == "*" and math.isnan(number) else number


@dataclass(frozen=True, slots=True)
class Arithmetic(Expression):
    """Worked from left to right, with a symbol between each two operands."""

    symbols: tuple[str, ...]
    operands: tuple[Expression, ...]

    def parts(self) -> tuple[Expression, ...]:
        return self.operands

    def evaluate(self, scope: Scope) -> Value:
        left = self.operands[0].evaluate(scope)
        for symbol, operand in zip(self.symbols, self.operands[1:], strict=True):
            if left is None or (right := operand.evaluate(scope)) is None:
                return None
            low, high = bounds(right)
            if symbol == "/" and low <= 0 <= high:
                return None
            corners = [calculate(one, symbol, other) for one in set(bounds(left)) for other in {low, high}]
            left = None if any(map(math.isnan, corners)) else estimate(min(corners), max(corners))
        return left


def is_exact(value: Value) -> bool:
    if isinstance(value, Selection):
        return not value.undecided
    return value is not None and not isinstance(value, list | OneOf)


def bounds(number: Value) -> Bounds:
    return (number[0], number[1]) if isinstance(number, list) else (number, number)


def between(low: float, high: float) -> Value:
    return low if low == high else [low, high]


def estimate(low: float, high: float) -> Value:
    """A worked-out number. It is unknown if it could be anything, or is too large to hold."""
    return None if math.isinf(low) and math.isinf(high) else between(low, high)


def day_number(text: str) -> int | None:
    """None unless the text is a date written YYYY-MM-DD."""
    try:
        day = date.fromisoformat(text)
    except ValueError:
        return None
    return day.toordinal() if day.isoformat() == text else None


def _options(value: Value) -> tuple[Value, ...]:
    return value.options if isinstance(value, OneOf) else (value,)


@dataclass(frozen=True, slots=True)
class Conditional(Expression):
    """`then if test else otherwise`. While the test is unknown, so is anything that the two do not share."""

    then: Expression
    test: Expression
    otherwise: Expression

    def parts(self) -> tuple[Expression, ...]:
        return (self.test, self.then, self.otherwise)

    def evaluate(self, scope: Scope) -> Value:
        holds = self.test.evaluate(scope)
        if holds is not None:
            return (self.then if holds else self.otherwise).evaluate(scope)
        one, other = self.then.evaluate(scope), self.otherwise.evaluate(scope)
        if isinstance(one, Selection):
            return one if one == other and is_exact(one) and is_exact(other) else None
        if one is None or other is None or isinstance(one, bool | str | OneOf):
            return one if one == other else None
        return between(min(*bounds(one), *bounds(other)), max(*bounds(one), *bounds(other)))


@dataclass(frozen=True)
class Condition:
    """An expression as its author wrote it."""

    text: str
    expression: Expression
    place: Place

    @cached_property
    def names(self) -> list[str]:
        return self.expression.names()

    @cached_property
    def reads_ignorance(self) -> bool:
        """Whether it asks what is known, so that later answers can overturn it."""
        return any(part.reads_ignorance for part in self.expression.walk())
