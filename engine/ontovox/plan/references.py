"""Checks that the parts of a plan refer to each other properly."""

from collections import ChainMap
from collections.abc import Collection, Container, Iterable, Mapping
from typing import NamedTuple

from ontovox.errors import Place, Problems, unknown
from ontovox.plan.condition_advice import COLLECTION, DATE, NUMBER, SEVERAL, TABLE, TEXT, TRUTH, Type, Types
from ontovox.plan.condition_types import TypeChecker
from ontovox.plan.gene_references import check_gene
from ontovox.plan.items import Item, ItemType, Take
from ontovox.plan.kinship import BOTH_SIDES, FEMALE, MALE
from ontovox.plan.members import DEGREE, SEX
from ontovox.plan.model import Action, Choose, Decision, Enquiry, Plan
from ontovox.plan.score_tables import Table
from ontovox.plan.templates import placeholders


def _choice(values: Iterable[str]) -> Type:
    return Type(TEXT, tuple(values), called="a choice")


_KINDS = {
    ItemType.DATE: Type(DATE),
    ItemType.MULTIPLE: Type(SEVERAL),
    ItemType.DIGITS: Type(TEXT, called="a string of digits"),
    ItemType.TEXT: Type(TEXT),
    ItemType.QUANTITY: Type(TEXT, called="an amount with its own unit"),
    ItemType.CHOICE: _choice(()),
}


class NameChecker(NamedTuple):
    faulty: Container[str]
    """Names whose own mistakes have been reported, so that using them is not a further one."""
    problems: Problems

    def expect(self, kind: str, name: str, fitting: Collection[str], place: Place) -> bool:
        """Whether the name is one of those `fitting`. An empty one is not, but is no mistake."""
        if name and name not in fitting and name not in self.faulty:
            self.problems.error(unknown(kind, name, fitting), place)
        return name in fitting


def check_references(plan: Plan, problems: Problems) -> None:
    unreadable = plan.unreadable
    tables: Types = dict.fromkeys(unreadable)
    tables |= {name: _table_type(table) for name, table in plan.tables.items()}
    types = tables | _item_types(plan.items, tables, tables, problems)
    for gene in plan.genes.values():
        check_gene(gene, plan.items, types, problems)
    for name in sorted(plan.tables.keys() & plan.items.keys()):
        problems.error(f"{name!r} names both a table and a data item", plan.items[name].place)
    for decision in plan.decisions():
        if decision.name in types:
            problems.error(f"{decision.name!r} names both a decision and some data", decision.place)
        outcomes = tuple(candidate.name for candidate in decision.candidates)
        types[decision.name] = Type(SEVERAL, outcomes) if decision.choose is Choose.ALL else _choice(outcomes)
    for name, place in plan.added_items:
        if name not in plan.all_items() and name not in plan.tasks and name not in unreadable:
            problems.error(unknown("item", name, plan.items), place)
    _check_tasks(plan, types, problems)
    _check_items(plan, types, problems)
    _check_alarms(plan, problems)


def _check_tasks(plan: Plan, types: Types, problems: Problems) -> None:
    checker, names = TypeChecker(types, problems), NameChecker(plan.unreadable, problems)
    for task in plan.tasks.values():
        for name, place in task.after:
            names.expect("task", name, plan.tasks, place)
        if isinstance(task, Enquiry):
            _check_asked(plan, task, problems)
        for name in placeholders(task.alert + ("" if task.look_up else task.say)) if isinstance(task, Action) else ():
            names.expect("item", name, types, task.place)
        for condition in task.conditions() + task.watches():
            checker.expect(condition.expression, TRUTH, condition.place)
            if isinstance(task, Decision) and task.name in condition.names:
                problems.error(f"the decision {task.name!r} depends on itself", condition.place)


def derived_kinds(plan: Plan) -> dict[str, str]:
    """What kind of value each derived item has."""
    tables: Types = {name: _table_type(table) for name, table in plan.tables.items()}
    types = _item_types(plan.items, tables, tables, Problems())
    return {name: found.kind for name, found in types.items() if found and plan.items[name].derive}


