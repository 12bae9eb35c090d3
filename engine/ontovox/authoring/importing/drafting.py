"""Puts the parts of a plan together from a Questionnaire."""

import json
import re
from collections import Counter
from functools import partial
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import Any

import yaml

from ontovox.authoring.importing.answers import WEIGHTS, describe_answer
from ontovox.authoring.importing.enabling import Gates, among
from ontovox.authoring.importing.expressions import PATIENT_DATA, Expressions, leave_unknown
from ontovox.authoring.importing.fields import Field, Names, Note, Notes, Role, is_hidden, read_fields, rendered, slug
from ontovox.authoring.importing.leftovers import note_leftovers
from ontovox.authoring.importing.plan_text import plan_text
from ontovox.authoring.importing.tasks import condition, place_texts, tasks
from ontovox.authoring.importing.trials import Trials
from ontovox.catalogue import say
from ontovox.errors import OntovoxError, Problems
from ontovox.files.yaml_nodes import LOADER, Node
from ontovox.plan.condition_parser import parse_condition
from ontovox.plan.forms.outline import GROUP, ORDINAL_VALUE, Element, Outline, read_outline
from ontovox.plan.item_reader import read_items
from ontovox.plan.templates import escaped
from ontovox.prompts.questionnaires import uncapitalised

_LONGEST_LABEL = 5
_KEY_ORDER = ("link_id", "stem", "question", "more", "label", "when", "type", "scale", "open", "values")
_USUAL_TYPES = {"number": "decimal", "text": "string", "multiple": "choice"}
_READ_PARTS = ("code", "answerOption", "answerValueSet", "extension", "prefix", "required", "initial", "definition")
_READ_AT_THE_TOP = ("contained", "title", "name", "url", "version", "id")


