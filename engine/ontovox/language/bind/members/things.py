"""Makes an update of a list of things from what a reply says of each."""

from collections.abc import Callable

from ontovox.doubts import Doubt
from ontovox.language.bind.members.binder import HARMLESS, MemberBinder
from ontovox.language.bind.members.details import Details
from ontovox.language.bind.members.predications import Predication, shared_out
from ontovox.language.bind.members.reference import Reference, Thing, Things
from ontovox.language.bind.members.slots import Slot, Slots
from ontovox.language.bind.statement import Context
from ontovox.language.utterance import HEADS, NUMBER, THING, Mention, Nominal, Phrase
from ontovox.language.weigh import Policy
from ontovox.meaning import Answer, CollectionUpdate, MemberUpdate, Reading, Request, Value
from ontovox.plan.items import Item, ItemType
from ontovox.plan.quantities import in_unit_of, with_count

_HARMLESS = HARMLESS | {"measure", "not", "deny", "none", "nope", "each", "total", "remove", "one", "nobody"}
_REMOVING = frozenset({"remove", "off"})


class ThingBinder(MemberBinder):
    policy = Policy.LIST_MEMBER

    def __init__(self, context: Context, quote: Callable[[Phrase], str]) -> None:
        super().__init__(context, quote)
        self.slots = Slots(self.model, self.senses, self.item, self.expectation.tolerance)
        self._owner: int | None = None
        """The member whose own collection the reply is about, if it is about one."""
        if self.path and self.item.members[str(self.path[1])].members:
            self._enter(self.item.members[str(self.path[1])])
        reply = self.reply
        self._is_inviting = self.asked is self.slots.item
        self._things = Things(self.slots.key, self.recorded, self.focus, self._is_inviting, self.doubts)
        key = self.slots.item.key
        self._things.are_measured = self.slots.item.path in self.senses.measured
        self._things.are_unique = self._things.are_measured or bool(key and key.takes_unlisted)
        self._latest, latest_item = self._last_numbered() if self.objects or self.is_checking else ([], None)
        likely = [self.part, latest_item if self.is_checking else None]
        self._details = Details(self, [latest_item, self.part] if self.objects and not reply.has(THING) else likely)
        self._corrects = self.is_checking or self.objects or bool(reply.kinds & _REMOVING or reply.utterance.contrasts)
        self._said: dict[Predication, list[Slot]] = {}
        self._last: list[Thing] = []
        self._last_slots: list[Slot] = []
        self._strange: list[str] = []
        """The names that a closed list does not have."""
        self._unrecorded: list[Predication] = []

    def _enter(self, nested: Item) -> None:
        """A question about a member's own list is answered for that list, unless the reply names another member."""
        if any(self._kind(each.value) for each in self.reply.mentions if each.kind == THING):
            self.asked = None
            return
        self._owner, self.path = int(self.path[0]), self.path[2:]
        self.recorded = self.recorded[self._owner].get(nested.name) or []
        self.slots = Slots(self.model, self.senses, nested, self.expectation.tolerance)

    def _last_numbered(self) -> tuple[list[Thing], Item | None]:
        """The member last given a number, and its item: what "no, 600" corrects."""
        parts = self.slots.item.members
        numbers = [
            (source.turn, position, name)
            for position, member in enumerate(self.recorded)
            for name, source in getattr(member, "sources", {}).items()
            if parts[name].is_numeric
        ]
        _, position, name = max(numbers, default=(0, -1, ""))
        return self._things.all[position : position + 1], parts.get(name)

    def _claim(self) -> None:
        for predication in (each for each in self.reply.predications if each.may_be_claimed):
            is_answer = self.is_aside and not self.claimed and predication.kinds.isdisjoint(HEADS | {"value"})
            if not predication.subjects and (is_answer or self._details.is_elsewhere(predication)):
                continue
            slots = self._details.of(predication)
            goes_on = self.claimed and not predication.clause.unknown
            if slots or goes_on or predication.kinds & {THING, NUMBER, "remove", "item"}:
                self.claimed.append(predication)
                self._said[predication] = slots

    def _conclude(self, rest: Reading) -> None:
        if not self.objects:
            self._last_slots = self._in_question(rest)
        for predication, slots in self._said.items():
            if self._gives_two_amounts(predication, slots):
                slots = []
                self._unrecorded.append(predication)
                self.doubts.add(Doubt.CONFLICT)
            self._take(predication, slots, rest)
            if any(thing not in self._things.all and thing.position is None for thing in self._last) and self._strange:
                self._unrecorded.append(predication)
        if self._strange and not self._changed():
            rest.answer = None
        elif not self.is_aside:
            self._settle_answer(rest)
        self._add_update(rest)

    def _gives_two_amounts(self, predication: Predication, slots: list[Slot]) -> bool:
        """One number cannot hold "10 mg in the morning and 5 mg at night", and no part of that is true alone."""
        numbers = {(slot.item, str(slot.value)) for slot in slots if slot.is_number}
        is_one = [each.value.count or 1 for each in predication.subjects] == [1]
        return self._things.are_measured and is_one and len(numbers) > len({item for item, _ in numbers})

    def _add_update(self, rest: Reading) -> None:
        members = [
            MemberUpdate(t.values, [], t.position, t.position is None, withdrawn=t.withdrawn) for t in self._changed()
        ]
        self.doubt_if(self.objects and not self.reply.has("also") and any(m.is_new for m in members), Doubt.CORRECTED)
        update = CollectionUpdate(self.item.name, members=members, corrects=self._corrects, left_out=self._strange)
        update.passed_over = self._is_inviting and self._things.are_unique and bool(self._last) and not members
        update.again = str(self._last[0][self.slots.key] or "") if update.passed_over else ""
        if members and rest.request is Request.OBJECT:
            rest.request = None
        if self._owner is not None and members:
            update.nested, update.members = self.slots.item.name, [MemberUpdate(parts=members, position=self._owner)]
        elif self.reply.has("done") and self.asked and self._owner is None and (members or self.part):
            # "A TV, and that's all" answers "anything else?" before it is asked.
            update.passed_over, rest.answer = True, Answer.NO
        self.finish(update, rest, naming={self.slots.key})

    def _taken_of(self, predication: Predication, values: list[Value]) -> list[Mention]:
        """A value that was given to no member is unread."""
        if predication in self._unrecorded:
            return []
        taken, kept = super()._taken_of(predication, values), str([*values, *self.recorded])
        return [each for each in taken if not (slot := self._amount_in(each)) or str(slot.value) in kept]

    def _amount_in(self, mention: Mention) -> Slot | None:
        slot = self.slots.of_term(mention) if mention.kind == "value" else None
        return slot if slot and self.slots.item.members[slot.item].type is ItemType.QUANTITY else None

    def drops(self, predication: Predication) -> bool:
        """What somebody else has, or once had, is not among the things that one has in doses or is prone to."""
        is_others = predication.clause.inert == "person" and bool(predication.clause.verb)
        is_over = self._things.are_measured and predication.has("past", "habit") and not self.recorded
        return (
            super().drops(predication)
            or is_over
            or (is_others and self._things.are_unique and not self.model.plan.subject)
        )

    def _in_question(self, rest: Reading) -> list[Slot]:
        """The answer for the member in question, which "so is the cat" gives to another."""
        if answer := self.answer_as_slot(rest):
            return [answer]
        recorded = [Slot(self.part.name, thing[self.part.name]) for thing in self._things.focus if self.part]
        return [slot for slot in recorded if slot.value is not None]

    def _changed(self) -> list[Thing]:
        return [t for t in self._things.all if (not t.withdrawn if t.position is None else t.values or t.withdrawn)]

    def _take(self, predication: Predication, slots: list[Slot], rest: Reading) -> None:
        if self.drops(predication):
            self.doubt_if(self._last, Doubt.HEDGED)
            return
        subjects = [each for each in predication.subjects if not self._details.is_yardstick(each)]
        self._account(predication, subjects)
        if not subjects and predication.has("remove"):
            subjects = [Mention(THING, Nominal(), at=predication.mentions[0].at)]
        if predication.clause.inert == "disclaimer":
            self._disown(subjects, slots)
            rest.answer = rest.answer if self.is_checking else None
        elif not subjects:
            self._describe(predication, [self._unnamed(predication, slots)], slots)
        elif not slots and self._is_only_a_noun(predication, subjects[0]):
            rest.answer = rest.answer or (Answer.YES if subjects[0].polarity else Answer.NO)
        else:
            if not slots and (
                slots := self._details.elided(predication, subjects[0], self._last_slots, self._corrects)
            ):
                # The yes of "yes for the TV" is not for the member in question.
                rest.answer = None if subjects[0].link == "in" and not self._last else rest.answer
            self._describe(predication, [self._resolve(predication, each, slots) for each in subjects], slots)

    def _account(self, predication: Predication, subjects: list[Mention]) -> None:
        """The "who" of "a dog who", the name after "called" and a word that describes a noun are harmless."""
        for mention in predication.mentions:
            before = self.reply.near(mention, -1, {"describing"})
            is_inside = mention.kind == "describing" and before.kind in (THING, NUMBER)
            if is_inside or "called" in (mention.kind, before.kind) or mention.value == "relative":
                self.use(mention)
        self.use(*subjects)
        self.account_for(predication, _HARMLESS)
        self.doubt_if(any(self._is_out_of_place(each) or each.value.unsure for each in subjects), Doubt.INFERRED)
        self.doubt_if(predication.has("fix", "ought") and not self.is_checking, Doubt.HEDGED)
        self.doubt_if(predication.clause.inert == "person", Doubt.WHOSE)
        is_past = Doubt.PAST in predication.clause.reasons or predication.clause.verb in ("was", "had")
        self.doubt_if(is_past and self._things.are_measured and not self._corrects, Doubt.INFERRED)

    def _is_out_of_place(self, subject: Mention) -> bool:
        """Whether a kind is a verb ("can you ring"), where somebody was ("I was on the phone"), or somebody else's."""
        if not (link := self.reply.near(subject, -1, {"filler"})).kind:
            return False
        before = self.reply.near(link, -1, {"filler", "verb"} if link.kind == "in" else {"filler"})
        if link.kind == "who" or (link.kind == "in" and before.kind in ("who", "who_is")):
            return bool(subject.value.head)
        return not self.model.plan.subject and (before.value, link.value) == ("third", "have")

    def _is_only_a_noun(self, predication: Predication, subject: Mention) -> bool:
        """ "No other pets" and "I have some pets" point at nothing. "No more beds" may leave room for other things."""
        nominal = subject.value
        if self.reply.near(subject, -1)[:2] == ("done", "else"):
            self.doubt_if(self._kind(nominal), Doubt.PARTIAL)
            return True
        points = nominal.count or nominal.every or nominal.rank is not None or nominal.determiner in ("the", "other")
        is_general = not (points or self._kind(nominal) or predication.has("remove"))
        return is_general and (nominal.plural or not subject.polarity) and len(predication.subjects) == 1

    def _kind(self, nominal: Nominal) -> str | None:
        slot = self.slots.of_term(nominal.head) if nominal.head else None
        return slot.value if slot and slot.is_kind else None

    def _resolve(self, predication: Predication, subject: Mention, slots: list[Slot]) -> list[Thing]:
        nominal, things, reply = subject.value, self._things, self.reply
        is_denied = subject.polarity is False or nominal.every in ("neither", "none")
        is_leaving = bool(predication.kinds & _REMOVING) or (is_denied and not slots)
        reference = Reference(nominal, self._kind(nominal), slots, is_leaving)
        if nominal.head and not self.slots.of_term(nominal.head):
            self.doubts.add(Doubt.SKIPPED)
            return []
        if reference.kind and self.slots.item.key and not self.slots.item.key.admits(reference.kind):
            self._strange.append(reference.kind)
            return [Thing()]
        if is_leaving:
            for thing in () if nominal.every and is_denied else things.existing(reference, True) or ():
                self._replace_or_withdraw(thing)
            return []
        if renamed := self._renamed(subject, reference):
            self.doubt_if(renamed.recorded.get(self.slots.key) not in (None, reference.kind), Doubt.CORRECTED)
            renamed.values[self.slots.key] = reference.kind
            return [renamed]
        is_counted = (reply.has("only") or reply.is_equated(subject)) and things.is_counted(reference)
        return things.find(reference, (self._corrects or is_counted) and not reply.has("also"))

    def _replace_or_withdraw(self, thing: Thing) -> None:
        """ "It was a phone, not a laptop" keeps what was said of the member, and changes its kind."""
        new = [other for other in self._last if other.position is None and other in self._things.all]
        is_instead = self._corrects and not self.reply.kinds & {"remove", "also"}
        if is_instead and len(new) == 1 and thing.position is not None:
            self._things.all.remove(new[0])
            thing.values |= new[0].values
            self.doubts.add(Doubt.CORRECTED)
        else:
            thing.withdrawn = True

    def _renamed(self, subject: Mention, reference: Reference) -> Thing | None:
        """What is given another kind in "the second one is a phone", "no, a laptop" or "a sofa, well a couch"."""
        reply, things = self.reply, self._things
        denies_one = any(each.kind == THING and not each.polarity for each in reply.mentions)
        if denies_one or reply.has("also") or not reference.names_one:
            return None
        if reply.near(subject, -1, ())[:2] == ("filler", "rather") and things.all:
            self.doubt_if(things.all[-1][self.slots.key] != reference.kind, Doubt.CORRECTED)
            return things.all[-1]
        if reference.nominal.determiner != "a" and things.of_kind(reference.kind):
            return None
        old = self._renamable(subject, reference)
        return old[0] if len(old) == 1 else None

    def _renamable(self, subject: Mention, reference: Reference) -> list[Thing]:
        is_equated = self.reply.is_equated(subject) or (self.reply.has("fix") and subject.link in ("in", "with"))
        if self._last:
            return self._last if is_equated else []
        is_meant = (self.objects and (is_equated or not self._is_inviting)) or (is_equated and self.part)
        return self._things.focus if is_meant and (reference.nominal.determiner == "a" or not reference.slots) else []

    def _unnamed(self, predication: Predication, slots: list[Slot]) -> list[Thing]:
        """Which member a detail is about when the predication does not say."""
        things = self._things
        if self._last or not slots:
            return things.group if predication.has("each") and things.group else self._last
        if self.objects and self._latest and slots[0].is_number:
            self.doubt_if(not self.is_checking or len(things.all) > 1, Doubt.CORRECTED)
            return self._latest
        if self._is_inviting and not self.objects and not self.slots.item.key:
            return [things.add(Reference(Nominal(), None, slots))]
        if several := things.several(slots, predication.has("each")):
            return several
        self.doubt_if((not self.part or predication.has("it", "plural")) and len(things.all) > 1, Doubt.WHICH)
        return things.focus or things.all[-1:]

    def _describe(self, predication: Predication, named: list[list[Thing]], slots: list[Slot]) -> None:
        everything = list(dict.fromkeys(thing for things in named for thing in things))
        self.doubt_if(slots and not everything and not predication.has("remove"), Doubt.WHICH)
        for item in dict.fromkeys(slot.item for slot in slots):
            own = [slot for slot in slots if slot.item == item]
            self._assign(self._sharing(predication, own, named[-1], everything), own, predication.has("respectively"))
        self._last, self._last_slots = named[-1] or self._last, slots
        self._things.group = everything if len(everything) > 1 else self._things.group

    def _sharing(
        self, predication: Predication, slots: list[Slot], last: list[Thing], everything: list[Thing]
    ) -> list[Thing]:
        """One number for several things is the last one's, or their total, unless it is said of each."""
        subjects = predication.subjects
        if predication.has("each") or any(subject.value.every for subject in subjects):
            return everything
        if slots[1:]:
            return last if len(slots) == len(last) else everything
        if self.slots.item.members[slots[0].item].type in (ItemType.QUANTITY, ItemType.DATE) and subjects[1:]:
            self.doubts.add(Doubt.WHICH)
            return everything[:1] if subjects[0].link == "in" else last
        if not slots[0].is_number:
            return everything if subjects and subjects[0].link == "in" else last
        self.doubt_if(subjects[1:] and subjects[-1].value.head, Doubt.WHICH)
        return [] if last[1:] else last

    def _assign(self, things: list[Thing], slots: list[Slot], in_order: bool) -> None:
        is_one_kind = len({thing[self.slots.key] for thing in things}) == 1 and self.reply.has(THING)
        shares = shared_out(slots, len(things), in_order or is_one_kind, self.doubts)
        for thing, share in zip(things, shares, strict=True):
            name, value = share[0][:2]
            is_agreed = all(slot.value == value for slot in share)
            if value and thing[name] and self.slots.item.members[name].type is ItemType.QUANTITY:
                value = in_unit_of(value if self._corrects else with_count(value, thing[name]), thing[name])
                self.doubt_if(value != share[0].value, Doubt.INFERRED)
            self.doubt_if(not is_agreed or thing.values.get(name, value) != value, Doubt.CONFLICT)
            if is_agreed:
                thing.values[name] = value

    def _disown(self, subjects: list[Mention], slots: list[Slot]) -> None:
        """What is disowned becomes unknown if it was recorded, and is otherwise still to be asked."""
        things = self._things
        references = [Reference(each.value, self._kind(each.value), [], True) for each in subjects]
        named = [thing for reference in references for thing in things.existing(reference, True) or ()]
        for thing in named if subjects else things.focus or things.all[-1:]:
            thing.values |= {slot.item: None for slot in slots if thing[slot.item] is not None}
            thing.withdrawn = bool(subjects) and not slots
        self.doubts.add(Doubt.CORRECTED)
        self._corrects = True

    def _settle_answer(self, rest: Reading) -> None:
        reply, changed = self.reply, self._changed()
        if self.is_checking:
            is_amended = rest.answer is Answer.NO and changed and reply.has("also")
            rest.answer = (
                None if is_amended else rest.answer or (Answer.YES if reply.has("done") and not changed else None)
            )
        elif self._is_inviting and not changed:
            closes = reply.has("done") or {"only", THING} <= reply.kinds
            rest.answer = Answer.NO if closes else None if any(self._said.values()) else rest.answer
            rest.answer_doubt = rest.answer_doubt or self.weighed()
        else:
            if not (self.objects and changed) and (answer := self.answer_as_slot(rest)):
                for thing in self._things.focus:
                    self.doubt_if(thing.values.setdefault(answer.item, answer.value) != answer.value, Doubt.CONFLICT)
            rest.answer = None
