"""Reads the `data` section of a plan."""

from dataclasses import replace
from datetime import date
from typing import Any

from ontovox.errors import OntovoxError, Problems
from ontovox.files.yaml_nodes import Node
from ontovox.meaning import Value
from ontovox.plan.choice_reader import Scales, with_values
from ontovox.plan.clock import TODAY
from ontovox.plan.condition_parser import KEYWORDS, parse_condition
from ontovox.plan.conditions import Condition, day_number
from ontovox.plan.forms.formulas import FORMULA_KEYS, read_formula
from ontovox.plan.items import LARGEST_NUMBER, History, Impossible, Item, ItemType, Take
from ontovox.plan.kinship import RELATIONS, SIDES
from ontovox.plan.whole_families import whole_families

MAX_NESTING = 2
MAX_DIGITS = 100
COMMON_KEYS = (
    "type",
    "label",
    "question",
    "stem",
    "link_id",
    "critical",
    "when",
    "synonyms",
    "external",
    "default",
    "history",
)
_NUMBER_KEYS = ("range", "unit", "units", "unit_from", "decimals", "over", "impossible", "target", "code", "grammar")
HISTORY_KEYS = ("of", "take", "last")
TARGET_KEYS = ("from", "under")
TYPE_KEYS = {
    ItemType.FINDING: ("concept", "denial", "of", "opposite", "ruled_out_by", "grammar", "cues"),
    ItemType.INTEGER: _NUMBER_KEYS,
    ItemType.NUMBER: _NUMBER_KEYS,
    ItemType.PIN: ("length", "identifies"),
    ItemType.CHOICE: ("values", "open", "scale", "concept", "otherwise", "ruled_out_by", "grammar", "from", "column"),
    ItemType.MULTIPLE: ("values", "open", "scale", "concept", "impossible"),
    ItemType.QUANTITY: ("units",),
    ItemType.DATE: ("range",),
    ItemType.DIGITS: ("length",),
    ItemType.TEXT: ("grammar", "open"),
    ItemType.EVENT: ("concept",),
    ItemType.COLLECTION: ("members", "more", "required", "impossible", "rest_of"),
    ItemType.RELATION: ("concept",),
    ItemType.SIDE: (),
    ItemType.DERIVED: ("derive", "note", *FORMULA_KEYS),
}
ITEM_KEYS = dict.fromkeys([*COMMON_KEYS, *(key for keys in TYPE_KEYS.values() for key in keys)])
_TEXT_KEYS = (
    *("label", "denial", "question", "stem", "note", "scale", "concept", "of", "rest_of"),
    *("identifies", "unit", "unit_from", "over", "code"),
)
_RELATIVE_TYPES = "a relative's item is a yes/no, a number, a closed choice, a collection or derived"
_IMPLIED_TYPES = {
    "derive": ItemType.DERIVED,
    "fhirpath": ItemType.DERIVED,
    "members": ItemType.COLLECTION,
    "concept": ItemType.FINDING,
    "from": ItemType.CHOICE,
    "scale": ItemType.CHOICE,
}
_REQUIRED_KEY = {
    ItemType.DERIVED: "derive",
    ItemType.COLLECTION: "members",
    ItemType.RELATION: "concept",
    ItemType.PIN: "identifies",
}


def read_name(node: Node) -> str:
    name = node.text()
    if not name.isidentifier() or name.lower() in KEYWORDS:
        raise node.fail(f"{name[:80]!r} cannot be a name; use letters, digits and underscores, and no keyword")
    return name


def read_condition(node: Node) -> Condition:
    return Condition(node.text(), parse_condition(node.text(), node.place), node.place)


def text_of(fields: dict[str, Node], key: str) -> str:
    return fields[key].text() if key in fields else ""


def flag_of(fields: dict[str, Node], key: str) -> bool:
    return key in fields and fields[key].flag()


def read_items(
    node: Node | None, problems: Problems, scales: Scales, prefix: str = ""
) -> tuple[dict[str, Item], set[str]]:
    """The items, and the names of those that could not be read."""
    items: dict[str, Item] = {}
    pairs = node.pairs() if node else []
    for key, value in pairs:
        with problems.caught():
            items[key.text()] = read_item(key, value.fields(ITEM_KEYS), problems, scales, prefix)
    items |= {name: replace(item, mirrors=path) for name, item in items.items() if (path := _mirrored(item, items))}
    with problems.caught():
        items |= whole_families(items, {key.text() for key, _ in pairs})
    return items, {key.text() for key, _ in pairs} - items.keys()


