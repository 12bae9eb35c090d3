"""Finds who is late with a reading. Each reading that the plan expects of a patient is judged by itself."""

import json
from collections.abc import Iterator
from datetime import date, datetime, timedelta

from sqlalchemy import Text, case, cast, select

from ontovox.api import Domain
from ontovox.interchange.observations import Measure
from ontovox.meaning import Facts
from ontovox.plan.model import Enquiry, Plan, Task
from ontovox.register.units import Measured, in_units_of
from ontovox.store.clinic_readings import Readings
from ontovox.store.clinic_rows import Json, Stored, iso_time, phone_of
from ontovox.store.database import Store
from ontovox.store.register import joined_at
from ontovox.store.schema import patients


def overdue(store: Store, readings: Readings, today: date) -> list[Json]:
    schedules = {name: _Schedule(domain, readings) for name, domain in readings.domains.items()}
    names = ("id", "name", "phone", "phone_has_plus", "domains", "joined", "enrolled_at", "record", "units")
    who = select(*(patients.c[name] for name in names)).order_by(patients.c.id)
    latest = [column for schedule in schedules.values() for column in schedule.latest.values()]
    with store.engine.connect() as connection:
        found = connection.execute(who.add_columns(*latest)).all()
    rows = []
    for patient in found:
        for domain in patient.domains:
            unjudged: Json = {"missing": [], "last_reading": None, "due": None, "days_overdue": None}
            if late := (schedules[domain].lateness(patient, today) if domain in schedules else unjudged):
                rows.append(
                    {"patient": patient.id, "name": patient.name, "phone": phone_of(patient), "domain": domain} | late
                )
    return sorted(rows, key=lambda row: (row["days_overdue"] is None, -(row["days_overdue"] or 0)))


class _Schedule:
    """Readings with a target are what a plan is for. With none, all count; with no readings, any answer."""

    def __init__(self, domain: Domain, readings: Readings) -> None:
        self._model, self._days = domain.model, domain.model.plan.every_days or 0
        self._measures = [measure for group in readings.groups[domain.name] for measure in group]
        self._expected: dict[str, list[Measure]] = {}
        names = [*(measure.name for measure in self._measures), ""] if self._days else []
        # Looking for a reading that was never given goes through all of a patient's calls.
        is_member = cast(patients.c.domains, Text).contains(json.dumps(domain.name), autoescape=True)
        self.latest = {name: case((is_member, readings.latest(domain.name, name))).label(None) for name in names}

    def lateness(self, patient: Stored, today: date) -> Json | None:
        if not self._days:
            return None
        joined, late = joined_at(patient, self._model.plan.name), []
        first, columns = joined.astimezone().date(), patient._mapping
        for name, label in [(m.name, m.label) for m in self._expected_of(patient)] or [("", "any answer")]:
            last: datetime | None = columns[self.latest[name]]
            due = last.astimezone().date() + timedelta(self._days) if last else first
            if today > due or not last:
                # Nothing was owed while they were out of the domain.
                late.append((max(due, first) if joined > patient.enrolled_at else due, label, last))
        if not late:
            return None
        due, _, last = min(late, key=lambda each: each[0])
        return {
            "missing": [label for _, label, _ in late],
            "last_reading": iso_time(last),
            "due": str(due),
            "days_overdue": max((today - due).days, 0),
        }

    def _expected_of(self, patient: Stored) -> list[Measure]:
        key, items = json.dumps([patient.record, patient.units]), self._model.items
        if key not in self._expected:
            record = in_units_of(items, Measured(patient.record, patient.units))
            names = set(self._asked({name: value for name, value in record.items() if name in items}))
            asked = [measure for measure in self._measures if measure.name in names]
            self._expected[key] = [measure for measure in asked if any(items[measure.name].target)] or asked
        return self._expected[key]

    def _asked(self, record: Facts) -> Iterator[str]:
        """What is asked whatever the call's other answers are."""
        plan, scope = self._model.plan, self._model.enactor.scope(record)
        for task in plan.tasks.values():
            conditions = (c for each in _with_parents(task, plan) for c in (each.when, each.trigger) if c)
            if isinstance(task, Enquiry) and all(c.expression.evaluate(scope) is True for c in conditions):
                yield from task.asked


def _with_parents(task: Task, plan: Plan) -> Iterator[Task]:
    yield task
    if task.parent and task.parent in plan.tasks:
        yield from _with_parents(plan.tasks[task.parent], plan)
