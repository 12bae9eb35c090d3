"""What comes of a reply that may be a correction: a value stored or offered, a question asked again, or "which?".

Such a reply changes or answers nothing unconfirmed, unless only one answer can be meant and no word is left unread.
"""

import math
from collections.abc import Sequence
from dataclasses import replace

from ontovox.dialogue.confirming import GUESSED
from ontovox.dialogue.corrections.intent import objects_to
from ontovox.dialogue.corrections.pointing import BY_NAME, BY_POSITION, rank
from ontovox.dialogue.corrections.scene import FAR, Change, Scene
from ontovox.dialogue.games import Amend
from ontovox.dialogue.state import State
from ontovox.meaning import Answer, Claim, CollectionUpdate, Force, Reading, Request

MOST_OFFERED = 4


def as_correction(scene: Scene, changes: list[Change]) -> Reading:
    """The likeliest of the changes, in place of whatever else the reply seemed to say."""
    best = changes[0]
    rivals = [change for change in changes if rank(scene, change)[:3] == rank(scene, best)[:3]]
    is_alone, objects = _are_one_reading(rivals), objects_to(scene, best)
    if best.has_value and (is_alone or best.score > 0 or objects or best.distance < rivals[1].distance):
        doubt = "" if is_alone and _is_plain(scene, best) else GUESSED
        return _with(scene, [claim._replace(doubt=doubt) for claim in best.claims], update=best.update)
    is_meant = scene.correction.force >= Force.HINTED or scene.reviewing or objects
    if is_meant and best.referent.member is None and best.score >= (BY_POSITION if is_alone else BY_NAME):
        return _with(scene, named=[scene.model.key(each.referent.name) for each in (rivals if is_alone else [best])])
    return scene.reading if _only_goes_back(scene) else _asking_which(scene, rivals)


def _are_one_reading(changes: list[Change]) -> bool:
    """One answer, the two halves of a pair, or a finding with those that it implies."""
    turns = {slot.turn for change in changes for slot in change.referent.slots}
    if changes[1:] and (any(change.referent.member for change in changes) or len(turns) > 1):
        return False
    return all(change.claims == changes[0].claims for change in changes)


def _is_plain(scene: Scene, change: Change) -> bool:
    """Whether it can be stored at once: the reply's one new value, for an item that it points at outright."""
    correction = scene.correction
    new = [term for term in correction.new_values if not scene.is_on_record(term)]
    if len(new) != 1 or new[0].is_guess or correction.has_unread or not change.is_of_a_value:
        return False
    if change.score < BY_NAME and scene.may_mean_a_detail(new[0]):
        return False
    if correction.objects and correction.is_bare and _needs_no_name(scene, change):
        return True
    if change.score >= BY_NAME:
        is_meant = correction.force is Force.SAID or correction.objects or any(term.is_old for term in scene.values)
    else:
        fits_no_other = change.rival_distance == math.inf and not scene.fits_question(new[0])
        is_meant = correction.force is Force.SAID and fits_no_other and scene.is_latest(change)
    return is_meant and change.distance < FAR


def _needs_no_name(scene: Scene, change: Change) -> bool:
    """ "No, it's 85" is of the answer just repeated back, or of the only one in the read-back that it fits."""
    if scene.reviewing:
        return change.rival_distance == math.inf
    is_nearest = change.distance <= change.rival_distance and not scene.may_answer(change)
    return scene.is_latest(change) and (is_nearest or change.score >= BY_NAME)


def _only_goes_back(scene: Scene) -> bool:
    """ "That's wrong" takes back the last reply, and asking what to change twice over would get no further."""
    correction, game = scene.correction, scene.state.game
    points_further = scene.values or correction.items or correction.is_distant or correction.back not in (0, 1)
    is_request = scene.reading.request in (Request.OBJECT, Request.BACK)
    takes_back = is_request and not (points_further or correction.has_unread)
    return takes_back or (isinstance(game, Amend) and not game.is_guess)


def _asking_which(scene: Scene, rivals: list[Change]) -> Reading:
    correction = scene.correction
    among = tuple(each.referent.name for each in rivals if (each.has_value or each.score) and not each.referent.member)
    is_guess = correction.force < Force.SAID and not among and scene.reading.answer is not Answer.NO
    scene.state.ask_what_to_change(
        Amend(among if len(among) <= MOST_OFFERED else (), tuple(correction.new_values), is_guess)
    )
    reading = _with(scene)
    if not (correction.terms or correction.is_distant):
        # What is wrong may be the very answer that it follows.
        reading = reading.doubted(GUESSED)
    if scene.reviewing and not is_guess:
        reading.answer = Answer.NO
    return replace(reading, request=Request.AMEND)


def asking_among(state: State, reading: Reading) -> Reading:
    """The reply's words fit several questions as well as one another, or none."""
    among = tuple(reading.named) if len(reading.named) <= MOST_OFFERED else ()
    state.ask_what_to_change(Amend(among))
    return replace(reading, named=[])


