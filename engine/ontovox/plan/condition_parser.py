"""Compiles the text of a condition into an expression."""

import re
from typing import NamedTuple

from ontovox.errors import OntovoxError, Place, unknown
from ontovox.plan.aggregates import AGGREGATES, BUILT_IN, Aggregate, Attribute, Call
from ontovox.plan.conditions import (
    Arithmetic,
    Conditional,
    Constant,
    Contains,
    Equal,
    Expression,
    Junction,
    Known,
    Less,
    Name,
    Not,
    Possible,
)
from ontovox.plan.templates import NAME_CHARACTER

MAX_DEPTH = 100
MAX_PARTS = 100_000
KEYWORDS = frozenset({"and", "or", "not", "in", "true", "false", "if", "else", "for"})
_IGNORANCE = {"known": Known, "possible": Possible}
FUNCTIONS = (*AGGREGATES, *BUILT_IN, *_IGNORANCE)

_TOKEN = re.compile(
    r"(?P<NUMBER>[0-9]{1,15}(?:\.[0-9]{1,15})?)"
    rf"|(?P<NAME>[^\W\d]{NAME_CHARACTER}*)"
    r"""|(?P<STRING>"[^"]*"|'[^']*'|\u201c[^\u201d]*\u201d|\u2018[^\u2019]*\u2019)|[<>=!]=|<>|\S"""
)
_SPELLINGS = {"=": "==", "<>": "!=", "\u2264": "<=", "\u2265": ">=", "\u2260": "!="}
_IF, _OR, _AND, _NOT, _COMPARE, _SUM, _PRODUCT, _ATOM = range(8)
"""How tightly each binds."""
_BINDING = {"if": _IF, "or": _OR, "and": _AND, "+": _SUM, "-": _SUM, "*": _PRODUCT, "/": _PRODUCT}
_BINDING |= dict.fromkeys(("<", "<=", ">", ">=", "==", "!=", "in", "not"), _COMPARE)
_TRUE = Constant(True)
_TOO_DEEP = f"the condition nests deeper than the limit of {MAX_DEPTH}"
_TOO_LONG = f"the condition has more than the limit of {MAX_PARTS:,} parts"


def parse_condition(text: str, place: Place | None = None) -> Expression:
    try:
        expression = _Parser(text).whole()
        _check_size(expression)
    except OntovoxError as error:
        raise OntovoxError(error.cause, place) from error
    return expression


def _check_size(expression: Expression) -> None:
    """A part counts each time that it is used, as `x` is twice in `1 < x < 2`."""
    waiting, size = [(expression, 1)], 1
    while waiting:
        node, depth = waiting.pop()
        size += len(parts := node.parts())
        if depth > MAX_DEPTH or size > MAX_PARTS:
            raise OntovoxError(_TOO_DEEP if depth > MAX_DEPTH else _TOO_LONG)
        waiting += [(part, depth + 1) for part in parts]


class _Token(NamedTuple):
    kind: str
    """NUMBER, NAME, STRING or END, or else the keyword or symbol itself."""
    text: str
    start: int


def _token(found: re.Match[str]) -> _Token:
    text = found[0]
    kind = text.lower() if text.lower() in KEYWORDS else found.lastgroup or _SPELLINGS.get(text, text)
    return _Token(kind, text, found.start())


