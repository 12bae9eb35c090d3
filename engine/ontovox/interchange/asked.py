"""How a plan asks for its items, which lets a summary put questions where it would put the items' names."""

from typing import Any

from ontovox.linking import DomainModel
from ontovox.linking.stems import is_scale, points_of
from ontovox.plan.items import Item
from ontovox.plan.templates import filled


def how_asked(model: DomainModel, item: Item) -> dict[str, str]:
    """Further keys for the item's description."""
    question, stem = (filled(text, lambda _: "...").strip() for text in (item.question, item.stem))
    if (line := model.plan.questions) and question and item.name in (line.goal, line.more):
        return {"opens" if item.name == line.goal else "follows_answers": question}
    if stem and question:
        return {"stem": stem, "question": question}
    return {"question": question} if question and not item.label and (is_scale(item) or points_of(item)) else {}


def as_asked(document: dict[str, Any], model: DomainModel) -> dict[str, Any]:
    items = {
        name: how_asked(model, model.items[name]) | item if name in model.items else item
        for name, item in document["items"].items()
    }
    return document | {"items": items}
