"""Makes updates of a family, and of the subject's own list, from what a reply says of each person."""

from collections.abc import Callable, Sequence

from ontovox.doubts import Doubt
from ontovox.language.bind.members.binder import HARMLESS, MemberBinder
from ontovox.language.bind.members.closing import Closing
from ontovox.language.bind.members.history import History
from ontovox.language.bind.members.inherited import InheritedFindings
from ontovox.language.bind.members.kinship import People, Person
from ontovox.language.bind.members.matters import Matters
from ontovox.language.bind.members.others import Others
from ontovox.language.bind.members.predications import Predication
from ontovox.language.bind.members.record import Record
from ontovox.language.bind.members.slots import Slots
from ontovox.language.bind.members.speaker import Speaker
from ontovox.language.bind.members.topics import Topics
from ontovox.language.bind.members.wordings import THEN_NO
from ontovox.language.bind.statement import Context
from ontovox.language.utterance import NUMBER, PEOPLE, SIDED, Mention, Phrase
from ontovox.language.weigh import Policy
from ontovox.meaning import Answer, Claim, CollectionUpdate, Facts, MemberUpdate, Move, Reading, Value
from ontovox.plan.items import ItemType
from ontovox.plan.members import RELATION, SIDE, Member, identity_of

_AROUND_A_NAME = (HARMLESS | SIDED | {PEOPLE, "nope", "wrong", "hedge", "think", "or"}) - {"only"}
_PRONOUNS = frozenset({"who", "who_is", "it", "it_is", "so", "pronoun"})


