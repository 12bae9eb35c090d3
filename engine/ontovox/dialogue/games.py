"""Dialogue games: each is a question that the system has open, and stays open until it is resolved."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import ClassVar

from ontovox.meaning import Claim, CollectionUpdate, Move, Term
from ontovox.plan.members import Roster
from ontovox.plan.scopes import Path


@dataclass(frozen=True, slots=True)
class Ask:
    item: str
    path: Path = ()
    """For a collection, which member's item is asked."""
    move: Move = field(default=Move.ASK, compare=False)
    held: float | None = None
    """A number that was given for the item, if what is asked is its unit."""
    among: tuple[str, ...] = ()
    """The values that a reply lay across, if what is asked is which of them."""


class Form(Enum):
    """How a question asks for several items."""

    EVERYTHING = auto()
    """The invitation with which a brief interview opens."""
    ANY = auto()
    """Whether there is any of some findings."""
    WHICH = auto()
    """Which of them it is, after a yes."""
    VALUES = auto()


@dataclass(frozen=True, slots=True)
class AskSeveral:
    items: tuple[str, ...]
    form: Form
    concept: str | None = None
    """What the findings are all kinds of, if the question names it."""

    @property
    def move(self) -> Move:
        return Move.CLARIFY if self.form is Form.WHICH else Move.ASK

    @property
    def is_of_findings(self) -> bool:
        return self.form in (Form.ANY, Form.WHICH)


@dataclass(frozen=True, slots=True, eq=False)
class Identify:
    """Find out whether somebody just described is a member already recorded."""

    move: ClassVar = Move.CLARIFY
    told: CollectionUpdate
    base: Roster
    source: Claim
    described: int
    """Which of the members just described may be `member`."""
    member: int
    if_same: Roster
    added: tuple[Claim, ...] = ()
    """What the answers to earlier questions of this kind added to `told`."""


@dataclass(frozen=True, slots=True)
class Clarify:
    """Narrow something vague down to one of the candidates."""

    move: ClassVar = Move.CLARIFY
    candidates: tuple[str, ...]
    concept: str | None = None
    """The general concept that the user named; None if their words were ambiguous."""

    presumed: bool = False
    """Whether the one candidate is so likely that it counts as heard, and awaits only a yes."""
    name: str = field(default="", compare=False)
    """What the user called the general concept."""

    @property
    def offer(self) -> str | None:
        return self.candidates[0] if len(self.candidates) == 1 else None


@dataclass(frozen=True, slots=True, eq=False)
class Confirm:
    move: ClassVar = Move.CONFIRM
    claims: tuple[Claim, ...]
    by_repeating: bool = False
    """Whether the user is asked to say the numbers again, and not for a yes or no."""


@dataclass(frozen=True, slots=True)
class Review:
    move: ClassVar = Move.REVIEW


@dataclass(frozen=True, slots=True)
class Amend:
    """Something was wrong: find out what to change."""

    move: ClassVar = Move.CLARIFY
    among: tuple[str, ...] = field(default=(), compare=False)
    """The items that may be meant, if they are few."""
    terms: tuple[Term, ...] = field(default=(), compare=False)
    """The right value, if it has been given."""
    is_guess: bool = False
    """Whether the reply only sounded like a correction, so that there may be nothing to change."""


@dataclass(frozen=True, slots=True)
class Pause:
    """Nothing is asked until the user says to carry on."""

    move: ClassVar = Move.CLARIFY


@dataclass(frozen=True, slots=True)
class Close:
    move: ClassVar = Move.CLOSE


Game = Ask | AskSeveral | Identify | Clarify | Confirm | Review | Amend | Pause | Close
