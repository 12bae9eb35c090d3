"""Settles the words of an amount whose meaning depends on the item in question: "pounds", "5k", "half a bar"."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import chain, takewhile

from ontovox.grammar.matcher import DIGITS
from ontovox.language.chunks.numerals import SPAN
from ontovox.language.lexicon.english import word_class
from ontovox.language.lexicon.figures import FIGURES
from ontovox.language.lexicon.matching import Match
from ontovox.language.lexicon.word_values import unit_of, word_values
from ontovox.language.phrases import NO_PHRASE
from ontovox.language.senses import Hints, Measure
from ontovox.language.utterance import SKIPPED, Phrase
from ontovox.plan.units import COINS, CURRENCIES, TIMES

POUNDS = ("GBP", "lb")
_IN_A_NUMBER = frozenset({*FIGURES, "half", "point", "unit", "minus"})
_BEFORE_AMOUNT = frozenset(
    {"", "stop", "comma", "colon", "no", "it_is", "who_is", "verb", "about", "hedge", "think", "filler", "item", "only"}
    | {"describing", "fix", "near", "bound"}
)
_AFTER_AMOUNT = frozenset({"", "stop", "comma", "query", "filler", "describing", "item", "fix", "hedge"})
_SHORT_UNITS = ("kg", "km", "m", "fahrenheit", "litre", "inch", "second", "year", "clock")
_KINDS = frozenset({*FIGURES, "a", "point", "years_old", "ago"})
_IN_AN_AMOUNT = _KINDS - {"a"} | {"unit", "item"}
_THREE_PLACES = re.compile(r"[0-9]{1,3}\.[0-9]{3}")
_MOST_DIGITS = 4


@cache
def _class_words() -> frozenset[str]:
    """The words that may need settling, besides those of the `_KINDS`."""
    rules = ("short_units", "scales", "parts", "leads")
    return word_class("below", "above", "aged").union(*map(word_values, rules))


def with_amounts_settled(match: Match, hints: Hints) -> Match:
    """Most replies have no word that needs it, and at most one whole number, in digits."""
    figures = [phrase for phrase in match.phrases if phrase.kind in _IN_AN_AMOUNT]
    is_plain = not figures or (len(figures) == 1 and figures[0].kind == DIGITS and figures[0].value.isdigit())
    return match if is_plain and _class_words().isdisjoint(match.words) else _Amounts(match, hints).settled()


class _Amounts:
    """A word that may have been meant another way is marked as guessed, which has its number confirmed."""

    def __init__(self, match: Match, hints: Hints) -> None:
        self._match, self._known, self._likely = match, hints.known, hints.likely
        self._guessed = set(match.guessed)
        self._done: list[Phrase] = []
        self._waiting = match.phrases[::-1]

    def settled(self) -> Match:
        waiting, done, words, unsettled = self._waiting, self._done, self._match.words, _class_words()
        while waiting:
            phrase = waiting.pop()
            if phrase.kind == "item" and self._before().kind in (*FIGURES, "half"):
                phrase = self._as_unit(phrase)
            if phrase.kind == "item":
                self._likely = tuple(measure for measure in self._known if measure.path == phrase.value)
            elif phrase.kind == "measure":
                units = phrase.value.split("+")
                self._likely = tuple(measure for measure in self._known if measure.unit in units) or self._likely
            if phrase.kind in _KINDS or (words[phrase.start] in unsettled and self._word(phrase)):
                done += self._settle(phrase)
            else:
                done.append(phrase)
        return self._match._replace(phrases=done, guessed=frozenset(self._guessed))

    def _settle(self, phrase: Phrase) -> list[Phrase]:
        word, before = self._word(phrase), self._before()
        if word in word_class("pound"):
            return [self._pounds(phrase)]
        if before.kind in (*FIGURES, "half") and (short := self._abbreviation(phrase, word)):
            return [short]
        if word and phrase.kind == "numeral" and int(phrase.value) >= 100 and before.kind == "a":
            return [phrase._replace(kind=SKIPPED, value="")]
        if before.kind == phrase.kind == DIGITS:
            return self._after_digits(phrase, before)
        return self._settle_answer(phrase, word, before) if self._likely else [phrase]

    def _settle_answer(self, phrase: Phrase, word: str, before: Phrase) -> list[Phrase]:
        """The readings that are open only where a number is awaited."""
        if phrase.kind in FIGURES:
            return (
                self._digit_by_digit(phrase, before) or (self._is_money and self._in_money(phrase, before)) or [phrase]
            )
        if word in word_values("parts"):
            return [self._fraction(phrase, word)]
        if phrase.kind == "a":
            return [self._article(phrase, word)]
        if before.kind in _IN_A_NUMBER:
            return [self._after_number(phrase, word, before)]
        return self._before_number(phrase, word) if self._after().kind in _IN_A_NUMBER else [phrase]

    def _as_unit(self, phrase: Phrase) -> Phrase:
        """An item may be named for its unit, as `days` is."""
        unit = unit_of(self._word(phrase)) if phrase.kind == "item" else ""
        return phrase._replace(kind="unit", value=unit) if unit and _measures(self._known, unit) else phrase

    def _word(self, phrase: Phrase) -> str:
        return self._match.words[phrase.start] if phrase.end - phrase.start == 1 else ""

    def _before(self, steps: int = 1) -> Phrase:
        return self._done[-steps] if len(self._done) >= steps else NO_PHRASE

    def _after(self, steps: int = 1) -> Phrase:
        return self._waiting[-steps] if len(self._waiting) >= steps else NO_PHRASE

    def _guess(self, phrase: Phrase, unsure: bool = True) -> Phrase:
        if unsure:
            self._guessed.add(phrase.start)
        return phrase

    @property
    def _own_unit(self) -> str:
        return self._likely[0].unit if self._likely else ""

    @property
    def _is_money(self) -> bool:
        beside = (self._before(2), self._before(3), self._after())
        return self._own_unit in CURRENCIES or any(p.kind == "unit" and p.value in CURRENCIES for p in beside)

    def _pounds(self, phrase: Phrase) -> Phrase:
        if phrase.kind != "unit":
            return phrase
        named = [each for each in self._known if self._after().kind == "in" and each.path == self._after(2).value]
        for measures in (named, self._likely, self._known):
            if units := [unit for measure in measures for unit in POUNDS if unit in measure.units]:
                return self._guess(phrase._replace(value=units[0]), len(set(units)) > 1)
        return phrase

    def _abbreviation(self, phrase: Phrase, word: str) -> Phrase | None:
        """A word such as "k", "m" or "in", straight after a number."""
        times = word_values("scales").get(word)
        if times and self._is_money:
            return phrase._replace(kind="numeral", value=times)
        # "5 in the morning" is no length, and "45 am I too old" no time of day.
        if phrase.kind in ("in", "verb") and self._after().kind not in _AFTER_AMOUNT:
            return None
        measures = self._likely if times or phrase.kind in ("value", "in", "describing") else self._known
        for unit in _SHORT_UNITS:
            if word in word_class(f"short_for:{unit}") and (unit == "clock" or _measures(measures, unit)):
                return self._guess(phrase._replace(kind="unit", value=unit), times == "1000")
        if times and self._likely and not self._likely[0].is_age and phrase.kind not in ("unit", "value"):
            return self._guess(phrase._replace(kind="numeral", value=times))
        return None

    def _digit_by_digit(self, phrase: Phrase, before: Phrase) -> list[Phrase]:
        """ "One two eight", for a whole number."""
        if phrase.kind == DIGITS or not self._likely[0].is_whole or before.kind in _IN_A_NUMBER:
            return []
        run = list(
            takewhile(lambda p: p.kind == "numeral" and len(p.value) == 1, chain([phrase], reversed(self._waiting)))
        )
        if not 1 < len(run) <= _MOST_DIGITS or self._after(len(run)).kind in (*FIGURES, "half", "point"):
            return []
        del self._waiting[1 - len(run) :]
        return [self._guess(Phrase(DIGITS, "".join(p.value for p in run), phrase.start, run[-1].end))]

    def _in_money(self, phrase: Phrase, before: Phrase) -> list[Phrase]:
        """ "Five fifty", "five pounds five" and "1.500" are each either of two sums."""
        small = phrase.value.isdigit() and int(phrase.value) < 100
        in_pairs = before.kind == phrase.kind == "numeral" and int(before.value) < 20 and small
        in_coins = before.kind == "unit" and self._before(2).kind in FIGURES and len(phrase.value) == 1
        unmarked = self._after().value not in COINS
        self._guess(phrase, bool(_THREE_PLACES.fullmatch(phrase.value)) or (unmarked and (in_pairs or in_coins)))
        if in_pairs and int(before.value) >= 10 and int(phrase.value) >= 10:
            return [Phrase("point", "", phrase.start, phrase.start), phrase]
        return []

    def _after_digits(self, phrase: Phrase, before: Phrase) -> list[Phrase]:
        """The hyphen of "500-800" is no token, and "1 500" may be one number."""
        first, second = before.value.replace(",", ""), phrase.value.replace(",", "")
        if not all(end.replace(".", "", 1).isdigit() for end in (first, second)):
            return [phrase]
        priced = self._before(2).value in CURRENCIES and self._before(3).kind not in FIGURES
        # Two numbers for a paired item are the pair, and two for a member may be for two of its items.
        is_one = priced or any(not measure.is_paired and "." not in measure.path for measure in self._likely[:1])
        if float(first) < float(second) <= float(first) * (10 if is_one else 2):
            return [Phrase(SPAN, "", phrase.start, phrase.start), phrase]
        if is_one and len(second) == 3 and (first + second).isdigit() and len(first) < 3:
            return [self._guess(Phrase(DIGITS, first + second, self._done.pop().start, phrase.end))]
        return [phrase]

    def _counts(self, phrase: Phrase) -> bool:
        """Whether it is what "a" or "half" may count in an answer."""
        phrase = self._as_unit(phrase)
        if phrase.kind == "unit" and self._word(phrase) not in word_class("pound"):
            return _measures(self._likely, phrase.value) or {phrase.value, self._own_unit} <= TIMES
        scaled = phrase.kind == "numeral" and int(phrase.value) >= 100
        return scaled or self._word(phrase) in word_class("pound", "counted_scale")

    def _article(self, phrase: Phrase, word: str) -> Phrase:
        """ "A week" and "a couple of days", but not "twice a week"."""
        two = not word_class("two").isdisjoint(self._match.words[phrase.start : phrase.end])
        if (two or word in word_class("one")) and self._counts(self._after()) and self._opens_amount(1):
            return self._guess(Phrase(DIGITS, "2" if two else "1", phrase.start, phrase.end), two)
        return phrase

    def _fraction(self, phrase: Phrase, word: str) -> Phrase:
        """ "Half a bar", "one and three quarters"."""
        part, lead, before = float(word_values("parts")[word]), 1, self._before()
        if self._word(before) in word_class("one") or (before.kind in FIGURES and before.value in ("1", "3")):
            part, lead = part * int(before.value or 1), 2
        if part >= 1:
            return phrase
        if self._before(lead).kind == "and" and self._before(lead + 1).kind in FIGURES:
            start = [self._done.pop() for _ in range(lead)][-1].start
            return Phrase(DIGITS, "{}/{}".format(*part.as_integer_ratio()), start, phrase.end)
        link = 2 if self._after().kind == "in" else 1
        if self._word(self._after(link)) in word_class("one"):
            link += 1
        if not ((self._counts(self._after(link)) or (lead > 1 and not self._waiting)) and self._opens_amount(lead)):
            return phrase
        first = self._done.pop() if lead > 1 else phrase
        last = [phrase, *(self._waiting.pop() for _ in range(link - 1))][-1]
        return Phrase(DIGITS, str(part), first.start, last.end)

    def _opens_amount(self, steps: int) -> bool:
        before = self._before(steps)
        if self._word(before) in word_class("per"):
            return False
        return before.kind in _BEFORE_AMOUNT or before.value == "loose"

    def _after_number(self, phrase: Phrase, word: str, before: Phrase) -> Phrase:
        measure = self._likely[0]
        if word in word_class("below", "above"):
            return self._from_zero(phrase, word)
        is_its_age = measure.asks_age and not measure.is_age
        if phrase.kind == "years_old" and is_its_age and "year" in measure.units:
            return phrase._replace(kind="unit", value="year")
        if before.kind == "unit" and before.value in TIMES and measure.unit in TIMES:
            # The "ago" and the "old" only repeat the question.
            is_ago = phrase.kind == "ago" and measure.is_elapsed and not measure.is_age
            if is_ago or (measure.asks_age and word in word_class("aged")):
                return phrase._replace(kind="filler", value="")
        return phrase

    def _from_zero(self, phrase: Phrase, word: str) -> Phrase:
        """ "Five below zero", "five above freezing", "five below"."""
        kind, following = "below_zero" if word in word_class("below") else "filler", self._word(self._after())
        if following in word_class("origin", "rough_origin"):
            whole = Phrase(kind, "", phrase.start, self._waiting.pop().end)
            return self._guess(whole, following in word_class("rough_origin"))
        if word in word_class("short_for:below_zero") and not following.isalnum() and "degree" in self._likely[0].units:
            return self._guess(phrase._replace(kind=kind))
        return phrase

    def _before_number(self, phrase: Phrase, word: str) -> list[Phrase]:
        if phrase.kind == "point":
            unsure = self._before().kind not in _BEFORE_AMOUNT
            return [Phrase("numeral", "0", phrase.start, phrase.start), self._guess(phrase, unsure)]
        if word in word_class("dash") and self._before().kind != "item" and self._likely[0].is_signed:
            return [self._guess(phrase._replace(kind="minus"))]
        return [phrase._replace(kind="minus", value="") if word in word_class("leads_as:minus") else phrase]


def _measures(measures: Sequence[Measure], unit: str) -> bool:
    return any(unit in measure.units for measure in measures)
