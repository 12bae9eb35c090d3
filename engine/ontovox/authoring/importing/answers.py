"""What each question takes for an answer: its type, options, unit and limits."""

import re
from collections.abc import Iterator
from itertools import count
from typing import Any

from ontovox.authoring.importing.fields import (
    Field,
    Notes,
    Role,
    extension,
    extensions,
    is_bare_total,
    plain_text,
    rendered,
    value_of,
)
from ontovox.authoring.importing.source import MAX_OPTIONS
from ontovox.interchange.fhir import GENDER, UCUM_CODES
from ontovox.plan.conditions import day_number
from ontovox.plan.forms.outline import OPTION_TYPES, Element
from ontovox.plan.item_reader import MAX_NESTING
from ontovox.plan.items import LARGEST_NUMBER
from ontovox.plan.units import convert

WEIGHTS = ("ordinalValue", "itemWeight", "questionnaire-ordinalValue", "valueset-ordinalValue")
PLAN_TYPES = {"boolean": "boolean", "decimal": "number", "integer": "integer", "date": "date", "dateTime": "date"}
GENDERS = ("male", "female", "other", "unknown")

_YES_NO = "http://terminology.hl7.org/CodeSystem/v2-0136"
_OF_FHIR_ITSELF = {
    "http://hl7.org/fhir/ValueSet/yesnodontknow": [
        (_YES_NO, "Y", "Yes"),
        (_YES_NO, "N", "No"),
        ("http://terminology.hl7.org/CodeSystem/data-absent-reason", "asked-unknown", "Don't know"),
    ],
    "http://hl7.org/fhir/ValueSet/administrative-gender": [(GENDER, code, code.title()) for code in GENDERS],
}
_UNIT_NAMES = {code: unit for unit, code in reversed(UCUM_CODES.items()) if unit != code or code not in UCUM_CODES}
_UNIT_NAMES |= {
    "a": "years",
    "mo": "months",
    "wk": "weeks",
    "d": "days",
    "h": "hours",
    "min": "minutes",
    "s": "seconds",
}
_UNIT_NAMES |= {"%": "%", "kg/m2": "kg/m2", "/min": "per minute", "[oz_av]": "ounce"}
_LONGEST_OPTION = 500
_FAR = LARGEST_NUMBER // 10**6
"""The other end of a range that has only one."""


def describe_answer(each: Field, notes: Notes) -> None:
    """Fills in the field's `data` and `entry`."""
    options = _options(each, notes) if each.role is not Role.CALCULATED else {}
    if options:
        # A lone option is a box that can be left empty.
        is_several = each.repeats or (len(options) == 1 and each.type != "open-choice")
        each.data |= {"type": "multiple" if is_several else "choice", "values": options}
        each.data |= {"open": True} if each.type == "open-choice" else {}
        each.repeats = False
        _add_exclusive(each, notes)
    else:
        each.data["type"] = PLAN_TYPES.get(each.type, "text")
        _add_unit(each, notes)
        _add_range(each, notes)
    if each.repeats and (len(each.owners) >= MAX_NESTING or any(child.name for child in each.walk())):
        each.repeats = False
        notes.add(each, "it repeats, but is asked once")
    if each.role is Role.ASKED and each.type in ("dateTime", "time"):
        kept = (
            "only the date is asked"
            if each.type == "dateTime"
            else "taken as text, and sent if it is like 14:30 or 2 pm"
        )
        notes.add(each, kept)
    _add_initial(each, notes)


def _add_exclusive(each: Field, notes: Notes) -> None:
    alone = (one for one in each.source.get("answerOption", ()) if extension(one, "questionnaire-optionExclusive"))
    options = list(filter(None, (option_for(each, value_of(option)) for option in alone)))
    if options and each.owner:
        notes.add(each, "optionExclusive is not applied in a group that repeats")
    else:
        each.exclusive = options