class Draft:
    def __init__(self, questionnaire: Element) -> None:
        self._source, self._names, self._notes = questionnaire, Names(), Notes()
        self._root = read_fields(questionnaire, self._names, self._notes)
        self._fields = list(self._root.walk())
        if not any(each.role is Role.ASKED for each in self._fields):
            causes = "".join(f"; {note}" for note in self._notes.all()[:5])
            raise OntovoxError(f"the Questionnaire has no question that can be asked{causes}")
        self._gates = Gates(self._root, self._names, self._notes)
        self._scales: dict[str, Any] = {}

    def plan(self, name: str) -> tuple[dict[str, Any], list[Note]]:
        for number, each in enumerate((each for each in self._fields if each.name), 1):
            self._describe(each, number)
        trials = Trials(self._root, self._trial_outline(), self._source)
        Expressions(self._root, trials, self._gates, self._notes).carry_over()
        steps = tasks(self._root, place_texts(self._root, self._gates, self._notes), self._gates, self._names)
        for each in (each for each in self._fields if each.name and (each.owner or "fhirpath" in each.data)):
            each.data |= {"when": condition(gate)} if (gate := self._gates.of(each)) else {}
        self._share_scales()
        self._spread_unknowns()
        data = self._data(None)
        read = {read for each in self._all() for read in each.data.get("reads", ())}
        note_leftovers(self._root, self._notes)
        plan = {
            "name": name,
            "title": rendered(self._source, "title") or rendered(self._source, "name"),
            "include": "parts/emergencies.yaml",
            "scales": self._scales,
            "data": {own: keys for own, keys in PATIENT_DATA.items() if own in read} | data,
            "tasks": steps,
            "questionnaire": self._outline(),
        }
        return {key: value for key, value in plan.items() if value}, self._notes.all()

    def _all(self) -> list[Field]:
        return [each for each in self._fields if each.name] + self._gates.helpers

    def _describe(self, each: Field, number: int) -> None:
        each.data["link_id"] = each.link_id
        if each.role is Role.LIST:
            title = escaped(each.text.rstrip(".:?")) or each.name.replace("_", " ").capitalize()
            each.data |= {"question": say("forms.any", title=title), "more": say("forms.more", title=title)}
            return
        describe_answer(each, self._notes)
        if each.role is not Role.ASKED:
            each.data |= {"label": each.text} if each.text and not is_hidden(each) else {}
            return
        if not each.text:
            self._notes.add(each, "it has no text; give it a `question`")
        each.data["question"] = escaped(each.text) or say("forms.untitled", number=each.source.get("prefix", number))

        if (each.owner or each.repeats) and each.text and not each.text.endswith((".", "?", "!")):
            # A member's question is said as it stands, and its answer is said back by a label.
            each.data["question"] = each.data["question"].rstrip(":") + "?"
        if each.exclusive and each.data["type"] == "multiple":
            each.data["impossible"] = list(map(partial(_only_alone, each), each.exclusive))
        if each.owner and 0 < len(each.text.split()) <= _LONGEST_LABEL:
            each.data["label"] = uncapitalised(each.text.rstrip(".?:") or each.text)

    def _trial_outline(self) -> Outline:
        """The plan so far, in which nothing is calculated yet."""
        problems = Problems()
        text = plan_text({"data": self._data(None), "questionnaire": self._outline()}, [])
        root: Any = yaml.compose(text, LOADER)
        parts = Node(root, Path(), problems).fields(("data", "questionnaire"))
        outline = read_outline(parts.get("questionnaire"), read_items(parts["data"], problems, {})[0], problems)
        for error in problems.errors:
            raise OntovoxError(f"cannot be made into a plan: {error.cause}")
        return outline

    def _share_scales(self) -> None:
        uses = Counter(json.dumps(each.values) for each in self._fields if each.values)
        names: dict[str, str] = {}
        for each in (each for each in self._fields if uses[json.dumps(each.values)] > 1):
            if (key := json.dumps(each.values)) not in names:
                first, last = (slug(list(each.values)[end]) for end in (0, -1))
                names[key] = self._names.new(f"{first}_to_{last}" if first and last else f"{each.name}_scale")
                self._scales[names[key]] = _system_once(each.values)
            each.data["scale"] = names[key]

    def _data(self, owner: Field | None) -> dict[str, Any]:
        own = {each.name: each for each in self._all() if each.owner is owner}
        derived = self._in_order(own)
        plain = sorted((n for n in own if n not in derived), key=lambda n: bool(owner and own[n].role is Role.GIVEN))
        return {name: self._item(own[name]) for name in plain + derived}

    def _in_order(self, fields: dict[str, Field]) -> list[str]:
        """Each derived item after those that it needs."""
        while True:
            derived = {name: each for name, each in fields.items() if each.data.keys() & {"derive", "fhirpath"}}
            needs = {name: [n for n in self._needs(each, fields) if n in derived] for name, each in derived.items()}
            try:
                TopologicalSorter(needs).prepare()
            except CycleError as error:
                circle = [fields[name] for name in error.args[1]]
                culprit = next((each for each in circle if each in self._gates.helpers), circle[0])
                culprit.data.pop("when", None)
                leave_unknown(culprit, "its expression depends on itself", self._notes)
                continue
            ordered: dict[str, None] = {}
            while len(ordered) < len(needs):
                ordered[next(n for n in needs if n not in ordered and ordered.keys() >= set(needs[n]))] = None
            return list(ordered)

    def _spread_unknowns(self) -> None:
        """What reads an item that could not be calculated has no value either."""
        fields = {each.name: each for each in self._all()}
        for each in map(fields.__getitem__, self._in_order(fields)):
            if lost := [fields[n] for n in each.data.get("reads", ()) if n in fields and fields[n].has_failed]:
                leave_unknown(each, f"it reads {lost[0].link_id}, which has none", self._notes)

    def _needs(self, each: Field, fields: dict[str, Field]) -> list[str]:
        reads = each.data.get("reads", [])
        conditions = [each.data.get("derive"), each.data.get("when")]
        conditions += [part for name in reads if name in fields for part in self._gates.of(fields[name])]
        return [*reads, *(name for text in conditions if text for name in parse_condition(text).names())]

    def _item(self, each: Field) -> dict[str, Any]:
        keys = each.data.copy()
        is_derived = keys.keys() & {"derive", "fhirpath"}
        if "scale" in keys:
            del keys["values"]
        elif each.values:
            keys["values"] = _system_once(each.values)
        if is_derived or ("scale" in keys and keys["type"] == "choice"):
            keys = {key: value for key, value in keys.items() if key not in ("type", "unit")}
        if each.owner and keys.pop("external", False):
            # No program can give a member's item.
            keys["when"] = "false"
        if keys.get("gives") == "number":
            del keys["gives"]
        if each.role is Role.LIST:
            keys["members"] = self._data(each)
        elif each.repeats:
            outer = {key: keys.pop(key) for key in ("link_id", "stem", "when") if key in keys}
            keys = outer | {"question": keys["question"], "more": say("forms.another"), "members": {each.name: keys}}
        return {key: keys[key] for key in _KEY_ORDER if key in keys} | keys

    def _outline(self) -> dict[str, Any]:
        source, texts = self._source, json.dumps([each.data for each in self._all()])
        named = set(re.findall(r"\w+", texts)) if "%questionnaire" in texts else set()
        named |= set(_READ_PARTS + _READ_AT_THE_TOP) if named & {"descendants", "children"} else set()
        outline: dict[str, Any] = {
            key: source[key] for key in ("url", "version") if source.get("url", "").strip() and key in source
        }
        outline = outline or {"id": source.get("id", "").strip()}
        urls = (url for url in re.findall(r'"url": "([^"]*)"', json.dumps(source)) if url.rpartition("/")[2] in WEIGHTS)
        outline["weights"] = "" if (url := next(urls, "")) == ORDINAL_VALUE else url
        outline["fhir"] = _kept(source, named, _READ_AT_THE_TOP)
        outline["items"] = self._entries(self._root, named)
        return {key: value for key, value in outline.items() if value}

    def _entries(self, parent: Field, named: set[str]) -> list[Any]:
        return [entry for each in parent.children if (entry := self._entry(each, named))]

    def _entry(self, each: Field, named: set[str]) -> Any:
        inside, text = self._entries(each, named), each.text if each.role is Role.SHOWN else each.source.get("text", "")
        is_item = bool(each.name)
        if not (is_item or inside or each.role is Role.SHOWN):
            return None
        entry: dict[str, Any] = {"item": each.name} if is_item else {"link_id": each.link_id}
        if each.type != _usual_type(each):
            entry["type"] = each.type
        if escaped(text) != (each.data.get("question") or escaped(each.data.get("label", ""))):
            entry["text"] = text if text.strip() else None
        entry |= each.entry
        if each.source.get("required") and each.role is not Role.SHOWN:
            entry["required"] = True
        own = named | ({"answerOption"} if "fhirpath" in each.data else set())
        entry |= {
            key: value for key, value in (("fhir", _kept(each.source, own, _READ_PARTS)), ("items", inside)) if value
        }
        return each.name if len(entry) == 1 and is_item else entry


