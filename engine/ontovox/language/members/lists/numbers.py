"""Which of a member's items a number is for, and its value in that item's unit."""

import math

from ontovox.language import doubts
from ontovox.language.chunks.amounts import POUNDS
from ontovox.language.lexicon.english import word_class
from ontovox.language.lexicon.vocabulary import Vocabulary
from ontovox.language.members.entries import Entries
from ontovox.language.members.frame import Told
from ontovox.language.phrases import nearest, phrase_at
from ontovox.language.senses import AGE
from ontovox.language.utterance import NUMBER, Phrase, Role
from ontovox.meaning import Value
from ontovox.plan.items import Item, ItemType
from ontovox.plan.members import plain
from ontovox.plan.units import as_given, convert

LABEL, STRAY = "label", "stray"
"""The kinds of phrase that name one of a member's items, and something of another list's."""
_SLIGHT = 0.02
"""How much of a converted number may be lost in rounding, unremarked."""
_TIMES = frozenset({Role.YEAR, Role.DATE, Role.CLOCK, Role.AGO, Role.AHEAD})
_PASSED = frozenset({"filler", "about", "hedge", "think", "verb", "colon", "not", "every", "it_is"})


class Numbers:
    def __init__(self, entries: Entries, vocabulary: Vocabulary, phrases: list[Phrase], words: list[str]) -> None:
        self._phrases, self._words = phrases, words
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
        is_pronoun = self._words[phrases[at].start : phrases[at].end] == ["one"] and not (
            likely[0] and likely[0].is_numeric
        )
        if number.value is None or number.role in _TIMES or is_pronoun or before.kind in ("unit", STRAY):
            return None, None, ""
        # "Another 5 kg" is another member.
        if number.role is Role.DIFFERENCE and self._words[before.start] != "another":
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
        if isinstance(values[part], list) or number.partial:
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
        # Where a plan has both money and weight, "pounds" is heard as only one of them.
        units = POUNDS if unit in POUNDS and self._words[phrase.end - 1] in word_class("pound") else (unit,)
        values = (self._vocabulary.value_of(part, phrase.value._replace(unit=unit))[0] for unit in units)
        value = next((value for value in values if value is not None), None)
        return [plain(end) for end in value] if isinstance(value, list) else value

    @staticmethod
    def _unit_unsaid(part: Item, number: float, asked: bool) -> tuple[float, str]:
        """Of several units, a bare number is in the one that was asked for, or the only one that makes it possible."""
        others = (part.converted(number * size, as_given(number, unit)) for unit, size in part.units.items())
        possible = [value for value in (number, *others) if part.admits(value)] or [number]
        is_sure = possible[0] is number and (asked or len(possible) == 1)
        return possible[0], "" if is_sure else doubts.INFERRED
