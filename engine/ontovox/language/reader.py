"""Understands typed and spoken replies for one domain."""

from collections.abc import Callable, Sequence
from functools import partial

from ontovox.grammar.matcher import Matcher
from ontovox.grammar.tokens import tokenize
from ontovox.grammar.tree import Grammar
from ontovox.language import doubts
from ontovox.language.alarms.lookout import Lookout
from ontovox.language.chunks.literals import objects
from ontovox.language.chunks.quantities import read_quantities
from ontovox.language.cues import CueReader
from ontovox.language.enquiries import EnquiryReader
from ontovox.language.item_reader import read_items
from ontovox.language.lexicon.english import word_class
from ontovox.language.lexicon.matching import Match, match_words, with_asked_values
from ontovox.language.lexicon.turn_grammar import TurnGrammars, asked_member_item
from ontovox.language.lexicon.vocabulary import Vocabulary
from ontovox.language.literal_reader import LiteralReader
from ontovox.language.looking_back import looking_back
from ontovox.language.members import MemberReader, SubjectReader, may_be_of_family, names_a_member
from ontovox.language.members.hearing import family_phrases
from ontovox.language.nbest import AUDIBLE, MOST_READ, choose
from ontovox.language.senses import Hints
from ontovox.language.unread import said_besides, unread_in
from ontovox.language.utterance import Phrase
from ontovox.linking import DomainModel
from ontovox.meaning import Correction, Expectation, Hypothesis, Move, Overheard, Reading, Request
from ontovox.plan.items import Item

MAX_WORDS = 600
"""Counting punctuation. No prose within a reply's length has more, and a reply that does is not understood."""
MAX_QUESTION_WORDS = 150


