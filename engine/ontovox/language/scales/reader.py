"""Says when a reply is read on a scale, and keeps a scale's words from the items and checks that they are not for."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cache

from ontovox.doubts import Doubt
from ontovox.grammar.tokens import tokenize
from ontovox.language.lexicon.english import Name, english, word_class
from ontovox.language.lexicon.turn_grammar import asked_member_item
from ontovox.language.lexicon.word_values import unit_of
from ontovox.language.one_value import with_value
from ontovox.language.scales.answers import MOST_BETWEEN, claim_of, give, give_measure, give_several, pick_of, withhold
from ontovox.language.scales.marks import marks_in
from ontovox.language.scales.names import is_only_a_pronoun
from ontovox.language.scales.options import OwnWords, by_place
from ontovox.language.scales.scale import Scale
from ontovox.language.scales.words import is_intensifier, is_plural_number, phrases_along, respelt, spoken_phrases, stem
from ontovox.linking import DomainModel
from ontovox.meaning import Answer, Claim, Correction, Expectation, Force, Move, Reading, Term, Value
from ontovox.plan.items import Item, ItemType

_MOST_WORDS = 120
_TALLEST = 300
Spoken = tuple[tuple[str, Name], ...]
_VERDICTS = {"yes": Answer.YES, "ok": Answer.YES} | dict.fromkeys(("no", "nope", "none", "wrong"), Answer.NO)


def _is_on_a_scale(item: Item) -> bool:
    """A rating, or a plain choice, whose values may turn out to be a scale's."""
    if item.type is ItemType.INTEGER:
        return not item.unit and item.range[0] in (0, 1) and item.range[1] in (5, 7, 10)
    return item.type is ItemType.CHOICE and bool(item.values) and not (item.value_concepts or item.takes_unlisted)


def _is_measure(item: Item) -> bool:
    """A length of time, a dose or a height, which people often give in a roundabout way."""
    unit = unit_of(item.unit) if item.is_numeric and not item.units else ""
    return unit in ("day", "week", "mg", "mcg") or (unit == "cm" and item.range[1] <= _TALLEST)


