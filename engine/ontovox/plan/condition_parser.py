"""Compiles the text of a condition into an expression."""

from functools import cache
from typing import cast

from lark import Lark, Token, Transformer, UnexpectedInput, v_args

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

MAX_DEPTH = 100
KEYWORDS = frozenset({"and", "or", "not", "in", "true", "false", "if", "else", "for"})

_GRAMMAR = r"""
?start: choosing
?choosing: either (_IF either _ELSE choosing)?
?either: both (_OR both)*
?both: negation (_AND negation)*
?negation: _NOT negation -> negate | comparison
?comparison: sum (COMPARE sum)* | sum _IN among -> member | sum _NOT _IN among -> outsider
?among: options | reference
options: "[" sum ("," sum)* "]"
?sum: sum (PLUS | MINUS) product -> arithmetic | product
?product: product TIMES atom -> arithmetic | atom
?atom: NUMBER -> number | STRING -> string | TRUTH -> truth | MINUS atom -> minus
     | reference | NAME "(" (choosing ("," choosing)*)? ")" -> call | "(" choosing ")"
     | NAME "(" choosing _FOR NAME _IN reference [_IF either] ")" -> aggregate
reference: NAME ["." NAME]
_IF.2: /if\b/i
_ELSE.2: /else\b/i
_FOR.2: /for\b/i
_OR.2: /or\b/i
_AND.2: /and\b/i
_NOT.2: /not\b/i
_IN.2: /in\b/i
TRUTH.2: /(true|false)\b/i
COMPARE: /[<>=!]=|<>|[<>=\u2264\u2265\u2260]/
PLUS: "+"
MINUS: "-"
TIMES: "*" | "/"
NAME: /[^\W\d]\w*/
NUMBER: /[0-9]{1,15}(\.[0-9]{1,15})?/
STRING: /"[^"]*"|'[^']*'|\u201c[^\u201d]*\u201d|\u2018[^\u2019]*\u2019/
%ignore /\s+/
"""

_FUNCTIONS = {"known": Known, "possible": Possible}
_TRUE = Constant(True)
_SPELLINGS = {"=": "==", "<>": "!=", "\u2264": "<=", "\u2265": ">=", "\u2260": "!="}


def _compare(symbol: str, left: Expression, right: Expression) -> Expression:
    symbol = _SPELLINGS.get(symbol, symbol)
    if symbol in ("==", "!="):
        return Equal(symbol, left, right) if symbol == "==" else Not(Equal(symbol, left, right))
    return Less(symbol, left, right) if symbol[0] == "<" else Less(symbol.replace(">", "<"), right, left)


@v_args(inline=True)
class _Compiler(Transformer[Token, Expression]):
    def either(self, *operands: Expression) -> Expression:
        return Junction(True, operands)

    def both(self, *operands: Expression) -> Expression:
        return Junction(False, operands)

    def negate(self, operand: Expression) -> Expression:
        return Not(operand)

    def comparison(self, *chain: Expression) -> Expression:
        links = tuple(_compare(str(chain[i]), chain[i - 1], chain[i + 1]) for i in range(1, len(chain), 2))
        return links[0] if len(links) == 1 else Junction(False, links)

    def options(self, *options: Expression) -> tuple[Expression, ...]:
        return options

    def member(self, value: Expression, options: tuple[Expression, ...] | Expression) -> Expression:
        if isinstance(options, Expression):
            return Contains("in", value, options)
        return Junction(True, tuple(Equal("==", value, option) for option in options))

    def outsider(self, value: Expression, options: tuple[Expression, ...] | Expression) -> Expression:
        return Not(self.member(value, options))

    def arithmetic(self, left: Expression, symbol: Token, right: Expression) -> Expression:
        return Arithmetic(str(symbol), left, right)

    def minus(self, _: Token, operand: Expression) -> Expression:
        if isinstance(operand, Constant) and type(operand.value) in (int, float):
            return Constant(-operand.value)
        return Arithmetic("-", Constant(0), operand)

    def number(self, token: Token) -> Expression:
        return Constant(float(token) if "." in token else int(token))

    def string(self, token: Token) -> Expression:
        return Constant(token[1:-1])

    def truth(self, token: Token) -> Expression:
        return Constant(token.lower() == "true")

    def reference(self, name: Token, attribute: Token | None) -> Expression:
        return Attribute(str(name), str(attribute)) if attribute else Name(str(name))

    def choosing(self, then: Expression, test: Expression, otherwise: Expression) -> Expression:
        return Conditional(then, test, otherwise)

    def call(self, function: Token, *arguments: Expression) -> Expression:
        name = function.lower()
        if name in (*_FUNCTIONS, "count") and len(arguments) != 1:
            raise OntovoxError(f"{name}() takes one argument")
        if name == "count":
            return Aggregate(name, _TRUE, "_", arguments[0], _TRUE)
        if name in AGGREGATES:
            raise OntovoxError(f"write it as {name}(... for member in collection)")
        if name in _FUNCTIONS:
            return _FUNCTIONS[name](arguments[0])
        return Call(name if name in BUILT_IN else str(function), arguments)

    def aggregate(
        self, function: Token, element: Expression, member: Token, source: Expression, filter: Expression | None
    ) -> Expression:
        if function.lower() not in AGGREGATES:
            raise OntovoxError(unknown("function", function, AGGREGATES))
        return Aggregate(function.lower(), element, str(member), source, filter or _TRUE)


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr", transformer=_Compiler())


def parse_condition(text: str, place: Place | None = None) -> Expression:
    try:
        expression = cast(Expression, _parser().parse(text))
    except UnexpectedInput as error:
        at_end = getattr(getattr(error, "token", None), "type", "") == "$END"
        start = error.pos_in_stream or 0
        where = "it ends too soon" if at_end else f"unexpected {text[start : start + 20]!r} at column {start + 1}"
        raise OntovoxError(f"cannot read the condition {text[:80]!r}: {where}", place) from error
    except OntovoxError as error:
        raise OntovoxError(error.cause, place) from error
    level = [expression]
    for _ in range(MAX_DEPTH):
        level = [part for node in level for part in node.parts()]
    if level:
        raise OntovoxError(f"the condition nests deeper than the limit of {MAX_DEPTH}", place)
    return expression
