"""Checks the options with which a dialogue starts, and turns what is known beforehand into its first record."""

from collections.abc import Mapping
from datetime import datetime

from ontovox.dialogue.record import Record
from ontovox.errors import OntovoxError, unknown
from ontovox.linking import DomainModel
from ontovox.linking.criteria import NOW
from ontovox.meaning import Claim, Pace, Value
from ontovox.plan.given_values import checked
from ontovox.plan.members import plain
from ontovox.register import Register, known_facts


def checked_pace(pace: str, has_policy: bool) -> Pace:
    if pace not in list(Pace):
        raise OntovoxError(unknown("pace", pace, map(str, Pace)))
    if has_policy and pace == Pace.BRIEF:
        raise OntovoxError("a policy is learned one question at a time, so it cannot be used at a brief pace")
    return Pace(pace)


def first_item(model: DomainModel, at: str, known: Mapping[str, Value] | None) -> str:
    if at in model.all_items.keys() - model.items.keys():
        raise OntovoxError(
            f"{at} is asked of a member, so a dialogue cannot start there; start at {at.partition('.')[0]}"
        )
    item = model.plan.item(at)
    if item.detail_of and not (isinstance(known, Mapping) and known.get(item.detail_of)):
        raise OntovoxError(f"a dialogue can start at {at} only if {item.detail_of} is known to be present")
    return item.name


def clock_facts(model: DomainModel, now: datetime) -> dict[str, Value]:
    return {NOW: f"{now:%Y-%m-%d %H:%M}"} if model.lookups and model.lookups.has_clock else {}


def with_clock(model: DomainModel, known: Mapping[str, Value]) -> Mapping[str, Value]:
    """The time is kept as text among the options, so that a replay hears the same answers."""
    now = model.lookups.now(known) if model.lookups and isinstance(known, Mapping) else None
    return {**known, **clock_facts(model, now)} if now else known


def with_record(model: DomainModel, known: Mapping[str, Value], register: Register) -> Mapping[str, Value]:
    pin = model.pin
    if not (pin and isinstance(known, Mapping) and known.get(pin.identifies) is not None):
        return known
    patient = register.patient(str(known[pin.identifies]))
    return {**(known_facts(model.plan, patient) if patient else {}), **known}


def known_as_json(model: DomainModel, known: Mapping[str, Value]) -> dict[str, Value]:
    """A copy, since a program may go on to use its own mapping for the next dialogue."""
    items, vouched = model.items, model.pin and model.pin.identifies
    return {name: value if name == vouched else plain(checked(items[name], value)) for name, value in known.items()}


def record_of(model: DomainModel, known: Mapping[str, Value], caller: str | None = None) -> Record:
    """An id that a program gives is vouched for, and need not be one that a caller could key in."""
    pin = model.pin
    if not (pin and isinstance(known, Mapping)):
        return Record.of(model, known)
    record = Record.of(model, {name: value for name, value in known.items() if name != pin.identifies})
    if known.get(pin.identifies) == "":
        raise OntovoxError(f"{pin.identifies} cannot be empty")
    if known.get(pin.identifies) is not None:
        record.add(Claim(pin.name, True))
        caller = str(known[pin.identifies])
    if caller:
        record.add(Claim(pin.identifies, caller))
    return record
