"""Words what a look-up finds. An empty cell is told as not known."""

import re

from ontovox.dialogue.phrasing import Phrasing, capitalised, listed, sentence
from ontovox.linking import DomainModel
from ontovox.plan.conditions import Scope
from ontovox.plan.lookups import COUNT, DISTANCE, NAMES, ROUTE
from ontovox.plan.model import Action
from ontovox.plan.templates import filled, placeholders

MAX_LISTED = 10
_SENTENCE_END = re.compile(r"(?<=[.?!]) (?=[A-Z{])")


class Answers:
    def __init__(self, model: DomainModel, phrasing: Phrasing) -> None:
        assert model.lookups
        self._model, self._lookups, self._phrasing = model, model.lookups, phrasing

    def tell(self, action: Action, scope: Scope) -> str:
        item = action.look_up
        if not action.lists and scope.get(item):
            return self._row(action, scope)
        wanted = self._lookups.wanted(item, scope)
        sure, possible = self._lookups.find(item, wanted)
        noun = self._phrasing.bare(item)
        if not (sure or possible):
            described = listed([self._phrasing.brief(name, value) for name, value in wanted.items()])
            return f"I have no {noun} listed with {described}."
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
        told = []
        for part in _SENTENCE_END.split(action.say):
            empty = [column.replace("_", " ") for column in placeholders(part) if cells.get(column) == ""]
            unknown = f"I do not know the {listed(empty, 'or')} for {name}."
            told.append(unknown if empty else self._filled(part, cells, scope))
        return " ".join(dict.fromkeys(told))

    def _filled(self, template: str, own: dict[str, str], scope: Scope) -> str:
        text = filled(template, lambda name: own[name] if name in own else self._phrasing.filled(f"{{{name}}}", scope))
        return sentence(capitalised(text))
