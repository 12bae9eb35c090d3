"""Answers that only imply a yes or a no: an instance, an amount, or a habit that has been given up."""

from ontovox.language.bind.statement import Context, Statement
from ontovox.language.doubts import Doubt
from ontovox.language.phrases import QUIET
from ontovox.language.utterance import ASKED, NUMBER, SKIPPED, SUBJECTS, Clause, Phrase
from ontovox.language.weigh import Policy
from ontovox.meaning import Answer
from ontovox.plan.units import TIMES

_DENIAL_REACH = 4
_UNSURE = frozenset({"hedge", "think", "if", "person", "query", "future", "unknown"})
_DATING = QUIET | {NUMBER, "unit", "ago", "in", "about", "near", "a", "past", "verb"}
_UNNAMED = frozenset({SKIPPED, "word", "quality", "describing"})
_USED_TO, _NOT_ANY_MORE = ("past", "habit"), ("nope", "ceased")


def with_implied_answer(context: Context, statements: list[Statement]) -> list[Statement]:
    """For a yes/no question. What is said of a habit overrules a yes that only led up to it: "yes, but I quit"."""
    own = [statement for statement in statements if context.settles_question(statement)]
    if implied := _of_habit(context, own) if _asks_of_a_habit(context) else None:
        return [implied, *(statement for statement in statements if statement not in own)]
    if own or any(clause.unknown for clause in context.clauses):
        return statements
    first = next((c for c in _assertions(context) if not QUIET.issuperset(context.kinds[c.start : c.end])), None)
    if first and all(statement.clause is not first for statement in statements) and _gives_an_instance(context, first):
        return [_answer(context, True, first).doubt(Doubt.INFERRED), *statements]
    return statements


def _asks_of_a_habit(context: Context) -> bool:
    return context.asked is not None and not context.asked.concept and context.question_has("habit")


def _assertions(context: Context) -> list[Clause]:
    return [clause for clause in context.clauses if not (clause.inert or clause.request or clause.unknown)]


def _answer(context: Context, value: bool, clause: Clause) -> Statement:
    return Statement(context.topic or "", value, clause.start, clause, Policy.FINDING)


def _of_habit(context: Context, own: list[Statement]) -> Statement | None:
    value = _goes_on(context)
    if value is None or (value and own and all(statement.value for statement in own)):
        return None
    # It rests on the whole reply, and so takes no doubt from one clause.
    answer = _answer(context, value, Clause(0, "stop"))
    return answer if not value and _has_plainly_ended(context, own) else answer.doubt(Doubt.INFERRED)


def _goes_on(context: Context) -> bool | None:
    """ "I used to" and "I quit" are a no. "I don't drink much" and "I'm trying to quit" are a yes."""
    phrases = context.phrases
    said = [at for clause in _assertions(context) for at in range(clause.start, clause.end)]
    if context.has("persisting"):
        return None
    if last := max((at + 1 for at in said if "ceasing" in phrases[at].classes), default=0):
        is_only_meant = any("intending" in phrase.classes for phrase in phrases[max(last - 3, 0) : last])
        return is_only_meant or last - 1 in context.utterance.negated
    degrees = [at for at, phrase in enumerate(phrases) if "degree" in phrase.classes]
    if any(phrases[at][:2] in (_USED_TO, _NOT_ANY_MORE) for at in said):
        return None if degrees else False
    return any("not" in context.kinds[max(at - _DENIAL_REACH, 0) : at] for at in degrees) or None


def _has_plainly_ended(context: Context, own: list[Statement]) -> bool:
    """Whether the speaker says that they gave it up, and either opens with a no or says no more than when."""
    ended = (at for at, p in enumerate(context.phrases) if "ceasing" in p.classes or p[:2] == _NOT_ANY_MORE)
    last = max(ended, default=None)
    if last is None or any(s.value and s.answers and not s.clause.about for s in own):
        return False
    before, after = context.kinds[: last + 1], context.kinds[last + 1 :]
    says_no = context.clauses[0].answer is Answer.NO and {"but", "only"}.isdisjoint(after)
    return _UNSURE.isdisjoint(before) and (says_no or _DATING.issuperset(after))


def _gives_an_instance(context: Context, clause: Clause) -> bool:
    """ "Only penicillin", "a few at weekends", "I take the pill", or an "I think so" that opens a story."""
    phrases = context.phrases[clause.start : clause.end]
    kinds = [phrase.kind for phrase in phrases if phrase.kind not in QUIET]
    if clause.negative or clause.over or clause.future or clause.subject in ("second", "person"):
        return False
    if not {"normal", "query", "person"}.isdisjoint(kinds):
        return False
    if kinds == ["hedge"] or (kinds[0] == "only" and not _UNNAMED.isdisjoint(kinds)):
        return True
    if context.asked and context.asked.concept:
        return _says_how_often(phrases)
    is_of_a_habit = _asks_of_a_habit(context) and (_says_how_often(phrases) or _is_a_rate(phrases) or _is_on(phrases))
    return is_of_a_habit or _names_what_was_asked(context, clause)


def _names_what_was_asked(context: Context, clause: Clause) -> bool:
    """The speaker uses a word of the question, or one of the same sense: "I have a glass of wine"."""
    is_own = clause.subject in ("", "first") and context.question_has("hearer") and "person" not in context.kinds
    said = context.phrases[clause.start : clause.end]
    return is_own and not clause.about and any(p.kind == SKIPPED and ASKED in p.classes for p in said)


def _says_how_often(phrases: list[Phrase]) -> bool:
    return any("frequency" in phrase.classes or phrase[:2] == ("filler", "partly") for phrase in phrases)


def _is_a_rate(phrases: list[Phrase]) -> bool:
    """ "Ten a day", "a few at weekends"."""
    has_period = any(p[:2] == ("filler", "calendar") or (p.kind == "unit" and p.value in TIMES) for p in phrases)
    return has_period and any(phrase.kind in (NUMBER, "a") for phrase in phrases[:-1])


def _is_on(phrases: list[Phrase]) -> bool:
    """ "I'm on warfarin"."""
    said = [phrase for phrase in phrases if phrase.kind not in QUIET | {"verb", "the", "a"}]
    return len(said) > 2 and said[0].kind in SUBJECTS and "particle" in said[1].classes and said[2].kind == SKIPPED
