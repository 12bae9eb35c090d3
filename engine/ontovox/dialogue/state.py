"""The information state, and what the system has decided to say."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from ontovox.dialogue.games import Amend, Close, Game
from ontovox.dialogue.record import Record
from ontovox.meaning import Claim, Facts, Pace
from ontovox.plan.conditions import Scope
from ontovox.plan.enactment import Progress

MAX_LISTED = 10
"""The most rows that a prompt names."""


class Verify(StrEnum):
    NONE = "none"
    IMPLICIT = "implicit"
    EXPLICIT = "explicit"
    ADAPTIVE = "adaptive"


class Act(Enum):
    """Something said before the question."""

    NOT_UNDERSTOOD = auto()
    NOT_HEARD = auto()
    NOT_TOLERATED = auto()
    NOT_ASSERTED = auto()
    HINT = auto()
    OUT_OF_RANGE = auto()
    LEFT_OUT = auto()
    NO_ROOM = auto()
    NOTHING_NEW = auto()
    ALREADY_LISTED = auto()
    QUERY = auto()
    UNKNOWN_NAME = auto()
    COUNTED_AS_ONE = auto()
    NAME_THE_MEMBER = auto()
    GREETING = auto()
    WRONG_PIN = auto()
    LOCKED_OUT = auto()
    GAVE_UP = auto()
    ABANDONED = auto()
    STOPPED = auto()
    WITHDRAWN = auto()
    WENT_BACK = auto()
    AT_START = auto()
    RESTARTED = auto()
    WAITING = auto()
    EXPLAIN = auto()
    WHY = auto()
    OPTIONS = auto()
    DEFINE = auto()
    SUMMARY = auto()
    RISK = auto()
    ADVICE = auto()
    IF_RIGHT = auto()
    IF_UNIT = auto()
    ALARM = auto()
    PIN_MASKED = auto()


class Remark(NamedTuple):
    act: Act
    about: str = ""
    scope: Scope | None = None
    """The values that its words may quote: an action's scope, or a member's details."""


class Evidence(NamedTuple):
    """What has happened to one value of one item, and how often."""

    heard: int = 0
    unasked: int = 0
    doubted: int = 0
    said_back: int = 0
    let_stand: int = 0
    agreed: int = 0
    confidence: float = 0
    """The highest that it has been heard with."""


@dataclass(slots=True)
class State:
    """`next` hands on the fields in this order, as far as `echo`. Those from there on last for one turn."""

    record: Record
    pace: Pace = Pace.STEPWISE
    game: Game = field(default_factory=Close)
    """The question now before the user."""
    agenda: list[Game] = field(default_factory=list)
    """Open games that come before the plan's next question."""
    topics: list[str] = field(default_factory=list)
    """Concepts that the user brought up, latest last."""
    advised: frozenset[str] = frozenset()
    rounds: Mapping[str, int] = field(default_factory=dict)
    past_rounds: tuple[Facts, ...] = ()
    offered: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """The rows that an ambiguous name may mean, by item."""
    listed: tuple[str, ...] = ()
    """The rows that the question asks the user to choose among."""
    recalled: Mapping[str, str] = field(default_factory=dict)
    """The last answer's rows, for a follow-up question that turns out to need one."""
    deferred: tuple[Claim, ...] = ()
    """What waits for the read-back, and is stored only if that is accepted."""
    held: tuple[Claim, ...] = ()
    """Details of findings that are still to be confirmed or narrowed."""
    asked_about: tuple[str, ...] = ()
    """A finding, for each time that its details have been asked for."""
    is_opened: bool = False
    """Whether a brief interview is past its invitation."""
    singly: frozenset[str] = frozenset()
    """The items that were asked for with others to no avail, and so are asked one at a time."""
    reviewed: bool = False
    disputed: frozenset[str] = frozenset()
    """The items that the user rejected at the read-back or went back on, and has not put right."""
    stopped: bool = False
    progress: Progress = field(default_factory=Progress)
    foretold: Progress | None = None
    """The last turn's `if_confirmed`, which after a yes leaves nothing to work out."""
    evidence: Mapping[str, Mapping[str, Evidence]] = field(default_factory=dict)
    """Under a policy, by what a claim is about and then by its value."""
    said_back: Sequence[Claim] = ()
    """Under a policy, every value in the question now before the user."""
    asked_again: tuple[str, ...] = ()
    """What a policy has had the user repeat, which it may do once for each item."""
    echo: list[Claim] = field(default_factory=list)
    """What the latest prompt repeats back."""
    latest: list[Claim] = field(default_factory=list)
    """What the last reply stored, and so what a bare correction is most likely about."""
    if_confirmed: Progress | None = None
    """For a plan with alerts, where it would stand if what is pending were confirmed."""
    invited: tuple[str, ...] = ()
    """Further items that a policy has the question ask for."""

    def ask_what_to_change(self, amend: Amend) -> None:
        """Next, and in place of any such question that is open."""
        self.agenda[:] = [amend, *(game for game in self.agenda if not isinstance(game, Amend))]

    def next(self) -> "State":
        """A copy to apply the next reply to, which leaves this one fit for going back to."""
        return State(
            self.record.copy(),
            self.pace,
            self.game,
            self.agenda.copy(),
            self.topics.copy(),
            self.advised,
            self.rounds,
            self.past_rounds,
            self.offered,
            self.listed,
            self.recalled,
            self.deferred,
            self.held,
            self.asked_about,
            self.is_opened,
            self.singly,
            self.reviewed,
            self.disputed,
            self.stopped,
            self.progress,
            self.if_confirmed,
            self.evidence,
            self.said_back,
            self.asked_again,
        )


@dataclass(slots=True)
class Response:
    """How the system takes a reply, before it is put into words."""

    remarks: list[Remark] = field(default_factory=list)
    understood: bool = True
    accepted: bool = False
    """Whether the reply moved the dialogue on, and so earns an "OK"."""
    rules: list[str] = field(default_factory=list)
    """The update rules that fired."""
    unsettled: tuple[Progress, ...] = ()
    """Where the plan would stand on each reading of a number whose unit is being asked."""
    given_up: tuple[str, ...] = ()
    """The items of a question that was left after failed tries."""

    def remark(self, act: Act, about: str = "") -> None:
        self.remarks.append(Remark(act, about))
