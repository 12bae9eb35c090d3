"""An amount that keeps the unit it was given in. It is text: "300 mg", "2 puffs", or just "2"."""

import re

SPAN = " to "
"""What joins the ends of a range."""
_AMOUNT = re.compile(r"(-?\d{1,15}(?:\.\d{1,15})?)(?: (\D+))?", re.ASCII)
_MOST_AT_ONCE = 4


def split_quantity(text: str) -> tuple[float | None, str]:
    """Its number and unit. One that has no single number, such as "1 to 2 tablets", gives None and all its text."""
    if not (found := _AMOUNT.fullmatch(text)):
        return None, text
    return float(found[1]) if "." in found[1] else int(found[1]), found[2] or ""


def with_count(text: str, earlier: str) -> str:
    """A strength that follows a bare count is of each: "500 mg" after "two paracetamol"."""
    (count, old_unit), (_, unit) = split_quantity(earlier), split_quantity(text)
    is_a_count = count is not None and not old_unit and 1 < count <= _MOST_AT_ONCE
    return f"{earlier} x {text}" if is_a_count and unit in ("mg", "mcg", "g") and " x " not in text else text


def in_unit_of(text: str, earlier: str) -> str:
    """A bare number that corrects an amount of about its size is in that amount's unit: "400" after "200 mg"."""
    (number, unit), (old, old_unit) = split_quantity(text), split_quantity(earlier)
    is_alike = number is not None and old is not None and old / 10 <= number <= old * 10
    return f"{text} {old_unit}" if is_alike and old_unit and not unit else text
