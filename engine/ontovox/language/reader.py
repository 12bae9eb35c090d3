"""Understands typed and spoken replies for one domain."""

from collections.abc import Callable, Hashable, Sequence
from functools import cache, cached_property, lru_cache, partial
from typing import TYPE_CHECKING

from ontovox.doubts import Doubt
from ontovox.errors import OntovoxError, unknown
from ontovox.grammar.tokens import tokenize
from ontovox.grammar.tree import Grammar
from ontovox.language.alarms.lookout import Lookout
from ontovox.language.alarms.options import beside_options
from ontovox.language.bind.several import picks_by_place
from ontovox.language.chunks.literals import contrasts, objects
from ontovox.language.cues import CueReader
from ontovox.language.enquiries import EnquiryReader
from ontovox.language.lexicon.english import word_class
from ontovox.language.lexicon.matching import Match
from ontovox.language.lexicon.phrase_book import also_taking
from ontovox.language.lexicon.vocabulary import Vocabulary
from ontovox.language.looking_back import CorrectionReader
from ontovox.language.narrowing import narrowed, says_what_was_dropped, within_scope, without_numbers
from ontovox.language.nbest import AUDIBLE, MOST_READ, choose
from ontovox.language.open_answers import in_own_words, opens_a_correction
from ontovox.language.other_lists import ListRouter
from ontovox.language.scales.reader import ScaleReader
from ontovox.language.scales.revisions import RevisionReader
from ontovox.language.stages import Bound, Stages
from ontovox.language.unread import all_of, said_besides, unread_in, with_unmeasured
from ontovox.language.utterance import Phrase
from ontovox.language.verbatim import read_verbatim, with_whole_reply
from ontovox.linking import DomainModel
from ontovox.meaning import Correction, Expectation, Hypothesis, Move, Overheard, Reading, Request
from ontovox.plan.items import Item, ItemType
from ontovox.plan.tuning import WIDEST

if TYPE_CHECKING:
    from ontovox.language.lexicon.full_grammar import FullGrammars

BREADTHS = ("core", "full")
MAX_WORDS = 600
"""Counting punctuation. No prose within a reply's length has more, and a reply that does is not understood."""
MAX_QUESTION_WORDS = 150
_FULL_GRAMMARS_KEPT = 50


def check_breadth(breadth: str) -> None:
    if breadth not in BREADTHS:
        raise OntovoxError(unknown("breadth", breadth, BREADTHS))


