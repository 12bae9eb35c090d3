"""Rewrites a prompt so that a synthesiser need not guess at units, quotation marks or brackets."""

import re

from ontovox.catalogue import pattern, say, table

_UNITS, _AFTER_A_NUMBER = table("speech.units"), table("speech.short_units")
_NAMES = {unit.lower(): name for unit, name in {**_UNITS, **_AFTER_A_NUMBER}.items()}
_WRITTEN = "|".join(re.escape(form) for unit in _UNITS for form in (unit, unit.lower()))
_UNIT = re.compile(
    r"(?:(?<!\d)(?P<number>\d[\d.]*) ?|(?<![\w/]))"
    rf"(?P<unit>{_WRITTEN}|mL|(?(number)(?:{'|'.join(_AFTER_A_NUMBER)}|L)|(?!)))"
    r"(?![\w/])"
)
_ANSWERED = pattern("speech.answered")


def speakable(text: str) -> str:
    text = _ANSWERED.sub(say("speech.answered_aloud"), text)
    text = re.sub(r'["\u201c\u201d]', "", _UNIT.sub(_in_words, text))
    text = re.sub(r"\s*\(([^()]*)\)", r", \1,", text)
    return re.sub(r",+(?=[,.;:?!]|$)", "", " ".join(text.split())).removeprefix(", ")


def _in_words(found: re.Match[str]) -> str:
    name = _NAMES[found["unit"].lower()]
    if found["number"] == "1":
        for many, one in table("speech.one_unit").items():
            name = re.sub(many, one, name, count=1)
    return f"{found['number']} {name}" if found["number"] else name
