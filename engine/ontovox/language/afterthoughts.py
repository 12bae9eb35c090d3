"""Replies that go back to an earlier answer, though a new question has been asked: "no, not 80", "my mistake, yes"."""

from dataclasses import replace
from itertools import pairwise

from ontovox.language import doubts
from ontovox.language.leftovers import Leftovers
from ontovox.language.lexicon.english import word_class
from ontovox.language.phrases import QUIET
from ontovox.language.statement import Statement, put_in_doubt
from ontovox.language.utterance import NUMBER, Phrase
from ontovox.linking import DomainModel
from ontovox.meaning import Expectation, Move, Request

_IN_AN_OBJECTION = QUIET.union(
    ["no", "nope", "not", "fix", "it", "it_is", "verb", "in", "about", "the", "item", "unit"], [NUMBER]
)


class Afterthoughts:
    def __init__(self, model: DomainModel, expectation: Expectation, reply: Leftovers) -> None:
        self._model = model
        self._expectation = expectation
        self._echoed = expectation.echoed
        self._reply = reply
        self._phrases = reply.scan.phrases

    def objection(self, statements: list[Statement]) -> list[str] | None:
        """The answers that the reply calls wrong without giving the right one; if it names none, it means the last.

        Bare answers that may not be to the question are put in doubt, redirected or dropped from the statements.
        """
        replaced, answers = self._replaced(statements), self._reply.answers
        if self._expectation.move is not Move.ASK or not self._echoed:
            return replaced
        if disowning := [id(c) for phrase, c in self._reply.placed if c.unknown and self._points_to_last(phrase)]:
            statements[:] = [statement for statement in statements if id(statement.clause) not in disowning]
            return [claim.about for claim in self._echoed]
        if answers and answers[0].value is False and (objected := self._objected_to()) is not None:
            statements.clear()
            return objected
        if answers and (self._may_agree(statements) if answers[0].value else self._may_disown()):
            put_in_doubt(answers, doubts.WHICH)
        if answers and not self._reply.says_more:
            self._follow_marker(statements)
        return replaced

    def _replaced(self, statements: list[Statement]) -> list[str] | None:
        """ "I meant a wrist pain" disowns the one other kind of pain on record."""
        model, ontology, word = self._model, self._model.ontology, self._reply.word
        fixes = (phrase for phrase in self._phrases if phrase.kind == "fix")
        if not any(fix.value == "meant" or word(fix) in word_class("replacing") for fix in fixes):
            return None
        new = {s.about for s in statements if s.value is True and not s.answers and s.about in ontology}
        parents = set(ontology.parents(*new)) if len(new) == 1 else set()
        present = (model.concept_of[name] for name in model.concept_of if self._expectation.answered.get(name))
        akin = [old for old in present if old not in new and not parents.isdisjoint(ontology.parents(old))]
        return akin if len(akin) == 1 else None

    def _points_to_last(self, phrase: Phrase) -> bool:
        pairs = pairwise(self._reply.scan.words[phrase.start : phrase.end + 1])
        return any(one in word_class("previous") and other in word_class("answer_noun") for one, other in pairs)

    def _disputed_numbers(self) -> list[str]:
        items, reply = self._model.items, self._reply
        numbers = [items[c.about] for c in self._echoed if c.about in items and items[c.about].is_numeric]
        named = {phrase.value for phrase, _ in reply.rest if phrase.kind == "item" and "not" in reply.kinds}
        restates = any(reply.may_restate(phrase, numbers) for phrase, _ in reply.rest)
        return [] if reply.says_more else [item.name for item in numbers if restates or item.name in named]

    def _objected_to(self) -> list[str] | None:
        """ "No, that's wrong", "no, not 80", "no, pounds"."""
        objects = any(clause.request is Request.OBJECT for clause in self._reply.scan.clauses)
        if objects and not self._reply.says_more and self._reply.kinds <= QUIET | {"no", "nope", "fix", "wrong"}:
            return []
        is_plain = all(phrase.kind in _IN_AN_OBJECTION for phrase in self._phrases)
        return (is_plain and self._disputed_numbers()) or None

    def _may_agree(self, statements: list[Statement]) -> bool:
        """ "That's right", "yes, I know" and "yes, a rash" may be said of the echo or of advice."""
        if self._reply.kinds <= QUIET | {"yes", "describing"} and not self._reply.says_more:
            return not word_class("agreeing").isdisjoint(self._reply.scan.words)
        named = (s for s in statements if s.value is True and s.clause.only_names and s.clause.opener in ("", "comma"))
        present, ontology = [claim.about for claim in self._echoed if claim.value is True], self._model.ontology
        return any(s.about in ontology and ontology.is_a(concept, s.about) for s in named for concept in present)

    def _may_disown(self) -> bool:
        """After a yes: "wait, no", "no, I meant…", "no, it's in the wrist", "no, that was my mum"."""
        kinds = self._reply.kinds
        moves = not kinds.isdisjoint({"it", "it_is"}) and not kinds.isdisjoint({"place", "person"})
        moves &= kinds.isdisjoint({"normal", "but", "and"})
        marked = self._phrases[0].value == "wait" or any(phrase[:2] == ("fix", "meant") for phrase in self._phrases)
        return ((moves or marked) and any(c.value is True for c in self._echoed)) or bool(self._disputed_numbers())

    def _follow_marker(self, statements: list[Statement]) -> None:
        answer = self._reply.answers[-1]
        opening = next((phrase for phrase in self._phrases if phrase.kind not in QUIET), self._phrases[0])
        contrary = [c for c in self._echoed if isinstance(c.value, bool) and answer.value is (not c.value)]
        if opening.kind != "fix" or not contrary or answer.about == contrary[0].about:
            return
        if opening.value == "mild" or self._reply.word(opening) in word_class("apology"):
            # "Sorry, no" and "actually, yes" may as well answer this question as correct the last.
            put_in_doubt(statements, doubts.CORRECTED)
        else:
            statements[:] = [replace(answer, about=contrary[0].about, doubt=doubts.CORRECTED)]
