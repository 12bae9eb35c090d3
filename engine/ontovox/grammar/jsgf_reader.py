"""Reads JSGF into grammar trees."""

from functools import cache
from pathlib import Path

from lark import Lark, Token, Transformer, UnexpectedInput, v_args

from ontovox.errors import OntovoxError, Place
from ontovox.files import read_text
from ontovox.grammar.tree import NULL, VOID, Node, Reference, Tagged, Words, choice, repeat, sequence

MAX_MEGABYTES = 20

_GRAMMAR = r"""
start: _HEADER _NAME rule*
rule: "public"? RULE "=" choice ";"
?choice: sequence ("|" sequence)*
?sequence: item+
?item: WORDS -> words | RULE -> reference | "(" choice ")" | "[" choice "]" -> optional
     | item "*" -> any_number | item "+" -> some | item TAG -> tagged
_HEADER: /#JSGF[^;]*;/
_NAME: /grammar\s+[^;]+;/
RULE: /<[^<>\s]+>/
TAG: /\{[^}]*\}/
WORDS: /"[^"]*"|[^\s;=|*+<>()\[\]{}\/"]+/
%ignore /\s+|\/\/[^\n]*/
"""


@v_args(inline=True)
class _Builder(Transformer[Token, dict[str, Node]]):
    def start(self, *rules: tuple[str, Node]) -> dict[str, Node]:
        return dict(rules)

    def rule(self, name: Token, body: Node) -> tuple[str, Node]:
        return name[1:-1], body

    def choice(self, *options: Node) -> Node:
        return choice(options)

    def sequence(self, *parts: Node) -> Node:
        if all(isinstance(part, Words) for part in parts):
            return Words(tuple(word for part in parts if isinstance(part, Words) for word in part.words))
        return sequence(parts)

    def words(self, token: Token) -> Node:
        return Words(tuple(token.strip('"').split()))

    def reference(self, name: Token) -> Node:
        return NULL if name == "<NULL>" else VOID if name == "<VOID>" else Reference(name[1:-1])

    def optional(self, body: Node) -> Node:
        return repeat(body, 0, 1)

    def any_number(self, body: Node) -> Node:
        return repeat(body, 0, None)

    def some(self, body: Node) -> Node:
        return repeat(body, 1, None)

    def tagged(self, body: Node, tag: Token) -> Node:
        return Tagged(body, tag[1:-1].strip())


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr", transformer=_Builder())


def read_jsgf(path: Path) -> dict[str, Node]:
    try:
        rules = _parser().parse(read_text(path, MAX_MEGABYTES))
    except UnexpectedInput as error:
        raise OntovoxError(f"not valid JSGF at column {error.column}", Place(path, error.line)) from error
    assert isinstance(rules, dict)
    return rules