def _options(each: Field, notes: Notes) -> dict[str, dict[str, Any]]:
    listed = each.source.get("answerOption") or _from_value_set(each, notes)
    if len(listed) > MAX_OPTIONS:
        notes.add(each, f"more than the limit of {MAX_OPTIONS:,} options, so the answer is kept as text")
        return {}
    options: dict[str, dict[str, Any]] = {}
    taken: set[str] = set()
    for words, option in filter(None, (_option(each, source, notes) for source in listed)):
        if option.get("code") and options.get(words) == option:
            continue
        original = option.pop("display")
        unique = next(own for n in count(1) if (own := f"{words} ({n})" if n > 1 else words).casefold() not in taken)
        if unique != words:
            notes.add(each, f"two options have the same words, so the later is {unique!r}")
        taken.add(unique.casefold())
        options[unique] = option | ({} if original == unique else {"display": original or None})
    if not options and "choice" in each.type and "answerValueSet" not in each.source:
        notes.add(each, "it lists no options, so the answer is kept as text")
    return options


def _option(each: Field, source: Element, notes: Notes) -> tuple[str, dict[str, Any]] | None:
    coding, value = source.get("valueCoding", {}), value_of(source)
    if isinstance(value, dict):
        original, words = value.get("display", ""), rendered(value, "display") or plain_text(coding.get("code", ""))
    else:
        original = words = "" if value is None else str(value)
        words = rendered(source, "valueString") or plain_text(words)
    if not words or "valueReference" in source:
        notes.add(each, "an option that is empty or a reference is left out")
        return None
    kind = next(key for key in source if key.startswith("value"))[5:].lower()
    if kind in OPTION_TYPES[1:] and not coding.get("code", "").strip():
        each.entry["options"] = kind
    score = next((s for s in (extension(holder, *WEIGHTS) for holder in (source, coding)) if s is not None), None)
    option = {"score": score} if type(score) in (int, float) else {}
    option |= {
        key: coding[key].strip() for key in ("code", "system") if coding.get(key, "").strip() and "code" in coding
    }
    words = re.sub(r"^-{2,} (?=\w)", "", words)  # LForms indents the kinds of an option like this.
    # YAML gives `<<` a meaning of its own, and limits the length of a key.
    return "(<<)" if words == "<<" else words[:_LONGEST_OPTION].strip(), option | {"display": original.strip()}


def _from_value_set(each: Field, notes: Notes) -> list[Element]:
    if not (name := each.source.get("answerValueSet", "")):
        return []
    contained, url = each.lineage()[-1].source.get("contained", ()), name.partition("|")[0]
    for resource in contained:
        is_named = url in (f"#{resource.get('id')}", resource.get("url"), resource.get("id"))
        if is_named and (codings := _members(resource, contained)):
            return [{"valueCoding": coding} for coding in codings]
    if url in _OF_FHIR_ITSELF:
        notes.add(each, f"the value set {url} is not in the file, so its options are those that FHIR R4 gives it")
        return [{"valueCoding": {"system": s, "code": c, "display": d}} for s, c, d in _OF_FHIR_ITSELF[url]]
    notes.add(each, f"the value set {name[:200]} is not listed in the file, so the answer is kept as text")
    return []


def _members(value_set: Element, contained: list[Element]) -> list[Element]:
    """Empty unless the file lists them all."""
    if expanded := list(_nested(value_set.get("expansion", {}).get("contains", ()), "contains")):
        return expanded
    compose, found = value_set.get("compose", {}), []
    for part in compose.get("include", ()):
        systems = (each for each in contained if each.get("url", "") == part.get("system") and "concept" in each)
        defined = {c.get("code"): c for each in systems for c in _nested(each["concept"], "concept")}
        if "filter" in part or "valueSet" in part or not (concepts := part.get("concept") or defined.values()):
            return []
        found += [defined.get(c.get("code"), {}) | c | {"system": part.get("system", "")} for c in concepts]
    excluded = {(p.get("system", ""), c.get("code")) for p in compose.get("exclude", ()) for c in p.get("concept", ())}
    return [coding for coding in found if (coding["system"], coding.get("code")) not in excluded]


