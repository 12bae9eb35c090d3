"""Brings a store up to this release's schema."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Engine

from ontovox.errors import OntovoxError

FOLDER = Path(__file__).parent
VERSION_TABLE = "ontovox_version"
_TAKE_TURNS = {"sqlite": "BEGIN IMMEDIATE", "postgresql": "SELECT pg_advisory_xact_lock(hashtext('ontovox schema'))"}


def migrate(engine: Engine, folder: Path = FOLDER) -> None:
    """All steps or none, and one server at a time."""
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
