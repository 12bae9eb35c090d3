"""Whether a choice's value is named to be chosen or to be left out: "all but red", "red is fine, it's the green"."""

from enum import Enum, auto
from itertools import pairwise, takewhile

from ontovox.grammar.tokens import tokenize
from ontovox.language.lexicon.english import english, word_class
from ontovox.language.phrases import nearest, next_position, phrase_at
from ontovox.language.predicates import senses_of, stem
from ontovox.language.syntax.scan import BREAKS, HEADS, SUBJECTS
from ontovox.language.utterance import NUMBER, SKIPPED, Phrase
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
    wished = _wishes(phrases, words) if _asks_for_wishes(item) else ()
    return [
        p._replace(kind="filler", value="")
        if at in wished or (p.kind == SKIPPED and not p.value and stem(words[p.start]) in harmless)
        else p
        for at, p in enumerate(phrases)
    ]


def _asks_for_wishes(item: Item) -> bool:
    """ "Which would you like?", but not "which rooms need work?" or "which do you take?"."""
    words = tokenize(item.question)
    wishing = word_class("wishing") - word_class("moving")
    return any(english().kind_of(before) == "who" and word in wishing for before, word in pairwise(words))


def _wishes(phrases: list[Phrase], words: list[str]) -> set[int]:
    """The positions of "I'd like", "I want" and "can I have", if what is wished for comes next."""
    found: set[int] = set()
    for at, phrase in enumerate(phrases):
        wished = nearest(phrases, at, 1, {"the", "a", "any", "only"})
        if wished.kind not in _NAMES and words[wished.start] not in word_class("everything"):
            continue
        modal = next_position(phrases, at, -1, {"who", "also", "only"})
        is_modal = modal >= 0 and words[phrases[modal].start] in word_class("asking_for")
        # "Would I need red" asks for advice, and "I like red" for nothing.
        asks = is_modal and phrases[modal + 1].kind == "who"
        plain = words[phrase.start] in word_class("wishing") and (is_modal or phrase.kind == SKIPPED) and not asks
        if plain or (is_modal and words[phrase.start] == "have" and (not asks or phrases[modal].kind != "if")):
            found |= {at, modal} if is_modal else {at}
    return {at for at in found if phrases[at].kind not in _NAMES and phrases[at].end == phrases[at].start + 1}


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
        if removal := self._removal(at):
            return removal
        if self.refusal(at) is not None or self._is_unwanted(at):
            return Stance.LEFT_OUT
        if self._is_settled(at):
            return Stance.UNCLEAR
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

    def refusal(self, at: int) -> int | None:
        """The position of the "no" of "no red" or "no red or green", which answers no question."""
        no = next_position(self._phrases, at, -1, _NAMES | {"or"})
        if self._item.type is not ItemType.MULTIPLE or phrase_at(self._phrases, no).kind != "no":
            return None
        return None if self._kinds[no - 1 : no] in (["value"], ["colon"]) and "yes" in self._kinds else no

    def adds(self) -> bool:
        return "also" in self._kinds or not word_class("adding").isdisjoint(self._words)

    def everything(self) -> Stance | None:
        """What is said of all the values at once, if anything is."""
        for at, phrase in enumerate(self._phrases):
            word = self._words[phrase.start]
            if word in word_class("everything") and (word != "both" or len(self._item.values) == 2):
                said = self._phrases[at + 1 :][: len(list(takewhile(lambda k: k not in BREAKS, self._kinds[at + 1 :])))]
                # "Red, green, everything" goes on to the rest, where "red and green, all of them" does not.
                earlier = [p for p in self._phrases[:at] if p.kind not in ("no", "and", "value" * (word != "all"))]
                plain = phrase.kind != "ok" and all(
                    map(self._is_plain, [phrase] * (phrase.kind == "filler") + earlier + said)
                )
                # "That's everything" ends a list, and "is it everything" asks.
                plain &= self._kinds[:2] != ["verb", "it"]
                plain &= not (self._is_settled(at) or any(self._is_in(p, "summing_up") for p in earlier[-3:]))
                return self._judged([phrase, *said], Stance.UNCLEAR) if plain else None
        return None

    def asks_of_faults(self) -> bool:
        return not word_class("unsound").isdisjoint(tokenize(self._item.question))

    def _is_plain(self, phrase: Phrase) -> bool:
        if phrase.kind == NUMBER:
            return bool(phrase.value.value == len(self._item.values))
        if phrase.kind == "in":
            return self._words[phrase.start] == "of"
        if phrase.kind == "filler" and not phrase.value:
            asked = {*map(stem, tokenize(self._item.question))}
            idle = word_class("everything", "idle", "object", "wishing", "asking_for", "possessing", "article")
            return all(
                w in idle or w in ("of", "you") or stem(w) in asked for w in self._words[phrase.start : phrase.end]
            )
        harmless = SUBJECTS | {"filler", "the", "verb", "yes", "comma", "hedge", "think", "normal", "ok", "fix", "item"}
        return phrase.kind in harmless or self._words[phrase.start] == "above"

    def _is_in(self, phrase: Phrase, *classes: str) -> bool:
        return phrase.kind not in _NAMES and not word_class(*classes).isdisjoint(self._words[phrase.start : phrase.end])

    def _list_ends(self, at: int) -> tuple[int, int]:
        """The positions on either side of the names that are listed with this one."""
        passing = _NAMES | {"the", "a", "any", "and", "or", "comma"}
        names = range(next_position(self._phrases, at, -1, passing), next_position(self._phrases, at, 1, passing))
        own = [at, *(other for other in names if other >= 0 and self._kinds[other] in _NAMES)]
        return next_position(self._phrases, min(own), -1, {"the", "a", "any"}), max(own) + 1

    def _removal(self, at: int) -> Stance | None:
        """ "Drop the red", "take the red off", "get rid of red"."""
        before, after = self._list_ends(at)
        leading = list(takewhile(lambda p: p.kind not in BREAKS | _NAMES, reversed(self._phrases[: before + 1])))
        near = [*leading[:2], phrase_at(self._phrases, after)]
        moved = all(any(self._is_in(phrase, part) for phrase in near) for part in ("moving", "away"))
        if not (moved or any(self._is_in(phrase, "removing") for phrase in leading[:2])):
            return None
        # "Don't drop the red" and "remove the red, green instead" say something else.
        turned = any(phrase.kind == "not" for phrase in leading) or "comma" in self._kinds[before + 1 : at]
        return Stance.UNCLEAR if turned else Stance.LEFT_OUT

    def _is_unwanted(self, at: int) -> bool:
        before = next_position(self._phrases, at, -1, _NAMES | {"the", "a", "any", "or", "in"})
        verb = phrase_at(self._phrases, before)
        denied = verb.kind == "unknown" or nearest(self._phrases, before, -1, {"filler"}).kind in ("not", "no")
        return denied and self._is_in(verb, "wishing", "wished")

    def _is_settled(self, at: int) -> bool:
        """What someone has already, or sees to themselves, is not what they would like."""
        if not _asks_for_wishes(self._item):
            return False
        before, after = self._list_ends(at)
        sides = reversed(self._phrases[: before + 1]), self._phrases[after:]
        clause = [phrase for side in sides for phrase in takewhile(lambda p: p.kind not in BREAKS, side)]
        if any(self._is_in(phrase, "wishing") for phrase in clause):
            return False
        asks = any(self._is_in(phrase, "asking_for") for phrase in clause)
        return any(self._is_in(phrase, "settled", *["possessing"] * (not asks)) for phrase in clause)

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
        corrects |= [phrase.kind for phrase in between[-2:]] == ["no", "comma"] and "yes" not in self._kinds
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
