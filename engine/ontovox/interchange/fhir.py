"""FHIR R4: the answers as a QuestionnaireResponse, and the parts that other resources share."""

import re
from collections.abc import Mapping
from html import escape
from typing import Any

from ontovox.interchange import words
from ontovox.interchange.document import COMPLETED, IN_PROGRESS, Description, Document, saved_at
from ontovox.meaning import Facts, Value
from ontovox.plan.forms.response import LARGEST_INTEGER, UCUM, UNKNOWN
from ontovox.plan.items import ItemType
from ontovox.plan.kinship import FEMALE, MALE
from ontovox.plan.members import SEX

Element = dict[str, Any]

SNOMED = "http://snomed.info/sct"
GENDER = "http://hl7.org/fhir/administrative-gender"

_UCUM_SPELLINGS = {
    **dict.fromkeys(("kg", "g", "mg", "cm", "m", "mm", "km", "mmol/L", "mmol/mol", "mg/dL", "L/min"), ()),
    "%": ("percent",),
    "[lb_av]": ("lb",),
    "[stone_av]": ("stone",),
    "[in_i]": ("inch",),
    "[ft_i]": ("foot",),
    "Cel": ("celsius", "°C"),
    "[degF]": ("fahrenheit", "°F"),
    "mm[Hg]": ("mmHg",),
    "/min": ("bpm", "beats per minute", "breaths per minute"),
    "kg/m2": ("kg/m²",),
    "a": ("year", "years"),
    "d": ("day", "days"),
}
UCUM_CODES = {unit: code for code, units in _UCUM_SPELLINGS.items() for unit in (code, *units)}
_SYSTEMS = {"http://snomed.info/id": SNOMED}
"""Where FHIR's name for a code system is not the namespace of its concepts."""
_LATERALITY = {"left": "7771000", "right": "24028007", "both": "51440002"}
REMARKS = {"unread": words.UNREAD, "disputed": words.DISPUTED, "alerts": "Alerts"}
RESULTS = ("outcome", "reason", "missing", "advice")
_MEMBER_SEX: Description = {"label": SEX, "type": "choice"}


def questionnaire_response(document: Document) -> Element:
    if "form" in document:
        return _response_to_form(document)
    items = _items(document["items"], document["facts"], "", document["open_lists"])
    return present(
        resourceType="QuestionnaireResponse",
        status=document["status"],
        subject=patient(document),
        authored=instant(document),
        item=items + _result(document) + _remarks(document),
    )


def _response_to_form(document: Document) -> Element:
    """It has only the Questionnaire's own items, so whatever else a reader must know is in its narrative."""
    form, besides = document["form"], [*_remarks(document), *(p for each in _result(document) for p in each["item"])]
    told = [
        f"{each['text']}: {answer.get('valueString') or answer['valueCoding']['display']}"
        for each in besides
        for answer in each["answer"]
    ]
    lines = "".join(f"<p>{escape(line)}</p>" for line in form["remarks"] + told)
    return present(
        resourceType="QuestionnaireResponse",
        text=lines and {"status": "additional", "div": f'<div xmlns="http://www.w3.org/1999/xhtml">{lines}</div>'},
        questionnaire=form["questionnaire"],
        status=IN_PROGRESS if form["lacks_required"] and document["status"] == COMPLETED else document["status"],
        subject=patient(document),
        authored=instant(document),
        item=form["item"],
    )


def present(**fields: Any) -> Element:
    """FHIR allows no empty values."""
    return {name: value for name, value in fields.items() if value not in (None, "", [], {})}


def well_formed(value: Any, name: str = "") -> Any:
    """A copy with no blank or illegal text, which a plan or a reply may hold."""
    if isinstance(value, dict):
        return present(**{key: well_formed(part, key) for key, part in value.items()})
    if isinstance(value, list):
        return [kept for part in value if (kept := well_formed(part))]
    if isinstance(value, str):
        text = words.legible(value)
        return " ".join(text.split()) if name == "code" or text.isspace() else text
    return value


def quantity(value: Value, unit: str) -> Element:
    code = UCUM_CODES.get(unit)
    return present(value=value, unit=unit, system=code and UCUM, code=code)


def instant(document: Document) -> str:
    return saved_at(document).isoformat(timespec="seconds")


def patient(document: Document) -> Element:
    identifier = document["facts"].get("patient")
    return present(
        type="Patient",
        identifier=present(value=None if identifier is None else str(identifier)),
        display=f"Subject of the interview: {document['title']}",
    )


