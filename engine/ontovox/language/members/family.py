"""Puts together the meaning of a reply about a family."""

from itertools import pairwise, takewhile

from ontovox.language import doubts
from ontovox.language.chunks.nominals import MOST_MENTIONED, PEOPLE
from ontovox.language.lexicon.matching import Match
from ontovox.language.lexicon.turn_grammar import asked_member_item
from ontovox.language.lexicon.vocabulary import Vocabulary
from ontovox.language.members.afterthoughts import Afterthoughts
from ontovox.language.members.cast import Cast, Person
from ontovox.language.members.closing import agrees_to_all, called_the_only, not_the_only
from ontovox.language.members.entries import Entries
from ontovox.language.members.frame import Frame
from ontovox.language.members.hearing import family_phrases
from ontovox.language.members.narrative import follow
from ontovox.language.members.outline import BESIDE_NO, BESIDE_YES, DENYING, LINKING, QUIET, SIDED, Outline
from ontovox.language.members.own_words import words_for
from ontovox.language.members.read_back import is_anyones
from ontovox.language.members.story import Story
from ontovox.language.members.substitutions import Substitutions
from ontovox.language.utterance import NUMBER, Phrase
from ontovox.linking import DomainModel
from ontovox.meaning import Answer, CollectionUpdate, Expectation, MemberUpdate, Move, Reading, Request
from ontovox.plan.items import Item, ItemType
from ontovox.plan.kinship import SIDES
from ontovox.plan.members import RELATION, SEX, SIDE, Member

_ANSWERS = {
    "yes": Answer.YES,
    "no": Answer.NO,
    "nope": Answer.NO,
    "none": Answer.NO,
    "nobody": Answer.NO,
    "done": Answer.NO,
}
_CHECKED = {"ok": Answer.YES, "wrong": Answer.NO, "same": Answer.YES, "another": Answer.NO}
_LIMITING = frozenset({NUMBER, "death", "now", "describing", "quality", "ago", "but", "adjective", "lineage"})
_BESIDE_A_DETAIL = frozenset({"both", "next_one", "first_one", "quality", "lineage", "side", "ago"})
_BESIDE_SOMEBODY = frozenset({NUMBER, "but", "unknown", "detail", "aged", "ago", "now"})
_OTHERS = frozenset({PEOPLE, "stop", "person", "pronoun", "it", "it_is"})


def _mentions_answer(phrases: list[Phrase]) -> bool:
    """Whether the first yes or no is only spoken of, as in "what if nobody has" and "that's not a no"."""
    first = next((at for at, phrase in enumerate(phrases) if phrase.kind in _ANSWERS), 0)
    leading = takewhile(lambda phrase: phrase.kind not in ("comma", "stop", "colon", "but"), reversed(phrases[:first]))
    kinds = [phrase.kind for phrase in leading if phrase.kind != "filler" and phrase.value != "verb"]
    return "if" in kinds or kinds[:1] in (["not"], ["wrong"], ["unknown"]) or kinds[:2] == ["a", "not"]


def _is_adopted(said: list[Phrase]) -> bool:
    """Someone who is no blood kin of their own family is unlikely to know about those who are."""
    marks = [phrase for phrase in said if phrase.kind != "verb"]
    return any(one.value == "first" and other.kind == "not_blood" for one, other in pairwise(marks))


def _amends_and_adds(news: CollectionUpdate) -> bool:
    """The no of "no, she was 50, and my aunt had it too" is to a detail, and leaves her in the list."""
    return {sketch.position is None for sketch in news.members} == {True, False}


