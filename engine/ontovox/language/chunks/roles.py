"""What a number is, from the words beside it: a value, a count, a year, an age, a time of day or a difference."""

import re
from collections.abc import Sequence

from ontovox.language.chunks.dates import months
from ontovox.language.chunks.numerals import LAST_DAY
from ontovox.language.lexicon.english import class_of, english, word_class
from ontovox.language.lexicon.spelling import singular
from ontovox.language.phrases import next_position, phrase_at
from ontovox.language.senses import Hints
from ontovox.language.utterance import (
    EARLIEST_YEAR,
    LARGEST_COUNT,
    LATEST_YEAR,
    NUMBER,
    SKIPPED,
    UNKNOWN_UNIT,
    Number,
    Phrase,
    Role,
)
from ontovox.plan.members import AGE
from ontovox.plan.units import TIMES

_LAST_HOUR = 24
_LONGEST_ABBREVIATION = 4
_CLOCK_TIME = re.compile(r"[0-9]{1,2}:[0-9]{2}")
_FILLER = frozenset({"filler"})
_AFTER_ALSO = frozenset({"filler", "and", "but", "so"})
_COUNTED = frozenset(
    {"finding", "kind_of", "akin", "quality", "word", "person", "place", SKIPPED, "describing", "trouble"}
)
_ENDS = frozenset({"", "stop", "comma", "query"})
_CLEAR = _ENDS | {"and", "but"}
_ROLE_OF_UNIT = {"count": Role.COUNT, "clock": Role.CLOCK, "ordinal": Role.DATE}


def with_roles(phrases: list[Phrase], words: Sequence[str], hints: Hints) -> list[Phrase]:
    described = phrases.copy()
    for at, phrase in enumerate(phrases):
        if phrase.kind == NUMBER and not _stands_clear(phrases, at):
            described[at] = _Setting(phrases, at, words, hints).described()
    return described


def _stands_clear(phrases: list[Phrase], at: int) -> bool:
    """Whether nothing could give a number a role or a unit, as in most replies: "54", "she is 54 and well"."""
    number = phrases[at].value
    if number.unit or number.value is None or _may_be_year(number):
        return False
    is_led = at == 0 or (at <= 2 and phrases[at - 1].kind in ("verb", "who_is"))
    return is_led and phrase_at(phrases, at + 1).kind in _CLEAR


def _may_be_year(number: Number) -> bool:
    value = number.value[0] if isinstance(number.value, list) else number.value
    return not number.unit and type(value) is int and EARLIEST_YEAR <= value < LATEST_YEAR


