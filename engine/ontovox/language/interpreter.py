"""Puts together the meaning of one matched reply."""

from ontovox.language import doubts
from ontovox.language.afterthoughts import Afterthoughts
from ontovox.language.bare_answers import ANSWER_VALUES, NO_CONCEPT, PEOPLE, BareAnswers
from ontovox.language.choices import with_choices
from ontovox.language.findings import FindingReader
from ontovox.language.full_answers import FullAnswers
from ontovox.language.leftovers import Leftovers
from ontovox.language.lexicon.english import word_class
from ontovox.language.lexicon.matching import Match
from ontovox.language.lexicon.vocabulary import Vocabulary
from ontovox.language.reconciliation import reconcile, spread_doubt
from ontovox.language.reservations import weigh_reservations
from ontovox.language.selections import Selections
from ontovox.language.stances import with_question_words
from ontovox.language.statement import Statement
from ontovox.language.syntax import scan_phrases
from ontovox.language.utterance import Clause
from ontovox.language.values import ValueReader
from ontovox.language.verdicts import with_verdicts
from ontovox.linking import DomainModel
from ontovox.meaning import QUESTIONS, Ambiguity, Answer, Claim, Expectation, Move, Reading, Request

LENIENT_CONFIDENCE = 0.95
SKIPPING_CONFIDENCE = 0.85
_ANSWERS = {value: answer for answer, value in ANSWER_VALUES.items()}


