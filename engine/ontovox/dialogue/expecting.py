"""What the present question concerns, what a reply to it may say, and what a yes to it would store."""

from functools import partial
from operator import attrgetter

from ontovox.dialogue.games import Amend, Ask, AskSeveral, Clarify, Confirm, Identify, Pause, Review
from ontovox.dialogue.member_rules import roster_of
from ontovox.dialogue.own_lists import implied_by
from ontovox.dialogue.state import State
from ontovox.doubts import Doubt
from ontovox.linking import DomainModel
from ontovox.meaning import Claim, Expectation, Facts, Move
from ontovox.plan.tuning import WIDEST

_TURN = attrgetter("turn")


def items_of(model: DomainModel, state: State) -> tuple[str, ...]:
    """The items that the current question concerns."""
    if isinstance(game := state.game, Ask):
        return (model.item_at(game.item, game.path).path if game.path else game.item,)
    match game:
        case AskSeveral(items):
            return items
        case Identify(told):
            return (told.collection,)
        case Clarify(candidates):
            found = (model.items_above(concept)[:1] or list(model.items_below(concept)) for concept in candidates)
            return tuple(dict.fromkeys(item for items in found for item in items))
        case Confirm(claims):
            return tuple(dict.fromkeys(item for claim in claims for item in _at_stake(model, state, claim)))
        case Review():
            facts = read_back(state)
            return tuple(name for name in model.items if name in facts and name not in model.unspoken)
    return ()


def read_back(state: State) -> Facts:
    """The record, with what has waited for the read-back."""
    facts = state.record.facts
    facts = facts | {n: v for claim in state.deferred for n, v in state.record.changes(claim).items()}
    return facts | _held_for(facts, state)


def _held_for(findings: Facts, state: State) -> Facts:
    return {claim.about: claim.value for claim in state.held if findings.get(claim.about.partition(".")[0])}


def reads_back_assumptions(state: State) -> bool:
    return isinstance(state.game, Review) and any(claim.doubt == Doubt.UNNAMED for claim in state.deferred)


def concerned(model: DomainModel, state: State, items: tuple[str, ...]) -> tuple[str, ...]:
    """Beside its own item, an open question concerns every other that a reply could give."""
    if not (items and items[0] in model.open_questions and isinstance(state.game, Ask)):
        return items
    given = (
        name
        for name, item in model.items.items()
        if not (item.derive or item.is_literal or item.is_event or item.detail_of)
    )
    return (*items, *(name for name in given if name not in state.record.facts and name not in model.unspoken))


def _at_stake(model: DomainModel, state: State, claim: Claim) -> list[str]:
    clashing = state.record.clashes(claim)
    if claim.about in model.items:
        return [claim.about]
    return [*state.record.changes(claim)] or [
        item for old in clashing for item in model.items_touched(old.about, old.value)
    ]


def tuned_expectation(model: DomainModel, state: State, items: tuple[str, ...]) -> Expectation:
    """Only the plan's own questions are tuned. What follows one up listens for everything."""
    game = state.game
    is_own = isinstance(game, AskSeveral) or (isinstance(game, Ask) and not game.path)
    tolerance, scope = model.tuning.at(items) if model.tuning and is_own else (WIDEST, None)
    return expectation_of(model, state, tolerance, items)._replace(scope=scope)


def expectation_of(model: DomainModel, state: State, tolerance: int, items: tuple[str, ...]) -> Expectation:
    if state.record.awaits_pin:
        return _expectation(model, state, 1, items, False)._replace(echoed=())
    may_look_back = not model.plan.questions and said_something(state)
    expectation = _expectation(model, state, tolerance, items, may_look_back)
    if model.details and (state.deferred or state.agenda):
        expectation = expectation._replace(unsettled=pending_facts(model, state))
    return _of_a_collection(model, state, expectation, items) if model.collections else expectation


