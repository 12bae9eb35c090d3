"""Tells a reply that goes back on an earlier answer from one that only answers, adds or repairs itself."""

from dataclasses import replace

from ontovox.dialogue.corrections.pointing import BY_NAME
from ontovox.dialogue.corrections.scene import FAR, Change, Scene
from ontovox.dialogue.member_rules import roster_of
from ontovox.dialogue.rosters import Merge
from ontovox.meaning import TRUTH, Answer, Claim, CollectionUpdate, Correction, Force, MemberUpdate

_FORCE = {Force.NONE: 0, Force.DENIES: 1, Force.HINTED: 3, Force.SAID: 5}
_CHANGE, _LOOSE_END, _HINT = 5, 3, 1
"""What points back: an answer with its new value, a name or value that has no other use, or anything less."""
_SURE, _DOUBTFUL, _NOTHING = 6, 5, 3
"""What must be outweighed: how much the reply says when it is read as it stands."""


def looks_back(scene: Scene, best: Change) -> bool:
    return objects_to(scene, best) or _FORCE[scene.correction.force] + _pointing(scene, best) >= _standing(scene)


def _pointing(scene: Scene, best: Change) -> int:
    if (best.has_value and best.score >= BY_NAME) or _replaces_an_entry(scene, best):
        return _CHANGE
    if _has_loose_end(scene, best):
        return _LOOSE_END
    if scene.reviewing:
        return 0
    names_one = any(path.partition(".")[0] in scene.state.record.facts for path in scene.correction.items)
    fits_latest = bool(best.claims and scene.values) and scene.is_latest(best)
    return _HINT if best.score > 0 or names_one or fits_latest or scene.correction.is_distant else 0


def _replaces_an_entry(scene: Scene, best: Change) -> bool:
    """ "Gout, not asthma" is of the relative who is recorded with asthma, and not of one who is yet to be named."""
    told = [member for update in scene.reading.updates for member in update.members]
    is_of_family = bool(best.update) and scene.model.items[best.referent.name].is_family
    is_of_nobody = bool(told) and not any(member.values for member in told)
    return is_of_family and is_of_nobody and best.score > 0 and any(term.is_old for term in scene.values)


def _has_loose_end(scene: Scene, best: Change) -> bool:
    """A name of which nothing is said, or a value that the present question cannot take."""
    correction, reading = scene.correction, scene.reading
    if not best.has_value:
        # "You have me down as having no garden" only quotes the read-back, to object to it.
        quotes = scene.reviewing and not scene.tells and (reading.is_doubtful or correction.force is Force.SAID)
        is_beside = correction.beside and best.referent.name not in scene.model.touched_by(reading.claims)
        return best.score >= BY_NAME and bool(quotes or is_beside or not (reading or correction.items[1:]))
    if scene.tells or not scene.values or (best.update and not (correction.force or scene.reviewing)):
        return False
    return any(term.is_old for term in scene.values) or not any(map(scene.fits_question, scene.values))


def _standing(scene: Scene) -> int:
    reading, correction = scene.reading, scene.correction
    if scene.reviewing and (scene.tells or reading.named):
        return _SURE
    if scene.tells or (reading.answer and scene.asked):
        return _DOUBTFUL if reading.is_doubtful else _SURE
    if reading.answer is Answer.YES and not reading.answer_doubt and correction.force is not Force.SAID:
        return _SURE
    # "Hang on" and "sorry?" may be all that was understood of something longer.
    is_request = reading.request and not (correction.terms and correction.has_unread)
    return _DOUBTFUL if is_request or reading.beyond_tolerance else _NOTHING


