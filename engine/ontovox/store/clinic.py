"""The clinician's side, for any plan with a PIN. The pages, the JSON API and the commands all act through it."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import date, datetime, timedelta
from typing import Any

from sqlalchemy import Connection, Row, case, delete, func, insert, or_, select, update

from ontovox.api import Domain
from ontovox.errors import OntovoxError, unknown
from ontovox.linking import DomainModel
from ontovox.meaning import Value
from ontovox.register import hash_pin
from ontovox.register.units import Measured
from ontovox.store import clinic_rules as rules
from ontovox.store.alerts import MOST_SEVERE_FIRST
from ontovox.store.clinic_readings import Missing, Readings
from ontovox.store.database import Store
from ontovox.store.locks import is_locked
from ontovox.store.schema import alerts, dialogues, now, patients, phone_digits, readings

Json = dict[str, Any]

BEFORE_ENROLMENT = "{} (before enrolment)"
"""Where an enrolment files what its id had already, since nothing shows that it is the same person's."""

_FILED = {"dialogues": dialogues, "calls": readings, "alerts": alerts}
_OPEN = alerts.c.acknowledged_at.is_(None)
_PATIENTS = select(
    *(column for column in patients.c if column.name != "pin_hash"),
    select(func.count()).where(alerts.c.patient == patients.c.id, _OPEN).scalar_subquery().label("open_alerts"),
    select(func.max(readings.c.taken_at)).where(readings.c.patient == patients.c.id).scalar_subquery().label("last"),
).order_by(patients.c.id)
_ALERTS = select(alerts, patients.c.name.label("patient_name"), patients.c.phone).outerjoin(
    patients, patients.c.id == func.coalesce(alerts.c.patient, alerts.c.claimed)
)


class Clash(OntovoxError):
    """It conflicts with what is stored."""


