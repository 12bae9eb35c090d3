"""Reads a question as a goal and its details, for a plan whose users ask and do not tell."""

from itertools import pairwise, takewhile
from typing import Any, NamedTuple

from ontovox.grammar.tokens import tokenize
from ontovox.language import doubts
from ontovox.language.interpreter import LENIENT_CONFIDENCE, SKIPPING_CONFIDENCE
from ontovox.language.lexicon.english import word_class
from ontovox.language.lexicon.question_words import (
    HARMLESS,
    HINT,
    LABEL,
    MARKER,
    STRANGE,
    VALUE,
    Heard,
    QuestionWords,
    Sense,
)
from ontovox.language.lexicon.turn_grammar import items_in_play
from ontovox.language.question_closings import Closing, read_closing
from ontovox.language.question_corrections import QuestionCorrections
from ontovox.language.question_criteria import CriterionReader
from ontovox.language.question_forms import QuestionForms
from ontovox.linking import DomainModel
from ontovox.linking.criteria import Goals, Part, is_check
from ontovox.meaning import Answer, Claim, Expectation, Move, Query, Reading, Request
from ontovox.plan.items import ItemType

_MAX_QUOTED = 4
_ANY_GOAL = "?"
"""In place of the item asked, for a part of a turn that is known to hold questions."""
_ARTICLES = word_class("article")
_LEADING = word_class("article", "leading")
"""Words that may stand between a marker or a "not" and its name."""


class _Clause(NamedTuple):
    heard: list[Heard]
    goals: list[Any]
    details: dict[str, list[str]]
    doubt: str


