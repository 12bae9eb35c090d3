"""Keeps a finding's details with it, and asks for those that are missing.

A detail is on record only while its finding is. Until then it is held, and is read out whenever the finding is checked.
"""

from ontovox.dialogue.deferring import left_open_by
from ontovox.dialogue.games import Ask, AskSeveral, Confirm, Form, Game, Review
from ontovox.dialogue.state import State
from ontovox.dialogue.update import Update, store_sure_claims
from ontovox.doubts import Doubt
from ontovox.linking import DomainModel
from ontovox.meaning import Answer, Claim

_MOST_ASKS = 2


def is_about_details(model: DomainModel, game: Game) -> bool:
    return isinstance(game, AskSeveral) and game.items[0] in model.details


def is_of_the_absent(model: DomainModel, state: State, check: Confirm) -> bool:
    """Whether all that it checks are details of what has since been taken back."""
    findings = (model.details[claim.about].detail_of if claim.about in model.details else "" for claim in check.claims)
    return bool(model.details) and all(name and not state.record.facts.get(name) for name in findings)


def note_asked(model: DomainModel, state: State, for_good: bool = False) -> None:
    assert isinstance(state.game, AskSeveral)
    finding = model.details[state.game.items[0]].detail_of
    state.asked_about += (finding,) * (_MOST_ASKS if for_good else 1)
    if state.game in state.agenda and state.asked_about.count(finding) >= _MOST_ASKS:
        state.agenda.remove(state.game)


def resolve_details(update: Update) -> bool:
    """ "Don't know" covers all that the reply does not give, and a bare no declines to give any."""
    game, reading = update.state.game, update.reading
    assert isinstance(game, AskSeveral)
    declines = reading.answer is Answer.NO and not update.claims
    if reading.answer is Answer.UNKNOWN:
        left = (name for name in game.items if all(claim.about != name for claim in reading.claims))
        update.claims += [Claim(name, None, turn=update.turn, words=reading.text) for name in left]
    update.response.accepted |= declines
    note_asked(update.model, update.state, for_good=declines)
    return True


def hold_details(update: Update) -> bool:
    """They are set aside until the reply's findings have been dealt with."""
    details, state = update.model.details, update.state
    if not (heard := [claim for claim in update.claims if claim.about in details]):
        return False
    names = {claim.about for claim in heard}
    state.held = (*(claim for claim in state.held if claim.about not in names), *heard)
    state.deferred = tuple(claim for claim in state.deferred if claim.about not in names)
    update.claims = [claim for claim in update.claims if claim.about not in details]
    return True


def store_details(update: Update) -> bool:
    """Those of a finding that is now on record are stored, or checked, like any other value."""
    model, state = update.model, update.state
    due = [claim for claim in state.held if state.record.facts.get(model.details[claim.about].detail_of)]
    state.held = tuple(claim for claim in state.held if claim not in due)
    if update.answer is Answer.YES and isinstance(state.game, Confirm | Review):
        was_reviewed = state.reviewed
        for claim in (claim for claim in due if claim.turn < update.turn):
            update.store(claim)
        state.reviewed = was_reviewed
        due = [claim for claim in due if claim.turn == update.turn]
    others, update.claims = update.claims, _doubted_if_shared(update, due)
    store_sure_claims(update)
    update.claims = others
    return _echo_held(update) or bool(due)


def _doubted_if_shared(update: Update, claims: list[Claim]) -> list[Claim]:
    """What was said of "a swelling" is no sure detail of each of the two that it has turned out to be."""
    kinds = [(claim.turn, update.model.details[claim.about].detail) for claim in claims]
    return [
        claim._replace(doubt=Doubt.WHICH) if claim.turn < update.turn and kinds.count(kind) > 1 else claim
        for claim, kind in zip(claims, kinds, strict=True)
    ]


def _echo_held(update: Update) -> bool:
    """Those of a finding that waits for the read-back are said back meanwhile."""
    model, state = update.model, update.state
    waiting = _deferred_findings(model, state)
    fresh = [c for c in state.held if c.turn == update.turn and model.details[c.about].detail_of in waiting]
    state.echo += fresh if update.echoes else []
    update.response.accepted |= any(claim.turn == update.turn for claim in state.held)
    return bool(fresh)


def _deferred_findings(model: DomainModel, state: State) -> set[str]:
    return {name for claim in state.deferred if claim.value for name in model.items_touched(claim.about, True)}


def still_held(model: DomainModel, state: State) -> tuple[Claim, ...]:
    """Less those whose finding is no longer being checked or narrowed."""
    possible = {name for game in state.agenda for name in left_open_by(model, game)} | _deferred_findings(model, state)
    possible |= {game.item for game in state.agenda if isinstance(game, Ask)}
    return tuple(claim for claim in state.held if model.details[claim.about].detail_of in possible)


def missing_details(model: DomainModel, state: State) -> AskSeveral | None:
    """The question for the first finding that lacks some. A kind of something answers for the whole."""
    facts, held = state.record.facts, {claim.about for claim in state.held}
    present = [name for name in model.details_of if facts.get(name)]
    for finding in sorted(present, key=lambda name: name not in state.asked_about):
        kinds = (name for name in present if name != finding and name in model.items_below(model.key(finding)))
        given = {detail.detail for name in kinds for detail in model.details_of[name]}
        wanted = (each for each in model.details_of[finding] if each.is_asked_for and each.detail not in given)
        missing = tuple(each.name for each in wanted if each.name not in facts and each.name not in held)
        if missing and state.asked_about.count(finding) < _MOST_ASKS:
            return AskSeveral(missing, Form.VALUES)
    return None
