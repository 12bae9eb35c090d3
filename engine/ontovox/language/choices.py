"""Turns statements about concepts into the values of choices."""

from dataclasses import replace

from ontovox.language import doubts
from ontovox.language.statement import Statement
from ontovox.linking import DomainModel
from ontovox.plan.conditions import Selection
from ontovox.plan.items import Item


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
            elif statement.value is False and statement.about == choice.root and name in model.lists:
                found.append(replace(statement, about=name, value=Selection()))
        if not covering or model.items_above(statement.about) or model.items_below(statement.about):
            found.append(statement)
    return found
