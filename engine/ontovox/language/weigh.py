"""The one table that decides whether what was heard is stored, confirmed first, or dropped.

A binder gathers every doubt that applies, and does not judge them. Where two binders treat one construction
differently, the difference is declared here.
"""

from collections.abc import Collection
from enum import Enum, auto

from ontovox.doubts import Doubt


class Verdict(Enum):
    STORE = auto()
    CONFIRM = auto()
    DROP = auto()


class Policy(Enum):
    """The kind of thing that a binder heard."""

    ANSWER = auto()
    FINDING = auto()
    CHOICE = auto()
    AGE = auto()
    NUMBER = auto()
    RELATIVE = auto()
    LIST_MEMBER = auto()
    ENQUIRY = auto()


_USUAL = dict.fromkeys(Doubt, Verdict.CONFIRM) | {
    Doubt.NONE: Verdict.STORE,
    Doubt.ASKED: Verdict.DROP,
    Doubt.SUPPOSED: Verdict.DROP,
    Doubt.DISOWNED: Verdict.DROP,
    Doubt.ANOTHER: Verdict.DROP,
    Doubt.AIM: Verdict.DROP,
}
_EXCEPTIONS: dict[Policy, dict[Doubt, Verdict]] = {
    # Any measurement is "about" its value, but an age decides a rule by the year.
    Policy.NUMBER: {Doubt.ROUGH: Verdict.STORE},
    # A family's history, and what happened to the things on a list, are in the past.
    Policy.RELATIVE: {Doubt.PAST: Verdict.STORE, Doubt.ANOTHER: Verdict.STORE},
    Policy.LIST_MEMBER: {Doubt.PAST: Verdict.STORE, Doubt.ROUGH: Verdict.STORE},
    # A question is what an enquiry line waits for, and a range is one of its criteria.
    Policy.ENQUIRY: dict.fromkeys((Doubt.ASKED, Doubt.SUPPOSED, Doubt.RANGE, Doubt.ROUGH), Verdict.STORE),
}
_TABLE = {policy: _USUAL | _EXCEPTIONS.get(policy, {}) for policy in Policy}
_SURE = Verdict.STORE, Doubt.NONE
_RANK = {doubt: rank for rank, doubt in enumerate(Doubt)}


def weigh(policy: Policy, doubts: Collection[Doubt]) -> tuple[Verdict, Doubt]:
    """The strictest verdict that any of the doubts calls for, and the doubt to give as its reason."""
    return _strictest(_TABLE[policy], doubts) if doubts else _SURE


def _strictest(verdicts: dict[Doubt, Verdict], doubts: Collection[Doubt]) -> tuple[Verdict, Doubt]:
    for verdict in (Verdict.DROP, Verdict.CONFIRM):
        if reasons := [doubt for doubt in doubts if verdicts[doubt] is verdict]:
            return verdict, min(reasons, key=_RANK.__getitem__)
    return _SURE
