"""What the inspector shows of a dialogue whose caller has signed in."""

from typing import Any

from ontovox.api import Dialogue, Domain
from ontovox.api.domain import bundled_domains, find_plan
from ontovox.authoring.drawing import plan_svg
from ontovox.authoring.trace import trace, trace_lines
from ontovox.errors import OntovoxError
from ontovox.interchange import export, formats_for, saved
from ontovox.interchange.document import leaves
from ontovox.scripts.reader import SUFFIX
from ontovox.scripts.recording import Recorder, written

_SHOWN_ELSEWHERE = ("games", "topics", "tasks")


def state(dialogue: Dialogue) -> dict[str, Any]:
    document, traced, turn = saved(dialogue), trace(dialogue), dialogue.turn
    items, record, deferred = document["items"], dialogue.manager.state.record, dialogue.manager.state.deferred
    waiting = {name: (value, claim.doubt) for claim in deferred for name, value in record.changes(claim).items()}
    return {
        "facts": [[path, written(value), dialogue.explain(path)] for path, value in leaves(items, turn.facts)],
        "pending": [[path, written(value)] for path, value in leaves(items, turn.pending) if path not in waiting],
        "deferred": [[name, written(value), str(why)] for name, (value, why) in waiting.items()],
        "reading": [line for line in trace_lines(traced) if not line.startswith(_SHOWN_ELSEWHERE)],
        "plan": plan_svg(dialogue.model.plan, traced["tasks"]),
        "pedigree": export(document, "pedigree") if "pedigree" in formats_for(document) else None,
        **{name: traced[name] for name in _SHOWN_ELSEWHERE},
    }


def concepts(dialogue: Dialogue) -> list[dict[str, Any]]:
    """The domain's concepts, with those that bear on this question first."""
    model, about = dialogue.model, dialogue.turn.about
    rows = [
        {
            "label": model.ontology[concept].label,
            "why": inclusion.reason(),
            "asked": inclusion.item.partition(" = ")[0] in about,
        }
        for concept, inclusion in model.expansion.items()
    ]
    return sorted(rows, key=lambda row: not row["asked"])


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
    note = f"{'Run' if bundled else f'Put the script beside {plan.name}, and run'}: ontovox test {path.name}"
    warning = "The script holds the patient's number and record, but not the PIN. " if domain.model.pin else ""
    return {"name": path.name, "text": "".join(f"{line}\n" for line in lines), "note": warning + note}
