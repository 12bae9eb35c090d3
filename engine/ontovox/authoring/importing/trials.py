"""Runs a form's expressions on made-up answers, with the response that a real interview would give them."""

from collections.abc import Iterator
from functools import partial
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
    if each.type == "time" and not each.values:
        return ["08:00", "22:30"]
    return list(each.values) or _SAMPLES[each.data["type"]]


def _is_scored(each: Field, sample: Any) -> bool:
    return "score" in each.values.get(sample[0] if isinstance(sample, list) else sample, ())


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
        # Two responses are tried. Passing a limit on either is a fault; anything else must happen on both.
        is_too_large = [cause for cause in causes if "limit" in cause]
        return next(iter(is_too_large or causes[1:]), "")

    def can_be_false(self, formula: Formula) -> bool:
        return any(self.result(formula, answers) is False for answers in self._ends(self._read_by(formula)))

    def looked_at(self, formula: Formula, fields: list[Field]) -> list[Field]:
        """Those whose answers it looks at in any branch, whether or not they change its result."""
        wholes = [(answers, self._watch(formula, answers)) for answers in self._wholes()]

        def among(some: list[Field]) -> list[Field]:
            if not some or all(self._watch(formula, own | dict.fromkeys(some)) == seen for own, seen in wholes):
                return []
            half = len(some) // 2
            return among(some[:half]) + among(some[half:]) if half else some

        return among(fields)

    def changes(self, formula: Formula, one: Field) -> bool:
        """Whether its having no answer is seen to change the result."""
        return any(self.result(formula, own | {one: None}) != self.result(formula, own) for own in self._wholes())

    def _wholes(self) -> list[Answers]:
        """Responses with every item answered. One has a score wherever there is one to be had."""
        samples = {each: _samples(each) for each in self._fields}
        places = range(-1, min(max(map(len, samples.values())) - 1, _MOST_TRIED))
        scored = {each: max(own, key=partial(_is_scored, each)) for each, own in samples.items()}
        return [scored, *({each: own[place % len(own)] for each, own in samples.items()} for place in places)]

    def _watch(self, formula: Formula, answers: Answers) -> list[Any]:
        from ontovox.authoring.importing.watching import watching

        seen: list[Any] = []
        try:
            seen.append(self._run(formula, answers, strict=True, functions=watching(seen)))
        except OntovoxError as error:
            if "limit" in error.cause:
                raise
        return seen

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

    def _run(self, formula: Formula, answers: Answers, strict: bool, functions: dict[str, Any] | None = None) -> Value:
        values: Facts = {}
        for each, answer in answers.items():
            holder = values
            for owner in reversed(each.owners):
                holder = holder.setdefault(owner.name, [{}])[0]
            holder[each.name] = [{each.name: answer}] if each.repeats and each.role is Role.ASKED else answer
        response = Response(self._outline, values).resource
        return result(formula, response, self._questionnaire, _PATIENT, strict, functions)
