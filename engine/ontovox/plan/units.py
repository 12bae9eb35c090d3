"""Everyday units, by the names that `grammars/numbers.jsgf` gives them, and money."""

CURRENCIES = {
    "GBP": ("£", "gbp", "pounds sterling", "sterling", "pounds", "pound", "quid"),
    "USD": ("us$", "$", "usd", "us dollars", "dollars", "dollar", "bucks"),
    "EUR": ("€", "eur", "euros", "euro"),
}
"""Of two names that start alike, the longer comes first."""
COINS = {"penny": ("p", "pence", "penny", "pennies"), "cent": ("¢", "cents", "cent")}
CURRENCY_NAMED = {name: code for code, names in CURRENCIES.items() for name in names}

_SIZES: dict[str, dict[str, float]] = {
    "mass": {"ng": 1e-12, "mcg": 1e-9, "mg": 1e-6, "g": 0.001, "kg": 1, "tonne": 1000}
    | {"ounce": 0.028349523125, "lb": 0.45359237, "stone": 6.35029318},
    "length": {"mm": 0.001, "cm": 0.01, "m": 1, "km": 1000}
    | {"inch": 0.0254, "foot": 0.3048, "yard": 0.9144, "mile": 1609.344},
    "volume": {"microlitre": 1e-6, "ml": 0.001, "cl": 0.01, "dl": 0.1, "litre": 1},
    "pressure": {"mbar": 0.001, "kpa": 0.01, "bar": 1, "psi": 0.0689475729},
    "time": {"second": 1, "minute": 60, "hour": 3600, "day": 86400, "week": 604800, "fortnight": 1209600},
    "calendar": {"month": 1, "year": 12, "decade": 120},
    "GBP": {"GBP": 100, "penny": 1},
    "USD": {"USD": 100, "cent": 1},
    "EUR": {"EUR": 100, "cent": 1},
}
UNITS = frozenset({"celsius", "fahrenheit", "degree"}).union(*_SIZES.values())
TIMES = frozenset({*_SIZES["time"], *_SIZES["calendar"]})
NEXT_SMALLER = {"stone": "lb", "lb": "ounce", "foot": "inch", "hour": "minute", "m": "cm"}
"""The unit of the bare number in "twelve stone six"."""
NAMED_SMALLER = {"year": "month", "week": "day", "kg": "g"}
"""These add to the larger unit only when they are named, as in "five years and three months"."""
SMALLER = NEXT_SMALLER | NAMED_SMALLER | {"GBP": "penny", "USD": "cent", "EUR": "cent"}
_DAYS_A_YEAR = 365.25


def currency_of(unit: str) -> str | None:
    return CURRENCY_NAMED.get(unit.strip().casefold())


def convert(value: float, unit: str, wanted: str) -> float | None:
    """None if the two measure different things."""
    if unit == wanted:
        return value
    if {unit, wanted} == {"celsius", "fahrenheit"}:
        return value * 1.8 + 32 if unit == "celsius" else (value - 32) / 1.8
    sizes = next((sizes for sizes in _SIZES.values() if unit in sizes and wanted in sizes), None)
    return value * sizes[unit] / sizes[wanted] if sizes else None


def convert_roughly(value: float, unit: str, wanted: str) -> float | None:
    """Between months or years and the units of time that are always the same length."""
    if (years := convert(value, unit, "year")) is not None:
        return convert(years * _DAYS_A_YEAR, "day", wanted)
    days = convert(value, unit, "day")
    return None if days is None else convert(days / _DAYS_A_YEAR, "year", wanted)


class Converted(float):
    """A measure that remembers how it was given, so that it can be said back in the user's own unit."""

    given = ""


def as_given(value: float, unit: str) -> str:
    """ "160 lb", "12 stone 6" """
    value = round(value, 2) if round(value, 2) % 1 == 0 and abs(value) > 0.5 else value
    rest = convert(value % 1, unit, NEXT_SMALLER[unit]) if unit in ("stone", "foot") else 0
    return (
        f"{int(value)} {unit} {round(rest, 1):g}"
        if rest
        else f"{round(value, 2 if abs(value) >= 1 else 6):.12g} {unit}"
    )
