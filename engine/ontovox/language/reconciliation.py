"""Weighs the statements of one reply against each other: what casts doubt on what, and what takes what back."""

from ontovox.language import doubts
from ontovox.language.statement import Statement
from ontovox.language.utterance import Clause
from ontovox.linking import DomainModel
from ontovox.meaning import Answer, Request

_OWN_BUSINESS = ("third", "patient", "there")
"""Subjects whose clause adds to the one before, and does not qualify it."""


def spread_doubt(clauses: list[Clause], statements: list[Statement], model: DomainModel) -> None:
    """Give each statement the doubts of its clause, and of any neighbour that may govern or qualify it."""
    if not any(c.doubt or c.inherited_doubt or c.inert or c.unknown or c.request or c.opener == "so" for c in clauses):
        return
    content: dict[int, list[Statement]] = {}
    for statement in statements:
        content.setdefault(id(statement.clause), []).append(statement)
    earlier: list[Statement] = []
    governing = ""
    # Among words that were not understood, a negation may reach further than it seems to.
    murky = any(c.doubt == doubts.SKIPPED for c in clauses) and any(c.negative for c in clauses)
    for clause in clauses:
        own = content.get(id(clause), [])
        doubt = clause.doubt or clause.inherited_doubt or (governing if clause.opener in ("", "comma", "colon") else "")
        if clause.opener == "so" and not (clause.subject or clause.unknown):
            # "After the fever" or "due to a fall" tells of something, but not that it holds now.
            doubt = doubt or doubts.PAST
        if clause.unknown and doubt == doubts.SKIPPED and all(statement.answers for statement in own):
            doubt = ""
        for statement in own:
            if statement.about not in model.items or statement.answers:
                statement.doubt = doubt if doubt == doubts.HEDGED else statement.doubt or doubt
                if murky and statement.value is True and not statement.answers:
                    statement.doubt = statement.doubt or doubts.SCOPE
            elif governing and not clause.opener:
                statement.doubt = statement.doubt or governing
        if qualifying := _qualifies_earlier(clause, own):
            waits = clause.request is Request.WAIT
            for statement in [s for s in statements if s.at < clause.at] if waits else earlier:
                is_value = statement.about in model.items and statement.value is not None
                unaffected = statement.value is None or (
                    is_value and qualifying != doubts.HEDGED and clause.opener not in ("but", "so")
                )
                if not unaffected and not (
                    statement.answers and not statement.value and qualifying in (doubts.PAST, doubts.WHOSE)
                ):
                    statement.doubt = statement.doubt or qualifying
        governing = clause.doubt if clause.ends_unsure and not clause.inert else ""
        if clause.unknown and not clause.groups:
            governing = doubts.HEDGED
        earlier = earlier + own if all(statement.answers for statement in earlier + own) else own or earlier


def _qualifies_earlier(clause: Clause, own: list[Statement]) -> str:
    if clause.inert == "person":
        return (
            doubts.WHOSE
            if clause.opener not in ("and", "but") and not (clause.verb and clause.opener == "stop")
            else ""
        )
    if clause.request is Request.WAIT:
        return doubts.HEDGED
    if clause.inert or any(not statement.answers for statement in own):
        return ""
    if clause.unknown:
        return doubts.HEDGED if not clause.groups and not clause.doubt and not clause.inert else ""
    if clause.answer and not (clause.implied and clause.doubt != doubts.INFERRED):
        return ""
    adds = clause.subject in _OWN_BUSINESS and not clause.negative and clause.opener != "but"
    if clause.doubt == doubts.SKIPPED and adds:
        return ""
    return clause.doubt


def reconcile(
    statements: list[Statement], clauses: list[Clause], corrections: list[int], topic: str | None, model: DomainModel
) -> list[Statement]:
    """What the reply asserts once its repetitions, corrections and contradictions are worked out."""
    if any(statement.answers for statement in statements):
        statements = [s for s in statements if not (s.clause.over and s.value is True and not s.answers)]
        statements = _without_stray_answers(statements, model)
    if corrections or len(statements) > 1:
        statements = _without_retracted(statements, clauses, model)
    kept: list[Statement] = []
    for statement in statements:
        if statement.value is None and not (
            statement.answers or statement.about == topic or statement.about in model.items
        ):
            statement.doubt = statement.doubt or doubts.INFERRED
        for earlier in list(kept):
            if earlier.about == statement.about and earlier.value == statement.value:
                both = (earlier.doubt, statement.doubt)
                hedged = doubts.HEDGED in both and statement.value is not None
                statement.doubt = doubts.HEDGED if hedged else (all(both) and statement.doubt) or ""
                statement.answers |= earlier.answers
                statement.rivals = earlier.rivals and statement.rivals
                kept.remove(earlier)
            elif _clash(earlier, statement, model):
                winner = _winner(earlier, statement, corrections)
                if winner is earlier:
                    break
                kept.remove(earlier)
        else:
            kept.append(statement)
    return kept


