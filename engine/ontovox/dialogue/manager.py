"""Runs one dialogue: takes each reading, handles requests and failures, and sees that it ends."""

from collections import Counter, deque
from collections.abc import Hashable

from ontovox.dialogue.corrections import corrected
from ontovox.dialogue.details import is_about_details, note_asked
from ontovox.dialogue.enquiry_rules import completed, is_further_question
from ontovox.dialogue.expecting import items_of, taken_back
from ontovox.dialogue.games import Amend, Ask, AskSeveral, Close, Confirm, Form, Identify, Pause, Review
from ontovox.dialogue.member_rules import leave_unknown
from ontovox.dialogue.policy import Policy
from ontovox.dialogue.record import Record
from ontovox.dialogue.rules import apply_rules
from ontovox.dialogue.selection import select, start_round
from ontovox.dialogue.state import Act, Remark, Response, State, Verify
from ontovox.dialogue.update import Update
from ontovox.linking import DomainModel
from ontovox.meaning import HANDOVER, Claim, Pace, Reading, Request

MAX_FAILURES = 3
"""Replies in a row that are not understood before a question is left as unknown."""
MAX_STALLS = 10
"""Replies to one question, over the whole dialogue, that settle nothing before it is left as unknown."""
MAX_GIVEN_UP = 3
"""Questions left in a row before the dialogue ends."""
MAX_TURNS = 20_000
MAX_UNDO = 100

_BESIDE_AN_ANSWER = (Request.STOP, Request.AMEND, Request.RISK)
_REMARKS = {
    Request.WAIT: Act.WAITING,
    Request.EXPLAIN: Act.EXPLAIN,
    Request.WHY: Act.WHY,
    Request.OPTIONS: Act.OPTIONS,
    Request.DEFINE: Act.DEFINE,
    Request.SUMMARY: Act.SUMMARY,
    Request.RISK: Act.RISK,
}


