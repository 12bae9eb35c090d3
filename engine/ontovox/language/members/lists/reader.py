"""Puts together the meaning of a reply about a collection of things."""

from collections.abc import Mapping, Sequence

from ontovox.language import doubts
from ontovox.language.chunks.nominals import MOST_MENTIONED
from ontovox.language.lexicon.turn_grammar import asked_member_item
from ontovox.language.lexicon.vocabulary import Vocabulary
from ontovox.language.members.entries import Entries
from ontovox.language.members.frame import Told
from ontovox.language.members.lists.bystanders import with_disclaimers, without_bystanders
from ontovox.language.members.lists.changes import Changes
from ontovox.language.members.lists.mentions import MENTION, MentionFinder
from ontovox.language.members.lists.numbers import Numbers
from ontovox.language.members.lists.opening import opening_answer
from ontovox.language.members.lists.remarks import Remarks
from ontovox.language.members.lists.roll import Roll
from ontovox.language.members.lists.words import DETAIL, KIND, for_list, heard
from ontovox.language.syntax.scan import HEADS
from ontovox.language.utterance import NUMBER, Phrase
from ontovox.linking import DomainModel
from ontovox.meaning import Answer, CollectionUpdate, Expectation, MemberUpdate, Move, Reading, Value
from ontovox.plan.items import Item, ItemType

_ELSEWHERE = frozenset({"item", "value", *HEADS})
_PARTING = frozenset({"comma", "stop", "and", "but"})
_AFTER_PRONOUN = _PARTING | {"in", "filler", "also", "every"}


