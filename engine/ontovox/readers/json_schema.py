"""One turn's grammar as a JSON Schema, which constrains a language model as a speech grammar does a recogniser."""

import json
import math
from collections.abc import Iterable, Sequence
from typing import Any

from ontovox.catalogue import say
from ontovox.grammar.tokens import tokenize
from ontovox.linking import DomainModel
from ontovox.meaning import Expectation
from ontovox.plan.items import Item, ItemType

FORMAT = "json-schema"
TRUTHS = {"yes": True, "no": False, "unknown": None}
MOST_CLAIMS = 12
# OpenAI's strict mode allows 1,000 enum values and 120,000 characters of them, and less to an enum of over 250.
MOST_ITEMS, MOST_CHOICES, MOST_NAMES, MOST_CHARACTERS = 200, 250, 900, 40_000

Schema = dict[str, Any]


def items_in_play(model: DomainModel, expectation: Expectation, reply: str = "") -> list[Item]:
    """As many as fit of the items that a reply may settle. Plan order lets a server reuse its work between turns."""
    names = model.items if expectation.in_play is None else expectation.in_play
    if scope := expectation.scope:
        names = tuple(name for name in names if name in scope.items)
    items = [item for name in names if (item := model.items.get(name)) and _can_be_claimed(model, item)]
    items = [item for item in items if not item.detail_of or item.name in expectation.items]
    if len(_fitting(items)) == len(items):
        return items
    words = set(tokenize(reply))

    def rank(item: Item) -> tuple[bool, float, bool]:
        own = set(tokenize(" ".join((model.label(item.name), *item.synonyms)))) if words else set()
        return (
            item.name not in expectation.items,
            -len(own & words) / (len(own) or 1),
            item.name in expectation.answered,
        )

    kept = set(_fitting(sorted(items, key=rank)))
    return [item for item in items if item in kept]


def _can_be_claimed(model: DomainModel, item: Item) -> bool:
    if item.name in model.unspoken or item.derive or item.is_event or item.is_literal or item.history:
        return False
    return item.type is ItemType.FINDING or item.is_numeric or (item.is_choice and 0 < len(item.values) <= MOST_CHOICES)


def _fitting(items: Iterable[Item]) -> list[Item]:
    kept: list[Item] = []
    names, characters = MOST_NAMES, MOST_CHARACTERS
    for item in items:
        own = (item.name, *item.values)
        size = sum(map(len, own))
        if len(kept) < MOST_ITEMS and len(own) <= names and size <= characters:
            kept.append(item)
            names, characters = names - len(own), characters - size
    return kept


def schema_of(items: Sequence[Item]) -> Schema:
    """Items with the same legal values share a branch."""
    sharing: dict[str, list[str]] = {}
    for item in items:
        sharing.setdefault(json.dumps(_legal_values(item)), []).append(item.name)
    branches = [_object(item=_one_of(names), value=json.loads(values)) for values, names in sharing.items()]
    # A model writes in this order, and chooses the item better once it has the quotation before it.
    claim = _object(evidence={"type": "string"}, **({"means": {"anyOf": branches}} if branches else {}))
    claims = {"type": "array", "items": claim, "maxItems": MOST_CLAIMS if branches else 0}
    return {"description": say("model.schema"), **_object(claims=claims)}


def write_schema(model: DomainModel, expectation: Expectation) -> str:
    return json.dumps(schema_of(items_in_play(model, expectation)), indent=2, ensure_ascii=False) + "\n"


def _legal_values(item: Item) -> Schema:
    if item.type is ItemType.FINDING:
        return _one_of(TRUTHS)
    if item.type is ItemType.MULTIPLE:
        known = {"type": "array", "items": _one_of(item.values), "maxItems": len(item.values)}
    elif item.is_choice:
        known = _one_of(item.values)
    else:
        known = _number(item)
    return {"anyOf": [known, {"type": "null"}]}


def _number(item: Item) -> Schema:
    is_whole = item.type is ItemType.INTEGER
    ends = zip(("minimum", "maximum"), item.range, (math.ceil, math.floor), strict=True)
    limits = {name: inwards(end) if is_whole else end for name, end, inwards in ends if math.isfinite(end)}
    return {"type": "integer" if is_whole else "number", **limits}


def _one_of(values: Iterable[str]) -> Schema:
    return {"type": "string", "enum": list(values)}


def _object(**properties: Schema) -> Schema:
    return {"type": "object", "properties": properties, "required": list(properties), "additionalProperties": False}
