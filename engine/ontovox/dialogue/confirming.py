"""The rules that put doubtful claims to the user, and take the answer."""

from ontovox.dialogue.games import Amend, Confirm
from ontovox.dialogue.state import Act
from ontovox.dialogue.update import Update
from ontovox.doubts import Doubt
from ontovox.meaning import Answer, Claim
from ontovox.plan.members import Roster

GUESSED: str = Doubt.AMENDED.value
UNCHANGED = "a correction changed nothing, so it may have been misheard again"


def doubt_unchanged_corrections(update: Update) -> bool:
    """Recognisers repeat their errors: "no, nineteen" may be heard as "no, ninety", just as the first saying was."""
    state, claims = update.state, update.claims
    objects = update.reading.answer is Answer.NO or any(claim.corrects for claim in claims)
    if not (objects and claims and all(_is_heard_number(update, claim) for claim in claims)):
        return False
    pending = state.game.claims if isinstance(state.game, Confirm) else ()
    earlier = {claim.about: claim.value for claim in (*state.record.claims.values(), *state.deferred, *pending)}
    if update.reading.updates or any(earlier.get(claim.about) != claim.value for claim in claims):
        return False
    state.record.retract(claim.about for claim in claims)
    update.claims = [claim._replace(doubt=UNCHANGED) for claim in claims]
    return True


def _is_heard_number(update: Update, claim: Claim) -> bool:
    """Zero is left out, since "no, none" agrees with it."""
    item = update.model.items.get(claim.about)
    return bool(update.reading.spoken and claim.value and item and (item.is_numeric or item.is_literal))


def open_confirmation(update: Update) -> bool:
    record = update.state.record
    claims = tuple(
        c for c in update.unconfirmed if record.changes(c) or record.clashes(c) or isinstance(c.value, Roster)
    )
    if claims:
        update.state.agenda[:0] = map(Confirm, update.policy.apart(update.state, claims) if update.policy else [claims])
    return bool(claims)


def resolve_confirmation(update: Update) -> bool:
    """Yes stores what was pending, and no drops it. A new value replaces its own part and leaves the rest pending."""
    game, agenda = update.state.game, update.state.agenda
    assert isinstance(game, Confirm)
    agenda.remove(game)
    untouched = _settle_restated(update, game)
    if update.answer is Answer.YES:
        for claim in untouched:
            update.store(claim)
    elif update.answer is Answer.UNKNOWN and len(game.claims) == 1 and not isinstance(game.claims[0].value, Roster):
        for claim in untouched:
            _leave_unknown(update, claim)
    elif update.answer and len(untouched) == len(game.claims) and not update.reading.updates:
        update.response.remark(Act.WITHDRAWN)
        if any(claim.doubt == GUESSED for claim in game.claims):
            update.state.ask_what_to_change(Amend())
    elif untouched and any(claim.doubt == GUESSED for claim in update.claims):
        # A no to the change of another answer must not refuse these too.
        agenda.insert(0, Confirm(tuple(untouched)))
    else:
        update.unconfirmed += untouched
    return True


def _settle_restated(update: Update, game: Confirm) -> list[Claim]:
    """Deals with the pending claims that the reply speaks of, and returns the others."""
    model, agreed = update.model, update.answer is Answer.YES
    fresh = {claim.about: claim for claim in update.claims}
    touched = model.touched_by(update.claims)
    untouched = []
    for claim in game.claims:
        again = fresh.get(claim.about)
        if not again and touched.isdisjoint(model.items_touched(claim.about, claim.value)):
            untouched.append(claim)
        elif again and again.value != claim.value:
            if claim.doubt == GUESSED and Amend() in update.state.agenda and not agreed:
                # It was this answer that was wrong, so there is no need to ask which.
                update.state.agenda.remove(Amend())
            if agreed and not again.corrects:
                update.claims[update.claims.index(again)] = again._replace(doubt="it came with a yes")
        elif again and not again.doubt:
            update.claims.remove(again)
            update.store(claim)
            if not agreed and _is_heard_number(update, claim):
                # It may be a correction that was misheard as before, so the user is told what was kept.
                update.state.echo.append(claim)
        elif agreed:
            update.store(claim)
    return untouched


def _leave_unknown(update: Update, claim: Claim) -> None:
    record = update.state.record
    unknown = claim._replace(value=None, turn=update.turn, words=update.reading.text)
    if not any(item in record.facts for item in update.model.items_touched(claim.about, claim.value)):
        update.store(unknown)
    elif claim.value is not None and record.clashes(claim):
        # Someone who has said both, and is now unsure, no longer vouches for the first.
        update.unconfirmed.append(unknown)
