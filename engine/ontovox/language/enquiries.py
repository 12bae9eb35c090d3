"""Takes a turn on an enquiry line through the stages of reading, with the line's own layer of words."""

from ontovox.grammar.tokens import tokenize
from ontovox.language.bind.enquiries.binder import Reply, bind_enquiry
from ontovox.language.bind.enquiries.terms import Line
from ontovox.language.chunks.criteria import with_criteria
from ontovox.language.chunks.quantities import read_quantities
from ontovox.language.lexicon.enquiry_words import EnquiryWords, closing_matcher
from ontovox.language.lexicon.matching import cover_words
from ontovox.language.lexicon.vocabulary import Vocabulary
from ontovox.language.senses import Hints
from ontovox.language.stages import LENIENT_CONFIDENCE, SKIPPING_CONFIDENCE
from ontovox.language.syntax import parse
from ontovox.language.utterance import Utterance
from ontovox.linking import DomainModel
from ontovox.meaning import Expectation, Move, Reading


class EnquiryReader:
    def __init__(self, model: DomainModel, vocabulary: Vocabulary) -> None:
        self.words = EnquiryWords(model)
        self._vocabulary, self._line = vocabulary, Line(model)

    def read(self, words: list[str], expectation: Expectation, general: Reading, strict: bool) -> Reading:
        """`general` is the reading of the same words without the line's layer."""
        may_close = expectation.move is Move.ASK and expectation.items[0] in (
            self._line.questions.more,
            self._line.goal,
        )
        reply = Reply(
            self._parse(words, repair=not strict),
            cover_words(closing_matcher(), words, None).phrases if may_close else (),
            general,
            is_clear=general.confidence >= LENIENT_CONFIDENCE,
            strict=strict,
            quote=lambda span: " ".join(words[span.start : span.stop]),
            earlier=lambda: self._parse(tokenize(expectation.echoed[-1].words), repair=False),
        )
        reading = bind_enquiry(self._line, reply, expectation)
        if reading.query.strange:
            reading.confidence = SKIPPING_CONFIDENCE
        return reading

    def _parse(self, words: list[str], repair: bool) -> Utterance:
        match = read_quantities(self.words.match(words, repair), Hints())
        phrases = with_criteria(self.words.with_senses(match), match.words)
        return parse(phrases, match.words, self._vocabulary, numeric=True)
