"""One conversation, turn by turn."""

import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import compress, repeat
from numbers import Integral, Real
from typing import TYPE_CHECKING, Any, NamedTuple

from ontovox.api.alerts import Alert, alerts_in
from ontovox.api.observation import Observation, is_correction
from ontovox.api.result import Result
from ontovox.api.sign_in import MASK, SignIn, admitted_claims, check_pin
from ontovox.dialogue.games import Ask, Confirm, Review
from ontovox.dialogue.manager import Manager
from ontovox.dialogue.provenance import explain_fact
from ontovox.dialogue.selection import expectation_of, items_of, pending_facts
from ontovox.dialogue.wording import Wording
from ontovox.errors import OntovoxError
from ontovox.linking import DomainModel
from ontovox.meaning import Answer, Expectation, Facts, Hypothesis, Move, Reading, Request
from ontovox.plan.clock import TODAY, Clock
from ontovox.plan.conditions import day_number
from ontovox.plan.enactment import Progress
from ontovox.plan.members import plain
from ontovox.plan.units import Converted
from ontovox.register import Refusal, Register

if TYPE_CHECKING:
    from ontovox.grammar.tree import Grammar
    from ontovox.language import Listener

MAX_REPLY_CHARACTERS = 2000
MAX_HYPOTHESES = 100

Reply = str | Sequence[Hypothesis]


@dataclass(slots=True)
class Turn:
    say: str
    move: str
    about: tuple[str, ...]
    understood: bool
    facts: Facts
    pending: Facts
    done: bool
    outcome: str | list[str] | None
    emergency: str | None = None

    def as_json(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.__slots__} | {"about": list(self.about)}


class Exchange(NamedTuple):
    reply: Reply | None
    heard: int | None
    say: str
    event: str = ""
    sign_in: SignIn | None = None
    observed: Observation | None = None
    day: date | None = None
    """When the reply was given, if what came of it depends on that."""

    def as_event(self) -> dict[str, Any]:
        """JSON values that `Dialogue.apply` takes."""
        day = {TODAY: self.day.isoformat()} if self.day else {}
        return self.as_given() | day

    def as_given(self) -> dict[str, Any]:
        """The event without its day."""
        if self.sign_in is not None:
            return {"sign_in": self.sign_in}
        if self.reply is None:
            return {"event": self.event}
        heard = {} if self.heard is None else {"heard": self.heard}
        if isinstance(self.reply, str):
            return {"text": self.reply, **heard}
        return {"nbest": [{"text": text, "confidence": confidence} for text, confidence in self.reply], **heard}


