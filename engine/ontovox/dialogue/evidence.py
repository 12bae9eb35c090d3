"""What a dialogue has shown about each spoken value, and so the odds that it was misheard."""

import math
from collections.abc import Iterable, Sequence
from operator import mul
from typing import NamedTuple

from ontovox.dialogue.games import Ask, Confirm
from ontovox.dialogue.state import Evidence, State
from ontovox.linking import DomainModel
from ontovox.meaning import Answer, Claim, Reading

SIGNS = (
    "prior",
    "confidence",
    "lack_of_confidence",
    "finding",
    "unasked",
    "doubted",
    "heard_again",
    "rivals",
    "confidence_of_rival",
    "said_back",
    "let_stand",
    "agreed",
)
_MARGIN = 0.001
_LONGEST_LOG_ODDS = 30


class Suspicion(NamedTuple):
    """A logistic model of whether a value is wrong."""

    weights: Sequence[float] = (0, 0, 2, 0, 0, 0, 0, 0, 0, math.log(0.2), 0, 0)
    """One for each of the SIGNS. Training starts from these."""
    unscored: float = 1.0
    """The confidence to assume in speech that comes with none."""

    def signs(self, state: State, claim: Claim) -> list[float]:
        values = state.evidence.get(claim.about, {})
        seen = values.get(repr(claim.value)) or Evidence()
        confidence = self.unscored if claim.confidence == 1 and seen.heard else claim.confidence
        rivals = [other.confidence for other in values.values() if other is not seen]
        return [
            1,
            math.log(max(confidence, _MARGIN)),
            math.log(max(1 - confidence, _MARGIN)),
            isinstance(claim.value, bool),
            seen.unasked,
            seen.doubted > 0,
            min(max(seen.heard - 1, 0), 2),
            bool(rivals),
            max(rivals, default=0),
            seen.said_back,
            seen.let_stand,
            seen.agreed,
        ]

    def odds(self, state: State, claim: Claim) -> float:
        return self.odds_of(self.signs(state, claim))

    def odds_of(self, signs: Sequence[float]) -> float:
        return math.exp(min(sum(map(mul, self.weights, signs)), _LONGEST_LOG_ODDS))


def note_reply(model: DomainModel, state: State, reading: Reading, claims: Sequence[Claim]) -> None:
    game = state.game
    checked = game.claims if isinstance(game, Confirm) else ()
    asked = {model.key(game.item)} if isinstance(game, Ask) else {claim.about for claim in checked}
    if reading.spoken:
        _count(state, claims, "heard")
        _count(state, (claim for claim in claims if claim.about not in asked and not claim.corrects), "unasked")
    _count(state, (claim for claim in claims if claim.doubt), "doubted")
    if reading.answer is Answer.YES:
        _count(state, checked, "agreed")
    if not (reading.request or reading.answer is Answer.NO or any(claim.corrects for claim in claims)):
        _count(state, state.said_back, "let_stand")


def note_prompt(state: State, said_back: Sequence[Claim]) -> None:
    state.said_back = said_back
    _count(state, said_back, "said_back")


def _count(state: State, claims: Iterable[Claim], sign: str) -> None:
    """Earlier states share the mappings, so they are copied and never changed."""
    for claim in {(claim.about, repr(claim.value)): claim for claim in claims}.values():
        values, value = state.evidence.get(claim.about, {}), repr(claim.value)
        seen = values.get(value) or Evidence()
        seen = seen._replace(**{sign: getattr(seen, sign) + 1}, confidence=max(seen.confidence, claim.confidence))
        state.evidence = {**state.evidence, claim.about: {**values, value: seen}}
