"""Which steps of a schedule read what, so that a turn takes again only those that its answers can change."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from ontovox.plan.conditions import Condition
from ontovox.plan.model import Decision, Enquiry, Group, Plan, Task
from ontovox.plan.schedule import Schedule


class Span(NamedTuple):
    """The positions of the steps that set a task's state."""

    start: int
    end: int
    """The same as `start`, except for a group."""
    enclosing_ends: tuple[int, ...]


class Dependencies:
    def __init__(self, plan: Plan, schedule: Schedule) -> None:
        self._plan = plan
        starts = {task.name: at for at, (task, is_end) in enumerate(schedule.steps) if not is_end}
        ends = {task.name: at for at, (task, _) in enumerate(schedule.steps)}
        self.spans = {
            name: Span(starts[name], ends[name], tuple(ends[outer.name] for outer in self._lineage(name)[1:]))
            for name in plan.tasks
        }
        self.readers: dict[str, list[int]] = defaultdict(list)
        """For each item and decision, the steps that read it."""
        self.followers: list[list[int]] = [[] for _ in schedule.steps]
        """For each step, the later ones that read the state which it sets."""
        self.undecided: list[dict[str, None]] = []
        """For each step, the decisions that it reads before they are made."""
        self.watched_early: set[str] = set()
        """Those of them that a trigger, wait or ending reads."""
        for at, (task, is_end) in enumerate(schedule.steps):
            names = self._names_read(task)
            for name in names:
                self.readers[name].append(at)
            later = (n for n in names if isinstance(plan.tasks.get(n), Decision) and starts[n] >= at)
            self.undecided.append(dict.fromkeys(later))
            self.watched_early |= self.undecided[at].keys() & self._inputs(task.watches())
            for step in self._setters(task, is_end, schedule):
                if step < at:
                    self.followers[step].append(at)
        self.droppable = {name for name in plan.tasks if any(task.optional for task in self._lineage(name))}
        """The tasks that a group may finish without."""

    def _setters(self, task: Task, is_end: bool, schedule: Schedule) -> set[int]:
        """The steps that set the states which this one reads."""
        if is_end and isinstance(task, Group):
            watched = [task.name, *task.children]
        else:
            watched = [task.name, *(name for name, _ in task.after), *schedule.sources[task.name]]
        return {step for name in watched for each in self._lineage(name) for step in self.spans[each.name][:2]}

    def _lineage(self, name: str | None) -> list[Task]:
        task = self._plan.tasks.get(name or "")
        return [task, *self._lineage(task.parent)] if task else []

    def _names_read(self, task: Task) -> set[str]:
        conditions: list[Condition | None] = [*task.conditions(), *task.watches()]
        if isinstance(task, Decision):
            # Its verdict names what its groups' gates still need.
            conditions += [gate for outer in self._lineage(task.parent) for gate in (outer.when, outer.wait)]
        return self._inputs(conditions).union(task.asked if isinstance(task, Enquiry) else self._plan.quoted_by(task))

    def _inputs(self, conditions: Iterable[Condition | None]) -> set[str]:
        return {name for condition in conditions if condition for name in self._plan.inputs(condition)}
