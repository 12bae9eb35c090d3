"""Names in braces, by which an author's words quote a value: "Your score is {score}"."""

import re
from collections.abc import Callable, Mapping

NAME_CHARACTER = r"[\w\u0300-\u0eff]"
"""With the combining accents and vowel signs that many scripts need."""
_BRACED = rf"\{{({NAME_CHARACTER}+(?:\.{NAME_CHARACTER}+)?)\}}"
_PLACEHOLDER = re.compile(rf"\{{{_BRACED}\}}|{_BRACED}")
"""A name in double braces is said as it stands, in single ones."""


def placeholders(text: str) -> list[str]:
    return [name for _, name in _PLACEHOLDER.findall(text) if name]


def escaped(text: str) -> str:
    return re.sub(_BRACED, r"{\g<0>}", text)


def filled(text: str, value_of: Callable[[str], str]) -> str:
    return (
        _PLACEHOLDER.sub(lambda found: value_of(found[2]) if found[2] else f"{{{found[1]}}}", text)
        if "{" in text
        else text
    )


def with_texts(text: str, texts: Mapping[str, str]) -> str:
    """A template still, with only these names filled."""
    return _PLACEHOLDER.sub(lambda found: escaped(texts[found[2]]) if found[2] in texts else found[0], text)
