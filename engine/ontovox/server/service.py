"""Runs stored dialogues, for every channel. Its methods block, so call them from a thread."""

import secrets
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from datetime import datetime
from functools import partial
from typing import Any, TypeVar

from sqlalchemy import Connection

from ontovox.api import Dialogue, Domain
from ontovox.api.events import Exchange, Reply
from ontovox.api.starting import checked_pace
from ontovox.api.untaken import Urgency
from ontovox.dialogue.policy_file import PolicySource, read_policy, read_policy_data
from ontovox.errors import OntovoxError, unknown
from ontovox.interchange import Document
from ontovox.meaning import Pace
from ontovox.register.samples import SampleRegister
from ontovox.server.clients import client
from ontovox.server.errors import Conflict, NotFound, NotTaken
from ontovox.server.live import MAX_LIVE, Cache, Live, diverged
from ontovox.server.trial import PREFIX, is_on_trial, is_trial
from ontovox.store import Store
from ontovox.store.batches import Overtaken
from ontovox.store.database import FAILURES
from ontovox.store.dialogues import Head, Json, Log, StoredTurn, reference
from ontovox.store.findings import Findings
from ontovox.store.register import CallRegister, has_been_enrolled, is_signed_out
from ontovox.store.schema import now
from ontovox.store.units import label

MAX_TURNS = 1000
TURNS_AN_ITEM = 3
"""A large plan is allowed more than `MAX_TURNS`, or it could not be finished."""
MAX_RACES = 20
_AS_GIVEN = ("text", "nbest", "heard", "event")
"""The keys of a stored event that came from the caller."""
_HUNG_UP = "the caller has hung up; start a new dialogue"
_SIGNED_OUT = "the clinic has changed your PIN or your service, so this call has ended; start a new dialogue"

T = TypeVar("T")


