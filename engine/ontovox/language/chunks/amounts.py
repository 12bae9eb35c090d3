"""Settles the words of an amount whose meaning depends on the item in question: "pounds", "5k", "half a bar"."""

import math
import re
from collections.abc import Sequence
from functools import cache
from itertools import chain, takewhile

from ontovox.grammar.matcher import DIGITS
from ontovox.language.chunks.numerals import FIGURES, SPAN
from ontovox.language.lexicon.english import word_class
from ontovox.language.lexicon.matching import Match
from ontovox.language.lexicon.vocabulary import Vocabulary
from ontovox.language.lexicon.word_values import unit_of, word_values
from ontovox.language.phrases import NO_PHRASE
from ontovox.language.senses import AGE
from ontovox.language.utterance import SKIPPED, Phrase
from ontovox.plan.items import Item, ItemType
from ontovox.plan.units import COINS, CURRENCIES, TIMES, convert

POUNDS = ("GBP", "lb")
_IN_A_NUMBER = frozenset({*FIGURES, "half", "point", "unit", "minus"})
_BEFORE_AMOUNT = frozenset(
    {"", "stop", "comma", "colon", "no", "it_is", "who_is", "verb", "about", "hedge", "think", "filler", "item", "only"}
    | {"describing", "fix"}
)
_KINDS = frozenset({*FIGURES, "a", "point", "years_old", "ago"})
_THREE_PLACES = re.compile(r"[0-9]{1,3}\.[0-9]{3}")
_MOST_DIGITS = 4


@cache
def _class_words() -> frozenset[str]:
    """The words that may need settling, besides those of the `_KINDS`."""
    rules = ("short_units", "scales", "parts", "leads", "spans")
    return word_class("below", "above", "aged").union(*map(word_values, rules))


def is_worded_with(item: Item, *classes: str) -> bool:
    return not word_class(*classes).isdisjoint(re.findall(r"\w+", item.wording))


