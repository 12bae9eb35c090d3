"""Decides what a turn on an enquiry line is: a closing, a correction, an ordinary reply or a question."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from ontovox.doubts import Doubt
from ontovox.language.bind.enquiries.addressee import addressee_of
from ontovox.language.bind.enquiries.closings import closing
from ontovox.language.bind.enquiries.filters import assigned, with_denials
from ontovox.language.bind.enquiries.forms import without_leading_not
from ontovox.language.bind.enquiries.parts import Parts
from ontovox.language.bind.enquiries.terms import NO_TERM, Line, Term, has, terms_of
from ontovox.language.bind.enquiries.unknowns import asks_for_unknown
from ontovox.language.senses import HARMLESS, HINT, LABEL, STRANGE, VALUE
from ontovox.language.utterance import Phrase, Utterance
from ontovox.language.weigh import Policy, weigh
from ontovox.linking.criteria import is_check
from ontovox.meaning import NO_QUERY, Answer, Claim, Expectation, Move, Query, Reading, Request
from ontovox.plan.items import ItemType

_MAX_QUOTED = 4


class Reply(NamedTuple):
    utterance: Utterance
    closing: Sequence[Phrase]
    """The same words as a closing, if one may come."""
    general: Reading
    """The ordinary reading, which gives requests, yes, no and "don't know"."""
    is_clear: bool
    """Whether the ordinary reading left no word unread."""
    strict: bool
    quote: Callable[[range], str]
    """Gives words to say back."""
    earlier: Callable[[], Utterance]
    """Gives the last reply that stored anything."""


def bind_enquiry(line: Line, reply: Reply, expectation: Expectation) -> Reading:
    asked = expectation.asked
    terms = assigned(line, terms_of(reply.utterance), asked)
    may_close = reply.closing and not (reply.strict and has(terms, STRANGE))
    if may_close and (leave := closing(line, reply.closing, terms, asked, reply.general)) is not None:
        return leave
    return _Turn(line, reply, terms, asked, expectation).reading()


def _without_values(line: Line, reply: Reply, asked: str) -> Reading:
    """The ordinary reading. Values are not bound by the ordinary binders, to which a question asserts nothing."""
    model, general, at_end = line.model, reply.general, bool(asked) and asked == line.questions.more
    items = ((claim, model.items.get(model.name_of(claim.about))) for claim in general.claims)
    claims = [c for c, item in items if item and (not item.values or (item.name == asked and c.value is None))]
    request = general.request
    if at_end and not reply.strict:
        # A no that is more than a closing may be a correction, so it does not end the call unchecked.
        claims = [c._replace(doubt=c.doubt or Doubt.SKIPPED) if c.value is False else c for c in claims]
    if at_end and [claim.value for claim in claims] == [None]:
        # Someone who does not know if they want more has not said that they do not.
        claims, request = [], request or Request.WAIT
    named = general.named[:1] if request is Request.DEFINE else []
    return replace(general, claims=claims, request=request, named=named, ambiguities=[])


class _Turn:
    """One reply that is no closing."""

    def __init__(self, line: Line, reply: Reply, terms: list[Term], asked: str, expectation: Expectation) -> None:
        self._line, self._reply, self._asked, self._expectation = line, reply, asked, expectation
        self._at_end = bool(asked) and asked == line.questions.more
        terms, self._rejected = with_denials(line, without_leading_not(terms))
        addressee = addressee_of(line, terms, self._rejected, expectation, lambda: terms_of(reply.earlier()))
        self._question = Parts(line).question(terms, asked, addressee)
        self._terms, self._goals, self._details, _ = self._question
        self._names_goal = bool(line.named_goals(terms))
        self._strange = self._quoted(terms, STRANGE) or (
            self._quoted(self._terms, "not") if self._goals or self._details else ""
        )
        self._general = _without_values(line, reply, asked)
        if self._names_goal and self._general.request in (Request.DEFINE, Request.OBJECT):
            self._general.request, self._general.named = None, []

    def reading(self) -> Reading:
        if self._reply.strict and self._strange:
            return self._general
        if taken_back := self._only_takes_back():
            return taken_back
        query = self._pointing()
        if named := self._partly_named():
            return named
        if self._is_ordinary():
            return self._general
        if not (self._goals or self._details):
            return self._without_question()
        if asks_for_unknown(self._line, self._question, self._at_end or self._asked == self._line.goal):
            # The unknown words are what is wanted, so no usual goal may stand in for them.
            return Reading(query=Query({self._line.goal: ()}, self._strange))
        return self._as_question(query)

    def _quoted(self, terms: list[Term], kind: str) -> str:
        return " ".join([self._reply.quote(term.span) for term in terms if term.has(kind)][:_MAX_QUOTED])

    def _only_takes_back(self) -> Reading | None:
        """ "No, not the museum", "and back?"."""
        if self._goals or self._details:
            return None
        reverses = self._reverses()
        if self._rejected or (reverses and not self._general.request):
            return Reading(query=Query(strange=self._strange, rejected=self._rejected, reverses=reverses))
        return None

    def _reverses(self) -> bool:
        """Whether it asks for the last route the other way round."""
        cue = next((term for term in self._terms if term.has("reverse")), None)
        if not (cue and self._at_end and self._line.model.plan.routes) or self._question.details or self._strange:
            return False
        return not cue.has(HARMLESS) or has(self._terms, "and", "wh")

    def _pointing(self) -> Query:
        """ "The second one" and "the other one" stand for a row, which the dialogue finds."""
        line, terms = self._line, self._terms
        is_named = not self._details.keys().isdisjoint(line.rows.keys() - line.markers.keys())
        if is_named or not has(terms, "position", "other", "another"):
            return NO_QUERY
        pointers = _pointers(line, terms)
        position = next((int(sense.value) for term in pointers for sense in term.of("position")), None)
        other = has(pointers, "other", "another")
        # "Is there another one?" asks the last question again.
        asks_again = other and not (self._names_goal or has(terms, "wh"))
        if asks_again or (position is not None and self._at_end and not (self._goals or self._details)):
            self._goals, self._details = [], self._details or {name: [] for name in list(line.rows)[:1]}
        return Query(
            position=position, short_for={item: value for _, item, value in terms[-1].of("short_for")}, other=other
        )

    def _partly_named(self) -> Reading | None:
        """ "X" or "the X one", where X is a word of some rows' names."""
        terms, asked = self._terms, self._asked
        unknown = [term for term in terms if term.has(STRANGE)]
        # A place that is not listed may well share a word with one that is.
        is_bare = len(unknown) == len(terms) and not self._line.model.plan.routes
        points = unknown and (is_bare or terms[-1].has("among"))
        if self._goals or self._details or not points or has(terms, "not", "no"):
            return None
        having = [{row for _, item, row in term.of("part_of_name") if item == asked} for term in unknown]
        rows = tuple(row for row in self._line.rows.get(asked, ()) if all(row in each for each in having))
        return Reading(query=Query({asked: rows})) if rows else None

    def _is_ordinary(self) -> bool:
        """Whether it is a request, a yes, a no or a "don't know", and no more."""
        general = self._general
        answers = any(not claim.doubt for claim in general.claims) if self._at_end else general.claims
        return (
            not self._details and self._reply.is_clear and bool(general.request or (answers and not self._names_goal))
        )

    def _without_question(self) -> Reading:
        telling = [term for term in self._terms if term.has("drop") or not term.has(HARMLESS, LABEL)]
        if self._at_end:
            return self._asks_for_more(telling) or self._general
        if self._asked and has(telling, "drop") and all(term.has("drop", "no") for term in telling):
            return Reading(query=Query({self._line.goal: ()}, abandons=True))
        return (self._choice(telling) if self._asked in self._line.rows else None) or self._general

    def _choice(self, telling: list[Term]) -> Reading | None:
        """A reply to "do you mean A or B?" that names neither."""
        if len(telling) == 1 and (position := telling[0].of("position")):
            return Reading(query=Query(position=int(position[0].value)))
        if telling and all(term.has("done", "no") for term in telling):
            return Reading(answer=Answer.NO)
        return Reading(answer=Answer.YES) if has(self._terms, "yes") and all(t.has("yes") for t in telling) else None

    def _asks_for_more(self, telling: list[Term]) -> Reading | None:
        """ "What about X?", "which are X?" and "no, the X" go on with the call, though X is unknown."""
        more = Reading([Claim(self._line.model.key(self._asked), True)], query=Query(strange=self._strange))
        if self._strange and has(self._terms, "wh") and any(claim.value for claim in self._general.claims):
            return more
        if not (telling[1:] and all(term.has(STRANGE) for term in telling[1:])):
            return None
        *lead, last = self._terms[: self._terms.index(telling[1])]
        objects = last.has("article") and all(term.has("cue", "padding") for term in lead)
        return more if objects or telling[0].has("about") else None

    def _as_question(self, query: Query) -> Reading:
        line, terms = self._line, self._terms
        _, doubt = weigh(Policy.ENQUIRY, self._doubts())
        reading, namesakes = Reading(), {}
        in_play = self._expectation.in_play
        for name, values in (({line.goal: self._goals[:1]} if self._goals else {}) | self._details).items():
            if in_play is not None and name not in in_play:
                reading.beyond_tolerance = True
            elif len(values) != 1 and name in line.rows:
                namesakes[name] = tuple(map(str, values))
            elif line.model.items[name].type is ItemType.MULTIPLE:
                reading.claims.append(Claim(name, line.model.items[name].selection(values), doubt=doubt, corrects=True))
            elif not (values[1:] and all(map(is_check, values))):
                # "Is it one or the other?" checks neither, and is answered by telling the row.
                own = Doubt.CONFLICT if values[1:] else doubt
                reading.claims.append(Claim(line.model.key(name), values[0], doubt=own, corrects=True))
        reading.query = replace(
            query,
            namesakes=namesakes,
            strange=self._strange,
            refers_back=has(terms, "back"),
            rejected=self._rejected,
            reverses=self._reverses() and line.lookups.route_goals.issuperset(self._goals),
            is_fragment=not self._names_goal and _is_fragment(terms),
        )
        return self._with_answer(reading)

    def _doubts(self) -> set[Doubt]:
        terms = self._terms
        is_denied = has(terms, "not") or any(term.denied and self._line.is_thing(term) for term in terms)
        signs = {Doubt.SCOPE: is_denied, Doubt.REPAIRED: has(terms, "guessed"), Doubt.SKIPPED: self._skips()}
        return self._question.doubts | {doubt for doubt, applies in signs.items() if applies}

    def _skips(self) -> bool:
        """With no name beside them, unknown words are most likely the name, which is asked for and so not skipped."""
        line = self._line
        if not self._strange:
            return False
        if has(self._terms, "back") or any(values for name, values in self._details.items() if name != line.nearest):
            return True
        progress = line.model.enactor.enact({line.goal: self._goals[0]} if self._goals else {})
        return any(action.lists for action in progress.actions)

    def _with_answer(self, reading: Reading) -> Reading:
        """A question may come with the yes or no that was asked for."""
        general, key = self._general, self._line.model.key(self._asked)
        if not self._at_end:
            reading.claims += [
                claim for claim in general.claims if claim.about == key and isinstance(claim.value, bool)
            ]
        if self._expectation.move is Move.CONFIRM:
            reading.answer, reading.answer_doubt = general.answer, general.answer_doubt
        return reading


def _pointers(line: Line, terms: list[Term]) -> list[Term]:
    """The terms that lie between an article and a "one", a kind or the end."""
    return [
        term
        for before, term, after in zip(terms, terms[1:], [*terms[2:], NO_TERM], strict=False)
        if before.has("article") or term.has("another")
        if after is NO_TERM or after.has("among") or line.is_thing(after)
    ]


def _is_fragment(terms: list[Term]) -> bool:
    """Whether no word asks anything, apart from those of its details and a "what about"."""
    repeats = has(terms, "back") and has(terms, "wh")
    asking = (term for term in terms if term.has(HINT) or (not repeats and term.has("wh", "auxiliary")))
    return all(term.has(VALUE, "about") for term in asking)
