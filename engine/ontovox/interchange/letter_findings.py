"""A document's answers, sorted by what a reader may conclude from each."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from ontovox.catalogue import say
from ontovox.errors import OntovoxError
from ontovox.interchange import words
from ontovox.interchange.document import Description, Document, details_of
from ontovox.interchange.reader import checked
from ontovox.meaning import Facts, Value
from ontovox.plan.items import ItemType

_IMPLIED = re.compile(say("provenance.implied", claim="(?:an? )?(.+?)", origin="(?:said|found) "))


@dataclass
class Findings:
    present: list[tuple[str, str]] = field(default_factory=list)
    """Each finding, with its details."""
    lists: dict[str, list[str]] = field(default_factory=dict)
    values: list[tuple[str, str]] = field(default_factory=list)
    absent: list[str] = field(default_factory=list)
    not_known: list[str] = field(default_factory=list)
    not_answered: list[str] = field(default_factory=list)
    disputed: list[str] = field(default_factory=list)
    unconfirmed: list[str] = field(default_factory=list)


def sorted_findings(document: Document) -> Findings:
    items, facts, found = document["items"], document["facts"], Findings()
    for name, item in items.items():
        if facts.get(item.get("detail_of")) is not True:
            _sort(document, name, found)
    found.disputed = [_stated(items, name, facts[name]) for name in document.get("disputed", ()) if name in facts]
    found.unconfirmed = list(_unconfirmed(document))
    return found


def _sort(document: Document, name: str, found: Findings) -> None:
    item, facts = document["items"][name], document["facts"]
    label, value, is_open = words.label(item), facts.get(name), name in document["open_lists"]
    mark = words.disputed_mark(document, name)
    if value is None or (value == [] and is_open):
        if item["type"] not in (ItemType.DERIVED, ItemType.EVENT) and name not in document["pending"]:
            (found.not_known if name in facts else found.not_answered).append(label)
    elif "members" in item and value:
        members = [_member(item["members"], member) for member in value]
        found.lists[label + mark] = members + [words.MAY_BE_MORE] * is_open
    elif item["type"] != ItemType.FINDING and "members" not in item:
        found.values.append((label, words.answer(item, value) + mark))
    elif value:
        found.present.append((_exactly(document, name) + mark, _details(document, name)))
    elif "denial" in item:
        found.present.append((item["denial"] + mark, ""))
    elif not mark:
        found.absent.append(label)


def _exactly(document: Document, name: str) -> str:
    """A finding by the kind that was said, which the document keeps only in its source: "slow puncture"."""
    label, implied = words.label(document["items"][name]), _IMPLIED.match(document["sources"].get(name, ""))
    if not implied or any(implied[1] == words.label(item) for item in document["items"].values()):
        return label
    return implied[1] if label in implied[1] else f"{label} ({implied[1]})"


def _details(document: Document, finding: str) -> str:
    disputed = [name for name in details_of(document, finding) if name in document.get("disputed", ())]
    names = ", ".join(document["items"][name].get("detail", name) for name in disputed)
    return words.details(document, finding) + (names and f" ({names} disputed)")


def _member(items: Mapping[str, Description], member: Facts) -> str:
    return words.member(items, member, between="; ", before_parts=" — ")


def _unconfirmed(document: Document) -> Iterator[str]:
    """A pending value is not checked when a file is opened, and a pending detail is not among the items."""
    items, pending = document["items"], document["pending"]
    for name, value in pending.items():
        if name not in items or not _fits(document, name, value):
            yield _label(items, name) + (f": {value}" if isinstance(value, str) else "")
        elif value and "members" in items[name]:
            recorded = document["facts"].get(name) or []
            yield _stated(items, name, [member for member in value if member not in recorded] or value)
        else:
            yield _stated(items, name, value)


def _fits(document: Document, name: str, value: Value) -> bool:
    try:
        return bool(
            checked(document | {"items": {name: document["items"][name]}, "facts": {name: value}, "sources": {}})
        )
    except OntovoxError:
        return False


def _label(items: Mapping[str, Description], name: str) -> str:
    finding, _, detail = name.rpartition(".")
    if name not in items and finding in items:
        return f"{detail.replace('_', ' ')} of {words.label(items[finding])}"
    return words.label(items[name]) if name in items else name


def _stated(items: Mapping[str, Description], name: str, value: Value) -> str:
    item = items.get(name, {"type": ItemType.TEXT})
    if value and "members" in item:
        return f"{_label(items, name)} ({'; '.join(_member(item['members'], member) for member in value)})"
    return f"{_label(items, name)}: {words.answer(item, value)}"
