"""Gives a reply its advice, and raises its alerts, when the store is down or slow or the reply is refused."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from contextvars import copy_context
from datetime import datetime
from typing import TypeVar

from anyio import CapacityLimiter, to_thread
from sqlalchemy import Connection
from sqlalchemy.exc import TimeoutError as PoolTimeout

from ontovox.api import Dialogue, Domain
from ontovox.api.events import Exchange, Reply
from ontovox.api.untaken import Urgency, overheard
from ontovox.errors import OntovoxError
from ontovox.server.errors import NotTaken
from ontovox.server.service import Service
from ontovox.server.trial import is_trial
from ontovox.store.alerts import CallAlerts, claimed_id
from ontovox.store.backlog import Backlog
from ontovox.store.database import FAILURES
from ontovox.store.dialogues import Log, StoredTurn, reference
from ontovox.store.register import AbsentRegister
from ontovox.store.schema import now

PATIENCE_SECONDS = 4.0
"""The longest that advice waits for the store."""
_REPLIES_AT_ONCE = 40

T = TypeVar("T")
Read = Callable[[Dialogue | None], tuple[Reply, int | None]]
"""Gives the arguments of `Dialogue.reply`, with the dialogue to go by if there is one."""


class Rescue:
    def __init__(self, service: Service) -> None:
        self.backlog = Backlog()
        self._service = service
        # Unlike the usual threads, each of these goes from one waiting reply to the next without being woken.
        self._takers = ThreadPoolExecutor(_REPLIES_AT_ONCE)
        # The usual threads may all be waiting for the store.
        self._threads = CapacityLimiter(4)

    async def take(self, id: str, said: Reply, heard: int | None, turn: int | None, key: str | None) -> StoredTurn:
        # A retry that names no turn or key is a new reply, so one that was called unsaved must stay so.
        abandoned = threading.Event()
        arguments = id, Exchange(said, heard, ""), turn, key, True, abandoned
        try:
            return await self.attempt(lambda: self._service.take(*arguments), id, turn, lambda _: (said, heard))
        finally:
            if turn is None and not key:
                abandoned.set()

    async def attempt(self, work: Callable[[], T], id: str, turn: int | None, read: Read) -> T:
        """Runs `work`, which takes a reply. If that fails, or keeps advice waiting, this raises `NotTaken`."""
        task = asyncio.get_running_loop().run_in_executor(self._takers, copy_context().run, work)
        await asyncio.wait([task], timeout=PATIENCE_SECONDS)
        if not task.done():
            slow = await self.refusal(PoolTimeout(), id, turn, read, unless=task.done)
            if slow.urgency.advice and not task.done():
                task.add_done_callback(lambda done: done.cancelled() or done.exception())
                raise slow
        try:
            return await task
        except Exception as error:
            raise await self.refusal(error, id, turn, read) from error

    async def refusal(
        self, reason: Exception, id: str, turn: int | None, read: Read, unless: Callable[[], bool] = lambda: False
    ) -> NotTaken:
        """The reply's alerts are left to be written, `unless` it turns out to have been dealt with."""

        def listen() -> NotTaken:
            copy = None if isinstance(reason, OntovoxError) else self._copy(id, turn)
            urgency, said, at = Urgency(), None, now()
            with suppress(OntovoxError):
                said, heard = read(copy)
                # A PIN is not tried, since the guess could not be counted.
                urgency = _answered(copy, said, heard) if copy and copy.signed_in else urgency
            if said is None:
                return NotTaken(reason, urgency)
            in_context = urgency if urgency.advice or urgency.alerts else None
            if not in_context:
                heard_in = (overheard(domain, said) for domain in self._possible_domains(id, reason))
                urgency = next((found for found in heard_in if found.advice), urgency)
            if (in_context or urgency.advice) and not is_trial(id) and not unless():
                claimed = claimed_id(copy) if copy else None
                self.backlog.put((id, repr(said)), lambda: self._write_alerts(id, in_context, said, claimed, at))
            return NotTaken(reason, urgency)

        return await to_thread.run_sync(listen, limiter=self._threads)

    def _copy(self, id: str, turn: int | None) -> Dialogue | None:
        """The dialogue at the turn being answered, from memory alone."""
        last = self._service.cache.last_seen(id)
        if last is None or last.head.domain not in self._service.domains:
            return None
        number, events = last.head.latest if turn is None else turn, last.dialogue.events
        with suppress(OntovoxError):
            if 0 <= number <= min(last.head.latest, len(events)):
                copy = self._service.domains[last.head.domain].replay(last.dialogue.options, events[:number])
                copy.register = AbsentRegister()
                return copy
        return None

    def _possible_domains(self, id: str, reason: Exception) -> list[Domain]:
        domains, last = self._service.domains, self._service.cache.last_seen(id)
        name = last.head.domain if last else ""
        if not last and isinstance(reason, OntovoxError):
            with suppress(OntovoxError, *FAILURES):
                name = self._service.head(id).domain
        return [domains[name]] if name in domains else list(domains.values())

    def _write_alerts(self, id: str, urgency: Urgency | None, said: Reply, claimed: str | None, at: datetime) -> None:
        """Without an `urgency`, the reply is heard again here, as only the store may know the dialogue's domain."""
        with self._service.store.engine.connect() as connection:
            if not (found := Log(connection, id).head()):
                return
        domains = self._service.domains
        possible = [domains[found.domain]] if found.domain in domains else domains.values()
        alerts = (
            urgency.alerts if urgency else next(filter(None, (overheard(own, said).alerts for own in possible)), ())
        )

        def write(connection: Connection) -> None:
            log = Log(connection, id)
            log.hold()
            if head := log.head():
                theirs = CallAlerts(connection, head.replay_of or reference(id), head.domain, head.patient, claimed)
                for alert in alerts:
                    theirs.add(alert, at)

        self._service.store.commit(write)


def _answered(dialogue: Dialogue, said: Reply, heard: int | None) -> Urgency:
    earlier = tuple(dialogue.alerts.values())
    turn = dialogue.reply(said, heard)
    raised = tuple(alert for alert in dialogue.alerts.values() if alert not in earlier)
    return Urgency(dialogue.urgent_advice, turn.emergency, raised)
