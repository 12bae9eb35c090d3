"""Runs fhirpathpy within limits. FHIRPath has no function that reaches a file or the network."""

import re
import time
from collections.abc import Callable, Iterator, Mapping
from decimal import Decimal
from functools import lru_cache, wraps
from typing import Any

from ontovox.errors import OntovoxError, needs
from ontovox.plan.forms.functions import FUNCTIONS, plain
from ontovox.plan.forms.response import UCUM

with needs("fhir"):
    from antlr4 import CommonTokenStream, InputStream, ParseTreeWalker, Token
    from antlr4.error.ErrorListener import ErrorListener
    from fhirpathpy.engine import do_eval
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
_ZERO = {"type": "NumberLiteral", "text": "0", "terminalNodeText": ["0"]}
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
    for node in nodes(tree):
        if node["type"] == "PolarityExpression" and "QuantityLiteral" not in (each["type"] for each in nodes(node)):
            # The library can put no sign on a value from a resource, but can subtract it.
            node.update(type="AdditiveExpression", children=[_ZERO, *node["children"]])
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

    def __init__(self, variables: Mapping[str, Any], characters: int, functions: Mapping[str, Any] | None) -> None:
        self._functions = functions or LIMITED
        self.variables = {"ucum": UCUM, **variables}
        self._deadline = time.thread_time() + MAX_SECONDS * (1 + characters / 2_000)

    def run(self, tree: Tree, focus: list[Any]) -> list[Any]:
        """The results keep their FHIR types, so that they can be a variable or a focus."""
        context: dict[str, Any] = {
            "dataRoot": focus,
            "vars": self.variables | {"context": focus},
            "model": models["r4"],
            "userInvocationTable": self._functions,
            "traceFn": lambda *_: None,
            "deadline": self._deadline,
            "$this": focus,
        }
        try:
            return list(do_eval(context, focus, tree))
        except OntovoxError:
            raise
        except Exception as error:  # The library raises plain Exceptions.
            raise OntovoxError(f"fhirpathpy refuses it: {str(error)[:80]}") from error


def _limited(function: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(function)
    def call(context: dict[str, Any], *arguments: Any) -> Any:
        if time.thread_time() > context["deadline"]:
            raise OntovoxError("it runs past its time limit")
        # The library leaves these at the last element of a `where`, from which later arguments would then start.
        outer = {name: context.get(name) for name in ("$this", "$index")}
        result = function(context, *arguments)
        context.update(outer)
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
        return FUNCTIONS[name]["fn"](context, values, argument)

    return call


def _with_simple_pattern(name: str) -> Callable[..., Any]:
    """A match cannot be interrupted, so only those that are sure to end soon are begun."""

    def call(context: Any, values: Any, pattern: Any, *rest: Any) -> Any:
        text = str(pattern or "")
        repeats = len(re.findall(r"[*+?{]", text))
        is_simple = repeats <= 2 and text.count("(") <= 2 and not re.search(r"\)[*+{]", text)
        longest = _LONGEST_MATCHED if repeats > 1 else MAX_LENGTH
        if not is_simple or len(text) > _LONGEST_MATCHED or any(len(str(each)) > longest for each in plain(values)):
            raise OntovoxError(f"{name}() takes only a short text, and a pattern with at most two repeats")
        return FUNCTIONS[name]["fn"](context, values, pattern, *rest)

    return call


_GUARDED = {
    **{name: _with_small_argument(name) for name in ("power", "round")},
    **{name: _with_simple_pattern(name) for name in ("matches", "replaceMatches")},
}
LIMITED = {name: entry | {"fn": _limited(_GUARDED.get(name, entry["fn"]))} for name, entry in FUNCTIONS.items()}