class Dialogue:
    def __init__(
        self,
        model: DomainModel,
        listener: Callable[[], "Listener"],
        wording: Wording,
        manager: Manager,
        options: dict[str, Any],
        register: Register,
        clock: Clock,
    ) -> None:
        self.model = model
        self._listener = listener
        self.wording = wording
        self.manager = manager
        self.options = options
        """The arguments of `Domain.start`. With `events`, they give the same dialogue again."""
        self.tolerance: int = options["tolerance"]
        self.strict: bool = options["strict"]
        self.register = register
        self.alerts: dict[str, Alert] = {}
        """Every alert raised so far, by its action's name. Going back does not withdraw one."""
        self.reading = Reading()
        """What the latest reply was taken to mean."""
        self._concluded = Progress()
        self._present()
        self._opened = time.perf_counter()
        self.log = [Exchange(None, None, self.turn.say, day=clock.day)]
        """Every turn so far."""

    def reply(self, said: Reply, heard: int | None = None) -> Turn:
        """Take typed text, or a recogniser's hypotheses, best first.

        After a barge-in, `heard` is how many characters of the prompt had been spoken.
        """
        with Clock() as clock:
            return self._reply(said, heard, clock)

    def _reply(self, said: Reply, heard: int | None, clock: Clock) -> Turn:
        if self.turn.done:
            raise OntovoxError("the dialogue is over; start a new one")
        said, heard = _checked_reply(said), _checked_heard(heard)
        if not self.signed_in and (sign_in := self._try_pin(said)) is not None:
            return self._sign_in(sign_in, clock)
        state, prompt, asked, started = self.manager.state, self._prompt, self.turn, time.perf_counter()
        cut_off = heard is not None and heard < prompt.echo_end
        before_question = heard is not None and heard <= prompt.question_start and bool(state.echo)
        reading = self._read(said, self._about_the_echo() if before_question else self.expectation)
        if before_question and reading.answer:
            objects = reading.answer is Answer.NO
            reading.answer, reading.request = None, Request.OBJECT if objects else Request.REPEAT
            reading.claims = [claim._replace(corrects=objects) for claim in reading.claims]
        elif cut_off and isinstance(state.game, Confirm | Review) and reading.answer is Answer.YES:
            # Nobody can vouch for what they did not hear.
            reading.answer, reading.request = None, Request.REPEAT
        self.reading = reading
        self.manager.take(reading, tuple(state.echo) if cut_off else ())
        self._present()
        observed = self._observe(asked, started)
        self.log.append(Exchange(said, heard, self.turn.say, observed=observed, day=self._day(clock)))
        return self.turn

    def trigger(self, event: str) -> Turn:
        """Report that one of the plan's events has happened."""
        with Clock() as clock:
            return self._trigger(event, clock)

    def _trigger(self, event: str, clock: Clock) -> Turn:
        if self.turn.done or not self.model.plan.item(event).is_event:
            raise OntovoxError("the dialogue is over" if self.turn.done else f"{event!r} is not an event")
        self.manager.happen(event)
        self._present()
        self.log.append(Exchange(None, None, self.turn.say, event, day=self._day(clock)))
        return self.turn

    def apply(self, event: Mapping[str, Any]) -> Turn:
        """Take one of another dialogue's `events`. These can sign a caller in, so never take one from a caller."""
        with Clock(day_of(event)) as clock:
            if "sign_in" in event:
                return self._sign_in(event["sign_in"], clock)
            if "event" in event:
                return self._trigger(event["event"], clock)
            self._reply(*reply_from_json(event), clock)
        if observed := self.log[-1].observed:
            self.log[-1] = self.log[-1]._replace(observed=replace(observed, seconds=None, elapsed=None))
        return self.turn

    @property
    def events(self) -> list[dict[str, Any]]:
        return [exchange.as_event() for exchange in self.log[1:]]

    @property
    def urgent_advice(self) -> str:
        """The part of the latest prompt that must reach the person, whatever else fails."""
        return self.wording.urgent(self.manager.state, self.manager.response)

    @property
    def signed_in(self) -> bool:
        """Always true for a plan with no PIN."""
        return not self.manager.state.record.awaits_pin

    @property
    def patient(self) -> str | None:
        pin = self.model.pin
        return self.manager.state.record.facts[pin.identifies] if pin and self.signed_in else None

    def understand(self, said: Reply, expectation: Expectation) -> Reading:
        """Read a reply without acting on it."""
        return self._read(_checked_reply(said), expectation)

    def _read(self, said: Reply, expectation: Expectation) -> Reading:
        if isinstance(said, str):
            return self._listener().read(said, expectation, self.strict)
        return self._listener().hear(said, expectation, self.strict)

    def grammar(self, format: str = "jsgf") -> str:
        """This turn's grammar as jsgf, jsgf-plain, srgs-xml or srgs-abnf."""
        from ontovox.grammar.writers import write_grammar

        return write_grammar(self.grammar_tree, format)

    @property
    def grammar_tree(self) -> "Grammar":
        return self._listener().grammar(self.expectation)

    @property
    def result(self) -> Result:
        """What the plan concludes if no more answers come."""
        state = self.manager.state
        if self.signed_in:
            with Clock(self.log[-1].day):
                self._concluded = self.model.enactor.enact(state.record.facts, final=True, since=self._concluded)
        progress = self._concluded
        return Result.of(self._shown(state.record.facts), progress, self.wording.advice(progress), state.past_rounds)

    def explain(self, item: str) -> str:
        """Where a fact came from. A member's is named by its path, as in `relatives.0.side`."""
        return explain_fact(self.model, self.wording.phrasing, self.manager.state.record, item)

    def _try_pin(self, said: Reply) -> SignIn | None:
        """None if the reply says who is calling. Any other may hold the PIN, and is not kept."""
        pin, state = self.model.pin, self.manager.state
        assert pin
        if state.game != Ask(pin.name):
            reading = self._read(said, self.expectation)
            return None if reading.claims or reading.answer else check_pin(self.model, self.register, "", reading)
        # Trying every hypothesis would be many guesses in one.
        best = said if isinstance(said, str) else said[:1]
        reading = self._read(best, self.expectation)
        return check_pin(self.model, self.register, state.record.facts[pin.identifies], reading)

    def _sign_in(self, sign_in: SignIn, clock: Clock) -> Turn:
        self.reading = Reading()
        if "facts" in sign_in:
            self.manager.admit(admitted_claims(self.model, sign_in))
        elif "refused" in sign_in:
            self.manager.turn_away(sign_in["refused"] == Refusal.LOCKED)
        else:
            self.reading = Reading(request=sign_in["request"] and Request(sign_in["request"]), silent=sign_in["silent"])
            self.manager.take(self.reading)
        self._present()
        self.log.append(Exchange(MASK, None, self.turn.say, sign_in=sign_in, day=self._day(clock)))
        return self.turn

    def _day(self, clock: Clock) -> date | None:
        """The opening is no event, so a replay takes its day from the first one."""
        return clock.day or (self.log[0].day if len(self.log) == 1 else None)

    def _shown(self, facts: Facts) -> Facts:
        pin = self.model.pin
        if not pin:
            return facts
        return {name: value for name, value in facts.items() if name != pin.name} if self.signed_in else {}

    def _raise_alerts(self) -> None:
        """What is only pending raises one too, since the caller may hang up before confirming it."""
        state, phrasing = self.manager.state, self.wording.phrasing
        for alert in alerts_in(state.if_confirmed, phrasing, confirmed=False) if state.if_confirmed else ():
            self.alerts.setdefault(alert.name, alert)
        self.alerts.update((alert.name, alert) for alert in alerts_in(state.progress, phrasing, confirmed=True))

    def _observe(self, asked: Turn, started: float) -> Observation:
        reading, now = self.reading, time.perf_counter()
        corrects = is_correction(self.model, reading, asked.move, asked.facts)
        request = reading.request.value if reading.request else None
        return Observation(
            asked.move, self.turn.understood, reading.silent, corrects, request, now - started, now - self._opened
        )

    def _about_the_echo(self) -> Expectation:
        items = tuple(self.model.name_of(claim.about) for claim in self.manager.state.echo)
        return Expectation(Move.CONFIRM, self.tolerance, tuple(item for item in items if item in self.model.items))

    def _present(self) -> None:
        model, state, response = self.model, self.manager.state, self.manager.response
        about = items_of(model, state)
        self.expectation = expectation_of(model, state, self.tolerance, about)
        self._prompt = self.wording.prompt(state, response, about)
        verdict = state.progress.verdict if self.manager.done else None
        facts, pending = self._shown(state.record.facts | state.progress.derived), pending_facts(model, state)
        if model.raises_alerts and self.signed_in:
            self._raise_alerts()
        values = map(facts.get, model.copied)
        for name in compress(model.copied, map(isinstance, values, repeat((list, Converted)))):
            if facts[name] == [] and getattr(facts[name], "asking", False):
                del facts[name]
            else:
                facts[name] = plain(facts[name])
        self.turn = Turn(
            say=self._prompt.text,
            move=state.game.move.value,
            about=about,
            understood=response.understood,
            facts=facts,
            pending=plain(pending) if pending else pending,
            done=self.manager.done,
            outcome=verdict.outcome if verdict else None,
        )


