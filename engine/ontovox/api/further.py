"""Consults further readers in turn, and outlasts any that fails."""

import logging
import traceback
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future
from contextvars import copy_context
from dataclasses import replace
from threading import Thread
from typing import TYPE_CHECKING

from ontovox.api.codec import decoded, encoded
from ontovox.api.readings import reading_from
from ontovox.errors import OntovoxError, located
from ontovox.linking import DomainModel
from ontovox.meaning import Claim, Expectation, Reader, Reading
from ontovox.plan.members import plain
from ontovox.readers import Maker, Setting, open_reader

if TYPE_CHECKING:
    from ontovox.language import PatternReader

TIME_LIMIT = 2.0
"""In seconds, for a reader with no `time_limit` of its own."""
MOST_OVERDUE = 4
"""A reader that is still busy with this many replies whose time ran out is given no more."""
MOST_REPORTS = 100
_log = logging.getLogger("ontovox.readers")


class FurtherReader:
    """One reader, as all of a domain's dialogues share it."""

    def __init__(self, name: str, reader: Reader) -> None:
        self.name, self.reader = name, reader
        self._overdue: list[Future[Reading]] = []
        self._reported: set[tuple[str, str]] = set()

    def read(self, text: str, expectation: Expectation) -> Reading:
        """A copy of its claims and alarms, of the right types. It is empty if the reader fails."""
        self._overdue = [answer for answer in self._overdue if not answer.done()]
        if len(self._overdue) >= MOST_OVERDUE:
            return Reading()
        answer: Future[Reading] = Future()
        Thread(target=copy_context().run, args=(self._answer, answer, text, expectation), daemon=True).start()
        limit = getattr(self.reader, "time_limit", TIME_LIMIT)
        try:
            error = answer.exception(limit)
        except TimeoutError:
            self._overdue.append(answer)
            self.report(f"took more than {limit:g} seconds")
            return Reading()
        if error:
            self.report(f"failed with {type(error).__name__}", _cause(error))
        return Reading() if error else answer.result()

    def _answer(self, answer: Future[Reading], text: str, expectation: Expectation) -> None:
        try:
            reading = reading_from(self.reader, text, expectation)
            claims = [Claim(c.about, c.value, c.subject, words=c.words) for c in reading.claims]
            for claim in claims:
                decoded([claim.about, claim.words], list[str], "what a claim is about, or its words,")
            alarms = decoded(encoded(reading.alarms, tuple[str, ...]), tuple[str, ...], "the reading's alarms")
            answer.set_result(Reading(claims, alarms=alarms))
        except Exception as error:
            answer.set_exception(error)

    def report(self, fault: str, cause: str = "") -> None:
        """Each kind of fault is logged once."""
        if (fault, cause) not in self._reported and len(self._reported) < MOST_REPORTS:
            self._reported.add((fault, cause))
            _log.warning("the reader %r %s%s; the patterns' reading stands", self.name, fault, cause and f" ({cause})")


def _cause(error: BaseException) -> str:
    """Other errors may quote the reply, so only their place is given."""
    if isinstance(error, OntovoxError | OSError):
        return str(error)
    frame = traceback.extract_tb(error.__traceback__)[-1]
    return f"{frame.filename}:{frame.lineno}"


def open_readers(
    given: Iterable[str | Reader | Maker] | None, model: DomainModel, patterns: Callable[[], "PatternReader"]
) -> tuple[FurtherReader, ...]:
    """Those that a program gives, or else the plan's."""
    opened: dict[str, FurtherReader] = {}
    if given is None:
        for name, place in dict(model.plan.readers).items():
            with located(place):
                opened[name] = FurtherReader(name, open_reader(name, Setting(model, patterns, by_operator=False)))
        return tuple(opened.values())
    if isinstance(given, str) or not isinstance(given, Iterable):
        raise OntovoxError(f"readers must be a list, such as ['similar'], not {given!r:.80}")
    own = []
    for reader in given:
        if isinstance(reader, Maker):
            reader = reader.create(Setting(model, patterns, by_operator=True))
        if isinstance(reader, str):
            if reader not in opened:
                opened[reader] = FurtherReader(reader, open_reader(reader, Setting(model, patterns, by_operator=True)))
                own.append(opened[reader])
        elif callable(getattr(reader, "read", None)) and not isinstance(reader, type):
            own.append(FurtherReader(str(getattr(reader, "name", type(reader).__name__)), reader))
        else:
            raise OntovoxError(f"a reader is a name, or an object with read(text, expectation), not {reader!r:.80}")
    return tuple(own)


def consult(
    readers: Sequence[FurtherReader], model: DomainModel, reading: Reading, expectation: Expectation
) -> Reading:
    """Each reader is asked about what the patterns and the readers before it have left."""
    from ontovox.api.vetting import Vetting

    for reader in readers:
        if reading.unread and not reading.alarms:
            found = reader.read(reading.text, _shown(model, expectation, reading.unread))
            vetting = Vetting(model, reader.name, replace(reading), expectation)
            for fault in vetting.take(found):
                reader.report(fault)
            reading = vetting.reading
    return reading


def _shown(model: DomainModel, expectation: Expectation, unread: tuple[str, ...]) -> Expectation:
    """A copy, with nothing that says who is calling."""
    return expectation._replace(
        answered={name: plain(value) for name, value in expectation.answered.items() if name not in model.unspoken},
        echoed=tuple(Claim(c.about, plain(c.value)) for c in expectation.echoed if c.about not in model.unspoken),
        members=expectation.members and plain(expectation.members),
        unread=unread,
    )
