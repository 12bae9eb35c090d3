"""SDC expressions. Each is tried on made-up responses, for faults, and for a simpler way to say it."""

import re
from collections.abc import Iterator
from importlib import import_module
from typing import Any

from ontovox.authoring.importing.answers import GENDERS
from ontovox.authoring.importing.enabling import Gates, among
from ontovox.authoring.importing.fields import (
    CALCULATING,
    ENABLING,
    Field,
    Notes,
    Role,
    extension,
    extensions,
    value_of,
)
from ontovox.authoring.importing.trials import Trials
from ontovox.catalogue import pattern
from ontovox.errors import OntovoxError
from ontovox.plan.forms.calculating import EMPTY, PATIENT_ITEMS
from ontovox.plan.forms.formulas import LINK, Formula, Variable

MAX_EXPRESSIONS = 200
PATIENT_DATA: dict[str, dict[str, Any]] = {
    "patient_gender": {"type": "choice", "values": list(GENDERS), "external": True},
    "patient_birth_date": {"type": "date", "external": True},
}

_LITERAL = re.compile(r"'((?:[^'\\]|\\.)*)'")
_ONE_ITEM = re.compile(rf"(?:item|repeat\([^()]*\)|descendants\(\))\s*\.where\(\s*{LINK}(?:\s+or\s+{LINK})*\s*\)")
_ANY_ITEM = re.compile(r"\b(item|descendants|children)\b")
_RELATIVE = re.compile(r"(?<![.\w])(?<!repeat\()(item|answer|repeat|descendants|children)\b|%context")


def expression_of(each: Field, *kinds: str) -> str:
    found = extension(each.source, *kinds)
    if not (isinstance(found, dict) and found.get("expression", "").strip()):
        raise OntovoxError("it has no expression")
    if "fhirpath" not in (language := found.get("language", "text/fhirpath")).lower():
        raise OntovoxError(f"it is in {language[:40]}, not FHIRPath")
    return str(found["expression"]).strip()


