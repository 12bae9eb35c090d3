"""Gives a stored dialogue's replies to a new one, after its plan or its settings have changed.

A replay leaves the dialogue that it replays in the store. Whoever asks for the next one names the `earlier` dialogues
that still hold replies, so none is lost by not fitting the plan or the settings for a while.
"""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from ontovox.api.events import Exchange, Reply, reply_from_json, words_of
from ontovox.linking import DomainModel
from ontovox.meaning import Answer, Move, Pace
from ontovox.server.service import Service
from ontovox.store.dialogues import Json, Log, reference

Question = tuple[Any, ...]


class Given(NamedTuple):
    """A reply or an event, with the question that it followed."""

    question: Question
    exchange: Exchange
    prompt: str
    dialogue: str

    def is_like(self, other: "Given") -> bool:
        return (self.question, self.exchange) == (other.question, other.exchange)


class Replayed(NamedTuple):
    id: str
    note: str
    earlier: list[str]


def replay(
    service: Service, id: str, settings: Mapping[str, Any], earlier: Sequence[str] = (), agreeing: bool = False
) -> Replayed:
    """A reply goes only to the question that it answered, as a yes to one question is no answer to another.

    With `agreeing`, a check that has no reply gets a yes.
    """
    head = service.head(id)
    model, options = service.domain(head.domain).model, _options(service, id, head.domain) | dict(settings)
    given = _given(service, [id, *earlier], head.domain)
    if model.pin or head.patient:
        options["known"] = None
        new, _ = service.start(head.domain, **options)
        note = "Sign in again. Replies are kept, but not replayed, as the clinic would get each reading twice."
        return Replayed(new, note, _holding(given))

    new, turn = service.start(head.domain, head.replay_of or reference(id), **options)
    unused, agreed = list(given), []
    while not turn["done"]:
        question = _question(turn)
        if found := next((each for each in unused if each.question == question and _fits(each, model)), None):
            unused.remove(found)
            turn = service.take(new, found.exchange, alerting=False).turn
        elif agreeing and turn["move"] == Move.CONFIRM and turn["pending"] and question not in agreed:
            agreed.append(question)
            turn = service.take(new, Exchange(Answer.YES.value, None, ""), alerting=False).turn
        else:
            break
    return Replayed(new, _note(len(given) - len(unused), len(given), len(agreed)), _holding(unused))


def kept(service: Service, id: str, earlier: Sequence[str]) -> dict[str, Any]:
    """The replies that this dialogue has not had. In a plan with a PIN, they are those of the same patient."""
    head, turn = service.head(id), service.latest(id).turn
    unused = [each for each in _given(service, [id, *earlier], head.domain) if each.dialogue != id]
    callers = {other: service.head(other).patient for other in _holding(unused)}
    replies = [(each, each.exchange.reply) for each in unused if callers[each.dialogue] == head.patient]
    fitting = next((reply for each, reply in replies if each.question == _question(turn)), None)
    has_pin = service.domain(head.domain).model.pin or head.patient
    may_go_on = replies and not has_pin and (fitting is not None or turn["move"] == Move.CONFIRM)
    return {
        "replies": [[each.prompt, _words(reply) or each.exchange.event] for each, reply in replies],
        "next": _words(fitting),
        "may_go_on": bool(may_go_on),
    }


def stored_options(service: Service, id: str) -> Json:
    with service.store.engine.connect() as connection:
        return {"pace": Pace.STEPWISE} | (Log(connection, id).options() or {})


def _options(service: Service, id: str, name: str) -> Json:
    """Without what the domain no longer has."""
    options, domain = stored_options(service, id), service.domain(name)
    if "readers" in options:
        options["readers"] = [each.name for each in domain.readers if each.name in options["readers"]]
    return options | {"at": options.get("at") if options.get("at") in domain.model.items else None}


def _given(service: Service, ids: Sequence[str], domain: str) -> list[Given]:
    """The latest dialogue's come first. A reply that was replayed is in several dialogues, and counts once."""
    given: list[Given] = []
    for id in dict.fromkeys(ids):
        unmatched = list(given)
        for each in _given_in(service, id, domain):
            if same := next(filter(each.is_like, unmatched), None):
                unmatched.remove(same)
            else:
                given.append(each)
    return given


def _given_in(service: Service, id: str, domain: str) -> list[Given]:
    """Nothing from before sign-in, and nothing if the dialogue has been deleted."""
    with service.store.engine.connect() as connection:
        log = Log(connection, id)
        turns = log.turns(0, head.latest) if (head := log.head()) and head.domain == domain else []
    return [
        Given(_question(asked.turn), _exchange(answered.event), asked.turn["say"], id)
        for asked, answered in pairwise(turns)
        if "sign_in" not in answered.event
    ]


def _exchange(event: Json) -> Exchange:
    return Exchange(None, None, "", event["event"]) if "event" in event else Exchange(*reply_from_json(event), "")


def _fits(given: Given, model: DomainModel) -> bool:
    event = given.exchange.event
    return not event or (event in model.items and model.items[event].is_event)


def _holding(given: Sequence[Given]) -> list[str]:
    return list(dict.fromkeys(each.dialogue for each in given))


def _words(reply: Reply | None) -> str:
    return words_of(reply or "")


def _question(turn: Json) -> Question:
    """What two turns must share for one reply to mean the same in both. The plan may word them differently."""
    move, facts = turn["move"], turn["facts"]
    if move == Move.REVIEW:
        return move, {name: facts.get(name) for name in turn["about"]}, turn["pending"]
    # Members' questions have the same `about`, and differ in what is known so far.
    members = [facts.get(item.partition(".")[0]) for item in turn["about"]]
    # Which concepts a clarification offers is told only by its last sentence.
    offer = turn["say"].rpartition(". ")[2].removeprefix("OK, ").lower() if move == Move.CLARIFY else ""
    return move, turn["about"], turn["pending"], members, offer


def _note(replayed: int, given: int, agreed: int) -> str:
    checks = f", with a yes to {agreed} new {'check' if agreed == 1 else 'checks'}" if agreed else ""
    if replayed == given:
        return f"{given} {'reply was' if given == 1 else 'replies were'} replayed{checks}."
    return f"{replayed} of {given} replies were replayed{checks}. The rest are kept until their questions come."
