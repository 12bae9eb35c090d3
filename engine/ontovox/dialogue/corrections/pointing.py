"""Scores each earlier answer by how much of a correction points at it: a name, an old value or a position."""

import math
from collections.abc import Iterator
from functools import partial

from ontovox.dialogue.confirming import GUESSED
from ontovox.dialogue.corrections.members import MemberChange
from ontovox.dialogue.corrections.referents import Referent, Slot, unlikeness
from ontovox.dialogue.corrections.scene import Change, Scene
from ontovox.meaning import TRUTH, Claim, Force
from ontovox.plan.items import ItemType

BY_NAME, BY_OLD_VALUE, BY_POSITION, _BY_TRUTH = 3.0, 3.0, 2.0, 1.0


def changes_in(scene: Scene) -> list[Change]:
    """The likeliest first."""
    changes = sorted((_change(scene, each) for each in scene.referents), key=partial(rank, scene), reverse=True)
    if not (changes[0].has_value or changes[0].referent.member) and scene.values:
        # In "the age is right, but it was the wrist", the name that is said is not the one that is meant.
        changes.sort(key=lambda change: not (change.has_value and change.score >= 0))
    rivals = (each.distance for each in changes[1:] if each.has_value and each.claims != changes[0].claims)
    changes[0].rival_distance = min(rivals, default=math.inf)
    return changes


def rank(scene: Scene, change: Change) -> tuple[float, bool, bool, float]:
    is_recent = scene.is_latest(change) and not (scene.correction.is_distant or scene.reviewing)
    return change.score, change.has_value, is_recent, -change.distance


def _is_at_position(scene: Scene, referent: Referent) -> bool:
    back = scene.correction.back
    if back < 0:
        members = [each for each in scene.referents if each.member]
        by_member = any(path.partition(".")[2] for term in scene.correction.terms for path in term.values)
        if members and (by_member or (scene.asked and "." in scene.asked.path) or scene.correction.sex):
            return referent is members[0]
        return any(slot.turn == scene.turns[-1] for slot in referent.slots)
    return 0 < back <= len(scene.turns) and any(slot.turn == scene.turns[back - 1] for slot in referent.slots)


def _change(scene: Scene, referent: Referent) -> Change:
    score = BY_POSITION if _is_at_position(scene, referent) else 0.0
    if referent.member is not None:
        member = MemberChange(scene.model, referent, scene.correction, scene.reviewing)
        return Change(referent, score + member.score, [], member.update(GUESSED), member.distance)
    (slot,) = referent.slots
    partners = [pair.name for pair in scene.model.paired if pair.over == slot.item]
    # The name of the upper number of a pair is also the name of the pair.
    score += BY_NAME if not {slot.item, *partners}.isdisjoint(scene.correction.items) else 0
    is_finding = scene.model.items[slot.item].type is ItemType.FINDING
    return (_truth_change if is_finding else _value_change)(scene, referent, slot, score)


def _value_change(scene: Scene, referent: Referent, slot: Slot, score: float) -> Change:
    terms = [term for term in scene.correction.terms if slot.item in term.values]
    old = [term for term in terms if term.values[slot.item] == slot.value and term.is_old is not False]
    new = [term for term in terms if term.values[slot.item] != slot.value and not term.is_old]
    score += BY_OLD_VALUE if any(not term.is_whole for term in old) else 0
    if not new:
        return Change(referent, score, [])
    term = next((term for term in new if term.is_old is False), new[-1])
    values = term.values if term.is_whole else {slot.item: term.values[slot.item]}
    claims = [Claim(name, value, corrects=True) for name, value in values.items()]
    return Change(referent, score, claims, distance=unlikeness(slot.value, term.values[slot.item]))


def _truth_change(scene: Scene, referent: Referent, slot: Slot, score: float) -> Change:
    correction, key = scene.correction, scene.model.key(slot.item)
    if correction.swap and correction.swap[0] == slot.item and slot.value and correction.force is Force.SAID:
        claims = [Claim(key, False, corrects=True), Claim(correction.swap[1], True, corrects=True)]
        return Change(referent, score + BY_OLD_VALUE, claims + _details_carried(scene, *correction.swap))
    value = False if correction.removes and slot.value else None
    for said, is_old in _truths(scene):
        if said != slot.value and not is_old:
            value = said
        elif said == slot.value and is_old:
            value, score = not said, score + _BY_TRUTH
    return Change(referent, score, [] if value is None else [Claim(key, value, corrects=True)])


def _details_carried(scene: Scene, old: str, concept: str) -> list[Claim]:
    """What was misnamed keeps its side and size, unless the reply gives others."""
    model, facts = scene.model, scene.state.record.facts
    known = {each.detail: facts.get(each.name) for each in model.details_of.get(old, ())}
    own = [each for name in model.items_above(concept) for each in model.details_of.get(name, ())]
    said = {model.details[c.about].detail: c.value for c in scene.reading.claims if c.about in model.details}
    values = ((each, (known | said).get(each.detail)) for each in own if each.name not in facts)
    return [Claim(each.name, value) for each, value in values if value is not None and each.admits(value)]


def _truths(scene: Scene) -> Iterator[tuple[bool, bool | None]]:
    """Each yes or no that may be the old answer or the new. A leading one may only object, or answer the read-back."""
    answers_read_back = scene.reviewing and not scene.correction.force
    for term in scene.correction.terms:
        said = term.values.get(TRUTH)
        if said is not None and not (term.leads and (answers_read_back or not said)):
            yield said, term.is_old
