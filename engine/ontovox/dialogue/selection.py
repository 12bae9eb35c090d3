"""Chooses the next game: an open one, else the question nearest below the topic, else the plan's next."""

from dataclasses import replace
from functools import partial
from operator import attrgetter

from ontovox.dialogue.deferring import assuming, fold_confirmation, still_deferred
from ontovox.dialogue.enquiry_rows import narrowed
from ontovox.dialogue.games import Amend, Ask, AskSeveral, Clarify, Close, Confirm, Game, Identify, Pause, Review
from ontovox.dialogue.grouping import invitation, together_with
from ontovox.dialogue.member_rules import roster_of
from ontovox.dialogue.number_rules import in_each_unit
from ontovox.dialogue.own_lists import implied_by
from ontovox.dialogue.policy import Policy
from ontovox.dialogue.state import Act, Remark, Response, State, Verify
from ontovox.language.doubts import Doubt
from ontovox.linking import DomainModel
from ontovox.meaning import Claim, Expectation, Facts, Move, Pace
from ontovox.plan.enactment import Progress
from ontovox.plan.items import ItemType
from ontovox.plan.members import Roster
from ontovox.plan.model import Enquiry, Task


def select(model: DomainModel, state: State, response: Response, verify: Verify, policy: Policy | None = None) -> None:
    if model.pin and state.record.awaits_pin:
        # Nothing in the plan runs for a caller who has not signed in.
        asked = model.pin.name if model.pin.identifies in state.record.facts else model.pin.identifies
        state.stopped |= state.record.facts.get(model.pin.identifies, "") is None
        state.progress, state.game = Progress(), Close() if state.stopped else next(iter(state.agenda), Ask(asked))
        return
    progress = state.progress = _enacted(model, state, state.record.facts)
    while progress.repeating and not any(_still_open(model, state, game) for game in state.agenda):
        _advise(state, response)
        start_round(model, state, progress.repeating[0])
        progress = state.progress = _enacted(model, state, state.record.facts)
    if state.deferred:
        state.deferred = still_deferred(model, state)
    state.game = Close() if state.stopped else _next_game(model, state, verify, policy)
    if state.pace is Pace.BRIEF and isinstance(state.game, Review):
        # The read-back says it all again.
        state.echo = []
    if policy:
        policy.finish_turn(state)
    if model.lookups:
        if (game := narrowed(model, state, state.game)) is None:
            select(model, state, response, verify, policy)
            return
        state.game = game
        if isinstance(game, Confirm) and model.plan.questions:
            # A detail that is still in doubt may change the answer.
            return
    _advise(state, response, only_urgent=not (progress.open_items or isinstance(state.game, Close)))
    if model.alerting and (pending := pending_facts(model, state)):
        _warn_before_confirming(model, state, response, pending)
    if model.alerting and isinstance(state.game, Ask) and state.game.held is not None:
        _warn_before_the_unit(model, state, response, state.game.item, state.game.held)


def _enacted(model: DomainModel, state: State, facts: Facts) -> Progress:
    return model.enactor.enact(facts, state.stopped, state.rounds, since=state.foretold or state.progress)


def _warn_before_confirming(model: DomainModel, state: State, response: Response, pending: Facts) -> None:
    """A caller in danger may not stay to confirm it."""
    progress = state.if_confirmed = _enacted(model, state, state.record.facts | pending)
    if advice := _urgent_advice(state, progress):
        response.remarks += [Remark(Act.IF_RIGHT), *advice]


def _warn_before_the_unit(model: DomainModel, state: State, response: Response, name: str, number: float) -> None:
    """The units may call for opposite advice, so each piece says which it is for."""
    for unit, value in in_each_unit(model.items[name], number).items():
        progress = _enacted(model, state, state.record.facts | {name: value})
        response.unsettled += (progress,)
        if advice := _urgent_advice(state, progress):
            response.remarks += [Remark(Act.IF_UNIT, f"{number:g} {unit}"), *advice]


def _urgent_advice(state: State, progress: Progress) -> list[Remark]:
    urgent = (action.name for action in progress.actions if action.alert and action.name not in state.advised)
    return [Remark(Act.ADVICE, name, progress.scope) for name in urgent]