class Service:
    def __init__(self, domains: Mapping[str, Domain], store: Store, max_live: int = MAX_LIVE) -> None:
        self.domains = dict(domains)
        """An entry may be replaced. Its dialogues are then replayed against the new one."""
        self.store = store
        self.cache = Cache(max_live)
        self._policies: dict[str, Mapping[str, Any]] = {}
        self._pace: Pace | None = None
        label(store, (domain.model for domain in self.domains.values()))

    def set_pace(self, pace: str, has_policy: bool = False) -> None:
        """The pace of new dialogues that name none, in place of their plans'."""
        self._pace = checked_pace(pace, has_policy)

    def follow(self, policy: PolicySource) -> None:
        """New dialogues of the policy's domain follow it, unless they are brief or have a fixed way of verifying."""
        data = read_policy_data(policy)
        read_policy(policy, self.domain(data["domain"]).model)
        if self._policies.setdefault(data["domain"], data) is not data:
            raise OntovoxError(f"two of the policies are for {data['domain']}")

    def domain(self, name: str) -> Domain:
        if name not in self.domains:
            raise NotFound(unknown("domain", name, self.domains))
        return self.domains[name]

    def start(
        self, domain_name: str, replay_of: str | None = None, trial: bool = False, **options: Any
    ) -> tuple[str, Json]:
        """Takes the options of `Domain.start`. Pass a caller's `known` through `guards.check_known` first.

        A replay shares the alerts of the dialogue that has the reference `replay_of`. In a `trial` the callers are
        the made-up ones, and no reading or alert is stored.
        """
        if trial and not is_on_trial(self.domain(domain_name), self.store.engine):
            raise Conflict(f"{domain_name} has no trial; one is offered only while it needs a PIN and nobody has one")
        register = SampleRegister() if trial else CallRegister(self.store.engine, domain_name)
        if options.get("pace") is None:
            options["pace"] = self._pace
        may_follow = options.get("verify", "adaptive") == "adaptive" and options["pace"] != Pace.BRIEF
        options["policy"] = self._policies.get(domain_name) if may_follow else None
        domain = self.domain(domain_name)
        options["known"] = domain.clock(datetime.now()) | (options.get("known") or {})
        dialogue = domain.start(**options, register=register)
        id = PREFIX * trial + secrets.token_urlsafe(24)
        live = Live(id, dialogue, Head(domain_name, 0, False, _patient(id, dialogue), replay_of))
        turn, page = live.turn(), live.page()
        findings = live.findings = Findings() if replay_of or trial else Findings.of(dialogue, turn["facts"])
        live.standing = page.standing
        # With this among its options, a trial's replay is a trial too.
        kept = dialogue.options | ({"trial": True} if trial else {})
        steps = live.writer.create(live.head, kept, StoredTurn(0, {}, turn), page)
        try:
            self.store.commit(
                partial(findings.write, dialogue=reference(id), domain=domain_name), steps, shares_rows=False
            )
        except FAILURES as error:
            raise NotTaken(error, Urgency(dialogue.urgent_advice, dialogue.turn.emergency)) from error
        self.cache.put(id, live)
        return id, turn

    def reply(self, id: str, said: Reply, heard: int | None = None, turn: int | None = None) -> Json:
        """`turn` is the number of the turn being answered, from 0. A repeat gives the stored answer."""
        return self.take(id, Exchange(said, heard, ""), turn).turn

    def take(
        self,
        id: str,
        exchange: Exchange,
        turn: int | None = None,
        key: str | None = None,
        alerting: bool = True,
        abandoned: threading.Event | None = None,
    ) -> StoredTurn:
        """Apply a reply or one of the plan's events, once, and return when it is stored.

        If `abandoned` is set while it waits for the store, it is not stored.
        """
        with self.cache.lock(id):
            if not key and (head := self.cache.head(id)) and head.latest == turn:
                # The write finds out if the store has moved on, so it need not be read first.
                with suppress(Overtaken, OntovoxError):
                    return self._advance(id, head, exchange, key, alerting, abandoned)
            for _ in range(MAX_RACES):
                with self._log(id) as log:
                    head = _found(log.head())
                    if earlier := _answered(log, head, turn, key):
                        return _if_same(earlier, exchange, self.domains.get(head.domain))
                try:
                    return self._advance(id, head, exchange, key, alerting, abandoned)
                except Overtaken:
                    continue
        raise Conflict("too many replies to this dialogue came at once; this one was not taken")

    def answered(self, id: str, turn: int | None, key: str | None) -> StoredTurn | None:
        """The stored answer to a request with this turn number or key, if there has been one."""
        with self._log(id) as log:
            return _answered(log, _found(log.head()), turn, key)

    def head(self, id: str) -> Head:
        with self._log(id) as log:
            return _found(log.head())

    def was_ended_by_clinic(self, id: str) -> bool:
        with self.store.engine.connect() as connection:
            head = _found((log := Log(connection, id)).head())
            patient = head.patient if head.hung_up else None
            return patient is not None and is_signed_out(connection, patient, head.domain, log.started_at())

    def latest(self, id: str) -> StoredTurn:
        with self._log(id) as log:
            number = _found(log.head()).latest
            return _found(next(iter(log.turns(number, number)), None))

    def turns(self, id: str, last: int) -> list[StoredTurn]:
        with self._log(id) as log:
            return log.turns(0, last)

    def document(self, id: str) -> Document:
        """As it was saved with the latest turn, whatever has happened to the plan since."""
        with self._log(id) as log:
            document = _found(log.document())
        return document | {"title": f"{document['title']} (trial)"} if is_trial(id) else document

    @contextmanager
    def live(self, id: str) -> Iterator[Dialogue]:
        """The dialogue, to read only, and only within the block."""
        with self.cache.lock(id):
            live = self._caught_up(id, self.head(id))
            yield live.dialogue
            self.cache.put(id, live)

    def hang_up(self, id: str) -> None:
        """No more replies are taken. What is pending stays unrecorded."""
        with self.cache.lock(id), self.store.writing() as connection:
            _found(Log(connection, id).hang_up() or None)
            self.cache.take(id)

    def delete(self, id: str) -> None:
        """Readings and alerts are the clinic's record, and stay."""
        with self.cache.lock(id), self.store.writing() as connection:
            self.cache.forget(id)
            _found(Log(connection, id).delete() or None)
        self.store.scrub()

    @contextmanager
    def _log(self, id: str) -> Iterator[Log]:
        """Only a request brings a dialogue's id, so one that was stored in clear is sealed when it is next read."""
        with self.store.engine.connect() as connection:
            log = Log(connection, id)
            yield log
        if log.in_clear:
            with suppress(*FAILURES):
                self.store.commit(lambda connection: Log(connection, id).seal())
                self.store.scrub()

    def _caught_up(self, id: str, head: Head) -> Live:
        live, domain = self.cache.take(id), self.domains.get(head.domain)
        if domain is None:
            raise Conflict(f"{head.domain} is no longer served; this dialogue can be read and exported only")
        if live is None or live.dialogue.model is not domain.model or live.number > head.latest:
            (live, document), first = self._begun_again(id, head, domain), 0
        else:
            document, first = None, live.number + 1
        live.head = head
        if first <= head.latest:
            with self._log(id) as log:
                missed = log.turns(first, head.latest)
            live.dialogue.register = SampleRegister() if is_trial(id) else CallRegister(self.store.engine, head.domain)
            live.follow(missed, document)
        self.cache.note(id, live)
        return live

    def _begun_again(self, id: str, head: Head, domain: Domain) -> tuple[Live, Document]:
        with self._log(id) as log:
            options, document = _found(log.options()), _found(log.document())
            events = [turn.event for turn in log.turns(1, 1)]
        options.pop("trial", None)
        try:
            live = Live(id, domain.reopen(options, events), head)
        except OntovoxError as error:
            raise diverged(0) from error
        live.check_fit(document)
        return live, document

    def _advance(
        self,
        id: str,
        head: Head,
        exchange: Exchange,
        key: str | None,
        alerting: bool,
        abandoned: threading.Event | None,
    ) -> StoredTurn:
        if head.hung_up:
            raise Conflict(_SIGNED_OUT if self.was_ended_by_clinic(id) else _HUNG_UP)
        domain = self.domains.get(head.domain)
        if domain and head.latest >= (limit := max(MAX_TURNS, TURNS_AN_ITEM * len(domain.model.items))):
            raise Conflict(f"the dialogue has reached the limit of {limit:,} turns; start a new one")
        live = self._caught_up(id, head)
        dialogue = live.dialogue
        if dialogue.turn.done:
            raise Conflict("the dialogue is over; start a new one")
        register = CallRegister(self.store.engine, head.domain, client.get(), dialogue.options.get("caller"))
        dialogue.register = SampleRegister() if is_trial(id) else register
        earlier, began = tuple(dialogue.alerts.values()), now()
        if exchange.reply is None:
            dialogue.trigger(exchange.event)
        else:
            dialogue.reply(exchange.reply, exchange.heard)
        stored, page = StoredTurn(live.number, dialogue.log[-1].as_event(), live.turn()), live.page()
        findings = Findings.of(dialogue, stored.turn["facts"]) if alerting and not is_trial(id) else Findings()
        patient = _patient(id, dialogue)
        newcomer = None if head.patient else patient

        def write(connection: Connection) -> None:
            if register.guess and not register.guess.count(connection):
                raise Overtaken
            if newcomer:
                log = Log(connection, id)
                # The first schema did not say whose a dialogue was, so a removal may have missed it.
                if not (register.guess or has_been_enrolled(connection, newcomer, log.started_at())):
                    raise Conflict("the patient is no longer enrolled; start a new dialogue")
                if is_signed_out(connection, newcomer, head.domain, began):
                    raise Conflict(_SIGNED_OUT)
                log.assign(newcomer)
            if findings != live.findings:
                # An enrolment sets apart the dialogues that had its id already.
                filed = findings._replace(patient=findings.patient and _found(Log(connection, id).head()).patient)
                filed.write(connection, head.replay_of or reference(id), head.domain, earlier)
            if abandoned and abandoned.is_set():
                raise Conflict("the store was too slow; this reply was not taken")

        shares_rows = bool(register.guess or newcomer or head.replay_of)
        self.store.commit(write, live.writer.append(stored, page, key), shares_rows)
        live.head = head._replace(latest=stored.number, patient=patient)
        live.findings, live.standing = findings, page.standing
        if not dialogue.turn.done:
            self.cache.put(id, live)
        return stored


