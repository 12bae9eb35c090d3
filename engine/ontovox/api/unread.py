"""Keeps what the user said that settled nothing."""

from ontovox.dialogue.deferring import left_open_by
from ontovox.dialogue.games import Clarify, Confirm, Identify
from ontovox.dialogue.state import Act, Response, State
from ontovox.doubts import Doubt
from ontovox.linking import DomainModel
from ontovox.meaning import Unconfirmed, Unread

_REFUSALS = (Act.OUT_OF_RANGE, Act.NO_ROOM, Act.NOTHING_NEW)


class UnreadWords:
    """Going back withdraws none of them, since they are no answers."""

    def __init__(self, model: DomainModel) -> None:
        self._model = model
        self._kept: list[Unread] = []
        self._offers: dict[Unread, set[str]] = {}
        """Replies that were to be confirmed or narrowed, with the items that they have yet to settle."""
        self._declined: dict[Unread, set[str]] = {}
        """Replies with a finding that was none of these items. A later no to them does not take it back."""
        self._left_pending: set[int] = set()
        """The turns whose offers were still open when the dialogue was stopped."""

    def note(self, turn: int, *stretches: str) -> None:
        self._kept += [Unread(turn, words) for words in stretches]

    def follow(self, turn: int, words: str, before: State, state: State, response: Response) -> None:
        """Words that were read may still come to nothing: they are refused, add nothing, or are never confirmed."""
        if response.remarks and any(remark.act in _REFUSALS for remark in response.remarks) and words.strip():
            self._kept = [said for said in self._kept if said.turn != turn]
            self.note(turn, words.strip())
        if self._offers:
            self._follow_offers(before, state)
        if state.stopped:
            self._left_pending |= {c.turn for game in before.agenda if isinstance(game, Confirm) for c in game.claims}
        if state.latest and state.latest[0].about in self._model.open_questions:
            # The answer to an open question is on record whole.
            self._kept = [said for said in self._kept if said.turn != turn]
        elif (state.agenda or state.deferred) and words:
            self._note_offers(turn, words, before, state)

    def _follow_offers(self, before: State, state: State) -> None:
        if isinstance(before.game, Clarify) and before.game not in state.agenda:
            self._note_declined(before.game, state)
        if state.latest:
            settled = self._model.touched_by(state.latest)
            settled |= self._narrowed(before, state)
            self._offers = {said: items - settled for said, items in self._offers.items() if items - settled}

    def _note_declined(self, game: Clarify, state: State) -> None:
        denied = {claim.about for claim in state.latest if claim.value is False}
        if game.concept and denied.isdisjoint({game.concept, *self._model.ontology.ancestors(game.concept)}):
            items = set(self._model.items_below(game.concept))
            self._declined |= {said: items for said, own in self._offers.items() if own & items}

    def _narrowed(self, before: State, state: State) -> set[str]:
        """A vague word is settled by whichever of its candidates it turns out to be."""
        items = set(left_open_by(self._model, before.game)) if isinstance(before.game, Clarify) else set()
        return items if any(map(state.record.facts.get, items)) else set()

    def _note_offers(self, turn: int, words: str, before: State, state: State) -> None:
        for claim in (claim for claim in state.deferred if claim.turn == turn and claim.doubt != Doubt.UNNAMED):
            self._offer(turn, words, *self._model.items_touched(claim.about, claim.value))
        for game in state.agenda:
            if isinstance(game, Confirm):
                for claim in (claim for claim in game.claims if claim.turn == turn):
                    self._offer(turn, words, *list(self._model.items_touched(claim.about, claim.value))[:1])
            elif isinstance(game, Identify) and game.source.turn == turn:
                self._offer(turn, words, game.told.collection)
            elif isinstance(game, Clarify) and _adds_to_clarification(turn, before, state):
                self._offer(turn, words, *self._model.items_below(game.candidates[0]))
            elif getattr(game, "held", None) is not None and game not in before.agenda:
                self._offer(turn, words, getattr(game, "item", ""))

    def _offer(self, turn: int, words: str, *items: str) -> None:
        self._offers.setdefault(Unconfirmed(turn, words.strip()), set()).update(items[:1])

    def all(self, state: State) -> tuple[Unread, ...]:
        facts, pending = state.record.facts.keys(), self._left_pending
        unsettled = [said for said, items in self._offers.items() if items - facts or said.turn in pending]
        unsettled += [said for said, items in self._declined.items() if not any(map(state.record.facts.get, items))]
        lapsed = {} if state.agenda or state.deferred else {said.turn: said for said in unsettled}
        kept = dict.fromkeys(lapsed.get(said.turn, said) for said in [*self._kept, *lapsed.values()])
        return tuple(sorted(kept, key=lambda said: said.turn))


def _adds_to_clarification(turn: int, before: State, state: State) -> bool:
    """Whether the reply gave the vague word, or details that wait for it."""
    is_first = not any(isinstance(game, Clarify) for game in before.agenda)
    return is_first or any(claim.turn == turn for claim in state.held)
