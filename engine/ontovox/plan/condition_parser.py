"""Compiles the text of a condition into an expression, within limits."""

from collections.abc import Iterable
from dataclasses import fields, replace
from typing import Any

from ontovox.errors import OntovoxError, Place
from ontovox.plan.aggregates import AGGREGATES, BUILT_IN, Aggregate, Attribute
from ontovox.plan.conditions import Equal, Expression, Junction, Less, Name, Not

MAX_DEPTH = 100
MAX_PARTS = 100_000
KEYWORDS = frozenset({"and", "or", "not", "in", "true", "false", "if", "else", "for"})
FUNCTIONS = (*AGGREGATES, *BUILT_IN, "known", "possible")

_TOKENS_TO_A_PART = 6
"""As in `(member.age) +`."""
_TOO_DEEP = f"the condition nests deeper than the limit of {MAX_DEPTH}"
_TOO_LONG = f"the condition has more than the limit of {MAX_PARTS:,} parts"


def parse_condition(text: str, place: Place | None = None) -> Expression:
    # Imported here, so that only a plan with conditions waits for lark.
    from ontovox.plan.condition_grammar import parse

    try:
        expression = parse(text, _check_tokens)
        _check_size(expression)
    except OntovoxError as error:
        raise OntovoxError(error.cause, place) from error
    return _with_details(expression, frozenset()) if "." in text else expression


def _with_details(node: Any, members: frozenset[str]) -> Any:
    """Outside a `for` that names it, the `rash` of `rash.size` is a finding. What is absent has no size to compare."""
    if isinstance(node, tuple):
        return tuple(_with_details(part, members) for part in node)
    if isinstance(node, Attribute):
        return node if node.member in members else Name(f"{node.member}.{node.name}")
    if not (isinstance(node, Expression) and node.parts()):
        return node
    members |= {node.member} if isinstance(node, Aggregate) else set()
    compared = node.operand if isinstance(node, Not) and getattr(node.operand, "symbol", "") == "!=" else node
    own = (part for part in compared.parts() if isinstance(part, Attribute) and part.member not in members)
    findings = [Name(part.member) for part in own] if isinstance(compared, Less | Equal) else []
    node = replace(node, **{each.name: _with_details(getattr(node, each.name), members) for each in fields(node)})
    return Junction(False, (*findings, node)) if findings else node


def _check_tokens(tokens: Iterable[str]) -> None:
    """Stops a text that is far too large while it is being read. Each level of nesting may bring its own brackets."""
    brackets = 0
    for count, token in enumerate(tokens, 1):
        brackets += (token == "(") - (token == ")")
        if brackets >= 2 * MAX_DEPTH:
            raise OntovoxError(_TOO_DEEP)
        if count > _TOKENS_TO_A_PART * MAX_PARTS:
            raise OntovoxError(_TOO_LONG)


def _check_size(expression: Expression) -> None:
    """A part counts each time that it is used, as `x` is twice in `1 < x < 2`."""
    waiting, size = [(expression, 1)], 1
    while waiting:
        node, depth = waiting.pop()
        size += len(parts := node.parts())
        if depth > MAX_DEPTH or size > MAX_PARTS:
            raise OntovoxError(_TOO_DEEP if depth > MAX_DEPTH else _TOO_LONG)
        waiting += [(part, depth + 1) for part in parts]
