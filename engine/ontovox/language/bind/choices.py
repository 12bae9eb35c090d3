"""Keeps the values that a reply chooses, and gathers those of each multiple choice into one statement."""

from dataclasses import replace
from itertools import pairwise

from ontovox.doubts import Doubt
from ontovox.language.bind.stances import Stance, Stances
from ontovox.language.bind.statement import Context, Statement
from ontovox.language.weigh import Policy
from ontovox.plan.amendments import Amendment
from ontovox.plan.conditions import Selection
from ontovox.plan.items import Item, ItemType

_REPLACING = frozenset({"no", "nope", "deny", "fix", "wrong", "only", "item"})


def with_choices(context: Context, statements: list[Statement]) -> list[Statement]:
    model, expectation = context.model, context.expectation
    if model.choices:
        statements = [each for statement in statements for each in _as_values(context, statement)]
    if not model.lists and len(context.phrases) == 1:
        return statements
    named: dict[str, list[Statement]] = {}
    for statement in statements:
        if (
            isinstance(statement.value, str)
            and statement.about in model.items
            and model.items[statement.about].is_choice
        ):
            named.setdefault(statement.about, []).append(statement)
    for name in (*expectation.items, *(claim.about for claim in expectation.echoed)) if model.lists else ():
        if name in model.lists:
            named.setdefault(name, [])
    for name, own in named.items():
        statements = _Choosing(context, model.items[name], own).settled(statements)
    return statements


def _as_values(context: Context, statement: Statement) -> list[Statement]:
    """A concept as the value of each choice that covers it. One that is also a yes/no item answers both."""
    model, concept = context.model, statement.about
    if concept not in model.ontology or statement.rivals:
        return [statement]
    covering = [name for name, choice in model.choices.items() if name in model.items and choice.covers(concept)]
    if context.asked and context.asked.name in covering:
        covering = [context.asked.name]
    found = [each for name in covering if (each := _as_value(context, statement, name, len(covering) > 1))]
    return [*found, statement] if not covering or model.items_above(concept) or model.items_below(concept) else found


def _as_value(context: Context, statement: Statement, name: str, has_rivals: bool) -> Statement | None:
    choice, concept = context.model.choices[name], statement.about
    value = choice.value(concept)
    chosen = replace(statement, about=name, value=value, policy=Policy.CHOICE, doubts=set(statement.doubts))
    if value and statement.value and (context.expectation.tolerance > 2 or concept == choice.concepts.get(value)):
        return chosen.doubt(statement.clause.doubt, Doubt.INFERRED if has_rivals else "")
    if statement.value is False and concept == choice.root and name in context.model.lists:
        return replace(chosen, value=Selection())
    return None


