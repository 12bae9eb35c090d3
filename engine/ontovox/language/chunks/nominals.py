"""Makes one phrase of the words that name members: "my mum's older sister", "two laptops", "the second one"."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from ontovox.language.lexicon.english import word_class
from ontovox.language.phrases import phrase_at
from ontovox.language.utterance import NUMBER, THING, UNKNOWN_UNIT, Nominal, Phrase

MOST_AT_ONCE = 12
MOST_MODIFIERS = 8
_DETERMINERS = frozenset({"the", "a", "any", "another", "other", "every", "both", "rank", NUMBER})
_BEFORE_NOUN = frozenset({"describing", "skipped", "past", "measure", "person", "filler", "years_old", NUMBER})
_BEFORE_PREDICATE = frozenset({"verb", NUMBER, "measure", "with"})
_PARTING = frozenset({"", "stop", "comma", "and", "yes"})


class NominalFinder:
    """What the names of people and of things share: the walk along the reply, and the words before a noun."""

    most = MOST_AT_ONCE

    def __init__(self, phrases: Sequence[Phrase], marked: Sequence[str]) -> None:
        self.phrases = phrases
        self.marked = marked
        """The reply's words with their apostrophes, which tell "sister's had" from "sisters had"."""

    def joined(self) -> list[Phrase]:
        found: list[Phrase] = []
        at = 0
        while at < len(self.phrases):
            made, at = self.take(at) or ([self.phrases[at]], at + 1)
            found += made
        return found

    def take(self, at: int) -> tuple[list[Phrase], int] | None:
        """The phrases that stand for a nominal which starts here, and where it ends."""
        raise NotImplementedError

    def kind(self, at: int) -> str:
        return phrase_at(self.phrases, at).kind

    def word(self, at: int) -> str:
        """The last word of a phrase."""
        return self.marked[self.phrases[at].end - 1] if 0 <= at < len(self.phrases) else ""

    def is_word(self, at: int, name: str) -> bool:
        return self.word(at) in word_class(name)

    def whole(self, kind: str, value: object, start: int, end: int) -> Phrase:
        return Phrase(kind, value, self.phrases[start].start, self.phrases[end - 1].end)

    def determiners(self, at: int) -> tuple[Nominal, int]:
        """ "Both of my", "the other two", "another"."""
        nominal, start = Nominal(), at
        while at - start < MOST_MODIFIERS:
            phrase = phrase_at(self.phrases, at)
            is_partitive = self.is_word(at, "of") and phrase.kind == "in" and bool(nominal.count or nominal.every)
            if phrase.kind == NUMBER and not self.is_count(at):
                break
            if phrase.kind not in _DETERMINERS and not is_partitive:
                break
            self._determine(nominal, phrase)
            at += 1
        return nominal, at

    def is_count(self, at: int) -> bool:
        """A number counts members only straight before them: not in "at six my son"."""
        number = self.phrases[at].value
        if type(number.value) is not int or number.unit not in ("", "count", UNKNOWN_UNIT) or number.bound:
            return False
        is_apart = self.kind(at + 1) in ("the", "a", "years_old") or self.is_word(at - 1, "before_age")
        return 0 < number.value <= self.most and not is_apart

    def _determine(self, nominal: Nominal, phrase: Phrase) -> None:
        words = self.marked[phrase.start : phrase.end]
        if phrase.kind == NUMBER:
            nominal.count = nominal.count or phrase.value.value
        elif phrase.kind == "rank":
            nominal.rank = int(phrase.value)
        elif phrase.kind in ("every", "both"):
            nominal.every = phrase.value or "all"
        elif phrase.kind == "other" and phrase.value == "the":
            nominal.determiner = "other"
        elif phrase.kind in ("another", "other") or "further" in phrase.classes:
            nominal.determiner = "another"
        elif phrase.kind == "the" and "definite" not in phrase.classes:
            nominal.owner = phrase.value or "my"
        elif phrase.kind in ("the", "a"):
            nominal.determiner = phrase.kind
            nominal.count = nominal.count if word_class("two").isdisjoint(words) else 2


