"""What may keep something that was heard from being stored. `language/weigh.py` says what comes of each."""

from enum import StrEnum


class Doubt(StrEnum):
    """The value is the reason that the inspector shows. Of several, the first in this order is shown."""

    NONE = ""
    ASKED = "it was asked, not said"
    SUPPOSED = "it was only supposed"
    DISOWNED = "it was disowned"
    ANOTHER = "it was said of someone else"
    AIM = "it is what should be, not what is"
    UNLISTED = "it is not one of the listed values"
    HEDGED = "it was hedged"
    CORRECTED = "it may have been taken back"
    CONFLICT = "the reply also said otherwise"
    WHOSE = "it may be about someone else"
    PAST = "it may be in the past"
    PARTIAL = "only part of it may have been denied"
    SCOPE = "it is unclear what was denied"
    WHICH = "it is unclear what it was said of"
    INFERRED = "it was implied, not said"
    SKIPPED = "some words were not understood"
    REPAIRED = "the meaning of a word was guessed"
    MISHEARD = "it may have been misheard"
    UNEXPECTED = "the question did not listen for it"
    RANGE = "it was given as a range"
    VOLUNTEERED = "it was taken from the answer to an open question"
    UNNAMED = "it was denied without being named"
    AMENDED = "it is a guess at what was to be corrected"
    ROUGH = "it was given roughly"


MILD = frozenset({Doubt.SKIPPED, Doubt.REPAIRED, Doubt.VOLUNTEERED, Doubt.UNNAMED, Doubt.ROUGH, Doubt.RANGE})
"""The doubts of what is most likely right, which a brief interview may leave for the read-back."""

UNASSERTED = {
    "question": Doubt.ASKED,
    "supposition": Doubt.SUPPOSED,
    "disclaimer": Doubt.DISOWNED,
    "person": Doubt.ANOTHER,
}
"""The doubt for each reason that a clause asserts nothing."""
