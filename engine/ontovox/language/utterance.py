"""A parsed reply: phrases, the groups of them that name things, and clauses. It holds no word."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import StrEnum
from itertools import pairwise
from typing import Any, NamedTuple

from ontovox.doubts import Doubt
from ontovox.meaning import Answer, Request, Value
from ontovox.plan.kinship import SELF, Kin

SKIPPED = "skipped"
NUMBER = "number"
PEOPLE, THING, SIDE_OF = "people", "thing", "side_of"
"""The kinds of phrase whose value is a `Nominal`, and the kind that names a side of a family by a relative."""
MEMBERS, SIDED = frozenset({PEOPLE, THING}), frozenset({SIDE_OF, "lineage"})
ANOTHER = "another"
"""The value of a phrase that tells of somebody else, in words that only the binder of members knows."""
STATEMENT = "statement"
"""The kind of a phrase that may be a whole clause, as a cue may. Its senses say what it means."""
HEADS = frozenset({"finding", "kind_of", "akin", STATEMENT})
NOMINALS = HEADS | {"feature", "place", "quality", "describing", "word", "trouble", "skipped"}
BREAKS = frozenset({"", "stop", "comma", "query", "colon", "and", "but"})
DENIALS = frozenset({"no", "nope", "none", "not", "deny"})
SUBJECTS = frozenset({"who", "who_is", "it", "it_is", "there", "there_is"})
_PARTING = BREAKS - {"colon"}
LARGEST_COUNT, EARLIEST_YEAR, LATEST_YEAR = 12, 1900, 2100
"""The limits of a number that is likelier a count, or a year, than a measure."""
UNKNOWN_UNIT = "unknown"
SUGGESTED = "suggested"
"""The class of a finding whose words only suggest it."""
DENIABLE = "deniable"
"""The class of such a finding if denying its words also suggests that there is none."""
ASKED, GUESSED, PLURAL = "asked", "guessed", "plural"
"""The classes of a phrase whose words are in the question, were respelt by guess, or are in the plural."""


class Sense(NamedTuple):
    """One of the things that a phrase may mean."""

    kind: str
    item: str = ""
    value: Any = ""


class Phrase(NamedTuple):
    """Some words of a reply, by their meaning and where they lie."""

    kind: str
    value: Any
    start: int
    end: int
    classes: frozenset[str] = frozenset()
    """The classes, from `grammars/classes`, of its first word."""
    senses: tuple[Sense, ...] = ()
    """All that it may mean, in a layer whose binder chooses among them."""


class Option(NamedTuple):
    """Words that name a value of a choice."""

    item: str
    """The choice that they are likeliest to be of."""
    meanings: dict[str, str]
    """Their value in each choice that has one."""
    is_letter: bool
    is_common: bool
    """Whether they are also an everyday word."""


class Written(NamedTuple):
    """A date, in ISO form or as days ago, or a string of digits. It is the value of its phrase's one sense."""

    value: Value
    doubt: Doubt


class Role(StrEnum):
    """What a number is."""

    VALUE = "value"
    COUNT = "count"
    YEAR = "year"
    DATE = "date"
    """A day of the month."""
    AGE = "age"
    CLOCK = "clock"
    AGO = "ago"
    AHEAD = "ahead"
    """Not yet reached: "nearly 40"."""
    DIFFERENCE = "difference"


class Bound(StrEnum):
    """How a number limits a value, if it does not give one."""

    NONE = ""
    UNDER = "under"
    AT_MOST = "at_most"
    OVER = "over"
    AT_LEAST = "at_least"
    BETWEEN = "between"
    EITHER = "either"


class Number(NamedTuple):
    value: Value
    """A number, or the two ends of a range; None for a date, a fraction or the like."""
    unit: str = ""
    """`UNKNOWN_UNIT`, which measures nothing, if it has one that is not known."""
    second: Value = None
    """The 86 of "160 over 86"."""
    third: Value = None
    """The 72 of "160/86/72"."""
    scale: int = 1
    """The thousand of "8 thousand", which the lower end of a range may share."""
    role: Role = Role.VALUE
    bound: Bound = Bound.NONE
    rough: bool = False
    """ "About 40", "40 or so"."""
    partial: bool = False
    """Whether it may be a rate, or a part of the whole: "2 x 500", "500 a month"."""


