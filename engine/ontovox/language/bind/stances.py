"""Whether a choice's value is named to be chosen or to be left out: "all but red", "red is fine, it's the green"."""

from enum import Enum, auto
from itertools import takewhile

from ontovox.language.bind.statement import Context
from ontovox.language.phrases import next_position, phrase_at
from ontovox.language.utterance import ASKED, BREAKS, HEADS, NUMBER, SKIPPED, SUBJECTS, Phrase
from ontovox.plan.items import Item, ItemType

_NAMES = HEADS | {"value"}
_NEGATORS = frozenset({"not", "no", "none", "deny"})
_ARTICLES = frozenset({"the", "a", "any"})
_LISTING = _NAMES | {"the", "a", "in", "and", "or", "comma", "filler", SKIPPED}
_ENDING = BREAKS | SUBJECTS | _NAMES | {"so", "only", "the"}
_HARMLESS = SUBJECTS | {"filler", "the", "verb", "yes", "comma", "hedge", "think", "normal", "ok", "fix", "item"}


class Stance(Enum):
    CHOSEN = auto()
    LEFT_OUT = auto()
    FINE = auto()
    """Called fine, which chooses a day for a visit, but leaves a room out of a claim."""
    UNCLEAR = auto()


class Stances:
    def __init__(self, context: Context, item: Item) -> None:
        self._context, self._item = context, item
        self._phrases, self._kinds, self._negated = context.phrases, context.kinds, context.utterance.negated
        self._traits = context.senses.traits(item)
        self.asks_of_faults = "unsound" in self._traits

    def of(self, at: int) -> Stance:
        """Of the value at this position, which is not plainly denied."""
        if removal := self._removal(at):
            return removal
        if self._is_unwanted(at):
            return Stance.LEFT_OUT
        if self._is_settled(at):
            return Stance.UNCLEAR
        if exception := self._exception(at):
            return exception
        if self._is_ticked_off(at) or self._is_taken_back(at):
            return Stance.LEFT_OUT
        return Stance.UNCLEAR if self._follows_denial(at) else self._by_predicate(at)

    def everything(self) -> Stance | None:
        """What is said of all the values at once, if anything is."""
        pair = len(self._item.values) == 2
        for at, phrase in enumerate(self._phrases):
            if "everything" in phrase.classes and phrase.kind not in _NAMES and (pair or "pair" not in phrase.classes):
                said = range(
                    at, next((end for end in self._span(at) if end > at and self._is_except(end)), self._span(at).stop)
                )
                return self._judged(said, Stance.UNCLEAR) if self._is_of_all(at, said) else None
        return None

    def _is_of_all(self, at: int, said: range) -> bool:
        """Not so "that's everything", which ends a list, nor "is it everything", nor "red and green, all of them"."""
        phrase = self._phrases[at]
        passed = ("no", "and") if "summing_all" in phrase.classes else ("no", "and", "value")
        earlier = [each for each in self._phrases[:at] if each.kind not in passed]
        if phrase.kind == "ok" or self._kinds[:2] == ["verb", "it"] or self._is_settled(at):
            return False
        if any(_is_in(each, "summing_up") for each in earlier[-3:]):
            return False
        return all(map(self._is_plain, [*earlier, *self._phrases[at + (phrase.kind != "filler") : said.stop]]))

    def _is_plain(self, phrase: Phrase) -> bool:
        if phrase.kind == NUMBER:
            return bool(phrase.value.value == len(self._item.values))
        if phrase.kind == "filler" and not phrase.value:
            return "plain" in phrase.classes or ASKED in phrase.classes
        return phrase.kind in _HARMLESS or not phrase.classes.isdisjoint({"of", "above"})

    def _span(self, at: int) -> range:
        return next((span for span in self._context.utterance.spans() if at in span), range(at, at + 1))

    def _list_ends(self, at: int) -> tuple[int, int]:
        """The positions on either side of the names that are listed with this one."""
        passing = _NAMES | _ARTICLES | {"and", "or", "comma"}
        listed = range(next_position(self._phrases, at, -1, passing) + 1, next_position(self._phrases, at, 1, passing))
        names = [other for other in listed if self._kinds[other] in _NAMES] or [at]
        return next_position(self._phrases, min(*names, at), -1, _ARTICLES), max(*names, at) + 1

    def _removal(self, at: int) -> Stance | None:
        """ "Drop the red", "take the red off", "get rid of red"."""
        before, after = self._list_ends(at)
        leading = list(takewhile(lambda p: p.kind not in BREAKS | _NAMES, reversed(self._phrases[: before + 1])))[:2]
        near = [*leading, phrase_at(self._phrases, after)]
        moved = all(any(_is_in(phrase, part) for phrase in near) for part in ("moving", "away"))
        if not (moved or any(_is_in(phrase, "removing") for phrase in leading)):
            return None
        # "Don't drop the red" and "remove the red, green instead" say something else.
        turned = before in self._negated or "comma" in self._kinds[before + 1 : at]
        return Stance.UNCLEAR if turned else Stance.LEFT_OUT

    def _is_unwanted(self, at: int) -> bool:
        before = next_position(self._phrases, at, -1, _NAMES | _ARTICLES | {"or", "in"})
        verb = phrase_at(self._phrases, before)
        return (verb.kind == "unknown" or before in self._negated) and _is_in(verb, "wishing", "wished")

    def _is_settled(self, at: int) -> bool:
        """What someone has already, or sees to themselves, is not what they would like."""
        if "wishes" not in self._traits:
            return False
        before, after = self._list_ends(at)
        around = self._phrases[self._span(max(before, 0)).start : self._span(min(after, len(self._kinds) - 1)).stop]
        classes = frozenset().union(*(phrase.classes for phrase in around if phrase.kind not in _NAMES))
        has = "possessing" in classes and "asking_for" not in classes
        return "wishing" not in classes and (has or "settled" in classes)

    def _exception(self, at: int) -> Stance | None:
        """An exception is the opposite of what it is an exception to."""
        kinds, before = self._kinds, at - 1
        while before >= 0 and kinds[before] in _LISTING and not self._is_except(before):
            before -= 1
        starts_clause = kinds[at + 1 : at + 2] == ["verb"] and not _NAMES.isdisjoint(kinds[before + 1 : at])
        if before < 0 or starts_clause or not (self._is_except(before) or self._is_all_but(before)):
            return None
        return Stance.LEFT_OUT if self._judged(range(before), Stance.LEFT_OUT) is Stance.CHOSEN else Stance.CHOSEN

    def _is_except(self, at: int) -> bool:
        phrase = self._phrases[at]
        return "excepting" in phrase.classes and phrase.kind != "other"

    def _is_all_but(self, at: int) -> bool:
        phrase = self._phrases[at]
        if phrase.kind != "but" or phrase.value or phrase.end > phrase.start + 1 or _NAMES & set(self._kinds[:at]):
            return False
        return any("everything" in earlier.classes for earlier in self._phrases[:at])

    def _is_ticked_off(self, at: int) -> bool:
        """ "Red yes, green no"."""
        return (
            "yes" in self._kinds
            and phrase_at(self._phrases, next_position(self._phrases, at, 1, {"colon"})).kind == "no"
        )

    def _is_taken_back(self, at: int) -> bool:
        """ "Red, sorry, green" and "red, no, green", which would otherwise choose both."""
        kinds = self._kinds
        if self._item.type is not ItemType.MULTIPLE or not {"and", "also", "not"}.isdisjoint(kinds[at:]):
            return False
        following = next((later for later in range(at + 1, len(kinds)) if kinds[later] in _NAMES), 0)
        if at in self._context.utterance.replaced:
            return any(p.kind == "fix" and p.value != "mild" for p in self._phrases[at:following])
        return kinds[following - 2 : following] == ["no", "comma"] and "yes" not in kinds

    def _follows_denial(self, at: int) -> bool:
        """ "No red", "nothing in the red one", "I don't know about red"."""
        if not (self._item is self._context.asked or self._item.type is ItemType.MULTIPLE):
            return False
        leading = self._kinds[self._span(at).start : at]
        is_reached = at - 1 in self._negated and not _NEGATORS.isdisjoint(leading) and _NAMES.isdisjoint(leading)
        no = next_position(self._phrases, at, -1, {"filler", "in", "the", "a", "any"})
        is_refused = self._item is self._context.asked and phrase_at(self._phrases, no).kind in ("no", "none")
        is_refused &= self._kinds[no + 1] != "the" and not self._is_ticked_off(no - 1)
        return is_reached or is_refused or ("unknown" in leading and "about" in leading)

    def _by_predicate(self, at: int) -> Stance:
        """By what is said of it, and of any names that it is listed with: "red and green weren't"."""
        kinds = self._kinds
        has_own_verb = not (SUBJECTS | {"verb"}).isdisjoint(kinds[max(at - 2, 0) : at])
        start = at + 1 if has_own_verb else next_position(self._phrases, at, 1, _NAMES | {"the", "and", "or"})
        end = next((later for later in range(start, len(kinds)) if kinds[later] in _ENDING), len(kinds))
        first = phrase_at(self._phrases, start)
        # In "red not green", the denial is of what follows.
        trails = "verb" in first[:2] or (phrase_at(self._phrases, end).kind in BREAKS and end > start + 1)
        return (
            self._judged(range(start, end), Stance.UNCLEAR)
            if trails or not self._is_denied(range(start, end))
            else Stance.CHOSEN
        )

    def _is_denied(self, span: range) -> bool:
        return any(at in self._negated or self._kinds[at] in ("no", "none", "nope") for at in span)

    def _judged(self, span: range, strange: Stance) -> Stance:
        """`strange` is the stance of a denial of words that are not known."""
        said, denied = self._phrases[span.start : span.stop], self._is_denied(span)
        if any("sound" in phrase.classes for phrase in said):
            return Stance.CHOSEN if denied else Stance.FINE
        for phrase in said:
            for side, agrees in (("for", True), ("against", False)):
                if f"{side}:{self._item.name}" in phrase.classes:
                    return Stance.CHOSEN if agrees != denied else Stance.LEFT_OUT
        if not denied:
            return Stance.CHOSEN
        return strange if any(phrase.kind == SKIPPED for phrase in said) else Stance.LEFT_OUT


def _is_in(phrase: Phrase, *classes: str) -> bool:
    return phrase.kind not in _NAMES and not phrase.classes.isdisjoint(classes)
