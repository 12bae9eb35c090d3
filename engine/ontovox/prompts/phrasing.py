"""Noun phrases and short statements about items, for prompts and summaries."""

import math
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy
from functools import cache, lru_cache, partial
from itertools import starmap

from ontovox.catalogue import pattern, say, table, words
from ontovox.linking import DomainModel
from ontovox.linking.speaking import SpokenNames
from ontovox.meaning import Claim, Facts, Value
from ontovox.plan.aggregates import Members
from ontovox.plan.conditions import OneOf, Scope, Selection
from ontovox.plan.items import Item, ItemType
from ontovox.plan.members import Roster
from ontovox.plan.model import Decision
from ontovox.plan.templates import filled
from ontovox.plan.units import Converted, convert, currency_of
from ontovox.prompts.nouns import Noun, echoed_noun, headed_lists, usual_noun
from ontovox.prompts.questionnaires import Questionnaire, quoted

_ECHOED_NAMES = 1000
_PLURAL_UNIT, _PLURAL_ENDING = pattern("values.plural_unit"), say("nouns.plural_ending")
_COINS = table("values.coins")
_SMALL_CHANGE = re.compile(rf"(?<!^1 )\b({'|'.join(_COINS)})$")
_MEASURES = ("kg", "m", "litre", "day", "year")
_QUOTE_AND_WORD = re.compile(r"(\{([\w.]+)\}) ?([\w%°]+(?:/\w+)?)")
_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d")


def listed(parts: Sequence[str], most: int | None = None) -> str:
    """ "a, b and c" """
    if most and len(parts) > most:
        parts = [*parts[:most], say("lists.rest_of_all")]
    return say("lists.all", rest=", ".join(parts[:-1]), last=parts[-1]) if len(parts) > 1 else "".join(parts)


def alternatives(parts: Sequence[str], most: int | None = None) -> str:
    """ "a, b or c" """
    if most and len(parts) > most:
        parts = [*parts[:most], say("lists.rest_of_any")]
    return say("lists.any", rest=", ".join(parts[:-1]), last=parts[-1]) if len(parts) > 1 else "".join(parts)


def yes_or_no(value: bool | None) -> str:
    return say("values.unknown" if value is None else "values.yes" if value else "values.no")


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def sentence(text: str) -> str:
    return capitalised(text) + ("" if text.endswith((".", "?", "!")) else ".")


def _number(value: float) -> str:
    return f"{round(value, 4):.12g}"


def _date(text: str) -> str:
    """A member's may lack its day, or its month too."""
    year, month, day, *_ = *map(int, text.split("-")), "", ""
    return say("values.date", day=day, month=month and words("values.months")[int(month) - 1], year=year).strip()


def _is_unit(word: str) -> bool:
    return bool(currency_of(word)) or any(convert(1, word.removesuffix(_PLURAL_ENDING), unit) for unit in _MEASURES)


def _is_same_unit(word: str, unit: str) -> bool:
    names = [(currency_of(each) or each).casefold().removesuffix(_PLURAL_ENDING) for each in (word, unit)]
    return bool(unit) and names[0] == names[1]


def _span(low: float, high: float) -> str:
    if math.isfinite(low) and math.isfinite(high):
        return say("values.span", low=_number(low), high=_number(high))
    if math.isfinite(low):
        return say("values.at_least", number=_number(low))
    return say("values.at_most", number=_number(high)) if math.isfinite(high) else say("values.unknown_number")


def _figure(item: Item, value: float) -> str:
    unit = one[1] if value == 1 and (one := _PLURAL_UNIT.fullmatch(item.unit)) else item.unit
    figure = f"{value:.2f}" if item.currency and value % 1 and round(value, 2) == value else _number(value)
    return f"{unit}{figure}" if item.currency and len(unit) == 1 else f"{figure} {unit}".rstrip()


def _person(subject: str) -> Mapping[str, str]:
    second = table("person.second")
    if subject in ("", second["subject"]):
        return second
    return {role: form.format(name=subject) for role, form in table("person.third").items()}


