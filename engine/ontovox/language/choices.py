"""Turns statements about concepts into the values of choices, and gathers the values of multiple choices."""

from dataclasses import replace

from ontovox.language import doubts
from ontovox.language.statement import Statement
from ontovox.linking import DomainModel
from ontovox.plan.conditions import Selection
from ontovox.plan.items import Item, ItemType


def with_choices(
    statements: list[Statement], model: DomainModel, asked: Item | None, tolerance: int
) -> list[Statement]:
    """A concept that is also a yes/no item answers both."""
    choices = {name: choice for name, choice in model.choices.items() if name in model.items}
    found = []
    for statement in statements:
        is_concept = statement.about in model.ontology and not statement.rivals
        covering = [name for name, choice in choices.items() if is_concept and choice.covers(statement.about)]
        covering = [asked.name] if asked and asked.name in covering else covering
        for name in covering:
            choice = choices[name]
            value = choice.value(statement.about)
            if value and statement.value and (tolerance > 2 or statement.about == choice.concepts.get(value)):
                doubt = statement.doubt or statement.clause.doubt or (doubts.INFERRED if covering[1:] else "")
                found.append(replace(statement, about=name, value=value, doubt=doubt))
            elif statement.value is False and statement.about == choice.root and _is_multiple(model.items[name]):
                found.append(replace(statement, about=name, value=Selection()))
        if not covering or model.items_above(statement.about) or model.items_below(statement.about):
            found.append(statement)
    return _gathered(found, model, asked)


def _is_multiple(item: Item | None) -> bool:
    return item is not None and item.type is ItemType.MULTIPLE


def _gathered(statements: list[Statement], model: DomainModel, asked: Item | None) -> list[Statement]:
    """One statement for each multiple choice. Naming a value unasked does not say that it is the only one."""
    kept: list[Statement] = []
    first: dict[str, Statement] = {}
    for statement in statements:
        item = model.items.get(statement.about)
        if not (item and _is_multiple(item) and isinstance(statement.value, str)):
            kept.append(statement)
            continue
        if item.name not in first:
            first[item.name] = replace(statement, value=Selection())
            kept.append(first[item.name])
        whole = first[item.name]
        whole.value = item.selection([*whole.value, statement.value])
        whole.doubt = whole.doubt or statement.doubt or ("" if item is asked else doubts.PARTIAL)
    return kept
