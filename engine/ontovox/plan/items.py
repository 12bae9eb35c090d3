"""Typed data items, and the values that they admit."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from ontovox.catalogue import pattern, say
from ontovox.errors import Place
from ontovox.meaning import Value
from ontovox.plan.clock import TODAY, today
from ontovox.plan.conditions import Bounds, Condition, Selection, day_number
from ontovox.plan.members import SEX, Roster
from ontovox.plan.rough_dates import days_of
from ontovox.plan.scales import Option, Scoring
from ontovox.plan.units import Converted, currency_of

MAX_MEMBERS = 500
LARGEST_NUMBER = 10**15
_OF_MASS = re.compile(r"weigh|heav|(?<![a-z])mass(?![a-z])")


class ItemType(StrEnum):
    FINDING = "boolean"
    INTEGER = "integer"
    NUMBER = "number"
    CHOICE = "choice"
    MULTIPLE = "multiple"
    QUANTITY = "quantity"
    DATE = "date"
    DIGITS = "digits"
    TEXT = "text"
    PIN = "pin"
    EVENT = "event"
    COLLECTION = "collection"
    RELATION = "relation"
    SIDE = "side"
    DERIVED = "derived"


_WRITTEN = frozenset({ItemType.QUANTITY, ItemType.DATE, ItemType.DIGITS, ItemType.TEXT})


class Take(StrEnum):
    LATEST = "latest"
    MEAN = "mean"
    DAYS_SINCE = "days_since"


class History(NamedTuple):
    """How an item's value comes from the caller's earlier dialogues."""

    of: str
    take: Take
    last: int


class Impossible(NamedTuple):
    when: Condition
    say: str


@dataclass(frozen=True, eq=False)
class Item:
    path: str
    """Its name, after those of the collections that it is in: `rooms.windows.width`."""
    type: ItemType
    place: Place
    label: str = ""
    denial: str = ""
    """How to put a no, where "no" and the label would read badly."""
    question: str = ""
    stem: str = ""
    """The opening words that its question shares with its neighbours, which are said once for them all."""
    critical: bool = False
    is_open: bool = False
    """Whether its text is also read for every other item."""
    takes_unlisted: bool = False
    """For a choice, whether a value that is not listed is kept in the user's words."""
    concept: str = ""
    of: str = ""
    """The finding that this one is a feature of."""
    opposites: tuple[str, ...] = ()
    """Concepts that hold exactly when this finding does not."""
    ruled_out_by: tuple[str, ...] = ()
    """Concepts that answer this finding's question with no."""
    range: Bounds = (-math.inf, math.inf)
    """For a date, in ordinal days; for a digit string, its length."""
    ends_today: tuple[bool, bool] = (False, False)
    """Which ends of a date's range move with the clock. `range` has the day on which the plan was read."""
    unit: str = ""
    units: Mapping[str, float] = field(default_factory=dict)
    """Other units that an answer may use, each as a multiple of `unit`."""
    usual_units: tuple[str, ...] = ()
    """For a quantity, units to listen for besides the everyday ones."""
    synonyms: tuple[str, ...] = ()
    value_synonyms: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    grammar: Path | None = None
    cues: Path | None = None
    """A grammar of the ways in which a finding is volunteered, which is listened for in every reply."""
    external: bool = False
    """Whether a program gives it, so that no enquiry need ask."""
    default: Value = None
    """What conditions take an external item to be when it is not given."""
    history: History | None = None
    is_event: bool = False
    identifies: str = ""
    """For a PIN, the item that says whose it is."""
    unit_from: str = ""
    """The item that holds the unit in which this caller gives it."""
    decimals: int | None = None
    over: str = ""
    """The item that follows this one in "160 over 86"."""
    target: tuple[Condition | None, Condition | None] = (None, None)
    code: str = ""
    values: tuple[str, ...] = ()
    value_concepts: Mapping[str, str] = field(default_factory=dict)
    options: Mapping[str, Option] = field(default_factory=dict)
    """The score and code of each value that the plan lists."""
    scale: str = ""
    link_id: str = ""
    table: str = ""
    """The look-up table whose `column` holds the values."""
    column: str = ""
    otherwise: str = ""
    """The value for a kind of `concept` that no other value covers."""
    derive: Condition | None = None
    gives: str = ""
    """The type of a `fhirpath` item's value."""
    note: str = ""
    """What explains a derived number in a summary. One that needs explaining is not told with the outcome."""
    when: Condition | None = None
    """For a member's item, when it is worth asking."""
    members: Mapping[str, "Item"] = field(default_factory=dict)
    more: str = ""
    required: bool = False
    impossible: tuple[Impossible, ...] = ()
    mirrors: str = ""
    """For a list of what the subject has had, the path of the like list that each member of the family has."""
    rest_of: str = ""
    """For the relatives who have had none of what a family's members have had, that family."""
    rest: str = ""
    """For that family, the collection of those others."""
    life: Mapping[str, "Item"] = field(default_factory=dict)
    """For both, the items that a member has only if they are volunteered."""
    detail_of: str = ""
    """For a detail such as `rash.side`, its finding."""
    detail: str = ""
    """What a detail is called where its finding goes without saying."""
    is_asked_for: bool = True
    """False for a detail that is only taken if it is volunteered."""

    @cached_property
    def name(self) -> str:
        """What its value is filed under: in the facts, or else in a member."""
        return self.path if self.detail_of else self.path.rpartition(".")[2]

    @cached_property
    def is_listable(self) -> bool:
        """Whether it is a yes/no that can be asked by its name alone. "Do you smoke?" cannot, nor can a feature."""
        is_named = not self.question or bool(pattern("ask.for_a_thing").fullmatch(self.question))
        return self.type is ItemType.FINDING and is_named and not (self.of or self.denial or self.grammar or self.stem)

    @cached_property
    def is_choice(self) -> bool:
        return self.type in (ItemType.CHOICE, ItemType.MULTIPLE)

    @cached_property
    def is_literal(self) -> bool:
        """Whether it is answered in words of its own, and so only when it is asked."""
        return bool(self.grammar) or self.type in _WRITTEN or self.type is ItemType.PIN

    @cached_property
    def is_family(self) -> bool:
        return any(member.type is ItemType.RELATION for member in self.members.values())

    @cached_property
    def key(self) -> "Item | None":
        """For a collection, the choice or text that says what kind of thing a member is."""
        first = next(iter(self.members.values()), None)
        if first and first.type is ItemType.TEXT and not self.said_as:
            return first
        choices = (member for member in self.members.values() if member.type is ItemType.CHOICE)
        return next((member for member in choices if not (self.is_family and member.name == SEX)), None)

    @property
    def key_name(self) -> str:
        return self.key.name if self.key else ""

    @cached_property
    def said_as(self) -> str:
        """For a collection, the text item that keeps the name of a kind which its key can only call `otherwise`."""
        parts = self.members.values()
        if not any(part.otherwise for part in parts):
            return ""
        return next((part.name for part in parts if part.type is ItemType.TEXT and not part.question), "")

    @cached_property
    def dates(self) -> tuple[str, ...]:
        """For a collection, the names of its members' dates."""
        return tuple(name for name, member in self.members.items() if member.type is ItemType.DATE)

    @cached_property
    def takes_any_words(self) -> bool:
        return self.takes_unlisted or self.type is ItemType.TEXT

    def walk(self) -> Iterator["Item"]:
        yield self
        for member in self.members.values():
            yield from member.walk()

    @cached_property
    def is_numeric(self) -> bool:
        return self.type in (ItemType.INTEGER, ItemType.NUMBER)

    @cached_property
    def scoring(self) -> Scoring | None:
        """None if it has nothing to add to a total."""
        if self.is_numeric or self.type is ItemType.FINDING:
            return Scoring({}, self.range if self.is_numeric else (0, 1))
        return Scoring.among(self.options, several=self.type is ItemType.MULTIPLE)

    @cached_property
    def wording(self) -> str:
        """All that the author calls it, in lower case."""
        return " ".join((self.name.replace("_", " "), self.label, self.question, *self.synonyms)).casefold()

    @cached_property
    def currency(self) -> str | None:
        """Pounds are money unless the item speaks of weight."""
        weighed = self.unit.casefold() in ("pound", "pounds") and _OF_MASS.search(self.wording)
        return None if weighed else currency_of(self.unit)

    def admits(self, value: Value) -> bool:
        if value is None:
            return True
        if self.members:
            return isinstance(value, Roster) and len(value) <= MAX_MEMBERS
        if self.is_numeric:
            return self._admits_number(value)
        if self.type is ItemType.MULTIPLE:
            return isinstance(value, Selection) and all(map(self._admits_choice, value))
        if self.type in _WRITTEN:
            return isinstance(value, str) and self._admits_text(value)
        return self._admits_choice(value) if self.values else isinstance(value, bool)

    def _admits_choice(self, value: Value) -> bool:
        return value in self.values or (self.takes_unlisted and isinstance(value, str) and bool(value.strip()))

    def _admits_number(self, value: Value) -> bool:
        if isinstance(value, list):
            return (
                len(value) == 2
                and all(end is not None and not isinstance(end, list) and self.admits(end) for end in value)
                and value[0] <= value[1]
            )
        if (
            isinstance(value, bool)
            or not isinstance(value, (int, float))
            or not self.range[0] <= value <= self.range[1]
        ):
            return False
        return abs(value) < LARGEST_NUMBER and (value % 1 == 0 or self.type is ItemType.NUMBER)

    def _admits_text(self, text: str) -> bool:
        if self.type is ItemType.DATE:
            first, last = map(day_number, ("." in self.path and days_of(text)) or [text, text])
            low, high = (today().toordinal() if moves else end for end, moves in self._date_ends())
            return first is not None and last is not None and low <= last and first <= high
        if self.type is ItemType.QUANTITY:
            return any(map(str.isdigit, text))
        return self.type is ItemType.TEXT or (
            text.isascii() and text.isdigit() and self.range[0] <= len(text) <= self.range[1]
        )

    def _date_ends(self) -> Iterator[tuple[float, bool]]:
        return zip(self.range, self.ends_today, strict=True)

    def converted(self, exact: float, given: str) -> float:
        """A measure that was given in another unit, rounded as this item's values are."""
        if self.type is ItemType.INTEGER:
            return round(exact)
        if self.decimals is not None:
            value = Converted(round(exact, self.decimals))
        elif self.currency or abs(exact) >= 1:
            value = Converted(round(exact, 2 if self.currency or abs(exact) < 10 else 1))
        else:
            value = Converted(f"{exact:.3g}")
        value.given = given
        return value

    def selection(self, chosen: Iterable[Value]) -> Selection:
        """In the order of the item's own values, so that the same choices are always the same list."""
        given = {str(value).strip().casefold(): value for value in chosen}
        own = [value for value in self.values if given.pop(value.casefold(), None) is not None]
        return Selection([*own, *given.values()])

    def allowed(self) -> str:
        if self.members:
            return say("allowed.members", most=MAX_MEMBERS)
        if self.type is ItemType.FINDING:
            return say("allowed.finding")
        low, high = self.range
        if self.type is ItemType.DATE:
            if math.isinf(high):
                return say("allowed.date")
            first, last = (TODAY if moves else date.fromordinal(int(end)) for end, moves in self._date_ends())
            return say("allowed.dates", low=first, high=last)
        if self.type in (ItemType.DIGITS, ItemType.PIN):
            if math.isinf(high):
                return say("allowed.digits")
            return say("allowed.digits_exactly" if low == high else "allowed.digits_between", low=low, high=high)
        if self.type is ItemType.QUANTITY:
            return say("allowed.quantity")
        if not self.is_numeric:
            return say("allowed.choice", values=", ".join(self.values[:10])) if self.values else say("allowed.text")
        kind = say("allowed.integer" if self.type is ItemType.INTEGER else "allowed.number")
        return (
            say("allowed.numbers", kind=kind, low=low, high=high, unit=self.unit).rstrip()
            if math.isfinite(high)
            else kind
        )
