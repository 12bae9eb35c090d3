"""What changed from one JSON value to the next, so that a turn stores no more than it altered."""

from collections.abc import Iterable
from typing import Any

Difference = dict[str, Any]


def difference(old: Any, new: Any) -> Difference:
    if isinstance(old, dict) and isinstance(new, dict):
        within = {key: difference(old.get(key), part) for key, part in new.items() if old.get(key, ...) != part}
        keys = list(new)
        return {"within": within} if keys[: len(old)] == list(old) else {"within": within, "keys": keys}
    if isinstance(old, list) and isinstance(new, list):
        start = _shared(old, new)
        kept = _shared(reversed(old[start:]), reversed(new[start:]))
        return {"from": start, "to": len(old) - kept, "put": new[start : len(new) - kept]}
    return {"is": new}


def applied(old: Any, change: Difference) -> Any:
    """It uses `old` up."""
    if "is" in change:
        return change["is"]
    if "put" in change:
        old[change["from"] : change["to"]] = change["put"]
        return old
    for key, inner in change["within"].items():
        old[key] = applied(old.get(key), inner)
    return {key: old[key] for key in change["keys"]} if "keys" in change else old


def _shared(one: Iterable[Any], other: Iterable[Any]) -> int:
    count = 0
    for first, second in zip(one, other, strict=False):
        if first != second:
            break
        count += 1
    return count
