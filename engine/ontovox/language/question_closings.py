"""Tells whether a reply to "anything else?" only takes leave, or only says that more is coming."""

from enum import Enum, auto
from functools import cache

from ontovox.grammar.matcher import tagged_phrases
from ontovox.grammar.tokens import PUNCTUATION, tokenize
from ontovox.language.lexicon.english import Name, read_patterns

CLOSING_RULES = "closing_"


class Closing(Enum):
    DECLINES = auto()
    THANKS = auto()
    UNSURE = auto()
    """It may lead on to something, as "no, wait" and "that's it?" may."""
    BEGUN = auto()
    """It starts as a closing, and has other words after that."""
    FURTHER = auto()


@cache
def _phrases() -> dict[str, dict[Name, str]]:
    """The tag of each phrase, by its first word."""
    patterns = read_patterns("questions")
    phrases: dict[str, dict[Name, str]] = {}
    for rule in (rule for rule in patterns if rule.startswith(CLOSING_RULES)):
        for tag, words in tagged_phrases(rule, patterns):
            name = tuple(word.replace("'", "") for word in words)
            phrases.setdefault(name[0], {})[name] = tag
    return phrases


def _opening_tags(words: Name) -> tuple[set[str], bool]:
    """The tags of the longest row of phrases that the words begin with, and whether it is all of them."""
    reached: dict[int, set[str]] = {0: set()}
    for start, word in enumerate(words):
        for name, tag in _phrases().get(word, {}).items() if start in reached else ():
            if words[start : start + len(name)] == name:
                reached.setdefault(start + len(name), reached[start] | {tag})
    return reached[max(reached)], len(words) in reached


def read_closing(text: str) -> Closing | None:
    tags, is_whole = _opening_tags(tuple(word for word in tokenize(text) if word not in PUNCTUATION))
    if not is_whole:
        return Closing.BEGUN if "done" in tags and "?" not in text else None
    if "further" in tags:
        return Closing.UNSURE if "done" in tags else Closing.FURTHER
    if "done" in tags:
        return Closing.UNSURE if "?" in text else Closing.DECLINES
    if tags & {"yes", "time"} or not tags & {"no", "thanks", "praise"}:
        return None
    if "apology" in tags or "?" in text:
        return Closing.UNSURE
    return Closing.DECLINES if "no" in tags else Closing.THANKS if "thanks" in tags else Closing.UNSURE