def _usual_type(each: Field) -> str:
    """The FHIR type that the plan's outline takes an entry to have, unless it says otherwise."""
    if "derive" in each.data:
        return "decimal"
    kind: str = each.data.get("type", GROUP) if each.name and not each.repeats else GROUP
    return "open-choice" if each.data.get("open") else _USUAL_TYPES.get(kind, kind)


def _only_alone(each: Field, words: str) -> dict[str, str]:
    test = f"{among(each, each.name, [words])} and count({each.name}) > 1"
    return {"when": test, "say": say("forms.exclusive", option=escaped(words))}


def _kept(source: Element, named: set[str], keys: tuple[str, ...]) -> str:
    """An item's own expressions are not for others to read."""
    parts = {key: source[key] for key in keys if key in named and key in source}
    if "extension" in parts:
        parts["extension"] = [each for each in parts["extension"] if "valueExpression" not in each]
    parts = {key: part for key, part in parts.items() if part}
    return json.dumps(parts, ensure_ascii=False) if parts else ""


def _system_once(values: dict[str, dict[str, Any]]) -> dict[str, Any]:
    written, system = {}, ""
    for words, option in values.items():
        written[words] = {key: value for key, value in option.items() if key != "system"}
        if "code" in option and option.get("system", "") != system:
            written[words]["system"] = (system := option.get("system", "")) or None
    return written
