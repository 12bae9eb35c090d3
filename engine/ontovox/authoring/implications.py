"""Says which items settle which, so that an author can see a link that does not hold for their purpose."""

import json

from ontovox.linking import DomainModel

MAX_LINES, MAX_NAMED = 20, 6


def implications(model: DomainModel) -> list[str]:
    """A line for each item with kinds among the items. Only the nearest are named, as the rest follow."""
    kinds: dict[str, list[str]] = {}
    for name in model.concept_of:
        wider = _wider(model, name)
        for each in wider:
            if not any(each in _wider(model, between) for between in wider):
                kinds.setdefault(each, []).append(name)
    if not kinds:
        return []
    lines = [f"  {_some(below)} -> {name}" for name, below in kinds.items()]
    more = [f"  and {len(lines) - MAX_LINES} more"] if len(lines) > MAX_LINES else []
    name, below = next(iter(kinds.items()))
    narrow, wide = (_in_yaml(model.ontology[model.key(each)].label) for each in (below[0], name))
    return [
        "These items settle each other. A yes on the left goes up to the right, and a no on the right goes down:",
        *lines[:MAX_LINES],
        *more,
        f"To cut a link that does not hold for you, write it so: concepts: {{{narrow}: {{is_not_a: {wide}}}}}",
    ]


def _wider(model: DomainModel, name: str) -> list[str]:
    concept = model.key(name)
    return [each for each in model.items_above(concept) if not model.ontology.is_a(model.key(each), concept)]


def _some(names: list[str]) -> str:
    return ", ".join(names[:MAX_NAMED]) + (f" and {len(names) - MAX_NAMED} more" if len(names) > MAX_NAMED else "")


def _in_yaml(label: str) -> str:
    return label if label.replace(" ", "").replace("-", "").isalnum() else json.dumps(label, ensure_ascii=False)
