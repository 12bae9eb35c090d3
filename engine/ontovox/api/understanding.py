"""Reads a reply as part of one dialogue: after its prompt, amid its alarms, and by its reader."""

from collections.abc import Callable
from functools import cache, partial
from typing import TYPE_CHECKING, NamedTuple

from ontovox.api.events import Reply
from ontovox.api.overhearing import with_alarms
from ontovox.api.readings import read_by
from ontovox.dialogue.games import Confirm, Pause, Review
from ontovox.dialogue.manager import Manager
from ontovox.linking import DomainModel
from ontovox.meaning import HANDOVER, Answer, Expectation, Move, Overheard, Reader, Reading, Request
from ontovox.prompts.wording import Prompt

if TYPE_CHECKING:
    from ontovox.language import PatternReader


class Understood(NamedTuple):
    reading: Reading
    unread: Callable[[], list[str]] | None = None
    """Gives the words that the reading leaves, if there may be any."""

    def with_all_unread(self) -> "Understood":
        return Understood(self.reading, None if self.reading.silent else [self.reading.text.strip()].copy)


class Understanding:
    def __init__(
        self,
        model: DomainModel,
        patterns: Callable[[], "PatternReader"],
        manager: Manager,
        strict: bool,
        reader: Reader | None,
    ) -> None:
        self._model, self._manager, self._strict = model, manager, strict
        self.patterns = patterns
        self.reader = reader
        """What reads the replies, if not the patterns."""

    def read(self, said: Reply, expectation: Expectation, may_hold_pin: bool = False) -> Reading:
        read = self._reading_of(expectation, None if may_hold_pin else self.reader)
        return read(said) if isinstance(said, str) else self.patterns().hear(said, expectation, read)

    def _reading_of(self, expectation: Expectation, reader: Reader | None) -> Callable[[str], Reading]:
        if reader:
            return partial(read_by, reader, self._model, self._manager.state, expectation=expectation)
        return lambda text: self.patterns().read(text, expectation, self._strict)

    def of_reply(self, said: Reply, expectation: Expectation, overheard: Overheard) -> Understood:
        reading, is_paused = self.read(said, expectation), isinstance(self._manager.state.game, Pause)
        words = reading.text
        if overheard.alarms:
            reading = with_alarms(self._model, said, reading, overheard, partial(self.read, expectation=expectation))
            words = overheard.rest
        elif reading.request is Request.HANDOVER:
            reading.alarms = (HANDOVER,)
        elif is_paused and self.patterns().lookout.asks_to_resume(words):
            reading.request, reading.answer, words = Request.RESUME, None, ""
        elif is_paused and not (reading.claims or reading.updates or reading.request or reading.silent):
            reading.alarms = self._manager.pausing
        if not ((reading.confidence < 1 or not reading or overheard.alarms) and words.strip()):
            return Understood(reading)
        read = self._reading_of(expectation, self.reader)
        unread = partial(self.patterns().unread, reading.text, expectation, read, words)
        # Only the patterns are sure to read the same way later.
        return Understood(reading, unread().copy if self.reader else cache(unread))

    def of_interruption(
        self, said: Reply, expectation: Expectation, overheard: Overheard, prompt: Prompt, heard: int
    ) -> Understood:
        """A reply that interrupts can only be about what had been said by then."""
        model, state = self._model, self._manager.state
        before_question = heard <= prompt.question_start and bool(state.echo)
        if before_question:
            echoed = (model.name_of(claim.about) for claim in state.echo)
            expectation = Expectation(
                Move.CONFIRM, expectation.tolerance, tuple(filter(model.items.__contains__, echoed))
            )
        understood = self.of_reply(said, expectation, overheard)
        reading = understood.reading
        if before_question and reading.answer:
            objects = reading.answer is Answer.NO
            reading.answer, reading.request = None, Request.OBJECT if objects else Request.REPEAT
            reading.claims = [claim._replace(corrects=objects) for claim in reading.claims]
        elif heard < prompt.echo_end and isinstance(state.game, Confirm | Review) and reading.answer is Answer.YES:
            # Nobody can vouch for what they did not hear.
            reading.answer, reading.request = None, Request.REPEAT
        return understood

    def of_reply_to_lost_question(self, said: Reply, expectation: Expectation, overheard: Overheard) -> Understood:
        """Where it cannot be told what a stored turn asked, only what needs no question is taken."""
        neutral = expectation._replace(move=Move.CONFIRM, items=(), concept=None, path=None, held=None, echoed=())
        understood = self.of_reply(said, neutral, overheard)
        understood.reading.answer = None
        return understood if understood.reading else understood.with_all_unread()
