"""Joins relatives into a pedigree, with the unnamed people who link them to the subject."""

from typing import NamedTuple

from ontovox.plan.genes.peeling import Couple, Person
from ontovox.plan.kinship import FEMALE, FULL, HALF, MALE, MATERNAL, Kin

_SEXES = (FEMALE, MALE)


class Position(NamedTuple):
    """A route from the subject that leaves nothing open."""

    line: tuple[str, ...] = ()
    """The sex of each ancestor on the way up."""
    across: str = ""
    down: int = 0
    pair: int = 0
    """Identical twins off the subject's own line have one number, and so one genotype."""

    @property
    def is_of_one(self) -> bool:
        return not (self.across or self.down)


def positions(kin: Kin) -> list[Position]:
    """Everywhere that a relative may be. A side does not say which grandparent links a great-aunt."""
    lines: list[tuple[str, ...]] = [()]
    steps = kin.up + (kin.across == HALF)
    for step in range(steps):
        sexes: tuple[str, ...] = _SEXES
        if step == 0 and kin.side:
            sexes = (FEMALE if kin.side == MATERNAL else MALE,)
        elif step == steps - 1 and kin.most and kin.sex:
            sexes = (kin.sex,)
        lines = [(*line, sex) for line in lines for sex in sexes]
    return [Position(line, kin.across, kin.down) for line in lines]


class Pedigree:
    """Nobody says whose child a cousin or niece is, so each has an unnamed parent of their own."""

    def __init__(self) -> None:
        self.subject = Person()
        self._outside: dict[Person, Couple] = {}
        self._twins: dict[Position, Person] = {}

    def add(self, position: Position) -> Person:
        if position in self._twins:
            return self._twins[position]
        person = self.subject
        for sex in position.line:
            person = self._parents(person).partners[_SEXES.index(sex)]
        if position.across:
            person = (self._parents(person) if position.across == FULL else self._couple(person)).have(Person())
        for _ in range(position.down):
            person = self._couple(person).have(Person())
        if position.pair:
            self._twins[position] = person
        return person

    @staticmethod
    def _parents(person: Person) -> Couple:
        if person.parents is None:
            Couple(Person(), Person()).have(person)
        assert person.parents
        return person.parents

    def _couple(self, person: Person) -> Couple:
        """This person, and a partner from outside the family."""
        if person not in self._outside:
            self._outside[person] = Couple(person, Person())
        return self._outside[person]
