"""Tells a reply that goes back on an earlier answer from one that only answers, adds or repairs itself."""

from dataclasses import replace
from functools import partial

from ontovox.dialogue.corrections.pointing import BY_NAME, BY_OLD_VALUE
from ontovox.dialogue.corrections.scene import Change, Scene
from ontovox.dialogue.member_rules import roster_of
from ontovox.dialogue.rosters import Merge
from ontovox.meaning import (
    TRUTH,
    Answer,
    Claim,
    CollectionUpdate,
    Force,
    MemberUpdate,
)
from ontovox.plan.members import RELATION


def accepts(scene: Scene) -> bool:
    reading = scene.reading
    is_plain = not (reading.answer_doubt or scene.correction.force is Force.SAID or reading.claims or reading.updates)
    return scene.reviewing and reading.answer is Answer.YES and is_plain and len(scene.correction.terms) < 2


def repairs_itself(scene: Scene, best: Change) -> bool:
    """ "74, no, 47" and "yes, sorry, no" put right their own answer."""
    correction, asked = scene.correction, scene.asked
    has_old_answer = any(term.is_old and TRUTH in term.values for term in correction.terms)
    if correction.back or correction.is_distant or correction.is_apart or has_old_answer or best.score >= BY_NAME:
        return False
    if asked and asked.members:
        told = (member for update in scene.reading.updates for member in update.members)
        return any(member.position is None and member.parts for member in told) and (
            bool(correction.beside) or any(term.leads for term in correction.terms[:1])
        )
    fitting = [term for term in correction.terms if scene.fits_question(term)]
    return len(fitting) > (0 if correction.beside else 1)


def objects_to(scene: Scene, best: Change) -> bool:
    """ "No, it's 85", "no, not 80" and "my mistake, yes" are said of the answer that was just repeated back."""
    correction = scene.correction
    if not (correction.objects and scene.asked and scene.is_latest(best)) or best.referent.member or correction.beside:
        return False
    if scene.values or correction.items:
        return correction.is_bare and (best.has_value or (best.score >= BY_NAME and not _gives_value(scene)))
    return best.has_value and correction.force is Force.SAID


def _gives_value(scene: Scene) -> bool:
    return any(not isinstance(claim.value, bool) for claim in scene.reading.claims)


def states_the_change(scene: Scene, best: Change) -> bool:
    """Whether the reply, read as it stands, changes the answer that it points at or points at no other."""
    if clashing := scene.clashing():
        changed = {item for claim in clashing for item in scene.model.items_touched(claim.about, claim.value)}
        is_same = best.referent.name in changed and not _differs(scene, best)
        return is_same or best.score < BY_NAME or not best.has_value
    return _states_a_members_change(scene, best)


def _states_a_members_change(scene: Scene, best: Change) -> bool:
    for update in scene.reading.updates:
        changed_at = {member.position for member in update.members if _alters(scene, update, member)}
        is_of_another = best.score >= BY_NAME and best.referent.member and best.referent.name != update.collection
        if changed_at and not (scene.model.items[update.collection].is_family or is_of_another):
            return True
        if best.referent.position in changed_at and update.collection == best.referent.name:
            is_outright = bool(update.doubt) and scene.correction.force is Force.SAID
            return not (best.has_value and (is_outright or any(term.is_old for term in scene.values)))
    return False


def _differs(scene: Scene, best: Change) -> bool:
    """Whether the reply, read as it stands, gives another value than the correction does, or only half of a swap."""
    stated = {claim.about: claim.value for claim in scene.reading.claims}
    if scene.correction.swap and any(own.about not in stated for own in best.claims):
        return True
    return any(stated.get(own.about) not in (own.value, None) for own in best.claims)


def _alters(scene: Scene, update: CollectionUpdate, member: MemberUpdate) -> bool:
    """Whether it says something new of a member who is on record."""
    if member.position is None:
        return False
    base = roster_of(scene.state, update.collection)
    merge = Merge(scene.model.items[update.collection], base, replace(update, members=[member]), Claim("", None))
    return merge.roster != base


