"""The event log of each dialogue, with every turn as it was given. Nothing here needs the dialogue's plan."""

import hashlib
import hmac
from typing import Any, NamedTuple

from sqlalchemy import Connection, bindparam, delete, insert, select, update

from ontovox.interchange import Document
from ontovox.interchange.document import IN_PROGRESS, STOPPED
from ontovox.store.schema import dialogues, turns

Json = dict[str, Any]


class Head(NamedTuple):
    domain: str
    latest: int
    hung_up: bool


class StoredTurn(NamedTuple):
    number: int
    """The opening turn is 0."""
    event: Json
    """What led to it."""
    turn: Json


# Built once, since building a statement costs more than running it.
_THIS = dialogues.c.reference == bindparam("this")
_ITS = turns.c.dialogue == bindparam("this")
_HEAD = select(dialogues.c.domain, dialogues.c.latest, dialogues.c.hung_up).where(_THIS)
_TURNS = select(turns.c.number, turns.c.event, turns.c.turn).where(_ITS)
_NUMBERED = _TURNS.where(turns.c.number.between(bindparam("first"), bindparam("last"))).order_by(turns.c.number)
_KEYED = _TURNS.where(turns.c.retry_key == bindparam("key"))
_ADVANCE = update(dialogues).where(_THIS, dialogues.c.latest == bindparam("previous"), ~dialogues.c.hung_up)
_ADD_DIALOGUE, _ADD_TURN = insert(dialogues), insert(turns)


def reference(id: str) -> str:
    """What the tables call a dialogue."""
    return _digest(id, "reference")


def _digest(id: str, text: str) -> str:
    return hmac.digest(ascii(id).encode(), ascii(text).encode(), hashlib.sha256)[:16].hex()


class Log:
    """One dialogue's rows."""

    def __init__(self, connection: Connection, id: str) -> None:
        self._connection = connection
        self._id = id
        self._this = {"this": reference(id)}

    def head(self) -> Head | None:
        row = self._connection.execute(_HEAD, self._this).first()
        return Head(*row) if row else None

    def options(self) -> Json | None:
        return self._connection.scalar(select(dialogues.c.options).where(_THIS), self._this)

    def turns(self, first: int, last: int) -> list[StoredTurn]:
        rows = self._connection.execute(_NUMBERED, self._this | {"first": first, "last": last})
        return [StoredTurn(*row) for row in rows]

    def turn_with_key(self, key: str) -> StoredTurn | None:
        row = self._connection.execute(_KEYED, self._this | {"key": self._hidden(key)}).first()
        return StoredTurn(*row) if row else None

    def document(self) -> Document | None:
        row = self._connection.execute(select(dialogues).where(_THIS), self._this).first()
        if not row:
            return None
        so_far = select(turns.c.transcript).where(_ITS, turns.c.number <= row.latest).order_by(turns.c.number)
        document: Document = row.document
        document["transcript"] = [line for lines in self._connection.scalars(so_far, self._this) for line in lines]
        if row.hung_up and document["status"] == IN_PROGRESS:
            document["status"] = STOPPED
        return document

    def create(self, domain: str, options: Json, opening: StoredTurn, document: Document) -> None:
        row = {"reference": self._this["this"], "domain": domain, "options": options, "latest": 0}
        self._connection.execute(_ADD_DIALOGUE, row | {"document": document | {"transcript": []}})
        self._add(opening, document, None)

    def append(self, stored: StoredTurn, document: Document, key: str | None) -> bool:
        """False if another turn, a hang-up or a deletion came first."""
        change = {"previous": stored.number - 1, "latest": stored.number, "document": document | {"transcript": []}}
        if not self._connection.execute(_ADVANCE, self._this | change).rowcount:
            return False
        self._add(stored, document, key)
        return True

    def hang_up(self) -> bool:
        return bool(self._connection.execute(update(dialogues).where(_THIS).values(hung_up=True), self._this).rowcount)

    def delete(self) -> bool:
        return bool(self._connection.execute(delete(dialogues).where(_THIS), self._this).rowcount)

    def _add(self, stored: StoredTurn, document: Document, key: str | None) -> None:
        lines = [line for line in document["transcript"][-2:] if line["turn"] == stored.number]
        row = {"dialogue": self._this["this"], "transcript": lines, "retry_key": key and self._hidden(key)}
        self._connection.execute(_ADD_TURN, row | stored._asdict())

    def _hidden(self, key: str) -> str:
        """A client may make its key from the reply, and so from a PIN. The id that hides it is in no table."""
        return _digest(self._id, f"key {key}")
