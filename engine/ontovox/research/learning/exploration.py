"""Scores a move by holding the same dialogue again with only that move changed."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from ontovox.dialogue.games import Confirm
from ontovox.dialogue.policy import Choice, Policy
from ontovox.dialogue.state import State
from ontovox.meaning import Facts
from ontovox.research.simulation.dialogues import Course, Setup, Simulator
from ontovox.research.user_members import agrees

_CHANGES = 4
"""The most moves changed at random in a dialogue, besides those near its end."""
_LAST_MOVES = 3
_RECALL_COST = 0.03
"""The share of a turn that it is worth not to hear earlier values again."""


class Trial(NamedTuple):
    choice: Choice
    features: Sequence[float]
    saving: float
    """The turns that it saved over the usual move, counting a failure at its cost."""


class Example(NamedTuple):
    signs: tuple[float, ...]
    wrong: bool


@dataclass
class _Explorer(Policy):
    """Follows its networks, but for the moves that are forced on it."""

    forced: dict[int, Choice] = field(default_factory=dict)
    wandering: Random | None = None
    """If given, it makes every move."""
    made: list[tuple[Sequence[Choice], Sequence[float], Choice]] = field(default_factory=list)

    def weighs(self, choice: Choice) -> bool:
        return True

    def choose(self, legal: Sequence[Choice], features: Sequence[float]) -> Choice:
        forced = self.wandering.choice(legal) if self.wandering else self.forced.get(len(self.made))
        choice = forced or super().choose(legal, features)
        self.made.append((legal, features, choice))
        return choice


class _Bench:
    def __init__(self, setup: Setup, failure_cost: int) -> None:
        self._simulator, self._failure_cost = Simulator(setup), failure_cost
        assert self._simulator.policy
        self.policy = self._simulator.policy

    def hold(self, number: int, forced: dict[int, Choice], wandering: Random | None = None) -> tuple[_Explorer, Course]:
        explorer = _Explorer(**vars(self.policy), forced=forced, wandering=wandering)
        return explorer, self._simulator.try_out(number, explorer)

    def cost(self, explorer: _Explorer, course: Course) -> float:
        recalls = sum(choice is Choice.ECHO_EARLIER for _, _, choice in explorer.made)
        return len(course.acts) + _RECALL_COST * recalls + self._failure_cost * self._chance_of_failure(course)

    def _chance_of_failure(self, course: Course) -> float:
        """Failures are rare, so their chance is a far steadier guide than whether this dialogue had one."""
        ending = [example for state in course.states[-1:] for example in self.examples(state, course.case)]
        if not (course.success or any(example.wrong for example in ending)):
            return 1
        return 1 - math.prod(1 / (1 + self.policy.suspicion.odds_of(example.signs)) for example in ending)

    def examples(self, state: State, case: Facts) -> Iterator[Example]:
        model, pending = self.policy.model, state.game.claims if isinstance(state.game, Confirm) else ()
        for claim in (*state.record.claims.values(), *pending):
            names = [name for name in model.items_touched(claim.about, claim.value) if name in case]
            if claim.turn and names and claim.about not in model.collections:
                wrong = not all(agrees(model.items[name], claim.value, case[name]) for name in names)
                yield Example(tuple(self.policy.suspicion.signs(state, claim)), wrong)


def observe(setup: Setup, numbers: range, failure_cost: int) -> list[Example]:
    """Right and wrong values, from dialogues in which every move is made at random."""
    bench, examples = _Bench(setup, failure_cost), list[Example]()
    for number in numbers:
        _, course = bench.hold(number, {}, Random(f"{setup.seed}/wandering/{number}"))
        examples += dict.fromkeys(found for state in course.states for found in bench.examples(state, course.case))
    return examples


def explore(setup: Setup, numbers: range, failure_cost: int) -> list[Trial]:
    bench, trials = _Bench(setup, failure_cost), []
    for number in numbers:
        first, course = bench.hold(number, {})
        usual_cost, rng = bench.cost(first, course), Random(f"{setup.seed}/changes/{number}")
        moves = range(len(first.made))
        earlier, last = moves[:-_LAST_MOVES], moves[-_LAST_MOVES:]
        for at in (*last, *rng.sample(earlier, min(_CHANGES, len(earlier)))):
            legal, features, chosen = first.made[at]
            costs = {c: usual_cost if c is chosen else bench.cost(*bench.hold(number, {at: c})) for c in legal}
            trials += [Trial(choice, features, costs[legal[0]] - costs[choice]) for choice in legal[1:]]
    return trials


def judge(setup: Setup, numbers: range, failure_cost: int) -> list[float]:
    bench = _Bench(setup, failure_cost)
    return [bench.cost(*bench.hold(number, {})) for number in numbers]
