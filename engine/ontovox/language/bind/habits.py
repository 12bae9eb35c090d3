"""Answers that only imply a yes or a no: an instance, an amount, or a habit that has been given up."""

from ontovox.language.bind.statement import Context, Statement
from ontovox.language.doubts import Doubt
from ontovox.language.phrases import QUIET, nearest
from ontovox.language.utterance import ASKED, NUMBER, SKIPPED, SUBJECTS, Clause, Phrase
from ontovox.language.weigh import Policy
from ontovox.meaning import Answer
from ontovox.plan.units import TIMES

_DENIAL_REACH = 4
_UNSURE = frozenset({"hedge", "think", "if", "person", "query", "future", "unknown"})
_DATING = QUIET | {NUMBER, "unit", "ago", "in", "about", "near", "a", "past", "verb"}
_UNNAMED = frozenset({SKIPPED, "word", "quality", "describing"})


def with_implied_answer(context: Context, statements: list[Statement]) -> list[Statement]:
    """What is implied overrules a yes or no that only led up to it: "yes, but I quit"."""
    assert context.asked
    name, touched = context.asked.name, context.model.items_touched
    own = [s for s in statements if s.answers or name in touched(s.about, s.value)]
    clauses = [clause for clause in context.clauses if not (clause.inert or clause.request or clause.unknown)]
    is_habit = context.question_has("habit") and not context.asked.concept
    if is_habit and clauses and (value := _of_habit(context, clauses)) is not None:
        answer = _offered(context, value, clauses[0])
        if not value and _has_plainly_ended(context, own):
            answer.doubts, answer.clause = set(), Clause(0, "stop")
        if not (value and own and all(statement.value for statement in own)):
            return [answer, *(statement for statement in statements if statement not in own)]
    if own or any(clause.unknown for clause in context.clauses):
        return statements
    told = [statement.clause for statement in statements]
    first = next((c for c in clauses if not QUIET.issuperset(context.kinds[c.start : c.end])), None)
    if first and not any(first is clause for clause in told) and _gives_an_instance(context, first):
        return [_offered(context, True, first), *statements]
    return statements


def _offered(context: Context, value: bool, clause: Clause) -> Statement:
    return Statement(context.topic or "", value, clause.start, clause, Policy.FINDING, {Doubt.INFERRED})


def _of_habit(context: Context, clauses: list[Clause]) -> bool | None:
    """ "I used to" and "I quit" are a no. "I don't drink much" and "I'm trying to quit" are a yes."""
    said = [(at, context.phrases[at], clause) for clause in clauses for at in range(clause.start, clause.end)]
    if any("persisting" in phrase.classes for _, phrase, _ in said):
        return None
    if ended := [(at, clause) for at, phrase, clause in said if "ceasing" in phrase.classes]:
        last, clause = ended[-1]
        is_only_meant = any("intending" in phrase.classes for at, phrase, _ in said if 0 < last - at <= 2)
        return is_only_meant or (clause.negative and last in context.utterance.negated)
    degrees = [at for at, phrase in enumerate(context.phrases) if "degree" in phrase.classes]
    if any(phrase[:2] in (("past", "habit"), ("nope", "ceased")) for _, phrase, _ in said):
        return None if degrees else False
    return any("not" in context.kinds[max(at - _DENIAL_REACH, 0) : at] for at in degrees) or None


def _has_plainly_ended(context: Context, own: list[Statement]) -> bool:
    """Whether the speaker says that they gave it up, and either opens with a no or says no more than when."""
    ended = (at for at, p in enumerate(context.phrases) if "ceasing" in p.classes or p[:2] == ("nope", "ceased"))
    last = max(ended, default=None)
    if last is None or any(s.value and s.answers and not s.clause.about for s in own):
        return False
    before, after = context.kinds[: last + 1], context.kinds[last + 1 :]
    says_no = context.clauses[0].answer is Answer.NO and {"but", "only"}.isdisjoint(after)
    return _UNSURE.isdisjoint(before) and (says_no or _DATING.issuperset(after))


def _gives_an_instance(context: Context, clause: Clause) -> bool:
    """ "Only penicillin", "a few at weekends", "I take the pill", or an "I think so" that opens a story."""
    phrases = context.phrases[clause.start : clause.end]
    if clause.negative or clause.over or clause.future or clause.subject in ("second", "person"):
        return False
    if any(phrase.kind in ("normal", "query", "person") for phrase in phrases):
        return False
    if all(phrase.kind in QUIET | {"hedge"} for phrase in phrases):
        return True
    opening = nearest(context.phrases, clause.start - 1, 1, QUIET)
    if opening.kind == "only" and any(phrase.kind in _UNNAMED for phrase in phrases):
        return True
    says_how_often = any("frequency" in phrase.classes or phrase[:2] == ("filler", "partly") for phrase in phrases)
    if not context.asked or context.asked.concept:
        return says_how_often
    is_of_a_habit = context.question_has("habit") and (says_how_often or _is_a_rate(phrases) or _is_on(phrases))
    is_own = clause.subject in ("", "first") and context.question_has("hearer") and not clause.about
    is_own &= "person" not in context.kinds
    names_one = any(ASKED in phrase.classes and phrase.kind == SKIPPED for phrase in phrases)
    return is_of_a_habit or (is_own and names_one)


def _is_a_rate(phrases: list[Phrase]) -> bool:
    """ "Ten a day", "a few at weekends"."""
    has_period = any(p[:2] == ("filler", "calendar") or (p.kind == "unit" and p.value in TIMES) for p in phrases)
    return has_period and any(phrase.kind in (NUMBER, "a") for phrase in phrases[:-1])


def _is_on(phrases: list[Phrase]) -> bool:
    """ "I'm on warfarin"."""
    said = [phrase for phrase in phrases if phrase.kind not in QUIET | {"verb", "the", "a"}]
    return len(said) > 2 and said[0].kind in SUBJECTS and "particle" in said[1].classes and said[2].kind == SKIPPED
