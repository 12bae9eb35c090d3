"""The values of collections. They are a list of dicts, which also remember how they came to be."""

from typing import Any

from ontovox.meaning import Claim, Stated, Value
from ontovox.plan.kinship import RELATIONS, Kin, kin_of

RELATION, SIDE, SEX, DEGREE = "relation", "side", "sex", "degree"
AGE, DEAD, TWIN, TWIN_OF = LIFE = ("age", "dead", "twin", "twin_of")
"""What a whole family keeps of anybody, if it is said. The age is their age now, or at death."""
IDENTICAL, FRATERNAL, UNSPECIFIED = TWIN_KINDS = ("identical", "fraternal", "unspecified")
SUBJECT = "self"
"""Whose twin the subject's own is. Anybody else's is named by their relation to the subject."""


class Member(dict[str, Any]):
    was: "Member | None" = None
    """Their entry among the rest of the family, until they have been taken out of it."""
    is_of_the_rest = False
    """Whether they stand among the family only so that they can be recognised."""

    def __init__(self, values: dict[str, Value] | None = None) -> None:
        super().__init__(values or {})
        self.sources: dict[str, Claim] = {}

    @property
    def kin(self) -> Kin | None:
        return kin_of(self[RELATION], self.get(SIDE), self.get(SEX)) if self.get(RELATION) in RELATIONS else None

    def duplicate(self) -> "Member":
        other = Member(
            {name: value.duplicate() if isinstance(value, Roster) else value for name, value in self.items()}
        )
        vars(other).update(vars(self), sources=self.sources.copy())
        return other


class Roster(list[Member]):
    asking = False
    """Whether "anyone else?" is still to be answered."""
    unsure = False
    """Whether the user does not know if there are more."""
    is_volunteered = False
    """For the rest of a family, whether it has yet to be asked for."""
    focus: int | None = None
    """The member last spoken of."""
    covered_sides: frozenset[str] = frozenset()

    @property
    def is_open(self) -> bool:
        return self.asking or self.unsure or self.is_volunteered

    def one_too_many(self) -> Member | None:
        """A member, such as a second mother, for whom the family has no room."""
        ancestors = [(member, kin) for member in self if (kin := member.kin) and kin.most]
        for member, kin in reversed(ancestors):
            alike = [other for _, other in ancestors if other[:4] == kin[:4]]
            if len(alike) > (kin._replace(side=None).most or 0) or (kin.side and alike.count(kin) > (kin.most or 0)):
                return member
        return None

    def without(self, others: list[Member]) -> "Roster":
        """Each of the others takes away one equal member, so that a second laptop is not taken for the first."""
        rest = Roster(self)
        for member in filter(rest.__contains__, others):
            rest.remove(member)
        return rest

    def duplicate(self) -> "Roster":
        other = Roster(member.duplicate() for member in self)
        vars(other).update(vars(self))
        return other


def plain(value: Value) -> Value:
    """A copy made of ordinary lists, dicts and numbers, for callers to keep."""
    if isinstance(value, float):
        return float(value)
    if isinstance(value, Stated):
        return value.text
    if isinstance(value, list):
        return [plain(part) for part in value]
    return {name: plain(part) for name, part in value.items()} if isinstance(value, dict) else value


def identity_of(kin: Kin) -> dict[str, str]:
    """A relative's relation and side, and their sex where the relation's name does not give it."""
    known = {RELATION: kin.relation, SIDE: kin.side, SEX: kin.sex if kin._replace(sex=None).relation else None}
    return {name: value for name, value in known.items() if value}
