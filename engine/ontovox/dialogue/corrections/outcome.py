"""What comes of a correction: a value stored or offered, a question asked again, or the question of which."""

from dataclasses import replace

from ontovox.dialogue.corrections.intent import objects_to
from ontovox.dialogue.corrections.pointing import BY_NAME, BY_POSITION, rank
from ontovox.dialogue.corrections.scene import Change, Scene
from ontovox.dialogue.games import Amend
from ontovox.dialogue.update import GUESSED
from ontovox.meaning import (
    TRUTH,
    Answer,
    Claim,
    CollectionUpdate,
    Force,
    Reading,
    Request,
)
from ontovox.plan.items import Item, ItemType

MOST_OFFERED = 4
_FAR = 0.2
"""A new number this unlike the old is offered, however plainly its item was named."""


def outcome(scene: Scene, changes: list[Change]) -> Reading:
    best = changes[0]
    rivals = [change for change in changes if rank(scene, change)[:3] == rank(scene, best)[:3]]
    is_alone = len(rivals) == 1 or _are_one_reading(scene, rivals)
    if best.has_value and (is_alone or _stands_out(scene, best, rivals[1])):
        doubt = "" if is_alone and _is_plain(scene, best) else GUESSED
        return _with(scene, claims=[claim._replace(doubt=doubt) for claim in best.claims], update=best.update)
    is_meant = scene.correction.force >= Force.HINTED or scene.reviewing or objects_to(scene, best)
    if is_meant and best.referent.member is None and best.score >= (BY_POSITION if is_alone else BY_NAME):
        return _with(scene, named=[scene.model.key(each.referent.name) for each in (rivals if is_alone else [best])])
    return scene.reading if _only_goes_back(scene) else _asking_which(scene, rivals)


def _stands_out(scene: Scene, best: Change, rival: Change) -> bool:
    return best.score > 0 or objects_to(scene, best) or best.distance < rival.distance


def _is_plain(scene: Scene, change: Change) -> bool:
    """Whether it can be stored at once: a value near the old one, for an item that is pointed at outright."""
    is_value = not change.update and all(not isinstance(claim.value, bool) for claim in change.claims)
    correction, is_pointed_at = scene.correction, change.score >= BY_NAME
    if not is_value or any(term.is_guess for term in scene.values):
        return False
    if correction.objects and correction.is_bare and (scene.reviewing or scene.is_latest(change)):
        return is_pointed_at or not (scene.asked and _could_take(scene, scene.asked, change))
    # "I read that wrong, 9.4", where the present question cannot take a 9.4.
    is_pointed_at |= scene.is_latest(change) and not (scene.reviewing or any(map(scene.fits_question, scene.values)))
    is_said = correction.force is Force.SAID or any(term.is_old for term in scene.values)
    return is_pointed_at and change.distance < _FAR and is_said


def _could_take(scene: Scene, asked: Item, change: Change) -> bool:
    """Whether the new value is of the same sort as the present question's."""
    item = scene.model.items[change.referent.name]
    if ItemType.DATE in (asked.type, item.type) or not (asked.is_numeric or asked.is_literal):
        return asked.type is item.type
    return item.is_numeric or asked.is_literal or any(map(scene.fits_question, scene.values))


def _only_goes_back(scene: Scene) -> bool:
    """ "That's wrong" takes back the last reply, and asking what to change twice over would get no further."""
    correction = scene.correction
    points_further = scene.values or correction.items or correction.is_distant or correction.back not in (0, 1)
    takes_back = scene.reading.request in (Request.OBJECT, Request.BACK) and not points_further
    return takes_back or isinstance(scene.state.game, Amend)


def _asking_which(scene: Scene, rivals: list[Change]) -> Reading:
    among = tuple(each.referent.name for each in rivals if (each.has_value or each.score) and not each.referent.member)
    new = tuple(term for term in scene.values if not term.is_old)
    return _with(scene, unclear=Amend(among if len(among) <= MOST_OFFERED else (), new))