@dataclass(slots=True)
class Nominal:
    """A noun phrase that names members of a collection, or points at some: "my mum's sister", "the other two"."""

    steps: list[Kin | None] = field(default_factory=list)
    """From the owner outward. None is a step to somebody who is not blood kin. The speaker is no step away."""
    words: str = field(default="", compare=False)
    """As they were said, so that they can be said back."""
    head: Phrase | None = None
    """The noun that names a thing."""
    determiner: str = ""
    """One of a, the, another, other and same."""
    owner: str = ""
    """"my", or the gender of a pronoun that must be resolved."""
    count: int | None = None
    rank: int | None = None
    every: str = ""
    """One of both, all, neither and none."""
    plural: bool = False
    side: str | None = None
    sex: str | None = None
    """Of somebody who is not blood kin, if their name tells it."""
    general: bool = False
    """Whether somebody is named only as a relative."""
    unsure: bool = False

    @property
    def is_bare(self) -> bool:
        """Whether a no before it denies it: "no brothers", but not "no, brother" or "no, my brother"."""
        is_determined = self.determiner not in ("", "another") or self.owner or self.count or self.every
        return not is_determined and self.rank is None and (self.plural or not self.steps)

    @property
    def is_indefinite(self) -> bool:
        return self.determiner == "a" or bool(self.count and not self.owner)

    @property
    def is_the_speakers(self) -> bool:
        return self.owner in ("", "my")

    def route(self, start: Kin | None = SELF) -> tuple[Kin | None, bool]:
        """Who it is, and whether that is certain. None is somebody who is not blood kin."""
        kin, certain = start, True
        for position, step in enumerate(self.steps):
            if kin is None or step is None:
                return None, True
            kin, sure = kin.then(step)
            kin = kin._replace(side=self.side) if self.side and kin.has_side and not kin.side and not position else kin
            certain &= sure
        return kin, certain


@dataclass(slots=True)
class Group:
    """A run of words that names or describes one thing: "a small swelling", "the left wrist", "not red"."""

    at: int
    fragment: int
    joint: str
    """What joins it to the group before: and, or, comma, colon or not."""
    link: str
    """What relates it to the group before: in, near, with or verb."""
    determiner: str
    value: bool | None = True
    doubt: str = ""
    head: Phrase | None = None
    places: list[str] = field(default_factory=list)
    qualities: list[str] = field(default_factory=list)
    """Parts that are concepts, or words of their names."""
    describing: list[str] = field(default_factory=list)
    """Parts that are general words."""
    stands_in: bool = False
    """Whether it has "one" in place of a head."""
    takes_for_granted: bool = False
    """Whether a denial reaches it only as the setting of what is denied."""
    affirmed: bool = False
    """Whether a word such as "present" follows it, which no later denial can reach back over."""
    normal: bool = False
    skipped: bool = False

    @property
    def only_locates(self) -> bool:
        return bool(self.places) and not (self.head or self.qualities or self.stands_in or self.normal)


class Said(NamedTuple):
    """A number, a choice or an item's name, by its position among the reply's phrases."""

    at: int
    fragment: int
    denied: bool
    unknown: bool


@dataclass(slots=True)
class Clause:
    at: int
    opener: str
    """What parts it from the clause before: stop, but, and, so, comma, fix, or nothing at all."""
    subject: str = ""
    verb: str = ""
    groups: list[Group] = field(default_factory=list)
    said: list[Said] = field(default_factory=list)
    answer: Answer | None = None
    about: str = ""
    """The concept that the answer is about, if its own words say so."""
    implied: bool = False
    """Whether the answer is a short clause such as "she does", not a word such as "yes"."""
    request: Request | None = None
    inert: str = ""
    """Why it asserts nothing: it is a question, a supposition, a disclaimer, or about another person."""
    doubt: str = ""
    inherited_doubt: str = ""
    """A doubt that covers its numbers too."""
    unsure_fragments: dict[int, str] = field(default_factory=dict)
    ends_unsure: bool = False
    """Whether its last words may govern the next clause, as "I doubt" does."""
    offers_choice: bool = False
    negative: bool = False
    unknown: bool = False
    over: bool = False
    future: bool = False
    perceives: bool = False
    start: int = 0
    end: int = 0
    """The positions of all its phrases, with any that only lead up to it."""
    reasons: frozenset[str] = frozenset()
    """Every doubt of it, of which `doubt` is the first. What is past is doubtful for some items and not for others."""

    def put_in_doubt(self, reason: str) -> None:
        self.doubt = self.doubt or reason
        self.reasons |= {reason}

    @property
    def only_names(self) -> bool:
        return bool(self.groups) and not (self.subject or self.verb or self.said or self.negative)

    @property
    def is_empty(self) -> bool:
        return not (
            self.groups
            or self.said
            or self.subject
            or self.verb
            or self.negative
            or self.unknown
            or self.doubt
            or self.perceives
        )


