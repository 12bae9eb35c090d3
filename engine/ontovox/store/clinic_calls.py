"""Joins a dialogue that is held outside the server, such as one in a terminal, to the store."""

import secrets

from ontovox.api import Dialogue
from ontovox.api.alerts import Alert
from ontovox.errors import OntovoxError, Place
from ontovox.interchange.document import storable
from ontovox.register import Patient, Refusal
from ontovox.store.alerts import CallAlerts, claimed_id
from ontovox.store.backlog import Backlog
from ontovox.store.database import FAILURES, Store
from ontovox.store.dialogues import reference
from ontovox.store.findings import Findings
from ontovox.store.register import StoredRegister, has_been_enrolled, is_signed_out
from ontovox.store.schema import now, patients
from ontovox.store.units import label

PATIENCE_SECONDS = 3.0
"""The longest that a prompt waits for the store."""


class Unavailable(OntovoxError):
    """The store failed."""


class StoredCall:
    """The dialogue's register. Call `keep` after each reply, before the answer is shown."""

    def __init__(self, store: Store, domain: str) -> None:
        self.backlog = Backlog()
        self.store = store
        self._domain = domain
        self._reference = reference(secrets.token_urlsafe())
        self._written: Findings | None = None
        self._alerted: tuple[Alert, ...] = ()
        self._identified_at = now()
        self._labelled = False

    def sign_in(self, caller: str, pin: str) -> Patient | Refusal:
        self._identified_at = now()
        try:
            return StoredRegister(self.store.engine, self._domain).sign_in(caller, pin)
        except FAILURES as error:
            raise Unavailable("the store is not available; try again") from error

    def patient(self, id: str) -> Patient | None:
        """Nobody would see readings that were filed under a mistyped id."""
        self._identified_at = now()
        with self.store.engine.connect() as connection:
            row = connection.execute(patients.select().where(patients.c.id == id)).first() if id.isprintable() else None
        if row is None or self._domain not in row.domains:
            raise OntovoxError(f"no patient {id[:80]!r} is enrolled in {self._domain}", Place(self.store.name))
        return self.store.register.patient(id)

    def is_pin(self, id: str, digits: str) -> bool:
        """If the store cannot say, it is safer to mask them."""
        try:
            return self.store.register.is_pin(id, digits)
        except FAILURES:
            return True

    def keep(self, dialogue: Dialogue) -> bool:
        """False if the store is down or slow. The `backlog` then goes on trying."""
        findings = Findings.of(dialogue, storable(dialogue.turn.facts))
        if findings == self._written:
            return True
        self._written = None

        def write() -> None:
            if not self._labelled:
                label(self.store, [dialogue.model])
                self._labelled = True
            with self.store.writing() as connection:
                if findings.patient and not has_been_enrolled(connection, findings.patient, self._identified_at):
                    raise OntovoxError(f"patient {findings.patient} has been removed", Place(self.store.name))
                ended = findings.patient and is_signed_out(
                    connection, findings.patient, self._domain, self._identified_at
                )
                if ended:
                    findings.write_alerts(connection, self._reference, self._domain, self._alerted)
                else:
                    findings.write(connection, self._reference, self._domain, self._alerted)
            self._alerted = findings.alerts
            if ended:
                cause = f"patient {findings.patient}'s PIN or service has been changed, so this call has ended"
                raise OntovoxError(cause, Place(self.store.name))

        try:
            self.backlog.put("findings", write).result(PATIENCE_SECONDS)
        except (TimeoutError, *FAILURES):
            return False
        self._written = findings
        return True

    def raise_alerts(self, dialogue: Dialogue, alerts: tuple[Alert, ...]) -> None:
        """Those of a reply that the dialogue did not take."""
        patient, claimed, at = dialogue.patient, claimed_id(dialogue), now()

        def write() -> None:
            with self.store.writing() as connection:
                if not patient or has_been_enrolled(connection, patient, self._identified_at):
                    for alert in alerts:
                        CallAlerts(connection, self._reference, self._domain, patient, claimed).add(alert, at)

        self.backlog.put(alerts, write)
