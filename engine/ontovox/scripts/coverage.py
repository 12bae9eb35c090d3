"""Which of a plan's tasks and arguments a dialogue exercises."""

from dataclasses import dataclass, field
from typing import Any

from ontovox.api import Dialogue
from ontovox.plan.model import Action, Plan
from ontovox.plan.task_run import TaskState

_RAN = (TaskState.IN_PROGRESS, TaskState.COMPLETED)


@dataclass
class Coverage:
    plan: Plan
    tasks: set[str] = field(default_factory=set)
    arguments: set[tuple[str, int]] = field(default_factory=set)
    """Each as its decision, and its position among that decision's arguments."""

    def observe(self, dialogue: Dialogue) -> None:
        state = dialogue.manager.state
        ran = {*state.advised, *state.progress.verdicts}
        # Stopping completes every enquiry at a stroke, asked or not.
        if not state.stopped:
            states = state.progress.states
            ran |= {name for name in states if states[name] in _RAN and not isinstance(self.plan.tasks[name], Action)}
        for name in ran:
            task: str | None = name
            while task:
                self.tasks.add(task)
                task = self.plan.tasks[task].parent
        for name, verdict in state.progress.verdicts.items():
            holding = set(map(id, verdict.arguments))
            self.arguments |= {(name, n) for n, each in enumerate(verdict.decision.arguments()) if id(each) in holding}

    def include(self, other: "Coverage") -> None:
        self.tasks |= other.tasks
        self.arguments |= other.arguments

    def listing(self, covered: bool) -> dict[str, list[Any]]:
        """The tasks and arguments that are covered, or those that are not, in plan order."""
        return {
            "tasks": [name for name in self.plan.tasks if (name in self.tasks) is covered],
            "arguments": [
                {
                    "decision": decision.name,
                    "candidate": argument.candidate,
                    "stance": str(argument.stance),
                    "because": argument.because,
                    "place": str(argument.when.place),
                }
                for decision in self.plan.decisions()
                for position, argument in enumerate(decision.arguments())
                if ((decision.name, position) in self.arguments) is covered
            ],
        }
