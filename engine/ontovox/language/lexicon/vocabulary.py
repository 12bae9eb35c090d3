"""The phrase rules that a domain adds to general English."""

import math
from collections.abc import Callable, Container, Iterable
from pathlib import Path

from ontovox.grammar.matcher import Matcher
from ontovox.grammar.tokens import tokenize
from ontovox.grammar.tree import Grammar, Node, Tagged, Words, choice
from ontovox.language.lexicon.composition import Composer
from ontovox.language.lexicon.english import Name, english, phrase_class, word_class
from ontovox.language.lexicon.everyday import EverydayWords
from ontovox.language.lexicon.list_words import amount_of
from ontovox.language.lexicon.names import Fit, identifier, inflections, name_of, names_of, spoken, written
from ontovox.language.lexicon.predicates import traits_of
from ontovox.language.lexicon.spelling import Speller, singular
from ontovox.language.senses import AGE, Hints, Measure, Senses
from ontovox.linking import DomainModel, Relation
from ontovox.linking.speaking import SpokenNames
from ontovox.plan.items import Item, ItemType
from ontovox.plan.units import COINS, CURRENCIES, UNITS, convert

# Where a domain phrase and a general one, at cost 1, are the same words, the cheaper is heard.
_COSTS = {"finding": 0.9, "place": 0.92, "quality": 0.95, "value": 0.93, "item": 0.97, "kin": 0.91, "spare": 1.2}
_COSTS["offered"] = 1.25
_MEMBERS_ONLY = "member"
_YIELDING = frozenset({"", "describing", "filler", "trouble", "normal", "ago", "past", "unit", "person", "aged"})
"""The kinds of general word that give way to a domain's own meaning for them."""


