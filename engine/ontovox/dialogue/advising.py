"""Gives the advice of the plan's actions. What is urgent is given early, for values that are still to be settled."""

from ontovox.dialogue.expecting import pending_facts
from ontovox.dialogue.games import Ask
from ontovox.dialogue.number_rules import in_each_unit
from ontovox.dialogue.state import Act, Remark, Response, State
from ontovox.linking import DomainModel
from ontovox.meaning import Facts
from ontovox.plan.enactment import Progress


def enacted(model: DomainModel, state: State, facts: Facts) -> Progress:
    return model.enactor.enact(facts, state.stopped, state.rounds, since=state.foretold or state.progress)


def warn_early(model: DomainModel, state: State, response: Response) -> None:
    if pending := pending_facts(model, state):
        _warn_before_confirming(model, state, response, pending)
    if isinstance(state.game, Ask) and state.game.held is not None:
        _warn_before_the_unit(model, state, response, state.game.item, state.game.held)


def _warn_before_confirming(model: DomainModel, state: State, response: Response, pending: Facts) -> None:
    """A caller in danger may not stay to confirm it."""
    progress = state.if_confirmed = enacted(model, state, state.record.facts | pending)
    if advice := _urgent_advice(state, progress):
        response.remarks += [Remark(Act.IF_RIGHT), *advice]


def _warn_before_the_unit(model: DomainModel, state: State, response: Response, name: str, number: float) -> None:
    """The units may call for opposite advice, so each piece says which it is for."""
    for unit, value in in_each_unit(model.items[name], number).items():
        progress = enacted(model, state, state.record.facts | {name: value})
        response.unsettled += (progress,)
        if advice := _urgent_advice(state, progress):
            response.remarks += [Remark(Act.IF_UNIT, f"{number:g} {unit}"), *advice]


def _urgent_advice(state: State, progress: Progress) -> list[Remark]:
    urgent = (action.name for action in progress.actions if action.alert and action.name not in state.advised)
    return [Remark(Act.ADVICE, name, progress.scope) for name in urgent]


def advise(state: State, response: Response, only_urgent: bool = False) -> None:
    """Before the read-back, only what cannot wait is said."""
    # Leaving early does not earn the closing words meant for those who finish, only advice that the facts call for.
    due = [action.name for action in state.progress.actions if action.when or action.trigger or not state.stopped]
    if only_urgent:
        due = [a.name for a in state.progress.actions if a.alert or a.trigger or a.name in state.advised]
    response.remarks += [Remark(Act.ADVICE, name, state.progress.scope) for name in due if name not in state.advised]
    state.advised = frozenset(due)
