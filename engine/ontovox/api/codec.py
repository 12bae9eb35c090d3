"""Turns typed values into JSON values and back, by their annotations.

A record is a mapping of the fields that are not at their defaults. An enum's member is its name in lower case.
"""

import dataclasses
import math
from collections.abc import Callable, Mapping
from enum import Enum
from functools import cache
from itertools import compress
from operator import attrgetter, is_not
from types import NoneType, UnionType
from typing import Any, NamedTuple, Union, get_args, get_origin, get_type_hints

from ontovox.errors import OntovoxError
from ontovox.linking.criteria import Bound, Criterion, Goals, Moment, NoneOf
from ontovox.meaning import Value
from ontovox.plan.amendments import Amendment
from ontovox.plan.conditions import Selection
from ontovox.plan.units import Converted

_SCALARS = frozenset({NoneType, bool, int, float, str})
STATED: dict[str, type] = {"criterion": Criterion, "bound": Bound, "moment": Moment, "goals": Goals, "none_of": NoneOf}
_REQUIRED = dataclasses.MISSING


class Field(NamedTuple):
    hint: Any
    default: Any


@cache
def fields_of(record: Any) -> dict[str, Field]:
    """Of a dataclass or a named tuple."""
    hints = get_type_hints(record)
    if not dataclasses.is_dataclass(record):
        return {name: Field(hints[name], record._field_defaults.get(name, _REQUIRED)) for name in record._fields}
    return {
        field.name: Field(
            hints[field.name], field.default if field.default_factory is _REQUIRED else field.default_factory()
        )
        for field in dataclasses.fields(record)
    }


def is_record(hint: Any) -> bool:
    return dataclasses.is_dataclass(hint) or hasattr(hint, "_fields")


def _is_value(hint: Any) -> bool:
    """Where a criterion may stand, so may any of its kinds."""
    return hint is Value or (get_origin(hint) in (Union, UnionType) and Criterion in get_args(hint))


def encoded(value: Any, hint: Any) -> Any:
    return _encoder(hint)(value)


@cache
def _encoder(hint: Any) -> Callable[[Any], Any]:
    """Worked out once for each type, since every turn's reading is encoded."""
    origin, parts = get_origin(hint), get_args(hint)
    if _is_value(hint):
        return _encoded_value
    if is_record(hint):
        return _record_encoder(hint)
    if origin in (Union, UnionType):
        return lambda value: encoded(value, next(part for part in parts if isinstance(value, get_origin(part) or part)))
    if origin in (dict, Mapping):
        return lambda values: {str(name): encoded(value, parts[1]) for name, value in values.items()}
    if origin:
        gather = sorted if origin in (set, frozenset) else list
        return lambda values: gather(map(_encoder(parts[0]), values))
    if issubclass(hint, Enum):
        return lambda member: hint(member).name.lower()
    # Text may be given as a member of a StrEnum.
    return lambda value: str(value) if isinstance(value, str) else value


def _record_encoder(record: Any) -> Callable[[Any], dict[str, Any]]:
    names = list(fields_of(record))
    hints, defaults = zip(*fields_of(record).values(), strict=True)
    values_of: Any = tuple if issubclass(record, tuple) else attrgetter(*names)

    def encode(instance: Any) -> dict[str, Any]:
        values = values_of(instance)
        return {
            names[at]: value if type(value) in _SCALARS else _encoder(hints[at])(value)
            for at, value in compress(enumerate(values), map(is_not, values, defaults))
            if value != defaults[at]
        }

    return encode


def _encoded_value(value: Value) -> Any:
    """An item's value. One that is more than a JSON value is a mapping whose one key says what it is."""
    match value:
        case Converted():
            return {"converted": [float(value), value.given]}
        case None | int() | float() | str():
            return value
        case Amendment():
            return {"amendment": [list(value), list(value.removed)]}
        case Selection():
            return {"selection": list(value)}
        case [low, high]:
            return [_encoded_value(end) if math.isfinite(end) else None for end in (low, high)]
    for name, record in STATED.items():
        if type(value) is record:
            return {name: encoded(value, record)}
    raise OntovoxError(f"no item can have a value of the type {type(value).__name__}")


