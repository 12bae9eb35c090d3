"""One pass over a plan's tasks, which decides the state of each."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from enum import StrEnum
from heapq import heappop, heappush
from itertools import chain, compress, filterfalse, repeat
from operator import is_not
from typing import NamedTuple, TypeVar

from ontovox.meaning import Facts, Value
from ontovox.plan.conditions import Condition
from ontovox.plan.decisions import Decider, Verdict
from ontovox.plan.dependencies import Dependencies
from ontovox.plan.memo import Memo
from ontovox.plan.model import Action, Decision, Enquiry, Group, Plan, Task
from ontovox.plan.schedule import Schedule
from ontovox.plan.scopes import Scopes

T = TypeVar("T")


class TaskState(StrEnum):
    DORMANT = "dormant"
    IN_PROGRESS = "in_progress"
    COMPLETED = "completed"
    DISCARDED = "discarded"


DORMANT, IN_PROGRESS, COMPLETED, DISCARDED = TaskState
_FINISHED = frozenset({COMPLETED, DISCARDED})
_ABSENT = object()


class PreparedPlan:
    """What is worked out once for a plan, and shared by every pass."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.scopes = Scopes(plan)
        self.schedule = Schedule(plan)
        self.dependencies = Dependencies(plan, self.schedule)
        verdicts = Memo()
        self.deciders = {decision.name: Decider(decision, plan.items, verdicts) for decision in plan.decisions()}
        self.routes = Memo()


class Terms(NamedTuple):
    final: bool
    rounds: Mapping[str, int]
    patient: bool
    foreseen: Facts
    """Decisions from a pass before, for the triggers, waits and endings that are considered ahead of them."""
    day: date | None
    """For a plan that reads the clock, so that no pass builds on one of another day."""


class _Outcome(NamedTuple):
    """All that later steps can see of one step."""

    state: TaskState
    cut: TaskState | None = None
    """For a plan that is aborted or terminated, and the tasks in and after it, the state that it ends in."""
    guessed: bool = False
    """Whether the task runs though its precondition is unknown."""
    closes: bool = False
    """Whether a group finished at this step, which discards whatever in it had not."""


_PLAIN = {state: _Outcome(state) for state in TaskState}
_HELD_UP = _Outcome(DORMANT)
"""Of a task that waits for an earlier one, and that no fact can wake until that one has moved."""


@dataclass(slots=True)
class _Yield:
    """What the steps have yielded, by their positions."""

    asking: dict[int, tuple[str, ...]] = field(default_factory=dict)
    """By priority instead."""
    verdicts: dict[int, Verdict] = field(default_factory=dict)
    actions: dict[int, Action] = field(default_factory=dict)
    repeating: dict[int, Task] = field(default_factory=dict)
    waiting: dict[int, Task] = field(default_factory=dict)
    cut: dict[int, Task] = field(default_factory=dict)

    def copy(self) -> "_Yield":
        return _Yield(
            {**self.asking}, {**self.verdicts}, {**self.actions}, {**self.repeating}, {**self.waiting}, {**self.cut}
        )


