"""Tells a choice among a form's options from a cry for help in the same words."""

import re

from ontovox.catalogue import pattern, say
from ontovox.plan.items import Item


def is_only_options(item: Item, said: str) -> bool:
    """If the question is of this very moment, any option but one such as "Prefer not to answer" may be an emergency."""
    is_of_now = pattern("forms.of_now").search(f"{item.stem} {item.question}")
    harmless = [value for value in item.values if not is_of_now or pattern("forms.ignorance").search(value)]
    if not harmless:
        return False
    rest = _spaced(said)
    for option in sorted(map(_spaced, harmless), key=len, reverse=True):
        rest = rest.replace(option, " ")
    return set(rest.split()) <= {say("forms.joining")}


def _spaced(text: str) -> str:
    return " ".join(["", *re.findall(r"[^\W_]+", text.casefold()), ""])
