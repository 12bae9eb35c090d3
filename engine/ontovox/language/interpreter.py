"""Puts together the meaning of one matched reply."""

import re
from dataclasses import replace

from ontovox.grammar.matcher import Match, Phrase
from ontovox.language import doubts
from ontovox.language.choices import with_choices
from ontovox.language.clause import Clause
from ontovox.language.findings import FindingReader
from ontovox.language.numerals import NUMBER, join_numbers
from ontovox.language.reconciliation import reconcile, spread_doubt
from ontovox.language.scanning import scan_phrases
from ontovox.language.statement import Statement
from ontovox.language.turn_grammar import items_in_play
from ontovox.language.values import ValueReader
from ontovox.language.vocabulary import Vocabulary
from ontovox.linking import DomainModel
from ontovox.meaning import QUESTIONS, Ambiguity, Answer, Claim, Expectation, Move, Reading, Request
from ontovox.plan.conditions import Selection
from ontovox.plan.items import ItemType

LENIENT_CONFIDENCE = 0.95
SKIPPING_CONFIDENCE = 0.85
_ANSWER = ""
"""What a bare answer is about when the question has no concept to record it under."""
_VALUES = {Answer.YES: True, Answer.NO: False, Answer.UNKNOWN: None}
_ANSWERS = {value: answer for answer, value in _VALUES.items()}
_AFFIRMING = frozenset({"is", "are", "am", "has", "have", "got", "does", "do", "can"})
_PEOPLE = ("third", "patient")
_UNIVERSAL = re.compile(r"\b(all|every|each|always)\b")
_LIMITING = frozenset({NUMBER, "but", "only"})


