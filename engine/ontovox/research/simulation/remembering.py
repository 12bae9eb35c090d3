"""Enacting the plan is most of a simulated turn's cost, and the same facts come up again and again."""

from collections import OrderedDict
from collections.abc import Callable, Hashable, Mapping
from copy import copy
from functools import lru_cache
from typing import Any, TypeVar

from ontovox.linking import DomainModel
from ontovox.meaning import Facts
from ontovox.plan.conditions import Scope
from ontovox.plan.enactment import Enactor, Progress

_REMEMBERED = 10_000
_SIMPLE = frozenset({type(None), bool, int, float, str})

T = TypeVar("T")


class _RememberingEnactor(Enactor):
    def __init__(self, enactor: Enactor) -> None:
        vars(self).update(vars(enactor))
        self._seen: OrderedDict[Hashable, Any] = OrderedDict()

    def enact(
        self, facts: Facts, final: bool = False, rounds: Mapping[str, int] | None = None, since: Progress | None = None
    ) -> Progress:
        key = (_as_key(facts), final, *(rounds or {}).items())
        return self._recall(key, Enactor.enact, facts, final, rounds, since)

    def scope(self, facts: Facts, since: Progress | None = None) -> Scope:
        return self._recall((_as_key(facts), since and since.run), Enactor.scope, facts, since)

    def _recall(self, key: Hashable, work: Callable[..., T], *arguments: object) -> T:
        # Taken out and put back, which is safe when a Dask worker's threads share it.
        seen: T | None = self._seen.pop(key, None)
        seen = self._seen[key] = work(self, *arguments) if seen is None else seen
        if len(self._seen) > _REMEMBERED:
            self._seen.popitem(last=False)
        return seen


def _as_key(facts: Facts) -> Hashable:
    is_simple = _SIMPLE.issuperset(map(type, facts.values()))
    return frozenset(facts.items()) if is_simple else repr(sorted(facts.items()))


@lru_cache(maxsize=2)
def remembering(model: DomainModel) -> DomainModel:
    """A copy of the model, for moves. Not for plans with a collection, as a roster's text does not show all of it."""
    twin = copy(model)
    twin.enactor = _RememberingEnactor(model.enactor)
    # An early warning is only words, which a user who deals in moves never hears.
    twin.warns_early = False
    return twin
