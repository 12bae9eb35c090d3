"""Opens a saved document, and refuses one that has been damaged or that a later release wrote."""

from collections.abc import Mapping
from datetime import UTC, datetime
from os import PathLike
from pathlib import Path
from types import UnionType
from typing import Any, NoReturn

from ontovox.errors import OntovoxError, Place, located
from ontovox.files import read_text
from ontovox.files.json_text import parse_json
from ontovox.interchange.document import KIND, STATUSES, VERSION, Description, Document
from ontovox.meaning import Facts, Value
from ontovox.plan.conditions import day_number
from ontovox.plan.items import LARGEST_NUMBER, MAX_MEMBERS, ItemType
from ontovox.plan.kinship import FEMALE, MALE, RELATIONS, SIDES
from ontovox.plan.members import SEX
from ontovox.plan.rough_dates import days_of
from ontovox.plan.whole_families import OLDEST

MAX_MEGABYTES = 50
MAX_NESTING = 2

# In these shapes "*" stands for every key, and a key that ends in "?" may be left out.
_ITEM = {
    "label": str,
    "type": str,
    "unit?": str,
    "note?": str,
    "denial?": str,
    "detail_of?": str,
    "detail?": str,
    "concept?": str,
    "concept_label?": str,
    "values?": {"*": {"label": str, "concept?": str, "coding?": {"*": str}}},
    "link_id?": str,
    "members?": dict,
    "rest_of?": str,
    "of_life?": bool,
    "stem?": str,
    "question?": str,
    "opens?": str,
    "follows_answers?": str,
}
_TALK = {
    "transcript": [{"turn": int, "speaker": str, "text?": str, "nbest?": [{"text": str}]}],
    "turns?": [{"turn": int, "move": str, "request": str | None, "understood": bool, "corrects": bool}],
}
_DOCUMENT = {
    "domain": str,
    "title": str,
    "saved_at": str,
    "status": str,
    "items": dict,
    "facts": dict,
    "open_lists": [str],
    "pending": dict,
    "sources": {"*": str},
    "unread?": [{"turn": int, "words": str}],
    "disputed?": [str],
    "estimates?": [
        {"condition": str, "population": str, "note": str, "by_age": [{"age": int, "risk": list, "usual_risk": list}]}
    ],
    "form?": {"questionnaire": str, "item": [dict], "remarks": [str], "lacks_required": bool},
    "alerts?": [{"text": str, "severity": str, "confirmed": bool}],
    "result": {
        "outcome": str | list | None,
        "at_least": str | None,
        "possible": [str],
        "labels": {"*": str},
        "reasons": [{"candidate": str, "stance": str, "because": str, "source": str}],
        "missing": [str],
        "advice": [str],
        "cite?": [str],
    },
}


def read_saved(path: str | PathLike[str]) -> Document:
    document = parse_json(read_text(Path(path), MAX_MEGABYTES), Path(path))
    with located(Place(path)):
        return checked(document)


def checked(document: object) -> Document:
    if not isinstance(document, dict) or document.get("format") != KIND:
        raise OntovoxError("not a saved dialogue; `ontovox chat DOMAIN --save FILE.json` writes one")
    _check_shape(document, {"version": int}, "")
    if (version := document["version"]) != VERSION:
        raise OntovoxError(f"saved in format version {version}, but this release reads only up to {VERSION}")
    _check_shape(document, _DOCUMENT, "")
    if isinstance(document["result"]["outcome"], list):
        _check_shape(document["result"]["outcome"], [str], "result.outcome")
    if document["status"] not in STATUSES:
        _damaged("status", f"is not one of {', '.join(STATUSES)}")
    if not _is_instant(document["saved_at"]):
        _damaged("saved_at", "is not a date and time with a zone")
    if not all(each["by_age"] and all(map(_is_risk, each["by_age"])) for each in document.get("estimates", ())):
        _damaged("estimates", "must give risks from 0 to 100 at ages in years")
    _check_items(document["items"], "items", 0)
    items, facts = document["items"], document["facts"]
    if any("follows_answers" in item for item in items.values()):
        _check_shape(document, _TALK, "")
    _check_facts(
        items, {name: value for name, value in facts.items() if not _is_criterion(items, name, value)}, "facts"
    )
    return document