class PatternReader:
    """The `Reader` that Ontovox brings. It matches the phrases of `grammars/`, the plan and the ontology."""

    def __init__(self, model: DomainModel) -> None:
        self._model = model
        self.vocabulary = Vocabulary(model)
        self._literals = LiteralReader(model, self.vocabulary, partial(self._read_words, strict=False))
        self._cues = CueReader(model, self.vocabulary)
        names = (name for each in model.collections for name in (model.label(each), each.replace("_", " ")))
        self._list_names = [tokenize(f"{word} {name}") for name in names for word in ("", *word_class("before_list"))]
        self._grammars = TurnGrammars(model, self.vocabulary)
        self._questions = EnquiryReader(model, self.vocabulary) if model.plan.questions else None
        self.lookout = Lookout(model)
        self._subject = None
        if model.relatives:
            match = partial(self._match, self.vocabulary.member_matcher, strict=False)
            self._subject = SubjectReader(model, self.vocabulary, match, self._read_whole)

    def overhear(self, said: str | Sequence[Hypothesis], asked: Sequence[str] = ()) -> Overheard:
        """Of a recogniser's hypotheses, the best is listened to, and any other that it gives a fair chance."""
        if isinstance(said, str):
            return self.lookout.overhear(said, asked)
        likely = [text for rank, (text, score) in enumerate(said[:MOST_READ]) if not rank or (score or 0) >= AUDIBLE]
        heard = (self.lookout.overhear(text, asked) for text in likely)
        return next((each for each in heard if each.alarms), Overheard())

    def unread(self, text: str, expectation: Expectation, read: Callable[[str], Reading], within: str) -> list[str]:
        """The parts of a reply, `within` what its alarms leave of it, that its reading takes no account of."""
        if (self._questions or self._literals.in_question(expectation)) and (reading := read(text)):
            # These readers take a reply whole, or not at all.
            return [within] if reading.query.strange else []
        return self._cues.not_heard(unread_in(text, read, self._knows, within), text)

    def beside_digits(self, text: str) -> list[str]:
        """The clauses of a masked reply that say more than that a number is coming."""
        return said_besides(text, {word for item in self._model.unspoken for word in tokenize(self._model.label(item))})

    def _knows(self, word: str) -> bool:
        """Whether any of the readers has a use for a word."""
        matcher = self.vocabulary.member_matcher if self._model.collections else self.vocabulary.matcher
        if word in matcher.words or word in self.vocabulary.matcher.words or not word.isalpha():
            return True
        return bool((repaired := self.vocabulary.speller.repair(word)) and repaired[1])

    def grammar(self, expectation: Expectation) -> Grammar:
        grammar = self._grammars[self._subject.as_member(expectation) if self._subject else expectation][0]
        return self._questions.words.widened(grammar) if self._questions and expectation.tolerance > 1 else grammar

    def read(self, text: str, expectation: Expectation, strict: bool = False) -> Reading:
        subject = self._subject if self._subject and len(tokenize(text)) <= MAX_WORDS else None
        reading = subject.read(text, expectation, strict) if subject else None
        reading = self._read_whole(text, expectation, strict) if reading is None else reading
        reading.text, reading.silent = text, not text.strip()
        if (
            expectation.may_look_back
            and expectation.move is not Move.CONFIRM
            and (not strict or self._is_sentence(text, expectation))
        ):
            reading.correction = self._look_back(text, expectation, reading)
        return reading

    def _is_sentence(self, text: str, expectation: Expectation) -> bool:
        matcher = self.vocabulary.matcher if expectation.path is None else self.vocabulary.member_matcher
        return self._match(matcher, tokenize(text), expectation, strict=True) is not None

    def _look_back(self, text: str, expectation: Expectation, reading: Reading) -> Correction | None:
        model, vocabulary, words = self._model, self.vocabulary, tokenize(text)
        if not 0 < len(words) <= MAX_WORDS or self._literals.takes_whole(words, expectation):
            return None

        def phrases() -> list[Phrase]:
            match = self._match(
                vocabulary.member_matcher if model.collections else vocabulary.matcher, words, expectation, False
            )
            assert match
            for family in model.relatives:
                marked = tokenize(text, apostrophes=True)
                return family_phrases(
                    model, vocabulary, model.items[family], match, marked if len(marked) == len(words) else words
                )
            return match.phrases

        def read(part: list[str]) -> Reading:
            return self.read(" ".join(part), expectation._replace(may_look_back=False))

        return looking_back(model, vocabulary, text, words, expectation, reading, phrases, read)

    def _read_whole(self, text: str, expectation: Expectation, strict: bool) -> Reading:
        words = tokenize(text)
        words = words if len(words) <= (MAX_QUESTION_WORDS if self._questions else MAX_WORDS) else []
        if expectation.move is Move.REVIEW and words in self._list_names:
            # A list's bare name, such as "rooms with damp", does not describe a new member.
            reading = Reading(request=Request.OPTIONS)
        elif expectation.path is not None:
            match = self._match(self.vocabulary.member_matcher, words, expectation, strict)
            reading = self._read_members(text, words, match, expectation) if match else Reading()
        elif expectation.collection and (match := self._bringing_up_members(words, expectation, strict)):
            reading = self._read_members(text, words, match, expectation)
        else:
            match = self._match(self.vocabulary.matcher, words, expectation, strict)
            reading = self._interpret(match, expectation)
            if (literal := self._literals.read(text, words, match, expectation, reading)) is not None:
                reading = literal
            elif self._questions and words:
                reading = self._questions.read(words, expectation, reading, strict)
        if not strict:
            self._cues.add_to(reading, words, expectation)
        return reading

    def _match(self, matcher: Matcher, words: list[str], expectation: Expectation, strict: bool) -> Match | None:
        repair = None if strict else self.vocabulary.speller.repair
        match = match_words(matcher, words, self._grammars[expectation][1], repair) if words else None
        if not match:
            return None
        hints = self.vocabulary.hints(self._likely_numbers(words, expectation))
        asked = self._model.items[expectation.items[0]] if expectation.move is Move.ASK else None
        if matcher is not self.vocabulary.matcher:
            return read_quantities(match, hints._replace(pairs=False))
        if asked and (values := self.vocabulary.values.get(asked.name)):
            match = with_asked_values(match, values)
        return read_quantities(match, hints._replace(pair_asked=bool(asked and asked.over)))

    def _likely_numbers(self, words: list[str], expectation: Expectation) -> list[Item]:
        if part := asked_member_item(self._model, expectation):
            return [part] if part.is_numeric and part.unit else []
        names = list(expectation.items)
        if expectation.echoed and objects(words):
            names += [claim.about for claim in expectation.echoed]
        return [item for name in names if (item := self._model.items.get(name)) and item.is_numeric]

    def _interpret(self, match: Match | None, expectation: Expectation) -> Reading:
        return read_items(self._model, self.vocabulary, expectation, match) if match else Reading()

    def _read_words(self, words: list[str], expectation: Expectation, strict: bool) -> Reading:
        return self._interpret(self._match(self.vocabulary.matcher, words, expectation, strict), expectation)

    def _bringing_up_members(self, words: list[str], expectation: Expectation, strict: bool) -> Match | None:
        """The match of a reply to some other question, if it speaks of a member and may."""
        matcher = self.vocabulary.member_matcher
        if strict:
            reviews = expectation.move is Move.REVIEW and expectation.collection in self._model.relatives
            match = match_words(matcher, words, self._grammars.removals, None) if reviews and words else None
            return match and read_quantities(match, Hints())
        if expectation.in_play is not None:
            return None
        match = self._match(matcher, words, expectation._replace(path=()), strict)
        if match and may_be_of_family(self._model, expectation, match):
            return match
        phrases = match.phrases if match else ()
        return match if any(names_a_member(self._model, phrase) for phrase in phrases) else None

    def _read_members(self, text: str, words: list[str], match: Match, expectation: Expectation) -> Reading:
        """What is said of the members is read as an update, and what is said of the subject is read as ever."""
        marked = words if text.isascii() and "'" not in text else tokenize(text, apostrophes=True)
        reader = MemberReader(self._model, self.vocabulary, expectation, match, marked)
        reading = reader.read()
        if reader.other_words:
            elsewhere = expectation if expectation.path is None else Expectation(Move.REVIEW, expectation.tolerance)
            other = self._read_words(reader.other_words, elsewhere, strict=False)
            if expectation.path is None and expectation.move is not Move.REVIEW:
                other.updates, reading = reading.updates, other
            elif expectation.in_play is None:
                reading.claims = other.claims
            # After a yes, "no, that was my mum" may disown it, and not answer the next question.
            disowns = any(not told.members for told in reading.updates) and any(
                c.value is True for c in expectation.echoed
            )
            if doubt := reader.others_doubt or (doubts.WHOSE if disowns else ""):
                reading.claims = [claim._replace(doubt=claim.doubt or doubt) for claim in reading.claims]
        return reading

    def hear(
        self, hypotheses: Sequence[Hypothesis], expectation: Expectation, read: Callable[[str], Reading]
    ) -> Reading:
        def speaks_of(items: Sequence[str], reading: Reading) -> bool:
            touched = (item for c in reading.claims for item in self._model.items_touched(c.about, c.value))
            return bool(reading.answer or reading.updates) or any(item in items for item in touched)

        asked = expectation.items[:1] if expectation.move is Move.ASK else expectation.items
        reading = choose(hypotheses, read, partial(speaks_of, expectation.items), partial(speaks_of, asked))
        reading.spoken = True
        return reading
