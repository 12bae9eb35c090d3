"""The tables as they are now. Every change here needs a migration in `migrations/versions`."""

import json
import re
from collections.abc import Mapping
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    DateTime,
    Dialect,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    TypeDecorator,
    UniqueConstraint,
    false,
    text,
)


def now() -> datetime:
    return datetime.now(UTC)


def phone_digits(number: str) -> str:
    return re.sub("[^0-9]", "", number)


class Moment(TypeDecorator[datetime]):
    """Always comes back in UTC, though SQLite keeps no zone."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


class Phone(TypeDecorator[str]):
    """Stored and compared by its digits alone."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: Dialect) -> str | None:
        return phone_digits(value or "") or None


class JsonText(TypeDecorator[Any]):
    """Unlike PostgreSQL's own JSON, it holds the infinite end of a range."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: Any, dialect: Dialect) -> str:
        return json.dumps(value)

    def process_result_value(self, value: str | None, dialect: Dialect) -> Any:
        return value and json.loads(value)


class Units(TypeDecorator[Mapping[str, str]]):
    """Each item's unit. Null until `store.units.label` has seen a row of the first schema."""

    impl = Text
    cache_ok = True
    # Most rows have the same.
    _parsed = staticmethod(lru_cache(maxsize=256)(json.loads))

    def process_bind_param(self, value: Mapping[str, str] | None, dialect: Dialect) -> str | None:
        return None if value is None else json.dumps(value, sort_keys=True)

    def process_result_value(self, value: str | None, dialect: Dialect) -> Mapping[str, str]:
        units: Mapping[str, str] = self._parsed(value or "{}")
        return units


def _partial_index(name: str, *columns: str, where: str) -> Index:
    return Index(name, *columns, sqlite_where=text(where), postgresql_where=text(where))


metadata = MetaData()

dialogues = Table(
    "dialogues",
    metadata,
    # A digest of the id (`store.dialogues.reference`), since the id itself lets its holder continue the dialogue.
    Column("reference", Text, primary_key=True),
    Column("domain", Text, nullable=False),
    Column("options", JsonText, nullable=False),
    Column("latest", Integer, nullable=False),
    Column("hung_up", Boolean, nullable=False, default=False),
    # The saved document as of the latest turn whose `transcript` has no `change`, less what those hold.
    Column("document", JsonText, nullable=False),
    Column("started_at", Moment, nullable=False, default=now),
    # Who has signed in.
    Column("patient", Text),
    # For a replay, the reference of the dialogue whose alerts it shares.
    Column("replay_of", Text),
    _partial_index("dialogues_by_patient", "patient", where="patient IS NOT NULL"),
)

turns = Table(
    "turns",
    metadata,
    Column("dialogue", Text, ForeignKey("dialogues.reference", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("event", JsonText, nullable=False),
    Column("turn", JsonText, nullable=False),
    # The turn's entries in the saved document, and its `change` to the rest.
    Column("transcript", JsonText, nullable=False),
    Column("retry_key", Text),
    Column("taken_at", Moment, nullable=False, default=now),
    _partial_index("turns_by_key", "dialogue", "retry_key", where="retry_key IS NOT NULL"),
)

patients = Table(
    "patients",
    metadata,
    Column("id", Text, primary_key=True),
    Column("phone", Phone),
    Column("name", Text, nullable=False, default=""),
    Column("pin_hash", Text, nullable=False),
    Column("wrong_pins", Integer, nullable=False, default=0),
    Column("record", JSON, nullable=False, default=dict),
    # A list of names. The patient can sign in to these domains only.
    Column("domains", JSON, nullable=False, default=list),
    Column("enrolled_at", Moment, nullable=False, default=now),
    Column("units", Units),
    # It counts only after too many wrong PINs. Null is then until the clinic unlocks them.
    Column("locked_until", Moment),
    Column("phone_has_plus", Boolean, nullable=False, server_default=false()),
    # When each domain was last added. One that they have left stays for as long as the PIN that it took.
    Column("joined", JsonText, nullable=False, server_default="{}"),
    Column("discharged_from", JsonText, nullable=False, server_default="[]"),
    Column("discharged_at", Moment),
    Column("pin_set_at", Moment),
    # A digest of the request that set the PIN, by which a repeat of it is known.
    Column("pin_request", Text),
    # Digests of where wrong and right PINs came from; see `store.locks`.
    Column("pin_sources", JSON),
    UniqueConstraint("phone", name="one_patient_a_phone"),
)

# Readings and alerts outlive their dialogue, and an operator may vouch for a patient who is not enrolled, so neither
# has a foreign key. In both, `dialogue` is the dialogue's reference and not its id.
readings = Table(
    "readings",
    metadata,
    Column("dialogue", Text, primary_key=True),
    Column("patient", Text, nullable=False),
    Column("domain", Text, nullable=False),
    Column("taken_at", Moment, nullable=False, default=now),
    Column("facts", JSON, nullable=False),
    Column("units", Units),
    # Values that the caller rejected at the read-back. They are kept out of `facts`, so that nothing builds on them.
    Column("disputed", JsonText),
    Column("unread", JsonText),
    Index("readings_by_patient", "patient", "taken_at"),
    _partial_index("readings_without_units", "domain", where="units IS NULL"),
)

alerts = Table(
    "alerts",
    metadata,
    Column("id", Integer, primary_key=True),
    # Null before sign-in, and for a plan with no PIN.
    Column("patient", Text),
    Column("dialogue", Text, nullable=False),
    Column("domain", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("text", Text, nullable=False),
    Column("confirmed", Boolean, nullable=False),
    Column("raised_at", Moment, nullable=False, default=now),
    Column("acknowledged_at", Moment),
    Column("acknowledged_by", Text),
    Column("severity", Text, nullable=False, server_default="urgent"),
    # The patient that a caller who has not signed in said they were.
    Column("claimed", Text),
    # What it said before a later answer reworded it.
    Column("earlier_text", Text),
    UniqueConstraint("dialogue", "name", name="one_alert_an_action"),
    _partial_index("alerts_by_claim", "claimed", where="claimed IS NOT NULL"),
    Index("alerts_by_patient", "patient"),
    _partial_index("open_alerts", "id", where="acknowledged_at IS NULL"),
    sqlite_autoincrement=True,
)

# An open alert is owed to every destination for which it has no row here with a `sent_at`.
notices = Table(
    "notices",
    metadata,
    Column("alert", Integer, ForeignKey("alerts.id", ondelete="CASCADE"), primary_key=True),
    # A digest, since the URL holds secrets.
    Column("destination", Text, primary_key=True),
    Column("tries", Integer, nullable=False),
    Column("due_at", Moment, nullable=False),
    Column("sent_at", Moment),
)
