"""Binds a clause's numbers, choices, dates and digits to items, each with any doubt about it."""

from functools import cached_property
from itertools import pairwise, takewhile

from ontovox.doubts import Doubt
from ontovox.language.bind.circumstances import Circumstances, Standing
from ontovox.language.bind.owners import FILLER, Owners, Spot
from ontovox.language.bind.restatement import Given, Restated, restate
from ontovox.language.bind.statement import Context, Statement
from ontovox.language.phrases import QUIET, nearest, phrase_at
from ontovox.language.utterance import (
    EARLIEST_YEAR,
    HEADS,
    LARGEST_COUNT,
    NUMBER,
    PLURAL,
    SKIPPED,
    Clause,
    Option,
    Phrase,
    Role,
    Said,
)
from ontovox.language.weigh import Policy
from ontovox.meaning import Move, Value
from ontovox.plan.items import Item, ItemType
from ontovox.plan.members import SEX
from ontovox.plan.model import Enquiry

_PARTING = frozenset({"stop", "but", "and", "comma", "item", NUMBER})
_OVER = (Standing.EARLIER, Standing.PAST_TENSE)
_OBJECTING = frozenset({"no", "nope", "wrong", "fix"})
_APART = _OBJECTING | {"not", "but", "or", "so", "item"}
_BEFORE_RESTATEMENT = _OBJECTING | QUIET | {"or", "it", "it_is", "verb", "request"}


