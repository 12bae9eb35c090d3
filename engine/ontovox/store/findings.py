"""What a dialogue leaves for the clinic: its caller's readings and unread words, and its alerts."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, update

from ontovox.api import Dialogue
from ontovox.api.alerts import Alert
from ontovox.meaning import Facts, Unread
from ontovox.register.units import units_of
from ontovox.store.alerts import CallAlerts, claimed_id
from ontovox.store.schema import now, readings


class Findings(NamedTuple):
    patient: str | None = None
    readings: Facts | None = None
    alerts: tuple[Alert, ...] = ()
    units: Mapping[str, str] | None = None
    disputed: Facts | None = None
    """These are not among the `readings`."""
    unread: tuple[Unread, ...] = ()
    claimed: str | None = None

    @classmethod
    def of(cls, dialogue: Dialogue, facts: Facts) -> "Findings":
        """Of `facts`, the readings are those that the caller said, or that follow from what they said."""
        alerts = tuple(dialogue.alerts.values())
        if dialogue.patient is None:
            return cls(alerts=alerts, claimed=claimed_id(dialogue) if alerts else None)
        record, unspoken, result = dialogue.manager.state.record, dialogue.model.unspoken, dialogue.result
        given = {
            name: value
            for name, value in facts.items()
            if value is not None and name not in unspoken and any(claim.turn for claim in record.support(name))
        }
        units = units_of(dialogue.model.items, given)
        disputed = {name: given.pop(name) for name in result.disputed if name in given}
        return cls(dialogue.patient, given, alerts, units, disputed, result.unread)

    def write(self, connection: Connection, dialogue: str, domain: str, earlier: Collection[Alert] = ()) -> None:
        """Writing the same findings twice changes nothing. The `earlier` alerts are written only if missing."""
        if self.patient is not None:
            self._write_readings(connection, dialogue, domain)
        self.write_alerts(connection, dialogue, domain, earlier)

    def write_alerts(self, connection: Connection, dialogue: str, domain: str, earlier: Collection[Alert]) -> None:
        alerts = CallAlerts(connection, dialogue, domain, self.patient, self.claimed)
        alerts.attribute()
        for alert in self.alerts:
            alerts.write(alert, now(), replacing=alert not in earlier)

    def _write_readings(self, connection: Connection, dialogue: str, domain: str) -> None:
        this, unread = readings.c.dialogue == dialogue, [words._asdict() for words in self.unread]
        given = {"facts": self.readings, "units": self.units, "disputed": self.disputed or {}, "unread": unread}
        if not (self.readings or self.disputed or unread):
            connection.execute(delete(readings).where(this))
        elif not connection.execute(update(readings).where(this).values(given)).rowcount:
            call = {"dialogue": dialogue, "domain": domain, "patient": self.patient}
            connection.execute(insert(readings).values(given | call))
