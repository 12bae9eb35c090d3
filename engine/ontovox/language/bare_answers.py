"""Answers that name nothing: "yes", "she doesn't", "a little"."""

from bisect import bisect
from dataclasses import replace
from operator import attrgetter

from ontovox.grammar.tokens import tokenize
from ontovox.language import doubts
from ontovox.language.lexicon.english import word_class
from ontovox.language.statement import Statement, put_in_doubt
from ontovox.language.syntax.scan import BREAKS, Scan
from ontovox.language.utterance import NUMBER, Clause, Phrase
from ontovox.language.values import ValueReader
from ontovox.linking import DomainModel
from ontovox.meaning import Answer, Expectation, Move
from ontovox.plan.conditions import Selection
from ontovox.plan.items import ItemType

NO_CONCEPT = ""
"""What a bare answer is about when the question has no concept to record it under."""
ANSWER_VALUES = {Answer.YES: True, Answer.NO: False, Answer.UNKNOWN: None}
PEOPLE = ("third", "patient")
_OBJECTS = frozenset({"any", "something", "none"})
_PASSED_OVER = BREAKS | {"filler"}
_LIMITING = frozenset({NUMBER, "but", "only"})


def _perceives_nothing_named(kinds: list[str]) -> bool:
    if "seen" not in kinds or not _OBJECTS.isdisjoint(kinds):
        return False
    following = (kind for kind in kinds[kinds.index("seen") + 1 :] if kind not in _PASSED_OVER)
    return next(following, "in") in ("in", "near")


