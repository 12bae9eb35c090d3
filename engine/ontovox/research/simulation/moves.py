"""The simulated user's replies as meanings, which need no words."""

from typing import NamedTuple

from ontovox.dialogue.expecting import pending_facts
from ontovox.dialogue.games import Amend, Ask, AskSeveral, Clarify, Confirm, Form, Review
from ontovox.dialogue.state import State
from ontovox.meaning import Answer, Claim, Request, Rest
from ontovox.plan.items import Item
from ontovox.research.users import SimulatedUser, UserMove

ACCEPTS_INVITATION = 0.375
"""The chance of adding each further item to an open question's answer, which makes 1.6 items at most."""


class Said(NamedTuple):
    move: UserMove
    claims: tuple[Claim, ...] = ()
    answer: Answer | None = None
    request: Request | None = None
    named: tuple[str, ...] = ()
    confidence: float = 1.0
    """Of the answer or request. Each claim has its own."""
    denies: Rest = Rest.NONE


class MoveUser(SimulatedUser):
    """Has the habits of the user who words its replies. It cannot describe a collection."""

    def move(self, state: State) -> Said:
        game = state.game
        if state.echo and not isinstance(game, Review) and (wrong := self._noticed(self._misheard(state.echo))):
            return self._correction(wrong)
        if isinstance(game, Ask):
            again, self._last_question = game == self._last_question, game
            return self._answer_to(self._model.items[game.item], state, plainly=again)
        if isinstance(game, AskSeveral):
            return self._answer_to_several(game, state)
        if isinstance(game, Confirm) and game.by_repeating and all(claim.about in self.truth for claim in game.claims):
            return Said(UserMove.ANSWER, tuple(Claim(claim.about, self.truth[claim.about]) for claim in game.claims))
        if isinstance(game, Confirm) and self._noticed(self._misheard(game.claims)):
            return Said(UserMove.REJECT, answer=Answer.NO)
        if isinstance(game, Clarify):
            return self._narrowing(game)
        if isinstance(game, Review | Amend) and (wrong := self._to_change(state)):
            return self._correction(wrong)
        return Said(UserMove.ACCEPT, answer=Answer.YES)

    def _narrowing(self, game: Clarify) -> Said:
        meant = [concept for concept in game.candidates if self._holds(concept)]
        if game.offer or not meant:
            return Said(UserMove.ANSWER, answer=Answer.YES if meant else Answer.NO)
        return Said(UserMove.ANSWER, (Claim(meant[0], True),))

    def _answer_to_several(self, game: AskSeveral, state: State) -> Said:
        plainly = game == self._last_question or game.form is Form.WHICH
        items, answer, closes = self._telling(game, state)
        parts = [self._claim(item, plainly) for item in items]
        move = next((move for move, _ in parts if move is not UserMove.ANSWER), UserMove.ANSWER)
        return Said(move, tuple(claim for _, claim in parts), answer, denies=Rest.FINDINGS if closes else Rest.NONE)

    def _correction(self, name: str) -> Said:
        model = self._model
        if model.items[name].is_literal:
            return Said(UserMove.CORRECT, request=Request.OBJECT, named=(name,))
        return Said(UserMove.CORRECT, (Claim(model.key(name), self.truth[name], corrects=True),))

    def _answer_to(self, item: Item, state: State, plainly: bool) -> Said:
        if plainly or item.is_literal or self.case.get(item.name) is None:
            return Said(UserMove.ANSWER, (Claim(self._model.key(item.name), self.case.get(item.name)),))
        if self._chance(self.habits.asks):
            return Said(UserMove.QUERY, request=Request.EXPLAIN)
        parts, untouched = [self._claim(item)], None
        while self._chance(ACCEPTS_INVITATION if state.invited else self.habits.volunteers):
            if untouched is None:
                heard = {item.name, *state.record.facts, *pending_facts(self._model, state)}
                untouched = [other for other in self._worth_saying() if other.name not in heard]
            if not untouched:
                break
            parts.append(self._claim(self._next_extra(untouched, state.invited)))
        moves = [move for move, _ in parts if move is not UserMove.ANSWER]
        usual = UserMove.VOLUNTEER if parts[1:] else UserMove.ANSWER
        return Said(moves[0] if moves else usual, tuple(claim for _, claim in parts))

    def _claim(self, item: Item, plainly: bool = False) -> tuple[UserMove, Claim]:
        value, about = self.truth[item.name], self._model.key(item.name)
        if value is True and item.concept and not (item.of or plainly):
            roll = self._rng.random()
            if roll < self.habits.vague and (wider := self._wider(about)):
                return UserMove.VAGUE, Claim(self._rng.choice(wider), True)
            if roll > 1 - self.habits.precise and (narrower := self._narrower(about)):
                return UserMove.PRECISE, Claim(self._rng.choice(narrower), True)
        return UserMove.ANSWER, Claim(about, value)