class FamilyReader:
    def __init__(
        self, model: DomainModel, vocabulary: Vocabulary, expectation: Expectation, match: Match, marked: list[str]
    ) -> None:
        self._model = model
        self._vocabulary = vocabulary
        self._expectation = expectation
        self._match = match
        self._item = model.items[expectation.collection]
        asked = asked_member_item(model, expectation)
        self.asked = asked if asked is not self._item and expectation.move is not Move.CONFIRM else None
        self._identifying = expectation.move is Move.CLARIFY and not self.asked and expectation.path is not None
        if self._identifying:
            # The reply is about the person just described, who is not yet among the members.
            self._expectation = expectation._replace(members=[Member()])
        nested = [part for part in self._item.members.values() if part.members]
        inside = [part for part in nested if self.asked and self.asked.path.startswith(part.path)]
        self._nested = next(iter(inside or nested), None)
        self.entries = Entries(model, vocabulary, self._nested or self._item, expectation.tolerance)
        asks_sex = bool(self.asked and self.asked.name == SEX)
        phrases = family_phrases(model, vocabulary, self._item, match, marked, asks_sex)
        self.other_words: list[str] = []
        self.others_doubt = ""
        self._aside = expectation.path is None and expectation.move is not Move.REVIEW
        """Whether the members come up in answer to a question about something else."""
        if expectation.move is Move.REVIEW and is_anyones(Outline(phrases, match.words), expectation):
            self.other_words, self.others_doubt, phrases = list(match.words), doubts.WHICH, []
        self.phrases = self._without_others(phrases) if phrases else []
        self._outline = Outline(self.phrases, match.words)

    def read(self, reading: Reading) -> CollectionUpdate:
        if sum(phrase.value.count for phrase in self.phrases if phrase.kind == PEOPLE) > MOST_MENTIONED:
            return CollectionUpdate(self._item.name)
        expectation, members = self._expectation, self._expectation.members or []
        news = CollectionUpdate(self._item.name, self._nested.name if self._nested else "")
        news.corrects = expectation.move in (Move.CONFIRM, Move.REVIEW)
        afterthoughts = Afterthoughts(expectation, self.entries, self._outline, self.asked)
        may_go_back = bool(members and self._nested) and not (self._aside or self._identifying)
        if may_go_back and (self._take_whole(reading, news) or afterthoughts.take_pointer(news)):
            return news
        cast = Cast(members, 0 if self._identifying else afterthoughts.focus, self._model.plan.prefer_subject)
        story = self._story(cast, news, afterthoughts if may_go_back else None)
        follow(story)
        self._take_unowned(story.unowned, cast, news)
        if may_go_back:
            afterthoughts.withdraw(cast.people, story.disowned)
            afterthoughts.reassign(cast.people, news)
            afterthoughts.take_names(cast.people, news)
        goes_back = may_go_back and afterthoughts.weigh(cast.people, news)
        self._take_answer(reading, story, news, goes_back)
        if self._identifying:
            self._take_identity(reading, cast.recorded(0), news)
        for person in cast.people:
            self._take_person(person, news)
        self._check_answer(reading, news, goes_back)
        if expectation.move is Move.CONFIRM and reading.answer is Answer.NO and _amends_and_adds(news):
            reading.answer = None
        if self.other_words and expectation.path is not None:
            news.doubt = news.doubt or doubts.WHOSE
        if cast.unsure or self._match.guessed:
            news.doubt = news.doubt or (doubts.WHOSE if cast.unsure else doubts.REPAIRED)
        return news

    def _take_whole(self, reading: Reading, news: CollectionUpdate) -> bool:
        """Take a reply that is all one objection, substitution or closing of the family."""
        outline, move, members = self._outline, self._expectation.move, self._expectation.members or []
        if self.other_words or self._match.guessed:
            return False
        reviewing = move is Move.REVIEW and not self._expectation.amending
        asks_for_more = move is Move.ASK and not self.asked
        may_be_range = self.asked and self.asked.is_numeric and not outline.named
        if move not in (Move.CONFIRM, Move.REVIEW) and outline.only_objects:
            reading.request = Request.OBJECT
        elif not may_be_range and (sketch := Substitutions(members, self.entries, self._vocabulary).read(outline)):
            news.members, news.corrects, news.doubt = [sketch], True, doubts.CORRECTED
        elif reviewing and (
            agrees_to_all(outline) or (outline.agrees and called_the_only(outline, members) == len(members))
        ):
            reading.answer = Answer.YES
        elif asks_for_more and not_the_only(outline):
            reading.answer, news.doubt = Answer.YES, doubts.INFERRED
        elif asks_for_more and not outline.agrees and (count := called_the_only(outline, members)):
            is_plain = count == len(members) and not outline.disputes
            reading.answer, news.doubt = Answer.NO, "" if is_plain else doubts.INFERRED
        else:
            return False
        return True

    def _take_identity(self, reading: Reading, person: Person, news: CollectionUpdate) -> None:
        """What comes with the answer to "is this the same one?"."""
        outline = self._outline
        if person.sketch.withdrawn and not outline.withdraws:
            person.sketch.withdrawn, reading.answer = False, reading.answer or Answer.NO
        if outline.kinds and outline.kinds <= {"hedge", "think", "so", "who"} and "hedge" in outline.kinds:
            reading.answer = reading.answer or Answer.YES
        sides = [phrase.value for phrase in outline.rest if phrase.kind in SIDED and phrase.value in SIDES]
        if len(sides) == 1 and not (outline.named or news.covered_sides):
            person.sketch.values[SIDE] = sides[0]
        news.corrects = not outline.adds
        if "unknown" in outline.kinds and outline.kinds <= LINKING | {"unknown", "if", "same"} and not outline.agrees:
            reading.answer, news.doubt = Answer.UNKNOWN, ""
        if outline.disputes or news.covered_sides or sum(naming.count for naming in outline.named) > 1:
            news.doubt = news.doubt or doubts.CORRECTED

    def _story(self, cast: Cast, news: CollectionUpdate, afterthoughts: Afterthoughts | None) -> Story:
        expectation, outline = self._expectation, self._outline
        story = Story(self.phrases, self._match.words, self._vocabulary, self.entries, cast, news)
        story.asked, story.objects = self.asked, outline.refuses
        story.renames = bool(afterthoughts and afterthoughts.renames)
        if self._identifying:
            goes_on = outline.adds or (outline.agrees and any(p.value in ("had", "have") for p in outline.rest))
            story.renames = len(outline.named) == 1 and not (goes_on or "not" in outline.kinds)
        if self.asked and self.asked.type is ItemType.FINDING:
            story.adds_a_second = bool(outline.both_or_one or (outline.agrees and "but" not in outline.kinds))
        opens_with_fix = outline.refuses or any(phrase.kind in ("fix", "no") for phrase in self.phrases[:1])
        excepts = afterthoughts and afterthoughts.restates and "but" in outline.kinds and not outline.agrees
        checking = expectation.move is Move.CONFIRM or (expectation.move is Move.REVIEW and not outline.named)
        looks_back = checking or excepts or (opens_with_fix and not outline.only_denies)
        if expectation.path or story.renames or self._identifying or (looks_back and not self._names_someone_new()):
            story.subjects = cast.in_focus()
        return story

    def _check_answer(self, reading: Reading, news: CollectionUpdate, goes_back: bool) -> None:
        """A yes or no settles nothing if it comes with a change, or with words that nothing was made of."""
        outline, asking = self._outline, self._expectation.move is Move.ASK
        if reading.answer is Answer.YES:
            harmless = BESIDE_YES | _BESIDE_SOMEBODY if asking else BESIDE_YES
        elif reading.answer is Answer.NO and asking:
            harmless = BESIDE_NO
        else:
            # "That's wrong" only bears out a no.
            is_bare = not (outline.rest or (self.asked and outline.disputes))
            news.doubt = "" if news.doubt == doubts.CORRECTED and is_bare else news.doubt
            return
        if not (any(sketch.parts for sketch in news.members) or outline.is_within(harmless)):
            news.doubt = news.doubt or doubts.SKIPPED
        if self._expectation.move is Move.CONFIRM and news.members:
            doubted = news.doubt and any(sketch.position is not None for sketch in news.members)
            if goes_back or doubted or "but" in outline.kinds:
                reading.answer = None

    def _names_someone_new(self) -> bool:
        """Whether the reply makes a statement of its own about someone, and is not just a correction."""
        pairs = pairwise(self.phrases)
        return any(one.kind == PEOPLE and other.kind not in ("stop", "comma") for one, other in pairs)

    def _without_others(self, phrases: list[Phrase]) -> list[Phrase]:
        """Set aside the stretches that are about the subject: "I'm 45", "we are Scottish"."""
        words, kept = self._match.words, []
        starts = [
            at for at, phrase in enumerate(phrases) if self._turns_away(phrase) or phrase.value == "first" or not at
        ]
        for start, end in zip(starts, [*starts[1:], len(phrases)], strict=True):
            stretch = phrases[start:end]
            answers = not start and self._aside and not self._turns_away(stretch[0])
            is_own = stretch[0].value == "first" and any(map(self._can_be_own, stretch))
            is_own = is_own and not (self._expectation.path and self._reports(stretch))
            is_outsider = stretch[0].kind == "person" or (stretch[0].kind == PEOPLE and None in stretch[0].value.steps)
            is_shared = not is_outsider and any(self._is_top_level_finding(phrase) for phrase in stretch)
            if answers or is_own or is_shared:
                named = stretch[0].kind == PEOPLE and not answers
                self.other_words += ["i"] * named + words[
                    stretch[0].end if named else stretch[0].start : stretch[-1].end
                ]
                self.other_words += (
                    ["friend"] if answers and end < len(phrases) and phrases[end].kind == PEOPLE else ["."]
                )
                self.other_words += ["."]
                self.others_doubt = self.others_doubt or (doubts.WHOSE if named else "")
            if not (answers or is_own):
                kept += stretch
        return kept

    def _turns_away(self, phrase: Phrase) -> bool:
        return phrase.kind in _OTHERS or phrase.value == "third"

    def _reports(self, stretch: list[Phrase]) -> bool:
        """ "I think…" and "I was told…" go on to answer the question about a relative."""
        lead = takewhile(lambda phrase: not self._can_be_own(phrase), stretch)
        return any(phrase.kind == "think" or self._match.words[phrase.start] in words_for("hearsay") for phrase in lead)

    def _can_be_own(self, phrase: Phrase) -> bool:
        return phrase.kind in ("finding", "place") or (phrase.kind == NUMBER and not phrase.value.unit)

    def _is_top_level_finding(self, phrase: Phrase) -> bool:
        if phrase.kind != "finding":
            return False
        concept = self._vocabulary.concepts_of(phrase)[0]
        return bool(self._model.items_above(concept)) and not self.entries.thing(concept)

    def _take_answer(self, reading: Reading, story: Story, news: CollectionUpdate, goes_back: bool) -> None:
        cast = story.cast
        said = [phrase for phrase in self.phrases if phrase.kind not in QUIET]
        checking = self._expectation.move is not Move.ASK and not self.asked
        answers = _ANSWERS | _CHECKED if checking else _ANSWERS
        opening = (
            next((answers[p.kind] for p in said[:3] if p.kind in answers), None)
            if said and said[0].kind != PEOPLE
            else None
        )
        if checking and (explicit := [_CHECKED[p.kind] for p in said if p.kind in ("same", "another")]):
            opening = explicit[-1]
        elif checking and any(phrase.kind == PEOPLE and phrase.value.another for phrase in said):
            opening = Answer.NO
        told = any(thing.value or thing.source for frame in story.unowned for thing in frame.things)
        # "Nobody under fifty" and "nobody has died of it" do not say that there is nobody.
        told |= opening is Answer.NO and not checking and not self.asked and any(p.kind in _LIMITING for p in said)
        if opening is None and any(frame.denied for frame in story.unowned):
            opening = Answer.NO
        if story.not_known and opening is not Answer.YES and not news.covered_sides:
            opening = Answer.UNKNOWN
        if not (checking or self.asked or opening is Answer.YES or self._outline.named) and _is_adopted(said):
            opening, news.doubt = Answer.UNKNOWN, doubts.INFERRED
        if _mentions_answer(self.phrases) or (goes_back and self.asked and opening is Answer.NO):
            opening = None
        if self.asked and not self.asked.members:
            self._answer_item(self.asked, opening, said, cast, news)
        elif checking or not (told or news.covered_sides or any(p.sketch.position is None for p in cast.people)):
            reading.answer = opening
            hedged_no = news.doubt == doubts.HEDGED and not checking and all(p.kind != "hedge" for p in said)
            hedged_no &= not (self.asked and any(person.sketch.parts for person in cast.people))
            news.doubt = "" if hedged_no else news.doubt
        news.passed_over |= told
        for detail in story.not_known:
            self._leave_unknown(detail, story.subjects)

    def _answer_item(
        self, item: Item, answer: Answer | None, said: list[Phrase], cast: Cast, news: CollectionUpdate
    ) -> None:
        """A bare yes, no or "don't know" to a question about a member."""
        person = cast.in_focus()[0]
        kinds = {phrase.kind for phrase in said}
        value: bool | str | None
        if item.type is ItemType.FINDING and answer is not Answer.UNKNOWN:
            outline, withdrawn = self._outline, person.sketch.withdrawn
            if any(one.sketch.withdrawn for one in cast.people) and (outline.withdraws or outline.denies_somebody):
                return
            both = False if withdrawn else outline.both_or_one
            if withdrawn and outline.both_or_one:
                news.doubt = doubts.CONFLICT
            detail = None if both is None else Answer.YES if both else Answer.NO
            if (detail and answer and detail is not answer) or "past" in kinds:
                news.doubt = doubts.CONFLICT
            answer = detail or answer
            if not answer:
                return
            value, person.sketch.withdrawn = answer is Answer.YES, False
        elif answer is Answer.UNKNOWN:
            value = None
        elif kinds - {"a", "the", "it_is", "it", "verb"} == {"another"} and item is self.entries.key and item.otherwise:
            value = item.otherwise
        else:
            return
        is_alone = all(other is person or other.sketch.parts for other in cast.people)
        is_plain = not isinstance(value, bool) or (is_alone and self._bears_out(value, person))
        is_nested = self._nested and item in self.entries.item.members.values()
        (self._asked_part(item, person.sketch) if is_nested else person.sketch).values.setdefault(item.name, value)
        news.doubt = ("" if news.doubt == doubts.INFERRED else news.doubt) or ("" if is_plain else doubts.SKIPPED)

    def _bears_out(self, answer: bool, person: Person) -> bool:
        """Whether the rest of a reply leaves its yes or no to a detail standing."""
        outline = self._outline
        # "It wasn't malignant" and "that was someone else" do not speak of this detail.
        is_denial = bool(outline.kinds & DENYING)
        strays = outline.withdraws if is_denial else "another" in outline.kinds and not answer
        # Nor does "she didn't have it".
        strays |= is_denial and any(
            one.value in ("have", "had") and other.kind == "it" for one, other in pairwise(self.phrases)
        )
        if outline.both_or_one is None and (outline.disputes or (strays and not person.sketch.parts)):
            return False
        harmless = (BESIDE_YES | {NUMBER, "aged", "spread"} if answer else BESIDE_NO) | _BESIDE_A_DETAIL
        harmless |= {NUMBER, "aged"} if person.sketch.parts else set()
        return outline.is_within(harmless | {"but"} if person.sketch.parts and outline.adds else harmless)

    def _asked_part(self, item: Item, sketch: MemberUpdate) -> MemberUpdate:
        """The answer is about the entry in question, even if the reply goes on to another."""
        key, (position, nested, entry, *_) = self.entries.something.item, self._expectation.path or ()
        kind = (self._expectation.members or [])[int(position)][str(nested)][entry].get(key)
        fitting = [part for part in sketch.parts if item is self.entries.key or part.values.get(key) in (kind, None)]
        if not fitting:
            sketch.parts.insert(0, MemberUpdate())
        return fitting[-1] if fitting else sketch.parts[0]

    def _leave_unknown(self, detail: str, people: list[Person]) -> None:
        names = {"kind": [self.entries.key] if self.entries.key else [], "number": self.entries.numbers}
        for person in people:
            for entry in person.sketch.parts[-1:]:
                entry.values = {part.name: None for part in names.get(detail, [])} | entry.values

    def _take_unowned(self, frames: list[Frame], cast: Cast, news: CollectionUpdate) -> None:
        """Things said of nobody belong to a relative who is still to be named."""
        for frame in frames:
            if frame.other_matter and all(thing.bare for thing in frame.things):
                continue
            if (position := self._disputed(frame)) is not None:
                frame.describe(cast.recorded(position).sketch.parts, frame.told, corrects=True)
                news.corrects, news.doubt = True, doubts.CORRECTED
            elif any(not thing.denied for thing in frame.things) and not cast.people and not self.other_words:
                cast.people.append(person := Person(sketch=MemberUpdate(is_new=True), only_named=False))
                frame.describe(person.sketch.parts, frame.told, news.corrects)
            elif not frame.denied and any(not told.denied for told in frame.told):
                news.doubt = news.doubt or doubts.WHOSE
            news.doubt = news.doubt or (doubts.INFERRED if frame.unsure else "")

    def _disputed(self, frame: Frame) -> int | None:
        """The member that "it was this, not that" corrects."""
        members, nested = self._expectation.members or [], self._nested.name if self._nested else ""
        denied = [(thing.item, thing.value) for thing in frame.things if thing.denied]
        if len(denied) == len(frame.things):
            return None
        having = (
            p
            for p, m in enumerate(members)
            for entry in m.get(nested) or ()
            if any(entry.get(k) == v for k, v in denied)
        )
        return max(having, default=None)

    def _take_person(self, person: Person, news: CollectionUpdate) -> None:
        sketch, kin = person.sketch, person.kin
        is_recorded, is_sexed = sketch.position is not None, SEX in sketch.values
        if person.outsider:
            is_offered = (self._expectation.move is Move.CONFIRM or self._identifying) and bool(person.words)
            news.left_out += [person.words] * (is_offered or not is_recorded)
            if is_recorded or (kin and kin.relation and not sketch.parts and self._expectation.members):
                values = {RELATION: kin.relation} if kin and not is_recorded else {}
                news.members.append(MemberUpdate(values, position=sketch.position, withdrawn=True))
            return
        if kin:
            kin = kin._replace(sex=person.gender)
            said = {RELATION: kin.relation, SIDE: kin.side}
            said[SEX] = kin.sex if kin._replace(sex=None).relation else None
            sketch.values = sketch.values | {name: value for name, value in said.items() if value}
        if not self._nested and sketch.parts:
            sketch.values, sketch.parts = sketch.values | sketch.parts[0].values, []
        elif not (sketch.parts or sketch.withdrawn or is_recorded or (is_sexed and news.corrects)):
            asks_of_another = self.asked and self.asked.type is not ItemType.RELATION
            if not person.only_named or self._aside or asks_of_another or self._match.guessed:
                news.passed_over = True
                return
            news.doubt = news.doubt or (
                doubts.INFERRED if any(p.kind == "verb" and p.value != "do" for p in self.phrases) else ""
            )
        stored = (self._expectation.members or [])[sketch.position] if sketch.position is not None else {}
        if sketch.values.get(RELATION) in (None, stored.get(RELATION)):
            sketch.values = {name: value for name, value in sketch.values.items() if stored.get(name, ...) != value}
        if sketch.parts or sketch.withdrawn or sketch.values or not is_recorded:
            news.members.append(sketch)
