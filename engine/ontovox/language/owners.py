"""Decides which item, if any, a number or a choice is a value of."""

from ontovox.grammar.matcher import Phrase
from ontovox.language import doubts
from ontovox.language.circumstances import LARGEST_COUNT
from ontovox.language.clause import Clause, Said
from ontovox.language.english import english, word_class
from ontovox.language.numerals import NUMBER, Number
from ontovox.language.vocabulary import AGE, Vocabulary
from ontovox.linking import DomainModel
from ontovox.meaning import Expectation, Value
from ontovox.plan.items import Item, ItemType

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
ROUGHLY = frozenset({"filler", "about"})


def age_item(model: DomainModel) -> Item | None:
    """The item that "forty years old" and "she's forty" speak of."""
    item = model.items.get(AGE)
    return item if item and item.is_numeric and not item.external else None


class Owners:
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
        self.asked = [model.items[name] for name in expectation.items]
        self.echoed = [c for c in expectation.echoed if c.about in model.items and model.items[c.about].is_numeric]
        self.age = age_item(model)

    def beside(self, at: int, step: int, passing: frozenset[str] = frozenset({"filler"})) -> tuple[int, str]:
        at += step
        while 0 <= at < len(self._phrases) and self._phrases[at].kind in passing:
            at += step
        return at, self._phrases[at].kind if 0 <= at < len(self._phrases) else ""

    def named_item(self, at: int) -> Item | None:
        """The item in "weight is about 70"."""
        position, kind = self.beside(at, -1, _BETWEEN_NAME_AND_VALUE)
        if position > 0 and self._words[self._phrases[position - 1].start] in word_class("at_another_time"):
            return None
        if kind == "item":
            return self._model.items[self._phrases[position].value]
        later, following = self.beside(at, 1, frozenset({"in", "the"}))
        if following == "item" and later > at + 1:
            return self._model.items[self._phrases[later].value]
        return self.age if kind == "aged" else None

    def of_choice(self, said: Said, clause: Clause) -> tuple[Item | None, Value, str]:
        phrase = self._phrases[said.at]
        words = tuple(self._words[phrase.start : phrase.end])
        named = self.named_item(said.at)
        for item in ([named] if named else []) + self.asked:
            if words in self._vocabulary.values.get(item.name, ()):
                return item, self._vocabulary.values[item.name][words], ""
        name, value = self._vocabulary.value_tags[phrase.value]
        follows_age = self.beside(said.at, -1)[1] in (NUMBER, "years_old")
        follows_age &= all(item is self.age or not item.is_numeric for item in self.asked)
        if len(words[0]) == 1 and not follows_age and self.beside(said.at, 1)[1] != NUMBER:
            return None, None, ""
        shared = (
            sum(words in values for path, values in self._vocabulary.values.items() if path in self._model.items) > 1
        )
        common = len(words) == 1 and english().kind_of(words[0])
        owned = clause.verb in ("have", "had") and clause.subject == "third" and self._model.items[name].name == "sex"
        return self._model.items[name], value, doubts.INFERRED if shared or common or owned else ""

    def of_number(self, said: Said, clause: Clause) -> tuple[Item | None, Value, str]:
        number: Number = self._phrases[said.at].value
        before_at, before = self.beside(said.at, -1, ROUGHLY)
        after_at, after = self.beside(said.at, 1)
        if (
            number.value is None
            or "future" in (before, after, self.beside(before_at, -1)[1])
            or before in ("past", "near")
        ):
            return None, None, ""
        unit = number.unit or self._shared_unit(number, after_at)
        item, doubt = self._owner(said, clause, unit, before_at, before, after_at, after)
        value = number.value
        if item and unit and item.unit and not isinstance(value, list):
            value = self._vocabulary.in_unit_of(item, value, unit)
        if item is self.age and isinstance(value, float) and item and item.type is ItemType.INTEGER:
            value = int(value)
        guessed = before == "verb" and self._words[self._phrases[before_at].start] in word_class("seeming")
        if item is self.age and (guessed or "about" in (self.beside(said.at, -1)[1], after)):
            doubt = doubts.HEDGED
        if after == "something" and isinstance(value, int):
            value = [value, value + 9]
        elif after in ("trouble", "and") and self._words[self._phrases[after_at].start] in word_class("or_more"):
            doubt = doubt or ("" if self.beside(after_at, 1)[1] else doubts.HEDGED)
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
        age, units = self.age, self._vocabulary.units
        numeric = [item for item in self.asked if item.is_numeric]
        named = self.named_item(said.at)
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
                if name != AGE and name in self._model.items and self._measures(self._model.items[name], unit)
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
            return None if clause.groups and clause.verb == "had" else age, ""
        if (
            after in _COUNTED
            and not isinstance(value, list)
            and value <= LARGEST_COUNT
            and (age in numeric or not numeric)
        ):
            return None, ""
        beside_choice = "value" in (after, before) or (
            before in ("in", "comma") and self.beside(before_at, -1)[1] == "value"
        )
        others = [item for item in numeric if item is not age]
        if beside_choice and age and not others:
            return age, "" if age in numeric or "sex" in self._model.items else doubts.INFERRED
        if is_subject and age and not others:
            return age, ""
        if stands_alone:
            corrected = (
                [self._model.items[claim.about] for claim in self.echoed]
                if before in ("no", "comma", "fix", "not")
                else []
            )
            if len(candidates := numeric or corrected) == 1:
                return candidates[0], doubts.INFERRED if is_subject and age else ""
        return None, ""
