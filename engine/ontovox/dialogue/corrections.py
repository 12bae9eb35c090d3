"""The one mechanism for putting an earlier answer right, whatever its type and however long ago it was given.

A value in the reply that is on record points at its answer, as a name or a position does. Any other value is the new
one. The answer with the most pointing at it is meant. If that leaves a choice, the user is asked.
"""

from dataclasses import dataclass, replace

from ontovox.dialogue.games import Amend, Ask, Confirm, Review
from ontovox.dialogue.member_corrections import MemberChange
from ontovox.dialogue.member_rules import roster_of
from ontovox.dialogue.referents import Referent, Slot, referents, unlikeness
from ontovox.dialogue.rosters import Merge
from ontovox.dialogue.state import State
from ontovox.dialogue.update import GUESSED
from ontovox.linking import DomainModel
from ontovox.meaning import (
    OTHER_SIDE,
    TRUTH,
    Answer,
    Claim,
    CollectionUpdate,
    Correction,
    Force,
    MemberUpdate,
    Reading,
    Request,
    Term,
    Value,
)
from ontovox.plan.items import Item, ItemType
from ontovox.plan.members import RELATION

MOST_OFFERED = 4
_BY_NAME, _BY_OLD_VALUE, _BY_POSITION, _BY_TRUTH = 3.0, 3.0, 2.0, 1.0
_FAR = 0.2
"""A new number this unlike the old is offered, however plainly its item was named."""
_NO_VALUE = object()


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


def corrected(model: DomainModel, state: State, reading: Reading) -> Reading:
    """The reading, with any correction in it turned into claims, a reopened question or a question of which."""
    correction = reading.correction
    if correction is None or isinstance(state.game, Confirm) or reading.request not in (None, *_OBJECTING):
        return reading
    return _Resolver(model, state, reading, correction).resolve()


_OBJECTING = (Request.OBJECT, Request.BACK, Request.WAIT, Request.REPEAT)


def _in_doubt(reading: Reading) -> Reading:
    claims = [claim._replace(doubt=GUESSED) for claim in reading.claims]
    return replace(reading, claims=claims, updates=[replace(update, doubt=GUESSED) for update in reading.updates])


