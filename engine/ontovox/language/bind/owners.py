"""Decides which item, if any, a number is a value of."""

from typing import NamedTuple

from ontovox.doubts import Doubt
from ontovox.language.bind.statement import Context
from ontovox.language.phrases import is_pronoun, nearest, next_position, phrase_at
from ontovox.language.senses import age_item
from ontovox.language.utterance import BREAKS, LARGEST_COUNT, NUMBER, SKIPPED, Clause, Number, Phrase, Role
from ontovox.meaning import Move, Value
from ontovox.plan.items import Item, ItemType
from ontovox.plan.members import AGE, SEX
from ontovox.plan.units import TIMES

_LONGEST_LEAD = 4
FILLER = frozenset({"filler"})
_NAMING = frozenset({"item", "aged"})
_NEVER_A_VALUE = frozenset({Role.DATE, Role.AHEAD, Role.DIFFERENCE})
_BETWEEN_NAME_AND_VALUE = frozenset({"verb", "colon", "about", "in", "filler", "hedge", "not", "a", "fix", "bound"})
_BEFORE_BARE_NUMBER = frozenset(
    {"", "stop", "comma", "colon", "query", "fix", "no", "nope", "not", "yes", "ok", "wrong", "request", "unknown"}
    | {"so", "but", "or", "and", "hedge", "think", "it_is", "who_is", "verb", "only", "seen", NUMBER, "value"}
)
_BEFORE_ONES_AGE = frozenset({"who_is", "verb", "only", "hedge", "not", "fix"})
_NAMES = frozenset({"finding", "kind_of", "akin", "quality", "word", "place", "describing"})
_COUNTED = _NAMES | {"person", SKIPPED}


class Owner(NamedTuple):
    item: Item
    doubt: Doubt = Doubt.NONE


class Spot:
    """A number, and where it stands in its clause."""

    def __init__(self, phrases: list[Phrase], at: int, clause: Clause) -> None:
        self._phrases, self.at, self.clause = phrases, at, clause
        self.number: Number = phrases[at].value
        self.before_at = next_position(phrases, at, -1, FILLER)
        self.before = phrase_at(phrases, self.before_at)
        self.after = nearest(phrases, at, 1, FILLER)

    @property
    def earlier(self) -> Phrase:
        return nearest(self._phrases, self.before_at, -1, FILLER)

    @property
    def is_of_a_thing(self) -> bool:
        """ "The swelling is 3"."""
        if not self.clause.groups or self.before.kind not in ("verb", "it_is"):
            return False
        return any(group.head or group.places for group in self.clause.groups if group.at < self.at)

    @property
    def is_of_the_subject(self) -> bool:
        """ "She is 40"."""
        is_said = self.clause.subject in ("third", "first", "patient") and self.clause.verb == "be"
        return is_said and self.before.kind in _BEFORE_ONES_AGE and not self.is_of_a_thing

    @property
    def says_how_long(self) -> bool:
        """ "For three days" and "a week ago" do. "I sleep nine hours" and "over a week" do not."""
        leading = self._phrases[max(self.at - _LONGEST_LEAD, self.clause.start) : self.at]
        is_led = any("lasting" in phrase.classes for phrase in leading)
        is_apart = self.before.kind in BREAKS | {"it_is"} and self.after.kind in BREAKS
        return not self.number.bound and (is_led or is_apart or self.after.kind == "ago" or "of" in self.after.classes)

    @property
    def is_had(self) -> bool:
        return self.clause.verb in ("have", "had")

    @property
    def stands_alone(self) -> bool:
        if self.is_of_a_thing or (self.before.kind == "verb" and self.is_had):
            return False
        return self.before.kind in _BEFORE_BARE_NUMBER


