"""When each item applies, going by the conditions on the tasks that ask it."""

from collections.abc import Mapping

from ontovox.plan.conditions import Expression, Junction
from ontovox.plan.items import Item
from ontovox.plan.model import Enquiry, Task


def gates(items: Mapping[str, Item], tasks: Mapping[str, Task]) -> dict[str, Expression]:
    """By path. An item that always applies has none."""
    ways: dict[str, list[Expression | None]] = {}
    for task in (task for task in tasks.values() if isinstance(task, Enquiry)):
        conditions, outer = [], tasks.get(task.name)
        while outer:
            conditions += [each.expression for each in (outer.when, outer.trigger) if each]
            outer = tasks.get(outer.parent or "")
        for name, _ in task.ask + task.optional_data:
            ways.setdefault(name, []).append(_joined(False, conditions) if conditions else None)
    found = {name: _joined(True, list(filter(None, each))) for name, each in ways.items() if all(each)}
    return found | {part.path: part.when.expression for item in items.values() for part in item.walk() if part.when}


def _joined(is_either: bool, conditions: list[Expression]) -> Expression:
    return Junction(is_either, tuple(conditions)) if conditions[1:] else conditions[0]
