"""Decides which item, if any, a number or a choice is a value of."""

import re

from ontovox.language import doubts
from ontovox.language.circumstances import LARGEST_COUNT
from ontovox.language.lexicon.english import english, word_class
from ontovox.language.lexicon.vocabulary import Vocabulary
from ontovox.language.phrases import next_position, phrase_at
from ontovox.language.senses import AGE
from ontovox.language.utterance import NUMBER, SKIPPED, Clause, Number, Phrase, Role, Said
from ontovox.linking import DomainModel
from ontovox.meaning import Expectation, Value
from ontovox.plan.items import Item, ItemType
from ontovox.plan.units import TIMES, convert

ROUGHLY = frozenset({"filler", "about"})
_NO_VALUES = frozenset({Role.DATE, Role.AHEAD, Role.DIFFERENCE})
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
        self._phrases, self._words = phrases, words
        self._model = model
        self._vocabulary = vocabulary
        self.asked = [model.items[name] for name in expectation.items]
        self.echoed = [c for c in expectation.echoed if c.about in model.items and model.items[c.about].is_numeric]
        self.age = age_item(model)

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
        if number.value is None or number.role in _NO_VALUES or before in ("past", "near"):
            return None, None, ""
        item, doubt = self._owner(said, clause, number.unit, before_at, before, after_at, after)
        if not item or not self._suits(item, number):
            return None, None, ""
        value, exact = self._vocabulary.value_of(
            item, number if item.unit or item is self.age else number._replace(unit="")
        )
        if value is None:
            return None, None, ""
        if not doubt and len(self._phrases) > 1:
            doubt = self._qualified_doubt(item, said.at) or self._speaker_doubt(item, number, clause, before)
        if item is self.age and isinstance(value, float) and item.type is ItemType.INTEGER:
            value = int(value)
        guessed = before == "verb" and "seeming" in self._phrases[before_at].classes
        if number.bound or (item is self.age and (guessed or (number.rough and not isinstance(value, list)))):
            doubt = doubts.HEDGED
        return item, value, doubt or ("" if exact else doubts.INFERRED)

    def _suits(self, item: Item, number: Number) -> bool:
        """A year, an age or a time of day is no length of time, nor any other measure."""
        measure = self._vocabulary.numeric[item.path]
        if number.role is Role.AGE:
            return measure.is_age or measure.asks_age
        return number.role not in (Role.YEAR, Role.CLOCK) or not (measure.unit or measure.is_age)

    def _qualified_doubt(self, item: Item, at: int) -> str:
        """ "In 3 days", for a time past."""
        ahead = "ahead" in phrase_at(self._phrases, at - 1).classes
        ahead |= "ever_since" in phrase_at(self._phrases, at + 1).classes
        number = self._phrases[at].value
        if ahead and number.unit in TIMES and self._vocabulary.numeric[item.path].is_elapsed:
            return doubts.WHICH
        return doubts.PARTIAL if number.partial else ""

    def beside(self, at: int, step: int, passing: frozenset[str] = frozenset({"filler"})) -> tuple[int, str]:
        at = next_position(self._phrases, at, step, passing)
        return at, phrase_at(self._phrases, at).kind

    def _word(self, at: int) -> str:
        phrase = phrase_at(self._phrases, at)
        return self._words[phrase.start] if phrase.end - phrase.start == 1 else ""

    def _speaker_doubt(self, item: Item, number: Number, clause: Clause, before: str) -> str:
        """ "I'm 45" gives the speaker's age or size, and perhaps not that of a thing which the question names."""
        is_said = clause.verb == "be" and before in ("who_is", "verb", "only", "hedge")
        if clause.subject != "first" or not (is_said or self._vocabulary.numeric[item.path].asks_age):
            return ""
        own = self._vocabulary.units.get(item.path, "")
        if (
            number.unit not in ("", "year")
            or isinstance(number.value, float)
            or convert(1, own, "kg")
            or convert(1, own, "m")
        ):
            return ""
        kinds = {english().kind_of(word) for word in re.findall(r"[a-z]+", item.wording.replace("'", ""))}
        return "" if kinds.isdisjoint({"", "person", "it"}) else doubts.WHOSE

    def _measures(self, item: Item, unit: str) -> bool:
        if item in self.asked and {unit, self._vocabulary.units.get(item.path)} <= TIMES:
            return True
        return self._vocabulary.can_measure(item, unit)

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
        if named and named.is_literal:
            return None, ""
        of_a_thing = any(g.at < said.at and (g.head or g.places) for g in clause.groups) and before in ("verb", "it_is")
        if after == "years_old" or (unit == "year" and after in ("value", "past")):
            if after == "past" and self._words[self._phrases[after_at].start] != "old":
                return None, ""
            owned = clause.verb in ("have", "had") and clause.subject == "third"
            return age, doubts.WHOSE if owned or of_a_thing else ""
        is_subject = clause.subject in ("third", "first", "patient") and clause.verb == "be" and not of_a_thing
        is_subject = is_subject and before in ("who_is", "verb", "only", "hedge", "not", "fix")
        points = self._word(before_at) in word_class("pointing") and self.beside(before_at, -1)[1] == "it_is"
        stands_alone = (
            (before in _BEFORE_BARE_NUMBER or (points and age not in numeric))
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
            of_age = unit == "year" or (unit == "month" and age in numeric and (is_subject or not before))
            if asked or (len(owners) == 1 and not of_age):
                return (
                    (asked[0], "") if asked else (self._model.items[owners[0]], "" if is_subject else doubts.INFERRED)
                )
            plain_years = of_age and after not in ("ago", "past", "in") and after not in _COUNTED
            return (age if plain_years and (is_subject or (age in numeric and stands_alone)) else None), ""
        value, number_role = self._phrases[said.at].value.value, self._phrases[said.at].value.role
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
        if stands_alone or number_role is Role.YEAR:
            objects = before in ("no", "comma", "fix", "not")
            objects |= clause.subject == "it" and self._phrases[0].kind in ("no", "nope", "fix")
            corrected = [self._model.items[claim.about] for claim in self.echoed] if objects else []
            if len(candidates := numeric or corrected) == 1:
                return candidates[0], doubts.INFERRED if is_subject and age else ""
        elif len(others) == 1 and others[0].admits(value) and self._ends_a_report(said, clause, before_at, after):
            return others[0], doubts.SKIPPED
        return None, ""

    def _ends_a_report(self, said: Said, clause: Clause, before_at: int, after: str) -> bool:
        """The only bare number of "the gauge shows 1.2" or "steady at 62"."""
        rivals = [p for p in self._phrases[: said.at] if p.kind == NUMBER and not p.value.unit]
        lead = self._word(before_at)
        reports = self._phrases[before_at].kind == SKIPPED or lead in word_class("before_reading")
        reports |= lead in word_class("before_level") and not (clause.subject or clause.verb)
        return reports and after in ("", "stop") and not rivals