def _are_one_reading(scene: Scene, changes: list[Change]) -> bool:
    """The two halves of a pair, or a finding with those that it implies."""
    turns = {slot.turn for change in changes for slot in change.referent.slots}
    if any(change.referent.member for change in changes) or len(turns) > 1:
        return False
    return not changes[0].has_value or all(change.claims == changes[0].claims for change in changes)


def as_stated(scene: Scene, best: Change) -> Reading:
    reading, correction = scene.reading, scene.correction
    if _is_borne_out(scene, best):
        return _with(scene, best.claims)
    if correction.force is not Force.SAID and not _denies_the_echo(scene):
        return as_guess(scene, None) if correction.force > Force.NONE or scene.reviewing else reading
    if not scene.clashing():
        return as_guess(scene, None)
    is_named = scene.asked is not None and scene.asked.name in correction.items
    stated = [claim for claim in reading.claims if is_named or not scene.is_answer(claim)]
    return _with(scene, [c._replace(corrects=True, doubt=c.doubt and GUESSED) for c in stated], named=reading.named)


def _is_borne_out(scene: Scene, best: Change) -> bool:
    """A reason that was not understood casts no doubt on a new number that the correction points at outright."""
    stated = {claim.about: claim.value for claim in scene.reading.claims if not scene.is_answer(claim)}
    agrees = stated == {claim.about: claim.value for claim in best.claims}
    return agrees and bool(stated) and best.score >= BY_NAME and not scene.reading.updates and _is_plain(scene, best)


def _denies_the_echo(scene: Scene) -> bool:
    """The no of "no, I missed a dose" is to what was just repeated back, and not to the question after it."""
    record, touched, clashing = scene.state.record, scene.model.items_touched, scene.clashing()
    turns = (old.turn for c in clashing for item in touched(c.about, c.value) for old in record.support(item))
    is_echoed = scene.turns[0] in turns or any(c.about == echo.about for c in clashing for echo in scene.echo)
    is_no = any(term.leads and term.values.get(TRUTH) is False for term in scene.correction.terms[:1])
    return scene.correction.objects and is_no and not scene.reviewing and is_echoed


def as_guess(scene: Scene, rival: Change | None) -> Reading:
    """A value that may as well correct the `rival` is offered. If an offer is refused, the user is asked why."""
    reading = scene.reading
    may_correct = not scene.reviewing and bool(
        rival and rival.claims and scene.is_latest(rival) and len(scene.correction.terms) == 1
    )
    claims = [c._replace(doubt=GUESSED) if c.doubt or may_correct else c for c in reading.claims]
    updates = [replace(update, doubt=GUESSED) if update.doubt else update for update in reading.updates]
    return replace(reading, claims=claims, updates=updates)


def _with(
    scene: Scene,
    claims: list[Claim] | None = None,
    update: CollectionUpdate | None = None,
    named: list[str] | None = None,
    unclear: Amend | None = None,
) -> Reading:
    """Nothing of the reply answers the present question, but the part that was set beside the correction."""
    reading, beside = scene.reading, scene.correction.beside or Reading()
    if unclear and not (scene.correction.terms or scene.correction.is_distant):
        # What is wrong may be the very answer that it follows.
        beside = _in_doubt(beside)
    updates = list(beside.updates)
    if update:
        same = [member for other in updates if other.collection == update.collection for member in other.members]
        updates = [other for other in updates if other.collection != update.collection]
        updates.append(replace(update, members=[*same, *update.members]))
    if unclear:
        agenda = scene.state.agenda
        agenda[:] = [unclear, *(game for game in agenda if not isinstance(game, Amend))]
    return replace(
        reading,
        claims=[*beside.claims, *(claims or ())],
        ambiguities=[],
        updates=updates,
        answer=Answer.NO if unclear and scene.reviewing else None if update else beside.answer,
        answer_doubt=beside.answer_doubt,
        request=Request.AMEND if unclear else None,
        named=named or [],
        beyond_tolerance=False,
    )


def _in_doubt(reading: Reading) -> Reading:
    claims = [claim._replace(doubt=GUESSED) for claim in reading.claims]
    return replace(reading, claims=claims, updates=[replace(update, doubt=GUESSED) for update in reading.updates])
