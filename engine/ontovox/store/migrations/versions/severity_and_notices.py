"""Alerts' severity and delivery, a call's unread words and disputed readings, and what came before an enrolment.

An earlier alert's severity is not known, so it is not taken for routine.
"""

from alembic import op
from sqlalchemy import Column, DateTime, ForeignKey, Integer, Text, text

revision = "3"
down_revision = "2"


def upgrade() -> None:
    op.add_column("alerts", Column("severity", Text, nullable=False, server_default="urgent"))
    op.execute("UPDATE alerts SET severity = 'routine' WHERE name = 'wrong_pins'")
    op.add_column("alerts", Column("claimed", Text))
    op.add_column("readings", Column("disputed", Text))
    op.add_column("readings", Column("unread", Text))
    is_open = text("acknowledged_at IS NULL")
    op.create_index("open_alerts", "alerts", ["id"], sqlite_where=is_open, postgresql_where=is_open)
    op.create_table(
        "notices",
        Column("alert", Integer, ForeignKey("alerts.id", ondelete="CASCADE"), primary_key=True),
        Column("destination", Text, primary_key=True),
        Column("tries", Integer, nullable=False),
        Column("due_at", DateTime, nullable=False),
        Column("sent_at", DateTime),
    )
    _set_apart_what_came_before_enrolment()


def _set_apart_what_came_before_enrolment() -> None:
    """A dialogue's row may have been deleted, so readings and alerts are judged by their own times as well."""
    began = "(SELECT started_at FROM dialogues WHERE dialogues.reference = {}.dialogue)"
    for table, moments in (
        ("readings", ["taken_at", began.format("readings")]),
        ("alerts", ["raised_at", began.format("alerts")]),
        ("dialogues", ["started_at"]),
    ):
        enrolled = f"(SELECT enrolled_at FROM patients WHERE patients.id = {table}.patient)"
        earlier = " OR ".join(f"{moment} < {enrolled}" for moment in moments)
        op.execute(f"UPDATE {table} SET patient = patient || ' (before enrolment)' WHERE {earlier}")
