"""Works out every task's state from the facts alone, so a corrected fact reopens or drops tasks by itself."""

from dataclasses import dataclass, field, replace
from enum import StrEnum

import networkx as nx

from ontovox.errors import OntovoxError
from ontovox.meaning import Facts
from ontovox.plan.conditions import Scope
from ontovox.plan.decisions import Decider, Verdict
from ontovox.plan.model import Action, Decision, Enquiry, Group, Plan, Task
from ontovox.plan.scopes import Scopes

_START, _END = 0, 1
_Step = tuple[str, int]


class TaskState(StrEnum):
    DORMANT = "dormant"
    IN_PROGRESS = "in_progress"
    COMPLETED = "completed"
    DISCARDED = "discarded"


_FINISHED = frozenset({TaskState.COMPLETED, TaskState.DISCARDED})


@dataclass(slots=True)
class Progress:
    states: dict[str, TaskState] = field(default_factory=dict)
    open_items: list[str] = field(default_factory=list)
    """What the running enquiries still need, in plan order."""
    verdicts: dict[str, Verdict] = field(default_factory=dict)
    actions: list[Action] = field(default_factory=list)
    derived: Facts = field(default_factory=dict)

    @property
    def verdict(self) -> Verdict | None:
        return next(reversed(self.verdicts.values()), None)


class Enactor:
    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self.scopes = Scopes(plan)
        self._position = {name: position for position, name in enumerate(plan.tasks)}
        self._asks = {t.name: [name for name, _ in t.ask] for t in plan.tasks.values() if isinstance(t, Enquiry)}
        self._deciders = {decision.name: Decider(decision, plan.items) for decision in plan.decisions()}
        graph = self._schedule()
        self._sources = self._add_data_flow(graph)
        order = nx.lexicographical_topological_sort(graph, key=lambda step: self._position[step[0]] * 2 + step[1])
        self._steps = [
            (plan.tasks[name], phase) for name, phase in order if phase == _START or isinstance(plan.tasks[name], Group)
        ]

    def enact(self, facts: Facts, final: bool = False) -> Progress:
        """With `final`, no more answers will come, and every unanswered item counts as unknown."""
        progress = Progress()
        states = progress.states
        unfinished = self.scopes.unfinished(facts, final)
        scope = self.scopes.build(facts, unfinished, progress.derived)
        asking: list[tuple[int, list[str]]] = []
        guessed: set[str] = set()
        for task, phase in self._steps:
            if phase == _END:
                assert isinstance(task, Group)
                if states[task.name] is TaskState.IN_PROGRESS and all(states[c] in _FINISHED for c in task.children):
                    states[task.name] = TaskState.COMPLETED
                continue
            state = states[task.name] = self._start(task, states, scope, guessed)
            if state is not TaskState.IN_PROGRESS or isinstance(task, Group):
                continue
            if isinstance(task, Enquiry):
                if not final and (
                    needed := [name for name in self._asks[task.name] if name not in facts or name in unfinished]
                ):
                    asking.append((self._position[task.name], needed))
                    continue
            elif isinstance(task, Action):
                progress.actions.append(task)
            else:
                verdict = self._deciders[task.name].judge(scope)
                if task.name in guessed:
                    verdict = verdict.if_applicable(self._unsettled(task, scope))
                if verdict.missing:
                    verdict = replace(verdict, missing=self.scopes.unanswered(verdict.missing, scope))
                progress.verdicts[task.name] = verdict
                scope = {**scope, task.name: verdict.value}
            states[task.name] = TaskState.COMPLETED
        for _, needed in sorted(asking):
            progress.open_items += needed
        return progress

    def _start(self, task: Task, states: dict[str, TaskState], scope: Scope, guessed: set[str]) -> TaskState:
        """`guessed` gathers the tasks that run though their precondition is unknown."""
        if task.parent and states[task.parent] is not TaskState.IN_PROGRESS:
            return states[task.parent]
        for earlier in task.after:
            if states[earlier.name] not in _FINISHED:
                return TaskState.DORMANT
        holds = task.when.expression.evaluate(scope) if task.when else True
        may_change = holds is None or isinstance(task, Decision) or (task.when and task.when.reads_ignorance)
        if may_change and any(states[source] not in _FINISHED for source in self._sources[task.name]):
            return TaskState.DORMANT
        if holds is None or task.parent in guessed:
            guessed.add(task.name)
        # Unknown is not no: questions that might matter are asked, but nothing is done on a guess.
        if holds is False or (isinstance(task, Action) and task.name in guessed):
            return TaskState.DISCARDED
        return TaskState.IN_PROGRESS

    def _unsettled(self, task: Task, scope: Scope) -> list[str]:
        own = list(task.when.expression.blocking(scope)) if task.when else []
        return own + self._unsettled(self._plan.tasks[task.parent], scope) if task.parent else own

    def _schedule(self) -> "nx.DiGraph[_Step]":
        graph: nx.DiGraph[_Step] = nx.DiGraph()
        tasks = self._plan.tasks
        for name, task in tasks.items():
            graph.add_edge((name, _START), (name, _END))
            graph.add_edges_from(((other, _END), (name, _START)) for other, _ in task.after if other in tasks)
            if task.parent:
                graph.add_edge((task.parent, _START), (name, _START))
                graph.add_edge((name, _END), (task.parent, _END))
        if not nx.is_directed_acyclic_graph(graph):
            names = list(dict.fromkeys(edge[0][0] for edge in nx.find_cycle(graph)))
            raise OntovoxError(f"scheduling cycle: {' -> '.join([*names, names[0]])}", tasks[names[0]].place)
        return graph

    def _add_data_flow(self, graph: "nx.DiGraph[_Step]") -> dict[str, list[str]]:
        """A task also waits for the tasks that supply its data, unless they wait for it."""
        suppliers: dict[str, list[str]] = {name: [name] for name in self._deciders}
        for enquiry, names in self._asks.items():
            for name in names:
                suppliers.setdefault(name, []).append(enquiry)
        sources: dict[str, list[str]] = {}
        for task in self._plan.tasks.values():
            used = (name for condition in task.conditions() for name in self._plan.inputs(condition))
            sources[task.name] = []
            for supplier in dict.fromkeys(supplier for name in used for supplier in suppliers.get(name, ())):
                if not nx.has_path(graph, (task.name, _START), (supplier, _END)):
                    graph.add_edge((supplier, _END), (task.name, _START))
                    sources[task.name].append(supplier)
        return sources