class ThingFinder(NominalFinder):
    most = 60

    def __init__(
        self,
        phrases: Sequence[Phrase],
        marked: Sequence[str],
        names_of: Callable[[Phrase], list[str] | None],
        counting: bool,
    ) -> None:
        """`names_of` gives the names of a noun's kind. With `counting`, a small number by itself counts the members."""
        self._nouns = {at: names for at, phrase in enumerate(phrases) if (names := names_of(phrase)) is not None}
        pointing = {at - 1 for at in self._nouns if at and "thing_pronoun" not in phrases[at - 1].classes}
        # "That TV" is "the TV".
        definite = frozenset({"definite"})
        super().__init__(
            [
                p._replace(kind="the", classes=definite) if at in pointing and p.kind == "it" else p
                for at, p in enumerate(phrases)
            ],
            marked,
        )
        self._counting = counting and not self._nouns

    def take(self, at: int) -> tuple[list[Phrase], int] | None:
        """Whatever is said inside a nominal, as in "a 3 year old dog", comes after it."""
        phrase = self.phrases[at]
        if phrase.kind == "every" and (self.kind(at - 1) == NUMBER or at - 1 in self._nouns):
            is_total = self.kind(at - 1) == NUMBER and phrase.value == "both"
            return [phrase._replace(kind="total" if is_total else "each")], at + 1
        if at not in self._nouns and phrase.kind not in _DETERMINERS and phrase.kind not in ("person", "value"):
            return None
        nominal, start = self.determiners(at)
        head = self._head(start, start > at or self._owns(at) or self._describes(at))
        if head is None or not self._fits(nominal, head):
            return self._headless(nominal, at, start)
        inside = [self.phrases[n] for n in range(start, head) if not self._owns(n)]
        end = self._name(nominal, head, start > at)
        return [self.whole(THING, nominal, at, end), *inside], end

    def _owns(self, at: int) -> bool:
        return self.kind(at) == "person" and self.word(at).endswith("s")

    def _describes(self, at: int) -> bool:
        """The "liquid" of "and liquid soap"."""
        return self.kind(at) == "value" and self.kind(at - 1) in _PARTING | {"verb"}

    def _head(self, start: int, may_have_modifiers: bool) -> int | None:
        for at in range(start, start + (MOST_MODIFIERS if may_have_modifiers else 1)):
            if at in self._nouns or (may_have_modifiers and self._stands_for_noun(at)):
                return at
            if self.kind(at) not in _BEFORE_NOUN | {"value", "finding"}:
                break
        return None

    def _stands_for_noun(self, at: int) -> bool:
        return self.kind(at) == "ones" or (self.kind(at) == NUMBER and self.is_word(at, "number_pronoun"))

    def _is_plural(self, at: int) -> bool:
        word, own = self.word(at), " ".join(self._nouns.get(at, ())).casefold().replace("_", " ").split()
        return word.endswith("s") and "'" not in word and word not in own

    def _fits(self, nominal: Nominal, head: int) -> bool:
        """The 500 of "TV 500 laptop 900" counts nothing."""
        return (nominal.count or 0) <= MOST_AT_ONCE or self._is_plural(head)

    def _name(self, nominal: Nominal, head: int, is_determined: bool) -> int:
        """Of "one sofa bed" the last noun is the head, but "a sofa bed piano" is a list without its commas."""
        if head not in self._nouns:
            nominal.plural = self.kind(head) == "ones"
            return head + 1
        end = head + 1
        is_pair = end in self._nouns and end + 1 + (self.kind(end + 1) == "and") not in self._nouns
        if end in self._nouns and "item" in (self.kind(head), self.kind(end)):
            head, end = (end if self.kind(head) == "item" else head), end + 1
        elif is_pair and is_determined:
            head, end, nominal.unsure = end, end + 1, True
        elif is_pair and head - 1 not in self._nouns:
            nominal.unsure = True
        nominal.head, nominal.words = self.phrases[head], self.word(end - 1)
        nominal.plural = self._is_plural(end - 1)
        nominal.unsure |= (nominal.count or 1) > 1 and not nominal.plural
        return end

    def _headless(self, nominal: Nominal, at: int, end: int) -> tuple[list[Phrase], int] | None:
        """ "Both", "the other", "two more", and the "one" of "one was 400"."""
        if end > at + 1 and self.kind(end - 1) == NUMBER and not self._stands_for_noun(end - 1):
            # The number of "the other 6" is its value.
            nominal.count, end = None, end - 1
        elif end > at + 1 and self._stands_for_noun(end - 1) and nominal.count == 1:
            nominal.count = None
            return [self.whole(THING, nominal, at, end)], end
        points = nominal.every or nominal.rank is not None or nominal.determiner in ("other", "another")
        if nominal.count and not points:
            is_subject = self._stands_for_noun(at) and self.kind(end) in _BEFORE_PREDICATE
            counts = self._counting and nominal.count <= MOST_AT_ONCE and self.kind(at - 1) not in ("measure", "item")
            points = is_subject or counts
        if not points or self._compares(at, end):
            return None
        return [self.whole(THING, nominal, at, end)], end

    def _compares(self, at: int, end: int) -> bool:
        """The "more" of "it weighs more", and not of "two more"."""
        if self.phrases[end - 1].value != "more":
            return False
        is_counted = end > at + 1 or self.kind(at - 1) == "no"
        is_alone = self.kind(at - 1) in _PARTING and self.kind(end) in _PARTING
        return self.kind(end) == "than" or not (is_counted or is_alone)


def owned_by(nominal: Nominal, owner: Nominal) -> Nominal:
    """The sister, of "the sister of my father"."""
    return replace(nominal, steps=owner.steps + nominal.steps, owner=owner.owner, side=owner.side)
