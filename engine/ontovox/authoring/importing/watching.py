"""Notes every value that an expression looks at, so that no threshold, branch or empty operand can hide an answer."""

from contextlib import suppress
from typing import Any

from ontovox.plan.forms.functions import Function, is_true, plain
from ontovox.plan.forms.sandbox import LIMITED

# These only pass on part of what they are given, to be looked at later or not at all.
_PASSING = {
    *("children", "descendants", "extension", "ofType", "as", "asOp", "weight", "ordinal"),
    *("|", "union", "combine", "distinct", "first", "last", "tail", "skip", "take", "trace"),
}


def watching(seen: list[Any]) -> dict[str, dict[str, Any]]:
    """A table of functions that add to `seen`."""
    return {
        name: entry
        if name in _PASSING
        else {key: part for key, part in entry.items() if key != "nullable"} | {"fn": _watched(name, entry, seen)}
        for name, entry in LIMITED.items()
    }


def _watched(name: str, entry: dict[str, Any], seen: list[Any]) -> Function:
    def call(context: dict[str, Any], *arguments: Any) -> Any:
        if name == "iif":
            test, *branches = (_tried(part, arguments[0]) for part in arguments[1:])
            seen.extend(map(plain, (test, *branches)))
            return branches[0] if is_true(test) else branches[1] if branches[1:] else []
        if not any(map(callable, arguments)):
            seen.extend(plain(each) if isinstance(each, list) else each for each in arguments)
        found = [] if "nullable" in entry and [] in arguments else entry["fn"](context, *arguments)
        if isinstance(found, bool):
            seen.append(found)
        return found

    return call


def _tried(part: Function, values: list[Any]) -> list[Any]:
    with suppress(Exception):  # A branch that is not taken may fail, and the library raises plain Exceptions.
        return list(part(values))
    return []
