"""Finds the goal and the details of each question in a turn, and makes one question of them."""

from itertools import pairwise, takewhile
from typing import NamedTuple

from ontovox.doubts import Doubt
from ontovox.language.bind.enquiries.forms import asks_which, settled
from ontovox.language.bind.enquiries.terms import NO_TERM, Line, Term, has, items_of
from ontovox.language.senses import HINT, LABEL, MARKER, STRANGE, VALUE
from ontovox.language.utterance import Sense
from ontovox.linking.criteria import Goals, Part, is_check
from ontovox.meaning import Value

Details = dict[str, list[Value]]
"""The values named for each item. An item with none was pointed at, by words that are not known."""


class Question(NamedTuple):
    terms: list[Term]
    goals: list[Value]
    details: Details
    doubts: set[Doubt]

    @property
    def checks(self) -> bool:
        return any(is_check(value) for values in self.details.values() for value in values)


class Addressee(NamedTuple):
    """The item that takes a name with no marker, and any doubt about that."""

    item: str = ""
    doubt: Doubt = Doubt.NONE


class Parts:
    def __init__(self, line: Line) -> None:
        self._line = line

    def question(self, terms: list[Term], asked: str, addressee: Addressee) -> Question:
        """While a detail is asked, only a reply that opens like a question can hint at another goal."""
        invited = bool(asked) and asked in (self._line.goal, self._line.questions.more)
        parts = self._split(terms, invited)
        if len(parts) == 1:
            return self._read(terms, invited, addressee)
        questions = [self._read(part, True, addressee, whole=terms) for part in parts]
        if all(question.goals for question in questions):
            return self._as_one(questions)
        return self._read([term for question in questions for term in question.terms], True, Addressee(), whole=[])

    def _split(self, terms: list[Term], invited: bool) -> list[list[Term]]:
        """In "the times of A and B", each name goes with the rest of the words."""
        line = self._line
        for at in (at for at, term in enumerate(terms) if at and term.has("and", "break")):
            left, right = terms[:at], terms[at + 1 :]
            name = next((n for n, term in enumerate(right) if not term.has("article")), len(right))
            if not (right[name:] and line.is_thing(left[-1]) and line.is_thing(right[name])):
                first, second = (self._goals(settled(line, side), True, terms) for side in (left, right))
                # A further sentence with the same goal only narrows the question.
                if first and second and (first != second or terms[at].has("and")):
                    return [left, *self._split(right, invited)]
            elif self._asks_of_each(left, right[name], self._goals(terms, invited, terms)):
                shared = takewhile(lambda term: not term.has("and"), right[name + 1 :])
                return [[*left, *shared], *self._split(left[:-1] + right[name:], invited)]
        return [terms]

    def _asks_of_each(self, left: list[Term], other: Term, goals: list[Value]) -> bool:
        """The two names of "the way between A and B" are the ends of one route."""
        line = self._line
        one, two = ({line.lookups.sort(sense.item) for sense in term.values} for term in (left[-1], other))
        return bool(one & two and goals) and goals[0] not in line.lookups.route_goals and not has(left, MARKER)

    def _read(
        self, terms: list[Term], invited: bool, addressee: Addressee, whole: list[Term] | None = None
    ) -> Question:
        line, terms = self._line, settled(self._line, terms)
        goals = self._goals(terms, invited, whole or [])
        details, doubt = self._details(terms, "" if goals else addressee.item)
        question = Question(terms, goals, details, {doubt})
        if not question.checks and (journey := self._as_journey(terms, details)):
            question = Question(terms, goals, self._details(journey, "")[0], {Doubt.INFERRED})
        if not goals and sum(term.has(MARKER) for term in terms) < sum(map(line.is_thing, terms)):
            question.doubts.add(addressee.doubt)
        if goals[1:]:
            question.doubts.add(Doubt.CONFLICT)
        return question

    def _as_one(self, questions: list[Question]) -> Question:
        """One question sets the goal and takes the others with it. A route's comes first, as it may need a start."""
        line, things = self._line, [self._thing(question) for question in questions]
        first = next(filter(None, things), {})
        alike = [question for question, own in zip(questions, things, strict=True) if own in ({}, first)]
        main = next((question for question in alike if question.goals[0] in line.lookups.route_goals), alike[0])
        further = tuple(Part(q.goals[0], q.details, q in alike) for q in questions if q is not main)
        shared: Details = {}
        for question in reversed(questions):
            common = {*line.markers, line.nearest} if question in alike else line.markers
            shared |= {name: values for name, values in question.details.items() if name in common}
        doubts = {doubt for question in questions for doubt in question.doubts}
        terms = [term for question in questions for term in question.terms]
        return Question(terms, [Goals(main.goals[0], further)], shared | first | main.details, doubts)

    def _thing(self, question: Question) -> Details:
        """The details that say which row is meant."""
        naming = self._line.filters.keys() - self._line.markers.keys()
        return {name: own for name, own in question.details.items() if name in naming and not any(map(is_check, own))}

    def _goals(self, terms: list[Term], invited: bool, whole: list[Term]) -> list[Value]:
        if named := self._line.named_goals(terms):
            return named
        opening = takewhile(lambda term: not term.has("article", "leading"), terms)
        asks = asks_which(self._line, terms) or any(t.has(HINT) and not t.has(VALUE, MARKER, LABEL) for t in opening)
        return self._hinted(terms, whole)[:1] if invited or asks else []

    def _hinted(self, terms: list[Term], whole: list[Term]) -> list[Value]:
        """The goals hinted at that suit what is named, here or else in the `whole` turn, best first."""
        line, about = self._line, self._line.questions.about
        own, others = ({s.item for t in each for s in t.values if not is_check(s.value)} for each in (terms, whole))
        named = (own & about.keys()) or (others & about.keys())
        suiting = [goal for goal in line.questions.hints if not named or any(goal in about[name] for name in named)]
        # A row's name hints at a goal only when no other word does.
        for hinting in ([term for term in terms if not line.named_rows([term])], terms):
            hinted = {sense.value for term in hinting for sense in term.of(HINT)}
            if goals := [goal for goal in suiting if goal in hinted]:
                return goals
        return []

    def _as_journey(self, terms: list[Term], details: Details) -> list[Term]:
        """Of two places with no word to tell them apart, the first may be the start: "station to cinema"."""
        line, routes = self._line, self._line.model.plan.routes
        if not routes or routes.origin in details or routes.origin not in line.markers or has(terms, "not"):
            return []
        if line.nearest not in details and not line.lookups.route_goals.issuperset(line.named_goals(terms)):
            return []
        naming = line.lookups.naming(routes.destination)
        places = [at for at, term in enumerate(terms) if any(sense.item in naming for sense in term.values)]
        if len(places) != 2 or places[0] + 1 == places[1]:
            return []
        # In "the nearest shop to the museum", the start comes second.
        start = places[1] if line.nearest in items_of(terms[: places[0]]) else places[0]
        return [*terms[:start], Term([Sense(MARKER, routes.origin)]), *terms[start:]]

    def _details(self, terms: list[Term], addressee: str) -> tuple[Details, Doubt]:
        """A marker with no known name after it leaves its item with no value, so that an earlier one is not used."""
        line = self._line
        details: Details = {}
        # Values that several items have, such as "any", and that were said of none in particular.
        shared: Details = {}
        for before, term in pairwise([NO_TERM, *(term for term in terms if not term.has("article", "leading"))]):
            if term.denied:
                continue
            marked = next((sense.item for sense in before.of(MARKER) + before.of(LABEL)), "")
            senses = [sense for sense in term.values if sense.item != line.goal]
            if marked in line.markers and (senses or term.has(STRANGE, "back", "place_pronoun")):
                details.setdefault(marked, [])
            meant = self._meant(senses, marked, addressee)
            found = shared if len({item for _, item, _ in meant if item not in line.filters}) > 1 else details
            for _, item, value in meant:
                found[item] = list(dict.fromkeys([*found.get(item, ()), value]))
        return (shared, Doubt.WHICH) if shared and not details else (details, Doubt.NONE)

    def _meant(self, senses: list[Sense], marked: str, addressee: str) -> list[Sense]:
        """An item with markers takes a name or a description only when it is marked or asked for."""
        line, preferred = self._line, marked or addressee
        if any(sense.item == line.nearest for sense in senses):
            return [Sense(VALUE, line.nearest, True)]
        own = [sense for sense in senses if sense.item == preferred]
        if not own and preferred in line.markers:
            own = [Sense(VALUE, preferred, row) for row in line.rows_described(preferred, senses)]
        return own if own or marked in line.markers else [sense for sense in senses if sense.item not in line.markers]
