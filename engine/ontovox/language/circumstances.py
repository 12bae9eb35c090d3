"""What the rest of a reply says of a measurement: that it is today's, an earlier one, an aim or somebody else's."""

from bisect import bisect
from collections.abc import Container
from enum import IntEnum

from ontovox.language import doubts
from ontovox.language.lexicon.english import word_class
from ontovox.language.syntax.scan import HEADS, SUBJECTS
from ontovox.language.utterance import NUMBER, SKIPPED, Phrase

LARGEST_COUNT = 12
_PARTING = frozenset({"stop", "query", "but", "and", "comma", "fix"})
_OTHER_TIMES = frozenset({"earlier", "habitual", "calendar"})
_DOUBTS = {
    "past": doubts.PAST,
    "ago": doubts.PAST,
    "person": doubts.WHOSE,
    "if": doubts.HEDGED,
    SKIPPED: doubts.SKIPPED,
}


class Standing(IntEnum):
    """Of two values for one item, the one with the higher standing is the answer."""

    AIM = 0
    EARLIER = 1
    AFTER_UNKNOWN_WORDS = 2
    PAST_TENSE = 3
    UNDATED = 4
    PRESENT = 5


_TIMES = (Standing.EARLIER, Standing.PRESENT)


class Circumstances:
    def __init__(self, phrases: list[Phrase], words: list[str], asked_words: Container[str]) -> None:
        """A word of the question itself, such as the "target" of "what is your target?", is no sign of an aim."""
        self._phrases, self._words, self._asked_words = phrases, words, asked_words
        self.doubt = ""
        """Why no measurement in the reply can be taken for the user's own and present one."""
        self.standing: dict[int, Standing] = {}
        """By each number's position among the phrases."""
        start = 0
        for end in (*(at for at, phrase in enumerate(phrases) if phrase.kind in _PARTING), len(phrases)):
            self._read_stretch(range(start, end))
            start = end

    def _read_stretch(self, stretch: range) -> None:
        phrases = self._phrases
        marks = {at: mark for at in stretch if (mark := self._mark(at)) is not None}
        numbers = [at for at in stretch if phrases[at].kind == NUMBER and at not in marks]
        if Standing.EARLIER in marks.values():
            self.doubt = self.doubt or doubts.PAST
        if not any(phrases[at].kind in HEADS for at in stretch):
            self.doubt = self.doubt or next(filter(None, (self._doubt(phrases[at]) for at in stretch)), "")
        # "Yesterday 9, today 6" puts each time before its number, and "9 yesterday, 6 today" after it.
        leads = bool(numbers) and any(at < numbers[0] for at, mark in marks.items() if mark in _TIMES)
        said: dict[int, set[Standing]] = {at: set() for at in numbers}
        for at, mark in marks.items() if numbers else ():
            later = bisect(numbers, at)
            opens_clause = any(phrase.kind in SUBJECTS for phrase in phrases[at + 1 : at + 2])
            if mark in _TIMES:
                said[numbers[min(later, len(numbers) - 1) if leads or opens_clause else later - 1]].add(mark)
            elif later < len(numbers):
                said[numbers[later]].add(mark)
        for at, own in said.items():
            dated = own - {Standing.AFTER_UNKNOWN_WORDS, Standing.PAST_TENSE}
            self.standing[at] = min(dated or own, default=Standing.UNDATED)

    def _doubt(self, phrase: Phrase) -> str:
        is_would_be = phrase.kind == "it_is" and phrase.value == "would"
        return doubts.HEDGED if is_would_be else _DOUBTS.get(phrase.kind, "")

    def _mark(self, at: int) -> Standing | None:
        phrase = self._phrases[at]
        word = self._words[phrase.start]
        if phrase.kind == NUMBER:
            return Standing.EARLIER if self._dates_something(at) else None
        if phrase.kind in (SKIPPED, "describing") and word in word_class("aim") and word not in self._asked_words:
            return Standing.AIM
        if word in word_class("norm") and any(after.kind == "verb" for after in self._phrases[at + 1 : at + 2]):
            return Standing.AIM
        if phrase.kind == SKIPPED:
            return Standing.AFTER_UNKNOWN_WORDS
        if phrase.kind in ("past", "ago") or word in word_class("another_time"):
            return Standing.EARLIER
        if phrase.kind == "filler":
            return (
                Standing.EARLIER
                if phrase.value in _OTHER_TIMES
                else Standing.PRESENT
                if word in word_class("present")
                else None
            )
        return Standing.PAST_TENSE if phrase.kind == "verb" and phrase.value == "was" else None

    def _dates_something(self, at: int) -> bool:
        """A year or an age, as in "in 2019" and "in my twenties", but not an hour of the day."""
        number = self._phrases[at]
        value, unit = number.value[:2]
        placed = at > 0 and self._phrases[at - 1].kind == "in" and self._words[number.start - 1] != "of"
        return isinstance(value, list) or (placed and not unit and isinstance(value, int) and value > LARGEST_COUNT)
