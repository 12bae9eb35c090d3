"""Brings a store up to this release's schema."""

from pathlib import Path

from sqlalchemy import Engine, column, inspect, select, table

from ontovox.errors import OntovoxError

FOLDER = Path(__file__).parent
LATEST = "4"
VERSION_TABLE = "ontovox_version"
_LOCK = int.from_bytes(b"ontovox")
_TAKE_TURNS = {"sqlite": "BEGIN IMMEDIATE", "postgresql": f"SELECT pg_advisory_xact_lock({_LOCK})"}


def is_current(engine: Engine) -> bool:
    """Far quicker to ask than Alembic is to import."""
    with engine.connect() as connection:
        version = select(table(VERSION_TABLE, column("version_num")))
        return inspect(connection).has_table(VERSION_TABLE) and connection.scalar(version) == LATEST


def migrate(engine: Engine, folder: Path = FOLDER) -> None:
    """All steps or none, and one server at a time."""
    from alembic import command
    from alembic.config import Config
    from alembic.runtime.migration import MigrationContext
    from alembic.script import ScriptDirectory

    config = Config()
    config.set_main_option("script_location", str(folder).replace("%", "%%"))
    known = [script.revision for script in ScriptDirectory.from_config(config).walk_revisions()]
    with engine.begin() as connection:
        connection.exec_driver_sql(_TAKE_TURNS[engine.name])
        version = MigrationContext.configure(connection, opts={"version_table": VERSION_TABLE}).get_current_revision()
        if version and version not in known:
            raise OntovoxError(
                f"the store has schema version {version}, from a later Ontovox; "
                f"this one knows up to {known[0]}, so upgrade it"
            )
        config.attributes["connection"] = connection
        command.upgrade(config, "head")