class QuestionReader:
    def __init__(self, model: DomainModel) -> None:
        assert model.plan.questions and model.lookups
        self._model, self._questions, self._lookups = model, model.plan.questions, model.lookups
        self._nearest = model.plan.routes.nearest if model.plan.routes else ""
        self.words = QuestionWords(model)
        self._criteria, self._forms = CriterionReader(model), QuestionForms(model)
        self._corrections = QuestionCorrections(model, self.words, self._forms)

    def read(self, text: str, expectation: Expectation, general: Reading, strict: bool) -> Reading:
        """`general` is the ordinary reading, which gives requests, yes, no and "don't know"."""
        questions, model = self._questions, self._model
        asked = expectation.items[0] if expectation.move is Move.ASK else ""
        heard = self._criteria.joined(self.words.scan(text, repair=not strict), asked)
        at_end = bool(asked) and asked == questions.more
        if not strict and (closing := self._closing(text, heard, asked, general)):
            return closing
        heard, rejected = self._corrections.without_rejected(self._corrections.without_slips(heard))
        addressee = self._corrections.addressee(heard, rejected, expectation)
        strange, named_goals = _quoted(heard), self._named_goals(heard)
        clause = self._as_one([self._clause(words, asked, heard, addressee) for words in self._split(heard, asked)])
        heard, goals, details = clause.heard, clause.goals, clause.details
        reverses = at_end and not details and self._corrections.reverses(heard)
        if not (goals or details or (strict and strange)) and (rejected or (reverses and not general.request)):
            return Reading(query=Query(rejected=rejected, reverses=reverses, strange=strange))
        general.claims = [claim for claim in general.claims if self._is_plain_answer(claim, asked)]
        if general.request in (Request.DEFINE, Request.OBJECT) and (details or named_goals):
            general.request = None
        general.named, general.ambiguities = general.named[:1] if general.request is Request.DEFINE else [], []
        clear = general.confidence >= LENIENT_CONFIDENCE
        pick, other = self._pointers(heard, details)
        if other and not (named_goals or any(phrase.of("wh") for phrase in heard)):
            # "Is there another one?" asks the last question again.
            goals, details = [], details or {next(iter(self._lookups.rows)): []}
        if pick is not None and asked == questions.more and not (goals or details):
            details = {next(iter(self._lookups.rows)): []}
        if asked in self._lookups.rows and not (goals or details) and (rows := self._partly_named(heard, asked)):
            return Reading(query=Query(namesakes={asked: rows}))
        if clause.doubt == doubts.SCOPE:
            strange = strange or " ".join(phrase.words for phrase in heard if phrase.of("not"))
        if at_end and not strict:
            # A no that is more than a closing may be a correction, so it does not end the call unchecked.
            general.claims = [
                c._replace(doubt=c.doubt or doubts.SKIPPED) if c.value is False else c for c in general.claims
            ]
        plain = any(not claim.doubt for claim in general.claims) if at_end else general.claims
        if (strict and strange) or (not details and clear and (general.request or (plain and not named_goals))):
            return general
        if not (goals or details):
            return self._without_question(heard, asked, general, strict)
        tests = any(is_check(value) for values in details.values() for value in values)
        if strange and not (goals or tests) and asked in (questions.goal, questions.more) and _asks_for_unknown(heard):
            # The unknown words are what is wanted, so no usual goal may stand in for them.
            return Reading(query=Query(namesakes={questions.goal: ()}, strange=strange))
        back = any(phrase.of("back") for phrase in heard)
        named = any(values for name, values in details.items() if name != self._nearest)
        # With no name beside them, unknown words are most likely the name, which is then asked for.
        doubt = doubts.SKIPPED if strange and (back or named or self._lists_at_once(goals)) else ""
        doubt = clause.doubt or (doubts.REPAIRED if any(phrase.guessed for phrase in heard) else doubt)
        ordinal = f"{heard[-1].words} " if heard[-1].of("position") else "?"
        short = {n: [v for v in item.values if v.casefold().startswith(ordinal)] for n, item in model.items.items()}
        query = Query(
            strange=strange,
            refers_back=back,
            position=pick,
            short_for={name: values[0] for name, values in short.items() if len(values) == 1},
            other=other,
            rejected=rejected,
            reverses=reverses and self._lookups.route_goals.issuperset(goals),
            is_fragment=not named_goals and self._is_fragment(heard),
        )
        reading = Reading(query=query)
        reading.confidence = SKIPPING_CONFIDENCE if strange else 1.0
        in_play = items_in_play(expectation)
        for name, values in ({questions.goal: goals[:1]} | details if goals else details).items():
            if in_play is not None and name not in in_play:
                reading.beyond_tolerance = True
            elif len(values) != 1 and name in self._lookups.rows:
                reading = reading.asking(
                    reading.claims, namesakes={**reading.query.namesakes, name: tuple(map(str, values))}
                )
            elif values[1:] and all(map(is_check, values)):
                # "Is it one or the other?" is answered by telling the row.
                continue
            elif model.items[name].type is ItemType.MULTIPLE:
                reading.claims.append(Claim(name, model.items[name].selection(values), doubt=doubt, corrects=True))
            else:
                value = True if name == self._nearest else values[0]
                own = doubts.CONFLICT if values[1:] else doubt
                reading.claims.append(Claim(model.key(name), value, doubt=own, corrects=True))
        if asked != questions.more:
            reading.claims += [c for c in general.claims if c.about == model.key(asked) and isinstance(c.value, bool)]
        if expectation.move is Move.CONFIRM:
            reading.answer, reading.answer_doubt = general.answer, general.answer_doubt
        return reading

    def _closing(self, text: str, heard: list[Heard], asked: str, general: Reading) -> Reading | None:
        questions = self._questions
        if not (questions.more and asked in (questions.more, questions.goal) and (closing := read_closing(text))):
            return None
        if closing is not Closing.FURTHER and any(self._forms.is_thing(p) and not p.guessed for p in heard):
            return None
        if asked == questions.goal:
            return Reading(request=Request.STOP) if closing is Closing.DECLINES else None
        if closing is Closing.BEGUN:
            times = [phrase for phrase in heard if phrase.of(VALUE)]
            if times[1:] or self._named_goals(heard) or any(p.of("wh") or p.of("and") for p in heard):
                return None
        unsure = closing in (Closing.UNSURE, Closing.BEGUN)
        claim = Claim(self._model.key(asked), closing is Closing.FURTHER, doubt=doubts.INFERRED if unsure else "")
        return None if unsure and general.request not in (None, Request.OBJECT) else Reading([claim])

    def _is_fragment(self, heard: list[Heard]) -> bool:
        repeats = any(phrase.of("back") for phrase in heard) and any(phrase.of("wh") for phrase in heard)
        asking = (p for p in heard if p.of(HINT) or (not repeats and (p.of("wh") or p.of("auxiliary"))))
        return all(phrase.of(VALUE) or phrase.of("about") for phrase in asking)

    def _lists_at_once(self, goals: list[str]) -> bool:
        facts = {self._questions.goal: goals[0]} if goals else {}
        return any(action.lists for action in self._model.enactor.enact(facts).actions)

    def _named_goals(self, heard: list[Heard]) -> list[str]:
        return list(dict.fromkeys(s.value for p in heard for s in p.of(VALUE) if s.item == self._questions.goal))

    def _split(self, heard: list[Heard], asked: str) -> list[list[Heard]]:
        """The questions that "and" joins. In "the times of A and B", each name goes with the rest of the words."""
        joints = [at for at, phrase in enumerate(heard) if at and phrase.of("and")]
        is_thing, goals = (
            self._forms.is_thing,
            joints and (self._named_goals(heard) or self._hinted(heard, asked, heard)),
        )
        for at in joints:
            left, right = heard[:at], heard[at + 1 :]
            first = next((n for n, phrase in enumerate(right) if phrase.words not in _ARTICLES), len(right))
            if right[first:] and is_thing(left[-1]) and is_thing(right[first]):
                alike = self._forms.tables(left[-1]) & self._forms.tables(right[first])
                if (
                    alike
                    and goals
                    and goals[0] not in self._lookups.route_goals
                    and not any(p.of(MARKER) for p in left)
                ):
                    rest = right[first + 1 :]
                    own = list(takewhile(lambda phrase: not phrase.of("and"), rest))
                    return [left + own, *self._split(left[:-1] + right[first:], asked)]
            elif all(self._named_goals(side) or self._hinted(side, _ANY_GOAL, heard) for side in (left, right)):
                return [left, *self._split(right, asked)]
        return [heard]

    def _clause(
        self, heard: list[Heard], asked: str, whole: list[Heard], addressee: tuple[str, str] = ("", "")
    ) -> _Clause:
        is_all = len(heard) == len(whole)
        heard = self._forms.settled(heard)
        goals = self._named_goals(heard) or self._hinted(
            heard, asked if is_all else _ANY_GOAL, heard if is_all else whole
        )
        details, doubt = self._details(heard, "" if goals else addressee[0])
        if not goals and sum(bool(p.of(MARKER)) for p in heard) < sum(map(self._forms.is_thing, heard)):
            doubt = doubt or addressee[1]
        travels = self._nearest in details or self._lookups.route_goals.issuperset(self._named_goals(heard))
        checks = any(is_check(value) for values in details.values() for value in values)
        if journey := self._as_journey(heard, details) if travels and not checks else []:
            details, doubt = self._details(journey, "")
        doubt = doubt or (doubts.CONFLICT if goals[1:] else doubts.INFERRED if journey else "")
        return _Clause(heard, goals, details, doubt)

    def _as_one(self, clauses: list[_Clause]) -> _Clause:
        """One question sets the goal and takes the others with it. A route's comes first, as it may need a start."""
        if not (clauses[1:] and all(clause.goals for clause in clauses)):
            return clauses[0] if len(clauses) == 1 else self._clause([p for c in clauses for p in c.heard], "", [])
        markers = self._questions.markers
        things = [
            {n: v for n, v in c.details.items() if n not in markers and not any(map(is_check, v))} for c in clauses
        ]
        first = next(filter(None, things), {})
        same = [own in ({}, first) for own in things]
        routed = (at for at, c in enumerate(clauses) if same[at] and c.goals[0] in self._lookups.route_goals)
        main = next(routed, same.index(True))
        parts = [Part(c.goals[0], c.details, same[at]) for at, c in enumerate(clauses) if at != main]
        goal = Goals(clauses[main].goals[0], tuple(parts))
        starts = {name: values for c in reversed(clauses) for name, values in c.details.items() if name in markers}
        doubt = next((clause.doubt for clause in clauses if clause.doubt), "")
        return _Clause([p for c in clauses for p in c.heard], [goal], starts | first | clauses[main].details, doubt)

    def _partly_named(self, heard: list[Heard], item: str) -> tuple[str, ...]:
        """The rows meant by "the X one", where X is a word of their names."""
        words = {phrase.words for phrase in heard if phrase.of(STRANGE)}
        if not (words and heard[-1].of("among")) or any(phrase.of("not") or phrase.of("no") for phrase in heard):
            return ()
        return tuple(name for name in self._lookups.rows[item] if words <= set(tokenize(name)))

    def _pointers(self, heard: list[Heard], details: dict[str, list[str]]) -> tuple[int | None, bool]:
        """Whether a question says "the second one" or "the other one"."""
        if not details.keys().isdisjoint(self._lookups.rows.keys() - self._questions.markers.keys()):
            return None, False
        pointing = [
            phrase
            for at, phrase in enumerate(heard)
            if at and (heard[at - 1].words in _ARTICLES or phrase.of("another"))
            if all(after.of("among") or self._forms.is_thing(after) for after in heard[at + 1 : at + 2])
        ]
        positions = (int(sense.value) for phrase in pointing for sense in phrase.of("position"))
        return next(positions, None), any(phrase.of("other") or phrase.of("another") for phrase in pointing)

    def _hinted(self, heard: list[Heard], asked: str, whole: list[Heard]) -> list[str]:
        """While a detail is asked, only a reply that opens like a question can change the goal."""
        questions = self._questions
        opening = takewhile(lambda phrase: phrase.words not in _LEADING, heard)
        asks = any(p.of(HINT) and not (p.of(VALUE) or p.of(MARKER) or p.of(LABEL)) for p in opening)
        hinted = {sense.value for phrase in heard for sense in phrase.of(HINT)}
        own, others = (
            {s.item for p in words for s in p.of(VALUE) if not is_check(s.value)} for words in (heard, whole)
        )
        named = (own & questions.about.keys()) or (others & questions.about.keys())
        allowed = {goal for name in named for goal in questions.about[name]} if named else hinted
        fitting = [goal for goal in questions.hints if goal in hinted and goal in allowed]
        # A row's name hints at a goal only when no other word does.
        apart = {
            s.value for p in heard for s in p.of(HINT) if not any(v.item in self._lookups.rows for v in p.of(VALUE))
        }
        fitting = [goal for goal in fitting if goal in apart] or fitting
        return fitting[:1] if asks or (asked and asked in (questions.goal, questions.more, _ANY_GOAL)) else []

    def _as_journey(self, heard: list[Heard], details: dict[str, list[str]]) -> list[Heard]:
        """Of two places with no word to tell them apart, the first may be the start: "station to cinema"."""
        plan = self._model.plan
        if not plan.routes or plan.routes.origin in details or plan.routes.origin not in self._questions.markers:
            return []
        end = plan.routes.destination
        kinds = plan.lookups[plan.items[end].table].kinds
        naming = {end, *(name for name, column in self._lookups.filters[end].items() if column in kinds)}
        places = [at for at, phrase in enumerate(heard) if any(sense.item in naming for sense in phrase.of(VALUE))]
        if len(places) != 2 or places[0] + 1 == places[1] or any(phrase.of("not") for phrase in heard):
            return []
        # In "the nearest shop to the museum", the start comes second.
        start = places[any(s.item == self._nearest for phrase in heard[: places[0]] for s in phrase.of(VALUE))]
        return [*heard[:start], Heard("", [Sense(MARKER, plan.routes.origin)]), *heard[start:]]

    def _is_plain_answer(self, claim: Claim, asked: str) -> bool:
        """Values are read here and not by the interpreter, to which a question asserts nothing."""
        item = self._model.items.get(self._model.name_of(claim.about))
        return item is not None and (not item.values or (item.name == asked and claim.value is None))

    def _without_question(self, heard: list[Heard], asked: str, general: Reading, strict: bool) -> Reading:
        questions = self._questions
        telling = [phrase for phrase in heard if not (phrase.of(HARMLESS) or phrase.of(LABEL))]
        declines = bool(telling) and all(phrase.of("done") or phrase.of("no") for phrase in telling)
        if asked == questions.goal and declines:
            return Reading(request=Request.STOP)
        if asked and asked == questions.more:
            if declines or (not (general or telling) and any(phrase.of("thanks") for phrase in heard)):
                return Reading([Claim(self._model.key(asked), False, doubt="" if strict else doubts.SKIPPED)])
            if _names_unknown(heard, telling):
                return Reading([Claim(self._model.key(asked), True)], query=Query(strange=_quoted(heard)))
        elif asked and telling and all(phrase.of("drop") or phrase.of("no") for phrase in telling) and not declines:
            return Reading(query=Query(namesakes={questions.goal: ()}, abandons=True))
        if asked in self._lookups.rows:
            if len(telling) == 1 and (position := telling[0].of("position")):
                return Reading(query=Query(position=int(position[0].value)))
            if declines or (not telling and any(phrase.of("yes") for phrase in heard)):
                return Reading(answer=Answer.NO if declines else Answer.YES)
        return general

    def _details(self, heard: list[Heard], asked: str) -> tuple[dict[str, list[str]], str]:
        """The values named for each item, and any doubt about them.

        A marker with no known name after it leaves its item with no value, so that an earlier one is not used.
        """
        details: dict[str, list[str]] = {}
        shared: dict[str, list[str]] = {}
        """Values that several items have, such as "any", and that were said of none in particular."""
        marked, denying, negated = "", False, False
        for phrase in heard:
            if phrase.words in _LEADING:
                continue
            senses = [sense for sense in phrase.of(VALUE) if sense.item != self._questions.goal]
            elsewhere = phrase.of(STRANGE) or phrase.of("back") or phrase.words in word_class("place_pronoun")
            if marked in self._questions.markers and (senses or elsewhere) and not denying:
                details.setdefault(marked, [])
            if any(sense.item == self._nearest for sense in senses):
                details[self._nearest] = [""]
            elif senses:
                meant = [] if denying else self._meant(senses, marked or asked, bool(marked))
                found = shared if len({name for name, _ in meant if not self._model.items[name].table}) > 1 else details
                for name, value in meant:
                    found[name] = list(dict.fromkeys([*found.get(name, ()), value]))
                denying = False
            marked = next((sense.item for sense in phrase.of(MARKER) + phrase.of(LABEL)), "")
            negated, denying = negated or denying, bool(phrase.of("not"))
        return details or shared, doubts.SCOPE if negated or denying else doubts.WHICH if shared and not details else ""

    def _meant(self, senses: list[Sense], preferred: str, marked: bool) -> list[tuple[str, str]]:
        """An item with markers takes a name or a description only when it is marked or asked for."""
        markers = self._questions.markers
        own = [(sense.item, sense.value) for sense in senses if sense.item == preferred]
        if not own and preferred in markers:
            described = (sense for sense in senses if sense.item in self._lookups.filters[preferred])
            found = (self._lookups.find(preferred, {sense.item: sense.value}) for sense in described)
            own = [(preferred, name) for rows in found for name in rows.sure]
        if own or (marked and preferred in markers):
            return own
        return [(sense.item, sense.value) for sense in senses if sense.item not in markers]


def _quoted(heard: list[Heard]) -> str:
    return " ".join([phrase.words for phrase in heard if phrase.of(STRANGE)][:_MAX_QUOTED])


def _names_unknown(heard: list[Heard], telling: list[Heard]) -> bool:
    """Whether it is "what about X?" or "no, the X", where X is unknown."""
    if not (telling[1:] and all(phrase.of(STRANGE) for phrase in telling[1:])):
        return False
    before = heard[: heard.index(telling[1])]
    is_name = before[-1].words in _ARTICLES and all(p.of("cue") or p.of("padding") for p in before[:-1])
    return bool(telling[0].of("about")) or is_name


def _asks_for_unknown(heard: list[Heard]) -> bool:
    """Whether an unknown word follows "what" or "which", as the very thing that is asked for."""
    words = [phrase for phrase in heard if phrase.words not in _LEADING]
    return any(one.of("wh") and one.of("which") and other.of(STRANGE) for one, other in pairwise(words))
