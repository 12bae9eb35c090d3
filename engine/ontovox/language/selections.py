"""Keeps the values that a reply chooses, and gathers those of each multiple choice into one statement."""

from dataclasses import replace

from ontovox.language import doubts
from ontovox.language.stances import Stance, Stances
from ontovox.language.statement import Statement
from ontovox.language.syntax.scan import Scan
from ontovox.linking import DomainModel
from ontovox.meaning import Expectation, Move
from ontovox.plan.amendments import Amendment
from ontovox.plan.conditions import Selection
from ontovox.plan.items import Item, ItemType

_REPLACING = frozenset({"no", "nope", "fix", "wrong", "only", "item"})


class Selections:
    def __init__(self, model: DomainModel, expectation: Expectation, scan: Scan) -> None:
        self._model = model
        self._expectation = expectation
        self._scan = scan
        self._kinds = [phrase.kind for phrase in scan.phrases]

    def gather(self, statements: list[Statement]) -> list[Statement]:
        items = self._model.items
        named: dict[str, list[Statement]] = {}
        for statement in statements:
            if isinstance(statement.value, str) and statement.about in items:
                named.setdefault(statement.about, []).append(statement)
        echoed = (claim.about for claim in self._expectation.echoed if isinstance(claim.value, Selection))
        for name in (*self._expectation.items, *echoed):
            if items[name].type is ItemType.MULTIPLE:
                named.setdefault(name, [])
        for name, own in named.items():
            statements = self._settled(items[name], own, statements)
        return statements

    def _settled(self, item: Item, own: list[Statement], statements: list[Statement]) -> list[Statement]:
        phrases, asked = self._scan.phrases, item.name in self._asked
        stances = Stances(phrases, self._scan.words, item, asked)
        chosen, left_out, unsure = self._sorted(own, stances)
        # A concept that is left out of a choice is not affirmed as a finding either.
        gone = {statement.at for statement in own} - {statement.at for statement in chosen}
        gone |= {no for statement in own if (no := stances.refusal(statement.at)) is not None}
        kept = [statement for statement in statements if statement.at not in gone]
        if item.type is not ItemType.MULTIPLE:
            for statement in chosen if unsure or (asked and phrases[0].value == "ought") else ():
                statement.doubt = statement.doubt or doubts.INFERRED
            return kept
        left_out += self._denied(item)
        if left_out and any(claim.about == item.name for claim in self._expectation.echoed):
            # The first no of "no, not the red" may be to the echo.
            for statement in (statement for statement in kept if statement.answers and statement.value is False):
                statement.doubt = statement.doubt or doubts.CORRECTED * bool(self._asked)
        whole = self._whole(item, chosen, left_out, unsure, stances)
        if not (whole or own or left_out):
            return kept

        def stays(statement: Statement) -> bool:
            """The denials in "red yes, green no" and "nothing in the red one" are not of every value."""
            if statement.about != item.name or statement.value is None:
                return True
            if statement.value or not whole:
                return False
            return statement.at - 1 not in gone and (statement.at < whole.at or self._kinds[statement.at] != "none")

        return sorted([*filter(stays, kept), *filter(None, [whole])], key=lambda statement: statement.at)

    @property
    def _asked(self) -> tuple[str, ...]:
        return self._expectation.items[:1] if self._expectation.move is Move.ASK else ()

    def _sorted(self, own: list[Statement], stances: Stances) -> tuple[list[Statement], list[str], bool]:
        """Those chosen, the values left out, and whether that is a guess."""
        found = [stances.of(statement.at) if self._kinds[1:] else Stance.CHOSEN for statement in own]
        unsure = Stance.UNCLEAR in found
        if Stance.FINE in found:
            faults, contrast = stances.asks_of_faults(), Stance.CHOSEN in found and "also" not in self._kinds
            unsure |= Stance.LEFT_OUT in found or (not faults and Stance.CHOSEN in found)
            meant = Stance.LEFT_OUT if faults or contrast else Stance.CHOSEN
            found = [meant if stance is Stance.FINE else stance for stance in found]
        pairs = list(zip(own, found, strict=True))
        chosen = [statement for statement, stance in pairs if stance is Stance.CHOSEN]
        return chosen, [statement.value for statement, stance in pairs if stance is Stance.LEFT_OUT], unsure

    def _denied(self, item: Item) -> list[str]:
        scan, values = self._scan, self._scan.vocabulary.values.get(item.name, {})
        said = (said for clause in scan.clauses if not clause.inert for said in clause.said if said.denied)
        names = (tuple(scan.words[scan.phrases[each.at].start : scan.phrases[each.at].end]) for each in said)
        return [values[name] for name in names if name in values]

    def _whole(
        self, item: Item, chosen: list[Statement], left_out: list[str], unsure: bool, stances: Stances
    ) -> Statement | None:
        clauses, kinds = self._scan.clauses, self._kinds
        asked = item.name in self._asked
        doubt = next((s.doubt for s in chosen if s.doubt), doubts.INFERRED if unsure else "")
        groups = (
            group for clause in clauses for group in clause.groups if group.skipped or not (group.head or group.normal)
        )
        if any(group.skipped or group.joint == "and" or group.link == "verb" for group in groups) or "person" in kinds:
            # What was not understood may be a value that is not on offer.
            doubt = doubt or doubts.SKIPPED
        values = item.selection(statement.value for statement in chosen)
        if "if" in kinds and asked:
            doubt = doubt or doubts.HEDGED
        if any(value in left_out for value in values):
            values, doubt = item.selection(v for v in values if v not in left_out), doubts.CONFLICT
        first = chosen[0] if chosen else Statement(item.name, None, 0, clauses[0])
        everything = stances.everything() if self._expectation.items[:1] == (item.name,) else None
        if everything is Stance.CHOSEN:
            values = item.selection(value for value in item.values if value not in left_out)
            doubt = doubt or next(
                (c.doubt for c in clauses if c.doubt), "" if asked and not chosen else doubts.INFERRED
            )
            # The exception may have been to something that is not a value.
            doubt = doubt or (doubts.SCOPE if {"but", "not"} & set(kinds) and not left_out else "")
        elif everything is Stance.FINE and not chosen and stances.asks_of_faults():
            doubt = doubt or doubts.INFERRED
        elif not (chosen or (left_out and not asked)):
            return None
        elif not asked:
            adds = bool(chosen) and (stances.adds() or "and" in kinds[: first.at])
            replaces = self._expectation.move is not Move.ASK or not _REPLACING.isdisjoint(kinds)
            if adds or (left_out and "only" not in kinds) or not replaces:
                values = Amendment(values, left_out)
            # Naming a value unasked does not say that it is the only one.
            doubt = doubt or ("" if adds and not left_out else doubts.PARTIAL)
        return replace(first, value=values, doubt=doubt)
