"""What a plan concludes from a record."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import starmap
from operator import attrgetter

from ontovox.meaning import Facts, Unread, Value
from ontovox.plan.enactment import Progress
from ontovox.plan.members import plain

_PLAIN = frozenset({type(None), bool, int, str})
_SAID = attrgetter("candidate", "stance", "because", "source", "weight")


@dataclass(frozen=True, slots=True)
class Reason:
    """An argument that holds."""

    candidate: str
    stance: str
    because: str
    source: str
    weight: float


@dataclass(frozen=True, slots=True)
class Result:
    facts: Facts
    outcome: str | list[str] | None = None
    reasons: tuple[Reason, ...] = ()
    support: dict[str, Value] = field(default_factory=dict)
    """Each candidate's net support: a range while answers are missing, and "confirmed" once it is."""
    possible: tuple[str | None, ...] = ()
    at_least: str | None = None
    missing: tuple[str, ...] = ()
    """The unknown items that could change the outcome."""
    advice: tuple[str, ...] = ()
    tasks: dict[str, str] = field(default_factory=dict)
    rounds: tuple[Facts, ...] = ()
    """The answers of each earlier round of a task that repeats."""
    unread: tuple[Unread, ...] = ()
    disputed: tuple[str, ...] = ()
    """The items whose values the user rejected at the read-back or went back on, and did not put right."""

    @classmethod
    def of(cls, facts: Facts, progress: Progress, advice: Iterable[str], rounds: Iterable[Facts] = ()) -> "Result":
        facts = facts | progress.derived
        facts |= {name: plain(value) for name, value in facts.items() if type(value) not in _PLAIN}
        advice, rounds = tuple(advice), tuple(map(plain, rounds))
        states = progress.states
        tasks = dict(zip(states, map(str, states.values()), strict=True))
        if not (verdict := progress.verdict):
            return cls(facts, advice=advice, tasks=tasks, rounds=rounds)
        return cls(
            facts=facts,
            outcome=verdict.outcome,
            reasons=tuple(starmap(_reason, map(_SAID, verdict.arguments))),
            support={name: _finite(support) for name, support in verdict.support.items()},
            possible=verdict.possible,
            at_least=verdict.at_least,
            missing=verdict.missing,
            advice=advice,
            tasks=tasks,
            rounds=rounds,
        )


@lru_cache(maxsize=4096, typed=True)
def _reason(candidate: str, stance: str, because: str, source: str, weight: float) -> Reason:
    return Reason(candidate, str(stance), because, source, weight)


def _finite(support: Value) -> Value:
    if isinstance(support, list):
        return [_finite(end) for end in support]
    return "confirmed" if support == math.inf else support
