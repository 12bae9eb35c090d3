"""Learns what makes a value suspect, and then improves the moves round by round."""

from collections.abc import Callable
from concurrent.futures import Executor
from dataclasses import replace
from typing import Any, TypeVar

from ontovox.dialogue.policy import ALTERNATIVES, Policy
from ontovox.dialogue.policy_file import policy_data
from ontovox.research.learning.exploration import Trial, explore, judge, observe
from ontovox.research.learning.fitting import fit_network, fit_suspicion
from ontovox.research.simulation.dialogues import Setup, Simulator
from ontovox.research.workers import finished

ROUNDS = 5
_ROUNDS_REMEMBERED = 2
"""A move's worth depends on the moves that follow it, so older trials mislead."""
_TURNS_A_ROUND = 6000
_WORDED_TURN = 4
"""About how many turns as moves cost as much as one in words."""
_OBSERVED = 8
_JUDGED = 2
"""These two are multiples of a round's dialogues."""
_BATCH = 50
_FEWEST_TRIALS = 30

T = TypeVar("T")


def learn(
    setup: Setup,
    dialogues: int | None,
    failure_cost: int,
    pool: Executor | None = None,
    progress: Callable[[str], None] = lambda stage: None,
) -> dict[str, Any]:
    """The policy's data. Its seeds are ones that `simulate` cannot be given."""
    policy = Policy(Simulator(setup).domain.model, {})
    dialogues = dialogues or _affordable(replace(setup, policy=policy_data(policy)))

    def run(job: Callable[[Setup, range, int], list[T]], followed: Policy, stage: str, count: int) -> list[T]:
        staged = replace(setup, seed=f"{stage} {setup.seed}", policy=policy_data(followed))
        jobs = [(staged, range(at, min(at + _BATCH, count)), failure_cost) for at in range(0, count, _BATCH)]
        return [found for _, batch in sorted(finished(pool, job, jobs)) for found in batch]

    def cost(candidate: Policy) -> float:
        return sum(run(judge, candidate, "judging", _JUDGED * dialogues))

    progress("Moving at random")
    policy.suspicion = fit_suspicion(run(observe, policy, "observing", _OBSERVED * dialogues))
    rounds, candidates = list[list[Trial]](), [policy]
    for number in range(1, ROUNDS + 1):
        progress(f"Exploring, round {number} of {ROUNDS}")
        rounds.append(run(explore, candidates[-1], f"round {number}", dialogues))
        recent = [trial for trials in rounds[-_ROUNDS_REMEMBERED:] for trial in trials]
        grouped = {choice: [trial for trial in recent if trial.choice is choice] for choice in ALTERNATIVES}
        networks = {choice: fit_network(found) for choice, found in grouped.items() if len(found) >= _FEWEST_TRIALS}
        candidates.append(replace(policy, networks=networks))
    progress("Comparing candidates")
    least, policy = min(((cost(candidate), candidate) for candidate in candidates[-3:]), key=lambda pair: pair[0])
    for choice in list(policy.networks):
        # A move that was favoured by chance is dropped.
        simpler = replace(
            policy, networks={other: net for other, net in policy.networks.items() if other is not choice}
        )
        if (total := cost(simpler)) < least:
            least, policy = total, simpler
    return policy_data(policy)


def _affordable(setup: Setup) -> int:
    """As many dialogues as make a round take about as long in any domain."""
    simulator, sampled = Simulator(replace(setup, seed="sizing")), 20
    turns = max(1, sum(len(simulator.hold(number).acts) for number in range(sampled)) / sampled)
    return max(_BATCH, min(1000, round(_TURNS_A_ROUND / turns / (_WORDED_TURN if simulator.in_words else 1))))
