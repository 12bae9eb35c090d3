"""What happens in a dialogue, checked as it comes in and written down so that it can be replayed."""

from collections.abc import Mapping, Sequence
from datetime import date
from numbers import Integral, Real
from typing import Any, NamedTuple

from ontovox.api.codec import decoded, encoded
from ontovox.api.observation import Observation
from ontovox.api.stored_turns import Standing
from ontovox.errors import OntovoxError
from ontovox.meaning import Heard, Hypothesis, Overheard
from ontovox.plan.clock import TODAY
from ontovox.plan.conditions import day_number

MAX_REPLY_CHARACTERS = 2000
MAX_HYPOTHESES = 100
RESUMED = "resumed"
_SURENESS = '"sureness" is a list with a number between 0 and 1 for each word of the text'

Reply = str | Sequence[Hypothesis]
SignIn = dict[str, Any]
"""What came of a reply before the caller had signed in, as JSON values: enough to replay it without the PIN."""


class Exchange(NamedTuple):
    reply: Reply | None
    heard: int | None
    say: str
    event: str = ""
    sign_in: SignIn | None = None
    observed: Observation | None = None
    day: date | None = None
    """When the reply was given, if what came of it depends on that."""
    overheard: Overheard = Overheard()
    masked: bool = False
    """Whether a PIN was taken out of the reply."""
    reading: Mapping[str, Any] | None = None
    resumed: Standing | None = None
    """The stored turn that the dialogue was put to, because the event no longer led there."""

    def as_event(self) -> dict[str, Any]:
        """JSON values that `Dialogue.apply` takes."""
        day = {TODAY: self.day.isoformat()} if self.day else {}
        alarms = {"alarms": list(self.overheard.alarms), "rest": self.overheard.rest} if self.overheard.alarms else {}
        reading = {"reading": dict(self.reading)} if self.reading else {}
        resumed = {RESUMED: encoded(self.resumed, Standing)} if self.resumed else {}
        return self.as_given() | day | alarms | ({"masked": True} if self.masked else {}) | reading | resumed

    def as_given(self) -> dict[str, Any]:
        """The event without what the dialogue adds to it."""
        if self.sign_in is not None:
            return {"sign_in": self.sign_in}
        if self.reply is None:
            return {"event": self.event}
        heard = {} if self.heard is None else {"heard": self.heard}
        if isinstance(self.reply, str):
            return {"text": self.reply, **heard}
        return {"nbest": nbest_as_json(self.reply), **heard}


def nbest_as_json(hypotheses: Sequence[Hypothesis]) -> list[dict[str, Any]]:
    return [
        {"text": str(text), "confidence": confidence}
        | ({"sureness": [*text.sureness]} if isinstance(text, Heard) else {})
        for text, confidence in hypotheses
    ]


def words_of(said: Reply) -> str:
    """Typed text, or the best hypothesis."""
    return said if isinstance(said, str) else str(said[0][0]) if said else ""


def overheard_in(event: Mapping[str, Any]) -> Overheard:
    """A replay raises the alarms that were raised at the time, whatever the patterns would make of it now."""
    alarms, rest = event.get("alarms", []), event.get("rest", "")
    if not (isinstance(alarms, list) and all(isinstance(part, str) for part in [*alarms, rest])):
        raise OntovoxError('"alarms" is a list of names, and "rest" is text')
    return Overheard(tuple(alarms), rest)


def standing_in(event: Mapping[str, Any]) -> Standing | None:
    return decoded(event[RESUMED], Standing, f"the event's {RESUMED} turn") if RESUMED in event else None


def day_of(event: Mapping[str, Any]) -> date | None:
    if TODAY not in event:
        return None
    if not (isinstance(text := event[TODAY], str) and (day := day_number(text))):
        raise OntovoxError(f'"{TODAY}" is a date written YYYY-MM-DD, not {text!r:.80}')
    return date.fromordinal(day)


def checked_heard(heard: object) -> int | None:
    if heard is None:
        return None
    if isinstance(heard, bool) or not isinstance(heard, Integral):
        raise OntovoxError('"heard" is the number of characters of the prompt that were spoken')
    return int(heard)


def checked_reply(said: object) -> Reply:
    return _checked_text(said) if isinstance(said, str) else _checked_hypotheses(said)


def _checked_text(text: object) -> str:
    if not isinstance(text, str):
        raise OntovoxError(f"a reply's text must be a string, not {type(text).__name__}")
    if len(text) > MAX_REPLY_CHARACTERS:
        raise OntovoxError(f"the reply has {len(text):,} characters; the limit is {MAX_REPLY_CHARACTERS:,}")
    return text


def _checked_hypotheses(said: object) -> list[Hypothesis]:
    if not isinstance(said, list | tuple):
        raise OntovoxError(f"a reply is a string or a list of (text, confidence) pairs, not {type(said).__name__}")
    if len(said) > MAX_HYPOTHESES:
        raise OntovoxError(f"the reply has {len(said):,} hypotheses; the limit is {MAX_HYPOTHESES}")
    hypotheses: list[Hypothesis] = []
    for pair in said:
        if not isinstance(pair, list | tuple) or len(pair) != 2:
            raise OntovoxError("each hypothesis is a (text, confidence) pair")
        text, confidence = pair
        if confidence is not None and not (isinstance(confidence, Real) and not confidence < 0 and confidence <= 1):
            raise OntovoxError(f"a confidence lies between 0 and 1, or is None, not {confidence!r}")
        if isinstance(text, Heard) and not (
            len(text.sureness) == len(text.split())
            and all(isinstance(n, int | float) and 0 <= n <= 1 for n in text.sureness)
        ):
            raise OntovoxError(_SURENESS)
        hypotheses.append((_checked_text(text), confidence if confidence is None else float(confidence)))
    return hypotheses


def _text_in(entry: Mapping[str, Any]) -> Any:
    text, sureness = entry["text"], entry.get("sureness")
    if sureness is not None and not isinstance(sureness, list):
        raise OntovoxError(_SURENESS)
    return text if sureness is None else Heard(_checked_text(text), sureness)


def reply_from_json(message: object) -> tuple[Reply, int | None]:
    """The arguments of `Dialogue.reply`, from {"text": …} or {"nbest": [{"text": …, "confidence": …}]}."""
    match message:
        case {"text": _, "nbest": _}:
            raise OntovoxError('give "text" or "nbest", not both')
        case {"text": text}:
            reply: Reply = _checked_text(text)
        case {"nbest": [*entries]} if all(isinstance(entry, dict) and "text" in entry for entry in entries):
            reply = [(_text_in(entry), entry.get("confidence")) for entry in entries]
        case _:
            raise OntovoxError('expected {"text": "..."} or {"nbest": [{"text": "...", "confidence": 0.9}]}')
    return reply, checked_heard(message.get("heard") if isinstance(message, dict) else None)