def _advise(state: State, response: Response, only_urgent: bool = False) -> None:
    """Before the read-back, only what cannot wait is said."""
    if not (state.progress.actions or state.advised):
        return
    # Leaving early does not earn the closing words meant for those who finish, only advice that the facts call for.
    due = [action.name for action in state.progress.actions if action.when or action.trigger or not state.stopped]
    if only_urgent:
        due = [a.name for a in state.progress.actions if a.alert or a.trigger or a.name in state.advised]
    response.remarks += [Remark(Act.ADVICE, name, state.progress.scope) for name in due if name not in state.advised]
    state.advised = frozenset(due)


def start_round(model: DomainModel, state: State, task: Task) -> None:
    """Put by the answers of a cyclic task, so that it asks them afresh."""
    inside, record = [task, *model.plan.inside(task)], state.record
    asked = (name for inner in inside if isinstance(inner, Enquiry) for name, _ in inner.ask + inner.optional_data)
    kept = model.plan.questions.keep if model.plan.questions else ()
    answers = {name: record.facts[name] for name in asked if name in record.facts}
    answers = {name: value for name, value in answers.items() if name not in kept or value is None}
    state.offered, state.recalled = {}, {}
    names = {inner.name for inner in inside}
    record.retract([claim.about for name in answers for claim in record.support(name) if claim.turn])
    state.past_rounds += (answers,)
    state.rounds = {name: count for name, count in state.rounds.items() if name not in names} | {
        task.name: state.rounds.get(task.name, 0) + 1
    }
    state.advised -= names
    state.topics.clear()
    state.latest.clear()


def _next_game(model: DomainModel, state: State, verify: Verify, policy: Policy | None) -> Game:
    if state.pace is Pace.BRIEF and verify is Verify.ADAPTIVE and state.agenda and not model.plan.questions:
        fold_confirmation(model, state)
        state.deferred = still_deferred(model, state)
    while state.agenda:
        if game := _still_open(model, state, state.agenda[0]):
            state.agenda[0] = game
            return game
        del state.agenda[0]
    if game := _next_question(model, assuming(model, state, state.deferred) if state.deferred else state):
        return game
    return Review() if state.deferred else _last_game(model, state, verify, policy)


def _next_question(model: DomainModel, state: State) -> Game | None:
    if not (item := _next_item(model, state)):
        return None
    if state.pace is Pace.STEPWISE or model.plan.questions:
        return _ask(model, state, item)
    opening = None if _said_something(state) else invitation(model, state)
    question = opening or together_with(model, state, item)
    return _ask(model, state, question) if isinstance(question, str) else question


def _last_game(model: DomainModel, state: State, verify: Verify, policy: Policy | None) -> Game:
    if model.plan.questions:
        # Each answer has named what it is about, and there is no record to read back.
        return Close()
    if state.progress.cut_short and any(action.alert for action in state.progress.actions):
        # A caller who has been told to act at once is kept only to put right a number that ended the questions.
        slipped = any(model.items[name].is_numeric for name in _last_said(model, state))
        unchecked = verify in (Verify.ADAPTIVE, Verify.IMPLICIT) and not isinstance(state.game, Confirm | Close)
        return Review() if slipped and unchecked and not state.reviewed else Close()
    due = verify is Verify.ADAPTIVE and _said_something(state) and not state.reviewed
    return Review() if due and (policy is None or policy.reads_back(state)) else Close()


def _last_said(model: DomainModel, state: State) -> tuple[str, ...]:
    """The items, other than findings, of the latest reply that stored anything."""
    claims = state.record.claims.values()
    turn = max((claim.turn for claim in claims), default=0)
    return tuple(claim.about for claim in claims if turn and claim.turn == turn and claim.about in model.items)


def _ask(model: DomainModel, state: State, item: str) -> Ask:
    roster = state.record.facts.get(item)
    if not isinstance(roster, Roster):
        return Ask(item)
    path = model.enactor.scopes.next_question(item, roster) or ()
    part = model.item_at(item, path)
    narrows = part.type is ItemType.SIDE or part.path in model.choices
    return Ask(item, path, Move.CLARIFY if narrows else Move.ASK)


