"""The values that a reply can give to a member: its kind, its numbers, and its yes/no details and choices."""

from typing import NamedTuple

from ontovox.doubts import Doubt
from ontovox.language.senses import Senses
from ontovox.language.utterance import GUESSED, HEADS, Mention, Number, Option, Phrase, Role
from ontovox.linking import DomainModel, Relation
from ontovox.meaning import Value
from ontovox.plan.items import Item, ItemType
from ontovox.plan.members import AGE, plain
from ontovox.plan.units import as_given, convert


class Slot(NamedTuple):
    """One value for one of a member's items."""

    item: str
    value: Value
    is_kind: bool = False
    """Whether it says what kind of thing an entry is. Its value is None if it says only that there is one."""
    denied: bool = False
    bare: bool = False
    """Whether the kind was named by its place alone, which counts only if nothing else was said of that place."""
    source: str = ""
    """The concept named, which tells two things apart that share a value."""
    name: str = ""
    """The thing's own name, where its value does not say what it is."""
    fragment: int = 0

    @property
    def is_number(self) -> bool:
        return type(self.value) in (int, float, list)


class Slots:
    """`item` is the collection whose entries are described: a relative's conditions, or a plain list's members."""

    def __init__(self, model: DomainModel, senses: Senses, item: Item, tolerance: int) -> None:
        self._model, self._senses, self._tolerance = model, senses, tolerance
        self.item = item
        self.key = item.key_name
        self.anything = Slot(item.key_name, None, is_kind=True)
        self.otherwise = item.key.otherwise if item.key else ""
        self.numbers = [part for part in item.members.values() if part.is_numeric]
        self.beyond_tolerance = False
        self._of_concept: dict[str, Slot | None] = {}
        self._choice = model.choices.get(item.key.path) if item.key else None

    def covers(self, concept: str | None) -> bool:
        return bool(concept and self._choice and self._choice.covers(concept))

    def of_term(self, term: Phrase | Mention) -> Slot | None:
        """The kind or detail that a choice's value, a finding or a place names."""
        if term.kind == "value":
            return self._listed(term.value)
        if term.kind == "place":
            return self.kind_in(self._senses.concepts[term.value])
        if term.kind == "item":
            return self.anything if term.value == self.item.path else None
        if term.kind not in HEADS and term.kind != "quality":
            return None
        for concept in self._senses.concepts_of(term):
            if concept not in self._of_concept:
                self._of_concept[concept] = self._detail(concept) or self._kind(concept)
            if slot := self._of_concept[concept]:
                return slot
        return None

    def _listed(self, option: Option | str) -> Slot | None:
        path, value = (
            (option.item, option.meanings.get(option.item))
            if isinstance(option, Option)
            else self._senses.value_tags.get(option, ("", ""))
        )
        part = next((part for part in self.item.members.values() if part.path == path), None)
        return Slot(part.name, value, part is self.item.key) if part else None

    def as_said(self, kind: Slot, term: Mention, words: str, link: str) -> Slot:
        """A kind keeps whichever name was used for it or for its place, unless its value says as much."""
        if not (self.item.said_as and self._choice and self._choice.root):
            return kind
        ontology, is_place = self._model.ontology, term.kind == "place"
        concept = ontology[self._senses.concepts_of(term)[0]]
        names = (concept.label, *concept.synonyms)
        said = next((name for name in names if _letters(name) == _letters(words)), "")
        if is_place and (said or GUESSED not in term.classes):
            place, general = said or words, ontology[self._choice.root].label
            is_usual = f"{place} {general}" == kind.name
            said = f"{general} {link} {place}" if link and not is_usual else f"{place} {general}"
        return kind._replace(name=said or (kind.name if GUESSED in term.classes else words))

    def unlisted(self, kind: Slot, words: str) -> Slot:
        """A kind that the ontology does not know."""
        return kind._replace(value=self.otherwise, source=words, name=words) if self.otherwise else kind

    def kind_in(self, place: str) -> Slot | None:
        concept = self._senses.kind_in(place, self._choice.root) if self._choice and self._choice.root else None
        slot = self._kind(concept) if concept else None
        return slot and slot._replace(bare=True)

    def _kind(self, concept: str) -> Slot | None:
        if not (self._choice and self._choice.covers(concept)):
            return None
        value = self._choice.value(concept)
        label = self._model.ontology[concept].label
        if value and value == self.otherwise:
            return self.anything._replace(value=value, source=concept, name=label)
        if self._tolerance < 3 and self._model.expansion[concept].relation is not Relation.PLAN:
            value, self.beyond_tolerance = None, True
        if value:
            return self.anything._replace(value=value, name="" if concept == self._choice.concepts[value] else label)
        is_general = concept == self._choice.root or bool(self._model.items_at(concept)) or self.beyond_tolerance
        source = "" if concept == self._choice.root else concept
        return self.anything._replace(source=source, name="" if is_general else label)

    def _detail(self, concept: str) -> Slot | None:
        for part in self.item.members.values():
            own = self._model.member_concepts.get(part.path)
            if own and self._model.ontology.is_a(concept, own):
                return Slot(part.name, True)
            if part is not self.item.key and self._is_ruled_out(part, concept):
                return Slot(part.name, False)
        return None

    def cancels(self, term: Mention) -> bool:
        """Whether it shows that there was no such entry after all, as "harmless" may."""
        key = self.item.key
        return bool(key) and any(key and self._is_ruled_out(key, concept) for concept in self._senses.concepts_of(term))

    def _is_ruled_out(self, part: Item, concept: str) -> bool:
        return any(ruling.item == part.path for ruling in self._model.rulings.get(concept, ()))

    @property
    def paired(self) -> str:
        """The yes/no item that says whether an entry was on both sides, or only one."""
        return next((part.name for part in self.item.members.values() if part.type is ItemType.FINDING), "")

    def named_by(self, label: Mention) -> list[Item] | None:
        """The items that "weight" or "weighs" may stand for; None if the mention is no such word."""
        if label.kind == "item" and label.value.startswith(f"{self.item.path}."):
            return [part for part in self.item.members.values() if part.path == label.value and not part.members]
        if label.kind == "detail":
            return {"number": self.numbers, "kind": [self.item.key] if self.item.key else []}.get(label.value, [])
        if label.kind not in ("measure", "aged"):
            return None
        signs = label.value.split("+") if label.kind == "measure" else [AGE, "year"]
        units = self._senses.units
        return [
            part
            for part in self.numbers
            if any(sign in part.name.split("_") or convert(1, sign, units.get(part.path, "")) for sign in signs)
        ]

    def of_number(self, number: Number, among: list[Item], likely: list[Item | None]) -> tuple[Slot | None, Doubt]:
        """Of several items that it fits, a number is for one that is `likely`, the likeliest first."""
        number = number._replace(unit=number.unit or "year") if number.role is Role.AGE else number
        values = {part: self._senses.value_of(part, number) for part in among if part.is_numeric}
        fitting = [part for part, (value, _) in values.items() if value is not None]
        part = fitting[0] if len(fitting) == 1 else next((part for part in likely if part in fitting), None)
        if part is None:
            return None, Doubt.NONE
        return _weighed(part, number, *values[part], is_asked=part is likely[0] and not part.question)


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold())).removesuffix("s")


def _weighed(part: Item, number: Number, value: Value, is_exact: bool, is_asked: bool) -> tuple[Slot | None, Doubt]:
    if isinstance(value, list) and value[0] == value[1]:
        return None, Doubt.NONE
    if number.bound or number.partial:
        return Slot(part.name, plain(value)), Doubt.RANGE if number.bound else Doubt.HEDGED
    if part.units and not number.unit and not isinstance(value, list):
        return _in_unsaid_unit(part, value, is_asked)
    doubt = Doubt.ROUGH if number.rough else Doubt.NONE
    return Slot(part.name, value), doubt if is_exact else Doubt.INFERRED


def _in_unsaid_unit(part: Item, number: float, is_asked: bool) -> tuple[Slot, Doubt]:
    """Of several units, a bare number is in the one that was asked for, or the only one that makes it possible."""
    others = (part.converted(number * size, as_given(number, unit)) for unit, size in part.units.items())
    possible = [value for value in (number, *others) if part.admits(value)] or [number]
    is_sure = possible[0] is number and (is_asked or len(possible) == 1)
    return Slot(part.name, possible[0]), Doubt.NONE if is_sure else Doubt.INFERRED
