"""Replies that go back to an earlier answer, though a new question has been asked: "no, not 80", "my mistake, yes"."""

from dataclasses import replace

from ontovox.language.bind.accounting import Account
from ontovox.language.bind.statement import Context, Statement, put_in_doubt
from ontovox.language.doubts import Doubt
from ontovox.language.phrases import QUIET, phrase_at
from ontovox.language.utterance import NUMBER
from ontovox.meaning import Move, Request

_IN_AN_OBJECTION = QUIET.union(
    ["no", "nope", "not", "fix", "it", "it_is", "verb", "in", "about", "the", "item", "unit"], [NUMBER]
)


def take_no_as_correction(context: Context, statements: list[Statement]) -> None:
    """After "OK, age 54", the no of "no, 45" is to the echo, and not to the question that followed it."""
    previous, model = context.expectation.echoed, context.model
    if not statements or not statements[0].answers or context.expectation.move is Move.CONFIRM:
        return
    answer = statements[0]
    backward = [at for at, phrase in enumerate(context.phrases) if phrase.kind == "fix" and phrase.value == "meant"]
    if backward and previous and all(s.answers for s in statements) and statements[-1].at > backward[0] - 3:
        if len(statements) == 1 or context.kinds[0] == "no":
            earlier = [claim for claim in previous if claim.about in model.ontology]
            statements[:] = [replace(statements[-1], about=c.about, doubts={Doubt.CORRECTED}) for c in earlier[:1]]
        return
    if answer.value is not False or len(statements) < 2 or statements[1].clause.opener in ("and", "but"):
        return
    new = statements[1]
    touched = model.items_touched(new.about, new.value) if new.about else ()
    contradicted = (old for old in previous if old.value != new.value)
    if any(old.about == new.about or model.name_of(old.about) in touched for old in contradicted):
        context.utterance.corrections.append(statements.pop(0).at)
    elif context.asked and new.clause.opener != "stop":
        # After "OK, a rash", "no, a bruise" may name what was meant.
        renames = new.value is True and new.clause.only_names and any(old.value is True for old in previous)
        if renames or new.about in model.items:
            answer.doubt(Doubt.CORRECTED)


class Afterthoughts:
    def __init__(self, context: Context, reply: Account) -> None:
        self._context = context
        self._model = context.model
        self._expectation = context.expectation
        self._echoed = context.expectation.echoed
        self._reply = reply
        self._phrases = context.phrases

    def objection(self, statements: list[Statement]) -> list[str] | None:
        replaced, answers = self._replaced(statements), self._reply.answers
        if self._expectation.move is not Move.ASK or not self._echoed:
            return replaced
        if disowning := [
            id(c) for c in self._context.clauses if c.unknown and any(map(self._points_to_last, range(c.start, c.end)))
        ]:
            statements[:] = [statement for statement in statements if id(statement.clause) not in disowning]
            return [claim.about for claim in self._echoed]
        if answers and answers[0].value is False and (objected := self._objected_to()) is not None:
            statements.clear()
            return objected
        if answers and (self._may_agree(statements) if answers[0].value else self._may_disown()):
            put_in_doubt(answers, Doubt.WHICH)
        if answers and not self._reply.says_more:
            self._follow_marker(statements)
        return replaced

    def _replaced(self, statements: list[Statement]) -> list[str] | None:
        """ "I meant a wrist pain" disowns the one other kind of pain on record."""
        model, ontology = self._model, self._model.ontology
        fixes = (phrase for phrase in self._phrases if phrase.kind == "fix")
        if not any(fix.value == "meant" or "replacing" in fix.classes for fix in fixes):
            return None
        new = {s.about for s in statements if s.value is True and not s.answers and s.about in ontology}
        parents = set(ontology.parents(*new)) if len(new) == 1 else set()
        present = (model.concept_of[name] for name in model.concept_of if self._expectation.answered.get(name))
        akin = [old for old in present if old not in new and not parents.isdisjoint(ontology.parents(old))]
        return akin if len(akin) == 1 else None

    def _points_to_last(self, at: int) -> bool:
        phrase = self._phrases[at]
        return phrase[:2] == ("fix", "meant") or (
            "previous" in phrase.classes and "answer_noun" in phrase_at(self._phrases, at + 1).classes
        )

    def _disputed_numbers(self) -> list[str]:
        items, reply = self._model.items, self._reply
        numbers = [items[c.about] for c in self._context.echoed_numbers]
        named = {phrase.value for _, phrase, _ in reply.rest if phrase.kind == "item" and "not" in reply.kinds}
        restates = any(reply.may_restate(phrase, numbers) for _, phrase, _ in reply.rest)
        return [] if reply.says_more else [item.name for item in numbers if restates or item.name in named]

    def _objected_to(self) -> list[str] | None:
        """ "No, that's wrong", "no, not 80", "no, pounds"."""
        objects = any(clause.request is Request.OBJECT for clause in self._context.clauses)
        if objects and not self._reply.says_more and self._reply.kinds <= QUIET | {"no", "nope", "fix", "wrong"}:
            return []
        is_plain = all(phrase.kind in _IN_AN_OBJECTION for phrase in self._phrases)
        return (is_plain and self._disputed_numbers()) or None

    def _may_agree(self, statements: list[Statement]) -> bool:
        """ "That's right", "yes, I know" and "yes, a rash" may be said of the echo or of advice."""
        if self._reply.kinds <= QUIET | {"yes", "describing"} and not self._reply.says_more:
            return self._context.has("agreeing")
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
        if opening.value == "mild" or "apology" in opening.classes:
            # "Sorry, no" and "actually, yes" may as well answer this question as correct the last.
            put_in_doubt(statements, Doubt.CORRECTED)
        else:
            statements[:] = [replace(answer, about=contrary[0].about, doubts={Doubt.CORRECTED})]