class BareAnswers:
    def __init__(self, model: DomainModel, expectation: Expectation, scanner: Scan) -> None:
        self._model = model
        self._expectation = expectation
        self._scanner = scanner
        self._phrases = scanner.phrases
        self._asked = model.items[expectation.items[0]] if expectation.move is Move.ASK else None
        self._passed = 0

    def weigh(self, statements: list[Statement], unsettled: bool) -> None:
        """Check the reply's bare answers against the rest of its statements."""
        statements += self._implied_denial(statements)
        if any(statement.answers for statement in statements):
            self._doubt_beside_findings(statements, unsettled)
            self._take_no_as_correction(statements)
            self._doubt_partial_no(statements)
        self._doubt_partial_yes(statements)

    def statement(self, clause: Clause, answer: Answer, doubt: str = "") -> Statement:
        expectation = self._expectation
        about = NO_CONCEPT
        if clause.about:
            answers = bool(self._asked) and clause.about == expectation.concept
            return Statement(clause.about, ANSWER_VALUES[answer], clause.at, clause, doubt, answers)
        if self._asked and self._asked.type is ItemType.MULTIPLE and answer is Answer.NO:
            return Statement(self._asked.name, Selection(), clause.at, clause, doubt)
        if self._asked and (expectation.concept or answer is Answer.UNKNOWN):
            about = self._model.key(self._asked.name)
        elif expectation.move is Move.CONFIRM and clause.implied and expectation.concept and clause.subject != "it":
            # "She doesn't" agrees with a denial that is being checked.
            about = expectation.concept
        return Statement(about, ANSWER_VALUES[answer], clause.at, clause, doubt, answers=True)

    def short(self, clause: Clause) -> Answer | None:
        """ "She does", "there isn't", "I can't feel any"."""
        clauses = self._scanner.clauses
        measured = all(
            self._phrases[said.at].kind == NUMBER and self._phrases[said.at].value.unit for said in clause.said
        )
        if clause.groups or not measured or (clause.said and clause.verb in ("be", "was")) or clause.over:
            return None
        if clause.opener in ("relative", "so") and not clause.negative:
            return None
        speaks_of_it = clause.subject in (*PEOPLE, "it", "there") or clause.perceives
        speaks_of_it |= clause.subject == "first" and self._model.plan.subject in ("", "you")
        later = bisect(clauses, clause.at, key=attrgetter("at"))
        following = clauses[later] if later < len(clauses) else None
        if following and following.inert and not following.opener and not following.subject:
            return None
        if clause.subject == "second" or (clause.subject == "first" and not speaks_of_it):
            clause.doubt = clause.doubt or (doubts.SKIPPED if clause.verb or clause.subject == "second" else "")
        own = self._phrases[clause.at : following.at if following else None]
        opens = self._opens(clause)
        kinds = [phrase.kind for phrase in own]
        last = next((kind for kind in reversed(kinds) if kind not in _PASSED_OVER), "")
        if clause.future or (last in ("in", "near") and not clause.perceives):
            # "It's on" and "I'm going to" say more than "it is" and "I am".
            return None
        if clause.negative:
            if _perceives_nothing_named(kinds) and self._has_word(own, "unable"):
                # "I can't see" has not looked, where "I can't see any" has. "I didn't see" may be either.
                return Answer.UNKNOWN
            if _perceives_nothing_named(kinds) and clause.subject == "first":
                clause.doubt = clause.doubt or doubts.INFERRED
            qualified = (
                not clause.subject
                and not clause.perceives
                and any(kind in ("filler", "any", "yes") for kind in kinds[1:])
            )
            if qualified or not opens or (clause.subject == "first" and "it" in kinds):
                clause.doubt = clause.doubt or doubts.PARTIAL
            return Answer.NO if speaks_of_it or not (clause.subject or clause.verb) else None
        fused = self._phrases[clause.at].kind.endswith("_is") and self._phrases[clause.at].start + 1 == len(
            self._scanner.words
        )
        if fused or not speaks_of_it or not (clause.verb or clause.perceives):
            return None
        if not (opens and (clause.perceives or self._says_only_auxiliaries(own))):
            clause.doubt = clause.doubt or doubts.INFERRED
        return Answer.YES

    def _has_word(self, phrases: list[Phrase], kind: str) -> bool:
        return any(self._scanner.words[phrase.start] in word_class(kind) for phrase in phrases)

    def _opens(self, clause: Clause) -> bool:
        """Whether nothing but answers and asides comes before it. Clauses are asked about in order."""
        clauses = self._scanner.clauses
        while (earlier := clauses[self._passed]).at < clause.at:
            if not (earlier.answer or earlier.inert or earlier.unknown or earlier.is_empty):
                return False
            self._passed += 1
        return True

    def _says_only_auxiliaries(self, phrases: list[Phrase]) -> bool:
        verbs = (phrase for phrase in phrases if phrase.kind == "verb")
        return all(self._scanner.words[verb.start] in word_class("affirming") for verb in verbs)

    def weak(self, clauses: list[Clause], values: ValueReader) -> list[Statement]:
        """Words that are an answer only when the reply holds no other."""
        clause, assent = clauses[0], self._scanner.assent
        checking = self._expectation.move is not Move.ASK
        if self._phrases[0].kind == "none" and len(clause.groups) == 1 and not checking:
            return [self.statement(clause, Answer.NO, doubts.INFERRED)]
        if self._expectation.move is Move.REVIEW and [p.kind for p in self._phrases] == ["no", "trouble"]:
            return [self.statement(clause, Answer.YES)]
        if any(c.inert or c.negative or c.over or c.doubt not in ("", doubts.HEDGED) for c in clauses) or values.named:
            return []
        words = self._scanner.words
        is_right = [words[phrase.start] for phrase in self._phrases if phrase.kind not in ("filler", "stop")] == [
            "right"
        ]
        is_feature = bool(self._asked and self._asked.of)
        if (is_right and not is_feature) or (assent == "ok" and checking):
            return [self.statement(clause, Answer.YES)]
        if checking and any(group.normal for group in clause.groups):
            return [self.statement(clause, Answer.YES)]
        described = any(group.describing for c in clauses for group in c.groups)
        described &= not any(group.head or group.qualities or group.places for c in clauses for group in c.groups)
        a_little = self._phrases[-1].kind == "a"
        if assent in ("hedge", "think") or (
            not checking and (len(words) > 1 or is_feature) and (described or a_little)
        ):
            return [self.statement(clause, Answer.YES, doubts.INFERRED)]
        return []

    def _doubt_partial_yes(self, statements: list[Statement]) -> None:
        """To a question about all of something, "yes, some" and "all but one" are not yes."""
        if not (self._asked and self._expectation.concept and len(self._phrases) > 1):
            return
        kinds = [phrase.kind for phrase in self._phrases]
        limited = kinds[-1] == "a" or not _LIMITING.isdisjoint(kinds)
        limited |= any(phrase.kind == "filler" and phrase.value == "partly" for phrase in self._phrases)
        if limited and not word_class("universal").isdisjoint(tokenize(self._asked.question)):
            excepts = kinds[-2:] == ["but", NUMBER] or self._has_word(self._phrases, "excepting")
            for statement in statements:
                if statement.about == self._expectation.concept and statement.value is True:
                    statement.doubt = statement.doubt or doubts.HEDGED
                    statement.value = not excepts

    def _doubt_partial_no(self, statements: list[Statement]) -> None:
        """ "No, not all of them" is a no only to a question about all of something."""
        universal = word_class("universal")
        limited = any(
            p.kind == "not" and universal.intersection(self._scanner.words[p.end :][:1]) for p in self._phrases
        )
        if limited and self._asked and universal.isdisjoint(tokenize(self._asked.question)):
            put_in_doubt((s for s in statements if s.answers and s.value is False), doubts.PARTIAL)

    def _doubt_beside_findings(self, statements: list[Statement], unsettled: bool) -> None:
        """ "Yes, there is a cough" does not say that it is the dry cough that was asked about."""
        topic, model = self._expectation.concept, self._model
        named = [s.about for s in statements if s.value is True and not s.answers and s.about in model.ontology]
        if topic and not any(model.ontology.is_a(concept, topic) for concept in named):
            wider = any(model.ontology.is_a(topic, concept) for concept in named)
            beside = any(not (model.items_above(concept) or model.items_below(concept)) for concept in named)
        else:
            wider = beside = False
        for statement in statements:
            if (
                statement.answers
                and (unsettled or (statement.value and (wider or beside)))
                and statement.value is not None
            ):
                statement.doubt = doubts.CONFLICT

    def _take_no_as_correction(self, statements: list[Statement]) -> None:
        """After "OK, age 54", the no of "no, 45" is to the echo, and not to the question that followed it."""
        previous = self._expectation.echoed
        if not statements[0].answers or self._expectation.move is Move.CONFIRM:
            return
        answer = statements[0]
        backward = [at for at, phrase in enumerate(self._phrases) if phrase.kind == "fix" and phrase.value == "meant"]
        if backward and previous and all(s.answers for s in statements) and statements[-1].at > backward[0] - 3:
            if len(statements) == 1 or self._phrases[0].kind == "no":
                earlier = [claim for claim in previous if claim.about in self._model.ontology]
                statements[:] = [replace(statements[-1], about=c.about, doubt=doubts.CORRECTED) for c in earlier[:1]]
            return
        if answer.value is not False or len(statements) < 2 or statements[1].clause.opener in ("and", "but"):
            return
        new = statements[1]
        touched = self._model.items_touched(new.about, new.value) if new.about else ()
        contradicted = (old for old in previous if old.value != new.value)
        if any(old.about == new.about or self._model.name_of(old.about) in touched for old in contradicted):
            self._scanner.corrections.append(statements.pop(0).at)
        elif self._asked and new.clause.opener != "stop":
            # After "OK, a rash", "no, a bruise" may name what was meant.
            renames = new.value is True and new.clause.only_names and any(old.value is True for old in previous)
            if renames or new.about in self._model.items:
                answer.doubt = answer.doubt or doubts.CORRECTED

    def _implied_denial(self, statements: list[Statement]) -> list[Statement]:
        """Denying only a kind of what was asked is no answer, but is often meant as one, so the user is asked."""
        asked, model = self._expectation.concept, self._model
        if not (asked and self._asked) or any(
            self._asked.name in model.items_touched(s.about, s.value) for s in statements
        ):
            return []
        kinds = (
            s
            for s in statements
            if s.value is False and s.about in model.ontology and model.ontology.is_a(s.about, asked)
        )
        return [
            Statement(asked, False, s.at, s.clause, doubts.PARTIAL) for s in kinds if not model.items_below(s.about)
        ][:1]
