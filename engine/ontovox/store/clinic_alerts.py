"""Reads alerts for the clinic, each with what its call and the patient's next one recorded, and acknowledges them."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, case, func, select, update

from ontovox.api.alerts import LAPSED
from ontovox.errors import OntovoxError
from ontovox.store.alerts import MOST_SEVERE_FIRST
from ontovox.store.clinic_readings import Missing
from ontovox.store.clinic_rows import Clash, Json, iso_time, phone_of
from ontovox.store.clinic_rules import checked_text
from ontovox.store.schema import alerts, now, patients, readings

OPEN = alerts.c.acknowledged_at.is_(None)
_ORDER = OPEN.desc(), case((OPEN, MOST_SEVERE_FIRST), else_=0), alerts.c.raised_at.desc(), alerts.c.id.desc()

_sibling, _own, _next, _later = alerts.alias(), readings.alias(), readings.alias(), readings.alias()
_FIRST_OF_CALL = select(func.min(_sibling.c.id)).where(_sibling.c.dialogue == alerts.c.dialogue).scalar_subquery()
_NEXT_CALL = (
    select(_later.c.dialogue)
    .where(_later.c.patient == _own.c.patient, _later.c.domain == _own.c.domain, _later.c.taken_at > _own.c.taken_at)
    .order_by(_later.c.taken_at)
    .limit(1)
    .correlate(_own)
    .scalar_subquery()
)
_ANSWERS = ("taken_at", "facts", "units", "disputed")
_ALERTS = (
    select(alerts, _FIRST_OF_CALL.label("call"), patients.c.name.label("patient_name"))
    .add_columns(patients.c.phone, patients.c.phone_has_plus)
    .add_columns(*(_own.c[name].label(f"own_{name}") for name in _ANSWERS))
    .add_columns(*(_next.c[name].label(f"next_{name}") for name in _ANSWERS))
    .select_from(alerts)
    .outerjoin(patients, patients.c.id == func.coalesce(alerts.c.patient, alerts.c.claimed))
    .outerjoin(_own, _own.c.dialogue == alerts.c.dialogue)
    .outerjoin(_next, _next.c.dialogue == _NEXT_CALL)
    .order_by(*_ORDER)
)


def about(patient: str | ColumnElement[str]) -> ColumnElement[bool]:
    """Their own, and those of a caller who gave their number and did not sign in."""
    return (alerts.c.patient == patient) | (alerts.c.claimed == patient)


def listed(
    connection: Connection, conditions: Sequence[ColumnElement[bool]], limit: int | None = None, offset: int = 0
) -> list[Json]:
    wanted = select(alerts.c.id).where(*conditions).order_by(*_ORDER).limit(limit).offset(offset).correlate(None)
    return [_alert(row) for row in connection.execute(_ALERTS.where(alerts.c.id.in_(wanted)))]


def by_call(connection: Connection, rows: Sequence[Json]) -> list[list[Json]]:
    """Every alert of those alerts' calls. A call is where its first alert would be."""
    dialogues = select(_sibling.c.dialogue).where(_sibling.c.id.in_([row["id"] for row in rows]))
    calls: dict[int, list[Json]] = {row["call"]: [] for row in rows}
    for alert in listed(connection, [alerts.c.dialogue.in_(dialogues)]):
        calls[alert["call"]].append(alert)
    return [call for call in calls.values() if call]


def acknowledge(connection: Connection, id: int, by: str, raised_at: str | None) -> Json:
    """A repeat in the same name changes nothing."""
    if not (by := checked_text(by, "the name")):
        raise OntovoxError("say who is acknowledging the alert")
    this = alerts.c.id == (id if 0 < id < 2**31 else 0)
    connection.execute(update(alerts).where(this, OPEN).values(acknowledged_at=now(), acknowledged_by=by))
    if not (row := connection.execute(_ALERTS.where(this)).first()):
        raise Missing(f"there is no alert {id}")
    if raised_at not in (None, iso_time(row.raised_at)):
        raise Clash(f"alert {id} has changed since it was shown; read it again")
    if row.acknowledged_by != by:
        raise Clash(f"alert {id} has already been acknowledged by {row.acknowledged_by}")
    return _alert(row)


def _alert(row: Row[*tuple[Any, ...]]) -> Json:
    alert = {name: getattr(row, name) for name in (*alerts.c.keys(), "call", "patient_name") if name != "dialogue"}
    return alert | {
        "phone": phone_of(row),
        "raised_at": iso_time(row.raised_at),
        "acknowledged_at": iso_time(row.acknowledged_at),
        "corrected": row.text.endswith(LAPSED),
        "answers": _answers(row, "own"),
        "next_answers": _answers(row, "next"),
    }


def _answers(row: Row[*tuple[Any, ...]], which: str) -> Json | None:
    taken_at, facts, units, disputed = (getattr(row, f"{which}_{name}") for name in _ANSWERS)
    if not (facts or disputed):
        return None
    given = facts | (disputed or {})
    return {"taken_at": iso_time(taken_at), "facts": given, "units": dict(units), "disputed": list(disputed or ())}
