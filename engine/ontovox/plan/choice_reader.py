"""Reads what a choice is among: its own values, a scale, or a column of a table."""

from collections.abc import Mapping
from dataclasses import replace

from ontovox.errors import unknown
from ontovox.files.yaml_nodes import Node
from ontovox.plan.items import Item
from ontovox.plan.lookups import NAME, column_name
from ontovox.plan.scales import Option, read_options

Scales = Mapping[str, Mapping[str, Option]]


def with_values(item: Item, fields: dict[str, Node], key: Node, scales: Scales) -> Item:
    options = _read_options(item, fields, scales)
    concepts = {words: option.concept for words, option in options.items() if option.concept}
    otherwise = fields["otherwise"].text() if "otherwise" in fields else ""
    if otherwise and not (concepts and item.concept):
        raise fields["otherwise"].fail("`otherwise` needs a `concept`, and `values` that each name a kind of it")
    values = [*options, *[otherwise] * bool(otherwise)]
    item = replace(item, value_synonyms=_read_synonyms(fields.get("synonyms"), values))
    if "from" in fields or "column" in fields:
        return _from_table(item, fields, key, values)
    if item.concept and not values:
        return item
    fewest = 1 if item.takes_unlisted or item.link_id else 2
    if len(values) < fewest or len({value.casefold() for value in values}) < len(values):
        raise fields.get("values", key).fail("a choice needs two or more different `values`")
    return replace(item, values=tuple(values), options=options, value_concepts=concepts, otherwise=otherwise)


def _read_options(item: Item, fields: dict[str, Node], scales: Scales) -> Mapping[str, Option]:
    if not item.scale:
        return read_options(fields["values"]) if "values" in fields else {}
    if "values" in fields:
        raise fields["scale"].fail("a choice has a `scale` or `values`, not both")
    if item.scale not in scales:
        raise fields["scale"].fail(unknown("scale", item.scale, scales))
    return scales[item.scale]


def _read_synonyms(node: Node | None, values: list[str]) -> dict[str, tuple[str, ...]]:
    pairs, own = node.pairs() if node and node.is_mapping else [], set(values)
    for value, _ in pairs:
        if own and value.text() not in own:
            raise value.fail(unknown("value", value.text(), values))
    return {value.text(): tuple(names.texts()) for value, names in pairs}


def _from_table(item: Item, fields: dict[str, Node], key: Node, values: list[str]) -> Item:
    if values or item.concept or "from" not in fields or "." in item.path:
        raise key.fail("a choice from a table needs `from`, has no `values` or `concept`, and is not a member's")
    column = column_name(fields["column"].text()) if "column" in fields else ""
    return replace(item, table=fields["from"].text(), column=column or NAME)
