"""What the rest of a reply says of a measurement: that it is today's, an earlier one, an aim or somebody else's."""

from bisect import bisect
from enum import IntEnum
from itertools import pairwise, starmap

from ontovox.doubts import Doubt
from ontovox.language.bind.statement import Context
from ontovox.language.phrases import phrase_at
from ontovox.language.utterance import ASKED, BREAKS, HEADS, LARGEST_COUNT, NUMBER, SKIPPED, SUBJECTS, Phrase, Role

_OTHER_TIMES = frozenset({"earlier", "habitual", "calendar"})
_DOUBTS = {"past": Doubt.PAST, "ago": Doubt.PAST, "person": Doubt.WHOSE, "if": Doubt.HEDGED, SKIPPED: Doubt.SKIPPED}


class Standing(IntEnum):
    """Of two values for one item, the one with the higher standing is the answer."""

    AIM = 0
    EARLIER = 1
    AFTER_UNKNOWN_WORDS = 2
    PAST_TENSE = 3
    UNDATED = 4
    PRESENT = 5


_TIMES = (Standing.EARLIER, Standing.PRESENT)
_WEAK = frozenset({Standing.AFTER_UNKNOWN_WORDS, Standing.PAST_TENSE})


class Circumstances:
    def __init__(self, context: Context) -> None:
        self._phrases = context.phrases
        self.doubts: set[Doubt] = set()
        """Why no measurement in the reply can be taken for the user's own and present one."""
        self.standing: dict[int, Standing] = {}
        """By each number's position among the phrases."""
        # A clause that runs on from the last, as in "my target for that is 80", shares its circumstances.
        starts = [
            span.start
            for span in context.utterance.spans()
            if not span.start or context.kinds[span.start] in BREAKS | {"fix"}
        ]
        for span in starmap(range, pairwise([*starts, len(self._phrases)])):
            marks = {at: mark for at in span if (mark := self._mark(at)) is not None}
            self._doubt([self._phrases[at] for at in span], Standing.EARLIER in marks.values())
            self._rank([at for at in span if self._phrases[at].kind == NUMBER and at not in marks], marks)

    def _doubt(self, phrases: list[Phrase], is_earlier: bool) -> None:
        """Words beside a finding are about that finding."""
        if is_earlier:
            self.doubts.add(Doubt.PAST)
        if not any(phrase.kind in HEADS for phrase in phrases):
            self.doubts.update(_DOUBTS[phrase.kind] for phrase in phrases if phrase.kind in _DOUBTS)
            self.doubts.update(Doubt.HEDGED for phrase in phrases if phrase[:2] == ("it_is", "would"))

    def _rank(self, numbers: list[int], marks: dict[int, Standing]) -> None:
        """ "Yesterday 9, today 6" puts each time before its number, and "9 yesterday, 6 today" after it."""
        if not numbers:
            return
        leads = any(at < numbers[0] for at, mark in marks.items() if mark in _TIMES)
        said: dict[int, set[Standing]] = {at: set() for at in numbers}
        for at, mark in marks.items():
            later = bisect(numbers, at)
            if mark in _TIMES:
                looks_ahead = leads or phrase_at(self._phrases, at + 1).kind in SUBJECTS
                said[numbers[min(later, len(numbers) - 1) if looks_ahead else later - 1]].add(mark)
            elif later < len(numbers):
                said[numbers[later]].add(mark)
        self.standing |= {at: min(own - _WEAK or own, default=Standing.UNDATED) for at, own in said.items()}

    def _mark(self, at: int) -> Standing | None:
        """A word of the question itself, such as the "target" of "what is your target?", is no sign of an aim."""
        (kind, value), classes = self._phrases[at][:2], self._phrases[at].classes
        if kind == NUMBER:
            return Standing.EARLIER if self._dates_something(at) else None
        if kind in (SKIPPED, "describing") and "aim" in classes and ASKED not in classes:
            return Standing.AIM
        if "norm" in classes and phrase_at(self._phrases, at + 1).kind == "verb":
            return Standing.AIM
        if kind == SKIPPED:
            return Standing.AFTER_UNKNOWN_WORDS
        if kind in ("past", "ago") or "another_time" in classes or (kind == "filler" and value in _OTHER_TIMES):
            return Standing.EARLIER
        if kind == "filler" and "present" in classes:
            return Standing.PRESENT
        return Standing.PAST_TENSE if (kind, value) == ("verb", "was") else None

    def _dates_something(self, at: int) -> bool:
        """A year or an age, as in "in 2019", "at 40" and "in my twenties", but not an hour of the day."""
        number, before = self._phrases[at].value, phrase_at(self._phrases, at - 1)
        if number.role is Role.YEAR or (number.role is Role.AGE and isinstance(number.value, list)):
            return True
        is_placed = before.kind == "in" and "of" not in before.classes and not number.unit
        return is_placed and isinstance(number.value, int) and number.value > LARGEST_COUNT
