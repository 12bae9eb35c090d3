"""`enableWhen` as the plan's conditions."""

import operator
from decimal import Decimal
from typing import Any

from ontovox.authoring.importing.answers import option_for, unit_name
from ontovox.authoring.importing.fields import Field, Names, Notes, Role, plain_text, value_of
from ontovox.errors import OntovoxError
from ontovox.plan.conditions import day_number
from ontovox.plan.forms.outline import Element
from ontovox.plan.units import convert

_ORDERS = {">": operator.gt, "<": operator.lt, ">=": operator.ge, "<=": operator.le}
_QUOTES = (('"', '"'), ("'", "'"), ("\u201c", "\u201d"), ("\u2018", "\u2019"))
_LONGEST_INLINE = 160
_LONGEST_CHAIN = 100

Gate = list[str]
"""Conditions that must all hold."""


def quoted(text: str) -> str:
    for opening, closing in _QUOTES:
        if closing not in text:
            return f"{opening}{text}{closing}"
    raise OntovoxError("its value has every kind of quotation mark")


def among(each: Field, name: str, chosen: list[str]) -> str:
    if not chosen:
        return "false"
    if each.data["type"] == "multiple":
        return either([[f"{quoted(words)} in {name}"] for words in chosen])
    others = [words for words in each.values if words not in chosen]
    if len(others) == 1 < len(chosen) and not each.data.get("open"):
        return f"{name} != {quoted(others[0])}"
    return f"{name} in [{', '.join(map(quoted, chosen))}]" if chosen[1:] else f"{name} == {quoted(chosen[0])}"


def either(gates: list[Gate]) -> str:
    text = " or ".join(dict.fromkeys(" and ".join(gate) for gate in gates))
    return f"({text})" if gates[1:] else text


class Gates:
    """An item that is skipped has no answer, so a test of an answer also tests that its question applied."""

    def __init__(self, root: Field, names: Names, notes: Notes) -> None:
        self._names, self._notes = names, notes
        self._places = {each: place for place, each in enumerate(root.walk())}
        self._by_link: dict[str, list[Field]] = {}
        for each in (each for each in self._places if each.has_value):
            self._by_link.setdefault(each.link_id, []).append(each)
        self.expressed: dict[Field, tuple[Field | None, str]] = {}
        """For an item with an enabling expression, its condition, and the question that it tests if it is only one."""
        self.helpers: list[Field] = []
        self._gates: dict[Field, Gate] = {}
        self._open: set[Field] = set()

    def of(self, each: Field) -> Gate:
        """Within a member, the conditions on its collection go without saying."""
        if each not in self._gates:
            if each in self._open or len(self._open) > _LONGEST_CHAIN:
                raise OntovoxError("it depends on itself, or on too long a chain of others")
            self._open.add(each)
            try:
                outer = self.of(each.parent) if each.parent and each.parent.role is not Role.LIST else []
                self._gates[each] = self._short(each, list(dict.fromkeys(outer + self._own(each))))
            finally:
                self._open.remove(each)
        return self._gates[each]

    def helper(self, beside: Field, data: dict[str, Any]) -> Field:
        """A derived item that says whether another applies."""
        first = next((each.name for each in (beside, *beside.walk()) if each.name), "text")
        made = Field({}, beside.link_id, "boolean", "", beside.parent, Role.CALCULATED, data=data)
        made.name = self._names.new(f"ask_{first}")
        self.helpers.append(made)
        return made

    def _short(self, each: Field, gate: Gate) -> Gate:
        text = " and ".join(gate)
        return [self.helper(each, {"derive": text}).name] if len(text) > _LONGEST_INLINE else gate

    def _own(self, each: Field) -> Gate:
        tests = [self._tried(each, rule) for rule in each.source.get("enableWhen", ())]
        if tests[1:] and "enableBehavior" not in each.source:
            self._notes.add(each, "it has several enableWhen and no enableBehavior, so any one of them enables it")
        if tests[1:] and each.source.get("enableBehavior") != "all":
            gate = [either(tests)] if all(tests) else []
        else:
            gate = [condition for test in tests for condition in test]
        if each in self.expressed:
            question, condition = self.expressed[each]
            gate += [*self._tried_gate(each, question), condition]
        return gate

    def _tried_gate(self, each: Field, question: Field | None) -> Gate:
        try:
            return self.of(question) if question else []
        except OntovoxError as error:
            self._notes.add(each, f"its enableWhenExpression is only partly applied: {error.cause}")
            return []

    def _tried(self, each: Field, rule: Element) -> Gate:
        try:
            return self._test(each, rule)
        except OntovoxError as error:
            self._notes.add(each, f"an enableWhen is not applied, so it may be asked needlessly: {error.cause}")
            return []

    def _question(self, each: Field, link_id: str) -> Field:
        named = [other for other in self._by_link.get(link_id, ()) if other is not each]
        if not named:
            raise OntovoxError(f"there is no question {link_id[:80]!r}")
        return next((other for other in reversed(named) if self._places[other] < self._places[each]), named[0])

    def _test(self, each: Field, rule: Element) -> Gate:
        question, symbol = self._question(each, rule.get("question", "")), rule.get("operator", "=")
        value = value_of(rule, "answer")
        if value is None or symbol not in ("exists", "=", "!=", *_ORDERS):
            raise OntovoxError("it needs an answer, and one of FHIR's operators")
        is_denied = symbol == "!=" or (symbol == "exists" and value is False)
        holder = question if question.repeats else question.owner
        if holder and holder not in each.owners:
            if holder.owner is not each.owner:
                raise OntovoxError(f"{question.link_id} is in another group that repeats")
            test = _comparison(question, f"each.{question.name}", symbol, value)
            gate = [*self.of(holder), f"any({test} for each in {holder.name})"]
        elif each.owner and not holder:
            raise OntovoxError(f"{question.link_id} is outside the group that repeats")
        else:
            gate = [*self.of(question), _comparison(question, question.name, symbol, value)]
        # FHIR R4 has "!=" hold of a question with no answer.
        return [f"not ({' and '.join(gate)})"] if is_denied else gate


