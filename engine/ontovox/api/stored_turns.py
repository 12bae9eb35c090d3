"""A turn as a store holds it, and whether a replay has come to the same."""

import json
from collections.abc import Container, Mapping
from typing import Any, NamedTuple

from ontovox.dialogue.expecting import concerned, items_of, pending_facts, taken_back
from ontovox.dialogue.state import State
from ontovox.linking import DomainModel
from ontovox.meaning import Facts, Move, Value
from ontovox.plan.members import plain


class Latest(NamedTuple):
    """What the saved document adds. It speaks only of the latest turn."""

    open_lists: tuple[str, ...] = ()
    rounds: tuple[dict[str, object], ...] = ()
    disputed: tuple[str, ...] | None = None


class Standing(NamedTuple):
    say: str
    move: Move
    about: tuple[str, ...]
    understood: bool
    facts: dict[str, object]
    pending: dict[str, object]
    done: bool
    is_exact: bool = False
    """Whether its reading was stored. If not, the same words may now also fill items that the plan has since gained."""
    latest: Latest | None = None


def as_json(value: Value) -> Any:
    """A copy, with null for the open end of a range."""
    return json.loads(json.dumps(value, default=plain), parse_constant=lambda _: None)


def answers_in(model: DomainModel, facts: Mapping[str, Value]) -> Facts:
    """Less the PIN, what the plan works out, and a list that has only been begun."""
    given = ((name, value) for name, value in facts.items() if name in model.items and not model.items[name].derive)
    hidden = model.pin.name if model.pin else ""
    return {name: value for name, value in given if name != hidden and (value or not getattr(value, "asking", False))}


def has_the_answers(model: DomainModel, facts: Facts, stored: Mapping[str, Value], exactly: bool = False) -> bool:
    added, wanted = () if exactly else {name for name, _ in model.plan.added_items}, answers_in(model, stored)
    return bool(_less_added(as_json(answers_in(model, facts)), wanted, added) == wanted)


def has_the_question(model: DomainModel, state: State, stored: Standing) -> bool:
    """Its wording may differ."""
    is_asked = state.game.move is stored.move and concerned(model, state, items_of(model, state)) == stored.about
    return is_asked and has_the_answers(model, pending_facts(model, state), stored.pending, stored.is_exact)


def agrees(model: DomainModel, state: State, stored: Standing) -> bool:
    facts = {} if state.record.awaits_pin else state.record.facts
    if not (has_the_answers(model, facts, stored.facts, stored.is_exact) and has_the_question(model, state, stored)):
        return False
    if not (latest := stored.latest):
        return True
    lists = (name for name in model.collections if stored.facts.get(name) is not None)
    return (
        all(facts[name].is_open == (name in latest.open_lists) for name in lists)
        and as_json(list(state.past_rounds)) == list(latest.rounds)
        and (
            latest.disputed is None
            or (state.disputed & facts.keys()) ^ set(latest.disputed) <= taken_back(model, state)
        )
    )


def _less_added(value: Value, stored: Value, added: Container[str], prefix: str = "") -> Value:
    if isinstance(value, dict) and isinstance(stored, dict):
        kept = (name for name in value if name in stored or prefix + name not in added)
        return {name: _less_added(value[name], stored.get(name), added, f"{prefix}{name}.") for name in kept}
    if isinstance(value, list) and isinstance(stored, list) and len(value) == len(stored):
        return [_less_added(one, other, added, prefix) for one, other in zip(value, stored, strict=True)]
    return value
