"""The clinic's lists and exports on a large SQLite store, each beside the bare read of the rows that it needs."""

import random
from collections import deque
from collections.abc import Iterator
from contextlib import closing
from datetime import timedelta
from functools import partial
from pathlib import Path

from serving import OPERATOR, Server
from sqlalchemy import insert

from ontovox.register import hash_pin
from ontovox.store import Store
from ontovox.store.schema import alerts, now, patients, readings
from timing import COMMAND, HTTP, Row, command, duration, median

CALLS, ALERTS = 100, 4
DOMAINS = ("diabetes-log", "hypertension-log")


def fill(store, count, seed):
    """Calls go in by date, as they do in life, so one patient's rows are far apart."""
    chance, pin_hash, today = random.Random(seed), hash_pin("5836"), now()
    callers = [(str(100000 + n), DOMAINS[n % 2], chance.randrange(10)) for n in range(count)]
    with store.writing() as connection:
        people = [
            {"id": id, "name": f"Patient {id}", "phone": f"07700{id}", "pin_hash": pin_hash, "domains": [domain]}
            for id, domain, _ in callers
        ]
        connection.execute(insert(patients), people)
        for week in range(CALLS, 0, -1):
            rows = [
                {"dialogue": f"{chance.getrandbits(128):032x}", "patient": id, "domain": domain}
                | {"taken_at": today - timedelta(7 * (week - 1) + late), "facts": made_up_facts(chance, domain)}
                for id, domain, late in callers
            ]
            connection.execute(insert(readings), rows)
            if week <= ALERTS:
                raised = {"name": "high", "text": "A high reading.", "confirmed": True}
                owners = ({name: row[name] for name in ("dialogue", "patient", "domain")} for row in rows)
                connection.execute(insert(alerts), [owner | raised for owner in owners])


def made_up_facts(chance, domain):
    facts = {"weight": round(chance.gauss(80, 1), 1), "systolic": chance.randint(115, 165)}
    facts["diastolic"] = chance.randint(70, 95)
    if domain == DOMAINS[0]:
        return facts | {"glucose": round(chance.uniform(3.5, 15), 1)}
    return facts | {"pulse": chance.randint(55, 95), "medication_taken": True, "side_effects": False}


def bare(store, query):
    with store.engine.connect() as connection:
        deque(connection.connection.cursor().execute(query), maxlen=0)


def fetch(server, path):
    with server.client.stream("GET", path, headers=OPERATOR) as response:
        deque(response.raise_for_status().iter_raw(), maxlen=0)


def rows(folder: Path, seed: int) -> Iterator[Row]:
    latest = "SELECT *, (SELECT max(taken_at) FROM readings WHERE patient = patients.id) FROM patients"
    everything = "SELECT * FROM readings"
    jobs = {
        "The list of patients": (["list"], "patients", latest),
        "Who is overdue": (["overdue"], "overdue", latest),
        "One patient's plots": (
            ["plot", "100007"],
            "patients/100007/plot.svg",
            f"{everything} WHERE patient = '100007'",
        ),
        "CSV of every call": (["export", "csv"], "exports/csv", everything),
        "FHIR of every call": (["export", "fhir"], "exports/fhir", everything),
    }
    pages = {
        "The Overdue page": ("/clinic/overdue", latest, 0.09),
        "The Alerts page": ("/clinic", "SELECT * FROM alerts WHERE acknowledged_at IS NULL", 0.09),
    }
    for count in (20, 2000):
        url, size = str(folder / f"{count}.sqlite"), f"{count:,} patients, {count * CALLS:,} calls"
        with closing(Store(url)) as store, Server(folder, *DOMAINS, store=url) as server:
            fill(store, count, seed)
            for what, (words, path, query) in jobs.items():
                beside = f"the bare read: {duration(median(partial(bare, store, query)))}"
                yield Row(what, size, COMMAND, str(command("clinic", *words, "--store", url, times=1)), beside)
                yield Row(what, size, HTTP, duration(median(partial(fetch, server, f"/clinic/api/{path}"))), beside)
            for what, (path, query, most) in pages.items():
                beside = f"the bare read: {duration(median(partial(bare, store, query)))}"
                seconds = median(partial(fetch, server, path))
                yield Row(what, size, HTTP, duration(seconds), beside, duration(most), seconds <= most)
