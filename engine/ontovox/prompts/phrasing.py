"""Noun phrases and short statements about items, for prompts and summaries."""

import calendar
import math
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import date
from functools import cache

from ontovox.linking import DomainModel
from ontovox.linking.criteria import Bound, Criterion, Goals, Moment
from ontovox.meaning import Claim, Facts, Value
from ontovox.plan.aggregates import Members
from ontovox.plan.conditions import OneOf, Scope, Selection
from ontovox.plan.items import Item, ItemType
from ontovox.plan.members import Roster
from ontovox.plan.model import Decision
from ontovox.plan.templates import filled
from ontovox.plan.units import Converted, convert, currency_of

_ARTICLE = re.compile(r"^(an?|any) ")
UNCOUNTED = re.compile(
    r"(s|ing|ia|ea|ma|[ae]nce|tion|ment|sion|[^t]y|arity|pain|fatigue|discharge|blood|loss|damage|water|smoke|rust|heat|mould)$"
)
_PLURAL_UNIT = re.compile(r"[a-z]{2,}(?<!ch)(?<!che)[^su\W]s")
_COINS = {"penny": "pence", "cent": "cents"}
_SMALL_CHANGE = re.compile(rf"(?<!^1 )\b({'|'.join(_COINS)})$")
_MEASURES = ("kg", "m", "litre", "day", "year")
_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_VOWEL_SOUND = re.compile(r"(?!uni|ur[ei]|us[eu]|eu|one\b)[aeiou]|hour|honest", re.IGNORECASE)


def listed(parts: Sequence[str], conjunction: str = "and", most: int | None = None) -> str:
    if most and len(parts) > most:
        parts = [*parts[:most], "others" if conjunction == "and" else "something else"]
    return f"{', '.join(parts[:-1])} {conjunction} {parts[-1]}" if len(parts) > 1 else "".join(parts)


def article(noun: str) -> str:
    return "an" if _VOWEL_SOUND.match(noun) else "a"


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def sentence(text: str) -> str:
    return capitalised(text) + ("" if text.endswith((".", "?", "!")) else ".")


def _number(value: float) -> str:
    return f"{round(value, 4):.12g}"


def _is_unit(word: str) -> bool:
    return bool(currency_of(word)) or any(convert(1, word.removesuffix("s"), unit) for unit in _MEASURES)


def _span(low: float, high: float) -> str:
    if math.isinf(low) or math.isinf(high):
        ends = (f"{word} {_number(end)}" for word, end in (("at least", low), ("at most", high)) if math.isfinite(end))
        return next(ends, "an unknown number of")
    return f"{_number(low)} to {_number(high)}"


