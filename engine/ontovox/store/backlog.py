"""Writes that nobody can wait for. Each is tried until the store takes it, for as long as the process lives."""

import logging
import threading
from collections.abc import Callable, Hashable
from concurrent.futures import Future

from ontovox.errors import OntovoxError
from ontovox.store.database import FAILURES

MAX_WAITING = 10_000
PAUSE_SECONDS = 0.5

logger = logging.getLogger("ontovox.store")


class Backlog:
    def __init__(self) -> None:
        self._waiting: dict[Hashable, tuple[Callable[[], None], Future[None]]] = {}
        self._changed = threading.Condition()
        self._working = False

    def put(self, key: Hashable, write: Callable[[], None]) -> Future[None]:
        """It replaces a waiting write of the same key. The future tells how the first try went."""
        first_try: Future[None] = Future()
        with self._changed:
            self._waiting[key] = write, first_try
            if len(self._waiting) > MAX_WAITING:
                del self._waiting[next(iter(self._waiting))]
                logger.error("Too many alerts are waiting for the store, so one has been dropped")
            self._changed.notify_all()
            if not self._working:
                self._working = True
                threading.Thread(target=self._work, daemon=True).start()
        return first_try

    def drain(self, seconds: float) -> bool:
        """False if some are still waiting after that long."""
        with self._changed:
            return self._changed.wait_for(lambda: not self._waiting, seconds)

    def _work(self) -> None:
        while True:
            with self._changed:
                if not self._waiting:
                    self._working = False
                    return
                key, waiting = next(iter(self._waiting.items()))
            again = isinstance(_tried(*waiting), FAILURES)
            with self._changed:
                if self._waiting.get(key) is waiting:
                    del self._waiting[key]
                    if again:
                        # To the back, so that one which the store will never take holds up no other.
                        self._waiting[key] = waiting
                        self._changed.wait(PAUSE_SECONDS)
                self._changed.notify_all()


def _tried(write: Callable[[], None], first_try: Future[None]) -> Exception | None:
    try:
        write()
    except Exception as error:
        if not isinstance(error, (OntovoxError, *FAILURES)):
            logger.error("%s in a write that was waiting for the store", type(error).__name__)
        if not first_try.done():
            first_try.set_exception(error)
        return error
    if not first_try.done():
        first_try.set_result(None)
    return None
