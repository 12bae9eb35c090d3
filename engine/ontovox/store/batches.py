"""Writes that are waiting for SQLite's one writer share a transaction, and so one flush to disk."""

import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import AbstractContextManager

from sqlalchemy import Connection
from sqlalchemy.exc import OperationalError

Write = Callable[[Connection], None]
_Waiting = tuple[Write, Future[None]]


class Batches:
    def __init__(self, transaction: Callable[[], AbstractContextManager[Connection]]) -> None:
        self._transaction = transaction
        self._waiting: deque[_Waiting] = deque()
        self._leader = threading.Lock()

    def commit(self, write: Write) -> None:
        outcome: Future[None] = Future()
        self._waiting.append((write, outcome))
        with self._leader:
            if not outcome.done():
                self._run([self._waiting.popleft() for _ in range(len(self._waiting))])
        outcome.result()

    def _run(self, batch: list[_Waiting]) -> None:
        try:
            with self._transaction() as connection:
                for write, _ in batch:
                    write(connection)
        except Exception as error:
            # One write's fault must not fail the others. The store's own fault would only be met again.
            for waiting in batch:
                if len(batch) == 1 or isinstance(error, OperationalError):
                    waiting[1].set_exception(error)
                else:
                    self._run([waiting])
        else:
            for _, outcome in batch:
                outcome.set_result(None)
