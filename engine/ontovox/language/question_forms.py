"""Tells a question about one row ("is it optional?") from one about which rows fit ("which are optional?")."""

from dataclasses import replace
from itertools import pairwise

from ontovox.language.lexicon.english import word_class
from ontovox.language.lexicon.question_words import LABEL, MARKER, STRANGE, VALUE, Heard, Sense
from ontovox.language.question_criteria import criterion, present_moment
from ontovox.linking import DomainModel
from ontovox.linking.criteria import OUTSIDE, WITHIN, Filter, Moment
from ontovox.plan.lookups import DISTANCE

_DEFINITE = word_class("definite")


class QuestionForms:
    def __init__(self, model: DomainModel) -> None:
        assert model.plan.questions and model.lookups
        self._model, self._lookups, self._goal = model, model.lookups, model.plan.questions.goal
        self._nearest = model.plan.routes.nearest if model.plan.routes else ""
        self._distance = next(iter(model.lookups.goals_quoting(DISTANCE)), "")
        self._times = {name: item for name, item in model.items.items() if isinstance(item, Filter) and item.of_times}

    def is_thing(self, phrase: Heard) -> bool:
        """Whether it names or describes a row."""
        return any(self._model.items[s.item].table and not isinstance(s.value, Moment) for s in phrase.of(VALUE))

    def tables(self, phrase: Heard) -> set[str]:
        """What a phrase is an alternative to: a name and a kind both stand for a row, and other filters for a value."""
        items = (self._model.items[sense.item] for sense in phrase.of(VALUE))
        return {
            item.table
            if item.name in self._lookups.rows or item.column in self._model.plan.lookups[item.table].kinds
            else item.name
            for item in items
            if item.table
        }

    def settled(self, heard: list[Heard]) -> list[Heard]:
        """The question with each criterion marked as choosing rows, or as checking one."""
        if self._asks_which(heard):
            return self._with_time(heard, checks=False, polar=False)
        polar = _is_polar(heard) and not any(phrase.of("or") for phrase in heard)
        heard = self._with_time(heard, checks=True, polar=polar)
        if not _is_polar(heard) or any(sense.item == self._goal for phrase in heard for sense in phrase.of(VALUE)):
            return heard
        if self._distance and any(sense.item == self._nearest for phrase in heard for sense in phrase.of(VALUE)):
            # "Is it near?" asks how far.
            return [*heard, Heard("", [Sense(VALUE, self._goal, self._distance)])]
        if any(phrase.of(MARKER) for phrase in heard):
            return heard
        things = [at for at, phrase in enumerate(heard) if self.is_thing(phrase)]
        if things[1:] and heard[things[0] - 1].words in _DEFINITE and not self._named(heard):
            heard = [self._as_row(phrase) if at == things[0] else phrase for at, phrase in enumerate(heard)]
        # In "is it a long way to the…?", "it" is not the last answer.
        back = any(p.of("back") for p in heard) and not any(p.of("to") for p in heard[: max(things, default=0)])
        named = self._named(heard) or (set(self._lookups.rows) if back else set())
        tested = {name for row in named for name in self._lookups.filters[row]}
        # What follows "to", or is "the" something of a kind, is another row and not a detail to check.
        later = range(things[0] + 1, len(heard)) if things else ()
        others = (
            at for at in later if heard[at].of("to") or (heard[at - 1].words in _DEFINITE and self.is_kind(heard[at]))
        )
        end = next(others, len(heard))
        checked = [p._replace(senses=[_checking(s, tested, polar) for s in p.senses]) for p in heard[:end]]
        return checked + heard[end:]

    def is_kind(self, phrase: Heard) -> bool:
        items = (self._model.items[sense.item] for sense in phrase.of(VALUE))
        return any(item.table and item.column in self._model.plan.lookups[item.table].kinds for item in items)

    def _as_row(self, phrase: Heard) -> Heard:
        """A kind that only one row has stands for that row, of which the rest of the question is then asked."""
        plan, lookups = self._model.plan, self._lookups
        assert plan.questions
        for item in (name for name in lookups.rows if name not in plan.questions.markers):
            for sense in (s for s in phrase.of(VALUE) if s.item in lookups.filters[item] and self.is_kind(phrase)):
                sure, possible = lookups.find(item, {sense.item: sense.value})
                if len(sure) == 1 and not possible:
                    return phrase._replace(senses=[Sense(VALUE, item, sure[0])])
        return phrase

    def _named(self, heard: list[Heard]) -> set[str]:
        return {sense.item for phrase in heard for sense in phrase.of(VALUE) if sense.item in self._lookups.rows}

    def _asks_which(self, heard: list[Heard]) -> bool:
        def describes(phrase: Heard) -> bool:
            return self.is_thing(phrase) and not self._named([phrase])

        def follows_which(phrase: Heard) -> bool:
            labels = any(sense.item in self._lookups.rows for sense in phrase.of(LABEL))
            nearest = any(sense.item == self._nearest for sense in phrase.of(VALUE))
            return describes(phrase) or labels or nearest or bool(phrase.of(WITHIN) or phrase.of("among"))

        words = [phrase for phrase in heard if not phrase.of("be")]
        articles = self._named(heard) or any(phrase.of("back") for phrase in heard)
        return any(phrase.of("anything") for phrase in heard) or any(
            (one.of("which") and follows_which(other))
            or (one.of("article") and describes(other) and not articles)
            or (one.of(WITHIN) and describes(other))
            or (describes(one) and other.of("relative"))
            for one, other in pairwise(words)
        )

    def _with_time(self, heard: list[Heard], checks: bool, polar: bool) -> list[Heard]:
        """Words such as "open" ask about the present, unless any other word might be about time."""
        cue = next((phrase for phrase in heard if phrase.of(WITHIN) or phrase.of(OUTSIDE)), None)
        times = [sense for phrase in heard for sense in phrase.of(VALUE) if isinstance(sense.value, Moment)]
        if not (cue or times):
            return heard
        item = (cue.of(WITHIN) + cue.of(OUTSIDE) if cue else times)[0].item
        moments = [criterion(sense.value) for sense in times]
        moments = [moment for moment in moments if moment != present_moment()] or moments[:1]
        unclear = any(phrase.of("vague") or phrase.of(STRANGE) for phrase in heard)
        if cue and not moments and (polar or not checks):
            moments = [present_moment()]
        if not cue and self._times[item].value_synonyms.get(WITHIN):
            # "Where is it now?" is not about its hours.
            about = any(phrase.of("about") for phrase in heard)
            checks, moments = True, [moment for moment in moments if about or moment != present_moment()]
        elif not cue:
            own = any(item in self._lookups.filters[row] for row in self._named(heard))
            checks = checks and (own or any(phrase.of("back") for phrase in heard))
        denials = [phrase for phrase in heard if phrase.of("not") and not phrase.of(VALUE)]
        rest = [
            phrase._replace(senses=[s for s in phrase.senses if self._stays(s, phrase is cue and not checks, times)])
            for phrase in heard
            if not (moments and phrase in denials[:1])
        ]
        if len(moments) != 1 or (unclear and checks):
            return rest
        denied = bool(denials) != bool(cue and cue.of(OUTSIDE))
        moment = replace(moments[0], checks=checks, polar=polar and not denials)
        timed = [*rest, Heard("", [Sense(VALUE, item, moment.denial() if denied else moment)])]
        return [p._replace(guessed=True) if unclear and p.words == "" else p for p in timed]

    def _stays(self, sense: Sense, describes: bool, times: list[Sense]) -> bool:
        return sense not in times and not (describes and sense.kind == VALUE and sense.item == self._goal)


def _checking(sense: Sense, tested: set[str], polar: bool) -> Sense:
    if sense.kind != VALUE or sense.item not in tested or isinstance(sense.value, Moment):
        return sense
    value = criterion(sense.value)
    return sense._replace(value=replace(value, checks=True, polar=polar and not value.denied))


def _is_polar(heard: list[Heard]) -> bool:
    """Whether it calls for a yes or a no."""
    if any(phrase.of("wh") for phrase in heard):
        return False
    opening = next((phrase for phrase in heard if not phrase.of("preamble")), None)
    return any(phrase.of("whether") for phrase in heard) or bool(opening and opening.of("auxiliary"))
