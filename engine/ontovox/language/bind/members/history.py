"""Gives what each predication says to the relatives it is about, or to the speaker."""

from itertools import pairwise

from ontovox.doubts import Doubt
from ontovox.language.bind.members.binder import HARMLESS, MemberBinder
from ontovox.language.bind.members.conditions import Describer, Description
from ontovox.language.bind.members.inherited import InheritedFindings
from ontovox.language.bind.members.kinship import People, Person
from ontovox.language.bind.members.matters import Matters
from ontovox.language.bind.members.predications import Predication, shared_out
from ontovox.language.bind.members.slots import Slot
from ontovox.language.bind.members.speaker import Speaker
from ontovox.language.bind.members.topics import Topics
from ontovox.language.bind.members.wordings import are_plain_subjects
from ontovox.language.utterance import HEADS, NUMBER, PEOPLE, SIDED
from ontovox.meaning import Move

_HARMLESS = HARMLESS | {"so", "pronoun", "seen", "another", "both", "of_them", "side", "uncounted", "death", "detail"}
_HARMLESS |= {"same", "nobody", "nope", "tells", "one"}
_AROUND_AN_ANSWER = HARMLESS - {"in"} | {NUMBER}
_IN_A_DENIAL = HARMLESS - {"but", "with"} | {"trouble", "not", "none", "describing"}
_IN_A_CONTRAST = frozenset({PEOPLE, "not", "but", "comma", "stop", "filler"})