def _without_stray_answers(statements: list[Statement], model: DomainModel) -> list[Statement]:
    """A yes or no that comes after another finding may be about that finding, and not about the question."""
    kept: list[Statement] = []
    named: list[Statement] = []
    for statement, following in zip(statements, [*statements[1:], None], strict=False):
        if statement.answers and statement.clause.implied and following and not following.answers:
            # "She has, she has a cough" is a false start, not a yes.
            runs_on = following.clause.opener in ("", "comma", "fix") or not following.clause.subject
            if runs_on and following.clause.opener not in ("and", "stop") and following.about != statement.about:
                statement.doubt = statement.doubt or doubts.INFERRED
        findings = (s for s in reversed(named) if s.about != statement.about)
        if statement.answers and (last := next(findings, None)):
            related = statement.about in model.ontology and (
                model.ontology.is_a(last.about, statement.about) or model.ontology.is_a(statement.about, last.about)
            )
            if not related and statement.clause.opener != "fix":
                if statement.value != last.value:
                    last.doubt = last.doubt or doubts.CONFLICT
                if statement.clause.implied or statement.clause.unknown or any(s.answers for s in kept):
                    continue
            statement.doubt = statement.doubt or doubts.SCOPE
        elif statement.answers and statement.value is False and kept and kept[-1].about in model.items:
            kept[-1].doubt = kept[-1].doubt or doubts.CORRECTED
        elif statement.answers and statement.clause.implied and kept and not any(s.answers for s in kept):
            statement.doubt = statement.doubt or doubts.SCOPE
        kept.append(statement)
        if not statement.answers and statement.about not in model.items:
            named.append(statement)
    return kept


def _without_retracted(statements: list[Statement], clauses: list[Clause], model: DomainModel) -> list[Statement]:
    """ "A cough, sorry, a wheeze" takes back the cough. With nothing to replace it, it is only put in doubt."""
    for clause in clauses:
        if clause.opener != "fix" or not (before := [s for s in statements if s.at < clause.at]):
            continue
        last = before[-1]
        after = [statement for statement in statements if statement.at >= clause.at]
        if any(statement.about == last.about or _clash(last, statement, model) for statement in after):
            continue
        named = [statement for statement in after if not statement.answers]
        if named and not last.answers and last.about not in model.items and named[0].about not in model.items:
            dropped = [statement for statement in before if statement.at == last.at or statement.about == last.about]
            dropped += after[: after.index(named[0])]
            statements = [statement for statement in statements if all(statement is not gone for gone in dropped)]
            named[0].doubt = named[0].doubt or ("" if last.value else doubts.SCOPE)
        elif not any(statement.about == earlier.about for statement in after for earlier in before):
            last.doubt = last.doubt or doubts.CORRECTED
    return statements


def _clash(one: Statement, other: Statement, model: DomainModel) -> bool:
    if one.about == other.about:
        return bool(one.value != other.value)
    affirmed, denied = (one, other) if one.value is True else (other, one)
    if affirmed.value is not True or denied.about not in model.ontology or affirmed.about not in model.ontology:
        return False
    return denied.value is not True and not affirmed.rivals and model.ontology.is_a(affirmed.about, denied.about)


def _winner(earlier: Statement, later: Statement, corrections: list[int]) -> Statement:
    if any(earlier.at < at <= later.at for at in corrections):
        return later
    unknown = later.answers and later.value is None and later.doubt != doubts.PARTIAL
    if unknown and earlier.value in (False, []) and earlier.clause.answer is Answer.NO:
        # The no of "no, I haven't looked" declines the question.
        return later
    if later.value is None or earlier.value is None:
        known = earlier if later.value is None or (later.answers and later.clause.implied) else later
        known.doubt = known.doubt or (doubts.HEDGED if known is later else "")
        return known
    unsure = later.doubt in (doubts.PAST, doubts.WHOSE, doubts.INFERRED) or (later.doubt and not later.value)
    if earlier.answers and not earlier.doubt and unsure and (later.doubt == doubts.PARTIAL or not later.clause.about):
        earlier.doubt = doubts.CONFLICT
        return earlier
    if later.doubt in (doubts.INFERRED, doubts.SKIPPED) and not earlier.doubt and not isinstance(later.value, bool):
        earlier.doubt = doubts.CONFLICT
        return earlier
    # An exception ("no pain except in the wrist") keeps the particular, whichever comes first.
    winner = earlier if earlier.value is True and earlier.about != later.about else later
    if earlier.answers and earlier.clause.answer is not Answer.UNKNOWN and later.clause.implied:
        winner = earlier
    winner.doubt = winner.doubt or doubts.CONFLICT
    return winner
