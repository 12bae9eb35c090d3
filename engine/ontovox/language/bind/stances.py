"""Whether a choice's value is named to be chosen or to be left out: "all but red", "red is fine, it's the green".

The parse has settled plain denial and repair. What is left here are the ways of choosing that need a list to be meant.
"""

from enum import Enum, auto
from itertools import takewhile

from ontovox.language.bind.statement import Context
from ontovox.language.phrases import nearest, next_position, phrase_at
from ontovox.language.utterance import ASKED, BREAKS, HEADS, NUMBER, SKIPPED, SUBJECTS, Phrase
from ontovox.plan.items import Item, ItemType

_NAMES = HEADS | {"value"}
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


_TICKS = {"yes": Stance.CHOSEN, "no": Stance.LEFT_OUT}


class Stances:
    def __init__(self, context: Context, item: Item) -> None:
        self._item, self._is_asked, self._utterance = item, item is context.asked, context.utterance
        self._phrases, self._kinds, self._negated = context.phrases, context.kinds, context.utterance.negated
        self._traits = context.senses.traits(item)
        self.asks_of_faults = "unsound" in self._traits

    def of(self, at: int) -> Stance:
        """Of the value at this position, which is not plainly denied. The first rule that applies decides."""
        rules = (self._removal, self._already_had, self._exception, self._tick, self._taken_back, self._after_denial)
        return next((stance for rule in rules if (stance := rule(at))), None) or self._by_predicate(at)

    def everything(self) -> Stance | None:
        """What is said of all the values at once, if anything is."""
        pair = len(self._item.values) == 2
        for at, phrase in enumerate(self._phrases):
            if _is_in(phrase, "everything") and (pair or "pair" not in phrase.classes):
                later = range(at + 1, self._span(at).stop)
                said = range(at, next(filter(self._is_except, later), later.stop))
                return self._judged(said, Stance.UNCLEAR) if self._is_of_all(at, said) else None
        return None

    def _is_of_all(self, at: int, said: range) -> bool:
        """Not so "that's everything", which ends a list, nor "is it everything", nor "red and green, all of them"."""
        phrase = self._phrases[at]
        passed = ("no", "and") if "summing_all" in phrase.classes else ("no", "and", "value")
        earlier = [each for each in self._phrases[:at] if each.kind not in passed]
        if phrase.kind == "ok" or self._kinds[:2] == ["verb", "it"] or self._already_had(at):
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
        return next((span for span in self._utterance.spans() if at in span), range(at, at + 1))

    def _list_ends(self, at: int) -> tuple[int, int]:
        """The positions on either side of the names that are listed with this one."""
        passing = _NAMES | _ARTICLES | {"and", "or", "comma"}
        listed = range(next_position(self._phrases, at, -1, passing) + 1, next_position(self._phrases, at, 1, passing))
        names = [at, *(other for other in listed if self._kinds[other] in _NAMES)]
        return next_position(self._phrases, min(names), -1, _ARTICLES), max(names) + 1

    def _removal(self, at: int) -> Stance | None:
        """ "Drop the red", "take the red off", "I don't want red"."""
        before, after = self._list_ends(at)
        leading = list(takewhile(lambda p: p.kind not in BREAKS | _NAMES, reversed(self._phrases[: before + 1])))[:2]
        near = [*leading, phrase_at(self._phrases, after)]
        moved = all(any(_is_in(phrase, part) for phrase in near) for part in ("moving", "away"))
        if moved or any(_is_in(phrase, "removing") for phrase in leading):
            # "Don't drop the red" and "remove the red, green instead" say something else.
            turned = before in self._negated or "comma" in self._kinds[before + 1 : at]
            return Stance.UNCLEAR if turned else Stance.LEFT_OUT
        before = next_position(self._phrases, at, -1, _NAMES | _ARTICLES | {"or", "in"})
        verb = phrase_at(self._phrases, before)
        is_unwanted = (verb.kind == "unknown" or before in self._negated) and _is_in(verb, "wishing", "wished")
        return Stance.LEFT_OUT if is_unwanted else None

    def _already_had(self, at: int) -> Stance | None:
        """What someone has already, or sees to themselves, is not what they would like."""
        if "wishes" not in self._traits:
            return None
        before, after = self._list_ends(at)
        around = self._phrases[self._span(max(before, 0)).start : self._span(min(after, len(self._kinds) - 1)).stop]
        classes = frozenset().union(*(phrase.classes for phrase in around if phrase.kind not in _NAMES))
        has = "possessing" in classes and "asking_for" not in classes
        return Stance.UNCLEAR if "wishing" not in classes and (has or "settled" in classes) else None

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
        return "excepting" in self._phrases[at].classes and self._kinds[at] != "other"

    def _is_all_but(self, at: int) -> bool:
        phrase = self._phrases[at]
        if phrase.kind != "but" or phrase.value or phrase.end > phrase.start + 1 or _NAMES & set(self._kinds[:at]):
            return False
        return any("everything" in earlier.classes for earlier in self._phrases[:at])

    def _tick(self, at: int) -> Stance | None:
        """ "Red yes, green no", or "yes red, no green" if nothing follows the last."""
        if not _TICKS.keys() <= set(self._kinds):
            return None
        last = max(other for other, kind in enumerate(self._kinds) if kind in _NAMES or other == at)
        step = 1 if nearest(self._phrases, last, 1, {"colon"}).kind in _TICKS else -1
        return _TICKS.get(nearest(self._phrases, at, step, {"colon"}).kind)

    def _taken_back(self, at: int) -> Stance | None:
        """ "Red, sorry, green" would otherwise choose both. With "actually" or "no" in between, it is less sure."""
        meant = self._utterance.replaced.get(at)
        if (
            self._item.type is not ItemType.MULTIPLE
            or meant is None
            or self._phrases[meant][:2] == self._phrases[at][:2]
        ):
            return None
        is_outright = any(phrase.kind == "fix" and phrase.value != "mild" for phrase in self._phrases[at:meant])
        return Stance.LEFT_OUT if is_outright else Stance.UNCLEAR

    def _after_denial(self, at: int) -> Stance | None:
        """A denial that the parse did not take to be of it may still be: "no red", "nothing in the red one"."""
        if not (self._is_asked or self._item.type is ItemType.MULTIPLE):
            return None
        leading = self._kinds[self._span(at).start : at]
        no = next_position(self._phrases, at, -1, {"filler", "in", *_ARTICLES})
        is_refused = self._is_asked and phrase_at(self._phrases, no).kind in ("no", "none")
        is_reached = at - 1 in self._negated and _NAMES.isdisjoint(leading) and not BREAKS.issuperset(leading)
        is_unknown = "unknown" in leading and "about" in leading
        return Stance.UNCLEAR if is_reached or is_unknown or (is_refused and self._kinds[no + 1] != "the") else None

    def _by_predicate(self, at: int) -> Stance:
        """By what is said of it, and of any names that it is listed with: "red and green weren't"."""
        kinds = self._kinds
        has_own_verb = not (SUBJECTS | {"verb"}).isdisjoint(kinds[max(at - 2, 0) : at])
        start = at + 1 if has_own_verb else next_position(self._phrases, at, 1, _NAMES | {"the", "and", "or"})
        said = range(start, next((later for later in range(start, len(kinds)) if kinds[later] in _ENDING), len(kinds)))
        # In "red not green", the denial is of what follows.
        ends = phrase_at(self._phrases, said.stop).kind in BREAKS and len(said) > 1
        is_its_own = "verb" in phrase_at(self._phrases, start)[:2] or ends or not self._is_denied(said)
        return self._judged(said, Stance.UNCLEAR) if is_its_own else Stance.CHOSEN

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
