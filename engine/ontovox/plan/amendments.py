"""A change to a multiple choice that says nothing of its other values: "and red too", "not green"."""

from collections.abc import Iterable

from ontovox.plan.conditions import Selection
from ontovox.plan.items import Item


class Amendment(Selection):
    """Its members are the values to add."""

    def __init__(self, added: Iterable[str], removed: Iterable[str]) -> None:
        super().__init__(added)
        self.removed = tuple(removed)

    def applied(self, item: Item, earlier: Iterable[str]) -> Selection:
        return item.selection(value for value in (*earlier, *self) if value not in self.removed)