class Expressions:
    def __init__(self, root: Field, trials: Trials, gates: Gates, notes: Notes) -> None:
        self._fields, self._trials, self._gates, self._notes = list(root.walk()), trials, gates, notes
        self._shared: dict[tuple[Formula, Field | None], tuple[Field | None, str]] = {}
        self._count = 0

    def carry_over(self) -> None:
        if any(extensions(each.source, ENABLING) or each.role is Role.CALCULATED for each in self._fields):
            # A missing extra is no fault of an expression's, and must not become a note.
            import_module("ontovox.plan.forms.sandbox")
        for each in (each for each in self._fields if extensions(each.source, ENABLING)):
            try:
                self._enable(each)
            except OntovoxError as error:
                self._notes.add(each, f"its enableWhenExpression is not applied, so it is always asked: {error.cause}")
        for each in (each for each in self._fields if each.role is Role.CALCULATED):
            try:
                self._calculate(each)
            except OntovoxError as error:
                leave_unknown(each, error.cause, self._notes)

    def _enable(self, each: Field) -> None:
        formula = self._formula(each, expression_of(each, ENABLING), "boolean")
        reads, is_narrow = self._reads(each, formula, is_a_test=True)
        formula = _reading(formula, reads)
        if fault := self._trials.fault(formula):
            if not self._trials.can_be_false(formula):
                raise OntovoxError(fault)
            self._notes.add(
                each, f"part of its enableWhenExpression is not applied, so it may be asked needlessly: {fault}"
            )
        if (formula, each.owner) not in self._shared:
            simple = self._as_test(formula, reads[0]) if is_narrow and len(reads) == len(formula.reads) == 1 else ""
            self._shared[formula, each.owner] = (
                (reads[0], simple) if simple else (None, self._gates.helper(each, self._keys(formula)).name)
            )
        self._gates.expressed[each] = self._shared[formula, each.owner]

    def _as_test(self, formula: Formula, question: Field) -> str:
        """An expression of one closed question is tried on every answer."""
        kind = question.data.get("type")
        if formula.reads_clock or kind not in ("choice", "boolean") or question.data.get("open") or question.repeats:
            return ""
        answers: list[Any] = list(question.values) or [True, False]
        absent, *found = (self._trials.result(formula, own) for own in ({}, *({question: one} for one in answers)))
        if absent not in (False, EMPTY) or None in found or question.role is not Role.ASKED:
            return ""
        chosen = [answer for answer, holds in zip(answers, found, strict=True) if holds is True]
        if question.values:
            return among(question, question.name, chosen)
        return ("" if chosen[0] else "not ") + question.name if len(chosen) == 1 else ""

    def _calculate(self, each: Field) -> None:
        text = expression_of(each, *CALCULATING)
        formula = self._formula(each, text, each.data["type"])
        reads, _ = self._reads(each, formula, is_a_test=False)
        formula = _reading(formula, reads)
        if fault := self._trials.fault(formula):
            raise OntovoxError(fault)
        if self._is_a_sum(each, formula, reads):
            each.data["derive"] = f"score({', '.join(formula.reads)})"
        else:
            each.data |= self._keys(formula)

    def _is_a_sum(self, each: Field, formula: Formula, reads: list[Field]) -> bool:
        if not (reads and len(reads) == len(formula.reads) and _tests_no_answer(formula, reads)):
            return False
        if any(self._gates.of(own) for own in (each, *reads)) or not all(map(_is_scored, reads)):
            return False
        refusals = ({read: words} for read in reads for words, option in read.values.items() if "score" not in option)
        if self._waiting_for(each):
            # Where a refusal leaves the form's own total empty, what reads it must see that, and not a range.
            whole = next(self._trials.scored(reads))
            if any(self._trials.result(formula, whole | one) is EMPTY for one in refusals):
                return False
        return all(
            self._trials.result(formula, answers) == sum(read.values[words]["score"] for read, words in answers.items())
            for answers in self._trials.scored(reads)
        )

    def _keys(self, formula: Formula) -> dict[str, Any]:
        variables = {name: {"fhirpath": text, "at": at} if at else text for name, text, at in formula.variables}
        keys = {"gives": formula.gives, "reads": list(formula.reads)} | ({"variables": variables} if variables else {})
        return keys | {"fhirpath": formula.text}

    def _formula(self, each: Field, text: str, gives: str) -> Formula:
        """With those of the variables round it that it uses."""
        from ontovox.plan.forms.sandbox import parsed

        self._count += 1
        if self._count > MAX_EXPRESSIONS:
            raise OntovoxError(f"the form has more than the limit of {MAX_EXPRESSIONS} expressions")
        used: dict[str, Variable] = {}
        wanted = _variables_in(text)
        for holder, variable in self._variables(each):
            name, own = variable.get("name", ""), variable.get("expression", "").strip()
            if name in wanted and name not in used:
                if "fhirpath" not in variable.get("language", "fhirpath").lower() or not own:
                    raise OntovoxError(f"its variable {name} is not FHIRPath, and nothing is fetched")
                is_relative = holder.role is not Role.CALCULATED and _RELATIVE.search(_LITERAL.sub("", own))
                used[name] = Variable(name, own, holder.link_id if is_relative else "")
                wanted |= _variables_in(own)
        formula = Formula(text, gives, (), tuple(reversed(used.values())))
        for own in formula.texts:
            parsed(own)
        return formula

    @staticmethod
    def _variables(each: Field) -> Iterator[tuple[Field, dict[str, Any]]]:
        """The latest first."""
        for holder in each.lineage():
            found = map(value_of, reversed(extensions(holder.source, "variable")))
            yield from ((holder, variable) for variable in found if isinstance(variable, dict))

    def _reads(self, each: Field, formula: Formula, is_a_test: bool) -> tuple[list[Field], bool]:
        """What its value depends on, and whether it names them all."""
        text = " ".join(formula.texts)
        literals = _literals(formula)
        named = [other for other in self._fields if other.link_id in literals and other is not each]
        self._note_strangers(each, text)
        found = [other for other in named if other.has_value]
        is_narrow = not _ANY_ITEM.search(_LITERAL.sub("", _ONE_ITEM.sub("", text)))
        if not is_narrow or found != named:
            unnamed = self._unnamed(each, formula, found, is_a_test)
            found, is_narrow = found + unnamed, is_narrow and not unnamed
        reads = {_seen_from(each, other) for other in found}
        return [other for other in self._fields if other in reads], is_narrow

    def _note_strangers(self, each: Field, text: str) -> None:
        for link_id in sorted(set(re.findall(LINK, text)) - {other.link_id for other in self._fields}):
            self._notes.add(each, f"its expression names {link_id[:80]!r}, which is not in the form")

    def _unnamed(self, each: Field, formula: Formula, named: list[Field], is_a_test: bool) -> list[Field]:
        """Every other item that it looks at, except later ones that must wait for it."""
        place = self._fields.index(each)
        others = [other for other in self._fields[: place if is_a_test else None] if other not in named]
        near = [other for other in others if other.has_value and (not each.owner or each.owner in other.owners)]
        found, later = self._trials.looked_at(formula, near), self._fields[place + 1 :]
        if each in found:
            # One that sweeps the whole response, itself included, means the answers and not later results.
            found = [o for o in found if o is not each and not (o in later and o.role is Role.CALCULATED)]
        waiting = self._waiting_for(each).intersection(later)
        return [other for other in found if other not in waiting or self._trials.changes(formula, other)]

    def _waiting_for(self, each: Field) -> set[Field]:
        """Those whose rules or expressions name it, or name another such."""
        named = {other: _named_by(other) for other in self._fields}
        found: set[Field] = set()
        links = {each.link_id}
        while more := {other for other in named if other not in found and named[other] & links}:
            found |= more
            links = {other.link_id for other in more}
        return found


