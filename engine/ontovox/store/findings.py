"""What a dialogue leaves for the clinic: its caller's readings, and its alerts."""

from collections.abc import Mapping
from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, select, update

from ontovox.api import Dialogue
from ontovox.api.alerts import Alert
from ontovox.meaning import Facts
from ontovox.register.units import units_of
from ontovox.store.schema import alerts, now, readings


class Findings(NamedTuple):
    patient: str | None = None
    readings: Facts | None = None
    alerts: tuple[Alert, ...] = ()
    units: Mapping[str, str] | None = None

    @classmethod
    def of(cls, dialogue: Dialogue, facts: Facts) -> "Findings":
        """Of `facts`, the readings are those that the caller said, or that follow from what they said."""
        if dialogue.patient is None:
            return cls(alerts=tuple(dialogue.alerts.values()))
        record, unspoken = dialogue.manager.state.record, dialogue.model.unspoken
        given = {
            name: value
            for name, value in facts.items()
            if value is not None and name not in unspoken and any(claim.turn for claim in record.support(name))
        }
        return cls(dialogue.patient, given, tuple(dialogue.alerts.values()), units_of(dialogue.model.items, given))

    def write(self, connection: Connection, dialogue: str, domain: str) -> None:
        """Writing the same findings twice changes nothing."""
        owner = {"dialogue": dialogue, "domain": domain, "patient": self.patient}
        if self.patient is not None:
            self._write_readings(connection, owner)
        for alert in self.alerts:
            _write_alert(connection, owner, alert)

    def _write_readings(self, connection: Connection, owner: dict[str, str | None]) -> None:
        this, given = readings.c.dialogue == owner["dialogue"], {"facts": self.readings, "units": self.units}
        if not self.readings:
            connection.execute(delete(readings).where(this))
        elif not connection.execute(update(readings).where(this).values(given)).rowcount:
            connection.execute(insert(readings).values(**given, **owner))


def _write_alert(connection: Connection, owner: dict[str, str | None], alert: Alert) -> None:
    # An alert may quote the caller, and a text column cannot hold a null character or half a surrogate pair.
    said = {"text": alert.text.replace("\0", " ").encode(errors="replace").decode(), "confirmed": alert.confirmed}
    this = (alerts.c.dialogue == owner["dialogue"]) & (alerts.c.name == alert.name)
    stored = connection.execute(select(alerts.c.text, alerts.c.confirmed).where(this)).first()
    if stored is None:
        connection.execute(insert(alerts).values(name=alert.name, **said, **owner))
    elif stored._asdict() != said and (alert.confirmed or not stored.confirmed):
        # Whoever acknowledged it saw something else.
        reopened = {"raised_at": now(), "acknowledged_at": None, "acknowledged_by": None}
        connection.execute(update(alerts).where(this).values(**said, **reopened))
