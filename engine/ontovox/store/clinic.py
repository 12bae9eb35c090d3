"""The clinician's side, for any plan with a PIN. The pages, the JSON API and the commands all act through it."""

import hashlib
import secrets
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import date, timedelta

from sqlalchemy import Connection, delete, func, insert, select, update

from ontovox.api import Domain
from ontovox.errors import OntovoxError, unknown
from ontovox.linking import DomainModel
from ontovox.meaning import Severity, Value
from ontovox.register import hash_pin
from ontovox.register.units import Measured
from ontovox.store import clinic_alerts
from ontovox.store import clinic_rules as rules
from ontovox.store.clinic_alerts import OPEN, about
from ontovox.store.clinic_overdue import overdue
from ontovox.store.clinic_readings import Missing, Readings
from ontovox.store.clinic_rows import Clash as Clash
from ontovox.store.clinic_rows import Json, Stored, check_version, iso_time, phone_of, shown_patient
from ontovox.store.database import Store
from ontovox.store.register import joined_at
from ontovox.store.schema import alerts, dialogues, now, patients, phone_digits, readings

BEFORE_ENROLMENT = "{} (before enrolment)"
"""Where an enrolment files what its id had already, since nothing shows that it is the same person's."""
PIN_REPEATED_FOR = timedelta(minutes=15)

_FILED = {"dialogues": dialogues, "calls": readings, "alerts": alerts}
_PATIENTS = select(
    *(column for column in patients.c if column.name != "pin_hash"),
    select(func.count()).select_from(alerts).where(about(patients.c.id), OPEN).scalar_subquery().label("open_alerts"),
    select(func.max(readings.c.taken_at)).where(readings.c.patient == patients.c.id).scalar_subquery().label("last"),
).order_by(patients.c.id)


