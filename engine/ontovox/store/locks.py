"""Counts wrong PINs, and locks out whoever gave them for longer each time.

Anyone can cause a lock, so it holds against the sources of the wrong PINs, and not against the patient elsewhere.
"""

import hashlib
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
MAX_SOURCES = 3
"""Once so many have guessed, a lock holds against every source that the patient has not signed in from."""
FAMILIAR_SOURCES = 10


def is_locked(patient: Row[*tuple[object, ...]]) -> bool:
    until: datetime | None = patient.locked_until
    return patient.wrong_pins >= MAX_WRONG_PINS and (until is None or until > now())


def source_digest(patient: Row[*tuple[object, ...]], source: str) -> str:
    """It changes with the PIN, so a new PIN starts afresh."""
    return hashlib.sha256(f"{patient.pin_hash} {source}".encode()).hexdigest()[:16]


def is_locked_against(patient: Row[*tuple[object, ...]], source: str) -> bool:
    if not is_locked(patient):
        return False
    wrong, familiar = _sources(patient)
    # Releases up to 0.3.0 did not note where a wrong PIN came from.
    is_widespread = len(wrong.keys() - {source}) >= MAX_SOURCES or not wrong
    return wrong.get(source, 0) >= MAX_WRONG_PINS or (is_widespread and source not in familiar)


def _sources(patient: Row[*tuple[object, ...]]) -> tuple[dict[str, int], list[str]]:
    """The wrong PINs in a row from each source, and those that the right one has come from."""
    sources = patient.pin_sources or {}
    return dict(sources.get("wrong", {})) if patient.wrong_pins else {}, sources.get("familiar", [])


class Guess(NamedTuple):
    patient: str
    pin_hash: str
    right: bool
    domain: str
    source: str

    def count(self, connection: Connection) -> bool:
        """False if its source was locked out, or the PIN changed, while it was being checked. It is then void."""
        this = (patients.c.id == self.patient) & (patients.c.pin_hash == self.pin_hash)
        # A write first, to keep other guesses waiting.
        connection.execute(update(patients).where(this).values(wrong_pins=patients.c.wrong_pins))
        patient = connection.execute(select(patients).where(this)).first()
        if not patient or is_locked_against(patient, self.source):
            return False
        wrong, familiar = _sources(patient)
        if self.right:
            wrong, familiar = {}, list(dict.fromkeys([self.source, *familiar]))[:FAMILIAR_SOURCES]
        else:
            if not is_locked(patient):
                # A lock that has lapsed owes everyone a try, which this guess must not take from the others.
                wrong = {source: min(count, MAX_WRONG_PINS - 1) for source, count in wrong.items()}
            wrong[self.source] = wrong.get(self.source, 0) + 1
        in_a_row = 0 if self.right else patient.wrong_pins + 1
        sources = {"wrong": wrong, "familiar": familiar}
        connection.execute(
            update(patients).where(this).values(wrong_pins=in_a_row, locked_until=None, pin_sources=sources)
        )
        if in_a_row >= MAX_WRONG_PINS:
            self._lock(connection, in_a_row)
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
