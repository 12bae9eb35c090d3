"""Words for what was asked on an enquiry line."""

from collections.abc import Iterable, Mapping

from ontovox.catalogue import say
from ontovox.linking import DomainModel
from ontovox.linking.criteria import Bound, Criterion, Goals, Moment
from ontovox.meaning import Claim, Facts, Value
from ontovox.prompts.phrasing import Phrasing, listed

_PLURAL_ENDING = say("nouns.plural_ending")


class EnquiryPhrasing:
    def __init__(self, model: DomainModel, phrasing: Phrasing) -> None:
        self._model, self._phrasing = model, phrasing

    def description(self, wanted: Mapping[str, Value]) -> str:
        """ "with 7 credits", "with kind bank that is open now" """
        times = [self._criterion(name, value) for name, value in wanted.items() if isinstance(value, Moment)]
        rest = [
            self._criterion(name, value) if isinstance(value, Bound) else self._phrasing.brief(name, value)
            for name, value in wanted.items()
            if not isinstance(value, Moment)
        ]
        details = say("enquiry.with_details", details=listed(rest)) if rest else ""
        return f"{details} {say('enquiry.at_times', times=listed(times))}".lstrip() if times else details

    def _criterion(self, name: str, value: Value) -> str:
        label = self._phrasing.bare(name)
        if isinstance(value, Moment):
            return (
                say("criteria.denied", criterion=f"{label} {value.value}") if value.denied else f"{label} {value.value}"
            )
        if isinstance(value, Bound):
            return (
                f"{value} {label}"
                if label.endswith(_PLURAL_ENDING) or not value.text[-1].isdigit()
                else f"{label} {value}"
            )
        return self._phrasing.value(name, value)

    def question(self, claims: Iterable[Claim]) -> str:
        """What was asked on an enquiry line: "the distance to the nearest bank from Central Station"."""
        model = self._model
        questions, routes = model.plan.questions, model.plan.routes
        assert questions
        said = {model.name_of(c.about): c.value for c in claims if c.doubt or c.about != model.key(questions.more)}
        own = (questions.goal, routes.origin, routes.nearest) if routes else (questions.goal, "", "")
        goal, start, nearest = (said.pop(name) if said.get(name) else None for name in own)
        names, kinds, rest = self._details(said)
        if nearest and (kinds or not names):
            names.append(say("enquiry.nearest", kinds=listed(kinds) or say("enquiry.any_kind")))
        elif kinds:
            names.append(say("nouns.the", noun=listed(kinds)))
        text = self._goal(questions.goal, goal, listed(names)) if goal else listed(names)
        if goal and not (names or rest or start):
            return say("enquiry.goal_alone", goals=text)
        return ", ".join(filter(None, [text, *rest, start and say("enquiry.origin", place=start)]))

    def _details(self, said: Facts) -> tuple[list[str], list[str], list[str]]:
        """The rows that a question names, the kinds of row, and whatever else it says."""
        model, lookups = self._model, self._model.lookups
        assert lookups
        names, kinds, rest = [], [], []
        for name, value in said.items():
            item = model.items[name]
            if not (item.values and value):
                rest.append(self._phrasing.brief(name, value))
            elif name in lookups.rows:
                names.append(str(value))
            elif item.table and item.column in model.plan.lookups[item.table].kinds:
                kinds.append(str(value))
            else:
                rest.append(
                    self._criterion(name, value) if isinstance(value, Criterion) else self._phrasing.value(name, value)
                )
        return names, kinds, rest

    def _goal(self, name: str, goal: str, things: str) -> str:
        assert self._model.lookups
        further = [part.goal for part in goal.further if part.same_thing] if isinstance(goal, Goals) else []
        goals = listed([self._phrasing.value(name, each) for each in dict.fromkeys([*further, goal])])
        is_route = goal in self._model.lookups.route_goals
        return (
            say("enquiry.goal_to" if is_route else "enquiry.goal_of", goals=goals, things=things) if things else goals
        )
