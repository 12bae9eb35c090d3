"""Units of stored numbers, locks that lapse, and whose each dialogue is.

From this version a turn may hold what it changed in the document, which earlier releases would not read.
"""

from alembic import op
from sqlalchemy import Column, DateTime, Text, text

revision = "2"
down_revision = "1"


def upgrade() -> None:
    op.add_column("dialogues", Column("patient", Text))
    op.add_column("dialogues", Column("replay_of", Text))
    op.add_column("patients", Column("units", Text))
    op.add_column("patients", Column("locked_until", DateTime))
    op.add_column("readings", Column("units", Text))
    for table in ("readings", "alerts"):
        theirs = f"FROM {table} WHERE {table}.dialogue = dialogues.reference AND {table}.patient IS NOT NULL"
        op.execute(f"UPDATE dialogues SET patient = (SELECT min(patient) {theirs}) WHERE EXISTS (SELECT 1 {theirs})")
    for name, table, columns, where in (
        ("dialogues_by_patient", "dialogues", ["patient"], "patient IS NOT NULL"),
        ("turns_by_key", "turns", ["dialogue", "retry_key"], "retry_key IS NOT NULL"),
        ("readings_without_units", "readings", ["domain"], "units IS NULL"),
    ):
        op.create_index(name, table, columns, sqlite_where=text(where), postgresql_where=text(where))
