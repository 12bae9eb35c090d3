"""A pass when no more answers will come, as for a table of cases.

Cases differ in their facts, but most take one of a few routes through the tasks. So a pass notes what it looked at
and what it found, and the routes make a tree. A later pass looks at the same things, and if it finds the same, it
knows every task's state without taking the steps.
"""

from collections.abc import Callable, Hashable
from typing import Any, NamedTuple

from ontovox.plan.task_run import Run, TaskState

_FIRST = "first fork"
_FORK_SIZE = 10


class _Fork:
    """One look at the facts. The memo has what comes next, under the fork and what was found."""

    def __init__(self, step: int, look: Callable[..., Hashable], arguments: tuple[Any, ...]) -> None:
        self.step, self.look, self.arguments = step, look, arguments


class _End(NamedTuple):
    outcomes: list[Any]
    actions: dict[int, Any]
    cut: dict[int, Any]
    states: dict[str, TaskState]


def _noted(look: Callable[..., Any]) -> Callable[..., Any]:
    def noting(run: "FinalRun", *arguments: Any) -> Any:
        found = look(run, *arguments)
        if run.route is not None:
            run.route.append((_Fork(run._now, look, arguments), found))
        return found

    return noting


class FinalRun(Run):
    route: list[tuple[_Fork, Hashable]] | None = None
    """While a new route is being taken, its forks so far, each with what was found there."""
    _end_reached: _End | None = None

    _holds = _noted(Run._holds)
    _watch = _noted(Run._watch)
    _needed = _noted(Run._needed)
    _can_quote = _noted(Run._can_quote)
    _decide = _noted(Run._decide)

    def states(self) -> dict[str, TaskState]:
        return self._end_reached.states.copy() if self._end_reached else super().states()

    def _take_all(self) -> None:
        routes, undecided = self._prepared.routes, self._prepared.dependencies.undecided
        place = routes.get(_FIRST)
        while type(place) is _Fork:
            step = self._now = place.step
            self._seen = self.scope | undecided[step] if undecided[step] else self.scope
            place = routes.get((place, place.look(self, *place.arguments)))
        if place is None:
            self._take_new_route()
        else:
            self._outcomes, self.found.actions, self.found.cut, _ = self._end_reached = place

    def _take_new_route(self) -> None:
        while self.found.verdicts:
            del self.scope[self.found.verdicts.popitem()[1].decision.name]
        route = self.route = []
        super()._take_all()
        self.route, self._now = None, len(self._outcomes)
        routes = self._prepared.routes
        key: Hashable = _FIRST
        for fork, found in route:
            if (known := routes.get(key)) is None:
                routes.keep(key, fork, _FORK_SIZE)
            key = (known or fork, found)
        self._end_reached = _End(self._outcomes, self.found.actions, self.found.cut, self.states())
        routes.keep(key, self._end_reached, 5 * len(self._outcomes))
