"""Turns the values that a program gives into claims. The same few come again and again, so it remembers them."""

from collections.abc import Callable, Collection, Mapping
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from ontovox.meaning import Claim, Facts, Value
from ontovox.plan.given_values import checked
from ontovox.plan.items import ItemType
from ontovox.plan.model import Plan

_REMEMBERED = 8192
_SMALL = frozenset({type(None), bool, int})
_UNKNOWN, _KNOWN, _DETAIL = range(3)
_STAGE = attrgetter("stage")


class Entry(NamedTuple):
    claim: Claim
    implied: Facts
    stage: int


class Given:
    def __init__(self, plan: Plan, key: Callable[[str], str], touched: Callable[[str, Value], Collection[str]]) -> None:
        self._plan, self._key, self._touched = plan, key, touched
        self._choices = {
            name for name, item in plan.items.items() if item.values and item.type is not ItemType.MULTIPLE
        }
        self._recall = lru_cache(_REMEMBERED, typed=True)(self._entry)

    def entries(self, values: Mapping[str, Value]) -> list[Entry]:
        """In the order to store them: unknowns first, so that they overwrite nothing, and details last."""
        entries = [
            self._recall(name, value)
            if type(value) in _SMALL or (type(value) is str and name in self._choices)
            else self._entry(name, value)
            for name, value in values.items()
        ]
        return sorted(entries, key=_STAGE)

    def _entry(self, name: str, given: Value) -> Entry:
        item = self._plan.item(name)
        about, value = self._key(name), checked(item, given)
        stage = _DETAIL if item.detail_of else _UNKNOWN if value is None else _KNOWN
        return Entry(Claim(about, value), dict.fromkeys(self._touched(about, value), value), stage)
