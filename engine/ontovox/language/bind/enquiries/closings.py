"""Tells whether a reply to "anything else?" only takes leave, or only says that more is coming."""

from collections.abc import Sequence
from enum import Enum, auto

from ontovox.language.utterance import Phrase

_ANSWERS = {"no": "no", "nope": "no", "yes": "yes"}
_MARKS = frozenset({"comma", "stop", "colon", "query"})


class Closing(Enum):
    DECLINES = auto()
    THANKS = auto()
    UNSURE = auto()
    """It may lead on to something, as "no, wait" and "that's it?" may."""
    BEGUN = auto()
    """It starts as a closing, and has other words after that."""
    FURTHER = auto()


def closing_of(phrases: Sequence[Phrase]) -> Closing | None:
    """The phrases are those of the lexicon's layer for closings."""
    asks = any(phrase.kind == "query" for phrase in phrases)
    tags: set[str] = set()
    for phrase in phrases:
        if tag := phrase.value if phrase.kind == "closing" else _ANSWERS.get(phrase.kind):
            tags.add(tag)
        elif phrase.kind not in _MARKS:
            return Closing.BEGUN if "done" in tags and not asks else None
    if "further" in tags:
        return Closing.UNSURE if "done" in tags else Closing.FURTHER
    if "done" in tags:
        return Closing.UNSURE if asks else Closing.DECLINES
    if tags & {"yes", "sequel"} or not tags & {"no", "thanks", "praise"}:
        return None
    if "apology" in tags or asks or not tags & {"no", "thanks"}:
        return Closing.UNSURE
    return Closing.DECLINES if "no" in tags else Closing.THANKS
