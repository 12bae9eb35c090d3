"""FHIRPath functions that fhirpathpy lacks, or in which it departs from the specification."""

from collections.abc import Callable, Mapping
from decimal import ROUND_HALF_UP, Context, Decimal
from typing import Any

from ontovox.errors import OntovoxError, needs
from ontovox.plan.clock import today
from ontovox.plan.forms.outline import ITEM_WEIGHT, ORDINAL_VALUE

with needs("fhir"):
    from fhirpathpy.engine.invocations import invocation_registry
    from fhirpathpy.engine.nodes import FP_DateTime, ResourceNode
    from fhirpathpy.engine.util import get_data, is_number

Function = Callable[..., Any]

_TRUSTED_DIGITS = Context(prec=22)
"""Fewer than a division keeps, so that 1 / 3 * 3 is 1."""
_LOGICAL = ("and", "or", "xor", "implies")
_OF_VALUES = (
    *("toBoolean", "convertsToBoolean", "convertsToInteger", "sum", "min", "max", "inOp", "containsOp"),
    *("exclude", "intersect", "subsetOf", "supersetOf", "isDistinct"),
)


def plain(results: list[Any]) -> list[Any]:
    return list(map(get_data, results))


def written(value: Any) -> str:
    """As `toString()` gives it."""
    if isinstance(value, bool):
        return str(value).lower()
    return f"{value.normalize() + 0:f}" if isinstance(value, Decimal) else str(value)


def is_true(values: list[Any]) -> bool:
    """As fhirpath.js, on which forms are tried, has it for `iif`. The library also takes 1."""
    return len(values) == 1 and get_data(values[0]) is True


def _truth(values: list[Any]) -> Any:
    """A lone value of another type is true. Nothing stays nothing."""
    if values[1:]:
        raise OntovoxError("it tests several values as one")
    return get_data(values[0]) is not False if values else []


def _library(name: str) -> Function:
    function: Function = invocation_registry[name]["fn"]
    return function


def _is_element(value: Any) -> bool:
    return isinstance(get_data(value), Mapping)


def _bare(values: list[Any]) -> list[Any]:
    """The library wraps what it finds in a resource, and many of its functions forget to unwrap it."""
    found = (each if _is_element(each) else get_data(each) for each in values)
    return [int(each) if isinstance(each, Decimal) and each == each.to_integral() else each for each in found]


def _of_values(name: str) -> Function:
    return lambda context, *lists: _library(name)(context, *map(_bare, lists))


def _logical(name: str) -> Function:
    return lambda context, one, other: _library(name)(context, _truth(one), _truth(other))


def _tidied(name: str) -> Function:
    def call(context: Any, one: Any, other: Any) -> Any:
        value = _library(name)(context, one, other)
        return _TRUSTED_DIGITS.plus(value) if isinstance(value, Decimal) else value

    return call


def _equal(context: Any, one: list[Any], other: list[Any]) -> Any:
    """The library's compares only the first of each, and takes true for 1."""
    pairs = list(zip(_bare(one), _bare(other), strict=False))
    if len(one) != len(other) or any(isinstance(left, bool) != isinstance(right, bool) for left, right in pairs):
        return False
    found = [_library("=")(context, [left], [right]) for left, right in pairs]
    return all(each[0] for each in found) if all(found) else []


def _unequal(context: Any, one: list[Any], other: list[Any]) -> Any:
    return [] if (found := _equal(context, one, other)) == [] else not found


def _where(context: Any, values: list[Any], test: Function) -> list[Any]:
    """The library's takes a `valueBoolean` of false for true."""
    kept = []
    for context["$index"], each in enumerate(values):
        if any(value is not False for value in plain(test(each))[:1]):
            kept.append(each)
    return kept


def _iif(context: Any, values: list[Any], test: Function, then: Function, otherwise: Function | None = None) -> Any:
    return then(values) if is_true(test(values)) else otherwise(values) if otherwise else []


def _round(context: Any, values: list[Any], places: Any = 0) -> Any:
    if not values:
        return []
    (number,) = plain(values)
    return Decimal(number).scaleb(places or 0).to_integral(ROUND_HALF_UP).scaleb(-(places or 0))


def _power(context: Any, values: list[Any], exponent: Any) -> Any:
    (number,) = plain(values)
    return [] if number < 0 and exponent % 1 else Decimal(number) ** Decimal(exponent)


def _divide(context: Any, one: Any, other: Any) -> Any:
    return Decimal(one) / Decimal(other) if other else []


def _to_integer(context: Any, values: list[Any]) -> Any:
    return int(value) if is_number(value := _library("toInteger")(context, values)) else value


def _replace(context: Any, values: list[Any], old: Any, new: Any) -> Any:
    return "" if plain(values) == [""] and old else _library("replace")(context, values, old, new)


def _extension(context: Any, values: list[Any], url: str) -> list[Any]:
    found = (each for holder in plain(values) if isinstance(holder, Mapping) for each in holder.get("extension", ()))
    return [ResourceNode.create_node(each, "Extension") for each in found if each.get("url") == url]


def _weights(context: Any, values: list[Any]) -> list[Any]:
    holders = (each.get("valueCoding", each) for each in plain(values) if isinstance(each, Mapping))
    found = (extension for holder in holders for extension in holder.get("extension", ()))
    return [Decimal(str(each["valueDecimal"])) for each in found if each["url"] in (ORDINAL_VALUE, ITEM_WEIGHT)]


def _distinct(context: Any, *lists: list[Any]) -> Any:
    """The library's forgets the types of elements, after which `answer.value` finds nothing."""
    values = [each for own in lists for each in own]
    if all(isinstance(each, ResourceNode) and _is_element(each) for each in values):
        return list(dict.fromkeys(values))
    return _library("distinct")(context, _bare(values))


_OWN: dict[str, Function] = {
    **{name: _of_values(name) for name in _OF_VALUES},
    **{name: _logical(name) for name in _LOGICAL},
    **{name: _tidied(name) for name in "+-*"},
    **dict.fromkeys(("|", "union", "distinct"), _distinct),
    **dict.fromkeys(("weight", "ordinal"), _weights),
    "=": _equal,
    "!=": _unequal,
    "/": _divide,
    "avg": lambda context, values: _divide(context, sum(plain(values)), len(values)),
    "exists": lambda context, values, test=None: bool(_where(context, values, test) if test else values),
    "extension": _extension,
    "hasValue": lambda _, values: len(values) == 1 and not _is_element(values[0]),
    "iif": _iif,
    "power": _power,
    "replace": _replace,
    "round": _round,
    "today": lambda *_: FP_DateTime(today().isoformat()),
    "toInteger": _to_integer,
    "toString": lambda _, values: written(get_data(values[0])) if len(values) == 1 else [],
    "where": _where,
}
_ARITIES = {"round": {0: [], 1: ["Number"]}} | {name: {2: ["Any", "Any"]} for name in _LOGICAL}

FUNCTIONS: dict[str, dict[str, Any]] = {
    name: invocation_registry.get(name, {})
    | ({"fn": _OWN[name]} if name in _OWN else {})
    | ({"arity": _ARITIES[name]} if name in _ARITIES else {})
    for name in invocation_registry.keys() | _OWN.keys()
}
"""In the form of the library's table of user functions."""
