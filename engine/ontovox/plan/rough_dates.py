"""A member's date may be only a year or a month, as in FHIR: "2005", "2005-03"."""

import re
from calendar import monthrange

_ROUGH = re.compile(r"([12]\d{3})(?:-(0[1-9]|1[0-2]))?", re.ASCII)


def days_of(text: str) -> list[str] | None:
    """The first and last day that it may be. None for any other text."""
    if not (found := _ROUGH.fullmatch(text)):
        return None
    year, month = found.groups()
    return [f"{year}-{month or '01'}-01", f"{year}-{month or 12}-{monthrange(int(year), int(month or 12))[1]}"]
