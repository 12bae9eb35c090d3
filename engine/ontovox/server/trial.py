"""A trial lets a newcomer hold a dialogue that needs a PIN, as a made-up patient. It leaves nothing for the clinic."""

import json

from sqlalchemy import Engine, Text, cast, select

from ontovox.api import Domain
from ontovox.store.schema import patients

SAMPLE = {"patient": "1001", "pin": "4821"}
"""One of the callers that `SampleRegister` knows."""
PREFIX = "trial."
"""A trial's id starts with it, and no other id has a full stop. So a trial is known even while the store is down."""


def is_trial(id: str) -> bool:
    return id.startswith(PREFIX)


def is_on_trial(domain: Domain, engine: Engine) -> bool:
    """Once somebody is enrolled, a real patient could take a trial for the service."""
    if not (pin := domain.model.pin):
        return False
    keyed = ((domain.model.items[pin.identifies], SAMPLE["patient"]), (pin, SAMPLE["pin"]))
    if not all(item.range[0] <= len(digits) <= item.range[1] for item, digits in keyed):
        return False
    enrolled = cast(patients.c.domains, Text).contains(json.dumps(domain.name), autoescape=True)
    with engine.connect() as connection:
        return connection.scalar(select(patients.c.id).where(enrolled).limit(1)) is None
