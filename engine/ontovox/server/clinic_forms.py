"""The patient's form. Each field is posted with what it `was`, so that a save changes only what was edited."""

from typing import Any

from starlette.datastructures import ImmutableMultiDict

from ontovox.errors import OntovoxError
from ontovox.store.clinic import Clinic
from ontovox.store.clinic_readings import in_words
from ontovox.store.clinic_rows import Json
from ontovox.store.clinic_rules import record_items

Fields = ImmutableMultiDict[str, str]
ITEM, WAS, DOMAIN = "record.", "was.", "domain"


def texts_of(clinic: Clinic, patient: Json) -> dict[str, str]:
    """The domains are one text, a line each."""
    texts = {"name": patient["name"], "phone": patient["phone"] or "", DOMAIN: _lines(patient["domains"])}
    items = record_items(domain.model for domain in clinic.domains.values())
    for name, value in patient["record"].items():
        unit = patient["units"].get(name)
        texts[ITEM + name] = in_words(value) + (
            f" {unit}" if unit and name in items and unit != items[name].unit else ""
        )
    return texts


def filled(held: dict[str, str], edits: dict[str, str]) -> Fields:
    texts = held | edits
    ticked = [(DOMAIN, name) for name in texts.pop(DOMAIN).splitlines()]
    return Fields([*texts.items(), *ticked, *((WAS + name, text) for name, text in held.items())])


def edits_in(fields: Fields) -> dict[str, str]:
    texts = {name: text.strip() for name, text in fields.items() if name in ("name", "phone") or name.startswith(ITEM)}
    texts[DOMAIN] = _lines(fields.getlist(DOMAIN))
    return {name: text for name, text in texts.items() if text != _was(fields, name)}


def overtaken(fields: Fields, held: dict[str, str]) -> list[str]:
    """The edited fields that someone else has meanwhile given another value."""
    return [name for name, text in edits_in(fields).items() if held.get(name, "") not in (text, _was(fields, name))]


def arguments(edits: dict[str, str]) -> dict[str, Any]:
    """For `Clinic.enrol` or `Clinic.change`."""
    given: dict[str, Any] = {name: edits[name] for name in ("name", "phone") if name in edits}
    if DOMAIN in edits:
        if not edits[DOMAIN]:
            raise OntovoxError("tick at least one service. To end them all, use Discharge on the patient's page")
        given["domains"] = edits[DOMAIN].splitlines()
    return given | {"record": {name.removeprefix(ITEM): text for name, text in edits.items() if name.startswith(ITEM)}}


def _was(fields: Fields, name: str) -> str:
    return _lines(fields.get(WAS + name, "").splitlines())


def _lines(names: list[str]) -> str:
    return "\n".join(sorted(names))
