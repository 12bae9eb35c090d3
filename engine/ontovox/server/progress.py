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
    to_come = [task for task in enquiries if states[task.name] is TaskState.DORMANT]
    heard = {model.name_of(claim.about) for claim in state.deferred}
    left = (_unasked(dialogue, [t for t in to_come if _is_sure(model.plan, t)]) | {*state.progress.open_items}) - heard
    most = left | (_unasked(dialogue, to_come) - heard)
    asked = {name for task in enquiries for name in task.asked if name in record.facts} - left - model.unspoken
    answered = len(heard.union(name for name in asked if any(claim.turn for claim in record.support(name))))
    if isinstance(state.game, Review):
        return {"text": "Nearly done: check your answers", "share": max(0.9, answered / (answered + 1))}
    has_no_limit = not left.isdisjoint(model.collections) or any(task.repeat for task in model.plan.tasks.values())
    parts = [f"{answered} answered"] * bool(answered) + [_to_go(len(left), len(most), has_no_limit)] * bool(most)
    # The read-back is one more step, and a list is several.
    share = answered / (answered + len(most) + 1 + 3 * has_no_limit)
    return {"text": ", ".join(parts).capitalize(), "share": share} if parts else None


def _unasked(dialogue: Dialogue, enquiries: list[Enquiry]) -> set[str]:
    return {name for task in enquiries for name in task.asked} - dialogue.manager.state.record.facts.keys()


def _to_go(likely: int, most: int, has_no_limit: bool) -> str:
    if has_no_limit:
        return f"{max(likely, 1)} or more to go"
    if most - likely <= 1:
        return f"about {most} to go"
    return f"between {likely} and {most} to go" if likely else f"up to {most} to go"


def _is_sure(plan: Plan, task: Task) -> bool:
    """Whether it waits only for its turn, and for no particular answer."""
    if task.when or task.trigger or task.wait:
        return False
    return task.parent not in plan.tasks or _is_sure(plan, plan.tasks[str(task.parent)])
