"""Names in braces, by which an author's words quote a value: "Your score is {score}"."""

import re
from collections.abc import Callable

_PLACEHOLDER = re.compile(r"\{(\w+)\}")


def placeholders(text: str) -> list[str]:
    return _PLACEHOLDER.findall(text)


def filled(text: str, value_of: Callable[[str], str]) -> str:
    return _PLACEHOLDER.sub(lambda found: value_of(found[1]), text) if "{" in text else text
