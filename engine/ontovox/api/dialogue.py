"""One conversation, turn by turn."""

import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from datetime import date
from functools import partial
from typing import TYPE_CHECKING, Any

from ontovox.api.alerts import Alert, Alerts
from ontovox.api.events import (
    Exchange,
    Reply,
    SignIn,
    checked_heard,
    checked_reply,
    day_of,
    overheard_in,
    reply_from_json,
    standing_in,
    words_of,
)
from ontovox.api.further import FurtherReader
from ontovox.api.observation import Observation, is_correction
from ontovox.api.readings import StoredReading, misfits, read_stored
from ontovox.api.result import Result
from ontovox.api.resuming import Resumption
from ontovox.api.sign_in import Gate
from ontovox.api.stored_turns import Standing, agrees
from ontovox.api.ticks import read_ticks
from ontovox.api.turn import Turn, make_plain
from ontovox.api.understanding import Understanding, all_words
from ontovox.api.unread import UnreadWords
from ontovox.dialogue.expecting import (
    concerned,
    expectation_of,
    items_of,
    pending_facts,
    reads_back_assumptions,
    taken_back,
    tuned_expectation,
)
from ontovox.dialogue.games import Ask
from ontovox.dialogue.manager import MAX_FAILURES, Manager
from ontovox.dialogue.state import State
from ontovox.errors import OntovoxError, unknown
from ontovox.linking import DomainModel
from ontovox.meaning import (
    HANDOVER,
    MASK,
    Expectation,
    Facts,
    Overheard,
    Reader,
    Reading,
    Request,
    Unread,
)
from ontovox.plan.clock import Clock
from ontovox.plan.enactment import Progress
from ontovox.plan.members import plain
from ontovox.plan.tuning import WIDEST
from ontovox.prompts.provenance import explain_fact
from ontovox.prompts.wording import Prompt, Wording
from ontovox.register import Refusal, Register

if TYPE_CHECKING:
    from ontovox.grammar.tree import Grammar
    from ontovox.language import PatternReader

_MOVING_ON = (None, Request.SKIP)
_OVER = "the dialogue is over; start a new one"