class ScaleReader:
    def __init__(self, model: DomainModel, value_tags: Mapping[str, tuple[str, str]]) -> None:
        self._model, self._value_tags = model, value_tags
        items = [
            item for item in model.all_items.values() if not (model.plan.questions or item.grammar or item.detail_of)
        ]
        self._own_words = {item.path: OwnWords(item.values) for item in items if item.is_choice and item.values}
        items = [item for item in items if item.path in model.items]
        self._scaled = {item.name for item in items if _is_on_a_scale(item)}
        self._others = {item.name for item in items if _is_measure(item) or item.type is ItemType.MULTIPLE}
        self._scale = cache(lambda name: Scale(model.all_items[name]))
        self._spoken = cache(self._spoken_for)

    def as_an_option(self, text: str, expectation: Expectation) -> Reading | None:
        """The reading of a reply that is just an option of the question, or a list of them."""
        if not self._own_words or expectation.move is not Move.ASK or expectation.several or not expectation.items:
            return None
        part = asked_member_item(self._model, expectation)
        item = part or self._model.items.get(expectation.items[0])
        if not item or not (own := self._own_words.get(item.path)):
            return None
        one: Value = own.one(text)
        if item.type is ItemType.MULTIPLE:
            one = item.selection([one] if one else own.several(text))
        is_of_a_concept = part and (item.value_concepts or self._model.items[expectation.collection].is_family)
        return replace(with_value(item, one, expectation), text=text) if one and not is_of_a_concept else None

    def revised(self, reading: Reading, words: list[str], expectation: Expectation, strict: bool) -> Reading:
        if expectation.path and not (reading or strict):
            return self._of_a_member(reading, words, expectation)
        if reading.updates and self._only_seem_members(reading, words, expectation):
            reading.updates = []
        if not (self._scaled or self._others) or reading.updates or expectation.path is not None:
            return reading
        return self._on_scales(reading, words, expectation, strict)

    def _on_scales(self, reading: Reading, words: list[str], expectation: Expectation, strict: bool) -> Reading:
        is_heard = bool(reading) or tuple(words) in spoken_phrases() if strict else 0 < len(words) <= _MOST_WORDS
        item = self._in_question(expectation)
        reading.claims = [claim for claim in reading.claims if self._may_stay(claim, item, words, expectation)]
        if item and is_heard and not _is_settled(reading, item, words):
            self._read(reading, item, words, expectation)
        if expectation.move is not Move.ASK:
            return self._as_a_verdict(reading, words)
        return self._after_an_objection(reading, words, expectation)

    def _after_an_objection(self, reading: Reading, words: list[str], expectation: Expectation) -> Reading:
        if expectation.echoed and words[1:] and english().kind_of(words[0]) in ("no", "nope", "fix"):
            reading.claims = [self._beside_an_echo(claim, expectation) for claim in reading.claims]
        return reading

    def _only_seem_members(self, reading: Reading, words: list[str], expectation: Expectation) -> bool:
        """The "every day" of "every day with my arthritis" answers the question, and makes no medicine of the rest."""
        if expectation.asked not in self._scaled:
            return False
        for update in reading.updates:
            key = self._model.items[update.collection].key
            if not (key and key.takes_any_words and update.doubt):
                return False
            values = [value for member in update.members for value in member.values.values()]
            if any(value in key.values or not isinstance(value, str) or value[:1].isdigit() for value in values):
                return False
        # It is enough that the member's own "most days" is on the scale.
        said = [words, *map(tokenize, values)]
        return len(words) <= _MOST_WORDS and any(pick_of(self._scale(expectation.asked), own).values for own in said)

    def _of_a_member(self, reading: Reading, words: list[str], expectation: Expectation) -> Reading:
        """A rate has been read already, and was given to no value because none holds it."""
        part = self._model.item_at(expectation.collection, expectation.path or ())
        is_scaled = part.values and _is_on_a_scale(part) and not self._model.items[expectation.collection].is_family
        if not is_scaled or part.takes_unlisted or not 0 < len(words) <= _MOST_WORDS:
            return reading
        scale = self._scale(part.path)
        if not scale.axes or (scale.axes[0].dimension == "often" and not word_class("interval").isdisjoint(words)):
            return reading
        pick = pick_of(scale, words)
        return with_value(part, pick.values[0], expectation, Doubt.INFERRED) if len(pick.values) == 1 else reading

    def _beside_an_echo(self, claim: Claim, expectation: Expectation) -> Claim:
        """ "No, most days" may put right the answer that was just said back, if it has the same scale."""
        echoed = (self._model.items[each.about] for each in expectation.echoed if each.about in self._scaled)
        fits = claim.about == expectation.asked and any(claim.value in item.values for item in echoed)
        return (
            claim._replace(doubt=claim.doubt or Doubt.WHICH) if fits and not _verdict(tokenize(claim.value)) else claim
        )

    def _in_question(self, expectation: Expectation) -> Item | None:
        is_one = len(expectation.items) == 1 and expectation.move in (Move.ASK, Move.CONFIRM)
        return self._model.items.get(expectation.items[0]) if is_one and not expectation.several else None

    def _read(self, reading: Reading, item: Item, words: list[str], expectation: Expectation) -> None:
        if item.name in self._scaled:
            if expectation.asked:
                self._answer(reading, self._scale(item.name), words, expectation)
            else:
                self._answer_check(reading, self._scale(item.name), words)
        elif expectation.asked in self._others and item.is_numeric:
            give_measure(reading, self._scale(item.name), words)
        elif expectation.asked in self._others:
            give_several(reading, item, words)

    def _answer(self, reading: Reading, scale: Scale, words: list[str], expectation: Expectation) -> None:
        if reading.request and reading.confidence == 1:
            return
        if reading.request and reading.request.is_drastic and any(map(str.isdigit, words)):
            # The "next" of "65 next June".
            reading.request = None
        pick = pick_of(scale, words, expectation.among, may_guess=not (reading.claims or reading.request))
        if pick.values:
            give(reading, scale.item, pick, corrects=False)
        else:
            withhold(reading, scale, words)

    def _answer_check(self, reading: Reading, scale: Scale, words: list[str]) -> None:
        """After a yes, only a plain value says more than the yes does."""
        if reading.request or (reading.answer and reading.confidence == 1):
            return
        rest = _without_verdict(words) if reading.answer or words[1:2] == [","] else words
        pick = pick_of(scale, rest) if rest else None
        if pick and pick.values and (pick.is_sure or reading.answer is not Answer.YES):
            give(reading, scale.item, pick, corrects=True)
        elif rest:
            withhold(reading, scale, words)

    def _as_a_verdict(self, reading: Reading, words: list[str]) -> Reading:
        """The "no" or "not at all" that answers a check is never stored as the value with the same words."""
        own = [claim for claim in reading.claims if claim.about in self._scaled and isinstance(claim.value, str)]
        alike = [claim for claim in own if _verdict(tokenize(claim.value)) or _verdict(words[-1:])]
        if alike and (verdict := _verdict(words)):
            return Reading(answer=verdict)
        reading.claims = [c._replace(doubt=c.doubt or Doubt.INFERRED) if c in alike else c for c in reading.claims]
        return reading

    def _may_stay(self, claim: Claim, asked: Item | None, words: list[str], expectation: Expectation) -> bool:
        """A scale's word answers an item that was not asked for only if the item is named too."""
        item = self._model.items.get(claim.about)
        if not item or item.name not in self._scaled:
            return True
        if item.name in expectation.items:
            alike = (name for name in expectation.items if name in self._scaled and name != item.name)
            is_anyones = any(claim.value in self._model.items[name].values for name in alike)
            return not (is_anyones and self._scale(item.name).axes) or self._is_named(item, words)
        is_shared = sum(claim.value in self._model.items[name].values for name in self._scaled) > 1
        is_on_a_scale = asked and asked.name in self._scaled and self._scale(asked.name).axes
        has_rivals = is_shared or is_on_a_scale or len(self._scaled) > MOST_BETWEEN
        return not (has_rivals and self._scale(item.name).axes) or self._is_named(item, words)

    def _is_named(self, item: Item, words: Iterable[str]) -> bool:
        said = set(map(stem, words))
        return any(said.issuperset(map(stem, tokenize(name))) for name in self._model.names_of(item))

    def put_right(self, reading: Reading, words: list[str], expectation: Expectation) -> None:
        """Only a reply that says so goes back on an answer on a scale, and it may do so in any of the scale's words."""
        correction = reading.correction
        chosen = (name for name in expectation.answered if name in self._scaled and self._model.items[name].values)
        if not correction or not (earlier := {name for name in chosen if self._scale(name).axes}):
            return
        if is_only_a_pronoun(words):
            correction.terms = [term for term in correction.terms if "1" not in term.values.values()]
        asked = self._model.items[expectation.asked] if expectation.asked in self._scaled else None
        if asked and by_place(words, asked.values, (), takes_numbers=False).values:
            # "The first one" is an option here, and no earlier answer.
            reading.correction = None
        elif _points_back(correction, expectation):
            if _lacks_a_value(correction, earlier):
                correction.terms += self._new_values(earlier, words[:_MOST_WORDS])
        elif asked:
            reading.correction = None
        else:
            correction.terms = [term for term in correction.terms if not term.values.keys() <= earlier]

    def _new_values(self, names: Iterable[str], words: list[str]) -> list[Term]:
        """What the reply's last mark would be for each item."""
        values = {}
        for scale in map(self._scale, sorted(names)):
            axis = scale.axes[0]
            terms = scale.terms(respelt(words, scale.words)[0], axis)
            marks = marks_in(terms, axis.dimension, axis.units)
            said = [
                m.span
                for m in marks
                if not (terms[m.start].has("not") and not m.span.is_plain) and terms[m.start].words != ("1",)
            ]
            if said and len(found := axis.pick(said[-1]).values) == 1:
                values[scale.item.name] = found[0]
        return [Term(values, is_old=False, is_guess=True)] if values else []

    def spoken(self, expectation: Expectation, is_full: bool = False) -> Spoken:
        """The phrases of the asked item's scale that a speech grammar should listen for, tagged as their values."""
        return self._spoken(expectation.asked, is_full) if expectation.asked in self._scaled else ()

    def _spoken_for(self, name: str, is_full: bool) -> Spoken:
        scale = self._scale(name)
        if not (scale.item.values and scale.axes):
            return ()
        phrases = spoken_phrases() + (phrases_along([axis.dimension for axis in scale.axes]) if is_full else [])
        picks = ((words, pick_of(scale, list(words)).values) for words in phrases)
        tags = {value: f"value:{tag}" for tag, (item, value) in self._value_tags.items() if item == name}
        return tuple((tags[values[0]], words) for words, values in picks if len(values) == 1)


