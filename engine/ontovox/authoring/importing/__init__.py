"""Writes a plan, and a script that tests it, from a FHIR R4 Questionnaire."""

import os
import re
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from ontovox.api import load
from ontovox.authoring.importing.drafting import Draft
from ontovox.authoring.importing.fields import Note
from ontovox.authoring.importing.plan_text import plan_text
from ontovox.authoring.importing.source import read_questionnaire
from ontovox.authoring.importing.starter import starter_script
from ontovox.errors import OntovoxError, Place, located
from ontovox.files import YAML_SUFFIXES, file_errors
from ontovox.files.writing import write_files

__all__ = ["Imported", "Note", "import_questionnaire"]


class Imported(NamedTuple):
    plan: Path
    script: Path
    notes: list[Note]


def import_questionnaire(file: str | os.PathLike[str], out: str | os.PathLike[str], force: bool = False) -> Imported:
    """The script goes beside the plan. Neither is written unless the plan loads."""
    source, plan = Path(file), Path(out)
    if plan.suffix.lower() not in YAML_SUFFIXES:
        raise OntovoxError("a plan's name ends in .yaml", Place(plan))
    script = plan.with_suffix(".dialogue")
    for path in (path for path in (plan, script) if os.path.lexists(path)):
        if not force or os.path.realpath(path) == os.path.realpath(source):
            raise OntovoxError("the file exists; choose another name" + ", or add --force" * (not force), Place(path))
    with located(Place(source)):
        name = re.sub(r"[^\w.-]+", "-", plan.stem)
        keys, notes = Draft(read_questionnaire(source)).plan(name)
    text = plan_text(keys, notes)
    with TemporaryDirectory() as folder:
        (trial := Path(folder) / "plan.yaml").write_text(text, encoding="utf-8")
        try:
            steps = starter_script(load(trial), plan.name)
        except OntovoxError as error:
            raise OntovoxError(f"cannot be made into a plan: {error.cause}", Place(source)) from error
    with file_errors(plan.parent):
        plan.parent.mkdir(parents=True, exist_ok=True)
    write_files({plan: text.encode(), script: steps.encode()}, replace=force)
    return Imported(plan, script, notes)