class Mention(NamedTuple):
    """A phrase, with what its clause makes of it."""

    kind: str
    value: Any = ""
    classes: frozenset[str] = frozenset()
    at: int = -1
    polarity: bool | None = True
    """None for what is said not to be known."""
    doubt: str = ""
    fragment: int = 0
    joint: str = ""
    link: str = ""


def _claimed(phrase: Phrase) -> Phrase:
    return Phrase("filler", ANOTHER if phrase.kind == PEOPLE and phrase.value.steps else "", phrase.start, phrase.end)


@dataclass(slots=True)
class Utterance:
    phrases: list[Phrase]
    clauses: list[Clause]
    corrections: list[int]
    """The positions of words such as "sorry" and "actually"."""
    assent: str
    """A word such as "ok" or "certainly", which is an answer only if nothing else is."""
    group_at: dict[int, Group] = field(default_factory=dict)
    """By position, the group that a phrase is part of."""
    negated: set[int] = field(default_factory=set)
    """The positions at which a negation is open."""
    replaced: dict[int, int] = field(default_factory=dict)
    """By the position of an answer, number, choice, name or place that was taken back, that of what was meant."""
    retracted: set[int] = field(default_factory=set)
    """The positions of those that may have been taken back, with nothing put in their place."""
    contrasts: dict[int, int] = field(default_factory=dict)
    """By the position of a denied number or choice, that of the one given instead: "not 45 but 54"."""

    def parts(self, clause: Clause) -> list[range]:
        """The positions of a clause's phrases, parted before each break that does not end it, such as a comma."""
        starts = [at for at in range(clause.start + 1, clause.end) if self.phrases[at].kind in _PARTING]
        return [range(start, end) for start, end in pairwise([clause.start, *starts, clause.end]) if start < end]

    def spans(self) -> list[range]:
        """The parts of every clause."""
        return [part for clause in self.clauses for part in self.parts(clause)]

    def without(self, claimed: Iterable[Clause]) -> "Utterance":
        """What is left for the other binders when one has claimed some clauses. Positions stay as they are."""
        gone = {clause.start for clause in claimed if clause.start < clause.end}
        kept = [clause for clause in self.clauses if clause.start not in gone or clause.start == clause.end]
        left = {at for clause in kept for at in range(clause.start, clause.end)}
        return replace(
            self,
            phrases=[p if at in left else _claimed(p) for at, p in enumerate(self.phrases)],
            clauses=kept,
            corrections=[at for at in self.corrections if at in left],
            assent=self.assent if not gone else "",
            group_at={at: group for at, group in self.group_at.items() if at in left},
            negated=self.negated & left,
        )

    def mentions(self, clause: Clause) -> list[Mention]:
        """A clause as it was meant: what replaces something stands in its place."""
        said = {each.at: each for each in clause.said}
        moved = set(self.replaced.values())
        found = []
        for at in range(clause.start, clause.end):
            if at not in moved:
                found.append(self._mention(at, said.get(at)))
        return found

    def _mention(self, at: int, said: Said | None) -> Mention:
        meant = at
        while meant in self.replaced:
            meant = self.replaced[meant]
        phrase = self.phrases[meant]
        mention = Mention(phrase.kind, phrase.value, phrase.classes, meant)
        if group := self.group_at.get(at):
            return Mention(*mention[:4], group.value, group.doubt, group.fragment, group.joint, group.link)
        if said:
            return Mention(*mention[:4], None if said.unknown else not said.denied, "", said.fragment)
        return mention