class Clinic:
    def __init__(self, store: Store, domains: Mapping[str, Domain]) -> None:
        self.store = store
        self.domains = {name: domain for name, domain in domains.items() if domain.model.pin}
        self.readings = Readings(store, self.domains)

    def enrol(
        self,
        id: str,
        domains: Sequence[str],
        name: str = "",
        phone: str | None = None,
        record: Mapping[str, Value] | None = None,
        pin: str | None = None,
    ) -> Json:
        """The patient, with a `pin` if one was generated. It cannot be read again."""
        if not domains:
            raise OntovoxError(f"name at least one domain: {', '.join(self.domains) or 'none has a PIN'}")
        models = self._required_models(domains)
        id, chosen = rules.checked_id(id.strip(), models), rules.checked_pin(pin, models)
        row = self._details(domains, name, phone or "") | {"pin_hash": hash_pin(chosen)}
        row |= _record(rules.changed_record(Measured({}, {}), record or {}, models))
        with self._changing() as connection:
            if connection.scalar(select(patients.c.id).where(patients.c.id == id)):
                raise Clash(f"patient {id} is already enrolled")
            _check_distinct(connection, id, row["phone"])
            for table in _FILED.values():
                connection.execute(
                    update(table).where(table.c.patient == id).values(patient=BEFORE_ENROLMENT.format(id))
                )
            connection.execute(insert(patients).values(id=id, **row))
        return self.patient(id) | ({} if pin else {"pin": chosen})

    def change(
        self,
        id: str,
        domains: Sequence[str] | None = None,
        name: str | None = None,
        phone: str | None = None,
        record: Mapping[str, Value] | None = None,
    ) -> Json:
        """What is not given stays. If a new domain might not take the old PIN's length, there is a new `pin`."""
        issued = {}
        with self._changing() as connection:
            old = _find(connection, id)
            domains = old.domains if domains is None else domains
            added = self._required_models([domain for domain in domains if domain not in old.domains])
            models = self._loaded_models(domains)
            rules.checked_id(id, added)
            phone = (old.phone or "") if phone is None else phone
            row = self._details(domains, old.name if name is None else name, phone)
            row |= _record(rules.changed_record(Measured(old.record, old.units), record or {}, models))
            if added and not set(rules.pin_lengths(self._loaded_models(old.domains))) <= set(rules.pin_lengths(models)):
                issued = {"pin": rules.checked_pin(None, models)}
                row |= {"pin_hash": hash_pin(issued["pin"]), "wrong_pins": 0}
            _check_distinct(connection, id, row["phone"])
            connection.execute(update(patients).where(patients.c.id == id).values(row))
        return self.patient(id) | issued

    def reset_pin(self, id: str, pin: str | None = None) -> Json:
        """It unlocks too."""
        chosen = rules.checked_pin(pin, self._required_models(self.patient(id)["domains"]))
        return self._set(id, pin_hash=hash_pin(chosen), wrong_pins=0) | ({} if pin else {"pin": chosen})

    def unlock(self, id: str) -> Json:
        return self._set(id, wrong_pins=0)

    def remove(self, id: str) -> Json:
        """Their readings, alerts and dialogues go too, even if the id is not enrolled."""
        self.readings.known(id)
        with self._changing() as connection:
            erased = {
                name: connection.execute(delete(table).where(table.c.patient == id)).rowcount
                for name, table in _FILED.items()
            }
            connection.execute(update(alerts).where(alerts.c.claimed == id).values(claimed=None))
            connection.execute(delete(patients).where(patients.c.id == id))
        self.store.scrub()
        return {"removed": id, **erased}

    def patient(self, id: str) -> Json:
        with self.store.engine.connect() as connection:
            return _patient(_find(connection, id))

    def patients(self, search: str = "", limit: int | None = None, offset: int = 0) -> list[Json]:
        """By id. `search` is part of a name, an id or a phone number."""
        query = _PATIENTS.limit(limit).offset(offset)
        if search := rules.checked_text(search, "the search"):
            digits = "" if any(map(str.isalpha, search)) else phone_digits(search)
            numbers = [patients.c.id.contains(digits), patients.c.phone.contains(digits)] if digits else []
            query = query.where(or_(patients.c.name.icontains(search, autoescape=True), *numbers))
        with self.store.engine.connect() as connection:
            return [_patient(row) for row in connection.execute(query)]

    def unenrolled(self) -> list[Json]:
        """The ids that have readings and are no patient's."""
        calls = select(readings.c.patient, func.count(), func.max(readings.c.taken_at))
        query = calls.where(readings.c.patient.not_in(select(patients.c.id))).group_by(readings.c.patient)
        with self.store.engine.connect() as connection:
            rows = connection.execute(query.order_by(readings.c.patient)).all()
        return [{"id": id, "calls": count, "last_call": _time(last)} for id, count, last in rows]

    def overdue(self, today: date | None = None) -> list[Json]:
        """A row for each patient and domain, longest overdue first. The first reading is due on enrolment.

        A domain whose plan is not loaded cannot be judged. Its rows come last, with `days_overdue` null.
        """
        today, rows = today or date.today(), []
        periods = {name: domain.model.plan.every_days for name, domain in self.domains.items()}
        latest = {name: self.readings.latest(name) for name, days in periods.items() if days}
        who = (patients.c.id, patients.c.name, patients.c.phone, patients.c.domains, patients.c.enrolled_at)
        with self.store.engine.connect() as connection:
            found = connection.execute(select(*who, *latest.values()).order_by(patients.c.id)).all()
        for id, name, phone, domains, enrolled_at, *times in found:
            for domain in domains:
                row = {"patient": id, "name": name, "phone": phone, "domain": domain}
                if domain not in periods:
                    rows.append(row | {"last_reading": None, "due": None, "days_overdue": None})
                elif days := periods[domain]:
                    last = dict(zip(latest, times, strict=True))[domain]
                    due = last.astimezone().date() + timedelta(days) if last else enrolled_at.astimezone().date()
                    if today > due or not last:
                        late = max((today - due).days, 0)
                        rows.append(row | {"last_reading": _time(last), "due": str(due), "days_overdue": late})
        return sorted(rows, key=lambda row: (row["days_overdue"] is None, -(row["days_overdue"] or 0)))

    def alerts(
        self, patient: str | None = None, only_open: bool = False, limit: int | None = None, offset: int = 0
    ) -> list[Json]:
        """Those not acknowledged come first, by severity and then the newest. The rest follow, newest first."""
        query = _ALERTS.order_by(
            _OPEN.desc(), case((_OPEN, MOST_SEVERE_FIRST), else_=0), alerts.c.raised_at.desc(), alerts.c.id.desc()
        )
        if patient is not None:
            query = query.where(alerts.c.patient == self.readings.known(patient))
        query = query.where(_OPEN) if only_open else query
        with self.store.engine.connect() as connection:
            return [_alert(row) for row in connection.execute(query.limit(limit).offset(offset))]

    def open_alerts(self) -> int:
        with self.store.engine.connect() as connection:
            return connection.scalar(select(func.count()).where(_OPEN)) or 0

    def acknowledge(self, id: int, by: str, raised_at: str | None = None) -> Json:
        """With the `raised_at` that was shown, an alert that has changed since is refused."""
        if not (by := rules.checked_text(by, "the name")):
            raise OntovoxError("say who is acknowledging the alert")
        this = alerts.c.id == (id if 0 < id < 2**31 else 0)
        with self.store.writing() as connection:
            taken = connection.execute(
                update(alerts).where(this, _OPEN).values(acknowledged_at=now(), acknowledged_by=by)
            )
            if not (row := connection.execute(_ALERTS.where(this)).first()):
                raise Missing(f"there is no alert {id}")
            if not taken.rowcount:
                raise Clash(f"alert {id} has already been acknowledged by {row.acknowledged_by}")
            if raised_at not in (None, _time(row.raised_at)):
                raise Clash(f"alert {id} has changed since it was shown; read it again")
            return _alert(row)

    def _loaded_models(self, domains: Sequence[str]) -> list[DomainModel]:
        return [self.domains[name].model for name in domains if name in self.domains]

    def _required_models(self, domains: Sequence[str]) -> list[DomainModel]:
        for name in domains:
            if name not in self.domains:
                raise OntovoxError(
                    f"only a loaded plan with a PIN has patients: {unknown('domain', name, self.domains)}"
                )
        return self._loaded_models(domains)

    def _details(self, domains: Sequence[str], name: str, phone: str) -> Json:
        return {
            "domains": list(dict.fromkeys(domains)),
            "name": rules.checked_text(name, "the name"),
            "phone": rules.checked_phone(phone, self._loaded_models(domains)),
        }

    def _set(self, id: str, **values: Any) -> Json:
        with self._changing() as connection:
            connection.execute(update(patients).where(patients.c.id == _find(connection, id).id).values(values))
        return self.patient(id)

    @contextmanager
    def _changing(self) -> Iterator[Connection]:
        """No constraint keeps one patient's id from being another's phone number, so writers take turns."""
        with self.store.writing() as connection:
            connection.exec_driver_sql(
                "BEGIN IMMEDIATE" if self.store.is_file else "LOCK TABLE patients IN SHARE ROW EXCLUSIVE MODE"
            )
            yield connection


