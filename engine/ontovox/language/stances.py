"""Whether a choice's value is named to be chosen or to be left out: "all but red", "red is fine, it's the green"."""

from enum import Enum, auto
from itertools import takewhile

from ontovox.grammar.matcher import SKIPPED, Phrase
from ontovox.grammar.tokens import tokenize
from ontovox.language.english import english, word_class
from ontovox.language.numerals import NUMBER
from ontovox.language.predicates import senses_of, stem
from ontovox.language.scanning.scan import BREAKS, HEADS, SUBJECTS
from ontovox.plan.items import Item, ItemType

_NAMES = HEADS | {"value"}
_LISTING = _NAMES | {"the", "a", "in", "and", "or", "comma", "filler", SKIPPED}
_DENYING = frozenset({"not", "no", "none", "nope", "deny"})
_OPENING = BREAKS | SUBJECTS | _NAMES | {"so", "only", "fix", "yes"}
_ENDING = BREAKS | SUBJECTS | _NAMES | {"so", "only", "the"}


class Stance(Enum):
    CHOSEN = auto()
    LEFT_OUT = auto()
    FINE = auto()
    """Called fine, which chooses a day for a visit, but leaves a room out of a claim."""
    UNCLEAR = auto()


def with_question_words(phrases: list[Phrase], words: list[str], item: Item) -> list[Phrase]:
    """A choice's own question is harmless to repeat, and so is "every" where all may be chosen."""
    asked = tokenize(item.question)
    harmless = set() if any(english().kind_of(word) in _DENYING for word in asked) else set(map(stem, asked))
    if item.type is ItemType.MULTIPLE:
        harmless.update(map(stem, word_class("everything")))
    return [
        p._replace(kind="filler") if p.kind == SKIPPED and not p.value and stem(words[p.start]) in harmless else p
        for p in phrases
    ]


