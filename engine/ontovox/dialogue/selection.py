"""Chooses the next game: an open one, else the question nearest below the topic, else the plan's next."""

from dataclasses import replace

from ontovox.dialogue.advising import advise, enacted, warn_early
from ontovox.dialogue.deferring import assuming, fold_confirmation, still_deferred
from ontovox.dialogue.details import is_of_the_absent, missing_details, still_held
from ontovox.dialogue.enquiry_rows import narrowed
from ontovox.dialogue.expecting import last_said, said_something
from ontovox.dialogue.games import Ask, AskSeveral, Clarify, Close, Confirm, Form, Game, Review
from ontovox.dialogue.grouping import invitation, together_with
from ontovox.dialogue.policy import Policy
from ontovox.dialogue.state import Response, State, Verify
from ontovox.dialogue.whole_families import question_of_the_rest
from ontovox.linking import DomainModel
from ontovox.meaning import Move, Pace
from ontovox.plan.enactment import Progress
from ontovox.plan.items import Item, ItemType
from ontovox.plan.members import Roster
from ontovox.plan.model import Enquiry, Task


def select(model: DomainModel, state: State, response: Response, verify: Verify, policy: Policy | None = None) -> None:
    if model.pin and state.record.awaits_pin:
        _ask_to_sign_in(model.pin, state)
        return
    progress = state.progress = enacted(model, state, state.record.facts)
    while progress.repeating and not _has_open_game(model, state):
        advise(state, response)
        start_round(model, state, progress.repeating[0])
        progress = state.progress = enacted(model, state, state.record.facts)
    if state.deferred:
        state.deferred = still_deferred(model, state)
    state.game = Close() if state.stopped else _next_game(model, state, verify, policy)
    if state.held:
        state.held = still_held(model, state)
    if isinstance(state.game, Review) and state.pace is Pace.BRIEF:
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
    if state.progress.actions or state.advised:
        advise(state, response, only_urgent=not (progress.open_items or isinstance(state.game, Close)))
    if model.warns_early:
        warn_early(model, state, response)


def _ask_to_sign_in(pin: Item, state: State) -> None:
    """Nothing in the plan runs for a caller who has not signed in."""
    asked = pin.name if pin.identifies in state.record.facts else pin.identifies
    state.stopped |= state.record.facts.get(pin.identifies, "") is None
    state.progress, state.game = Progress(), Close() if state.stopped else next(iter(state.agenda), Ask(asked))


def _has_open_game(model: DomainModel, state: State) -> bool:
    return any(_still_open(model, state, game) for game in state.agenda)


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
    if state.agenda and state.pace is Pace.BRIEF and verify is Verify.ADAPTIVE and not model.plan.questions:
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
    item = _next_item(model, state)
    if state.pace is Pace.STEPWISE or model.plan.questions:
        return _ask(model, state, item) if item else None
    opening = None if said_something(state) else invitation(model, state)
    is_pressed = state.progress.cut_short or item in model.enactor.schedule.urgent_items
    if model.details and not (opening or is_pressed) and (details := missing_details(model, state)):
        return details
    if not item:
        return question_of_the_rest(model, state)
    question = opening or together_with(model, state, item)
    return _ask(model, state, question) if isinstance(question, str) else question


def _last_game(model: DomainModel, state: State, verify: Verify, policy: Policy | None) -> Game:
    if model.plan.questions:
        # Each answer has named what it is about, and there is no record to read back.
        return Close()
    if state.progress.cut_short and any(action.alert for action in state.progress.actions):
        # A caller who has been told to act at once is kept only to put right a number that ended the questions.
        slipped = any(model.items[name].is_numeric for name in last_said(model, state))
        unchecked = verify in (Verify.ADAPTIVE, Verify.IMPLICIT) and not isinstance(state.game, Confirm | Close)
        return Review() if slipped and unchecked and not state.reviewed else Close()
    due = verify is Verify.ADAPTIVE and said_something(state) and not state.reviewed
    return Review() if due and (policy is None or policy.reads_back(state)) else Close()


def _ask(model: DomainModel, state: State, item: str) -> Ask:
    roster = state.record.facts.get(item)
    if not isinstance(roster, Roster):
        return Ask(item)
    path = model.enactor.scopes.next_question(item, roster) or ()
    part = model.item_at(item, path)
    narrows = part.type is ItemType.SIDE or part.path in model.choices
    return Ask(item, path, Move.CLARIFY if narrows else Move.ASK)


def _still_asked(model: DomainModel, state: State, game: Ask) -> Ask | None:
    """A list of things that the dialogue opened with is finished before the plan's other questions."""
    facts, item = state.record.facts, model.items[game.item]
    if isinstance(roster := facts.get(game.item), Roster) and roster.asking and item.more and not item.is_family:
        return _ask(model, state, game.item)
    return None if game.item in facts and game.held is None else game


def _still_open(model: DomainModel, state: State, game: Game) -> Game | None:
    facts = state.record.facts
    if isinstance(game, Confirm):
        return None if is_of_the_absent(model, state, game) else game
    game = AskSeveral((game.item,), Form.VALUES) if isinstance(game, Ask) and game.item in model.details else game
    if isinstance(game, Ask):
        return _still_asked(model, state, game)
    if isinstance(game, AskSeveral):
        given = facts.keys() | {claim.about for claim in state.held}
        return game if given.isdisjoint(game.items) else None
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
        if item := _open_below(model, state, state.topics[-1]):
            return item
        state.topics.pop()
    return open_items[0] if open_items else None


def _open_below(model: DomainModel, state: State, topic: str) -> str | None:
    """The nearest open item, or else the first below a concept that the plan follows from the topic."""
    below, open_items = model.items_below(topic), state.progress.open_items
    unanswered = set(below).difference(state.record.facts)
    if unanswered and (candidates := list(filter(unanswered.__contains__, open_items))):
        return min(candidates, key=below.__getitem__)
    for relation in model.relations:
        for concept in model.ontology.related(topic, relation):
            if linked := next(filter(model.items_below(concept).__contains__, open_items), None):
                return linked
    return None
