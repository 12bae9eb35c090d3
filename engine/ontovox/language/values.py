"""Decides which item, if any, each number and choice in a clause is a value of."""

from collections.abc import Iterator
from itertools import takewhile

from ontovox.grammar.matcher import Phrase
from ontovox.language import doubts
from ontovox.language.clause import Clause, Said
from ontovox.language.english import english
from ontovox.language.numerals import NUMBER, Number
from ontovox.language.statement import Statement
from ontovox.language.vocabulary import Vocabulary
from ontovox.linking import DomainModel
from ontovox.meaning import Expectation, Value
from ontovox.plan.items import Item, ItemType

_AGE = "age"
_BETWEEN_NAME_AND_VALUE = frozenset({"verb", "colon", "about", "in", "filler", "hedge", "not", "a", "fix", "bound"})
_BEFORE_BARE_NUMBER = frozenset(
    {
        "",
        "stop",
        "comma",
        "colon",
        "fix",
        "no",
        "nope",
        "not",
        "yes",
        "ok",
        "so",
        "but",
        "or",
        "hedge",
        "think",
        "query",
    }
    | {"it_is", "who_is", "verb", "wrong", "request", "only", "and", "seen", NUMBER, "value", "unknown"}
)
_COUNTED = frozenset({"finding", "kind_of", "akin", "quality", "word", "person", "place", "skipped", "describing"})
_AT_ANOTHER_TIME = frozenset({"since", "at", "from", "by", "until", "before", "after"})
_PARTING = frozenset({"stop", "but", "and", "comma", "item", NUMBER})
_OTHER_TIMES = frozenset({"earlier", "habitual", "calendar"})
_LARGEST_COUNT = 12
_EARLIEST_YEAR = 1900


def age_item(model: DomainModel) -> Item | None:
    """The item that "forty years old" and "she's forty" speak of."""
    item = model.items.get(_AGE)
    return item if item and item.is_numeric and not item.external else None


