"""Works out a `fhirpath` item. FHIRPath takes a missing answer for none, so it is never run on one that is unknown."""

import json
import math
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import lru_cache
from typing import Any

from ontovox.errors import OntovoxError
from ontovox.meaning import Facts, Value
from ontovox.plan.aggregates import Call, Members
from ontovox.plan.clock import TODAY, today
from ontovox.plan.conditions import Expression, Scope, day_number, is_exact
from ontovox.plan.forms.formulas import LINK, Formula
from ontovox.plan.forms.outline import Element, Outline
from ontovox.plan.forms.response import AS_WRITTEN, Response, Weighing, is_refusal
from ontovox.plan.items import LARGEST_NUMBER, Item
from ontovox.plan.kinship import FEMALE, MALE
from ontovox.plan.members import Member, Roster

PATIENT_ITEMS = {"patient_gender": "gender", "patient_birth_date": "birthDate"}
"""The items that make up %patient."""
_AT = "%resource.repeat(item | answer.item).where(linkId = %at)"
_REMEMBERED = 256
_MANY = 100


class _Empty:
    """What an expression gives when all is known and it has no value. That is not the same as unknown."""


EMPTY = _Empty()


class Form:
    """A plan's outline, with when each item applies."""

    def __init__(self, outline: Outline, items: Mapping[str, Item], gates: Mapping[str, Expression]) -> None:
        self.outline, self.gates, self.resource = outline, gates, outline.resource()
        self.items = {part.path: part for item in items.values() for part in item.walk()}
        self.has_refusals = any(is_refusal(item, words) for item in self.items.values() for words in item.options)
        self.calculations = {
            path: Calculation(item.derive.expression, self, path)
            for path, item in self.items.items()
            if item.derive and isinstance(item.derive.expression, Formula)
        }

    def joined(self, items: Mapping[str, Item]) -> dict[str, Item]:
        """The items, each formula now able to give a value."""
        return {name: self._joined(item) for name, item in items.items()}

    def _joined(self, item: Item) -> Item:
        if item.derive and item.path in self.calculations:
            return replace(item, derive=replace(item.derive, expression=self.calculations[item.path]))
        return replace(item, members=self.joined(item.members)) if item.members else item

    def is_skipped(self, path: str, scope: Scope) -> bool:
        return path in self.gates and self.gates[path].evaluate(scope) is False

    def answers(self, scope: Scope) -> Facts:
        """What a response holds. A list that is still open has the members so far."""
        return self._values((path for path in self.items if "." not in path and path in scope), scope, AS_WRITTEN)

    def _values(self, paths: Iterable[str], scope: Scope, weighing: Weighing) -> Facts:
        seen: Facts = {}
        found = {self.items[path].name: self.value(path, scope, seen, weighing) for path in paths}
        return {name: value for name, value in found.items() if value is not EMPTY}

    def value(self, path: str, scope: Scope, seen: Facts, weighing: Weighing) -> Value:
        """EMPTY for an item that does not apply, whatever was once said of it. `seen` saves working any out twice."""
        item, value = self.items[path], scope.get(self.items[path].name)
        if self.is_skipped(path, scope):
            return EMPTY
        if path in self.calculations and (value is None or weighing != AS_WRITTEN):
            if path not in seen:
                seen[path] = None
                seen[path] = self.calculations[path].outcome(scope, seen, weighing)
            return seen[path]
        if not isinstance(value, Members):
            return value
        paths = [part.path for part in item.members.values()]
        members = Roster(Member(self._values(paths, member, weighing)) for member in value.scopes)
        members.unsure = value.is_open
        return members


@dataclass(frozen=True, slots=True, eq=False)
class Calculation(Expression):
    formula: Formula
    form: Form = field(repr=False)
    path: str

    __eq__, __hash__ = object.__eq__, object.__hash__

    @property
    def owner(self) -> str:
        """The collection whose members have it, if any."""
        return self.path.rpartition(".")[0]

    @property
    def _is_a_test(self) -> bool:
        return self.formula.gives == "boolean" and not self.form.items[self.path].link_id

    def _paths(self) -> list[str]:
        """A member's formula reads its own items."""
        paths = (f"{self.owner}.{name}" if self.owner else name for name in self.formula.reads)
        return [path for path in paths if path in self.form.items]

    def unread(self) -> list[Item]:
        """The items that it names and would not see, and so would take for unanswered."""
        if self._is_a_test:
            # It may name the question that it enables, which has no answer yet.
            return []
        links, seen = set(re.findall(LINK, " ".join(self.formula.texts))), (self.path, *self._paths())
        links -= {part.link_id for path in seen for part in self.form.items[path].walk()}
        return [item for item in self.form.items.values() if item.link_id in links and not item.members]

    def parts(self) -> tuple[Expression, ...]:
        gates = (self.form.gates[path] for path in (self.path, *self._paths()) if path in self.form.gates)
        return (*self.formula.parts(), *gates, *([Call(TODAY, ())] if self.formula.reads_clock else []))

    def evaluate(self, scope: Scope) -> Value:
        return None if (value := self.outcome(scope, {}, AS_WRITTEN)) is EMPTY else value

    def outcome(self, scope: Scope, seen: Facts, weighing: Weighing) -> Value:
        value = self._worked_out(scope, seen, weighing)
        is_doubtful = self.form.has_refusals and weighing == AS_WRITTEN and type(value) in (int, float)
        return None if is_doubtful and self._takes_a_refusal_for_zero(scope, value) else value

    def _takes_a_refusal_for_zero(self, scope: Scope, value: Value) -> bool:
        """A form that allows for one, as by counting the answers that score, gets another result from a real 0."""

        def supposing(refusal: int | None, added: int = 0) -> Value:
            return self._worked_out(scope, {}, Weighing(refusal, added))

        # Where all the other scores are 0 a mean cannot tell, so they are raised too.
        return bool(supposing(_MANY) != value == supposing(0) and supposing(0, _MANY) == supposing(None, _MANY))

    def _worked_out(self, scope: Scope, seen: Facts, weighing: Weighing) -> Value:
        if self.path in self.form.gates and not (applies := self.form.gates[self.path].evaluate(scope)):
            return None if applies is None else EMPTY
        values: Facts = {}
        for path in self._paths():
            item, value = self.form.items[path], self.form.value(path, scope, seen, weighing)
            if value is EMPTY:
                continue
            if item.name not in PATIENT_ITEMS and not _is_known(item, value):
                return None
            values[item.name] = value
        value = _remembered(self, json.dumps(values), weighing, today() if self.formula.reads_clock else None)
        # A question is asked only if its enabling expression is true.
        return False if value is EMPTY and self._is_a_test else value


