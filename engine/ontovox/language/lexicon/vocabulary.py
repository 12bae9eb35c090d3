"""The phrase rules that a domain adds to general English."""

import math
from collections.abc import Callable, Iterable
from pathlib import Path

from ontovox.grammar.matcher import Matcher
from ontovox.grammar.tokens import tokenize
from ontovox.grammar.tree import Grammar
from ontovox.language.lexicon.composition import Composer
from ontovox.language.lexicon.concept_phrases import LABEL_WORD, ConceptPhrases
from ontovox.language.lexicon.english import Name, english, phrase_class, without_apostrophes, word_class
from ontovox.language.lexicon.everyday import EverydayWords
from ontovox.language.lexicon.list_words import amount_of
from ontovox.language.lexicon.names import Fit, identifier, inflections, name_of, names_of, spoken
from ontovox.language.lexicon.phrase_book import YIELDING, PhraseBook, SaidRules
from ontovox.language.lexicon.predicates import traits_of
from ontovox.language.lexicon.spelling import Speller, singular
from ontovox.language.senses import Hints, Measure, Senses
from ontovox.linking import DomainModel
from ontovox.plan.items import Item, ItemType
from ontovox.plan.members import AGE
from ontovox.plan.units import COINS, CURRENCIES, UNITS, convert

_MEMBERS_ONLY = "member"