def _mirrored(item: Item, items: dict[str, Item]) -> str:
    """A list of the same things as a family's members have, with the same items, is the subject's own."""
    if item.is_family or not (item.key and item.key.concept):
        return ""
    nested = (part for family in items.values() if family.is_family for part in family.members.values())
    alike = (part for part in nested if part.key and part.key.concept == item.key.concept)
    return next((part.path for part in alike if _given(part) == _given(item)), "")


def _given(collection: Item) -> dict[str, tuple[ItemType, tuple[str, ...]]]:
    return {name: (part.type, part.values) for name, part in collection.members.items() if not part.derive}


def _read_type(key: Node, fields: dict[str, Node], is_member: bool) -> ItemType:
    if "type" in fields:
        kind = ItemType(fields["type"].word("type", list(map(str, ItemType))))
    elif implied := [kind for name, kind in _IMPLIED_TYPES.items() if name in fields]:
        kind = implied[0]
    else:
        raise key.fail(f"{key.text()!r} needs a `type` or a `concept`")
    for name, value in fields.items():
        if name not in COMMON_KEYS and name not in TYPE_KEYS[kind]:
            raise value.fail(f"`{name}` does not apply to an item of type {kind}")
    if kind in _REQUIRED_KEY and fields.keys().isdisjoint((_REQUIRED_KEY[kind], "fhirpath")):
        raise key.fail(f"an item of type {kind} needs `{_REQUIRED_KEY[kind]}`")
    if "when" in fields and not (is_member or "fhirpath" in fields):
        raise fields["when"].fail("`when` is for a member's items; put this one on an enquiry")
    if kind in (ItemType.RELATION, ItemType.SIDE) and not (is_member and key.text() == kind):
        raise key.fail(f"an item of type {kind} is one of a collection's `members`, and is named `{kind}`")
    return kind


def read_item(key: Node, fields: dict[str, Node], problems: Problems, scales: Scales, prefix: str = "") -> Item:
    kind = _read_type(key, fields, bool(prefix))
    is_open = flag_of(fields, "open")
    item = Item(
        path=prefix + read_name(key),
        type=ItemType.FINDING if kind is ItemType.EVENT else kind,
        is_event=kind is ItemType.EVENT,
        place=fields.get("concept", key).place,
        is_open=is_open and kind is ItemType.TEXT,
        takes_unlisted=is_open and kind is not ItemType.TEXT,
        values={ItemType.RELATION: tuple(RELATIONS), ItemType.SIDE: SIDES}.get(kind, ()),
        **_origin(fields, kind),
        **_measure(fields, kind),
        **_wording(fields),
        **_rules(fields),
    )
    _check_fit(item, key, fields, bool(prefix))
    if "fhirpath" in fields:
        formula = read_formula(fields)
        derive = Condition(fields["fhirpath"].text(), formula, fields["fhirpath"].place)
        return replace(item, derive=derive, gives=formula.gives)
    if "length" in fields:
        return _with_length(item, fields["length"])
    if item.is_choice:
        return with_values(item, fields, key, scales)
    if kind is ItemType.COLLECTION:
        return _with_members(item, fields, problems, scales)
    return _with_range(item, fields["range"]) if "range" in fields else item


def _origin(fields: dict[str, Node], kind: ItemType) -> dict[str, Any]:
    return {
        "external": "history" in fields or "default" in fields or flag_of(fields, "external"),
        "default": _read_default(fields["default"], kind) if "default" in fields else None,
        "history": _read_history(fields["history"]) if "history" in fields else None,
        "link_id": fields["link_id"].verbatim() if "link_id" in fields else "",
    }


def _measure(fields: dict[str, Node], kind: ItemType) -> dict[str, Any]:
    units, is_quantity = fields.get("units"), kind is ItemType.QUANTITY
    return {
        "decimals": fields["decimals"].count() if "decimals" in fields else None,
        "target": _read_target(fields.get("target")),
        "units": {name.text(): _read_size(size) for name, size in units.pairs()} if units and not is_quantity else {},
        "usual_units": tuple(units.texts()) if units and is_quantity else (),
    }


def _wording(fields: dict[str, Node]) -> dict[str, Any]:
    synonyms = fields.get("synonyms")
    return {
        "synonyms": tuple(synonyms.texts()) if synonyms and not synonyms.is_mapping else (),
        **{key: fields[key].file_beside("grammar") for key in ("grammar", "cues") if key in fields},
        **{key: text_of(fields, key) for key in _TEXT_KEYS},
    }