def _has_a_name(item: Item) -> bool:
    """Whether it reads well as "a cough" or "weight 70 kg". An option's own words never do."""
    is_named = bool(item.label or item.concept or not item.question)
    return is_named and not (item.is_choice or item.stem)


class Phrasing:
    def __init__(
        self, model: DomainModel, describe_members: Callable[[Item, Roster], str], formal: bool = False
    ) -> None:
        """`formal` keeps to the labels, for words that someone other than the user will read."""
        self._model = model
        self.person = _person(model.plan.subject)
        self.say = partial(say, **self.person)
        """For the sentences that speak of the plan's subject."""
        self.spoken = SpokenNames(model)
        self.noun: Callable[[str], Noun] = cache(partial(usual_noun, model, None if formal else self.spoken))
        self._stated: Callable[[str, bool | None], str] = cache(self._finding)
        self._echoed = lru_cache(_ECHOED_NAMES)(partial(echoed_noun, self.spoken))
        self.members = describe_members
        self.questionnaire = Questionnaire(model)
        self._formed = {name for name in self.questionnaire.parts if not _has_a_name(model.items[name])}
        self.headed = headed_lists(model)

    def echoing(self, claims: Iterable[Claim]) -> "Phrasing":
        """The same, but with the names that the user used in these claims."""
        own = {}
        for claim in () if self.spoken.keeps_terms else claims:
            if claim.name and (noun := self._echoed(claim.about, claim.name)):
                own[claim.about] = noun
        return self._with_nouns(own) if own else self

    def _with_nouns(self, own: Mapping[str, Noun]) -> "Phrasing":
        other = copy(self)
        other.noun = lambda about: own.get(self._model.key(about)) or self.noun(about)
        other._stated = other._finding
        return other

    def bare(self, about: str) -> str:
        """ "skin rash" """
        return self.noun(about).bare

    def indefinite(self, about: str, asking: bool = False) -> str:
        """ "a skin rash", "itching", or "any itching" when asking."""
        return self.noun(about).asked if asking else self.noun(about).indefinite

    def is_nameless(self, about: str) -> bool:
        """Whether it is said back as the answer to a questionnaire's question."""
        return bool(self._formed) and self._model.name_of(about) in self._formed

    def is_included(self, name: str) -> bool:
        """Whether a list is said to include its members. One does not "have" whatever any words may name."""
        key = self._model.items[name].key
        return name in self.headed or bool(key and key.takes_any_words and not key.concept)

    def topic(self, about: str) -> str:
        return self.questionnaire.topics[self._model.name_of(about)] if self.is_nameless(about) else self.bare(about)

    def title(self, about: str) -> str:
        """A name that can stand in a sentence."""
        return quoted(self.topic(about)) if self.is_nameless(about) else self.bare(about)

    def answer(self, about: str, value: Value) -> str:
        """What was answered, with no word of the question."""
        if value is None or isinstance(value, bool):
            return yes_or_no(value)
        if isinstance(value, Roster):
            return self.brief(about, value) if value else say("values.none")
        if isinstance(value, Selection):
            return listed([*map(quoted, value)]) or say("values.none")
        return quoted(str(value)) if self._model.items[about].is_choice else self.value(about, value)

    def value(self, name: str, value: Value) -> str:
        item = self._model.all_items.get(name) or self._model.life_items[name]
        if isinstance(value, Selection):
            return listed([member.replace("_", " ") for member in value]) or say("values.none")
        if item.type is ItemType.DATE:
            return _date(value)
        if item.type in (ItemType.DIGITS, ItemType.TEXT):
            return " ".join(value) if item.type is ItemType.DIGITS else f'"{value}"'
        if isinstance(value, Converted):
            return (
                f"{_SMALL_CHANGE.sub(lambda found: _COINS[found[0]], value.given)} ({self.value(name, float(value))})"
            )
        if isinstance(value, list):
            return f"{_span(*value)} {item.unit}".rstrip()
        if isinstance(value, (int, float)):
            return _figure(item, value)
        concept = item.value_concepts.get(str(value), "")
        if concept in self._model.ontology and not item.table and self._model.ontology[concept].label == value:
            # The values are the kinds of a concept, and not the author's words.
            return self.bare(concept)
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
        if item and item.type is ItemType.DATE and re.search(say("values.before_date") + quote, template):
            return say("values.unknown_date")
        following = re.search(rf"{quote} (\w+)", template)
        return say("values.unknown_number" if following and _is_unit(following[1]) else "values.unknown")

    def filled(self, template: str, scope: Scope) -> str:
        if "{" not in template:
            return template
        template = _QUOTE_AND_WORD.sub(partial(self._with_unit_once, scope), template)
        return filled(template, partial(self._placeholder, template, scope))

    def _with_unit_once(self, scope: Scope, found: re.Match[str]) -> str:
        """A number is quoted with its unit, so the author's own in "{weight} kg" is left out."""
        quote, name, word = found.groups()
        item = self._model.items.get(name)
        is_said = item and isinstance(scope.get(name), int | float | list) and _is_same_unit(word, item.unit)
        return quote if is_said else found[0]

    def _placeholder(self, template: str, scope: Scope, name: str) -> str:
        value = scope.get(name)
        if isinstance(value, OneOf) and all(value.options):
            return alternatives([self._option(name, option) for option in value.options])
        if value is None or isinstance(value, OneOf | Members):
            return self._unknown(name, template)
        if isinstance(value, bool):
            return yes_or_no(value)
        if name not in self._model.items:
            return listed([self._option(name, each) for each in (value if isinstance(value, list) else [value])])
        return value if self._model.items[name].type is ItemType.TEXT else self.value(name, value)

    def brief(self, about: str, value: Value) -> str:
        """ "age 35", "no skin rash" """
        if self._formed and self.is_nameless(about):
            return say("scales.answered", answer=self.answer(about, value), topic=self.topic(about))
        if value is None or isinstance(value, bool):
            return self._stated(about, value)
        if isinstance(value, Roster):
            things = self.members(self._model.items[about], value)
            return (
                say("brief.headed", name=self.bare(about), things=things) if value and about in self.headed else things
            )
        name, said = self.bare(about), self.value(about, value)
        return said if name == self._model.all_items[about].unit else f"{name} {said}"

    def detailed(self, pairs: Iterable[tuple[str, Value]], more: Facts | None = None) -> list[str]:
        """Each in brief, with details beside their finding: "a rash (left, 3 days)". `more` has further details."""
        if not self._model.details:
            return list(starmap(self.brief, pairs))
        model, pairs = self._model, list(pairs)
        details = {name: value for name, value in [*(more or {}).items(), *pairs] if name in model.details}
        parts = []
        for about, value in sorted(pairs, key=lambda pair: pair[0] in model.details):
            if about not in model.details:
                findings = model.items_above(model.key(about)) if details and value is True else []
                parts.append(self._with_details(self.brief(about, value), findings, details))
            elif about in details:
                finding = model.details[about].detail_of
                parts.insert(0, self._with_details(self.brief(model.key(finding), True), [finding], details))
        return parts

    def _with_details(self, text: str, findings: list[str], unsaid: Facts) -> str:
        own = [item for name in findings for item in self._model.details_of.get(name, ()) if item.name in unsaid]
        said = dict.fromkeys(self._detail(item, unsaid.pop(item.name)) for item in own)
        return say("details.beside", finding=text, details=", ".join(said)) if own else text

    def _detail(self, item: Item, value: Value) -> str:
        if value is None:
            return say("brief.unknown", name=item.detail)
        if isinstance(value, list) and value[1] == item.range[1]:
            value = [value[0], math.inf]
        said = self.value(item.name, value)
        return said if item.unit or item.values else f"{item.detail} {said}"

    def _finding(self, about: str, value: bool | None) -> str:
        if value is None:
            return say("brief.unknown", name=self.bare(about))
        if question := self._own_question(about):
            return say("brief.answered", answer=yes_or_no(value), question=question)
        noun = self.noun(about)
        denied = "brief.not_doing" if noun.is_activity else "brief.denied"
        return noun.indefinite if value else self._denial(about) or say(denied, name=noun.bare)

    def _own_question(self, about: str) -> str:
        """The question of a yes/no item that has no name fit to stand in a sentence."""
        item = self._model.items.get(self._model.name_of(about))
        return item.question if item and not (item.concept or item.label) else ""

    def _denial(self, about: str) -> str:
        item = self._model.items.get(self._model.name_of(about))
        return item.denial if item else ""

    def clause(self, about: str, value: Value) -> str:
        """ "the patient's age is 35" """
        if self.is_nameless(about):
            return say("scales.topic_is", answer=self.answer(about, value), topic=self.topic(about))
        if isinstance(value, Roster) and value and self._model.items[about].is_family:
            return self.brief(about, value)
        if isinstance(value, Roster) and value and self.is_included(about):
            things = self.members(self._model.items[about], value)
            return self.say("clause.includes", name=self.bare(about), things=things)
        if isinstance(value, bool) and self._own_question(about):
            return say("clause.answer", answer=self.brief(about, value))
        if self.noun(about).is_activity:
            key = "clause.unknown_doing" if value is None else "clause.doing" if value else "clause.not_doing"
            return self.say(key, activity=self.bare(about))
        if isinstance(value, bool | Roster):
            return self.say("clause.has", things=self.brief(about, value))
        if about not in self._model.items or about in self._model.collections:
            return self.say("clause.unknown", thing=self.indefinite(about))
        name, said = self.bare(about), say("values.unknown") if value is None else self.value(about, value)
        is_plural = self._model.items[about].type is ItemType.MULTIPLE and name.endswith(_PLURAL_ENDING)
        return self.say("clause.values" if is_plural else "clause.value", name=name, value=said)

    def clauses(self, values: Iterable[tuple[str, Value]], details: Facts | None = None) -> str:
        """Several clauses as one, with findings sharing a verb."""
        pairs = list(values)
        named = [pair for pair in pairs if isinstance(pair[1], bool) and self._is_had(pair[0])]
        kinds = self._as_kinds(named)
        findings = (self._with_nouns(kinds) if kinds else self).detailed(named, details)
        parts = [self.clause(*pair) for pair in pairs if pair not in named]
        return listed([*parts, self.say("clause.has", things=listed(findings))] if findings else parts)

    def _as_kinds(self, findings: Iterable[tuple[str, Value]]) -> dict[str, Noun]:
        """A kind of an item that the author worded follows those words, which may say whose it is."""
        model, nouns = self._model, {}
        for about in (about for about, value in findings if value and about in model.ontology):
            item = next((model.items[name] for name in model.items_above(about)), None)
            if item and item.label and item.question and not model.items_at(about):
                said = say("details.beside", finding=self.indefinite(item.name), details=self.bare(about))
                nouns[about] = self.noun(about)._replace(indefinite=said)
        return nouns

    def _is_had(self, about: str) -> bool:
        """Whether a finding's name can follow "you have" or "no"."""
        return not (self._own_question(about) or self.noun(about).is_activity or self.is_nameless(about))

    def _single_facts(self, facts: Facts) -> list[str]:
        spoken = (name for name in self._model.items if name in facts and name not in self._model.unspoken)
        return [name for name in spoken if not isinstance(facts[name], Roster) and name not in self._model.details]

    def record(self, facts: Facts) -> str:
        """The whole record, with denials and unknowns each gathered together."""
        unsaid = {name for name in self._model.relatives if self._model.items[name].rest_of and not facts.get(name)}
        facts = {name: value for name, value in facts.items() if name not in unsaid}
        rosters = [self.brief(name, facts[name]) for name in self._model.collections if facts.get(name) is not None]
        names = self._single_facts(facts)
        plain_no = dict.fromkeys(
            name for name in names if facts[name] is False and self._is_had(name) and not self._denial(name)
        )
        given = self.detailed(((n, facts[n]) for n in names if facts[n] is not None and n not in plain_no), facts)
        denied = alternatives([self.bare(name) for name in plain_no])
        unknown = listed([self.title(name) for name in names if facts[name] is None])
        parts = [denied and say("brief.denied", name=denied), unknown and say("brief.all_unknown", names=unknown)]
        return "; ".join(filter(None, [", ".join(given), *parts, *rosters]))
