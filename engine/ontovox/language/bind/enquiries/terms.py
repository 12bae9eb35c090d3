"""The phrases of a question as the binder sees them, and what the plan's tables make of each."""

from collections.abc import Iterable, Sequence

from ontovox.language.senses import HARMLESS, MARKER, VALUE
from ontovox.language.utterance import Sense, Utterance
from ontovox.linking import DomainModel
from ontovox.linking.criteria import Filter, Moment
from ontovox.plan.lookups import DISTANCE


class Term:
    """A phrase with all its senses. One that the binder supplies has an empty span."""

    __slots__ = ("denied", "kinds", "senses", "span", "values")

    def __init__(self, senses: Sequence[Sense], span: range = range(0), denied: bool = False) -> None:
        self.senses, self.span, self.denied = senses, span, denied
        self.kinds = {sense.kind for sense in senses}
        self.values = self.of(VALUE)

    def of(self, kind: str) -> list[Sense]:
        return [sense for sense in self.senses if sense.kind == kind] if kind in self.kinds else []

    def has(self, *kinds: str) -> bool:
        return not self.kinds.isdisjoint(kinds)

    def meaning(self, senses: Sequence[Sense]) -> "Term":
        return Term(senses, self.span, self.denied)


NO_TERM = Term(())
_BREAK = [Sense(kind) for kind in ("break", HARMLESS, "preamble", "padding")]


def terms_of(utterance: Utterance) -> list[Term]:
    """The question as it was meant. Marks are left out, but one that ends a sentence may join two questions."""
    denied = {said.at for clause in utterance.clauses for said in clause.said if said.denied}
    breaks = {clause.start for clause in utterance.clauses[1:] if clause.opener == "stop"} - {
        len(utterance.phrases) - 1
    }
    terms = {
        at: Term(phrase.senses or _BREAK, range(phrase.start, phrase.end), at in denied)
        for at, phrase in enumerate(utterance.phrases)
        if phrase.senses or at in breaks
    }
    return _repaired(terms, utterance)


def _repaired(terms: dict[int, Term], utterance: Utterance) -> list[Term]:
    """Each replacement stands where the slip was, and the words that led up to it go."""
    places: dict[int, int] = {}
    for old, new in utterance.replaced.items():
        start, old = min(at for at in utterance.corrections if at > old), places.get(old, old)
        lead = [at for at in range(start, new) if at in terms]
        if new in terms and old in terms and not terms[old].denied and _only_repairs(terms, old, lead):
            terms[old], places[new] = terms.pop(new), old
            terms = {at: term for at, term in terms.items() if at not in lead}
    return list(terms.values())


def _only_repairs(terms: dict[int, Term], old: int, lead: list[int]) -> bool:
    """In "I'm at A, sorry, where is B?" and "how far is A, sorry, from B?", B has a part of its own."""
    markers = {sense for at in range(old) for sense in terms.get(at, NO_TERM).of(MARKER)}
    return all(
        markers.issuperset(term.of(MARKER)) and term.has("cue", "padding", "article", "joiner", "preposition", MARKER)
        for term in map(terms.__getitem__, lead)
    )


def has(terms: Iterable[Term], *kinds: str) -> bool:
    return any(not term.kinds.isdisjoint(kinds) for term in terms)


def items_of(terms: Iterable[Term]) -> set[str]:
    return {sense.item for term in terms for sense in term.values}


def negator_of(terms: Sequence[Term]) -> int | None:
    """Where the "not" lies that denies whatever follows these terms."""
    return next((at for at in reversed(range(len(terms))) if terms[at].has("not")), None)


class Line:
    """An enquiry line's goals, tables and routes."""

    def __init__(self, model: DomainModel) -> None:
        assert model.plan.questions and model.lookups
        self.model, self.questions, self.lookups = model, model.plan.questions, model.lookups
        self.goal, self.markers, self.rows = self.questions.goal, self.questions.markers, self.lookups.rows
        self.nearest = model.plan.routes.nearest if model.plan.routes else ""
        self.filters = {name: item for name, item in model.items.items() if isinstance(item, Filter)}
        self.kinds = {
            name for name, item in self.filters.items() if item.column in model.plan.lookups[item.table].kinds
        }
        self.numbers = [name for name, item in self.filters.items() if item.of_numbers]
        self.times = [name for name, item in self.filters.items() if item.of_times]
        self.plain = self.filters.keys() - self.rows.keys() - self.kinds
        self.joined = {name for names in self.lookups.filters.values() for name in names if name in self.rows}
        """The items that name a row of one table, and filter another."""
        self.distance = next(iter(self.lookups.goals_quoting(DISTANCE)), "")

    def is_thing(self, term: Term) -> bool:
        """Whether it names or describes a row."""
        return any(sense.item in self.filters and not isinstance(sense.value, Moment) for sense in term.values)

    def is_kind(self, term: Term) -> bool:
        return any(sense.item in self.kinds for sense in term.values)

    def named_goals(self, terms: Iterable[Term]) -> list[str]:
        return list(dict.fromkeys(sense.value for term in terms for sense in term.values if sense.item == self.goal))

    def named_rows(self, terms: Iterable[Term]) -> set[str]:
        """The items of the rows that are named outright."""
        return items_of(terms) & self.rows.keys()

    def rows_described(self, item: str, senses: Iterable[Sense]) -> list[str]:
        own = (sense for sense in senses if sense.item in self.lookups.filters[item])
        return [row for sense in own for row in self.lookups.find(item, {sense.item: sense.value}).sure]
