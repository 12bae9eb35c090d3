"""Changes that are waiting for the store share a transaction, and so its statements and its one flush to disk."""

import threading
from collections import defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import AbstractContextManager, suppress
from typing import Any, NamedTuple

from sqlalchemy import Connection, Insert, Update
from sqlalchemy.exc import OperationalError
from sqlalchemy.exc import TimeoutError as PoolTimeout

Write = Callable[[Connection], None]
Step = tuple[Insert | Update, dict[str, Any]]
"""A statement, and the values with which it adds or updates one row."""
_IDLE_SECONDS = 1
_DEADLOCK = "40P01"


class Overtaken(Exception):
    """Someone else changed the row first."""


class Change(NamedTuple):
    steps: Sequence[Step]
    write: Write
    """Whatever is left to do after the steps."""


def make(connection: Connection, changes: Sequence[Change]) -> None:
    """A statement is run once for all the changes that have it. Everyone's first step comes before anyone's second."""
    rows = defaultdict(list)
    for change in changes:
        for place, (statement, row) in enumerate(change.steps):
            rows[place, statement].append(row)
    for place, statement in sorted(rows, key=lambda key: key[0]):
        result = connection.execute(statement, rows[place, statement])
        if statement.is_update and result.rowcount != len(rows[place, statement]):
            raise Overtaken
    for change in changes:
        change.write(connection)


_Waiting = tuple[Change, Future[None]]


class Batches:
    """One thread commits them, and lasts while they keep coming."""

    def __init__(self, transaction: Callable[[], AbstractContextManager[Connection]], patience: float) -> None:
        """A change gives up if its transaction has not begun within `patience` seconds."""
        self._transaction = transaction
        self._patience = patience
        self._waiting: list[_Waiting] = []
        self._arrival = threading.Condition()
        self._has_thread = False

    def commit(self, change: Change) -> None:
        outcome: Future[None] = Future()
        with self._arrival:
            if not self._has_thread:
                threading.Thread(target=self._serve, daemon=True).start()
                self._has_thread = True
            self._waiting.append((change, outcome))
            self._arrival.notify()
        with suppress(TimeoutError):
            outcome.exception(self._patience)
        if outcome.cancel():
            raise PoolTimeout
        outcome.result()

    def _serve(self) -> None:
        while arrived := self._arrived():
            if batch := [waiting for waiting in arrived if waiting[1].set_running_or_notify_cancel()]:
                self._run(batch)

    def _arrived(self) -> list[_Waiting]:
        with self._arrival:
            self._has_thread = self._arrival.wait_for(lambda: bool(self._waiting), _IDLE_SECONDS)
            arrived, self._waiting = self._waiting, []
        return arrived

    def _run(self, batch: list[_Waiting]) -> None:
        try:
            with self._transaction() as connection:
                make(connection, [change for change, _ in batch])
        except Exception as error:
            # One change's fault must not fail the others. The store's own fault would only be met again.
            is_the_stores = isinstance(error, OperationalError) and getattr(error.orig, "sqlstate", "") != _DEADLOCK
            if len(batch) == 1 or is_the_stores:
                for _, outcome in batch:
                    outcome.set_exception(error)
            else:
                self._run(batch[: len(batch) // 2])
                self._run(batch[len(batch) // 2 :])
        else:
            for _, outcome in batch:
                outcome.set_result(None)
