"""Reads a plan file, and checks that its parts refer to each other properly."""

from pathlib import Path

from ontovox.errors import Place, Problems, unknown
from ontovox.files.yaml_nodes import Node, read_yaml
from ontovox.plan.condition_types import NUMBER, TEXT, TRUTH, Type, TypeChecker
from ontovox.plan.item_reader import read_item, text_of
from ontovox.plan.items import Item, ItemType
from ontovox.plan.model import Decision, Enquiry, Limits, Named, Plan
from ontovox.plan.task_reader import TaskReader

PLAN_KEYS = ("name", "title", "subject", "ontology", "expansion", "places", "background", "data", "tasks")
LIMIT_KEYS = ("distance", "ic_distance", "ic_measure")


def read_plan(path: Path, problems: Problems) -> Plan:
    """Read what can be read; each mistake goes to `problems`."""
    fields = read_yaml(path, problems).fields(PLAN_KEYS)
    if "tasks" not in fields or not fields["tasks"].entries():
        problems.error("a plan needs `tasks`", fields["tasks"].place if "tasks" in fields else Place(path, 1))
    items: dict[str, Item] = {}
    unreadable: set[str] = set()
    for key, node in fields["data"].pairs() if "data" in fields else ():
        with problems.caught():
            items[key.text()] = read_item(key, node)
        if key.text() not in items:
            unreadable.add(key.text())
    tasks = TaskReader(problems)
    if "tasks" in fields:
        tasks.read(fields["tasks"])
    limits = Limits()
    with problems.caught():
        limits = _read_limits(fields["expansion"]) if "expansion" in fields else limits
    plan = Plan(
        name=text_of(fields, "name") or path.stem,
        path=path,
        title=text_of(fields, "title"),
        subject=text_of(fields, "subject"),
        ontologies=_read_texts(fields.get("ontology")),
        limits=limits,
        places=_read_texts(fields.get("places")),
        background=_read_texts(fields.get("background")),
        items=items,
        tasks=tasks.tasks,
    )
    _check_references(plan, unreadable | tasks.unreadable, problems)
    return plan


def _read_texts(node: Node | None) -> tuple[Named, ...]:
    return tuple(Named(entry.text(), entry.place) for entry in node.entries()) if node else ()


def _read_limits(node: Node) -> Limits:
    fields = node.fields(LIMIT_KEYS)
    ic_distance = fields["ic_distance"].number() if "ic_distance" in fields else None
    if ic_distance is not None and ic_distance < 0:
        raise fields["ic_distance"].fail("a distance cannot be negative")
    return Limits(
        distance=fields["distance"].count() if "distance" in fields else None,
        ic_distance=ic_distance,
        ic_measure=fields["ic_measure"].word("measure", ("seco", "links")) if "ic_measure" in fields else "seco",
    )


def _type_of(item: Item) -> Type:
    return Type(TRUTH if item.type is ItemType.FINDING else NUMBER if item.is_numeric else TEXT, item.values)


def _check_references(plan: Plan, unreadable: set[str], problems: Problems) -> None:
    types: dict[str, Type | None] = dict.fromkeys(unreadable)
    types |= {name: _type_of(item) for name, item in plan.items.items()}
    for decision in plan.decisions():
        if decision.name in plan.items:
            problems.error(f"{decision.name!r} names both a decision and a data item", decision.place)
        types[decision.name] = Type(TEXT, tuple(candidate.name for candidate in decision.candidates))
    checker = TypeChecker(types, problems)
    for task in plan.tasks.values():
        for name, place in task.after:
            if name not in plan.tasks and name not in unreadable:
                problems.error(unknown("task", name, plan.tasks), place)
        for name, place in task.ask if isinstance(task, Enquiry) else ():
            if name not in plan.items and name not in unreadable:
                problems.error(unknown("item", name, plan.items), place)
        for condition in task.conditions():
            checker.expect(condition.expression, TRUTH, condition.place)
            if isinstance(task, Decision) and task.name in condition.expression.names():
                problems.error(f"the decision {task.name!r} depends on itself", condition.place)
    findings = [name for name, item in plan.items.items() if item.type is ItemType.FINDING]
    for item in plan.items.values():
        if item.of and item.of not in findings and item.of not in unreadable:
            problems.error(unknown("finding", item.of, findings), item.place)
