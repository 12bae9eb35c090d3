"""Rebuilds a record from the plain values that a store holds."""

import math
from collections.abc import Mapping, Sequence

from ontovox.api.stored_turns import answers_in, as_json
from ontovox.dialogue.record import Record
from ontovox.errors import OntovoxError
from ontovox.linking import DomainModel
from ontovox.linking.criteria import Filter, Opaque
from ontovox.meaning import Claim, Facts, Value
from ontovox.plan.given_values import checked
from ontovox.plan.items import Item
from ontovox.plan.members import Member, Roster
from ontovox.plan.scopes import Path


def value_of(item: Item, stored: Value) -> Value:
    """A stored value in the form that facts hold. It is an error if the item no longer takes it."""
    if isinstance(item, Filter) and isinstance(stored, str) and stored not in item.values:
        return Opaque(stored)
    return checked(item, _with_ends(item, stored))


def _with_ends(item: Item, stored: Value) -> Value:
    if item.members and isinstance(stored, list) and all(isinstance(member, dict) for member in stored):
        parts = item.members
        return [{n: _with_ends(parts[n], v) if n in parts else v for n, v in member.items()} for member in stored]
    if item.is_numeric and isinstance(stored, list) and len(stored) == 2:
        return [end if own is None else own for own, end in zip(stored, (-math.inf, math.inf), strict=True)]
    return stored


def record_of(model: DomainModel, stored: Mapping[str, Value], records: Sequence[Record], source: Claim) -> Record:
    """The claims of the other `records` stay where they bear the answers out, since they know where they came from."""
    wanted, record = answers_in(model, stored), Record(model)
    for claim in (claim for other in records for claim in other.claims.values()):
        touched, value = model.items_touched(claim.about, claim.value), as_json(claim.value)
        is_borne_out = touched and all(name in wanted and wanted[name] == value for name in touched)
        if is_borne_out or (model.pin and claim.about == model.pin.name):
            record.add(claim)
    missing = {name: value for name, value in wanted.items() if name not in record.facts}
    earlier = {name: value for other in records for name, value in other.facts.items()}
    for claim in claims_of(model, missing, earlier, source):
        record.add(claim)
    if any(name in record.facts and as_json(record.facts[name]) != value for name, value in wanted.items()):
        raise OntovoxError("the stored answers contradict one another")
    return record


def claims_of(model: DomainModel, stored: Mapping[str, Value], earlier: Facts, source: Claim) -> list[Claim]:
    """The fewest that give these values. One that no longer fits its item was put right in a later turn."""
    claims, given = [], Record(model)
    for name in sorted(stored, key=lambda name: _generality(model, name, stored[name])):
        value = earlier.get(name)
        if name not in earlier or as_json(value) != stored[name]:
            try:
                value = value_of(model.items[name], stored[name])
            except OntovoxError:
                continue
            if isinstance(value, Roster):
                value.asking = not model.items[name].mirrors and bool(value)
                _carry_over(value, earlier.get(name), source, (name,))
        if name not in given.facts:
            claims.append(source._replace(about=model.key(name), value=value))
            given.add(claims[-1])
    return claims


def _generality(model: DomainModel, name: str, value: Value) -> int:
    """What implies most comes first: the narrowest yes, and the widest no. A detail follows its finding."""
    return 0 if name in model.details else -len(list(model.items_touched(model.key(name), value)))


def _carry_over(roster: Roster, earlier: Roster | None, source: Claim, path: Path) -> None:
    """Give each value its source: the earlier member's where it is unchanged, and otherwise this turn."""
    if earlier:
        roster.unsure, roster.covered_sides = earlier.unsure, earlier.covered_sides
    for position, member in enumerate(roster):
        old = earlier[position] if earlier and position < len(earlier) else Member()
        for name, value in member.items():
            if isinstance(value, Roster):
                _carry_over(value, old.get(name), source, (*path, position, name))
            elif name in old.sources and old.get(name) == value:
                member.sources[name] = old.sources[name]
            else:
                member.sources[name] = source._replace(about=name, value=value, subject=(*path, position))
        if member != old:
            roster.focus = position
