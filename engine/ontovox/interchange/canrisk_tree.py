"""A family as CanRisk needs it: everyone joined to the subject, with both parents or neither."""

from dataclasses import dataclass

from ontovox.errors import OntovoxError
from ontovox.interchange.family import Person
from ontovox.plan.kinship import FEMALE, FULL, HALF, MALE, MATERNAL

_OTHER_SEX = {FEMALE: MALE, MALE: FEMALE}


@dataclass(eq=False)
class Node:
    sex: str
    person: Person | None = None
    """None for someone who is there only to link others."""
    parents: "Couple | None" = None


Couple = dict[str, Node]
"""By sex."""


class Tree:
    def __init__(self, subject: Person) -> None:
        self.nodes: list[Node] = []
        self._couples: dict[Node, Couple] = {}
        self._subject = self._add(str(subject.sex), subject)
        self._parents(self._subject)

    def attach(self, person: Person, grandparent: str | None) -> None:
        """`grandparent` is the sex of the one that a great-aunt or great-grandparent is related through."""
        assert person.kin and person.sex
        up, across, down, _, side = person.kin
        parent = FEMALE if side == MATERNAL else MALE
        node = self._subject
        if person.is_ancestor:
            for sex in [*[parent, str(grandparent)][: up - 1], person.sex]:
                node = self._parents(node)[sex]
            if node.person:
                raise OntovoxError(f"{node.person.name} and {person.name} cannot both have that place in the family")
            node.person = person
            return
        for sex in [parent, str(grandparent)][:up]:
            node = self._parents(node)[sex]
        if across == FULL:
            couple = self._parents(node)
        else:
            couple = self._couple(self._parents(node)[parent] if across == HALF else node)
        if bool(across) + down > 1:
            # Nobody said whose child this is, so each has parents of their own, and never a named relative.
            couple = self._couple(self._add(FEMALE, parents=couple))
        self._add(person.sex, person, couple)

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
