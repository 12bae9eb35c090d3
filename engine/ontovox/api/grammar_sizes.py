"""How a turn's grammar grows with the tolerance."""

from typing import Any

from ontovox.api.domain import TOLERANCES, Domain
from ontovox.grammar.size import measure


def grammar_sizes(
    domain: Domain, at: str | None = None, pace: str | None = None, breadth: str = "core"
) -> list[dict[str, Any]]:
    """The size of one turn's grammar at each tolerance, and as the plan tunes it."""
    model = domain.model
    related = sum(inclusion.distance > 0 for inclusion in model.expansion.values())
    rows = []
    for tolerance in TOLERANCES:
        size = measure(domain.grammar_tree(tolerance, at, pace, breadth))
        named = model.items if tolerance > 1 else [at] if at else domain.start(tolerance, pace=pace).turn.about
        rows.append({"tolerance": tolerance, "concepts": len(named) + related * (tolerance > 2), **size._asdict()})
    if model.tuning:
        own = domain.asking(at, None, pace).expectation if at in (None, *model.items) else None
        row = rows[own.tolerance - 1 if own else -1]
        if own and own.scope:
            heard = own.scope.items | (own.scope.concepts - set(model.concept_of.values()))
            row = row | {"concepts": min(row["concepts"], len(heard if own.tolerance > 2 else own.scope.items))}
        rows.append(row | {"tolerance": "tuned"} | measure(domain.grammar_tree(None, at, pace, breadth))._asdict())
    return rows
