"""Checks a caller's PIN. The PIN goes to the register and nowhere else: not into a claim, a prompt or the log."""

from typing import Any

from ontovox.linking import DomainModel
from ontovox.meaning import Claim, Reading
from ontovox.register import Refusal, Register, known_facts

MASK = "****"

SignIn = dict[str, Any]
"""What came of a reply to the PIN question, as JSON values: enough to replay it without the PIN."""


def check_pin(model: DomainModel, register: Register, caller: str, reading: Reading) -> SignIn:
    assert model.pin
    pins = [claim.value for claim in reading.claims if claim.about == model.pin.name]
    if not (pins and isinstance(pins[0], str) and model.pin.range[0] <= len(pins[0]) <= model.pin.range[1]):
        return {"request": reading.request and str(reading.request), "silent": reading.silent}
    patient = register.sign_in(caller, pins[0])
    if isinstance(patient, Refusal):
        return {"refused": str(patient)}
    return {"facts": known_facts(model.plan, patient) | {model.pin.identifies: patient.id}}


def admitted_claims(model: DomainModel, sign_in: SignIn) -> list[Claim]:
    assert model.pin
    claims = [Claim(model.key(name), model.items[name].checked(value)) for name, value in sign_in["facts"].items()]
    return [*claims, Claim(model.pin.name, True)]
