"""Chooses the questions of a brief interview, from the plan's arguments and the ontology's hierarchy."""

import math
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from itertools import takewhile

from ontovox.dialogue.games import AskSeveral, Form
from ontovox.dialogue.state import State
from ontovox.linking import DomainModel
from ontovox.linking.stems import is_scale
from ontovox.plan.items import Item, ItemType

MOST_LISTED = 5
_MOST_VALUES = 3
_FEWEST_INVITED = 3
_FEWEST_OF_A_KIND = 3
_FURTHEST_PARENT = 2


def _is_plain_value(item: Item) -> bool:
    is_simple = (item.is_numeric and not item.over) or (item.type is ItemType.CHOICE and not item.table)
    return is_simple and not (item.question or item.stem or item.grammar or is_scale(item))


def invitation(model: DomainModel, state: State) -> AskSeveral | None:
    """The opening question, if the plan has none of its own and there is enough to invite."""
    items = [model.items[name] for name in state.progress.open_items]
    invited = tuple(item.name for item in items if not (item.members or item.is_literal))
    is_worth_it = sum(item.is_listable or _is_plain_value(item) for item in items) >= _FEWEST_INVITED
    has_its_own = any(item.is_open for item in items)
    if state.is_opened or model.plan.questions or has_its_own or not (is_worth_it or model.plan.invitation):
        return None
    return AskSeveral(invited, Form.EVERYTHING) if invited[1:] else None


def together_with(model: DomainModel, state: State, name: str) -> AskSeveral | str:
    """The question to ask when an item is next in turn: one about several, or else the one item to ask for."""
    item, open_items = model.items[name], state.progress.open_items
    if name in model.enactor.schedule.urgent_items or name not in open_items:
        return name
    if item.is_listable:
        return _of_findings(model, state, name)
    following = (model.items[each] for each in open_items[open_items.index(name) :])
    values = _told_apart(takewhile(lambda each: _is_plain_value(each) and each.name not in state.singly, following))
    return AskSeveral(values, Form.VALUES) if values[1:] else name


def _told_apart(items: Iterable[Item]) -> tuple[str, ...]:
    """The first few items, as long as a bare number or value could answer only one of them."""
    taken: list[Item] = []
    for item in items:
        clashes = any((item.is_numeric and old.is_numeric) or set(item.values) & set(old.values) for old in taken)
        if clashes or len(taken) == _MOST_VALUES:
            break
        taken.append(item)
    return tuple(item.name for item in taken)


def _of_findings(model: DomainModel, state: State, due: str) -> AskSeveral | str:
    listable = {name: None for name in state.progress.open_items if model.items[name].is_listable}
    widest = [name for name in listable if listable.keys().isdisjoint(_wider(model, name))]
    if due in widest and (present := next(filter(state.record.facts.get, _wider(model, due)), None)):
        # What narrows a finding that is present is asked while that is in mind.
        widest = [name for name in widest if present in _wider(model, name)]
    urgency = dict.fromkeys(widest, (math.inf, 0)) | _urgency(model, state)
    group = _first_list(_families(model, sorted(widest, key=urgency.__getitem__), urgency))
    shared = (concept for concept in _near(model, group[0]) if all(concept in _near(model, name) for name in group))
    return AskSeveral(tuple(group), Form.ANY, next(shared, None)) if group[1:] else group[0]


def _wider(model: DomainModel, name: str) -> list[str]:
    concept = model.concept_of[name]
    return [above for above in model.items_above(concept) if not model.ontology.is_a(model.concept_of[above], concept)]


def _near(model: DomainModel, name: str) -> list[str]:
    """The concepts just above a finding, but for any so general that it has no parent."""
    above = model.ontology.ancestors(model.concept_of[name]).items()
    return [concept for concept, links in above if 0 < links <= _FURTHEST_PARENT and model.ontology.parents(concept)]


def _families(model: DomainModel, names: Sequence[str], urgency: Mapping[str, tuple[float, int]]) -> list[list[str]]:
    """The findings in order, with those that are as urgent as each other gathered under a concept that they share."""
    kinds = {name: [(concept, urgency[name][0]) for concept in _near(model, name)] for name in names}
    counts = Counter(kind for own in kinds.values() for kind in own)
    families: dict[Hashable, list[str]] = {}
    for name, own in kinds.items():
        families.setdefault(next((kind for kind in own if 1 < counts[kind] <= MOST_LISTED), name), []).append(name)
    return list(families.values())


def _first_list(families: list[list[str]]) -> list[str]:
    """Families stay whole, and one may have a question to itself, as long as that costs no further question."""
    names = [name for family in families for name in family]
    fewest = len(names) - MOST_LISTED * (math.ceil(len(names) / MOST_LISTED) - 1)
    if len(families[0]) >= max(fewest, _FEWEST_OF_A_KIND):
        return families[0]
    group: list[str] = []
    for family in families:
        if len(group) + len(family) > MOST_LISTED:
            break
        group += family
    return group if len(group) >= fewest else names[:MOST_LISTED]


def _urgency(model: DomainModel, state: State) -> dict[str, tuple[float, int]]:
    """For each item that could still change an outcome: the first that it could bring about, then in how many ways."""
    places: dict[str, list[float]] = {name: [-1] for name in model.watched}
    for decision in model.plan.decisions():
        for place, candidate in enumerate(decision.candidates):
            for argument in candidate.arguments:
                if argument.when.expression.evaluate(state.progress.scope) is None:
                    for name in model.plan.inputs(argument.when):
                        for each in (name, *(_wider(model, name) if name in model.concept_of else ())):
                            places.setdefault(each, []).append(
                                1 / (1 + argument.weight) if decision.by_support else place
                            )
    return {name: (min(own), -len(own)) for name, own in places.items()}
