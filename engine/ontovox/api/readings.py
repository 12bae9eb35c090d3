"""A reading as an event stores it, and the check of one that the pattern reader did not just make."""

from collections import UserDict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any

from ontovox.api.codec import decoded, encoded
from ontovox.dialogue.member_rules import roster_of
from ontovox.dialogue.state import State
from ontovox.errors import OntovoxError, unknown
from ontovox.linking import DomainModel
from ontovox.linking.criteria import COMPARISONS, EXTREMES, Bound, Criterion, Goals, Moment, NoneOf
from ontovox.meaning import (
    Claim,
    CollectionUpdate,
    Correction,
    Expectation,
    MemberUpdate,
    Query,
    Reader,
    Reading,
    Request,
    Value,
)
from ontovox.plan.amendments import Amendment
from ontovox.plan.items import Item, ItemType
from ontovox.plan.kinship import RELATIONS
from ontovox.plan.members import RELATION, SEX, SIDE
from ontovox.plan.weekly_hours import DAYS

VERSION = 1
"""The names and defaults of `Reading`'s fields, and of all that it holds, are this version of the stored form."""


class StoredReading(UserDict[str, Any]):
    """A reading's fields as its event has them. They are worked out when first asked for."""

    def __init__(self, reading: Reading, words: str) -> None:
        """The event has the reply's `words` already."""
        self._reading, self._words = reading, words
        if reading.updates or reading.correction:
            # The dialogue may change these as it takes them.
            self.data = self._encoded()

    def _encoded(self) -> dict[str, Any]:
        fields: dict[str, Any] = encoded(self._reading, Reading)
        # The event says this itself.
        fields.pop("masked", None)
        if fields.setdefault("text", "") == self._words:
            del fields["text"]
        return {"version": VERSION, **fields}

    data = cached_property(_encoded)


def read_stored(data: object, words: str) -> Reading:
    fields = decoded(data, dict[str, object], "the event's reading")
    if (version := fields.pop("version", None)) != VERSION:
        is_later = isinstance(version, int) and version > VERSION
        cause = "was stored by a later release of Ontovox" if is_later else f"lacks its version, which is {VERSION}"
        raise OntovoxError(f"the event's reading {cause}")
    reading: Reading = decoded({"text": words} | fields, Reading, "the event's reading")
    return reading


def reading_from(reader: Reader, text: str, expectation: Expectation) -> Reading:
    reading = reader.read(text, expectation)
    if not isinstance(reading, Reading):
        raise OntovoxError(f"a reader must return a Reading, not {type(reading).__name__}")
    return reading


def read_by(reader: Reader, model: DomainModel, state: State, text: str, expectation: Expectation) -> Reading:
    """A checked copy of what a program's own reader makes of a reply. It may name a finding by its item."""
    reading = reading_from(reader, text, expectation)
    copy: Reading = decoded(encoded(reading, Reading), Reading, "the reader's reading")
    copy.claims = [_with_known_name(claim._replace(about=model.key(claim.about)), model) for claim in copy.claims]
    copy.text, copy.silent = text, not text.strip()
    if misfit := next(misfits(copy, model, state), ""):
        raise OntovoxError(f"the reader's reading does not fit the plan: {misfit}")
    return copy


def _with_known_name(claim: Claim, model: DomainModel) -> Claim:
    """A name is said back in place of what is recorded, so it must be one of that concept's."""
    return claim if not claim.name or claim.about in model.ontology.named(claim.name) else claim._replace(name="")


def misfits(reading: Reading, model: DomainModel, state: State) -> Iterator[str]:
    """What the plan or the record does not have. A value that is only out of range is for the dialogue to refuse."""
    concepts = [concept for ambiguity in reading.ambiguities for concept in ambiguity.concepts]
    if reading.request is Request.DEFINE:
        concepts.append(next(iter(reading.named), ""))
    for name in [*reading.named, *(claim.about for claim in reading.claims)]:
        if name not in model.items and name not in model.ontology:
            yield unknown("item or concept", name, model.items)
    yield from (unknown("concept", name, ()) for name in concepts if name not in model.ontology)
    yield from (unknown("alarm", name, model.plan.alarms) for name in reading.alarms if name not in model.plan.alarms)
    yield from (f"{claim.about} cannot have that kind of value" for claim in reading.claims if not _suits(claim, model))
    yield from _query_misfits(reading.query, model)
    for told in reading.updates:
        yield from _update_misfits(told, model, state)
    if reading.correction:
        yield from _correction_misfits(reading.correction, model, state)


