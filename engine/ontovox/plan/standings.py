"""Weighs a decision's candidates, given which of their arguments hold."""

import math
from dataclasses import dataclass

from ontovox.plan.model import Argument, Candidate, Decision, Stance

Holds = dict[int, bool | None]
"""Whether each argument holds, by its id."""


@dataclass(slots=True)
class Standing:
    """One candidate's case under some facts."""

    candidate: Candidate
    least: float
    most: float
    recommended: bool | None
    holding: list[Argument]
    open: list[Argument]


def weigh(candidate: Candidate, pattern: Holds) -> Standing:
    least = most = 0.0
    holding: list[Argument] = []
    unsettled: list[Argument] = []
    excluded: bool | None = False
    for argument in candidate.arguments:
        holds = pattern[id(argument)]
        if holds is False:
            continue
        (holding if holds else unsettled).append(argument)
        if argument.stance is Stance.EXCLUDING:
            excluded = excluded or holds
        elif argument.stance is Stance.AGAINST:
            least, most = least - argument.weight, most - (argument.weight if holds else 0)
        else:
            weight = math.inf if argument.stance is Stance.CONFIRMING else argument.weight
            least, most = least + (weight if holds else 0), most + weight
    least, most = round(least, 9), round(most, 9)
    needed = math.nextafter(0, 1) if candidate.threshold is None else candidate.threshold
    if candidate.otherwise:
        needed = -math.inf
    recommended: bool | None = None
    if excluded or most < needed:
        recommended = False
    elif least >= needed and excluded is False:
        recommended = True
    return Standing(candidate, least, most, recommended, holding, unsettled)


def contenders_of(decision: Decision, standings: list[Standing]) -> tuple[list[Standing], bool]:
    """The candidates not yet beaten, and whether one of them is sure to be chosen."""
    alive = sorted((s for s in standings if s.recommended is not False), key=lambda s: s.candidate.otherwise)
    sure = [standing for standing in alive if standing.recommended]
    if not sure:
        return alive, False
    if not decision.by_support or sure[0].candidate.otherwise:
        return alive[: alive.index(sure[0]) + 1], True
    argued = [standing for standing in alive if not standing.candidate.otherwise]
    best = max((standing for standing in sure if standing in argued), key=lambda standing: standing.least)
    rank = argued.index(best)
    return [s for i, s in enumerate(argued) if s.most > best.least or (s.most == best.least and i <= rank)], True
