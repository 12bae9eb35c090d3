"""Checks that look-ups, routes and questions refer to the rest of the plan properly."""

from itertools import chain

from ontovox.errors import Problems, unknown
from ontovox.linking.lookups import Lookups
from ontovox.plan.items import ItemType
from ontovox.plan.lookups import COUNT, DISTANCE, NAMES, ROUTE, Questions, Routes
from ontovox.plan.model import Action, Plan
from ontovox.plan.references import NameChecker
from ontovox.plan.templates import placeholders

_NAMES_A_ROW = "item that names a row"


def check_lookups(plan: Plan, lookups: Lookups, problems: Problems) -> None:
    faulty = plan.unreadable | {name for name, item in plan.items.items() if item.table and not item.values}
    names = NameChecker(faulty, problems)
    flags = [name for name, item in plan.items.items() if item.type is ItemType.FINDING]
    for task in plan.tasks.values():
        if isinstance(task, Action) and names.expect(_NAMES_A_ROW, task.look_up, lookups.rows, task.place):
            for name in placeholders(task.say):
                names.expect("column or item", name, [*_quotable(plan, task), *plan.items], task.place)
    _check_joins(lookups, problems)
    if plan.routes:
        _check_routes(plan.routes, lookups, flags, names)
    if plan.questions:
        _check_questions(plan, plan.questions, lookups, flags, names)


def _quotable(plan: Plan, action: Action) -> list[str]:
    if action.lists:
        return [NAMES, COUNT]
    columns = list(plan.lookups[plan.items[action.look_up].table].columns)
    return [*columns, DISTANCE, ROUTE] if plan.routes and plan.routes.destination == action.look_up else columns


def _check_joins(lookups: Lookups, problems: Problems) -> None:
    """A column that is named after another table's item holds the names of that table's rows."""
    for name, filters in lookups.filters.items():
        for other in (other for other in filters if other in lookups.rows):
            known = {value.casefold() for value in lookups.rows[other]}
            for row in lookups.rows[name].values():
                for part in (part for part in row.parts(other) if part.casefold() not in known):
                    problems.error(unknown(other, part, lookups.rows[other]), row.place)


def _check_routes(routes: Routes, lookups: Lookups, flags: list[str], names: NameChecker) -> None:
    names.expect("yes/no item", routes.nearest, flags, routes.place)
    names.expect(_NAMES_A_ROW, routes.origin, lookups.rows, routes.place)
    if names.expect(_NAMES_A_ROW, routes.destination, lookups.rows, routes.place):
        ends = {end.casefold() for link in routes.links for end in link.ends}
        for name, row in lookups.rows[routes.destination].items():
            if name.casefold() not in ends:
                names.problems.warn(f"no route leads to {name!r}", row.place)


def _check_questions(plan: Plan, questions: Questions, lookups: Lookups, flags: list[str], names: NameChecker) -> None:
    choices, place = [name for name, item in plan.items.items() if item.type is ItemType.CHOICE], questions.place
    if names.expect("choice item", questions.goal, choices, place):
        for goal in dict.fromkeys(chain(questions.hints, *questions.about.values())):
            names.expect("goal", goal, plan.items[questions.goal].values, place)
    for name in (*questions.keep, *questions.about):
        names.expect("item", name, plan.items, place)
    for name in questions.markers:
        names.expect(_NAMES_A_ROW, name, lookups.rows, place)
    if names.expect("yes/no item", questions.more, flags, place) and not plan.cycle_on(questions.more):
        names.problems.error(f"`more` needs a task with `repeat: {{until: not {questions.more}}}`", place)