def _correction_misfits(correction: Correction, model: DomainModel, state: State) -> Iterator[str]:
    naming_kin = {path for name in model.relatives for path in (name, f"{name}.{RELATION}")}
    for path, value in (pair for term in correction.terms for pair in term.values.items()):
        if path in naming_kin and not (isinstance(value, str) and value in RELATIONS):
            yield f"{path} has no such relation"
    for name in (*correction.items, *(correction.swap or ())):
        if name not in model.all_items and name not in model.ontology:
            yield unknown("item or concept", name, model.all_items)
    if correction.beside is not None:
        yield from misfits(correction.beside, model, state)


def _query_misfits(query: Query, model: DomainModel) -> Iterator[str]:
    for name, rows in query.namesakes.items():
        if name not in model.items or not set(rows) <= set(model.items[name].values):
            yield f"{name!r:.80} has no such rows"
    yield from (unknown("item", name, model.items) for name in query.short_for if name not in model.items)


def _update_misfits(told: CollectionUpdate, model: DomainModel, state: State) -> Iterator[str]:
    if told.collection not in model.collections:
        return iter([unknown("collection", told.collection, model.collections)])
    item = model.items[told.collection]
    members = [*roster_of(state, item.name), *(roster_of(state, item.rest) if item.rest else ())]
    return _member_misfits(told.members, item, members, told.nested)


def _suits(claim: Claim, model: DomainModel) -> bool:
    item, value = model.items.get(claim.about), claim.value
    if claim.unit_unsaid:
        return bool(item and item.is_numeric) and isinstance(value, int | float)
    if item is None:
        return value is None or isinstance(value, bool)
    if item.derive or item.type is ItemType.PIN or claim.about != model.key(claim.about):
        return False
    return item.type is ItemType.MULTIPLE if isinstance(value, Amendment) else _is_sound(value, item, model)


def _is_sound(value: Value, item: Item, model: DomainModel) -> bool:
    match value:
        case Moment():
            return all(0 <= day < len(DAYS) for day in value.days)
        case Bound():
            return bool(value.text) and value.comparison in (*COMPARISONS, *EXTREMES, "between", "either")
        case NoneOf():
            return all(isinstance(each, str | Criterion) and _is_sound(each, item, model) for each in value.excluded)
        case Goals():
            details = [(name, each) for part in value.further for name in part.details for each in part.details[name]]
            return all(
                part.goal in item.values and part.details.keys() <= model.items.keys() for part in value.further
            ) and all(_is_a_detail(each, model.items[name], model) for name, each in details)
    return True


def _is_a_detail(value: Value, item: Item, model: DomainModel) -> bool:
    return _is_sound(value, item, model) if isinstance(value, str | Criterion) else item.admits(value)


def _member_misfits(
    changes: list[MemberUpdate], item: Item, roster: Sequence[Mapping[str, Value]], nested: str
) -> Iterator[str]:
    if item.mirrors:
        # The one update is of the subject, and its parts are the entries.
        changes = [part for change in changes for part in change.parts]
    for change in changes:
        for name, value in change.values.items():
            if name not in item.members and not (item.is_family and name in (SIDE, SEX, *item.life)):
                yield unknown("member item", name, item.members)
            elif item.is_family and name == RELATION and not item.members[name].admits(value):
                yield f"{item.path} has no such relation"
        if change.position is not None and not 0 <= change.position < len(roster):
            yield f"{item.path} has no member {change.position}"
        elif change.parts and not (nested in item.members and item.members[nested].members):
            yield f"the members of {item.path} have no list named {nested!r:.80}"
        elif change.parts:
            earlier = () if change.position is None else roster[change.position].get(nested)
            yield from _member_misfits(change.parts, item.members[nested], earlier or (), "")
