"""The made-up callers of `demos/patients.yaml`, by which a plan with a PIN can be tried with no store."""

from collections import Counter
from datetime import date, timedelta
from functools import cache
from typing import Any

import yaml

from ontovox.files import BUNDLED
from ontovox.register.patients import MAX_WRONG_PINS, Patient, Refusal
from ontovox.register.pins import pin_matches


@cache
def _samples() -> dict[str, Any]:
    samples: dict[str, Any] = yaml.safe_load((BUNDLED / "demos" / "patients.yaml").read_bytes())
    return samples


class SampleRegister:
    """It stores nothing, and is never used by the server."""

    def __init__(self) -> None:
        self._wrong: Counter[str] = Counter()

    def sign_in(self, caller: str, pin: str) -> Patient | Refusal:
        if self._wrong[caller] < MAX_WRONG_PINS and pin_matches(pin, _samples().get(caller, {}).get("pin")):
            return self._sample(caller)
        self._wrong[caller] += 1
        return Refusal.LOCKED if self._wrong[caller] >= MAX_WRONG_PINS else Refusal.WRONG

    def patient(self, id: str) -> Patient | None:
        return self._sample(id) if id in _samples() else None

    def is_pin(self, id: str, digits: str) -> bool:
        return id in _samples() and pin_matches(digits, _samples()[id]["pin"])

    @staticmethod
    def _sample(id: str) -> Patient:
        sample = _samples()[id]
        history = [(date.today() - timedelta(days), facts) for days, facts in sample["days_ago"].items()]
        return Patient(id, sample["record"], history)