def looks_back(scene: Scene, best: Change) -> bool:
    reading, force = scene.reading, scene.correction.force
    is_news = _tells(scene) or bool(reading.answer and scene.asked)
    if force is Force.SAID:
        return _has_target(scene, best) or not is_news or reading.is_doubtful
    if force is Force.HINTED and _only_names(scene, best):
        return True
    disowns = best.score > 0 and not is_news and (force is Force.HINTED or any(term.is_old for term in scene.values))
    if best.has_value and (best.score >= BY_OLD_VALUE or disowns):
        return force > Force.NONE or not is_news or (bool(best.update) and reading.is_doubtful)
    return not is_news and _fits_nothing_else(scene, best)


def _has_target(scene: Scene, best: Change) -> bool:
    """Whether it points at an earlier answer, or gives a value that the latest could take."""
    on_record = {referent.name for referent in scene.referents}
    names_one = any(path.partition(".")[0] in on_record for path in scene.correction.items)
    is_pointed_at = best.score > 0 or names_one or scene.correction.is_distant
    return is_pointed_at or (bool(best.claims and scene.values) and scene.is_latest(best))


def _only_names(scene: Scene, best: Change) -> bool:
    """ "No, but about the roof…" answers the question, and then brings up an earlier one to some purpose."""
    stated = (item for c in scene.reading.claims for item in scene.model.items_touched(c.about, c.value))
    return bool(scene.correction.beside) and best.score >= BY_NAME and best.referent.name not in stated


def changes_read_back(scene: Scene, best: Change) -> bool:
    reading, force = scene.reading, scene.correction.force
    is_pointed_at = best.score >= BY_NAME and force > Force.NONE
    if _tells(scene) or reading.named:
        return (is_pointed_at and best.has_value) or (best.score >= BY_NAME and _only_quotes(scene))
    is_changed = bool(scene.values) and best.has_value and (is_pointed_at or reading.answer is not Answer.YES)
    return force is Force.SAID or is_changed


def _only_quotes(scene: Scene) -> bool:
    """ "You have me down as having no garden" objects to the record, and says nothing new."""
    reading = scene.reading
    objects = scene.correction.force is Force.SAID or (reading.is_doubtful and reading.answer is not Answer.YES)
    return objects and not (reading.updates or reading.named or _is_unrecorded(scene))


def _fits_nothing_else(scene: Scene, best: Change) -> bool:
    """A bare name, or a value that the present question cannot take, must be meant for an earlier answer."""
    if scene.reading.request or (best.update and not scene.correction.force):
        return False
    if not best.has_value:
        return best.score >= BY_NAME and not scene.reading and not scene.correction.items[1:]
    return bool(scene.values) and not any(map(scene.fits_question, scene.values))


def _tells(scene: Scene) -> bool:
    """Whether the reply, read as it stands, says something that could be recorded."""
    told = (member for update in scene.reading.updates for member in update.members)
    return bool(_sure_claims(scene) or scene.reading.ambiguities) or any(map(partial(_is_news_of, scene), told))


def _is_unrecorded(scene: Scene) -> bool:
    facts, touched = scene.state.record.facts, scene.model.items_touched
    return any(facts.get(item) != c.value for c in scene.reading.claims for item in touched(c.about, c.value))


def _sure_claims(scene: Scene) -> list[Claim]:
    """Less any number that its item would refuse."""
    items = scene.model.items
    return [c for c in scene.reading.claims if c.about not in items or c.unit_unsaid or items[c.about].admits(c.value)]


def _is_news_of(scene: Scene, update: MemberUpdate) -> bool:
    """Whether it brings up a member, or tells more of one on record than who they are."""
    if update.position is None and not update.values and scene.correction.force >= Force.HINTED:
        # What is said of nobody by name may well be said of somebody on record.
        return False
    known = set() if update.position is None else {RELATION}
    return bool(update.parts or update.values.keys() - known)
