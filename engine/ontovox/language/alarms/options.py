"""Tells a choice among a form's options from a cry for help in the same words."""

import re

from ontovox.catalogue import pattern, say
from ontovox.plan.items import Item


def is_only_options(item: Item, said: str) -> bool:
    """False if the question is of this very moment, since the option may then be an emergency."""
    if not item.values or pattern("forms.of_now").search(f"{item.stem} {item.question}"):
        return False
    rest = _spaced(said)
    for option in sorted(map(_spaced, item.values), key=len, reverse=True):
        rest = rest.replace(option, " ")
    return set(rest.split()) <= {say("forms.joining")}


def _spaced(text: str) -> str:
    return " ".join(["", *re.findall(r"[^\W_]+", text.casefold()), ""])