def day_of(event: Mapping[str, Any]) -> date | None:
    if TODAY not in event:
        return None
    if not (isinstance(text := event[TODAY], str) and (day := day_number(text))):
        raise OntovoxError(f'"{TODAY}" is a date written YYYY-MM-DD, not {text!r:.80}')
    return date.fromordinal(day)


def _checked_heard(heard: object) -> int | None:
    if heard is None:
        return None
    if isinstance(heard, bool) or not isinstance(heard, Integral):
        raise OntovoxError('"heard" is the number of characters of the prompt that were spoken')
    return int(heard)


def _checked_reply(said: object) -> Reply:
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
        hypotheses.append((_checked_text(text), confidence if confidence is None else float(confidence)))
    return hypotheses


def reply_from_json(message: object) -> tuple[Reply, int | None]:
    """The arguments of `Dialogue.reply`, from {"text": …} or {"nbest": [{"text": …, "confidence": …}]}."""
    match message:
        case {"text": _, "nbest": _}:
            raise OntovoxError('give "text" or "nbest", not both')
        case {"text": text}:
            reply: Reply = _checked_text(text)
        case {"nbest": [*entries]} if all(isinstance(entry, dict) and "text" in entry for entry in entries):
            reply = [(entry["text"], entry.get("confidence")) for entry in entries]
        case _:
            raise OntovoxError('expected {"text": "..."} or {"nbest": [{"text": "...", "confidence": 0.9}]}')
    return reply, _checked_heard(message.get("heard") if isinstance(message, dict) else None)
