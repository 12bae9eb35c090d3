"""Answers in the user's own words: to an open choice, when they name no listed value, and to a member's text."""

from collections.abc import Iterator, Sequence
from itertools import dropwhile, pairwise

from ontovox.doubts import Doubt
from ontovox.language.chunks.literals import objects, without_objection
from ontovox.language.lexicon.english import english, word_class
from ontovox.language.lexicon.turn_grammar import asked_member_item, list_in_question
from ontovox.language.one_value import with_value
from ontovox.language.phrases import positions_in
from ontovox.language.stages import Bound
from ontovox.language.unread import all_of, as_typed
from ontovox.language.utterance import HEADS, NUMBER, SKIPPED, THING, Phrase, Utterance
from ontovox.linking import DomainModel
from ontovox.meaning import Answer, CollectionUpdate, Expectation, MemberUpdate, Move, Reading, Value
from ontovox.plan.items import Item, ItemType

_NAMING = HEADS | {SKIPPED, "describing", "place", "quality", "word", "feature", "person", "trouble", "item"}
_OF_TIME = [("filler", value) for value in ("partly", "habitual", "calendar", "earlier")]
_OPENING = frozenset({"filler", "who", "who_is", "it", "it_is", "a", "the", "only", "hedge", "think", "yes", "ok"})
_OPENING |= {"also", "other", "colon", "called"}
_CLOSING = frozenset({"filler", "hedge", "think", "also", "only", "colon"})
_PARTING = frozenset({"comma", "stop", "query", "but", "fix", "no", "nope"})
_UNSAYING = frozenset({"unknown", "request", "not", "deny", "none", "wh", "if", "wrong", "something", "done", "remove"})


def in_own_words(
    model: DomainModel, text: str, words: list[str], expectation: Expectation, general: Reading, bound: Bound | None
) -> Reading:
    is_one = len(expectation.items) == 1 and expectation.move in (Move.ASK, Move.CONFIRM)
    item = asked_member_item(model, expectation) or (model.items[expectation.items[0]] if is_one else None)
    if item and item.type is ItemType.TEXT:
        return read_member_text(item, text, words, expectation, general) if expectation.path else general
    if item and item.key and item.key.type is ItemType.TEXT and expectation.asked:
        return read_entry(item, text, expectation, general)
    is_key = expectation.path and item is list_in_question(model, expectation).key
    if not bound or general is not bound.reading or (is_key and general.updates):
        return general
    if not (item := _open_choice(model, item, words, bound.utterance.phrases, expectation)):
        return general
    has_others = any(claim.about != item.name for claim in general.claims)
    answer = OpenAnswer(item, text, words, bound.utterance, bound.claimed() if has_others else set())
    return answer.added_to(general, expectation)


def _open_choice(
    model: DomainModel, asked: Item | None, words: list[str], phrases: list[Phrase], expectation: Expectation
) -> Item | None:
    """The one that the reply names, or else the one that it corrects, or else the one in question."""
    named = (one.value for one, other in pairwise(phrases) if one.kind == "item" and other[:2] == ("verb", "be"))
    is_correction = expectation.move is Move.ASK and bool(expectation.echoed) and opens_a_correction(words)
    echoed = (claim.about for claim in expectation.echoed if is_correction)
    for name in (*named, *echoed):
        if name in model.items and model.items[name].takes_unlisted and expectation.in_play is None:
            return model.items[name]
    is_of_earlier = is_correction and any(phrase[:2] == ("fix", "meant") for phrase in phrases)
    return asked if asked and asked.takes_unlisted and not is_of_earlier else None


def opens_a_correction(words: list[str]) -> bool:
    """ "No, it was" does, and "no appetite" does not."""
    kinds = [english().kind_of(word) if word.isalpha() else word for word in words[:2]]
    return objects(words) and kinds != ["no", ""]


def read_member_text(item: Item, text: str, words: list[str], expectation: Expectation, general: Reading) -> Reading:
    """A request, an "I don't know" and a correction of the list keep their meaning. Anything else is the answer."""
    values = [value for update in general.updates for member in update.members for _, value in member.all_values()]
    is_general = not general.unread and (general.request or values == [None])
    corrects = opens_a_correction(words) and any(update.corrects for update in general.updates) and values
    if is_general or corrects or not text.strip():
        return general
    return with_value(item, text.strip(), expectation)


def read_entry(item: Item, text: str, expectation: Expectation, general: Reading) -> Reading:
    """To the question of a list whose members are one text each, any reply but a yes, a no or a request adds one.

    Where they have other items too, it is offered as a name if nothing else was made of it.
    """
    is_general = not general.unread and (general.request or general.answer)
    doubt = Doubt.UNLISTED if len(item.members) > 1 else ""
    is_no_name = doubt and (general or general.aside or "?" in text or not general.unread)
    is_change = any(member.position is not None for update in general.updates for member in update.members)
    if is_general or is_no_name or is_change or not without_objection(text).strip():
        return general
    member, path = MemberUpdate({item.key_name: text.strip()}, is_new=True), expectation.path or ()
    member = MemberUpdate(parts=[member], position=int(path[0])) if path else member
    return Reading(updates=[CollectionUpdate(expectation.collection, item.name if path else "", [member], doubt=doubt)])


