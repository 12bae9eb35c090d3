"""Dialogues in memory. They only save replaying: each is checked against the store whenever it is used."""

import threading
from collections import OrderedDict
from collections.abc import Iterable, Mapping
from contextlib import AbstractContextManager
from weakref import WeakKeyDictionary, WeakValueDictionary

from ontovox.api import Dialogue
from ontovox.api.codec import decoded
from ontovox.api.events import RESUMED
from ontovox.api.stored_records import value_of
from ontovox.api.stored_turns import Standing, as_json
from ontovox.catalogue import say
from ontovox.errors import OntovoxError
from ontovox.interchange.document import Description, Document, Scribe, described, entries
from ontovox.linking import DomainModel
from ontovox.plan.items import ItemType
from ontovox.server.errors import Conflict
from ontovox.store.dialogues import Head, Json, Page, StoredTurn, Writer
from ontovox.store.findings import Findings

MAX_LIVE = 1000
_WORKED_OUT = say("provenance.derived", sources="")

_descriptions: WeakKeyDictionary[DomainModel, dict[str, Description]] = WeakKeyDictionary()


def _described(model: DomainModel) -> dict[str, Description]:
    if model not in _descriptions:
        _descriptions[model] = described(model)
    return _descriptions[model]


class Live:
    def __init__(self, id: str, dialogue: Dialogue, head: Head) -> None:
        self.dialogue = dialogue
        self.writer = Writer(id)
        self.head = head
        """This and the two below are what the store is known to hold."""
        self.findings: Findings | None = None
        self.standing: Document | None = None
        self._scribe = Scribe(dialogue, _described(dialogue.model))

    @property
    def number(self) -> int:
        return len(self.dialogue.log) - 1

    def turn(self) -> Json:
        turn: Json = as_json(self.dialogue.turn.as_json())
        return turn

    def page(self) -> Page:
        return Page(entries(self.dialogue, self.number), self._scribe.standing(), self.standing)

    def check_fit(self, document: Document) -> None:
        """Refuse a plan in which the stored answers would be lost, or would mean something else."""
        model, answers = self.dialogue.model, [*document["facts"].items(), *document["pending"].items()]
        items = {name: document["items"][name] for name, _ in answers if name in document["items"]}
        if _units_differ(items, _described(model)):
            raise _changed("an answer's unit is no longer what it was")
        for name, value in answers:
            is_answer = not document["sources"].get(name, "").startswith(_WORKED_OUT)
            if is_answer and not _fits(model, name, value):
                raise _changed(f"the answer for {name} no longer fits it")

    def follow(self, turns: Iterable[StoredTurn], document: Document | None = None) -> None:
        """Catch up with stored turns. Where an event no longer leads to its turn, the dialogue is put there."""
        for stored in turns:
            self.findings = self.standing = None
            standing = {name: stored.turn[name] for name in Standing._fields if name in stored.turn}
            standing["is_exact"] = "reading" in stored.event
            if document and document["transcript"][-1]["turn"] == stored.number:
                standing["latest"] = _latest(document)
            try:
                if stored.number:
                    self.dialogue.apply(stored.event | {RESUMED: standing})
                else:
                    self.dialogue.resume(decoded(standing, Standing, "the opening turn"))
            except OntovoxError as error:
                raise diverged(stored.number) from error
            if self.dialogue.turn.outcome != stored.turn["outcome"]:
                raise diverged(stored.number)


def _latest(document: Document) -> Json:
    latest = {name: document[name] for name in ("open_lists", "disputed") if name in document}
    return latest | {"rounds": document["result"].get("rounds", [])}


def _fits(model: DomainModel, name: str, value: object) -> bool:
    if not (item := model.items.get(name)) or item.derive:
        return False
    # An id is vouched for, and a date was in range on its day.
    if name in model.unspoken or (item.type is ItemType.DATE and isinstance(value, str)):
        return True
    try:
        value_of(item, value)
    except OntovoxError:
        return False
    return True


def _units_differ(old: Mapping[str, Description], new: Mapping[str, Description]) -> bool:
    return any(
        len({old[name].get("unit"), new[name].get("unit")} - {None}) > 1
        or _units_differ(old[name].get("members", {}), new[name].get("members", {}))
        for name in old.keys() & new.keys()
    )


def diverged(number: int) -> Conflict:
    return _changed(f"turn {number} no longer comes out as it did")


def _changed(how: str) -> Conflict:
    return Conflict(
        f"the plan has changed, and {how}; this dialogue can be read and exported but not continued, so start a new one"
    )


class Cache:
    """A dialogue is taken out to be used and put back afterwards, so one whose use fails is gone."""

    def __init__(self, size: int = MAX_LIVE) -> None:
        self._size = size
        self._kept: OrderedDict[str, Live] = OrderedDict()
        self._seen: OrderedDict[str, Live] = OrderedDict()
        self._locks: WeakValueDictionary[str, AbstractContextManager[bool]] = WeakValueDictionary()
        self._lock = threading.Lock()

    def __len__(self) -> int:
        return len(self._kept)

    def lock(self, id: str) -> AbstractContextManager[bool]:
        with self._lock:
            return self._locks.setdefault(id, threading.RLock())

    def head(self, id: str) -> Head | None:
        """The store may have moved on."""
        live = self._kept.get(id)
        return live.head if live else None

    def take(self, id: str) -> Live | None:
        with self._lock:
            return self._kept.pop(id, None)

    def put(self, id: str, live: Live) -> None:
        self.note(id, live)
        self._add(self._kept, id, live)

    def note(self, id: str, live: Live) -> None:
        self._add(self._seen, id, live)

    def last_seen(self, id: str) -> Live | None:
        """Even if it is in use, or its use failed. So only its options, and its events up to its head, are sound."""
        return self._seen.get(id)

    def forget(self, id: str) -> None:
        with self._lock:
            self._kept.pop(id, None)
            self._seen.pop(id, None)

    def _add(self, lives: OrderedDict[str, Live], id: str, live: Live) -> None:
        with self._lock:
            lives[id] = live
            lives.move_to_end(id)
            if len(lives) > self._size:
                lives.popitem(last=False)