def _tests_no_answer(formula: Formula, reads: list[Field]) -> bool:
    """Only such an expression can be known for a sum by trying it."""
    from ontovox.plan.forms.sandbox import nodes, parsed

    codes = {text for read in reads for words, option in read.values.items() for text in (words, option.get("code"))}
    symbols = {word for own in formula.texts for node in nodes(parsed(own)) for word in node["terminalNodeText"]}
    is_plain = symbols.isdisjoint({"<", ">", "<=", ">=", "-", "*", "/", "div", "mod", "min", "max"})
    is_plain &= not any(word[0].isdigit() and word != "0" for word in symbols)
    return is_plain and codes.isdisjoint(_LITERAL.findall(re.sub(LINK, "", " ".join(formula.texts))))


def _named_by(each: Field) -> set[str]:
    """The linkIds in its own rules and expressions, and in those of the groups round it."""
    sources = [own.source for own in each.lineage()[:-1]]
    expressions = (one.get("valueExpression", {}) for source in sources for one in source.get("extension", ()))
    links = {link for expression in expressions for link in re.findall(LINK, expression.get("expression", ""))}
    return links | {rule.get("question", "") for source in sources for rule in source.get("enableWhen", ())}


def leave_unknown(each: Field, cause: str, notes: Notes) -> None:
    effect = "not calculated, so it has no value" if each.source else "its rule is not applied, so it is always asked"
    notes.add(each, f"{effect}: {cause}")
    for key in ("derive", "fhirpath", "gives", "reads", "variables"):
        each.data.pop(key, None)
    each.role, each.has_failed = Role.GIVEN, True
    each.data = {"type": "boolean"} | each.data | {"external": True}


def _literals(formula: Formula) -> set[str]:
    """Any of these may be a linkId."""
    quoted = {found.replace("\\'", "'") for text in formula.texts for found in _LITERAL.findall(text)}
    return quoted | {variable.at for variable in formula.variables}


def _variables_in(text: str) -> set[str]:
    return set(re.findall(r"%[`']?([\w-]+)", text)) | set(re.findall(r"%(\w+)", text))


def _seen_from(each: Field, other: Field) -> Field:
    """A member's item is read through its collection."""
    for candidate in (other, *other.owners):
        if candidate.owner is each.owner:
            return candidate
    raise OntovoxError(f"it reads {other.link_id}, which is outside the group that repeats")


def _reading(formula: Formula, reads: list[Field]) -> Formula:
    wanted = set(re.findall(r"%patient\b(?:\s*\.\s*(\w+))?", " ".join(formula.texts)))
    if others := wanted - {*PATIENT_ITEMS.values(), "exists", "empty"}:
        raise OntovoxError(f"it needs %patient.{min(others)}, and only gender and birthDate can be given")
    if wanted and any(read.owner for read in reads):
        raise OntovoxError("it needs %patient inside a group that repeats")
    names = [*(read.name for read in reads), *(name for name, key in PATIENT_ITEMS.items() if key in wanted)]
    return Formula(formula.text, formula.gives, tuple(names), formula.variables)


def _is_scored(read: Field) -> bool:
    unscored = [words for words, option in read.values.items() if "score" not in option]
    is_closed = read.role is Role.ASKED and read.data.get("type") == "choice" and not read.data.get("open")
    return is_closed and len(unscored) < len(read.values) and all(map(pattern("forms.ignorance").search, unscored))
