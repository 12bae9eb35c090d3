"""What passes between understanding and dialogue: claims, requests and expectations."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum, StrEnum
from types import MappingProxyType
from typing import Any, NamedTuple, Protocol

Value = Any
"""True, False, a number, a [low, high] range, a choice, or None for "don't know"."""

Facts = dict[str, Value]

Hypothesis = tuple[str, float | None]
"""A recogniser's words, and its confidence in them."""


class Heard(str):
    """The text of a hypothesis, from a recogniser whose confidences are calibrated."""

    sureness: tuple[float, ...]
    """The chance that each word is right."""

    def __new__(cls, text: str, sureness: Iterable[float] = ()) -> "Heard":
        heard = super().__new__(cls, text)
        heard.sureness = tuple(sureness)
        return heard


UNDECIDED = "undecided"
MASK = "****"
"""What stands for a PIN."""
HANDOVER = "handover"
"""The alarm that every plan has: the user asks to speak to a person."""


class Move(StrEnum):
    """What the system waits for."""

    ASK = "ask"
    CLARIFY = "clarify"
    CONFIRM = "confirm"
    REVIEW = "review"
    CLOSE = "close"


class Request(StrEnum):
    """What a user can ask of the system instead of answering."""

    REPEAT = "repeat"
    BACK = "back"
    SKIP = "skip"
    WAIT = "wait"
    RESTART = "restart"
    STOP = "stop"
    OBJECT = "object"
    EXPLAIN = "explain"
    WHY = "why"
    OPTIONS = "options"
    DEFINE = "define"
    SUMMARY = "summary"
    RISK = "risk"
    HANDOVER = "handover"
    RESUME = "resume"
    AMEND = "amend"

    @property
    def is_drastic(self) -> bool:
        """Whether acting on it by mistake would cost the user answers."""
        return self in (Request.BACK, Request.SKIP, Request.RESTART, Request.STOP)


QUESTIONS = frozenset({Request.EXPLAIN, Request.WHY, Request.OPTIONS, Request.DEFINE, Request.SUMMARY, Request.RISK})
"""The requests that need tolerance 4."""
OBJECTIONS = (Request.OBJECT, Request.BACK, Request.WAIT, Request.REPEAT)
"""The requests that a correction may come with."""
BESIDE_ANSWERS = (None, Request.BACK, Request.OBJECT, Request.WAIT)
"""The requests whose clause may also give an answer."""


class Answer(StrEnum):
    """A reply to a question that offers no value of its own to record, such as a confirmation."""

    YES = "yes"
    NO = "no"
    UNKNOWN = "unknown"


class Pace(StrEnum):
    STEPWISE = "stepwise"
    """One item a turn, in the plan's order."""
    BRIEF = "brief"
    """As few questions as can be."""


class Rest(StrEnum):
    """What a reply denies without naming it."""

    NONE = ""
    FINDINGS = "findings"
    """ "Nothing else", "otherwise normal"."""
    QUESTIONS = "questions"
    """ "No to the rest"."""


class Severity(StrEnum):
    """How soon somebody should see an alert, soonest first."""

    EMERGENCY = "emergency"
    URGENT = "urgent"
    ROUTINE = "routine"


class Unread(NamedTuple):
    """Words of the user's that settled nothing."""

    turn: int
    words: str


class Unconfirmed(Unread):
    """Words that were understood, and whose meaning was offered and never agreed to."""


class Overheard(NamedTuple):
    """The alarms in a reply."""

    alarms: tuple[str, ...] = ()
    rest: str = ""
    """The reply without the clauses that raised them."""


@dataclass(frozen=True, eq=False)
class Stated:
    """A value with more to it than its text. Conditions, programs and saved facts see only the text."""

    text: str

    def __str__(self) -> str:
        return self.text

    def __eq__(self, other: object) -> bool:
        return isinstance(other, str | Stated) and self.text == str(other)

    def __hash__(self) -> int:
        return hash(self.text)


class Claim(NamedTuple):
    """One thing that was asserted. Every fact is a claim or follows from one."""

    about: str
    """A concept's id for a finding; otherwise the name of a data item."""
    value: Value
    subject: tuple[str | int, ...] = ()
    """Who it is about; empty for the subject of the interview."""
    doubt: str = ""
    """Why it may not be stored before the user confirms it."""
    confidence: float = 1.0
    corrects: bool = False
    """Whether the user marked it as replacing something said earlier."""
    turn: int = 0
    words: str = ""
    unit_unsaid: bool = False
    """Whether it is a bare number for an item that may be given in several units."""
    reader: str = ""
    """The further reader that found it, in which case `words` are its evidence and not the whole reply."""
    name: str = ""
    """The words that named the finding, if they are a name for exactly that concept. They are only said back."""


class Scope(NamedTuple):
    """What a tuned question listens for."""

    items: frozenset[str]
    concepts: frozenset[str]
    related: frozenset[str]
    """Those of the concepts that may also be named loosely, or put together from places and qualities."""
    words: frozenset[str] | None = None
    """The only words in which a place, a quality or a concept that was not asked about may be said."""
    asked: frozenset[str] = frozenset()


