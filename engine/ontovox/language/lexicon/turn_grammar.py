"""Builds the grammar of one turn: the shape of a reply, filled in for what is expected and tolerated."""

import math
import re
from collections import ChainMap
from collections.abc import Hashable, Iterable, Mapping
from typing import NamedTuple

from ontovox.grammar.automaton import Automaton
from ontovox.grammar.matcher import DIGITS
from ontovox.grammar.tree import NULL, VOID, Grammar, Node, Reference, Tagged, Words, choice, sequence
from ontovox.language.lexicon.english import english, read_patterns, rule_phrases
from ontovox.language.lexicon.layers import LISTS, ONLY_AS_SENTENCE, Layers
from ontovox.language.lexicon.phrase_book import SaidRules
from ontovox.language.lexicon.vocabulary import Vocabulary
from ontovox.language.lexicon.word_values import word_values
from ontovox.language.senses import age_item
from ontovox.linking import DomainModel
from ontovox.meaning import Expectation, Move
from ontovox.plan.items import Item, ItemType

_LITERAL_RULES = {ItemType.DATE: "date", ItemType.DIGITS: "digit_string", ItemType.PIN: "digit_string"}
_MAY_BE_EMPTY = (DIGITS, "place", "quality", "broader_finding", "detail_value", "detail_unit")
_REMEMBERED = 5000
_EVERY = "every_one"
_OF_SEVERAL = {"picks": "classes", "none_listed": "several", "only_listed": "several"}
"""The phrase rules that only a question about several items takes, each with its folder."""


class _Shape(NamedTuple):
    """All of an expectation that its grammar depends on. Most turns share a few shapes."""

    tolerance: int
    polar: bool
    corrections: bool
    numeric: bool
    choice: bool
    multiple: bool
    items: tuple[str, ...] | None
    collection: str
    literal: str
    """The item in question, if it is answered in words of its own."""
    removals: bool
    """Whether a family is being read back."""
    offered: tuple[str, ...]
    """The choices among concepts that are in question, whose values may be said as they were offered."""
    several: bool
    listed: bool
    """Whether the several items in question are all findings."""
    details: tuple[str, ...] = ()
    """The details of findings that the question asks for, checks or reads back."""


def asked_member_item(model: DomainModel, expectation: Expectation) -> Item | None:
    """The collection, or the item of one of its members, that the question is about."""
    return None if expectation.path is None else model.item_at(expectation.collection, expectation.path)


def list_in_question(model: DomainModel, expectation: Expectation) -> Item:
    """The collection, or a member's own, that the question is about."""
    item = model.items[expectation.collection]
    nested = item.members[str(expectation.path[1])] if expectation.path else item
    return nested if nested.members else item