class ListReader:
    def __init__(self, model: DomainModel, vocabulary: Vocabulary, expectation: Expectation, marked: list[str]) -> None:
        self._expectation = expectation
        self._vocabulary = vocabulary
        self._marked = marked
        self._item = model.items[expectation.collection]
        self._members: Sequence[Mapping[str, Value]] = expectation.members or []
        self._path = expectation.path or ()
        self._aside = expectation.path is None and expectation.move is not Move.REVIEW
        is_question = expectation.path is not None and expectation.move is not Move.CONFIRM
        self.asked = asked_member_item(model, expectation) if is_question else None
        self._match = heard(model, vocabulary, self._item, self.asked, [word.replace("'", "") for word in marked])
        self.entries = Entries(model, vocabulary, self._item, expectation.tolerance)
        self._owner: int | None = None
        """The member whose own collection the reply is about, if it is about one."""
        self.phrases = [for_list(phrase, self.entries, vocabulary) for phrase in self._match.phrases]
        nested = self._item.members[str(self._path[1])] if self._path else None
        if nested and nested.members and not any(phrase.kind == KIND for phrase in self.phrases):
            self._owner, self._path = int(self._path[0]), self._path[2:]
            self._members = self._members[self._owner].get(nested.name) or []
            self.entries = Entries(model, vocabulary, nested, expectation.tolerance)
            self.phrases = [for_list(phrase, self.entries, vocabulary) for phrase in self._match.phrases]
        elif nested and nested.members:
            self.asked = None
        self.other_words: list[str] = []
        self.others_doubt = ""

    def read(self, reading: Reading) -> CollectionUpdate:
        expectation, entries, words = self._expectation, self.entries, self._match.words
        inviting, checking = self.asked is entries.item, expectation.move in (Move.CONFIRM, Move.REVIEW)
        part = None if inviting else self.asked
        own = with_disclaimers(self._with_pronouns(self._without_others(), part))
        latest, last_told = self._latest()
        recounts = not last_told and len(self._members) > 1 and any(p.kind in ("no", "fix") for p in own[:1])
        phrases = MentionFinder(entries, own, self._marked, recounts or (inviting and not self._members)).joined()
        if sum(phrase.value.count or 1 for phrase in phrases if phrase.kind == MENTION) > MOST_MENTIONED:
            return CollectionUpdate(self._item.name)
        phrases = without_bystanders(phrases, words, part)
        opening = opening_answer([] if self._aside else phrases, checking, part)
        phrases = phrases[opening.length :]
        objects = opening.objects and not any(phrase.kind == MENTION for phrase in phrases)
        likely = [last_told, part] if objects and last_told else [part, last_told if checking else None]
        remarks = Remarks(entries, Numbers(entries, self._vocabulary, phrases, words), phrases, words, likely)
        if self._aside:
            taken = {at for phrase in (*remarks.taken, *self._changing(own)) for at in range(phrase.start, phrase.end)}
            self.other_words = [word for at, word in enumerate(words) if at not in taken]
        focus = int(self._path[0]) if self._path else getattr(self._members, "focus", None)
        roll = Roll(entries.something.item, self._members, focus, inviting)
        changes = Changes(roll, remarks, entries, part, inviting, checking, opening.objects, self._aside)
        answer = opening.answer
        if remarks.disowns and answer is not Answer.YES:
            # The no of "no, I never said that" objects, and answers no question.
            answer = Answer.NO if checking else None
        changes.make(answer, latest)
        sketches = [sketch for sketch in roll.sketches if self._says_something(sketch)]
        news = CollectionUpdate(
            self._item.name, corrects=changes.corrects, has_numbers=bool(remarks.taken), members=sketches
        )
        news.doubt = opening.doubt or remarks.doubt or roll.doubt or (doubts.REPAIRED if self._match.guessed else "")
        if (remarks.taken or part) and not checking and any(phrase.value == "ought" for phrase in own):
            news.doubt = news.doubt or doubts.HEDGED
        if self._aside and self.phrases[0].kind == "no" and any(sketch.position is not None for sketch in sketches):
            self.others_doubt = doubts.CORRECTED
        closes = any(phrase.kind == "done" for phrase in own) and not (checking or self._aside)
        if checking:
            reading.answer = None if answer is Answer.NO and sketches and remarks.adds else answer
        elif sketches or part:
            news.passed_over = closes and self._owner is None
            reading.answer = Answer.NO if news.passed_over else None
        elif inviting:
            reading.answer = changes.answer_to_more(answer)
        if self._owner is not None and sketches:
            news.nested, news.members = entries.item.name, [MemberUpdate(parts=sketches, position=self._owner)]
        return news

    def _with_pronouns(self, phrases: list[Phrase], part: Item | None) -> list[Phrase]:
        """The "one" of "I have one for the TV" is what was asked about, and no number."""
        if not (part and part.type is ItemType.FINDING):
            return phrases
        return [
            phrase._replace(kind=DETAIL, value=Told(part.name, True))
            if self._marked[phrase.start : phrase.end] == ["one"]
            and [before.value for before in phrases[:at][-1:]] == ["have"]
            and all(after.kind in _AFTER_PRONOUN for after in phrases[at + 1 : at + 2])
            else phrase
            for at, phrase in enumerate(phrases)
        ]

    @staticmethod
    def _changing(phrases: list[Phrase]) -> list[Phrase]:
        """The "remove" of "remove the sofa" does not also take back the last answer."""
        return [phrase for phrase in phrases if phrase.kind in ("remove", "off", "wrong") or phrase.value == "undo"]

    @staticmethod
    def _says_something(sketch: MemberUpdate) -> bool:
        return not sketch.withdrawn if sketch.position is None else bool(sketch.values) or sketch.withdrawn

    def _latest(self) -> tuple[int | None, Item | None]:
        """The member last given a number, and its item: what "no, 600" corrects."""
        parts = self.entries.item.members
        numbers = [
            (source.turn, position, name)
            for position, member in enumerate(self._members)
            for name, source in getattr(member, "sources", {}).items()
            if parts[name].is_numeric
        ]
        _, position, name = max(numbers, default=(0, None, ""))
        return position, parts.get(name)

    def _without_others(self) -> list[Phrase]:
        """Set aside the clauses that name some other item of the plan, and no member."""
        clauses: list[list[Phrase]] = [[]]
        for phrase in self.phrases:
            clauses += [[]] * (phrase.kind in _PARTING)
            clauses[-1] = [*clauses[-1], phrase]
        kept = []
        for position, clause in enumerate(clauses):
            kinds = {phrase.kind for phrase in clause}
            answers = self._aside and not position and (NUMBER in kinds or not kinds.isdisjoint(("yes", "no")))
            if kinds.isdisjoint((KIND, DETAIL)) and (answers or not kinds.isdisjoint(_ELSEWHERE)):
                self.other_words += self._match.words[clause[0].start : clause[-1].end]
            else:
                kept += clause
        return kept