class Interpreter:
    def __init__(self, model: DomainModel, vocabulary: Vocabulary, expectation: Expectation, match: Match) -> None:
        self._model = model
        self._vocabulary = vocabulary
        self._expectation = expectation
        self._match = match
        self._asked = model.items[expectation.items[0]] if expectation.move is Move.ASK else None
        self._phrases = match.phrases
        if not match.whole:
            self._phrases = with_verdicts(self._phrases, match.words, expectation)
            # A guess at spelling may turn the question's own "working" into a label's "works".
            typed = [match.given[at] if at in match.guessed else word for at, word in enumerate(match.words)]
            self._phrases = FullAnswers(model, vocabulary, expectation, typed).mark(self._phrases)
            if self._asked and self._asked.is_choice:
                self._phrases = with_question_words(self._phrases, match.words, self._asked)
        numeric = any(model.items[name].is_numeric for name in expectation.items)
        self._scanner = scan_phrases(self._phrases, match.words, vocabulary, numeric)
        self._answers = BareAnswers(model, expectation, self._scanner)
        self._reading = Reading()
        self._answered_at = 0

    def interpret(self) -> Reading:
        model, reading, words = self._model, self._reading, self._match.words
        clauses = self._scanner.clauses
        findings = FindingReader(model, self._vocabulary, words, self._expectation, self._admits)
        values = ValueReader(model, self._vocabulary, self._expectation, self._phrases, words)
        statements: list[Statement] = []
        for clause in clauses:
            self._read_clause(clause, findings, values, statements)
        if self._expectation.held is not None and all(statement.answers for statement in statements):
            refused = any(statement.value is False for statement in statements)
            in_unit = values.held_number(self._expectation.held, clauses[-1])
            statements = [s for s in in_unit if not (refused and s.value == self._expectation.held)] or statements
        statements = values.current(statements, self._scanner.corrections)
        self._doubt_repairs(clauses, statements)
        statements = sorted(statements + findings.statements, key=lambda statement: statement.at)
        polar = self._asked and self._expectation.concept
        if polar and not self._expectation.echoed and [phrase.kind for phrase in self._phrases] == ["wrong"]:
            # With nothing repeated back to object to, "wrong" is the opposite of "correct".
            reading.request, statements = None, [self._answers.statement(clauses[0], Answer.NO)]
        elif not statements and not reading.request:
            statements = self._answers.weak(clauses, values)
        for statement in statements if values.stray_number else ():
            if statement.about in model.items and model.items[statement.about].is_numeric:
                statement.doubt = statement.doubt or doubts.SKIPPED
        self._answers.weigh(statements, findings.unsettling)
        spread_doubt(clauses, statements, model)
        is_bare = len(words) == 1 and words[0] not in word_class("agreeing")
        if not is_bare and (self._scanner.corrections or any(s.answers or s.value is None for s in statements)):
            self._weigh_leftovers(statements)
        if model.choices:
            statements = with_choices(statements, model, self._asked, self._expectation.tolerance)
        if model.lists or (self._phrases[1:] and any(isinstance(statement.value, str) for statement in statements)):
            statements = Selections(model, self._expectation, self._scanner).gather(statements)
        self._conclude(
            reconcile(statements, clauses, self._scanner.corrections, self._expectation.concept, model), values
        )
        skipped = any(clause.doubt == doubts.SKIPPED for clause in clauses) or self._match.guessed
        reading.confidence = 1.0 if self._match.whole else SKIPPING_CONFIDENCE if skipped else LENIENT_CONFIDENCE
        return reading

    def _weigh_leftovers(self, statements: list[Statement]) -> None:
        model, expectation = self._model, self._expectation
        reply = Leftovers(self._scanner, statements, self._vocabulary)
        measures = [model.items[name] for name in expectation.items if name in self._vocabulary.measures]
        if not expectation.amending:
            weigh_reservations(reply, statements, expectation.move, measures)
        if (objected := Afterthoughts(model, expectation, reply).objection(statements)) is not None:
            self._reading.request = Request.OBJECT
            self._reading.named += objected

    def _read_clause(self, clause: Clause, findings: FindingReader, values: ValueReader, into: list[Statement]) -> None:
        if clause.request:
            self._read_request(clause, findings)
        if clause.inert == "disclaimer":
            self._read_disclaimer(clause, findings, values)
            return
        self._reading.aside |= bool(clause.inert) and any(group.head for group in clause.groups)
        if clause.inert or (clause.request and clause.request not in (Request.BACK, Request.OBJECT, Request.WAIT)):
            return
        speaker = self._model.plan.subject
        if clause.subject == "second" or (clause.subject in PEOPLE and speaker == "you"):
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
            clause.answer = self._answers.short(clause)
            clause.implied = True
        if clause.answer:
            into.append(self._answers.statement(clause, clause.answer))
            findings.topic_denied, self._answered_at = clause.answer is Answer.NO, clause.at

    def _read_disclaimer(self, clause: Clause, findings: FindingReader, values: ValueReader) -> None:
        """ "I never said she has a cough" objects to the cough, and neither affirms nor denies it."""
        self._reading.named += findings.name(clause)
        values.denied += [statement.about for statement in values.read(clause)]

    def _words_at(self, clause: Clause) -> str:
        start = self._phrases[clause.at].start
        words = self._match.words
        return words[start] if words[start] == "im" else " ".join(words[start : start + 2])

    def _read_request(self, clause: Clause, findings: FindingReader) -> None:
        reading, request = self._reading, clause.request
        named: list[str] = []
        if request is Request.DEFINE:
            named = findings.name(clause)
            named += [part for g in clause.groups for part in g.qualities + g.places if part in self._model.ontology]
            if not named and (clause.groups or clause.said):
                return
            request = Request.DEFINE if named else Request.EXPLAIN
        elif request not in (Request.WHY, Request.WAIT, Request.OBJECT, Request.BACK) and (
            clause.groups or clause.said
        ):
            clause.request, clause.doubt = None, doubts.SKIPPED
            return
        if request in QUESTIONS and self._expectation.tolerance < 4:
            reading.named, reading.beyond_tolerance = [], True
        elif reading.request in (None, Request.WAIT):
            reading.request, reading.named = request, named[:1] or reading.named

    def _doubt_repairs(self, clauses: list[Clause], values: list[Statement]) -> None:
        """A guess at a misspelt word stands by itself only where the rest of a longer term bears it out."""
        for at, phrase in enumerate(self._phrases) if self._match.guessed else ():
            guessed = len(self._match.guessed.intersection(range(phrase.start, phrase.end)))
            if guessed and phrase.kind != "answer":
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
        in_play = self._expectation.in_play
        echoed = any(claim.about == about for claim in self._expectation.echoed)
        corrected = bool(self._scanner.corrections) and any(item in self._expectation.answered for item in items)
        return echoed or corrected or any(in_play is None or item in in_play for item in items)

    def _conclude(self, statements: list[Statement], values: ValueReader) -> None:
        reading, corrections = self._reading, self._scanner.corrections
        checking = self._expectation.move is not Move.ASK
        for statement in statements:
            if statement.about == NO_CONCEPT and not checking:
                continue
            if statement.about == NO_CONCEPT:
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
