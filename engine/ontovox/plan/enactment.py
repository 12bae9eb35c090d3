"""Works out every task's state from the facts alone, so a corrected fact reopens or drops tasks by itself."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum

from ontovox.meaning import Facts
from ontovox.plan.conditions import Condition, Scope
from ontovox.plan.decisions import Decider, Verdict
from ontovox.plan.model import Action, Decision, Enquiry, Group, Plan, Task
from ontovox.plan.schedule import Schedule
from ontovox.plan.scopes import Scopes


class TaskState(StrEnum):
    DORMANT = "dormant"
    IN_PROGRESS = "in_progress"
    COMPLETED = "completed"
    DISCARDED = "discarded"


DORMANT, IN_PROGRESS, COMPLETED, DISCARDED = TaskState
_FINISHED = frozenset({COMPLETED, DISCARDED})


@dataclass(slots=True)
class Progress:
    states: dict[str, TaskState] = field(default_factory=dict)
    open_items: list[str] = field(default_factory=list)
    """What the running enquiries still need: triggered ones first, then in plan order."""
    verdicts: dict[str, Verdict] = field(default_factory=dict)
    actions: list[Action] = field(default_factory=list)
    derived: Facts = field(default_factory=dict)
    repeating: list[Task] = field(default_factory=list)
    """Cyclic tasks that have finished a round and are due another."""
    scope: Scope = field(default_factory=dict)
    cut_short: bool = False
    """Whether some plan was aborted or terminated."""

    @property
    def verdict(self) -> Verdict | None:
        return next(reversed(self.verdicts.values()), None)


class Enactor:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.scopes = Scopes(plan)
        self.schedule = Schedule(plan)
        self.deciders = {decision.name: Decider(decision, plan.items) for decision in plan.decisions()}

    def enact(self, facts: Facts, final: bool = False, rounds: Mapping[str, int] | None = None) -> Progress:
        """With `final`, no more answers will come, and every unanswered item counts as unknown."""
        run = _Run(self, facts, final, rounds or {}, patient=not final)
        if run.waiting and not (run.progress.open_items or run.progress.repeating):
            # Nothing is left to ask that could end the wait.
            run = _Run(self, facts, final, rounds or {}, patient=False)
        return run.progress


class _Run:
    """One pass over the tasks, each after all that it depends on."""

    def __init__(self, enactor: Enactor, facts: Facts, final: bool, rounds: Mapping[str, int], patient: bool) -> None:
        self._enactor = enactor
        self._facts, self._final, self._rounds, self._patient = facts, final, rounds, patient
        progress = self.progress = Progress()
        self._states = progress.states
        self._unfinished = enactor.scopes.unfinished(facts, final)
        progress.scope = enactor.scopes.build(facts, self._unfinished, progress.derived)
        self._asking: dict[str, list[str]] = {}
        self._guessed: set[str] = set()
        """Tasks that run though their precondition is unknown."""
        self._cut_short: dict[str, TaskState] = {}
        """Plans that are aborted or terminated, and the tasks in and after them, each with the state it ends in."""
        self.waiting = False
        for task, is_end in enactor.schedule.steps:
            if is_end:
                self._end(task)
            elif (state := self._start(task)) is IN_PROGRESS and not isinstance(task, Group):
                self._states[task.name] = self._perform(task)
            else:
                self._states[task.name] = state
        progress.cut_short = bool(self._cut_short)
        for name in sorted(self._asking, key=enactor.schedule.priority.__getitem__):
            progress.open_items += self._asking[name]

    def _holds(self, condition: Condition | None) -> bool | None:
        return condition.expression.evaluate(self.progress.scope) if condition else True

    def _start(self, task: Task) -> TaskState:
        states, cut_short = self._states, self._cut_short
        if task.parent and states[task.parent] is not IN_PROGRESS:
            return states[task.parent]
        if task.trigger and not self._holds(task.trigger):
            return DORMANT
        inherited = cut_short.get(task.parent or "")
        for earlier, _ in task.after:
            if cut_short.get(earlier) is DISCARDED or (inherited and states[earlier] is not COMPLETED):
                cut_short[task.name] = DISCARDED
                return DISCARDED
            if states[earlier] not in _FINISHED and not self._enactor.plan.tasks[earlier].trigger:
                return DORMANT
        if inherited:
            cut_short[task.name] = inherited
        state = self._admit(task)
        if isinstance(task, Group) and state is IN_PROGRESS:
            for condition, ending in ((task.terminate, COMPLETED), (task.abort, DISCARDED)):
                if condition and self._holds(condition):
                    cut_short[task.name] = ending
        return state

    def _admit(self, task: Task) -> TaskState:
        ready, holds = self._holds(task.wait), self._holds(task.when)
        if not ready and self._patient:
            self.waiting = True
            return DORMANT
        if ready is False or (ready is None and not isinstance(task, Decision | Group)):
            return DISCARDED
        may_change = holds is None or isinstance(task, Decision) or (task.when and task.when.reads_ignorance)
        if (may_change or task.look_up) and any(
            self._is_due(source) for source in self._enactor.schedule.sources[task.name]
        ):
            return DORMANT
        if holds is None or ready is None or task.parent in self._guessed:
            self._guessed.add(task.name)
        # Unknown is not no: questions that might matter are asked, but nothing is done on a guess.
        if holds is False or (isinstance(task, Action) and task.name in self._guessed):
            return DISCARDED
        return IN_PROGRESS

    def _is_due(self, name: str) -> bool:
        """Whether a task has yet to finish, and is not merely lying in wait for its trigger."""
        state, task = self._states[name], self._enactor.plan.tasks[name]
        if state is DORMANT and (task.trigger or (task.parent and not self._is_due(task.parent))):
            return False
        return state not in _FINISHED

    def _perform(self, task: Task) -> TaskState:
        progress, cut = self.progress, self._cut_short.get(task.name)
        if isinstance(task, Enquiry):
            facts, unfinished = self._facts, self._unfinished
            needed = [name for name in task.asked if name not in facts or name in unfinished]
            if needed and cut:
                return DISCARDED
            if needed and not self._final:
                self._asking[task.name] = needed
                return IN_PROGRESS
            return self._complete(task)
        if cut is DISCARDED:
            return DISCARDED
        if isinstance(task, Action):
            progress.actions.append(task)
            return COMPLETED
        verdict = self._enactor.deciders[task.name].judge(progress.scope)
        if task.name in self._guessed:
            verdict = verdict.if_applicable(self._unsettled(task))
        if verdict.missing:
            verdict = replace(verdict, missing=self._enactor.scopes.unanswered(verdict.missing, progress.scope))
        progress.verdicts[task.name] = verdict
        progress.scope = {**progress.scope, task.name: verdict.value}
        return COMPLETED

    def _end(self, group: Task) -> None:
        assert isinstance(group, Group)
        tasks, states = self._enactor.plan.tasks, self._states
        if states[group.name] is not IN_PROGRESS:
            return
        cut = self._cut_short.get(group.name)
        if not cut and any(self._is_due(child) and not tasks[child].optional for child in group.children):
            return
        states[group.name] = cut or self._complete(group)
        for inner in self._enactor.plan.inside(group):
            if states[inner.name] not in _FINISHED and states[group.name] in _FINISHED:
                states[inner.name] = DISCARDED
                self._asking.pop(inner.name, None)

    def _complete(self, task: Task) -> TaskState:
        cycle = task.repeat
        if not cycle or self._final or task.name in self._cut_short:
            return COMPLETED
        if self._rounds.get(task.name, 0) + 1 >= cycle.at_most or (
            cycle.until and self._holds(cycle.until) is not False
        ):
            return COMPLETED
        self.progress.repeating.append(task)
        return IN_PROGRESS

    def _unsettled(self, task: Task) -> list[str]:
        own = [
            name for gate in (task.when, task.wait) if gate for name in gate.expression.blocking(self.progress.scope)
        ]
        return own + self._unsettled(self._enactor.plan.tasks[task.parent]) if task.parent else own
