"""Stores that releases 0.1.0, 0.2.0 and 0.3.0 wrote, in SQLite and copied to PostgreSQL."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from alembic import command
from alembic.config import Config
from serving import everything_in, rows
from sqlalchemy import MetaData, create_engine

from ontovox import load
from ontovox.api.loading import bundled_domains
from ontovox.server.service import Service
from ontovox.store import Store
from ontovox.store.clinic import Clinic
from ontovox.store.clinic_readings import Scope
from ontovox.store.migrations import FOLDER, VERSION_TABLE
from ontovox.store.schema import metadata, patients

SAVED = Path(__file__).parent / "saved"


@pytest.fixture(scope="module")
def domains():
    return {name: load(name) for name in bundled_domains()}


def calls_of(schema):
    return [json.loads(line) for line in (SAVED / f"store-{schema}.jsonl").read_text(encoding="utf-8").splitlines()]


def restore(schema, url, folder):
    with closing(sqlite3.connect(folder / "store.sqlite")) as connection:
        connection.executescript((SAVED / f"store-{schema}.sql").read_text(encoding="utf-8"))
    if url.startswith("sqlite"):
        return
    source = create_engine(f"sqlite:///{folder / 'store.sqlite'}")
    target = create_engine(url.replace("postgresql:", "postgresql+psycopg:"))
    with source.connect() as old, target.begin() as new:
        config, tables = Config(attributes={"connection": new}), MetaData()
        config.set_main_option("script_location", str(FOLDER))
        command.upgrade(config, str(schema))
        tables.reflect(old)
        for table in (table for table in tables.sorted_tables if table.name != VERSION_TABLE):
            for row in old.execute(table.select()):
                new.execute(table.insert().values(row._asdict()))
        new.exec_driver_sql("SELECT setval('alerts_id_seq', 100)")
    source.dispose()
    target.dispose()


@pytest.fixture
def service(request, store_url, tmp_path, domains):
    restore(request.param, store_url, tmp_path)
    with closing(Store(store_url)) as store:
        yield Service(domains, store)


@pytest.mark.parametrize(("service", "schema"), [(1, 1), (2, 2)], indirect=["service"])
def test_dialogues_open_whole_are_sealed_once_read_and_go_on(service, schema):
    calls = calls_of(schema)
    assert "she is 52" in everything_in(service.store)
    for _ in ("in clear", "sealed"):
        for call in calls:
            document = service.document(call["id"])
            assert (document["facts"], document["transcript"]) == (call["facts"], call["transcript"])
            assert service.latest(call["id"]).turn == call["turn"]
    for call in calls:
        assert service.reply(call["id"], call["next"]).items() >= call["then"].items()
    on_disk = b"".join(path.read_bytes() for path in Path(service.store.name).parent.glob("store.sqlite*"))
    for words in ("she is 52", "female", "tolerance"):
        assert words not in everything_in(service.store) and words.encode() not in on_disk


@pytest.mark.parametrize("service", [1, 2], indirect=True)
def test_a_patient_keeps_their_pin_readings_and_alerts(service):
    assert {"systolic": 190, "diastolic": 110}.items() <= service.store.register.sign_in("2001", "7391").history[0][
        1
    ].items()
    [alert] = Clinic(service.store, service.domains).alerts("2001")
    assert (alert["name"], alert["severity"]) == ("severe_reading", "urgent")


@pytest.mark.parametrize("service", [2], indirect=True)
def test_what_an_id_had_before_its_enrolment_is_taken_back_and_kept(service):
    clinic, earlier = Clinic(service.store, service.domains), "3001 (before enrolment)"
    assert [facts["systolic"] for _, facts in service.store.register.patient("3001").history] == [122]
    assert [(call.patient, call.facts["systolic"]) for call in clinic.readings.calls(Scope())] == [
        ("2001", 190),
        ("3001", 122),
        (earlier, 200),
        ("3002", 131),
    ]
    assert [(alert["patient"], alert["severity"]) for alert in clinic.alerts()] == [
        (earlier, "urgent"),
        ("2001", "urgent"),
        ("2002", "routine"),
    ]
    clinic.enrol("3002", ["hypertension-log"])
    assert service.store.register.patient("3002").history == []


@pytest.mark.parametrize("service", [3], indirect=True)
def test_a_store_of_schema_3_opens_whole(service):
    with closing(sqlite3.connect(":memory:")) as old:
        old.executescript((SAVED / "store-3.sql").read_text(encoding="utf-8"))
        for table in metadata.sorted_tables:
            assert len(rows(service.store, table)) == old.execute(f"SELECT count(*) FROM {table}").fetchone()[0]
    clinic, pressure = Clinic(service.store, service.domains), "hypertension-log"
    assert [(p["id"], p["name"], p["phone"], p["domains"], p["record"]) for p in clinic.patients()] == [
        ("2001", "Émile", "447700900123", [pressure, "diabetes-log"], {"age": 67}),
        ("2002", "", None, [pressure], {}),
        ("2003", "", None, [], {}),
        ("2004", "", None, [pressure], {}),
    ]
    assert [(a["patient"], a["severity"], a["acknowledged_by"]) for a in clinic.alerts()] == [
        ("2004", "emergency", None),
        ("2004", "urgent", None),
        ("2001", "urgent", None),
        ("2002", "routine", None),
        ("2003", "urgent", "Duty nurse"),
    ]
    assert clinic.alerts()[0]["answers"]["facts"] == {"systolic": 200, "diastolic": 125, "chest_pain": True}
    assert [row.wrong_pins for row in rows(service.store, patients)] == [0, 3, 0, 0]
    for call in calls_of(3):
        document = service.document(call["id"])
        assert (document["facts"], document["transcript"]) == (call["facts"], call["transcript"])
        assert service.latest(call["id"]).turn == call["turn"]
        assert service.reply(call["id"], call["next"]).items() >= call["then"].items()
    assert "pin" not in clinic.change("2003", [pressure])
    assert service.store.register.sign_in("2003", "7391").history[0][1] == {"systolic": 85, "diastolic": 55}
