"""Finds the values that raise an alert or end a plan, which a policy may never take on trust."""

from functools import lru_cache

from ontovox.linking import DomainModel
from ontovox.meaning import Facts
from ontovox.plan.conditions import Condition
from ontovox.plan.enactment import Progress
from ontovox.plan.model import Action, Group


def alarming(model: DomainModel, facts: Facts, fresh: Facts, since: Progress | None = None) -> set[str]:
    """The fresh items that some alert or ending depends on, if it holds once they are stored."""
    watched = _alarms(model)
    if not (concerned := [name for name in fresh if name in watched]):
        return set()
    scope = model.enactor.scope(facts | fresh, since)
    return {name for name in concerned if any(alarm.expression.evaluate(scope) for alarm in watched[name])}


@lru_cache(maxsize=16)
def _alarms(model: DomainModel) -> dict[str, list[Condition]]:
    found: dict[str, list[Condition]] = {}
    for task in model.plan.tasks.values():
        gates = [task.trigger, task.when, task.wait] if isinstance(task, Action) and task.alert else []
        for gate in filter(None, [task.abort, task.terminate] if isinstance(task, Group) else gates):
            for name in model.plan.inputs(gate):
                found.setdefault(name, []).append(gate)
    return found