class Vocabulary(Senses):
    """Tags name concepts by short handles, so that exported grammars are readable and hold no raw label."""

    def __init__(self, model: DomainModel) -> None:
        super().__init__()
        self._model = model
        self._handles: dict[str, str] = {}
        self._forms: dict[str, dict[str, dict[Name, None]]] = {}
        self._costs: dict[str, float] = {}
        self.item_rules = _rule_names(model.all_items)
        self.values: dict[str, dict[Name, str]] = {}
        """For each choice, the value that each phrase means."""
        self.offered: dict[str, dict[Name, str]] = {}
        """For each choice among concepts, the tags of the values' own words."""
        self.own_grammars = {name: _read_own(item.grammar) for name, item in model.items.items() if item.grammar}
        names = self._concept_names()
        self.composer: Composer = Composer(model, names)
        self._add_concepts(names)
        self._add_items()
        self.choices = {path: values for path, values in self.values.items() if values and path in model.items}
        self.measures = self.units.keys() & model.items.keys() - {AGE}
        self.measured = {path for path, item in model.all_items.items() if item.members and amount_of(item)}
        self._add_details()
        self._add(
            "spare", "label_word", "word", [form for word in self.composer.words for form in inflections((word,))]
        )
        self.rules: dict[str, Node] = {rule: _phrase_rule(tags) for rule, tags in self._forms.items()}
        self.matcher = self.build_matcher(lambda rule: not rule.startswith(_MEMBERS_ONLY))
        own_words = {w for tags in self._forms.values() for forms in tags.values() for form in forms for w in form}
        self.everyday = EverydayWords(model, model.everyday, self, self._handle) if model.everyday else None
        self.speller = Speller({word.replace("'", "") for word in own_words} | english().number_words)

    def kind_in(self, place: str, general: str) -> str | None:
        ontology, composer = self._model.ontology, self.composer
        for wider in ontology.ancestors(place):
            for signature in composer.matching(frozenset({wider, *(composer.own(general) - composer.places)})):
                if wider in signature.parts and not signature.loose and ontology.is_a(signature.concept, general):
                    return signature.concept
        return None

    def traits(self, item: Item) -> frozenset[str]:
        return traits_of(item.question, item.wording)

    def _concept_names(self) -> dict[str, list[tuple[Name, Fit]]]:
        model, prompted = self._model, SpokenNames(self._model)
        concepts = dict.fromkeys((*model.expansion, *model.places, *model.background, *model.rulings))
        return {
            concept: list(
                names_of(
                    model.ontology[concept],
                    *(model.items[i].label for i in model.items_at(concept)),
                    *prompted.said_back(concept),
                )
            )
            for concept in concepts
        }

    def _add_concepts(self, names: dict[str, list[tuple[Name, Fit]]]) -> None:
        owners: dict[Name, tuple[Fit, list[str]]] = {}
        for concept, own in names.items():
            for name, fit in own:
                best = owners.get(name)
                if best is None or fit < best[0]:
                    owners[name] = (fit, [concept])
                elif fit == best[0] and concept not in best[1]:
                    best[1].append(concept)
        for name, (fit, concepts) in owners.items():
            if len(name) > 1 or english().kind_of(name[0]) in _YIELDING:
                self._add_name(name, fit, concepts, owners)

    def _add_name(self, name: Name, fit: Fit, concepts: list[str], taken: Container[Name]) -> None:
        model = self._model
        findings = [concept for concept in concepts if concept in model.expansion]
        if findings:
            role = "finding"
            kind = {Fit.NARROW: "kind_of", Fit.LOOSE: "akin"}.get(fit, "finding")
            kind = "feature" if findings[0] in self.composer.features else kind
            tag = f"{kind}:{'+'.join(map(self._handle, findings))}"
            rules = [self._finding_rule(concept, fit) for concept in findings]
        else:
            role = "place" if concepts[0] in model.places else "quality"
            tag, rules = f"{role}:{self._handle(concepts[0])}", [role]
        self._add_forms(name, role, tag, rules, taken)

    def _add_forms(self, name: Name, role: str, tag: str, rules: list[str], taken: Container[Name]) -> None:
        said = spoken(name)
        ends_in_place = role == "finding" and self.composer.places_in(name[-1:])
        forms = [said] if role == "quality" or ends_in_place else inflections(said)
        for rule in rules:
            self._add(role, rule, tag, [form for form in forms if form == name or form not in taken])
        typed = [*written(name), *inflections(name), *([] if ends_in_place else [(*name[:-1], singular(name[-1]))])]
        typed = [form for form in typed if form not in forms and (form == name or form not in taken)]
        self._add(role, f"written_{role}", tag, [f for f in typed if len(f) > 1 or not english().kind_of(f[0])])

    def _finding_rule(self, concept: str, fit: Fit) -> str:
        inclusion = self._model.expansion[concept]
        if fit is Fit.LOOSE or inclusion.relation is Relation.BROADER:
            return "broader_finding"
        if inclusion.relation is Relation.NARROWER:
            return "narrower_finding"
        path = inclusion.item.partition(" = ")[0]
        return self.item_rules[path] if path in self._model.items else "thing_of_plan"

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
        labels = [name_of(text) for text in (self._model.label(path), item.name.replace("_", " "), *item.synonyms)]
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
            yields = len(name) > 1 or english().kind_of("".join(name)) in _YIELDING
            if item.value_concepts and path in self._model.items:
                # Unasked, "knee" says nothing of knee pain.
                self._add("offered", f"{rule}_offered", f"value:{tag}", said)
                self.offered.setdefault(path, {}).update(dict.fromkeys(said + typed, tag))
            else:
                self._add("value" if yields else "spare", rule, f"value:{tag}", said)
                self._add("value", f"{rule}_written", f"value:{tag}", typed if yields else [])
            for form in said + typed:
                self.values[path].setdefault(tuple(word.replace("'", "") for word in form), value)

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

    def _add(self, role: str, rule: str, tag: str, forms: Iterable[Name]) -> None:
        if kept := dict.fromkeys(filter(None, forms)):
            self._costs[rule] = max(self._costs.get(rule, 0), _COSTS[role])
            self._forms.setdefault(rule, {}).setdefault(tag, {}).update(kept)

    def _handle(self, concept: str) -> str:
        if concept not in self._handles:
            handle = identifier(self._model.ontology[concept].label)
            if not handle or handle in self.concepts:
                handle = f"{handle}_{len(self.concepts)}"
            self._handles[concept], self.concepts[handle] = handle, concept
        return self._handles[concept]

    def build_matcher(self, wanted: Callable[[str], bool]) -> Matcher:
        matcher = Matcher(english().matcher)
        for rule in filter(wanted, self._forms):
            tagged = ((tag, form) for tag, forms in self._forms[rule].items() for form in forms)
            matcher.add(rule, tagged, self._costs[rule])
        return matcher


def _rule_names(paths: Iterable[str]) -> dict[str, str]:
    names = {path: f"{_MEMBERS_ONLY if '.' in path else 'item'}_{identifier(path)}" for path in paths}
    if len(set(names.values())) == len(names):
        return names
    return {path: f"{rule}_{n}" for n, (path, rule) in enumerate(names.items())}


def _read_own(path: Path) -> Grammar:
    from ontovox.grammar.readers import read_grammar

    return read_grammar(path)


def _phrase_rule(tags: dict[str, dict[Name, None]]) -> Node:
    return choice(Tagged(choice(map(Words, forms)), tag) for tag, forms in tags.items())
