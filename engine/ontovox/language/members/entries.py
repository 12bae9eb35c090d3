"""Recognises the values of a collection's entries: their kind, their yes/no details and their numbers."""

import math

from ontovox.grammar.matcher import Phrase
from ontovox.language.composition import Parts
from ontovox.language.english import word_class
from ontovox.language.members.frame import Told
from ontovox.language.members.people import PEOPLE
from ontovox.language.numerals import EARLIEST_YEAR, NUMBER, Number
from ontovox.language.spelling import singulars
from ontovox.language.vocabulary import Vocabulary
from ontovox.linking import DomainModel, Relation
from ontovox.plan.items import Item, ItemType

_LARGEST_COUNT = 6
_QUALIFYING = frozenset({"another", "filler", "describing", "skipped", "in"})
_PASSED = frozenset({"filler", "about", "hedge", "think", "near", "describing"})
_NOT_A_VALUE_AFTER = frozenset({"uncounted", "future", "bound"})
_NOT_A_VALUE_BEFORE = frozenset({"adjective", "ago", "bound", "of_them"})


class Entries:
    """`item` is the collection whose entries are described: a relative's conditions, or a plain list's members."""

    def __init__(self, model: DomainModel, vocabulary: Vocabulary, item: Item, tolerance: int) -> None:
        self._model = model
        self._vocabulary = vocabulary
        self._tolerance = tolerance
        self.item = item
        self.beyond_tolerance = False
        self.key = next((part for part in item.members.values() if part.type is ItemType.CHOICE), None)
        """The choice that says what kind of thing an entry is."""
        self._choice = model.choices.get(self.key.path) if self.key else None
        self._numbers = [part for part in item.members.values() if part.is_numeric]

    @property
    def are_the_speakers(self) -> bool:
        return not self._model.plan.subject

    @property
    def something(self) -> Told:
        return Told(self.key.name if self.key else "", None, is_thing=True)

    def thing(self, concept: str) -> Told | None:
        if not (self._choice and self._choice.covers(concept)):
            return None
        value = self._choice.value(concept)
        is_catch_all = self.key and value == self.key.otherwise
        if self._tolerance < 3 and not is_catch_all and self._model.expansion[concept].relation is not Relation.PLAN:
            value, self.beyond_tolerance = None, True
        is_partial = value is None and concept != self._choice.root
        return self.something._replace(value=value, source=concept if is_catch_all or is_partial else "")

    def other_thing(self) -> Told | None:
        return self.something._replace(value=self.key.otherwise) if self.key and self.key.otherwise else None

    def thing_in(self, place: str, concept: str | None = None) -> Told | None:
        """The thing that a place names by itself, or makes of a vaguer one."""
        concept = concept or (self._choice.root if self._choice else None)
        composer = self._vocabulary.composer
        for wider in self._model.ontology.ancestors(place) if concept else ():
            for signature in composer.matching(frozenset({wider, *(composer.own(concept or "") - composer.places)})):
                if wider in signature.parts and (thing := self.thing(signature.concept)):
                    return thing._replace(bare=True, value=None if signature.loose else thing.value)
        return None

    def listed_value(self, phrase: Phrase) -> Told | None:
        path, value = self._vocabulary.value_tags[phrase.value]
        part = self._model.all_items[path]
        return Told(part.name, value, is_thing=part is self.key) if part in self.item.members.values() else None

    def detail(self, concept: str) -> Told | None:
        """The yes/no item of an entry that a concept settles."""
        for part in self.item.members.values():
            own = self._model.member_concepts.get(part.path)
            if own and self._model.ontology.is_a(concept, own):
                return Told(part.name, True)
            if part is not self.key and any(r.item == part.path for r in self._model.rulings.get(concept, ())):
                return Told(part.name, False)
        return None

    def described(self, words: Parts) -> list[Told]:
        found = (self.detail(signature.concept) for signature in self._vocabulary.composer.matching(words))
        return [told for told in found if told]

    def cancels(self, concept: str) -> bool:
        return any(self.key and ruling.item == self.key.path for ruling in self._model.rulings.get(concept, ()))

    @staticmethod
    def _bounded(item: Item, phrases: list[Phrase], at: int, words: list[str]) -> list[float] | None:
        """The range in "under 40", "over 60" or "40 or 50"."""
        value, before = phrases[at].value.value, words[phrases[at].start - 1] if at else ""
        joined = [p.value.value for p in phrases[max(at - 2, 0) : at + 3] if p.kind == NUMBER]
        if isinstance(value, list):
            return (
                [value[1] - 5, value[1]]
                if words[max(phrases[at].start - 2, 0) : phrases[at].start] == ["mid", "to"]
                else None
            )
        if (
            "or" in (before, *words[phrases[at].end : phrases[at].end + 1])
            and len(joined) == 2
            and all(isinstance(n, int) for n in joined)
        ):
            return sorted(joined)
        low, high = item.range
        if not math.isfinite(high):
            return None
        return (
            [low, value - 1]
            if before in word_class("below")
            else [value, high]
            if before in word_class("above")
            else None
        )

    def number(self, phrases: list[Phrase], at: int, words: list[str], asked: Item | None) -> tuple[Told | None, bool]:
        """The value that a number gives, and whether it was only approximate."""
        number: Number = phrases[at].value
        earlier = next((p for p in reversed(phrases[:at]) if p.kind not in _PASSED), None)
        later = phrases[at + 1] if at + 1 < len(phrases) else None
        before, after = earlier.kind if earlier else "", later.kind if later else ""
        if number.value is None or before in _NOT_A_VALUE_AFTER or after in _NOT_A_VALUE_BEFORE:
            return None, False
        preceding = phrases[at - 1] if at else None
        is_date = preceding and (
            (preceding.kind == NUMBER and preceding.value.value in (19, 20)) or words[preceding.start] == "the"
        )
        is_present_age = after == "years_old" and at + 2 < len(phrases) and phrases[at + 2].kind == PEOPLE
        starts_year = number.value in (19, 20) and after == NUMBER
        if is_date or starts_year or is_present_age or (before == "verb" and after == "colon"):
            return None, False
        counted = next((p.kind for p in phrases[at + 1 :] if p.kind not in _QUALIFYING), "") in (
            "finding",
            "akin",
            "place",
        )
        counted &= number.value in range(1, _LARGEST_COUNT)
        # "Eighteen rounds of treatment".
        counted |= later is not None and after == "skipped" and bool(singulars(words[later.start]))
        if counted and not number.unit and before not in ("in", "aged"):
            return None, False
        if number.unit and not (number.unit == "year" and before in ("in", "aged", "verb", "") and after != "filler"):
            owners = [part for part in self._numbers if self._vocabulary.in_unit_of(part, 1, number.unit) is not None]
        else:
            owners = [part for part in self._numbers if part is asked] or self._numbers
        ageless = earlier and words[earlier.start] in word_class("not_an_age") and before != "aged"
        is_year = not isinstance(number.value, list) and number.value >= EARLIEST_YEAR
        if len(owners) != 1 or (
            owners[0].name == "age" and (is_year or (ageless and not isinstance(number.value, list)))
        ):
            return None, False
        if bounded := self._bounded(owners[0], phrases, at, words):
            return Told(owners[0].name, bounded), True
        rough = any(p.kind in ("about", "near") for p in phrases[max(at - 1, 0) : at + 2]) or after in ("or", NUMBER)
        converts = number.unit and owners[0].unit and not isinstance(number.value, list)
        value = self._vocabulary.in_unit_of(owners[0], number.value, number.unit) if converts else number.value
        return (None if value is None else Told(owners[0].name, value)), rough
