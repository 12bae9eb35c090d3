"""Recognition errors at the level of concepts: a value, a yes or no, or a request."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import Any, TypeVar

from ontovox.errors import OntovoxError
from ontovox.linking import DomainModel
from ontovox.meaning import Answer, Claim, Facts, Rest
from ontovox.plan.members import plain
from ontovox.research.patients import random_value
from ontovox.research.simulation.moves import Said

_TRIES = 20
_OPPOSITE = {Answer.YES: Answer.NO, Answer.NO: Answer.YES}

T = TypeVar("T")
Hearings = dict[Hashable, list[Any]]
"""How each thing has been heard so far in one dialogue."""


@dataclass(frozen=True)
class ErrorChannel:
    rate: float = 0.15
    """Substitutions, deletions and insertions, for each concept said."""
    substituted: float = 0.6
    dropped: float = 0.25
    """These two are shares of the errors. The rest are insertions."""
    right: tuple[float, float] = (6, 2)
    wrong: tuple[float, float] = (3, 3)
    """The beta distributions that confidences come from."""
    repeats: float = 0.2
    """The chance that a value said a second time is heard just as before. `benchmarks/repeats.py` measures it."""

    def __post_init__(self) -> None:
        if not 0 <= self.rate <= 1:
            raise OntovoxError(f"the error rate lies between 0 and 1, such as 0.15, and cannot be {self.rate:g}")
        if not 0 <= self.repeats <= 1:
            raise OntovoxError(f"the repeat rate lies between 0 and 1, such as 0.3, and cannot be {self.repeats:g}")

    def as_before(self, earlier: list[T], afresh: Callable[[], T], rng: Random) -> T:
        """One of the earlier hearings, right or wrong, or else a fresh one. It is added to them.

        This is Pólya's urn: no saying is worse heard on average, but an error grows likelier each time it is made.
        """
        weight = self.repeats * len(earlier)
        repeated = weight and rng.random() < weight / (weight + 1 - self.repeats)
        earlier.append(rng.choice(earlier) if repeated else afresh())
        return earlier[-1]

    def confidence(self, is_right: bool, rng: Random) -> float:
        return round(rng.betavariate(*(self.right if is_right else self.wrong)), 3)

    def hear(self, said: Said, model: DomainModel, case: Facts, rng: Random, past: Hearings) -> tuple[Said, int]:
        """What was heard, and how many errors it has."""
        replacing, losing = self.rate * self.substituted, self.rate * (self.substituted + self.dropped)
        claims, errors = [], 0
        answer, request, named, confidence = said.answer, said.request, said.named, 1.0
        for claim in said.claims or (None,):
            if claim is None:
                roll, other = rng.random(), None
            else:
                earlier = past.setdefault((claim.about, repr(claim.value)), [])
                roll, other = self.as_before(earlier, partial(self._luck, model, claim, rng), rng)
            errors += roll < self.rate
            if claim is None:
                if roll < losing:
                    answer, request, named = _OPPOSITE.get(answer) if answer and roll < replacing else None, None, ()
                confidence = self.confidence(roll >= losing, rng)
            elif roll >= losing:
                claims.append(self._as_heard(claim, True, rng))
            elif other:
                claims.append(self._as_heard(claim._replace(value=other.value), False, rng))
            if losing <= roll < self.rate:
                if extra := _insertion(model, case, [*said.claims, *claims], rng):
                    claims.append(self._as_heard(extra, False, rng))
                else:
                    errors -= 1
        is_lost = bool(said.denies) and rng.random() < self.rate
        denies = Rest.NONE if is_lost else said.denies
        return Said(said.move, tuple(claims), answer, request, named, confidence, denies), errors + is_lost

    def _as_heard(self, said: Claim, is_right: bool, rng: Random) -> Claim:
        return Claim(said.about, said.value, confidence=self.confidence(is_right, rng), corrects=said.corrects)

    def _luck(self, model: DomainModel, claim: Claim, rng: Random) -> tuple[float, Claim | None]:
        """The roll that decides the kind of error, and what takes the claim's place if anything does."""
        roll = rng.random()
        return roll, _substitute(model, claim, rng) if roll < self.rate * self.substituted else None


def _substitute(model: DomainModel, claim: Claim, rng: Random) -> Claim | None:
    """A number has one digit changed and stays in range, so that the range check does not catch it."""
    if isinstance(claim.value, bool):
        return claim._replace(value=not claim.value)
    item = model.items[model.name_of(claim.about)]
    for _ in range(_TRIES):
        if item.is_numeric and claim.value is not None:
            digits = list(f"{claim.value:f}".rstrip("0"))
            digits[rng.choice([n for n, digit in enumerate(digits) if digit.isdigit()])] = str(rng.randrange(10))
            value = type(claim.value)(float("".join(digits)))
        else:
            value = plain(random_value(model, item, rng))
        if value != claim.value and item.admits(value):
            return claim._replace(value=value)
    return None


def _insertion(model: DomainModel, case: Facts, beside: list[Claim], rng: Random) -> Claim | None:
    """Always a false one."""
    taken = {claim.about for claim in beside}
    names = [name for name in case if model.key(name) not in taken and not model.items[name].is_literal]
    if not names:
        return None
    name = rng.choice(names)
    return _substitute(model, Claim(model.key(name), case[name]), rng)
