"""Random hidden cases, for simulated users to describe."""

import math
from datetime import date
from random import Random

from ontovox.api import Domain
from ontovox.dialogue.own_lists import every_kind, implied_by
from ontovox.dialogue.policy_alarms import alarming
from ontovox.linking import DomainModel
from ontovox.meaning import Facts, Value
from ontovox.plan.items import Item, ItemType
from ontovox.plan.kinship import RELATIONS, SIDES
from ontovox.plan.members import RELATION, SEX, Member, Roster, plain
from ontovox.plan.model import Enquiry
from ontovox.research.enquiries import one_enquiry

PREVALENCE = 0.2
UNWELL = 0.15
"""The share of plausible cases in which one item is free to raise an alert."""
MOST_MEMBERS = 3
_REDRAWS = 100
_OPEN_RANGE = 100
_SOME_DAY = date(2020, 1, 1).toordinal()
_TEXTS = ("blue folder", "second floor", "garden shed", "morning visit")


def askable(model: DomainModel) -> list[str]:
    """The items that a signed-in user can be asked."""
    asked = {name for task in model.plan.tasks.values() if isinstance(task, Enquiry) for name in task.asked}
    unasked = model.unspoken | {alarm.records for alarm in model.plan.alarms.values()}
    unasked |= {name for name, item in model.items.items() if item.cues} - asked
    return [
        name
        for name, item in model.items.items()
        if not (item.derive or item.is_event or item.detail_of or item.rest_of or name in unasked)
    ]


def random_case(domain: Domain, rng: Random, prevalence: float = PREVALENCE) -> Facts:
    """A value for every item that a user can be asked, which `domain.decide` accepts."""
    model = domain.model
    return _consistent(
        model, {name: random_value(model, model.items[name], rng, prevalence) for name in askable(model)}
    )


def random_details(model: DomainModel, case: Facts) -> Facts:
    """The details of a case's findings. They follow from the case alone, so that they use up none of a user's luck."""
    present = (item for item in model.details.values() if case.get(item.detail_of))
    return {item.name: case.get(item.name, _detail(model, item, case)) for item in present}


def _detail(model: DomainModel, item: Item, case: Facts) -> Value:
    """It is the same for a finding and its kinds, and agrees with a feature whose opposite names one of its values."""
    findings = {item.detail_of, *model.items_above(model.key(item.detail_of))}
    widest = min(findings, key=lambda name: (len(model.items_above(model.key(name))), name))
    rng = Random(f"{case!r}/{widest}/{item.detail}")
    if item.is_numeric:
        low, high = max(item.range[0], min(0, item.range[1])), item.range[1]
        number = _within(low, min(high, low + _OPEN_RANGE), 0, rng)
        return next(filter(item.admits, [round(number)]), number)
    values = list(item.values)
    for feature in (model.items[name] for name in case if model.items[name].of in findings):
        if any(opposed := [value in " ".join(feature.opposites).split() for value in values]):
            values = [value for value, opposes in zip(values, opposed, strict=True) if opposes != case[feature.name]]
    return rng.choice(values or item.values)


def plausible_case(domain: Domain, rng: Random) -> Facts:
    """A case that breaks no `impossible` rule, and seldom raises an alert. Ranges alone give mostly emergencies."""
    model, case = domain.model, Facts()
    names = list(random_case(domain, rng))
    free = rng.choice(names) if names and rng.random() < UNWELL else None
    for name in names:
        item = model.items[name]
        for _ in range(_REDRAWS):
            fresh = {name: random_value(model, item, rng)}
            rules = () if item.members else item.impossible
            scope = model.enactor.scope(case | fresh) if rules else {}
            possible = not any(rule.when.expression.evaluate(scope) for rule in rules)
            if possible and (name == free or not alarming(model, {n: case[n] for n in case if n != free}, fresh)):
                break
        case |= fresh
    return _consistent(model, case)