class Expectation(NamedTuple):
    """What the last prompt invites. It selects the grammar, and gives short replies their meaning."""

    move: Move
    tolerance: int
    items: tuple[str, ...] = ()
    concept: str | None = None
    """The finding under discussion, which a clarification may have without an item."""
    members: Sequence[Mapping[str, Value]] | None = None
    """The members so far of the collection under discussion, or of the plan's family."""
    collection: str = ""
    path: tuple[int | str, ...] | None = None
    """Where in that collection the question is, if it is there: () for the whole, (0, "age") for a member's item."""
    held: float | None = None
    """A bare number whose unit is being asked, or that is being checked."""
    amending: bool = False
    """Whether the user was asked what to change, so that a bare name points at an item and asserts nothing."""
    echoed: tuple[Claim, ...] = ()
    """What the last reply stored, which "no, forty" may correct."""
    answered: Mapping[str, Value] = MappingProxyType({})
    """The facts so far, which may be corrected at any tolerance."""
    may_look_back: bool = False
    """Whether the user has given any answer that they could correct."""
    changing: bool = False
    """Whether what is being checked would replace an earlier answer, so that "keep it" is a no."""
    unread: tuple[str, ...] = ()
    """For a further reader, the stretches of the reply that are still to be understood."""

    several: bool = False
    """Whether it asks for all its items at once, so that a bare answer is about none of them by itself."""
    unsettled: Mapping[str, Value] = MappingProxyType({})
    """In a plan with details, what was heard and is still to be confirmed."""
    among: tuple[str, ...] = ()
    """The few values that the last reply lay across, or the few items that it may have meant to change."""
    scope: Scope | None = None
    """None unless the plan's `tuning` narrows this question."""

    @property
    def asked(self) -> str:
        """The one item that is asked for, if there is one."""
        return self.items[0] if self.move is Move.ASK and not self.several else ""

    @property
    def in_play(self) -> tuple[str, ...] | None:
        """The items that a reply may speak of; None for all of them."""
        return None if self.tolerance > 1 or self.move is Move.REVIEW else self.items


class Ambiguity(NamedTuple):
    """Words that may mean any of these concepts, or none of them."""

    words: str
    concepts: tuple[str, ...]


@dataclass(slots=True)
class MemberUpdate:
    """What one reply says of one member of a collection."""

    values: Facts = field(default_factory=dict)
    parts: list["MemberUpdate"] = field(default_factory=list)
    """What it says of the members of this member's own collection."""
    position: int | None = None
    """Which existing member it is, where that is known."""
    is_new: bool = False
    is_not: tuple[int, ...] = ()
    withdrawn: bool = False
    """Whether it was said not to belong in the collection."""
    is_clear: bool = False
    """Whether that is because they have had nothing, so that they belong to the rest of the family."""

    def all_values(self) -> list[tuple[str, Value]]:
        """Each item and its value, with those of its parts."""
        return [*self.values.items(), *(pair for part in self.parts for pair in part.all_values())]


@dataclass(slots=True)
class CollectionUpdate:
    """What one reply says of a collection."""

    collection: str
    nested: str = ""
    """The members' own collection, which the updates' parts belong to."""
    members: list[MemberUpdate] = field(default_factory=list)
    covered_sides: set[str] = field(default_factory=set)
    """Sides of a family that have nobody more, or of which nothing is known."""
    unsure: bool = False
    left_out: list[str] = field(default_factory=list)
    """People who are not close blood relatives, in the user's words."""
    passed_over: bool = False
    """Whether someone or something was spoken of, with nothing to record."""
    corrects: bool = False
    doubt: str = ""
    has_numbers: bool = False
    again: str = ""
    """The name of a member who was brought up as new, and is listed already."""

    def __bool__(self) -> bool:
        return bool(self.members or self.covered_sides or self.left_out or self.passed_over)


@dataclass(frozen=True, slots=True)
class Query:
    """What a reply on an enquiry line says besides its claims. The dialogue resolves it against the last question."""

    namesakes: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """For each item that was named ambiguously, the rows that may be meant. With none, the item is asked for."""
    strange: str = ""
    """The words that the domain does not know."""
    refers_back: bool = False
    """Whether it points to the last answer, as "is it open?" does."""
    position: int | None = None
    """Which of the rows on offer, or else of the last list, is meant; -1 for the last."""
    short_for: Mapping[str, str] = field(default_factory=dict)
    """For each item, the value that a closing "the second" may be short for, such as "second term"."""
    other: bool = False
    """Whether the last answer's row is ruled out, as in "the other one"."""
    rejected: frozenset[str] = frozenset()
    """The values and rows that "not the…" rules out."""
    reverses: bool = False
    """Whether it asks for the last route the other way round."""
    abandons: bool = False
    """Whether the question in hand is given up, as by "never mind"."""
    is_fragment: bool = False
    """Whether it only gives details, as "and on Monday?" does, though their words may hint at a goal."""

    def __bool__(self) -> bool:
        return bool(self.namesakes or self.rejected or self.reverses) or self.position is not None


