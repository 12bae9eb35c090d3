"""Writes a dialogue's alerts. It has one row for each name, which is reopened whenever it changes."""

from datetime import datetime
from typing import Any

from sqlalchemy import Connection, Row, case, delete, insert, select, update

from ontovox.api import Dialogue
from ontovox.api.alerts import Alert
from ontovox.meaning import Severity
from ontovox.store.schema import alerts, notices, patients, phone_digits

MAX_JOINED = 10_000
_QUOTE = '"'
"""What follows it in an alert is the caller's words, which are added to and never corrected."""
MOST_SEVERE_FIRST = case({severity.value: rank for rank, severity in enumerate(Severity)}, value=alerts.c.severity)


def claimed_id(dialogue: Dialogue) -> str | None:
    """The id or phone number that a caller has given, and has yet to prove."""
    pin = dialogue.model.pin
    return dialogue.manager.state.record.facts.get(pin.identifies) if pin and not dialogue.signed_in else None


class CallAlerts:
    def __init__(
        self, connection: Connection, dialogue: str, domain: str, patient: str | None, claimed: str | None = None
    ) -> None:
        self._connection = connection
        self._call = {"dialogue": dialogue, "domain": domain}
        self._patient = patient
        self._claimed = claimed

    def write(self, alert: Alert, at: datetime, replacing: bool = True) -> None:
        stored, said = self._stored(alert), _said(alert)
        if stored is None:
            self._insert(alert, at)
            return
        changed = any(getattr(stored, name) != value for name, value in said.items())
        if replacing and changed and (alert.confirmed or not stored.confirmed or stored.text != said["text"]):
            self._reopen(stored, said, at)

    def attribute(self) -> None:
        """Those raised before the caller said who they are, or proved it."""
        if self._patient or self._claimed:
            nobodys = alerts.c.dialogue == self._call["dialogue"], alerts.c.patient.is_(None)
            self._connection.execute(update(alerts).where(*nobodys).values(self._who()))

    def add(self, alert: Alert, at: datetime) -> None:
        """For a reply that was not taken. Its words join those already there, unless a retry has got there first."""
        stored, said = self._stored(alert), _said(alert)
        if stored is None:
            self._insert(alert, at)
        elif stored.raised_at < at and said["text"] not in stored.text:
            joined = said["text"] if stored.text in said["text"] else f"{stored.text} {said['text']}"
            self._reopen(stored, said | {"text": joined[-MAX_JOINED:]}, at)

    def _stored(self, alert: Alert) -> Row[*tuple[Any, ...]] | None:
        this = alerts.c.dialogue == self._call["dialogue"], alerts.c.name == alert.name
        return self._connection.execute(select(alerts).where(*this)).first()

    def _insert(self, alert: Alert, at: datetime) -> None:
        row = self._call | self._who() | _said(alert)
        self._connection.execute(insert(alerts).values(name=alert.name, raised_at=at, **row))

    def _reopen(self, stored: Row[*tuple[Any, ...]], said: dict[str, Any], at: datetime) -> None:
        """Whoever acknowledged it, or was told of it, saw something else."""
        reopened = {"raised_at": at, "acknowledged_at": None, "acknowledged_by": None}
        if stored.text not in said["text"] and stored.text.partition(_QUOTE)[0] != said["text"].partition(_QUOTE)[0]:
            reopened["earlier_text"] = stored.text
        self._connection.execute(update(alerts).where(alerts.c.id == stored.id).values(said | reopened))
        self._connection.execute(delete(notices).where(notices.c.alert == stored.id))

    def _who(self) -> dict[str, str | None]:
        """A number that is no patient's is not kept, as it may be a PIN given too early."""
        digits = phone_digits(self._claimed or "")
        theirs = select(patients.c.id).where((patients.c.id == digits) | (patients.c.phone == digits))
        return {"patient": self._patient, "claimed": self._connection.scalar(theirs) if digits else None}


def _said(alert: Alert) -> dict[str, Any]:
    # An alert may quote the caller, and a text column cannot hold a null character or half a surrogate pair.
    text = alert.text.replace("\0", " ").encode(errors="replace").decode()
    return {"text": text, "confirmed": alert.confirmed, "severity": alert.severity}
