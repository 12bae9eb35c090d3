"""Dialogue games: each is a question that the system has open, and stays open until it is resolved."""

from dataclasses import dataclass
from typing import ClassVar

from ontovox.meaning import Claim, Move


@dataclass(frozen=True, slots=True)
class Ask:
    move: ClassVar = Move.ASK
    item: str


@dataclass(frozen=True, slots=True)
class Clarify:
    """Narrow something vague down to one of the candidates."""

    move: ClassVar = Move.CLARIFY
    candidates: tuple[str, ...]
    concept: str | None = None
    """The general concept that the user named; None if their words were ambiguous."""

    presumed: bool = False
    """Whether the one candidate is so likely that it counts as heard, and awaits only a yes."""

    @property
    def offer(self) -> str | None:
        return self.candidates[0] if len(self.candidates) == 1 else None


@dataclass(frozen=True, slots=True, eq=False)
class Confirm:
    move: ClassVar = Move.CONFIRM
    claims: tuple[Claim, ...]


@dataclass(frozen=True, slots=True)
class Review:
    move: ClassVar = Move.REVIEW


@dataclass(frozen=True, slots=True)
class Amend:
    """The read-back was refused: find out what to change."""

    move: ClassVar = Move.CLARIFY


@dataclass(frozen=True, slots=True)
class Close:
    move: ClassVar = Move.CLOSE


Game = Ask | Clarify | Confirm | Review | Amend | Close
