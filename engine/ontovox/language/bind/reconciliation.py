"""Weighs the statements of one reply against each other: what casts doubt on what, and what takes what back."""

from ontovox.doubts import Doubt
from ontovox.language.bind.statement import Context, Statement, has_answer, put_in_doubt
from ontovox.language.phrases import QUIET, nearest
from ontovox.language.utterance import Clause
from ontovox.language.weigh import Policy
from ontovox.linking import DomainModel
from ontovox.meaning import Answer, Request

_OWN_BUSINESS = ("third", "patient", "there")
"""Subjects whose clause adds to the one before, and does not qualify it."""
_BESIDE_THE_POINT = frozenset({Doubt.PAST, Doubt.WHOSE, Doubt.INFERRED})


def spread_doubt(context: Context, statements: list[Statement]) -> None:
    """Gives each statement the doubts of its clause, and of any neighbour that may govern or qualify it."""
    clauses = context.clauses
    if not any(map(_may_cast_doubt, clauses)):
        return
    # Among words that were not understood, a negation may reach further than it seems to.
    murky = any(c.doubt == Doubt.SKIPPED for c in clauses) and any(map(_denies_loosely, clauses))
    _spread(context, statements, murky)


def _denies_loosely(clause: Clause) -> bool:
    """The negation of a plain "no cough" is spent on the cough."""
    return clause.negative and bool(clause.doubt or not any(g.head and g.value is False for g in clause.groups))


def _may_cast_doubt(clause: Clause) -> bool:
    is_unsure = clause.doubt or clause.inherited_doubt or clause.inert or clause.unknown
    return bool(is_unsure or clause.request or clause.opener == "so")


def _spread(context: Context, statements: list[Statement], murky: bool) -> None:
    content: dict[int, list[Statement]] = {}
    for statement in statements:
        content.setdefault(id(statement.clause), []).append(statement)
    earlier: list[Statement] = []
    governing = ""
    for at, clause in enumerate(context.clauses):
        own = content.get(id(clause), [])
        if clause.opener == "relative" and at and context.clauses[at - 1].inert == "person":
            # "It's my husband who has a cough".
            put_in_doubt(own, Doubt.WHOSE)
        _doubt_own(context.model, clause, own, governing, murky)
        if clause.request is Request.WAIT:
            _doubt_earlier(context.model, clause, [s for s in statements if s.at < clause.at], Doubt.HEDGED)
        elif earlier and (qualifying := _qualifies_earlier(clause, own)):
            _doubt_earlier(context.model, clause, earlier, qualifying)
        if clause.unknown and not clause.groups:
            governing = Doubt.HEDGED
        else:
            governing = clause.doubt if clause.ends_unsure and not clause.inert else ""
        earlier = earlier + own if all(statement.answers for statement in earlier + own) else own or earlier


def _doubt_own(model: DomainModel, clause: Clause, own: list[Statement], governing: str, murky: bool) -> None:
    """A value has been given the doubts of its own part of the clause already."""
    doubt = clause.doubt or clause.inherited_doubt or (governing if clause.opener in ("", "comma", "colon") else "")
    if clause.opener == "so" and not (clause.subject or clause.unknown):
        # "After the fever" or "due to a fall" tells of something, but not that it holds now.
        doubt = doubt or Doubt.PAST
    if clause.unknown and doubt == Doubt.SKIPPED and all(statement.answers for statement in own):
        doubt = ""
    for statement in own:
        if statement.answers or statement.about not in model.items:
            statement.doubt(doubt)
        elif not clause.opener:
            statement.doubt(governing)
        if murky and statement.policy is Policy.FINDING and statement.value is True and statement.is_sure:
            statement.doubt(Doubt.SCOPE)


def _qualifies_earlier(clause: Clause, own: list[Statement]) -> str:
    if clause.inert == "person":
        stands_apart = clause.opener in ("and", "but") or (clause.verb and clause.opener == "stop")
        return "" if stands_apart else Doubt.WHOSE
    if clause.inert or any(not statement.answers for statement in own):
        return ""
    if clause.unknown:
        return "" if clause.groups or clause.doubt else Doubt.HEDGED
    if clause.answer and (not clause.implied or clause.doubt == Doubt.INFERRED):
        return ""
    adds = clause.subject in _OWN_BUSINESS and not clause.negative and clause.opener != "but"
    return "" if adds and clause.doubt == Doubt.SKIPPED else clause.doubt


