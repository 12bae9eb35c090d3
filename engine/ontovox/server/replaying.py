"""Gives a stored dialogue's replies to a new one, after its plan or its settings have changed."""

from collections.abc import Mapping
from itertools import pairwise
from typing import Any, NamedTuple

from ontovox.api.events import Exchange, reply_from_json
from ontovox.meaning import Move, Pace
from ontovox.server.service import Service
from ontovox.store.dialogues import Json, Log, reference


class Replayed(NamedTuple):
    id: str
    note: str


def replay(service: Service, id: str, settings: Mapping[str, Any]) -> Replayed:
    """A reply goes only to the question that it answered, as a yes to one question is no answer to another."""
    head = service.head(id)
    with service.store.engine.connect() as connection:
        log = Log(connection, id)
        options, turns = log.options() or {}, log.turns(0, head.latest)
    model = service.domain(head.domain).model
    options.setdefault("pace", Pace.STEPWISE)
    options |= {"at": options.get("at") if options.get("at") in model.items else None, **settings}
    if "readers" in options:
        options["readers"] = [
            each.name for each in service.domain(head.domain).readers if each.name in options["readers"]
        ]
    if model.pin or any("sign_in" in stored.event for stored in turns):
        new, _ = service.start(head.domain, **options | {"known": None})
        return Replayed(new, "Sign in again. Replies are not replayed, as the clinic would get each reading twice.")

    new, turn = service.start(head.domain, head.replay_of or reference(id), **options)
    unused = [(_question(asked.turn), answered.event) for asked, answered in pairwise(turns)]
    while not turn["done"] and (found := next((pair for pair in unused if pair[0] == _question(turn)), None)):
        unused.remove(found)
        event = found[1]
        if "event" not in event:
            turn = service.take(new, Exchange(*reply_from_json(event), ""), alerting=False).turn
        elif event["event"] in model.items and model.items[event["event"]].is_event:
            turn = service.take(new, Exchange(None, None, "", event["event"]), alerting=False).turn
    return Replayed(new, _note(head.latest - len(unused), head.latest))


def _question(turn: Json) -> tuple[Any, ...]:
    """What two turns must share for one reply to mean the same in both. The plan may word them differently."""
    move, facts = turn["move"], turn["facts"]
    if move == Move.REVIEW:
        return move, {name: facts.get(name) for name in turn["about"]}, turn["pending"]
    # Members' questions have the same `about`, and differ in what is known so far.
    members = [facts.get(item.partition(".")[0]) for item in turn["about"]]
    # Which concepts a clarification offers is told only by its last sentence.
    offer = turn["say"].rpartition(". ")[2].removeprefix("OK, ").lower() if move == Move.CLARIFY else ""
    return move, turn["about"], turn["pending"], members, offer


def _note(replayed: int, given: int) -> str:
    if replayed == given:
        return f"{given} {'reply was' if given == 1 else 'replies were'} replayed in a new dialogue."
    return f"{replayed} of {given} replies were replayed in a new dialogue. The rest answered other questions."