class _Setting:
    """A number among its neighbours."""

    def __init__(self, phrases: list[Phrase], at: int, words: Sequence[str], hints: Hints) -> None:
        self._phrases, self._at, self._words, self._hints = phrases, at, words, hints
        self._number: Number = phrases[at].value
        self._before_at = next_position(phrases, at, -1, _FILLER)
        self._after_at = next_position(phrases, at, 1, _FILLER)
        self._before, self._after = phrase_at(phrases, self._before_at), phrase_at(phrases, self._after_at)

    def described(self) -> Phrase:
        phrase, number = self._phrases[self._at], self._number
        if self._is_next_birthday():
            return phrase._replace(value=Number(number.value - 1, role=Role.AGE, rough=True))
        role, partial = self._role(), self._is_partial()
        unit = number.unit or self._unit_apart() or (UNKNOWN_UNIT if self._has_unknown_unit() else "")
        if (role, unit, partial) == (number.role, number.unit, number.partial):
            return phrase
        return phrase._replace(value=number._replace(role=role, unit=unit, partial=partial))

    def _role(self) -> Role:
        number = self._number
        if number.unit in _ROLE_OF_UNIT:
            return _ROLE_OF_UNIT[number.unit]
        if self._is_day():
            return Role.DATE
        if self._is_year():
            return Role.YEAR
        if self._is_difference():
            return Role.DIFFERENCE
        if self._after.kind == "ago":
            return Role.AGO
        if "future" in (self._before.kind, self._after.kind, self._kind(self._before_at - 1)):
            return Role.AHEAD
        if self._is_clock_time():
            return Role.CLOCK
        if self._is_age():
            return Role.AGE
        is_few = isinstance(number.value, int) and number.value <= LARGEST_COUNT
        return Role.COUNT if is_few and not number.unit and self._after.kind in _COUNTED else Role.VALUE

    def _is_next_birthday(self) -> bool:
        """Asked their age, whoever is "40 in June" or "40 next month" is 39, unless they were or have turned it."""
        if [measure.path for measure in self._hints.likely] != [AGE] or type(self._number.value) is not int:
            return False
        when = phrase_at(self._phrases, self._at + 1 + (self._kind(self._at + 1) == "in"))
        is_dated = when[:2] == ("filler", "calendar") or (when.kind == "future" and "coming" in when.classes)
        is_led = self._before.kind in ("", "who_is", "future") or "coming" in self._before.classes
        is_alone = sum(phrase.kind == NUMBER for phrase in self._phrases) == 1
        return is_dated and is_led and is_alone and not (self._number.unit or self._number.bound)

    def _is_day(self) -> bool:
        """The 14 of "14 December"."""
        value, at = self._number.value, self._at
        if self._number.unit or type(value) is not int or value > LAST_DAY:
            return False
        return any(self._word(near) in months() and self._kind(near) != "hedge" for near in (at - 1, at + 1))

    def _is_year(self) -> bool:
        """2019 is a year after "in" or "since", and wherever a length of time or an age is awaited."""
        if not _may_be_year(self._number):
            return False
        lead, likely = self._word_before(), self._hints.likely
        describes = self._before.kind == "a" and self._after.kind not in _ENDS
        if describes or lead in word_class("before_year") or lead in months():
            return True
        return bool(likely) and all(measure.is_age or measure.unit in TIMES for measure in likely)

    def _is_clock_time(self) -> bool:
        """ "10:30", "half past 3", "since 8", and "at 8" where a length of time is awaited."""
        value = self._number.value
        if _CLOCK_TIME.fullmatch(self._words[self._phrases[self._at].end - 1]):
            return True
        if self._number.unit or not isinstance(value, (int, float)) or value > _LAST_HOUR:
            return False
        if (lead := self._word_before()) in word_class("since_hour"):
            return True
        awaits_time = any(measure.unit in TIMES and not measure.asks_age for measure in self._hints.likely)
        return awaits_time and lead in word_class("at_another_time")

    def _is_age(self) -> bool:
        """ "Aged 12", "12 years old", "when I was 12", "since 30", "in her forties"."""
        number, before = self._number, self._before
        if self._after.kind == "years_old" or (number.unit and self._word(self._after_at) in word_class("aged")):
            return True
        if number.unit not in ("", "year"):
            return False
        if before.kind == "aged" or (before.kind == "past" and self._word_before() in word_class("ending_age_lead")):
            return True
        if before.kind == "verb" and self._kind(self._before_at - 1) == "who":
            return "dating" in phrase_at(self._phrases, self._before_at - 2).classes
        in_decade = isinstance(number.value, list) and not number.bound and before.kind == "the"
        return not number.unit and (in_decade or self._word_before() in word_class("since_hour"))

    def _is_difference(self) -> bool:
        """ "Up 2", "a drop of 2", "2 too many", but not "80 down from 82" or "80 too"."""
        before, after = self._word(self._before_at), self._word(self._after_at)
        if before in word_class("of"):
            before = self._word(self._before_at - 1)
        if before in word_class("before_difference"):
            return True
        if self._after.kind == "bound" and "after_difference" in self._after.classes and self._number.unit:
            # "Ten years younger than".
            return self._kind(self._after_at + 1) != NUMBER
        if after in word_class("after_difference") and self._beyond() not in word_class("undoing_difference"):
            return True
        if after not in word_class("excess"):
            return False
        beyond = self._beyond()
        return beyond in word_class("extent") or (beyond.isalpha() and english().kind_of(beyond) not in _AFTER_ALSO)

    def _beyond(self) -> str:
        return self._word(self._after_at + 1)

    def _is_partial(self) -> bool:
        """ "2 x 500", "36 in half a minute", and "500 a month" or "5 mg/kg" unless that is what was asked."""
        before, word = phrase_at(self._phrases, self._at - 1), self._word(self._at + 1)
        if before.kind == NUMBER and before.value.unit == "count":
            return True
        if word in class_of("digit") and self._kind(self._at + 2) in ("unit", "years_old"):
            # A recogniser's "sixty too years old".
            return True
        if word in word_class("ahead") and self._number.unit not in TIMES and self._is_time(self._at + 2):
            return True
        if word in word_class("one", "per") and self._kind(self._at + 2) in ("unit", "describing"):
            word = self._word(self._at + 2)
        elif word not in word_class("after_share") or self._kind(self._at + 1) == "every":
            return False
        return not self._is_asked(word)

    def _is_time(self, at: int) -> bool:
        """Whether a length of time starts here: "30 seconds", "half a minute"."""
        units = (
            p.value.unit if p.kind == NUMBER else p.value
            for p in self._phrases[at : at + 3]
            if p.kind in (NUMBER, "unit")
        )
        return next(units, "") in ("second", "minute")

    def _unit_apart(self) -> str:
        """The unit of "40 plus years"."""
        following = phrase_at(self._phrases, self._at + 1)
        return str(following.value) if following.kind == "unit" else ""

    def _has_unknown_unit(self) -> bool:
        """Whether a measure is awaited, and what stands where its unit would is shaped like one: "75 iu", "¥500"."""
        if not any(measure.unit and not measure.is_age for measure in self._hints.likely):
            return False
        before, word = phrase_at(self._phrases, self._at - 1), self._word(self._at + 1)
        if before.kind == SKIPPED and not self._words[before.start].isalpha():
            return True
        if "pairing" in before.classes and before.kind == "or" and self._kind(self._at - 2) == SKIPPED:
            # The 90 of "14o/90" is half of something that was not understood.
            return True
        if (
            not word
            or self._kind(self._at + 2) == NUMBER
            or self._is_asked(word)
            or word in word_class("after_share", "after_reading")
        ):
            return False
        if self._kind(self._at + 1) in ("item", "word"):
            return singular(word) != word and self._kind(self._at + 2) in _ENDS
        if self._kind(self._at + 1) != SKIPPED:
            return word in word_class("also_a_unit") and self._kind(self._at + 2) in _ENDS
        return len(word) <= _LONGEST_ABBREVIATION or singular(word) != word or self._kind(self._at + 2) == "unit"

    def _is_asked(self, word: str) -> bool:
        return any(singular(word) in measure.stems for measure in self._hints.likely)

    def _word_before(self) -> str:
        start = self._phrases[self._at].start
        return self._words[start - 1] if start else ""

    def _kind(self, at: int) -> str:
        return phrase_at(self._phrases, at).kind

    def _word(self, at: int) -> str:
        """Empty unless the phrase there is one word."""
        phrase = phrase_at(self._phrases, at)
        return self._words[phrase.start] if phrase.end - phrase.start == 1 else ""