def as_stated(scene: Scene, best: Change) -> Reading:
    """The reply says the change itself. If it calls it one, none of it answers the present question unnamed."""
    reading, correction = scene.reading, scene.correction
    if not (scene.clashing and _is_called_one(scene)):
        return as_it_stands(scene, None)
    is_named = scene.asked is not None and scene.asked.name in correction.items
    stated = [claim for claim in reading.claims if is_named or not scene.is_answer(claim)]
    agrees = [claim[:2] for claim in stated] == [claim[:2] for claim in best.claims]
    is_doubtful = correction.has_unread or any(claim.doubt or scene.is_guessed(claim) for claim in stated)
    is_sure = not is_doubtful or (agrees and _is_plain(scene, best))
    claims = [claim._replace(corrects=True, doubt="" if is_sure else GUESSED) for claim in stated]
    told = next((update for update in reading.updates if update.members and update.doubt), None)
    return _with(scene, claims, None if scene.correction.beside else told, reading.named)


def _is_called_one(scene: Scene) -> bool:
    return scene.correction.force is Force.SAID or scene.objects_at_a_list or _objects_to_the_echo(scene)


def _objects_to_the_echo(scene: Scene) -> bool:
    """The no of "no, I missed a dose" is to what was just repeated back, and not to the question after it."""
    turns = (old.turn for item in scene.model.touched_by(scene.clashing) for old in scene.state.record.support(item))
    is_echoed = scene.turns[0] in turns or any(c.about == echo.about for c in scene.clashing for echo in scene.echo)
    return scene.correction.objects and scene.opens_with_no and not scene.reviewing and is_echoed


def as_it_stands(scene: Scene, rival: Change | None) -> Reading:
    """What may as well have been meant for the `rival`, or for an answer that was not found, is only offered."""
    reading, correction = scene.reading, scene.correction
    sounds_like_one = correction.force >= Force.HINTED
    is_unexplained = correction.has_unread and reading.is_doubtful and not (scene.clashing or reading.updates)
    if sounds_like_one and is_unexplained and not scene.reviewing:
        scene.state.ask_what_to_change(Amend(is_guess=True))
    if _may_mean_another(scene, rival):
        doubted = reading.doubted(GUESSED)
        doubted.claims = [c if scene.is_volunteered(c) else c._replace(doubt=GUESSED) for c in reading.claims]
        return doubted
    if not (sounds_like_one or scene.reviewing or (scene.clashing and correction.force)):
        return reading
    # An offer with this doubt, if it is refused, leads to the question of what to change.
    claims = [c._replace(doubt=GUESSED) if c.doubt or scene.is_guessed(c) else c for c in reading.claims]
    updates = [replace(update, doubt=update.doubt and GUESSED) for update in reading.updates]
    return replace(reading, claims=claims, updates=updates)


def _may_mean_another(scene: Scene, rival: Change | None) -> bool:
    correction = scene.correction
    if correction.force < Force.HINTED:
        return _may_be_a_slip(scene, rival)
    if rival and correction.force is Force.SAID and not (scene.values or scene.reviewing):
        # It says that something was wrong, and puts nothing of its own right.
        return True
    if correction.has_unread or (scene.clashing and any(map(scene.is_answer, scene.reading.claims))):
        return True
    return rival is not None and _fits_latest(scene, rival) and not (correction.terms[1:] or scene.reviewing)


def _fits_latest(scene: Scene, rival: Change) -> bool:
    return bool(rival.claims or (rival.update and scene.asks_own_number)) and scene.is_latest(rival)


def _may_be_a_slip(scene: Scene, rival: Change | None) -> bool:
    """With no word of correction, a reason or a number with no use may mark one: "72, the cuff was loose"."""
    if rival is None or not scene.values:
        return False
    if scene.objects_at_a_list and scene.correction.items:
        return all(isinstance(claim.value, bool) for claim in scene.reading.claims)
    is_near = bool(rival.claims) and rival.distance < FAR
    return scene.correction.has_unread and is_near and scene.asked is not None and scene.asked.is_numeric


def _with(
    scene: Scene, claims: Sequence[Claim] = (), update: CollectionUpdate | None = None, named: Sequence[str] = ()
) -> Reading:
    """Nothing of the reply answers the present question, but the part that was set beside the correction."""
    beside = scene.correction.beside or Reading()
    updates = list(beside.updates)
    if update:
        same = [member for other in updates if other.collection == update.collection for member in other.members]
        updates = [other for other in updates if other.collection != update.collection]
        updates.append(replace(update, members=[*same, *update.members]))
    # What else it brings up is not lost, though it may be only the reason for the change.
    settled = scene.model.touched_by([*beside.claims, *claims])
    news = [
        c for c in scene.reading.claims if scene.is_volunteered(c) and settled.isdisjoint(scene.model.touched_by([c]))
    ]
    return replace(
        scene.reading,
        claims=[*beside.claims, *claims, *(claim._replace(doubt=GUESSED) for claim in news if not claim.doubt)],
        ambiguities=[],
        updates=updates,
        answer=None if update else beside.answer,
        answer_doubt=beside.answer_doubt,
        request=None,
        named=list(named),
        beyond_tolerance=False,
    )
