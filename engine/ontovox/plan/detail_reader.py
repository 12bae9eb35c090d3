"""Reads the `details` section of a plan. Each detail of each finding becomes an item, such as `rash.side`."""

from collections.abc import Container, Iterable, Mapping
from dataclasses import replace
from pathlib import Path

from ontovox.errors import Problems, unknown
from ontovox.files.yaml_nodes import Node, read_yaml
from ontovox.plan.item_reader import read_item
from ontovox.plan.items import Item, ItemType

DETAIL_KEYS = ("for", "optional_for", "type", "label", "synonyms", "values", "unit", "range", "decimals")
_USUAL = Path(__file__).with_name("details.yaml")


def with_details(
    items: Mapping[str, Item], declared: Iterable[tuple[Node, Node]], unreadable: Container[str], problems: Problems
) -> dict[str, Item]:
    """The items, each followed by its details. Of two declarations for one finding, the first counts."""
    details: dict[str, dict[str, Item]] = {name: {} for name, item in items.items() if item.type is ItemType.FINDING}
    usual: dict[str, Node] = {}
    for key, node in declared:
        usual = usual or {name.text(): each for name, each in read_yaml(_USUAL, problems).pairs()}
        with problems.caught():
            fields = node.fields(DETAIL_KEYS)
            lists = {name: fields.pop(name).entries() for name in ("for", "optional_for") if name in fields}
            if not any(lists.values()):
                raise key.fail(f"the detail {key.text()!r} needs `for`, with the findings that have it")
            detail = _read_detail(key, fields, usual.get(key.text()), problems)
            for entry, is_asked in ((entry, name == "for") for name in lists for entry in lists[name]):
                if (name := entry.text()) in details:
                    details[name].setdefault(f"{name}.{detail.name}", _for_finding(detail, name, is_asked))
                elif name not in unreadable:
                    problems.error(unknown("finding", name, details), entry.place)
    return {path: each for name, item in items.items() for path, each in {name: item, **details.get(name, {})}.items()}


def _read_detail(key: Node, fields: dict[str, Node], usual: Node | None, problems: Problems) -> Item:
    given = usual.fields(DETAIL_KEYS) if usual else {}
    if fields.keys() & {"type", "unit", "values"}:
        # The usual range is no use with another unit.
        given = {"type": given["type"]} if given else {}
    detail = read_item(key, given | fields, problems, {})
    if not (detail.is_numeric or detail.type is ItemType.CHOICE) or detail.value_concepts:
        raise key.fail("a detail is a number, or a choice with a list of `values`")
    return detail


def _for_finding(detail: Item, finding: str, is_asked: bool) -> Item:
    called = detail.label or detail.name.replace("_", " ")
    label = f"{finding.replace('_', ' ')} {called}"
    path = f"{finding}.{detail.name}"
    return replace(detail, path=path, label=label, detail_of=finding, detail=called, is_asked_for=is_asked)
