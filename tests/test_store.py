import json
import shutil
import sqlite3
import stat
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from copy import deepcopy
from datetime import UTC, date, datetime, timedelta

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from hypothesis import given
from hypothesis import strategies as st
from serving import enrol, rows
from sqlalchemy import create_engine, event, inspect
from sqlalchemy.exc import DBAPIError

from ontovox import OntovoxError
from ontovox.register import Refusal
from ontovox.store import Store
from ontovox.store.differences import applied, difference
from ontovox.store.migrations import FOLDER, LATEST, VERSION_TABLE, migrate
from ontovox.store.schema import dialogues, metadata, patients, readings

DAY = "2020-01-01 00:00:00"
NEXT_MIGRATION = """
from alembic import op
import sqlalchemy
revision, down_revision = "99", "{}"
def upgrade():
    op.add_column("patients", sqlalchemy.Column("ward", sqlalchemy.Text))
    op.execute("{}")
"""


def version_of(store):
    with store.engine.connect() as connection:
        return connection.exec_driver_sql(f"SELECT version_num FROM {VERSION_TABLE}").scalar_one()


def later_release(store, tmp_path, statement):
    folder = shutil.copytree(FOLDER, tmp_path / "migrations")
    (folder / "versions" / "next.py").write_text(NEXT_MIGRATION.format(version_of(store), statement))
    return folder


def test_the_migrations_give_the_schema(store):
    with store.engine.connect() as connection:
        context = MigrationContext.configure(connection, opts={"version_table": VERSION_TABLE})
        assert compare_metadata(context, metadata) == []
    assert version_of(store) == LATEST


def test_a_store_of_the_first_schema_learns_whose_its_dialogues_are(store_url, tmp_path):
    first = shutil.copytree(
        FOLDER, tmp_path / "migrations", ignore=shutil.ignore_patterns("units_and*", "severity*", "services*")
    )
    engine = create_engine(store_url.replace("postgresql:", "postgresql+psycopg:"))
    migrate(engine, first)
    with engine.begin() as connection:
        for name in "abc":
            connection.exec_driver_sql(f"INSERT INTO dialogues VALUES ('{name}', 'd', '1', 0, false, '1', '{DAY}')")
        connection.exec_driver_sql(f"INSERT INTO readings VALUES ('a', '2001', 'd', '{DAY}', '{{}}')")
        connection.exec_driver_sql(
            f"INSERT INTO alerts VALUES (1, '2002', 'b', 'd', '', '', true, '{DAY}', NULL, NULL)"
        )
    engine.dispose()
    with closing(Store(store_url)) as store:
        assert [row.patient for row in rows(store, dialogues)] == ["2001", "2002", None]


def test_an_upgrade_keeps_the_rows_and_this_release_then_refuses_the_store(store, store_url, tmp_path):
    enrol(store)
    migrate(store.engine, later_release(store, tmp_path, "UPDATE patients SET ward = 'east'"))
    with pytest.raises(OntovoxError, match="schema version 99, from a later Ontovox"):
        Store(store_url)
    with store.engine.connect() as connection:
        assert connection.exec_driver_sql("SELECT id, ward FROM patients").all() == [("2001", "east")]


def test_a_migration_that_fails_changes_nothing(store, tmp_path):
    before = version_of(store)
    with pytest.raises(DBAPIError):
        migrate(store.engine, later_release(store, tmp_path, "UPDATE nothing SET ward = 1"))
    assert version_of(store) == before
    assert "ward" not in [column["name"] for column in inspect(store.engine).get_columns("patients")]


