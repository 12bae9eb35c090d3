"""What waits for the read-back: all that "nothing else" denies, and what a brief interview only mildly doubts."""

from dataclasses import replace

from ontovox.dialogue.games import AskSeveral, Clarify, Confirm, Game
from ontovox.dialogue.state import State
from ontovox.dialogue.update import Update
from ontovox.doubts import MILD, Doubt
from ontovox.linking import DomainModel
from ontovox.meaning import Claim, Rest
from ontovox.plan.items import ItemType


def defer_the_rest(update: Update) -> bool:
    """ "Nothing else" denies the findings that are still open. What an alert depends on is asked all the same."""
    model, state, rest = update.model, update.state, update.reading.denies
    spoken_of = {name for game in state.agenda for name in left_open_by(model, game)} | model.watched
    unknown = (claim.about for claim in update.reading.claims if claim.value is None and claim.about in model.ontology)
    spoken_of |= {name for concept in unknown for name in model.items_below(concept)}
    open_items = (model.items[name] for name in state.progress.open_items if name not in spoken_of)
    denied = [
        item.name
        for item in open_items
        if item.is_listable
        or (rest is Rest.QUESTIONS and item.type is ItemType.FINDING and not (item.of or item.denial))
    ]
    defer_denials(update, denied)
    return True


def defer_denials(update: Update, names: list[str]) -> None:
    model, state, text = update.model, update.state, update.reading.text
    waiting = {claim.about for claim in state.deferred}
    keys = (model.key(name) for name in names if model.key(name) not in waiting)
    state.deferred += tuple(Claim(key, False, doubt=Doubt.UNNAMED, turn=update.turn, words=text) for key in keys)
    state.reviewed, update.response.accepted = False, True
    # What cannot stand must not count as progress, or the same question could be asked for ever.
    state.deferred = still_deferred(model, state)


def left_open_by(model: DomainModel, game: Game) -> list[str]:
    """The items that an open question may yet settle or narrow."""
    if isinstance(game, AskSeveral):
        return list(game.items)
    if isinstance(game, Clarify):
        concepts = list(game.candidates)
    else:
        concepts = [claim.about for claim in game.claims] if isinstance(game, Confirm) else []
    return [name for concept in concepts for name in (*model.items_below(concept), *model.items_touched(concept, True))]


def still_deferred(model: DomainModel, state: State) -> tuple[Claim, ...]:
    """Less what has been settled since. The kinds of what is present are asked for, and not assumed absent."""
    record = state.record
    present = {name for claim in state.deferred if claim.value is True for name in model.items_above(claim.about)}

    def stands(claim: Claim) -> bool:
        if claim.about in model.details and not record.facts.get(model.details[claim.about].detail_of):
            return False
        if record.clashes(claim) or all(name in record.facts for name in model.items_touched(claim.about, claim.value)):
            return False
        wider = model.items_above(claim.about) if claim.doubt == Doubt.UNNAMED else ()
        return not any(record.facts.get(name) or name in present for name in wider)

    return () if state.stopped or state.reviewed else tuple(filter(stands, state.deferred))


def assuming(model: DomainModel, state: State, claims: tuple[Claim, ...]) -> State:
    """The state as it would be if these were accepted. It only chooses the next question."""
    record = state.record.copy()
    for claim in claims + state.held:
        record.add(claim)
    progress = model.enactor.enact(record.facts, False, state.rounds, since=state.progress)
    return replace(state, record=record, progress=progress)


def fold_confirmation(model: DomainModel, state: State) -> None:
    """A mild doubt of a finding waits for the read-back. Any other mild doubt does if the read-back comes next."""
    game = state.agenda[0]
    if not isinstance(game, Confirm) or game.by_repeating or not all(_is_mild(model, state, c) for c in game.claims):
        return
    later = {claim.about for claim in game.claims}
    deferred = (*(claim for claim in state.deferred if claim.about not in later), *game.claims)
    is_last = len(state.agenda) == 1 and not assuming(model, state, deferred).progress.open_items
    if is_last or all(claim.value is True for claim in game.claims):
        state.deferred, state.reviewed = deferred, False
        state.echo += game.claims
        del state.agenda[0]


def _is_mild(model: DomainModel, state: State, claim: Claim) -> bool:
    """Whether it is most likely right, would replace nothing, and could raise no alert."""
    if claim.about in model.collections or state.record.clashes(claim):
        return False
    return claim.doubt in MILD and model.watched.isdisjoint(model.items_touched(claim.about, claim.value))
