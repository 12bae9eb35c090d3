"""Dialogues in memory. They only save replaying: each is checked against the store whenever it is used."""

import json
import threading
from collections import OrderedDict
from collections.abc import Container, Iterable, Mapping
from contextlib import AbstractContextManager
from weakref import WeakKeyDictionary, WeakValueDictionary

from ontovox.api import Dialogue
from ontovox.errors import OntovoxError
from ontovox.interchange.document import Description, Document, Scribe, described, entries
from ontovox.linking import DomainModel
from ontovox.meaning import Value
from ontovox.server.errors import Conflict
from ontovox.store.dialogues import Head, Json, Page, StoredTurn
from ontovox.store.findings import Findings

MAX_LIVE = 1000
_MEANING = ("move", "about", "facts", "pending", "done", "outcome")
"""What a replayed turn must share with the stored one. Its wording may differ."""


_descriptions: WeakKeyDictionary[DomainModel, dict[str, Description]] = WeakKeyDictionary()


def _described(model: DomainModel) -> dict[str, Description]:
    if model not in _descriptions:
        _descriptions[model] = described(model)
    return _descriptions[model]


class Live:
    def __init__(self, dialogue: Dialogue, head: Head) -> None:
        self.dialogue = dialogue
        self.head = head
        """This and the two below are what the store is known to hold."""
        self.findings: Findings | None = None
        self.standing: Document | None = None
        self._scribe = Scribe(dialogue, _described(dialogue.model))

    @property
    def number(self) -> int:
        return len(self.dialogue.log) - 1

    def turn(self) -> Json:
        """A copy, with null for the open end of a range."""
        turn: Json = json.loads(json.dumps(self.dialogue.turn.as_json()), parse_constant=lambda _: None)
        return turn

    def page(self) -> Page:
        return Page(entries(self.dialogue, self.number), self._scribe.standing(), self.standing)

    def check_units(self, document: Document) -> None:
        """A bare "80" replays as the same fact in any unit, and is then another answer."""
        answered = document["facts"] | document["pending"]
        items = {name: item for name, item in document["items"].items() if name in answered}
        if _units_differ(items, _described(self.dialogue.model)):
            raise _changed("an answer's unit is no longer what it was")

    def follow(self, turns: Iterable[StoredTurn]) -> None:
        """Catch up with stored turns, each of which must come out as it did."""
        for stored in turns:
            self.findings = self.standing = None
            try:
                if stored.number:
                    self.dialogue.apply(stored.event)
            except OntovoxError as error:
                raise diverged(stored.number) from error
            turn, added = self.turn(), {name for name, _ in self.dialogue.model.plan.added_items}
            turn |= {field: _as_stored(turn[field], stored.turn[field], added) for field in ("facts", "pending")}
            if any(turn[field] != stored.turn[field] for field in _MEANING):
                raise diverged(stored.number)


def _as_stored(value: Value, stored: Value, added: Container[str], prefix: str = "") -> Value:
    """Less what the same words now also give to items that the plan has since gained."""
    if isinstance(value, dict) and isinstance(stored, dict):
        kept = (name for name in value if name in stored or prefix + name not in added)
        return {name: _as_stored(value[name], stored.get(name), added, f"{prefix}{name}.") for name in kept}
    if isinstance(value, list) and isinstance(stored, list) and len(value) == len(stored):
        return [_as_stored(one, other, added, prefix) for one, other in zip(value, stored, strict=True)]
    return value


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
        f"the plan or the engine has changed, and {how}; "
        "this dialogue can be read and exported but not continued, so start a new one"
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
