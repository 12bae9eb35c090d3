"""The event log of each dialogue, with every turn as it was given. Nothing here needs the dialogue's plan."""

from datetime import datetime
from functools import cached_property, reduce
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, bindparam, delete, insert, select, update

from ontovox.interchange import Document
from ontovox.interchange.document import IN_PROGRESS, STOPPED
from ontovox.store.batches import Step
from ontovox.store.differences import applied, difference
from ontovox.store.schema import dialogues, turns
from ontovox.store.sealing import Cipher, keyed_digest

Json = dict[str, Any]


class Head(NamedTuple):
    domain: str
    latest: int
    hung_up: bool = False
    patient: str | None = None
    replay_of: str | None = None


class StoredTurn(NamedTuple):
    number: int
    """The opening turn is 0."""
    event: Json
    """What led to it."""
    turn: Json


class Page(NamedTuple):
    """What a turn does to the saved document."""

    entries: Json
    standing: Document
    before: Document | None = None
    """The standing that the store is known to hold. With it, only the difference is written."""


# Built once, since building a statement costs more than running it.
_THIS = dialogues.c.reference == bindparam("this")
_ITS = turns.c.dialogue == bindparam("this")
_HEAD = select(*(dialogues.c[name] for name in Head._fields)).where(_THIS)
_TURNS = select(turns.c.number, turns.c.event, turns.c.turn).where(_ITS)
_NUMBERED = _TURNS.where(turns.c.number.between(bindparam("first"), bindparam("last"))).order_by(turns.c.number)
_KEYED = _TURNS.where(turns.c.retry_key == bindparam("key"))
_ADVANCE = update(dialogues).where(_THIS, dialogues.c.latest == bindparam("previous"), ~dialogues.c.hung_up)
_ADVANCE_WITH_DOCUMENT = _ADVANCE.values(document=bindparam("whole"))
_ADD_DIALOGUE, _ADD_TURN = insert(dialogues), insert(turns)


def reference(id: str) -> str:
    """What the tables call a dialogue."""
    return keyed_digest(id, "reference")[:16].hex()


class Writer:
    """Makes the steps that store a dialogue's turns. It needs no connection, so no transaction waits for its work."""

    def __init__(self, id: str) -> None:
        self._id = id
        self._reference = reference(id)
        self._seal = Cipher(id).seal

    def create(self, head: Head, options: Json, opening: StoredTurn, page: Page) -> list[Step]:
        row = {"reference": self._reference, "options": self._seal(options), "document": self._seal(page.standing)}
        return [(_ADD_DIALOGUE, head._asdict() | row), self._add(opening, page.entries, None)]

    def append(self, stored: StoredTurn, page: Page, key: str | None) -> list[Step]:
        """These are `Overtaken` if another turn, a hang-up or a deletion comes first."""
        row: Json = {"this": self._reference, "previous": stored.number - 1, "latest": stored.number}
        if page.before is None:
            whole = row | {"whole": self._seal(page.standing)}
            return [(_ADVANCE_WITH_DOCUMENT, whole), self._add(stored, page.entries, key)]
        change = difference(page.before, page.standing)
        return [(_ADVANCE, row), self._add(stored, page.entries | {"change": change}, key)]

    def _add(self, stored: StoredTurn, page: Json, key: str | None) -> Step:
        row = {"dialogue": self._reference, "number": stored.number, "retry_key": key and _hidden(self._id, key)}
        said = {"event": self._seal(stored.event), "turn": self._seal(stored.turn), "transcript": self._seal(page)}
        return _ADD_TURN, row | said


def _hidden(id: str, key: str) -> str:
    """A client may make its key from the reply, and so from a PIN."""
    return keyed_digest(id, f"key {key}")[:16].hex()


class Log:
    """One dialogue's rows. What was said, and all that came of it, is encrypted under the dialogue's id."""

    def __init__(self, connection: Connection, id: str) -> None:
        self.in_clear = False
        """Whether anything read so far was left unencrypted by an earlier release."""
        self._connection = connection
        self._id = id
        self._this = {"this": reference(id)}

    def head(self) -> Head | None:
        row = self._connection.execute(_HEAD, self._this).first()
        return Head(*row) if row else None

    def options(self) -> Json | None:
        options: Json | None = self._read(self._connection.scalar(select(dialogues.c.options).where(_THIS), self._this))
        return options

    def turns(self, first: int, last: int) -> list[StoredTurn]:
        rows = self._connection.execute(_NUMBERED, self._this | {"first": first, "last": last})
        return [self._turn(row) for row in rows]

    def turn_with_key(self, key: str) -> StoredTurn | None:
        row = self._connection.execute(_KEYED, self._this | {"key": _hidden(self._id, key)}).first()
        return self._turn(row) if row else None

    def document(self) -> Document | None:
        row = self._connection.execute(select(dialogues).where(_THIS), self._this).first()
        if not row:
            return None
        so_far = select(turns.c.transcript, turns.c.taken_at).where(_ITS, turns.c.number <= row.latest)
        stored = self._connection.execute(so_far.order_by(turns.c.number), self._this).all()
        if not stored:
            return None
        pages = [self._read(kept) for kept, _ in stored]
        last_whole = max(number for number, page in enumerate(pages) if "change" not in page)
        document: Document = reduce(applied, (p["change"] for p in pages[last_whole + 1 :]), self._read(row.document))
        for page, (_, taken_at) in zip(pages, stored, strict=True):
            # The engine's own clock starts again whenever another worker takes the dialogue over.
            elapsed = (taken_at - row.started_at).total_seconds()
            document["turns"] += (observed | {"elapsed": elapsed} for observed in page["turns"])
            document["transcript"] += page["transcript"]
        if row.hung_up and document["status"] == IN_PROGRESS:
            document["status"] = STOPPED
        return document

    def started_at(self) -> datetime:
        moment: datetime = self._connection.execute(
            select(dialogues.c.started_at).where(_THIS), self._this
        ).scalar_one()
        return moment

    def assign(self, patient: str) -> None:
        self._connection.execute(update(dialogues).where(_THIS).values(patient=patient), self._this)

    def hang_up(self) -> bool:
        return bool(self._connection.execute(update(dialogues).where(_THIS).values(hung_up=True), self._this).rowcount)

    def delete(self) -> bool:
        return bool(self._connection.execute(delete(dialogues).where(_THIS), self._this).rowcount)

    def hold(self) -> None:
        """Keeps the dialogue's other writers waiting until this transaction ends."""
        self._connection.execute(update(dialogues).where(_THIS).values(latest=dialogues.c.latest), self._this)

    def seal(self) -> None:
        """Encrypts whatever is in clear."""
        self.hold()
        for row in self._connection.execute(select(dialogues).where(_THIS), self._this).all():
            kept = {name: self._cipher.seal(self._read(getattr(row, name))) for name in ("options", "document")}
            self._connection.execute(update(dialogues).where(_THIS).values(kept), self._this)
        for row in self._connection.execute(select(turns).where(_ITS), self._this).all():
            kept = {name: self._cipher.seal(self._read(getattr(row, name))) for name in ("event", "turn", "transcript")}
            self._connection.execute(update(turns).where(_ITS, turns.c.number == row.number).values(kept), self._this)

    @cached_property
    def _cipher(self) -> Cipher:
        return Cipher(self._id)

    def _read(self, value: object) -> Any:
        self.in_clear |= isinstance(value, dict)
        return self._cipher.unseal(value)

    def _turn(self, row: Row[Any, Any, Any]) -> StoredTurn:
        return StoredTurn(row.number, self._read(row.event), self._read(row.turn))
