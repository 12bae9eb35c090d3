"""Rewrites a prompt so that a synthesiser need not guess at units, quotation marks or brackets."""

import re

_UNITS = {
    "mmol/L": "millimoles per litre",
    "mmol/mol": "millimoles per mole",
    "mg/dL": "milligrams per decilitre",
    "mmHg": "millimetres of mercury",
    "bpm": "beats per minute",
    "kg": "kilograms",
    "mg": "milligrams",
    "lb": "pounds",
    "km": "kilometres",
    "cm": "centimetres",
    "mm": "millimetres",
    "ml": "millilitres",
    "GBP": "pounds",
    "USD": "dollars",
    "EUR": "euros",
    "°C": "degrees Celsius",
    "°F": "degrees Fahrenheit",
}
_AFTER_A_NUMBER = {"g": "grams", "m": "metres", "l": "litres", "oz": "ounces", "ft": "feet", "%": "percent"}
"""Too short to be taken for units anywhere else."""

_NAMES = {unit.lower(): name for unit, name in (_UNITS | _AFTER_A_NUMBER).items()}
_WRITTEN = "|".join(re.escape(form) for unit in _UNITS for form in (unit, unit.lower()))
_UNIT = re.compile(
    r"(?:(?<!\d)(?P<number>\d[\d.]*) ?|(?<![\w/]))"
    rf"(?P<unit>{_WRITTEN}|mL|(?(number)(?:{'|'.join(_AFTER_A_NUMBER)}|L)|(?!)))"
    r"(?![\w/])"
)
_ANSWERED = re.compile(r'\b(yes|no) to "([^"]+)\?"')


def speakable(text: str) -> str:
    # Spoken as a question, it would seem to be asked again.
    text = _ANSWERED.sub(r"\1 to the question: \2", text)
    text = re.sub(r'["\u201c\u201d]', "", _UNIT.sub(_in_words, text))
    text = re.sub(r"\s*\(([^()]*)\)", r", \1,", text)
    return re.sub(r",+(?=[,.;:?!]|$)", "", " ".join(text.split())).removeprefix(", ")


def _in_words(found: re.Match[str]) -> str:
    name = _NAMES[found["unit"].lower()]
    if found["number"] == "1":
        name = re.sub(r"s\b", "", name, count=1).replace("feet", "foot")
    return f"{found['number']} {name}" if found["number"] else name
