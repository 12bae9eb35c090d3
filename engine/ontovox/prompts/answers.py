"""Words what a look-up finds. An empty cell is told as not known."""

import re

from ontovox.dialogue.state import MAX_LISTED
from ontovox.linking import DomainModel
from ontovox.linking.criteria import Criterion, Goals, Moment, Part, is_check
from ontovox.plan.conditions import Scope
from ontovox.plan.lookups import COUNT, DISTANCE, NAMES, ROUTE
from ontovox.plan.model import Action
from ontovox.plan.templates import filled, placeholders
from ontovox.prompts.phrasing import Phrasing, capitalised, listed, sentence

_MAX_TOLD = 3
"""The most rows that a further question is answered for, since it cannot ask which is meant."""
_SENTENCE_END = re.compile(r"(?<=[.?!]) (?=[A-Z{])")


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
        model, lookups = self._model, self._lookups
        questions, routes = model.plan.questions, model.plan.routes
        assert questions
        own = [name for name, item in model.items.items() if item.table and name not in questions.keep]
        stale = [name for name in own if is_check(scope.get(name))] if part.same_thing else own
        facts = {name: value for name, value in scope.items() if name not in stale} | {questions.goal: part.goal}
        apart = [f"Please ask about the {self._phrasing.value(questions.goal, part.goal)} in a question of its own."]
        if not part.same_thing and routes and routes.nearest in part.details:
            return apart
        for name, values in part.details.items():
            if model.items[name].table and len(values) == 1:
                facts[name] = values[0]
            elif model.items[name].table and not part.same_thing:
                return apart
        facts = lookups.linked(facts) | facts if part.same_thing else facts
        for item in (name for name in own if name in lookups.rows and not facts.get(name)):
            wanted = lookups.wanted(item, facts)
            sure, possible = lookups.find(item, wanted, lookups.now(facts))
            if wanted and 0 < len(sure) <= _MAX_TOLD and not possible:
                each = [facts | {item: row} for row in sure]
                if told := [self._one(a, one) for one in each for a in self._actions(one) if a.look_up == item]:
                    return told
        return list(filter(None, (self._one(action, facts) for action in self._actions(facts)))) or apart

    def _one(self, action: Action, scope: Scope) -> str:
        item = action.look_up
        if not action.lists and scope.get(item) in self._lookups.rows[item]:
            return self._row(action, scope)
        unsaid = [
            name for name in self._lookups.filters[item] if name in self._lookups.rows and scope.get(name, "") is None
        ]
        if action.lists and unsaid:
            return f"I cannot look that up without the {self._phrasing.bare(unsaid[0])}."
        wanted = self._lookups.wanted(item, scope, with_checks=action.lists)
        sure, possible = self._lookups.find(item, wanted, self._lookups.now(scope))
        noun = self._phrasing.bare(item)
        if not (sure or possible):
            return f"I have no {noun} listed {self._phrasing.description(wanted)}."
        if not action.lists:
            return f"I cannot look that up without the {noun}." if item in scope else ""
        rest = len(sure) - MAX_LISTED
        names = listed(sure[:MAX_LISTED] + [f"{rest} more"] * (rest > 0))
        told = [self._filled(action.say, {NAMES: names, COUNT: str(len(sure))}, scope)] if sure else []
        told += [f"I cannot tell for {listed(possible, most=MAX_LISTED)}."] if possible else []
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
                return f"I cannot work that out without the {self._phrasing.bare(routes.origin)}."
            if origin == name:
                return f"You are already at {name}."
            if (legs := self._lookups.streets.route(origin, name)) is None:
                return f"I know of no route from {origin} to {name}."
            steps = (
                f"{f'follow {way} for' if way else 'go'} {far:.10g} {routes.unit} to {end}" for way, far, end in legs
            )
            total = sum(leg.distance for leg in legs)
            cells = {DISTANCE: f"{total:.10g} {routes.unit}", ROUTE: ", then ".join(steps)} | cells
        checks = {n: v for n, v in self._lookups.wanted(item, scope, with_checks=True).items() if is_check(v)}
        verdicts = (self._verdict(action, n, v, scope) for n, v in checks.items() if isinstance(v, Criterion))
        # A yes for one detail and a no for another would be no answer.
        told = sorted(filter(None, verdicts), key=lambda verdict: verdict.startswith("Yes"))[:1]
        timed = all(isinstance(value, Moment) for value in checks.values())
        say = re.sub(r"^\{name\}(?= is )", "It", action.say) if told and timed else action.say
        for part in _SENTENCE_END.split(say):
            empty = [column.replace("_", " ") for column in placeholders(part) if cells.get(column) == ""]
            unknown = f"I do not know the {listed(empty, 'or')} for {name}."
            told.append(unknown if empty else self._filled(part, cells, scope))
        return " ".join(dict.fromkeys(told))

    def _verdict(self, action: Action, name: str, asked: Criterion, scope: Scope) -> str:
        """The answer to "is it…?". Where the table or the clock cannot say, there is no yes and no no."""
        lookups, item = self._lookups, action.look_up
        row, column, label = scope[item], lookups.filters[item][name], self._phrasing.bare(name)
        quoted, holds = column in placeholders(action.say), lookups.holds(item, row, name, asked, lookups.now(scope))
        if isinstance(asked, Moment):
            cases = lookups.cases(item, row, name, asked, lookups.now(scope))
            covered, not_covered = ([when for when in cases if cases[when] is side] for side in (True, False))
            if not cases or not (quoted or asked.polar or not_covered):
                return ""
            if covered and not_covered:
                return sentence(f"{row} is {label} {listed(covered)}, but not {listed(not_covered, 'or')}")
            stated = (
                f"{row} is {label} {listed(covered)}"
                if covered
                else f"{row} is not {label} {listed(not_covered, 'or')}"
            )
            return sentence(f"{'yes' if holds else 'no'}, {stated}" if asked.polar else stated)
        cell = listed(lookups.rows[item][row].parts(column))
        if not cell:
            return "" if quoted else f"I do not know the {label} for {row}."
        if not holds and column in self._model.plan.lookups[self._model.items[item].table].kinds:
            # A table gives some of a row's kinds, and need not give them all.
            return sentence(f"{row} is listed only as {cell}")
        answer = ("Yes." if holds else "No.") * asked.polar
        return answer if quoted else f"{answer} The {label} for {row} is {cell}.".lstrip()

    def _filled(self, template: str, own: dict[str, str], scope: Scope) -> str:
        text = filled(template, lambda name: own[name] if name in own else self._phrasing.filled(f"{{{name}}}", scope))
        return sentence(capitalised(text))
