"""A plan's conditions and derived items in a Questionnaire's terms: `enableWhen` where it will do, or else FHIRPath."""

from collections.abc import Callable, Iterator, Mapping
from decimal import Decimal

from ontovox.errors import OntovoxError
from ontovox.meaning import Value
from ontovox.plan.aggregates import Aggregate, Call
from ontovox.plan.conditions import (
    Arithmetic,
    Binary,
    Conditional,
    Constant,
    Contains,
    Expression,
    Junction,
    Known,
    Name,
    Not,
    day_number,
)
from ontovox.plan.forms.calculating import Calculation
from ontovox.plan.forms.outline import Element, Entry
from ontovox.plan.items import Item
from ontovox.plan.scales import Score

_SDC = "http://hl7.org/fhir/uv/sdc/StructureDefinition/sdc-questionnaire-"
_VARIABLE = "http://hl7.org/fhir/StructureDefinition/variable"
_TURNED = {"<": ">", "<=": ">="}


class Rules:
    """For the items of one level: the top, or a collection's members."""

    def __init__(
        self, items: Mapping[str, Item], entries: Mapping[str, Entry], answer: Callable[[Entry, Value], Element | None]
    ) -> None:
        """`entries` are by name, and `answer` gives a value as a response would."""
        self._items, self._entries, self._answer = items, entries, answer
        self._variables: dict[str, str] = {}

    def enabling(self, gate: Expression) -> Element:
        gate = self._resolved(gate)
        is_any = isinstance(gate, Junction) and gate.deciding
        rules = [self._rule(part) for part in self._operands(gate, is_any)]
        if all(rules):
            return {"enableWhen": rules} | ({"enableBehavior": "any" if is_any else "all"} if rules[1:] else {})
        return {"extension": self.extensions("enableWhenExpression", gate)}

    def extensions(self, kind: str, expression: Expression) -> list[Element]:
        self._variables = {}
        text = expression.formula.text if isinstance(expression, Calculation) else ""
        written = self._path(expression)
        named = [(_VARIABLE, {"name": name}, own) for name, own in self._variables.items()]
        return [
            {"url": url, "valueExpression": more | {"language": "text/fhirpath", "expression": own}}
            for url, more, own in (*named, (_SDC + kind, {}, text or written))
        ]

    def _resolved(self, part: Expression) -> Expression:
        """A derived item that the Questionnaire does not have stands for its expression."""
        while isinstance(part, Name) and part.name not in self._entries and part.name in self._items:
            if not (derive := self._items[part.name].derive):
                break
            part = derive.expression
        return part

    def _operands(self, part: Expression, is_any: bool) -> Iterator[Expression]:
        if isinstance(part := self._resolved(part), Junction) and (part.deciding is is_any or not part.operands[1:]):
            for operand in part.operands:
                yield from self._operands(operand, is_any)
        else:
            yield part

    def _rule(self, part: Expression) -> Element | None:
        is_denied = isinstance(part, Not)
        part = part.operand if isinstance(part, Not) else part
        match part:
            case Name(name):
                symbol, value = "=", not is_denied
            case Known(Name(name)):
                symbol, value = "exists", not is_denied
            case Binary(symbol, Name(name), Constant(value)) | Binary(symbol, Constant(value), Name(name)):
                if symbol in _TURNED and is_denied:
                    return None
                turned = _TURNED.get(symbol) if isinstance(part.left, Constant) else symbol
                symbol = str(turned) if symbol in _TURNED else "!=" if is_denied else "="
            case _:
                return None
        if name not in self._entries or not (given := self._answer(self._entries[name], value)):
            return None
        key, value = _held(given)
        return {"question": self._entries[name].link_id, "operator": symbol, key.replace("value", "answer"): value}

    def _answers(self, part: Expression) -> str:
        if not (isinstance(part, Name) and part.name in self._entries) or self._items[part.name].members:
            raise OntovoxError("it uses something that is not an answer, such as a decision or a list")
        return f"{_item(self._entries[part.name].link_id)}.answer"

    def _path(self, part: Expression) -> str:
        match part := self._resolved(part):
            case Calculation(formula):
                for name, text, at in formula.variables:
                    self._variables[name] = f"{_item(at)}.select({text})" if at else text
                return f"({formula.text})"
            case Constant(value):
                return _literal(value)
            case Not(operand):
                return f"({self._path(operand)}).not()"
            case Known(operand):
                return f"({self._path(operand)}).exists()"
            case Junction(deciding, operands):
                return f"({(' or ' if deciding else ' and ').join(map(self._path, operands))})"
            case Arithmetic(symbols, operands):
                terms = zip(("", *symbols), map(self._path, operands), strict=True)
                return f"({' '.join(word for term in terms for word in term).strip()})"
            case Conditional(then, test, otherwise):
                return f"iif({self._path(test)}, {self._path(then)}, {self._path(otherwise)})"
            case Binary():
                return self._comparison(part)
            case Aggregate("count", member="", source=source):
                return f"{self._answers(source)}.count()"
            case Call():
                return self._call(part)
        answers = self._answers(part)
        assert isinstance(part, Name)
        return f"{answers}.value{'.value' * (self._entries[part.name].type == 'quantity')}"

    def _comparison(self, part: Binary) -> str:
        for one, other in ((part.left, part.right), (part.right, part.left)):
            entry = self._entries.get(one.name) if isinstance(one, Name) else None
            if entry and "choice" in entry.type and isinstance(other, Constant):
                key, value = _held(self._answer(entry, other.value) or {"valueString": other.value})
                if isinstance(value, dict):
                    key, value = (f"{key}.code", value["code"]) if "code" in value else (f"{key}.display", other.value)
                symbol = "contains" if isinstance(part, Contains) else "="
                return f"({self._answers(one)}.{key} {symbol} {_literal(value)})"
        return f"({self._path(part.left)} {part.symbol.replace('==', '=')} {self._path(part.right)})"

    def _call(self, call: Call) -> str:
        if isinstance(call, Score):
            return f"({' + '.join(map(self._points, call.arguments))})"
        if call.function == "round":
            number, *places = map(self._path, call.arguments)
            return f"({number}).round({''.join(places) or 0})"
        if call.function in ("min", "max"):
            return f"({' | '.join(map(self._path, call.arguments))}).{call.function}()"
        raise OntovoxError(f"FHIRPath has no {call.function}()")

    def _points(self, part: Expression) -> str:
        item = self._items.get(part.name) if isinstance(part, Name) else None
        return (
            f"{self._answers(part)}.weight().sum()" if item and item.is_choice else f"({self._path(part)}).toDecimal()"
        )


def _held(answer: Element) -> tuple[str, Value]:
    key, value = next((key, value) for key, value in answer.items() if key.startswith("value"))
    if isinstance(value, dict):
        return key, {name: part for name, part in value.items() if name != "extension"}
    return key, value


def _item(link_id: str) -> str:
    return f"%resource.repeat(item | answer.item).where(linkId = {_text(link_id)})"


def _text(text: str) -> str:
    return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'"


def _literal(value: Value) -> str:
    if isinstance(value, str):
        return f"@{value}" if day_number(value) else _text(value)
    return str(value).lower() if isinstance(value, bool) else f"{Decimal(str(value)):f}"
