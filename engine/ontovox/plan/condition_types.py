"""Checks that a condition's names exist and that its operands fit their operators."""

from collections import ChainMap
from collections.abc import MutableMapping

from ontovox.errors import Place, Problems, unknown
from ontovox.plan.aggregates import Aggregate, Attribute, Call
from ontovox.plan.condition_advice import (
    COLLECTION,
    DATE,
    DATE_ARITHMETIC,
    MEMBER,
    NUMBER,
    SEVERAL,
    TABLE,
    TEXT,
    TRUTH,
    Type,
    describe,
    to_compare,
    to_make,
)
from ontovox.plan.condition_parser import FUNCTIONS
from ontovox.plan.conditions import (
    Arithmetic,
    Conditional,
    Constant,
    Contains,
    Equal,
    Expression,
    Known,
    Less,
    Name,
    day_number,
)
from ontovox.plan.forms.calculating import Calculation
from ontovox.plan.genes.estimates import Figure
from ontovox.plan.members import SIDE
from ontovox.plan.scales import SCORE, Score

_GIVEN_KINDS = {"boolean": TRUTH, "text": TEXT, "date": DATE}
_DATE_FUNCTIONS = {
    "today": ((0,), DATE, DATE),
    "days_between": ((2,), DATE, NUMBER),
    "years_between": ((2,), DATE, NUMBER),
}