def _doubt_earlier(model: DomainModel, clause: Clause, earlier: list[Statement], doubt: str) -> None:
    for statement in earlier:
        is_value = statement.about in model.items
        if statement.value is None or (is_value and doubt != Doubt.HEDGED and clause.opener not in ("but", "so")):
            continue
        if statement.value or not statement.answers or doubt not in (Doubt.PAST, Doubt.WHOSE):
            statement.doubt(doubt)


def reconcile(context: Context, statements: list[Statement]) -> list[Statement]:
    """What the reply asserts once its repetitions, corrections and contradictions are worked out."""
    model = context.model
    if len(statements) > 1 and has_answer(statements):
        statements = [s for s in statements if not (s.clause.over and s.value is True and not s.answers)]
        statements = _without_stray_answers(statements, model)
    if context.utterance.corrections:
        statements = _without_retracted(context, statements)
    kept: list[Statement] = []
    for statement in statements:
        if statement.value is None and not _is_awaited(context, statement):
            statement.doubt(Doubt.INFERRED)
        if not kept or _prevails(context, statement, kept):
            kept.append(statement)
    return kept


def _is_awaited(context: Context, statement: Statement) -> bool:
    return statement.answers or statement.about == context.topic or statement.about in context.model.items


def _prevails(context: Context, statement: Statement, kept: list[Statement]) -> bool:
    """Whether a statement stands against those kept so far. It removes any that it repeats or overrules."""
    for earlier in list(kept):
        if earlier.about == statement.about and earlier.value == statement.value:
            _merge(earlier, statement)
        elif not _clash(earlier, statement, context.model):
            continue
        elif _winner(earlier, statement, context.utterance.corrections) is earlier:
            return False
        kept.remove(earlier)
    return True


def _merge(earlier: Statement, later: Statement) -> None:
    """What is said twice is sure if either saying was, unless one was hedged, denied or narrowed."""
    if Doubt.HEDGED in earlier.doubts | later.doubts and later.value is not None:
        later.doubt(Doubt.HEDGED)
    elif Doubt.CONFLICT in earlier.doubts and not later.answers:
        later.doubt(Doubt.CONFLICT)
    elif earlier.is_sure and not (earlier.answers and _narrows(later)):
        later.doubts = set()
    if earlier.answers:
        later.policy = Policy.ANSWER
    later.rivals = earlier.rivals and later.rivals


def _narrows(denial: Statement) -> bool:
    """ "No, no large one" and "no, not since the operation"."""
    return denial.is_narrowed or (denial.answers and denial.value is False and Doubt.PAST in denial.doubts)


def _without_stray_answers(statements: list[Statement], model: DomainModel) -> list[Statement]:
    """A yes or no that comes after another finding may be about that finding, and not about the question."""
    kept: list[Statement] = []
    for statement, following in zip(statements, [*statements[1:], None], strict=False):
        if statement.answers:
            if following and _is_false_start(statement, following):
                statement.doubt(Doubt.INFERRED)
            if not _keeps_answer(statement, kept, model):
                continue
        kept.append(statement)
    return kept


def _is_false_start(answer: Statement, following: Statement) -> bool:
    """ "She has, she has a cough"."""
    if not answer.clause.implied or following.answers or following.about == answer.about:
        return False
    opener = following.clause.opener
    return opener in ("", "comma", "fix") or (not following.clause.subject and opener not in ("and", "stop"))


def _keeps_answer(answer: Statement, earlier: list[Statement], model: DomainModel) -> bool:
    clause, answered = answer.clause, any(statement.answers for statement in earlier)
    findings = [s for s in earlier if not s.answers and s.about not in model.items and s.about != answer.about]
    if findings:
        last = findings[-1]
        if not _are_akin(last.about, answer.about, model) and clause.opener != "fix":
            if answer.value != last.value:
                last.doubt(Doubt.CONFLICT)
            if clause.implied or clause.unknown or answered:
                return False
        answer.doubt(Doubt.SCOPE)
    elif answer.value is False and earlier and earlier[-1].about in model.items:
        earlier[-1].doubt(Doubt.CORRECTED)
    elif clause.implied and earlier and not answered:
        answer.doubt(Doubt.SCOPE)
    return True


