"""Deletes the dialogues that nobody answered, and those past the operator's retention period.

Their readings and alerts are the clinic's record, and stay.
"""

import threading
from contextlib import suppress
from datetime import timedelta

from sqlalchemy import delete, select

from ontovox.store.database import FAILURES, Store
from ontovox.store.schema import dialogues, now, turns

UNANSWERED_DAYS = 7
_EVERY_SECONDS = 3600
_AT_ONCE = 200
"""Callers wait while these are deleted."""


def expire(store: Store, retention_days: int | None) -> int:
    """Gives how many went."""
    due = (dialogues.c.latest == 0) & (dialogues.c.started_at < now() - timedelta(days=UNANSWERED_DAYS))
    if retention_days:
        oldest = now() - timedelta(days=retention_days)
        recent = select(turns.c.number).where(turns.c.dialogue == dialogues.c.reference, turns.c.taken_at >= oldest)
        due |= (dialogues.c.started_at < oldest) & ~recent.exists()
    with store.engine.connect() as connection:
        found = connection.scalars(select(dialogues.c.reference).where(due)).all()
    gone = 0
    for first in range(0, len(found), _AT_ONCE):
        # One may have been answered meanwhile.
        still_due = due & dialogues.c.reference.in_(found[first : first + _AT_ONCE])
        with store.writing() as connection:
            gone += connection.execute(delete(dialogues).where(still_due)).rowcount
    if gone:
        store.scrub()
    return gone


class Expiry:
    """Runs `expire` now and every hour, until it is stopped."""

    def __init__(self, store: Store, retention_days: int | None) -> None:
        self._stopped = threading.Event()
        threading.Thread(target=self._run, args=(store, retention_days), name="expiry", daemon=True).start()

    def stop(self) -> None:
        self._stopped.set()

    def _run(self, store: Store, retention_days: int | None) -> None:
        while not self._stopped.is_set():
            with suppress(*FAILURES):
                expire(store, retention_days)
            self._stopped.wait(_EVERY_SECONDS)
