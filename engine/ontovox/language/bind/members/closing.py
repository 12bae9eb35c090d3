"""The yes or no that a reply about a family gives, in so many words or by what it says: "just my mum"."""

from itertools import takewhile

from ontovox.doubts import Doubt
from ontovox.language.bind.members.binder import HARMLESS, MemberBinder
from ontovox.language.bind.members.kinship import People
from ontovox.language.bind.members.record import Record
from ontovox.language.utterance import HEADS, NUMBER, PEOPLE, SIDED, SKIPPED
from ontovox.meaning import Answer, Move, Reading

_AROUND_THE_ONLY = HARMLESS | {PEOPLE, "nobody", "nope", "one", "not", "of_them", "so", NUMBER}
_ONLY_NOBODY = frozenset({"nobody", "and", "filler", "stop"})

_TELLING_OF_SOMEBODY = SIDED | HEADS | {"but", "hedge", "think", "likewise", "also", "place", "yes"}
_EXPLAINING = frozenset({SKIPPED, "describing", "not_blood", "quality", "death"})


class Closing:
    def __init__(self, binder: MemberBinder, people: People, record: Record, corrects: bool) -> None:
        self._binder, self._reply, self._people, self._record = binder, binder.reply, people, record
        self.changes_record = any(record.differs(person, corrects) for person in (*people.all, people.speaker))

    def to_identity(self, answer: Answer | None) -> Answer | None:
        """To "is this the same one?", "not her" is a no, and takes nobody back."""
        reply, person = self._reply, self._people.at(0)
        if person.withdrawn and not reply.kinds & {"quality", "finding", "remove"}:
            person.withdrawn, answer = False, answer or Answer.NO
        if reply.has("another") or any(each.is_new and each.only_named for each in self._people.all):
            return Answer.NO
        return answer or (Answer.YES if reply.has("same") else None)

    def to_check(self, answer: Answer | None) -> Answer | None:
        """A yes settles nothing if it comes with a change. The no of "no, she was 50, and my aunt" is to a detail."""
        reply = self._reply
        if reply.has("done") and not reply.kinds & {"no", "but"}:
            answer = answer or Answer.YES
        if self._binder.expectation.move is not Move.CONFIRM:
            return answer
        if reply.has("nobody", "else") and reply.kinds <= _ONLY_NOBODY:
            # Like "that's all", "no one else" takes for granted those who were said back.
            return Answer.YES
        amends_and_adds = len({person.position is None for person in self._people.all if person.slots}) == 2
        return None if (self.changes_record if answer is Answer.YES else amends_and_adds) else answer

    def to_more(self, rest: Reading, is_all_denied: bool) -> Answer | None:
        binder, reply, answer = self._binder, self._reply, rest.answer
        if self._knows_nothing():
            self._people.all[:] = [person for person in self._people.all if person.is_unaffected]
            rest.answer_doubt = Doubt.INFERRED
            return Answer.UNKNOWN
        if reply.has("not_blood") and not reply.has(PEOPLE) and answer is not Answer.YES:
            # Someone who is no blood kin of their own family is unlikely to know about those who are.
            binder.doubts.add(Doubt.INFERRED)
            binder.claimed += reply.predications
            return Answer.UNKNOWN
        limits = reply.has("only") or {"nobody", "but"} <= reply.kinds
        if limits and reply.kinds <= _AROUND_THE_ONLY and not reply.has("verb", "had", "have") and binder.recorded:
            binder.claimed += reply.predications
            rest.answer_doubt = ""
            return self._by_limit(answer)
        return None if self._tells_of_somebody(answer, is_all_denied) else self._as_said(rest, limits, is_all_denied)

    def _knows_nothing(self) -> bool:
        """ "I don't know, my dad left when I was small": those who are named only explain why."""
        reply, people = self._reply, self._people.all
        opening = takewhile(lambda each: not any(m.value.steps for m in each.subjects), reply.predications)
        if not any(each.clause.unknown for each in opening) or not reply.kinds.isdisjoint(_TELLING_OF_SOMEBODY):
            return False
        return not reply.kinds.isdisjoint(_EXPLAINING) and not any(person.slots for person in people)

    def _as_said(self, rest: Reading, limits: bool, is_all_denied: bool) -> Answer | None:
        reply, people, answer = self._reply, self._people.all, rest.answer
        if answer is Answer.NO and reply.has("filler", "now", "earlier"):
            # "No one recently" leaves room for somebody.
            rest.answer_doubt = rest.answer_doubt or Doubt.PARTIAL
        if answer is Answer.YES and rest.answer_doubt and reply.has("done"):
            # A yes that was only guessed at gives way to "that's all".
            return Answer.NO
        is_only_speaker = limits and not people and bool(self._people.speaker.slots)
        return answer or (Answer.NO if reply.has("done") or is_all_denied or is_only_speaker else None)

    def _tells_of_somebody(self, answer: Answer | None, is_all_denied: bool) -> bool:
        """Those who are unaffected only bear out a no that was said of the whole family."""
        people, reply = self._people.all, self._reply
        if any(person.is_unaffected for person in people) and (is_all_denied or self._denies_all(answer)):
            self._binder.doubts.add(Doubt.INFERRED)
            people = [person for person in people if not person.is_unaffected]
        names_side = any(each.kind in SIDED and each.value != "both" for each in reply.mentions)
        return names_side or self.changes_record or any(person.position is None for person in people)

    def _denies_all(self, answer: Answer | None) -> bool:
        """A no after somebody's name may be about them alone."""
        opening = takewhile(lambda predication: not predication.subjects, self._reply.predications)
        return answer is Answer.NO and (self._reply.has("nobody") or any(each.clause.answer for each in opening))

    def _by_limit(self, answer: Answer | None) -> Answer | None:
        """ "Just my mum" says that there is nobody else, and "not just my mum" that there is."""
        binder, reply, people = self._binder, self._reply, self._people.all
        if any(self._record.position_of(person) is None for person in people):
            return None
        binder.doubt_if(len(people) != len(binder.recorded) or reply.has("not"), Doubt.INFERRED)
        people.clear()
        # "She was the only one", but not "she was only one".
        if any(each.kind == "one" and reply.near(each, -1, {"only"}).kind != "the" for each in reply.mentions):
            return None
        return Answer.YES if reply.has("not") else answer or Answer.NO
