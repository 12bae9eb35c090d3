"""The order in which tasks are considered: each after those it follows, and those that supply its data."""

from graphlib import CycleError, TopologicalSorter
from heapq import heappop, heappush

from ontovox.errors import OntovoxError
from ontovox.plan.model import Enquiry, Group, Plan, Task

_Step = tuple[str, bool]
"""A task's name, and whether this is its end."""


class Schedule:
    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._before: dict[_Step, set[_Step]] = {}
        tasks = plan.tasks
        for name, task in tasks.items():
            self._before[name, False] = {(other, True) for other, _ in task.after if other in tasks}
            self._before[name, True] = {(name, False), *((child, True) for child in getattr(task, "children", ()))}
            if task.parent:
                self._before[name, False].add((task.parent, False))
        self._position = {name: position for position, name in enumerate(tasks)}
        self._order()
        self._suppliers = _suppliers(plan)
        quoted = {name: self._suppliers.keys() & plan.quoted_by(task) for name, task in tasks.items()}
        self.quoted = {name: sorted(names) for name, names in quoted.items() if names}
        """For each action whose words quote what another task supplies, those names."""
        self.sources = self._add_data_flow()
        """For each task, the tasks that supply the data that it uses."""
        self.steps = [(tasks[name], end) for name, end in self._order() if not end or isinstance(tasks[name], Group)]
        ranked = sorted(tasks, key=lambda name: not self._is_triggered(tasks[name]))
        self.priority = {name: rank for rank, name in enumerate(ranked)}
        triggered = (task for task in tasks.values() if isinstance(task, Enquiry) and self._is_triggered(task))
        self.urgent_items = {name for task in triggered for name in task.asked}

    def _is_triggered(self, task: Task) -> bool:
        return bool(task.trigger or (task.parent and self._is_triggered(self._plan.tasks[task.parent])))

    def _order(self) -> list[_Step]:
        """As written, as far as the dependencies allow."""
        sorter = TopologicalSorter(self._before)
        try:
            sorter.prepare()
        except CycleError as error:
            names = sorted({name for name, _ in error.args[1]}, key=self._position.__getitem__)
            cause = (
                f"scheduling cycle among the tasks {', '.join(names)}"
                if names[1:]
                else f"scheduling cycle: {names[0]} waits for itself"
            )
            raise OntovoxError(cause, self._plan.tasks[names[0]].place) from error
        order: list[_Step] = []
        ready: list[tuple[int, _Step]] = []
        while sorter.is_active():
            for step in sorter.get_ready():
                heappush(ready, (self._position[step[0]], step))
            order.append(heappop(ready)[1])
            sorter.done(order[-1])
        return order

    def _follows(self, step: _Step, earlier: _Step) -> bool:
        waiting, seen = [step], {step}
        while waiting and earlier not in seen:
            fresh = self._before[waiting.pop()] - seen
            seen |= fresh
            waiting += fresh
        return earlier in seen

    def _add_data_flow(self) -> dict[str, list[str]]:
        """A task also waits for the tasks that supply its data, unless they wait for it."""
        plan = self._plan
        sources: dict[str, list[str]] = {}
        for task in plan.tasks.values():
            used = [name for condition in task.conditions() for name in plan.inputs(condition)]
            used += [name for name, item in plan.items.items() if item.table] if task.look_up else []
            used += self.quoted.get(task.name, ())
            sources[task.name] = []
            for supplier in dict.fromkeys(supplier for name in used for supplier in self._suppliers.get(name, ())):
                if not self._follows((supplier, True), (task.name, False)):
                    self._before[task.name, False].add((supplier, True))
                    sources[task.name].append(supplier)
        return sources


def _suppliers(plan: Plan) -> dict[str, list[str]]:
    suppliers = {decision.name: [decision.name] for decision in plan.decisions()}
    for enquiry in (task for task in plan.tasks.values() if isinstance(task, Enquiry)):
        for name in enquiry.asked:
            suppliers.setdefault(name, []).append(enquiry.name)
    return suppliers
