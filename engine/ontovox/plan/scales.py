"""A choice's values with their scores and codes, and `score(a, b, ...)`, which adds the scores up."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from ontovox.files.yaml_nodes import Node
from ontovox.meaning import Value
from ontovox.plan.aggregates import Attribute, Call
from ontovox.plan.conditions import Bounds, Expression, Name, Scope, Selection, bounds, calculate, estimate
from ontovox.plan.score_tables import Table

SCORE = "score"
OPTION_KEYS = ("score", "code", "system", "display", "concept")


class Option(NamedTuple):
    score: float | None = None
    code: str = ""
    system: str = ""
    display: str | None = None
    """What its coding calls it, where that is not the value's own words."""
    concept: str = ""

    def coding(self, words: str) -> dict[str, str]:
        parts = {"system": self.system, "code": self.code, "display": words if self.display is None else self.display}
        return {name: part for name, part in parts.items() if part}


def read_options(node: Node) -> dict[str, Option]:
    """A `system` holds for the values after it too."""
    if not node.is_mapping:
        # In a list, a comma is part of a value's words.
        names = [text.strip() for text in node.texts()] if node.is_list else [name for name, _ in node.names()]
        if len(set(names)) < len(names):
            raise node.fail("a choice needs two or more different `values`")
        return dict.fromkeys(names, Option())
    options, system = {}, ""
    for words, value in node.pairs():
        fields = value.fields(OPTION_KEYS) if value.is_mapping or value.is_empty else {"concept": value}
        texts = {key: "" if field.is_empty else field.text() for key, field in fields.items()}
        system, code = texts.get("system", system), texts.get("code", "")
        score = fields[SCORE].number() if SCORE in fields else None
        options[words.text()] = Option(score, code, system * bool(code), texts.get("display"), texts.get("concept", ""))
    return options


class Scoring(NamedTuple):
    """What one item can add to a total."""

    scores: Mapping[str, float]
    span: Bounds
    """The least and the most, which is all that is known without an answer that has a score."""

    @classmethod
    def among(cls, options: Mapping[str, Option], several: bool) -> "Scoring | None":
        scores = {words: option.score for words, option in options.items() if option.score is not None}
        if not (each := scores.values()):
            return None
        together = (sum(min(score, 0) for score in each), sum(max(score, 0) for score in each))
        return cls(scores, together if several else (min(each), max(each)))

    def of(self, value: Value) -> Bounds:
        if isinstance(value, Selection):
            return (sum(self.scores.get(chosen, 0) for chosen in value),) * 2
        if isinstance(value, str):
            return bounds(self.scores[value]) if value in self.scores else self.span
        return self.span if value is None else bounds(int(value) if isinstance(value, bool) else value)


UNBOUNDED = Scoring({}, (-math.inf, math.inf))


def scoring_key(name: str) -> str:
    """Where a scope holds an item's scoring. No item can have such a name."""
    return f"{SCORE}({name})"


@dataclass(frozen=True, slots=True)
class Score(Call):
    """A plan's own table of this name comes first."""

    def evaluate(self, scope: Scope) -> Value:
        if isinstance(scope.get(self.function), Table):
            return Call.evaluate(self, scope)
        low: float = 0
        high: float = 0
        for argument in self.arguments:
            least, most = _scoring(argument, scope).of(argument.evaluate(scope))
            low, high = calculate(low, "+", least), calculate(high, "+", most)
        return estimate(low, high)


def _scoring(argument: Expression, scope: Scope) -> Scoring:
    owner = scope[argument.member] if isinstance(argument, Attribute) else scope
    found: Scoring | None = owner.get(scoring_key(argument.name)) if isinstance(argument, Name | Attribute) else None
    return found or UNBOUNDED
