"""A first script for an imported plan: one interview from start to end, with what it recorded."""

import json

from ontovox.api import Dialogue, Domain
from ontovox.catalogue import table
from ontovox.meaning import Move, Value
from ontovox.plan.items import Item, ItemType

_MOST_TURNS = 300
_WORDS = table("forms.replies")


def starter_script(domain: Domain, plan_name: str) -> str:
    lines = [
        "# One interview, as the imported plan held it. Check its scores against the form, and add your own.",
        f"title: {domain.model.plan.name} from start to end",
        f"domain: {plan_name}",
    ]
    dialogue = domain.start()
    last: tuple[str, ...] = ()
    while not dialogue.turn.done and len(dialogue.log) < _MOST_TURNS:
        before = dialogue.turn
        reply = _reply(dialogue, is_again=before.about == last)
        last, facts = before.about, dialogue.reply(reply).facts
        asked = [f"about: {', '.join(before.about)}"] if before.move == Move.ASK else [f"move: {before.move}"]
        is_plain = not reply.startswith("(")
        lines += ["", *asked, f"U: {reply}" if is_plain else f"reply: {json.dumps({'text': reply})}"]
        changed = (name for name, value in facts.items() if _is_single(value) and before.facts.get(name) != value)
        lines += [f"facts: {name}: {json.dumps(facts[name], ensure_ascii=False)}" for name in changed]
    return "\n".join([*lines, *["outcome: none"] * dialogue.turn.done, ""])


def _is_single(value: Value) -> bool:
    return isinstance(value, bool | int | float | str)


def _reply(dialogue: Dialogue, is_again: bool) -> str:
    turn = dialogue.turn
    item = dialogue.model.all_items.get(turn.about[0]) if turn.about else None
    if turn.move in (Move.CONFIRM, Move.REVIEW) or not item:
        return _WORDS["agree"]
    return _WORDS["skip"] if is_again else sample_reply(item)


def sample_reply(item: Item) -> str:
    low, high = item.range
    if item.values:
        return item.values[len(item.values) > 2]
    if item.is_numeric:
        return f"{min(max(low, 20), high):g} {item.unit}".rstrip()
    if item.type is ItemType.DATE and item.admits(_WORDS["date"]):
        return _WORDS["date"]
    return _WORDS.get(item.type, _WORDS["skip"])
