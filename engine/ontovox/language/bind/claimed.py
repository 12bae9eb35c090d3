"""Tells which of a reply's phrases the binders of items made their reading from. The others are unread."""

from collections.abc import Iterator

from ontovox.doubts import Doubt
from ontovox.language.bind.statement import Context, Statement
from ontovox.language.phrases import QUIET, next_position
from ontovox.language.utterance import HEADS, NUMBER, SKIPPED, Phrase
from ontovox.meaning import Answer, Reading, Request

_DENYING = QUIET | {"no", "nope", "none", "not"}
_NEWS = frozenset({"person", "if", "so", "with", NUMBER})
_VALUES = frozenset({"yes", "no", "nope", "none", "absent"})


def claimed_by(context: Context, reading: Reading, heard: list[Statement], kept: list[Statement]) -> Iterator[int]:
    """The positions of the phrases that gave the `kept` statements, said them again, or made a request."""
    statements = kept + [each for each in heard if any(_is_same(context, each, other) for other in kept)]
    yield from (statement.at for statement in statements)
    yield from _describing(context, statements)
    yield from (clause.at for clause in context.clauses if clause.request and (reading.request or reading.answer))
    yield from _risks_asked(context) if reading.request is Request.RISK else ()
    yield from (at for at, phrase in enumerate(context.phrases) if _has_left_its_mark(context, phrase, reading, kept))
    if any(statement.answers and statement.value is False for statement in kept):
        # The "never" of "no, never" only says it again.
        yield from _bare_denials(context)
    yield from _beside_the_rest(context, reading)
    yield from _whole_clauses(context, statements)


def _whole_clauses(context: Context, statements: list[Statement]) -> Iterator[int]:
    for statement in statements:
        if statement.value is None and statement.answers and statement.clause.implied:
            # All of "I didn't take it" says that it is not known.
            yield from range(statement.clause.start, statement.clause.end)
        if statement.clause.about:
            restating = range(statement.clause.start, statement.clause.end)
            yield from (at for at in restating if statement.is_sure or context.kinds[at] != SKIPPED)


def _risks_asked(context: Context) -> Iterator[int]:
    """What the risk is of belongs to the question. A person or a number in it may be news."""
    for clause in context.clauses:
        if clause.request is Request.RISK and _NEWS.isdisjoint(context.kinds[clause.start : clause.end]):
            yield from range(clause.start, clause.end)


def _beside_the_rest(context: Context, reading: Reading) -> Iterator[int]:
    """The "found" of "I found nothing else"."""
    for clause in context.clauses if reading.denies else ():
        own = range(clause.start, clause.end)
        if any(context.phrases[at].value == "else" for at in own):
            yield from (
                at for at in own if context.kinds[at] in ("seen", "verb") or context.phrases[at].value == "else"
            )


def _bare_denials(context: Context) -> Iterator[int]:
    for clause in context.clauses:
        if _DENYING.issuperset(context.kinds[clause.start : clause.end]):
            yield from range(clause.start, clause.end)


def _describing(context: Context, statements: list[Statement]) -> Iterator[int]:
    """The known words of each finding's groups, and the value that trails one in "cough: no"."""
    groups = {id(group) for statement in statements for group in statement.groups}
    for at, kind in enumerate(context.kinds):
        own = next_position(context.phrases, at, -1, {"colon"}) if kind in _VALUES else at
        if kind == "unknown" and (group := context.utterance.group_at.get(at - 1)) and group.value is None:
            own = at - 1
        if kind != SKIPPED and id(context.utterance.group_at.get(own)) in groups:
            yield at


def _is_same(context: Context, heard: Statement, kept: Statement) -> bool:
    """What the reply itself put right was read too."""
    is_settled = heard.value == kept.value or any(heard.at < at <= kept.at for at in context.utterance.corrections)
    return heard.at == kept.at or (heard.about == kept.about and is_settled)


def _has_left_its_mark(context: Context, phrase: Phrase, reading: Reading, kept: list[Statement]) -> bool:
    """One of several values, a hedge, an objection and a name that only points make no statement of their own."""
    if phrase.kind == "value":
        return any(each.about in context.model.lists and each.about in phrase.value.meanings for each in kept)
    if phrase.kind in ("think", "hedge"):
        return any(Doubt.HEDGED in each.doubts for each in kept)
    if phrase.kind == "wrong":
        return reading.request is Request.OBJECT or reading.answer is Answer.NO
    if phrase.kind == "item":
        return phrase.value in reading.named or any(each.about == phrase.value for each in kept)
    return phrase.kind in HEADS and any(name in context.model.ontology for name in reading.named)
