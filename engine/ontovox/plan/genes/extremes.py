"""The least and the most that a family can say of the subject, when some of what is known of it is rough."""

from collections.abc import Callable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

from ontovox.plan.conditions import Bounds
from ontovox.plan.genes.model import Gene
from ontovox.plan.genes.peeling import Person, Weights, genotypes
from ontovox.plan.genes.placing import Pedigree, Position

NEUTRAL = 0.5
MOST_PLACINGS = 16


class Evidence(NamedTuple):
    """What is known of one relative."""

    positions: tuple[Position, ...]
    share: Bounds
    """The likelihood of their history if they are susceptible, as a share of that and the likelihood if not."""


class _Placing:
    """One way of placing everybody. A choice says, for each position, which end of its people's shares is taken."""

    def __init__(self, gene: Gene, placed: Sequence[tuple[Position, Bounds]]) -> None:
        self._gene, self._pedigree = gene, Pedigree()
        self._people = [(self._pedigree.add(position), position, share) for position, share in placed]
        self.rough = list(dict.fromkeys(position for position, (low, high) in placed if low != high))

    def genotypes(self, at_most: set[Position]) -> Weights:
        likelihoods: dict[Person, Bounds] = {}
        for person, position, ends in self._people:
            share, (others, susceptible) = ends[position in at_most], likelihoods.get(person, (1, 1))
            likelihoods[person] = others * (1 - share), susceptible * share
        for person, pair in likelihoods.items():
            person.likelihood = [pair[copies >= self._gene.copies_needed] for copies in range(3)]
        return genotypes(self._pedigree.subject, self._gene.frequency)


def extremes(gene: Gene, family: Sequence[Evidence]) -> list[Weights]:
    """The subject's genotypes where the chance of one copy or more, and of being susceptible, is least and most."""
    corners = [
        (placing, at_most, placing.genotypes(at_most))
        for placing in _placings(gene, family)
        for at_most in ([set(), set(placing.rough)] if placing.rough else [set[Position]()])
    ]
    corners = [corner for corner in corners if any(corner[2])]
    found = []
    for copies, sign in product({1, gene.copies_needed}, (-1, 1)) if corners else ():
        score = _scoring(copies, sign)
        found.append(_improved(*max(corners, key=lambda corner: score(corner[2])), score))
    return found


def _scoring(copies: int, sign: int) -> Callable[[Weights], float]:
    return lambda weights: sign * sum(weights[copies:])


def _improved(placing: _Placing, at_most: set[Position], best: Weights, score: Callable[[Weights], float]) -> Weights:
    """A relative's share nearly always moves the subject's the same way, but one can explain another away."""
    for position in placing.rough:
        other = placing.genotypes(at_most ^ {position})
        if any(other) and score(other) > score(best):
            at_most, best = at_most ^ {position}, other
    return best


def _placings(gene: Gene, family: Sequence[Evidence]) -> Iterator[_Placing]:
    """The closest relatives are tried in each place. The rest may be in all their places or none, which is wider."""
    tried, loose, count = [], [], 1
    for each in sorted(family, key=lambda each: len(each.positions[0].line) + each.positions[0].down):
        if count * len(each.positions) <= MOST_PLACINGS:
            count *= len(each.positions)
            tried.append([(position, each.share) for position in each.positions])
        else:
            share = min(each.share[0], NEUTRAL), max(each.share[1], NEUTRAL)
            loose += [(position, share) for position in each.positions]
    ways = list(product(*tried))
    fewest = min(map(_clashes, ways))
    return (_Placing(gene, [*way, *loose]) for way in ways if _clashes(way) == fewest)


def _clashes(placed: Sequence[tuple[Position, Bounds]]) -> int:
    """Two grandmothers cannot be on one side."""
    single = [position for position, _ in placed if position.is_of_one and not position.pair]
    return len(single) - len(set(single))
