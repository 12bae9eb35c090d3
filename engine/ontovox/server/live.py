"""Dialogues in memory. They only save replaying: each is checked against the store whenever it is used."""

import json
import threading
from collections import OrderedDict
from collections.abc import Iterable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from weakref import WeakValueDictionary

from ontovox.api import Dialogue
from ontovox.errors import OntovoxError
from ontovox.server.errors import Conflict
from ontovox.store.dialogues import Json, StoredTurn
from ontovox.store.findings import Findings

MAX_LIVE = 1000
_MEANING = ("move", "about", "facts", "pending", "done", "outcome")
"""What a replayed turn must share with the stored one. Its wording may differ."""


@dataclass(slots=True)
class Live:
    dialogue: Dialogue
    written: Findings | None = None
    """The findings that the store is known to hold."""

    @property
    def number(self) -> int:
        return len(self.dialogue.log) - 1

    def turn(self) -> Json:
        """A copy, with null for the open end of a range."""
        turn: Json = json.loads(json.dumps(self.dialogue.turn.as_json()), parse_constant=lambda _: None)
        return turn

    def follow(self, turns: Iterable[StoredTurn]) -> None:
        """Catch up with stored turns, each of which must come out as it did."""
        for stored in turns:
            self.written = None
            try:
                if stored.number:
                    self.dialogue.apply(stored.event)
            except OntovoxError as error:
                raise changed(stored.number) from error
            turn = self.turn()
            if any(turn[field] != stored.turn[field] for field in _MEANING):
                raise changed(stored.number)


def changed(number: int) -> Conflict:
    return Conflict(
        f"the plan or the engine has changed, and turn {number} no longer comes out as it did; "
        "this dialogue can be read and exported but not continued, so start a new one"
    )


class Cache:
    """A dialogue is taken out to be used and put back afterwards, so one whose use fails is gone."""

    def __init__(self, size: int = MAX_LIVE) -> None:
        self._size = size
        self._kept: OrderedDict[str, Live] = OrderedDict()
        self._locks: WeakValueDictionary[str, AbstractContextManager[bool]] = WeakValueDictionary()
        self._lock = threading.Lock()

    def __len__(self) -> int:
        return len(self._kept)

    def lock(self, id: str) -> AbstractContextManager[bool]:
        with self._lock:
            return self._locks.setdefault(id, threading.RLock())

    def take(self, id: str) -> Live | None:
        with self._lock:
            return self._kept.pop(id, None)

    def put(self, id: str, live: Live) -> None:
        with self._lock:
            self._kept[id] = live
            if len(self._kept) > self._size:
                self._kept.popitem(last=False)
