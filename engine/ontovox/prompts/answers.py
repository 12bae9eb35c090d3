"""Words what a look-up finds. An empty cell is told as not known."""

import re
from collections.abc import Mapping, Sequence

from ontovox.catalogue import pattern, say
from ontovox.dialogue.state import MAX_LISTED
from ontovox.linking import DomainModel
from ontovox.linking.criteria import Criterion, Goals, Moment, Part, is_check
from ontovox.linking.streets import Leg
from ontovox.meaning import Facts
from ontovox.plan.conditions import Scope
from ontovox.plan.lookups import COUNT, DISTANCE, NAMES, ROUTE
from ontovox.plan.model import Action
from ontovox.plan.templates import filled, placeholders
from ontovox.prompts.enquiry_phrasing import EnquiryPhrasing
from ontovox.prompts.phrasing import Phrasing, alternatives, capitalised, listed, sentence

_MAX_TOLD = 3
"""The most rows that a further question is answered for, since it cannot ask which is meant."""
_SENTENCE_END = re.compile(r"(?<=[.?!]) (?=[A-Z{])")


def _route_cells(legs: Sequence[Leg], unit: str) -> dict[str, str]:
    steps = (
        say("answers.leg_by_way" if way else "answers.leg", way=way, distance=f"{far:.10g} {unit}", place=end)
        for way, far, end in legs
    )
    return {
        DISTANCE: f"{sum(leg.distance for leg in legs):.10g} {unit}",
        ROUTE: say("answers.between_legs").join(steps),
    }


def _at_times(row: str, label: str, cases: Mapping[str, bool], holds: bool | None, polar: bool) -> str:
    covered, not_covered = ([when for when in cases if cases[when] is side] for side in (True, False))
    times, other_times = listed(covered), alternatives(not_covered)
    if covered and not_covered:
        return say("answers.holds_in_part", row=row, label=label, times=times, other_times=other_times)
    stated = say(
        "answers.holds" if covered else "answers.does_not_hold", row=row, label=label, times=times or other_times
    )
    return say("answers.yes_and" if holds else "answers.no_and", statement=stated) if polar else stated