class Dialogue:
    def __init__(
        self,
        model: DomainModel,
        patterns: Callable[[], "PatternReader"],
        wording: Wording,
        manager: Manager,
        options: dict[str, Any],
        register: Register,
        clock: Clock,
        reader: Reader | None = None,
        further: Sequence[FurtherReader] = (),
    ) -> None:
        self.model = model
        self.wording = wording
        self.manager = manager
        self.options = options
        """The arguments of `Domain.start`. With `events`, they give the same dialogue again."""
        self.tolerance: int = options["tolerance"] or WIDEST
        self._is_tuned = options["tolerance"] is None
        self.strict: bool = options["strict"]
        self.register = register
        self.understanding = Understanding(model, patterns, manager, self.strict, reader, further, self._is_tuned)
        self._gate = Gate(model) if model.pin else None
        self._alerts = Alerts(model, wording.formal)
        self.alerts: dict[str, Alert] = self._alerts.raised
        """Every alert raised so far, by name. Going back does not withdraw one."""
        self._unread = UnreadWords(model)
        self.reading = Reading()
        """What the latest reply was taken to mean."""
        self._concluded = Progress()
        self._knows_the_question = True
        self._in_mind = ""
        """The item that was last asked, unless the talk has since turned to something else."""
        self._present()
        self.answered: Expectation = self.expectation
        """What the latest reply was read against."""
        self._opened = time.perf_counter()
        self.log = [Exchange(None, None, self.turn.say, day=clock.day)]
        """Every turn so far."""

    def reply(self, said: Reply, heard: int | None = None) -> Turn:
        """Take typed text, or a recogniser's hypotheses, best first.

        After a barge-in, `heard` is how many characters of the prompt had been spoken.
        """
        if self.turn.done:
            raise OntovoxError(_OVER)
        said, heard = checked_reply(said), checked_heard(heard)
        with Clock() as clock:
            if self._gate and not self.signed_in:
                return self._greet(said, clock)
            safe = self._without_pin(said) if self._gate else said
            overheard = self.understanding.overhear(safe, self.expectation)
            return self._reply(safe, heard, overheard, safe is not said, clock)

    def _reply(
        self,
        said: Reply,
        heard: int | None,
        overheard: Overheard,
        masked: bool,
        clock: Clock,
        stored: Reading | None = None,
        standing: Standing | None = None,
    ) -> Turn:
        state, asked, started = self.manager.state, self.turn, time.perf_counter()
        self.answered = self.expectation
        reading = self._understand(said, heard, overheard) if stored is None else stored
        kept, unread = StoredReading(reading, words_of(said)), reading.unread
        self.reading, reading.masked, self._knows_the_question = reading, masked, True
        self.manager.take(reading, tuple(state.echo) if heard is not None and heard < self._prompt.echo_end else ())
        resumed = standing if standing and self._resume(standing, state, reading.text) else None
        if resumed and stored is None:
            unread = () if resumed.understood else all_words(reading)
            kept["unread"] = list(unread)
        if unread and not self.manager.used_whole(reading):
            self._unread.note(self.manager.turn, *unread)
        self._follow_up(reading.text, state)
        self._present(resumed)
        observed, day = self._observe(asked, started), self._day(clock)
        self.log.append(Exchange(said, heard, self.turn.say, "", None, observed, day, overheard, masked, kept, resumed))
        return self.turn

    def _understand(self, said: Reply, heard: int | None, overheard: Overheard) -> Reading:
        if not self._knows_the_question:
            return self.understanding.of_reply_to_lost_question(said, self.expectation, overheard)
        state = self.manager.state
        is_too_early = isinstance(state.game, Ask) and heard is not None and heard <= self._prompt.question_start
        may_tick = (self.turn.options or self.expectation.several) and not is_too_early
        if may_tick and (ticked := read_ticks(self.model, self.wording, state, said, overheard)):
            return ticked
        if heard is None:
            return self.understanding.of_reply(said, self.expectation, overheard)
        return self.understanding.of_interruption(said, self.expectation, overheard, self._prompt, heard)

    def _follow_up(self, words: str, before: State) -> None:
        """Keeps the words that came to nothing, and raises the alerts that the reply calls for."""
        manager = self.manager
        if not (self._gate and before.record.awaits_pin):
            self._unread.follow(manager.turn, words, before, manager.state, manager.response)
        if self.reading.alarms:
            self._alerts.of_alarms(self.reading.alarms, words)
        if manager.response.given_up and self.signed_in:
            tries = [words_of(each.reply) for each in self.log[1 - MAX_FAILURES :] if each.reply and not each.sign_in]
            self._alerts.of_giving_up(manager.response.given_up, [*tries, words])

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
        overheard = overheard_in(event)
        for name in (name for name in overheard.alarms if name not in self.model.plan.alarms):
            raise OntovoxError(unknown("alarm", name, self.model.plan.alarms))
        standing = standing_in(event)
        with Clock(day_of(event)) as clock:
            if "sign_in" in event:
                self._sign_in(event["sign_in"], overheard, clock)
            elif "event" in event:
                self._trigger(event["event"], clock)
            elif self.turn.done:
                raise OntovoxError(_OVER)
            elif self.signed_in:
                return self._apply_reply(event, overheard, standing, clock)
            else:
                self._greet(checked_reply(reply_from_json(event)[0]), clock)
            if standing:
                self.resume(standing)
        return self.turn

    def _apply_reply(
        self, event: Mapping[str, Any], overheard: Overheard, standing: Standing | None, clock: Clock
    ) -> Turn:
        said, heard = reply_from_json(event)
        checked, stored = checked_reply(said), None
        if "reading" in event:
            reading = read_stored(event["reading"], words_of(said))
            if (misfit := next(misfits(reading, self.model, self.manager.state), "")) and not standing:
                raise OntovoxError(f"the event's reading does not fit the plan: {misfit}")
            stored = Reading(text=reading.text, unread=reading.unread, alarms=overheard.alarms) if misfit else reading
        self._reply(checked, heard, overheard, bool(event.get("masked")), clock, stored, standing)
        if observed := self.log[-1].observed:
            self.log[-1] = self.log[-1]._replace(observed=replace(observed, seconds=None, elapsed=None))
        return self.turn

    def resume(self, standing: Standing) -> None:
        """Make the latest turn the stored one, if it is not."""
        if self._resume(standing, self.manager.state, ""):
            self._present(standing)
            self.log[-1] = self.log[-1]._replace(say=self.turn.say, resumed=standing)

    def _resume(self, standing: Standing, before: State, words: str) -> bool:
        if agrees(self.model, self.manager.state, standing):
            return False
        self._knows_the_question = Resumption(self.model, self.wording, self.manager, standing, words).resume(before)
        return True

    @property
    def events(self) -> list[dict[str, Any]]:
        return [exchange.as_event() for exchange in self.log[1:]]

    @property
    def urgent_advice(self) -> str:
        """The part of the latest prompt that must reach the person, whatever else fails."""
        return self.wording.urgent(self.manager.state, self.manager.response)

    @property
    def unread(self) -> tuple[Unread, ...]:
        return self._unread.all(self.manager.state)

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
        said = checked_reply(said)
        if self.understanding.readers and self._gate and self.signed_in:
            said = self._without_pin(said)
        return self.understanding.further(self.understanding.read(said, expectation), expectation)

    def grammar(self, format: str = "jsgf", breadth: str = "core") -> str:
        """This turn's grammar as jsgf, jsgf-plain, srgs-xml, srgs-abnf, fsg or json-schema."""
        from ontovox.api.grammars import turn_grammar

        return turn_grammar(format, self.model, self.expectation, breadth, self.grammar_at)

    @property
    def grammar_tree(self) -> "Grammar":
        return self.grammar_at("core")

    def grammar_at(self, breadth: str) -> "Grammar":
        """This turn's grammar: `core` is a small language, and `full` covers more of what people say."""
        from ontovox.api.grammars import pronounced

        grammar = self.understanding.patterns().grammar(self.expectation, breadth)
        return pronounced(grammar, self.model.plan)

    @property
    def result(self) -> Result:
        """What the plan concludes if no more answers come."""
        state = self.manager.state
        if self.signed_in:
            with Clock(self.log[-1].day):
                self._concluded = self.model.enactor.enact(state.record.facts, final=True, since=self._concluded)
        progress, unread = self._concluded, self.unread
        urgent = [self.model.plan.alarms[name].say for name in self.manager.alarms if name != HANDOVER]
        advice = [*urgent, *self.wording.advice(progress), *filter(None, [self.wording.caveat(state, unread)])]
        result = Result.of(self._shown(state.record.facts), progress, advice, state.past_rounds)
        disputed = (state.disputed | taken_back(self.model, state)) & state.record.facts.keys()
        return replace(result, unread=unread, disputed=tuple(filter(disputed.__contains__, self.model.items)))

    def explain(self, item: str) -> str:
        """Where a fact came from. A member's is named by its path, as in `relatives.0.side`."""
        return explain_fact(self.model, self.wording.formal, self.manager.state.record, item)

    def _without_pin(self, said: Reply) -> Reply:
        from ontovox.api.masking import Masker

        assert self._gate and self.model.pin
        read = partial(self.understanding.read, expectation=self.expectation, may_hold_pin=True)
        return Masker(self.model.pin, str(self.patient), self._gate.pin, self.register, read).mask(said)

    def _greet(self, said: Reply, clock: Clock) -> Turn:
        from ontovox.api.greeting import read_greeting

        assert self._gate
        read = read_greeting(said, self.expectation, self.understanding, self.manager, self._gate, self.register)
        return self._sign_in(*read, clock)

    def _sign_in(self, sign_in: SignIn, overheard: Overheard, clock: Clock) -> Turn:
        assert self._gate
        before, words = self.manager.state, sign_in.get("words", MASK)
        self.reading = Reading() if {"facts", "refused"} & sign_in.keys() else self._gate.reading(sign_in)
        self.reading.alarms = overheard.alarms or (HANDOVER,) * (self.reading.request is Request.HANDOVER)
        if "facts" in sign_in:
            self.manager.admit(self._gate.admitted_claims(sign_in), self.reading.alarms)
            self._forget_callers(str(self.patient))
        elif "refused" in sign_in:
            self.manager.turn_away(sign_in["refused"] == Refusal.LOCKED, self.reading.alarms)
        else:
            self.manager.take(self.reading)
        self._unread.note(self.manager.turn, *sign_in.get("unread", ()))
        self._follow_up(sign_in.get("words", ""), before)
        self._present()
        self.log.append(
            Exchange(words, None, self.turn.say, sign_in=sign_in, day=self._day(clock), overheard=overheard)
        )
        return self.turn

    def _forget_callers(self, patient: str) -> None:
        """What was given as the caller's number, and was not, may have been their PIN."""
        for number, exchange in enumerate(self.log):
            if exchange.sign_in and "caller" in exchange.sign_in:
                caller = [patient, *exchange.sign_in["caller"][1:]]
                self.log[number] = exchange._replace(sign_in=exchange.sign_in | {"caller": caller})

    def _day(self, clock: Clock) -> date | None:
        """The opening is no event, so a replay takes its day from the first one."""
        return clock.day or (self.log[0].day if len(self.log) == 1 else None)

    def _shown(self, facts: Facts) -> Facts:
        pin = self.model.pin
        if not pin:
            return facts
        return {name: value for name, value in facts.items() if name != pin.name} if self.signed_in else {}

    def _observe(self, asked: Turn, started: float) -> Observation:
        reading, now = self.reading, time.perf_counter()
        corrects = is_correction(self.model, reading, asked.move, asked.facts)
        request = reading.request.value if reading.request else None
        return Observation(
            asked.move, self.turn.understood, reading.silent, corrects, request, now - started, now - self._opened
        )

    def _present(self, resumed: Standing | None = None) -> None:
        model, state, response = self.model, self.manager.state, self.manager.response
        about = items_of(model, state)
        self.expectation = (
            tuned_expectation(model, state, about)
            if self._is_tuned
            else expectation_of(model, state, self.tolerance, about)
        )
        done, game = self.manager.done, state.game
        unread = self.unread if done or (state.deferred and reads_back_assumptions(state)) else ()
        follows = "" if resumed or self.reading.request not in _MOVING_ON else self._in_mind
        self._prompt = self.wording.prompt(state, response, about, unread, follows)
        self._in_mind = game.item if isinstance(game, Ask) else follows if about == (follows,) else ""
        if resumed and self._knows_the_question:
            self._prompt = Prompt.of(resumed.say, state)
        facts = self._shown(state.record.facts | state.progress.derived)
        pending = plain(pending_facts(model, state)) if state.agenda or state.deferred else {}
        if model.alerting and self.signed_in:
            self._alerts.of_actions(state, response)
        make_plain(model, facts)
        about = concerned(model, state, about) if model.open_questions else about
        outcome = verdict.outcome if done and (verdict := state.progress.verdict) else None
        emergency = self.wording.emergency(response) if response.remarks else None
        options = tuple(self.wording.options.on_offer(state))
        multiple = bool(options) and self.wording.options.takes_several(game)
        say, move, understood = self._prompt.text, str(game.move), response.understood
        self.turn = Turn(say, move, about, understood, facts, pending, done, outcome, emergency, options, multiple)
