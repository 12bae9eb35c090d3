"""An amount that keeps the unit it was given in. It is text: "300 mg", "2 puffs", or just "2"."""

import re

_AMOUNT = re.compile(r"(-?\d{1,15}(?:\.\d{1,15})?)(?: (?!to \d|or \d|x \d)(\D+))?", re.ASCII)


def split_quantity(text: str) -> tuple[float | None, str]:
    """Its number and unit. One that has no single number, such as "1 to 2 tablets", gives None and all its text."""
    if not (found := _AMOUNT.fullmatch(text)):
        return None, text
    return float(found[1]) if "." in found[1] else int(found[1]), found[2] or ""
