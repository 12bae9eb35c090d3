"""A learned strategy. It is only ever offered legal moves, so no weights can make it skip a required check."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from operator import mul
from typing import NamedTuple

from ontovox.dialogue.games import Ask, Confirm, Review
from ontovox.dialogue.state import State
from ontovox.linking import DomainModel
from ontovox.meaning import Claim

MOST_INVITED = 3
_SUMMARY_FEATURES = 12
_REGISTER_WEIGHT = 0.2
"""Small inputs need large weights, which training resists, so items are told apart only on good evidence."""
_LEFT_AFTER_SAYING_BACK = 0.2


class Choice(StrEnum):
    STORE = "store"
    CONFIRM = "confirm"
    ASK_AGAIN = "ask_again"
    ASK_ONE = "ask_one"
    ASK_SEVERAL = "ask_several"
    READ_BACK = "read_back"
    CLOSE = "close"


ALTERNATIVES = (Choice.CONFIRM, Choice.ASK_AGAIN, Choice.ASK_SEVERAL, Choice.CLOSE)
"""Each is valued against the usual move in its place: to store, to ask for one item, or to read back."""


class Network(NamedTuple):
    """A perceptron with one hidden layer, which estimates the turns that a move saves."""

    hidden: Sequence[Sequence[float]]
    biases: Sequence[float]
    output: Sequence[float]
    offset: float

    def value(self, features: Sequence[float]) -> float:
        total = self.offset
        for weights, bias, share in zip(self.hidden, self.biases, self.output, strict=True):
            total += share * math.tanh(sum(map(mul, weights, features), bias))
        return total


def feature_count(model: DomainModel) -> int:
    return _SUMMARY_FEATURES + 2 * len(_register_items(model))


def _register_items(model: DomainModel) -> list[str]:
    return [name for name, item in model.items.items() if not (item.derive or name in model.unspoken)]


@dataclass
class Policy:
    model: DomainModel
    networks: Mapping[Choice, Network]
    invites: bool = True
    """False where the tolerance would refuse an answer to an open question."""

    def __post_init__(self) -> None:
        self._positions = {self.model.key(name): 2 * n for n, name in enumerate(_register_items(self.model))}

    def choose(self, legal: Sequence[Choice], features: Sequence[float]) -> Choice:
        """The first legal move is the usual one."""
        best, most = legal[0], 0.0
        for choice in legal[1:]:
            if choice in self.networks and (value := self.networks[choice].value(features)) > most:
                best, most = choice, value
        return best

    def on_claim(self, state: State, claim: Claim, heard: Sequence[Claim]) -> Choice:
        """For a spoken claim that has no doubt, is not critical and raises no alarm."""
        asked = isinstance(state.game, Ask) and len(heard) == 1 and self.model.key(state.game.item) == claim.about
        again = (Choice.ASK_AGAIN,) if asked and claim.about not in state.asked_again else ()
        choice = self.choose((Choice.STORE, Choice.CONFIRM, *again), self._features(state, claim, heard))
        if choice is Choice.ASK_AGAIN:
            state.asked_again += (claim.about,)
        return choice

    def reads_back(self, state: State) -> bool:
        if isinstance(state.game, Review) and not state.latest:
            return True
        return self.choose((Choice.READ_BACK, Choice.CLOSE), self._features(state)) is Choice.READ_BACK

    def finish_turn(self, state: State) -> None:
        """Widen the question if that pays, and note what the prompt says back."""
        game, said = state.game, state.echo
        if isinstance(game, Ask) and self.invites and (others := self._invitable(state, game)):
            choice = self.choose((Choice.ASK_ONE, Choice.ASK_SEVERAL), self._features(state))
            state.invited = others if choice is Choice.ASK_SEVERAL else ()
        elif isinstance(game, Confirm):
            said = [*said, *game.claims]
        elif isinstance(game, Review):
            said = list(state.record.claims.values())
        if said:
            counts = state.said_back or {}
            state.said_back = {**counts, **{(key := _key(claim)): counts.get(key, 0) + 1 for claim in said}}

    def _invitable(self, state: State, game: Ask) -> tuple[str, ...]:
        if self.model.plan.questions:
            # On an enquiry line it is the caller who decides what is needed.
            return ()
        items, open_items = self.model.items, state.progress.open_items
        plain = [name for name in open_items if not (items[name].members or items[name].is_literal or items[name].of)]
        if game.held is not None or game.item not in plain or game.item in self.model.enactor.schedule.urgent_items:
            return ()
        return tuple(name for name in dict.fromkeys(plain) if name != game.item)[:MOST_INVITED]

    def _features(self, state: State, claim: Claim | None = None, heard: Sequence[Claim] = ()) -> list[float]:
        """The last exchange and a summary of the register, then sure and unsure for each item; unknown is neither."""
        register, risk, said_back = [0.0] * (2 * len(self._positions)), 0.0, state.said_back or {}
        for stored in state.record.claims.values():
            if stored.turn:
                times = said_back.get(_key(stored), 0)
                unsure = (1 - stored.confidence) ** 2 * _LEFT_AFTER_SAYING_BACK**times
                risk += unsure
                if stored.about in self._positions:
                    register[self._positions[stored.about] + (unsure > 0.02)] = _REGISTER_WEIGHT
        left = len(state.progress.open_items) - (len(heard) if isinstance(state.game, Ask) else 0)
        return [
            4 * (0.7 - claim.confidence) if claim else 0,
            bool(claim and claim.corrects),
            bool(claim and isinstance(claim.value, bool)),
            min(len(heard), 3) / 2,
            left <= 0,
            min(max(left, 0), 6) / 3,
            isinstance(state.game, Confirm),
            isinstance(state.game, Review),
            any(isinstance(game, Confirm) for game in state.agenda),
            min(len(state.echo), 2) / 2,
            10 * min(risk, 0.5),
            math.log10(risk + 0.001) + 2,
            *register,
        ]


def _key(claim: Claim) -> tuple[str, str]:
    return claim.about, repr(claim.value)
