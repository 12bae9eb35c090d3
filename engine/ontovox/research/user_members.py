"""What a simulated user says of the members of a collection."""

from collections.abc import Sequence
from random import Random

from ontovox.meaning import Facts, Value
from ontovox.plan.items import Item, ItemType
from ontovox.plan.kinship import FEMALE, MALE, MATERNAL, RELATIONS
from ontovox.plan.members import RELATION, SIDE
from ontovox.plan.scopes import Path
from ontovox.research.patients import key_item, kind_of
from ontovox.research.user_words import CORRECTING, NO_MORE, UNKNOWN, UserWords

_THROUGH_A_PARENT = {"aunt": "sister", "uncle": "brother", "grandmother": "mother", "grandfather": "father"}


def counterparts(item: Item, recorded: Sequence[Facts], true: Sequence[Facts]) -> list[Facts | None]:
    """The true member that each recorded one stands for. One whose kind is still unsaid takes the next spare."""
    key, spare = key_item(item), list(true)
    found: list[Facts | None] = [None] * len(recorded)
    kinds = [member.get(key.name) if key else None for member in recorded]
    for position in sorted(range(len(recorded)), key=lambda position: kinds[position] is None):
        fitting = [member for member in spare if kinds[position] in (None, kind_of(item, member))]
        if fitting:
            found[position] = fitting[0]
            spare.remove(fitting[0])
    return found


def untold(item: Item, recorded: Sequence[Facts], true: Sequence[Facts]) -> list[Facts]:
    told = counterparts(item, recorded, true)
    return [member for member in true if not any(member is other for other in told)]


def agrees(item: Item, recorded: Value, true: Value, whole: bool = False) -> bool:
    """Whether all that is recorded is so. If `whole`, no member may be missing or detail unknown."""
    if not item.members or recorded is None or true is None:
        return bool(recorded == true)
    pairs = zip(recorded, counterparts(item, recorded, true), strict=True)
    return (not whole or len(recorded) == len(true)) and all(
        other is not None and _member_agrees(item, member, other, whole) for member, other in pairs
    )


def _member_agrees(item: Item, member: Facts, true: Facts, whole: bool) -> bool:
    parts = (part for part in item.members.values() if part.name in member and (whole or member[part.name] is not None))
    told = (part for part in parts if part.name != item.said_as)
    return all(agrees(part, member[part.name], true.get(part.name), whole) for part in told)


class MemberTalk:
    def __init__(self, words: UserWords, rng: Random) -> None:
        self._words, self._rng = words, rng

    def answer(self, item: Item, recorded: Sequence[Facts], true: Sequence[Facts], path: Path, detail: float) -> str:
        """The reply to the question at a path. `detail` is the chance of adding each thing that was not asked."""
        words = self._words
        if not path:
            waiting = untold(item, recorded, true)
            return self.describe(item, waiting[0], detail)[0] if waiting else words.pick(*NO_MORE)
        member, part = recorded[int(path[0])], item.members[str(path[1])]
        if (other := counterparts(item, recorded, true)[int(path[0])]) is None:
            return words.pick(*UNKNOWN)
        if part.members:
            return self.answer(part, member.get(part.name) or [], other[part.name], path[2:], detail)
        return words.bare(part, other.get(part.name))

    def describe(self, item: Item, member: Facts, detail: float) -> tuple[str, Facts]:
        """Words that bring up a member, and what they say of it."""
        if not (key := key_item(item)) or (key.type is ItemType.TEXT and len(item.members) > 1):
            return "yes", {}
        if not item.is_family:
            return self._thing(item, key, member, detail, "")
        who, said = self._person(member, detail)
        nested = next((part for part in item.members.values() if part.members and member.get(part.name)), None)
        if not (nested and (kind := key_item(nested)) and self._rng.random() < 2 * detail):
            return who, said
        pronoun = {FEMALE: "she", MALE: "he"}.get(RELATIONS[member[RELATION]].sex or "", "")
        thing, entry = self._thing(nested, kind, member[nested.name][0], detail, pronoun)
        return f"{who} {self._words.pick('had', 'had', 'was diagnosed with')} {thing}", said | {nested.name: [entry]}

    def correction(self, item: Item, recorded: Sequence[Facts], true: Sequence[Facts]) -> str:
        words, key = self._words, key_item(item)
        for member, other in zip(recorded, counterparts(item, recorded, true), strict=True):
            if other is None:
                kind = member.get(key.name) if key else None
                name = words.bare(key, kind) if key and kind else "last one"
                return f"remove {'my' if item.is_family and kind else 'the'} {name}"
            if not _member_agrees(item, member, other, whole=True):
                return f"{words.pick(*CORRECTING)} {self.describe(item, other, detail=1)[0]}"
        waiting = untold(item, recorded, true) or true
        return self.describe(item, waiting[0], detail=1)[0] if waiting else "none"

    def _person(self, member: Facts, detail: float) -> tuple[str, Facts]:
        relation, side = member[RELATION], member.get(SIDE)
        name = relation.replace("_", " ")
        if not side or RELATIONS[relation].side:
            return f"my {name}", {RELATION: relation} | ({SIDE: side} if side else {})
        if self._rng.random() >= detail:
            return f"my {name}", {RELATION: relation}
        parent = "mother" if side == MATERNAL else "father"
        ways = [f"my {side} {name}", f"my {name} on my {parent}'s side"]
        ways += [f"my {parent}'s {_THROUGH_A_PARENT[relation]}"] * 2 if relation in _THROUGH_A_PARENT else []
        return self._words.pick(*ways), {RELATION: relation, SIDE: side}

    def _thing(self, item: Item, key: Item, member: Facts, detail: float, pronoun: str) -> tuple[str, Facts]:
        words, said = self._words, {key.name: member[key.name]}
        text = words.bare(key, member[key.name])
        for part in item.members.values():
            if part.is_numeric and part.name in member and self._rng.random() < detail:
                number, said[part.name] = words.bare(part, member[part.name]), member[part.name]
                ages = [
                    f"at {number}",
                    *[f"when {pronoun} was {number}", f"and {pronoun} was {number}"] * bool(pronoun),
                ]
                text += f" {words.pick(*ages)}" if part.name == "age" else f" {words.statement(part, said[part.name])}"
        return text, said
