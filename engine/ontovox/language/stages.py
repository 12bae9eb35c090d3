"""Takes one reply through the stages of reading: match, chunk, parse and repair, and then bind."""

from collections.abc import Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from ontovox.doubts import Doubt
from ontovox.grammar.tokens import tokenize
from ontovox.language.bind.details.binder import DetailBinder
from ontovox.language.bind.items import ItemBinder
from ontovox.language.bind.members.binder import MemberBinder
from ontovox.language.bind.members.family import FamilyBinder
from ontovox.language.bind.members.slots import Slots
from ontovox.language.bind.members.things import ThingBinder
from ontovox.language.bind.statement import Context
from ontovox.language.chunks.details import DetailFinder, with_units_put_right, with_value_disowned
from ontovox.language.chunks.forms import with_form_breaks
from ontovox.language.chunks.list_members import ListChunker
from ontovox.language.chunks.literals import LiteralFinder, objects
from ontovox.language.chunks.lives import with_lives
from ontovox.language.chunks.nominals import ThingFinder
from ontovox.language.chunks.own_units import AmountFinder
from ontovox.language.chunks.people import PeopleFinder, with_sexes
from ontovox.language.chunks.quantities import read_quantities
from ontovox.language.chunks.restarts import without_restarts, without_wavering
from ontovox.language.echoes import Wording
from ontovox.language.lexicon.matching import Match, match_words, with_asked_values, with_offered_values
from ontovox.language.lexicon.question_layer import QuestionLayer
from ontovox.language.lexicon.turn_grammar import TurnGrammars, asked_member_item
from ontovox.language.lexicon.vocabulary import Vocabulary
from ontovox.language.looking_back import with_opening_mark
from ontovox.language.senses import Hints
from ontovox.language.syntax import parse
from ontovox.language.utterance import NUMBER, Option, Phrase, Utterance
from ontovox.linking import DomainModel
from ontovox.meaning import Expectation, Move, Reading
from ontovox.plan.items import ItemType
from ontovox.plan.members import SEX

LENIENT_CONFIDENCE = 0.95
SKIPPING_CONFIDENCE = 0.85
_ANY_KIND = 3
"""The tolerance at which every kind of a concept is heard."""
_IN_AN_ANSWER = frozenset({"yes", "no", "nope", "ok", "stop", "comma"})


class Chunked(NamedTuple):
    match: Match
    binder: type[MemberBinder] | None
    """The binder for the collection whose words were listened for."""
    terms: list[Phrase]
    """The phrases that a correction may point with."""


class Bound(NamedTuple):
    reading: Reading
    utterance: Utterance
    items: ItemBinder | None
    members: MemberBinder | None
    details: DetailBinder | None = None

    def claimed(self) -> set[int]:
        """The positions of the words that the reading was made from."""
        own = list(self.items.claimed()) if self.items else []
        own += self.members.taken(self.reading) if self.members else []
        own += self.details.claimed() if self.details else []
        own += [old for old, new in (self.utterance.replaced | self.utterance.contrasts).items() if new in own]
        phrases = self.utterance.phrases
        return {word for at in own for phrase in phrases[at : at + 1] for word in range(phrase.start, phrase.end)}


