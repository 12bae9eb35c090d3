"""A patient's domains joined, discharge, PIN history and phone's plus; an alert's earlier text.

When an earlier patient joined a domain is not known, so their enrolment stands for it.
"""

from alembic import op
from sqlalchemy import JSON, Boolean, Column, DateTime, Text, false, text

revision = "4"
down_revision = "3"


def upgrade() -> None:
    op.add_column("patients", Column("phone_has_plus", Boolean, nullable=False, server_default=false()))
    op.add_column("patients", Column("joined", Text, nullable=False, server_default="{}"))
    op.add_column("patients", Column("discharged_from", Text, nullable=False, server_default="[]"))
    op.add_column("patients", Column("discharged_at", DateTime))
    op.add_column("patients", Column("pin_set_at", DateTime))
    op.add_column("patients", Column("pin_request", Text))
    op.add_column("patients", Column("pin_sources", JSON))
    op.add_column("alerts", Column("earlier_text", Text))
    is_claimed = text("claimed IS NOT NULL")
    op.create_index("alerts_by_claim", "alerts", ["claimed"], sqlite_where=is_claimed, postgresql_where=is_claimed)
