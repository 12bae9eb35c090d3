"""Pairs a family with the collection of its other relatives, and gives both the items of a person's life."""

from collections.abc import Collection
from dataclasses import replace

from ontovox.errors import OntovoxError
from ontovox.plan.items import Item, ItemType
from ontovox.plan.kinship import RELATIONS
from ontovox.plan.members import AGE, DEAD, LIFE, RELATION, SIDE, SUBJECT, TWIN, TWIN_KINDS, TWIN_OF

OLDEST = 120


def whole_families(items: dict[str, Item], declared: Collection[str]) -> dict[str, Item]:
    """The items that `rest_of` changes. One that is `declared` and missing has had its mistake reported."""
    changed: dict[str, Item] = {}
    for name, rest in items.items():
        family = items.get(rest.rest_of)
        if not rest.rest_of or (family is None and rest.rest_of in declared):
            continue
        if rest.members.keys() != {RELATION, SIDE}:
            raise OntovoxError("the rest of a family has only the members `relation` and `side`", rest.place)
        if not (family and family.is_family and any(part.required for part in family.members.values())):
            raise OntovoxError("`rest_of` names a family whose members each have a `required` list", rest.place)
        if taken := [own for own in LIFE if own in family.members]:
            raise OntovoxError(f"with `rest_of`, a member's `{taken[0]}` is built in; rename it", family.place)
        if family.name in changed:
            raise OntovoxError(f"{family.name} already has a collection for its rest", rest.place)
        changed[name] = replace(rest, life=_life(rest))
        changed[family.name] = replace(family, rest=name, life=_life(family))
    return changed


def _life(family: Item) -> dict[str, Item]:
    path, place = family.path, family.place
    items = (
        Item(f"{path}.{AGE}", ItemType.INTEGER, place, range=(0, OLDEST)),
        Item(f"{path}.{DEAD}", ItemType.FINDING, place),
        Item(f"{path}.{TWIN}", ItemType.CHOICE, place, values=TWIN_KINDS),
        Item(f"{path}.{TWIN_OF}", ItemType.CHOICE, place, values=(SUBJECT, *RELATIONS)),
    )
    return {item.name: item for item in items}