class Phrasing:
    def __init__(self, model: DomainModel, describe_members: Callable[[Item, Roster], str]) -> None:
        self._model = model
        self.subject = model.plan.subject or "you"
        self.bare, self.indefinite = cache(self._bare), cache(self._indefinite)
        self.members = describe_members
        second_person = self.subject == "you"
        self.whose = "your" if second_person else f"{self.subject}'s"
        self.does, self.has = ("do", "have") if second_person else ("does", "has")

    def _bare(self, about: str) -> str:
        """ "skin rash" """
        label = _ARTICLE.sub("", self._model.label(about))
        if (
            self._model.name_of(about) in self._model.all_items
            and self._model.all_items[self._model.name_of(about)].label
        ):
            return label
        first, _, rest = label.partition(" ")
        is_sentence_case = first[1:].islower() and "'" not in first and not rest.startswith(("disease", "syndrome"))
        return (
            label.lower()
            if label.istitle() and "'" not in label
            else label[0].lower() + label[1:]
            if is_sentence_case
            else label
        )

    def _indefinite(self, about: str, uncounted: str = "") -> str:
        """ "a skin rash", or "itching" after the word given. A label's own "a" or "any" is respected."""
        noun = self.bare(about)
        own = _ARTICLE.match(self._model.label(about))
        head = re.split(r" (?:of|in|on|to|with) ", noun)[0]
        if own[1] == "any" if own else UNCOUNTED.search(head):
            return f"{uncounted} {noun}".lstrip()
        return f"{own[1] if own else article(noun)} {noun}"

    def value(self, name: str, value: Value) -> str:
        item = self._model.all_items[name]
        if isinstance(value, Selection):
            return listed([member.replace("_", " ") for member in value]) or "none"
        if item.type is ItemType.DATE:
            day = date.fromisoformat(value)
            return f"{day.day} {calendar.month_name[day.month]} {day.year}"
        if item.type in (ItemType.DIGITS, ItemType.TEXT):
            return " ".join(value) if item.type is ItemType.DIGITS else f'"{value}"'
        if isinstance(value, Converted):
            return (
                f"{_SMALL_CHANGE.sub(lambda found: _COINS[found[0]], value.given)} ({self.value(name, float(value))})"
            )
        if isinstance(value, list):
            return f"{_span(*value)} {item.unit}".rstrip()
        if isinstance(value, int | float):
            unit = item.unit.removesuffix("s") if value == 1 and _PLURAL_UNIT.fullmatch(item.unit) else item.unit
            figure = f"{value:.2f}" if item.currency and value % 1 and round(value, 2) == value else _number(value)
            return f"{unit}{figure}" if item.currency and len(unit) == 1 else f"{figure} {unit}".rstrip()
        return str(value).replace("_", " ")

    def allowed(self, item: Item) -> str:
        """ "a date from today to 1 January 2030" """
        text = item.allowed()
        return _ISO_DATE.sub(lambda day: self.value(item.path, day[0]), text) if item.type is ItemType.DATE else text

    def _option(self, name: str, option: Value) -> str:
        """A decision's candidate is said by its label."""
        task = self._model.plan.tasks.get(name)
        candidates = task.candidates if isinstance(task, Decision) else ()
        return next((own.label for own in candidates if own.name == option), str(option).replace("_", " "))

    def _unknown(self, name: str, template: str) -> str:
        """ "on an unknown date", "an unknown number of pounds", "your score is not known" """
        item, quote = self._model.items.get(name), re.escape(f"{{{name}}}")
        if item and item.type is ItemType.DATE and re.search(rf"\b(on|by|from|until) {quote}", template):
            return "an unknown date"
        following = re.search(rf"{quote} (\w+)", template)
        return "an unknown number of" if following and _is_unit(following[1]) else "not known"

    def filled(self, template: str, scope: Scope) -> str:
        def quoted(name: str) -> str:
            value = scope.get(name)
            if isinstance(value, OneOf) and all(value.options):
                return listed([self._option(name, option) for option in value.options], "or")
            if value is None or isinstance(value, OneOf | Members):
                return self._unknown(name, template)
            if isinstance(value, bool):
                return "yes" if value else "no"
            if name not in self._model.items:
                return listed([self._option(name, each) for each in (value if isinstance(value, list) else [value])])
            return value if self._model.items[name].type is ItemType.TEXT else self.value(name, value)

        return filled(template, quoted)

    def brief(self, about: str, value: Value) -> str:
        """ "age 35", "no skin rash" """
        if value is None:
            return f"{self.bare(about)} not known"
        if isinstance(value, Roster):
            return self.members(self._model.items[about], value)
        if isinstance(value, bool) and (question := self._own_question(about)):
            return f'{"yes" if value else "no"} to "{question}"'
        if isinstance(value, bool):
            return self.indefinite(about) if value else self._denial(about) or f"no {self.bare(about)}"
        if self.bare(about) == self._model.all_items[about].unit:
            return self.value(about, value)
        return f"{self.bare(about)} {self.value(about, value)}"

    def description(self, wanted: Mapping[str, Value]) -> str:
        """ "with 7 credits", "with kind bank that is open now" """
        times = [self._criterion(name, value) for name, value in wanted.items() if isinstance(value, Moment)]
        rest = [
            self._criterion(name, value) if isinstance(value, Bound) else self.brief(name, value)
            for name, value in wanted.items()
            if not isinstance(value, Moment)
        ]
        return " ".join([f"with {listed(rest)}"] * bool(rest) + [f"that is {listed(times)}"] * bool(times))

    def _criterion(self, name: str, value: Value) -> str:
        label = self.bare(name)
        if isinstance(value, Moment):
            return f"{'not ' * value.denied}{label} {value.value}"
        if isinstance(value, Bound):
            return f"{value} {label}" if label.endswith("s") or not value.text[-1].isdigit() else f"{label} {value}"
        return self.value(name, value)

    def question(self, claims: Iterable[Claim]) -> str:
        """What was asked on an enquiry line: "the distance to the nearest bank from Central Station"."""
        model, lookups = self._model, self._model.lookups
        questions, routes = model.plan.questions, model.plan.routes
        assert questions and lookups
        said = {model.name_of(c.about): c.value for c in claims if c.doubt or c.about != model.key(questions.more)}
        goal = said.pop(questions.goal) if said.get(questions.goal) else None
        start = said.pop(routes.origin) if routes and said.get(routes.origin) else None
        nearest = said.pop(routes.nearest) if routes and said.get(routes.nearest) else None
        names, kinds, rest = [], [], []
        for name, value in said.items():
            item = model.items[name]
            if not (item.values and value):
                rest.append(self.brief(name, value))
            elif name in lookups.rows:
                names.append(str(value))
            elif item.table and item.column in model.plan.lookups[item.table].kinds:
                kinds.append(str(value))
            else:
                rest.append(self._criterion(name, value) if isinstance(value, Criterion) else self.value(name, value))
        if kinds or (nearest and not names):
            names.append(f"the {'nearest ' * bool(nearest)}{listed(kinds) or 'one'}")
        text = listed(names)
        if goal:
            further = [part.goal for part in goal.further if part.same_thing] if isinstance(goal, Goals) else []
            goals = listed([self.value(questions.goal, each) for each in dict.fromkeys([*further, goal])])
            text = f"the {goals} {'to' if goal in lookups.route_goals else 'of'} {text}" if text else goals
        return ", ".join(filter(None, [text, *rest, start and f"starting from {start}"]))

    def _own_question(self, about: str) -> str:
        """The question of a yes/no item that has no name fit to stand in a sentence."""
        item = self._model.items.get(self._model.name_of(about))
        return item.question if item and not (item.concept or item.label) else ""

    def _denial(self, about: str) -> str:
        item = self._model.items.get(self._model.name_of(about))
        return item.denial if item else ""

    def clause(self, about: str, value: Value) -> str:
        """ "the patient's age is 35" """
        if isinstance(value, Roster) and value and self._model.items[about].is_family:
            return self.brief(about, value)
        if isinstance(value, bool) and self._own_question(about):
            return f"the answer is {self.brief(about, value)}"
        if isinstance(value, bool | Roster):
            return f"{self.subject} {self.has} {self.brief(about, value)}"
        if about in self._model.items and about not in self._model.collections:
            verb = "are" if self._model.items[about].type is ItemType.MULTIPLE and self.bare(about)[-1] == "s" else "is"
            return (
                f"{self.whose} {self.bare(about)} {verb} {'not known' if value is None else self.value(about, value)}"
            )
        return f"it is not known whether {self.subject} {self.has} {self.indefinite(about)}"

    def clauses(self, values: Iterable[tuple[str, Value]]) -> str:
        """Several clauses as one, with findings sharing a verb."""
        pairs = list(values)
        named = [pair for pair in pairs if isinstance(pair[1], bool) and not self._own_question(pair[0])]
        findings = [self.brief(*pair) for pair in named]
        parts = [self.clause(*pair) for pair in pairs if pair not in named]
        return listed([*parts, f"{self.subject} {self.has} {listed(findings)}"] if findings else parts)

    def record(self, facts: Facts) -> str:
        """The whole record, with denials and unknowns each gathered together."""
        rosters = [self.brief(name, facts[name]) for name in self._model.collections if facts.get(name) is not None]
        names = [
            name
            for name in self._model.items
            if name in facts and name not in self._model.unspoken and not isinstance(facts[name], Roster)
        ]
        plain_no = dict.fromkeys(
            name for name in names if facts[name] is False and not (self._denial(name) or self._own_question(name))
        )
        given = [self.brief(name, facts[name]) for name in names if facts[name] is not None and name not in plain_no]
        denied = [self.bare(name) for name in plain_no]
        unknown = [self.bare(name) for name in names if facts[name] is None]
        parts = [", ".join(given), denied and f"no {listed(denied, 'or')}", unknown and f"not known: {listed(unknown)}"]
        return "; ".join(part for part in [*parts, *rosters] if part)
