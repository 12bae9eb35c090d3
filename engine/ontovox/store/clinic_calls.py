"""Joins a dialogue that is held outside the server, such as one in a terminal, to the store."""

import secrets

from ontovox.api import Dialogue
from ontovox.errors import OntovoxError, Place
from ontovox.interchange.document import storable
from ontovox.register import Patient, Refusal
from ontovox.store.database import Store
from ontovox.store.dialogues import reference
from ontovox.store.findings import Findings
from ontovox.store.register import StoredRegister, has_been_enrolled
from ontovox.store.schema import now, patients
from ontovox.store.units import label


class StoredCall:
    """The dialogue's register. Call `keep` after each reply, before the answer is shown."""

    def __init__(self, store: Store, domain: str) -> None:
        self._store = store
        self._domain = domain
        self._reference = reference(secrets.token_urlsafe())
        self._written = Findings()
        self._identified_at = now()
        self._labelled = False

    def sign_in(self, caller: str, pin: str) -> Patient | Refusal:
        self._identified_at = now()
        return StoredRegister(self._store.engine, self._domain).sign_in(caller, pin)

    def patient(self, id: str) -> Patient | None:
        """Nobody would see readings that were filed under a mistyped id."""
        self._identified_at = now()
        with self._store.engine.connect() as connection:
            row = connection.execute(patients.select().where(patients.c.id == id)).first() if id.isprintable() else None
        if row is None or self._domain not in row.domains:
            raise OntovoxError(f"no patient {id[:80]!r} is enrolled in {self._domain}", Place(self._store.name))
        return self._store.register.patient(id)

    def keep(self, dialogue: Dialogue) -> None:
        if not self._labelled:
            label(self._store, [dialogue.model])
            self._labelled = True
        findings = Findings.of(dialogue, storable(dialogue.turn.facts))
        if findings != self._written:
            with self._store.writing() as connection:
                if findings.patient and not has_been_enrolled(connection, findings.patient, self._identified_at):
                    raise OntovoxError(f"patient {findings.patient} has been removed", Place(self._store.name))
                findings.write(connection, self._reference, self._domain)
            self._written = findings
