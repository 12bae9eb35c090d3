"""Hands each clause of a reply to the binders of answers, findings and values, and makes a reading of the result."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise, zip_longest
from operator import attrgetter

from ontovox.doubts import UNASSERTED, Doubt
from ontovox.language.bind.accounting import Account, weigh_answers, without_late_asides
from ontovox.language.bind.answers import AnswerBinder
from ontovox.language.bind.choices import with_choices
from ontovox.language.bind.claimed import claimed_by
from ontovox.language.bind.findings import FindingBinder
from ontovox.language.bind.habits import with_implied_answer
from ontovox.language.bind.opening import Opening
from ontovox.language.bind.reconciliation import reconcile, spread_doubt
from ontovox.language.bind.restated import claim_restated
from ontovox.language.bind.several import rest_denied, with_listed_answers
from ontovox.language.bind.statement import ANSWER_VALUES, NO_CONCEPT, THE_SUBJECT, Context, Statement, has_answer
from ontovox.language.bind.values import ValueBinder
from ontovox.language.echoes import Wording
from ontovox.language.utterance import GUESSED, Clause, Phrase
from ontovox.language.weigh import Policy, Verdict, weigh
from ontovox.linking import DomainModel
from ontovox.meaning import BESIDE_ANSWERS, QUESTIONS, Ambiguity, Answer, Claim, Move, Reading, Request

_ANSWERS = {value: answer for answer, value in ANSWER_VALUES.items()}
_AT = attrgetter("at")


class ItemBinder:
    def __init__(self, context: Context, wordings: Sequence[Wording], quote: Callable[[Phrase], str]) -> None:
        """`quote` gives a phrase as it was typed, only so that it can be said back."""
        self._context, self._quote = context, quote
        self._model, self._expectation = context.model, context.expectation
        for wording in wordings:
            claim_restated(context, wording)
        self._answers = AnswerBinder(context)
        self._findings = FindingBinder(context)
        self._values = ValueBinder(context)
        self._reading = Reading()
        self._statements: list[Statement] = []
        self._heard: list[Statement] = []
        self._kept: list[Statement] = []
        """All that the clauses stated, and those of them that the reading has."""
        self._answered_at = 0
        self.leaves_words = False
        """Whether some words are left unread, even if the reply is a sentence of the grammar."""

    def bind(self, has_guesses: bool) -> Reading:
        """`has_guesses` is whether any word was respelt by guess."""
        context, clauses = self._context, self._context.clauses
        for clause, following in zip_longest(clauses, clauses[1:]):
            self._bind_clause(clause, following)
            self._answers.passed(clause)
        statements = self._values.settled(self._statements)
        if has_guesses:
            self._doubt_guesses(statements)
        statements = sorted(statements + self._findings.statements, key=_AT)
        if not statements or context.kinds == ["wrong"]:
            statements = self._or_weak_answer(statements)
        is_bare = len(context.phrases) == 1 and statements and not (context.has("agreeing") or clauses[0].doubt)
        if not is_bare and (context.topic or has_answer(statements)):
            statements = self._weighed(statements)
        else:
            spread_doubt(context, statements)
        self._heard = statements
        if self._expectation.several:
            statements = with_listed_answers(context, statements)
        if "filler" in context.kinds:
            self._reading.denies = rest_denied(context, statements)
        if self._model.has_choices:
            statements = with_choices(context, statements)
        statements = reconcile(context, statements)
        self._kept = list(filter(self._conclude, statements))
        if self._reading.request or self._reading.named or self._values.named or self._values.denied:
            self._settle_objection()
        if self._reading.request or len(context.kinds) <= 2:
            self._settle_request(statements)
        return self._reading

    @property
    def heard(self) -> Sequence[Statement]:
        """With the findings that only said an answer again."""
        return [*self._heard, *(each for each in self._findings.statements if each not in self._heard)]

    def claimed(self) -> Iterator[int]:
        """The positions of the phrases that the reading was made from."""
        return claimed_by(self._context, self._reading, self._heard, self._kept)

    def _bind_clause(self, clause: Clause, following: Clause | None) -> None:
        findings, values = self._findings, self._values
        if clause.request:
            self._bind_request(clause)
        if clause.inert == "disclaimer":
            # "I never said she has a cough" objects to the cough, and neither affirms nor denies it.
            self._reading.named += findings.name(clause)
            values.denied += [statement.about for statement in values.bind(clause)]
        elif clause.inert and weigh(Policy.FINDING, [UNASSERTED[clause.inert]])[0] is Verdict.DROP:
            self._reading.aside |= any(group.head for group in clause.groups)
            values.pass_over(clause)
        elif clause.request in BESIDE_ANSWERS:
            if clause.subject:
                self._doubt_speaker(clause)
            self._bind_assertion(clause, following)

    def _bind_assertion(self, clause: Clause, following: Clause | None) -> None:
        findings, count = self._findings, len(self._findings.statements)
        if findings.topic_denied and max(self._context.utterance.corrections, default=-1) >= self._answered_at:
            findings.topic_denied = False
        if clause.groups:
            findings.bind(clause)
        values = self._values.bind(clause) if clause.said else []
        if self._only_points(clause):
            self._reading.named += findings.withdraw(count)
        has_findings = len(findings.statements) > count
        if clause.unknown:
            names_something = values or has_findings or any(group.head or group.places for group in clause.groups)
            clause.answer = None if names_something else Answer.UNKNOWN
        elif not (clause.answer or clause.request or has_findings):
            clause.answer, clause.implied = self._answers.short(clause, following), True
        self._statements += values
        if clause.answer:
            self._statements.append(self._answers.statement(clause, clause.answer))
            findings.topic_denied, self._answered_at = clause.answer is Answer.NO, clause.at

    def _only_points(self, clause: Clause) -> bool:
        """Asked what to change, "the cough" points at an answer and does not give one."""
        if clause.verb == "have":
            return False
        excepts = clause.opener == "but" and not clause.verb and self._expectation.move is Move.REVIEW
        points = (self._expectation.amending or excepts) and not (clause.subject or clause.negative or clause.unknown)
        return points or clause.request is Request.OBJECT

    def _doubt_speaker(self, clause: Clause) -> None:
        """ "She" is not the speaker, nor is "I'm 45" the age of somebody whom the speaker tells of."""
        plan = self._model.plan
        if self._expectation.path is not None and not (clause.groups or clause.said):
            # "She did" answers a question about a member.
            return
        if clause.subject == "second" or (clause.subject in THE_SUBJECT and plan.subject == "you"):
            clause.inherited_doubt = Doubt.WHOSE
        elif clause.subject == "first" and not plan.is_about_the_user:
            opening = self._context.phrases[clause.at : clause.at + 2]
            if any("being_oneself" in phrase.classes for phrase in opening):
                clause.inherited_doubt = Doubt.WHOSE if clause.said and not clause.groups else ""

    def _bind_request(self, clause: Clause) -> None:
        reading, request, names_something = self._reading, clause.request, bool(clause.groups or clause.said)
        named: list[str] = []
        if request is Request.DEFINE:
            parts = (part for group in clause.groups for part in group.qualities + group.places)
            named = self._findings.name(clause) + [part for part in parts if part in self._model.ontology]
            if names_something and not named:
                return
            request = Request.DEFINE if named else Request.EXPLAIN
        elif names_something and request not in (Request.WHY, Request.RISK) and request not in BESIDE_ANSWERS:
            clause.request, clause.doubt = None, Doubt.SKIPPED
            return
        if request in QUESTIONS and self._expectation.tolerance < 4:
            reading.named, reading.beyond_tolerance = [], True
        elif reading.request in (None, Request.WAIT):
            reading.request, reading.named = request, named[:1] or reading.named

    def _doubt_guesses(self, values: list[Statement]) -> None:
        """A guess at a misspelt word stands by itself only where the rest of a longer term bears it out."""
        phrases = self._context.phrases
        for clause in self._context.clauses:
            for at in range(clause.start, clause.end):
                if GUESSED in phrases[at].classes and not clause.about:
                    clause.put_in_doubt(Doubt.REPAIRED)
                    for statement in values:
                        if statement.clause is clause and abs(statement.at - at) <= 1:
                            statement.doubt(Doubt.REPAIRED)

    def _or_weak_answer(self, statements: list[Statement]) -> list[Statement]:
        context, reading = self._context, self._reading
        contradicts = context.kinds == ["wrong"] and context.has("contradicting") and not context.phrases[0].value
        if contradicts and context.asked and context.topic and not self._expectation.echoed:
            # With nothing repeated back to object to, "wrong" is the opposite of "correct". "You misheard" is not.
            reading.request = None
            return [self._answers.statement(context.clauses[0], Answer.NO)]
        return statements if statements or reading.request else self._answers.weak(bool(self._values.named))

    def _weighed(self, statements: list[Statement]) -> list[Statement]:
        context = self._context
        if has_answer(statements):
            statements = without_late_asides(context, statements)
        is_yes_or_no = bool(context.asked and context.topic)
        if is_yes_or_no and not self._reading.request:
            statements = with_implied_answer(context, statements)
        weigh_answers(context, statements, self._findings.unsettling)
        account = Account(context, statements) if has_answer(statements) else None
        if account:
            account.settle_echo()
        if clear := Opening(context, statements).clear_answer() if is_yes_or_no else None:
            others = [s for s in statements if not s.answers and s.about != clear.about]
            spread_doubt(context, others)
            return sorted([clear, *others], key=_AT)
        spread_doubt(context, statements)
        if account:
            account.settle()
        return statements

    def _conclude(self, statement: Statement) -> bool:
        """Whether the reading takes it."""
        context, model, reading = self._context, self._model, self._reading
        about, value = statement.about, statement.value
        verdict, doubt = weigh(statement.policy, statement.doubts)
        if verdict is Verdict.DROP or (about == NO_CONCEPT and context.asked and not context.asked.members):
            return False
        if about == NO_CONCEPT:
            reading.answer, reading.answer_doubt = _ANSWERS[value], doubt
        elif not context.admits(about) or (statement.rivals and self._expectation.tolerance < 3):
            reading.beyond_tolerance = True
            return False
        elif value is None and not model.items_touched(about, None):
            return self._leave_unknown_below(about, doubt or Doubt.INFERRED)
        elif value is False and Doubt.SCOPE in statement.doubts and _settles_only_if_present(model, about):
            self.leaves_words = True
            return False
        elif statement.rivals:
            head = context.utterance.group_at[statement.at].head or context.phrases[statement.at]
            reading.ambiguities.append(Ambiguity(self._quote(head), statement.rivals))
        else:
            corrects = bool(context.utterance.corrections) or about in self._values.denied
            name = "" if about in model.items else self._name_used(about)
            reading.claims.append(
                Claim(about, value, doubt=doubt, corrects=corrects, unit_unsaid=statement.unit_unsaid, name=name)
            )
            if value is None:
                self._leave_pair_unknown(statement, doubt)
        return True

    def _leave_pair_unknown(self, unknown: Statement, doubt: str) -> None:
        """The question about the upper number of a pair asks for both, and so "don't know" answers for both."""
        asked = self._context.asked
        if not (unknown.answers and asked and asked.over) or asked.over in self._expectation.answered:
            return
        if all(statement.about != asked.over for statement in self._heard):
            self._reading.claims.append(Claim(asked.over, None, doubt=doubt))

    def _leave_unknown_below(self, concept: str, doubt: str) -> bool:
        below = self._model.items_below(concept)
        nearest = [item for item in below if below[item] == min(below.values())]
        self._reading.claims += [Claim(self._model.key(item), None, doubt=doubt) for item in nearest]
        return bool(nearest)

    def _name_used(self, concept: str) -> str:
        """The words of a phrase that names the concept itself, and not a kind of it or something akin."""
        groups = self._context.utterance.group_at
        for statement in self._findings.statements:
            if statement.about != concept or statement.at not in groups:
                continue
            head = groups[statement.at].head
            if head and head.kind == "finding" and concept in self._context.senses.concepts_of(head):
                return self._quote(head)
        return ""

    def _settle_objection(self) -> None:
        """To what is being checked, an objection is a no. A bare name counts only where it points at something."""
        reading, values = self._reading, self._values
        objects = reading.request is Request.OBJECT
        if named := ([] if self._only_remarks() else values.named) + values.denied:
            claimed = {claim.about for claim in reading.claims}
            reading.named += [name for name in named if name not in claimed]
        if self._expectation.move is Move.ASK:
            if not objects and reading.request is not Request.DEFINE:
                reading.named = []
            return
        is_checked = self._expectation.move is not Move.CONFIRM or not set(values.denied).isdisjoint(
            self._expectation.items
        )
        if not reading.answer and (objects or (values.denied and (is_checked or not reading.claims))):
            reading.answer = Answer.NO
        if objects:
            reading.request = None
            # "That's wrong" bears out a no, and takes back only a yes.
            reading.answer_doubt = "" if reading.answer is Answer.NO else reading.answer_doubt

    def _only_remarks(self) -> bool:
        """After a yes to the read-back, "the weight was with shoes on" withdraws no answer."""
        context = self._context
        if context.kinds[0] != "yes" or self._expectation.move is not Move.REVIEW or self._reading.request:
            return False
        after_names = (following for kind, following in pairwise([*context.kinds, ""]) if kind == "item")
        return all(kind == "verb" for kind in after_names) and not any(clause.negative for clause in context.clauses)

    def _settle_request(self, statements: list[Statement]) -> None:
        reading, context = self._reading, self._context
        if reading.request in (Request.BACK, Request.REPEAT) and all(statement.answers for statement in statements):
            reading.claims, reading.answer = [], None
        elif reading.request in (Request.EXPLAIN, Request.REPEAT):
            reading.claims = list(map(_beside_a_question, reading.claims))
        if reading.request in (Request.WAIT, Request.BACK, Request.SKIP):
            if reading.claims or reading.ambiguities or reading.answer:
                reading.request = None
        elif reading.request is Request.RESTART:
            if any(clause.doubt == Doubt.SKIPPED for clause in context.clauses):
                reading.request = None
        elif context.kinds[0] in ("fix", "wh") and context.kinds[1:] in ([], ["query"]) and not reading:
            # "Sorry?" asks for the question again, and "scratch that" for the one before.
            reading.request = Request.BACK if context.phrases[0].value in ("meant", "undo") else Request.REPEAT


def _settles_only_if_present(model: DomainModel, about: str) -> bool:
    """A no to one kind of cough is never checked. So if "no fever, dry cough" may affirm it, it is left unread."""
    return not model.items_touched(about, False) and bool(model.items_touched(about, True))


def _beside_a_question(claim: Claim) -> Claim:
    """In "I'm lost, what do you mean?", what is said may be only of the question."""
    return claim._replace(doubt=claim.doubt or Doubt.WHICH) if claim.value is True else claim