class TypeChecker:
    def __init__(self, types: MutableMapping[str, Type | None], problems: Problems) -> None:
        """A name typed None had a mistake of its own, and raises no more."""
        self._types = types
        self._problems = problems

    def expect(self, expression: Expression, kind: str, place: Place) -> Type | None:
        return self._require(expression, self.type_of(expression, place), kind, place)

    def value_type(self, expression: Expression, place: Place) -> Type | None:
        """The type of something that must be a value of its own."""
        found = self.type_of(expression, place)
        if found and found.kind in (COLLECTION, MEMBER, TABLE):
            self._problems.error(f"{describe(expression)} is {found.kind}, but a value is needed here", place)
            return None
        return found

    def _require(self, expression: Expression, found: Type | None, kind: str, place: Place) -> Type | None:
        if found and found.kind != kind:
            cause = f"{describe(expression)} is {found.noun}, but {kind} is needed here"
            self._problems.error(cause + to_make(kind, expression, found), place)
        return found

    def type_of(self, expression: Expression, place: Place) -> Type | None:
        match expression:
            case Constant():
                return _constant_type(expression)
            case Attribute():
                return self._attribute(expression, place)
            case Aggregate():
                return self._aggregate(expression, place)
            case Calculation():
                for part in expression.parts():
                    self.type_of(part, place)
                return Type(_GIVEN_KINDS.get(expression.formula.gives, NUMBER))
            case Figure():
                return Type(NUMBER)
            case Score() if getattr(self._types.get(expression.function), "kind", "") != TABLE:
                return self._score(expression, place)
            case Call():
                return self._call(expression, place)
            case Conditional():
                return self._conditional(expression, place)
            case Arithmetic():
                return self._arithmetic(expression, place)
            case Name(name=name):
                return self._name(name, place)
        self._check_test(expression, place)
        return Type(TRUTH)

    def _conditional(self, conditional: Conditional, place: Place) -> Type | None:
        self.expect(conditional.test, TRUTH, place)
        found, otherwise = self.value_type(conditional.then, place), conditional.otherwise
        other = self.expect(otherwise, found.kind, place) if found else self.value_type(otherwise, place)
        either = found or other
        return Type(either.kind, may_be_negative=_may_be_negative([found, other])) if either else None

    def _check_test(self, expression: Expression, place: Place) -> None:
        match expression:
            case Known(operand=operand):
                self.type_of(operand, place)
            case Contains(left=member, right=selection):
                self.expect(member, TEXT, place)
                found = self.expect(selection, SEVERAL, place)
                if found and found.values and isinstance(member, Constant) and member.value not in found.values:
                    self._problems.error(unknown("value", member.value, found.values), place)
            case Less():
                sides = [(side, self.type_of(side, place)) for side in expression.parts()]
                kinds = [found.kind for _, found in sides if found]
                for side, found in sides if len(kinds) == len(sides) else ():
                    self._require(side, found, DATE if DATE in kinds else NUMBER, place)
            case Equal():
                self._check_equality(expression, place)
            case _:
                for part in expression.parts():
                    self.expect(part, TRUTH, place)

    def _name(self, name: str, place: Place) -> Type | None:
        if name in self._types:
            return self._types[name]
        owner, _, part = name.partition(".")
        if part and not ((found := self._types.get(owner)) and found.kind == TRUTH):
            return self._attribute(Attribute(owner, part), place)
        details = [each for each in self._types if "." in each]
        self._problems.error(unknown("detail", name, details) if part else self._unknown_name(name), place)
        return None

    def _arithmetic(self, arithmetic: Arithmetic, place: Place) -> Type | None:
        operands = [self.type_of(part, place) for part in arithmetic.operands]
        if any(found and found.kind == DATE for found in operands):
            self._problems.error(DATE_ARITHMETIC, place)
            return None
        for part, found in zip(arithmetic.operands, operands, strict=True):
            self._require(part, found, NUMBER, place)
        return Type(NUMBER, may_be_negative="-" in arithmetic.symbols or _may_be_negative(operands))

    def _attribute(self, attribute: Attribute, place: Place) -> Type | None:
        member = self.expect(Name(attribute.member), MEMBER, place)
        if member and member.kind == MEMBER and attribute.name not in member.members:
            self._problems.error(unknown("member item", attribute.name, member.members), place)
        return member.members.get(attribute.name) if member else None

    def _aggregate(self, aggregate: Aggregate, place: Place) -> Type:
        source = self.type_of(aggregate.source, place)
        if source and source.kind == SEVERAL and not aggregate.member:
            return Type(NUMBER)
        self._require(aggregate.source, source, COLLECTION, place)
        member = Type(MEMBER, members=source.members) if source and source.kind == COLLECTION else None
        inner = TypeChecker(ChainMap({aggregate.member: member}, self._types), self._problems)
        inner.expect(aggregate.filter, TRUTH, place)
        sums = aggregate.function in ("sum", "best_side")
        if _may_be_negative([inner.expect(aggregate.element, NUMBER if sums else TRUTH, place)]):
            cause = "a sum's terms must never be negative; give the item a range from 0, or subtract two sums"
            self._problems.error(cause, place)
        if aggregate.function == "best_side" and member and SIDE not in member.members:
            self._problems.error("best_side() needs a collection whose members have a side", place)
        return Type(TRUTH if aggregate.function in ("any", "all") else NUMBER)

    def _score(self, total: Score, place: Place) -> Type:
        found = [self.type_of(argument, place) for argument in total.arguments]
        if not found:
            self._problems.error(f"{SCORE}() takes one or more items", place)
        for argument, kind in zip(total.arguments, found, strict=True):
            if kind and kind.kind not in (NUMBER, TRUTH) and kind.least_score is None:
                self._problems.error(f"{describe(argument)} is {kind.noun} with no `{SCORE}` on its values", place)
        below_zero = any(kind and (kind.least_score or 0) < 0 for kind in found)
        return Type(NUMBER, may_be_negative=below_zero or _may_be_negative(found))

    def _call(self, call: Call, place: Place) -> Type:
        if call.function in _DATE_FUNCTIONS or call.function == "round":
            counts, kind, result = _DATE_FUNCTIONS.get(call.function, ((1, 2), NUMBER, NUMBER))
            if len(call.arguments) not in counts:
                self._problems.error(f"{call.function}() takes {' or '.join(map(str, counts))} arguments", place)
            return Type(result, may_be_negative=_may_be_negative([self.expect(a, kind, place) for a in call.arguments]))
        if call.function in ("max", "min"):
            if not call.arguments:
                self._problems.error(f"{call.function}() takes one or more numbers", place)
            signs = [_may_be_negative([self.expect(argument, NUMBER, place)]) for argument in call.arguments]
            return Type(NUMBER, may_be_negative=all(signs) if call.function == "max" else any(signs))
        return self._table(call, place)

    def _table(self, call: Call, place: Place) -> Type:
        table = self._types.get(call.function)
        given = [self.type_of(argument, place) for argument in call.arguments]
        if not table or table.kind != TABLE:
            tables = [name for name, found in self._types.items() if found and found.kind == TABLE]
            if table or call.function not in self._types:
                self._problems.error(unknown("function", call.function, [*tables, *FUNCTIONS, SCORE]), place)
            return Type(NUMBER)
        if len(given) != len(table.values):
            self._problems.error(f"{call.function}() takes {', '.join(table.values)}", place)
        for column, found in zip(table.values, given, strict=False):
            tested = table.members.get(column)
            if found and tested and found.kind != tested.kind:
                self._problems.error(f"{call.function}() needs {tested.noun} for {column}, not {found.noun}", place)
            for value in tested.values if found and tested and found.values else ():
                if found and value not in found.values:
                    self._problems.error(
                        f"in the table {call.function}: {unknown('value', value, found.values)}", place
                    )
        return Type(NUMBER, may_be_negative=table.may_be_negative)

    def _is_unknown(self, expression: Expression) -> bool:
        return isinstance(expression, Name) and expression.name not in self._types

    def _unknown_name(self, name: str) -> str:
        if any(kind and name in kind.values for kind in self._types.values()):
            return f'unknown item {name!r}; did you mean the value "{name}", in quotes?'
        if name.lower() == "today":
            return f"unknown item {name!r}; did you mean today()?"
        return unknown("item", name, self._types)

    def _check_equality(self, equality: Equal, place: Place) -> None:
        one, other = equality.parts()
        left, right = (None if self._is_unknown(part) else self.type_of(part, place) for part in (one, other))
        for word, subject, own in ((one, other, right), (other, one, left)):
            if isinstance(word, Name) and self._is_unknown(word):
                advice = to_compare(subject, own, word, None) if own else ""
                cause = f"unknown item {word.name!r}{advice}" if advice else self._unknown_name(word.name)
                self._problems.error(cause, place)
        if not left or not right:
            return
        if left.kind != right.kind or left.kind in (SEVERAL, COLLECTION, MEMBER, TABLE):
            cause = f"cannot compare {describe(one)} ({left.noun}) with {describe(other)} ({right.noun})"
            advice = to_compare(one, left, other, right) or to_compare(other, right, one, left)
            self._problems.error(cause + advice, place)
            return
        for values, other_side in ((left.values, equality.right), (right.values, equality.left)):
            if values and isinstance(other_side, Constant) and other_side.value not in values:
                self._problems.error(unknown("value", other_side.value, values), place)


def _constant_type(constant: Constant) -> Type:
    if isinstance(value := constant.value, str):
        return Type(DATE if day_number(value) else TEXT)
    return Type(TRUTH) if isinstance(value, bool) else Type(NUMBER, may_be_negative=value < 0)


def _may_be_negative(types: list[Type | None]) -> bool:
    return any(found and found.may_be_negative for found in types)