class _Parser:
    """By precedence climbing. A parser generator would take longer to start than a plan takes to read."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._tokens = map(_token, _TOKEN.finditer(text))
        self._end = _Token("END", "", len(text))
        self._next = next(self._tokens, self._end)
        self._depth = self._size = 0

    def whole(self) -> Expression:
        expression = self._expression()
        self._expect("END")
        return expression

    def _take(self, *kinds: str) -> _Token | None:
        if (token := self._next).kind not in kinds:
            return None
        self._next = next(self._tokens, self._end)
        return token

    def _expect(self, *kinds: str) -> _Token:
        if token := self._take(*kinds):
            return token
        start = self._next.start
        where = f"unexpected {self._text[start : start + 20]!r} at column {start + 1}"
        where = "it ends too soon" if self._next is self._end else where
        raise OntovoxError(f"cannot read the condition {self._text[:80]!r}: {where}")

    def _expression(self, loosest: int = _IF) -> Expression:
        self._depth, self._size = self._depth + 1, self._size + 1
        # Each level of nesting may bring its own brackets.
        if self._depth > 2 * MAX_DEPTH or self._size > 2 * MAX_PARTS:
            raise OntovoxError(_TOO_DEEP if self._depth > 2 * MAX_DEPTH else _TOO_LONG)
        left: Expression
        if loosest <= _NOT and self._take("not"):
            left, above = Not(self._expression(_NOT)), _NOT
        else:
            left, above = self._atom(), _ATOM
        while loosest <= (binding := _BINDING.get(self._next.kind, -1)) < above:
            left, above = self._joined(left, binding), binding
        self._depth -= 1
        return left

    def _joined(self, first: Expression, binding: int) -> Expression:
        """What starts with `first`, and goes on with operators that bind alike."""
        if self._take("if"):
            test = self._expression(_OR)
            self._expect("else")
            return Conditional(first, test, self._expression())
        if self._next.kind in ("in", "not"):
            return Not(self._membership(first)) if self._take("not") else self._membership(first)
        symbols, operands = [], [first]
        while _BINDING.get(symbol := self._next.kind) == binding and symbol not in ("in", "not"):
            symbols.append(self._expect(symbol).kind)
            operands.append(self._expression(binding + 1))
        if binding == _COMPARE:
            links = tuple(map(_comparison, symbols, operands, operands[1:]))
            return links[0] if len(links) == 1 else Junction(False, links)
        if binding in (_OR, _AND):
            return Junction(binding == _OR, tuple(operands))
        return Arithmetic(tuple(symbols), tuple(operands))

    def _membership(self, value: Expression) -> Expression:
        self._expect("in")
        if not self._take("["):
            return Contains("in", value, self._reference(self._expect("NAME")))
        options = self._listed(self._expression(_SUM), _SUM, "]")
        return Junction(True, tuple(Equal("==", value, option) for option in options))

    def _listed(self, first: Expression, loosest: int, closing: str) -> tuple[Expression, ...]:
        entries = [first]
        while self._expect(",", closing).kind == ",":
            entries.append(self._expression(loosest))
        return tuple(entries)

    def _atom(self) -> Expression:
        token = self._expect("NAME", "NUMBER", "STRING", "true", "false", "-", "(")
        match token.kind:
            case "NAME":
                return self._call(token.text) if self._take("(") else self._reference(token)
            case "NUMBER":
                return Constant(float(token.text) if "." in token.text else int(token.text))
            case "STRING":
                return Constant(token.text[1:-1])
            case "-":
                return _negative(self._expression(_ATOM))
            case "(":
                inside = self._expression()
                self._expect(")")
                return inside
        return Constant(token.kind == "true")

    def _reference(self, name: _Token) -> Expression:
        return Attribute(name.text, self._expect("NAME").text) if self._take(".") else Name(name.text)

    def _call(self, function: str) -> Expression:
        if self._take(")"):
            return _called(function, ())
        first = self._expression()
        if not self._take("for"):
            return _called(function, self._listed(first, _IF, ")"))
        member = self._expect("NAME").text
        self._expect("in")
        source = self._reference(self._expect("NAME"))
        test = self._expression(_OR) if self._take("if") else _TRUE
        self._expect(")")
        if function.lower() not in AGGREGATES:
            raise OntovoxError(unknown("function", function, AGGREGATES))
        return Aggregate(function.lower(), first, member, source, test)


def _comparison(symbol: str, left: Expression, right: Expression) -> Expression:
    if symbol in ("==", "!="):
        return Equal(symbol, left, right) if symbol == "==" else Not(Equal(symbol, left, right))
    return Less(symbol, left, right) if symbol[0] == "<" else Less(symbol.replace(">", "<"), right, left)


def _negative(operand: Expression) -> Expression:
    if isinstance(operand, Constant) and type(operand.value) in (int, float):
        return Constant(-operand.value)
    return Arithmetic(("-",), (Constant(0), operand))


def _called(function: str, arguments: tuple[Expression, ...]) -> Expression:
    name = function.lower()
    if name in (*_IGNORANCE, "count") and len(arguments) != 1:
        raise OntovoxError(f"{name}() takes one argument")
    if name == "count":
        return Aggregate(name, _TRUE, "", arguments[0], _TRUE)
    if name in AGGREGATES:
        raise OntovoxError(f"write it as {name}(... for member in collection)")
    if name in _IGNORANCE:
        return _IGNORANCE[name](arguments[0])
    return Call(name if name in BUILT_IN else function, arguments)
