"""What a reply says of things that it does not name: "nothing else", "just the cough", "the second one"."""

from itertools import groupby

from ontovox.doubts import Doubt
from ontovox.language.bind.statement import NO_CONCEPT, Context, Statement
from ontovox.language.phrases import QUIET, nearest
from ontovox.language.utterance import BREAKS, Clause, Utterance
from ontovox.language.weigh import Policy
from ontovox.meaning import Move, Rest

_AFTER_THE_REST = BREAKS - {"query"} | {"normal", "seen"}
_TRUTH_OF = {"yes": True, "no": False, "nope": False}


def rest_denied(context: Context, statements: list[Statement]) -> Rest:
    """ "Nothing else" needs something to be else than, and "nothing else helps" denies no finding."""
    expectation = context.expectation
    if expectation.move is Move.REVIEW or expectation.path is not None or context.model.plan.questions:
        return Rest.NONE
    if _denies_all_but_the_unknown(context, statements):
        return Rest.QUESTIONS
    if _admits_a_gap(context):
        return Rest.NONE
    for clause in (clause for clause in context.clauses if not (clause.inert or clause.unknown)):
        for at in _beyond_denial(context, clause):
            kind, value = context.phrases[at][:2]
            if kind == "filler" and value in ("else", *Rest) and value and clause.doubt != Doubt.HEDGED:
                is_whole = nearest(context.phrases, at, 1, {"filler"}).kind in _AFTER_THE_REST
                if is_whole and (value != "else" or _has_any_finding(context, statements)):
                    return Rest.FINDINGS if value == "else" else Rest(value)
    return Rest.NONE


def _beyond_denial(context: Context, clause: Clause) -> list[int]:
    """A denial reaches the "anything else" of "I did not check anything else", but not past a comma or an "and"."""
    places = range(clause.start, clause.end)
    return [at for at in places if not clause.negative or context.kinds[at - 1] in ("comma", "and")]


def _denies_all_but_the_unknown(context: Context, statements: list[Statement]) -> bool:
    """ "Not sure about the cough, no to the rest", so long as all that is not known has been understood."""
    if "unknown" not in context.kinds:
        return False
    said = [phrase[:2] for phrase in context.phrases if phrase.kind != "stop"]
    last = context.clauses[-1]
    if said[-1] != ("filler", Rest.QUESTIONS) or said[-2][0] not in ("comma", "and", "but") or last.inert:
        return False
    unknown = [group for clause in context.clauses for group in clause.groups if group.value is None]
    understood = [group for each in statements if each.value is None for group in each.groups]
    return bool(unknown) and last.doubt != Doubt.HEDGED and all(g in understood and not g.skipped for g in unknown)


def _admits_a_gap(context: Context) -> bool:
    """ "I know nothing else" and "the back not examined, otherwise normal" leave some of the rest unknown."""
    for _, run in groupby(context.phrases, lambda phrase: phrase.kind in BREAKS):
        part = list(run)
        kinds = {phrase.kind for phrase in part}
        is_limited = any(p.value == "else" for p in part) and any(
            p.kind == "filler" and "speaker" in p.classes for p in part
        )
        if is_limited or ({"unknown", "place"} <= kinds and "finding" not in kinds):
            return True
    return False


def _has_any_finding(context: Context, statements: list[Statement]) -> bool:
    on_record = (context.expectation.answered.get(name) for name in context.model.concept_of)
    return context.expectation.several or any(s.value is True for s in statements) or any(on_record)


def with_listed_answers(context: Context, statements: list[Statement]) -> list[Statement]:
    """For a question that lists findings: one that is picked by its place, and the no to the others in "just X"."""
    items, clause = context.expectation.items, context.clauses[0]
    if not all(name in context.model.concept_of for name in items):
        return statements
    truths = {at: _TRUTH_OF.get(kind) for at, kind in enumerate(context.kinds) if kind not in BREAKS}
    if set(truths.values()) == {True, False}:
        return _in_turn(context, truths)
    if _says_all_is_well(context):
        return [Statement(NO_CONCEPT, False, context.kinds.index("normal"), clause, Policy.ANSWER)]
    if context.kinds[-1] == "pick":
        statements = _by_place(context)
    affirms = any(statement.value is True and not statement.answers for statement in statements)
    is_all_there_is = affirms and _only_leads(context)
    if is_all_there_is and not any(s.answers and s.value is False for s in statements):
        others = Statement(NO_CONCEPT, False, 0, clause, Policy.ANSWER).doubt(Doubt.UNNAMED)
        return [others, *(statement for statement in statements if not statement.answers)]
    return statements


def picks_by_place(utterance: Utterance) -> bool:
    return any(phrase.kind == "pick" for phrase in utterance.phrases)


def _by_place(context: Context) -> list[Statement]:
    picks = [_picked(context.expectation.items, place) for place in context.phrases[-1].value]
    picked = dict.fromkeys(name for pick in picks for name in pick) if all(picks) else {}
    value, at = "deny" not in context.kinds, len(context.kinds) - 1
    return [Statement(context.model.key(name), value, at, context.clauses[0], Policy.FINDING) for name in picked]


def _in_turn(context: Context, truths: dict[int, bool | None]) -> list[Statement]:
    """ "Yes, no, no" may answer each in turn. With too few or too many, all that is clear is that there may be one."""
    items, clause = context.expectation.items, context.clauses[0]
    if len(truths) != len(items):
        return [Statement(NO_CONCEPT, True, 0, clause, Policy.ANSWER).doubt(Doubt.WHICH)]
    each = zip(map(context.model.key, items), truths, strict=True)
    return [Statement(key, truths[at], at, clause, Policy.FINDING).doubt(Doubt.WHICH) for key, at in each]


def _says_all_is_well(context: Context) -> bool:
    """ "All normal" and "NAD", where a bare "fine" may only be assent."""
    said = [phrase for phrase in context.phrases if phrase.kind != "stop"]
    if [phrase.kind for phrase in said] == ["normal"]:
        return "nothing_abnormal" in said[0].classes
    return [phrase.kind for phrase in said] == ["filler", "normal"] and "everything" in said[0].classes


def _only_leads(context: Context) -> bool:
    """ "Just a cough" leaves out the rest, where "a cough, just at night" does not."""
    return next((kind for kind in context.kinds if kind not in QUIET | {"yes", "who", "verb"}), "") == "only"


def _picked(items: tuple[str, ...], place: str) -> tuple[str, ...]:
    """ "Both" picks nothing from a list of three."""
    if place.startswith("all"):
        return items if place in ("all", f"all {len(items)}") else ()
    return items[int(place) :][:1]
