"""Alembic runs this inside `migrate`'s transaction."""

from alembic import context

from ontovox.store.migrations import VERSION_TABLE

context.configure(connection=context.config.attributes["connection"], version_table=VERSION_TABLE)
context.run_migrations()
