"""Everyday units, by the names that `grammars/numbers.jsgf` gives them."""

_SIZES: dict[str, dict[str, float]] = {
    "mass": {"mg": 1e-6, "g": 0.001, "kg": 1, "ounce": 0.028349523125, "lb": 0.45359237, "stone": 6.35029318},
    "length": {"mm": 0.001, "cm": 0.01, "m": 1, "km": 1000, "inch": 0.0254, "foot": 0.3048, "mile": 1609.344},
    "volume": {"ml": 0.001, "litre": 1},
    "time": {"second": 1, "minute": 60, "hour": 3600, "day": 86400, "week": 604800},
    "calendar": {"month": 1, "year": 12},
}
NEXT_SMALLER = {"stone": "lb", "lb": "ounce", "foot": "inch", "hour": "minute", "m": "cm"}
"""The unit of the bare number in "twelve stone six"."""


def convert(value: float, unit: str, wanted: str) -> float | None:
    """None if the two measure different things."""
    if unit == wanted:
        return value
    if {unit, wanted} == {"celsius", "fahrenheit"}:
        return value * 1.8 + 32 if unit == "celsius" else (value - 32) / 1.8
    sizes = next((sizes for sizes in _SIZES.values() if unit in sizes and wanted in sizes), None)
    return value * sizes[unit] / sizes[wanted] if sizes else None


class Converted(float):
    """A measure that remembers how it was given, so that it can be said back in the user's own unit."""

    given = ""


def as_given(value: float, unit: str) -> str:
    """ "160 lb", "12 stone 6" """
    rest = convert(value % 1, unit, NEXT_SMALLER[unit]) if unit in ("stone", "foot") else 0
    return f"{int(value)} {unit} {round(rest, 1):g}" if rest else f"{round(value, 2):.12g} {unit}"