class ValueBinder:
    def __init__(self, context: Context) -> None:
        self._context, self._model, self._senses = context, context.model, context.senses
        self._phrases, self._expectation = context.phrases, context.expectation
        self._owners = Owners(context)
        self._given: list[Given] = []
        self._given_at = -1
        """The latest number in the reply, and its position."""
        self._has_stray_number = False
        """Whether a number that might have been a value was passed over."""
        self.named: list[str] = []
        """The items that were named, whether or not a value followed."""
        self.denied: list[str] = []
        """The items that a value was denied for: "not forty"."""

    @cached_property
    def _circumstances(self) -> Circumstances:
        return Circumstances(self._context)

    def bind(self, clause: Clause) -> list[Statement]:
        found: list[Statement] = []
        for said in clause.said:
            kind, value = self._phrases[said.at][:2]
            if kind == "item":
                self.named.append(value)
                found += [Statement(value, None, said.at, clause, Policy.NUMBER)] if said.unknown else []
            elif self._phrases[said.at].senses:
                found += self._written(said, clause)
            elif kind != NUMBER:
                found += self._choice(said, clause, value)
            else:
                spot = Spot(self._phrases, said.at, clause)
                found += self._single(said, spot) if value.second is None else self._pair(said, spot)
        return found

    def pass_over(self, clause: Clause) -> None:
        """A number that stands apart in a clause that asserts nothing may be the answer after all."""
        spots = (Spot(self._phrases, s.at, clause) for s in clause.said if self._phrases[s.at].kind == NUMBER)
        self._has_stray_number |= any(spot.before.kind == "comma" and _stands_out(spot) for spot in spots)

    def settled(self, statements: list[Statement]) -> list[Statement]:
        """With the unit of a number that was given before, and without any measurement that is not the latest."""
        if self._expectation.held is not None and all(statement.answers for statement in statements):
            statements = self._held(self._expectation.held, statements) or statements
        if statements and self._senses.measures and len(self._phrases) > 1:
            statements = self._current(statements)
        skips_amount = SKIPPED in self._context.kinds and any(p[:2] == (SKIPPED, "amount") for p in self._phrases)
        for statement in statements if self._has_stray_number or skips_amount else ():
            if statement.policy in (Policy.NUMBER, Policy.AGE):
                statement.doubt(Doubt.SKIPPED)
        return statements

    def _held(self, held: float, answers: list[Statement]) -> list[Statement]:
        clause, item = self._context.clauses[-1], self._model.items[self._expectation.items[0]]
        units = {phrase.value for phrase in self._phrases if phrase.kind == "unit"}
        value = self._senses.in_unit_of(item, held, units.pop()) if len(units) == 1 else None
        is_refused = value == held and any(answer.value is False for answer in answers)
        if value is None or clause.negative or clause.inert or is_refused:
            return []
        return [Statement(item.name, value, clause.at, clause, Policy.NUMBER).doubt(clause.doubt)]

    def _current(self, statements: list[Statement]) -> list[Statement]:
        if not (measured := [statement for statement in statements if statement.about in self._senses.measures]):
            return statements
        standing = {s: self._circumstances.standing.get(s.at, Standing.UNDATED) for s in measured}
        best = {s.about: standing[s] for s in sorted(measured, key=standing.__getitem__)}
        corrected = any(measured[0].at < at <= measured[-1].at for at in self._context.utterance.corrections)
        gone = [s for s in measured if standing[s] is Standing.AIM or not (corrected or standing[s] is best[s.about])]
        # Where one number was passed over, or may replace either of two, the others are no surer.
        if gone or any(Doubt.CORRECTED in statement.doubts for statement in measured):
            for statement in measured:
                statement.doubt(Doubt.CONFLICT)
        return [statement for statement in statements if statement not in gone]

    def _choice(self, said: Said, clause: Clause, option: Option) -> list[Statement]:
        named = self._owners.named_item(said.at)
        likely = [name for name in (named.name if named else "", *self._expectation.items) if name in option.meanings]
        name = likely[0] if likely else option.item
        if name not in self._model.items or (not likely and option.is_letter and not self._is_beside_age(said.at)):
            return []
        item = self._model.items[name]
        self._given, self._given_at = [], said.at
        statements = self._stated(item, option.meanings[name], said, clause)
        is_anothers = name == SEX and clause.verb in ("have", "had") and clause.subject == "third"
        for statement in statements:
            if not likely and (len(option.meanings) > 1 or option.is_common or is_anothers):
                statement.doubt(Doubt.INFERRED)
            if item.type is ItemType.MULTIPLE and clause.negative:
                statement.doubt(Doubt.SCOPE)
        return statements

    def _written(self, said: Said, clause: Clause) -> list[Statement]:
        """A date or digits. A "not" that denies no value may yet be said of this one: "1234 is not it"."""
        _, name, (value, doubt) = self._phrases[said.at].senses[0]
        is_unclear = "not" in self._context.kinds and not (self.denied or any(each.denied for each in clause.said))
        statements = self._stated(self._model.items[name], value, said, clause)
        return [statement.doubt(doubt, Doubt.SCOPE if is_unclear else "") for statement in statements]

    def _is_beside_age(self, at: int) -> bool:
        """The F of "52F" or "F 52"."""
        items = (self._model.items[name] for name in self._expectation.items)
        may_be_unit = any(item.is_numeric and item is not self._owners.age for item in items)
        follows = nearest(self._phrases, at, -1, FILLER).kind in (NUMBER, "years_old") and not may_be_unit
        return follows or nearest(self._phrases, at, 1, FILLER).kind == NUMBER

    def _single(self, said: Said, spot: Spot) -> list[Statement]:
        number, clause = spot.number, spot.clause
        item, value, doubts = self._owners.of(spot) or (None, None, [])
        given = Given(item, value, number.unit, number.value) if item else None
        if self._given and not number.unit and (restated := self._restated(spot) or self._total(given, said)):
            given = restated.given
            doubts.append(Doubt.NONE if restated.sure else Doubt.CORRECTED)
        if given is None:
            self._has_stray_number |= _stands_out(spot)
            return []
        if self._is_aim(given.item, said.at):
            return []
        if _may_count_findings(spot, phrase_at(self._phrases, said.at + 1)):
            doubts.append(Doubt.INFERRED)
        self._given, self._given_at = [given], said.at
        statements = self._stated(given.item, given.value, said, clause)
        for statement in statements:
            statement.doubt(*doubts)
            statement.unit_unsaid = bool(given.item.units) and not given.unit and not isinstance(given.value, list)
        return statements

    def _total(self, given: Given | None, said: Said) -> Restated | None:
        """Asked how many, "4 upstairs and 3 downstairs" is 7. The 3 of "7 and 3 of them are old" adds nothing."""
        context, (item, earlier, *_) = self._context, self._given[0]
        if not (given and given.item is item is context.asked and context.question_has("how_much")) or item.unit:
            return None
        is_joined = "and" in context.kinds[self._given_at : said.at] and _APART.isdisjoint(context.kinds)
        is_one_time = self._circumstances.doubts <= {Doubt.SKIPPED}
        if not (is_joined and is_one_time and type(earlier) is type(given.value) is int):
            return None
        link, whole = (phrase_at(self._phrases, said.at + step) for step in (1, 2))
        total = earlier if "of" in link.classes and whole.kind in ("filler", "it") else earlier + given.value
        return Restated(Given(item, total), False) if item.admits(total) else None

    def _stated(self, item: Item, value: Value, said: Said, clause: Clause) -> list[Statement]:
        if said.denied:
            self.denied.append(item.name)
            return []
        policy = Policy.AGE if item is self._owners.age else Policy.NUMBER if item.is_numeric else Policy.CHOICE
        statement = Statement(item.name, value, said.at, clause, policy)
        if len(self._phrases) == 1:
            return [statement]
        if said.unknown or ("or" in self._context.kinds and self._is_alternative(said.at)):
            statement.doubt(Doubt.HEDGED)
        statement.doubt(clause.unsure_fragments.get(said.fragment, ""), clause.inherited_doubt)
        return [statement.doubt(*self._doubts(item, said.at)) if item.is_numeric else statement]

    def _is_alternative(self, at: int) -> bool:
        return any(nearest(self._phrases, at, step, FILLER).kind == "or" for step in (-1, 1))

    def _doubts(self, item: Item, at: int) -> set[Doubt]:
        """Unlike a finding, a measurement that was made yesterday says nothing of today's."""
        if self._follows_ought(at):
            return {Doubt.HEDGED}
        if item.name in self._senses.passing:
            if item.name in self._senses.measures:
                return self._circumstances.doubts
            if self._circumstances.standing.get(at) in _OVER:
                return {Doubt.PAST}
        if SKIPPED not in self._context.kinds:
            return set()
        leading = takewhile(lambda kind: kind not in _PARTING, reversed(self._context.kinds[:at]))
        return {Doubt.SKIPPED} if SKIPPED in leading else set()

    def _restated(self, spot: Spot) -> Restated | None:
        """A bare number that replaces the one before it, whose item and unit it leaves unsaid."""
        number, between = spot.number.value, self._context.kinds[self._given_at + 1 : spot.at]
        if not (between and _BEFORE_RESTATEMENT.issuperset(between) and isinstance(number, int | float)):
            return None
        replaces = self._context.utterance.replaced.get(self._given_at) == spot.at
        corrects = replaces or bool(self.denied) or not _OBJECTING.isdisjoint(between)
        same = Given(self._given[0].item, number)
        if len(self._given) == 1 and not self._given[0].unit:
            return Restated(same, True) if corrects else None
        return restate(number, self._given, self._senses) or (Restated(same, False) if corrects else None)

    def _pair(self, said: Said, spot: Spot) -> list[Statement]:
        number, firsts, items = spot.number, self._model.paired, self._model.items
        likely = (self._owners.named_item(said.at), *(items[name] for name in self._expectation.items))
        item = next((item for item in likely if item and item in firsts), firsts[0])
        parts = self._given = [Given(item, number.value), Given(items[item.over], number.second)]
        self._given_at = said.at
        is_limit = number.bound or number.role is Role.AHEAD or spot.before.kind == "near"
        is_foreign = bool(number.unit) and not self._senses.can_measure(item, number.unit)
        if said.denied or is_limit or is_foreign or self._is_aim(item, said.at):
            return []
        doubts = [] if all(part.item.admits(part.value) for part in parts) else [Doubt.MISHEARD]
        if number.third is not None:
            doubts.append(Doubt.WHICH)
            parts = parts + [
                Given(each, number.third) for each in self._asked_after(item.over) if each.admits(number.third)
            ]
        return [s.doubt(*doubts) for part in parts for s in self._stated(part.item, part.value, said, spot.clause)]

    def _asked_after(self, name: str) -> list[Item]:
        """The item that the plan asks for next, leaving aside triggered tasks, if it takes a number."""
        tasks = (task for task in self._model.plan.tasks.values() if isinstance(task, Enquiry) and not task.trigger)
        order = [self._model.items[asked] for task in tasks for asked in task.asked]
        return [after for one, after in pairwise(order) if one.name == name and after.is_numeric][:1]

    def _follows_ought(self, at: int) -> bool:
        """Whether it follows "it should be", with nothing before that to show that it corrects."""
        lead = nearest(self._phrases, at, -1, FILLER)
        if lead.value != "ought" or self._expectation.move is Move.REVIEW:
            return False
        return _OBJECTING.isdisjoint(phrase.kind for phrase in self._phrases if phrase.start < lead.start)

    def _is_aim(self, item: Item, at: int) -> bool:
        """What a measurement should be is not what it is, unless it may replace one that was just said back."""
        if item.name not in self._senses.measures or not self._context.asked:
            return False
        return self._follows_ought(at) and all(claim.about != item.name for claim in self._expectation.echoed)


def _may_count_findings(spot: Spot, following: Phrase) -> bool:
    """The 6 of "6 blisters" need not be the number that was asked for."""
    is_small = isinstance(spot.number.value, int) and spot.number.value <= LARGEST_COUNT and not spot.number.unit
    return is_small and following.kind in HEADS and PLURAL in following.classes and spot.before.kind != "item"


def _stands_out(spot: Spot) -> bool:
    """Whether a number that is no item's value looks as if it should have been."""
    value = spot.number.value
    if spot.number.unit or not isinstance(value, int | float) or spot.before.kind in ("in", "future"):
        return False
    name = spot.earlier if spot.before.kind in ("verb", "in", "colon") else spot.before
    if "before_own_number" in name.classes or "after_own_number" in spot.after.classes:
        return False
    return LARGEST_COUNT < value < EARLIEST_YEAR
