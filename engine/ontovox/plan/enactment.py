"""Works out every task's state from the facts alone, so a corrected fact reopens or drops tasks by itself."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property

from ontovox.meaning import Facts
from ontovox.plan.aggregates import reads_clock
from ontovox.plan.clock import today
from ontovox.plan.conditions import Scope
from ontovox.plan.decisions import Verdict
from ontovox.plan.final_run import FinalRun
from ontovox.plan.model import Action, Plan, Task
from ontovox.plan.task_run import PreparedPlan, Run, TaskState, Terms, in_order


@dataclass(slots=True)
class Progress:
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
    run: Run | None = None

    @classmethod
    def of(cls, run: Run) -> "Progress":
        found = run.found
        verdicts = {each.decision.name: each for each in in_order(found.verdicts)} if found.verdicts else {}
        actions = in_order(found.actions) if found.actions else []
        repeating = in_order(found.repeating) if found.repeating else []
        return cls(run.open_items(), verdicts, actions, run.derived, repeating, run.scope, bool(found.cut), run)

    @property
    def states(self) -> dict[str, TaskState]:
        return self.run.states() if self.run else {}

    @property
    def verdict(self) -> Verdict | None:
        return next(reversed(self.verdicts.values()), None)


class Enactor(PreparedPlan):
    def __init__(self, plan: Plan) -> None:
        super().__init__(plan)
        conditions = [condition for task in plan.tasks.values() for condition in (*task.conditions(), *task.watches())]
        conditions += [each for item in plan.all_items().values() for each in (item.derive, item.when) if each]
        self._reads_clock = any(reads_clock(condition.expression) for condition in conditions)

    @cached_property
    def opening(self) -> Progress:
        """With nothing known."""
        return self.enact({})

    def enact(
        self, facts: Facts, final: bool = False, rounds: Mapping[str, int] | None = None, since: Progress | None = None
    ) -> Progress:
        """With `final`, no more answers will come, and every unanswered item counts as unknown.

        `since` is any earlier result. It changes nothing but the time taken, which is less the fewer facts differ.
        """
        run = self._run(facts, Terms(final, rounds or {}, not final, {}, self._day()), since.run if since else None)
        progress = Progress.of(run)
        if run.found.waiting and not (progress.open_items or progress.repeating):
            # Nothing is left to ask that could end the wait.
            return Progress.of(self._run(facts, run.terms._replace(patient=False), None))
        return progress

    def scope(self, facts: Facts, since: Progress | None = None) -> Scope:
        """What conditions would see of these facts, with no task run."""
        unfinished = self.scopes.unfinished(facts, False)
        if since and since.run and not since.run.terms.final and since.run.terms.day == self._day():
            return since.run.revised(facts, unfinished)[0]
        return self.scopes.build(facts, unfinished, {})

    def _day(self) -> date | None:
        return today() if self._reads_clock else None

    def _run(self, facts: Facts, terms: Terms, earlier: Run | None) -> Run:
        kind = FinalRun if terms.final else Run
        run = kind(self, facts, terms, earlier)
        while self.dependencies.watched_early and (made := self._newly_decided(run)):
            run = kind(self, facts, run.terms._replace(foreseen=run.terms.foreseen | made), None)
        return run

    def _newly_decided(self, run: Run) -> Facts:
        awaited = self.dependencies.watched_early - run.terms.foreseen.keys()
        return {name: run.scope[name] for name in awaited if name in run.scope}
