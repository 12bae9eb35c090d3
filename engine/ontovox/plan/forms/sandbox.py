"""Runs fhirpathpy within limits. FHIRPath has no function that reaches a file or the network."""

import re
import time
from collections.abc import Callable, Iterator, Mapping
from decimal import Decimal
from functools import lru_cache, wraps
from typing import Any

from ontovox.errors import OntovoxError, needs
from ontovox.plan.clock import today
from ontovox.plan.forms.outline import ITEM_WEIGHT, ORDINAL_VALUE

with needs("fhir"):
    from antlr4 import CommonTokenStream, InputStream, ParseTreeWalker, Token
    from antlr4.error.ErrorListener import ErrorListener
    from fhirpathpy.engine import do_eval
    from fhirpathpy.engine.invocations import invocation_registry
    from fhirpathpy.engine.nodes import FP_DateTime, ResourceNode
    from fhirpathpy.engine.util import get_data
    from fhirpathpy.models import models
    from fhirpathpy.parser.ASTPathListener import ASTPathListener
    from fhirpathpy.parser.generated.FHIRPathLexer import FHIRPathLexer
    from fhirpathpy.parser.generated.FHIRPathParser import FHIRPathParser

Tree = dict[str, Any]

MAX_CHARACTERS = 20_000
MAX_SECONDS = 0.25
"""With as much again for each 2,000 characters, so that a long sum has time on a slow machine."""
MAX_LENGTH = 5_000
"""Of any list or text that an expression makes."""
_LARGEST, _MOST_DIGITS, _LONGEST_MATCHED = 10**100, 100, 200
_WRAPPERS = ("TermExpression", "ParenthesizedTerm")


class _Refusing(ErrorListener):  # type: ignore[misc]
    def syntaxError(self, recognizer: Any, symbol: Any, line: int, column: int, message: str, error: Any) -> None:
        raise OntovoxError(f"not valid FHIRPath at column {column + 1}")


@lru_cache(maxsize=1024)
def parsed(text: str) -> Tree:
    """The library's own `parse` passes over mistakes, and would evaluate what is left."""
    if len(text) > MAX_CHARACTERS:
        raise OntovoxError(f"the FHIRPath is longer than the limit of {MAX_CHARACTERS:,} characters")
    lexer = FHIRPathLexer(InputStream(text))
    parser, listener = FHIRPathParser(CommonTokenStream(lexer)), ASTPathListener()
    for stage in (lexer, parser):
        stage.removeErrorListeners()
        stage.addErrorListener(_Refusing())
    try:
        ParseTreeWalker().walk(listener, parser.expression())
    except RecursionError as error:
        raise OntovoxError("the FHIRPath is nested too deeply") from error
    if (rest := parser.getCurrentToken()).type != Token.EOF:
        raise OntovoxError(f"not valid FHIRPath at column {rest.column + 1}")
    tree: Tree = listener.parentStack[0]["children"][0]
    return tree


def nodes(tree: Tree) -> Iterator[Tree]:
    waiting = [tree]
    while waiting:
        yield (node := waiting.pop())
        waiting += reversed(node.get("children", ()))


def conjuncts(tree: Tree) -> list[Tree]:
    """The operands of an `and`, or else the expression itself."""
    if tree["type"] == "AndExpression" or (tree["type"] in _WRAPPERS and _is_bracketed(tree)):
        return [part for child in tree["children"] for part in conjuncts(child)]
    return [tree]


def _is_bracketed(tree: Tree) -> bool:
    return "ParenthesizedTerm" in (tree["type"], tree["children"][0]["type"])


