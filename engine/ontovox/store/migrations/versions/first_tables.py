"""Dialogues, patients, readings and alerts."""

from alembic import op
from sqlalchemy import JSON, Boolean, Column, DateTime, ForeignKey, Integer, Text, UniqueConstraint

revision = "1"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "dialogues",
        Column("reference", Text, primary_key=True),
        Column("domain", Text, nullable=False),
        Column("options", Text, nullable=False),
        Column("latest", Integer, nullable=False),
        Column("hung_up", Boolean, nullable=False),
        Column("document", Text, nullable=False),
        Column("started_at", DateTime, nullable=False),
    )
    op.create_table(
        "turns",
        Column("dialogue", Text, ForeignKey("dialogues.reference", ondelete="CASCADE"), primary_key=True),
        Column("number", Integer, primary_key=True, autoincrement=False),
        Column("event", Text, nullable=False),
        Column("turn", Text, nullable=False),
        Column("transcript", Text, nullable=False),
        Column("retry_key", Text),
        Column("taken_at", DateTime, nullable=False),
    )
    op.create_table(
        "patients",
        Column("id", Text, primary_key=True),
        Column("phone", Text),
        Column("name", Text, nullable=False),
        Column("pin_hash", Text, nullable=False),
        Column("wrong_pins", Integer, nullable=False),
        Column("record", JSON, nullable=False),
        Column("domains", JSON, nullable=False),
        Column("enrolled_at", DateTime, nullable=False),
        UniqueConstraint("phone", name="one_patient_a_phone"),
    )
    op.create_table(
        "readings",
        Column("dialogue", Text, primary_key=True),
        Column("patient", Text, nullable=False),
        Column("domain", Text, nullable=False),
        Column("taken_at", DateTime, nullable=False),
        Column("facts", JSON, nullable=False),
    )
    op.create_index("readings_by_patient", "readings", ["patient", "taken_at"])
    op.create_table(
        "alerts",
        Column("id", Integer, primary_key=True),
        Column("patient", Text),
        Column("dialogue", Text, nullable=False),
        Column("domain", Text, nullable=False),
        Column("name", Text, nullable=False),
        Column("text", Text, nullable=False),
        Column("confirmed", Boolean, nullable=False),
        Column("raised_at", DateTime, nullable=False),
        Column("acknowledged_at", DateTime),
        Column("acknowledged_by", Text),
        UniqueConstraint("dialogue", "name", name="one_alert_an_action"),
        sqlite_autoincrement=True,
    )
    op.create_index("alerts_by_patient", "alerts", ["patient"])
