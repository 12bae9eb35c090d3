"""The `questionnaire` section: what a response needs to know of the original, beyond what `data` says."""

import json
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from ontovox.errors import Problems, unknown
from ontovox.files.yaml_nodes import Node
from ontovox.plan.items import Item, ItemType
from ontovox.plan.templates import filled

Element = dict[str, Any]

ORDINAL_VALUE = "http://hl7.org/fhir/StructureDefinition/ordinalValue"
ITEM_WEIGHT = "http://hl7.org/fhir/StructureDefinition/itemWeight"
GROUP, DISPLAY = "group", "display"
OUTLINE_KEYS = ("url", "version", "id", "weights", "fhir", "items")
ENTRY_KEYS = ("item", "link_id", "type", "text", "required", "options", "unit", "fhir", "items")
FHIR_TYPES = (
    *(GROUP, DISPLAY, "boolean", "decimal", "integer", "date", "dateTime", "time", "string", "text", "url"),
    *("choice", "open-choice", "quantity"),
)
OPTION_TYPES = ("string", "integer", "date", "time", "coding")
_USUAL_TYPES = {"boolean": "boolean", "number": "decimal", "integer": "integer", "date": "date", "quantity": "quantity"}


class Entry(NamedTuple):
    """One item of the Questionnaire. A group that does not repeat, and a display, have no data item."""

    link_id: str
    type: str
    text: str = ""
    item: Item | None = None
    required: bool = False
    options: str = "string"
    """The type of those of its options that have no code."""
    unit: str = ""
    """The UCUM code of its unit."""
    fhir: Element = {}  # noqa: RUF012
    """Parts of the original that expressions read through %questionnaire."""
    entries: tuple["Entry", ...] = ()

    def walk(self) -> Iterator["Entry"]:
        yield self
        for entry in self.entries:
            yield from entry.walk()


class Outline(NamedTuple):
    entries: tuple[Entry, ...]
    url: str = ""
    version: str = ""
    id: str = ""
    weights: str = ORDINAL_VALUE
    """The extension that holds an answer's score."""
    fhir: Element = {}  # noqa: RUF012

    @property
    def canonical(self) -> str:
        """A Questionnaire with no URL can only be named by its id."""
        name = self.url or (self.id and f"Questionnaire/{self.id}")
        return f"{name}|{self.version}" if self.url and self.version else name

    def walk(self) -> Iterator[Entry]:
        return (inner for entry in self.entries for inner in entry.walk())

    def resource(self) -> Element:
        """What expressions see as %questionnaire."""
        return {"resourceType": "Questionnaire", "item": list(map(_element, self.entries)), **self.fhir}


def _element(entry: Entry) -> Element:
    own = {"linkId": entry.link_id, "type": entry.type, "text": entry.text, "item": list(map(_element, entry.entries))}
    return {key: value for key, value in own.items() if value} | entry.fhir


def usual_type(item: Item) -> str:
    if item.members:
        return GROUP
    if item.is_choice:
        return "open-choice" if item.takes_unlisted else "choice"
    return _USUAL_TYPES.get(item.gives or (ItemType.NUMBER if item.derive else item.type), "string")


def read_outline(node: Node | None, items: Mapping[str, Item], problems: Problems) -> Outline:
    fields = node.fields(OUTLINE_KEYS) if node else {}
    texts = {key: fields[key].text() for key in fields.keys() & {"url", "version", "id", "weights"}}
    return Outline(_completed(_entries(fields.get("items"), items, problems), items), fhir=_json(fields), **texts)


def _completed(entries: tuple[Entry, ...], items: Mapping[str, Item]) -> tuple[Entry, ...]:
    """What the author adds to the plan comes last. Only answers go without a `link_id`."""
    placed = {inner.item for entry in entries for inner in entry.walk()}
    rest = (item for item in items.values() if item not in placed and not item.identifies)
    added = (item for item in rest if item.link_id or not (item.derive or item.external))
    return (*entries, *(_usual(item)._replace(entries=_completed((), item.members)) for item in added))


def _usual(item: Item) -> Entry:
    text = filled(item.question or item.label, lambda name: f"{{{name}}}")
    return Entry(item.link_id or item.path, usual_type(item), text, item)


def _entries(node: Node | None, items: Mapping[str, Item], problems: Problems) -> tuple[Entry, ...]:
    found = []
    for each in node.entries() if node else ():
        with problems.caught():
            found.append(_entry(each, items, problems))
    return tuple(found)


def _entry(node: Node, items: Mapping[str, Item], problems: Problems) -> Entry:
    fields = node.fields(ENTRY_KEYS) if node.is_mapping else {"item": node}
    if "item" in fields:
        if (name := fields["item"].text()) not in items:
            raise node.fail(unknown("item", name, items))
        entry = _usual(items[name])
    elif "link_id" in fields:
        entry = Entry(fields["link_id"].verbatim(), GROUP)
    else:
        raise node.fail("this needs an `item`, or the `link_id` of a group or display")
    members = entry.item.members if entry.item else {}
    inside = _entries(fields.get("items"), members or items, problems)
    types = {name.lower(): name for name in FHIR_TYPES}
    entry = entry._replace(
        type=types[fields["type"].text().lower()] if _is_one_of(fields.get("type"), types) else entry.type,
        text=entry.text if "text" not in fields else "" if fields["text"].is_empty else fields["text"].verbatim(),
        required="required" in fields and fields["required"].flag(),
        options=fields["options"].word("type", OPTION_TYPES) if "options" in fields else entry.options,
        unit=fields["unit"].text() if "unit" in fields else "",
        fhir=_json(fields),
    )
    return entry._replace(entries=_completed(inside, members) if entry.type == GROUP else inside)


def _is_one_of(node: Node | None, types: Mapping[str, str]) -> bool:
    if node and node.text().lower() not in types:
        raise node.fail(unknown("type", node.text(), types.values()))
    return bool(node)


def _json(fields: Mapping[str, Node]) -> Element:
    try:
        parts = json.loads(fields["fhir"].verbatim()) if "fhir" in fields else {}
    except (ValueError, RecursionError):
        parts = None
    if not isinstance(parts, dict):
        raise fields["fhir"].fail("`fhir` is a JSON object, in quotes")
    return parts
