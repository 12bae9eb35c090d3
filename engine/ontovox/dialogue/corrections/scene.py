"""A reply that may be a correction, with what it is to be held against."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ontovox.dialogue.corrections.referents import Referent, referents
from ontovox.dialogue.games import Amend, Ask, Review
from ontovox.dialogue.member_rules import roster_of
from ontovox.dialogue.state import State
from ontovox.linking import DomainModel
from ontovox.meaning import (
    OTHER_SIDE,
    TRUTH,
    Claim,
    CollectionUpdate,
    Correction,
    Force,
    Reading,
    Term,
)
from ontovox.plan.items import ItemType


@dataclass(slots=True)
class Change:
    """What a correction would do to one referent, and how much points at that referent."""

    referent: Referent
    score: float
    claims: list[Claim]
    update: CollectionUpdate | None = None
    distance: float = 0.0
    """How unlike the old value the new one is. A slip is usually a near miss."""

    @property
    def has_value(self) -> bool:
        return bool(self.claims or self.update)


class Scene:
    def __init__(
        self, model: DomainModel, state: State, reading: Reading, correction: Correction, echo: Sequence[Claim]
    ) -> None:
        self.echo = echo
        """What the last prompt said back."""
        self.model, self.state, self.reading = model, state, reading
        self.reviewing = isinstance(state.game, Review | Amend)
        if isinstance(state.game, Amend):
            terms, force = correction.terms or list(state.game.terms), max(correction.force, Force.DENIES)
            correction = replace(correction, terms=terms, force=force)
        self.correction = correction
        self.values = [term for term in correction.terms if TRUTH not in term.values]
        """The terms that are more than a yes or no."""
        self.asked = model.item_at(state.game.item, state.game.path) if isinstance(state.game, Ask) else None
        rosters = {name: roster_of(state, name) for name in model.collections}
        self.referents = referents(model, state.record, rosters)
        turns = {slot.turn for referent in self.referents for slot in referent.slots}
        self.turns = sorted(turns, reverse=True) or [0]
        """When the answers were given, the latest first."""

    def fits_question(self, term: Term) -> bool:
        asked = self.asked
        if asked is None or OTHER_SIDE in term.values.values():
            return False
        if TRUTH in term.values:
            return asked.type is ItemType.FINDING or bool(asked.members)
        if asked.members:
            # No bare number says who else there is.
            return any(path.startswith(f"{asked.path}.") and isinstance(v, str) for path, v in term.values.items())
        return asked.path in term.values

    def clashing(self) -> list[Claim]:
        """What the reply says outright that differs from the record."""
        record = self.state.record
        stated = (claim for claim in self.reading.claims if not self.is_answer(claim))
        return [claim for claim in stated if record.clashes(claim)]

    def is_answer(self, claim: Claim) -> bool:
        touched = self.model.items_touched(claim.about, claim.value)
        return self.asked is not None and self.asked.name in touched

    def is_latest(self, change: Change) -> bool:
        return any(slot.turn == self.turns[0] for slot in change.referent.slots)
