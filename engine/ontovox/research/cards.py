"""Scenario cards for unscripted trials. A card describes things without naming them, lest it be read aloud."""

from collections.abc import Iterator, Mapping
from random import Random

from ontovox.api import Domain
from ontovox.errors import OntovoxError, unknown
from ontovox.meaning import Facts, Value
from ontovox.plan.items import Item, ItemType
from ontovox.research.measures import words_of
from ontovox.research.patients import random_case

_INSTRUCTIONS = (
    "Read this card, then answer the system in your own words. Do not read the card aloud.\n"
    "Asked about a sign or condition that is not here, the answer is no."
)
_RELATIONS = {
    "grandmother": "parent's mother",
    "grandfather": "parent's father",
    "granddaughter": "child's daughter",
    "grandson": "child's son",
    "aunt": "parent's sister",
    "uncle": "parent's brother",
    "niece": "sibling's daughter",
    "nephew": "sibling's son",
    "half_sister": "a female who shares just one parent",
    "half_brother": "a male who shares just one parent",
    "cousin": "child of a parent's sibling",
    "great_aunt": "grandparent's sister",
    "great_uncle": "grandparent's brother",
    "great_grandmother": "grandparent's mother",
    "great_grandfather": "grandparent's father",
}
_SIDES = {"maternal": "through the mother", "paternal": "through the father"}


class CardWriter:
    """`wording` replaces the description of an item, by its path, or of a value, as `path.value`."""

    def __init__(self, domain: Domain, wording: Mapping[str, str] | None = None) -> None:
        self._domain, self._model, self._wording = domain, domain.model, wording or {}
        self.named: set[str] = set()
        """What the cards so far had to call by its own name, for want of another description."""
        paths = self._model.all_items
        for name in self._wording:
            if name not in paths and name.rpartition(".")[0] not in paths:
                raise OntovoxError(unknown("item", name, paths))

    def cards(self, count: int, seed: int) -> Iterator[tuple[str, str, Facts]]:
        """Each card's id, text and case."""
        rng = Random(seed)
        for number in range(1, count + 1):
            name, case = f"card-{number:02}", random_case(self._domain, rng)
            yield name, self.card(name, case, rng), case

    def card(self, name: str, case: Facts, rng: Random) -> str:
        # The plan's own order would invite reading the card from top to bottom.
        shuffled = dict(rng.sample(list(case.items()), len(case)))
        title = self._model.plan.title
        return "\n".join([f"{name}: {title}", "", _INSTRUCTIONS, "", *self._lines(self._model.items, shuffled), ""])

    def _lines(self, items: Mapping[str, Item], facts: Facts, indent: str = "") -> Iterator[str]:
        for name, value in facts.items():
            if (item := items.get(name)) is None or value is False:
                continue
            label = self._wording.get(item.path) or self._model.label(item.path)
            if item.members:
                yield f"{indent}- {label}:{'' if value else ' none'}"
                for number, member in enumerate(value, 1):
                    yield f"{indent}  ({number})"
                    yield from self._lines(item.members, member, indent + "    ")
            elif value is True:
                concept = self._model.concept_of.get(item.path) or self._model.member_concepts.get(item.path)
                feature = f" (of {self._finding(self._model.items[item.of])})" if item.of in self._model.items else ""
                yield f"{indent}- {self._described(item.path, label, concept)}{feature}"
            else:
                yield f"{indent}- {label}: {self._value(item, value)}"

    def _finding(self, item: Item) -> str:
        return self._described(item.path, self._model.label(item.path), self._model.concept_of.get(item.path))

    def _value(self, item: Item, value: Value) -> str:
        if isinstance(value, list):
            return "; ".join(self._value(item, part) for part in value) or "none"
        if not (item.is_choice or item.type in (ItemType.RELATION, ItemType.SIDE)):
            return f"{value} {item.unit}".strip()
        choice = self._model.choices.get(item.path)
        plain = {ItemType.RELATION: _RELATIONS, ItemType.SIDE: _SIDES}.get(item.type, {}).get(value, "")
        concept = choice.concepts.get(value) if choice else None
        return self._described(f"{item.path}.{value}", value.replace("_", " "), concept, plain)

    def _described(self, key: str, label: str, concept: str | None, otherwise: str = "") -> str:
        """The concept's definition, unless it holds one of the names that the grammar listens for."""
        if key in self._wording:
            return self._wording[key]
        entry = self._model.ontology[concept] if concept else None
        text = (entry.definition.rstrip(". ") if entry else "") or otherwise
        names = (label, *((entry.label, *entry.synonyms) if entry else ()))
        if not text or any(_spaced(name) in _spaced(text) for name in names):
            self.named.add(key)
        return text or label


def _spaced(text: str) -> str:
    return f" {' '.join(words_of(text))} "
