"""Reads a Questionnaire's JSON within limits, and puts right the slips of shape that leave no doubt."""

import json
import math
import re
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn

import yaml

from ontovox.errors import OntovoxError, Place
from ontovox.files import read_text
from ontovox.files.json_text import parse_json
from ontovox.files.yaml_nodes import LOADER
from ontovox.plan.forms.outline import Element
from ontovox.plan.items import LARGEST_NUMBER

MAX_MEGABYTES = 5
MAX_ITEMS = 2_000
MAX_DEPTH = 15
MAX_OPTIONS = 1_000

_MOST_LEVELS = 60
_SHAPES: dict[type, str] = {
    list: "item extension modifierExtension answerOption enableWhen initial contained include exclude concept contains",
    dict: "valueCoding answerCoding valueExpression valueQuantity answerQuantity valueCodeableConcept _text compose "
    "expansion valueReference",
    str: "linkId prefix type url system display question operator expression language name title id version unit "
    "valueTime "
    "answerValueSet enableBehavior valueString answerString valueDate answerDate valueDateTime answerDateTime",
    bool: "required repeats readOnly valueBoolean answerBoolean initialSelected",
    float: "valueDecimal valueInteger answerDecimal answerInteger maxLength",
}
_SHAPE_OF = {key: shape for shape, keys in _SHAPES.items() for key in keys.split()} | {"coding": list}
_NOUNS = {list: "a list of objects", dict: "an object", str: "text", bool: "true or false", float: "a number"}
_ILLEGIBLE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_CODED = {"code", "coding", "concept", "contains", "valueCoding", "answerCoding", "valueQuantity", "answerQuantity"}
_Steps = tuple[str | int, ...]


def read_questionnaire(path: Path) -> Element:
    text = read_text(path, MAX_MEGABYTES)
    if not text.strip():
        raise OntovoxError("the file is empty", Place(path))
    if text.lstrip().startswith("<"):
        raise OntovoxError("this is XML; save the Questionnaire as JSON", Place(path, 1))
    return _Tidier(path, text).questionnaire(parse_json(text, path))


class _Tidier:
    def __init__(self, path: Path, text: str) -> None:
        self._path, self._text, self._items = path, text, 0

    def questionnaire(self, resource: Any) -> Element:
        steps: _Steps = ()
        if _kind(resource) == "Bundle" and isinstance(entries := resource.get("entry"), list):
            inside = [entry.get("resource") if isinstance(entry, dict) else None for entry in entries]
            found = [at for at, each in enumerate(inside) if _kind(each) == "Questionnaire"]
            if len(found) != 1:
                self._fail((), f"the Bundle has {len(found)} Questionnaires; give one at a time")
            resource, steps = inside[found[0]], ("entry", found[0], "resource")
        if (kind := _kind(resource)) != "Questionnaire":
            self._fail(("resourceType",), f"not a FHIR Questionnaire: its resourceType is {kind or 'missing'!s:.40}")
        return self._object(resource, steps)

    def _object(self, element: Element, steps: _Steps) -> Element:
        if steps[-2:-1] == ("item",):
            self._items += 1
            if self._items > MAX_ITEMS:
                self._fail(steps, f"the Questionnaire has more than the limit of {MAX_ITEMS:,} items")
            if steps.count("item") > MAX_DEPTH:
                self._fail(steps, f"items nest at most {MAX_DEPTH} deep")
        return {key: self._value(value, (*steps, key)) for key, value in element.items() if value not in (None, "")}

    def _value(self, value: Any, steps: _Steps) -> Any:
        if len(steps) > _MOST_LEVELS:
            self._fail(steps[:2], f"the JSON is nested deeper than the limit of {_MOST_LEVELS}")
        if shape := self._shape(value, steps):
            value = _coerced(value, shape)
            if not _fits(value, shape):
                self._fail(steps, f"`{steps[-1]}` must be {_NOUNS[shape]}, not {json.dumps(value):.40}")
        if isinstance(value, list):
            return [self._value(part, (*steps, at)) for at, part in enumerate(value) if part]
        if isinstance(value, dict):
            return self._object(value, steps)
        return _ILLEGIBLE.sub(" ", value) if isinstance(value, str) else value

    @staticmethod
    def _shape(value: Any, steps: _Steps) -> type | None:
        """Some keys mean one thing in an item, and another elsewhere."""
        key, in_item = steps[-1], steps[-3:-2] == ("item",)
        if key == "code":
            return list if in_item else str if _CODED.intersection(steps[-3:-1]) else None
        if key == "text":
            return str if in_item else None
        if key == "value" and steps[-2:-1] in (("valueQuantity",), ("answerQuantity",)):
            return float
        is_foreign = {"meta", "identifier", "useContext", "contact"}.intersection(steps) or (
            "contained" in steps and key in ("type", "name")
        )
        return None if is_foreign else _SHAPE_OF.get(str(key))

    def _fail(self, steps: _Steps, cause: str) -> NoReturn:
        """JSON is also YAML, whose reader keeps lines."""
        line = 1
        with suppress(yaml.YAMLError, LookupError, TypeError):
            node: Any = yaml.compose(self._text.replace("\t", " "), LOADER)
            for step in steps:
                node = node.value[step] if isinstance(step, int) else {k.value: v for k, v in node.value}[step]
                line = node.start_mark.line + 1
        raise OntovoxError(cause, Place(self._path, line))


def _kind(resource: Any) -> Any:
    return resource.get("resourceType") if isinstance(resource, dict) else None


def _coerced(value: Any, shape: type) -> Any:
    if shape is list:
        return [value] if isinstance(value, dict) else value
    if shape is str and type(value) in (int, float):
        return str(value)
    if shape in (bool, float) and isinstance(value, str):
        with suppress(ValueError, RecursionError):
            return json.loads(value.lower())
    return value


def _fits(value: Any, shape: type) -> bool:
    if shape is float:
        return type(value) in (int, float) and abs(value) < LARGEST_NUMBER and math.isfinite(value)
    return isinstance(value, shape) and (not isinstance(value, list) or all(isinstance(v or {}, dict) for v in value))