NO_QUERY = Query()

TRUTH = ""
"""In a term, stands for whichever yes/no item is meant."""
OTHER_SIDE = "other"
"""In a term, the side of the family that a member is not on."""


class Term(NamedTuple):
    """A value in a correction. It points at an answer that has it, and is otherwise the right value."""

    values: Mapping[str, Value]
    """What it would be for each item that could take it, by the item's path."""
    is_old: bool | None = None
    """Whether the wording says that it is the recorded value or the right one."""
    is_whole: bool = False
    """Whether all the values hold together, as the two of "160 over 86" do."""
    leads: bool = False
    """Whether it comes before any word of correction, and so may be an answer that the reply itself puts right."""
    is_guess: bool = False
    """Whether part of it was left unsaid, as the year of a date may be."""


class Force(IntEnum):
    """How plainly a reply says that something earlier was wrong."""

    NONE = 0
    DENIES = 1
    """It opens with a no, or denies a value."""
    HINTED = 2
    SAID = 3


@dataclass(slots=True)
class Correction:
    """How a reply points at an earlier answer, and what it puts there. Only the record can tell if it does."""

    force: Force = Force.NONE
    terms: list[Term] = field(default_factory=list)
    items: list[str] = field(default_factory=list)
    """Those that it names, by their paths."""
    back: int = 0
    """How many questions back it points; -1 for the first."""
    is_distant: bool = False
    is_apart: bool = False
    """Whether it says that part of it is for the present question, and so that the rest is not."""
    objects: bool = False
    """Whether it opens with a no or a word of repair that no "and" or "but" parts from the rest."""
    is_bare: bool = False
    """Whether it holds nothing but that, values and the names of items: "no, it's 85"."""
    has_unread: bool = False
    """Whether it holds words that neither point, give a value nor join those up, as a reason does."""
    adds: bool = False
    """Whether it has a "too", and so replaces nothing."""
    removes: bool = False
    exchanges: bool = False
    """Whether it says that two values are the wrong way round."""
    sex: str = ""
    """Of a "she" or "he" in it."""
    swap: tuple[str, str] | None = None
    """A finding that was said by mistake, and the concept that was meant."""
    beside: "Reading | None" = None
    """A part of the reply that answers the present question."""

    @property
    def new_values(self) -> list[Term]:
        """The terms that are more than a yes or no, less those that are said to be on record."""
        return [term for term in self.terms if TRUTH not in term.values and not term.is_old]


@dataclass(slots=True)
class Reading:
    """What a reply was taken to mean."""

    claims: list[Claim] = field(default_factory=list)
    ambiguities: list[Ambiguity] = field(default_factory=list)
    updates: list[CollectionUpdate] = field(default_factory=list)
    """One for each collection that was spoken of. The subject's own list comes before their family."""
    answer: Answer | None = None
    answer_doubt: str = ""
    request: Request | None = None
    named: list[str] = field(default_factory=list)
    """Items or concepts that were named with nothing asserted of them: "what is X?", "the X is wrong"."""
    beyond_tolerance: bool = False
    """Whether something was understood, but left because the tolerance does not allow it."""
    aside: bool = False
    """Whether a finding was named only in a question, a supposition or of someone else."""
    denies: Rest = Rest.NONE
    query: Query = NO_QUERY
    correction: Correction | None = None
    unread: tuple[str, ...] = ()
    """The stretches of the reply that nothing was made of, in the user's own words."""
    alarms: tuple[str, ...] = ()
    """What the plan listens for at every turn, and heard in this reply."""
    confidence: float = 1.0
    masked: bool = False
    """Whether a PIN was taken out of it."""
    silent: bool = False
    spoken: bool = False
    text: str = ""
    calibrated: bool = False
    """Whether each confidence is a measured chance of having been heard rightly."""

    def __bool__(self) -> bool:
        said = self.claims or self.updates or self.ambiguities or self.answer or self.request or self.named
        return bool(said or self.query or self.denies)

    @property
    def is_doubtful(self) -> bool:
        return bool(self.answer_doubt) or any(each.doubt for each in self.claims) or any(u.doubt for u in self.updates)

    def doubted(self, reason: str) -> "Reading":
        """A copy of which nothing is stored before it is confirmed."""
        claims = [claim._replace(doubt=reason) for claim in self.claims]
        updates = [replace(update, doubt=reason) for update in self.updates]
        return replace(self, claims=claims, updates=updates, answer_doubt=reason if self.answer else self.answer_doubt)

    def asking(self, claims: list[Claim], **query: Any) -> "Reading":
        """A copy with other claims, and with some fields of its query changed."""
        return replace(self, claims=claims, query=replace(self.query, **query) if query else self.query)


class Reader(Protocol):
    """Whatever turns a reply into its meaning."""

    def read(self, text: str, expectation: Expectation) -> Reading:
        """It changes nothing, and may be asked about several hypotheses or parts of one reply."""