def _damaged(path: str, fault: str) -> NoReturn:
    raise OntovoxError(f"the saved dialogue is damaged: {path.lstrip('.')[:200]} {fault}")


def _check_shape(value: Any, shape: Any, path: str) -> None:
    kind: Any = shape if isinstance(shape, type | UnionType) else type(shape)
    if not isinstance(value, kind):
        _damaged(path, "is the wrong kind of value")
    if isinstance(shape, list):
        for position, part in enumerate(value):
            _check_shape(part, shape[0], f"{path}.{position}")
    elif isinstance(shape, dict):
        for key, inner in shape.items():
            for name in value if key == "*" else [key.rstrip("?")]:
                if name in value:
                    _check_shape(value[name], inner, f"{path}.{name}")
                elif name == key:
                    _damaged(f"{path}.{name}", "is missing")


def _check_items(items: Mapping[str, Description], path: str, depth: int) -> None:
    _check_shape(items, {"*": _ITEM}, path)
    for name, item in items.items():
        if not name.strip():
            _damaged(path, "has an item with no name")
        if bool(item.get("members")) != (item["type"] == ItemType.COLLECTION):
            _damaged(f"{path}.{name}", "must have members if, and only if, it is a collection")
        if item.get("members"):
            if depth == MAX_NESTING:
                _damaged(f"{path}.{name}", "is nested too deeply")
            _check_items(item["members"], f"{path}.{name}.members", depth + 1)


def _check_facts(items: Mapping[str, Description], facts: Facts, path: str) -> None:
    for name, value in facts.items():
        where = f"{path}.{name}"
        if name not in items:
            if name != SEX or value not in (FEMALE, MALE, None):
                _damaged(where, "is not among the items")
        elif value is not None and (members := items[name].get("members")):
            _check_shape(value, [dict], where)
            if len(value) > MAX_MEMBERS:
                _damaged(where, f"has more than the limit of {MAX_MEMBERS} members")
            for position, member in enumerate(value):
                _check_facts(members, member, f"{where}.{position}")
        elif value is not None and not _fits(items[name], value):
            _damaged(where, f"cannot be {str(value)[:80]}")


def _is_criterion(items: Mapping[str, Description], name: str, value: Value) -> bool:
    """A choice from a look-up table may hold what was asked of its column, such as "more than 5" or "on Sunday"."""
    item = items.get(name, {})
    return isinstance(value, str) and item.get("type") == ItemType.CHOICE and "concept" not in item


def _is_a_choice(item: Description, value: Value) -> bool:
    return isinstance(value, str) and (value in item.get("values", {}) or item.get("open") is True)


def _fits(item: Description, value: Value) -> bool:
    match item["type"]:
        case ItemType.FINDING:
            return isinstance(value, bool)
        case ItemType.CHOICE:
            return _is_a_choice(item, value)
        case ItemType.MULTIPLE:
            return isinstance(value, list) and all(_is_a_choice(item, each) for each in value)
        case ItemType.RELATION:
            return isinstance(value, str) and value in RELATIONS
        case ItemType.SIDE:
            return value in SIDES
        case ItemType.DATE:
            return isinstance(value, str) and bool(day_number(value) or days_of(value))
        case ItemType.INTEGER | ItemType.NUMBER:
            return _is_number(value) or _is_range(value)
    return isinstance(value, bool | str) or _is_number(value) or _is_range(value)


def _is_risk(row: Mapping[str, Any]) -> bool:
    pairs = row["risk"], row["usual_risk"]
    in_range = all(len(pair) == 2 and all(_is_number(end) and 0 <= end <= 100 for end in pair) for pair in pairs)
    return in_range and 0 <= row["age"] <= OLDEST


def _is_instant(text: str) -> bool:
    try:
        moment = datetime.fromisoformat(text)
        return bool(moment.tzinfo and moment.astimezone(UTC))
    except (ValueError, OverflowError):
        return False


def _is_number(value: Value) -> bool:
    return type(value) in (int, float) and abs(value) < LARGEST_NUMBER**2


def _is_range(value: Value) -> bool:
    ends = [end for end in value if end is not None] if isinstance(value, list) and len(value) == 2 else []
    return bool(ends) and all(map(_is_number, ends)) and ends[0] <= ends[-1]