class Clinic:
    """A change that gives the patient's `version`, as it was shown, is refused if they have changed since.

    A `request` is a secret that stands for one request, and that a generated PIN is drawn from. So a repeat, as from a
    double click, changes nothing and gets the same PIN, though the store holds only its hash.
    """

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
        request: bytes | None = None,
    ) -> Json:
        """The patient, with a `pin` if one was generated."""
        if not domains:
            raise OntovoxError(f"name at least one domain: {', '.join(self.domains) or 'none has a PIN'}")
        models = self._required_models(domains)
        id = rules.checked_id(id.strip(), models)
        row, issued = _new_pin(pin, models, request)
        row |= self._details(models, name, phone or "") | {"domains": list(dict.fromkeys(domains))}
        row |= _record(rules.changed_record(Measured({}, {}), record or {}, models))
        with self._changing() as connection:
            if old := connection.execute(_PATIENTS.where(patients.c.id == id)).first():
                if not _is_repeat(old, request):
                    raise Clash(f"patient {id} is already enrolled")
                return shown_patient(old) | issued
            _check_distinct(connection, id, row["phone"])
            for table in _FILED.values():
                connection.execute(
                    update(table).where(table.c.patient == id).values(patient=BEFORE_ENROLMENT.format(id))
                )
            connection.execute(insert(patients).values(id=id, **row))
            return shown_patient(_find(connection, id)) | issued

    def change(
        self,
        id: str,
        domains: Sequence[str] | None = None,
        name: str | None = None,
        phone: str | None = None,
        record: Mapping[str, Value] | None = None,
        version: str | None = None,
        request: bytes | None = None,
    ) -> Json:
        """What is not given stays. If a new domain might not take the old PIN's length, there is a new `pin`.

        No `domains` at all is a discharge. Leaving a domain ends the patient's calls to it.
        """
        with self._changing() as connection:
            old, issued = _find(connection, id), Json()
            domains = old.domains if domains is None else list(dict.fromkeys(domains))
            added = self._required_models([domain for domain in domains if domain not in old.domains])
            models = self._loaded_models(domains or old.domains or old.discharged_from)
            if _is_repeat(old, request):
                return shown_patient(old) | _new_pin(None, models, request)[1]
            rules.checked_id(id, added)
            phone = (phone_of(old) or "") if phone is None else phone
            row = self._details(models, old.name if name is None else name, phone) | _membership(old, domains)
            row |= _record(rules.changed_record(Measured(old.record, old.units), record or {}, models))
            if any(getattr(old, column) != value for column, value in row.items()):
                check_version(old, version)
            if added and not self._pin_suits(connection, old, added):
                pin, issued = _new_pin(None, models, request)
                row |= pin | {"joined": {domain: row["joined"][domain] for domain in domains}}
            _check_distinct(connection, id, row["phone"])
            _end_calls(connection, id, kept=() if issued else domains)
            return _updated(connection, id, row) | issued

    def readmit(self, id: str, version: str | None = None) -> Json:
        """To the domains that they were discharged from, with the same PIN."""
        patient = self.patient(id)
        if patient["domains"]:
            return patient
        if not patient["discharged_from"]:
            raise OntovoxError(f"the store does not say what patient {id} was discharged from; choose their services")
        return self.change(id, patient["discharged_from"], version=version or patient["version"])

    def reset_pin(
        self, id: str, pin: str | None = None, version: str | None = None, request: bytes | None = None
    ) -> Json:
        """It unlocks too, and ends the patient's calls."""
        with self._changing() as connection:
            old = _find(connection, id)
            domains = old.domains or old.discharged_from
            row, issued = _new_pin(pin, self._required_models(domains), request)
            if _is_repeat(old, request):
                return shown_patient(old) | issued
            check_version(old, version)
            _end_calls(connection, id)
            joined = {domain: iso_time(joined_at(old, domain)) for domain in domains}
            return _updated(connection, id, row | {"joined": joined}) | issued

    def unlock(self, id: str) -> Json:
        with self._changing() as connection:
            return _updated(connection, _find(connection, id).id, {"wrong_pins": 0})

    def remove(self, id: str, seen: Collection[str] | None = None, version: str | None = None) -> Json:
        """Their readings, alerts and dialogues go too, even if the id is not enrolled.

        An open emergency must be acknowledged first. With `seen`, so must any alert whose `raised_at` is not in it.
        """
        self.readings.known(id)
        with self._changing() as connection:
            if version:
                check_version(_find(connection, id), version)
            # A call that is storing an alert finishes first, and no other can start to.
            _end_calls(connection, id)
            for alert in clinic_alerts.listed(connection, [about(id), OPEN]):
                if alert["severity"] == Severity.EMERGENCY or (seen is not None and alert["raised_at"] not in seen):
                    raise Clash(
                        f"nobody has acknowledged patient {id}'s {alert['severity']} alert {alert['id']}, "
                        f"so nothing was removed. It says: {alert['text'].rstrip('.')}"
                    )
            erased = {
                name: connection.execute(delete(table).where(table.c.patient == id)).rowcount
                for name, table in _FILED.items()
            }
            connection.execute(update(alerts).where(alerts.c.claimed == id).values(claimed=None))
            connection.execute(delete(patients).where(patients.c.id == id))
        self.store.scrub()
        return {"removed": id, **erased}

    def remove_and_report(self, id: str) -> Json:
        """For a caller that was shown no alerts: it gets those that nobody had acknowledged."""
        unseen = self.alerts(id, only_open=True)
        return self.remove(id, [alert["raised_at"] for alert in unseen]) | {"unacknowledged": unseen}

    def patient(self, id: str) -> Json:
        with self.store.engine.connect() as connection:
            return shown_patient(_find(connection, id))

    def with_targets(self, id: str) -> Json:
        patient = self.patient(id)
        return patient | {"targets": self.readings.targets(id, patient["domains"])}

    def patients(self, search: str = "", limit: int | None = None, offset: int = 0) -> list[Json]:
        """By id. `search` is parts of a name, in any order, with or without accents, or of an id or phone number."""
        with self.store.engine.connect() as connection:
            if not (search := rules.checked_text(search, "the search")):
                return [shown_patient(row) for row in connection.execute(_PATIENTS.limit(limit).offset(offset))]
            words = rules.folded(search).split() or [search]
            digits = "" if any(map(str.isalpha, search)) else phone_digits(search)
            everyone = select(patients.c.id, patients.c.name, patients.c.phone).order_by(patients.c.id)
            ids = [
                id
                for id, name, phone in connection.execute(everyone).all()
                if (digits and digits in f"{id} {phone}") or all(map(rules.folded(name).__contains__, words))
            ]
            return [shown_patient(_find(connection, id)) for id in ids[offset:][:limit]]

    def unenrolled(self) -> list[Json]:
        """The ids that have readings and are no patient's."""
        calls = select(readings.c.patient, func.count(), func.max(readings.c.taken_at))
        query = calls.where(readings.c.patient.not_in(select(patients.c.id))).group_by(readings.c.patient)
        with self.store.engine.connect() as connection:
            rows = connection.execute(query.order_by(readings.c.patient)).all()
        return [{"id": id, "calls": count, "last_call": iso_time(last)} for id, count, last in rows]

    def overdue(self, today: date | None = None) -> list[Json]:
        """A row for each patient and domain, longest overdue first. The first readings are due on joining it.

        A domain whose plan is not loaded cannot be judged. Its rows come last, with `days_overdue` null.
        """
        return overdue(self.store, self.readings, today or date.today())

    def alerts(
        self, patient: str | None = None, only_open: bool = False, limit: int | None = None, offset: int = 0
    ) -> list[Json]:
        """Those not acknowledged come first, by severity and then the newest. The rest follow, newest first."""
        conditions = [] if patient is None else [about(self.readings.known(patient))]
        with self.store.engine.connect() as connection:
            return clinic_alerts.listed(connection, [*conditions, OPEN] if only_open else conditions, limit, offset)

    def by_call(self, rows: Sequence[Json]) -> list[list[Json]]:
        with self.store.engine.connect() as connection:
            return clinic_alerts.by_call(connection, rows)

    def open_alerts(self) -> int:
        return sum(self.open_by_severity().values())

    def open_by_severity(self) -> dict[str, int]:
        counts = select(alerts.c.severity, func.count()).where(OPEN).group_by(alerts.c.severity)
        with self.store.engine.connect() as connection:
            return dict(connection.execute(counts).all())

    def acknowledge(self, id: int, by: str, raised_at: str | None = None) -> Json:
        """With the `raised_at` that was shown, an alert that has changed since is refused."""
        with self.store.writing() as connection:
            return clinic_alerts.acknowledge(connection, id, by, raised_at)

    def _pin_suits(self, connection: Connection, old: Stored, added: Sequence[DomainModel]) -> bool:
        called = select(readings.c.domain).where(readings.c.patient == old.id).distinct()
        # Before schema 4, a discharge kept no note of the domains.
        suited = [*old.domains, *old.joined] or connection.scalars(called).all()
        untried = [model for model in added if model.plan.name not in suited]
        return set(rules.pin_lengths(self._loaded_models(suited))) <= set(rules.pin_lengths(untried))

    def _loaded_models(self, domains: Sequence[str]) -> list[DomainModel]:
        return [self.domains[name].model for name in domains if name in self.domains]

    def _required_models(self, domains: Sequence[str]) -> list[DomainModel]:
        for name in domains:
            if name not in self.domains:
                raise OntovoxError(
                    f"only a loaded plan with a PIN has patients: {unknown('domain', name, self.domains)}"
                )
        return self._loaded_models(domains)

    def _details(self, models: Sequence[DomainModel], name: str, phone: str) -> Json:
        number = rules.checked_phone(phone, models)
        return {
            "name": rules.checked_text(name, "the name"),
            "phone": number and phone_digits(number),
            "phone_has_plus": (number or "").startswith("+"),
        }

    @contextmanager
    def _changing(self) -> Iterator[Connection]:
        """No constraint keeps one patient's id from being another's phone number, so writers take turns."""
        with self.store.writing() as connection:
            connection.exec_driver_sql(
                "BEGIN IMMEDIATE" if self.store.is_file else "LOCK TABLE patients IN SHARE ROW EXCLUSIVE MODE"
            )
            yield connection


