"""Values as the items of a QuestionnaireResponse. FHIRPath and the export both read what is built here."""

import re
from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import NamedTuple

from ontovox.catalogue import pattern
from ontovox.meaning import Value
from ontovox.plan.forms.outline import GROUP, Element, Entry, Outline
from ontovox.plan.items import Item, ItemType
from ontovox.plan.quantities import split_quantity
from ontovox.plan.scales import Option

UCUM = "http://unitsofmeasure.org"
UNKNOWN = {"extension": [{"url": "http://hl7.org/fhir/StructureDefinition/data-absent-reason", "valueCode": "unknown"}]}
LARGEST_INTEGER = 2**31 - 1

_TIMES = ("%H:%M:%S", "%H:%M", "%H.%M", "%I:%M%p", "%I.%M%p", "%I%p")
_PLAIN_KEYS = {"date": "valueDate", "dateTime": "valueDateTime"}


def is_refusal(item: Item, words: str) -> bool:
    """Whether it is an option such as "Don't know", to which a scored question gives no score."""
    is_unscored = item.scoring and words not in item.scoring.scores
    return bool(is_unscored and pattern("forms.ignorance").search(words))


class Weighing(NamedTuple):
    """Made-up scores, which show how an expression treats a refusal."""

    refusal: int | None = None
    added: int = 0
    """To every real score."""

    def option(self, item: Item, words: str) -> Option:
        option = item.options[words]
        if option.score is not None:
            return option._replace(score=option.score + self.added)
        return option._replace(score=self.refusal) if is_refusal(item, words) else option


AS_WRITTEN = Weighing()


class Response:
    """`values` has a list of such mappings for a collection. None is "don't know", and what is absent is left out."""

    def __init__(self, outline: Outline, values: Mapping[str, Value], weighing: Weighing = AS_WRITTEN) -> None:
        self._weights, self._weighing = outline.weights, weighing
        self.unfit: list[tuple[Entry, Value]] = []
        """The values that no answer of the item's type can hold, such as a range."""
        self.resource: Element = {"resourceType": "QuestionnaireResponse"}
        self.resource |= _unless_empty(questionnaire=outline.canonical, item=self._items(outline.entries, values))

    def _items(self, entries: Iterable[Entry], values: Mapping[str, Value]) -> list[Element]:
        return [element for entry in entries for element in self._elements(entry, values)]

    def _elements(self, entry: Entry, values: Mapping[str, Value]) -> list[Element]:
        item, head = entry.item, _unless_empty(linkId=entry.link_id, text=entry.text)
        if not (item and item.name in values):
            inside = [] if item and item.members else self._items(entry.entries, values)
            return [head | {"item": inside}] if inside else []
        value = values[item.name]
        if item.members and value is not None and entry.type == GROUP:
            return [head | {"item": inside} for member in value if (inside := self._items(entry.entries, member))]
        if item.members:
            # A question that repeats is a collection whose members have one item.
            part = next(iter(item.members.values()))
            given = [None] if value is None else [member.get(part.name) for member in value]
            return self._answered(entry, part, given, head, []) if given else []
        given = value if item.type is ItemType.MULTIPLE and value is not None else [value]
        return self._answered(entry, item, given, head, self._items(entry.entries, values))

    def _answered(
        self, entry: Entry, item: Item, given: list[Value], head: Element, inside: list[Element]
    ) -> list[Element]:
        found = [(value, self._answer(entry, item, value)) for value in given if value is not None]
        self.unfit += [(entry, value) for value, fitted in found if not fitted]
        if not (answers := [fitted for _, fitted in found if fitted]):
            return [head | (UNKNOWN if given else {}) | _unless_empty(item=inside)]
        return [head | {"answer": [answers[0] | _unless_empty(item=inside), *answers[1:]]}]

    def _answer(self, entry: Entry, item: Item, value: Value) -> Element | None:
        if isinstance(value, str) and value in item.options:
            return _option(entry, value, self._weighing.option(item, value), self._weights)
        return answer(entry, item, value, self._weights)


def answer(entry: Entry, item: Item, value: Value, weights: str) -> Element | None:
    """None if the entry's type cannot hold the value."""
    if isinstance(value, bool):
        return {"valueBoolean": value}
    if isinstance(value, str):
        return _option(entry, value, item.options[value], weights) if value in item.options else _text(entry, value)
    if not isinstance(value, int | float):
        return None
    number = int(value) if value % 1 == 0 else float(value)
    if entry.type == "quantity":
        coded = _unless_empty(unit=item.unit, system=entry.unit and UCUM, code=entry.unit)
        return {"valueQuantity": {"value": number} | coded}
    if entry.type == "integer":
        return {"valueInteger": number} if isinstance(number, int) and abs(number) <= LARGEST_INTEGER else None
    return {"valueString": str(number)} if entry.type in ("string", "text") else {"valueDecimal": number}


def _option(entry: Entry, words: str, option: Option, weights: str) -> Element:
    weight = {} if option.score is None else {"extension": [{"url": weights, "valueDecimal": option.score}]}
    display = words if option.display is None else option.display
    if option.code or entry.options == "coding":
        return {"valueCoding": option.coding(words) | weight}
    if entry.options == "integer" and re.fullmatch(r"-?[0-9]{1,9}", display):
        return {"valueInteger": int(display)} | weight
    return {f"value{entry.options.title()}" if entry.options in ("date", "time") else "valueString": display} | weight


def _text(entry: Entry, text: str) -> Element | None:
    match entry.type:
        case "choice":
            listed = (option.get("valueCoding", {}) for option in entry.fhir.get("answerOption", ()))
            named = (coding for coding in listed if text in (coding.get("display"), coding.get("code")))
            return {"valueCoding": next(named, {"display": text})}
        case "quantity":
            number, unit = split_quantity(text)
            return None if number is None else {"valueQuantity": {"value": number} | _unless_empty(unit=unit)}
        case "time":
            return {"valueTime": time} if (time := _time(text)) else None
        case "url":
            return None if " " in text else {"valueUri": text}
    return {_PLAIN_KEYS.get(entry.type, "valueString"): text}


def _time(text: str) -> str:
    for form in _TIMES:
        try:
            return datetime.strptime(text.replace(" ", ""), form).time().isoformat()
        except ValueError:
            continue
    return ""


def _unless_empty(**fields: object) -> Element:
    return {name: value for name, value in fields.items() if value}
