"""Builds the full grammar of a turn: the shapes of `grammars/full`, filled with the phrases that the reader knows."""

from collections.abc import Mapping
from dataclasses import replace

from ontovox.grammar.tree import (
    NULL,
    VOID,
    Grammar,
    Node,
    Reference,
    Tagged,
    Words,
    alternatives,
    choice,
    repeat,
    sequence,
)
from ontovox.language.lexicon.english import Name, english, read_patterns
from ontovox.language.lexicon.everyday_phrases import everyday_phrases
from ontovox.language.lexicon.layers import LISTS, Layers
from ontovox.language.lexicon.number_ranges import numbers_within
from ontovox.language.lexicon.phrase_book import Tagging
from ontovox.language.lexicon.phrase_classes import PhraseClasses, said_patterns
from ontovox.language.lexicon.sayable import is_said, is_word
from ontovox.language.lexicon.spelling import Coined
from ontovox.language.lexicon.turn_grammar import asked_member_item, list_in_question
from ontovox.language.lexicon.vocabulary import Vocabulary
from ontovox.language.utterance import HEADS
from ontovox.linking import DomainModel
from ontovox.meaning import Expectation
from ontovox.plan.items import Item
from ontovox.plan.units import TIMES

_ROOT = "full_reply"
_ADULT = (20, 99)
_UNITS_IN_REMARKS = (*TIMES, "cm", "mm", "inch", "count", "clock")


