"""A reply that may be a correction, with what it is to be held against."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ontovox.dialogue.corrections.referents import Referent, referents, unlikeness
from ontovox.dialogue.games import Amend, Ask, AskSeveral, Review
from ontovox.dialogue.member_rules import roster_of
from ontovox.dialogue.state import State
from ontovox.linking import DomainModel
from ontovox.meaning import OTHER_SIDE, TRUTH, Claim, CollectionUpdate, Correction, Force, MemberUpdate, Reading, Term
from ontovox.plan.items import ItemType
from ontovox.plan.members import RELATION

FAR = 0.2
"""A new number this unlike the old is no likely slip, and is offered however plainly its item was named."""


@dataclass(slots=True)
class Change:
    """What a correction would do to one referent, and how much points at that referent."""

    referent: Referent
    score: float
    claims: list[Claim]
    update: CollectionUpdate | None = None
    distance: float = 0.0
    """How unlike the old value the new one is. A slip is usually a near miss."""
    rival_distance: float = math.inf
    """The same for the nearest other answer that could take the value."""

    @property
    def has_value(self) -> bool:
        return bool(self.claims or self.update)

    @property
    def is_of_a_value(self) -> bool:
        """Whether it is more than a yes or no, and of no member."""
        return not (self.update or any(isinstance(claim.value, bool) for claim in self.claims))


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
        self.several = state.game.items if isinstance(state.game, AskSeveral) else ()
        """The items of a question about several, whose first stands for their kind."""
        self.asked = model.items[self.several[0]] if self.several else self.asked
        self.referents = self._referents()
        turns = {slot.turn for referent in self.referents for slot in referent.slots}
        self.turns = sorted(turns, reverse=True) or [0]
        """When the answers were given, the latest first."""
        self.clashing = [claim for claim in reading.claims if state.record.clashes(claim) and not self.is_answer(claim)]
        """What the reply says outright that differs from the record."""
        claims, told = filter(self._could_be_stored, reading.claims), (m for u in reading.updates for m in u.members)
        claims = filter(self._is_news, claims) if self.reviewing else claims
        self.tells = any(claims) or bool(reading.ambiguities) or any(map(self._is_news_of, told))
        """Whether the reply, read as it stands, says something to record. Quoting the read-back does not."""

    def _referents(self) -> list[Referent]:
        model, names = self.model, list(self.model.collections)
        if any(not part.withdrawn for told in self.reading.updates for member in told.members for part in member.parts):
            # A change to one of the unaffected has no room for the illness that the reply tells of.
            names = [name for name in names if not model.items[name].rest_of]
        return referents(model, self.state.record, {name: roster_of(self.state, name) for name in names})

    @property
    def opens_with_no(self) -> bool:
        return any(term.leads and term.values.get(TRUTH) is False for term in self.correction.terms[:1])

    @property
    def asks_own_number(self) -> bool:
        """Whether the question is for a number, and of no member."""
        return self.asked is not None and self.asked.is_numeric and self.asked.path in self.model.items

    @property
    def objects_at_a_list(self) -> bool:
        """A no that runs on into a change is not trusted to deny all that was listed."""
        return bool(self.several) and self.correction.objects and self.opens_with_no

    def fits_question(self, term: Term) -> bool:
        asked = self.asked
        if asked is None or OTHER_SIDE in term.values.values():
            return False
        if TRUTH in term.values:
            return asked.type is ItemType.FINDING or bool(asked.members)
        if asked.members:
            # No bare number says who else there is.
            return any(path.startswith(f"{asked.path}.") and isinstance(v, str) for path, v in term.values.items())
        return not {asked.path, *self.several}.isdisjoint(term.values)

    def may_answer(self, change: Change) -> bool:
        """Whether its new value is of the same sort as the present question's."""
        asked, item = self.asked, self.model.items[change.referent.name]
        if asked is None:
            return False
        if any(type(claim.value) is int and 0 < claim.value <= len(self.several) for claim in change.claims):
            # It may count what the question listed, or pick from it.
            return True
        if ItemType.DATE in (asked.type, item.type) or not (asked.is_numeric or asked.is_literal):
            return asked.type is item.type
        return item.is_numeric or asked.is_literal or any(map(self.fits_question, self.values))

    def may_mean_a_detail(self, term: Term) -> bool:
        """Details are no referents. A bare number may be one, unless it is a near miss of an item and of no detail."""
        facts = self.state.record.facts
        given = [item for name, item in self.model.details.items() if item.is_numeric and facts.get(name)]
        for name, number in term.values.items():
            rivals = [facts[item.name] for item in given if isinstance(number, int | float) and item.admits(number)]
            is_far = unlikeness(facts.get(name), number) >= FAR
            if any(is_far or unlikeness(rival, number) < FAR for rival in rivals):
                return True
        return False

    def is_on_record(self, term: Term) -> bool:
        facts = self.state.record.facts
        agrees = (facts.get(name) == value for name, value in term.values.items())
        return term.is_old is None and (all if term.is_whole else any)(agrees)

    def is_answer(self, claim: Claim) -> bool:
        return self.asked is not None and not self.model.touched_by([claim]).isdisjoint(
            (self.asked.name, *self.several)
        )

    def is_volunteered(self, claim: Claim) -> bool:
        """Whether it affirms a finding that has neither been asked about nor answered."""
        touched, record = self.model.touched_by([claim]), self.state.record
        is_new = (not touched <= record.facts.keys() if touched else self._is_news(claim)) and not record.clashes(claim)
        return claim.value is True and is_new and not self.is_answer(claim)

    def is_guessed(self, claim: Claim) -> bool:
        """Whether a bare value that changes one item was given to it unnamed, and would fit another as well."""
        own = [term for term in self.values if claim.about in term.values]
        fits_several = any(len(term.values) > 1 or self.may_mean_a_detail(term) for term in own)
        is_named = claim.about in self.correction.items
        return self.correction.is_bare and fits_several and not is_named and claim in self.clashing

    def is_latest(self, change: Change) -> bool:
        return any(slot.turn == self.turns[0] for slot in change.referent.slots)

    def _could_be_stored(self, claim: Claim) -> bool:
        item = self.model.items.get(claim.about)
        return item is None or claim.unit_unsaid or item.admits(claim.value)

    def _is_news(self, claim: Claim) -> bool:
        """Something too general to settle an item is news as long as no kind of it is on record."""
        model, record = self.model, self.state.record
        if claim.value is True and claim.about not in model.items and not model.items_above(claim.about):
            return not any(map(record.facts.get, model.items_below(claim.about)))
        return bool(record.changes(claim))

    def _is_news_of(self, member: MemberUpdate) -> bool:
        """Whether it brings up a member, or tells more of one on record than who they are."""
        if member.position is not None:
            return bool(member.parts or member.values.keys() - {RELATION})
        # What is said of nobody by name may well be said of somebody on record.
        return bool(member.values or (member.parts and self.correction.force < Force.HINTED))
