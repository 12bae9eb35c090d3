"""Reads what callers gave: call by call for exports, and as series for plots."""

from collections.abc import Iterable, Iterator, Mapping
from datetime import UTC, date, datetime, time
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from sqlalchemy import JSON, ColumnElement, ScalarSelect, Text, cast, exists, func, or_, select

from ontovox.api import Domain
from ontovox.errors import OntovoxError
from ontovox.interchange.observations import Call, Group, Measure, observation_bundle, reading_groups
from ontovox.interchange.words import NOT_KNOWN, number
from ontovox.meaning import Facts, Value
from ontovox.register import Patient, known_facts
from ontovox.register.units import Measured, can_convert, in_units_of, name_apart, units_of
from ontovox.store.database import Store
from ontovox.store.schema import alerts, patients, readings

PATIENTS_AT_ONCE = 50
# PostgreSQL stores JSON that holds a null character or half a surrogate pair, but fails on looking into it.
_SEARCHABLE = cast(func.regexp_replace(cast(readings.c.facts, Text), r"\\u(0000|d[89a-f]..)", r"\\u0020", "g"), JSON)

Target = tuple[float | None, float | None]
"""The value that readings should be from, and the one that they should be under."""


class Missing(OntovoxError):
    """There is no such patient or alert."""


class KeptCall(NamedTuple):
    call: Call
    """Its facts leave out the disputed ones."""
    units: Mapping[str, str]
    disputed: Facts
    unread: list[dict[str, Value]]
    """Each has a `turn` and its `words`."""

    def whole(self) -> Call:
        words = [said["words"] for said in self.unread]
        return self.call._replace(facts=self.call.facts | self.disputed, disputed=self.disputed, unread=words)

    def as_json(self) -> dict[str, Value]:
        facts = self.call.facts | self.disputed
        units = {name: unit for name, unit in self.units.items() if name.split(".")[0] in facts}
        marks = {"disputed": list(self.disputed), "unread": self.unread}
        return self.call.as_json() | {"facts": facts, "units": units} | marks


class Series(NamedTuple):
    measure: Measure
    target: Target
    points: list[tuple[datetime, Value]]
    """Oldest first. A value is a number or a range."""


class Scope(NamedTuple):
    """Which calls to read. By default, all."""

    patient: str | None = None
    domain: str | None = None
    since: date | None = None


