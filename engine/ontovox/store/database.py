"""Opens a store, and hands out its transactions."""

import sqlite3
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path

from platformdirs import user_data_path
from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError
from sqlalchemy.exc import TimeoutError as PoolTimeout

from ontovox.errors import OntovoxError, Place, needs
from ontovox.files import file_errors
from ontovox.store.batches import Batches, Change, Step, Write, make
from ontovox.store.migrations import is_current, migrate
from ontovox.store.register import StoredRegister

CONNECTIONS = 10
WAIT_SECONDS = 20
FAILURES = (DBAPIError, PoolTimeout)
"""What a store raises when it is down, locked, full, read-only or damaged."""
_EXPECTED = "give a file's path, sqlite:///PATH or postgresql://USER@HOST/DATABASE"


class Store:
    def __init__(self, url: str | None = None) -> None:
        """Creates the tables, or brings them up to date."""
        address = _address(url or _default_url())
        self.is_file = address.get_backend_name() == "sqlite"
        self.name = str(address.database if self.is_file else address.set(query={}))
        """Fit to print: it holds no password."""
        self.engine = _sqlite(address) if self.is_file else _postgresql(address)
        # SQLite's own wait for its one writer is a sleep of growing length.
        self._writer: AbstractContextManager[object] = threading.Lock() if self.is_file else nullcontext()
        self._batches = Batches(self.writing, WAIT_SECONDS)
        self.register = StoredRegister(self.engine)
        try:
            if not is_current(self.engine):
                migrate(self.engine)
        except (DBAPIError, OntovoxError) as error:
            self.close()
            cause = error.cause if isinstance(error, OntovoxError) else f"cannot open the store: {error.orig}"
            raise OntovoxError(cause.partition("\n")[0], Place(self.name)) from error

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """A transaction that is on disk once the block ends."""
        with self._writer, self.engine.begin() as connection:
            yield connection

    def commit(self, write: Write, steps: Sequence[Step] = (), shares_rows: bool = True) -> None:
        """Like `writing`, but faster under load. `write` may be rolled back and run again, on another thread.

        The `steps` come first. Pass `shares_rows=False` if it all touches the rows of one dialogue only.
        """
        if self.is_file or not shares_rows:
            self._batches.commit(Change(steps, write))
        else:
            # On PostgreSQL it could wait for someone's lock on a row, and keep a whole batch waiting too.
            with self.writing() as connection:
                make(connection, [Change(steps, write)])

    def scrub(self) -> None:
        """Clears deleted rows out of SQLite's write-ahead log."""
        if self.is_file:
            with self.writing() as connection:
                connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        self.engine.dispose()


def kind_of(failure: Exception) -> str:
    """Fit for a log. An exception's message may quote the caller."""
    cause = getattr(failure, "orig", failure)
    return getattr(cause, "sqlite_errorname", None) or type(cause).__name__


def _default_url() -> str:
    folder = user_data_path("ontovox", appauthor=False)
    with file_errors(folder):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return str(folder / "store.sqlite")


def _address(url: str) -> URL:
    if "://" not in url:
        return URL.create("sqlite", database=str(Path(url).expanduser()))
    try:
        address = make_url(url)
    except (ArgumentError, ValueError):
        raise OntovoxError(f"the store's URL cannot be read; {_EXPECTED}") from None
    if address.get_backend_name() in ("postgres", "postgresql"):
        return address.set(drivername="postgresql+psycopg")
    if address.get_backend_name() != "sqlite":
        raise OntovoxError(f"a store cannot be in {address.get_backend_name()}; {_EXPECTED}")
    if address.host or address.username or address.port:
        raise OntovoxError("a SQLite URL has three slashes before a relative path, and four before an absolute one")
    return URL.create("sqlite", database=address.database)


def _sqlite(address: URL) -> Engine:
    if not address.database or address.database == ":memory:":
        raise OntovoxError(f"a store in memory would lose its dialogues; {_EXPECTED}")
    path = Path(address.database)
    if not path.exists():
        with file_errors(path):
            # SQLite gives its side files the same permissions.
            path.touch(mode=0o600)
    arguments = {"timeout": WAIT_SECONDS, "isolation_level": "IMMEDIATE"}
    engine = create_engine(address, connect_args=arguments, hide_parameters=True, pool_size=CONNECTIONS)
    event.listen(engine, "connect", _configure_sqlite)
    return engine


def _configure_sqlite(connection: sqlite3.Connection, _: object) -> None:
    _use_write_ahead_log(connection)
    for setting in ("synchronous=FULL", "fullfsync=ON", "foreign_keys=ON", "secure_delete=ON"):
        connection.execute(f"PRAGMA {setting}")


def _use_write_ahead_log(connection: sqlite3.Connection) -> None:
    """SQLite does not wait for its lock to change journal, so servers that start together on a new file must."""
    deadline = time.monotonic() + WAIT_SECONDS
    while True:
        try:
            connection.execute("PRAGMA journal_mode=WAL")
            return
        except sqlite3.OperationalError as error:
            if not error.sqlite_errorname.startswith("SQLITE_BUSY") or time.monotonic() > deadline:
                raise
            time.sleep(0.02)


def _postgresql(address: URL) -> Engine:
    arguments = {"connect_timeout": WAIT_SECONDS}
    with needs("postgres"):
        return create_engine(
            address, connect_args=arguments, hide_parameters=True, pool_size=CONNECTIONS, max_overflow=0
        )
