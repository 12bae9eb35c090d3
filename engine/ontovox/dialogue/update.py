"""The update rules, which fold one understood reply into the information state."""

from dataclasses import dataclass, field

from ontovox.dialogue.evidence import note_reply
from ontovox.dialogue.games import Amend, Ask, AskSeveral, Confirm
from ontovox.dialogue.policy import Choice, Policy
from ontovox.dialogue.state import Act, Response, State, Verify
from ontovox.linking import DomainModel
from ontovox.meaning import Answer, Claim, Pace, Reading
from ontovox.plan.amendments import Amendment

_WITH_A_MEMBER = "it may be about someone else"
SURE = 0.7
"""Adaptive verification confirms what was heard with less confidence than this."""
SURE_OF_A_NUMBER = 0.93
"""It confirms every spoken number, unless a calibrated recogniser gives it this chance."""
_ECHOING = frozenset({Verify.IMPLICIT, Verify.ADAPTIVE})


@dataclass(slots=True)
class Update:
    model: DomainModel
    state: State
    reading: Reading
    response: Response
    verify: Verify
    turn: int
    policy: Policy | None = None
    claims: list[Claim] = field(default_factory=list)
    """Heard and not yet dealt with."""
    unconfirmed: list[Claim] = field(default_factory=list)
    vague: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        for claim in self.reading.claims:
            words = claim.words if claim.reader else self.reading.text
            heard = Claim(*claim[:6], self.turn, words, *claim[8:])
            if amended := self._amended(heard) if self.model.lists else heard:
                self.claims.append(amended)

    def _amended(self, claim: Claim) -> Claim | None:
        """An amendment changes the selection that is being checked, or else the one on record."""
        if not isinstance(claim.value, Amendment):
            return claim
        checked = self.state.game.claims if isinstance(self.state.game, Confirm) else ()
        pending = next((other for other in checked if other.about == claim.about), None)
        earlier = pending.value if pending else self.state.record.facts.get(claim.about)
        value = claim.value.applied(self.model.items[claim.about], earlier or ())
        if earlier is None:
            return claim._replace(value=value, doubt=claim.doubt or "there may be others") if value else None
        unchecked = pending.doubt if pending and self.answer is not Answer.YES else ""
        return claim._replace(value=value, doubt=claim.doubt or unchecked, corrects=True)

    @property
    def echoes(self) -> bool:
        return self.verify in _ECHOING

    @property
    def answer(self) -> Answer | None:
        return None if self.reading.answer_doubt else self.reading.answer

    def store(self, claim: Claim) -> None:
        state = self.state
        if state.reviewed and (state.record.changes(claim) or state.record.clashes(claim)):
            state.reviewed = False
        state.record.add(claim._replace(doubt="") if claim.doubt else claim)
        if state.disputed:
            state.disputed = state.disputed.difference(self.model.items_touched(claim.about, claim.value))
        state.latest.append(claim)
        self.response.accepted = True
        if claim.value is True:
            self.raise_topic(claim.about)

    def raise_topic(self, concept: str) -> None:
        if concept not in self.state.topics[-1:]:
            self.state.topics.append(concept)

    def close_game(self) -> None:
        if self.state.game in self.state.agenda:
            self.state.agenda.remove(self.state.game)
        self.response.accepted = True


def refuse_out_of_range(update: Update) -> bool:
    """A value that its item does not admit is refused, and any earlier value stays."""
    items, refused = update.model.items, False
    for claim in update.claims.copy():
        if claim.about in items and not items[claim.about].admits(claim.value):
            update.claims.remove(claim)
            update.response.remark(Act.OUT_OF_RANGE, claim.about)
            refused = True
    return refused


def note_evidence(update: Update) -> bool:
    note_reply(update.model, update.state, update.reading, update.claims)
    return False


def resolve_review(update: Update) -> bool:
    """Whatever is said during the read-back corrects it. A bare no asks what to change."""
    state = update.state
    # Beside what is said of a member, a number may be theirs too.
    doubt = _WITH_A_MEMBER if update.reading.updates else ""
    update.claims = [claim._replace(corrects=True, doubt=claim.doubt or doubt) for claim in update.claims]
    says_more = bool(
        update.reading.claims or update.reading.updates or update.reading.named or update.reading.ambiguities
    )
    if says_more or not isinstance(state.game, Amend):
        _note_dispute(update)
    if isinstance(state.game, Amend):
        update.close_game()
    elif update.answer is Answer.YES and not (says_more or update.response.remarks):
        for claim in state.deferred:
            update.store(claim)
        state.reviewed, state.disputed = True, frozenset()
        update.response.accepted = True
    elif update.reading.answer in (Answer.NO, Answer.UNKNOWN) and not says_more and Amend() not in state.agenda:
        state.agenda.append(Amend())
    return True