def _of_a_collection(model: DomainModel, state: State, expectation: Expectation, items: tuple[str, ...]) -> Expectation:
    game = state.game
    lists = [name for item in items if (name := item.partition(".")[0]) in model.collections]
    lists.sort(key=lambda name: (bool(model.items[name].rest_of), bool(model.items[name].mirrors)))
    name = next(iter([*lists, *model.relatives, *model.collections]))
    expectation = expectation._replace(collection=name, members=roster_of(state, name))
    if isinstance(game, Confirm):
        offered = {c.about: c.value for c in game.claims if c.about in lists and model.items[c.about].rest_of}
        expectation = expectation._replace(answered={**expectation.answered, **offered})
    if isinstance(game, Identify):
        return expectation._replace(move=Move.CLARIFY, items=(name,), path=())
    if lists and isinstance(game, Ask):
        return expectation._replace(items=(name,), path=game.path)
    return expectation._replace(path=()) if lists and isinstance(game, Confirm) else expectation


def said_something(state: State) -> bool:
    return any(map(_TURN, reversed(state.record.claims.values()))) or bool(state.deferred)


def _expectation(
    model: DomainModel, state: State, tolerance: int, items: tuple[str, ...], may_look_back: bool
) -> Expectation:
    game = state.game
    echoed, facts = tuple(state.echo or state.latest), state.record.facts
    if isinstance(game, Ask):
        concept, held, among = model.concept_of.get(game.item), game.held, game.among
        return Expectation(
            Move.ASK,
            tolerance,
            items,
            concept,
            held=held,
            echoed=echoed,
            answered=facts,
            may_look_back=may_look_back,
            among=among,
        )
    expecting = partial(Expectation, answered=facts, may_look_back=may_look_back)
    match game:
        case AskSeveral():
            return expecting(Move.ASK, tolerance, items, game.concept, echoed=echoed, several=True)
        case Clarify():
            concept = game.offer or game.concept
            return expecting(Move.CLARIFY, tolerance, items, concept, echoed=echoed)
        case Confirm(claims):
            concepts = [claim.about for claim in claims if claim.about not in model.items]
            is_bare_number = len(claims) == 1 and type(claims[0].value) in (int, float)
            return expecting(
                Move.CONFIRM,
                tolerance,
                items,
                concepts[0] if len(concepts) == 1 else None,
                held=claims[0].value if is_bare_number else None,
                changing=any(map(state.record.clashes, claims)),
            )
        case Pause():
            return expecting(Move.CONFIRM, tolerance, ())
    spoken = tuple(name for name in read_back(state) if name not in model.unspoken)
    if state.progress.cut_short:
        # A bare number corrects the one that cut the questions short.
        spoken = last_said(model, state) or spoken
    among = game.among if isinstance(game, Amend) else ()
    return expecting(Move.REVIEW, tolerance, spoken, amending=game.move is Move.CLARIFY, among=among)


def taken_back(model: DomainModel, state: State) -> set[str]:
    """The items whose answers the user has gone back on, while the new ones are being confirmed."""
    checked = (claim for game in state.agenda if isinstance(game, Confirm) for claim in game.claims)
    replaced = (name for claim in checked for name in state.record.changes(claim) if name in state.record.facts)
    return set(replaced).difference(model.collections, model.lists)


def pending_facts(model: DomainModel, state: State) -> Facts:
    """What a yes to every open check would store."""
    pending: Facts = {}
    for claim in state.deferred:
        if claim.doubt != Doubt.UNNAMED or isinstance(state.game, Review | Amend):
            pending |= state.record.changes(claim)
    for game in state.agenda:
        if isinstance(game, Confirm):
            for claim in game.claims:
                pending |= (
                    {claim.about: claim.value} if claim.about in model.collections else state.record.changes(claim)
                )
                if claim.about in model.collections:
                    implied = implied_by(model, model.items[claim.about], claim.value)
                    pending |= {name: True for name in implied if not state.record.facts.get(name)}
        elif isinstance(game, Identify):
            pending[game.told.collection] = game.if_same
        elif isinstance(game, Clarify) and game.offer and game.presumed:
            pending |= state.record.changes(Claim(game.offer, True))
    return pending | _held_for(pending, state) if state.held else pending


def last_said(model: DomainModel, state: State) -> tuple[str, ...]:
    """The items, other than findings, of the latest reply that stored anything."""
    claims = state.record.claims.values()
    turn = max((claim.turn for claim in claims), default=0)
    return tuple(claim.about for claim in claims if turn and claim.turn == turn and claim.about in model.items)
