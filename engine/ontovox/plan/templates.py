"""Names in braces, by which an author's words quote a value: "Your score is {score}"."""

import re
from collections.abc import Callable

NAME_CHARACTER = r"[\w\u0300-\u0eff]"
"""With the combining accents and vowel signs that many scripts need."""
_PLACEHOLDER = re.compile(rf"\{{({NAME_CHARACTER}+(?:\.{NAME_CHARACTER}+)?)\}}")


def placeholders(text: str) -> list[str]:
    return _PLACEHOLDER.findall(text)


def filled(text: str, value_of: Callable[[str], str]) -> str:
    return _PLACEHOLDER.sub(lambda found: value_of(found[1]), text) if "{" in text else text