def _check_asked(plan: Plan, task: Enquiry, problems: Problems) -> None:
    for name, place in task.ask + task.optional_data:
        if not NameChecker(plan.unreadable, problems).expect("item", name, plan.items, place):
            continue
        if plan.items[name].derive:
            problems.error(f"{name!r} is derived, so it cannot be asked", place)
        elif plan.items[name].detail_of:
            problems.error(f"{name!r} is a detail, so it is asked with its finding", place)


def _check_alarms(plan: Plan, problems: Problems) -> None:
    findings = [name for name, item in plan.items.items() if item.type is ItemType.FINDING]
    names = NameChecker(plan.unreadable, problems)
    for alarm in plan.alarms.values():
        names.expect("item", alarm.at, plan.items, alarm.place)
        names.expect("yes/no item", alarm.records, findings, alarm.place)
        if getattr(plan.tasks.get(alarm.name), "alert", ""):
            problems.error(f"an action already raises an alert named {alarm.name!r}", alarm.place)


def _check_items(plan: Plan, types: Types, problems: Problems) -> None:
    checker, items = TypeChecker(types, problems), plan.items
    numbers = {name: item for name, item in items.items() if item.is_numeric}
    texts = {name: item for name, item in items.items() if item.type in (ItemType.DIGITS, ItemType.TEXT)}
    findings = {name: item for name, item in items.items() if item.type is ItemType.FINDING}
    for item in items.values():
        references: list[tuple[str, str, Collection[str]]] = [
            *(("item", name, types) for name in placeholders(f"{item.stem} {item.question}")),
            ("item", item.over, numbers),
            ("item", item.identifies, texts),
            ("item", item.unit_from, items),
            ("finding", item.of, findings),
        ]
        if item.history:
            references.append(("item", item.history.of, numbers if item.history.take is Take.MEAN else items))
        for kind, name, fitting in references:
            NameChecker(plan.unreadable, problems).expect(kind, name, fitting, item.place)
        for end in filter(None, item.target):
            checker.expect(end.expression, NUMBER, end.place)
        for rule in () if item.members else item.impossible:
            checker.expect(rule.when.expression, TRUTH, rule.when.place)
        if not item.admits(item.default):
            problems.error(f"the default of {item.name!r} must be {item.allowed()}", item.place)


def _table_type(table: Table) -> Type:
    columns: Types = {}
    for column in table.columns:
        tests = [row[column] for row, _ in table.rows if column in row]
        if tests and isinstance(tests[0], str):
            columns[column] = _choice(dict.fromkeys(tests))
        elif tests:
            columns[column] = Type(NUMBER if isinstance(tests[0], list) else TRUTH)
    return Type(TABLE, table.columns, columns, min(table.otherwise, *(score for _, score in table.rows), 0) < 0)


def _plain_type(item: Item) -> Type:
    if item.type in _KINDS:
        return _KINDS[item.type]._replace(
            values=() if item.takes_unlisted else item.values,
            least_score=item.scoring.span[0] if item.scoring else None,
        )
    if item.is_numeric:
        return Type(NUMBER, may_be_negative=item.range[0] < 0)
    return _choice(item.values + (BOTH_SIDES,) * (item.type is ItemType.SIDE)) if item.values else Type(TRUTH)


def _item_types(items: Mapping[str, Item], outer: Types, tables: Types, problems: Problems) -> Types:
    """A member's conditions see its own items and its owner's. A derived item sees those written above it."""
    types: Types = {}
    if any(item.type is ItemType.RELATION for item in items.values()):
        types |= {DEGREE: Type(NUMBER), SEX: _choice((FEMALE, MALE))}
    types |= {name: _plain_type(item) for name, item in items.items() if not (item.members or item.derive)}
    for name, item in items.items():
        if item.members:
            visible = outer | types if "." in item.path else tables
            members = _item_types(item.members, visible, tables, problems)
            types[name] = Type(COLLECTION, members=members)
            for rule in item.impossible:
                TypeChecker(visible | members, problems).expect(rule.when.expression, TRUTH, rule.when.place)
    checker = TypeChecker(ChainMap(types, outer), problems)
    for name, item in items.items():
        if item.derive:
            types[name] = checker.value_type(item.derive.expression, item.derive.place)
    for item in items.values():
        if item.when:
            checker.expect(item.when.expression, TRUTH, item.when.place)
    return types