class Manager:
    def __init__(
        self,
        model: DomainModel,
        record: Record,
        verify: Verify,
        first: str | None = None,
        policy: Policy | None = None,
        pace: Pace = Pace.STEPWISE,
    ) -> None:
        self._model, self.policy = model, policy
        self.verify = verify
        self.turn = 0
        if first and first not in model.unspoken:
            record.retract(claim.about for claim in record.support(first))
        self.state = State(
            record, pace, agenda=[Ask(first)] if first and not record.awaits_pin else [], is_opened=bool(first)
        )
        self.state.progress = model.enactor.opening
        self.response = Response()
        if model.plan.greeting:
            self.response.remark(Act.GREETING)
        select(model, self.state, self.response, verify, policy)
        self._opening = self.state
        self._history: deque[State] = deque(maxlen=MAX_UNDO)
        self._failures = self._given_up = 0
        self._stalls: Counter[Hashable] = Counter()
        self.revised: Reading | None = None
        """What the latest reply came to, if it was taken for a correction."""
        self.pausing: tuple[str, ...] = ()
        """The alarms that hold the questions back."""
        self.alarms: dict[str, None] = {}
        """Every alarm heard so far. Going back does not withdraw one."""

    def take(self, reading: Reading, unheard: tuple[Claim, ...] = ()) -> None:
        """`unheard` is an echo that the user cut off, and that must be said again."""
        before, said = self.state, self.response.remarks
        self.turn += 1
        self.state, self.response = before.next(), Response()
        self.state.echo += unheard
        if reading.request is Request.REPEAT:
            self._repeat(before, said)
        reading = self._as_meant(reading, before)
        if reading.claims or _tells(reading):
            apply_rules(Update(self._model, self.state, reading, self.response, self.verify, self.turn, self.policy))
        if unheard:
            self._drop_replaced(unheard)
        if reading.masked:
            self.response.remark(Act.PIN_MASKED)
        # Someone who tells of an emergency, asks for a person or gives their PIN has not failed to answer.
        excused = bool(reading.alarms) or isinstance(before.game, Pause) or (reading.masked and not reading)
        self._count_failure(reading, before, excused)
        changed = self._note_progress(before)
        if not excused and ((not changed and self._stalled(before)) or self._failures >= MAX_FAILURES):
            self._give_up(before)
        elif reading.request and not _points(reading):
            self._grant(reading, before)
        if self.turn >= MAX_TURNS and not self.state.stopped:
            self._stop(Act.ABANDONED)
        self._select(reading.alarms)

    def used_whole(self, reading: Reading) -> bool:
        """Whether the latest reading, which may say nothing by itself, was a correction with no word to spare."""
        revised, correction = self.revised, reading.correction
        return bool(revised and (revised.claims or revised.updates) and correction and not correction.has_unread)

    def _as_meant(self, reading: Reading, before: State) -> Reading:
        """A reading in the light of earlier turns: a follow-up question completed, or a correction resolved."""
        if self._model.plan.questions and reading:
            reading = self._as_question(reading)
        if not (reading.correction or reading.request or isinstance(before.game, Amend)):
            self.revised = None
            return reading
        meant = corrected(self._model, self.state, reading, before.echo)
        self.revised = None if meant is reading else meant
        return meant

    def _repeat(self, before: State, said: list[Remark]) -> None:
        self.state.echo = list(before.echo)
        self.response.remarks = [remark for remark in said if self._must_be_heard(remark, before)]

    def _count_failure(self, reading: Reading, before: State, excused: bool) -> None:
        if excused:
            self._failures = 0
        elif not reading or (reading.answer_doubt and not self._is_of_use(reading, before)):
            self._fail(reading)
        else:
            self._failures = 0
            if reading.beyond_tolerance:
                self.response.remark(Act.NOT_TOLERATED)

    def _is_of_use(self, reading: Reading, before: State) -> bool:
        return bool(self.response.accepted or reading.claims or reading.updates or _newly_opened(self.state, before))

    def _note_progress(self, before: State) -> bool:
        """Keeps a state to go back to, and tells whether any answer has changed."""
        state = self.state
        changed = (
            state.record.differs_from(before.record) or state.deferred != before.deferred or state.held != before.held
        )
        if not isinstance(before.game, Confirm) and (changed or state.agenda != before.agenda):
            self._history.append(before)
        if changed:
            self._given_up = 0
        return changed

    def _select(self, alarms: tuple[str, ...] = ()) -> None:
        for name in alarms:
            self.alarms[name] = None
            self.pausing = (name,) if self._model.plan.alarms[name].pauses else self.pausing
            self.response.remark(Act.ALARM, name)
        select(self._model, self.state, self.response, self.verify, self.policy)
        if self.alarms and self.done:
            # The last words must not be comfort that the emergency has overtaken.
            self.response.remarks += [Remark(Act.ALARM, name) for name in self.alarms if name != HANDOVER]
        elif self.pausing:
            self.state.game = Pause()

    def _must_be_heard(self, remark: Remark, before: State) -> bool:
        """Advice about what is only pending is given again in any case."""
        given = remark.act is Act.ADVICE and remark.about in before.advised
        return remark.act is Act.ALARM or (given and remark.about in self._model.alerting)

    def _drop_replaced(self, unheard: tuple[Claim, ...]) -> None:
        stored = {claim.about for claim in self.state.latest}.difference(self._model.collections)
        stale = {id(claim) for claim in unheard if claim.about in stored}
        self.state.echo = [claim for claim in self.state.echo if id(claim) not in stale]

    def _as_question(self, reading: Reading) -> Reading:
        model, state = self._model, self.state
        assert model.plan.questions
        if is_further_question(model, state, reading) and (cycle := model.plan.cycle_on(model.plan.questions.more)):
            start_round(model, state, cycle)
        return completed(model, state, reading, self.response)

    def admit(self, claims: list[Claim], alarms: tuple[str, ...] = ()) -> None:
        """The caller has signed in. Going back and starting again now reach no further than this."""
        self.turn += 1
        self.state, self.response = self._opening.next(), Response(accepted=True)
        for claim in claims:
            self.state.record.add(claim)
        self._select(alarms)
        self._opening, self._failures = self.state, 0
        self._history.clear()

    def turn_away(self, locked: bool, alarms: tuple[str, ...] = ()) -> None:
        self.turn += 1
        self.state, self.response = self.state.next(), Response()
        self._stalls[Act.WRONG_PIN] += 1
        if locked or self._stalls[Act.WRONG_PIN] >= MAX_FAILURES:
            self._stop(Act.LOCKED_OUT)
        else:
            self.response.remark(Act.WRONG_PIN)
        self._select(alarms)

    def happen(self, event: str) -> None:
        """It is no reply of the user's, so going back and starting again do not undo it."""
        claim = Claim(self._model.key(event), True)
        self._opening = _having(self._opening, claim)
        self._history = deque((_having(earlier, claim) for earlier in self._history), MAX_UNDO)
        self.state, self.response = _having(self.state, claim), Response()
        self._select()

    def resume(self, before: State, understood: bool) -> None:
        """The state has been set to a stored turn's, whatever was made of the reply that followed `before`."""
        changed = self.state.record.differs_from(before.record) and not isinstance(before.game, Confirm)
        if changed and not (self._history and self._history[-1] is before):
            self._history.append(before)
        self.response, self._failures, self._given_up = Response(understood=understood), 0, 0
        self._select()

    def _fail(self, reading: Reading) -> None:
        self._failures += 1
        self.response.understood = False
        if is_about_details(self._model, self.state.game):
            self._failures = 0
            note_asked(self._model, self.state)
        elif isinstance(self.state.game, AskSeveral) and not self.state.game.is_of_findings:
            self._ask_singly(self.state.game)
        if self._failures < MAX_FAILURES:
            unheard = Act.NOT_HEARD if reading.silent else Act.NOT_ASSERTED if reading.aside else Act.NOT_UNDERSTOOD
            self.response.remark(Act.NOT_TOLERATED if reading.beyond_tolerance else unheard)
            if self._failures > 1:
                self.response.remark(Act.HINT)
            elif not reading.silent:
                self.response.remark(Act.OPTIONS)

    def _ask_singly(self, game: AskSeveral) -> None:
        """Plainer questions follow one that asked too much at once, and the user has their tries at those."""
        self._failures, self.state.is_opened = 0, True
        self.state.singly |= set(game.items if game.form is Form.VALUES else ())

    def _stalled(self, before: State) -> bool:
        """Stalls are counted outside the state, so that going back and starting again cannot reset them."""
        game = before.game
        if self.state.reviewed and not before.reviewed:
            return False
        question: Hashable = tuple(claim.about for claim in game.claims) if isinstance(game, Confirm) else game
        question = (game.member, game.described) if isinstance(game, Identify) else question
        self._stalls[question] += 1
        return self._stalls[question] > MAX_STALLS

    def _give_up(self, before: State) -> None:
        self._failures = 0
        self._given_up += 1
        self.state = before.next()
        if not isinstance(before.game, Review | Amend):
            self.response.given_up = items_of(self._model, before)
        self._leave_question("")
        if self.state.stopped or self._given_up >= MAX_GIVEN_UP or isinstance(before.game, Review | Amend):
            self._stop(Act.ABANDONED)
        else:
            asked = before.game.item if isinstance(before.game, Ask) else ""
            self.response.remark(Act.GAVE_UP, "" if asked in self._model.collections else asked)
            self._history.append(before)

    def _leave_question(self, words: str) -> None:
        state = self.state
        if state.record.awaits_pin:
            state.stopped = True
        elif isinstance(state.game, Ask) and state.game.item in self._model.collections:
            source = Claim(state.game.item, None, turn=self.turn, words=words)
            state.record.add(leave_unknown(self._model, state, state.game, source))
        elif isinstance(state.game, Ask) and state.game.item not in state.record.facts:
            state.record.add(Claim(self._model.key(state.game.item), None, turn=self.turn, words=words))
        elif isinstance(state.game, AskSeveral) and state.game.form is Form.EVERYTHING:
            state.is_opened = True
        elif isinstance(state.game, AskSeveral):
            if is_about_details(self._model, state.game):
                note_asked(self._model, state, for_good=True)
            for name in (name for name in state.game.items if name not in state.record.facts):
                state.record.add(Claim(self._model.key(name), None, turn=self.turn, words=words))
        elif isinstance(state.game, Review):
            state.reviewed = True
        if state.game in state.agenda:
            state.agenda.remove(state.game)

    def _grant(self, reading: Reading, before: State) -> None:
        response, request = self.response, reading.request
        response.rules.append(f"grant_{request}")
        if request in _REMARKS:
            response.remark(_REMARKS[request], reading.named[0] if reading.named else "")
        elif request is Request.SKIP:
            self._leave_question(reading.text)
            response.accepted = True
            if not isinstance(before.game, Confirm):
                self._history.append(before)
        elif request is Request.RESUME:
            self.pausing, response.accepted = (), True
        elif request is Request.STOP:
            self._stop(Act.STOPPED)
        elif request is Request.RESTART:
            self._history.append(before)
            self.state = self._opening.next()
            response.remark(Act.RESTARTED)
        elif request in (Request.BACK, Request.OBJECT):
            response.remark(Act.WENT_BACK if self._history else Act.AT_START)
            self.state = self._history.pop().next() if self._history else self.state

    def _stop(self, act: Act) -> None:
        self.state.stopped = True
        self.state.disputed |= taken_back(self._model, self.state)
        self.state.agenda.clear()
        self.response.remark(act)

    @property
    def done(self) -> bool:
        return isinstance(self.state.game, Close)


def _having(state: State, claim: Claim) -> State:
    state = state.next()
    state.record.add(claim)
    return state


def _tells(reading: Reading) -> bool:
    """Whether there is more to a reply without claims than a request."""
    tells = reading.updates or reading.ambiguities or _points(reading)
    return bool(reading and (tells or not reading.request or (reading.answer and reading.request in _BESIDE_AN_ANSWER)))


def _points(reading: Reading) -> bool:
    """Whether an objection says what is wrong, and so needs no going back."""
    return reading.request is Request.OBJECT and bool(reading.claims or reading.named)


def _newly_opened(state: State, before: State) -> bool:
    return len(state.agenda) > len(before.agenda)