def _patient(id: str, dialogue: Dialogue) -> str | None:
    """A trial is nobody's, though a real patient may have its caller's number."""
    return None if is_trial(id) else dialogue.patient


def _found(value: T | None) -> T:
    if value is None:
        raise NotFound("there is no such dialogue; it may have been deleted")
    return value


def _answered(log: Log, head: Head, turn: int | None, key: str | None) -> StoredTurn | None:
    if key and (earlier := log.turn_with_key(key)):
        return earlier
    if turn is None or turn == head.latest:
        return None
    if not 0 <= turn < head.latest:
        raise Conflict(f"there is no turn {turn} to answer; the latest is {head.latest}")
    return _found(next(iter(log.turns(turn + 1, turn + 1)), None))


def _if_same(earlier: StoredTurn, exchange: Exchange, domain: Domain | None) -> StoredTurn:
    """A reply that may have held a PIN is not kept as given. Another is a repeat, unless it adds an emergency."""
    if "sign_in" in earlier.event or earlier.event.get("masked"):
        is_same = earlier.turn.get("emergency") or not (domain and domain.emergency_advice(exchange.reply or ""))
    else:
        is_same = {key: earlier.event[key] for key in _AS_GIVEN if key in earlier.event} == exchange.as_given()
    if not is_same:
        raise Conflict(f"turn {earlier.number - 1} has already had a different reply; this one was not taken")
    return earlier