class Amounts:
    """A word that may have been meant another way is marked as guessed, which has its number confirmed."""

    def __init__(self, vocabulary: Vocabulary, match: Match, likely: Sequence[Item], items: Sequence[Item]) -> None:
        """`likely` are the numeric items that the reply is expected to be about, and `items` are all of them."""
        self._vocabulary, self._match, self._items = vocabulary, match, items
        self._likely = list(likely)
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
                self._likely = [item for item in self._items if item.path == phrase.value]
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
        if not self._likely:
            return [phrase]
        if phrase.kind in FIGURES:
            return self._digit_by_digit(phrase, before) or self._figure(phrase, before)
        if phrase.kind == "a" or word in word_values("parts"):
            return [self._quantity(phrase, word)]
        if before.kind in _IN_A_NUMBER:
            return [self._after_number(phrase, word, before)]
        return self._before_number(phrase, word) if self._after().kind in _IN_A_NUMBER else [phrase]

    def _as_unit(self, phrase: Phrase) -> Phrase:
        """An item may be named for its unit, as `days` is."""
        unit = unit_of(self._word(phrase)) if phrase.kind == "item" else ""
        return phrase._replace(kind="unit", value=unit) if unit and self._measures(self._items, unit) else phrase

    def _word(self, phrase: Phrase) -> str:
        return self._match.words[phrase.start] if phrase.end - phrase.start == 1 else ""

    def _before(self, steps: int = 1) -> Phrase:
        return self._done[-steps] if len(self._done) >= steps else NO_PHRASE

    def _after(self, steps: int = 1) -> Phrase:
        return self._waiting[-steps] if len(self._waiting) >= steps else NO_PHRASE

    def _guess(self, phrase: Phrase, unsure: bool = True) -> Phrase:
        self._guessed.update([phrase.start] * unsure)
        return phrase

    def _measures(self, items: Sequence[Item], unit: str) -> bool:
        return any(self._vocabulary.can_measure(item, unit) for item in items)

    @property
    def _own_unit(self) -> str:
        return self._vocabulary.units.get(self._likely[0].path, "") if self._likely else ""

    @property
    def _takes_span(self) -> bool:
        """Two numbers for a paired item are the pair, and two for a member may be for two of its items."""
        return not self._likely[0].over and "." not in self._likely[0].path

    @property
    def _is_money(self) -> bool:
        beside = (self._before(2), self._before(3), self._after())
        return self._own_unit in CURRENCIES or any(p.kind == "unit" and p.value in CURRENCIES for p in beside)

    def _pounds(self, phrase: Phrase) -> Phrase:
        if phrase.kind != "unit":
            return phrase
        named = [item for item in self._items if self._after().kind == "in" and item.path == self._after(2).value]
        for items in (named, self._likely, self._items):
            units = [unit for item in items for unit in POUNDS if self._measures([item], unit)]
            if units:
                return self._guess(phrase._replace(value=units[0]), len(set(units)) > 1)
        return phrase

    def _abbreviation(self, phrase: Phrase, word: str) -> Phrase | None:
        times = word_values("scales").get(word)
        if times and self._is_money:
            return phrase._replace(kind="numeral", value=times)
        items = self._likely if times or phrase.kind == "value" else self._items
        for kind in ("kg", "km", "m", "fahrenheit"):
            if word in word_class(f"short_for:{kind}") and self._measures(items, kind):
                return self._guess(phrase._replace(kind="unit", value=kind), times == "1000")
        if times and self._likely and self._likely[0].name != AGE and phrase.kind not in ("unit", "value"):
            return self._guess(phrase._replace(kind="numeral", value=times))
        return None

    def _digit_by_digit(self, phrase: Phrase, before: Phrase) -> list[Phrase]:
        """ "One two eight", for a whole number."""
        if phrase.kind == DIGITS or self._likely[0].type is not ItemType.INTEGER or before.kind in _IN_A_NUMBER:
            return []
        run = list(
            takewhile(lambda p: p.kind == "numeral" and len(p.value) == 1, chain([phrase], reversed(self._waiting)))
        )
        if not 1 < len(run) <= _MOST_DIGITS or self._after(len(run)).kind in (*FIGURES, "half", "point"):
            return []
        del self._waiting[1 - len(run) :]
        return [self._guess(Phrase(DIGITS, "".join(p.value for p in run), phrase.start, run[-1].end))]

    def _figure(self, phrase: Phrase, before: Phrase) -> list[Phrase]:
        if self._is_money:
            # "Five fifty", "five pounds five" and "1.500" are each either of two sums.
            small = phrase.value.isdigit() and int(phrase.value) < 100
            in_pairs = before.kind == phrase.kind == "numeral" and int(before.value) < 20 and small
            in_coins = before.kind == "unit" and self._before(2).kind in FIGURES and len(phrase.value) == 1
            unmarked = self._after().value not in COINS
            self._guess(phrase, bool(_THREE_PLACES.fullmatch(phrase.value)) or (unmarked and (in_pairs or in_coins)))
            if in_pairs and int(before.value) >= 10 and int(phrase.value) >= 10:
                return [Phrase("point", "", phrase.start, phrase.start), phrase]
        if not before.kind == phrase.kind == DIGITS:
            return [phrase]
        first, second = before.value.replace(",", ""), phrase.value.replace(",", "")
        priced = (
            self._before(2).kind == "unit"
            and self._before(2).value in CURRENCIES
            and self._before(3).kind not in FIGURES
        )
        if not (self._takes_span or priced) or not all(end.replace(".", "", 1).isdigit() for end in (first, second)):
            return [phrase]
        # The hyphen of "500-800" is no token, and "1 500" may be one number.
        if float(first) < float(second) <= float(first) * 10:
            return [self._guess(Phrase(SPAN, "", phrase.start, phrase.start)), phrase]
        if len(second) == 3 and (first + second).isdigit() and len(first) < 3:
            return [self._guess(Phrase(DIGITS, first + second, self._done.pop().start, phrase.end))]
        return [phrase]

    def _counts(self, phrase: Phrase) -> bool:
        """Whether it is what "a" or "half" may count in an answer."""
        phrase = self._as_unit(phrase)
        if phrase.kind == "unit" and self._word(phrase) not in word_class("pound"):
            return self._measures(self._likely, phrase.value) or {phrase.value, self._own_unit} <= TIMES
        scaled = phrase.kind == "numeral" and int(phrase.value) >= 100
        return scaled or self._word(phrase) in word_class("pound", "counted_scale")

    def _quantity(self, phrase: Phrase, word: str) -> Phrase:
        """ "A week", "a couple of days", "half a bar", "one and three quarters". Not "twice a week"."""
        part, lead = float(word_values("parts").get(word, 0)), 1
        if not part:
            two = not word_class("two").isdisjoint(self._match.words[phrase.start : phrase.end])
            if (two or word in word_class("one")) and self._counts(self._after()) and self._opens_amount(1):
                return self._guess(Phrase(DIGITS, "2" if two else "1", phrase.start, phrase.end), two)
            return phrase
        before = self._before()
        if self._word(before) in word_class("one") or (before.kind in FIGURES and before.value in ("1", "3")):
            part, lead = part * int(before.value or 1), 2
        adds = self._before(lead).kind == "and" and self._before(lead + 1).kind in FIGURES
        link = 1 + (self._after().kind == "in")
        link += self._word(self._after(link)) in word_class("one")
        counted = self._counts(self._after(link)) or (lead > 1 and not self._waiting)
        if part >= 1 or not (adds or (counted and self._opens_amount(lead))):
            return phrase
        taken = [self._done.pop() for _ in range(lead - 1 + adds)]
        passed = [] if adds else [self._waiting.pop() for _ in range(link - 1)]
        written = "{}/{}".format(*part.as_integer_ratio()) if adds else str(part)
        return Phrase(DIGITS, written, [phrase, *taken][-1].start, [phrase, *passed][-1].end)

    def _opens_amount(self, steps: int) -> bool:
        before = self._before(steps)
        if self._word(before) in word_class("per"):
            return False
        return before.kind in _BEFORE_AMOUNT or before.value == "loose"

    def _after_number(self, phrase: Phrase, word: str, before: Phrase) -> Phrase:
        item, following = self._likely[0], self._word(self._after())
        if word in word_class("below", "above"):
            kind = "below_zero" if word in word_class("below") else "filler"
            if following in word_class("origin", "rough_origin"):
                whole = Phrase(kind, "", phrase.start, self._waiting.pop().end)
                return self._guess(whole, following in word_class("rough_origin"))
            if word in word_class("short_for:below_zero") and not following.isalnum():
                return self._guess(phrase._replace(kind=kind)) if self._measures([item], "degree") else phrase
        if word in word_class("span_joiner") and self._after().kind in _IN_A_NUMBER and self._starts_span():
            return self._guess(phrase._replace(kind=SPAN))
        if phrase.kind == "years_old" and item.name != AGE and convert(1, "year", self._own_unit):
            return phrase._replace(kind="unit", value="year")
        if before.kind == "unit" and before.value in TIMES and self._own_unit in TIMES:
            asks = "elapsed" if phrase.kind == "ago" and item.name != AGE else "aged" * (word in word_class("aged"))
            return phrase._replace(kind="filler", value="") if asks and is_worded_with(item, asks) else phrase
        return phrase

    def _starts_span(self) -> bool:
        """Not the change of "from 80 to 82"."""
        steps = 1
        while self._before(steps).kind in _IN_A_NUMBER:
            steps += 1
        return self._before(steps).kind in _BEFORE_AMOUNT - {"fix"} and self._takes_span

    def _before_number(self, phrase: Phrase, word: str) -> list[Phrase]:
        if phrase.kind == "point":
            unsure = self._before().kind not in _BEFORE_AMOUNT
            return [Phrase("numeral", "0", phrase.start, phrase.start), self._guess(phrase, unsure)]
        if word in word_class("dash") and self._before().kind != "item" and -math.inf < self._likely[0].range[0] < 0:
            return [self._guess(phrase._replace(kind="minus"))]
        for kind in ("minus", "about", SPAN):
            if word in word_class(f"leads_as:{kind}") and (kind != SPAN or self._takes_span):
                return [self._guess(phrase._replace(kind=kind, value=""), kind == SPAN)]
        return [phrase]