class Session:
    """One allowance of processor time, for an expression and its variables."""

    def __init__(self, variables: Mapping[str, Any], characters: int) -> None:
        self.variables = {"ucum": "http://unitsofmeasure.org", **variables}
        self._deadline = time.thread_time() + MAX_SECONDS * (1 + characters / 2_000)

    def run(self, tree: Tree, focus: list[Any]) -> list[Any]:
        """The results keep their FHIR types, so that they can be a variable or a focus."""
        context: dict[str, Any] = {
            "dataRoot": focus,
            "vars": self.variables | {"context": focus},
            "model": models["r4"],
        }
        context |= {"userInvocationTable": _FUNCTIONS, "traceFn": lambda *_: None, "deadline": self._deadline}
        try:
            return list(do_eval(context, focus, tree))
        except OntovoxError:
            raise
        except Exception as error:  # The library raises plain Exceptions.
            raise OntovoxError(f"fhirpathpy refuses it: {str(error)[:80]}") from error


def plain(results: list[Any]) -> list[Any]:
    return list(map(get_data, results))


def _limited(function: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(function)
    def call(context: dict[str, Any], *arguments: Any) -> Any:
        if time.thread_time() > context["deadline"]:
            raise OntovoxError("it runs past its time limit")
        result = function(context, *arguments)
        if _is_too_large(result) or (isinstance(result, list) and any(map(_is_too_large, result[:2]))):
            raise OntovoxError(f"it makes a huge number, or a list or text longer than the limit of {MAX_LENGTH:,}")
        return result

    return call


def _is_too_large(value: Any) -> bool:
    if isinstance(value, list | str):
        return len(value) > MAX_LENGTH
    return isinstance(value, int | Decimal) and not -_LARGEST <= value <= _LARGEST


def _with_small_argument(name: str) -> Callable[..., Any]:
    def call(context: Any, values: Any, argument: Any = 0) -> Any:
        if argument != [] and abs(argument) > _MOST_DIGITS:
            raise OntovoxError(f"{name}() takes at most {_MOST_DIGITS}")
        return invocation_registry[name]["fn"](context, values, argument)

    return call


def _with_simple_pattern(name: str) -> Callable[..., Any]:
    """A match cannot be interrupted, so only those that are sure to end soon are begun."""

    def call(context: Any, values: Any, pattern: Any, *rest: Any) -> Any:
        text = str(pattern or "")
        is_simple = len(re.findall(r"[*+?{]", text)) <= 2 and text.count("(") <= 2 and not re.search(r"\)[*+{]", text)
        if not is_simple or any(len(str(each)) > _LONGEST_MATCHED for each in (text, *plain(values))):
            raise OntovoxError(f"{name}() takes only a short text, and a pattern with at most two repeats")
        return invocation_registry[name]["fn"](context, values, pattern, *rest)

    return call


def _weights(context: Any, values: list[Any]) -> list[Any]:
    holders = (each.get("valueCoding", each) for each in plain(values) if isinstance(each, Mapping))
    found = (extension for holder in holders for extension in holder.get("extension", ()))
    return [Decimal(str(each["valueDecimal"])) for each in found if each["url"] in (ORDINAL_VALUE, ITEM_WEIGHT)]


def _has_value(context: Any, values: list[Any]) -> bool:
    return len(values) == 1 and not isinstance(get_data(values[0]), Mapping)


def _union(context: Any, one: list[Any], other: list[Any]) -> Any:
    """The library's forgets the types of elements, after which `answer.value` finds nothing."""
    if all(isinstance(each, ResourceNode) and isinstance(each.data, Mapping) for each in one + other):
        return list(dict.fromkeys(one + other))
    return invocation_registry["|"]["fn"](context, one, other)


_OWN: dict[str, Callable[..., Any]] = {
    **dict.fromkeys(("|", "union"), _union),
    **{name: _with_small_argument(name) for name in ("power", "round")},
    **{name: _with_simple_pattern(name) for name in ("matches", "replaceMatches")},
    **dict.fromkeys(("weight", "ordinal"), _weights),
    "hasValue": _has_value,
    "today": lambda *_: FP_DateTime(today().isoformat()),
}
_FUNCTIONS = {
    name: invocation_registry.get(name, {}) | {"fn": _limited(_OWN.get(name) or invocation_registry[name]["fn"])}
    for name in invocation_registry.keys() | _OWN.keys()
}
_FUNCTIONS["round"]["arity"] = {0: [], 1: ["Number"]}
