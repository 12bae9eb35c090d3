"""Enacting the plan is most of a simulated turn's cost, and the same facts come up again and again."""

from collections import OrderedDict
from collections.abc import Mapping
from copy import copy
from functools import lru_cache

from ontovox.linking import DomainModel
from ontovox.meaning import Facts
from ontovox.plan.enactment import Enactor, Progress

_REMEMBERED = 20_000


class _RememberingEnactor(Enactor):
    def __init__(self, enactor: Enactor) -> None:
        vars(self).update(vars(enactor))
        self._seen: OrderedDict[str, Progress] = OrderedDict()

    def enact(
        self, facts: Facts, final: bool = False, rounds: Mapping[str, int] | None = None, since: Progress | None = None
    ) -> Progress:
        key = repr((sorted(facts.items()), final, rounds))
        # Taken out and put back, which is safe when a Dask worker's threads share it.
        seen = self._seen.pop(key, None)
        progress = self._seen[key] = seen or super().enact(facts, final, rounds, since)
        if len(self._seen) > _REMEMBERED:
            self._seen.popitem(last=False)
        return progress


@lru_cache(maxsize=2)
def remembering(model: DomainModel) -> DomainModel:
    """A copy of the model. Only for plans with no collection, since a roster's text does not show all of it."""
    twin = copy(model)
    twin.enactor = _RememberingEnactor(model.enactor)
    return twin