def concept_coding(iri: str, display: str = "") -> Element:
    """An IRI is split into its namespace and its local name."""
    if parts := re.fullmatch(r"([a-z][a-z0-9+.-]*:\S+)[#/:]([^\s#/:]+)", iri):
        return present(system=_SYSTEMS.get(parts[1], parts[1]), code=parts[2], display=display)
    return present(code=iri, display=display)


def _items(items: Mapping[str, Description], facts: Facts, prefix: str, open_lists: list[str]) -> list[Element]:
    """A finding's details are items under its answer."""
    elements: dict[str, Element] = {}
    for name, item in ({**items, SEX: items.get(SEX, _MEMBER_SEX)} if SEX in facts else items).items():
        if item.get("of_life") and name not in facts:
            continue
        link, value = item.get("link_id", prefix + name), facts.get(name)
        element = present(linkId=link, text=words.label(item))
        if name in facts and (value is None or (value == [] and name in open_lists)):
            element |= UNKNOWN
        elif name in facts and "members" in item:
            parts: list[Element] = [
                {"linkId": f"{link}:member", "item": _items(item["members"], member, f"{link}.", [])}
                for member in facts[name]
            ]
            if name in open_lists:
                parts.append({"linkId": f"{link}:more", "text": "whether there are others"} | UNKNOWN)
            element["answer"] = [present(valueBoolean=bool(value), item=parts)]
        elif name in facts and item["type"] == ItemType.MULTIPLE:
            element["answer"] = [answer_to(link, item, chosen) for chosen in value or ["none"]]
        elif name in facts:
            element["answer"] = [answer_to(link, item, value)]
        if answers := elements.get(item.get("detail_of", ""), {}).get("answer"):
            answers[0].setdefault("item", []).append(element)
        else:
            elements[name] = element
    return list(elements.values())


def answer_to(link: str, item: Description, value: Value) -> Element:
    if isinstance(value, bool):
        return {"valueBoolean": value}
    if isinstance(value, list):
        # An answer cannot be a Range in R4, so its ends are given as items under it.
        ends = [
            {"linkId": f"{link}:{name}", "answer": [answer_to(link, item, end)]}
            for name, end in zip(("low", "high"), value, strict=True)
            if end is not None
        ]
        return {"valueString": words.answer(item, value), "item": ends}
    if isinstance(value, str):
        if coding := item.get("values", {}).get(value, {}).get("coding"):
            return {"valueCoding": coding}
        if link.rpartition(".")[2] == SEX and value in (FEMALE, MALE):
            return {"valueCoding": {"system": GENDER, "code": value}}
        if item.get("detail") == "side" and value in _LATERALITY:
            return {"valueCoding": {"system": SNOMED, "code": _LATERALITY[value], "display": value}}
        if concept := item.get("values", {}).get(value, {}).get("concept"):
            return {"valueCoding": concept_coding(concept, words.answer(item, value))}
        return {"valueDate" if item["type"] == ItemType.DATE else "valueString": value}
    if unit := item.get("unit"):
        return {"valueQuantity": quantity(value, unit)}
    is_integer = item["type"] != "number" and value % 1 == 0 and abs(value) <= LARGEST_INTEGER
    return {"valueInteger": int(value)} if is_integer else {"valueDecimal": value}


def _remarks(document: Document) -> list[Element]:
    """What a reader must know beside the answers. R4 has no mark for an answer that is disputed."""
    labels = {name: words.label(item) for name, item in document["items"].items()}
    remarks = {
        "unread": [said["words"] for said in document.get("unread", ())],
        "disputed": [labels.get(name, name) for name in document.get("disputed", ())],
        "alerts": [words.alert(alert) for alert in document.get("alerts", ())],
    }
    return [
        {"linkId": f"plan:{name}", "text": REMARKS[name], "answer": [{"valueString": text} for text in texts]}
        for name, texts in remarks.items()
        if texts
    ]


def _result(document: Document) -> list[Element]:
    result = document["result"]
    texts = {
        "reason": [f"{because} ({source})" if source else because for because, source in words.reasons(document)],
        "missing": result["missing"],
        "advice": result["advice"],
    }
    answers = {name: [{"valueString": text} for text in own] for name, own in texts.items()}
    if result["outcome"]:
        several = isinstance(result["outcome"], list)
        codings = [
            {"code": name, "display": words.candidate(document, name) if several else words.outcome(document)}
            for name in words.chosen(document)
        ]
        answers = {"outcome": [{"valueCoding": coding} for coding in codings]} | answers
    parts = [{"linkId": f"plan:{name}", "text": name, "answer": own} for name, own in answers.items() if own]
    return [{"linkId": "plan:result", "text": "Concluded by the plan, not answered", "item": parts}] if parts else []
