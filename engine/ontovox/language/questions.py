"""Reads a question as a goal and its details, for a plan whose users ask and do not tell."""

from itertools import takewhile

from ontovox.language import doubts
from ontovox.language.interpreter import LENIENT_CONFIDENCE, SKIPPING_CONFIDENCE
from ontovox.language.question_words import HARMLESS, HINT, LABEL, MARKER, STRANGE, VALUE, Heard, QuestionWords, Sense
from ontovox.language.turn_grammar import items_in_play
from ontovox.linking import DomainModel
from ontovox.meaning import Answer, Claim, Expectation, Move, Reading, Request
from ontovox.plan.items import ItemType

_MAX_QUOTED = 4
_LEADING = frozenset({"the", "a", "an", "my", "our", "is"})
"""Words that may stand between a marker or a "not" and its name."""


class QuestionReader:
    def __init__(self, model: DomainModel) -> None:
        assert model.plan.questions and model.lookups
        self._model, self._questions, self._lookups = model, model.plan.questions, model.lookups
        self._nearest = model.plan.routes.nearest if model.plan.routes else ""
        self.words = QuestionWords(model)

    def read(self, text: str, expectation: Expectation, general: Reading, strict: bool) -> Reading:
        """`general` is the ordinary reading, which gives requests, yes, no and "don't know"."""
        questions, model = self._questions, self._model
        heard = self.words.scan(text, repair=not strict)
        asked = expectation.items[0] if expectation.move is Move.ASK else ""
        strange = _quoted(heard)
        named_goals = list(dict.fromkeys(s.value for p in heard for s in p.of(VALUE) if s.item == questions.goal))
        goals = named_goals or self._hinted(heard, asked)
        details, negated = self._details(heard, "" if goals else asked)
        journey = self._as_journey(heard, details)
        if journey:
            details, negated = self._details(journey, "")
        general.claims = [claim for claim in general.claims if self._is_plain_answer(claim, asked)]
        general.named, general.ambiguities = [], []
        if general.request in (Request.DEFINE, Request.OBJECT) and (details or named_goals):
            general.request = None
        clear = general.confidence >= LENIENT_CONFIDENCE
        if (strict and strange) or (
            not details and clear and (general.request or (general.claims and not named_goals))
        ):
            return general
        if not (goals or details):
            return self._without_question(heard, asked, general)
        back = any(phrase.of("back") for phrase in heard)
        named = any(values for name, values in details.items() if name != self._nearest)
        # With no name beside them, unknown words are most likely the name, which is then asked for.
        doubt = doubts.SKIPPED if strange and (back or named) else ""
        doubt = doubts.REPAIRED if any(phrase.guessed for phrase in heard) else doubt
        doubt = doubts.INFERRED if journey else doubt
        doubt = doubts.SCOPE if negated else doubts.CONFLICT if goals[1:] else doubt
        reading = Reading(refers_back=back, strange=strange)
        reading.confidence = SKIPPING_CONFIDENCE if strange else 1.0
        in_play = items_in_play(expectation)
        for name, values in ({questions.goal: goals[:1]} | details if goals else details).items():
            if in_play is not None and name not in in_play:
                reading.beyond_tolerance = True
            elif len(values) != 1 and name in self._lookups.rows:
                reading.namesakes = {**reading.namesakes, name: tuple(values)}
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

    def _hinted(self, heard: list[Heard], asked: str) -> list[str]:
        """While a detail is asked, only a reply that opens like a question can change the goal."""
        questions = self._questions
        opening = takewhile(lambda phrase: phrase.words not in _LEADING, heard)
        asks = any(p.of(HINT) and not (p.of(VALUE) or p.of(MARKER) or p.of(LABEL)) for p in opening)
        hinted = {sense.value for phrase in heard for sense in phrase.of(HINT)}
        named = {sense.item for phrase in heard for sense in phrase.of(VALUE)} & questions.about.keys()
        allowed = {goal for name in named for goal in questions.about[name]} if named else hinted
        fitting = [goal for goal in questions.hints if goal in hinted and goal in allowed]
        return fitting[:1] if asks or (asked and asked in (questions.goal, questions.more)) else []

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

    def _without_question(self, heard: list[Heard], asked: str, general: Reading) -> Reading:
        questions = self._questions
        telling = [phrase for phrase in heard if not (phrase.of(HARMLESS) or phrase.of(LABEL))]
        declines = bool(telling) and all(phrase.of("done") or phrase.of("no") for phrase in telling)
        if asked == questions.goal and declines:
            return Reading(request=Request.STOP)
        if asked and asked == questions.more:
            if declines or (not (general or telling) and any(phrase.of("thanks") for phrase in heard)):
                return Reading([Claim(self._model.key(asked), False)])
            if telling[1:] and telling[0].of("about") and all(phrase.of(STRANGE) for phrase in telling[1:]):
                return Reading([Claim(self._model.key(asked), True)], strange=_quoted(heard))
        if asked in self._lookups.rows:
            if len(telling) == 1 and (position := telling[0].of("position")):
                return Reading(position=int(position[0].value))
            if declines or (not telling and any(phrase.of("yes") for phrase in heard)):
                return Reading(answer=Answer.NO if declines else Answer.YES)
        return general

    def _details(self, heard: list[Heard], asked: str) -> tuple[dict[str, list[str]], bool]:
        """The values named for each item, and whether something other than a name was denied.

        A marker with no known name after it leaves its item with no value, so that an earlier one is not used.
        """
        details: dict[str, list[str]] = {}
        marked, denying, negated = "", False, False
        for phrase in heard:
            if phrase.words in _LEADING:
                continue
            senses = [sense for sense in phrase.of(VALUE) if sense.item != self._questions.goal]
            elsewhere = phrase.of(STRANGE) or phrase.of("back") or phrase.words == "there"
            if marked in self._questions.markers and (senses or elsewhere) and not denying:
                details.setdefault(marked, [])
            if any(sense.item == self._nearest for sense in senses):
                details[self._nearest] = [""]
            elif senses:
                for name, value in () if denying else self._meant(senses, marked or asked, bool(marked)):
                    details[name] = list(dict.fromkeys([*details.get(name, ()), value]))
                denying = False
            marked = next((sense.item for sense in phrase.of(MARKER) + phrase.of(LABEL)), "")
            negated, denying = negated or denying, bool(phrase.of("not"))
        return details, negated or denying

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
