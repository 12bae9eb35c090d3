"""What the words beside a number say of it, whichever item it may be for."""

from ontovox.language.chunks.dates import months
from ontovox.language.chunks.numerals import LAST_DAY
from ontovox.language.lexicon.english import english, word_class
from ontovox.language.phrases import next_position, phrase_at
from ontovox.language.utterance import NUMBER, Phrase

ROUGHLY = frozenset({"filler", "about"})
_AFTER_ALSO = frozenset({"filler", "and", "but", "so"})


class Surroundings:
    def __init__(self, phrases: list[Phrase], words: list[str]) -> None:
        self._phrases = phrases
        self._words = words

    def beside(self, at: int, step: int, passing: frozenset[str] = frozenset({"filler"})) -> tuple[int, str]:
        at = next_position(self._phrases, at, step, passing)
        return at, phrase_at(self._phrases, at).kind

    def is_difference(self, at: int) -> bool:
        """ "Up 2", "a drop of 2", "2 too many", but not "80 down from 82" or "80 too"."""
        before_at, after_at = self.beside(at, -1, ROUGHLY)[0], self.beside(at, 1)[0]
        before, after, beyond = self._word(before_at), self._word(after_at), self._word(after_at + 1)
        before = self._word(before_at - 1) if before in word_class("of") else before
        exceeds = beyond in word_class("extent") or (beyond.isalpha() and english().kind_of(beyond) not in _AFTER_ALSO)
        return (
            before in word_class("before_difference")
            or (after in word_class("after_difference") and beyond not in word_class("undoing_difference"))
            or (after in word_class("excess") and exceeds)
        )

    def is_day(self, at: int) -> bool:
        """The 14 of "14 December"."""
        value, unit = self._phrases[at].value[:2]
        if unit or type(value) is not int or value > LAST_DAY:
            return False
        return any(self._word(near) in months() and self._phrases[near].kind != "hedge" for near in (at - 1, at + 1))

    def is_multiplied(self, at: int) -> bool:
        """The 500 of "2 x 500"."""
        before = phrase_at(self._phrases, at - 1)
        return before.kind == NUMBER and before.value.unit == "count"

    def is_least(self, at: int) -> bool:
        """ "Forty plus", "forty odd"."""
        after_at, after = self.beside(at, 1)
        adds = after in ("trouble", "and") and self._word(after_at) in word_class("or_more")
        return adds and not self.beside(after_at, 1)[1]

    def _word(self, at: int) -> str:
        """Empty unless the phrase there is one word."""
        phrase = phrase_at(self._phrases, at)
        return self._words[phrase.start] if phrase.end - phrase.start == 1 else ""