class Answers:
    def __init__(self, model: DomainModel, phrasing: Phrasing) -> None:
        assert model.lookups
        self._model, self._lookups, self._phrasing = model, model.lookups, phrasing

    def tell(self, action: Action, scope: Scope) -> str:
        questions = self._model.plan.questions
        goal = scope.get(questions.goal) if questions else None
        told = [self._one(action, scope)]
        if told[0] and isinstance(goal, Goals) and self._actions(scope)[-1:] == [action]:
            told += [answer for part in goal.further for answer in self._further(part, scope)]
        return " ".join(dict.fromkeys(told))

    def _actions(self, scope: Scope) -> list[Action]:
        facts = {name: value for name, value in scope.items() if name in self._model.items}
        return [action for action in self._model.enactor.enact(facts, final=True).actions if action.look_up]

    def _further(self, part: Part, scope: Scope) -> list[str]:
        model, questions = self._model, self._model.plan.questions
        assert questions
        apart = [say("answers.ask_apart", goal=self._phrasing.value(questions.goal, part.goal))]
        if not (part.same_thing or self._stands_alone(part)):
            return apart
        own = [name for name, item in model.items.items() if item.table and name not in questions.keep]
        stale = [name for name in own if is_check(scope.get(name))] if part.same_thing else own
        facts = {name: value for name, value in scope.items() if name not in stale} | {questions.goal: part.goal}
        facts |= {
            name: values[0] for name, values in part.details.items() if model.items[name].table and len(values) == 1
        }
        facts = self._lookups.linked(facts) | facts if part.same_thing else facts
        return self._about_each_row(own, facts) or self._about_all(facts) or apart

    def _stands_alone(self, part: Part) -> bool:
        """Whether a question about something else can be answered with nothing asked back."""
        routes, details = self._model.plan.routes, part.details
        is_plain = all(len(values) == 1 for name, values in details.items() if self._model.items[name].table)
        return is_plain and not (routes and routes.nearest in details)

    def _about_all(self, facts: Facts) -> list[str]:
        return list(filter(None, (self._one(action, facts) for action in self._actions(facts))))

    def _about_each_row(self, items: list[str], facts: Facts) -> list[str]:
        lookups = self._lookups
        for item in (name for name in items if name in lookups.rows and not facts.get(name)):
            wanted = lookups.wanted(item, facts)
            sure, possible = lookups.find(item, wanted, lookups.now(facts))
            if wanted and 0 < len(sure) <= _MAX_TOLD and not possible:
                each = [facts | {item: row} for row in sure]
                if told := [self._one(a, one) for one in each for a in self._actions(one) if a.look_up == item]:
                    return told
        return []

    def _one(self, action: Action, scope: Scope) -> str:
        item = action.look_up
        if not action.lists and scope.get(item) in self._lookups.rows[item]:
            return self._row(action, scope)
        unsaid = [
            name for name in self._lookups.filters[item] if name in self._lookups.rows and scope.get(name, "") is None
        ]
        if action.lists and unsaid:
            return say("answers.look_up_needs", name=self._phrasing.bare(unsaid[0]))
        wanted = self._lookups.wanted(item, scope, with_checks=action.lists)
        sure, possible = self._lookups.find(item, wanted, self._lookups.now(scope))
        noun = self._phrasing.bare(item)
        if not (sure or possible):
            return say(
                "answers.none_listed",
                noun=noun,
                description=EnquiryPhrasing(self._model, self._phrasing).description(wanted),
            )
        if not action.lists:
            return say("answers.look_up_needs", name=noun) if item in scope else ""
        rest = len(sure) - MAX_LISTED
        names = listed([*sure[:MAX_LISTED], say("answers.more", count=rest)] if rest > 0 else sure)
        told = [self._filled(action.say, {NAMES: names, COUNT: str(len(sure))}, scope)] if sure else []
        told += [say("answers.cannot_tell", names=listed(possible, most=MAX_LISTED))] if possible else []
        return " ".join(told)

    def _row(self, action: Action, scope: Scope) -> str:
        item, routes = action.look_up, self._model.plan.routes
        name, quoted = scope[item], placeholders(action.say)
        row = self._lookups.rows[item][name]
        columns = self._model.plan.lookups[self._model.items[item].table].columns
        cells = {column: listed(row.parts(column)) for column in columns}
        if routes and routes.destination == item and {DISTANCE, ROUTE} & (set(quoted) - cells.keys()):
            origin = scope.get(routes.origin)
            if not origin:
                return say("answers.route_needs", name=self._phrasing.bare(routes.origin))
            if origin == name:
                return say("answers.already_there", place=name)
            if (legs := self._lookups.streets.route(origin, name)) is None:
                return say("answers.no_route", origin=origin, place=name)
            cells = _route_cells(legs, routes.unit) | cells
        return self._from_cells(action, cells, scope)

    def _from_cells(self, action: Action, cells: dict[str, str], scope: Scope) -> str:
        item = action.look_up
        checks = {n: v for n, v in self._lookups.wanted(item, scope, with_checks=True).items() if is_check(v)}
        verdicts = (self._verdict(action, n, v, scope) for n, v in checks.items() if isinstance(v, Criterion))
        # A yes for one detail and a no for another would be no answer.
        told = sorted(filter(None, verdicts), key=lambda verdict: verdict.startswith(say("answers.yes").rstrip(".")))[
            :1
        ]
        timed = all(isinstance(value, Moment) for value in checks.values())
        template = (
            pattern("answers.named_again").sub(say("answers.pronoun"), action.say) if told and timed else action.say
        )
        for part in _SENTENCE_END.split(template):
            empty = [column.replace("_", " ") for column in placeholders(part) if cells.get(column) == ""]
            unknown = say("answers.unknown_cell", column=alternatives(empty), row=scope[item])
            told.append(unknown if empty else self._filled(part, cells, scope))
        return " ".join(dict.fromkeys(told))

    def _verdict(self, action: Action, name: str, asked: Criterion, scope: Scope) -> str:
        """The answer to "is it…?". Where the table or the clock cannot say, there is no yes and no no."""
        lookups, item = self._lookups, action.look_up
        row, column, label = scope[item], lookups.filters[item][name], self._phrasing.bare(name)
        quoted, holds = column in placeholders(action.say), lookups.holds(item, row, name, asked, lookups.now(scope))
        if isinstance(asked, Moment):
            cases = lookups.cases(item, row, name, asked, lookups.now(scope))
            if not cases or not (quoted or asked.polar or False in cases.values()):
                return ""
            return sentence(_at_times(row, label, cases, holds, asked.polar))
        cell = listed(lookups.rows[item][row].parts(column))
        if not cell:
            return "" if quoted else say("answers.unknown_cell", column=label, row=row)
        if not holds and column in self._model.plan.lookups[self._model.items[item].table].kinds:
            # A table gives some of a row's kinds, and need not give them all.
            return sentence(say("answers.listed_only_as", row=row, cell=cell))
        answer = say("answers.yes" if holds else "answers.no") if asked.polar else ""
        return answer if quoted else f"{answer} {say('answers.cell', column=label, row=row, cell=cell)}".lstrip()

    def _filled(self, template: str, own: dict[str, str], scope: Scope) -> str:
        text = filled(template, lambda name: own[name] if name in own else self._phrasing.filled(f"{{{name}}}", scope))
        return sentence(capitalised(text))
