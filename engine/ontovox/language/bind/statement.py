"""What the binders of items share: the reply in its context, and the statements that they make of it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from operator import attrgetter

from ontovox.doubts import Doubt
from ontovox.language.phrases import kinds_of
from ontovox.language.senses import Senses
from ontovox.language.utterance import Clause, Group, Utterance
from ontovox.language.weigh import Policy, Verdict, weigh
from ontovox.linking import DomainModel
from ontovox.meaning import Answer, Expectation, Value

_POLICY = attrgetter("policy")
NO_CONCEPT = ""
"""What a bare answer is about when the question has no concept to record it under."""
ANSWER_VALUES = {Answer.YES: True, Answer.NO: False, Answer.UNKNOWN: None}
THE_SUBJECT = ("third", "patient")
"""The subjects of a clause that are the person whom the interview is about, if that is not the speaker."""


@dataclass(slots=True, eq=False)
class Statement:
    """What one part of a reply asserts, before the parts are reconciled into claims."""

    about: str
    value: Value
    at: int
    clause: Clause
    policy: Policy
    doubts: set[Doubt] = field(default_factory=set)
    rivals: tuple[str, ...] = ()
    """The concepts that its words may mean, if they do not settle on one."""
    unit_unsaid: bool = False
    is_narrowed: bool = False
    """Whether it denies only what is large, new or the like."""
    groups: Sequence[Group] = ()
    """Those that it was made from, if it is a finding."""

    @property
    def answers(self) -> bool:
        """Whether it is a bare answer to the question, and names nothing itself."""
        return self.policy is Policy.ANSWER

    @property
    def is_sure(self) -> bool:
        return weigh(self.policy, self.doubts)[0] is Verdict.STORE

    def doubt(self, *reasons: str) -> "Statement":
        for reason in reasons:
            if reason:
                self.doubts.add(Doubt(reason))
        return self


def has_answer(statements: Iterable[Statement]) -> bool:
    return Policy.ANSWER in map(_POLICY, statements)


def put_in_doubt(statements: Iterable[Statement], reason: str) -> None:
    """ "Don't know" is never in doubt."""
    for statement in statements:
        if statement.value is not None:
            statement.doubt(reason)


class Context:
    """A parsed reply, and the question that it follows."""

    def __init__(self, model: DomainModel, senses: Senses, expectation: Expectation, utterance: Utterance) -> None:
        self.model, self.senses, self.expectation, self.utterance = model, senses, expectation, utterance
        self.phrases, self.clauses = utterance.phrases, utterance.clauses
        self.kinds = list(kinds_of(utterance.phrases))
        self.asked = model.items.get(expectation.asked)
        self.awaits_yes_or_no = expectation.several or bool(self.asked and (expectation.concept or self.asked.members))
        self.topic = expectation.concept
        """The finding under discussion."""

    def has(self, word_class: str) -> bool:
        return any(word_class in phrase.classes for phrase in self.phrases)

    def settles_question(self, statement: Statement) -> bool:
        if statement.answers or not self.asked:
            return statement.answers
        return self.asked.name in self.model.items_touched(statement.about, statement.value)

    def question_has(self, trait: str) -> bool:
        return self.asked is not None and trait in self.senses.traits(self.asked)

    def admits(self, about: str) -> bool:
        """Whether the tolerance lets the reply speak of an item or a concept."""
        model, expectation = self.model, self.expectation
        if model.unspoken and model.name_of(about) in model.unspoken:
            return model.name_of(about) in expectation.items
        return expectation.tolerance >= 3 or self._is_in_play(about)

    def _is_in_play(self, about: str) -> bool:
        model, expectation = self.model, self.expectation
        if any(about in choice.concepts.values() for choice in model.choices.values()):
            return True
        if any(claim.about == about for claim in expectation.echoed):
            return True
        items = model.items_at(about) or ([about] if about in model.items else [])
        if expectation.in_play is None:
            return bool(items)
        corrects = bool(self.utterance.corrections)
        return any(item in expectation.items or (corrects and item in expectation.answered) for item in items)
