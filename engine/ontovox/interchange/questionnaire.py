"""A plan as the FHIR Questionnaire that its responses answer."""

import json
import math
from collections.abc import Mapping
from datetime import date

from ontovox.api import Domain
from ontovox.errors import OntovoxError
from ontovox.interchange.document import Description, described
from ontovox.interchange.fhir import REMARKS, RESULTS, UCUM_CODES, answer_to, present, well_formed
from ontovox.interchange.formats import Exported
from ontovox.interchange.questionnaire_rules import Rules
from ontovox.meaning import Value
from ontovox.plan.condition_advice import DATE, NUMBER, TRUTH
from ontovox.plan.conditions import Expression, Name
from ontovox.plan.forms.outline import DISPLAY, GROUP, Element, Entry, Outline, usual_type
from ontovox.plan.forms.response import UCUM, answer
from ontovox.plan.gates import gates
from ontovox.plan.items import Item, ItemType
from ontovox.plan.members import SEX
from ontovox.plan.model import Action, Enquiry
from ontovox.plan.references import derived_kinds
from ontovox.plan.templates import escaped, filled
from ontovox.prompts.phrasing import capitalised
from ontovox.prompts.wording import Wording

_FHIR = "http://hl7.org/fhir/StructureDefinition/"
_NOT_ASKED = {"readOnly": True, "extension": [{"url": f"{_FHIR}questionnaire-hidden", "valueBoolean": True}]}
_DERIVED_TYPES = {NUMBER: "decimal", TRUTH: "boolean", DATE: "date"}


def questionnaire(domain: Domain) -> Exported:
    """The notes name what a Questionnaire cannot hold."""
    writer = _Writer(domain)
    return Exported(json.dumps(well_formed(writer.resource()), indent=2) + "\n", writer.notes)


