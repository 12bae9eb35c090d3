"""Times the clinic's lists and exports on a large store, each beside the bare read of the rows that it needs.

The store is SQLite, which runs in this process, so processor time covers all the work and other programs do not count.
"""

import contextlib
import io
import random
import tempfile
import time
from collections import deque
from datetime import timedelta
from pathlib import Path

from sqlalchemy import insert

import ontovox
from ontovox.cli import app
from ontovox.register import hash_pin
from ontovox.server.clinic_exports import export
from ontovox.server.clinic_plot import chart_svg
from ontovox.store import Store
from ontovox.store.clinic import Clinic
from ontovox.store.clinic_readings import Scope
from ontovox.store.schema import alerts, now, patients, readings

PATIENTS, CALLS, ALERTS = 5000, 100, 4
DOMAINS = ("diabetes-log", "hypertension-log")


def fill(store):
    """Calls go in by date, as they do in life, so one patient's rows are far apart."""
    chance, pin_hash, today = random.Random(1), hash_pin("5836"), now()
    callers = [(str(100000 + n), DOMAINS[n % 2], chance.randrange(10)) for n in range(PATIENTS)]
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


def seconds(action):
    """The best of three, where it is quick."""
    times = []
    while len(times) < 3 and sum(times) < 3:
        started = time.process_time()
        action()
        times.append(time.process_time() - started)
    return min(times)


def measure(url):
    store = Store(url)
    fill(store)
    clinic = Clinic(store, {name: ontovox.load(name) for name in DOMAINS})

    def bare(query):
        with store.engine.connect() as connection:
            deque(connection.connection.cursor().execute(query), maxlen=0)

    def command(*words):
        with contextlib.redirect_stdout(io.StringIO()):
            app(["clinic", *words, "--store", url], standalone_mode=False)

    latest = "SELECT *, (SELECT max(taken_at) FROM readings WHERE patient = patients.id) FROM patients"
    everything, one = "SELECT * FROM readings", "SELECT * FROM readings WHERE patient = '102500'"
    jobs = {
        "list of patients": (clinic.patients, latest),
        "one page of it": (lambda: clinic.patients(limit=100), f"{latest} LIMIT 100"),
        "`clinic list`, printed": (lambda: command("list"), latest),
        "overdue": (clinic.overdue, latest),
        "one page of alerts": (lambda: clinic.alerts(limit=100), "SELECT * FROM alerts LIMIT 100"),
        "one patient's plots": (lambda: chart_svg(clinic.readings.charts("102500")), one),
        "CSV of every call": (lambda: sum(map(len, export(clinic.readings, "csv", Scope()))), everything),
        "FHIR of every call": (lambda: sum(map(len, export(clinic.readings, "fhir", Scope()))), everything),
    }
    print(f"{PATIENTS:,} patients, {PATIENTS * CALLS:,} calls, {PATIENTS * ALERTS:,} alerts")
    print(f"{'':24}{'seconds':>9}{'bare read':>11}")
    for name, (job, query) in jobs.items():
        print(f"{name:24}{seconds(job):9.3f}{seconds(lambda query=query: bare(query)):11.3f}", flush=True)
    store.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        measure(str(Path(folder) / "store.sqlite"))
