"""Policy iteration. A move is scored by holding the same dialogue again with only that move changed."""

import warnings
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, field, replace
from functools import partial
from random import Random
from statistics import pvariance
from typing import Any, NamedTuple

from ontovox.dialogue.policy import ALTERNATIVES, Choice, Network, Policy
from ontovox.dialogue.policy_file import policy_data
from ontovox.errors import OntovoxError
from ontovox.research.simulation.dialogues import Course, Setup, Simulator
from ontovox.research.workers import finished

ROUNDS = 3
_BATCH = 100
_CHANGES = 5
"""The most moves changed at random in a dialogue, besides whether to read back."""
_HIDDEN = 6
_FEWEST_TRIALS = 30
_MARGIN = 0.5


class Trial(NamedTuple):
    choice: Choice
    features: Sequence[float]
    saving: float
    """The turns that it saved over the usual move, counting a failure at its cost."""


@dataclass
class _Explorer(Policy):
    """Follows its networks, but for the moves that are forced on it."""

    forced: dict[int, Choice] = field(default_factory=dict)
    made: list[tuple[Sequence[Choice], Sequence[float], Choice]] = field(default_factory=list)

    def choose(self, legal: Sequence[Choice], features: Sequence[float]) -> Choice:
        choice = self.forced.get(len(self.made)) or super().choose(legal, features)
        self.made.append((legal, features, choice))
        return choice


def learn(
    setup: Setup,
    dialogues: int,
    failure_cost: int,
    pool: Executor | None = None,
    progress: Callable[[str], None] = lambda stage: None,
) -> dict[str, Any]:
    """The policy's data. Its seeds are ones that `simulate` cannot be given."""
    simulator = Simulator(setup)
    if simulator.in_words:
        raise OntovoxError(f"{simulator.domain.name} has a collection, and no policy can be learned for one")
    fit, model = _fitter(), simulator.domain.model
    policy, trials = Policy(model, {}), list[Trial]()

    def cost(candidate: Policy) -> float:
        judging = replace(setup, seed=f"judging {setup.seed}", policy=policy_data(candidate))
        jobs = [(judging, numbers, failure_cost) for numbers in _batches(range(3 * dialogues))]
        return sum(total for _, total in finished(pool, _total_cost, jobs))

    for number in range(ROUNDS):
        progress(f"Exploring, round {number + 1} of {ROUNDS}")
        exploring = replace(setup, seed=f"training {setup.seed}", policy=policy_data(policy))
        numbers = range(number * dialogues, (number + 1) * dialogues)
        jobs = [(exploring, batch, failure_cost) for batch in _batches(numbers)]
        trials += [trial for _, batch in sorted(finished(pool, _explore, jobs)) for trial in batch]
        grouped = {choice: [trial for trial in trials if trial.choice is choice] for choice in ALTERNATIVES}
        policy = Policy(model, {c: fit(found) for c, found in grouped.items() if len(found) >= _FEWEST_TRIALS})
    progress("Comparing candidates")
    least = cost(policy)
    for choice, network in list(policy.networks.items()):
        # A move that was favoured by chance is made rarer, or dropped.
        others = {other: found for other, found in policy.networks.items() if other is not choice}
        for networks in ({**others, choice: network._replace(offset=network.offset - _MARGIN)}, others):
            if (total := cost(simpler := Policy(model, networks))) < least:
                least, policy = total, simpler
    return policy_data(policy)


def _batches(numbers: range) -> list[range]:
    return [numbers[at : at + _BATCH] for at in range(0, len(numbers), _BATCH)]


def _cost(course: Course, failure_cost: int) -> int:
    return len(course.acts) + failure_cost * (not course.success)


def _total_cost(setup: Setup, numbers: range, failure_cost: int) -> int:
    simulator = Simulator(setup)
    return sum(_cost(simulator.as_moves(number, simulator.policy, aligned=True), failure_cost) for number in numbers)


def _explore(setup: Setup, numbers: range, failure_cost: int) -> list[Trial]:
    simulator, trials = Simulator(setup), []
    base = simulator.policy
    assert base

    cost = partial(_cost, failure_cost=failure_cost)

    for number in numbers:
        first = _Explorer(base.model, base.networks, base.invites)
        usual_cost, rng = (
            cost(simulator.as_moves(number, first, aligned=True)),
            Random(f"{setup.seed}/changes/{number}"),
        )
        endings = [at for at, (legal, _, _) in enumerate(first.made) if Choice.CLOSE in legal]
        others = [at for at in range(len(first.made)) if at not in endings]
        for at in endings + rng.sample(others, min(_CHANGES, len(others))):
            legal, features, chosen = first.made[at]
            costs = {chosen: usual_cost}
            for choice in legal:
                if choice not in costs:
                    changed = _Explorer(base.model, base.networks, base.invites, {at: choice})
                    costs[choice] = cost(simulator.as_moves(number, changed, aligned=True))
            trials += [Trial(choice, features, costs[legal[0]] - costs[choice]) for choice in legal[1:]]
    return trials


def _fitter() -> Callable[[list[Trial]], Network]:
    try:
        from sklearn.exceptions import ConvergenceWarning
        from sklearn.neural_network import MLPRegressor
        from threadpoolctl import threadpool_limits
    except ModuleNotFoundError as error:
        raise OntovoxError("scikit-learn is missing; run: pip install 'ontovox[research]'") from error

    def fit(trials: list[Trial]) -> Network:
        savings = [trial.saving for trial in trials]
        # The noisier the savings, the more evidence a weight needs.
        shrinkage = 1 + 2 * pvariance(savings)
        network = MLPRegressor(
            hidden_layer_sizes=(_HIDDEN,), activation="tanh", solver="lbfgs", alpha=shrinkage, random_state=0
        )
        # One thread adds in one order, so a seed gives the same weights on any number of cores.
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning), threadpool_limits(1):
            network.fit([trial.features for trial in trials], savings)
        (hidden, output), (biases, offset) = network.coefs_, network.intercepts_
        hidden, biases, output, offset = (part.round(4).tolist() for part in (hidden.T, biases, output[:, 0], offset))
        return Network(hidden, biases, output, offset[0])

    return fit
