"""What replies about any collection share: requests, and the limits of the tolerance."""

from ontovox.language import doubts
from ontovox.language.lexicon.matching import Match
from ontovox.language.lexicon.vocabulary import Vocabulary
from ontovox.language.members.family import FamilyReader
from ontovox.language.members.lists import ListReader
from ontovox.language.members.outline import QUIET
from ontovox.linking import DomainModel
from ontovox.meaning import QUESTIONS, CollectionUpdate, Expectation, Move, Reading, Request
from ontovox.plan.members import RELATION, SIDE


class MemberReader:
    def __init__(
        self, model: DomainModel, vocabulary: Vocabulary, expectation: Expectation, match: Match, marked: list[str]
    ) -> None:
        self._vocabulary = vocabulary
        self._expectation = expectation
        self._match = match
        self._is_family = model.items[expectation.collection].is_family
        marked = marked if len(marked) == len(match.words) else match.words
        self._reader = (
            FamilyReader(model, vocabulary, expectation, match, marked)
            if self._is_family
            else ListReader(model, vocabulary, expectation, marked)
        )

    @property
    def other_words(self) -> list[str]:
        """What the reply says of the subject, or in answer to a question about them."""
        return self._reader.other_words

    @property
    def others_doubt(self) -> str:
        return self._reader.others_doubt

    def read(self) -> Reading:
        reading = Reading(confidence=1.0 if self._match.whole else 0.9)
        if self._take_request(reading):
            return reading
        news = self._reader.read(reading)
        if self._expectation.tolerance == 1:
            reading.beyond_tolerance = self._keep_only_what_was_asked(news)
        if self._reader.entries.beyond_tolerance:
            reading.beyond_tolerance = True
            news.doubt = news.doubt or (doubts.PARTIAL if news.has_numbers else "")
        reading.updates = [news] if news else []
        reading.answer_doubt = news.doubt if reading.answer and not news.members else ""
        return reading

    def _take_request(self, reading: Reading) -> bool:
        said = [phrase for phrase in self._reader.phrases if phrase.kind not in QUIET]
        if not said or said[0].kind != "request" or (said[1:] and said[0].value not in ("why", "define", "wait")):
            return False
        request = Request(said[0].value)
        if request is Request.WAIT and any(phrase.kind != "skipped" for phrase in said[1:]):
            return False
        named = [self._vocabulary.concepts_of(p)[0] for p in self._match.phrases if p.kind == "finding"]
        if request in QUESTIONS and self._expectation.tolerance < 4:
            reading.beyond_tolerance = True
        elif request is not Request.DEFINE or named:
            reading.request, reading.named = request, named[:1] * (request is Request.DEFINE)
        return True

    def _keep_only_what_was_asked(self, news: CollectionUpdate) -> bool:
        before, asked, expectation = repr(news.members), self._reader.asked, self._expectation
        checking = expectation.move in (Move.CONFIRM, Move.REVIEW)
        if news.doubt == doubts.CORRECTED if self._is_family else checking or news.corrects:
            return False
        asked_of = expectation.path[0] if expectation.path else None
        news.members = [sketch for sketch in news.members if asked_of in (None, sketch.position)][:1]
        naming = {RELATION, SIDE} if self._is_family else {self._reader.entries.something.item}
        allowed = {asked.name} if asked and not asked.members and asked.name != RELATION else naming
        if self._reader.entries.something.item in allowed:
            allowed = allowed | {self._reader.entries.item.said_as}
        for sketch in () if checking else news.members:
            for part in (sketch, *sketch.parts):
                part.values = {name: value for name, value in part.values.items() if name in allowed}
            sketch.parts = [part for part in sketch.parts if part.values][:1]
        return repr(news.members) != before