class PatternReader:
    """The `Reader` that Ontovox brings. It matches the phrases of `grammars/`, the plan and the ontology."""

    def __init__(self, model: DomainModel) -> None:
        self._model = model
        self.vocabulary = Vocabulary(model)
        self._open = model.open_questions
        self._literals = {name: item for name, item in model.items.items() if item.is_literal}
        self._takes_own_words = any(item.takes_any_words for item in model.all_items.values())
        self._cues = CueReader(model, self.vocabulary)
        names = (name for each in model.collections for name in (model.label(each), each.replace("_", " ")))
        self._list_names = [tokenize(f"{word} {name}") for name in names for word in ("", *word_class("before_list"))]
        self._stages = Stages(model, self.vocabulary)
        lists = self._stages.plain_lists
        may_stray = lists[1:] or any(item.key and item.key.takes_any_words for item in lists)
        self._router = ListRouter(model, lists, self._read_part) if may_stray else None
        self._questions = EnquiryReader(model, self.vocabulary) if model.plan.questions else None
        self._has_own_readers = bool(self._literals or self._questions)
        """Whether any reply is read as a text, by an author's grammar or as an enquiry."""
        self._corrections = CorrectionReader(model, self.vocabulary, self.read)
        self.scales = ScaleReader(model, self.vocabulary.value_tags)
        self._revisions = RevisionReader(model, self._read_answer)
        self._also_taking = cache(also_taking)
        self._narrowed = lru_cache(maxsize=500)(partial(narrowed, model, self.vocabulary))
        self.lookout = Lookout(model)
        self._full: dict[Hashable, Grammar] = {}

    def overhear(self, said: str | Sequence[Hypothesis], asked: Sequence[str] = ()) -> Overheard:
        """Of a recogniser's hypotheses, the best is listened to, and any other that it gives a fair chance."""
        if isinstance(said, str):
            heard = self.lookout.overhear(said, asked)
            is_one = heard.alarms and asked and ("." in asked[0] or not asked[1:])
            item = self._model.all_items.get(asked[0]) if is_one else None
            return beside_options(item, said, heard) if item else heard
        likely = [text for rank, (text, score) in enumerate(said[:MOST_READ]) if not rank or (score or 0) >= AUDIBLE]
        overheard = (self.overhear(text, asked) for text in likely)
        return next((each for each in overheard if each.alarms), Overheard())

    def beside_digits(self, text: str) -> list[str]:
        """The clauses of a masked reply that say more than that a number is coming."""
        return said_besides(text, {word for item in self._model.unspoken for word in tokenize(self._model.label(item))})

    def grammar(self, expectation: Expectation, breadth: str = "core") -> Grammar:
        """What a recogniser should listen for, emergencies included."""
        check_breadth(breadth)
        core = self.lookout.widened(self._core_grammar(expectation))
        if expectation.scope:
            core = without_numbers(self._model, self.vocabulary, core, expectation.scope)
        grammar = core if breadth == "core" else self._full_grammar(core, expectation)
        return self._narrowed(grammar, expectation.scope) if expectation.scope else grammar

    def within_scope(self, reading: Reading, expectation: Expectation, strict: bool) -> Reading:
        if strict and expectation.scope:
            whole = self.grammar(expectation._replace(scope=None))
            if says_what_was_dropped(reading.text, whole, self.grammar(expectation)):
                reading = Reading(text=reading.text, beyond_tolerance=True)
        if expectation.tolerance < WIDEST and not (strict or reading.beyond_tolerance):
            # A lower tolerance passes over some things, such as details, without noticing them.
            wider, touched_by = self.read(reading.text, expectation._replace(tolerance=WIDEST)), self._model.touched_by
            reading.beyond_tolerance = not touched_by(wider.claims) <= touched_by(reading.claims)
        return within_scope(reading, expectation.scope)

    def _full_grammar(self, core: Grammar, expectation: Expectation) -> Grammar:
        asked = tuple(name for name in expectation.items if self._model.items[name].type is not ItemType.FINDING)
        if (key := (core, asked, (expectation.path or ())[1::2], expectation.may_look_back)) not in self._full:
            if len(self._full) >= _FULL_GRAMMARS_KEPT:
                self._full.clear()
            self._full[key] = self._full_grammars.around(
                core, expectation, self._further_phrases(expectation._replace(scope=None))
            )
        return self._full[key]

    def _further_phrases(self, expectation: Expectation) -> dict[str, list[tuple[str, tuple[str, ...]]]]:
        """Those that are read apart from the turn's own lexicon."""
        spoken = self.scales.spoken(expectation, is_full=True)
        on_scale = [(tag, words) for tag, words in spoken if not self.read(" ".join(words), expectation).unread]
        of_line = self._questions.words.classes() if self._questions else {}
        return {"alarm": self.lookout.sign_phrases, "scale": on_scale, **of_line}

    @cached_property
    def _full_grammars(self) -> "FullGrammars":
        from ontovox.language.lexicon.full_grammar import FullGrammars

        return FullGrammars(self._model, self.vocabulary, self._stages.grammars.layers)

    def _core_grammar(self, expectation: Expectation) -> Grammar:
        grammar = self._stages.grammars[expectation][0]
        if spoken := self.scales.spoken(expectation):
            return self._also_taking(grammar, "reply_or_scale", "scale_phrase", spoken)
        return self._questions.words.widened(grammar) if self._questions and expectation.tolerance > 1 else grammar

    def read(self, text: str, expectation: Expectation, strict: bool = False) -> Reading:
        if picked := self.scales.as_an_option(text, expectation):
            return picked
        words = tokenize(text)
        words = words if len(words) <= (MAX_QUESTION_WORDS if self._questions else MAX_WORDS) else []
        if not strict and (revised := self._revisions.read(words, expectation)):
            revised.text = text
            return revised
        routed = self._router.read(text, words, expectation) if self._router and words and not strict else None
        return self._read(text, words, expectation, strict) if routed is None else routed

    def parsed(self, text: str, expectation: Expectation, strict: bool) -> tuple[Match, Bound] | None:
        """The stages' own account of a reply, for an author. `read` may make something else of it."""
        words = tokenize(text)
        chunked = self._stages.chunked(text, words, expectation, strict) if len(words) <= MAX_WORDS else None
        return (chunked.match, self._stages.bound(chunked, expectation)) if chunked else None

    def _read_answer(self, text: str, expectation: Expectation) -> Reading:
        own = self.scales.as_an_option(text, expectation)
        return own or self._read_part(text, expectation._replace(may_look_back=False))

    def _read_part(self, text: str, expectation: Expectation) -> Reading:
        return self._read(text, tokenize(text), expectation, False)

    def _read(self, text: str, words: list[str], expectation: Expectation, strict: bool) -> Reading:
        chunked = self._stages.chunked(text, words, expectation, strict)
        # A list's bare name, such as "rooms with damp", does not describe a new member.
        names_list = words in self._list_names and expectation.move is Move.REVIEW
        bound = self._stages.bound(chunked, expectation) if chunked and not names_list else None
        reading = bound.reading if bound else Reading(request=Request.OPTIONS if names_list else None)
        opened = self._open.get(expectation.asked) if self._open else None
        if self._has_own_readers and expectation.path is None and not (reading.updates or opened):
            reading = self._by_own_reader(text, words, expectation, reading, strict)
        reading = self.scales.revised(reading, words, expectation, strict)
        cues = [] if strict else self._cues.add_to(reading, words, expectation)
        reading.unread = self._unread(text, words, reading, bound, cues)
        reading = with_whole_reply(opened, text, reading) if opened else reading
        if self._takes_own_words and not (strict or opened):
            reading = in_own_words(self._model, text, words, expectation, reading, bound)
        reading.text, reading.silent = text, not text.strip()
        if expectation.may_look_back and chunked and chunked.terms and self._may_correct(words, expectation, reading):
            reading.correction = self._correction(words, chunked.terms, expectation, reading, bound)
            self.scales.put_right(reading, words, expectation)
        return reading

    def _may_correct(self, words: list[str], expectation: Expectation, reading: Reading) -> bool:
        may_correct = expectation.move is not Move.CONFIRM
        may_correct = may_correct and not any(c.corrects and c.doubt == Doubt.UNLISTED for c in reading.claims)
        return may_correct and not self._is_all_answer(words, expectation, reading)

    def _correction(
        self, words: list[str], terms: list[Phrase], expectation: Expectation, reading: Reading, bound: Bound | None
    ) -> Correction | None:
        if expectation.several and bound and picks_by_place(bound.utterance):
            # "The last one" of a list is not the last answer.
            return None
        if bound and bound.details and not (terms := bound.details.other_terms(terms, reading)):
            return None
        return self._corrections.read(words, terms, expectation, reading)

    def _unread(
        self, text: str, words: list[str], reading: Reading, bound: Bound | None, cues: list[range]
    ) -> tuple[str, ...]:
        if not reading or reading.query.strange:
            return self._with_details(text, words, all_of(text))
        if reading.confidence == 1 or self._questions or not bound or reading is not bound.reading:
            # Sentences of the grammar, enquiries and answers in words of their own are taken whole, or not at all.
            return ()
        return self._with_details(text, words, unread_in(text, words, bound.utterance, bound.claimed().union(*cues)))

    def _with_details(self, text: str, words: list[str], unread: tuple[str, ...]) -> tuple[str, ...]:
        return with_unmeasured(text, words, unread) if self._model.details else unread

    def _literal_asked(self, expectation: Expectation) -> Item | None:
        """The item in question, if it is answered in words of its own."""
        is_one = len(expectation.items) == 1 and expectation.move is not Move.REVIEW
        return self._literals.get(expectation.items[0]) if is_one else None

    def _by_own_reader(
        self, text: str, words: list[str], expectation: Expectation, general: Reading, strict: bool
    ) -> Reading:
        if not (item := self._literal_asked(expectation)):
            return self._questions.read(words, expectation, general, strict) if self._questions and words else general
        if item.grammar or item.type is ItemType.TEXT:
            return read_verbatim(item, self._model.key(item.name), self.vocabulary, text, expectation, general)
        if item.name in self._model.unspoken:
            # Any other number in the reply may be part of a PIN, and must not be kept.
            claims = [claim for claim in general.claims if claim.about == item.name]
            return Reading(claims, answer=general.answer, answer_doubt=general.answer_doubt, request=general.request)
        return general

    def _is_all_answer(self, words: list[str], expectation: Expectation, reading: Reading) -> bool:
        """While a date is asked for, only a reply such as "no, 1234" or "8, not 7" can be anything but an answer."""
        if expectation.path is not None and self._takes_own_words:
            asked = self._model.item_at(expectation.collection, expectation.path)
            return (asked.key or asked).type is ItemType.TEXT and not (asked.key and opens_a_correction(words))
        if not (self._literals and (item := self._literal_asked(expectation))):
            return False
        is_verbatim = bool(item.grammar) or item.type is ItemType.TEXT
        is_contrast = not reading and contrasts(words)
        return is_verbatim or item.name in self._model.unspoken or not (objects(words) or is_contrast)

    def hear(
        self, hypotheses: Sequence[Hypothesis], expectation: Expectation, read: Callable[[str], Reading]
    ) -> Reading:
        def speaks_of(items: Sequence[str], reading: Reading) -> bool:
            touched = self._model.touched_by(reading.claims)
            return bool(reading.answer or reading.updates) or not touched.isdisjoint(items)

        asked = expectation.items[:1] if expectation.asked else expectation.items
        reading = choose(hypotheses, read, partial(speaks_of, expectation.items), partial(speaks_of, asked))
        reading.spoken = True
        return reading
