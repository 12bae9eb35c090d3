"""Checks that look-ups, routes and questions refer to the rest of the plan properly."""

from collections.abc import Collection
from itertools import chain

from ontovox.errors import Place, Problems, unknown
from ontovox.linking.lookups import Lookups
from ontovox.plan.items import ItemType
from ontovox.plan.lookups import COUNT, DISTANCE, NAMES, ROUTE
from ontovox.plan.model import Action, Plan
from ontovox.plan.templates import placeholders


def check_lookups(plan: Plan, lookups: Lookups, problems: Problems) -> None:
    faulty = plan.unreadable | {name for name, item in plan.items.items() if item.table and not item.values}

    def expect(kind: str, name: str, fitting: Collection[str], place: Place) -> bool:
        if name and name not in fitting and name not in faulty:
            problems.error(unknown(kind, name, fitting), place)
        return name in fitting

    flags = [name for name, item in plan.items.items() if item.type is ItemType.FINDING]
    routes, questions = plan.routes, plan.questions
    for task in plan.tasks.values():
        if isinstance(task, Action) and expect("item that names a row", task.look_up, lookups.rows, task.place):
            quotable = [NAMES, COUNT] if task.lists else list(plan.lookups[plan.items[task.look_up].table].columns)
            if routes and routes.destination == task.look_up and not task.lists:
                quotable += [DISTANCE, ROUTE]
            for name in placeholders(task.say):
                expect("column or item", name, [*quotable, *plan.items], task.place)
    for name, filters in lookups.filters.items():
        for other in (other for other in filters if other in lookups.rows):
            known = {value.casefold() for value in lookups.rows[other]}
            for row in lookups.rows[name].values():
                for part in (part for part in row.parts(other) if part.casefold() not in known):
                    problems.error(unknown(other, part, lookups.rows[other]), row.place)
    if routes:
        expect("yes/no item", routes.nearest, flags, routes.place)
        expect("item that names a row", routes.origin, lookups.rows, routes.place)
        if expect("item that names a row", routes.destination, lookups.rows, routes.place):
            ends = {end.casefold() for link in routes.links for end in link.ends}
            for name, row in lookups.rows[routes.destination].items():
                if name.casefold() not in ends:
                    problems.warn(f"no route leads to {name!r}", row.place)
    if questions:
        choices = [name for name, item in plan.items.items() if item.type is ItemType.CHOICE]
        if expect("choice item", questions.goal, choices, questions.place):
            for goal in dict.fromkeys(chain(questions.hints, *questions.about.values())):
                expect("goal", goal, plan.items[questions.goal].values, questions.place)
        for name in (*questions.keep, *questions.about):
            expect("item", name, plan.items, questions.place)
        for name in questions.markers:
            expect("item that names a row", name, lookups.rows, questions.place)
        if expect("yes/no item", questions.more, flags, questions.place) and not plan.cycle_on(questions.more):
            problems.error(f"`more` needs a task with `repeat: {{until: not {questions.more}}}`", questions.place)
