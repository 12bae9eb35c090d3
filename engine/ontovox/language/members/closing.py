"""Replies that say that the family is complete: "just my mum", "yes, that's everyone"."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from ontovox.language.chunks.nominals import PEOPLE
from ontovox.language.lexicon.english import english
from ontovox.language.members.outline import LINKING, Outline
from ontovox.language.utterance import NUMBER
from ontovox.meaning import Value
from ontovox.plan.members import Member

_ENDING = frozenset({"done", "nobody"})
_AROUND = _ENDING | {"there", "there_is", "verb", "and"}
_AROUND_THE_ONLY = _AROUND | LINKING | {PEOPLE, NUMBER, "of_them", "but", "so", "with"}


def agrees_to_all(outline: Outline) -> bool:
    """Whether it accepts a read-back, and adds only that there is nobody else."""
    assents = outline.agrees or (outline.kinds == {"done"} and not outline.objects)
    had = any(phrase.value in ("had", "have") for phrase in outline.rest)
    return assents and bool(outline.kinds & _ENDING) and outline.kinds <= _AROUND and not had


def not_the_only(outline: Outline) -> bool:
    """ "Not just my mum" and "she wasn't the only one" say that there are more, and take nobody back."""
    if "not" not in outline.kinds or outline.named[1:] or not outline.kinds <= _AROUND_THE_ONLY | {"not"}:
        return False
    following = (word for p in outline.rest if p.kind == "not" for word in outline.words[p.end : p.end + 2])
    return any(english().kind_of(word) == "only" for word in following)


def called_the_only(outline: Outline, members: Sequence[Mapping[str, Value]]) -> int:
    """How many of the recorded members it calls the only ones; 0 if it says anything else."""
    rest, kinds = outline.rest, outline.kinds
    # The "just" of "my mum just had it" is said of the verb.
    verbs = {phrase.start for phrase in rest if phrase.kind == "verb"}
    limits = {"nobody", "but"} <= kinds or any(
        english().kind_of(word) == "only" and at + 1 not in verbs for at, word in enumerate(outline.words)
    )
    if not (limits and kinds <= _AROUND_THE_ONLY) or outline.adds or any(p.value == "first" for p in rest):
        return 0
    # "She was the only one", but not "she was only one".
    numbers = [other.value.value for one, other in pairwise(rest) if (one.kind, other.kind) == ("the", NUMBER)]
    if (NUMBER in kinds and not numbers) or any(number not in (1, len(members)) for number in numbers):
        return 0
    if not outline.named:
        refers = "of_them" in kinds or any(phrase.value == "third" for phrase in rest)
        return int(numbers[0]) if refers and numbers else 0
    left = [member.kin for member in members if isinstance(member, Member)]
    for naming in outline.named:
        kin = naming.route()[0] if naming.owner in ("", "my") and not naming.indefinite else None
        fitting = [other for other in left if kin and other and other.fits(kin)]
        if len(fitting) < naming.count:
            return 0
        for other in fitting[: naming.count]:
            left.remove(other)
    return len(members) - len(left)
