"""On an enquiry line: which row a description points to, and when the user must choose among several."""

from dataclasses import replace

from ontovox.dialogue.games import Ask, Game
from ontovox.dialogue.state import State
from ontovox.linking import DomainModel
from ontovox.linking.lookups import Lookups
from ontovox.meaning import Claim


def narrowed(model: DomainModel, state: State, game: Game) -> Game | None:
    """The question to put in place of this one; None if what was said leaves one row or none, which is then stored."""
    lookups, routes, facts = model.lookups, model.plan.routes, state.record.facts
    state.listed = ()
    if not (lookups and isinstance(game, Ask)):
        return game
    game = _before_lists(lookups, state, game)
    item = game.item
    if item not in lookups.rows:
        return game
    wanted = lookups.wanted(item, facts)
    if not wanted and (implied := _implied_row(model, lookups, state, item)):
        _settle(state, item, implied)
        return None
    if not (wanted or item in state.offered):
        return game
    sure, possible = lookups.find(item, wanted, lookups.now(facts))
    rows = [name for name in sure + possible if name in state.offered.get(item, (name,))]
    if routes and item == routes.destination and facts.get(routes.nearest) and rows[1:]:
        if routes.origin not in facts:
            return narrowed(model, state, Ask(routes.origin))
        rows = _nearest(lookups, facts[routes.origin], rows, sure)
    if not rows or (len(rows) == 1 and rows[0] in sure):
        _settle(state, item, rows[0] if rows else None)
        return None
    state.listed = tuple(rows)
    return game


def _before_lists(lookups: Lookups, state: State, game: Ask) -> Ask:
    """A list waits for a filter that was named ambiguously, though no enquiry asks for it."""
    lists = [action for action in state.progress.actions if action.lists]
    for name in (name for action in lists for name in lookups.filters[action.look_up]):
        if (name in state.offered or game == Ask(name)) and name not in state.record.facts:
            state.progress = replace(state.progress, actions=[a for a in state.progress.actions if a not in lists])
            game = Ask(name)
    return game


def _implied_row(model: DomainModel, lookups: Lookups, state: State, item: str) -> str | None:
    """The last answer's row, or one that another row names, as in "how do I write to whoever teaches it?"."""
    if item in state.recalled:
        return state.recalled[item]
    return lookups.linked(state.record.facts).get(item) if model.plan.questions and item not in state.offered else None


def _nearest(lookups: Lookups, origin: str | None, rows: list[str], sure: list[str]) -> list[str]:
    """A row that has no known route stays, since it might be nearer still."""
    if not origin:
        return rows
    others = [name for name in rows if name != origin]
    distances = lookups.streets.distances(origin, others)
    least = min((far for name, far in distances.items() if name in sure), default=None)
    return [name for name in others if least is None or distances.get(name, least) <= least]


def _settle(state: State, item: str, row: str | None) -> None:
    source = max(state.record.claims.values(), key=lambda claim: claim.turn, default=Claim(item, row))
    state.record.add(Claim(item, row, turn=source.turn, words=source.words))
    state.recalled = {name: value for name, value in state.recalled.items() if name != item}
