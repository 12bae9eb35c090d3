"""Tells a question about one row ("is it optional?") from one about which rows fit ("which are optional?")."""

from dataclasses import replace
from itertools import pairwise

from ontovox.language.bind.enquiries.terms import NO_TERM, Line, Term, has, items_of, negator_of
from ontovox.language.senses import LABEL, MARKER, STRANGE, VALUE
from ontovox.language.utterance import Sense
from ontovox.linking.criteria import OUTSIDE, PRESENT, WITHIN, Moment, criterion


def settled(line: Line, terms: list[Term]) -> list[Term]:
    """The question with each criterion marked as choosing rows, or as checking one."""
    if asks_which(line, terms):
        return _with_time(line, terms, checks=False, takes_yes=False)
    polar = is_polar(terms)
    takes_yes = polar and not has(terms, "or")
    terms = _with_time(line, terms, checks=True, takes_yes=takes_yes)
    if not polar or line.named_goals(terms):
        return terms
    if line.distance and line.nearest in items_of(terms):
        # "Is it near?" asks how far.
        return [*terms, Term([Sense(VALUE, line.goal, line.distance)])]
    return (
        terms
        if has(terms, MARKER)
        else _with_checks(line, _with_subject(line, terms), takes_yes and not has(terms, "expecting"))
    )


def asks_which(line: Line, terms: list[Term]) -> bool:
    words = [term for term in terms if not term.has("be")]
    describes = [line.is_thing(term) and not line.named_rows([term]) for term in words]
    has_subject = line.named_rows(terms) or has(terms, "back")
    return has(terms, "anything") or any(
        (one.has("which") and (describes[at + 1] or _stands_for_rows(line, other)))
        or (describes[at + 1] and (one.has(WITHIN) or (one.has("indefinite") and not has_subject)))
        or (describes[at] and other.has("relative"))
        for at, (one, other) in enumerate(pairwise(words))
    )


def _stands_for_rows(line: Line, term: Term) -> bool:
    """What may follow "which": "subjects", "nearest", "open" or "one"."""
    labels = any(sense.item in line.rows for sense in term.of(LABEL))
    return labels or line.nearest in items_of([term]) or term.has(WITHIN, "among")


def _with_subject(line: Line, terms: list[Term]) -> list[Term]:
    """ "The" kind that only one row has stands for that row, of which the rest of the question is then asked."""
    things = [at for at, term in enumerate(terms) if line.is_thing(term)]
    if not things[1:] or not terms[things[0] - 1].has("definite") or line.named_rows(terms):
        return terms
    at = things[0]
    for item in (name for name in line.rows if name not in line.markers and line.is_kind(terms[at])):
        for sense in (sense for sense in terms[at].values if sense.item in line.lookups.filters[item]):
            sure, possible = line.lookups.find(item, {sense.item: sense.value})
            if len(sure) == 1 and not possible:
                row = terms[at].meaning([Sense(VALUE, item, sure[0]), *terms[at].of("guessed")])
                return [*terms[:at], row, *terms[at + 1 :]]
    return terms


def _with_checks(line: Line, terms: list[Term], takes_yes: bool) -> list[Term]:
    things = [at for at, term in enumerate(terms) if line.is_thing(term)]
    if not things:
        return terms
    # In "is it a long way to the…?", "it" is not the last answer.
    back = has(terms, "back") and not has(terms[: things[-1]], "to")
    subjects = line.named_rows(terms) or (line.rows if back else ())
    tested = {name for row in subjects for name in line.lookups.filters[row]}
    # What follows "to", or is "the" something of a kind, is another row and not a detail to check.
    others = (
        at
        for at in range(things[0] + 1, len(terms))
        if terms[at].has("to") or (terms[at - 1].has("definite") and line.is_kind(terms[at]))
    )
    end = next(others, len(terms))
    return [term.meaning([_checking(s, tested, takes_yes) for s in term.senses]) for term in terms[:end]] + terms[end:]