class History:
    def __init__(
        self,
        binder: MemberBinder,
        people: People,
        topics: Topics,
        matters: Matters,
        inherited: InheritedFindings,
        speaker: Speaker,
    ) -> None:
        self._binder, self._people, self._topics, self._matters = binder, people, topics, matters
        self._inherited, self._speaker, self._describer = inherited, speaker, Describer(binder)
        self._antecedent: list[Slot] = []
        """The kinds last told of, which are the "it" of "my aunt had it too"."""
        self._has_named = False
        self._described: dict[Predication, Description] = {}
        self._orphans: list[tuple[Predication, Description]] = []
        self.unowned: list[Slot] = []
        """What was said of nobody in particular."""
        self.is_all_denied = False
        self.spoken_of: dict[Predication, list[Person]] = {}
        """Whom each predication is about, whether or not it tells of an entry."""
        self.told_of: dict[Predication, list[Person]] = {}
        self.outcomes: list[Predication] = []

    def read(self) -> None:
        for predication in self._binder.reply.predications:
            if predication.may_be_claimed and not (self._doubts_a_name(predication) or self._answers(predication)):
                self._take(predication)
            elif self._has_named and self._is_an_outcome(predication):
                self.outcomes.append(predication)
                self._binder.claimed.append(predication)
                self._binder.doubts.add(Doubt.CONFLICT)
        for predication, description in self._orphans:
            self._settle_orphan(predication, description)
        for person in self._people.all:
            if person.slots and person.position is None and not any(s.is_kind or s.denied for s in person.slots):
                self._settle_kindless(person)

    def _is_an_outcome(self, predication: Predication) -> bool:
        """The last word of "my mum had gout and a test, but it was negative" is no answer to the question."""
        binder = self._binder
        if not (binder.is_aside and predication.clause.answer and predication.says("outcome")):
            return False
        is_predicate = binder.reply.near(predication.mentions[0], -1).kind in ("verb", "it_is", "skipped")
        return is_predicate and any(person.kinds for person in self._topics.current)

    def _doubts_a_name(self, predication: Predication) -> bool:
        """In "my mum, but I'm not sure", she is still the answer."""
        return predication.only_doubts and self._has_named and any(each.only_named for each in self._topics.current)

    def _answers(self, predication: Predication) -> bool:
        """The 37 of "I'm 37 and I have asthma" is the number that was asked for, and not when that began."""
        binder = self._binder
        is_bare = predication.kinds <= _AROUND_AN_ANSWER and not predication.has("verb", "was", "onset", "had")
        return binder.is_aside and binder.reply.awaits_number and is_bare and not binder.claimed

    def _settle_kindless(self, person: Person) -> None:
        """In "when my sister was 12" the number only dates what somebody else had."""
        is_dating = any(each.kind == "so" and "another_time" in each.classes for each in self._binder.reply.mentions)
        is_of_another = is_dating and any(other.kinds for other in self._people.all)
        person.slots = [] if is_of_another else person.implied + person.slots
        self._binder.doubts.add(Doubt.INFERRED)

    def _take(self, predication: Predication) -> None:
        binder = self._binder
        named = self._topics.follow(predication)
        if named is None:
            binder.doubts.add(Doubt.WHOSE)
            self._claim(predication)
            return
        self._has_named |= bool(predication.subjects)
        is_of_relative = self._has_named and any(person is not self._people.speaker for person in named)
        findings = self._inherited.named_in(predication, is_of_relative)
        description = self._described[predication] = self._describer.describe(predication)
        is_of_speaker = not named and self._speaker.is_subject(predication)
        if not findings:
            self._matters.follow(predication, description, named or self._in_mind(predication, is_of_speaker))
        if self._matters.is_elsewhere and not named:
            self._topics.forget_side()
        if is_of_speaker:
            if self._tells_own(predication, description):
                named = self._topics.current = [self._people.speaker]
            elif not findings and self._leave_to_subject(predication, description):
                self.spoken_of[predication] = [self._people.speaker, *self._topics.current]
                return
        people = named or ([] if self._is_of_nobody(predication, description) else self._topics.current)
        self.spoken_of[predication] = list(people)
        if self._inherited.take(predication, findings, people, has_kind=bool(description.kinds)):
            self._claim(predication)
        else:
            self._tell(predication, description, people, is_named=bool(named))

    def _in_mind(self, predication: Predication, is_of_speaker: bool) -> list[Person]:
        is_of_family = self._described[predication].is_other_matter and self._speaker.is_of_family(predication)
        return [] if is_of_speaker or is_of_family else self._topics.current

    def _tell(self, predication: Predication, description: Description, people: list[Person], is_named: bool) -> None:
        binder = self._binder
        if binder.drops(predication):
            self._antecedent = description.kinds or self._antecedent
            self._pass_over(predication, people, is_claimed=is_named or bool(description.slots))
        elif people and (is_named or not self._denies_any(predication, description)):
            self._predicate(predication, description, people)
        elif description.slots:
            self._orphans.append((predication, description))
        elif predication.kinds & SIDED and not binder.is_aside:
            self._claim(predication)
        elif self._denies_all_trouble(predication):
            self.is_all_denied = True
            self._claim(predication)

    def _denies_all_trouble(self, predication: Predication) -> bool:
        """ "No health problems", when anybody with one was asked for."""
        troubles = [each.polarity for each in predication.mentions if each.kind == "trouble"]
        return troubles == [False] and predication.kinds <= _IN_A_DENIAL and self._binder.asked is self._binder.item

    def _is_of_nobody(self, predication: Predication, description: Description) -> bool:
        """What "runs in the family" is not thereby had by whoever was last spoken of."""
        if not (self._has_named and description.kinds):
            return False
        is_general = self._speaker.is_of_family(predication) or predication.clause.subject == "there"
        had = {kind.value for person in self._topics.current for kind in person.kinds}
        is_described = any(person.is_unaffected for person in self._topics.current)
        is_another = bool(had - {None}) and any(kind.value not in {*had, None} for kind in description.kinds)
        return is_general and (is_described or is_another)

    def _claim(self, predication: Predication) -> None:
        """A denial has one reading only until somebody has been named, or where it is just "not my mum"."""
        self._binder.claimed.append(predication)
        is_plain = predication not in self._described or self._described[predication].is_plain
        self._binder.doubt_if(not is_plain or self._has_other_reading(predication), Doubt.INFERRED)
        is_denial = (not self._has_named and predication.clause.negative) or predication.kinds <= _IN_A_CONTRAST
        self._binder.account_for(predication, _HARMLESS | {"not", "none", "deny"} if is_denial else _HARMLESS)

    def _has_other_reading(self, predication: Predication) -> bool:
        """ "Before she was 40", "when she had me", "my mum has it in her family"."""
        others = {("verb", "speaker"), *((kind, "family") for kind in HEADS if self._has_named)}
        fillers = ((one.kind, other.value) for one, other in pairwise(predication.mentions) if other.kind == "filler")
        is_limit = any(each.kind == "so" and "not_an_age" in each.classes for each in predication.mentions)
        return is_limit or not others.isdisjoint(fillers)

    def _pass_over(self, predication: Predication, people: list[Person], is_claimed: bool) -> None:
        for person in people:
            person.only_named = False
        if is_claimed:
            self._binder.claimed.append(predication)
            self._binder.doubts.add(Doubt.HEDGED)

    # The speaker

    def _tells_own(self, predication: Predication, description: Description) -> bool:
        """Whether the speaker says that they have had something, or when."""
        binder, speaker, own = self._binder, self._speaker, self._people.speaker
        is_topic = own in self._topics.current
        if not speaker.may_tell(predication):
            return False
        if description.kinds:
            return speaker.has_had(predication, description, is_topic or own.position is not None)
        if predication.has("uncounted", "speaker") and self._topics.current:
            return is_topic
        if description.slots:
            is_dated = predication.has("verb", "onset") or description.refers_back or self._names_a_kind()
            return is_dated or is_topic or own.position is not None or speaker.is_invited
        is_asked = binder.asked is not None and binder.asked.is_family and bool(predication.kinds & {"it", "also"})
        return description.refers_back and not predication.clause.negative and bool(self._antecedent or is_asked)

    def _names_a_kind(self) -> bool:
        slots = (self._binder.slots.of_term(each) for each in self._binder.reply.mentions if each.kind in HEADS)
        return any(slot and slot.is_kind for slot in slots)

    def _leave_to_subject(self, predication: Predication, description: Description) -> bool:
        """What the speaker says of themselves, if it is no entry of theirs, is for the other binders."""
        if predication.has("uncounted", "speaker") or self._speaker.is_of_family(predication):
            return False
        self._binder.used -= {mention.at for mention in predication.mentions}
        if description.slots:
            self._topics.current = []
        if any(not kind.denied and not kind.source for kind in description.kinds):
            self._binder.claimed.append(predication)
        return True

    # What is said of somebody

    def _denies_any(self, predication: Predication, description: Description) -> bool:
        """ "No, no other illness" says nothing of the relative last spoken of."""
        is_general = [(slot.value, slot.denied) for slot in description.slots] == [(None, True)]
        return is_general and not (self._has_named or predication.has("it"))

    def _predicate(self, predication: Predication, description: Description, people: list[Person]) -> None:
        binder = self._binder
        slots = (
            [] if predication.has("uncounted", "speaker") and self._people.speaker not in people else description.slots
        )
        is_used = any(mention.at in binder.used for mention in predication.mentions)
        if description.cancels or self._denies(predication, slots):
            if people == [self._people.speaker] and people[0].position is None and not people[0].kinds:
                # "Not me" answers the question.
                return
            self._withdraw(people, description.cancels)
        elif not (slots or is_used or self._has_named):
            # A short answer, such as "she did", is read as any other is.
            return
        elif not self._give(predication, description, slots, people) and binder.is_aside:
            self._pass_over(predication, people, is_claimed=any(person.slots for person in people))
            return
        self._claim(predication)

    def _denies(self, predication: Predication, slots: list[Slot]) -> bool:
        """Whether it says that somebody has had nothing, or does not belong."""
        is_subject_denied = any(subject.polarity is False for subject in predication.subjects)
        if predication.clause.inert == "disclaimer":
            return bool(slots or predication.subjects)
        if any(slot.value or not (slot.denied and slot.is_kind) for slot in slots):
            return is_subject_denied and not any(slot.denied for slot in slots)
        self._binder.use(*(each for each in predication.mentions if each.kind == "remove"))
        has_it = self._has_named or (predication.has("it") and predication.has("verb", "had", "have"))
        is_negated = predication.has("not") and predication.refers_back and has_it
        return bool(slots) or is_subject_denied or is_negated or predication.has("remove")

    def _withdraw(self, people: list[Person], cancels: bool) -> None:
        for person in people:
            person.only_named = False
            self._binder.doubt_if(person.kinds, Doubt.CONFLICT)
            if cancels and person.kinds:
                del person.slots[person.slots.index(person.kinds[-1]) :]
            person.withdrawn, person.is_cleared = not person.kinds, cancels

    def _give(
        self, predication: Predication, description: Description, slots: list[Slot], people: list[Person]
    ) -> bool:
        """Whether anything was said of them."""
        binder, is_with_speaker = self._binder, self._people.speaker in people
        if (predication.subjects or is_with_speaker) and not self._matters.is_elsewhere:
            slots = self._adopt_orphan(predication) + slots
        if not any(person.kinds or person.position is not None for person in people):
            slots = self._as_first_entry(predication, description, slots, people)
        kinds = [slot for slot in slots if slot.is_kind and not slot.denied]
        self._antecedent = [kind for kind in kinds if kind.value] or kinds or self._antecedent
        self._doubt_kinds(predication, kinds, people)
        if is_with_speaker and people[1:]:
            # Each is asked their own age.
            binder.doubts.add(Doubt.WHOSE)
            slots = kinds
        self._share(predication, slots, people, description.says_more)
        self.told_of[predication] = people
        return bool(slots)

    def _doubt_kinds(self, predication: Predication, kinds: list[Slot], people: list[Person]) -> None:
        binder, description = self._binder, self._described[predication]
        is_implied = kinds and not description.kinds
        binder.doubt_if(description.is_other_matter, Doubt.SKIPPED)
        binder.doubt_if(is_implied and (predication.has_chatter or self._people.speaker in people), Doubt.INFERRED)
        binder.doubt_if(not are_plain_subjects(binder.reply, predication.subjects), Doubt.WHOSE)
        binder.doubt_if(predication.has("it") and _is_another_kind(kinds, people[0]), Doubt.CONFLICT)

    def _share(self, predication: Predication, slots: list[Slot], people: list[Person], says_more: bool) -> None:
        in_order, doubts = predication.has("respectively"), self._binder.doubts
        if people[1:] and not in_order and any(type(slot.value) is int for slot in slots):
            doubts.add(Doubt.WHICH)
        is_told_afresh = predication.clause.opener != "relative" and any(s.is_kind and not s.denied for s in slots)
        for person, share in zip(people, shared_out(slots, len(people), in_order, doubts), strict=True):
            person.slots += share
            person.withdrawn &= not is_told_afresh
            person.only_named &= not (share or says_more)

    def _as_first_entry(
        self, predication: Predication, description: Description, slots: list[Slot], people: list[Person]
    ) -> list[Slot]:
        """With no kind named, it is the last that was, or else the one that the question is about."""
        refers_back = description.refers_back
        if any(slot.is_kind for slot in slots):
            is_apart = predication.has("verb", "had", "have") and predication.clause.opener != "so"
            return slots if is_apart or not all(slot.is_kind for slot in slots) else slots + people[0].beside
        slots = [slot for slot in slots if not slot.denied]
        if description.is_other_matter and not refers_back:
            people[0].beside = slots
            return []
        if self._antecedent and refers_back:
            return [kind._replace(fragment=-1) for kind in self._antecedent] + slots
        for person in people:
            person.implied = [] if person.is_described else self._antecedent
        return self._of_the_question(slots, refers_back)

    def _of_the_question(self, slots: list[Slot], refers_back: bool) -> list[Slot]:
        """ "My mum had it" tells of an entry only if that is what was asked about."""
        binder = self._binder
        if binder.is_aside and not self._speaker.is_invited:
            return slots if self._names_a_kind() else []
        binder.doubt_if(binder.is_aside and refers_back, Doubt.INFERRED)
        only_renames = not slots and (binder.is_checking or binder.objects or binder.reply.has("not"))
        return [binder.slots.anything, *slots] if refers_back and not only_renames else slots

    # What is said of nobody

    def _adopt_orphan(self, predication: Predication) -> list[Slot]:
        """ "Asthma: my grandmother", "at 33 my daughter had"."""
        if not self._orphans:
            return []
        orphan, description = self._orphans[-1]
        if description.kinds:
            leads = not any(self._binder.slots.of_term(each) for each in predication.mentions if each.kind in HEADS)
        else:
            leads = predication.clause.opener != "stop" and bool(orphan.kinds & {"in", "aged", "uncounted"})
        is_the_speakers = orphan.has("uncounted", "speaker") and predication.subjects
        if not leads or is_the_speakers or any(slot.denied for slot in description.slots):
            return []
        self._claim(self._orphans.pop()[0])
        fragment = max(mention.fragment for mention in predication.mentions)
        return [slot._replace(fragment=fragment) for slot in description.slots]

    def _settle_orphan(self, predication: Predication, description: Description) -> None:
        binder, slots = self._binder, description.slots
        is_asked = not binder.is_aside and binder.expectation.move is not Move.REVIEW
        if binder.is_aside and self._speaker.goes_unsaid(predication, slots):
            self._people.speaker.slots += slots
            binder.doubt_if(not self._speaker.is_invited, Doubt.WHOSE)
            self._claim(predication)
        elif is_asked or any(not kind.denied for kind in description.kinds):
            particular = [slot for slot in slots if slot.value or slot.source or not slot.denied]
            self.is_all_denied |= not particular
            self.unowned += [] if predication.clause.inert else particular
            if any(not kind.denied for kind in description.kinds) and any(each.kinds for each in self._people.all):
                binder.used -= {mention.at for mention in predication.mentions}
            self._claim(predication)
        elif not binder.is_aside and predication.has("verb", "was", "onset"):
            binder.claimed.append(predication)


def _is_another_kind(kinds: list[Slot], person: Person) -> bool:
    """ "Then it was in her lungs" may tell where the first had spread to."""
    earlier = {kind.value for kind in person.kinds} - {None}
    return bool(earlier) and any(kind.value and kind.value not in earlier for kind in kinds)