class Interpreter:
    def __init__(self, model: DomainModel, vocabulary: Vocabulary, expectation: Expectation, match: Match) -> None:
        self._model = model
        self._vocabulary = vocabulary
        self._expectation = expectation
        self._match = match
        self._asked = model.items[expectation.items[0]] if expectation.move is Move.ASK else None
        pair_asked = bool(self._asked and self._asked.over)
        self._phrases = join_numbers(
            self._with_asked_values(match.phrases), match.words, bool(model.paired), pair_asked
        )
        numeric = any(model.items[name].is_numeric for name in expectation.items)
        self._scanner = scan_phrases(self._phrases, match.words, vocabulary, numeric)
        self._reading = Reading()
        self._answered_at = 0

    def interpret(self) -> Reading:
        model, reading, words = self._model, self._reading, self._match.words
        clauses = self._scanner.clauses
        findings = FindingReader(model, self._vocabulary, words, self._expectation.concept, self._admits)
        values = ValueReader(model, self._vocabulary, self._expectation, self._phrases, words)
        statements: list[Statement] = []
        for clause in clauses:
            self._read_clause(clause, findings, values, statements)
        if self._expectation.held is not None and not statements:
            statements += values.held_number(self._expectation.held, clauses[-1])
        self._doubt_repairs(clauses, statements)
        statements = sorted(statements + findings.statements, key=lambda statement: statement.at)
        polar = self._asked and self._expectation.concept
        if polar and not self._expectation.echoed and [phrase.kind for phrase in self._phrases] == ["wrong"]:
            # With nothing repeated back to object to, "wrong" is the opposite of "correct".
            reading.request, statements = None, [self._answer(clauses[0], Answer.NO)]
        elif not statements and not reading.request:
            statements = self._weak_answer(clauses, values)
        statements += self._implied_denial(statements)
        for statement in statements if values.stray_number else ():
            if statement.about in model.items and model.items[statement.about].is_numeric:
                statement.doubt = statement.doubt or doubts.SKIPPED
        self._doubt_bare_answers(statements, findings.unsettling)
        self._doubt_partial_yes(statements)
        self._take_no_as_correction(statements)
        spread_doubt(clauses, statements, model)
        if model.choices or model.lists:
            statements = with_choices(statements, model, self._asked, self._expectation.tolerance)
        self._conclude(
            reconcile(statements, clauses, self._scanner.corrections, self._expectation.concept, model), values
        )
        skipped = any(clause.doubt == doubts.SKIPPED for clause in clauses) or self._match.guessed
        reading.confidence = 1.0 if self._match.whole else SKIPPING_CONFIDENCE if skipped else LENIENT_CONFIDENCE
        return reading

    def _doubt_partial_yes(self, statements: list[Statement]) -> None:
        """To a question about all of something, "yes, some" and "all but one" are not yes."""
        if not (self._asked and self._asked.question and _UNIVERSAL.search(self._asked.question)):
            return
        kinds = [phrase.kind for phrase in self._phrases]
        limited = kinds[-1] == "a" or not _LIMITING.isdisjoint(kinds)
        if limited or any(phrase.kind == "filler" and phrase.value == "partly" for phrase in self._phrases):
            for statement in statements:
                if statement.about == self._expectation.concept and statement.value is True:
                    statement.doubt = statement.doubt or doubts.HEDGED

    def _with_asked_values(self, phrases: list[Phrase]) -> list[Phrase]:
        """While a choice is asked, its values outrank the general meaning of the same words: "none", "left"."""
        values = self._vocabulary.values.get(self._asked.name) if self._asked else None
        if not values:
            return phrases
        words = self._match.words
        return [p._replace(kind="value") if tuple(words[p.start : p.end]) in values else p for p in phrases]

    def _read_clause(self, clause: Clause, findings: FindingReader, values: ValueReader, into: list[Statement]) -> None:
        if clause.request:
            self._read_request(clause, findings)
        self._reading.aside |= bool(clause.inert) and any(group.head for group in clause.groups)
        if clause.inert or (clause.request and clause.request not in (Request.BACK, Request.OBJECT, Request.WAIT)):
            return
        speaker = self._model.plan.subject
        if clause.subject == "second" or (clause.subject in _PEOPLE and speaker == "you"):
            clause.inherited_doubt = doubts.WHOSE
        elif clause.subject == "first" and speaker not in ("", "you") and self._words_at(clause) in ("im", "i am"):
            clause.inherited_doubt = doubts.WHOSE if clause.said and not clause.groups else ""
        count = len(findings.statements), len(into)
        if findings.topic_denied and any(at >= self._answered_at for at in self._scanner.corrections):
            findings.topic_denied = False
        if clause.groups:
            findings.read(clause)
        if clause.said:
            into += values.read(clause)
        excepts = self._expectation.move is Move.REVIEW and clause.opener == "but" and not clause.verb
        points = (self._expectation.amending or excepts) and not (clause.subject or clause.negative or clause.unknown)
        if (points or clause.request is Request.OBJECT) and clause.verb != "have":
            self._reading.named += [statement.about for statement in findings.statements[count[0] :]]
            del findings.statements[count[0] :]
        if clause.unknown:
            names_something = any(group.head or group.places for group in clause.groups) or len(into) > count[1]
            clause.answer = None if names_something or len(findings.statements) > count[0] else Answer.UNKNOWN
        elif not clause.answer and not clause.request and len(findings.statements) == count[0]:
            clause.answer = self._short_answer(clause)
            clause.implied = True
        if clause.answer:
            into.append(self._answer(clause, clause.answer))
            findings.topic_denied, self._answered_at = clause.answer is Answer.NO, clause.at

    def _words_at(self, clause: Clause) -> str:
        start = self._phrases[clause.at].start
        words = self._match.words
        return words[start] if words[start] == "im" else " ".join(words[start : start + 2])

    def _short_answer(self, clause: Clause) -> Answer | None:
        """ "She does", "there isn't", "I can't feel any"."""
        measured = all(
            self._phrases[said.at].kind == NUMBER and self._phrases[said.at].value.unit for said in clause.said
        )
        if clause.groups or not measured or (clause.said and clause.verb == "be") or clause.over:
            return None
        if clause.opener in ("relative", "so") and not clause.negative:
            return None
        speaks_of_it = clause.subject in (*_PEOPLE, "it", "there") or clause.perceives
        speaks_of_it |= clause.subject == "first" and self._model.plan.subject in ("", "you")
        following = next((other for other in self._scanner.clauses if other.at > clause.at), None)
        if following and following.inert and not following.opener and not following.subject:
            return None
        if clause.subject == "second" or (clause.subject == "first" and not speaks_of_it):
            clause.doubt = clause.doubt or (doubts.SKIPPED if clause.verb or clause.subject == "second" else "")
        opens = all(c.answer or c.inert or c.unknown or c.is_empty for c in self._scanner.clauses if c.at < clause.at)
        if clause.negative:
            kinds = [phrase.kind for phrase in self._phrases[clause.at : following.at if following else None]]
            qualified = (
                not clause.subject and not clause.perceives and any(kind in ("filler", "any") for kind in kinds[1:])
            )
            if qualified or not opens or (clause.subject == "first" and "it" in kinds):
                clause.doubt = clause.doubt or doubts.PARTIAL
            return Answer.NO if speaks_of_it or not (clause.subject or clause.verb) else None
        fused = self._phrases[clause.at].kind.endswith("_is") and self._phrases[clause.at].start + 1 == len(
            self._match.words
        )
        if fused or not speaks_of_it or not (clause.verb or clause.perceives):
            return None
        if not (opens and (clause.perceives or self._says_only_auxiliaries(clause))):
            clause.doubt = clause.doubt or doubts.INFERRED
        return Answer.YES

    def _says_only_auxiliaries(self, clause: Clause) -> bool:
        following = next((other.at for other in self._scanner.clauses if other.at > clause.at), len(self._phrases))
        verbs = (phrase for phrase in self._phrases[clause.at : following] if phrase.kind == "verb")
        return all(self._match.words[verb.start] in _AFFIRMING for verb in verbs)

    def _answer(self, clause: Clause, answer: Answer, doubt: str = "") -> Statement:
        expectation = self._expectation
        about = _ANSWER
        if self._asked and self._asked.type is ItemType.MULTIPLE and answer is Answer.NO:
            return Statement(self._asked.name, Selection(), clause.at, clause, doubt)
        if self._asked and (expectation.concept or answer is Answer.UNKNOWN):
            about = self._model.key(self._asked.name)
        elif expectation.move is Move.CONFIRM and clause.implied and expectation.concept and clause.subject != "it":
            # "She doesn't" agrees with a denial that is being checked.
            about = expectation.concept
        return Statement(about, _VALUES[answer], clause.at, clause, doubt, answers=True)

    def _weak_answer(self, clauses: list[Clause], values: ValueReader) -> list[Statement]:
        """Words that are an answer only when the reply holds no other."""
        clause, assent = clauses[0], self._scanner.assent
        checking = self._expectation.move is not Move.ASK
        if self._phrases[0].kind == "none" and len(clause.groups) == 1 and not checking:
            return [self._answer(clause, Answer.NO, doubts.INFERRED)]
        if self._expectation.move is Move.REVIEW and [p.kind for p in self._phrases] == ["no", "trouble"]:
            return [self._answer(clause, Answer.YES)]
        if any(c.inert or c.negative or c.over or c.doubt not in ("", doubts.HEDGED) for c in clauses) or values.named:
            return []
        words = self._match.words
        is_right = [words[phrase.start] for phrase in self._phrases if phrase.kind not in ("filler", "stop")] == [
            "right"
        ]
        is_feature = bool(self._asked and self._asked.of)
        if (is_right and not is_feature) or (assent == "ok" and checking):
            return [self._answer(clause, Answer.YES)]
        if checking and any(group.normal for group in clause.groups):
            return [self._answer(clause, Answer.YES)]
        described = any(group.describing for c in clauses for group in c.groups)
        described &= not any(group.head or group.qualities or group.places for c in clauses for group in c.groups)
        a_little = self._phrases[-1].kind == "a"
        if assent in ("hedge", "think") or (
            not checking and (len(words) > 1 or is_feature) and (described or a_little)
        ):
            return [self._answer(clause, Answer.YES, doubts.INFERRED)]
        return []

    def _doubt_bare_answers(self, statements: list[Statement], unsettled: bool) -> None:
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
        if not statements or not statements[0].answers:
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
        if any(old.about == new.about and old.value != new.value for old in previous):
            self._scanner.corrections.append(statements.pop(0).at)
        elif self._asked and new.about in self._model.items and new.clause.opener != "stop":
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

    def _read_request(self, clause: Clause, findings: FindingReader) -> None:
        reading, request = self._reading, clause.request
        if request is Request.DEFINE:
            count = len(findings.statements)
            if clause.groups:
                findings.read(clause)
            named = [statement.about for statement in findings.statements[count:]]
            del findings.statements[count:]
            named += [part for g in clause.groups for part in g.qualities + g.places if part in self._model.ontology]
            if not named and (clause.groups or clause.said):
                return
            reading.named, request = named[:1], Request.DEFINE if named else Request.EXPLAIN
        elif request not in (Request.WHY, Request.WAIT, Request.OBJECT, Request.BACK) and (
            clause.groups or clause.said
        ):
            clause.request, clause.doubt = None, doubts.SKIPPED
            return
        if request in QUESTIONS and self._expectation.tolerance < 4:
            reading.named, reading.beyond_tolerance = [], True
        elif reading.request in (None, Request.WAIT):
            reading.request = request

    def _doubt_repairs(self, clauses: list[Clause], values: list[Statement]) -> None:
        """A guess at a misspelt word stands by itself only where the rest of a longer term bears it out."""
        for at, phrase in enumerate(self._phrases) if self._match.guessed else ():
            guessed = len(self._match.guessed.intersection(range(phrase.start, phrase.end)))
            if guessed:
                clause = [clause for clause in clauses if clause.at <= at or clause is clauses[0]][-1]
                clause.doubt = clause.doubt or doubts.REPAIRED
                for statement in values:
                    if statement.clause is clause and abs(statement.at - at) <= 1:
                        statement.doubt = statement.doubt or doubts.REPAIRED

    def _admits(self, about: str) -> bool:
        model = self._model
        if model.unspoken and model.name_of(about) in model.unspoken:
            return model.name_of(about) in self._expectation.items
        if self._expectation.tolerance >= 3 or any(
            about in choice.concepts.values() for choice in model.choices.values()
        ):
            return True
        items = model.items_at(about) or ([about] if about in model.items else [])
        in_play = items_in_play(self._expectation)
        echoed = any(claim.about == about for claim in self._expectation.echoed)
        return echoed or any(in_play is None or item in in_play for item in items)

    def _conclude(self, statements: list[Statement], values: ValueReader) -> None:
        reading, corrections = self._reading, self._scanner.corrections
        checking = self._expectation.move is not Move.ASK
        for statement in statements:
            if statement.about == _ANSWER and not checking:
                continue
            if statement.about == _ANSWER:
                reading.answer, reading.answer_doubt = _ANSWERS[statement.value], statement.doubt
            elif not self._admits(statement.about) or (statement.rivals and self._expectation.tolerance < 3):
                reading.beyond_tolerance = True
            elif statement.value is None and not self._model.items_touched(statement.about, None):
                below = self._model.items_below(statement.about)
                nearest = [item for item in below if below[item] == min(below.values())]
                doubt = statement.doubt or doubts.INFERRED
                reading.claims += [Claim(self._model.key(item), None, doubt=doubt) for item in nearest]
            elif statement.rivals:
                reading.ambiguities.append(Ambiguity(statement.words, statement.rivals))
            else:
                corrects = bool(corrections) or statement.about in values.denied
                claim = Claim(
                    statement.about, statement.value, (), statement.doubt, 1.0, corrects, 0, "", statement.unit_unsaid
                )
                reading.claims.append(claim)
        claimed = {claim.about for claim in reading.claims}
        reading.named += [name for name in values.named + values.denied if name not in claimed]
        if not (checking or reading.request is Request.OBJECT):
            reading.named = reading.named if reading.request is Request.DEFINE else []
        if checking and not reading.answer and (values.denied or reading.request is Request.OBJECT):
            reading.answer = Answer.NO
        if checking and reading.request is Request.OBJECT:
            reading.request = None
            # "That's wrong" bears out a no, and takes back only a yes.
            reading.answer_doubt = "" if reading.answer is Answer.NO else reading.answer_doubt
        if reading.request in (Request.BACK, Request.REPEAT) and all(statement.answers for statement in statements):
            reading.claims, reading.answer = [], None
        said_more = reading.claims or reading.ambiguities or reading.answer
        unclear = any(clause.doubt == doubts.SKIPPED for clause in self._scanner.clauses)
        if (said_more and reading.request in (Request.WAIT, Request.BACK, Request.SKIP)) or (
            unclear and reading.request is Request.RESTART
        ):
            reading.request = None
        elif not reading and [phrase.kind for phrase in self._phrases] in (
            ["fix"],
            ["fix", "query"],
            ["wh"],
            ["wh", "query"],
        ):
            takes_back = self._phrases[0].value == "meant" or self._phrases[0].value == "undo"
            reading.request = Request.BACK if takes_back else Request.REPEAT
