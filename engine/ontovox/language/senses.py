"""What the tags of a domain's phrases stand for. It is all that a binder knows of the vocabulary."""

import math
from enum import StrEnum
from typing import NamedTuple

from ontovox.language.terms import Terms
from ontovox.language.utterance import Bound, Mention, Number, Phrase
from ontovox.linking import DomainModel
from ontovox.meaning import Value
from ontovox.plan.items import Item, ItemType
from ontovox.plan.members import AGE
from ontovox.plan.units import TIMES, as_given, convert, convert_roughly

VALUE, HINT, MARKER, LABEL, HARMLESS, STRANGE = "value", "hint", "marker", "label", "harmless", "strange"
"""The senses that an enquiry line's plan gives to phrases, or fails to."""
COLUMN = "column "
"""Starts the unit of a number that is labelled with a table's column, as "six credits" is."""
_SLIGHT = 0.02
"""How much of a converted measure may be lost in rounding, unremarked."""


class Cue(StrEnum):
    """The tags of a cue grammar."""

    YES = "yes"
    MAYBE = "maybe"
    PART = "part"
    """The item is said when every part is, as in `{part:drips}` and `{part:mended}`. Most of them offer it."""
    NO = "no"
    RIVAL = "rival"
    """Something else that would explain the other cues, and so makes them less sure."""
    OTHER = "other"
    """Words that only look like a cue, and are passed over."""


class Measure(NamedTuple):
    """What the reader of quantities may know of a numeric item."""

    path: str
    unit: str
    units: frozenset[str]
    """Every unit that it can be given in."""
    is_whole: bool
    is_signed: bool
    is_paired: bool
    is_age: bool
    """Whether it is somebody's age."""
    asks_age: bool
    """Whether it is the age of anything."""
    is_elapsed: bool
    """Whether it is the time since something."""
    stems: frozenset[str]
    """The words of its name, question and unit, in the singular."""


class Hints(NamedTuple):
    """What the question leads one to expect of a reply's numbers."""

    likely: tuple[Measure, ...] = ()
    known: tuple[Measure, ...] = ()
    pairs: bool = False
    """Whether "160 over 86" is one reading."""
    pair_asked: bool = False
    """Whether "160 86" is, too."""


class Senses:
    composer: Terms

    def __init__(self) -> None:
        self.concepts: dict[str, str] = {}
        """The concept behind each handle."""
        self.value_tags: dict[str, tuple[str, str]] = {}
        """The item and value behind each choice's tag."""
        self.units: dict[str, str] = {}
        self.measures: set[str] = set()
        """The items whose values hold only at the time they were taken."""
        self.passing: set[str] = set()
        """The measures, and the numbers with no unit that are asked of the present too."""
        self.measured: set[str] = set()
        """The paths of the collections whose members have an amount, such as a dose."""
        self.numeric: dict[str, Measure] = {}
        """By the path of each numeric item that is spoken of."""
        self.every_value: frozenset[str] = frozenset()
        """The values of a detail that stand for its others together, as "both" does."""
        self._unit_names: dict[str, str] = {}
        self._factors: dict[str, dict[str, float]] = {}

    def concepts_of(self, phrase: Phrase | Mention) -> list[str]:
        """More than one where concepts share a name."""
        handles: str = phrase.value
        return list(map(self.concepts.__getitem__, handles.split("+"))) if "+" in handles else [self.concepts[handles]]

    def kind_in(self, place: str, general: str) -> str | None:
        """The kind of a general concept that a place makes of it, as "wrist" makes "wrist pain" of "pain"."""
        raise NotImplementedError

    def traits(self, item: Item) -> frozenset[str]:
        """The classes of the words of an item's question, and what kind of question they make it."""
        raise NotImplementedError

    def can_measure(self, item: Item, unit: str) -> bool:
        return self.in_unit_of(item, 1, unit) is not None

    def in_unit_of(self, item: Item, value: float, unit: str) -> float | None:
        """None if the unit measures something else."""
        own = self.units.get(item.path)
        if unit == own or (unit == "degree" and own in ("celsius", "fahrenheit")):
            return value
        factor = self._factors.get(item.path, {}).get(unit)
        converted = value * factor if factor else convert(value, unit, own) if own else None
        if converted is None:
            return None
        if own == "year" and item.type is ItemType.INTEGER:
            # Whole years are counted as ages are.
            return int(converted)
        return item.converted(converted, as_given(value, self._unit_names.get(unit, unit)))

    def value_of(self, item: Item, number: Number) -> tuple[Value, bool]:
        """A number as a value of an item, and whether that is exactly what was said. A bound gives a range.

        The value is None if the unit measures something else, or if a bound leaves an end of the range open.
        """
        if isinstance(number.value, list):
            ends = [None if end is None else self._converted(item, end, number.unit)[0] for end in number.value]
            return (None, False) if None in ends else (ends, not number.bound)
        if number.value is None:
            return None, False
        value, exact = self._converted(item, number.value, number.unit)
        if value is None:
            return None, False
        return (_within(item, value, number.bound), False) if number.bound else (value, exact)

    def _converted(self, item: Item, amount: float, unit: str) -> tuple[float | None, bool]:
        own = self.units.get(item.path, "year" if item.name == AGE else "")
        if not unit or unit == own:
            return amount, True
        exact = convert(amount, unit, own)
        value = self.in_unit_of(item, amount, unit)
        if not {unit, own} <= TIMES:
            return value, value is not None and (exact is None or math.isclose(exact, value, rel_tol=_SLIGHT))
        rough = exact if exact is not None else convert_roughly(amount, unit, own) or 0
        if value is None:
            in_whole_years = item.type is ItemType.INTEGER and own == "year"
            value = int(rough) if in_whole_years else item.converted(rough, as_given(amount, unit))
        return value, exact is not None and math.isclose(exact, value)

    def unit_named(self, name: str) -> str:
        return next((unit for unit, own in self._unit_names.items() if own == name), name)


def age_item(model: DomainModel) -> Item | None:
    """The item that "forty years old" and "she's forty" speak of."""
    item = model.items.get(AGE)
    return item if item and item.is_numeric and not item.external else None


def _within(item: Item, limit: float, bound: Bound) -> list[float] | None:
    """The part of an item's range that a bound leaves."""
    low, high = item.range
    if bound in (Bound.UNDER, Bound.AT_MOST):
        high = limit - 1 if bound is Bound.UNDER and item.type is ItemType.INTEGER else limit
    else:
        low = limit
    return [low, high] if math.isfinite(high - low) and low < high else None
