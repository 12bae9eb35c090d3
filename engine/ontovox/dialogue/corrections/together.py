"""Corrections of several members at once: "Ann was 68 and Bob was 72", "the ages are the other way round"."""

from dataclasses import replace
from itertools import pairwise

from ontovox.dialogue.confirming import GUESSED
from ontovox.dialogue.corrections.members import MemberChange
from ontovox.dialogue.corrections.pointing import BY_NAME
from ontovox.dialogue.corrections.referents import Referent, Slot
from ontovox.dialogue.corrections.scene import Change, Scene
from ontovox.meaning import CollectionUpdate, MemberUpdate, Term
from ontovox.plan.members import RELATION


def joint_change(scene: Scene) -> Change | None:
    """One change that holds those of every member, and is offered as a whole."""
    changes, newcomers = _each_by_name(scene)
    changes = changes or _exchanged(scene)
    updates = [change.update for change in changes if change.update]
    if not changes or len(updates) < len(changes) or len({each.collection for each in updates}) > 1:
        return None
    members = [member for update in updates for member in update.members]
    update: CollectionUpdate = replace(updates[0], members=members + newcomers)
    return replace(changes[0], score=max(changes[0].score, BY_NAME), update=update)


def _change(scene: Scene, referent: Referent, terms: list[Term]) -> Change:
    member = MemberChange(scene.model, referent, replace(scene.correction, terms=terms, sex=""), scene.reviewing)
    return Change(referent, member.score, [], member.update(GUESSED), member.distance)


def _names_somebody(term: Term) -> bool:
    return any(path.endswith(f".{RELATION}") for path in term.values)


def _parted_at_names(terms: list[Term]) -> list[list[Term]]:
    """Each of several names with the values that follow it. A name is a term for each collection that it may be of."""
    names = [_names_somebody(term) for term in terms]
    starts = [at for at, is_name in enumerate(names) if is_name and not (at and names[at - 1])]
    if starts[:1] != [0] or len(starts) < 2 or names[-1]:
        return []
    return [terms[start:end] for start, end in pairwise([*starts, len(terms)])]


def _each_by_name(scene: Scene) -> tuple[list[Change], list[MemberUpdate]]:
    """The changes to members on record, and the members whom the same reply brings up."""
    members, changes, newcomers = [each for each in scene.referents if each.member], [], []
    for terms in _parted_at_names(scene.values) if members else ():
        ranked = sorted((_change(scene, each, terms) for each in members), key=lambda each: -each.score)
        is_unnamed = ranked[0].score < BY_NAME
        if is_unnamed and not terms[0].is_old and (told := _told_of(scene, members[0].name, terms[0])):
            newcomers += [each for each in told if each not in newcomers]
        elif is_unnamed or terms[0].is_old or (ranked[1:] and ranked[1].score == ranked[0].score):
            return [], []
        elif ranked[0].update:
            changes.append(ranked[0])
    is_each_apart = len({id(change.referent) for change in changes}) == len(changes)
    return (changes, newcomers) if changes and is_each_apart else ([], [])


def _told_of(scene: Scene, collection: str, name: Term) -> list[MemberUpdate]:
    told = (each for update in scene.reading.updates if update.collection == collection for each in update.members)
    relation = name.values.get(f"{collection}.{RELATION}")
    return [each for each in told if relation and each.parts and each.values.get(RELATION) == relation]


def _exchanged(scene: Scene) -> list[Change]:
    """The values that were named change places, or else the numbers, if only two members can be meant."""
    if not scene.correction.exchanges or not all(map(_names_somebody, scene.values)):
        return []
    members = [each for each in scene.referents if each.member and _exchangeable(scene, each)]
    if scene.values:
        members = [each for each in members if _change(scene, each, scene.values).score >= BY_NAME]
    elif members[2:]:
        latest = max(_exchangeable(scene, each)[0].turn for each in members)
        members = [each for each in members if _exchangeable(scene, each)[0].turn == latest]
    slots = [slot for each in members for slot in _exchangeable(scene, each)]
    if len(members) != 2 or len(slots) != 2 or slots[0].item != slots[1].item:
        return []
    terms = ([Term({slot.item: slot.value}, is_old=False)] for slot in reversed(slots))
    return [_change(scene, member, own) for member, own in zip(members, terms, strict=True)]


def _exchangeable(scene: Scene, referent: Referent) -> list[Slot]:
    named, items = scene.correction.items, scene.model.all_items
    return [slot for slot in referent.slots if (slot.item in named if named else items[slot.item].is_numeric)]