def _nested(concepts: list[Element], key: str) -> Iterator[Element]:
    for concept in concepts:
        if "code" in concept and not concept.get("abstract"):
            yield concept
        yield from _nested(concept.get(key, ()), key)


def unit_name(coding: Element) -> str:
    code = coding.get("code", "")
    return _UNIT_NAMES.get(code) or plain_text(coding.get("display") or coding.get("unit") or code)


def _add_unit(each: Field, notes: Notes) -> None:
    given = map(value_of, extensions(each.source, "questionnaire-unit", "questionnaire-unitOption"))
    units = [unit for unit in given if isinstance(unit, dict) and not unit_name(unit).startswith("{")]
    names = list(filter(None, map(unit_name, units)))
    if each.type == "quantity":
        is_one_measure = names and all(convert(1, name, names[0]) for name in names)
        each.data["type"] = "number" if is_one_measure or each.role is Role.CALCULATED else "quantity"
        if each.data["type"] == "quantity":
            each.data |= {"units": names} if names else {}
            return
        each.entry |= {"unit": units[0]["code"]} if units and units[0].get("code", "").strip() else {}
    if names and each.data["type"] in ("number", "integer"):
        each.data["unit"] = names[0]


def _add_range(each: Field, notes: Notes) -> None:
    ends = [extension(each.source, f"{end}Value", f"sdc-questionnaire-{end}Quantity") for end in ("min", "max")]
    low, high = (end.get("value") if isinstance(end, dict) else end for end in ends)
    given = [end for end in (low, high) if end is not None]
    if not given or each.role is Role.CALCULATED:
        return
    span: list[Any] = []
    if each.data["type"] in ("number", "integer") and all(type(end) in (int, float) for end in given):
        span = [-_FAR if low is None else low, _FAR if high is None else high]
    elif each.data["type"] == "date" and all(day_number(str(end)[:10]) for end in given):
        span = [str(low or "0001-01-01")[:10], str(high or "9999-12-31")[:10]]
    if span and span[0] <= span[1]:
        each.data["range"] = span
    else:
        notes.add(each, "its minValue and maxValue are not applied")


def option_for(each: Field, value: Any) -> str | None:
    """The words of the option that a coding or a plain value stands for."""
    if isinstance(value, dict):
        code, system, display = (value.get(key) for key in ("code", "system", "display"))
        coded = [words for words, option in each.values.items() if code and option.get("code") == code]
        if coded:
            return next((words for words in coded if each.values[words].get("system") == system), coded[0])
        value = display or code
    text = ("yes" if value else "no") if isinstance(value, bool) else plain_text(str(value)).casefold()
    named = (
        words for words, option in each.values.items() if text in (words.casefold(), option.get("code", "").casefold())
    )
    return next(named, None)


def _add_initial(each: Field, notes: Notes) -> None:
    selected = (option for option in each.source.get("answerOption", ()) if option.get("initialSelected"))
    initial = next(map(value_of, [*each.source.get("initial", ()), *selected]), None)
    if each.role is Role.ASKED and initial is not None:
        notes.add(each, "its initial value is not used, since only what the user says is recorded")
    if each.role is not Role.GIVEN:
        return
    each.data["external"] = True
    if (default := _as_default(each, initial)) is not None:
        each.data["default"] = default
    elif is_bare_total(each):
        notes.add(each, "a score with no expression, so it is not asked; give it a `derive`, such as score(a, b)")
    else:
        notes.add(each, "hidden or read-only, so it is not asked; a program may give it through `known`")


def _as_default(each: Field, initial: Any) -> Any:
    kind, (low, high) = each.data["type"], each.data.get("range", (None, None))
    if initial is None or each.owner:
        return None
    if kind == "choice":
        return option_for(each, initial)
    value = initial.get("value") if isinstance(initial, dict) else initial
    fitting = {"boolean": (bool,), "number": (int, float), "integer": (int,), "text": (str,), "date": (str,)}
    if (
        type(value) not in fitting.get(kind, ())
        or not str(value).strip()
        or (kind == "date" and not day_number(str(value)))
    ):
        return None
    return value if low is None or low <= value <= high else None