def _are_akin(one: str, other: str, model: DomainModel) -> bool:
    return other in model.ontology and (model.ontology.is_a(one, other) or model.ontology.is_a(other, one))


def _without_retracted(context: Context, statements: list[Statement]) -> list[Statement]:
    """ "A cough, sorry, a wheeze" takes back the cough. With nothing to replace it, it is only put in doubt."""
    model, utterance = context.model, context.utterance
    for at in sorted({*utterance.replaced, *utterance.retracted}):
        marker = next((marker for marker in sorted(utterance.corrections) if marker > at), None)
        if marker is None or not _is_outright(context, marker):
            continue
        before, after = [s for s in statements if s.at < marker], [s for s in statements if s.at >= marker]
        if before and before[-1].value is None and "apology" in context.phrases[marker].classes:
            # "No idea, sorry" takes nothing back.
            continue
        if before and not any(s.about == before[-1].about or _clash(before[-1], s, model) for s in after):
            gone = _taken_back(before, after, model)
            statements = [statement for statement in statements if statement not in gone]
    return statements


def _is_outright(context: Context, marker: int) -> bool:
    """A sentence that opens with "sorry" may only add something, unless it goes on with "I meant" or "just"."""
    opens_clause = any(clause.opener == "fix" and clause.end > marker for clause in context.clauses)
    narrows = nearest(context.phrases, marker, 1, QUIET | {"it_is"}).kind == "only"
    return opens_clause or narrows or any(phrase[:2] == ("fix", "meant") for phrase in context.phrases[marker:])


def _taken_back(before: list[Statement], after: list[Statement], model: DomainModel) -> list[Statement]:
    last, new = before[-1], next((statement for statement in after if not statement.answers), None)
    if new and not last.answers and last.about not in model.items and new.about not in model.items:
        if not last.value:
            new.doubt(Doubt.SCOPE)
        return [s for s in before if s.at == last.at or s.about == last.about] + after[: after.index(new)]
    if not any(statement.about == earlier.about for statement in after for earlier in before):
        last.doubt(Doubt.CORRECTED)
    return []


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
    if later.value is None:
        # The no of "no, I haven't looked" declines the question.
        declines = earlier.value in (False, []) and earlier.clause.answer is Answer.NO
        return later if declines and later.answers and Doubt.PARTIAL not in later.doubts else earlier
    if earlier.value is None:
        return earlier if later.answers and later.clause.implied else later.doubt(Doubt.HEDGED)
    winner = earlier if _is_slight(earlier, later) or _holds_against(earlier, later) else later
    return winner.doubt(Doubt.CONFLICT)


def _is_a_loose_echo(clause: Clause) -> bool:
    """The "skin" of "no, my skin is clear" and the "smoking" of "No. Smoking stinks" only repeat the question."""
    is_inferred = clause.doubt == Doubt.INFERRED and clause.opener != "but"
    return is_inferred or (clause.doubt == Doubt.HEDGED and clause.opener == "stop")


def _is_slight(earlier: Statement, later: Statement) -> bool:
    """The "yeah" of "no, no cough, yeah", and the denial in "yes, to eggs, and no other allergy"."""
    is_stray = later.answers and later.value is True and earlier.answers and bool(earlier.clause.groups)
    return later.clause.opener != "but" and (is_stray or (earlier.value is True and Doubt.PARTIAL in later.doubts))


def _holds_against(earlier: Statement, later: Statement) -> bool:
    if earlier.answers and earlier.doubts <= {Doubt.SKIPPED}:
        is_weak = not _BESIDE_THE_POINT.isdisjoint(later.doubts) or not (later.is_sure or later.value)
        if is_weak and (Doubt.PARTIAL in later.doubts or not later.clause.about):
            return True
    if earlier.is_sure and later.doubts & {Doubt.INFERRED, Doubt.SKIPPED} and not isinstance(later.value, bool):
        return True
    if later.clause.implied and later.answers and (earlier.answers or later.clause.opener != "fix"):
        return True
    if earlier.answers and later.value and later.clause.about and _is_a_loose_echo(later.clause):
        return True
    # An exception ("no pain except in the wrist") keeps the particular, whichever comes first.
    return earlier.value is True and earlier.about != later.about
