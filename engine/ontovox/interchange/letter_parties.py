"""Who a letter is about, from and to. They are given at export, and no message repeats what was given."""

import re
from collections.abc import Mapping
from datetime import date, datetime, timedelta

from ontovox.errors import OntovoxError, unknown
from ontovox.interchange.document import Document
from ontovox.interchange.family import EARLIEST_BIRTH
from ontovox.plan.items import ItemType
from ontovox.plan.members import AGE

NAME, BORN = "patient.name", "patient.born"
PATIENT = {NAME: "Name", BORN: "Born", "patient.id": "Identifier", "patient.contact": "Contact"}
REFERRER = {"referrer.name": "Name", "referrer.id": "Identifier", "referrer.contact": "Contact"}
RECIPIENT = {"to.name": "Name", "to.contact": "Contact"}
MAX_DETAIL = 300

_DETAILS = [*PATIENT, *REFERRER, *RECIPIENT]
_ADDRESSES = {name.replace(".contact", ".address"): name for name in _DETAILS if name.endswith(".contact")}
_DAY = timedelta(days=1)


def read_parties(details: Mapping[str, str | int]) -> dict[str, str]:
    """An address goes above the other means of contact. What is blank was not given."""
    given = {}
    for name, value in details.items():
        if name not in _DETAILS and name not in _ADDRESSES:
            raise OntovoxError(unknown("detail of a letter", name, [*_DETAILS, *_ADDRESSES]))
        if type(value) not in (str, int):
            raise OntovoxError(f"{name} must be text")
        if len(text := str(value).strip()) > MAX_DETAIL:
            raise OntovoxError(f"{name} has {len(text):,} characters; the limit is {MAX_DETAIL}")
        given[name] = text
    for address, contact in _ADDRESSES.items():
        given[contact] = f"{given.pop(address, '')}\n{given.get(contact, '')}".strip()
    return {name: text for name, text in given.items() if text}


def birth_date(written: str) -> date:
    """Only with the year first, as 03/04/1974 is a different day in different countries."""
    try:
        born = date.fromisoformat(written if re.fullmatch(r"\d{4}-\d\d-\d\d", written) else "")
    except ValueError:
        raise OntovoxError(f"{BORN} must be a date written as YEAR-MM-DD, such as 1974-03-14") from None
    if not date(EARLIEST_BIRTH, 1, 1) <= born <= date.today() + _DAY:
        raise OntovoxError(f"{BORN} must be from {EARLIEST_BIRTH} to today")
    return born


def disagreeing_age(document: Document, born: date) -> int | None:
    """The age that a date of birth gives on the day of the interview, if that is not the recorded one."""
    item, recorded = document["items"].get(AGE, {}), document["facts"].get(AGE)
    in_years = item.get("type") in (ItemType.INTEGER, ItemType.NUMBER) and item.get("unit", "year").startswith("y")
    if recorded is None or not in_years:
        return None
    low, high = recorded if isinstance(recorded, list) else (recorded, recorded)
    day = datetime.fromisoformat(document["saved_at"]).date()
    # The day is UTC's, so a birthday may have come a day sooner or later where the interview was held.
    ages = [_age(born + shift, day) for shift in (-_DAY, _DAY)]
    if any((low is None or int(low) <= age) and (high is None or age <= high) for age in ages):
        return None
    return _age(born, day)


def _age(born: date, day: date) -> int:
    return day.year - born.year - ((day.month, day.day) < (born.month, born.day))
