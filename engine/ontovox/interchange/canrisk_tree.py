"""A family as CanRisk needs it: everyone joined to the subject, with both parents or neither."""

from collections.abc import Mapping
from dataclasses import dataclass

from ontovox.errors import OntovoxError
from ontovox.interchange.family import Person
from ontovox.plan.kinship import FEMALE, FULL, HALF, MALE, MATERNAL

MAX_SIBSHIP = 21
MAX_OF_ONE_YEAR = 13
"""Of a sibship. CanRisk counts those with no birth year as born in one year."""
_OTHER_SEX = {FEMALE: MALE, MALE: FEMALE}


@dataclass(eq=False)
class Node:
    sex: str
    person: Person | None = None
    """None for someone who is there only to link others."""
    parents: "Couple | None" = None
    is_link: bool = False
    """Whether this is the made-up parent of a cousin or the like."""

    @property
    def born(self) -> int:
        return (self.person.born or 0) if self.person else 0


Couple = dict[str, Node]
"""By sex."""


class Tree:
    def __init__(self, subject: Person, relatives: Mapping[Person, str]) -> None:
        """Each relative comes with the sex of the grandparent who links them, where one does."""
        self.nodes: list[Node] = []
        self.sharing: list[Person] = []
        """Those who had to be given a linking parent that another already has."""
        self._couples: dict[Node, Couple] = {}
        self._subject = self._add(str(subject.sex), subject)
        self._parents(self._subject)
        # Linking relatives take what room the others leave in a sibship.
        for person in sorted(relatives, key=_links):
            self._attach(person, relatives[person])

    def children(self, couple: Couple | None) -> list[Node]:
        return [node for node in self.nodes if couple and node.parents is couple]

    def parent(self, sex: str) -> Node:
        return self._parents(self._subject)[sex]

    def _attach(self, person: Person, grandparent: str) -> None:
        assert person.kin and person.sex
        up, across, _, _, side = person.kin
        line = [FEMALE if side == MATERNAL else MALE, grandparent]
        node = self._subject
        if person.is_ancestor:
            for sex in [*line[: up - 1], person.sex]:
                node = self._parents(node)[sex]
            if node.person:
                raise OntovoxError(f"{node.person.name} and {person.name} cannot both have that place in the family")
            node.person = person
            return
        for sex in line[:up]:
            node = self._parents(node)[sex]
        if across == FULL:
            couple = self._parents(node)
        else:
            couple = self._couple(self._parents(node)[line[up]] if across == HALF else node)
        for _ in range(_links(person)):
            couple = self._couple(self._link(couple, person))
        self._add(person.sex, person, couple)

    def _link(self, couple: Couple, person: Person) -> Node:
        """Nobody said whose child a cousin is, so each has a mother who is no named relative: her own, if she fits."""
        siblings = self.children(couple)
        has_room = len(siblings) < MAX_SIBSHIP and sum(not node.born for node in siblings) < MAX_OF_ONE_YEAR
        links = [node for node in siblings if node.is_link]
        if has_room or not links:
            link = self._add(FEMALE, parents=couple)
            link.is_link = True
            return link
        self.sharing.append(person)
        return min(links, key=lambda link: len(self.children(self._couples[link])))

    def _add(self, sex: str, person: Person | None = None, parents: Couple | None = None) -> Node:
        self.nodes.append(Node(sex, person, parents))
        return self.nodes[-1]

    def _parents(self, node: Node) -> Couple:
        node.parents = node.parents or {sex: self._add(sex) for sex in (MALE, FEMALE)}
        return node.parents

    def _couple(self, node: Node) -> Couple:
        """This person, and a partner from outside the family."""
        if node not in self._couples:
            self._couples[node] = {node.sex: node, _OTHER_SEX[node.sex]: self._add(_OTHER_SEX[node.sex])}
        return self._couples[node]


def _links(person: Person) -> int:
    """How many unnamed generations lie between this person and the subject's own line."""
    return max(bool(person.kin.across) + person.kin.down - 1, 0) if person.kin else 0