class TurnGrammars:
    def __init__(self, model: DomainModel, vocabulary: Vocabulary) -> None:
        self._model = model
        self._vocabulary = vocabulary
        self._built: dict[_Shape, tuple[Grammar, Automaton]] = {}
        self._by_question: dict[Hashable, tuple[Grammar, Automaton]] = {}
        self.layers = Layers(model, vocabulary)
        if model.lists:
            said = rule_phrases(LISTS, _EVERY)
            vocabulary.matcher.add(_EVERY, [("filler:all", words) for _, words in said], ONLY_AS_SENTENCE)
        for rule, folder in _OF_SEVERAL.items():
            vocabulary.matcher.add(rule, rule_phrases(folder, rule), ONLY_AS_SENTENCE)

    def __getitem__(self, expectation: Expectation) -> tuple[Grammar, Automaton]:
        part = asked_member_item(self._model, expectation)
        key = expectation.move, expectation.tolerance, expectation.items, expectation.several, part
        if key not in self._by_question:
            if len(self._by_question) > _REMEMBERED:
                self._by_question.clear()
            self._by_question[key] = self._find(expectation)
        return self._by_question[key]

    def _shape(self, expectation: Expectation) -> _Shape:
        items, asking = self._model.items, expectation.move is Move.ASK
        part = asked_member_item(self._model, expectation)
        if part and part.mirrors:
            # The opening question of the subject's own list asks for an entry's details too.
            expectation = expectation._replace(tolerance=max(expectation.tolerance, 2))
        types = {part.type} if part else {items[name].type for name in expectation.items}
        is_literal = len(expectation.items) == 1 and items[expectation.items[0]].is_literal
        return _Shape(
            tolerance=expectation.tolerance,
            polar=not asking or bool(types & {ItemType.FINDING, ItemType.COLLECTION, ItemType.MULTIPLE}),
            corrections=expectation.move in (Move.CONFIRM, Move.REVIEW),
            numeric=bool(types & {ItemType.INTEGER, ItemType.NUMBER}),
            choice=bool(types & {ItemType.CHOICE, ItemType.MULTIPLE}),
            multiple=asking and not part and ItemType.MULTIPLE in types,
            items=expectation.in_play,
            literal=expectation.items[0] if is_literal else "",
            collection=(self.layers.family_of(expectation.collection) or expectation.collection) if part else "",
            removals=expectation.move is Move.REVIEW and not self._model.relatives.keys().isdisjoint(expectation.items),
            offered=tuple(name for name in expectation.items if name in self._model.choices),
            several=expectation.several,
            listed=expectation.several and types == {ItemType.FINDING},
            details=tuple(name for name in expectation.items if name in self._model.details),
        )

    def _find(self, expectation: Expectation) -> tuple[Grammar, Automaton]:
        shape = self._shape(expectation)
        if shape not in self._built:
            grammar = self._build(shape)
            collection = next(iter(self._model.relatives)) if shape.removals else shape.collection
            matcher = self.layers[collection] if collection else self._vocabulary.matcher
            self._built[shape] = grammar, Automaton(grammar, matcher.phrase_rules)
        return self._built[shape]

    def _items(self, shape: _Shape) -> list[Item]:
        model = self._model
        if shape.collection:
            return list(model.items[shape.collection].walk())
        left_out = model.unspoken | (model.details.keys() - shape.details)
        names = model.items if shape.items is None else shape.items
        return [model.items[name] for name in names if name not in left_out]

    def _build(self, shape: _Shape) -> Grammar:
        model, vocabulary = self._model, self._vocabulary
        items = self._items(shape)
        related = ["narrower_finding", "broader_finding"] if shape.tolerance >= 3 else []
        slots = self._gates(shape, items)

        def any_of(rules: Iterable[str]) -> Node:
            return choice(Reference(rule) for rule in rules if rule in vocabulary.rules)

        def rules_of(kind: ItemType | None, suffix: str = "") -> list[str]:
            return [vocabulary.item_rules[item.path] + suffix for item in items if kind in (None, item.type)]

        slots["finding"] = any_of(
            [*rules_of(ItemType.FINDING), *(["thing_of_plan"] if shape.tolerance > 1 else []), *related]
        )
        slots["kin"] = any_of(["member_kin"])
        slots["thing"] = any_of(["thing_of_plan", *rules_of(ItemType.CHOICE), *related])
        offered = [f"{vocabulary.item_rules[name]}_offered" for name in shape.offered]
        slots["value"] = any_of(rules_of(ItemType.CHOICE) + rules_of(ItemType.MULTIPLE) + offered)
        slots |= self._literal_slots(shape)
        slots |= {rule: read_patterns(folder)[rule] for rule, folder in _OF_SEVERAL.items()}
        if shape.multiple:
            slots[_EVERY] = read_patterns(LISTS)[_EVERY]
            slots["short_value"] = choice([english().rules["short_value"], Reference(_EVERY)])
        plurals: Mapping[str, Node] = {}
        if shape.collection and shape.collection not in model.relatives:
            item = model.items[shape.collection]
            names = [f"{vocabulary.item_rules[item.path]}_plural"] if self.layers.plural_kinds(item) else []
            plurals = SaidRules(names, lambda _: self.layers.plural_kinds(item))
            counted = sequence([Reference("ones"), choice(map(Reference, ["thing", *names]))])
            slots["things"] = choice([read_patterns("collections")["things"], counted])
        slots["item_name"] = any_of(rules_of(None, "_name"))
        slots["unit"] = any_of(rules_of(None, "_unit"))
        unfilled: dict[str, Node] = dict.fromkeys(_MAY_BE_EMPTY, VOID)
        name = re.sub(r"\W+", "_", model.plan.name, flags=re.ASCII).strip("_0123456789") or "ontovox"
        patterns = read_patterns("collections") if shape.collection or shape.removals else {}
        rules = ChainMap(slots, plurals, vocabulary.rules, patterns, english().rules, unfilled)  # type: ignore[arg-type]
        return Grammar(
            name, "member_reply" if shape.collection else "review_reply" if shape.removals else "reply", rules
        )

    def _gates(self, shape: _Shape, items: list[Item]) -> dict[str, Node]:
        """The rules that open a part of the general grammar, or shut it."""
        model = self._model
        numbers = [item for item in items if item.is_numeric]
        gates = {
            "polar": shape.polar,
            "corrections": shape.corrections,
            "numeric": shape.numeric,
            "choice": shape.choice,
            "mixed": shape.items is None,
            "joined": shape.items is None or shape.several,
            "single": shape.items is not None and not shape.several,
            "several": shape.several and shape.polar,
            "listed": shape.listed,
            "composed": shape.tolerance >= 3,
            "questions": shape.tolerance >= 4,
            "numbers": bool(numbers),
            "age": age_item(model) in numbers,
            "family": shape.collection in model.relatives,
            "pairs": any(item.over for item in numbers),
            "fractions": any(item.type is ItemType.NUMBER for item in numbers),
            "thousands": any(item.range[1] >= 1000 for item in numbers),
            "millions": any(10**6 <= item.range[1] < math.inf for item in numbers),
        }
        return {f"if_{gate}": NULL if is_open else VOID for gate, is_open in gates.items()}

    def _literal_slots(self, shape: _Shape) -> dict[str, Node]:
        model, vocabulary = self._model, self._vocabulary
        slots: dict[str, Node] = {"literal": VOID}
        if shape.details:
            slots["literal"] = Reference("details")
        elif shape.literal in vocabulary.own_grammars:
            own = vocabulary.own_grammars[shape.literal].renamed("own_")
            slots |= {**own.rules, "literal": Reference(own.root)}
        elif shape.literal and (rule := _LITERAL_RULES.get(model.items[shape.literal].type)):
            slots["literal"] = Reference(rule)
        if shape.literal and model.items[shape.literal].type is ItemType.DATE:
            days = (words for _, words in english().tagged("near_day"))
            slots["near_day"] = choice(
                Tagged(Words(words), f"days_away:{word_values('named_days')[' '.join(words)]}") for words in days
            )
        return slots