class _Choosing:
    """What one reply says of the values of one choice."""

    def __init__(self, context: Context, item: Item, own: list[Statement]) -> None:
        self._context, self._item, self._own = context, item, own
        self._kinds, self._is_asked = context.kinds, item is context.asked
        self._stances = Stances(context, item)
        self._chosen, self._left_out, self._is_guess = self._sorted()

    def _sorted(self) -> tuple[list[Statement], list[str], bool]:
        """The statements of what is chosen, the values left out, and whether any of that is a guess."""
        found = [self._stances.of(statement.at) if self._kinds[1:] else Stance.CHOSEN for statement in self._own]
        is_guess = Stance.UNCLEAR in found
        if Stance.FINE in found:
            faults, contrast = self._stances.asks_of_faults, Stance.CHOSEN in found and "also" not in self._kinds
            is_guess |= Stance.LEFT_OUT in found or (not faults and Stance.CHOSEN in found)
            meant = Stance.LEFT_OUT if faults or contrast else Stance.CHOSEN
            found = [meant if stance is Stance.FINE else stance for stance in found]
        pairs = list(zip(self._own, found, strict=True))
        chosen = [statement for statement, stance in pairs if stance is Stance.CHOSEN]
        return chosen, [statement.value for statement, stance in pairs if stance is Stance.LEFT_OUT], is_guess

    def settled(self, statements: list[Statement]) -> list[Statement]:
        # A concept that is left out of a choice is not affirmed as a finding either.
        gone = {statement.at for statement in self._own} - {statement.at for statement in self._chosen}
        kept = [statement for statement in statements if statement.at not in gone]
        if self._item.type is ItemType.MULTIPLE:
            return self._gathered(kept, gone)
        if self._is_guess or (self._is_asked and self._context.phrases[0].value == "ought"):
            for statement in self._chosen:
                statement.doubt(Doubt.INFERRED)
        return kept

    def _gathered(self, kept: list[Statement], gone: set[int]) -> list[Statement]:
        context, name = self._context, self._item.name
        self._left_out += self._denied()
        if self._left_out and context.asked and any(claim.about == name for claim in context.expectation.echoed):
            # The first no of "no, not the red" may be to the echo.
            for statement in kept:
                if statement.answers and statement.value is False:
                    statement.doubt(Doubt.CORRECTED)
        whole = self._whole()
        # "Not all" is no way of saying none.
        is_partial = any(a.kind == "not" and "everything" in b.classes for a, b in pairwise(context.phrases))
        if whole or self._own or self._left_out or is_partial:
            kept = [s for s in kept if s.about != name or s.value is None or self._denies_all(s, whole, gone)]
        return sorted([*kept, whole] if whole else kept, key=lambda statement: statement.at)

    def _denies_all(self, statement: Statement, whole: Statement | None, gone: set[int]) -> bool:
        """The denials in "red yes, green no" and "nothing in the red one" are not of every value."""
        if statement.value or not whole or statement.at - 1 in gone:
            return False
        return statement.at < whole.at or self._kinds[statement.at] != "none"

    def _denied(self) -> list[str]:
        context, name = self._context, self._item.name
        said = (said for clause in context.clauses if not clause.inert for said in clause.said if said.denied)
        options = (phrase.value for each in said if (phrase := context.phrases[each.at]).kind == "value")
        return [option.meanings[name] for option in options if name in option.meanings]

    def _whole(self) -> Statement | None:
        context, item, chosen, left_out = self._context, self._item, self._chosen, self._left_out
        at, clause = (chosen[0].at, chosen[0].clause) if chosen else (0, context.clauses[0])
        values = item.selection(statement.value for statement in chosen if statement.value not in left_out)
        whole = Statement(item.name, values, at, clause, Policy.CHOICE).doubt(*self._doubts())
        everything = self._stances.everything() if context.expectation.items[:1] == (item.name,) else None
        if everything is Stance.CHOSEN:
            return self._all_but_those_left_out(whole)
        if everything is Stance.FINE and not chosen and self._stances.asks_of_faults:
            return whole.doubt(Doubt.INFERRED)
        if self._is_asked:
            return whole if chosen else None
        return self._amended(whole) if chosen or left_out else None

    def _doubts(self) -> list[Doubt]:
        groups = [group for clause in self._context.clauses for group in clause.groups]
        # What was not understood may be a value that is not on offer.
        is_strange = any(
            group.skipped or (not (group.head or group.normal) and (group.joint == "and" or group.link == "verb"))
            for group in groups
        )
        holds = {
            Doubt.INFERRED: self._is_guess,
            Doubt.SKIPPED: is_strange or "person" in self._kinds,
            Doubt.HEDGED: self._is_asked and "if" in self._kinds,
            Doubt.CONFLICT: any(statement.value in self._left_out for statement in self._chosen),
        }
        own = [doubt for statement in self._chosen for doubt in statement.doubts]
        return own + [doubt for doubt, applies in holds.items() if applies]

    def _all_but_those_left_out(self, whole: Statement) -> Statement:
        whole.value = self._item.selection(value for value in self._item.values if value not in self._left_out)
        whole.doubt(*(clause.doubt for clause in self._context.clauses))
        if self._chosen or not self._is_asked:
            whole.doubt(Doubt.INFERRED)
        if not self._left_out and ("but" in self._kinds or "not" in self._kinds):
            # The exception may have been to something that is not a value.
            whole.doubt(Doubt.SCOPE)
        return whole

    def _amended(self, whole: Statement) -> Statement:
        """Naming a value unasked does not say that it is the only one."""
        context, kinds = self._context, self._kinds
        adds = bool(self._chosen) and ("also" in kinds or context.has("adding") or "and" in kinds[: whole.at])
        replaces = not context.asked or not _REPLACING.isdisjoint(kinds)
        if adds or (self._left_out and "only" not in kinds) or not replaces:
            whole.value = Amendment(whole.value, self._left_out)
        return whole if adds and not self._left_out else whole.doubt(Doubt.PARTIAL)