class Stages:
    def __init__(self, model: DomainModel, vocabulary: Vocabulary) -> None:
        self._model, self._vocabulary = model, vocabulary
        self.grammars = TurnGrammars(model, vocabulary)
        self._literals = LiteralFinder(model, vocabulary)
        self._numeric = {name for name, item in model.items.items() if item.is_numeric and not item.detail_of}
        self._amounts = {name: item for name, item in model.items.items() if item.type is ItemType.QUANTITY}
        self.plain_lists = [model.items[name] for name in model.collections if not self.grammars.layers.family_of(name)]
        self._members = ListChunker(model, vocabulary, self.plain_lists)
        self._details = DetailFinder(model, vocabulary) if model.details else None
        self._hints_about = lru_cache(maxsize=1000)(self._item_hints)
        self._lists = {
            name: [Slots(model, vocabulary, each, _ANY_KIND) for each in model.items[name].walk() if each.members]
            for name in model.collections
        }

    def chunked(self, text: str, words: list[str], expectation: Expectation, strict: bool) -> Chunked | None:
        """None if there are no words, or if they must be a sentence of the turn's grammar and are not."""
        # A sentence grammar has only the spoken forms of a date or digits.
        strict = strict and self._literals.in_figures.isdisjoint(expectation.items[:1])
        collection = self._layer(words, expectation, strict) if expectation.collection else ""
        if not words or not (match := self._match(words, expectation, collection, strict)):
            return None
        if not match.whole and len(set(words)) < len(words):
            match = without_restarts(match)
        if self._literals.is_needed and expectation.path is None:
            match = self._literals.joined(match, expectation)
        match = self._with_values(match, text, expectation, collection, self._hints(words, expectation, collection))
        if "or" in words:
            match = without_wavering(match)
        if not collection or _says_nothing_of_members(self._model, match, expectation):
            return Chunked(match, None, match.phrases)
        return self._with_members(match, text, words, expectation, collection)

    def _with_members(
        self, match: Match, text: str, words: list[str], expectation: Expectation, collection: str
    ) -> Chunked:
        marked = words if text.isascii() and "'" not in text else tokenize(text, apostrophes=True)
        marked = marked if len(marked) == len(words) else words
        marked = [own if word == given else word for own, word, given in zip(marked, match.words, words, strict=True)]
        if family := self.grammars.layers.family_of(collection):
            phrases = self._with_people(match, marked, expectation, family)
            return Chunked(match.with_phrases(phrases), FamilyBinder, phrases)
        # Only the binder of members can put right what is in the user's own words or units.
        terms = [] if any(isinstance(phrase.value, Option) for phrase in match.phrases) else match.phrases
        return Chunked(match.with_phrases(self._with_things(match, marked, expectation)), ThingBinder, terms)

    def _with_values(self, match: Match, text: str, expectation: Expectation, collection: str, hints: Hints) -> Match:
        """Quantities, and the names, dates and amounts that are no numbers or listed values."""
        if collection and not self.grammars.layers.family_of(collection):
            is_kind = partial(_is_kind, self._lists[collection])
            return self._members.chunked(match, text, expectation, hints, is_kind)
        match = read_quantities(match, hints)
        is_amount = self._amounts and len(expectation.items) == 1 and expectation.items[0] in self._amounts
        return AmountFinder(self._amounts[expectation.items[0]], match, True).joined() if is_amount else match

    def bound(self, chunked: Chunked, expectation: Expectation) -> Bound:
        model, vocabulary, match = self._model, self._vocabulary, chunked.match
        phrases, wordings = QuestionLayer(model, vocabulary, expectation, with_form_breaks(match)).laid()
        if not self._details:
            return self._bound(chunked, phrases, wordings, expectation)
        if not (match.whole or wordings):
            phrases = with_value_disowned(with_units_put_right(phrases), match.words, expectation.answered)
        bound = self._with_details(chunked, phrases, wordings, expectation)
        if not (bound.details or match.whole or wordings) and expectation.may_look_back:
            marked = with_opening_mark(phrases, match.words)
            if marked and (again := self._with_details(chunked, marked, wordings, expectation)).details:
                return again
        return bound

    def _with_details(
        self, chunked: Chunked, phrases: list[Phrase], wordings: Sequence[Wording], expectation: Expectation
    ) -> Bound:
        """A reply that gives details is bound again without them, since they cast no doubt on their findings."""
        model, vocabulary, match = self._model, self._vocabulary, chunked.match
        bound = self._bound(chunked, phrases, wordings, expectation)
        if not self._details or bound.reading.updates:
            return bound
        if not (found := self._details.find(bound.utterance.phrases, match.words, expectation)):
            return bound
        context = Context(model, vocabulary, expectation, bound.utterance)
        details = DetailBinder(context, found, bound.items.heard if bound.items else (), bound.reading)
        if not details.claimed():
            return bound
        if (rest := details.rest()) != bound.utterance.phrases:
            bound = self._bound(chunked, rest, wordings, expectation)
        details.add_to(bound.reading)
        return bound._replace(details=details)

    def _bound(
        self, chunked: Chunked, phrases: list[Phrase], wordings: Sequence[Wording], expectation: Expectation
    ) -> Bound:
        """The binder of members has the first claim on each clause, and that of the plan's own items has the rest."""
        model, vocabulary, match = self._model, self._vocabulary, chunked.match
        part = asked_member_item(model, expectation)
        numeric = part.is_numeric if part else not self._numeric.isdisjoint(expectation.items)
        utterance = whole = parse(phrases, match.words, vocabulary, numeric)
        context, quote = Context(model, vocabulary, expectation, utterance), partial(_quote, match.words)
        members = chunked.binder(context, quote) if chunked.binder else None
        if members:
            members.claim()
            utterance = members.rest()
            context = Context(model, vocabulary, expectation, utterance)
        has_rest = any(clause.start < clause.end for clause in utterance.clauses) if members else bool(phrases)
        items = ItemBinder(context, wordings, quote) if has_rest else None
        reading = items.bind(bool(match.guessed)) if items else Reading()
        if not match.whole or (items and items.leaves_words):
            skips = match.guessed or any(clause.doubt == Doubt.SKIPPED for clause in utterance.clauses)
            reading.confidence = SKIPPING_CONFIDENCE if skips else LENIENT_CONFIDENCE
        return Bound(members.conclude(reading) if members else reading, whole, items, members)

    def _layer(self, words: list[str], expectation: Expectation, strict: bool) -> str:
        """The collection whose words are listened for, if any."""
        collection = expectation.collection
        if expectation.path is not None:
            return collection
        if strict:
            return collection if expectation.move is Move.REVIEW and collection in self._model.relatives else ""
        is_heard = expectation.in_play is None and self.grammars.layers.brings_up(collection, words)
        return collection if is_heard else ""

    def _match(self, words: list[str], expectation: Expectation, collection: str, strict: bool) -> Match | None:
        vocabulary = self._vocabulary
        matcher = self.grammars.layers[collection] if collection else vocabulary.matcher
        match = match_words(
            matcher, words, self.grammars[expectation][1], None if strict else vocabulary.speller.repair
        )
        if vocabulary.everyday and match and not (strict or collection):
            match = vocabulary.everyday.laid_over(match, matcher, expectation.concept)
        if match and vocabulary.offered and not match.whole:
            # A choice among concepts may be put right in the words in which it was said back.
            for claim in expectation.echoed:
                match = with_offered_values(match, vocabulary.offered.get(claim.about, {}))
        values = vocabulary.values.get(expectation.asked) if vocabulary.values else None
        return with_asked_values(match, values) if match and values else match

    def _hints(self, words: list[str], expectation: Expectation, collection: str) -> Hints:
        model, vocabulary = self._model, self._vocabulary
        if collection and expectation.path is not None:
            part, numbers = asked_member_item(model, expectation), list(model.items[collection].walk())
            if self.grammars.layers.family_of(collection):
                return vocabulary.hints([part] if part and part.unit else [])._replace(pairs=False)
            return vocabulary.hints([part] if part and part.is_numeric else numbers, numbers)
        names, asked = expectation.items, expectation.asked
        if asked in model.open_questions:
            names += tuple(sorted(self._numeric))
        if expectation.echoed and objects(words):
            names += tuple(claim.about for claim in expectation.echoed)
        return self._hints_about(names, bool(asked))

    def _item_hints(self, names: tuple[str, ...], is_asked: bool) -> Hints:
        items = self._model.items
        hints = self._vocabulary.hints(items[name] for name in names if name in items)
        return hints._replace(pair_asked=is_asked and bool(names and items[names[0]].over))

    def _with_people(self, match: Match, marked: list[str], expectation: Expectation, family: str) -> list[Phrase]:
        vocabulary, phrases = self._vocabulary, match.phrases
        if sexes := vocabulary.values.get(f"{family}.{SEX}"):
            phrases = with_sexes(phrases, match.words, sexes, is_asked=(expectation.path or ())[-1:] == (SEX,))
        phrases = PeopleFinder(phrases, marked, self._model.relatives[family], vocabulary.concepts).joined()
        return with_lives(phrases, match.words, marked) if self._model.items[family].life else phrases

    def _with_things(self, match: Match, marked: list[str], expectation: Expectation) -> list[Phrase]:
        item = self._model.items[expectation.collection]
        lists = self._lists[item.name]
        recorded, part = expectation.members or (), asked_member_item(self._model, expectation)
        has_numbers = any(each.name in member for member in recorded for each in lists[0].numbers)
        recounts = len(recorded) > 1 and not has_numbers and match.phrases[0].kind in ("no", "fix")
        counting = recounts or (part is item and expectation.move is Move.ASK and not recorded)
        return ThingFinder(match.phrases, marked, partial(_noun, lists), counting).joined()


def _says_nothing_of_members(model: DomainModel, match: Match, expectation: Expectation) -> bool:
    """A bare yes or no, unless a member's item was asked for; and a bare value for one of the plan's own items."""
    part = asked_member_item(model, expectation)
    takes_value = expectation.path is None and expectation.move is Move.ASK and not expectation.concept
    harmless = _IN_AN_ANSWER | {NUMBER} if takes_value else _IN_AN_ANSWER
    is_of_member = (part is not None and not part.members) or expectation.move is Move.CLARIFY
    return not is_of_member and all(phrase.kind in harmless for phrase in match.phrases)


def _noun(lists: list[Slots], phrase: Phrase) -> list[str] | None:
    """The names of the kind that a phrase is a noun for. None if it is no such noun."""
    for slots in lists:
        if (slot := slots.of_term(phrase)) and slot.is_kind:
            key = slots.item.key
            return [slot.value, *key.value_synonyms.get(slot.value, ())] if key and slot.value else []
    return None


def _is_kind(lists: list[Slots], phrase: Phrase) -> bool:
    return bool(_noun(lists, phrase))


def _quote(words: list[str], phrase: Phrase) -> str:
    return " ".join(words[phrase.start : phrase.end])
