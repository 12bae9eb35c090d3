"""A derived item's `fhirpath`, as its author wrote it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from ontovox.errors import located
from ontovox.files.yaml_nodes import Node
from ontovox.plan.conditions import Expression, Name

FORMULA_KEYS = ("fhirpath", "gives", "reads", "variables")
VARIABLE_KEYS = ("fhirpath", "at")
LINK = r"linkId\s*=\s*'((?:[^'\\]|\\.)*)'"
RESULTS = ("number", "integer", "boolean", "text", "date")


class Variable(NamedTuple):
    name: str
    text: str
    at: str = ""
    """The linkId of the item that its paths start from, if not the whole response."""


@dataclass(frozen=True, slots=True)
class Formula(Expression):
    """It has no value until `calculating.py` has joined it to the plan's outline."""

    text: str
    gives: str
    reads: tuple[str, ...]
    variables: tuple[Variable, ...] = ()

    def parts(self) -> tuple[Expression, ...]:
        return tuple(map(Name, self.reads))

    @property
    def texts(self) -> list[str]:
        return [*(variable.text for variable in self.variables), self.text]

    @property
    def reads_clock(self) -> bool:
        return any(re.search(r"\b(today|now)\(", text) for text in self.texts)


def read_formula(fields: Mapping[str, Node]) -> Formula:
    node = fields["fhirpath"]
    if "derive" in fields or "reads" not in fields:
        raise node.fail("`fhirpath` takes the place of `derive`, and needs `reads`, the items that it may see")
    variables = []
    for name, value in fields["variables"].pairs() if "variables" in fields else ():
        own = value.fields(VARIABLE_KEYS, ["fhirpath"]) if value.is_mapping else {"fhirpath": value}
        variables.append(Variable(name.text(), _checked(own["fhirpath"]), own["at"].verbatim() if "at" in own else ""))
    gives = fields["gives"].word("type", RESULTS) if "gives" in fields else RESULTS[0]
    return Formula(_checked(node), gives, tuple(name for name, _ in fields["reads"].names()), tuple(variables))


def _checked(node: Node) -> str:
    with located(node.place):
        from ontovox.plan.forms.sandbox import parsed

        parsed(node.verbatim())
    return node.verbatim()
