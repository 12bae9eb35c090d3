"""Finds the tasks and candidates that no answers can reach."""

from bisect import bisect
from dataclasses import replace

from ontovox.errors import Place, Problems
from ontovox.meaning import Facts
from ontovox.plan.aggregates import Call
from ontovox.plan.conditions import Condition, Junction
from ontovox.plan.decisions import Decider
from ontovox.plan.model import Argument, Candidate, Choose, Decision, Plan, Stance, Task

MAX_RIVALS = 100
"""With more candidates than this, each is judged alone, since the work grows with their square."""


def check_reachability(plan: Plan, problems: Problems) -> None:
    scope: Facts = dict(plan.tables)
    faulty = _tasks_with_mistakes(plan, problems)
    unreachable: set[str] = set()
    for task in plan.tasks.values():
        if task.name in faulty:
            continue
        if task.parent in unreachable:
            unreachable.add(task.name)
        elif gates := _impossible_gates(plan, task, scope):
            unreachable.add(task.name)
            problems.error(f"the task {task.name!r} can never be reached: {gates} cannot hold", task.place)
        elif isinstance(task, Decision) and not any(gate.reads_ignorance for gate in task.conditions()):
            judged = task if len(task.candidates) <= MAX_RIVALS else replace(task, choose=Choose.ALL)
            verdict = Decider(judged, plan.items).judge(scope)
            scope[task.name] = verdict.value if judged.choose is task.choose else None
            for candidate in task.candidates:
                if candidate.name not in verdict.possible:
                    problems.error(
                        f"the candidate {candidate.name!r} can never be chosen: {_why(task, candidate)}",
                        candidate.place,
                    )


def _tasks_with_mistakes(plan: Plan, problems: Problems) -> set[str]:
    """Those whose conditions cannot be trusted to evaluate, or may have lost a part."""
    places = {error.place for error in problems.errors if error.place and error.place.line}
    tasks = sorted(plan.tasks.values(), key=lambda task: _position(task.place))
    starts = [_position(task.place) for task in tasks]
    above = ((tasks[at - 1], place) for place in places if (at := bisect(starts, _position(place))))
    spoilt = {task.place for task, place in above if task.place.file == place.file} | places
    faulty: set[str] = set()
    doubtful = set(plan.unreadable)
    for task in plan.tasks.values():
        gates = task.conditions() + task.watches()
        called = {part.function for gate in gates for part in gate.expression.walk() if isinstance(part, Call)}
        if (
            task.parent in faulty
            or not spoilt.isdisjoint([task.place, *(gate.place for gate in gates)])
            or not doubtful.isdisjoint(called.union(*(gate.names for gate in gates)))
        ):
            faulty.add(task.name)
            doubtful.add(task.name)
    return faulty


def _position(place: Place) -> tuple[str, int]:
    return str(place.file), place.line or 0


def _impossible_gates(plan: Plan, task: Task, scope: Facts) -> str:
    """The conditions on a task and the plans around it, if no answers satisfy them all."""
    own = [gate for gate in (task.when, task.wait, task.trigger) if gate and not gate.reads_ignorance]
    gates, outer = list(own), task
    while outer.parent:
        outer = plan.tasks[outer.parent]
        gates += [outer.when] if outer.when and not outer.when.reads_ignorance else []
    if not own:
        return ""
    text = " and ".join(f"({gate.text})" if gates[1:] else gate.text for gate in gates)
    together = Condition(text, Junction(False, tuple(gate.expression for gate in gates)), task.place)
    runs = Candidate("runs", "", task.place, (Argument("runs", Stance.FOR, together, ""),))
    question = Decision(name="", place=task.place, candidates=(runs,))
    return "" if "runs" in Decider(question, plan.items).judge(scope).possible else f"`{text}`"


def _why(decision: Decision, candidate: Candidate) -> str:
    supported = any(argument.stance in (Stance.FOR, Stance.CONFIRMING) for argument in candidate.arguments)
    if not (supported or candidate.otherwise):
        return "it has no argument `for` it, and is not `otherwise`"
    others = "" if decision.choose is Choose.ALL else ", or another candidate always comes first"
    return f"its arguments can never recommend it{others}"