class _Resolver:
    def __init__(self, model: DomainModel, state: State, reading: Reading, correction: Correction) -> None:
        self._model, self._state, self._reading = model, state, reading
        self._reviewing = isinstance(state.game, Review | Amend)
        if isinstance(state.game, Amend):
            terms, force = correction.terms or list(state.game.terms), max(correction.force, Force.DENIES)
            correction = replace(correction, terms=terms, force=force)
        self._correction = correction
        self._values = [term for term in correction.terms if TRUTH not in term.values]
        """The terms that are more than a yes or no."""
        self._asked = model.item_at(state.game.item, state.game.path) if isinstance(state.game, Ask) else None
        rosters = {name: roster_of(state, name) for name in model.collections}
        self._referents = referents(model, state.record, rosters)
        self._turns = sorted({slot.turn for referent in self._referents for slot in referent.slots}, reverse=True)

    def resolve(self) -> Reading:
        if not self._referents or self._accepts() or (self._correction.adds and self._reading.updates):
            return self._reading
        changes = sorted(map(self._change, self._referents), key=self._rank, reverse=True)
        if not (changes[0].has_value or changes[0].referent.member) and self._values:
            # In "the age is right, but it was the wrist", the name that is said is not the one that is meant.
            changes.sort(key=lambda change: not (change.has_value and change.score >= 0))
        if self._repairs_itself(changes[0]):
            return self._reading
        if self._states_the_change(changes[0]):
            return self._as_stated()
        if self._objects_to(changes[0]):
            return self._outcome(changes)
        if not (self._changes_read_back if self._reviewing else self._looks_back)(changes[0]):
            may_correct = self._correction.force >= Force.HINTED or self._reviewing
            return self._as_guess(changes[0]) if may_correct else self._reading
        return self._outcome(changes)

    # Whether it looks back

    def _accepts(self) -> bool:
        reading = self._reading
        is_plain = not (
            reading.answer_doubt or self._correction.force is Force.SAID or reading.claims or reading.updates
        )
        return self._reviewing and reading.answer is Answer.YES and is_plain and len(self._correction.terms) < 2

    def _fits_question(self, term: Term) -> bool:
        asked = self._asked
        if asked is None or OTHER_SIDE in term.values.values():
            return False
        if TRUTH in term.values:
            return asked.type is ItemType.FINDING or bool(asked.members)
        return any(path == asked.path or (asked.members and path.startswith(f"{asked.path}.")) for path in term.values)

    def _repairs_itself(self, best: Change) -> bool:
        """ "74, no, 47" and "yes, sorry, no" put right their own answer."""
        correction, asked = self._correction, self._asked
        has_old_answer = any(term.is_old and TRUTH in term.values for term in correction.terms)
        if correction.back or correction.is_distant or correction.is_apart or has_old_answer or best.score >= _BY_NAME:
            return False
        if asked and asked.members:
            told = (member for update in self._reading.updates for member in update.members)
            return any(member.position is None and member.parts for member in told) and (
                bool(correction.beside) or any(term.leads for term in correction.terms[:1])
            )
        fitting = [term for term in correction.terms if self._fits_question(term)]
        return len(fitting) > (0 if correction.beside else 1)

    def _objects_to(self, best: Change) -> bool:
        """ "No, it's 85", "no, not 80" and "my mistake, yes" are said of the answer that was just repeated back."""
        correction = self._correction
        if (
            not (correction.objects and self._asked and self._is_latest(best))
            or best.referent.member
            or correction.beside
        ):
            return False
        if self._values or correction.items:
            return correction.is_bare and (best.has_value or (best.score >= _BY_NAME and not self._gives_value()))
        return best.has_value and correction.force is Force.SAID

    def _gives_value(self) -> bool:
        return any(not isinstance(claim.value, bool) for claim in self._reading.claims)

    def _clashing(self) -> list[Claim]:
        """What the reply says outright that differs from the record."""
        record = self._state.record
        stated = (claim for claim in self._reading.claims if not self._is_answer(claim))
        return [claim for claim in stated if record.clashes(claim)]

    def _is_answer(self, claim: Claim) -> bool:
        touched = self._model.items_touched(claim.about, claim.value)
        return self._asked is not None and self._asked.name in touched

    def _states_the_change(self, best: Change) -> bool:
        """Whether the reply, read as it stands, changes the answer that it points at or points at no other."""
        if clashing := self._clashing():
            changed = {item for claim in clashing for item in self._model.items_touched(claim.about, claim.value)}
            stated = {claim.about: claim.value for claim in self._reading.claims}
            missing = _NO_VALUE if self._correction.swap else None
            differs = any(stated.get(own.about, missing) not in (own.value, None) for own in best.claims)
            return (best.referent.name in changed and not differs) or best.score < _BY_NAME or not best.has_value
        for update in self._reading.updates:
            changed_at = {member.position for member in update.members if self._alters(update, member)}
            if changed_at and not self._model.items[update.collection].is_family:
                return True
            if best.referent.position in changed_at and update.collection == best.referent.name:
                is_outright = bool(update.doubt) and self._correction.force is Force.SAID
                return not (best.has_value and (is_outright or any(term.is_old for term in self._values)))
        return False

    def _alters(self, update: CollectionUpdate, member: MemberUpdate) -> bool:
        """Whether it says something new of a member who is on record."""
        if member.position is None:
            return False
        base = roster_of(self._state, update.collection)
        merge = Merge(self._model.items[update.collection], base, replace(update, members=[member]), Claim("", None))
        return merge.roster != base

    def _looks_back(self, best: Change) -> bool:
        reading, force = self._reading, self._correction.force
        is_news = self._tells() or bool(reading.answer and self._asked)
        if force is Force.SAID:
            return best.score > 0 or bool(self._correction.items) or not is_news or reading.is_doubtful
        disowns = best.score > 0 and not is_news and any(term.is_old for term in self._values)
        if best.has_value and (best.score >= _BY_OLD_VALUE or disowns):
            return force > Force.NONE or not is_news or (bool(best.update) and reading.is_doubtful)
        return not is_news and self._fits_nothing_else(best)

    def _changes_read_back(self, best: Change) -> bool:
        reading, force = self._reading, self._correction.force
        if self._tells() or reading.named:
            # "You have me down as having no garden" quotes the record, and says nothing new.
            is_quoted = force is Force.SAID and not (reading.updates or reading.named or self._is_unrecorded())
            return (best.has_value or is_quoted) and best.score >= _BY_NAME and force > Force.NONE
        return force is Force.SAID or (bool(self._values) and reading.answer is not Answer.YES and best.has_value)

    def _fits_nothing_else(self, best: Change) -> bool:
        """A bare name, or a value that the present question cannot take, must be meant for an earlier answer."""
        if self._reading.request or (best.update and not self._correction.force):
            return False
        if not best.has_value:
            return best.score >= _BY_NAME and not self._reading and not self._correction.items[1:]
        return bool(self._values) and not any(map(self._fits_question, self._values))

    def _tells(self) -> bool:
        """Whether the reply, read as it stands, says something that could be recorded."""
        told = (member for update in self._reading.updates for member in update.members)
        return bool(self._sure_claims() or self._reading.ambiguities) or any(map(self._is_news_of, told))

    def _is_unrecorded(self) -> bool:
        facts, touched = self._state.record.facts, self._model.items_touched
        return any(facts.get(item) != c.value for c in self._reading.claims for item in touched(c.about, c.value))

    def _sure_claims(self) -> list[Claim]:
        """Less any number that its item would refuse."""
        items = self._model.items
        return [
            c for c in self._reading.claims if c.about not in items or c.unit_unsaid or items[c.about].admits(c.value)
        ]

    def _is_news_of(self, update: MemberUpdate) -> bool:
        """Whether it brings up a member, or tells more of one on record than who they are."""
        known = set() if update.position is None else {RELATION}
        return bool(update.parts or update.values.keys() - known)

    # What it points at

    def _is_latest(self, change: Change) -> bool:
        return any(slot.turn == self._turns[0] for slot in change.referent.slots)

    def _rank(self, change: Change) -> tuple[float, bool, bool, float]:
        is_recent = self._is_latest(change) and not (self._correction.is_distant or self._reviewing)
        return change.score, change.has_value, is_recent, -change.distance

    def _is_at_position(self, referent: Referent) -> bool:
        back = self._correction.back
        if back < 0:
            members = [each for each in self._referents if each.member]
            by_member = any(path.partition(".")[2] for term in self._correction.terms for path in term.values)
            if members and (by_member or (self._asked and "." in self._asked.path) or self._correction.sex):
                return referent is members[0]
            return any(slot.turn == self._turns[-1] for slot in referent.slots)
        return 0 < back <= len(self._turns) and any(slot.turn == self._turns[back - 1] for slot in referent.slots)

    def _change(self, referent: Referent) -> Change:
        score = _BY_POSITION if self._is_at_position(referent) else 0.0
        if referent.member is not None:
            member = MemberChange(self._model, referent, self._correction, self._reviewing)
            return Change(referent, score + member.score, [], member.update(GUESSED), member.distance)
        (slot,) = referent.slots
        partners = [pair.name for pair in self._model.paired if pair.over == slot.item]
        # The name of the upper number of a pair is also the name of the pair.
        score += _BY_NAME if not {slot.item, *partners}.isdisjoint(self._correction.items) else 0
        is_finding = self._model.items[slot.item].type is ItemType.FINDING
        return (self._truth_change if is_finding else self._value_change)(referent, slot, score)

    def _value_change(self, referent: Referent, slot: Slot, score: float) -> Change:
        terms = [term for term in self._correction.terms if slot.item in term.values]
        old = [term for term in terms if term.values[slot.item] == slot.value and term.is_old is not False]
        new = [term for term in terms if term.values[slot.item] != slot.value and not term.is_old]
        score += _BY_OLD_VALUE if any(not term.is_whole for term in old) else 0
        if not new:
            return Change(referent, score, [])
        term = next((term for term in new if term.is_old is False), new[-1])
        values = term.values if term.is_whole else {slot.item: term.values[slot.item]}
        claims = [Claim(name, value, corrects=True) for name, value in values.items()]
        return Change(referent, score, claims, distance=unlikeness(slot.value, term.values[slot.item]))

    def _truth_change(self, referent: Referent, slot: Slot, score: float) -> Change:
        """A leading no only objects. Any other yes or no is the old answer or the new."""
        swap = self._correction.swap
        if swap and swap[0] == slot.item and slot.value and self._correction.force is Force.SAID:
            claims = [Claim(self._model.key(slot.item), False, corrects=True), Claim(swap[1], True, corrects=True)]
            return Change(referent, score + _BY_OLD_VALUE, claims)
        terms = [term for term in self._correction.terms if TRUTH in term.values]
        terms = [term for term in terms if not (term.leads and term.values[TRUTH] is False)]
        value: Value = False if self._correction.removes and slot.value else _NO_VALUE
        for term in terms:
            said = term.values[TRUTH]
            if said is not None and said != slot.value and not term.is_old:
                value = said
            elif said == slot.value and term.is_old and said is not None:
                value, score = not said, score + _BY_TRUTH
        if value is _NO_VALUE:
            return Change(referent, score, [])
        return Change(referent, score, [Claim(self._model.key(slot.item), value, corrects=True)])

    # What comes of it

    def _outcome(self, changes: list[Change]) -> Reading:
        best = changes[0]
        rivals = [change for change in changes if self._rank(change)[:3] == self._rank(best)[:3]]
        is_alone = len(rivals) == 1 or self._are_one_reading(rivals)
        if best.has_value and (is_alone or self._stands_out(best, rivals[1])):
            doubt = "" if is_alone and self._is_plain(best) else GUESSED
            return self._with(claims=[claim._replace(doubt=doubt) for claim in best.claims], update=best.update)
        is_meant = self._correction.force >= Force.HINTED or self._reviewing or self._objects_to(best)
        if is_meant and best.referent.member is None and best.score >= (_BY_POSITION if is_alone else _BY_NAME):
            return self._with(named=[self._model.key(each.referent.name) for each in (rivals if is_alone else [best])])
        return self._reading if self._only_goes_back() else self._asking_which(rivals)

    def _stands_out(self, best: Change, rival: Change) -> bool:
        return best.score > 0 or self._objects_to(best) or best.distance < rival.distance

    def _is_plain(self, change: Change) -> bool:
        """Whether it can be stored at once: a value near the old one, for an item that is pointed at outright."""
        is_value = not change.update and all(not isinstance(claim.value, bool) for claim in change.claims)
        correction, is_pointed_at = self._correction, change.score >= _BY_NAME
        if not is_value or any(term.is_guess for term in self._values):
            return False
        if correction.objects and correction.is_bare and (self._reviewing or self._is_latest(change)):
            return is_pointed_at or not (self._asked and self._could_take(self._asked, change))
        # "I read that wrong, 9.4", where the present question cannot take a 9.4.
        is_pointed_at |= self._is_latest(change) and not (
            self._reviewing or any(map(self._fits_question, self._values))
        )
        return is_pointed_at and change.distance < _FAR and correction.force is Force.SAID

    def _could_take(self, asked: Item, change: Change) -> bool:
        """Whether the new value is of the same sort as the present question's."""
        item = self._model.items[change.referent.name]
        if ItemType.DATE in (asked.type, item.type) or not (asked.is_numeric or asked.is_literal):
            return asked.type is item.type
        return item.is_numeric or asked.is_literal or any(map(self._fits_question, self._values))

    def _only_goes_back(self) -> bool:
        """ "That's wrong" takes back the last reply, and asking what to change twice over would get no further."""
        correction = self._correction
        points_further = self._values or correction.items or correction.is_distant or correction.back not in (0, 1)
        takes_back = self._reading.request in (Request.OBJECT, Request.BACK) and not points_further
        return takes_back or isinstance(self._state.game, Amend)

    def _asking_which(self, rivals: list[Change]) -> Reading:
        among = tuple(
            each.referent.name for each in rivals if (each.has_value or each.score) and not each.referent.member
        )
        new = tuple(term for term in self._values if not term.is_old)
        return self._with(unclear=Amend(among if len(among) <= MOST_OFFERED else (), new))

    def _are_one_reading(self, changes: list[Change]) -> bool:
        """The two halves of a pair, or a finding with those that it implies."""
        turns = {slot.turn for change in changes for slot in change.referent.slots}
        if any(change.referent.member for change in changes) or len(turns) > 1:
            return False
        return not changes[0].has_value or all(change.claims == changes[0].claims for change in changes)

    def _as_stated(self) -> Reading:
        reading, correction = self._reading, self._correction
        if correction.force is not Force.SAID and not self._denies_the_echo():
            return self._as_guess(None) if correction.force > Force.NONE or self._reviewing else reading
        if not self._clashing():
            return self._as_guess(None)
        is_named = self._asked is not None and self._asked.name in correction.items
        stated = [claim for claim in reading.claims if is_named or not self._is_answer(claim)]
        return self._with([c._replace(corrects=True, doubt=c.doubt and GUESSED) for c in stated], named=reading.named)

    def _denies_the_echo(self) -> bool:
        """The no of "no, I missed a dose" is to what was just repeated back, and not to the question after it."""
        record, touched = self._state.record, self._model.items_touched
        turns = (
            old.turn for c in self._clashing() for item in touched(c.about, c.value) for old in record.support(item)
        )
        is_no = any(term.leads and term.values.get(TRUTH) is False for term in self._correction.terms[:1])
        return self._correction.objects and is_no and not self._reviewing and self._turns[0] in turns

    def _as_guess(self, rival: Change | None) -> Reading:
        """A value that may as well correct the `rival` is offered. If an offer is refused, the user is asked why."""
        reading = self._reading
        may_correct = not self._reviewing and bool(
            rival and rival.claims and self._is_latest(rival) and len(self._correction.terms) == 1
        )
        claims = [c._replace(doubt=GUESSED) if c.doubt or may_correct else c for c in reading.claims]
        updates = [replace(update, doubt=GUESSED) if update.doubt else update for update in reading.updates]
        return replace(reading, claims=claims, updates=updates)

    def _with(
        self,
        claims: list[Claim] | None = None,
        update: CollectionUpdate | None = None,
        named: list[str] | None = None,
        unclear: Amend | None = None,
    ) -> Reading:
        """Nothing of the reply answers the present question, but the part that was set beside the correction."""
        reading, beside = self._reading, self._correction.beside or Reading()
        if unclear and not (self._correction.terms or self._correction.is_distant):
            # What is wrong may be the very answer that it follows.
            beside = _in_doubt(beside)
        updates = list(beside.updates)
        if update:
            same = [member for other in updates if other.collection == update.collection for member in other.members]
            updates = [other for other in updates if other.collection != update.collection]
            updates.append(replace(update, members=[*same, *update.members]))
        if unclear:
            agenda = self._state.agenda
            agenda[:] = [unclear, *(game for game in agenda if not isinstance(game, Amend))]
        return replace(
            reading,
            claims=[*beside.claims, *(claims or ())],
            ambiguities=[],
            updates=updates,
            answer=Answer.NO if unclear and self._reviewing else None if update else beside.answer,
            answer_doubt=beside.answer_doubt,
            request=Request.AMEND if unclear else None,
            named=named or [],
            beyond_tolerance=False,
        )
