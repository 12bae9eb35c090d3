"""Signs callers in against the `patients` table.

Every refusal is `WRONG`, even for a patient who is locked out: to say "locked" would tell a stranger who is enrolled.
"""

from datetime import datetime
from typing import Any

from sqlalchemy import Connection, Engine, Row, select, update

from ontovox.register import Patient, Refusal, pin_matches
from ontovox.register.units import Measured
from ontovox.store.locks import Guess, is_locked_against, source_digest
from ontovox.store.schema import patients, phone_digits, readings

MAX_HISTORY = 400


def has_been_enrolled(connection: Connection, id: str, since: datetime) -> bool:
    """False if they were removed, even if someone else now has the id. As a write, it keeps a removal waiting."""
    untouched = update(patients).values(wrong_pins=patients.c.wrong_pins)
    return bool(connection.execute(untouched.where(patients.c.id == id, patients.c.enrolled_at <= since)).rowcount)


def joined_at(patient: Row[*tuple[Any, ...]], domain: str) -> datetime:
    moment: datetime = patient.enrolled_at
    return datetime.fromisoformat(patient.joined[domain]) if domain in patient.joined else moment


def is_signed_out(connection: Connection, id: str, domain: str, since: datetime) -> bool:
    """Whether the patient has been given a new PIN since then, or has been out of the domain."""
    row = connection.execute(select(patients).where(patients.c.id == id).with_for_update()).first()
    if row is None:
        return False
    return domain not in row.domains or max(joined_at(row, domain), row.pin_set_at or row.enrolled_at) > since


class CallRegister:
    """For one reply. It writes nothing: its `guess` must be counted in the transaction that stores the reply."""

    def __init__(self, engine: Engine, domain: str | None, client: str = "", line: str | None = None) -> None:
        """`client` is the address that the reply came from, and `line` the phone number that is ringing."""
        self._engine = engine
        self._domain = domain
        self._client, self._line = client, phone_digits(line or "")
        self.guess: Guess | None = None

    def sign_in(self, caller: str, pin: str) -> Patient | Refusal:
        digits = phone_digits(caller)
        row = self._find(caller, digits)
        # Every telephone call has the platform's address, so the patient's own phone is a source apart.
        source = source_digest(row, f"{self._client} {row.phone == self._line}") if row else ""
        if row and (is_locked_against(row, source) or (self._domain and self._domain not in row.domains)):
            row = None
        right = pin_matches(pin, row.pin_hash if row else None)
        if row and (right or not self.guess):
            # One reply may be tried as two callers, and the second must not hide a wrong guess at the first.
            self.guess = Guess(row.id, row.pin_hash, right, self._domain or "", source)
        return self._with_history(row) if row and right else Refusal.WRONG

    def patient(self, id: str) -> Patient | None:
        row = self._find(id)
        return self._with_history(row) if row else None

    def is_pin(self, id: str, digits: str) -> bool:
        row = self._find(id)
        return bool(row and pin_matches(digits, row.pin_hash))

    def _find(self, id: str, digits: str = "") -> Row[Any] | None:
        matches = [patients.c.id == id] if id.isprintable() else []
        matches += [patients.c.id == digits, patients.c.phone == digits] if digits else []
        with self._engine.connect() as connection:
            rows = [connection.execute(select(patients).where(match)).first() for match in matches]
        return next(filter(None, rows), None)

    def _with_history(self, patient: Row[Any]) -> Patient:
        given = select(readings.c.taken_at, readings.c.facts, readings.c.units)
        newest = given.where(readings.c.patient == patient.id).order_by(readings.c.taken_at.desc())
        with self._engine.connect() as connection:
            rows = connection.execute(newest.limit(MAX_HISTORY)).all()
        history = [(row.taken_at.astimezone().date(), Measured(row.facts, row.units)) for row in rows[::-1]]
        return Patient(patient.id, Measured(patient.record, patient.units), history)


class StoredRegister:
    """For dialogues that are not stored. It counts each guess at once. With no `domain`, any will do."""

    def __init__(self, engine: Engine, domain: str | None = None) -> None:
        self._engine = engine
        self._domain = domain

    def sign_in(self, caller: str, pin: str) -> Patient | Refusal:
        call = CallRegister(self._engine, self._domain)
        answer = call.sign_in(caller, pin)
        with self._engine.begin() as connection:
            return answer if call.guess and call.guess.count(connection) else Refusal.WRONG

    def patient(self, id: str) -> Patient | None:
        return CallRegister(self._engine, None).patient(id)

    def is_pin(self, id: str, digits: str) -> bool:
        return CallRegister(self._engine, None).is_pin(id, digits)


class AbsentRegister:
    """For when the store is down. Nobody can sign in, and any digits that could be a PIN are taken for it."""

    def sign_in(self, caller: str, pin: str) -> Refusal:
        return Refusal.WRONG

    def patient(self, id: str) -> None:
        return None

    def is_pin(self, id: str, digits: str) -> bool:
        return True
