"""Exact inference of one person's genotype in a pedigree without loops, in time linear in its size."""

from collections.abc import Sequence
from dataclasses import dataclass, field

Weights = Sequence[float]
"""By the number of copies of the allele: none, one or two."""

_PASSES = (0.0, 0.5, 1.0)
_CHILD = [((1 - a) * (1 - b), a * (1 - b) + b * (1 - a), a * b) for a in _PASSES for b in _PASSES]
"""A child's genotype, for each of the nine pairs of its parents'."""


@dataclass(eq=False, slots=True)
class Person:
    likelihood: Weights = (1, 1, 1)
    """Of what is known of them."""
    parents: "Couple | None" = None
    couples: list["Couple"] = field(default_factory=list)


class Couple:
    def __init__(self, one: Person, other: Person) -> None:
        self.partners = (one, other)
        self.children: list[Person] = []
        one.couples.append(self)
        other.couples.append(self)

    def have(self, child: Person) -> Person:
        child.parents = self
        self.children.append(child)
        return child


def in_general(frequency: float) -> Weights:
    return (1 - frequency) ** 2, 2 * frequency * (1 - frequency), frequency**2


def genotypes(person: Person, frequency: float) -> Weights:
    """The chance of each, given the whole pedigree. All are zero if it could not have come about."""
    return _of_person(person, None, in_general(frequency))


def _of_person(person: Person, leaving: Couple | None, founder: Weights) -> Weights:
    """What is known of someone from everyone but those reached through one couple."""
    weights = person.likelihood
    if person.parents is None:
        weights = _product(weights, founder)
    elif person.parents is not leaving:
        pairs = _of_couple(person.parents, person, founder)
        inherited = [sum(pair * child[n] for pair, child in zip(pairs, _CHILD, strict=True)) for n in range(3)]
        weights = _product(weights, inherited)
    for couple in person.couples:
        if couple is not leaving:
            pairs, is_first = _of_couple(couple, person, founder), person is couple.partners[0]
            weights = _product(weights, [sum(pairs[3 * n : 3 * n + 3] if is_first else pairs[n::3]) for n in range(3)])
    return weights


def _of_couple(couple: Couple, leaving: Person, founder: Weights) -> Weights:
    """The same for the nine pairs of a couple's genotypes, leaving out one partner or child."""
    one, other = ((1, 1, 1) if each is leaving else _of_person(each, couple, founder) for each in couple.partners)
    pairs: Weights = [a * b for a in one for b in other]
    for child in couple.children:
        if child is not leaving:
            none, single, double = _of_person(child, couple, founder)
            pairs = _product(pairs, [a * none + b * single + c * double for a, b, c in _CHILD])
    return pairs


def _product(one: Weights, other: Weights) -> Weights:
    """Scaled to a sum of one, or a large family's would round to zero."""
    weights = [a * b for a, b in zip(one, other, strict=True)]
    total = sum(weights) or 1
    return [weight / total for weight in weights]
