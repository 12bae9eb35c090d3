"""Looks along a reply's phrases, past either end of which there is an empty one."""

from collections.abc import Container, Iterable, Iterator, Sequence
from operator import attrgetter
from typing import Protocol

from ontovox.language.utterance import BREAKS, Phrase

NO_PHRASE = Phrase("", "", 0, 0)
QUIET = frozenset({"filler", "comma", "stop", "colon"})
_KIND = attrgetter("kind")


class _Stretch(Protocol):
    @property
    def start(self) -> int: ...
    @property
    def end(self) -> int: ...


def positions_in(stretches: Iterable[_Stretch]) -> set[int]:
    return {at for each in stretches for at in range(each.start, each.end)}


def kinds_of(phrases: Iterable[Phrase]) -> Iterator[str]:
    return map(_KIND, phrases)


def phrase_at(phrases: Sequence[Phrase], at: int) -> Phrase:
    return phrases[at] if 0 <= at < len(phrases) else NO_PHRASE


def next_position(phrases: Sequence[Phrase], at: int, step: int, passing: Container[str]) -> int:
    at += step
    while 0 <= at < len(phrases) and phrases[at].kind in passing:
        at += step
    return at


def nearest(phrases: Sequence[Phrase], at: int, step: int, passing: Container[str]) -> Phrase:
    while 0 <= (at := at + step) < len(phrases):
        if phrases[at].kind not in passing:
            return phrases[at]
    return NO_PHRASE


def is_pronoun(phrases: Sequence[Phrase], at: int) -> bool:
    """The "one" of "she does have one", "all but one" and "one thing", where no number has been asked for."""
    phrase, before = phrase_at(phrases, at), phrase_at(phrases, at - 1)
    if "number_pronoun" not in phrase.classes or phrase.end > phrase.start + 1:
        return False
    goes_on = phrase_at(phrases, at + 1).kind not in BREAKS | {"not"}
    return goes_on or "affirming" in before.classes or before.kind in ("the", "only", "but")