def _comparison(question: Field, name: str, symbol: str, value: Any) -> str:
    """For `!=`, the test that it denies."""
    kind = question.data["type"]
    if symbol == "exists":
        return f"count({name}) > 0" if kind == "multiple" else f"known({name})"
    if question.values:
        return among(question, name, _chosen(question, symbol, value))
    return _plain_comparison(question, name, symbol if symbol in _ORDERS else "==", value)


def _plain_comparison(question: Field, name: str, written: str, value: Any) -> str:
    kind = question.data["type"]
    if kind == "boolean" and isinstance(value, bool) and written == "==":
        return name if value else f"not {name}"
    if kind in ("number", "integer") and (number := _number(question, value)) is not None:
        return f"{name} {written} {Decimal(str(round(number, 10))):f}"
    if kind == "date" and isinstance(value, str) and day_number(value[:10]):
        return f'{name} {written} "{value[:10]}"'
    if question.role is Role.CALCULATED and isinstance(value, dict):
        value = value.get("display") or value.get("code")
    if kind == "text" and isinstance(value, str) and written == "==" and not day_number(value):
        return f"{name} == {quoted(plain_text(value))}"
    raise OntovoxError(f"the answer to {question.link_id} cannot be compared with its value")


def _number(question: Field, value: Any) -> float | None:
    if isinstance(value, dict) and "value" in value:
        own = question.data.get("unit", "")
        return convert(value["value"], unit_name(value) or own, own)
    return value if type(value) in (int, float) else None


def _chosen(question: Field, symbol: str, value: Any) -> list[str]:
    words = option_for(question, value)
    if symbol not in _ORDERS:
        if words is None and not (question.data.get("open") and isinstance(value, str)):
            raise OntovoxError(f"{question.link_id} has no such option")
        return [words or plain_text(value)]
    ranks = {own: float(own) if own.isdecimal() else option.get("score") for own, option in question.values.items()}
    limit = value if type(value) in (int, float) else ranks.get(words or "")
    if limit is None:
        raise OntovoxError(f"the options of {question.link_id} have no order")
    return [own for own, rank in ranks.items() if rank is not None and _ORDERS[symbol](rank, limit)]
