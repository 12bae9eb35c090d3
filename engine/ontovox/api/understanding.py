"""Reads a reply as part of one dialogue: after its prompt, amid its alarms, and by its reader."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from ontovox.api.events import Reply
from ontovox.api.further import FurtherReader, consult
from ontovox.api.overhearing import with_alarms
from ontovox.api.readings import read_by
from ontovox.dialogue.games import AskSeveral, Confirm, Form, Game, Pause, Review
from ontovox.dialogue.manager import Manager
from ontovox.linking import DomainModel
from ontovox.meaning import HANDOVER, Answer, Expectation, Move, Overheard, Reader, Reading, Request
from ontovox.prompts.wording import Prompt

if TYPE_CHECKING:
    from ontovox.language import PatternReader


class Understanding:
    def __init__(
        self,
        model: DomainModel,
        patterns: Callable[[], "PatternReader"],
        manager: Manager,
        strict: bool,
        reader: Reader | None,
        further: Sequence[FurtherReader] = (),
        is_tuned: bool = False,
    ) -> None:
        self._is_tuned = is_tuned
        self._model, self._manager, self._strict = model, manager, strict
        self.patterns = patterns
        self.reader = reader
        """What reads the replies, if not the patterns."""
        self.readers = () if strict else further

    def read(self, said: Reply, expectation: Expectation, may_hold_pin: bool = False) -> Reading:
        reader = None if may_hold_pin else self.reader
        if isinstance(said, str):
            reading = self._read_text(reader, expectation, said)
        else:
            reading = self.patterns().hear(said, expectation, partial(self._read_text, reader, expectation))
        is_tuned = self._is_tuned and not may_hold_pin
        return self.patterns().within_scope(reading, expectation, self._strict) if is_tuned else reading

    def _read_text(self, reader: Reader | None, expectation: Expectation, text: str) -> Reading:
        if reader:
            return self._read_by(reader, expectation, text)
        return self.patterns().read(text, expectation, self._strict)

    def _read_by(self, reader: Reader, expectation: Expectation, text: str) -> Reading:
        """If a program's own reader is unsure and does not say what it left, the patterns tell what to ask it about."""
        read = partial(read_by, reader, self._model, self._manager.state, expectation=expectation)
        reading = read(text)
        if not reading.unread and (not reading or reading.confidence < 1):
            usual = self.patterns().read(text, expectation, self._strict)
            if reading:
                reading.unread = tuple(part for part in usual.unread if not read(part))
            elif usual or usual.unread:
                reading.unread = (text.strip(),)
        return reading

    def overhear(self, said: Reply, expectation: Expectation) -> Overheard:
        path = expectation.path
        of_a_member = (self._model.item_at(expectation.collection, path).path,) if path else ()
        return self.patterns().overhear(said, (*of_a_member, *expectation.items))

    def of_reply(self, said: Reply, expectation: Expectation, overheard: Overheard) -> Reading:
        reading, is_paused = self.read(said, expectation), isinstance(self._manager.state.game, Pause)
        if overheard.alarms:
            reading = with_alarms(self._model, said, reading, overheard, partial(self.read, expectation=expectation))
        elif reading.request is Request.HANDOVER:
            reading.alarms = (HANDOVER,)
        elif is_paused and self.patterns().lookout.asks_to_resume(reading.text):
            reading.request, reading.answer, reading.unread = Request.RESUME, None, ()
        elif is_paused and not (reading.claims or reading.updates or reading.request or reading.silent):
            reading.alarms = self._manager.pausing
        elif self.readers:
            reading = self.further(reading, expectation)
        return reading

    def further(self, reading: Reading, expectation: Expectation) -> Reading:
        state = self._manager.state
        if state.record.awaits_pin or isinstance(state.game, Pause):
            return reading
        return consult(self.readers, self._model, reading, expectation)

    def of_interruption(
        self, said: Reply, expectation: Expectation, overheard: Overheard, prompt: Prompt, heard: int
    ) -> Reading:
        """A reply that interrupts can only be about what had been said by then."""
        model, state = self._model, self._manager.state
        before_question = heard <= prompt.question_start and bool(state.echo)
        if before_question:
            echoed = (model.name_of(claim.about) for claim in state.echo)
            expectation = Expectation(
                Move.CONFIRM, expectation.tolerance, tuple(filter(model.items.__contains__, echoed))
            )
        reading = self.of_reply(said, expectation, overheard)
        if before_question and reading.answer:
            objects = reading.answer is Answer.NO
            reading.answer, reading.request = None, Request.OBJECT if objects else Request.REPEAT
            reading.claims = [claim._replace(corrects=objects) for claim in reading.claims]
        elif heard < prompt.echo_end and isinstance(state.game, Confirm | Review) and reading.answer is Answer.YES:
            # Nobody can vouch for what they did not hear.
            reading.answer, reading.request = None, Request.REPEAT
        elif reading.answer is Answer.NO and _cuts_a_list_short(state.game, prompt, heard):
            reading.answer, reading.request = None, None if reading.claims else Request.REPEAT
        return reading

    def of_reply_to_lost_question(self, said: Reply, expectation: Expectation, overheard: Overheard) -> Reading:
        """Where it cannot be told what a stored turn asked, only what needs no question is taken."""
        neutral = expectation._replace(move=Move.CONFIRM, items=(), concept=None, path=None, held=None, echoed=())
        reading = self.of_reply(said, neutral, overheard)
        reading.answer = None
        reading.unread = reading.unread if reading else all_words(reading)
        return reading


def _cuts_a_list_short(game: Game, prompt: Prompt, heard: int) -> bool:
    """A no would then deny findings that were never named."""
    return isinstance(game, AskSeveral) and game.form is Form.ANY and heard < prompt.text.rfind(" ")


def all_words(reading: Reading) -> tuple[str, ...]:
    return () if reading.silent else (reading.text.strip(),)
