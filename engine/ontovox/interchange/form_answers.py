"""What a saved document keeps for a plan that stands for a Questionnaire, so that its response needs no plan."""

from functools import partial
from typing import Any

from ontovox.api import Dialogue
from ontovox.catalogue import say
from ontovox.meaning import Facts, Value
from ontovox.plan.clock import Clock
from ontovox.plan.conditions import Selection
from ontovox.plan.forms.outline import Entry
from ontovox.plan.forms.response import Response
from ontovox.plan.items import Item
from ontovox.plan.members import Roster
from ontovox.prompts.phrasing import Phrasing, yes_or_no


def form_answers(dialogue: Dialogue) -> dict[str, Any]:
    model = dialogue.model
    if not (form := model.plan.form):
        return {}
    facts = dialogue.manager.state.record.facts if dialogue.signed_in else {}
    with Clock(dialogue.log[-1].day):
        values = form.answers(model.enactor.enact(facts, final=True).scope)
    unasked = {name for name in model.collections if name not in facts}
    response = Response(form.outline, {name: value for name, value in values.items() if name not in unasked})
    entries = {entry.item.name: entry for entry in form.outline.walk() if entry.item and "." not in entry.item.path}
    skipped = [(entry, facts[name]) for name, entry in entries.items() if name in facts and name not in values]
    remark = partial(_remark, dialogue.wording.formal)
    remarks = [remark("forms.unfit", *each) for each in response.unfit]
    remarks += [remark("forms.skipped", *each) for each in skipped if each[1] is not None]
    return {
        "form": {
            "questionnaire": form.outline.canonical,
            "item": response.resource.get("item", []),
            "remarks": remarks,
            "lacks_required": _lacks_required(form.outline.entries, values),
        }
    }


def _remark(phrasing: Phrasing, key: str, entry: Entry, value: Value) -> str:
    assert entry.item
    return say(key, question=entry.text or entry.link_id, value=_in_words(phrasing, entry.item, value))


def _in_words(phrasing: Phrasing, item: Item, value: Value) -> str:
    if value is None or isinstance(value, bool):
        return yes_or_no(value)
    if not item.members:
        return phrasing.value(item.path, value) if type(value) in (list, Selection) else str(value)
    # A question that repeats is a collection with one item, and an answer to it may come by itself.
    members = value if isinstance(value, Roster) else [{next(iter(item.members)): value}]
    parts = (
        ", ".join(_in_words(phrasing, part, member[name]) for name, part in item.members.items() if name in member)
        for member in members
    )
    return "; ".join(parts) or say("values.none")


def _lacks_required(entries: tuple[Entry, ...], values: Facts) -> bool:
    """Whether a required question that applies was met with "don't know", or with nothing."""
    for entry in entries:
        item = entry.item
        if item and item.members:
            if any(_lacks_required(entry.entries, member) for member in values.get(item.name) or ()):
                return True
        elif _lacks_required(entry.entries, values):
            return True
        if item and entry.required and not item.derive and values.get(item.name, True) in (None, []):
            return True
    return False
