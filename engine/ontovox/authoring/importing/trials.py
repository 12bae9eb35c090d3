"""Runs a form's expressions on made-up answers, with the response that a real interview would give them."""

from collections.abc import Iterator
from random import Random
from typing import Any

from ontovox.authoring.importing.fields import Field, Role
from ontovox.errors import OntovoxError
from ontovox.meaning import Facts, Value
from ontovox.plan.forms.calculating import result
from ontovox.plan.forms.formulas import Formula
from ontovox.plan.forms.outline import Element, Outline
from ontovox.plan.forms.response import Response

Answers = dict[Field, Any]

_PATIENT = {"resourceType": "Patient", "gender": "female", "birthDate": "1970-01-01"}
_SAMPLES: dict[str, list[Any]] = {
    "boolean": [False, True],
    "number": [2, 70],
    "integer": [2, 70],
    "date": ["1990-01-01", "2020-06-01"],
    "quantity": ["2 mg", "70 mg"],
    "text": ["a", "b"],
}
_MIXTURES, _MOST_TRIED = 6, 12


def _samples(each: Field) -> list[Any]:
    if each.data["type"] == "multiple":
        return [[words] for words in each.values]
    return list(each.values) or _SAMPLES[each.data["type"]]


class Trials:
    def __init__(self, root: Field, outline: Outline, questionnaire: Element) -> None:
        self._fields = [each for each in root.walk() if each.has_value]
        self._outline, self._questionnaire = outline, questionnaire

    def result(self, formula: Formula, answers: Answers) -> Value:
        """None if it fails."""
        try:
            return self._run(formula, answers, strict=False)
        except OntovoxError:
            return None

    def fault(self, formula: Formula) -> str:
        """Why it fails on every response that is tried, if it does."""
        causes = []
        for answers in self._ends(self._read_by(formula)):
            try:
                self._run(formula, answers, strict=True)
            except OntovoxError as error:
                causes.append(error.cause)
        is_too_large = [cause for cause in causes if "limit" in cause]
        return next(iter(is_too_large or causes[1:]), "")

    def can_be_false(self, formula: Formula) -> bool:
        return any(self.result(formula, answers) is False for answers in self._ends(self._read_by(formula)))

    def matters(self, formula: Formula, one: Field, fields: list[Field]) -> bool:
        """Whether its answer, or its having none, changes the result."""
        for others in ({}, *self._ends([each for each in fields if each is not one])):
            without = self.result(formula, others)
            if any(self.result(formula, others | {one: own}) != without for own in _samples(one)[:_MOST_TRIED]):
                return True
        return False

    def scored(self, reads: list[Field]) -> Iterator[Answers]:
        """Every option that has a score, and some mixtures."""
        scored = {read: [words for words, option in read.values.items() if "score" in option] for read in reads}
        for place in range(max(map(len, scored.values()))):
            yield {read: own[place % len(own)] for read, own in scored.items()}
        random = Random(0)
        for _ in range(_MIXTURES):
            yield {read: random.choice(own) for read, own in scored.items()}

    def _read_by(self, formula: Formula) -> list[Field]:
        return [each for each in self._fields if any(own.name in formula.reads for own in (each, *each.owners))]

    @staticmethod
    def _ends(fields: list[Field]) -> list[Answers]:
        return [{each: _samples(each)[end] for each in fields} for end in (0, -1)]

    def _run(self, formula: Formula, answers: Answers, strict: bool) -> Value:
        values: Facts = {}
        for each, answer in answers.items():
            holder = values
            for owner in reversed(each.owners):
                holder = holder.setdefault(owner.name, [{}])[0]
            holder[each.name] = [{each.name: answer}] if each.repeats and each.role is Role.ASKED else answer
        return result(formula, Response(self._outline, values).resource, self._questionnaire, _PATIENT, strict)
