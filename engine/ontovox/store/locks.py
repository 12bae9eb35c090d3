"""Counts wrong PINs, and locks a patient out for longer each time. A lock lapses, as anyone can cause one."""

import secrets
from datetime import datetime, timedelta
from typing import NamedTuple

from sqlalchemy import Connection, Row, insert, select, update

from ontovox.meaning import Severity
from ontovox.register import MAX_WRONG_PINS
from ontovox.store.schema import alerts, now, patients

LOCKS = {
    "15 minutes": timedelta(minutes=15),
    "an hour": timedelta(hours=1),
    "4 hours": timedelta(hours=4),
    "a day": timedelta(days=1),
}
"""After the first, each further wrong PIN brings the next, and the last is repeated."""
ALERT = "wrong_pins"


def is_locked(patient: Row[*tuple[object, ...]]) -> bool:
    until: datetime | None = patient.locked_until
    return patient.wrong_pins >= MAX_WRONG_PINS and (until is None or until > now())


class Guess(NamedTuple):
    patient: str
    pin_hash: str
    right: bool
    domain: str

    def count(self, connection: Connection) -> bool:
        """False if the patient was locked out, or the PIN changed, while it was being checked. It is then void."""
        this = patients.c.id == self.patient
        unlocked = (patients.c.wrong_pins < MAX_WRONG_PINS) | (patients.c.locked_until <= now())
        counted = update(patients).values(wrong_pins=0 if self.right else patients.c.wrong_pins + 1, locked_until=None)
        if not connection.execute(counted.where(this, patients.c.pin_hash == self.pin_hash, unlocked)).rowcount:
            return False
        wrong = connection.execute(select(patients.c.wrong_pins).where(this)).scalar_one()
        if wrong >= MAX_WRONG_PINS:
            self._lock(connection, wrong)
        return True

    def _lock(self, connection: Connection, wrong: int) -> None:
        length = list(LOCKS)[min(wrong - MAX_WRONG_PINS, len(LOCKS) - 1)]
        connection.execute(
            update(patients).where(patients.c.id == self.patient).values(locked_until=now() + LOCKS[length])
        )
        alert = {
            "name": ALERT,
            "text": f"Locked out for {length} after {wrong} wrong PINs in a row.",
            "confirmed": True,
            "severity": Severity.ROUTINE.value,
        }
        # It belongs to no one dialogue.
        owner = {"patient": self.patient, "domain": self.domain, "dialogue": secrets.token_hex(16)}
        connection.execute(insert(alerts).values(**alert, **owner))