def _is_settled(reading: Reading, item: Item, words: list[str]) -> bool:
    """A sentence of the turn's own grammar needs no second reading, nor does a rating that is plain."""
    claim = claim_of(reading, item)
    if item.type is ItemType.MULTIPLE:
        return bool(claim) and reading.confidence == 1
    # The general reading takes "two tens" for 210.
    if not claim or claim.doubt or not item.admits(claim.value) or any(map(is_plural_number, words)):
        return False
    # It also takes "extremely likely" for "likely".
    if isinstance(claim.value, str) and any(map(is_intensifier, set(words).difference(tokenize(claim.value)))):
        return False
    return reading.confidence == 1 or (item.is_numeric and claim.value is not None and not item.unit)


def _lacks_a_value(correction: Correction, earlier: set[str]) -> bool:
    """The value that answers the present question is not also the new one."""
    is_spent = correction.beside and not (correction.items or correction.back)
    return not (is_spent or any(earlier.intersection(term.values) for term in correction.terms))


def _points_back(correction: Correction, expectation: Expectation) -> bool:
    if expectation.move is Move.REVIEW:
        return bool(correction.force or correction.items)
    is_named = correction.force >= Force.HINTED and not set(correction.items) <= set(expectation.items)
    objects = correction.objects and correction.is_bare and bool(correction.new_values)
    return bool(correction.back) or correction.is_distant or correction.force is Force.SAID or objects or is_named


def _verdict(words: list[str]) -> Answer | None:
    """The yes or no that is all that some words say."""
    kinds = [phrase.kind for phrase in english().matcher.cover([word for word in words if word.isalnum()])]
    verdicts = {_VERDICTS.get(kind) for kind in kinds if kind != "filler"}
    return verdicts.pop() if len(verdicts) == 1 else None


def _without_verdict(words: list[str]) -> list[str]:
    said = (p.start for p in english().matcher.cover(words) if p.kind not in ("comma", "stop", *_VERDICTS))
    return words[next(said, len(words)) :]