class Owners:
    def __init__(self, context: Context) -> None:
        self._context, self._model, self._senses = context, context.model, context.senses
        self._phrases = context.phrases
        self._awaited: list[Item] = []
        for name in context.expectation.items:
            if (item := context.model.items[name]).path in context.senses.numeric:
                self._awaited.append(item)
        self.age = age_item(context.model)

    def named_item(self, at: int) -> Item | None:
        """The item in "weight is about 70", or in "70 in weight"."""
        phrases = self._phrases
        if _NAMING.isdisjoint(self._context.kinds):
            return None
        before = next_position(phrases, at, -1, _BETWEEN_NAME_AND_VALUE)
        if "at_another_time" in phrase_at(phrases, before - 1).classes:
            return None
        after = next_position(phrases, at, 1, {"in", "the"})
        for phrase in (phrase_at(phrases, before), phrase_at(phrases, after if after > at + 1 else -1)):
            if phrase.kind == "item":
                return self._model.items[phrase.value]
        return self.age if phrase_at(phrases, before).kind == "aged" else None

    def of(self, spot: Spot) -> tuple[Item, Value, list[Doubt]] | None:
        """The item, the number in its unit, and any doubts."""
        number = spot.number
        if number.value is None or number.role in _NEVER_A_VALUE or spot.before.kind in ("past", "near"):
            return None
        if not (owner := self._owner(spot)) or not self._suits(owner.item, number):
            return None
        item = owner.item
        value, exact = self._senses.value_of(
            item, number if item.unit or item is self.age else number._replace(unit="")
        )
        if value is None:
            return None
        if item is self.age and isinstance(value, float) and item.type is ItemType.INTEGER:
            value = int(value)
        return item, value, [owner.doubt, *self._doubts(item, spot, exact)]

    def _suits(self, item: Item, number: Number) -> bool:
        """A year, an age or a time of day is no length of time, nor any other measure."""
        measure = self._senses.numeric[item.path]
        if number.role is Role.AGE:
            return measure.is_age or measure.asks_age
        return number.role not in (Role.YEAR, Role.CLOCK) or not (measure.unit or measure.is_age)

    def _doubts(self, item: Item, spot: Spot, exact: bool) -> list[Doubt]:
        number, before = spot.number, spot.before
        doubts = [Doubt.RANGE] if number.bound else [] if exact else [Doubt.INFERRED]
        if number.rough and not isinstance(number.value, list):
            doubts.append(Doubt.ROUGH)
        if number.partial:
            doubts.append(Doubt.PARTIAL)
        if item is self.age and before.kind == "verb" and "seeming" in before.classes:
            doubts.append(Doubt.HEDGED)
        if number.unit in TIMES and self._senses.numeric[item.path].is_elapsed and self._is_ahead(spot):
            doubts.append(Doubt.WHICH)
        if spot.clause.subject == "first" and self._may_be_the_speakers(item, spot):
            doubts.append(Doubt.WHOSE)
        return doubts

    def _is_ahead(self, spot: Spot) -> bool:
        """ "In 3 days" is no answer to "how long ago?"."""
        return "ahead" in spot.before.classes or "ever_since" in phrase_at(self._phrases, spot.at + 1).classes

    def _may_be_the_speakers(self, item: Item, spot: Spot) -> bool:
        """ "I'm 45" gives the speaker's age or size, and perhaps not that of a thing which the question names."""
        measure, number = self._senses.numeric[item.path], spot.number
        is_said = spot.clause.verb == "be" and spot.before.kind in ("who_is", "verb", "only", "hedge")
        if not (is_said or measure.asks_age) or number.unit not in ("", "year") or isinstance(number.value, float):
            return False
        return measure.units.isdisjoint({"kg", "m"}) and "of_something" in self._senses.traits(item)

    def _owner(self, spot: Spot) -> Owner | None:
        named, unit = self.named_item(spot.at), spot.number.unit
        if (
            named
            and named.is_numeric
            and (not unit or self._measures(named, unit) or (named is self.age and unit == "year"))
        ):
            return Owner(named)
        if named and named.is_literal:
            return None
        if spot.after.kind == "years_old" or (unit == "year" and spot.after.kind in ("value", "past")):
            if not self.age or (spot.after.kind == "past" and "aged" not in spot.after.classes):
                return None
            is_anothers = (spot.is_had and spot.clause.subject == "third") or spot.is_of_a_thing
            return Owner(self.age, Doubt.WHOSE if is_anothers else Doubt.NONE)
        return self._by_unit(spot, unit) if unit else self._of_bare_number(spot)

    def _measures(self, item: Item, unit: str) -> bool:
        """Any length of time answers a question about one, if only roughly."""
        if item in self._awaited and {unit, self._senses.units.get(item.path)} <= TIMES:
            return True
        return self._senses.can_measure(item, unit)

    def _by_unit(self, spot: Spot, unit: str) -> Owner | None:
        model = self._model
        fitting = [model.items[name] for name in self._senses.measures if self._measures(model.items[name], unit)]
        for item in self._awaited:
            if item in fitting or self._is_named_for(item, unit):
                return Owner(item)
        if unit == "year" and self.age and self._may_open_with_age(spot):
            return Owner(self.age, Doubt.NONE if spot.before.kind == "value" else Doubt.WHICH)
        if unit == "year" or (unit == "month" and self.age in self._awaited):
            return Owner(self.age) if self.age and self._is_age(spot, unit) else None
        if unit in TIMES and not spot.says_how_long:
            return None
        doubt = Doubt.NONE if spot.is_of_the_subject else Doubt.INFERRED
        return Owner(fitting[0], doubt) if len(fitting) == 1 else None

    def _is_named_for(self, item: Item, unit: str) -> bool:
        """An item with no unit of its own may have one in its question: "how many days?"."""
        return not item.unit and item.name != AGE and unit in self._senses.numeric[item.path].stems

    def _may_open_with_age(self, spot: Spot) -> bool:
        """In a note with no commas, the years of "41 yrs rash" are more likely the age than how long it has lasted."""
        is_many = isinstance(spot.number.value, int) and spot.number.value > LARGEST_COUNT
        return is_many and self.age in self._awaited and spot.before.kind in ("", "value") and spot.after.kind in _NAMES

    def _is_age(self, spot: Spot, unit: str) -> bool:
        """ "She's 40 years", but not "40 years ago" or "2 years of pain"."""
        if spot.after.kind in ("ago", "past", "in") or spot.after.kind in _COUNTED:
            return False
        is_answer = spot.stands_alone if unit == "year" else not spot.before.kind
        return spot.is_of_the_subject or (self.age in self._awaited and is_answer)

    def _of_bare_number(self, spot: Spot) -> Owner | None:
        number, age = spot.number, self.age
        others = [item for item in self._awaited if item is not age]
        if isinstance(number.value, list) and spot.before.kind == "the":
            return Owner(age) if age and not (spot.clause.groups and spot.clause.verb == "had") else None
        if number.role is Role.COUNT and (age in self._awaited or not self._awaited):
            return None
        is_a_subject = spot.after.kind == "verb" and not spot.clause.subject
        if self._context.expectation.move is Move.REVIEW and (is_a_subject or is_pronoun(self._phrases, spot.at)):
            return None
        if age and not others and (owner := self._as_age(spot, age)):
            return owner
        return self._as_answer(spot, others)

    def _as_answer(self, spot: Spot, measures: list[Item]) -> Owner | None:
        if spot.before.kind == "comma" and (named := self._just_named(spot)):
            return Owner(named, Doubt.WHICH)
        if self._is_offered(spot):
            doubt = Doubt.INFERRED if spot.is_of_the_subject and self.age else Doubt.NONE
            return Owner(self._awaited[0], doubt) if len(self._awaited) == 1 else None
        is_reported = len(measures) == 1 and measures[0].admits(spot.number.value) and self._is_reported(spot)
        return Owner(measures[0], Doubt.SKIPPED) if is_reported else None

    def _just_named(self, spot: Spot) -> Item | None:
        """The item of "I have my weight now, 80" or "I found the scales, 80", if another was asked for."""
        context, lead = self._context, spot.earlier
        if spot.clause.negative or context.kinds.count(NUMBER) > 1 or "unknown" in context.kinds:
            return None
        weights = (name for name in self._senses.measures if self._senses.units[name] == "kg")
        name = lead.value if lead.kind == "item" else next(weights, "") if "weighing" in lead.classes else ""
        item = self._model.items.get(name)
        is_another = item and item.is_numeric and item not in self._awaited
        return item if item and is_another and item.admits(spot.number.value) else None

    def _as_age(self, spot: Spot, age: Item) -> Owner | None:
        """ "She's 52", or "52, female"."""
        lead = spot.earlier if spot.before.kind in ("in", "comma") else spot.before
        if "value" in (lead.kind, spot.after.kind):
            return Owner(age, Doubt.NONE if age in self._awaited or SEX in self._model.items else Doubt.INFERRED)
        return Owner(age) if spot.is_of_the_subject else None

    def _is_offered(self, spot: Spot) -> bool:
        """Whether a bare number is put forward as an answer: "62", "it's at 62", "in 1962"."""
        points = "pointing" in spot.before.classes and spot.earlier.kind == "it_is" and self.age not in self._awaited
        return spot.stands_alone or points or spot.number.role is Role.YEAR

    def _is_reported(self, spot: Spot) -> bool:
        """The only bare number of "the gauge shows 1.2" or "steady at 62", or the last of "90, then I got 72"."""
        lead, clause = spot.before, spot.clause
        bare = [phrase for phrase in self._phrases if phrase.kind == NUMBER and not phrase.value.unit]
        is_retaken = "before_reading" in lead.classes and bare[-1:] == [self._phrases[spot.at]]
        if spot.after.kind not in BREAKS | {"so"} or (len(bare) > 1 and not is_retaken):
            return False
        is_level = "before_level" in lead.classes and not (clause.subject or clause.verb)
        return is_level or lead.kind == SKIPPED or "before_reading" in lead.classes
