"""Takes what is the speaker's own, or the whole family's, out of a reply, and has the rest read as ever."""

from collections.abc import Callable
from dataclasses import replace

from ontovox.grammar.tokens import tokenize
from ontovox.language import doubts
from ontovox.language.chunks.nominals import PEOPLE
from ontovox.language.lexicon.matching import Match
from ontovox.language.lexicon.turn_grammar import asked_member_item
from ontovox.language.lexicon.vocabulary import Vocabulary
from ontovox.language.members.entries import Entries
from ontovox.language.members.hearing import family_phrases
from ontovox.language.members.outline import AGREEING, REFUSING
from ontovox.language.members.subject.moves import Moves, copies
from ontovox.language.members.subject.own import OwnPieces, Setting
from ontovox.language.members.subject.pieces import SOMEBODY, SPEAKER, THING, Reply
from ontovox.language.members.subject.shared import SharedFindings, shared_findings
from ontovox.language.utterance import NUMBER
from ontovox.linking import DomainModel
from ontovox.meaning import Claim, CollectionUpdate, Expectation, MemberUpdate, Move, Reading
from ontovox.plan.items import ItemType
from ontovox.plan.members import Member, Roster

Read = Callable[[str, Expectation, bool], Reading]
_OBJECTING = REFUSING | {"fix", "remove"}