class Stances:
    def __init__(self, phrases: list[Phrase], words: list[str], item: Item, asked: bool) -> None:
        self._phrases = phrases
        self._kinds = [
            "but" if words[p.start] in word_class("excepting") and p.kind != "other" else p.kind for p in phrases
        ]
        self._words = words
        self._item = item
        self._asked = asked

    def of(self, at: int) -> Stance:
        """Of the value at this position, which is not plainly denied."""
        kinds = self._kinds
        listed = takewhile(lambda before: kinds[before] in _LISTING, range(at - 1, -1, -1))
        before = min(listed, default=at) - 1
        starts_clause = kinds[at + 1 : at + 2] == ["verb"] and not _NAMES.isdisjoint(kinds[before + 1 : at])
        if before >= 0 and self._excepts(before) and not starts_clause:
            # An exception is the opposite of what it is an exception to.
            rule = self._judged(self._phrases[:before], Stance.LEFT_OUT)
            return Stance.LEFT_OUT if rule is Stance.CHOSEN else Stance.CHOSEN
        if self._is_ticked_off(at) or self._is_taken_back(at):
            return Stance.LEFT_OUT
        if self._follows_denial(at):
            return Stance.UNCLEAR
        listed = takewhile(lambda after: self._continues_list(at, after), range(at + 1, len(kinds)))
        start = max(listed, default=at) + 1
        said = list(takewhile(lambda phrase: phrase.kind not in _ENDING, self._phrases[start:]))
        # In "red not green", the denial is of what follows.
        trails = any(phrase.kind == "verb" or phrase.value == "verb" for phrase in said[:1])
        trails |= BREAKS.issuperset(kinds[start + len(said) :][:1]) and said[-1:] != said[:1]
        denies = any(phrase.kind in _DENYING for phrase in said)
        return self._judged(said, Stance.UNCLEAR) if trails or not denies else Stance.CHOSEN

    def everything(self) -> Stance | None:
        """What is said of all the values at once, if anything is."""
        for at, phrase in enumerate(self._phrases):
            word = self._words[phrase.start]
            if word in word_class("everything") and (word != "both" or len(self._item.values) == 2):
                said = self._phrases[at + 1 :][: len(list(takewhile(lambda k: k not in BREAKS, self._kinds[at + 1 :])))]
                # "Red, green, everything" goes on to the rest, where "red and green, all of them" does not.
                earlier = [p for p in self._phrases[:at] if p.kind not in ("no", "and", "value" * (word != "all"))]
                plain = phrase.kind != "ok" and all(map(self._is_plain, earlier + said))
                return self._judged([phrase, *said], Stance.UNCLEAR) if plain else None
        return None

    def asks_of_faults(self) -> bool:
        return not word_class("unsound").isdisjoint(tokenize(self._item.question))

    def _is_plain(self, phrase: Phrase) -> bool:
        if phrase.kind == NUMBER:
            return bool(phrase.value.value == len(self._item.values))
        if phrase.kind == "in":
            return self._words[phrase.start] == "of"
        harmless = SUBJECTS | {"filler", "the", "verb", "yes", "comma", "hedge", "think", "normal", "ok", "fix", "item"}
        return phrase.kind in harmless or self._words[phrase.start] == "above"

    def _excepts(self, at: int) -> bool:
        phrase = self._phrases[at]
        if self._words[phrase.start] in word_class("excepting"):
            return self._kinds[at] == "but"
        earlier = self._words[: phrase.start]
        only_but = self._words[phrase.start : phrase.end] == ["but"]
        named = any(other.kind in _NAMES for other in self._phrases[:at])
        return only_but and not named and not word_class("everything").isdisjoint(earlier)

    def _is_ticked_off(self, at: int) -> bool:
        """ "Red yes, green no"."""
        after = [kind for kind in self._kinds[at + 1 : at + 4] if kind != "colon"]
        return after[:1] == ["no"] and "yes" in self._kinds

    def _is_taken_back(self, at: int) -> bool:
        """ "Red, sorry, green", which would otherwise choose both."""
        between = list(takewhile(lambda phrase: phrase.kind not in _NAMES, self._phrases[at + 1 :]))
        corrects = any(phrase.kind == "fix" and phrase.value != "mild" for phrase in between)
        replaced = at + len(between) + 1 < len(self._kinds) and {"and", "also", "not"}.isdisjoint(self._kinds[at:])
        return corrects and replaced and self._item.type is ItemType.MULTIPLE

    def _follows_denial(self, at: int) -> bool:
        """ "No red", "nothing in the red one", "I don't know about red"."""
        if not (self._asked or self._item.type is ItemType.MULTIPLE):
            return False
        leading = list(takewhile(lambda kind: kind not in _OPENING, reversed(self._kinds[:at])))
        if leading[-1:] == ["no"] and (not self._asked or leading[-2:-1] == ["the"] or self._is_ticked_off(at - 2)):
            leading.pop()
        return not {"not", "no", "none", "deny"}.isdisjoint(leading) or {"unknown", "about"} <= set(leading)

    def _continues_list(self, start: int, at: int) -> bool:
        """Whether a phrase joins more names to the subject that starts at `start`."""
        kind = self._phrases[at].kind
        has_own_verb = start > 0 and any(
            p.kind in SUBJECTS | {"verb"} for p in self._phrases[max(start - 2, 0) : start]
        )
        return kind in _NAMES | {"the", "and", "or"} and not has_own_verb

    def _judged(self, said: list[Phrase], strange: Stance) -> Stance:
        """`strange` is the stance of a denial of words that are not known."""
        denied = any(phrase.kind in _DENYING or phrase.value == "nobody" for phrase in said)
        words = [word for phrase in said for word in self._words[phrase.start : phrase.end]]
        if not word_class("sound").isdisjoint(words) or "all right" in " ".join(words):
            return Stance.CHOSEN if denied else Stance.FINE
        asked = [word for word in tokenize(self._item.question) if not english().kind_of(word)]
        senses = {other: sense for word in asked for other, sense in senses_of(word).items()}
        for word in words:
            if (sense := senses.get(stem(word))) and word not in word_class("particle"):
                return Stance.CHOSEN if sense.agrees != denied else Stance.LEFT_OUT
        if not denied:
            return Stance.CHOSEN
        return strange if any(phrase.kind == SKIPPED for phrase in said) else Stance.LEFT_OUT