def _is_known(item: Item, value: Value) -> bool:
    if item.members and value is not None:
        parts = ((item.members[name], own) for member in value for name, own in member.items())
        return not value.is_open and all(_is_known(part, own) for part, own in parts)
    return is_exact(value)


@lru_cache(maxsize=_REMEMBERED)
def _remembered(calculation: Calculation, answers: str, weighing: Weighing, day: object) -> Value:
    values = json.loads(answers)
    patients = _patients(calculation.formula, {PATIENT_ITEMS[n]: values[n] for n in PATIENT_ITEMS if n in values})
    response = Response(calculation.form.outline, within(calculation.owner, values), weighing)
    if response.unfit:
        return None
    try:
        found = [result(calculation.formula, response.resource, calculation.form.resource, each) for each in patients]
    except OntovoxError:
        return None
    return found[0] if found and found.count(found[0]) == len(found) else None


def within(owner: str, values: Facts) -> Facts:
    """One member's values, as those of a response in which there is no other."""
    for name in reversed(owner.split(".") if owner else ()):
        values = {name: [values]}
    return values


def _patients(formula: Formula, fields: Facts) -> list[Element]:
    """Each patient that this could be. What is not given is absent only to a formula that asks whether it is."""
    patient = {"resourceType": "Patient"} | {name: value for name, value in fields.items() if value is not None}
    text = " ".join(formula.texts)
    missing = [name for name in fields.keys() - patient.keys() if not re.search(rf"{name}\.(exists|empty)\(", text)]
    if missing == ["gender"]:
        return [patient | {"gender": gender} for gender in (FEMALE, MALE)]
    return [] if missing else [patient]


def result(
    formula: Formula,
    response: Element,
    questionnaire: Element,
    patient: Element,
    strict: bool = False,
    functions: Mapping[str, Any] | None = None,
) -> Value:
    """Unless `strict`, an `and` with a faulty operand is false if another operand is."""
    from ontovox.plan.forms.functions import plain
    from ontovox.plan.forms.sandbox import Session, conjuncts, parsed

    given = {"resource": response, "rootResource": response, "questionnaire": questionnaire, "patient": patient}
    session = Session(given, sum(map(len, formula.texts)), functions)
    for name, text, at in formula.variables:
        session.variables["at"] = at
        session.variables[name] = session.run(parsed(text), session.run(parsed(_AT), [response]) if at else [response])
    tree = parsed(formula.text)
    try:
        return _converted(plain(session.run(tree, [response])), formula.gives)
    except OntovoxError:
        for part in conjuncts(tree) if formula.gives == "boolean" and not strict else ():
            with suppress(OntovoxError):
                if plain(session.run(part, [response])) == [False]:
                    return False
        raise


def _converted(results: list[Any], gives: str) -> Value:
    from ontovox.plan.forms.functions import written

    if not results:
        return EMPTY
    value = results[0]
    if isinstance(value, Mapping):
        value = value.get("value", value.get("display", value.get("code")))
    if results[1:]:
        raise OntovoxError("it gives several values")
    if gives == "boolean":
        return value is not False and value != "false"
    if gives in ("text", "date"):
        text = written(value)
        if gives == "date" and day_number(text[:10]) is None:
            raise OntovoxError("it does not give a date")
        return text[:10] if gives == "date" else text if text.strip() else EMPTY
    number = getattr(value, "value", value)
    if isinstance(number, str) and re.fullmatch(r"-?[0-9]{1,15}(\.[0-9]+)?", number):
        number = float(number)
    if not isinstance(number, int | float | Decimal) or not math.fabs(number) < LARGEST_NUMBER:
        raise OntovoxError("it does not give a number")
    return int(number) if number % 1 == 0 else float(number)