def test_the_default_store_is_private_and_durable(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    store = Store()
    enrol(store)
    modes = {path.name: stat.S_IMODE(path.stat().st_mode) for path in tmp_path.rglob("*")}
    assert modes == {"ontovox": 0o700, "store.sqlite": 0o600, "store.sqlite-wal": 0o600, "store.sqlite-shm": 0o600}
    with store.engine.connect() as connection:
        assert connection.exec_driver_sql("PRAGMA synchronous").scalar() == 2


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("sqlite://", "in memory"),
        ("sqlite:///:memory:", "in memory"),
        ("sqlite://store.db", "three slashes"),
        ("mysql://me:hunter2@localhost/db", "cannot be in mysql"),
        ("postgresql://me:hunter2@localhost:port/db", "cannot be read"),
        ("postgresql://me:hunter2@/db?host={0}", "cannot open the store"),
        ("{0}/missing/store.db", "missing"),
        ("{0}", "cannot open the store"),
        ("{0}/notes.txt", "not a database"),
    ],
)
def test_an_unusable_store_is_refused_with_the_cause_and_no_password(url, cause, tmp_path):
    (tmp_path / "notes.txt").write_text("my notes\n" * 100)
    with pytest.raises(OntovoxError, match=cause) as refused:
        Store(url.format(tmp_path))
    assert "hunter2" not in str(refused.value)
    assert (tmp_path / "notes.txt").read_text() == "my notes\n" * 100


@pytest.mark.parametrize("failing", [None, "3"])
def test_waiting_writes_share_a_commit_and_fail_alone(tmp_path, failing):
    store, commits = Store(str(tmp_path / "store.sqlite")), []

    def add(id):
        def write(connection):
            connection.execute(patients.insert().values(id=id, pin_hash=""))
            if id == failing:
                raise LookupError(id)

        store.commit(write)

    event.listen(store.engine, "commit", commits.append)
    with ThreadPoolExecutor(8) as pool, store.writing():
        outcomes = {id: pool.submit(add, id) for id in "01234567"}
        time.sleep(1)
    assert [id for id, outcome in outcomes.items() if outcome.exception()] == ([failing] if failing else [])
    assert [row.id for row in rows(store, patients)] == [id for id in outcomes if id != failing]
    assert failing or len(commits) < len(outcomes)


def test_a_caller_is_found_by_id_or_by_phone_however_it_is_spaced(store):
    enrol(store, phone="(07700) 900-123", record={"age": 70})
    for caller in ("2001", "07700900123", "0770 090 0123", "tel:07700-900123"):
        assert store.register.sign_in(caller, "5836")[:2] == ("2001", {"age": 70})
    for caller in ("", "\0", "7700900123"):
        assert store.register.sign_in(caller, "5836") is Refusal.WRONG


def test_history_is_oldest_first(store):
    enrol(store)
    with store.writing() as connection:
        for days in (1, 9, 5):
            row = {"dialogue": str(days), "patient": "2001", "domain": "d", "facts": {"weight": days}}
            connection.execute(readings.insert().values(taken_at=datetime.now(UTC) - timedelta(days), **row))
    history = store.register.patient("2001").history
    assert history == [(date.today() - timedelta(days), {"weight": days}) for days in (9, 5, 1)]


def test_only_three_of_many_parallel_guesses_count(store):
    enrol(store)
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda pin: store.register.sign_in("2001", str(pin)), range(1000, 1008)))
    assert rows(store, patients)[0].wrong_pins == 3
    assert store.register.sign_in("2001", "5836") is Refusal.WRONG


VALUES = st.recursive(
    st.none() | st.integers(2, 4) | st.sampled_from("ab"),
    lambda inner: st.lists(inner, max_size=5) | st.dictionaries(st.sampled_from(["is", "put", "keys"]), inner),
)


@given(VALUES, VALUES)
def test_a_difference_turns_one_value_into_the_other(old, new):
    change = json.loads(json.dumps(difference(old, new)))
    assert applied(deepcopy(old), change) == new


def test_a_new_store_waits_for_another_opener(tmp_path):
    path = tmp_path / "store.sqlite"
    other = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
    other.execute("BEGIN IMMEDIATE")
    threading.Timer(0.3, other.close).start()
    store = Store(str(path))
    with store.engine.connect() as connection:
        assert connection.exec_driver_sql("PRAGMA journal_mode").scalar() == "wal"
    store.close()
