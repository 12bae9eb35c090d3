"""What else a reply says beside a bare yes or no, when nothing could be recorded of it: "yes, but it was 95"."""

from bisect import bisect
from dataclasses import replace
from functools import cached_property
from itertools import pairwise

from ontovox.grammar.matcher import Phrase
from ontovox.language import doubts
from ontovox.language.clause import Clause
from ontovox.language.english import word_class
from ontovox.language.numerals import NUMBER
from ontovox.language.scanning.scan import Scan
from ontovox.language.statement import Statement
from ontovox.language.vocabulary import Vocabulary
from ontovox.linking import DomainModel
from ontovox.meaning import Expectation, Move

_RESERVING = frozenset({"but", "or", "query", "wh", "if", "unknown", "wrong", "item"})
_QUIET = frozenset({"filler", "comma", "stop", "colon"})
_IN_AN_OBJECTION = _QUIET | {"no", "nope", "not", "fix", "it", "it_is", "verb", "in", "about", "unit", NUMBER}


class Reservations:
    def __init__(self, model: DomainModel, vocabulary: Vocabulary, expectation: Expectation, scan: Scan) -> None:
        self._model = model
        self._vocabulary = vocabulary
        self._expectation = expectation
        self._scan = scan
        self.objected: list[str] = []
        """What the last reply stored, and this one says is wrong without saying what is right."""

    def weigh(self, statements: list[Statement]) -> None:
        """Doubts, redirects or drops the bare answers among the statements."""
        answers = [statement for statement in statements if statement.answers]
        telling = {id(statement.clause) for statement in statements if not statement.answers}
        told = {("item", statement.about) for statement in statements}
        rest = [(p, clause) for p, clause in self._with_clauses if id(clause) not in telling and p[:2] not in told]
        if self._expectation.move in (Move.CONFIRM, Move.REVIEW):
            if answers and answers[0].value is True and any(self._reserves(*pair, bool(telling)) for pair in rest):
                self._withhold_assent(answers)
            if answers and answers[0].value is True and self._expectation.move is Move.REVIEW:
                self._doubt_unnamed_numbers(statements)
        elif self._expectation.move is Move.ASK:
            if self._expectation.echoed:
                self._refer_to_the_echo(statements, answers, [phrase for phrase, _ in rest])
            if not telling and any(p.kind == "but" and self._word(p) in word_class("excepting") for p, _ in rest):
                _doubt(answers, doubts.PARTIAL)

    @cached_property
    def _with_clauses(self) -> list[tuple[Phrase, Clause]]:
        clauses = self._scan.clauses
        starts = [clause.at for clause in clauses]
        return [(phrase, clauses[max(bisect(starts, at) - 1, 0)]) for at, phrase in enumerate(self._scan.phrases)]

    def _word(self, phrase: Phrase) -> str:
        return self._scan.words[phrase.start]

    def _reserves(self, phrase: Phrase, clause: Clause, says_more: bool) -> bool:
        measures = [name for name in self._expectation.items if name in self._vocabulary.measures]
        if phrase.kind == NUMBER:
            return not phrase.value.unit or self._may_restate(phrase, measures)
        if phrase.kind == "filler":
            return phrase.value == "partly" or (bool(measures) and phrase.value in ("earlier", "calendar"))
        if phrase.kind == "but":
            return not says_more
        return phrase.kind in _RESERVING or clause.inert == "question"

    def _withhold_assent(self, answers: list[Statement]) -> None:
        """After such a yes to the read-back, the user is asked what to change."""
        if self._expectation.move is Move.REVIEW:
            for answer in answers:
                answer.value, answer.doubt = False, ""
        else:
            _doubt(answers, doubts.HEDGED)

    def _doubt_unnamed_numbers(self, statements: list[Statement]) -> None:
        """The number in "yes, all 16 are right" corrects nothing."""
        if {"but", "fix", "item", "who", "who_is"}.isdisjoint(phrase.kind for phrase in self._scan.phrases):
            _doubt([s for s in statements if self._scan.phrases[s.at].kind == NUMBER], doubts.WHICH)

    def _refer_to_the_echo(self, statements: list[Statement], answers: list[Statement], rest: list[Phrase]) -> None:
        echoed, phrases = self._expectation.echoed, self._scan.phrases
        if disowning := [clause for phrase, clause in self._with_clauses if self._disowns_last(phrase, clause)]:
            self.objected = [claim.about for claim in echoed]
            statements[:] = [s for s in statements if all(s.clause is not clause for clause in disowning)]
            return
        if len(answers) < len(statements) or not answers:
            return
        numbers = [c.about for c in echoed if (item := self._model.items.get(c.about)) and item.is_numeric]
        if answers[0].value is False and any(self._may_restate(phrase, numbers) for phrase in rest):
            if all(phrase.kind in _IN_AN_OBJECTION for phrase in phrases):
                self.objected, statements[:] = numbers, []
            else:
                _doubt(answers, doubts.CORRECTED)
            return
        opening = next(phrase for phrase in phrases if phrase.kind not in _QUIET)
        contrary = [c for c in echoed if isinstance(c.value, bool) and answers[-1].value is (not c.value)]
        if opening.kind == "fix" and contrary and answers[-1].about != contrary[0].about:
            if opening.value == "mild" or self._word(opening) in word_class("apology"):
                # "Sorry, no" and "actually, yes" answer this question about as often as they correct the last.
                _doubt(answers, doubts.CORRECTED)
            else:
                statements[:] = [replace(answers[-1], about=contrary[0].about, doubt=doubts.CORRECTED)]

    def _disowns_last(self, phrase: Phrase, clause: Clause) -> bool:
        """ "I'm not sure about the last one"."""
        words = self._scan.words[phrase.start : phrase.end + 1]
        points = any(
            one in word_class("previous") and other in word_class("answer_noun") for one, other in pairwise(words)
        )
        return points and clause.unknown

    def _may_restate(self, phrase: Phrase, numbers: list[str]) -> bool:
        unit = phrase.value.unit if phrase.kind == NUMBER else phrase.value if phrase.kind == "unit" else None
        items = (self._model.items[name] for name in numbers if unit is not None)
        return any(not unit or self._vocabulary.in_unit_of(item, 1, unit) is not None for item in items)


def _doubt(statements: list[Statement], reason: str) -> None:
    for statement in statements:
        statement.doubt = statement.doubt or (reason if statement.value is not None else "")