class ValueReader:
    def __init__(
        self,
        model: DomainModel,
        vocabulary: Vocabulary,
        expectation: Expectation,
        phrases: list[Phrase],
        words: list[str],
    ) -> None:
        self._model = model
        self._vocabulary = vocabulary
        self._phrases = phrases
        self._words = words
        self._asked = [model.items[name] for name in expectation.items]
        self._echoed = [model.items[claim.about] for claim in expectation.echoed if claim.about in model.items]
        self._age = age_item(model)
        self.named: list[str] = []
        """The items that were named, whether or not a value followed."""
        self.stray_number = False
        """Whether a number that might have been a value was passed over."""
        self.denied: list[str] = []
        """The items that a value was denied for: "not forty"."""

    def read(self, clause: Clause) -> Iterator[Statement]:
        for said in clause.said:
            phrase = self._phrases[said.at]
            if phrase.kind == "item":
                self.named.append(phrase.value)
                if said.unknown:
                    yield Statement(phrase.value, None, said.at, clause)
                continue
            if phrase.kind == NUMBER and phrase.value.second is not None:
                yield from self._pair(said, clause)
                continue
            item, value, doubt = self._number(said, clause) if phrase.kind == NUMBER else self._choice(said, clause)
            self.stray_number |= not item and phrase.kind == NUMBER and not phrase.value.unit and self._stands_out(said)
            if item and item.type is ItemType.MULTIPLE and clause.negative and not said.denied:
                doubt = doubts.SCOPE
            if item and said.denied:
                self.denied.append(item.name)
            elif item:
                if said.unknown or "or" in (self._beside(said.at, -1)[1], self._beside(said.at, 1)[1]):
                    doubt = doubts.HEDGED
                doubt = doubt or self._doubt(item, said, clause)
                bare = (
                    phrase.kind == NUMBER and bool(item.units) and not phrase.value.unit and not isinstance(value, list)
                )
                yield Statement(item.name, value, said.at, clause, doubt, unit_unsaid=bare)

    def _pair(self, said: Said, clause: Clause) -> Iterator[Statement]:
        number, firsts = self._phrases[said.at].value, self._model.paired
        item = next((item for item in (self._named_item(said.at), *self._asked) if item in firsts), firsts[0])
        doubt = doubts.HEDGED if said.unknown else self._doubt(item, said, clause)
        possible = item.admits(number.value) and self._model.items[item.over].admits(number.second)
        doubt = doubt or ("" if possible else doubts.MISHEARD)
        if not (
            said.denied or self._beside(said.at, -1, frozenset({"filler", "about"}))[1] in ("bound", "near", "future")
        ):
            yield Statement(item.name, number.value, said.at, clause, doubt)
            yield Statement(item.over, number.second, said.at, clause, doubt)

    def _doubt(self, item: Item, said: Said, clause: Clause) -> str:
        """Unlike a finding, a measurement that was made yesterday says nothing of today's."""
        doubt = clause.unsure_fragments.get(said.fragment, "") or clause.inherited_doubt
        leading = takewhile(lambda phrase: phrase.kind not in _PARTING, reversed(self._phrases[: said.at]))
        if not doubt and item.is_numeric and any(phrase.kind == "skipped" for phrase in leading):
            return doubts.SKIPPED
        if doubt or not item.unit or item is self._age:
            return doubt
        if not self._echoed and self._words[self._phrases[max(said.at - 1, 0)].start] == "should":
            return doubts.HEDGED
        for side in (reversed(self._phrases[: said.at]), self._phrases[said.at + 1 :]):
            for phrase in takewhile(lambda phrase: phrase.kind not in ("stop", "but"), side):
                if phrase.kind in ("past", "ago") or (phrase.kind == "filler" and phrase.value in _OTHER_TIMES):
                    return doubts.PAST
                if self._words[phrase.start] == "when" or (phrase.kind == NUMBER and self._dates_something(phrase)):
                    return doubts.PAST
        return ""

    def _dates_something(self, number: Phrase) -> bool:
        """A year or an age, as in "in 2019" and "in my twenties", but not an hour of the day."""
        value, unit, _ = number.value
        placed = self._beside(self._phrases.index(number), -1)[1] == "in" and self._words[number.start - 1] != "of"
        return isinstance(value, list) or (placed and not unit and isinstance(value, int) and value > _LARGEST_COUNT)

    def held_number(self, held: float, clause: Clause) -> Iterator[Statement]:
        """The number that was given before, now that its unit has been."""
        units = {phrase.value for phrase in self._phrases if phrase.kind == "unit"}
        value = self._vocabulary.in_unit_of(self._asked[0], held, units.pop()) if len(units) == 1 else None
        if value is not None and not (clause.negative or clause.inert):
            yield Statement(self._asked[0].name, value, clause.at, clause, clause.doubt)

    def _stands_out(self, said: Said) -> bool:
        value = self._phrases[said.at].value.value
        before = self._beside(said.at, -1)[1]
        return (
            isinstance(value, int | float)
            and _LARGEST_COUNT < value < _EARLIEST_YEAR
            and before not in ("in", "future")
        )

    def _beside(self, at: int, step: int, passing: frozenset[str] = frozenset({"filler"})) -> tuple[int, str]:
        at += step
        while 0 <= at < len(self._phrases) and self._phrases[at].kind in passing:
            at += step
        return at, self._phrases[at].kind if 0 <= at < len(self._phrases) else ""

    def _named_item(self, at: int) -> Item | None:
        """The item in "weight is about 70"."""
        position, kind = self._beside(at, -1, _BETWEEN_NAME_AND_VALUE)
        if position > 0 and self._words[self._phrases[position - 1].start] in _AT_ANOTHER_TIME:
            return None
        if kind == "item":
            return self._model.items[self._phrases[position].value]
        later, following = self._beside(at, 1, frozenset({"in", "the"}))
        if following == "item" and later > at + 1:
            return self._model.items[self._phrases[later].value]
        return self._age if kind == "aged" else None

    def _choice(self, said: Said, clause: Clause) -> tuple[Item | None, Value, str]:
        phrase = self._phrases[said.at]
        words = tuple(self._words[phrase.start : phrase.end])
        named = self._named_item(said.at)
        for item in ([named] if named else []) + self._asked:
            if words in self._vocabulary.values.get(item.name, ()):
                return item, self._vocabulary.values[item.name][words], ""
        name, value = self._vocabulary.value_tags[phrase.value]
        follows_age = self._beside(said.at, -1)[1] in (NUMBER, "years_old")
        follows_age &= all(item is self._age or not item.is_numeric for item in self._asked)
        if len(words[0]) == 1 and not follows_age and self._beside(said.at, 1)[1] != NUMBER:
            return None, None, ""
        shared = (
            sum(words in values for path, values in self._vocabulary.values.items() if path in self._model.items) > 1
        )
        common = len(words) == 1 and english().kind_of(words[0])
        owned = clause.verb in ("have", "had") and clause.subject == "third" and self._model.items[name].name == "sex"
        return self._model.items[name], value, doubts.INFERRED if shared or common or owned else ""

    def _number(self, said: Said, clause: Clause) -> tuple[Item | None, Value, str]:
        number: Number = self._phrases[said.at].value
        before_at, before = self._beside(said.at, -1, frozenset({"filler", "about"}))
        after_at, after = self._beside(said.at, 1)
        if (
            number.value is None
            or "future" in (before, after, self._beside(before_at, -1)[1])
            or before in ("past", "near")
        ):
            return None, None, ""
        unit = number.unit or self._shared_unit(number, after_at)
        item, doubt = self._owner(said, clause, unit, before_at, before, after_at, after)
        value = number.value
        if item and unit and item.unit and not isinstance(value, list):
            value = self._vocabulary.in_unit_of(item, value, unit)
        if item is self._age and isinstance(value, float) and item and item.type is ItemType.INTEGER:
            value = int(value)
        guessed = before == "verb" and self._words[self._phrases[before_at].start].startswith(("look", "appear"))
        if item is self._age and (guessed or "about" in (self._beside(said.at, -1)[1], after)):
            doubt = doubts.HEDGED
        if after == "something" and isinstance(value, int):
            value = [value, value + 9]
        elif after in ("trouble", "and") and self._words[self._phrases[after_at].start] in ("odd", "plus", "+"):
            doubt = doubt or ("" if self._beside(after_at, 1)[1] else doubts.HEDGED)
        return (None, None, "") if "bound" in (before, after) else (item, value, doubt)

    def _measures(self, item: Item, unit: str) -> bool:
        return self._vocabulary.in_unit_of(item, 1, unit) is not None

    def _shared_unit(self, number: Number, after_at: int) -> str:
        """The unit of "two" in "two or three weeks"."""
        for phrase in self._phrases[after_at : after_at + 2]:
            if phrase.kind == NUMBER and type(number.value) is type(phrase.value.value) is int:
                return str(phrase.value.unit) if number.value < phrase.value.value else ""
            if phrase.kind not in ("or", "in"):
                break
        return ""

    def _owner(
        self, said: Said, clause: Clause, unit: str, before_at: int, before: str, after_at: int, after: str
    ) -> tuple[Item | None, str]:
        age, units = self._age, self._vocabulary.units
        numeric = [item for item in self._asked if item.is_numeric]
        named = self._named_item(said.at)
        if (
            named
            and named.is_numeric
            and (not unit or self._measures(named, unit) or (named is age and unit == "year"))
        ):
            return named, ""
        of_a_thing = any(g.at < said.at and (g.head or g.places) for g in clause.groups) and before in ("verb", "it_is")
        if after == "years_old" or (unit == "year" and after in ("value", "past")):
            if after == "past" and self._words[self._phrases[after_at].start] != "old":
                return None, ""
            owned = clause.verb in ("have", "had") and clause.subject == "third"
            return age, doubts.WHOSE if owned or of_a_thing else ""
        is_subject = clause.subject in ("third", "first", "patient") and clause.verb == "be" and not of_a_thing
        is_subject = is_subject and before in ("who_is", "verb", "only", "hedge", "not", "fix")
        stands_alone = (
            before in _BEFORE_BARE_NUMBER
            and not of_a_thing
            and not (before == "verb" and clause.verb in ("have", "had"))
        )
        if unit:
            owners = [
                name
                for name in units
                if name != _AGE and name in self._model.items and self._measures(self._model.items[name], unit)
            ]
            asked = [
                item
                for item in numeric
                if item.name in owners or (not item.unit and unit in self._model.label(item.name) and item is not age)
            ]
            if asked or (len(owners) == 1 and unit != "year"):
                return (
                    (asked[0], "") if asked else (self._model.items[owners[0]], "" if is_subject else doubts.INFERRED)
                )
            plain_years = unit == "year" and after not in ("ago", "past", "in") and after not in _COUNTED
            return (age if plain_years and (is_subject or (age in numeric and stands_alone)) else None), ""
        value = self._phrases[said.at].value.value
        if isinstance(value, list) and before == "the":
            return age, ""
        if (
            after in _COUNTED
            and not isinstance(value, list)
            and value <= _LARGEST_COUNT
            and (age in numeric or not numeric)
        ):
            return None, ""
        beside_choice = "value" in (after, before) or (
            before in ("in", "comma") and self._beside(before_at, -1)[1] == "value"
        )
        others = [item for item in numeric if item is not age]
        if beside_choice and age and not others:
            return age, "" if age in numeric or "sex" in self._model.items else doubts.INFERRED
        if is_subject and age and not others:
            return age, ""
        if stands_alone:
            corrected = (
                [item for item in self._echoed if item.is_numeric] if before in ("no", "comma", "fix", "not") else []
            )
            if len(candidates := numeric or corrected) == 1:
                return candidates[0], doubts.INFERRED if is_subject and age else ""
        return None, ""
