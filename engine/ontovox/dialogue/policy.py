"""A learned strategy. It is only ever offered legal moves, so no weights can make it skip a required check."""

import math
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, field
from enum import StrEnum
from functools import lru_cache
from operator import mul
from typing import NamedTuple

from ontovox.dialogue.evidence import Suspicion, note_prompt
from ontovox.dialogue.games import Ask, Close, Confirm, Game, Review
from ontovox.dialogue.policy_alarms import alarming
from ontovox.dialogue.state import State
from ontovox.linking import DomainModel
from ontovox.meaning import Claim

MOST_INVITED = 3
MOST_RECALLED = 3
_EXCHANGE_FEATURES = 12
SUSPICION_FEATURES = 4
_REGISTER_WEIGHT = 0.2
"""Small inputs need large weights, which training resists, so items are told apart only on good evidence."""
_WORTH_RECALLING = 0.003


class Choice(StrEnum):
    STORE = "store"
    CONFIRM = "confirm"
    ASK_AGAIN = "ask_again"
    ASK_ONE = "ask_one"
    ASK_SEVERAL = "ask_several"
    ASK_YES_OR_NO = "ask_yes_or_no"
    ASK_TO_REPEAT = "ask_to_repeat"
    ECHO_LATEST = "echo_latest"
    ECHO_EARLIER = "echo_earlier"
    READ_BACK = "read_back"
    CLOSE = "close"


ALTERNATIVES = (
    Choice.CONFIRM,
    Choice.ASK_AGAIN,
    Choice.ASK_SEVERAL,
    Choice.ASK_TO_REPEAT,
    Choice.ECHO_EARLIER,
    Choice.CLOSE,
)
"""Each is valued against the usual move in its place."""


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


def register_features(model: DomainModel, names: Iterable[str]) -> set[int]:
    """Where these items' features stand among all of them."""
    positions = _register_positions(model)
    keys = [model.key(name) for name in names]
    return {_EXCHANGE_FEATURES + positions[key] + unsure for key in keys if key in positions for unsure in (0, 1)}


def feature_count(model: DomainModel) -> int:
    return _EXCHANGE_FEATURES + 2 * len(_register_positions(model)) + SUSPICION_FEATURES


@lru_cache(maxsize=16)
def _register_positions(model: DomainModel) -> dict[str, int]:
    spoken = [
        name for name, item in model.items.items() if not (item.derive or item.detail_of or name in model.unspoken)
    ]
    return {model.key(name): 2 * n for n, name in enumerate(spoken)}


@dataclass
class Policy:
    model: DomainModel
    networks: Mapping[Choice, Network]
    suspicion: Suspicion = field(default_factory=Suspicion)
    invites: bool = True
    """False where the tolerance would refuse an answer to an open question."""

    def weighs(self, choice: Choice) -> bool:
        return choice in self.networks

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

    def apart(self, state: State, claims: tuple[Claim, ...]) -> list[tuple[Claim, ...]]:
        """Numbers that can be said again are checked by themselves, so that a no to something else spares them."""
        numbers = tuple(claim for claim in claims if self._repeatable(state, [claim]))
        return [group for group in (tuple(claim for claim in claims if claim not in numbers), numbers) if group]

    def reads_back(self, state: State) -> bool:
        if self.model.collections or (isinstance(state.game, Review) and not state.latest):
            return True
        return self.choose((Choice.READ_BACK, Choice.CLOSE), self._features(state)) is Choice.READ_BACK

    def finish_turn(self, state: State) -> None:
        """Choose how the question is put, and note what the prompt says back."""
        game = state.game
        if isinstance(game, Ask) and self.invites and (others := self._invitable(state, game)):
            choice = self.choose((Choice.ASK_ONE, Choice.ASK_SEVERAL), self._features(state))
            state.invited = others if choice is Choice.ASK_SEVERAL else ()
        elif isinstance(game, Confirm) and self._repeatable(state, game.claims):
            features = self._features(state, max(game.claims, key=lambda c: self.suspicion.odds(state, c)), game.claims)
            repeat = self.choose((Choice.ASK_YES_OR_NO, Choice.ASK_TO_REPEAT), features) is Choice.ASK_TO_REPEAT
            game = state.game = state.agenda[0] = Confirm(game.claims, repeat)
        # Beside a question that takes yes or no, it would be unclear which value a "no" was meant for.
        if self.weighs(Choice.ECHO_EARLIER) and self._wants_a_number(game) and (earlier := self._recallable(state)):
            choice = self.choose((Choice.ECHO_LATEST, Choice.ECHO_EARLIER), self._features(state, earlier[0]))
            state.echo += earlier if choice is Choice.ECHO_EARLIER else []
        if isinstance(game, Review):
            note_prompt(state, list(state.record.claims.values()))
        elif not isinstance(game, Close):
            note_prompt(state, [*state.echo, *game.claims] if isinstance(game, Confirm) else state.echo)

    def _is_number(self, about: str) -> bool:
        return about in self.model.items and self.model.items[about].is_numeric

    def _wants_a_number(self, game: Game) -> bool:
        if isinstance(game, Confirm):
            return game.by_repeating
        return isinstance(game, Ask) and game.held is None and self._is_number(game.item)

    def _repeatable(self, state: State, claims: Sequence[Claim]) -> bool:
        """A contradiction is put as a choice between the two values. A value that matters most needs a yes."""
        return (
            self.weighs(Choice.ASK_TO_REPEAT)
            and not self.model.plan.questions
            and all(self._is_number(c.about) and c.value is not None and not state.record.clashes(c) for c in claims)
            and self.guarded(state, claims).isdisjoint(claim.about for claim in claims)
        )

    def guarded(self, state: State, claims: Sequence[Claim]) -> Set[str]:
        """The items that are critical, or that would raise an alarm if these claims were stored."""
        fresh = {name: value for claim in claims for name, value in state.record.changes(claim).items()}
        return self.model.critical | alarming(self.model, state.record.facts, fresh, state.progress)

    def _recallable(self, state: State) -> list[Claim]:
        """The stored values most likely to be wrong, of those that the prompt would not say."""
        if self.model.plan.questions:
            return []
        said = {claim.about for claim in state.echo}.union(self.model.collections, self.model.unspoken)
        odds = [(self.suspicion.odds(state, c), c) for c in state.record.claims.values() if c.about not in said]
        odds.sort(key=lambda pair: -pair[0])
        return [claim for chance, claim in odds[:MOST_RECALLED] if chance > _WORTH_RECALLING]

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
        """The last exchange, then sure and unsure for each item (unknown is neither), then what is suspected."""
        positions, odds = _register_positions(self.model), self.suspicion.odds
        register, risk = [0.0] * (2 * len(positions)), 0.0
        for stored in state.record.claims.values():
            if stored.turn:
                risk += (unsure := odds(state, stored))
                if stored.about in positions:
                    register[positions[stored.about] + (unsure > 0.02)] = _REGISTER_WEIGHT
        left = len(state.progress.open_items) - (len(heard) if isinstance(state.game, Ask) else 0)
        own = odds(state, claim) if claim else 0
        beside = max((odds(state, other) for other in heard if other is not claim), default=0)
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
            math.log10(own + 0.001) + 1.5 if claim else 0,
            own / (1 + own) * 3,
            math.log10(beside + 0.001) / 2 + 1.5,
            bool(claim and self._is_number(claim.about)),
        ]
