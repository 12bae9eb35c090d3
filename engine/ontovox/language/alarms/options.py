"""Tells a choice among a question's options from a cry for help in the same words."""

import re

from ontovox.catalogue import pattern, say
from ontovox.meaning import HANDOVER, Overheard
from ontovox.plan.items import Item


def beside_options(item: Item, said: str, heard: Overheard) -> Overheard:
    """A reply that is only options answers, and raises their alarms unless the question asks for a history."""
    if not _is_only(item.values, said):
        return heard
    question = f"{item.stem} {item.wording} {item.question}"
    is_history = pattern("forms.of_history").search(question) and not pattern("forms.of_now").search(question)
    is_no_answer = _is_only(tuple(filter(pattern("forms.ignorance").search, item.values)), said)
    alarms = () if is_history or is_no_answer else tuple(name for name in heard.alarms if name != HANDOVER)
    return Overheard(alarms, said) if alarms else Overheard()


def _is_only(options: tuple[str, ...], said: str) -> bool:
    rest = _spaced(said)
    for option in sorted(map(_spaced, options), key=len, reverse=True):
        rest = rest.replace(option, " ")
    return bool(options) and set(rest.split()) <= {say("forms.joining")}


def _spaced(text: str) -> str:
    return " ".join(["", *re.findall(r"[^\W_]+", text.casefold()), ""])
