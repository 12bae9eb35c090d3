"""Joins the alarms in a reply to whatever else it says."""

from collections.abc import Callable

from ontovox.api.events import Reply
from ontovox.doubts import Doubt
from ontovox.linking import DomainModel
from ontovox.meaning import HANDOVER, Claim, Overheard, Reading, Request

_AMID_ALARM = "it came with an emergency"


def with_alarms(
    model: DomainModel, said: Reply, whole: Reading, overheard: Overheard, read: Callable[[Reply], Reading]
) -> Reading:
    """The rest is read by itself, so that an emergency's own words neither drown an answer nor pass for one."""
    rest = overheard.rest if isinstance(said, str) else [(overheard.rest, said[0][1] if said else None)]
    reading = read(rest) if overheard.rest else Reading(spoken=whole.spoken)
    own = _joined(model, reading, whole)
    alarms = [model.plan.alarms[name] for name in overheard.alarms]
    own |= {model.key(alarm.records): Claim(model.key(alarm.records), True) for alarm in alarms if alarm.records}
    reading.claims, reading.text, reading.silent = list(own.values()), whole.text, False
    if reading.request is not Request.STOP:
        reading.request, reading.named = Request.HANDOVER if HANDOVER in overheard.alarms else None, []
    reading.alarms = overheard.alarms
    return reading


def _joined(model: DomainModel, reading: Reading, whole: Reading) -> dict[str, Claim]:
    """The claims of the rest, with those of the whole reply."""
    # A no does not stand if the emergency's own words say yes.
    affirmed = {item for c in whole.claims if c.value is True for item in model.items_touched(c.about, True)}
    own = {c.about: c for c in reading.claims if c.value is not False or model.name_of(c.about) not in affirmed}
    for claim in (each for each in whole.claims if each.doubt != Doubt.UNLISTED):
        if claim.about not in own or claim.about in model.open_questions:
            # A finding is named outright. A number or a no may be any part of the story.
            is_plain = claim.value is True or isinstance(claim.value, str)
            own[claim.about] = claim if is_plain else claim._replace(doubt=claim.doubt or _AMID_ALARM)
        elif claim.value != own[claim.about].value or (claim.value is False and claim.doubt):
            own[claim.about] = claim._replace(doubt=claim.doubt or _AMID_ALARM)
    return own