class Run:
    """One pass over the steps, each after all that it depends on. A step whose inputs stand keeps its outcome.

    A step looks at the facts only through `_holds`, `_watch`, `_needed`, `_can_quote` and `_decide`. `FinalRun`
    relies on that.
    """

    def __init__(self, prepared: PreparedPlan, facts: Facts, terms: Terms, earlier: "Run | None") -> None:
        self._prepared, self._facts, self.terms = prepared, dict(facts), terms
        self._tasks, self._spans = prepared.plan.tasks, prepared.dependencies.spans
        self._unfinished = prepared.scopes.unfinished(facts, terms.final)
        self.scope: Facts
        self.derived: Facts
        self._now = 0
        if earlier and earlier.terms == terms:
            self.scope, self.derived, changed = earlier.revised(facts, self._unfinished)
            self._outcomes: list[_Outcome] = earlier._outcomes.copy()
            self.found: _Yield = earlier.found.copy()
            self._take_again(changed)
        else:
            self._outcomes, self.found, self.derived = [], _Yield(), {}
            self.scope = dict(prepared.scopes.build(facts, self._unfinished, self.derived))
            self._take_all()
        self._now = len(self._outcomes)

    def revised(self, facts: Facts, unfinished: list[str]) -> tuple[Facts, Facts, set[str]]:
        """The scope and the derived values for other facts, and the names of those that differ."""
        scopes, changed = self._prepared.scopes, _differences(self._facts, facts)
        scope, derived = self.scope.copy(), self.derived.copy()
        scopes.revise(scope, facts, changed, unfinished, derived)
        return scope, derived, changed

    def open_items(self) -> list[str]:
        asking = self.found.asking.copy()
        for name in self._prepared.dependencies.droppable:
            if self._state(name) is DISCARDED:
                asking.pop(self._prepared.schedule.priority[name], None)
        return list(chain.from_iterable(in_order(asking)))

    def states(self) -> dict[str, TaskState]:
        return {task.name: self._state(task.name) for task, is_end in self._prepared.schedule.steps if not is_end}

    def _take_all(self) -> None:
        for at in range(len(self._prepared.schedule.steps)):
            self._now = at
            self._outcomes.append(self._step())

    def _take_again(self, changed: set[str]) -> None:
        steps, dependencies, outcomes = self._prepared.schedule.steps, self._prepared.dependencies, self._outcomes
        stale = set()
        for name in changed:
            for at in dependencies.readers.get(name, ()):
                if outcomes[at] is not _HELD_UP:
                    stale.add(at)
        queue = sorted(stale)
        while queue:
            at = self._now = heappop(queue)
            task, before = steps[at][0], outcomes[at]
            self._forget(task, at)
            outcome = outcomes[at] = self._step()
            affected = dependencies.followers[at] if outcome != before else []
            if type(task) is Decision and COMPLETED in (outcome.state, before.state):
                affected = affected + dependencies.readers.get(task.name, [])
            for later in affected:
                if later > at and later not in stale:
                    stale.add(later)
                    heappush(queue, later)

    def _forget(self, task: Task, at: int) -> None:
        found = self.found
        if type(task) is Action:
            found.actions.pop(at, None)
        elif type(task) is Enquiry:
            found.asking.pop(self._prepared.schedule.priority[task.name], None)
        elif found.verdicts.pop(at, None):
            del self.scope[task.name]
        if found.waiting or found.cut or found.repeating:
            for part in (found.waiting, found.cut, found.repeating):
                part.pop(at, None)

    def _step(self) -> _Outcome:
        task, is_end = self._prepared.schedule.steps[self._now]
        undecided = self._prepared.dependencies.undecided[self._now]
        self._seen = self.scope | undecided if undecided else self.scope
        if is_end:
            return self._end(task)
        outcome = self._start(task)
        state, cut, guessed, _ = outcome
        if cut:
            self.found.cut[self._now] = task
        if state is not IN_PROGRESS or type(task) is Group:
            return outcome
        state = self._perform(task, outcome)
        return _Outcome(state, cut, guessed) if cut or guessed else _PLAIN[state]

    def _state(self, name: str) -> TaskState:
        """As the steps before this one have left it."""
        (start, end, enclosing), now, outcomes = self._spans[name], self._now, self._outcomes
        state = outcomes[end if end < now else start].state
        for at in () if state in _FINISHED else enclosing:
            if at < now and outcomes[at].closes:
                return DISCARDED
        return state

    def _began(self, name: str | None) -> _Outcome:
        return self._outcomes[self._spans[name].start] if name else _PLAIN[IN_PROGRESS]

    def _holds(self, condition: Condition) -> Value:
        return condition.expression.evaluate(self._seen)

    def _needed(self, enquiry: Enquiry) -> tuple[str, ...]:
        answered = self._facts.keys() - self._unfinished if self._unfinished else self._facts
        return tuple(filterfalse(answered.__contains__, enquiry.asked))

    def _can_quote(self, names: Iterable[str]) -> bool:
        return all(map(self.scope.__contains__, names))

    def _watch(self, condition: Condition) -> Value:
        foreseen = self.terms.foreseen
        return condition.expression.evaluate(self._seen | foreseen if foreseen else self._seen)

    def _start(self, task: Task) -> _Outcome:
        parent = self._began(task.parent)
        if parent.state is not IN_PROGRESS:
            return _HELD_UP if parent.state is DORMANT else _PLAIN[parent.state]
        if task.trigger and not self._watch(task.trigger):
            return _PLAIN[DORMANT]
        cut = parent.cut
        for earlier, _ in task.after:
            state = self._state(earlier)
            if self._began(earlier).cut is DISCARDED or (cut and state is not COMPLETED):
                return _Outcome(DISCARDED, DISCARDED)
            if state not in _FINISHED and not self._tasks[earlier].trigger:
                return _HELD_UP
        state, guessed = self._admit(task, parent.guessed)
        if isinstance(task, Group) and state is IN_PROGRESS:
            for condition, ending in ((task.terminate, COMPLETED), (task.abort, DISCARDED)):
                if condition and self._watch(condition):
                    cut = ending
        return _Outcome(state, cut, guessed) if cut or guessed else _PLAIN[state]

    def _admit(self, task: Task, guessed: bool) -> tuple[TaskState, bool]:
        ready = self._watch(task.wait) if task.wait else True
        holds = self._holds(task.when) if task.when else True
        if not ready and self.terms.patient:
            self.found.waiting[self._now] = task
            return DORMANT, False
        if ready is False or (ready is None and not isinstance(task, Decision | Group)):
            return DISCARDED, False
        if self._awaits_data(task, holds):
            return DORMANT, False
        guessed = guessed or holds is None or ready is None
        # Unknown is not no: questions that might matter are asked, but nothing is done on a guess.
        return DISCARDED if holds is False or (guessed and isinstance(task, Action)) else IN_PROGRESS, guessed

    def _awaits_data(self, task: Task, holds: Value) -> bool:
        """Whether a task that supplies its data is still due, and could change what this one does."""
        may_change = holds is None or isinstance(task, Decision) or (task.when and task.when.reads_ignorance)
        if holds and (quoted := self._prepared.schedule.quoted.get(task.name)):
            may_change = may_change or not self._can_quote(quoted)
        if not (may_change or task.look_up):
            return False
        # The last source is the likeliest to be due.
        return any(map(self._is_due, reversed(self._prepared.schedule.sources[task.name])))

    def _is_due(self, name: str) -> bool:
        """Whether a task has yet to finish, and is not merely lying in wait for its trigger."""
        state, task = self._state(name), self._tasks[name]
        if state is DORMANT and (task.trigger or (task.parent and not self._is_due(task.parent))):
            return False
        return state not in _FINISHED

    def _perform(self, task: Task, began: _Outcome) -> TaskState:
        if isinstance(task, Enquiry):
            needed = self._needed(task) if began.cut or not self.terms.final else ()
            if needed and began.cut:
                return DISCARDED
            if needed:
                self.found.asking[self._prepared.schedule.priority[task.name]] = needed
                return IN_PROGRESS
            return self._complete(task, began)
        if began.cut is DISCARDED:
            return DISCARDED
        if isinstance(task, Action):
            self.found.actions[self._now] = task
        else:
            self._decide(task, began.guessed)
        return COMPLETED

    def _decide(self, task: Task, guessed: bool) -> None:
        verdict = self._prepared.deciders[task.name].judge(self._seen)
        if guessed:
            verdict = verdict.if_applicable(self._unsettled(task))
        if verdict.missing:
            missing = self._prepared.scopes.unanswered(verdict.missing, self._seen)
            verdict = verdict if missing == verdict.missing else replace(verdict, missing=missing)
        self.found.verdicts[self._now] = verdict
        self.scope[task.name] = verdict.value

    def _end(self, group: Task) -> _Outcome:
        assert isinstance(group, Group)
        began = self._began(group.name)
        if began.state is not IN_PROGRESS:
            return _PLAIN[began.state]
        required = (child for child in reversed(group.children) if not self._tasks[child].optional)
        if not began.cut and any(map(self._is_due, required)):
            return _PLAIN[IN_PROGRESS]
        state = began.cut or self._complete(group, began)
        return _Outcome(state, closes=state in _FINISHED)

    def _complete(self, task: Task, began: _Outcome) -> TaskState:
        cycle = task.repeat
        if not cycle or self.terms.final or began.cut:
            return COMPLETED
        if self.terms.rounds.get(task.name, 0) + 1 >= cycle.at_most or (
            cycle.until and self._watch(cycle.until) is not False
        ):
            return COMPLETED
        self.found.repeating[self._now] = task
        return IN_PROGRESS

    def _unsettled(self, task: Task) -> list[str]:
        own = [name for gate in (task.when, task.wait) if gate for name in gate.expression.blocking(self._seen)]
        return own + self._unsettled(self._tasks[task.parent]) if task.parent else own


def in_order(by_position: Mapping[int, T]) -> list[T]:
    if len(by_position) < 2:
        return [*by_position.values()]
    return list(map(by_position.__getitem__, sorted(by_position)))


def _differences(old: Facts, new: Facts) -> set[str]:
    """A value is never changed in place, so the same object is the same value."""
    changed = set(compress(new, map(is_not, new.values(), map(old.get, new, repeat(_ABSENT)))))
    return changed if old.keys() <= new.keys() else changed | (old.keys() - new.keys())
