"""How far along an interview is. Answers add questions and take them away, so what is left is only ever an estimate."""

from typing import Any

from ontovox.api import Dialogue
from ontovox.dialogue.games import Review
from ontovox.plan.model import Enquiry, Plan, Task
from ontovox.plan.task_run import TaskState


def progress(dialogue: Dialogue) -> dict[str, Any] | None:
    """An enquiry line has none, as it lasts as long as its caller likes."""
    model, state = dialogue.model, dialogue.manager.state
    if dialogue.turn.done or not dialogue.signed_in or model.plan.questions:
        return None
    enquiries = [task for task in model.plan.tasks.values() if isinstance(task, Enquiry)]
    states, record = state.progress.states, state.record
    to_come = (task for task in enquiries if states[task.name] is TaskState.DORMANT and _is_sure(model.plan, task))
    left = {name for task in to_come for name in task.asked if name not in record.facts}
    left = left.union(state.progress.open_items) - {model.name_of(claim.about) for claim in state.deferred}
    asked = {name for task in enquiries for name in task.asked} - left - model.unspoken
    answered = sum(any(claim.turn for claim in record.support(name)) for name in asked if name in record.facts)
    answered += len(state.deferred)
    if isinstance(state.game, Review):
        return {"text": "Nearly done: check your answers", "share": max(0.9, answered / (answered + 1))}
    may_run_on = not left.isdisjoint(model.collections) or any(task.repeat for task in model.plan.tasks.values())
    parts = [f"{answered} answered"] * bool(answered)
    parts += [f"about {len(left)} to go{', or more for each that you list' * may_run_on}"] * bool(left)
    # The read-back is a step, and a list is at least two more.
    share = answered / (answered + len(left) + 1 + 2 * may_run_on)
    return {"text": ", ".join(parts).capitalize(), "share": share} if parts else None


def _is_sure(plan: Plan, task: Task) -> bool:
    """Whether it waits only for its turn, and for no particular answer."""
    if task.when or task.trigger or task.wait:
        return False
    return task.parent not in plan.tasks or _is_sure(plan, plan.tasks[str(task.parent)])