class SubjectReader:
    """The speaker's own list is read as that of a family's only member, so the same words tell and correct it."""

    def __init__(
        self,
        model: DomainModel,
        vocabulary: Vocabulary,
        match: Callable[[list[str], Expectation], Match | None],
        read: Read,
    ) -> None:
        self._model = model
        self._vocabulary = vocabulary
        self._match = match
        self._read = read
        self._own = next((item for item in model.items.values() if item.mirrors), None)
        family, _, self._nested = (
            self._own.mirrors.partition(".") if self._own else (next(iter(model.relatives)), "", "")
        )
        self._family = model.items[family]
        self._shared = shared_findings(model, self._family)
        self._things = self._family.members.get(self._nested, self._family)

    def as_member(self, expectation: Expectation) -> Expectation:
        """A question about the speaker's own list, as it would be put about a relative's."""
        if not self._is_own(expectation):
            return expectation
        path = () if expectation.move is Move.CONFIRM else (0, self._nested, *(expectation.path or ()))
        members = Roster([Member({self._nested: expectation.members})])
        members.focus = 0
        # The opening question asks for an entry's details too.
        tolerance = expectation.tolerance if expectation.path else max(expectation.tolerance, 2)
        name = self._family.name
        return expectation._replace(collection=name, items=(name,), members=members, path=path, tolerance=tolerance)

    def read(self, text: str, expectation: Expectation, strict: bool) -> Reading | None:
        """None if the reply has nothing of the kind."""
        is_own = self._is_own(expectation)
        is_narrow = strict or expectation.in_play is not None
        if not (is_own or ((self._own or self._shared) and not is_narrow)):
            return None
        if not (heard := self._heard(text, expectation)):
            return Reading() if is_own else None
        reply, match = heard
        if self._own and not is_narrow and (moved := self._read_move(reply, expectation)):
            return moved
        asked = set(expectation.items) if expectation.move is Move.ASK else set()
        shared = SharedFindings(
            self._model, self._vocabulary, [n for n in self._shared if n not in asked], reply, match.guessed
        )
        if not is_narrow:
            shared.read()
        own = OwnPieces(reply, setting := self._setting(reply, expectation), self._any_thing)
        if self._own:
            own.find()
        told = self._read_own(own, reply, expectation, setting, strict) if own.words else Reading()
        if not (is_own or told.updates or shared.is_named):
            return None
        for news in told.updates if match.guessed else ():
            news.doubt = news.doubt or doubts.REPAIRED
        self._drop_spent_answer(reply, expectation, setting, told, shared)
        rest = reply.rest or ("nobody" if own.is_only_one and setting.asks_who else "")
        reading = self._read(rest, self._for_rest(expectation), strict) if rest and not is_narrow else Reading()
        reading.beyond_tolerance |= told.beyond_tolerance or bool(rest and is_narrow)
        if is_own:
            reading.answer, reading.answer_doubt, reading.request = told.answer, told.answer_doubt, told.request
            reading.named, reading.confidence = told.named, told.confidence
        for news in reading.updates:
            news.doubt = news.doubt or (own.rest_doubt if news.members else "")
        reading.updates = told.updates + reading.updates
        if shared.is_named:
            self._add_shared(reading, shared, expectation)
        return reading

    def _is_own(self, expectation: Expectation) -> bool:
        return bool(self._own and expectation.collection == self._own.name and expectation.path is not None)

    @property
    def _any_thing(self) -> str:
        choice = self._model.choices.get(self._things.key.path) if self._things.key else None
        return self._model.ontology[choice.root].label if choice and choice.root else ""

    def _heard(self, text: str, expectation: Expectation) -> tuple[Reply, Match] | None:
        words, name = tokenize(text), self._family.name
        about_family = Expectation(Move.ASK, 4, (name,), collection=name, path=())
        if not (match := self._match(words, about_family)):
            return None
        marked = tokenize(text, apostrophes=True)
        marked = marked if len(marked) == len(match.words) else match.words
        phrases = family_phrases(self._model, self._vocabulary, self._family, match, marked)
        entries = Entries(self._model, self._vocabulary, self._things, expectation.tolerance)
        return Reply(phrases, match.words, marked, entries, self._vocabulary), match

    def _recorded(self, expectation: Expectation) -> Roster:
        if self._is_own(expectation):
            return Roster(map(Member, map(dict, expectation.members or ())))
        return (expectation.answered.get(self._own.name) if self._own else None) or Roster()

    def _is_said_back(self, expectation: Expectation) -> bool:
        name = self._own.name if self._own else ""
        return name in expectation.items or any(claim.about == name for claim in expectation.echoed)

    def _setting(self, reply: Reply, expectation: Expectation) -> Setting:
        model, asked = self._model, asked_member_item(self._model, expectation)
        choice = model.choices.get(self._things.key.path) if self._things.key else None
        is_checking = expectation.move in (Move.CONFIRM, Move.REVIEW)
        may_correct = self._is_said_back(expectation) and (is_checking or _objects(reply))
        return Setting(
            is_own=self._is_own(expectation) or (may_correct and self._corrects_own(reply, expectation)),
            invites=bool(choice and expectation.concept and choice.covers(expectation.concept)),
            asks_who=asked is self._family and expectation.move is Move.ASK,
            is_aside=expectation.path is None and expectation.move is not Move.REVIEW,
            asks_number=bool(asked and asked.is_numeric),
            may_correct=may_correct,
        )

    def _corrects_own(self, reply: Reply, expectation: Expectation) -> bool:
        """Whether an objection that names nobody, such as "no, 39, not 38", can only be to the speaker's list."""
        phrases = [phrase for piece in reply.pieces for phrase in piece.phrases]
        kinds = {phrase.kind for phrase in phrases}
        is_told = any(phrase.kind == SPEAKER and phrase.value != "owner" for phrase in phrases)
        if is_told or kinds & {PEOPLE, *AGREEING} or any(p.kind == SOMEBODY for p in phrases) or not _objects(reply):
            return False
        if expectation.move is not Move.REVIEW:
            is_affirmed = any(piece.kinds & {THING, "place"} and "not" not in piece.kinds for piece in reply.pieces)
            is_instead = is_affirmed and bool(kinds & {"it", "it_is", "fix", "not"})
            is_number = NUMBER in kinds and not kinds & {THING, "place"} and expectation.concept is not None
            return expectation.path is None and (is_number or is_instead)
        entries = Entries(self._model, self._vocabulary, self._things, expectation.tolerance)
        things = (entries.thing(self._vocabulary.concepts_of(p)[0]) for p in phrases if p.kind == THING)
        said = [thing.value for thing in things if thing] + [p.value.value for p in phrases if p.kind == NUMBER]
        own = [value for entry in self._recorded(expectation) for value in entry.values()]
        theirs = [
            value
            for one in expectation.members or ()
            for entry in one.get(self._nested) or ()
            for value in entry.values()
        ]
        is_only_own = any(value in own and value not in theirs for value in said)
        is_of_entry = bool(kinds & {THING, "place", "both", "onset"}) or (NUMBER in kinds and "it" in kinds)
        return is_only_own or (is_of_entry and not theirs)

    def _read_own(
        self, own: OwnPieces, reply: Reply, expectation: Expectation, setting: Setting, strict: bool
    ) -> Reading:
        assert self._own
        name, text, is_asked = self._own.name, " ".join(own.words).strip(" ."), self._is_own(expectation)
        if not is_asked:
            objects = setting.may_correct and _objects(reply) and (expectation.move is not Move.ASK or bool(own.doubt))
            text = f"no, {text}" if objects and not setting.is_own else text
            expectation = Expectation(
                Move.ASK, expectation.tolerance, collection=name, members=self._recorded(expectation), path=()
            )
        told = self._read(text, self.as_member(expectation), strict)
        news = next(iter(told.updates), CollectionUpdate(name))
        sketches = [sketch for sketch in news.members if sketch.position == 0 and (sketch.parts or sketch.withdrawn)]
        if not (is_asked or setting.may_correct):
            sketches = [sketch for sketch in sketches if any(not part.withdrawn for part in sketch.parts)]
        doubt = news.doubt or own.doubt or (doubts.CORRECTED if setting.is_own and not is_asked else "")
        told.updates = [replace(news, collection=name, members=sketches, doubt=doubt)] if sketches else []
        return told

    def _drop_spent_answer(
        self, reply: Reply, expectation: Expectation, setting: Setting, told: Reading, shared: SharedFindings
    ) -> None:
        """The yes of "yes, of the lung" is to what follows it, which may not be what was asked."""
        left = [piece for piece in reply.pieces if reply.is_left(piece)]
        if len(left) != 1 or left[0] is not reply.pieces[0] or expectation.move is not Move.ASK:
            return
        kinds = {kind for piece in reply.pieces for kind in piece.kinds | piece.joined_by}
        is_joined = bool(reply.pieces[1:] and reply.pieces[1].joined_by & {"and", "but"}) or "anaphor" in kinds
        names_kind = bool(told.updates and kinds & {THING, "place"})
        explains = (setting.invites and names_kind) or bool(shared.claims and expectation.concept) or setting.asks_who
        corrects = bool(setting.may_correct and any(news.corrects for news in told.updates))
        if (left[0].kinds <= AGREEING and explains and not is_joined) or (left[0].kinds <= _OBJECTING and corrects):
            reply.remove(left[0])

    def _for_rest(self, expectation: Expectation) -> Expectation:
        """At a question about the speaker's list, the rest of a reply answers nothing."""
        if not self._is_own(expectation):
            return expectation
        name, answered = self._family.name, expectation.answered
        members = answered.get(name) or Roster()
        return Expectation(Move.CLARIFY, expectation.tolerance, collection=name, members=members, answered=answered)

    def _add_shared(self, reading: Reading, shared: SharedFindings, expectation: Expectation) -> None:
        """One person's denial says nothing of the rest of the family, unless it goes back on what was read out."""
        model = self._model
        for claim in list(reading.claims):
            touched = set(model.items_touched(claim.about, True))
            if touched and touched <= set(self._shared):
                reading.claims.remove(claim)
        reading.claims += shared.claims.values()
        if expectation.move is Move.REVIEW and not shared.claims:
            recorded = (name for name in dict.fromkeys(shared.denied) if expectation.answered.get(name))
            reading.claims += [Claim(model.key(name), False, doubt=doubts.CORRECTED) for name in recorded]
        if not reading:
            reading.updates = [CollectionUpdate(self._family.name, passed_over=True)]

    def _read_move(self, reply: Reply, expectation: Expectation) -> Reading | None:
        assert self._own
        moves, own = Moves(reply), self._recorded(expectation)
        theirs = CollectionUpdate(self._family.name, self._nested, doubt=doubts.CORRECTED)
        mine = CollectionUpdate(self._own.name, doubt=doubts.CORRECTED)
        is_in_mind = self._is_said_back(expectation) and expectation.move is not Move.REVIEW
        if own and (relative := moves.to_relative(is_in_mind)):
            theirs.members, mine.members = (
                [replace(relative, parts=copies(own))],
                [MemberUpdate(position=0, withdrawn=True)],
            )
            return Reading(updates=[mine, theirs])
        if self._is_own(expectation) or not expectation.members:
            return None
        asked, members = asked_member_item(self._model, expectation), expectation.members
        echoed = any(claim.about == self._family.name for claim in expectation.echoed)
        focus = getattr(members, "focus", None) if echoed or expectation.move is Move.CONFIRM else None
        focus = int(expectation.path[0]) if expectation.path else focus
        asks_who = bool(asked and asked.type is ItemType.RELATION)
        if (position := moves.to_speaker(members, focus, asks_who)) is None:
            return None
        theirs.members = [MemberUpdate(position=position, withdrawn=True)]
        mine.members = [MemberUpdate(parts=copies(members[position].get(self._nested) or [{}]), position=0)]
        return Reading(updates=[mine, theirs])


def _objects(reply: Reply) -> bool:
    return any(phrase.kind in _OBJECTING for phrase in reply.pieces[0].phrases[:2])
