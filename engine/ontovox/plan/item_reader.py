"""Reads the `data` section of a plan."""

from dataclasses import replace

from ontovox.files.yaml_nodes import Node
from ontovox.plan.condition_parser import KEYWORDS
from ontovox.plan.conditions import Bounds
from ontovox.plan.items import Item, ItemType

_COMMON_KEYS = ("type", "label", "question", "critical")
TYPE_KEYS = {
    ItemType.FINDING: ("concept", "denial", "of", "opposite", "ruled_out_by"),
    ItemType.INTEGER: ("range", "unit"),
    ItemType.NUMBER: ("range", "unit"),
    ItemType.CHOICE: ("values",),
}
_KEYS = dict.fromkeys([*_COMMON_KEYS, *(key for keys in TYPE_KEYS.values() for key in keys)])


def read_name(node: Node) -> str:
    name = node.text()
    if not name.isidentifier() or name.lower() in KEYWORDS:
        raise node.fail(f"{name!r} cannot be a name; use letters, digits and underscores, and no keyword")
    return name


def text_of(fields: dict[str, Node], key: str) -> str:
    return fields[key].text() if key in fields else ""


def read_item(key: Node, node: Node) -> Item:
    fields = node.fields(_KEYS)
    if "type" not in fields and "concept" not in fields:
        raise key.fail(f"{key.text()!r} needs a `type` or a `concept`")
    kind = ItemType(fields["type"].word("type", list(map(str, ItemType)))) if "type" in fields else ItemType.FINDING
    for name, value in fields.items():
        if name not in _COMMON_KEYS and name not in TYPE_KEYS[kind]:
            raise value.fail(f"`{name}` does not apply to an item of type {kind}")
    item = Item(
        name=read_name(key),
        type=kind,
        place=fields.get("concept", key).place,
        label=text_of(fields, "label"),
        denial=text_of(fields, "denial"),
        question=text_of(fields, "question"),
        critical="critical" in fields and fields["critical"].flag(),
        concept=text_of(fields, "concept"),
        of=text_of(fields, "of"),
        opposites=tuple(fields["opposite"].texts()) if "opposite" in fields else (),
        ruled_out_by=tuple(fields["ruled_out_by"].texts()) if "ruled_out_by" in fields else (),
        unit=text_of(fields, "unit"),
    )
    if kind is ItemType.CHOICE:
        return replace(item, values=_read_values(fields.get("values"), key))
    return replace(item, range=_read_range(fields["range"])) if "range" in fields else item


def _read_range(node: Node) -> Bounds:
    ends = node.entries()
    if len(ends) != 2 or ends[0].number() > ends[1].number():
        raise node.fail("a range is [lowest, highest]")
    return ends[0].number(), ends[1].number()


def _read_values(node: Node | None, key: Node) -> tuple[str, ...]:
    values = [name for name, _ in node.names()] if node else []
    if len(values) < 2 or len({value.casefold() for value in values}) < len(values):
        raise (node or key).fail("a choice needs two or more different `values`")
    return tuple(values)
