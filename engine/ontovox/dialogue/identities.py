"""Folds a reply to "is this the same one?" into what had been said of that person."""

from dataclasses import replace

from ontovox.dialogue.games import Identify
from ontovox.meaning import Answer, Claim, CollectionUpdate, MemberUpdate, Value
from ontovox.plan.members import LIFE, RELATION

_CHANGED = "it changes what was said"


def with_reply(told: CollectionUpdate, number: int, reply: CollectionUpdate, key: str) -> CollectionUpdate:
    """In the reply, the one member with a position is the person in question, whose update has this number."""
    change, doubt = told.members[number], told.doubt or reply.doubt
    relation = change.values.get(RELATION)
    own = [s for s in reply.members if s.position is not None]
    own = own or [s for s in reply.members if s.values.get(RELATION) == relation][:1]
    for more in own:
        is_other = more.values.get(RELATION, relation) != relation
        parts = _parts(change.parts, more.parts, key, reply.corrects)
        amended = replace(change, values=({} if is_other else change.values) | more.values, parts=parts)
        pairs = zip((change, *change.parts), (amended, *parts), strict=False)
        if any(old.values | new.values != new.values | old.values for old, new in pairs):
            doubt = doubt or _CHANGED
        change = replace(amended, withdrawn=more.withdrawn, is_new=more.is_new)
    others = [s for s in reply.members if all(s is not more for more in own)]
    changes = [*told.members[:number], change, *told.members[number + 1 :], *others]
    return replace(told, members=changes, doubt=doubt, left_out=reply.left_out)


def added_by(reply: CollectionUpdate, told: CollectionUpdate, turn: int, words: str) -> tuple[Claim, ...]:
    """The values that were first said in the reply."""
    earlier = _values(told.members)
    return tuple(Claim(*pair, turn=turn, words=words) for pair in _values(reply.members) if pair not in earlier)


def _values(members: list[MemberUpdate]) -> list[tuple[str, Value]]:
    return [pair for member in members for pair in member.all_values()]


def with_answer(told: CollectionUpdate, game: Identify, answer: Answer | None) -> tuple[CollectionUpdate, bool]:
    """Also gives whether the two are only assumed to be one. That can only understate, and leaves the family open."""
    changes, earlier, doubt = list(told.members), game.base[game.member], told.doubt
    change = changes[game.described]
    differs = any(earlier.get(name) not in (None, value) for name, value in change.values.items() if name not in LIFE)
    is_assumed = answer is Answer.UNKNOWN and not (differs or change.withdrawn)
    if change.withdrawn:
        del changes[game.described]
    elif answer is Answer.NO or differs:
        changes[game.described] = replace(change, is_not=(*change.is_not, game.member))
        doubt = doubt or ("it came with a yes" if answer is Answer.YES else "")
    elif answer:
        changes[game.described] = replace(change, position=game.member)
        if earlier.is_of_the_rest:
            changes = [replace(each, is_not=(*each.is_not, game.member)) for each in changes]
    return replace(told, members=changes, unsure=told.unsure or is_assumed, doubt=doubt), is_assumed


def _parts(earlier: list[MemberUpdate], later: list[MemberUpdate], key: str, corrects: bool) -> list[MemberUpdate]:
    parts = [replace(part, values=dict(part.values)) for part in earlier]
    for part in sorted(later, key=lambda part: not part.withdrawn):
        kind = part.values.get(key)
        meant = [old for old in parts if kind is None or old.values.get(key) in (kind, None)]
        if part.withdrawn:
            for old in meant:
                old.values.pop(key, None)
        elif meant := meant or (parts if corrects else []):
            meant[-1].values |= part.values
        else:
            parts.append(part)
    return parts