def _consistent(model: DomainModel, case: Facts) -> Facts:
    for name in case:
        item = model.items[name]
        if item.of and not case.get(item.of):
            case[name] = False
        if item.over in case and case[name] < case[item.over]:
            lower = model.items[item.over]
            if item.admits(case[item.over]) and lower.admits(case[name]):
                case[name], case[item.over] = case[item.over], case[name]
    for item in (model.items[name] for name in list(case) if model.items[name].mirrors):
        # A simulated user tells of their own list only when a finding leads to its question.
        case[item.name] = Roster(entry for entry in case[item.name] if implied_by(model, item, Roster([entry])))
        del case[item.name][1:]
        case |= dict.fromkeys(implied_by(model, item, every_kind(item)), False)
        case |= implied_by(model, item, case[item.name])
    for name in [name for name in case if case[name] is True]:
        case |= {above: True for above in model.items_touched(model.key(name), True) if above in case}
    if model.plan.questions:
        case = one_enquiry(model, case)
    return {name: plain(value) for name, value in case.items()}


def random_value(model: DomainModel, item: Item, rng: Random, prevalence: float = PREVALENCE) -> Value:
    low, high = item.range
    if item.members:
        return _roster(model, item, rng)
    match item.type:
        case ItemType.FINDING:
            return rng.random() < prevalence
        case ItemType.MULTIPLE:
            return item.selection(rng.sample(item.values, rng.randint(0, min(2, len(item.values)))))
        case ItemType.DATE:
            return date.fromordinal(round(_within(low, high, _SOME_DAY, rng))).isoformat()
        case ItemType.DIGITS:
            length = rng.randint(int(max(low, 1)), int(min(high, max(low, 1) + 4)))
            return "".join(rng.choices("0123456789", k=length))
        case ItemType.QUANTITY:
            return f"{rng.randint(1, 9)} {next(iter(item.usual_units), 'mg')}"
        case ItemType.TEXT:
            return rng.choice(_TEXTS)
        case ItemType.SIDE:
            return rng.choice(SIDES)
        case ItemType.RELATION:
            named = {kin.relation for kin in model.relatives[item.path.partition(".")[0]].kin.values()}
            return rng.choice([relation for relation in RELATIONS if relation in named])
        case ItemType.INTEGER | ItemType.NUMBER:
            number = _within(low, high, 0, rng)
            rounded = (round(number, digits) for digits in (None if item.type is ItemType.INTEGER else 1, 3))
            return next(filter(item.admits, rounded), number)
    return rng.choice(item.values)


def _within(low: float, high: float, origin: float, rng: Random) -> float:
    """The middle of a range is likelier than its ends, which authors set wide."""
    if math.isinf(low):
        low = min(origin, high - _OPEN_RANGE)
    return rng.triangular(low, low + _OPEN_RANGE if math.isinf(high) else high)


def _roster(model: DomainModel, item: Item, rng: Random) -> Roster:
    nested = "." in item.path
    size = rng.randint(item.required, 1 if nested and not item.more else MOST_MEMBERS)
    roster = Roster()
    for _ in range(size * 10):
        member = _member(model, item, rng)
        scope = model.enactor.scopes.of_member(item, member) if item.impossible else {}
        impossible = any(rule.when.expression.evaluate(scope) for rule in item.impossible)
        # Members of one kind could only be told apart by a description that the case does not have.
        if len(roster) < size and not impossible and all(kind_of(item, m) != kind_of(item, member) for m in roster):
            roster.append(member)
    return roster


def _member(model: DomainModel, item: Item, rng: Random) -> Member:
    member = Member({name: random_value(model, part, rng) for name, part in item.members.items() if not part.derive})
    member.pop(item.said_as, None)
    if item.is_family and RELATIONS[member[RELATION]].sex:
        member.pop(SEX, None)
    for name, part in item.members.items():
        if part.type is ItemType.SIDE and (kin := member.kin):
            member[name] = kin.side
            if not kin.has_side:
                del member[name]
        elif part.type is ItemType.FINDING and part.when and name in member:
            scope = model.enactor.scopes.of_member(item, member)
            if part.when.expression.evaluate(scope) is False:
                del member[name]
    return member


def key_item(collection: Item) -> Item | None:
    """The member's item that says what kind of thing it is."""
    return collection.members[RELATION] if collection.is_family else collection.key


def kind_of(collection: Item, member: Facts) -> Value:
    key = key_item(collection)
    return member.get(key.name) if key else member
