"""What each tuned question tolerates and listens for."""

from collections.abc import Callable, Collection
from dataclasses import replace
from functools import reduce

from ontovox.meaning import Scope
from ontovox.plan.model import Limits, Plan
from ontovox.plan.tuning import WIDEST, Setting


class Tuning:
    def __init__(
        self,
        plan: Plan,
        within: Callable[[Collection[str], Limits], frozenset[str]],
        items_at: Callable[[str], list[str]],
    ) -> None:
        """`within` gives the concepts that some items grow to."""
        self._plan, self._within, self._items_at = plan, within, items_at
        self._found: dict[tuple[str, ...], tuple[int, Scope | None]] = {}

    def at(self, asked: tuple[str, ...]) -> tuple[int, Scope | None]:
        """The tolerance and scope of a question. One about several items takes all that their own would."""
        if asked not in self._found:
            settings = [self._plan.tuning.get(name, Setting()) for name in asked]
            scope = None
            if any(setting.narrows for setting in settings) and Setting() not in settings:
                scope = reduce(_joined, map(self._scope, asked, settings))
            self._found[asked] = max((setting.tolerance for setting in settings), default=WIDEST), scope
        return self._found[asked]

    def _scope(self, asked: str, setting: Setting) -> Scope:
        plan = self._plan
        named = {asked, *(plan.items if setting.also is None else setting.also), *(setting.related or ())}
        limits = replace(
            plan.limits,
            distance=plan.limits.distance if setting.distance is None else setting.distance,
            ic_distance=plan.limits.ic_distance if setting.ic_distance is None else setting.ic_distance,
        )
        related = self._within(named if setting.related is None else setting.related, limits)
        words = None if setting.words is None else frozenset(setting.words)
        concepts = related | self._within(named, Limits(distance=0))
        items = frozenset(named).union(*map(self._items_at, concepts))
        return Scope(items, concepts, related, words, self._within((asked,), Limits(distance=0)))


def _joined(one: Scope, other: Scope) -> Scope:
    words = None if one.words is None or other.words is None else one.words | other.words
    items, concepts = one.items | other.items, one.concepts | other.concepts
    return Scope(items, concepts, one.related | other.related, words, one.asked | other.asked)
