"""What a yes would change, and why it was not stored at once."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import zip_longest
from typing import Any

from ontovox.api import Dialogue
from ontovox.dialogue.games import Clarify, Confirm, Identify
from ontovox.dialogue.state import Verify
from ontovox.dialogue.update import SURE
from ontovox.meaning import Claim, Facts
from ontovox.plan.items import Item
from ontovox.plan.members import RELATION, plain
from ontovox.scripts.recording import written

_ABSENT = object()


def pending_changes(dialogue: Dialogue) -> Iterator[tuple[str, str, str]]:
    """Each single value's path, its change and the reason."""
    turn, reasons = dialogue.turn, dict(_reasons(dialogue))
    for name, value in turn.pending.items():
        item = dialogue.model.items.get(name)
        changes = list(_changes(item, name, turn.facts.get(name, _ABSENT), value))
        for path, change in changes or [(name, "no more" if item and item.members else written(value))]:
            yield path, change, reasons.get(name, "it goes with something else that is pending")


def _changes(item: Item | None, path: str, old: Any, new: Any) -> Iterator[tuple[str, str]]:
    if not (item and item.members and (isinstance(old, list) or isinstance(new, list))):
        if new is _ABSENT:
            yield path, f"{written(old)} → removed"
        elif old != new:
            yield path, written(new) if old is _ABSENT else f"{written(old)} → {written(new)}"
        return
    for position, before, after in _paired(*(each if isinstance(each, list) else [] for each in (old, new))):
        who = f" ({before[RELATION]})" if before and before.get(RELATION) else ""
        if after is None:
            yield f"{path}.{position}{who}", "removed"
            continue
        for name in after | (before or {}):
            values = (before or {}).get(name, _ABSENT), after.get(name, _ABSENT)
            changes = _changes(item.members.get(name), f"{path}.{position}.{name}", *values)
            yield from ((inner + who, change) for inner, change in changes)


def _paired(old: Sequence[Facts], new: Sequence[Facts]) -> Iterator[tuple[int, Facts | None, Facts | None]]:
    """Members are added at the end, but those after one who is taken out move up."""
    stays = list(range(len(old)))
    while len(stays) > len(new):
        gone = max(stays, key=lambda at: _likeness([old[other] for other in stays if other != at], new))
        stays.remove(gone)
        yield gone, old[gone], None
    for position, (at, after) in enumerate(zip_longest(stays, new)):
        yield (position, None, after) if at is None else (at, old[at], after)


def _likeness(old: Sequence[Mapping[str, Any]], new: Sequence[Mapping[str, Any]]) -> int:
    return sum(one.get(name) == value for one, other in zip(old, new, strict=False) for name, value in other.items())


def _reasons(dialogue: Dialogue) -> Iterator[tuple[str, str]]:
    model, state = dialogue.model, dialogue.manager.state
    for game in state.agenda:
        if isinstance(game, Confirm):
            for claim in game.claims:
                yield from ((name, _reason(dialogue, claim)) for name in model.items_touched(claim.about, claim.value))
        elif isinstance(game, Identify):
            yield game.told.collection, "it may be about someone who is listed already"
        elif isinstance(game, Clarify) and game.offer:
            yield from ((name, "it is the likeliest meaning") for name in model.items_touched(game.offer, True))


def _reason(dialogue: Dialogue, claim: Claim) -> str:
    model, clashing = dialogue.model, dialogue.manager.state.record.clashes(claim)
    reasons = {
        str(claim.doubt): claim.doubt,
        f"the reader {claim.reader} found it": claim.reader,
        f"it contradicts turn {clashing[0].turn}" if clashing else "": clashing,
        "verification is explicit": dialogue.manager.verify is Verify.EXPLICIT,
        "the policy checks it": dialogue.manager.policy,
        "the plan marks it critical": not model.critical.isdisjoint(model.items_touched(claim.about, claim.value)),
        f"it was heard with confidence {claim.confidence:.2f}": claim.confidence < SURE,
    }
    spoken = f"{written(plain(claim.value))} was spoken, and may have been misheard"
    return next((reason for reason, holds in reasons.items() if holds), spoken)
