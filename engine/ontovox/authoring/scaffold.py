"""Starts a new domain: a plan, an ontology, a script that passes and a table of cases."""

import os
import re
import shutil
from collections.abc import Iterator, Sequence
from importlib.resources import files
from pathlib import Path
from string import Template
from tempfile import TemporaryDirectory

from ontovox.api import Dialogue, load
from ontovox.errors import OntovoxError, Place
from ontovox.files import file_errors
from ontovox.files.writing import write_files
from ontovox.meaning import Move
from ontovox.ontology import Ontology, load_ontology
from ontovox.plan.condition_parser import KEYWORDS
from ontovox.scripts.reader import SUFFIX
from ontovox.scripts.recording import Recorder, quoted
from ontovox.scripts.written import folded

CASES = "cases.csv"
STARTING_CONCEPTS = 3

_NAME = re.compile(r"\w[\w.-]{0,99}")
_SAYABLE = re.compile(r"[A-Za-z][a-z]{2,}( [A-Za-z][a-z]+){0,2}")
_TAKEN = ("id", "expected", "ask_about", "next_step", "advise", *KEYWORDS)


def scaffold(folder: Path, ontology: Path | None = None, concepts: Sequence[str] = ()) -> list[Path]:
    """Write the files, or none if any exists. The domain is named after the folder. The plan comes first."""
    name = Path(os.path.normpath(folder.absolute())).name
    if not _NAME.fullmatch(name):
        raise OntovoxError(f"{name!r} cannot name a domain; use letters, digits, hyphens and underscores")
    if concepts and not ontology:
        raise OntovoxError("--concept names a concept of your own ontology, so give --ontology too")
    with file_errors(folder), TemporaryDirectory() as scratch:
        draft = Path(scratch)
        if ontology:
            names = _draft_over(ontology, concepts, name, draft)
            if (folder / ontology.name).exists() and (folder / ontology.name).samefile(ontology):
                names.remove(ontology.name)
        else:
            templates = {f"{name}.yaml": "plan.yaml", f"{name}.owl": "ontology.owl", name + SUFFIX: "script.dialogue"}
            names = [
                _fill(template, draft / file, name=name) for file, template in (templates | {CASES: CASES}).items()
            ]
        return _deliver(draft, folder, names)


def _fill(template: str, path: Path, **values: str) -> str:
    text = (files("ontovox.authoring") / "templates" / template).read_text(encoding="utf-8")
    path.write_text(Template(text).substitute(values), encoding="utf-8")
    return path.name


def _deliver(draft: Path, folder: Path, names: list[str]) -> list[Path]:
    paths = [folder / name for name in names]
    for path in paths:
        if os.path.lexists(path):
            raise OntovoxError("the file exists, so nothing was written; choose another folder", Place(path))
    folder.mkdir(parents=True, exist_ok=True)
    write_files({path: (draft / path.name).read_bytes() for path in paths})
    return paths


def _draft_over(source: Path, terms: Sequence[str], name: str, draft: Path) -> list[str]:
    """A plan over some of the ontology's concepts, with a script recorded from the real engine."""
    ontology = load_ontology([source])
    chosen = [ontology.find(term, Place(source)) for term in terms] or _starting_concepts(ontology)
    items: dict[str, str] = {}
    for concept in dict.fromkeys(chosen):
        item = folded(ontology[concept].label)
        usable = item.isidentifier() and item not in items and item not in _TAKEN
        items[item if usable else f"finding_{len(items) + 1}"] = concept

    def term(concept: str) -> str:
        return quoted(label if ontology.named(label := ontology[concept].label) == [concept] else concept)

    plan, script = draft / f"{name}.yaml", draft / (name + SUFFIX)
    if source.name in (plan.name, script.name, CASES):
        raise OntovoxError("the new domain needs this file name; rename the ontology", Place(source))
    shutil.copyfile(source, draft / source.name)
    _fill(
        "own-plan.yaml",
        plan,
        name=name,
        ontology=quoted(source.name),
        items="\n".join(f"  {item}: {{concept: {term(concept)}}}" for item, concept in items.items()),
        names=", ".join(items),
        arguments="\n".join(
            f"          - {{when: {item}, because: {quoted(ontology[concept].label)}}}"
            for item, concept in items.items()
        ),
    )
    script.write_text("".join(f"{line}\n" for line in _recorded(plan, script)), encoding="utf-8")
    rows = [("all", "yes", "follow_up"), ("none", "no", "nothing_found"), ("not asked", "", "undecided")]
    table = [["id", *items, "expected"], *([case, *[cell] * len(items), outcome] for case, cell, outcome in rows)]
    (draft / CASES).write_text("".join(f"{','.join(row)}\n" for row in table), encoding="utf-8")
    return [plan.name, source.name, script.name, CASES]


def _starting_concepts(ontology: Ontology) -> list[str]:
    """Unrelated concepts that are easy to say, and have a few kinds to show what the ontology adds."""

    def awkwardness(concept: str) -> tuple[bool, bool, int, str]:
        label, kinds = ontology[concept].label, len(ontology.children(concept))
        return not _SAYABLE.fullmatch(label), not (ontology.parents(concept) and 2 <= kinds <= 8), len(label), label

    chosen: list[str] = []
    for concept in sorted(ontology, key=awkwardness):
        if not any(ontology.is_a(concept, other) or ontology.is_a(other, concept) for other in chosen):
            chosen.append(concept)
        if len(chosen) == STARTING_CONCEPTS:
            break
    return chosen


def _affirming(dialogue: Dialogue) -> str:
    """A reply that says yes to all that was asked."""
    return "all of them" if dialogue.turn.move == Move.CLARIFY and dialogue.turn.about[1:] else "yes"


def _recorded(plan: Path, script: Path) -> Iterator[str]:
    dialogue = load(plan).start()
    recorder = Recorder(dialogue, script, str(plan), {})
    yield "# U: is what the user types, and S: what the system must say. Other lines check what was recorded."
    yield f"# To make another script, talk to the plan: ontovox chat {plan.name} --record another{SUFFIX}"
    yield from recorder.lines()
    while not dialogue.turn.done:
        dialogue.reply(_affirming(dialogue))
        yield from recorder.lines()
