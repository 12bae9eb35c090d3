"""What the inspector shows of a dialogue whose caller has signed in."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from itertools import pairwise
from typing import Any

from ontovox.api import Dialogue, Domain
from ontovox.api.loading import bundled_domains, find_plan
from ontovox.authoring.drawing import plan_svg
from ontovox.authoring.pending import pending_changes
from ontovox.authoring.stretches import stretches
from ontovox.authoring.trace import trace, trace_lines
from ontovox.dialogue.state import Act
from ontovox.errors import OntovoxError
from ontovox.interchange import export, formats_for, saved
from ontovox.interchange.document import Description, leaves
from ontovox.linking import DomainModel
from ontovox.linking.expansion import Inclusion
from ontovox.meaning import Expectation
from ontovox.scripts.reader import SUFFIX
from ontovox.scripts.recording import Recorder, written
from ontovox.store.dialogues import StoredTurn

_SHOWN_ELSEWHERE = ("games", "topics", "tasks")
_REFUSALS = {
    Act.OUT_OF_RANGE: "The value for {} is outside its range.",
    Act.LEFT_OUT: "“{}” does not count as a member.",
}


def state(dialogue: Dialogue, turns: Sequence[StoredTurn]) -> dict[str, Any]:
    document, traced = saved(dialogue), trace(dialogue)
    record, deferred = dialogue.manager.state.record, dialogue.manager.state.deferred
    waiting = {name: (value, claim.doubt) for claim in deferred for name, value in record.changes(claim).items()}
    lines = [line for line in trace_lines(traced) if not line.startswith(_SHOWN_ELSEWHERE)]
    return {
        "facts": list(_facts(dialogue, document["items"], turns)),
        "pending": [change for change in pending_changes(dialogue) if change[0] not in waiting],
        "deferred": [[name, written(value), str(why)] for name, (value, why) in waiting.items()],
        "turn": traced["turn"],
        "stretches": stretches(dialogue),
        "remarks": list(_remarks(dialogue)),
        "reading": lines,
        "plan": plan_svg(dialogue.model.plan, traced["tasks"]),
        "pedigree": export(document, "pedigree") if "pedigree" in formats_for(document) else None,
        **{name: traced[name] for name in _SHOWN_ELSEWHERE},
    }


def _facts(dialogue: Dialogue, items: Mapping[str, Description], turns: Sequence[StoredTurn]) -> Iterator[list[str]]:
    """A value that was checked also names the turn that settled it."""
    settled: dict[str, int] = {}
    for asked, answered in pairwise(turns):
        before, after = (dict(leaves(items, each.turn["facts"])) for each in (asked, answered))
        pending = dict(leaves(items, asked.turn["pending"]))
        for path, value in after.items():
            if path not in before or before[path] != value:
                settled[path] = answered.number if path in pending and pending[path] == value else 0
    for path, value in leaves(items, dialogue.turn.facts):
        confirmed = f"; confirmed in turn {settled[path]}" if settled.get(path) else ""
        yield [path, written(value), dialogue.explain(path) + confirmed]


def _remarks(dialogue: Dialogue) -> Iterator[str]:
    """What became of the latest reply, where its stretches do not show it."""
    if not dialogue.log[-1].reading:
        return
    reading = dialogue.reading
    if dialogue.manager.revised is not None:
        yield "It was taken for a correction of an earlier answer."
    if reading.beyond_tolerance:
        yield f"Some of it was understood, but is more than tolerance {dialogue.answered.tolerance} allows."
    if reading.aside:
        yield "A finding was only asked about, supposed, or said of someone else."
    for remark in dialogue.manager.response.remarks:
        if remark.act in _REFUSALS:
            yield _REFUSALS[remark.act].format(remark.about)
    yield from (f"The reader {claim.reader} read “{claim.words}”." for claim in reading.claims if claim.reader)
    yield from (f"It raised the alarm {name}." for name in reading.alarms)


def concepts(dialogue: Dialogue) -> list[dict[str, Any]]:
    """The domain's concepts, with those that bear on this question first."""
    model, about = dialogue.model, dialogue.turn.about
    rows = [
        {
            "label": model.ontology[concept].label,
            "names": _other_names(model, concept),
            "why": inclusion.reason(),
            "asked": inclusion.item.partition(" = ")[0] in about,
            "unheard": _why_unheard(dialogue.expectation, concept, inclusion),
        }
        for concept, inclusion in model.expansion.items()
    ]
    return sorted(rows, key=lambda row: (bool(row["unheard"]), not row["asked"]))


def _other_names(model: DomainModel, id: str) -> list[str]:
    concept = model.ontology[id]
    own = [name for item in model.items_at(id) for name in (model.items[item].label, *model.items[item].synonyms)]
    everyday = model.everyday.names_for(id) if model.everyday else []
    names = dict.fromkeys([*own, *concept.synonyms, *concept.narrow, *concept.broad, *concept.related, *everyday])
    return [name for name in names if name and name.casefold() != concept.label.casefold()]


def _why_unheard(expectation: Expectation, concept: str, inclusion: Inclusion) -> str:
    in_play, item = expectation.in_play, inclusion.item.partition(" = ")[0]
    is_in_play = in_play is None or item in in_play or item.partition(".")[0] in in_play
    needed = 3 if inclusion.distance else 1 if is_in_play or concept == expectation.concept else 2
    if needed > expectation.tolerance:
        return f"needs tolerance {needed}"
    return "tuned out of this question" if expectation.scope and concept not in expectation.scope.concepts else ""


def script(domain: Domain, dialogue: Dialogue) -> dict[str, str]:
    """A script names its plan by the file's name alone, so that it shows no path and runs beside the plan."""
    if dialogue.log[-1].sign_in:
        raise OntovoxError("a script starts after sign-in, so give an answer first")
    if "policy" in dialogue.options:
        raise OntovoxError("this dialogue follows a policy; record one with `ontovox chat --policy --record`")
    plan = domain.model.plan.path.parent.resolve() / domain.model.plan.path.name
    bundled = domain.name in bundled_domains() and find_plan(domain.name).resolve() == plan
    path = plan.with_name(plan.stem + SUFFIX)
    settings = {name: value for name, value in dialogue.options.items() if value and name != "caller"}
    again = domain.reopen(dialogue.options, dialogue.events)
    recorder = Recorder(again, path, domain.name if bundled else str(plan), settings)
    lines = list(recorder.lines())
    for event in dialogue.events:
        again.apply(event)
        lines += recorder.lines()
    text = "".join(f"{line}\n" for line in lines)
    # No two scripts have one name, so none overwrites another.
    name = f"{plan.stem}-{date.today()}-{hashlib.sha256(text.encode()).hexdigest()[:6]}{SUFFIX}"
    note = f"{'Run' if bundled else f'Put the script beside {plan.name}, and run'}: ontovox test {name}"
    warning = "The script holds the patient's number and record, but not the PIN. " if domain.model.pin else ""
    return {"name": name, "text": text, "note": warning + note}
