"""The formats that a dialogue can be exported in."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from ontovox.api import Dialogue
from ontovox.errors import OntovoxError, Place, unknown
from ontovox.interchange.canrisk import canrisk
from ontovox.interchange.document import Document, saved
from ontovox.interchange.family import family_item, read_family
from ontovox.interchange.fhir import questionnaire_response, well_formed
from ontovox.interchange.fhir_family import family_bundle
from ontovox.interchange.letter import has_decision, letter
from ontovox.interchange.pedigree import pedigree
from ontovox.interchange.reader import checked
from ontovox.interchange.summary import summary
from ontovox.interchange.words import floor

_LONGEST_INDENTED = 5_000_000
"""Indenting takes many times the time and memory, and nobody reads a longer file."""


class Format(NamedTuple):
    title: str
    media_type: str
    suffix: str
    needs_family: bool = False


class Exported(NamedTuple):
    text: str
    notes: Sequence[str] = ()
    """What the format could not hold, for whoever uses the file."""


FORMATS = {
    "json": Format("Saved dialogue", "application/json", ".json"),
    "fhir": Format("FHIR QuestionnaireResponse", "application/fhir+json", ".fhir.json"),
    "html": Format("Summary", "text/html", ".html"),
    "letter": Format("Letter", "text/html", ".letter.html"),
    "pedigree": Format("Pedigree", "image/svg+xml", ".svg", needs_family=True),
    "fhir-family": Format("FHIR FamilyMemberHistory", "application/fhir+json", ".fhir-family.json", needs_family=True),
    "canrisk": Format("CanRisk 4", "text/plain", ".canrisk", needs_family=True),
}


def export(
    dialogue_or_document: Dialogue | Document,
    format: str,
    birth_years: Mapping[str, int] | None = None,
    details: Mapping[str, str | int] | None = None,
) -> str:
    """`birth_years` is like {"self": 1980, "aunt2": 1951}.

    CanRisk's `details` are like {"aunt2.side": "paternal"}, and a letter's like {"patient.born": "1974-03-14"}.
    """
    return export_with_notes(dialogue_or_document, format, birth_years, details).text


def export_with_notes(
    dialogue_or_document: Dialogue | Document,
    format: str,
    birth_years: Mapping[str, int] | None = None,
    details: Mapping[str, str | int] | None = None,
) -> Exported:
    if not isinstance(format, str) or format not in FORMATS:
        raise OntovoxError(unknown("format", format, FORMATS))
    if not all(isinstance(given or {}, Mapping) for given in (birth_years, details)):
        raise OntovoxError("give birth years and details as mappings from name to value")
    if details and format not in ("canrisk", "letter"):
        raise OntovoxError(
            "details are taken only by the canrisk and letter formats; the others hold just what was said"
        )
    document = _document(dialogue_or_document)
    if format in ("json", "fhir"):
        return _as_json(document if format == "json" else well_formed(questionnaire_response(document)))
    if format == "letter":
        text, notes = letter(document, details or {})
        return Exported(text, notes + ["A letter has no birth years; give patient.born."] * bool(birth_years))
    if format == "html":
        return Exported(summary(document, read_family(document, birth_years or {}) if family_item(document) else None))
    family = read_family(document, birth_years or {})
    if format == "canrisk":
        return Exported(*canrisk(family, details or {}))
    return Exported(pedigree(family)) if format == "pedigree" else _as_json(well_formed(family_bundle(family)))


def formats_for(dialogue_or_document: Dialogue | Document) -> list[str]:
    document = _document(dialogue_or_document)
    has_family = family_item(document)
    fitting = (name for name, format in FORMATS.items() if has_family or not format.needs_family)
    return [name for name in fitting if name != "letter" or has_decision(document)]


def format_of(path: Path) -> str:
    """The format that a file's name stands for."""
    fitting = [name for name, format in FORMATS.items() if path.name.lower().endswith(format.suffix)]
    if not fitting:
        suffixes = ", ".join(format.suffix for format in FORMATS.values())
        raise OntovoxError(f"the name does not say which format; end it with one of {suffixes}", Place(path))
    return max(fitting, key=lambda name: len(FORMATS[name].suffix))


def _document(source: Dialogue | Document) -> Document:
    if isinstance(source, Dialogue):
        return saved(source)
    document = checked(source)
    return document | {"result": document["result"] | {"at_least": floor(document)}}


def _as_json(value: object) -> Exported:
    text = json.dumps(value)
    return Exported((json.dumps(value, indent=2) if len(text) < _LONGEST_INDENTED else text) + "\n")
