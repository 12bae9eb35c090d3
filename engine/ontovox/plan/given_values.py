"""Checks the values that a program gives, and puts them in the form that facts hold."""

from collections.abc import Mapping
from datetime import date
from functools import partial

from ontovox.errors import OntovoxError, unknown
from ontovox.meaning import Value
from ontovox.plan.conditions import Selection, between, bounds
from ontovox.plan.items import MAX_MEMBERS, Item, ItemType
from ontovox.plan.kinship import FEMALE, MALE
from ontovox.plan.members import SEX, SIDE, Member, Roster


def checked(item: Item, value: Value) -> Value:
    if item.type is ItemType.PIN:
        raise OntovoxError(f"{item.path} cannot be given; give {item.identifies} to skip it")
    if item.derive:
        raise OntovoxError(f"{item.path} is derived from other items, and cannot be given")
    value = _in_usual_form(item, value)
    if item.members and isinstance(value, list) and len(value) <= MAX_MEMBERS:
        return _checked_roster(item, value)
    if not item.admits(value):
        raise OntovoxError(_refusal(item, value))
    return between(*map(int, bounds(value))) if item.type is ItemType.INTEGER and value is not None else value


def _in_usual_form(item: Item, value: Value) -> Value:
    if isinstance(value, tuple) or type(value) is list:
        value = list(value)
    if isinstance(value, date) and item.type is ItemType.DATE:
        return value.isoformat()[:10]
    if item.type is ItemType.MULTIPLE and isinstance(value, list | set | str):
        return item.selection([value] if isinstance(value, str) else value)
    if item.values and isinstance(value, str):
        return next((own for own in item.values if own.casefold() == value.strip().casefold()), value)
    return value


def _refusal(item: Item, value: Value) -> str:
    if item.values:
        return f"{item.path}: {unknown('value', value[-1] if isinstance(value, Selection) else value, item.values)}"
    shown = f"{len(value):,}" if item.members and isinstance(value, list) else f"{value!r:.80}"
    return f"{item.path} must be {item.allowed()}, not {shown}"


def _checked_roster(item: Item, given: list[Value]) -> Roster:
    roster = Roster(map(partial(_checked_member, item), given))
    if excess := roster.one_too_many():
        raise OntovoxError(f"{item.path}: there cannot be that many of the relation {excess['relation']!r}")
    return roster


def _checked_member(item: Item, given: Value) -> Member:
    if not isinstance(given, Mapping):
        raise OntovoxError(f"each of {item.path} is a mapping from name to value")
    member = Member()
    for name, value in given.items():
        if part := item.members.get(name) or item.life.get(name):
            member[name] = checked(part, value)
        elif item.is_family and name == SEX and value in (FEMALE, MALE):
            member[name] = value
        else:
            raise OntovoxError(f"{item.path}: {unknown('member item', name, [*item.members, *item.life])}")
    if kin := member.kin if item.is_family else None:
        if member.get(SIDE) not in (None, kin.side) and kin.has_side:
            raise OntovoxError(f"{item.path}: a {kin.relation} cannot be {member[SIDE]}")
        if kin.side and SIDE in item.members:
            member[SIDE] = kin.side
    return member
