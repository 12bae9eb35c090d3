"""Answers that only imply a yes or a no: an instance, an amount, or a habit that has been given up."""

from ontovox.doubts import Doubt
from ontovox.language.bind.statement import Context, Statement
from ontovox.language.phrases import QUIET
from ontovox.language.utterance import ASKED, NUMBER, SKIPPED, SUBJECTS, Clause, Phrase
from ontovox.language.weigh import Policy
from ontovox.meaning import Answer
from ontovox.plan.units import TIMES

_DENIAL_REACH, _OPENING = 4, 6
_UNSURE = frozenset({"hedge", "think", "if", "person", "query", "future", "unknown"})
_UNSETTLING = _UNSURE | {"no", "nope", "none", "not", "deny", "only", "past", "ago", "fix", "wh", "request", "absent"}
_LESSENING = frozenset({"ceasing", "intending", "innocent", "another_time", "tense:past"})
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
    said = [c for c in _assertions(context) if not QUIET.issuperset(context.kinds[c.start : c.end])]
    if not said or "query" in context.kinds:
        return statements
    if _makes_an_exception(context):
        return [_answer(context, False, said[0]).doubt(Doubt.INFERRED), *statements]
    if all(statement.clause is not said[0] for statement in statements) and _gives_an_instance(context, said[0]):
        return [_answer(context, True, said[0]).doubt(Doubt.INFERRED), *statements]
    if naming := next((clause for clause in said if _names_what_was_asked(context, clause)), None):
        return [_answer(context, not naming.negative, naming).doubt(Doubt.INFERRED), *statements]
    return statements


def _makes_an_exception(context: Context) -> bool:
    """ "All except the white ones" is not all."""
    opens_with_all = context.kinds[1:2] == ["but"] and "universal" in context.phrases[0].classes
    return opens_with_all and context.question_has("universal")


def _asks_of_a_habit(context: Context) -> bool:
    return context.asked is not None and not context.asked.concept and context.question_has("habit")


def _assertions(context: Context) -> list[Clause]:
    return [clause for clause in context.clauses if not (clause.inert or clause.request or clause.unknown)]


def _answer(context: Context, value: bool, clause: Clause) -> Statement:
    return Statement(context.topic or "", value, clause.start, clause, Policy.FINDING)


def _of_habit(context: Context, own: list[Statement]) -> Statement | None:
    if _is_plainly_kept_up(context):
        return _answer(context, True, Clause(0, "stop"))
    value = _goes_on(context)
    if value is None or (value and own and all(statement.value for statement in own)):
        return None
    # It rests on the whole reply, and so takes no doubt from one clause.
    answer = _answer(context, value, Clause(0, "stop"))
    return answer if not value and _has_plainly_ended(context, own) else answer.doubt(Doubt.INFERRED)


def _is_plainly_kept_up(context: Context) -> bool:
    """ "I take an aspirin every day": the speaker opens with it, and nothing in the reply lessens it."""
    said = [phrase for phrase in context.phrases if phrase.kind not in QUIET]
    if not said or said[0].value != "first" or not _UNSETTLING.isdisjoint(context.kinds):
        return False
    if any(not _LESSENING.isdisjoint(p.classes) or p[:2] == ("filler", "partly") for p in context.phrases):
        return False
    return any(phrase.kind in _UNNAMED and ASKED in phrase.classes for phrase in said[:_OPENING])


def _goes_on(context: Context) -> bool | None:
    """ "I used to" and "I quit" are a no. "I don't drink much" and "I'm trying to quit" are a yes."""
    phrases = context.phrases
    said = [at for clause in _assertions(context) for at in range(clause.start, clause.end)]
    if context.has("persisting"):
        return (context.has("ceasing") and not any(clause.negative for clause in context.clauses)) or None
    if ended := [at for at in said if "ceasing" in phrases[at].classes]:
        return _is_only_meant(phrases, ended[-1]) or ended[-1] in context.utterance.negated
    if any(clause.over and clause.subject == "it" for clause in context.clauses):
        return False
    return _goes_on_in_part(context, said)


def _goes_on_in_part(context: Context, said: list[int]) -> bool | None:
    """A word of degree turns a denial into a yes, and leaves "I used to" open."""
    phrases = context.phrases
    degrees = [at for at, phrase in enumerate(phrases) if "degree" in phrase.classes]
    if any(phrases[at][:2] in (_USED_TO, _NOT_ANY_MORE) for at in said):
        return None if degrees else False
    return any("not" in context.kinds[max(at - _DENIAL_REACH, 0) : at] for at in degrees) or None


def _is_only_meant(phrases: list[Phrase], at: int) -> bool:
    return any("intending" in phrase.classes for phrase in phrases[max(at - 2, 0) : at])


def _has_plainly_ended(context: Context, own: list[Statement]) -> bool:
    """Whether the speaker says that they gave it up, and either opens with a no or says no more than when."""
    ended = (
        at
        for at, p in enumerate(context.phrases)
        if "ceasing" in p.classes or p[:2] == _NOT_ANY_MORE or "any_more" in p.classes
    )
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
    if not {"normal", "person"}.isdisjoint(kinds):
        return False
    if kinds == ["hedge"] or (kinds[0] == "only" and kinds[-1] in _UNNAMED and "seen" not in kinds):
        return True
    if _asks_of_a_habit(context):
        return _says_how_often(phrases) or _is_a_rate(phrases) or _is_on(phrases)
    return bool(context.asked and context.asked.concept) and _says_how_often(phrases)


def _names_what_was_asked(context: Context, clause: Clause) -> bool:
    """The speaker uses a word of the question, or one of the same sense: "I have a glass of wine"."""
    if not _asks_of_a_habit(context) or clause.about or clause.over or clause.subject not in ("", "first"):
        return False
    said = context.phrases[clause.start : clause.end]
    if "person" in context.kinds or any("tense:past" in p.classes or "unable" in p.classes for p in said):
        return False
    return any(phrase.kind in _UNNAMED and ASKED in phrase.classes for phrase in said)


def _says_how_often(phrases: list[Phrase]) -> bool:
    counts = any(phrase.kind == NUMBER and phrase.value.unit == "count" for phrase in phrases)
    return counts or any("frequency" in phrase.classes or phrase[:2] == ("filler", "partly") for phrase in phrases)


def _is_a_rate(phrases: list[Phrase]) -> bool:
    """ "Ten a day", "a few at weekends"."""
    has_period = any(p[:2] == ("filler", "calendar") or (p.kind == "unit" and p.value in TIMES) for p in phrases)
    return has_period and any(phrase.kind in (NUMBER, "a") for phrase in phrases[:-1])


def _is_on(phrases: list[Phrase]) -> bool:
    """ "I'm on warfarin"."""
    said = [phrase for phrase in phrases if phrase.kind not in QUIET | {"verb", "the", "a"}]
    return len(said) > 2 and said[0].kind in SUBJECTS and "particle" in said[1].classes and said[2].kind == SKIPPED