def decoded(data: Any, hint: Any, where: str) -> Any:
    """`where` names the data in an error. No error quotes it, as it may be what somebody said."""
    origin, parts = get_origin(hint), get_args(hint)
    if _is_value(hint):
        return _decoded_value(data, where)
    if origin in (Union, UnionType):
        fitting = next((part for part in parts if _has_the_form_of(data, part)), parts[0])
        return decoded(data, fitting, where)
    if not _has_the_form_of(data, hint):
        raise OntovoxError(f"{where} is not {_form_of(hint)}")
    if is_record(hint):
        return _decoded_record(data, hint, where)
    if origin in (dict, Mapping):
        return {name: decoded(value, parts[1], f"{where}.{name:.80}") for name, value in data.items()}
    if origin:
        gather = origin if origin in (tuple, set, frozenset) else list
        return gather(decoded(value, parts[0], f"{where}.{position}") for position, value in enumerate(data))
    return hint[data.upper()] if issubclass(hint, Enum) else data


def _has_the_form_of(data: Any, hint: Any) -> bool:
    if is_record(hint) or get_origin(hint) in (dict, Mapping):
        return isinstance(data, dict) and all(isinstance(name, str) for name in data)
    if get_origin(hint) is tuple and ... not in get_args(hint):
        return isinstance(data, list) and len(data) == len(get_args(hint))
    if get_origin(hint):
        return isinstance(data, list)
    if issubclass(hint, Enum):
        return isinstance(data, str) and data.upper() in hint.__members__
    if hint is float:
        return type(data) is int or (type(data) is float and math.isfinite(data))
    return isinstance(data, hint) and not (hint is int and isinstance(data, bool))


def _form_of(hint: Any) -> str:
    if is_record(hint) or get_origin(hint):
        return (
            "a mapping"
            if _has_the_form_of({}, hint)
            else "a list of the right length"
            if get_origin(hint) is tuple
            else "a list"
        )
    if issubclass(hint, Enum):
        return f"one of {', '.join(hint.__members__).lower()}"
    return {str: "text", bool: "true or false", int: "a whole number"}.get(hint, "a number")


def _decoded_record(data: dict[str, Any], record: Any, where: str) -> Any:
    fields = fields_of(record)
    for name in data.keys() - fields.keys():
        raise OntovoxError(f"{where} has the unknown key {name!r:.80}")
    for name in (name for name, field in fields.items() if field.default is _REQUIRED and name not in data):
        raise OntovoxError(f"{where} lacks {name!r}")
    return record(**{name: decoded(value, fields[name].hint, f"{where}.{name}") for name, value in data.items()})


def _decoded_value(data: Any, where: str) -> Value:
    match data:
        case None | int() | str():
            return data
        case float():
            return decoded(data, float, where)
        case [low, high]:
            return [
                -math.inf if low is None else _number(low, where),
                math.inf if high is None else _number(high, where),
            ]
        case {"converted": [number, given]}:
            value = Converted(decoded(number, float, where))
            value.given = decoded(given, str, where)
            return value
        case {"amendment": [added, removed]}:
            return Amendment(decoded(added, list[str], where), decoded(removed, list[str], where))
        case {"selection": chosen}:
            return Selection(decoded(chosen, list[str], where))
        case dict() if len(data) == 1 and (name := next(iter(data))) in STATED:
            return decoded(data[name], STATED[name], where)
    raise OntovoxError(f"{where} is not a value that an item can have")


def _number(data: Any, where: str) -> Value:
    return (
        _decoded_value(data, where) if isinstance(data, dict) and "converted" in data else decoded(data, float, where)
    )
