"""What a reply still calls for when it cannot be taken or saved."""

from contextlib import suppress
from typing import NamedTuple

from ontovox.api.alerts import Alert
from ontovox.api.domain import Domain
from ontovox.api.events import MAX_HYPOTHESES, MAX_REPLY_CHARACTERS, Reply
from ontovox.catalogue import say
from ontovox.errors import OntovoxError
from ontovox.meaning import Severity

NOT_SAVED, NOT_TAKEN, IF_URGENT = say("trouble.not_saved"), say("trouble.not_taken"), say("trouble.if_urgent")

_OVERLAP = 200
_MAX_PARTS = 10


class Urgency(NamedTuple):
    advice: str = ""
    emergency: str | None = None
    alerts: tuple[Alert, ...] = ()

    def say(self, statement: str) -> str:
        return f"{self.advice} {statement}" if self.advice else f"{statement} {IF_URGENT}"


def overheard(domain: Domain, said: Reply) -> Urgency:
    """With no question to answer, a reply can be listened to only for emergencies."""
    for part in _within_limits(said):
        with suppress(OntovoxError):
            if advice := domain.emergency_advice(part):
                # A dialogue of its own names and words the alert as the real one would, with any PIN masked.
                spare = domain.start()
                emergency = None if spare.turn.done else spare.reply(part).emergency
                alerts = (alert for alert in spare.alerts.values() if alert.severity == Severity.EMERGENCY)
                return Urgency(advice, emergency, tuple(alerts))
    return Urgency()


def words_in_json(message: object) -> str:
    """The text, or the best hypothesis, of a reply in JSON that may be at fault in other ways."""
    match message:
        case {"text": str(text)} | {"nbest": [{"text": str(text)}, *_]}:
            return text
    return ""


def _within_limits(said: Reply) -> list[Reply]:
    """A reply may have been refused for its length."""
    if not isinstance(said, str):
        return [[(text[:MAX_REPLY_CHARACTERS], confidence) for text, confidence in said[:MAX_HYPOTHESES]]]
    if len(said) <= MAX_REPLY_CHARACTERS:
        return [said]
    starts = range(0, len(said), MAX_REPLY_CHARACTERS - _OVERLAP)
    return [said[start : start + MAX_REPLY_CHARACTERS] for start in starts[:_MAX_PARTS]]