def _note_dispute(update: Update) -> None:
    """A no disputes all that was read back, until the user points at what is wrong."""
    state, model, reading = update.state, update.model, update.reading
    clashing = [old.about for claim in reading.claims for old in state.record.clashes(claim)]
    pointed = {item for about in clashing for item in model.items_touched(about, state.record.claims[about].value)}
    if pointed or reading.claims or reading.named or reading.updates:
        state.disputed = frozenset(pointed)
    elif reading.answer is Answer.NO and not state.disputed:
        state.disputed = frozenset(state.record.facts.keys() - model.unspoken)


def resolve_nothing(update: Update) -> bool:
    """No question is open, so a bare yes or no answers none."""
    return False


def reopen_named_items(update: Update) -> bool:
    """ "The age is wrong" drops the answer and asks again."""
    state, model = update.state, update.model
    named = [item for about in update.reading.named for item in list(model.items_touched(about, True))[:1]]
    named = named or [item for about in update.reading.named for item in model.items_below(about)]
    named += [model.items[item].over for item in named if model.items[item].over]
    _reopen_waiting(update, named)
    reopened = [
        item
        for item in dict.fromkeys(named)
        if item in state.record.facts and item not in {*model.collections, *model.unspoken}
    ]
    for item in reopened:
        state.record.retract(claim.about for claim in state.record.support(item))
        state.agenda.append(Ask(item))
        state.reviewed, update.response.accepted = False, True
    return bool(reopened)


def _reopen_waiting(update: Update, named: list[str]) -> None:
    state, model = update.state, update.model
    withdrawn = [claim for claim in state.deferred + state.held if model.name_of(claim.about) in named]
    state.deferred = tuple(claim for claim in state.deferred if claim not in withdrawn)
    state.held = tuple(claim for claim in state.held if claim not in withdrawn)
    state.agenda += [Ask(model.name_of(claim.about)) for claim in withdrawn]
    update.response.accepted |= bool(withdrawn)


def set_aside_vague_claims(update: Update) -> bool:
    """Affirming something more general than any item settles nothing, and calls for a clarification."""
    for claim in update.claims:
        if claim.value is True and not update.model.items_above(claim.about):
            update.vague.append(claim.about)
    if update.vague:
        update.claims = [claim for claim in update.claims if claim.about not in update.vague]
    return bool(update.vague)


def store_sure_claims(update: Update) -> bool:
    """Store what needs no check. A contradiction is put to the user, unless they called it a correction."""
    state, record = update.state, update.state.record
    stored, echoes = False, update.echoes
    chosen = _policy_choices(update, update.policy) if update.policy and update.reading.spoken else None
    for claim in update.claims:
        clashing = record.clashes(claim)
        news = bool(clashing or record.changes(claim))
        choice = chosen.get(claim.about) if chosen else None
        if chosen and choice is Choice.ASK_AGAIN:
            update.response.remark(Act.NOT_UNDERSTOOD)
            continue
        checked = news and (choice is Choice.CONFIRM if choice else _needs_check(update, claim))
        if claim.doubt or claim.reader or checked or (clashing and not _corrects(update, claim)):
            update.unconfirmed.append(claim)
            continue
        update.store(claim)
        stored = True
        if echoes and (news or claim.value is False) and _is_worth_repeating(update, claim):
            state.echo.append(claim)
    return stored


def _is_worth_repeating(update: Update, claim: Claim) -> bool:
    """In a brief interview, a no to the question only earns an "OK"."""
    if claim.value is not False or update.state.pace is Pace.STEPWISE:
        return claim.about not in update.model.open_questions
    game = update.state.game
    asked = game.items if isinstance(game, AskSeveral) and game.is_of_findings else (getattr(game, "item", ""),)
    return update.model.name_of(claim.about) not in asked


def _corrects(update: Update, claim: Claim) -> bool:
    game = update.state.game
    return claim.corrects or (isinstance(game, Confirm) and any(claim.about == other.about for other in game.claims))


def _policy_choices(update: Update, policy: Policy) -> dict[str, Choice]:
    """The policy has no say over a claim that is doubtful, critical or alarming."""
    model, record, claims = update.model, update.state.record, update.claims
    guarded, chosen = policy.guarded(update.state, claims), {}
    for claim in claims:
        if claim.doubt or not guarded.isdisjoint(model.items_touched(claim.about, claim.value)):
            chosen[claim.about] = Choice.CONFIRM
        elif claim.about not in chosen and (record.changes(claim) or record.clashes(claim)):
            chosen[claim.about] = policy.on_claim(update.state, claim, claims)
    return chosen


def _needs_check(update: Update, claim: Claim) -> bool:
    if update.verify is not Verify.ADAPTIVE:
        return update.verify is Verify.EXPLICIT
    model = update.model
    if claim.confidence < SURE or (update.reading.spoken and _may_be_misheard(update, claim)):
        return True
    return bool(model.critical) and not model.critical.isdisjoint(model.items_touched(claim.about, claim.value))


def _may_be_misheard(update: Update, claim: Claim) -> bool:
    item = update.model.items.get(claim.about) if claim.value is not None else None
    is_sure = update.reading.calibrated and claim.confidence >= SURE_OF_A_NUMBER
    return item is not None and (item.is_literal or (item.is_numeric and not is_sure))
