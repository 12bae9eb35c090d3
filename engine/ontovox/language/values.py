"""Turns a clause's numbers and choices into statements, each with any doubt about it."""

from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise, takewhile

from ontovox.grammar.tokens import tokenize
from ontovox.language import doubts
from ontovox.language.chunks.numerals import EARLIEST_YEAR
from ontovox.language.circumstances import LARGEST_COUNT, Circumstances, Standing
from ontovox.language.lexicon.vocabulary import Vocabulary
from ontovox.language.owners import ROUGHLY, Owners
from ontovox.language.restatement import Given, Restated, recalled, restate
from ontovox.language.statement import Statement
from ontovox.language.utterance import NUMBER, Clause, Phrase, Said
from ontovox.linking import DomainModel
from ontovox.meaning import Expectation, Move
from ontovox.plan.items import Item, ItemType
from ontovox.plan.model import Enquiry

_PARTING = frozenset({"stop", "but", "and", "comma", "item", NUMBER})
_OBJECTING = frozenset({"no", "nope", "wrong", "fix"})
_BEFORE_RESTATEMENT = _OBJECTING | ROUGHLY | {"comma", "stop", "colon", "or", "it", "it_is", "verb", "request"}


class ValueReader:
    def __init__(
        self,
        model: DomainModel,
        vocabulary: Vocabulary,
        expectation: Expectation,
        phrases: list[Phrase],
        words: list[str],
    ) -> None:
        self._model = model
        self._vocabulary = vocabulary
        self._phrases = phrases
        self._words = words
        self._expectation = expectation
        self._measures = vocabulary.measures
        self._given: list[Given] = []
        self._given_at = -1
        """The latest value in the reply, and its position."""
        self._owners = Owners(model, vocabulary, expectation, phrases, words)
        self.named: list[str] = []
        """The items that were named, whether or not a value followed."""
        self.stray_number = False
        """Whether a number that might have been a value was passed over."""
        self.denied: list[str] = []
        """The items that a value was denied for: "not forty"."""

    def read(self, clause: Clause) -> Iterator[Statement]:
        for said in clause.said:
            phrase = self._phrases[said.at]
            if phrase.kind == "item":
                self.named.append(phrase.value)
                if said.unknown:
                    yield Statement(phrase.value, None, said.at, clause)
            elif phrase.kind == NUMBER and phrase.value.second is not None:
                yield from self._pair(said, clause)
            else:
                yield from self._single(said, clause)

    def current(self, statements: list[Statement], corrections: list[int]) -> list[Statement]:
        """Without aims, and without any measurement that a more recent one stands beside."""
        measured = [s for s in statements if s.about in self._measures] if self._measures else []
        if not measured or len(self._phrases) == 1:
            return statements
        standing = {s.at: self._circumstances.standing.get(s.at, Standing.UNDATED) for s in measured}
        best = {s.about: standing[s.at] for s in sorted(measured, key=lambda s: standing[s.at])}
        corrected = any(measured[0].at < at <= measured[-1].at for at in corrections)
        kept = [
            s
            for s in statements
            if s.at not in standing
            or (standing[s.at] is not Standing.AIM and (corrected or standing[s.at] is best.get(s.about)))
        ]
        # Where one number was passed over, or may replace either of two, the others are no surer.
        if len(kept) < len(statements) or any(s.doubt == doubts.CORRECTED for s in measured):
            for statement in measured:
                statement.doubt = statement.doubt or doubts.CONFLICT
        return kept

    def _single(self, said: Said, clause: Clause) -> Iterator[Statement]:
        phrase = self._phrases[said.at]
        item, value, doubt = (self._owners.of_number if phrase.kind == NUMBER else self._owners.of_choice)(said, clause)
        unit = phrase.value.unit if phrase.kind == NUMBER else ""
        given = Given(item, value, unit, phrase.value.value) if item and phrase.kind == NUMBER else None
        if (
            phrase.kind == NUMBER
            and not unit
            and (restated := self._restated(said, said.denied or clause.inert == "disclaimer"))
        ):
            given = restated.given
            item, value, unit = given[:3]
            doubt = doubt or ("" if restated.sure else doubts.CORRECTED)
        self.stray_number |= not item and phrase.kind == NUMBER and not unit and self._stands_out(said)
        if not item or self._is_aim(item, said):
            return
        self._given, self._given_at = [given] if given else [], said.at
        if said.denied:
            self.denied.append(item.name)
            # In "72, sorry, it was 135 not 130", the 135 corrects what was 130.
            self.stray_number |= any(old.value == value and old.about != item.name for old in self._owners.echoed)
            return
        if item.type is ItemType.MULTIPLE and clause.negative:
            doubt = doubts.SCOPE
        if said.unknown or "or" in (self._owners.beside(said.at, -1)[1], self._owners.beside(said.at, 1)[1]):
            doubt = doubts.HEDGED
        bare = phrase.kind == NUMBER and bool(item.units) and not unit and not isinstance(value, list)
        yield Statement(item.name, value, said.at, clause, doubt or self._doubt(item, said, clause), unit_unsaid=bare)

    def _restated(self, said: Said, denied: bool) -> Restated | None:
        """A bare number that is about an earlier one: the one before it in the reply, or else one that was echoed."""
        number = self._phrases[said.at].value.value
        if not (self._given or self._owners.echoed) or not isinstance(number, int | float):
            return None
        if denied and self._given_at < 0:
            return next((Restated(old, True) for old in self._echoed() if number in (old.value, old.amount)), None)
        between = self._phrases[self._given_at + 1 : said.at]
        if not between or not all(phrase.kind in _BEFORE_RESTATEMENT for phrase in between):
            return None
        objects = any(phrase.kind in _OBJECTING for phrase in between)
        if self._given_at < 0:
            return self._instead_of_echo(number) if objects and between[0].value != "mild" else None
        corrects = objects or bool(self.denied)
        if not self._given or (len(self._given) == 1 and not self._given[0].unit):
            return Restated(Given(self._given[0].item, number), True) if self._given and corrects else None
        restated = restate(number, self._given, self._vocabulary)
        return restated or (Restated(Given(self._given[0].item, number), False) if corrects else None)

    def _instead_of_echo(self, number: float) -> Restated | None:
        """ "No, 70" answers no question about a number, though it may still be a false start."""
        earlier = self._echoed()
        rivals = [
            item for item in self._owners.asked if item.is_numeric and all(item is not old.item for old in earlier)
        ]
        if not (rivals or earlier[1:] or any(old.unit for old in earlier)):
            return None
        restated = restate(number, earlier, self._vocabulary)
        return restated._replace(sure=False) if restated and rivals else restated

    def _echoed(self) -> list[Given]:
        return [recalled(self._model.items[c.about], c.value, self._vocabulary) for c in self._owners.echoed]

    def _pair(self, said: Said, clause: Clause) -> Iterator[Statement]:
        number, firsts, items = self._phrases[said.at].value, self._model.paired, self._model.items
        item = next(
            (item for item in (self._owners.named_item(said.at), *self._owners.asked) if item in firsts), firsts[0]
        )
        parts = [Given(item, number.value), Given(items[item.over], number.second)]
        self._given, self._given_at = parts, said.at
        before = self._owners.beside(said.at, -1, ROUGHLY)[1]
        if said.denied or number.bound or before in ("near", "future") or self._is_aim(item, said):
            return
        doubt = doubts.HEDGED if said.unknown else self._doubt(item, said, clause)
        doubt = doubt or ("" if all(part.item.admits(part.value) for part in parts) else doubts.MISHEARD)
        if number.third is not None:
            doubt = doubt or doubts.WHICH
            following = self._asked_after(item.over)
            parts = parts + [Given(third, number.third) for third in following if third.admits(number.third)]
        yield from (Statement(part.item.name, part.value, said.at, clause, doubt) for part in parts)

    def _asked_after(self, name: str) -> list[Item]:
        """The item that the plan asks for next, leaving aside triggered tasks, if it takes a number."""
        tasks = (task for task in self._model.plan.tasks.values() if isinstance(task, Enquiry) and not task.trigger)
        order = [self._model.items[asked] for task in tasks for asked in task.asked]
        return [after for one, after in pairwise(order) if one.name == name and after.is_numeric][:1]

    @cached_property
    def _circumstances(self) -> Circumstances:
        wording = " ".join(f"{item.question} {self._model.label(item.name)}" for item in self._owners.asked[:1])
        return Circumstances(self._phrases, self._words, tokenize(wording))

    def _ought(self, said: Said) -> bool:
        """Whether it follows "it should be", with nothing before that to show that it corrects."""
        at = self._owners.beside(said.at, -1, ROUGHLY)[0]
        if at < 0 or self._phrases[at].value != "ought" or self._expectation.move is Move.REVIEW:
            return False
        return _OBJECTING.isdisjoint(phrase.kind for phrase in self._phrases[:at])

    def _is_aim(self, item: Item, said: Said) -> bool:
        """What a measurement should be is not what it is, unless it may replace one that was just said back."""
        if item.name not in self._measures or self._expectation.move is not Move.ASK:
            return False
        return self._ought(said) and all(claim.about != item.name for claim in self._owners.echoed)

    def _doubt(self, item: Item, said: Said, clause: Clause) -> str:
        """Unlike a finding, a measurement that was made yesterday says nothing of today's."""
        doubt = clause.unsure_fragments.get(said.fragment, "") or clause.inherited_doubt
        if doubt or not item.is_numeric or len(self._phrases) == 1:
            return doubt
        if self._ought(said):
            return doubts.HEDGED
        if item.name not in self._measures:
            leading = takewhile(lambda at: self._phrases[at].kind not in _PARTING, range(said.at - 1, -1, -1))
            return doubts.SKIPPED if any(self._phrases[at].kind == "skipped" for at in leading) else ""
        return self._circumstances.doubt

    def held_number(self, held: float, clause: Clause) -> Iterator[Statement]:
        """The number that was given before, now that its unit has been."""
        units = {phrase.value for phrase in self._phrases if phrase.kind == "unit"}
        value = self._vocabulary.in_unit_of(self._owners.asked[0], held, units.pop()) if len(units) == 1 else None
        if value is not None and not (clause.negative or clause.inert):
            yield Statement(self._owners.asked[0].name, value, clause.at, clause, clause.doubt)

    def _stands_out(self, said: Said) -> bool:
        value = self._phrases[said.at].value.value
        before = self._owners.beside(said.at, -1)[1]
        return (
            isinstance(value, int | float) and LARGEST_COUNT < value < EARLIEST_YEAR and before not in ("in", "future")
        )
