"""Which of a member's items a number is for, and its value in that item's unit."""

import math
from functools import partial

from ontovox.language import doubts
from ontovox.language.chunks.amounts import POUNDS
from ontovox.language.chunks.numerals import EARLIEST_YEAR, LATEST_YEAR, spanning
from ontovox.language.lexicon.english import word_class
from ontovox.language.lexicon.vocabulary import Vocabulary
from ontovox.language.members.entries import Entries
from ontovox.language.members.frame import Told
from ontovox.language.phrases import nearest, phrase_at
from ontovox.language.senses import AGE
from ontovox.language.surroundings import Surroundings
from ontovox.language.utterance import NUMBER, Phrase
from ontovox.meaning import Value
from ontovox.plan.items import Item, ItemType
from ontovox.plan.members import plain
from ontovox.plan.units import as_given, convert

LABEL, STRAY = "label", "stray"
"""The kinds of phrase that name one of a member's items, and something of another list's."""
_SLIGHT = 0.02
"""How much of a converted number may be lost in rounding, unremarked."""
_PASSED = frozenset({"filler", "about", "hedge", "think", "verb", "colon", "not", "every", "it_is"})


class Numbers(Surroundings):
    def __init__(self, entries: Entries, vocabulary: Vocabulary, phrases: list[Phrase], words: list[str]) -> None:
        super().__init__(phrases, words)
        self._parts = entries.numbers
        self._vocabulary = vocabulary

    def named(self, phrase: Phrase) -> list[Item] | None:
        """The items that "weight" or "weighs" may stand for; None if the phrase is no such word."""
        if phrase.kind == LABEL:
            return [part for part in self._parts if part.name == phrase.value]
        if phrase.kind not in ("measure", "aged"):
            return None
        signs = phrase.value.split("+") if phrase.kind == "measure" else [AGE, "year"]
        units = self._vocabulary.units
        return [
            part
            for part in self._parts
            if any(sign in part.name.split("_") or convert(1, sign, units.get(part.path, "")) for sign in signs)
        ]

    def read(self, at: int, likely: list[Item | None]) -> tuple[Item | None, Value, str]:
        """The item, the value and any doubt. `likely` are the items in mind, the likeliest first."""
        phrases, number = self._phrases, self._phrases[at].value
        before, after = nearest(phrases, at, -1, _PASSED), phrase_at(phrases, at + 1)
        is_year = isinstance(number.value, int) and number.value >= EARLIEST_YEAR and not number.unit
        dated = is_year and before.kind in ("in", "so") and self._words[before.start] in ("in", "from", "since")
        dated |= is_year and number.value < LATEST_YEAR and before.end > phrases[at].start
        is_pronoun = self._words[phrases[at].start : phrases[at].end] == ["one"] and not (
            likely[0] and likely[0].is_numeric
        )
        if (
            number.value is None
            or dated
            or self.is_day(at)
            or is_pronoun
            or before.kind in ("future", "unit", STRAY)
            or after.kind == "ago"
        ):
            return None, None, ""
        # "Another 5 kg" is another member.
        if self.is_difference(at) and self._word(at - 1) != "another":
            return None, None, doubts.SKIPPED
        unit, labelled = number.unit, self.named(before)
        if labelled is None and after.kind == LABEL and all(p.kind != NUMBER for p in phrases[at + 2 : at + 4]):
            labelled = self.named(after)
        values = {part: self._in_unit(part, at, unit) for part in (self._parts if labelled is None else labelled)}
        fitting = [part for part, value in values.items() if value is not None]
        part = next((part for part in (*fitting[: len(fitting) == 1], *likely) if part in fitting), None)
        if part is None:
            return None, None, ""
        if {before.kind, after.kind} & {"bound", "near", "or"}:
            return None, None, ""
        if not unit and part.unit and self._may_have_unit(before, after):
            return None, None, ""
        if isinstance(number.value, list) or self.is_least(at) or self.is_multiplied(at):
            return part, values[part], doubts.HEDGED
        if part.units and not unit:
            return part, *self._unit_unsaid(part, number.value, asked=part is likely[0] and not part.question)
        exact = convert(number.value, unit, self._vocabulary.units.get(part.path, "")) if unit else None
        is_rounded = (
            part.type is ItemType.INTEGER
            and exact is not None
            and not math.isclose(exact, values[part], rel_tol=_SLIGHT)
        )
        return part, values[part], doubts.INFERRED if is_rounded else ""

    def _may_have_unit(self, before: Phrase, after: Phrase) -> bool:
        """Whether a word or sign beside a number may be a unit that is not known: "75 mcg", "2 tablets"."""
        is_choice = isinstance(after.value, Told) and not isinstance(after.value.value, bool)
        return (
            after.kind == "skipped"
            or is_choice
            or (before.kind == "skipped" and not self._words[before.start].isalpha())
        )

    def _in_unit(self, part: Item, at: int, unit: str) -> Value:
        phrase = self._phrases[at]
        if not unit or (unit == "year" and part.name == AGE and not part.unit):
            return phrase.value.value
        # Where a plan has both money and weight, "pounds" is heard as only one of them.
        units = POUNDS if unit in POUNDS and self._words[phrase.end - 1] in word_class("pound") else (unit,)
        said, converted = phrase.value.value, partial(self._vocabulary.in_unit_of, part)
        if not (unit := next((own for own in units if self._vocabulary.can_measure(part, own)), "")):
            return None
        return [plain(converted(end, unit)) for end in said] if isinstance(said, list) else converted(said, unit)

    @staticmethod
    def _unit_unsaid(part: Item, number: float, asked: bool) -> tuple[float, str]:
        """Of several units, a bare number is in the one that was asked for, or the only one that makes it possible."""
        others = (part.converted(number * size, as_given(number, unit)) for unit, size in part.units.items())
        possible = [value for value in (number, *others) if part.admits(value)] or [number]
        is_sure = possible[0] is number and (asked or len(possible) == 1)
        return possible[0], "" if is_sure else doubts.INFERRED


def with_ranges(phrases: list[Phrase], words: list[str]) -> list[Phrase]:
    """ "Between 4 and 5 kg", "400-500" and "400 or 500" are each one rough number, and "years old" is a unit."""
    found: list[Phrase] = []
    for phrase in phrases:
        if phrase.kind == "years_old" and found and found[-1].kind == NUMBER:
            found[-1] = found[-1]._replace(value=found[-1].value._replace(unit="year"), end=phrase.end)
            continue
        earlier = [at for at in range(len(found))[-2:] if found[at].kind == NUMBER] if phrase.kind == NUMBER else []
        if earlier and not any(other.value == "change" for other in found):
            at = earlier[-1]
            low, high = found[at].value, phrase.value
            opener, link = words[found[at - 1].start] if at else "", words[found[at].end : phrase.start]
            if (span := spanning(low, high)) and span.value:
                linked = link in (["or"], ["to"]) or (opener, link) == ("between", ["and"])
                if linked or (not link and low.unit in ("", high.unit) and span.value[1] <= 2 * span.value[0]):
                    del found[at - (opener == "between") :]
                    phrase = phrase._replace(value=span)
        found.append(phrase)
    return found