class Readings:
    def __init__(self, store: Store, domains: Mapping[str, Domain]) -> None:
        self._store = store
        self.domains = domains

    @cached_property
    def groups(self) -> dict[str, list[Group]]:
        return {name: reading_groups(domain.model) for name, domain in self.domains.items()}

    @cached_property
    def _units(self) -> dict[str, dict[str, str]]:
        return {name: units_of(domain.model.items, domain.model.items) for name, domain in self.domains.items()}

    def known(self, patient: str) -> str:
        """A mistyped id must not look like a patient with nothing to show. An operator may vouch for any id."""
        columns = (patients.c.id, readings.c.patient, alerts.c.patient)
        anywhere = select(or_(*(exists().where(column == patient) for column in columns)))
        with self._store.engine.connect() as connection:
            if patient.isprintable() and connection.scalar(anywhere):
                return patient
        raise Missing(f"there is no patient {patient[:80]!r}")

    def latest(self, domain: str, reading: str) -> ScalarSelect[datetime]:
        """For a query on `patients`: when each last gave that reading, or with none named, any answer."""
        facts = readings.c.facts if self._store.is_file else _SEARCHABLE
        given = facts[reading].as_string().is_not(None) if reading else cast(readings.c.facts, Text) != "{}"
        query = select(readings.c.taken_at).where(readings.c.patient == patients.c.id, readings.c.domain == domain)
        return query.where(given).order_by(readings.c.taken_at.desc()).limit(1).scalar_subquery()

    def targets(self, patient: str, domains: Iterable[str]) -> dict[str, str]:
        """In words, by the reading's label."""
        held, found = self._store.register.patient(patient) or Patient(patient, {}), {}
        for name in (name for name in domains if name in self.domains):
            targets = self.domains[name].targets(known_facts(self.domains[name].model.plan, held))
            for measure in chain(*self.groups[name]):
                if words := target_words(_target(targets.get(measure.name))):
                    found[measure.label] = f"{words} {measure.unit}".rstrip()
        return found

    def calls(self, scope: Scope) -> Iterator[Call]:
        return (kept.call for kept in self.kept_calls(scope))

    def kept_calls(self, scope: Scope) -> Iterator[KeptCall]:
        """By patient, then oldest first, in the plans' units. A bad scope is refused before the first is asked for."""
        return map(self._converted, self._calls(self._conditions(scope)))

    def as_given(self, scope: Scope) -> list[dict[str, Value]]:
        """As JSON, in the units that they were stored in."""
        return [kept.as_json() for kept in self._calls(self._conditions(scope))]

    def names(self) -> dict[str, str]:
        with self._store.engine.connect() as connection:
            return {row.id: row.name for row in connection.execute(select(patients.c.id, patients.c.name))}

    def observations(self, scope: Scope) -> Iterator[str]:
        conditions = self._conditions(scope)
        unloaded = select(readings.c.domain).where(*conditions, readings.c.domain.not_in(self.domains)).limit(1)
        with self._store.engine.connect() as connection:
            if domain := connection.scalar(unloaded):
                raise OntovoxError(f"the codes of {domain}'s readings are in its plan; load it, or export one domain")
        conditions.append(readings.c.domain.in_(self.domains))
        calls = (self._converted(kept).whole() for kept in self._calls(conditions))
        return observation_bundle(calls, self._with_other_units(conditions))

    def charts(self, patient: str, since: date | None = None) -> list[list[Series]]:
        """A chart for each group of readings. Domains that agree on one and on its targets share a chart."""
        calls = list(self.calls(Scope(patient, since=since)))
        held = self._store.register.patient(patient) or Patient(patient, {})
        sharing: dict[tuple[tuple[Measure, Target], ...], list[str]] = {}
        for name, domain in self.domains.items():
            if any(call.domain == name for call in calls):
                targets = domain.targets(known_facts(domain.model.plan, held))
                for group in self.groups[name]:
                    chart = tuple((measure, _target(targets.get(measure.name))) for measure in group)
                    sharing.setdefault(chart, []).append(name)
        charts = [
            [Series(measure, target, _points(calls, names, measure)) for measure, target in chart]
            for chart, names in sharing.items()
        ]
        return [chart for chart in charts if any(series.points for series in chart)]

    def _conditions(self, scope: Scope) -> list[ColumnElement[bool]]:
        conditions = []
        if scope.patient is not None:
            conditions.append(readings.c.patient == self.known(scope.patient))
        if scope.domain is not None:
            if scope.domain not in self.domains:
                raise OntovoxError(f"{scope.domain[:80]!r} is not one of the domains: {', '.join(self.domains)}")
            conditions.append(readings.c.domain == scope.domain)
        if scope.since:
            if not 1971 <= scope.since.year < 3000:
                raise OntovoxError(f"{scope.since} is too far off to be the date of a call")
            conditions.append(readings.c.taken_at >= datetime.combine(scope.since, time()).astimezone(UTC))
        return conditions

    def _with_other_units(self, conditions: list[ColumnElement[bool]]) -> dict[str, list[Group]]:
        """A reading that cannot be converted keeps its unit, and has no code, since a code can imply a unit."""
        groups = {name: dict.fromkeys(own) for name, own in self.groups.items()}
        with self._store.engine.connect() as connection:
            stored = connection.execute(select(readings.c.domain, readings.c.units).where(*conditions).distinct()).all()
        for domain, units in stored:
            for name, label, *_ in chain(*self.groups[domain]):
                if name in units and not can_convert(self.domains[domain].model.items[name], units[name]):
                    groups[domain][(Measure(name_apart(name, units[name]), label, units[name], ""),)] = None
        return {name: list(own) for name, own in groups.items()}

    def _converted(self, kept: KeptCall) -> KeptCall:
        call, units = kept.call, kept.units
        if call.domain not in self.domains or units.items() <= self._units[call.domain].items():
            return kept
        items = self.domains[call.domain].model.items
        facts, disputed = (in_units_of(items, Measured(given, units)) for given in (call.facts, kept.disputed))
        return kept._replace(call=call._replace(facts=facts), disputed=disputed)

    def _calls(self, conditions: list[ColumnElement[bool]]) -> Iterator[KeptCall]:
        """In batches, so that a slow download holds neither a connection nor every row."""
        callers = select(readings.c.patient).where(*conditions).distinct().order_by(readings.c.patient)
        query = select(readings).where(*conditions).order_by(readings.c.patient, readings.c.taken_at)
        with self._store.engine.connect() as connection:
            ids = connection.scalars(callers).all()
        for start in range(0, len(ids), PATIENTS_AT_ONCE):
            batch = readings.c.patient.in_(ids[start : start + PATIENTS_AT_ONCE])
            with self._store.engine.connect() as connection:
                rows = connection.execute(query.where(batch)).all()
            for reference, patient, domain, taken_at, facts, units, disputed, unread in rows:
                yield KeptCall(Call(reference, patient, domain, taken_at, facts), units, disputed or {}, unread or [])


def in_words(value: Value) -> str:
    """A stored answer, which may have outlived its item."""
    match value:
        case bool():
            return "yes" if value else "no"
        case int() | float() | [int() | float() | None, int() | float() | None]:
            return number(value)
        case list():
            return ", ".join(map(in_words, value)) or "none"
        case dict():
            return "; ".join(f"{name}: {in_words(part)}" for name, part in value.items())
    return NOT_KNOWN if value is None else str(value)


def target_words(target: Target) -> str:
    return ", ".join(f"{word} {end:g}" for word, end in zip(("from", "under"), target, strict=True) if end is not None)


def _target(ends: list[float | None] | None) -> Target:
    low, high = (end if isinstance(end, int | float) else None for end in ends or [None, None])
    return low, high


def _points(calls: list[Call], domains: list[str], measure: Measure) -> list[tuple[datetime, Value]]:
    values = ((call.taken_at, measure.among(call.facts)) for call in calls if call.domain in domains)
    return [(moment, value) for moment, value in values if value is not None]
