"""Which alerts are owed to a destination. The alerts are their own queue, so none can be stored and not be owed."""

from datetime import datetime, timedelta
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Row, Select, literal, or_, select, update
from sqlalchemy.dialects import postgresql, sqlite

from ontovox.store.alerts import MOST_SEVERE_FIRST
from ontovox.store.database import Store
from ontovox.store.schema import Moment, alerts, notices, now

MOST_SINGLY = 5
"""When more than this are due, as when a store is first given a destination, they share a message."""
LEASE = timedelta(seconds=30)
"""How long a sender has before it is taken to have crashed."""
LONGEST_PAUSE_SECONDS = 60

AlertRow = Row[*tuple[Any, ...]]


class Claim(NamedTuple):
    alerts: list[AlertRow]
    """Most severe first."""
    until: datetime
    """It also marks the claim's rows, so that one whose alert has changed meanwhile is not counted as sent."""
    tries: int


class Outbox:
    def __init__(self, store: Store, destination: str) -> None:
        self._store = store
        self._destination = destination
        self._its = notices.c.destination == destination

    def is_empty(self) -> bool:
        with self._store.engine.connect() as connection:
            return connection.execute(self._owed().limit(1)).first() is None

    def claim(self) -> Claim | None:
        """The alerts of one message, which no other sender then takes."""
        due = self._owed().where(or_(notices.c.due_at.is_(None), notices.c.due_at <= now()))
        with self._store.engine.connect() as connection:
            first = connection.scalars(due.order_by(MOST_SEVERE_FIRST, alerts.c.id).limit(MOST_SINGLY + 1)).all()
        if not first:
            return None
        until, due = now() + LEASE, due if len(first) > MOST_SINGLY else due.where(alerts.c.id == first[0])
        rows = due.add_columns(literal(self._destination), literal(1), literal(until, Moment)).order_by(alerts.c.id)
        new = (sqlite if self._store.is_file else postgresql).insert(notices)
        taking = new.from_select(["alert", "destination", "tries", "due_at"], rows).on_conflict_do_update(
            index_elements=notices.primary_key,
            set_={"tries": notices.c.tries + 1, "due_at": until},
            where=notices.c.sent_at.is_(None) & (notices.c.due_at <= now()),
        )
        with self._store.writing() as connection:
            if not connection.execute(taking.returning(notices.c.alert)).all():
                return None
            taken = select(alerts, notices.c.tries).join(notices).where(self._claimed(until))
            found = connection.execute(taken.order_by(MOST_SEVERE_FIRST, alerts.c.id)).all()
        return Claim(list(found), until, min(row.tries for row in found))

    def settle(self, claim: Claim, sent: bool) -> None:
        pause = timedelta(seconds=min(2 ** min(claim.tries, 10), LONGEST_PAUSE_SECONDS))
        outcome = {"sent_at": now()} if sent else {"due_at": now() + pause}
        with self._store.writing() as connection:
            connection.execute(update(notices).where(self._claimed(claim.until)).values(outcome))

    def _claimed(self, until: datetime) -> ColumnElement[bool]:
        return self._its & (notices.c.due_at == until)

    def _owed(self) -> Select[int]:
        """Someone has seen an alert that is acknowledged."""
        joined = select(alerts.c.id).outerjoin(notices, (notices.c.alert == alerts.c.id) & self._its)
        return joined.where(alerts.c.acknowledged_at.is_(None), notices.c.sent_at.is_(None))