class FullGrammars:
    def __init__(self, model: DomainModel, vocabulary: Vocabulary, layers: Layers) -> None:
        self._model, self._vocabulary, self._layers = model, vocabulary, layers

    def around(self, core: Grammar, expectation: Expectation, further: Mapping[str, Tagging]) -> Grammar:
        """It names only what the `core` grammar names, so tolerance and the limits of expansion hold for both.

        `further` has the phrases of other parts of the reader, by the kind that the shapes know them as.
        """
        model, part = self._model, asked_member_item(self._model, expectation)
        heard = {node.tag for node in core.pruned().nodes() if isinstance(node, Tagged)}
        is_family = bool(part and self._layers.family_of(expectation.collection))
        things = list_in_question(model, expectation) if part and not is_family else None
        asked = [part] if part else [model.items[name] for name in expectation.items]
        classes = PhraseClasses()
        if part:
            classes.add_patterns(LISTS if things else "collections")
        classes.add_patterns("")
        _add_domain(classes, self._own_phrases(heard), asked)
        classes.keep("kind_unit", heard | {f"unit:{unit}" for unit in _UNITS_IN_REMARKS})
        if things:
            self._add_list(classes, things)
        elif part:
            self._add_family(classes, model.items[expectation.collection])
        else:
            self._add_everyday(classes, heard)
        for kind, tagged in further.items():
            classes.add(tagged, kind)
        for _, tag, said in said_patterns("corrections"):
            classes.add([(tag, said)], f"correction_{tag.partition(':')[0]}")
        rules = {**read_patterns("collections"), **core.rules, "core": Reference(core.root)}
        rules |= self._gates(expectation, heard, things) | self._numbers(asked, heard, things)
        return replace(core, root=_ROOT, rules=rules | classes.filling(read_patterns("full"))).pruned()

    def _gates(self, expectation: Expectation, heard: set[str], things: Item | None) -> dict[str, Node]:
        plan, is_mixed = self._model.plan, expectation.in_play is None
        is_plain = expectation.path is None and not plan.questions
        is_own = expectation.collection and self._model.items[expectation.collection].mirrors
        gates = {
            "items": is_plain,
            "list": things,
            "own": is_own,
            "others": not is_own,
            "remarks": is_mixed and not plan.questions,
            "no_remarks": plan.questions or not is_mixed,
            "rest": is_plain and any(tag.partition(":")[0] in HEADS for tag in heard),
            "enquiries": is_mixed and plan.questions,
            "looking_back": expectation.may_look_back,
            "third": not plan.is_about_the_user,
            "first": plan.is_about_the_user,
        }
        return {f"if_{gate}": NULL if is_open else VOID for gate, is_open in gates.items()}

    def _numbers(self, asked: list[Item], heard: set[str], things: Item | None) -> dict[str, Node]:
        named = (item for item in self._model.items.values() if f"item:{item.path}" in heard and not item.detail_of)
        is_said_to_be = Tagged(Words(("is",)), english().tag_of["is"])
        return {
            "number_asked": choice(map(self._measure, asked)),
            "number_named": choice(sequence([self._rule(i, "name"), is_said_to_be, self._measure(i)]) for i in named),
            "member_number": choice(
                self._measure(i, needs_unit=True) for i in (things.members.values() if things else ())
            ),
            "adult_age": numbers_within(*_ADULT),
        }

    def _measure(self, item: Item, needs_unit: bool = False) -> Node:
        """A number within the item's range, in its own unit."""
        if not item.is_numeric or item.path in self._model.unspoken:
            return VOID
        own, units = f"unit:{self._vocabulary.units.get(item.path)}", alternatives(self._rule(item, "unit"))
        unit = choice(option for option in units if isinstance(option, Tagged) and option.tag == own)
        return sequence([numbers_within(*item.range), unit if needs_unit else repeat(unit, 0, 1)])

    def _rule(self, item: Item, suffix: str) -> Node:
        rule = f"{self._vocabulary.item_rules[item.path]}_{suffix}"
        return self._vocabulary.rules.get(rule, VOID)

    def _own_phrases(self, heard: set[str]) -> list[tuple[str, Name]]:
        vocabulary, said = self._vocabulary, []
        wanted = heard | ({"word"} if any(tag.startswith("quality:") for tag in heard) else set())
        for rule in vocabulary.rule_names:
            # The forms that are meant for typing include shorthand.
            is_kept = is_said if "written" in rule else is_word
            own = (pair for pair in vocabulary.tagged(rule) if pair[0] in wanted)
            said += [(tag, name) for tag, name in own if all(map(is_kept, name))]
        return said

    def _add_everyday(self, classes: PhraseClasses, heard: set[str]) -> None:
        if everyday := self._model.everyday:
            tags = (tag.partition(":") for tag in heard)
            handles = sorted(each for kind, _, value in tags if kind in HEADS for each in value.split("+"))
            handle_of = {self._vocabulary.concepts[each]: each for each in handles}
            classes.add(everyday_phrases(everyday, handle_of.get, bool(self._model.places)))

    def _add_family(self, classes: PhraseClasses, family: Item) -> None:
        """The blood relatives, one at a time, and the findings that a member can have as a value."""
        kin = self._model.relatives[self._layers.family_of(family.name)].kin
        choices = [self._model.choices[part.path] for part in family.walk() if part.path in self._model.choices]
        for name, tag in list(classes.tag_of.items()):
            kind, _, handle = tag.partition(":")
            concept = self._vocabulary.concepts.get(handle, "")
            if kind == "kin" and concept in kin and not name[-1].endswith("s"):
                classes.add([(tag, name)], "relative")
            elif kind == "finding" and concept and any(each.covers(concept) for each in choices):
                classes.add([(tag, name)], "condition")

    def _add_list(self, classes: PhraseClasses, item: Item) -> None:
        key = f"value:{item.key.path}=" if item.key else None
        for tag, name in (pair for pair in self._layers.list_phrases(item) if all(map(is_word, pair[1]))):
            kind = "" if not tag.startswith("value:") else "key" if key and tag.startswith(key) else "trait"
            classes.add([(tag, name)], kind)
        if item.key and item.key.value_concepts:
            classes.add([(tag, name) for name, tag in classes.tag_of.items() if tag.startswith("finding:")], "key")


def _add_domain(classes: PhraseClasses, said: list[tuple[str, Name]], asked: list[Item]) -> None:
    classes.add(said)
    values = tuple(f"value:{item.path}=" for item in asked)
    classes.add(((t, name) for t, name in said if t.startswith(values) and type(name[-1]) is not Coined), "asked")
    # With its apostrophe gone, "the skin's" is read as a plural.
    places = {name[0]: tag for tag, name in said if tag.startswith("place:") and len(name) == 1}
    classes.add(((tag, (f"{word}'s",)) for word, tag in places.items() if f"{word}s" in places), "place_is")