def repairs_itself(scene: Scene, best: Change) -> bool:
    """ "74, no, 47" and "yes, sorry, no" put right their own answer."""
    correction, asked = scene.correction, scene.asked
    if _points_outside(correction) or best.score >= BY_NAME or _replaces_an_entry(scene, best):
        return False
    if asked and asked.members:
        told = (member for update in scene.reading.updates for member in update.members)
        opens_with_it = bool(correction.beside) or any(term.leads for term in correction.terms[:1])
        return opens_with_it and any(member.position is None and member.parts for member in told)
    # No earlier answer could be the 14 of "I've told you, 14".
    fits_no_other = scene.tells and scene.values and not (best.has_value or best.score or correction.items)
    return sum(map(scene.fits_question, correction.terms)) > (0 if correction.beside or fits_no_other else 1)


def _points_outside(correction: Correction) -> bool:
    has_old_answer = any(term.is_old and TRUTH in term.values for term in correction.terms)
    # The "first one" of "the first one was 90, the second 72" is in the reply itself.
    points_back = correction.back > 0 or (correction.back and correction.beside) or correction.is_distant
    return bool(points_back or correction.is_apart or has_old_answer)


def objects_to(scene: Scene, best: Change) -> bool:
    """ "No, it's 85", "no, not 80" and "my mistake, yes" are said of the answer that was just repeated back."""
    correction = scene.correction
    if not (correction.objects and scene.asked and scene.is_latest(best)) or correction.beside:
        return False
    is_near_miss = best.has_value and bool(scene.values) and best.distance < FAR and scene.asks_own_number
    if best.referent.member:
        return is_near_miss and (correction.is_bare or (scene.opens_with_no and best.score > 0))
    if is_near_miss and scene.opens_with_no and not correction.items:
        # A no is no answer to a question of how much, so what follows the number is its reason.
        return True
    return _only_objects(scene, best)


def _only_objects(scene: Scene, best: Change) -> bool:
    correction = scene.correction
    if scene.values or correction.items:
        only_disowns = best.score >= BY_NAME and all(isinstance(claim.value, bool) for claim in scene.reading.claims)
        return correction.is_bare and (best.has_value or only_disowns)
    # No detail is answered by yes or no, so "sorry, no" is of the finding that has it.
    asks_its_details = scene.asked is not None and scene.asked.detail_of == best.referent.name
    return best.has_value and correction.force >= (Force.HINTED if asks_its_details else Force.SAID)


def states_the_change(scene: Scene, best: Change) -> bool:
    """Whether the reply, read as it stands, changes the answer that it points at or points at no other."""
    if not scene.clashing:
        return any(_states_a_members_change(scene, best, update) for update in scene.reading.updates)
    stated = {claim.about: claim.value for claim in scene.reading.claims}
    # A swap is two claims, of which the reply may state only one.
    allowed = () if scene.correction.swap else (None,)
    agrees = all(stated.get(own.about) in (own.value, *allowed) for own in best.claims)
    is_same = agrees and best.referent.name in scene.model.touched_by(scene.clashing)
    return is_same or best.score < BY_NAME or not best.has_value


def _states_a_members_change(scene: Scene, best: Change, update: CollectionUpdate) -> bool:
    changed_at = {member.position for member in update.members if _alters(scene, update, member)}
    referent = best.referent
    if not scene.model.items[update.collection].is_family:
        is_of_another = best.score >= BY_NAME and referent.member and referent.name != update.collection
        return bool(changed_at) and not is_of_another
    is_outright = bool(update.doubt) and scene.correction.force is Force.SAID
    is_told_better = best.has_value and (is_outright or any(term.is_old for term in scene.values))
    return referent.name == update.collection and referent.position in changed_at and not is_told_better


def _alters(scene: Scene, update: CollectionUpdate, member: MemberUpdate) -> bool:
    """Whether it says something new of a member who is on record."""
    if member.position is None:
        return False
    base = roster_of(scene.state, update.collection)
    if member.position >= len(base):
        # One of the rest of the family, who would join it.
        return True
    merge = Merge(scene.model.items[update.collection], base, replace(update, members=[member]), Claim("", None))
    return merge.roster != base
