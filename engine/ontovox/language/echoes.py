"""How the phrases of a reply echo a yes/no question. The lexicon works it out, and a binder reads it."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from ontovox.plan.items import Item


class Tense(StrEnum):
    NONE = ""
    PRESENT = "present"
    PAST = "past"
    PERFECT = "perfect"
    FUTURE = "future"


class Echo(NamedTuple):
    """What one phrase is to the question."""

    is_asked: bool
    """Whether all its words are the question's."""
    is_subject: bool
    """Whether it is the question's subject, such as "the light", which may be named with nothing said of it."""
    is_modifier: bool
    """Whether it is the "parking" of "parking restriction"."""
    is_modal: bool
    """Whether it has the question's own "can" or "will"."""
    is_idle: bool
    is_infinitive: bool
    is_contrary: bool
    """Whether it says both one thing and its opposite, or turns the question round: "they told me"."""
    takes_verb: bool
    intends: bool
    covers: frozenset[str]
    """Those that it has of the parts that narrow the question, as "police" narrows "told"."""
    tenses: frozenset[Tense]
    names: bool = False
    """Whether it names the question's item."""
    is_cue: bool = False
    """Whether it stands for the question's key word, or against it. The rest is said only of a cue."""
    agrees: bool = False
    is_exact: bool = False
    is_denied: bool = False
    """By a word that the parser does not take for a denial: "it stopped working"."""
    ending: Tense = Tense.NONE


class Wording(NamedTuple):
    item: Item
    echoes: Sequence[Echo]
    """By position among the reply's phrases."""
    tense: Tense
    of_thing: bool
    """Whether it asks if there is something, and not how something is or what was done."""
    narrowing: int
    """How many parts narrow it."""
    is_worded: bool
    """Whether the item has no concept, so that only its question says what it means."""
    was_echoed: bool
    of_anyone: bool
    of_a_person: bool
    of_you: bool