def _rules(fields: dict[str, Node]) -> dict[str, Any]:
    return {
        "critical": flag_of(fields, "critical"),
        "impossible": tuple(map(_read_impossible, fields["impossible"].entries())) if "impossible" in fields else (),
        "opposites": tuple(fields["opposite"].texts()) if "opposite" in fields else (),
        "ruled_out_by": tuple(fields["ruled_out_by"].texts()) if "ruled_out_by" in fields else (),
        **{key: read_condition(fields[key]) for key in ("derive", "when") if key in fields},
    }


def _check_fit(item: Item, key: Node, fields: dict[str, Node], is_member: bool) -> None:
    if is_member and (item.grammar or item.is_event or item.type is ItemType.PIN):
        raise key.fail("a member's item is not an event or a PIN, and has no `grammar`")
    if item.is_open and (is_member or item.grammar):
        raise fields["open"].fail("an open question takes any words, so it has no `grammar` and is not a member's")
    if "synonyms" in fields and fields["synonyms"].is_mapping and not item.is_choice:
        raise fields["synonyms"].fail("`synonyms` is a list here; only a choice has a list for each value")


def _with_length(item: Item, node: Node) -> Item:
    lengths = [entry.count(most=MAX_DIGITS) for entry in node.entries()]
    if len(lengths) not in (1, 2) or not any(lengths):
        raise node.fail("a length is a number of digits, or [fewest, most]")
    return replace(item, range=(min(lengths), max(lengths)))


def _read_size(node: Node) -> float:
    if not 1 / LARGEST_NUMBER < (size := node.number()) < LARGEST_NUMBER:
        raise node.fail("a unit's size is a multiple of `unit`, above zero and of at most 15 digits")
    return size


def _read_default(node: Node, kind: ItemType) -> Value:
    if kind in (ItemType.INTEGER, ItemType.NUMBER):
        return node.number()
    return node.flag() if kind is ItemType.FINDING else node.text()


def _read_history(node: Node) -> History:
    fields = node.fields(HISTORY_KEYS, required=["of"]) if node.is_mapping else {"of": node}
    take = Take(fields["take"].word("summary", list(map(str, Take)))) if "take" in fields else Take.LATEST
    return History(fields["of"].text(), take, fields["last"].count(least=1) if "last" in fields else 5)


def _read_target(node: Node | None) -> tuple[Condition | None, Condition | None]:
    ends = node.fields(TARGET_KEYS) if node else {}
    low, high = (read_condition(ends[key]) if key in ends else None for key in TARGET_KEYS)
    return low, high


def _read_impossible(node: Node) -> Impossible:
    rule = node.fields(("when", "say"), required=("when", "say"))
    return Impossible(read_condition(rule["when"]), rule["say"].text())


def _with_range(item: Item, node: Node) -> Item:
    dated, entries = item.type is ItemType.DATE, node.entries()
    moving = [dated and end.text().casefold() in (TODAY, f"{TODAY}()") for end in entries]
    ends = [
        date.today().toordinal() if moves else day_number(end.text()) if dated else end.number()
        for end, moves in zip(entries, moving, strict=True)
    ]
    # A plan that was right when it was written must still load after its last day has passed.
    if len(ends) != 2 or ends[0] is None or ends[1] is None or (ends[0] > ends[1] and not any(moving)):
        raise node.fail("a range is [lowest, highest]" + ", each written YYYY-MM-DD or `today`" * dated)
    return replace(item, range=(ends[0], ends[1]), ends_today=(moving[0], moving[1]))


def _with_members(item: Item, fields: dict[str, Node], problems: Problems, scales: Scales) -> Item:
    node = fields["members"]
    if item.path.count(".") >= MAX_NESTING:
        raise node.fail(f"collections nest at most {MAX_NESTING} deep")
    members, unreadable = read_items(node, problems, scales, f"{item.path}.")
    if unreadable:
        raise problems.errors.pop()
    if all(member.derive for member in members.values()):
        raise node.fail("a collection needs at least one item that is asked of its members")
    kinds = {member.type for member in members.values()}
    if (ItemType.RELATION in kinds) != (ItemType.SIDE in kinds) or (ItemType.RELATION in kinds and "." in item.path):
        raise node.fail("a family is a top-level collection with both a `relation` and a `side`")
    item = replace(item, members=members, more=text_of(fields, "more"), required=flag_of(fields, "required"))
    for member in members.values() if item.is_family else ():
        _check_of_a_family(item, member)
    return item


def _check_of_a_family(holder: Item, part: Item) -> None:
    if (part.is_literal and part.name != holder.said_as) or part.type is ItemType.MULTIPLE or part.takes_unlisted:
        raise OntovoxError(f"{_RELATIVE_TYPES}; one text may name a kind that is `otherwise`", part.place)
    for nested in part.members.values():
        _check_of_a_family(part, nested)