def _find(connection: Connection, id: str) -> Row[*tuple[Any, ...]]:
    row = connection.execute(_PATIENTS.where(patients.c.id == id)).first() if id.isprintable() else None
    if row is None:
        raise Missing(f"there is no patient {id[:80]!r}")
    return row


def _check_distinct(connection: Connection, id: str, phone: str | None) -> None:
    """A caller keys in either number at the same question."""
    for what, number in (("id", id), ("phone number", phone or "")):
        for held, column in (("id", patients.c.id), ("phone number", patients.c.phone)):
            if other := connection.scalar(select(patients.c.id).where(column == number, patients.c.id != id)):
                raise Clash(f"the {what} {number} is already the {held} of patient {other}")


def _record(record: Measured) -> Json:
    return {"record": dict(record), "units": record.units}


def _time(moment: datetime | None) -> str | None:
    return moment.isoformat(timespec="microseconds") if moment else None


def _patient(row: Row[*tuple[Any, ...]]) -> Json:
    return {
        "id": row.id,
        "name": row.name,
        "phone": row.phone,
        "domains": row.domains,
        "record": row.record,
        "units": dict(row.units),
        "locked": is_locked(row),
        "locked_until": _time(row.locked_until) if is_locked(row) else None,
        "enrolled_at": _time(row.enrolled_at),
        "last_call": _time(row.last),
        "open_alerts": row.open_alerts,
    }


def _alert(row: Row[*tuple[Any, ...]]) -> Json:
    alert = row._asdict() | {"raised_at": _time(row.raised_at), "acknowledged_at": _time(row.acknowledged_at)}
    del alert["dialogue"]
    return alert


def local_time(moment: str | None) -> str:
    """One of the times above, as the clinic's clock showed it."""
    return f"{datetime.fromisoformat(moment).astimezone():%Y-%m-%d %H:%M}" if moment else ""