def _with_time(line: Line, terms: list[Term], checks: bool, takes_yes: bool) -> list[Term]:
    """Joins a word such as "open" to the time that it is asked of."""
    cue = next((term for term in terms if term.has(WITHIN, OUTSIDE)), NO_TERM)
    timed = list(filter(_is_time, terms))
    if cue is NO_TERM and not timed:
        return terms
    item = (cue.of(WITHIN) + cue.of(OUTSIDE) or timed[0].values)[0].item
    moments = _moments(line, terms, timed, item, cue, is_now_by_default=takes_yes or not checks)
    checks = _checks_hours(line, terms, item, checks) if cue is NO_TERM else checks
    denied = bool(moments) and any(term.denied for term in (*timed, cue))
    # The "open" of "which are open?" describes rows, and names no goal.
    rest = _without_values(terms, timed if checks else [*timed, cue], negator_of(terms) if denied else None)
    is_unclear = has(terms, "vague", STRANGE)
    if len(moments) != 1 or (is_unclear and checks):
        return rest
    moment = replace(moments[0], checks=checks, polar=takes_yes and not has(terms, "not", "expecting"))
    return [*rest, _timed(item, moment.denial() if denied != cue.has(OUTSIDE) else moment, is_unclear)]


def _moments(
    line: Line, terms: list[Term], timed: list[Term], item: str, cue: Term, is_now_by_default: bool
) -> list[Moment]:
    """Any other time outranks "now"."""
    if moments := [term.values[0].value for term in timed if term.values[0].value != PRESENT]:
        return moments
    if cue is NO_TERM:
        # "Where is it now?" is not about its hours.
        return [] if line.filters[item].value_synonyms.get(WITHIN) and not has(terms, "about") else [PRESENT]
    return [PRESENT] if timed or is_now_by_default else []


def _checks_hours(line: Line, terms: list[Term], item: str, checks: bool) -> bool:
    """Whether a time with no word such as "open" is asked of one row. It is, if there are such words."""
    has_subject = has(terms, "back") or any(item in line.lookups.filters[row] for row in line.named_rows(terms))
    return bool(line.filters[item].value_synonyms.get(WITHIN)) or (checks and has_subject)


def _is_time(term: Term) -> bool:
    return bool(term.values) and isinstance(term.values[0].value, Moment)


def _without_values(terms: list[Term], spent: list[Term], negator: int | None) -> list[Term]:
    kept = (term for at, term in enumerate(terms) if at != negator)
    return [term.meaning([s for s in term.senses if s.kind != VALUE]) if term in spent else term for term in kept]


def _timed(item: str, moment: Moment, is_unclear: bool) -> Term:
    return Term([Sense(VALUE, item, moment), Sense("guessed")] if is_unclear else [Sense(VALUE, item, moment)])


def is_polar(terms: list[Term]) -> bool:
    """Whether it calls for a yes or a no."""
    opening = next((term for term in terms if not term.has("preamble")), None)
    return not has(terms, "wh") and (has(terms, "whether") or bool(opening and opening.has("auxiliary")))


def without_leading_not(terms: list[Term]) -> list[Term]:
    """ "Isn't it open?" denies nothing. It expects a yes, and a bare yes or no would be an unclear answer to it."""
    opening = next((term for term in terms if not term.has("preamble")), None)
    if not (opening and opening.has("auxiliary") and opening.has("not")) or has(
        terms[terms.index(opening) + 1 :], "not"
    ):
        return terms
    expecting = [Sense("auxiliary"), Sense("expecting")]
    return [Term(expecting if term is opening else term.senses, term.span) for term in terms]


def _checking(sense: Sense, tested: set[str], takes_yes: bool) -> Sense:
    if sense.kind != VALUE or sense.item not in tested or isinstance(sense.value, Moment):
        return sense
    value = criterion(sense.value)
    return sense._replace(value=replace(value, checks=True, polar=takes_yes and not value.denied))