def _still_open(model: DomainModel, state: State, game: Game) -> Game | None:
    facts = state.record.facts
    if isinstance(game, Ask):
        return None if game.item in facts and game.held is None else game
    if isinstance(game, AskSeveral):
        return None if any(name in facts for name in game.items) else game
    if isinstance(game, Clarify) and game.concept:
        if any(facts.get(item) for item in model.items_below(game.concept)):
            return None
        unanswered = tuple(concept for concept in game.candidates if model.name_of(concept) not in facts)
        if unanswered:
            return replace(game, candidates=unanswered)
        # Candidates that were all settled before the user spoke stay on offer, as a correction.
        return None if game == state.game and state.echo else game
    return game


def _next_item(model: DomainModel, state: State) -> str | None:
    open_items = state.progress.open_items
    for name in model.collections:
        # Members who were brought up early are finished with while they are in mind.
        if name in open_items and state.record.facts.get(name) and _ask(model, state, name).path:
            return name
    if open_items and open_items[0] in model.enactor.schedule.urgent_items:
        return open_items[0]
    while state.topics:
        below = model.items_below(state.topics[-1])
        facts = state.record.facts
        if nearest := [item for item in below if item not in facts and item in open_items]:
            return min(nearest, key=lambda item: (below[item], open_items.index(item)))
        topic = state.topics[-1]
        for concept in (other for relation in model.relations for other in model.ontology.related(topic, relation)):
            if linked := [item for item in open_items if item in model.items_below(concept)]:
                return linked[0]
        state.topics.pop()
    return open_items[0] if open_items else None


def items_of(model: DomainModel, state: State) -> tuple[str, ...]:
    """The items that the current question concerns."""
    match state.game:
        case Ask() as ask:
            return (model.item_at(ask.item, ask.path).path if ask.path else ask.item,)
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
    return facts | {n: v for claim in state.deferred for n, v in state.record.changes(claim).items()}


def concerned(model: DomainModel, state: State, items: tuple[str, ...]) -> tuple[str, ...]:
    """Beside its own item, an open question concerns every other that a reply could give."""
    if not (items and items[0] in model.open_questions and isinstance(state.game, Ask)):
        return items
    given = (name for name, item in model.items.items() if not (item.derive or item.is_literal or item.is_event))
    return (*items, *(name for name in given if name not in state.record.facts and name not in model.unspoken))


def _at_stake(model: DomainModel, state: State, claim: Claim) -> list[str]:
    clashing = state.record.clashes(claim)
    if claim.about in model.items:
        return [claim.about]
    return [*state.record.changes(claim)] or [
        item for old in clashing for item in model.items_touched(old.about, old.value)
    ]


def expectation_of(model: DomainModel, state: State, tolerance: int, items: tuple[str, ...]) -> Expectation:
    if state.record.awaits_pin:
        return _expectation(model, state, 1, items, False)._replace(echoed=())
    may_look_back = not model.plan.questions and _said_something(state)
    expectation = _expectation(model, state, tolerance, items, may_look_back)
    if not model.collections:
        return expectation
    game = state.game
    lists = [name for item in items if (name := item.partition(".")[0]) in model.collections]
    lists.sort(key=lambda name: bool(model.items[name].mirrors))
    name = next(iter([*lists, *model.relatives, *model.collections]))
    expectation = expectation._replace(collection=name, members=roster_of(state, name))
    if isinstance(game, Identify):
        return expectation._replace(move=Move.CLARIFY, items=(name,), path=())
    if lists and isinstance(game, Ask):
        return expectation._replace(items=(name,), path=game.path)
    return expectation._replace(path=()) if lists and isinstance(game, Confirm) else expectation


def _said_something(state: State) -> bool:
    return any(map(attrgetter("turn"), reversed(state.record.claims.values()))) or bool(state.deferred)


def _expectation(
    model: DomainModel, state: State, tolerance: int, items: tuple[str, ...], may_look_back: bool
) -> Expectation:
    game = state.game
    echoed, facts = tuple(state.echo or state.latest), state.record.facts
    expecting = partial(Expectation, answered=facts, may_look_back=may_look_back)
    match game:
        case Ask():
            concept = model.concept_of.get(game.item)
            return expecting(Move.ASK, tolerance, items, concept, echoed=echoed, held=game.held)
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
        spoken = _last_said(model, state) or spoken
    return expecting(Move.REVIEW, tolerance, spoken, amending=game.move is Move.CLARIFY)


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
    return pending
