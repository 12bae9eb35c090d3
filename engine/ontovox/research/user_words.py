"""How a simulated user puts things. The words come from these templates and the whole ontology, never a grammar."""

import calendar
import re
from collections.abc import Mapping
from datetime import date
from random import Random

from ontovox.api import Domain
from ontovox.grammar.number_words import digit_words, number_words
from ontovox.grammar.tokens import words_said
from ontovox.meaning import Answer, Value
from ontovox.plan.conditions import day_number
from ontovox.plan.items import Item, ItemType
from ontovox.plan.kinship import FEMALE, MALE, MATERNAL
from ontovox.plan.members import SEX
from ontovox.prompts.nouns import seems_uncounted

YES = ("yes", "yes", "yes", "yeah", "yes that's right")
NO = ("no", "no", "no", "nope", "no not at all")
AGREE = ("yes", "yes", "that's right", "correct")
DISAGREE = ("no", "no", "no that's wrong")
NO_MORE = ("no", "no that's all", "no that's it")
UNKNOWN = ("i don't know", "i'm not sure")
QUERIES = ("what do you mean", "why do you ask", "what can i say", "can you give me an example")
CORRECTING = ("actually", "sorry i meant", "correction")
JOINING = ("and", "and", "and also", "plus")
CLOSING = ("nothing else", "nothing else", "and nothing else", "otherwise normal")
TO_SEVERAL = {Answer.YES: YES, Answer.NO: (*NO, "none of those", "none of those"), Answer.UNKNOWN: UNKNOWN}

_NUMERAL = re.compile(r"[0-9]{1,15}(\.[0-9]+)?")
_PRONOUNS = {FEMALE: "she", MALE: "he"}


def spoken_form(text: str) -> str:
    """What a perfect recogniser would give: lower case, no punctuation, and numbers in words."""
    return " ".join(number_words(float(word)) if _NUMERAL.fullmatch(word) else word for word in words_said(text))


class UserWords:
    def __init__(self, domain: Domain, case: Mapping[str, Value], rng: Random) -> None:
        self._model, self._phrasing, self._rng = domain.model, domain.wording.phrasing, rng
        self._own = self._phrasing.person["subject"] == "you"
        self.pronoun = None if self._own else _PRONOUNS.get(str(case.get(SEX)))

    def pick(self, *options: str) -> str:
        return self._rng.choice(options)

    def name(self, concept: str) -> str:
        """The label half the time, and otherwise any exact synonym."""
        entry = self._model.ontology[concept]
        usual = self._phrasing.bare(concept)
        return self.pick(*entry.synonyms) if entry.synonyms and self._rng.random() < 0.5 else usual

    def indefinite(self, noun: str) -> str:
        head = re.split(r" (?:of|in|on|to|with|from) ", noun)[0]
        if seems_uncounted(head) or re.match(r"(an?|any|the) ", noun):
            return noun
        return f"{'an' if noun[0].lower() in 'aeiou' else 'a'} {noun}"

    def as_listed(self, item: Item) -> str:
        return self._phrasing.indefinite(item.name)

    def finding(self, concept: str, present: bool) -> str:
        noun, who = self.name(concept), self._subject()
        has, lacks = ("have", "don't have") if self._own else ("has", "doesn't have")
        if present:
            thing = self.indefinite(noun)
            seen = f"{who} {has} got {thing}" if self._own else self.pick(f"there is {thing}", f"i found {thing}")
            return self.pick(f"{who} {has} {thing}", f"{who} {has} {thing}", seen)
        return self.pick(f"{who} {has} no {noun}", f"{who} {lacks} any {noun}", f"there is no {noun}")

    def bare(self, item: Item, value: Value) -> str:
        """The shortest answer to the item's own question."""
        if value is None:
            return self.pick(*UNKNOWN)
        if isinstance(value, bool):
            return self.pick(*(YES if value else NO))
        if item.is_numeric:
            return number_words(value)
        match item.type:
            case ItemType.MULTIPLE:
                return " and ".join(member.replace("_", " ") for member in value) or "none"
            case ItemType.DIGITS:
                return digit_words(value)
            case ItemType.DATE if day_number(value):
                day = date.fromisoformat(value)
                return f"{number_words(day.day)} {calendar.month_name[day.month]} {number_words(day.year)}"
            case ItemType.SIDE:
                return self.pick(value, f"my {'mother' if value == MATERNAL else 'father'}'s side")
        return self._choice(item, value)

    def unit(self, item: Item) -> str:
        return item.unit.replace("/", " per ").replace("%", "percent")

    def statement(self, item: Item, value: Value) -> str:
        """An answer that names its item, and so can be said at any time."""
        if isinstance(value, bool):
            if item.of and (wording := item.label if value else item.denial):
                return f"there is {wording}"
            return self.finding(self._model.key(item.name), value)
        said, label = self.bare(item, value), self.pick(self._phrasing.bare(item.path), *item.synonyms)
        if item.detail_of:
            return f"the {item.detail} of the {self._phrasing.bare(item.detail_of)} is {said}"
        being = f"{self._subject()} {'am' if self._own else 'is'}"
        if item.name == "age":
            return self.pick(f"{being} {said}", f"{being} {said} years old", f"aged {said}")
        if item.name == SEX:
            return f"{being} {said}"
        return self.pick(f"the {label} is {said}", f"{label} {said}")

    def _subject(self) -> str:
        return (
            "i"
            if self._own
            else self.pick(*[self.pronoun or self._phrasing.person["subject"]] * 3, self._phrasing.person["subject"])
        )

    def _choice(self, item: Item, value: str) -> str:
        if not (choice := self._model.choices.get(item.path)):
            return self.pick(*[value.replace("_", " ")] * 3, *item.value_synonyms.get(value, ()))
        if value in choice.concepts and self._rng.random() < 0.75:
            return self.name(choice.concepts[value])
        root = choice.concepts.get(value, choice.root)
        kinds = [kind for kind in self._model.ontology.descendants(root) if choice.value(kind) == value] if root else []
        return self.name(self.pick(*kinds)) if kinds else value.replace("_", " ")