class Vocabulary(Senses):
    def __init__(self, model: DomainModel) -> None:
        super().__init__()
        self._model, self._book = model, PhraseBook()
        self._add = self._book.add
        self.item_rules = _rule_names(model.all_items)
        self.values: dict[str, dict[Name, str]] = {}
        """For each choice, the value that each phrase means."""
        self.offered: dict[str, dict[Name, str]] = {}
        """For each choice among concepts, the tags of the values' own words."""
        self.own_grammars = {name: _read_own(item.grammar) for name, item in model.items.items() if item.grammar}
        self._of_concepts = ConceptPhrases(model, self.item_rules)
        self.composer: Composer = self._of_concepts.composer
        self._handle = self._of_concepts.handles
        self.concepts = self._handle.concepts
        self._add_items()
        self.choices = {path: values for path, values in self.values.items() if values and path in model.items}
        self.measures = self.units.keys() & model.items.keys() - {AGE}
        self.passing = self.measures | {name for name, item in model.items.items() if self._is_of_the_moment(item)}
        self.measured = {path for path, item in model.all_items.items() if item.members and amount_of(item)}
        self._add_details()
        self.rule_names = list({**self._of_concepts.index.costs, **self._book.costs})
        said = (rule for rule in self.rule_names if not (rule.startswith("written_") or rule == LABEL_WORD))
        self.rules = SaidRules(said, self.tagged)
        self.matcher = self.build_matcher(lambda rule: not rule.startswith(_MEMBERS_ONLY))
        self.everyday = EverydayWords(model, model.everyday, self, self._handle) if model.everyday else None
        words = {word.replace("'", "") for rule in self._book.forms for _, f in self._book.tagged(rule) for word in f}
        self.speller = Speller(words.union(self._of_concepts.index.words, english().number_words))

    def tagged(self, rule: str) -> list[tuple[str, Name]]:
        """Every phrase of a rule, even those that are only typed."""
        return self._of_concepts.tagged(rule) + self._book.tagged(rule)

    def kind_in(self, place: str, general: str) -> str | None:
        ontology, composer = self._model.ontology, self.composer
        for wider in ontology.ancestors(place):
            for signature in composer.matching(frozenset({wider, *(composer.own(general) - composer.places)})):
                if wider in signature.parts and not signature.loose and ontology.is_a(signature.concept, general):
                    return signature.concept
        return None

    def traits(self, item: Item) -> frozenset[str]:
        return traits_of(item.question, item.wording)

    def _is_of_the_moment(self, item: Item) -> bool:
        """Whether it is a number that is asked of today, or a present rating out of ten."""
        traits = self.traits(item) if item.is_numeric and item.name != AGE else ()
        return "present" in traits or ("tense:present" in traits and item.range == (0, 10))

    def _add_items(self) -> None:
        model = self._model
        for item in model.all_items.values():
            if item.path in model.unspoken or item.detail_of:
                continue
            if item.type is ItemType.RELATION:
                self._add_relatives(item)
            elif item.is_numeric or item.is_choice or item.is_literal or (item.members and item.path in model.items):
                self._add_item(item)
                self._add_values(item)

    def _add_details(self) -> None:
        """Their words give way to any other meaning, since they are looked for apart from the reply's phrases."""
        self.every_value = word_class("every_value")
        for detail in self._model.details.values():
            said = (spoken(name_of(value.replace("_", " "))) for value in detail.values)
            self._add("spare", "detail_value", "describing", said)
            if detail.unit:
                self.units[detail.path] = self._add_unit(detail.unit, "detail_unit")

    def _add_item(self, item: Item) -> None:
        rule, path = self.item_rules[item.path], item.path
        labels = [name_of(text) for text in self._model.names_of(item)]
        if path in self._model.items:
            self._add("item", f"{rule}_name", f"item:{path}", map(spoken, labels))
            self._add("item", "written_item", f"item:{path}", [*labels, *english().same_as(path, spoken=False)])
        if item.type is ItemType.DATE and sum(other.type is item.type for other in self._model.items.values()) == 1:
            self._add("item", "written_item", f"item:{path}", phrase_class("naming_dates"))
        if item.unit:
            self.units[path] = self._add_money(item, f"{rule}_unit") or self._add_unit(item.unit, f"{rule}_unit")
            self._factors[path] = {self._add_unit(unit, f"{rule}_unit"): size for unit, size in item.units.items()}
            self._unit_names |= dict(zip(self._factors[path], item.units, strict=False))
        if item.is_numeric:
            self.numeric[path] = self._measure(item)

    def _add_values(self, item: Item) -> None:
        rule, path = self.item_rules[item.path], item.path
        self.values[path] = {}
        for position, value in enumerate(item.values):
            if item.value_concepts and not self._needs_own_words(item, value):
                continue
            tag = f"{path}={identifier(value) or position}"
            tag += f"_{position}" if tag in self.value_tags else ""
            self.value_tags[tag] = (path, value)
            name = name_of(value.replace("_", " "))
            # Unlike a label's, a synonym's "any" or "a" is part of what it says: "any size" is not "size".
            others = [tuple(tokenize(synonym, apostrophes=True)) for synonym in item.value_synonyms.get(value, ())]
            said = [spoken(name), *map(spoken, others), *english().same_as(value.lower(), spoken=True)]
            typed = [
                *(form for own in (name, *others) for form in inflections(own)),
                *english().same_as(value.lower(), spoken=False),
            ]
            yields = len(name) > 1 or english().kind_of("".join(name)) in YIELDING
            if item.value_concepts and path in self._model.items:
                # Unasked, "knee" says nothing of knee pain.
                self._add("offered", f"{rule}_offered", f"value:{tag}", said)
                self.offered.setdefault(path, {}).update(dict.fromkeys(said + typed, tag))
            else:
                self._add("value" if yields else "spare", rule, f"value:{tag}", said)
                self._add("value", f"{rule}_written", f"value:{tag}", typed if yields else [])
            for form in said + typed:
                self.values[path].setdefault(without_apostrophes(form), value)

    def _needs_own_words(self, item: Item, value: str) -> bool:
        """Whether a value that stands for a concept is offered, or may be said, by words that do not name it.

        A family's binder knows its values by their places.
        """
        if item.path.partition(".")[0] in self._model.relatives or item.path not in self._model.choices:
            return False
        concept = self._model.choices[item.path].concepts.get(value)
        names = {name for name, fit in names_of(self._model.ontology[concept]) if fit <= Fit.EXACT} if concept else ()
        return value in item.value_synonyms or name_of(value.replace("_", " ")) not in names

    def _measure(self, item: Item) -> Measure:
        words = set(tokenize(item.wording))
        units = (*UNITS, self.units.get(item.path, ""), *self._factors.get(item.path, ()))
        return Measure(
            path=item.path,
            unit=self.units.get(item.path, ""),
            units=frozenset(unit for unit in units if unit and self.can_measure(item, unit)),
            is_whole=item.type is ItemType.INTEGER,
            is_signed=-math.inf < item.range[0] < 0,
            is_paired=bool(item.over),
            is_age=item.name == AGE,
            asks_age=not words.isdisjoint(word_class("aged")),
            is_elapsed=not words.isdisjoint(word_class("elapsed")),
            stems=frozenset(map(singular, (*words, *tokenize(item.unit)))),
        )

    def hints(self, likely: Iterable[Item], known: Iterable[Item] | None = None) -> Hints:
        """For a reply that is `likely` to be about some items, and may be about any that are `known`."""
        expected = tuple(self.numeric[item.path] for item in likely if item.path in self.numeric)
        if known is not None:
            return Hints(expected, tuple(self.numeric[item.path] for item in known if item.path in self.numeric))
        return Hints(expected, tuple(self.numeric.values()), bool(self._model.paired))

    def _add_relatives(self, item: Item) -> None:
        """A name with an s is plural or possessive, which only the words after it can tell."""
        for concept in self._model.relatives[item.path.partition(".")[0]].concepts:
            for name, _ in names_of(self._model.ontology[concept]):
                said, handle = spoken(name), self._handle(concept)
                plurals = [(*said[:-1], said[-1] + "s"), *inflections(said)[1:]]
                self._add("kin", "member_kin", f"kin:{handle}", [said, (*said[:-1], said[-1] + "'s"), plurals[-1]])
                self._add("kin", "member_kin_written", f"kin:{handle}", plurals[:-1])
                self._add("spare", "written_kin", "person", [said, *plurals])

    def _add_money(self, item: Item, rule: str) -> str | None:
        """Every currency is heard, so that a sum in another is not taken for one in the item's own."""
        own = item.currency or next((coin for coin, names in COINS.items() if item.unit.casefold() in names), None)
        for unit, names in (CURRENCIES | COINS).items() if own else ():
            forms = [name_of(name) for name in names]
            said = [form for form in forms if form == spoken(form) and len(form[-1]) > 3]
            self._add("item", rule, f"unit:{unit}", said if convert(1, unit, own or "") else [])
            self._add("item", "written_money", f"unit:{unit}", forms)
        return own

    def _add_unit(self, text: str, rule: str) -> str:
        name = name_of(text)
        general = english().tagged("more_units")
        unit = next((tag[5:] for tag, words in general if words == name), identifier(text))
        related = [(tag, words) for tag, words in general if convert(1, tag[5:], unit) is not None]
        for tag, words in related or [(f"unit:{unit}", form) for form in inflections(spoken(name))]:
            self._add(
                "item", rule, tag, [words] if not related or (words == spoken(words) and len(words[-1]) > 3) else []
            )
        self._add("item", "written_item", f"unit:{unit}", [name])
        return unit

    def build_matcher(self, wanted: Callable[[str], bool]) -> Matcher:
        """With every name of a concept, and the `wanted` rules of the items."""
        matcher = Matcher(english().matcher)
        matcher.add_index(self._of_concepts.index)
        for rule in filter(wanted, self._book.forms):
            matcher.add(rule, self._book.tagged(rule), self._book.costs[rule])
        return matcher


def _rule_names(paths: Iterable[str]) -> dict[str, str]:
    names = {path: f"{_MEMBERS_ONLY if '.' in path else 'item'}_{identifier(path)}" for path in paths}
    if len(set(names.values())) == len(names):
        return names
    return {path: f"{rule}_{n}" for n, (path, rule) in enumerate(names.items())}


def _read_own(path: Path) -> Grammar:
    from ontovox.grammar.readers import read_grammar

    return read_grammar(path)
