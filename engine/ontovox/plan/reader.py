"""Reads a plan file, and checks that its parts refer to each other properly."""

from pathlib import Path

from ontovox.errors import Place, Problems
from ontovox.files.yaml_nodes import Node, read_yaml
from ontovox.plan.item_reader import read_items, read_name, text_of
from ontovox.plan.model import Limits, Named, Plan
from ontovox.plan.references import check_references
from ontovox.plan.table_reader import read_table
from ontovox.plan.task_reader import TaskReader

PLAN_KEYS = (
    "name",
    "title",
    "greeting",
    "subject",
    "pronouns",
    "ontology",
    "expansion",
    "places",
    "background",
    "data",
    "tables",
    "tasks",
)
LIMIT_KEYS = ("distance", "ic_distance", "ic_measure")


def read_plan(path: Path, problems: Problems) -> Plan:
    """Read what can be read; each mistake goes to `problems`."""
    fields = read_yaml(path, problems).fields(PLAN_KEYS)
    if "tasks" not in fields or not fields["tasks"].entries():
        problems.error("a plan needs `tasks`", fields["tasks"].place if "tasks" in fields else Place(path, 1))
    items, unreadable = read_items(fields.get("data"), problems)
    tables = {}
    for key, node in fields["tables"].pairs() if "tables" in fields else ():
        with problems.caught():
            tables[read_name(key)] = read_table(node)
        unreadable |= {key.text()} - tables.keys()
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
        tables=tables,
        prefer_subject="pronouns" not in fields
        or fields["pronouns"].word("preference", ("subject", "object")) == "subject",
        greeting=text_of(fields, "greeting"),
        tasks=tasks.tasks,
    )
    check_references(plan, unreadable | tasks.unreadable, problems)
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