class FamilyBinder(MemberBinder):
    """The speaker is one more person, whose entries go to the list that mirrors a relative's."""

    policy = Policy.RELATIVE

    def __init__(self, context: Context, quote: Callable[[Phrase], str]) -> None:
        super().__init__(context, quote)
        model, expectation = self.model, self.expectation
        self._own = next((item.name for item in model.items.values() if item.mirrors), "")
        self._asks_own = self.item.name == self._own and expectation.path is not None
        self._is_identifying = expectation.move is Move.CLARIFY and expectation.path == ()
        own_entries = self.recorded if self._asks_own else expectation.answered.get(self._own) or ()
        self._asks_rest = bool(self.item.rest_of) and expectation.move is Move.ASK and expectation.path == ()
        self._turn_to_family()
        nested = [part for part in self.item.members.values() if part.members]
        inside = [part for part in nested if self.asked and self.asked.path.startswith(part.path)]
        self.slots = Slots(model, self.senses, [*inside, *nested, self.item][0], expectation.tolerance)
        others = () if self._is_identifying else expectation.answered.get(self.item.rest) or ()
        focus = self._focus_among(others)
        self._people = People([*self.recorded, *others], focus, model.plan.prefer_subject, self.doubts)
        if self._asks_own or (own_entries and self._is_own_in_mind()):
            self._people.speaker.position = 0
        self._record = Record(self.recorded, own_entries, self._people, self.slots, self.doubts)
        self._others = Others(self, self._people, self._record, self._asks_rest)
        self._topics = Topics(self, self._people, self._opening_topic(), self._renames())
        self._inherited, self._speaker = InheritedFindings(self), Speaker(self, bool(self._own))
        self._matters = Matters(self, self._is_recorded)
        self._history = History(self, self._people, self._topics, self._matters, self._inherited, self._speaker)

    def _turn_to_family(self) -> None:
        """A reply about the subject's own list, or the rest of the family, is read as one about the family."""
        if other := self.item.rest_of or self.item.mirrors.partition(".")[0]:
            path = self.path if self.item.rest_of else ()
            self.asked = self.model.item_at(other, path) if self.asked and self.item.rest_of else self.asked
            self.item, self.recorded = self.model.items[other], self.expectation.answered.get(other) or []
            self.path = (len(self.recorded) + int(path[0]), *path[1:]) if path else ()
        elif self._is_identifying:
            # The reply is about the person just described, who is not yet among the members.
            self.recorded, self.path = [Member()], (0,)

    def _focus_among(self, others: Sequence[Facts]) -> int | None:
        is_in_mind = self.expectation.collection == self.item.rest and self.expectation.path is not None
        last, echoed = getattr(others, "focus", None), {claim.about for claim in self.expectation.echoed}
        is_latest = is_in_mind or (self.item.rest in echoed and self.item.name not in echoed) or not self.recorded
        return len(self.recorded) + last if is_latest and last is not None and not self.path else self.focus

    def _is_recorded(self, person: Person) -> bool:
        position = self._record.position_of(person)
        return position is not None and position < len(self.recorded)

    def _taken_of(self, predication: Predication, values: list[Value]) -> list[Mention]:
        """What is not recorded of somebody who is unaffected is kept as unread."""
        if predication in self._history.outcomes:
            return []
        lives = self._others.lives
        read = [mention for mention in predication.mentions if lives.is_read(mention)]
        if any(predication in lives.of(person).said_in for person in self._others.kept):
            return read
        is_left = any(person.is_unaffected for person in self._history.told_of.get(predication, ()))
        taken = [] if is_left else super()._taken_of(predication, values)
        return taken + (read if any(m.at in lives.used for m in read) and (taken or not is_left) else [])

    def _is_own_in_mind(self) -> bool:
        is_echoed = any(claim.about == self._own for claim in self.expectation.echoed)
        return (self.is_checking and self._own in self.expectation.items) or (is_echoed and self.objects)

    @property
    def _corrects(self) -> bool:
        """Whether what is said stands in the place of what is recorded."""
        asks_kind = self.asks_for(self.slots.key)
        restates = any((p.clause.subject, p.clause.verb) == ("it", "was") for p in self.reply.predications[:3])
        unknows = any(slot.value is None and not slot.is_kind for p in self._people.all for slot in p.slots)
        is_instead = self.is_checking or self._is_identifying or self.objects or unknows or (restates and not asks_kind)
        return is_instead and not self.reply.adds

    def _opening_topic(self) -> list[Person]:
        if self._asks_own:
            return [self._people.speaker]
        if self.expectation.move is Move.REVIEW:
            return self._people.in_focus() if self.reply.has("unknown") and not self.reply.has("the", "my") else []
        kinds = self.reply.kinds
        repairs_side = "fix" in kinds and bool(kinds & SIDED) and PEOPLE not in kinds
        looks_back = self.is_checking or self.objects or repairs_side or {"done", "but", "it"} <= kinds
        return self._people.in_focus() if not self.is_aside and (self.path or looks_back) else []

    def _renames(self) -> bool:
        """Whether a bare "no, my cousin" says who the person just spoken of is."""
        reply = self.reply
        names = [mention.value for mention in reply.mentions if mention.kind == PEOPLE]
        is_bare = len(names) == 1 and reply.kinds - ({NUMBER} if self._is_identifying else set()) <= _AROUND_A_NAME
        if not is_bare or reply.has("verb", "had", "have", "do", "onset") or reply.adds or self.focus is None:
            return False
        is_another = self._record.position_of(Person(names[0].route()[0])) not in (None, self.focus)
        return not is_another and (self._is_identifying or self.objects or self.expectation.move is Move.CONFIRM)

    def _claim(self) -> None:
        self._history.read()
        if self.item.rest:
            self._others.read(self._history.spoken_of)
        if self.is_checking and self.reply.has("yes"):
            # The "no one else" of "yes, no one else" is no second answer.
            self.claimed += [predication for predication in self.reply.predications if predication.has("nobody")]

    def _conclude(self, rest: Reading) -> None:
        self._doubt_other_readings()
        self._move_entries()
        nested = self.slots.item.name if self.slots.item is not self.item else ""
        update = CollectionUpdate(self.item.name, nested, [], self._topics.covered_sides, corrects=self._corrects)
        self._take_unowned(rest, update)
        if not self.is_aside:
            self._settle_answer(rest, update)
        for person in self._people.all:
            self._take_person(person, update)
        if self._others.amends and self.objects and not self.is_checking:
            # The no of "no, he's 83" is not to the question.
            rest.answer = None
        if not (rest.answer or self.is_aside):
            update.passed_over |= any(person.is_unaffected for person in self._people.all)
        own = CollectionUpdate(self._own, nested) if self._takes_back_yes(rest) else self._own_update(nested)
        update.unsure = any(each.polarity is None for each in self.reply.mentions if each.kind in SIDED | {PEOPLE})
        update.passed_over |= bool(self.claimed) and not (update or own or rest or self._inherited)
        self._spend_answer(rest, bool(own))
        for each in (own, update):
            self.finish(each, rest, naming={RELATION, SIDE} if each is update else None)
        if self._others.update:
            rest.updates.append(self._others.update)
        rest.claims = self._inherited.with_claims(rest.claims)
        self._doubt_claims(rest)

    def _doubt_other_readings(self) -> None:
        people, kinds, utterance = self._people.all, self.reply.kinds, self.reply.utterance
        if not any(person.slots for person in (*people, self._people.speaker)):
            return
        has_numbers = any(not (slot.is_kind or slot.denied) for person in people for slot in person.slots)
        self.doubt_if(any(person.outsider for person in people) or (people[1:] and kinds & _PRONOUNS), Doubt.WHOSE)
        self.doubt_if(has_numbers and self._has_kind() and kinds & {"death", "ago", "uncounted"}, Doubt.INFERRED)
        # A name that is repaired may take with it what was said of it, or may not.
        self.doubt_if(not utterance.replaced.keys().isdisjoint(utterance.group_at), Doubt.CORRECTED)

    def _has_kind(self) -> bool:
        return any(person.kinds for person in (*self._people.all, self._people.speaker))

    def _move_entries(self) -> None:
        """ "No, that was me", "that was my mum, not me"."""
        if not self._own or self._has_kind() or self.reply.adds:
            return
        speaker, people = self._people.speaker, self._people.all
        own = [each.polarity for each in self.reply.mentions if each.kind == PEOPLE and not each.value.steps]
        is_instead = speaker.position is not None and self.objects and self.expectation.move is not Move.REVIEW
        names_one = [person.only_named for person in people] == [True]
        if own == [True] and (source := self._mistaken_for_speaker()):
            self._record.move(source, speaker)
        elif (own == [False] or is_instead) and names_one and (self._asks_own or self._record.entries_of(speaker)):
            speaker.position = 0
            self._record.move(speaker, people[0])

    def _mistaken_for_speaker(self) -> Person | None:
        people, asks_who = self._people.all, self.part is not None and self.part.type is ItemType.RELATION
        found = [person for person in people if person.withdrawn] or (people if self.objects or asks_who else [])
        return found[0] if len(found) == 1 and self._record.position_of(found[0]) is not None else None

    def _take_unowned(self, rest: Reading, update: CollectionUpdate) -> None:
        """A kind that is said of nobody belongs to a relative who is still to be named."""
        unowned = self._history.unowned
        is_affirmed = any(slot.is_kind and not slot.denied for slot in unowned)
        is_nobody_named = all(person.is_unaffected for person in self._people.all)
        if is_affirmed and is_nobody_named and self.asked is self.item and not rest.claims:
            self._people.all.append(Person(is_new=True, slots=unowned, only_named=False))
        elif unowned:
            # "Nobody under fifty" and "no asthma" do not say that there is nobody.
            self.doubt_if(any(not slot.denied for slot in unowned), Doubt.WHOSE)
            update.passed_over, rest.answer = True, rest.answer if self.is_checking else None

    # The yes or no

    def _settle_answer(self, rest: Reading, update: CollectionUpdate) -> None:
        closing = Closing(self, self._people, self._record, update.corrects)
        if self.part:
            if not (rest.answer is Answer.NO and closing.changes_record):
                self._answer_item(self.part.name, rest)
            rest.answer = None
        elif self._is_identifying:
            rest.answer = closing.to_identity(rest.answer)
        elif self.is_checking:
            rest.answer = closing.to_check(rest.answer)
        elif self._asks_rest:
            rest.answer = rest.answer or self._others.implied_answer()
        elif not (self._asks_own or update.passed_over):
            rest.answer = closing.to_more(rest, self._history.is_all_denied)
            if rest.answer is Answer.YES and self._matters.is_elsewhere and not self._has_kind():
                # The yes of "yes, asthma" is not to what was asked.
                rest.answer, update.passed_over = None, True
        is_all_it_says = not any(person.slots for person in self._people.all)
        if rest.answer and is_all_it_says and (self.claimed or self.reply.has("done")):
            rest.answer_doubt = rest.answer_doubt or self.weighed()

    def _answer_item(self, name: str, rest: Reading) -> None:
        """A bare yes, no or "don't know" to a question about a member, or "something else" for its kind."""
        person = self._people.speaker if self._asks_own else self._people.in_focus()[0]
        said = [slot.value for slot in person.slots if slot.item == name]
        answer = self.answer_as_slot(rest)
        if name == self.slots.key and self.reply.kinds - HARMLESS == {"another"} and self.slots.otherwise:
            person.slots.append(self.slots.anything._replace(value=self.slots.otherwise))
        elif answer and said:
            self.doubt_if(self.polar and said[0] != answer.value, Doubt.CONFLICT)
        elif answer:
            person.slots.insert(0, answer._replace(fragment=-2))

    def _spend_answer(self, rest: Reading, has_own: bool) -> None:
        """The yes of "yes, of the lung" is to what follows it, which may not be what was asked."""
        names_kind = self._speaker.is_invited and any(kind.value for kind in self._people.speaker.kinds)
        if self.reply.kinds & {"and", "also"} or (self.reply.has("but") and not names_kind):
            return
        if names_kind or self._inherited:
            rest.claims = [c for c in rest.claims if not (c.about == self.expectation.concept and c.value)]
        if (has_own or self._inherited) and rest.answer is Answer.YES and self.asked is self.item:
            rest.answer = None

    def _takes_back_yes(self, rest: Reading) -> bool:
        """Somebody who is asked what they have had, and has had nothing, goes back on the yes that led there."""
        speaker = self._people.speaker
        if not (self._asks_own and speaker.withdrawn) or self._record.entries_of(speaker):
            return False
        affirmed = (self.model.key(name) for name, value in self.expectation.answered.items() if value is True)
        claims = [Claim(concept, False, doubt=Doubt.CORRECTED) for concept in affirmed if self.slots.covers(concept)]
        if claims:
            rest.claims, rest.answer = [*rest.claims, *claims], None
        return bool(claims)

    def _doubt_claims(self, rest: Reading) -> None:
        """At the read-back of a family, a bare number may be anybody's."""
        is_bare = self.expectation.move is Move.REVIEW and self.reply.kinds - HARMLESS == {NUMBER}
        if is_bare and self.recorded and not self.reply.kinds & {"who", "who_is"} and not self.reply.has("the", "my"):
            rest.claims = [claim._replace(doubt=claim.doubt or Doubt.WHICH) for claim in rest.claims]

    # The updates

    def _own_update(self, nested: str) -> CollectionUpdate:
        speaker, update = self._people.speaker, CollectionUpdate(self._own, nested)
        is_in_mind = speaker.position is not None
        update.corrects = is_in_mind and self._corrects
        has_told = speaker.kinds or is_in_mind or self._speaker.is_invited
        parts = self._record.parts(speaker, update.corrects) if has_told else []
        if self._own and (parts or (speaker.withdrawn and is_in_mind)):
            self.doubt_if(update.corrects and self._record.differs(speaker, True), Doubt.CORRECTED)
            update.members.append(MemberUpdate({}, parts, 0, withdrawn=speaker.withdrawn))
        return update

    def _take_person(self, person: Person, update: CollectionUpdate) -> None:
        if person.outsider:
            self._leave_out(person, update)
            return
        if self._others.keeps(person) or person.is_unaffected:
            return
        life = self._others.lives.of(person)
        if life.wrong_age:
            person.slots = [slot for slot in person.slots if not slot.is_number]
        parts = [] if person.withdrawn else self._record.parts(person, update.corrects)
        member = MemberUpdate(self._identity(person), parts, person.position, person.is_new, withdrawn=person.withdrawn)
        if self.slots.item is self.item and parts:
            member.values, member.parts = member.values | parts[0].values, []
        self._doubt_change(person, update.corrects)
        if self.item.rest and self._others.add_life(person, member):
            update.members.append(member)
            return
        is_said = parts or member.withdrawn or (person in self._topics.sexed and update.corrects)
        if is_said or (member.values if person.position is not None else self._stands_by_name(person, update)):
            update.members.append(member)

    def _doubt_change(self, person: Person, corrects: bool) -> None:
        """Only the read-back invites a change by name. What comes with its refusal may replace something."""
        is_named_at_review = self.expectation.move is Move.REVIEW and person.position is None
        if is_named_at_review:
            recorded = {entry.get(self.slots.key) for entry in self._record.entries_of(person)}
            self.doubt_if(self.objects and any(kind.value not in recorded for kind in person.kinds), Doubt.CORRECTED)
        else:
            self.doubt_if(corrects and self._record.differs(person, corrects), Doubt.CORRECTED)

    def _identity(self, person: Person) -> Facts:
        """Their relation, side and sex, and any other item of their own, less what is already recorded."""
        values: Facts = {slot.item: slot.value for slot in person.slots if slot.item not in self.slots.item.members}
        if person.kin:
            values |= identity_of(person.kin._replace(sex=person.gender))
        stored = self._people.values_of(person)
        if values.get(RELATION) not in (None, stored.get(RELATION)):
            return values
        return {name: value for name, value in values.items() if stored.get(name, ...) != value}

    def _stands_by_name(self, person: Person, update: CollectionUpdate) -> bool:
        """Somebody of whom nothing is said is a member only in answer to the question of who is."""
        reply, position = self.reply, self._record.position_of(person)
        if self.expectation.move is Move.REVIEW and position is not None and (person.only_named or person.slots):
            is_agreed = reply.has("yes") and not reply.has("but")
            update.members += [] if is_agreed else [MemberUpdate(position=position)]
            return False
        if not (person.only_named and self._invites_names) or Doubt.REPAIRED in self.doubts:
            update.passed_over |= not self.is_aside
            return False
        is_excepted = reply.has("but") and reply.kinds.isdisjoint(("no", "nobody", "not"))
        is_said = reply.has("verb", "be", "was", "have", "had", "onset")
        is_taken_back = any(reply.fits(each, THEN_NO) for each in reply.mentions if each.kind == PEOPLE)
        self.doubt_if(is_taken_back and not reply.utterance.replaced, Doubt.SCOPE)
        self.doubt_if(self.is_checking or is_excepted or is_said or self._has_kind(), Doubt.INFERRED)
        return True

    @property
    def _invites_names(self) -> bool:
        if self.expectation.move is Move.CONFIRM and {self.item.name, self._own}.isdisjoint(self.expectation.items):
            return False
        return not (self.is_aside or self._asks_own or (self.part and self.part.type is not ItemType.RELATION))

    def _leave_out(self, person: Person, update: CollectionUpdate) -> None:
        is_offered = (self.expectation.move is Move.CONFIRM or self._is_identifying) and bool(person.words)
        if (is_offered or person.position is None) and (person.slots or not self.is_aside):
            update.left_out.append(person.words)
        if person.position is not None:
            update.members.append(MemberUpdate(position=person.position, withdrawn=True))
        elif person.kin and person.kin.relation and not person.slots and self.recorded:
            update.members.append(MemberUpdate({RELATION: person.kin.relation}, withdrawn=True))
