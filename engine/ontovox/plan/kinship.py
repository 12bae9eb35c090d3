"""Blood relations: how they compose, and the degree, side and sex of each."""

from typing import NamedTuple

FEMALE, MALE = "female", "male"
MATERNAL, PATERNAL = SIDES = ("maternal", "paternal")
BOTH_SIDES = "both"
"""The side, in conditions, of those who descend from both of the subject's parents."""
FULL, HALF = "full", "half"


class Kin(NamedTuple):
    """A route from the subject: up to an ancestor, across to their sibling, and down."""

    up: int = 0
    across: str = ""
    down: int = 0
    sex: str | None = None
    side: str | None = None

    @property
    def degree(self) -> int:
        return self.up + self.down + {"": 0, FULL: 1, HALF: 2}[self.across]

    @property
    def has_side(self) -> bool:
        return self.up > 0 or self.across == HALF

    @property
    def relation(self) -> str | None:
        """Its name; None if it is too distant to have one, or the name depends on a sex that is not known."""
        return _NAMES.get((*self[:3], self.sex)) or _NAMES.get((*self[:3], None))

    @property
    def is_sibling(self) -> bool:
        return self[:3] == (0, FULL, 0)

    @property
    def is_close(self) -> bool:
        return self._replace(sex=FEMALE).relation is not None

    @property
    def most(self) -> int | None:
        """How many people this can be. Only ancestors are limited."""
        if self.across or self.down or not self.up:
            return None
        return max(2**self.up // (2 if self.sex else 1) // (2 if self.side else 1), 1)

    def fits(self, other: "Kin") -> bool:
        """Whether the two could describe one person."""
        details = zip(self[3:], other[3:], strict=True)
        return self[:3] == other[:3] and all(None in pair or pair[0] == pair[1] for pair in details)

    def refined(self, other: "Kin") -> "Kin":
        return self._replace(sex=other.sex or self.sex, side=other.side or self.side)

    def then(self, step: "Kin") -> tuple["Kin", bool]:
        """This person's `step`, and whether that is certain: a cousin's mother need not be a blood aunt."""
        up, across, down, _, side = self
        certain = True
        for _ in range(step.up):
            certain &= not down and across != HALF
            up, across, down = (up, across, down - 1) if down else (up + 1, "", 0)
        if step.across and not down:
            certain &= not across and bool(up or self == SELF)
            across = HALF if HALF in (across, step.across) else FULL
        elif step.across:
            certain &= step.across == FULL
        for _ in range(step.down):
            if up and not across and not down:
                up, across, certain = up - 1, FULL, False
            else:
                down += 1
        kin = Kin(up, across, down, step.sex, side if self.has_side else step.side)
        if kin[:3] == (1, "", 0):
            kin = kin._replace(side=_PARENT_SIDES.get(kin.sex))
        return kin if kin.has_side else kin._replace(side=None), certain


SELF = Kin()
_PARENT_SIDES: dict[str | None, str] = {FEMALE: MATERNAL, MALE: PATERNAL}
_ROUTES = {
    ("mother", "father", "parent"): (1, "", 0),
    ("sister", "brother", "sibling"): (0, FULL, 0),
    ("daughter", "son", "child"): (0, "", 1),
    ("grandmother", "grandfather", "grandparent"): (2, "", 0),
    ("granddaughter", "grandson", "grandchild"): (0, "", 2),
    ("aunt", "uncle", ""): (1, FULL, 0),
    ("niece", "nephew", ""): (0, FULL, 1),
    ("half_sister", "half_brother", "half_sibling"): (0, HALF, 0),
    ("great_aunt", "great_uncle", ""): (2, FULL, 0),
    ("great_grandmother", "great_grandfather", "great_grandparent"): (3, "", 0),
    ("half_aunt", "half_uncle", ""): (1, HALF, 0),
    ("half_niece", "half_nephew", ""): (0, HALF, 1),
    ("great_niece", "great_nephew", ""): (0, FULL, 2),
    ("great_granddaughter", "great_grandson", "great_grandchild"): (0, "", 3),
}
RELATIONS = {
    name: SELF.then(Kin(*route, sex))[0]
    for names, route in _ROUTES.items()
    for name, sex in zip(names, (FEMALE, MALE), strict=False)
} | {"cousin": Kin(1, FULL, 1)}
"""The relations that a record can hold: every one to the third degree."""
TERMS = RELATIONS | {names[2]: Kin(*route) for names, route in _ROUTES.items() if names[2]}
"""Those, and the general terms that leave the sex open."""
_NAMES = {kin[:4]: name for name, kin in RELATIONS.items()}


def is_parent(kin: Kin | None) -> bool:
    return kin is not None and kin[:3] == (1, "", 0)


def other_side(side: str) -> str:
    return PATERNAL if side == MATERNAL else MATERNAL


def kin_of(relation: str, side: str | None = None, sex: str | None = None) -> Kin:
    kin = RELATIONS[relation]
    return kin._replace(sex=kin.sex or sex, side=kin.side or (side if kin.has_side else None))
