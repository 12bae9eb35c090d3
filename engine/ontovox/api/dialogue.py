"""One conversation, turn by turn."""

from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Real
from typing import Any, NamedTuple

from ontovox.api.result import Result
from ontovox.dialogue.games import Confirm, Review
from ontovox.dialogue.manager import Manager
from ontovox.dialogue.provenance import explain_fact
from ontovox.dialogue.selection import expectation_of, items_of, pending_facts
from ontovox.dialogue.wording import Wording
from ontovox.errors import OntovoxError
from ontovox.grammar.tree import Grammar
from ontovox.grammar.writers import write_grammar
from ontovox.language import Hypothesis, Listener
from ontovox.linking import DomainModel
from ontovox.meaning import Answer, Expectation, Facts, Move, Reading, Request
from ontovox.plan.members import plain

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

    def as_json(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.__slots__} | {"about": list(self.about)}


class Exchange(NamedTuple):
    reply: Reply | None
    heard: int | None
    say: str
    event: str = ""


class Dialogue:
    def __init__(
        self, model: DomainModel, listener: Listener, wording: Wording, manager: Manager, tolerance: int, strict: bool
    ) -> None:
        self.model = model
        self._listener = listener
        self.wording = wording
        self.manager = manager
        self.tolerance = tolerance
        self.strict = strict
        self.reading = Reading()
        """What the latest reply was taken to mean."""
        self._present()
        self.log = [Exchange(None, None, self.turn.say)]
        """Every turn so far. Replaying the replies gives the same dialogue."""

    def reply(self, said: Reply, heard: int | None = None) -> Turn:
        """Take typed text, or a recogniser's hypotheses, best first.

        After a barge-in, `heard` is how many characters of the prompt had been spoken.
        """
        if self.turn.done:
            raise OntovoxError("the dialogue is over; start a new one")
        state, prompt = self.manager.state, self._prompt
        cut_off = heard is not None and heard < prompt.echo_end
        before_question = heard is not None and heard <= prompt.question_start and bool(state.echo)
        reading = self.understand(said, self._about_the_echo() if before_question else self.expectation)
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
        self.log.append(Exchange(said, heard, self.turn.say))
        return self.turn

    def trigger(self, event: str) -> Turn:
        """Report that one of the plan's events has happened."""
        if self.turn.done or not self.model.plan.item(event).is_event:
            raise OntovoxError("the dialogue is over" if self.turn.done else f"{event!r} is not an event")
        self.manager.happen(event)
        self._present()
        self.log.append(Exchange(None, None, self.turn.say, event))
        return self.turn

    def understand(self, said: Reply, expectation: Expectation) -> Reading:
        """Read a reply without acting on it."""
        if isinstance(said, str):
            return self._listener.read(_checked_text(said), expectation, self.strict)
        return self._listener.hear(_checked_hypotheses(said), expectation, self.strict)

    def grammar(self, format: str = "jsgf") -> str:
        """This turn's grammar as jsgf, jsgf-plain, srgs-xml or srgs-abnf."""
        return write_grammar(self.grammar_tree, format)

    @property
    def grammar_tree(self) -> Grammar:
        return self._listener.grammar(self.expectation)

    @property
    def result(self) -> Result:
        """What the plan concludes if no more answers come."""
        state = self.manager.state
        progress = self.model.enactor.enact(state.record.facts, final=True)
        return Result.of(state.record.facts, progress, self.wording.advice(progress), state.past_rounds)

    def explain(self, item: str) -> str:
        """Where a fact came from. A member's is named by its path, as in `relatives.0.side`."""
        return explain_fact(self.model, self.wording.phrasing, self.manager.state.record, item)

    def _about_the_echo(self) -> Expectation:
        items = tuple(self.model.name_of(claim.about) for claim in self.manager.state.echo)
        return Expectation(Move.CONFIRM, self.tolerance, tuple(item for item in items if item in self.model.items))

    def _present(self) -> None:
        model, state, response = self.model, self.manager.state, self.manager.response
        about = items_of(model, state)
        self.expectation = expectation_of(model, state, self.tolerance, about)
        self._prompt = self.wording.prompt(state, response, about)
        verdict = state.progress.verdict if self.manager.done else None
        facts, pending = state.record.facts | state.progress.derived, pending_facts(model, state)
        for name in model.lists:
            if name in facts:
                facts[name] = plain(facts[name])
                if facts[name] == [] and getattr(state.record.facts[name], "asking", False):
                    del facts[name]
        self.turn = Turn(
            say=self._prompt.text,
            move=state.game.move.value,
            about=about,
            understood=response.understood,
            facts=facts,
            pending=plain(pending) if pending and model.lists else pending,
            done=self.manager.done,
            outcome=verdict.outcome if verdict else None,
        )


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
        if confidence is not None and not (isinstance(confidence, Real) and 0 <= float(confidence) <= 1):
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
    heard = message.get("heard") if isinstance(message, dict) else None
    if heard is not None and type(heard) is not int:
        raise OntovoxError('"heard" is the number of characters of the prompt that were spoken')
    return reply, heard
