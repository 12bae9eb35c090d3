"""A stored patient, as the clinic shows them."""

import hashlib
import json
from datetime import datetime
from typing import Any

from sqlalchemy import Row

from ontovox.errors import OntovoxError
from ontovox.store.locks import is_locked

Json = dict[str, Any]
Stored = Row[*tuple[Any, ...]]


class Clash(OntovoxError):
    """It conflicts with what is stored."""


def iso_time(moment: datetime | None) -> str | None:
    return moment.isoformat(timespec="microseconds") if moment else None


def local_time(moment: str | None) -> str:
    """An `iso_time`, as the clinic's clock showed it."""
    return f"{datetime.fromisoformat(moment).astimezone():%Y-%m-%d %H:%M}" if moment else ""


def phone_of(row: Stored) -> str | None:
    return f"{'+' * row.phone_has_plus}{row.phone}" if row.phone else None


def version_of(row: Stored) -> str:
    """It changes with whatever staff can change, and not with the patient's calls."""
    details = [row.name, phone_of(row), row.domains, row.record, str(row.enrolled_at), str(row.pin_set_at)]
    return hashlib.sha256(json.dumps(details, sort_keys=True).encode()).hexdigest()[:16]


def check_version(row: Stored, version: str | None) -> None:
    if version not in (None, version_of(row)):
        raise Clash(f"patient {row.id}'s details or PIN have changed since they were shown; look at them again")


def shown_patient(row: Stored) -> Json:
    return {
        "id": row.id,
        "name": row.name,
        "phone": phone_of(row),
        "domains": row.domains,
        "discharged_at": iso_time(row.discharged_at),
        "discharged_from": row.discharged_from,
        "record": row.record,
        "units": dict(row.units),
        "locked": is_locked(row),
        "locked_until": iso_time(row.locked_until) if is_locked(row) else None,
        "enrolled_at": iso_time(row.enrolled_at),
        "last_call": iso_time(row.last),
        "open_alerts": row.open_alerts,
        "version": version_of(row),
    }
