"""A caller's record and earlier readings, and the facts that a plan draws from them."""

from collections.abc import Sequence
from datetime import date
from enum import StrEnum
from statistics import fmean
from typing import NamedTuple, Protocol, runtime_checkable

from ontovox.meaning import Facts, Value
from ontovox.plan.items import History, ItemType, Take
from ontovox.plan.model import Plan
from ontovox.register.units import in_units_of

MAX_WRONG_PINS = 3


class Patient(NamedTuple):
    id: str
    record: Facts
    """Values for the plan's `external` items."""
    history: Sequence[tuple[date, Facts]] = ()
    """The facts of earlier dialogues, oldest first."""


class Refusal(StrEnum):
    WRONG = "wrong"
    LOCKED = "locked"


class Register(Protocol):
    def sign_in(self, caller: str, pin: str) -> Patient | Refusal:
        """`caller` is an id or a phone number. An unknown caller is refused just as a wrong PIN is."""

    def patient(self, id: str) -> Patient | None:
        """For a program that vouches for the caller, and so skips the PIN."""


@runtime_checkable
class PinChecker(Protocol):
    """A register that also lets a PIN be masked where this process never heard it given."""

    def is_pin(self, id: str, digits: str) -> bool:
        """For a caller who is already signed in, so it counts as no guess."""


def known_facts(plan: Plan, patient: Patient) -> Facts:
    facts = {name: value for name, value in in_units_of(plan.items, patient.record).items() if name in plan.items}
    history = [(day, in_units_of(plan.items, earlier)) for day, earlier in patient.history]
    for name, item in plan.items.items():
        if item.history and (value := _from_history(item.history, history)) is not None:
            facts[name] = round(value) if item.type is ItemType.INTEGER and item.history.take is Take.MEAN else value
    return facts


def _is_range(value: Value) -> bool:
    return isinstance(value, list) and any(isinstance(end, int | float) for end in value)


def _from_history(wanted: History, history: Sequence[tuple[date, Facts]]) -> Value:
    exact = [(day, facts[wanted.of]) for day, facts in history if facts.get(wanted.of) is not None]
    recent = [(day, value) for day, value in exact if not _is_range(value)][-wanted.last :]
    if not recent:
        return None
    if wanted.take is Take.DAYS_SINCE:
        return (date.today() - recent[-1][0]).days
    return recent[-1][1] if wanted.take is Take.LATEST else round(fmean(value for _, value in recent), 1)