class OpenAnswer:
    """What a reply to an open choice says that is not one of its values."""

    def __init__(self, item: Item, text: str, words: list[str], utterance: Utterance, claimed: set[int]) -> None:
        """`claimed` has the positions of the words that other items were given."""
        self._item, self._text, self._words, self._utterance, self._claimed = item, text, words, utterance, claimed

    def added_to(self, general: Reading, expectation: Expectation) -> Reading:
        item, said = self._item, self._said(general)
        if general.request or (expectation.move is Move.CONFIRM and general.answer is Answer.YES):
            return general
        if not (own := self._own_words(said is not None)):
            return general
        value = item.selection([*(said or ()), *own]) if item.type is ItemType.MULTIPLE else own[0]
        reading = with_value(item, value, expectation, Doubt.UNLISTED)
        if "." in item.path and general.updates:
            return _beside(general, reading, item.name)
        # The no that opens a correction does not answer the present question.
        reading.claims += [claim for claim in general.claims if claim.about not in (item.name, expectation.asked)]
        reading.updates += general.updates
        reading.unread = tuple(self._beside(own, general.unread))
        return reading

    def _beside(self, own: list[str], unread: Sequence[str]) -> Iterator[str]:
        """What is still unread, once these words have been kept."""
        for stretch in unread:
            if name := next((name for name in own if name in stretch), None):
                is_last = name == own[-1] and (rest := stretch.rpartition(name)[2].strip(" ,.;!"))
                yield from all_of(rest) if is_last and rest else ()
            elif not any(stretch in name for name in own):
                yield stretch

    def _said(self, general: Reading) -> Value:
        name, members = self._item.name, [member for update in general.updates for member in update.members]
        values = (each.values.get(name) for member in members for each in (member, *member.parts))
        return next(filter(None, (*(c.value for c in general.claims if c.about == name), *values)), None)

    def _own_words(self, has_listed: bool) -> list[str]:
        """Beside a listed value, only words that alter its name count for a single choice: "green tea"."""
        is_multiple = self._item.type is ItemType.MULTIPLE
        parts = [self._trimmed(part) for part in self._parts(is_multiple)]
        if has_listed:
            parts = [part for part in parts if self._is_a_name(part, is_multiple)]
        spans = [range(part[0].start, part[-1].end) for part in parts if self._may_answer(part)]
        return [each.strip(".!?:") for each in as_typed(self._text, self._words, spans if is_multiple else spans[:1])]

    def _parts(self, is_multiple: bool) -> list[list[Phrase]]:
        """What is asked, supposed or said of somebody else is no answer, nor is what a "sorry" takes back."""
        parts: list[list[Phrase]] = [[]]
        inert = positions_in(each for each in self._utterance.clauses if each.inert not in ("", "person"))
        for at, phrase in enumerate(self._utterance.phrases):
            if phrase.kind == "fix":
                parts = [[]]
            elif phrase.kind == "query":
                parts[-1] = []
            elif phrase.kind in _PARTING or (is_multiple and phrase.kind == "and"):
                parts.append([])
            else:
                parts[-1].append(phrase._replace(kind="wh") if at in inert else phrase)
        return parts

    def _is(self, phrase: Phrase, name: str) -> bool:
        return self._words[phrase.start] in word_class(name)

    def _trimmed(self, part: list[Phrase]) -> list[Phrase]:
        if len(part) == 1 and part[0][:2] in _OF_TIME:
            return part
        start = 0
        while start < len(part):
            phrase, before = part[start], part[start - 1] if start else None
            is_verb = self._is(phrase, "opening_verb") or (
                before and before.kind == "who" and self._is(phrase, "own_verb")
            )
            if not (
                phrase.kind in _OPENING
                or self._is_its_name(phrase)
                or is_verb
                or (before and phrase.kind in ("in", "so"))
            ):
                break
            start += 1
        return list(dropwhile(lambda phrase: phrase.kind in _CLOSING, reversed(part[start:])))[::-1]

    def _is_its_name(self, phrase: Phrase) -> bool:
        return phrase.kind == "item" and phrase.value == self._item.path

    def _is_naming(self, phrase: Phrase) -> bool:
        is_telling = phrase.kind in _NAMING or phrase[:2] in _OF_TIME
        return is_telling and not self._is(phrase, "no_answer") and self._words[phrase.start].isalpha()

    def _may_answer(self, part: Sequence[Phrase]) -> bool:
        if any(phrase.kind in _UNSAYING for phrase in part):
            return False
        return any(self._is_naming(phrase) and phrase.start not in self._claimed for phrase in part)

    def _is_a_name(self, part: Sequence[Phrase], is_multiple: bool) -> bool:
        listed = [phrase.kind == "value" for phrase in part]
        is_whole = all(is_listed or self._is_naming(phrase) for is_listed, phrase in zip(listed, part, strict=True))
        if is_multiple:
            return not any(listed) and not any(phrase.kind in (NUMBER, THING, "verb") for phrase in part)
        return is_whole and any(listed[1:]) and part[0].kind != "describing"


def _beside(general: Reading, own: Reading, name: str) -> Reading:
    """The member in question keeps whatever else the reply gave. A reply about another member is no answer."""
    update, asked = general.updates[0], own.updates[0].members[0]
    if [member.position for member in update.members] == [asked.position]:
        holder = update.members[0].parts[0] if update.members[0].parts and asked.parts else update.members[0]
        holder.values[name] = (asked.parts[0] if asked.parts else asked).values[name]
        update.doubt, general.unread = Doubt.UNLISTED, ()
    return general
