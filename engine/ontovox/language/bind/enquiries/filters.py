"""Gives each number and time to a column, and works out whether a denial filters the rows or rules one out."""

from collections import Counter

from ontovox.language.bind.enquiries.terms import NO_TERM, Line, Term, has, items_of, negator_of
from ontovox.language.senses import HINT, LABEL, MARKER, STRANGE, VALUE
from ontovox.language.utterance import NUMBER, Sense
from ontovox.linking.criteria import Criterion, Moment, none_of

_NEEDING_CONTEXT = {"day", "ahead", "now", "period", "hour", "half", "oclock", "offset", "edge", "joiner", "vague"}
_NEEDING_CONTEXT |= {"extreme", "bound", "guessed"}
_BEFORE_DENIED = ("not", "article", "leading", "locative", "preposition", "or", MARKER, VALUE)


def assigned(line: Line, terms: list[Term], asked: str) -> list[Term]:
    """What has no label is for the column that was asked, or else for the only one that it can be for."""
    return [_assigned(line, term, after, asked) for term, after in zip(terms, [*terms[1:], NO_TERM], strict=False)]


def _assigned(line: Line, term: Term, after: Term, asked: str) -> Term:
    if moments := term.of("moment"):
        column = asked if asked in line.times else line.times[0]
        return term.meaning([Sense(VALUE, column, moments[0].value), *term.of(HINT), *term.of("guessed")])
    if term.has(NUMBER):
        term = term.meaning(_number(line, term, after, asked))
    return term.meaning([Sense(STRANGE)]) if term.kinds <= _NEEDING_CONTEXT else term


def _number(line: Line, term: Term, after: Term, asked: str) -> list[Sense]:
    bound, guessed = term.of(NUMBER)[0].value, term.of("guessed")
    cells = [sense for sense in term.values if sense.item in line.numbers]
    others = [sense for sense in term.senses if sense not in cells and sense.kind != NUMBER]
    if bound and asked in line.numbers and not after.has(LABEL, STRANGE):
        return [next((sense for sense in cells if sense.item == asked), Sense(VALUE, asked, bound)), *guessed]
    if len(cells) == 1 and others == guessed:
        return [*cells, *([Sense("guessed")] if line.numbers[1:] else guessed)]
    if bound and bound.comparison and len(line.numbers) == 1 and not after.has(LABEL, STRANGE):
        return [Sense(VALUE, line.numbers[0], bound), *guessed]
    return others


def with_denials(line: Line, terms: list[Term]) -> tuple[list[Term], frozenset[str]]:
    """The terms less each denial that is accounted for, and the values and rows that are ruled out."""
    named = Counter(sense.item for term in terms for sense in term.values)
    wanted = items_of(term for term in terms if not term.denied)
    changed: dict[Term, Term] = {}
    gone: set[Term] = set()
    rejected: set[str] = set()
    for at, term in enumerate(terms):
        if not term.denied or term in gone or (start := negator_of(terms[:at])) is None:
            continue
        lead = terms[start:at]
        sense = _deniable(line, term, lead)
        if sense and (together := _denied_together(terms[at:], sense.item, named[sense.item])):
            gone |= {lead[0], *together[1:]}
            changed[term] = _as_denial(together, sense)
        elif not all(word.has(*_BEFORE_DENIED) for word in lead):
            # In "I don't have a map of the park", it is unclear what is denied.
            changed[term] = Term(term.senses, term.span)
        elif (not sense or sense.item in wanted) and (values := _ruled_out(line, term, lead)):
            gone |= {*lead, term}
            rejected |= values
    return [changed.get(term, term) for term in terms if term not in gone], frozenset(rejected)


def _deniable(line: Line, term: Term, lead: list[Term]) -> Sense | None:
    """A bare "not" before a name corrects it. After a verb, as in "not made by…", the name is a filter."""
    items = line.plain | line.joined if any(word.kinds == {HINT} for word in lead) else line.plain
    return next((s for s in term.values if s.item in items and not isinstance(s.value, Moment)), None)


def _ruled_out(line: Line, term: Term, lead: list[Term]) -> set[str]:
    """A goal is ruled out only after an article, since "is it not open?" asks about it."""
    senses = [sense for sense in term.values if not isinstance(sense.value, Criterion)]
    if not lead[0].has("reject"):
        return set()
    if not line.is_thing(term):
        return {sense.value for sense in senses if sense.item == line.goal and lead[-1].has("article")}
    of_kind = (line.rows_described(item, senses) for item in line.rows if line.is_kind(term))
    return {sense.value for sense in senses}.union(*of_kind)


def _denied_together(terms: list[Term], item: str, count: int) -> list[Term]:
    """The list that a denied term opens, if it has all `count` of the item's values. In "not A, B", B is wanted."""
    start = end = 1
    for at, term in enumerate(terms[1:], 1):
        if item in items_of([term]):
            is_joined = has(terms[start:at], "or", "not") or terms[at - 1].has("and")
            end, start = at + 1 if is_joined else end, at + 1
        elif not term.has("or", "and", "not", "article", "locative", "preposition"):
            break
    return terms[:end] if sum(sense.item == item for term in terms[:end] for sense in term.values) == count else []


def _as_denial(terms: list[Term], sense: Sense) -> Term:
    values = [own.value for term in terms for own in term.values if own.item == sense.item]
    return Term([sense._replace(value=none_of(values)), *(own for term in terms for own in term.of("guessed"))])