def _find(connection: Connection, id: str) -> Stored:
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


def _updated(connection: Connection, id: str, row: Json) -> Json:
    """It is read back before the commit, so that a failure cannot lose a PIN that is in force."""
    connection.execute(update(patients).where(patients.c.id == id).values(row))
    return shown_patient(_find(connection, id))


def _membership(old: Stored, domains: Sequence[str]) -> Json:
    if domains == old.domains:
        return {}
    joined = old.joined | {domain: iso_time(joined_at(old, domain)) for domain in old.domains}
    return {
        "domains": domains,
        "joined": joined | {domain: iso_time(now()) for domain in domains if domain not in old.domains},
        "discharged_from": [] if domains else old.domains,
        "discharged_at": None if domains else now(),
    }


def _end_calls(connection: Connection, id: str, kept: Sequence[str] = ()) -> None:
    theirs = dialogues.c.patient == id, dialogues.c.domain.not_in(kept), ~dialogues.c.hung_up
    connection.execute(update(dialogues).where(*theirs).values(hung_up=True))


def _new_pin(pin: str | None, models: Sequence[DomainModel], request: bytes | None) -> tuple[Json, Json]:
    """What to store, and what to show."""
    chosen = rules.checked_pin(pin, models, request or secrets.token_bytes())
    row = {"pin_hash": hash_pin(chosen), "wrong_pins": 0, "pin_set_at": now(), "pin_request": _digest(request)}
    return row, {} if pin else {"pin": chosen}


def _digest(request: bytes | None) -> str | None:
    return hashlib.sha256(request).hexdigest() if request else None


def _is_repeat(old: Stored, request: bytes | None) -> bool:
    if not request or old.pin_request != _digest(request):
        return False
    if now() - old.pin_set_at > PIN_REPEATED_FOR:
        raise Clash(f"this was done earlier, and patient {old.id}'s PIN is no longer shown; reset it if it is lost")
    return True