class _Writer:
    def __init__(self, domain: Domain) -> None:
        self._model, self._plan = domain.model, domain.model.plan
        self._gates = gates(self._plan.items, self._plan.tasks)
        self._questions, self._kinds = Wording(self._model).questions, derived_kinds(self._plan)
        self._asked = {name for task in self._plan.tasks.values() if isinstance(task, Enquiry) for name in task.asked}
        self._described: dict[str, Description] = {}
        self._outline = self._plan.form.outline if self._plan.form else self._usual_outline()
        self.notes = [f"{each.name}: a Questionnaire has no decisions" for each in self._plan.decisions()]

    def resource(self) -> Element:
        outline = self._outline
        head = {"resourceType": "Questionnaire", "id": outline.id, "url": outline.url, "version": outline.version}
        items = self._elements(outline.entries, self._rules(self._plan.items))
        return head | {"title": self._plan.title, "status": "active"} | outline.fhir | {"item": items}

    def _usual_outline(self) -> Outline:
        """The shape that `fhir.py` gives the responses of a plan with no Questionnaire of its own."""
        texts = [_unasked(f"plan:{name}", "string", repeats=True) for name in REMARKS]
        results = tuple(_unasked(f"plan:{n}", "choice" if n == "outcome" else "string", repeats=True) for n in RESULTS)
        entries = self._usual_entries(self._plan.items, described(self._model), "")
        return Outline((*entries, _unasked("plan:result", GROUP)._replace(entries=results), *texts))

    def _usual_entries(self, items: Mapping[str, Item], told: Mapping[str, Description], prefix: str) -> list[Entry]:
        entries: dict[str, Entry] = {}
        for name, description in told.items():
            link = description.get("link_id", prefix + name)
            if name not in items:
                entries[name] = _unasked(
                    link, {"integer": "integer", "boolean": "boolean"}.get(description["type"], "string")
                )
                continue
            self._described[link], item = description, items[name]
            entry = Entry(link, self._usual_type(item), self._text(item), item, unit=UCUM_CODES.get(item.unit, ""))
            if item.members:
                inside = self._usual_entries(item.members, description["members"], f"{link}.")
                inside += [_unasked(f"{link}.{SEX}", "choice")] * (item.is_family and SEX not in item.members)
                member = Entry(f"{link}:member", GROUP, self._model.label(item.path), item, entries=tuple(inside))
                entry = entry._replace(type="boolean", entries=(member, _unasked(f"{link}:more", "boolean")))
            elif entry.type in ("integer", "decimal", "quantity"):
                entry = entry._replace(entries=tuple(_unasked(f"{link}:{end}", entry.type) for end in ("low", "high")))
            if finding := entries.get(item.detail_of):
                entries[item.detail_of] = finding._replace(entries=(*finding.entries, entry))
            else:
                entries[name] = entry
        return list(entries.values())

    def _usual_type(self, item: Item) -> str:
        kind = _DERIVED_TYPES.get(self._kinds.get(item.name, ""), "string") if item.derive else usual_type(item)
        if item.type is ItemType.QUANTITY:
            return "string"
        return "quantity" if item.unit else "choice" if item.values and kind == "string" else kind

    def _text(self, item: Item) -> str:
        is_worded = item.path in self._asked and not item.members
        text = self._questions.plain(item.path) if is_worded else item.question or self._model.label(item.path)
        return capitalised(filled(text, lambda name: name.replace("_", " ")))

    def _rules(self, items: Mapping[str, Item]) -> Rules:
        placed = (entry for entry in self._outline.walk() if entry.item and entry.item.name in items)
        entries = {e.item.name: e for e in placed if e.item and items[e.item.name].path == e.item.path}
        return Rules(items, entries, self._answer)

    def _answer(self, entry: Entry, value: Value) -> Element | None:
        assert entry.item
        if entry.link_id in self._described:
            return answer_to(entry.link_id, self._described[entry.link_id], value)
        return answer(entry, entry.item, value, self._outline.weights)

    def _elements(self, entries: tuple[Entry, ...], rules: Rules) -> list[Element]:
        return [self._element(entry, rules) for entry in entries]

    def _element(self, entry: Entry, rules: Rules) -> Element:
        item = entry.item and self._model.all_items[entry.item.path]
        element = present(linkId=entry.link_id, text=entry.text, type=entry.type, required=entry.required or None)
        parts = [self._enabling(entry, rules), entry.fhir]
        if item and item.members and (entry.type == GROUP or self._plan.form):
            parts.append({"repeats": True})
            parts += (
                [] if entry.type == GROUP else [self._answering(entry._replace(item=next(iter(item.members.values()))))]
            )
            rules = self._rules(item.members)
        elif item:
            parts = [self._answering(entry._replace(item=item)), self._source(entry, item, rules), *parts]
        found = [each for part in parts for each in part.get("extension", ())]
        for part in parts:
            element |= part
        return element | {"extension": found, "item": self._elements(entry.entries, rules)}

    def _enabling(self, entry: Entry, rules: Rules) -> Element:
        gate: Expression | None = self._gates.get(entry.item.path) if entry.item else None
        if entry.item and (finding := entry.item.detail_of):
            gate = Name(finding)
        elif entry.item and entry.type == GROUP and not self._plan.form:
            return {
                "enableWhen": [
                    {"question": entry.link_id.removesuffix(":member"), "operator": "=", "answerBoolean": True}
                ]
            }
        elif entry.type == DISPLAY:
            saying = (t for t in self._plan.tasks.values() if isinstance(t, Action) and t.say == escaped(entry.text))
            gate = next((task.when.expression for task in saying if task.when), None)
        try:
            return rules.enabling(gate) if gate else {}
        except OntovoxError as error:
            self.notes.append(f"{entry.link_id}: always asked, since {error.cause}")
            return {}

    def _source(self, entry: Entry, item: Item, rules: Rules) -> Element:
        """Where its value comes from, if it is not asked."""
        if item.derive:
            try:
                return {"readOnly": True, "extension": rules.extensions("calculatedExpression", item.derive.expression)}
            except OntovoxError as error:
                self.notes.append(f"{entry.link_id}: not calculated, since {error.cause}")
        elif item.path in self._asked or ("." in item.path and not item.detail_of):
            return {}
        initial = None if item.default is None else self._answer(entry, item.default)
        return {"readOnly": True, "initial": [initial] if initial else []}

    def _answering(self, entry: Entry) -> Element:
        item = entry.item
        assert item
        is_several = item.type is ItemType.MULTIPLE
        options = []
        for value in (*item.values, *["none"] * (is_several and not self._plan.form)):
            score = item.options[value].score if value in item.options else None
            weight = [] if score is None else [{"url": self._outline.weights, "valueDecimal": score}]
            options.append((self._answer(entry, value) or {}) | {"extension": weight})
        code = entry.unit or UCUM_CODES.get(item.unit)
        unit = "questionnaire-unitOption" if entry.type == "quantity" else "questionnaire-unit"
        units = [
            present(system=code and UCUM, code=code, display=item.unit),
            *({"display": u} for u in item.usual_units),
        ]
        found = [{"url": _FHIR + unit, "valueCoding": coding} for coding in units if coding]
        return present(repeats=is_several or None, answerOption=options, extension=found + _limits(item))


def _unasked(link_id: str, kind: str, repeats: bool = False) -> Entry:
    return Entry(link_id, kind, fhir=_NOT_ASKED | present(repeats=repeats or None))


def _limits(item: Item) -> list[Element]:
    if not (item.is_numeric or item.type is ItemType.DATE):
        return []
    key = {ItemType.DATE: "valueDate", ItemType.INTEGER: "valueInteger"}.get(item.type, "valueDecimal")
    return [
        {"url": _FHIR + name, key: date.fromordinal(int(end)).isoformat() if key == "valueDate" else end}
        for name, end, moves in zip(("minValue", "maxValue"), item.range, item.ends_today, strict=True)
        if math.isfinite(end) and not moves
    ]
