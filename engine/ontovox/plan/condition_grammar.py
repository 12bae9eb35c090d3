"""The grammar of conditions, and the expression that each of its rules makes."""

from collections.abc import Callable, Iterable
from typing import Any, cast

from lark import Lark, Token, Transformer, UnexpectedInput, UnexpectedToken, v_args

from ontovox.errors import OntovoxError, unknown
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
from ontovox.plan.scales import SCORE, Score
from ontovox.plan.templates import NAME_CHARACTER

# From the loosest binding to the tightest. A rule marked `?` makes nothing of its own when it has only one part.
_GRAMMAR = r"""
?condition: either ("if"i either "else"i condition)?
?either: both ("or"i both)*
?both: negation ("and"i negation)*
?negation: "not"i negation -> opposite
         | comparison
?comparison: sum (COMPARE sum)*
           | sum "in"i among -> member
           | sum "not"i "in"i among -> outsider
?sum: product ((PLUS | MINUS) product)*
?product: atom (TIMES atom)*
?atom: NUMBER -> number
     | STRING -> string
     | "true"i -> true
     | "false"i -> false
     | "-" atom -> negative
     | "(" condition ")"
     | NAME "(" (condition ("," condition)*)? ")" -> call
     | NAME "(" condition "for"i NAME "in"i reference ["if"i either] ")" -> aggregate
     | reference
?among: "[" sum ("," sum)* "]" -> options
      | reference
reference: NAME ["." NAME]

COMPARE: /[<>=!]=|<>|[<>=≤≥≠]/
PLUS: "+"
MINUS: "-"
TIMES: /[*\/]/
NUMBER: /[0-9]{1,15}(\.[0-9]{1,15})?/
STRING: /"[^"]*"|'[^']*'|\u201c[^\u201d]*\u201d|\u2018[^\u2019]*\u2019/
NAME: /[^\W\d]NAME_CHARACTER*/
%ignore /\s+/
""".replace("NAME_CHARACTER", NAME_CHARACTER)

_SPELLINGS = {"=": "==", "<>": "!=", "≤": "<=", "≥": ">=", "≠": "!="}
_IGNORANCE = {"known": Known, "possible": Possible}
_TRUE = Constant(True)
_Among = tuple[Expression, ...] | Expression


@v_args(inline=True)
class _Builder(Transformer[Token, Expression]):
    def condition(self, then: Expression, test: Expression, otherwise: Expression) -> Expression:
        return Conditional(then, test, otherwise)

    def either(self, *operands: Expression) -> Expression:
        return Junction(True, operands)

    def both(self, *operands: Expression) -> Expression:
        return Junction(False, operands)

    def opposite(self, operand: Expression) -> Expression:
        return Not(operand)

    def comparison(self, *chain: Any) -> Expression:
        links = tuple(map(_link, chain[::2], map(str, chain[1::2]), chain[2::2]))
        return links[0] if len(links) == 1 else Junction(False, links)

    def member(self, value: Expression, among: _Among) -> Expression:
        if isinstance(among, Expression):
            return Contains("in", value, among)
        return Junction(True, tuple(Equal("==", value, option) for option in among))

    def outsider(self, value: Expression, among: _Among) -> Expression:
        return Not(self.member(value, among))

    def sum(self, *chain: Any) -> Expression:
        return Arithmetic(tuple(map(str, chain[1::2])), chain[::2])

    product = sum

    def number(self, digits: Token) -> Expression:
        return Constant(float(digits) if "." in digits else int(digits))

    def string(self, quoted: Token) -> Expression:
        return Constant(quoted[1:-1])

    def true(self) -> Expression:
        return Constant(True)

    def false(self) -> Expression:
        return Constant(False)

    def negative(self, operand: Expression) -> Expression:
        if isinstance(operand, Constant) and type(operand.value) in (int, float):
            return Constant(-operand.value)
        return Arithmetic(("-",), (Constant(0), operand))

    def call(self, function: Token, *arguments: Expression) -> Expression:
        name = function.lower()
        if name in (*_IGNORANCE, "count") and len(arguments) != 1:
            raise OntovoxError(f"{name}() takes one argument")
        if name == "count":
            return Aggregate(name, _TRUE, "", arguments[0], _TRUE)
        if name in AGGREGATES:
            raise OntovoxError(f"write it as {name}(... for member in collection)")
        if name in _IGNORANCE:
            return _IGNORANCE[name](arguments[0])
        if name == SCORE:
            return Score(str(function), arguments)
        return Call(name if name in BUILT_IN else str(function), arguments)

    def aggregate(
        self, function: Token, element: Expression, member: Token, source: Expression, test: Expression | None
    ) -> Expression:
        if function.lower() not in AGGREGATES:
            raise OntovoxError(unknown("function", str(function), AGGREGATES))
        return Aggregate(function.lower(), element, str(member), source, test or _TRUE)

    def options(self, *options: Expression) -> _Among:
        return options

    def reference(self, name: Token, attribute: Token | None) -> Expression:
        return Attribute(str(name), str(attribute)) if attribute else Name(str(name))


def _link(left: Expression, symbol: str, right: Expression) -> Expression:
    symbol = _SPELLINGS.get(symbol, symbol)
    if symbol in ("==", "!="):
        return Equal(symbol, left, right) if symbol == "==" else Not(Equal(symbol, left, right))
    return Less(symbol, left, right) if symbol[0] == "<" else Less(symbol.replace(">", "<"), right, left)


# The basic lexer takes a keyword as a keyword wherever it stands, so that `a and and` is an error.
_PARSER = Lark(_GRAMMAR, start="condition", parser="lalr", lexer="basic", transformer=_Builder())


def parse(text: str, watch: Callable[[Iterable[str]], None]) -> Expression:
    """`watch` goes through the tokens as they are read, and may raise an error to stop the reading."""
    reading: Any = _PARSER.parse_interactive(text)
    try:
        watch(reading.iter_parse())
        return cast(Expression, reading.feed_eof())
    except UnexpectedInput as error:
        start = error.pos_in_stream or 0
        ended = isinstance(error, UnexpectedToken) and error.token.type == "$END"
        where = "it ends too soon" if ended else f"unexpected {text[start : start + 20]!r} at column {start + 1}"
        raise OntovoxError(f"cannot read the condition {text[:80]!r}: {where}") from error
