"""Turns a reply's remarks into changes to the members."""

from dataclasses import dataclass, field

from ontovox.language import doubts
from ontovox.language.members.entries import Entries
from ontovox.language.members.frame import Told
from ontovox.language.members.lists.remarks import Remark, Remarks
from ontovox.language.members.lists.roll import Roll
from ontovox.meaning import Answer, MemberUpdate
from ontovox.plan.items import Item, ItemType


@dataclass
class Changes:
    roll: Roll
    remarks: Remarks
    entries: Entries
    part: Item | None
    """The member's item that was asked for."""
    inviting: bool
    checking: bool
    objects: bool
    aside: bool
    _last: list[MemberUpdate] = field(default_factory=list)
    """Whom the remark before was about."""
    _run: list[MemberUpdate] = field(default_factory=list)
    """The members of a list that is still going on, none of which has had a detail."""
    _said: list[Told] = field(default_factory=list)
    _spent: Remark | None = None

    @property
    def corrects(self) -> bool:
        return self.checking or self.objects or self.remarks.corrects

    @property
    def _polar(self) -> bool:
        return bool(self.part and self.part.type is ItemType.FINDING)

    def make(self, answer: Answer | None, latest: int | None) -> None:
        """`latest` is the member that was last given a number."""
        opening, *rest = self.remarks.all
        if opening.told and not self.aside:
            self._describe(self._unmentioned(opening, latest), opening)
        elif self.part and self._polar and answer in (Answer.YES, Answer.NO) and not self.objects:
            self._said = [Told(self.part.name, answer is Answer.YES)]
        for remark, following in zip(rest, [*rest[1:], None], strict=False):
            if remark is not self._spent and not self._is_only_a_noun(remark):
                self._fill_in(remark)
                if not self._renames(remark, following):
                    self._take(remark)
        if self.remarks.disowns:
            self._only_take_back()
        adds = any(sketch.is_new for sketch in self.roll.sketches) and not self.remarks.adds
        self.roll.unsure(self.objects and adds, doubts.CORRECTED)
        if self.part:
            self._answer(self.part, answer)

    def _only_take_back(self) -> None:
        """What is disowned becomes unknown if it was recorded, and is otherwise still to be asked."""
        for sketch in self.roll.sketches:
            told, sketch.values = sketch.values, {}
            sketch.values = {n: v for n, v in told.items() if v is not None or self.roll.value(sketch, n) is not None}
        self.roll.unsure(True, doubts.CORRECTED)

    def _answer(self, part: Item, answer: Answer | None) -> None:
        """A bare yes, no or "don't know" to the question about a member."""
        opening, *rest = self.remarks.all
        answer = Answer.UNKNOWN if opening.unknown and not (answer or opening.told) else answer
        changed = any(s.values or s.withdrawn or s.is_new for s in self.roll.sketches)
        if answer is None or (self.objects and changed) or (answer is not Answer.UNKNOWN and not self._polar):
            return
        if answer is Answer.YES and opening.denied:
            return
        everyone = [remark for remark in rest[:1] if remark.each and not remark.told]
        self.roll.unsure(self.objects and rest and not everyone)
        value = None if answer is Answer.UNKNOWN else answer is Answer.YES
        for sketch in (everyone and self.roll.existing(everyone[0], False)) or self.roll.focus:
            self.roll.unsure(sketch.values.setdefault(part.name, value) != value, doubts.CONFLICT)

    def answer_to_more(self, answer: Answer | None) -> Answer | None:
        """The answer to "any others?" in a reply that changes no member."""
        opening, *rest = self.remarks.all
        if rest and all(map(self._is_only_a_noun, rest)):
            return Answer.NO if rest[0].denied else answer or Answer.YES
        if self.remarks.limits and not opening.told:
            return Answer.NO if rest else answer
        return None if opening.told or (rest and (answer is not Answer.NO or self.objects)) else answer

    @staticmethod
    def _is_only_a_noun(remark: Remark) -> bool:
        """ "No other pets" and "I have some pets" point at nothing."""
        mention = remark.mention
        assert mention
        pointed = mention.kind or mention.count or mention.definite or mention.every or mention.rank is not None
        general = mention.plural or (remark.denied and not mention.other)
        return not (pointed or remark.told or remark.removed) and general

    def _unmentioned(self, remark: Remark, latest: int | None) -> list[MemberUpdate]:
        """Whom a detail is about when the reply does not say."""
        roll, numeric = self.roll, self.entries.item.members[remark.told[0].item].is_numeric
        fixes = self.objects or remark.fixes
        if fixes and numeric and latest is not None and remark.told[0].value is not None:
            roll.unsure(not self.checking or len(roll.sketches) > 1, doubts.CORRECTED)
            return roll.sketches[latest : latest + 1]
        roll.unsure(self.objects and numeric, doubts.CORRECTED)
        if self.inviting and not fixes and not self.entries.key:
            roll.sketches.append(MemberUpdate(is_new=True))
            return roll.sketches[-1:]
        lacking = [sketch for sketch in roll.sketches if roll.value(sketch, remark.told[0].item) is None]
        if len(lacking) == len(remark.told) > 1 and len({told.item for told in remark.told}) == 1:
            roll.unsure(True)
            return lacking
        if remark.each and len(alike := roll.of_kind(None)) > 1:
            alike = roll.of_kind(roll.value(roll.focus[0], self.entries.something.item)) if roll.focus else alike
            return alike if len(alike) > 1 else roll.of_kind(None)
        roll.unsure((not self.part or self.remarks.of_several) and len(roll.sketches) > 1)
        return roll.focus or roll.sketches[-1:]

    def _fill_in(self, remark: Remark) -> None:
        """ "Yes for the TV but not the laptop", "I have a receipt for the TV and the ring"."""
        mention, before = remark.mention, [told for told in self._said if isinstance(told.value, bool)]
        assert mention
        if remark.told or remark.removed or mention.indefinite or mention.another:
            return
        if remark.alike:
            remark.told = self._said or [
                Told(self.part.name, value)
                for sketch in self.roll.focus
                if self.part and (value := self.roll.value(sketch, self.part.name)) is not None
            ]
        elif before and (remark.denied or remark.answer is not None or (remark.joined and mention.definite)):
            value = not remark.denied and (before[-1].value if remark.answer is None else remark.answer)
            remark.told, remark.denied = [before[-1]._replace(value=value)], False
        elif self.part and self._polar and (remark.answer is not None or mention.every in ("neither", "none")):
            remark.told, remark.denied = [Told(self.part.name, bool(remark.answer))], False
        elif self.part and remark.unknown:
            remark.told = [Told(self.part.name, None)]
        elif self.part and self._polar and remark.denied and mention.definite and not self.remarks.corrects:
            self.roll.unsure(True, doubts.SCOPE)
            remark.told, remark.denied = [Told(self.part.name, False)], False

    def _renames(self, remark: Remark, following: Remark | None) -> bool:
        """ "It was a phone, not a laptop" keeps what was said of the member, and changes its kind."""
        roll, mention, key = self.roll, remark.mention, self.entries.something.item
        assert mention
        if not mention.kind or remark.denied or remark.removed or mention.another or self.remarks.adds:
            return False
        is_there = not mention.indefinite and roll.of_kind(mention.kind)
        if (mention.count or 1) > 1 or mention.plural or is_there:
            return False
        in_reply, old = bool(self._last), self._last
        if following and following.denied and not following.told and following.mention:
            old = roll.existing(following, True) or []
        elif in_reply:
            gone = old[0].withdrawn and not remark.joined
            old = old if remark.equated or remark.fixes or gone else []
        elif remark.fixes or self.objects or (remark.equated and self.part):
            is_meant = not self.inviting or remark.equated or self.remarks.replaces
            old = roll.focus if is_meant and (mention.indefinite or not remark.told) else []
        if len(old) != 1:
            return False
        roll.unsure(
            old[0].position is not None and roll.value(old[0], key) not in (None, mention.kind), doubts.CORRECTED
        )
        old[0].withdrawn, old[0].values[key] = False, mention.kind
        self._describe(old, remark)
        self._spent = following if following and following.denied and not following.told else None
        return True

    def _take(self, remark: Remark) -> None:
        if not (remark.removed or remark.denied):
            corrects = self.corrects or ((self.remarks.limits or remark.equated) and self.roll.is_counted(remark))
            self._describe(self.roll.find(remark, corrects and not self.remarks.adds), remark)
            return
        self._last = self.roll.existing(remark, True) or []
        for sketch in self._last:
            sketch.withdrawn = True

    def _describe(self, members: list[MemberUpdate], remark: Remark) -> None:
        is_new = all(sketch is not earlier for sketch in members for earlier in self._run)
        run = [*self._run, *members] if remark.joined and is_new else members
        for name in dict.fromkeys(told.item for told in remark.told):
            values = [told.value for told in remark.told if told.item == name]
            numeric = self.entries.item.members[name].is_numeric and values[0] is not None
            sharing = members if len(values) == len(members) and not remark.each else run
            if len(values) > 1 and len(values) == len(sharing):
                kinds = {self.roll.value(sketch, self.entries.something.item) for sketch in sharing}
                self.roll.unsure(len(kinds) > 1 and not self.remarks.in_order)
            elif len(values) > 1 and len(set(map(repr, values))) > 1:
                self.roll.unsure(True, doubts.CONFLICT)
                continue
            elif numeric and len(members) > 1 and not remark.each:
                # "Two laptops worth 900" may give the total.
                continue
            else:
                self.roll.unsure(numeric and len(run) > len(members) and not remark.each)
                sharing = run if remark.each else members
                values = values[:1] * len(sharing)
            for sketch, value in zip(sharing, values, strict=True):
                self.roll.unsure(sketch.values.get(name, value) != value and not remark.fixes, doubts.CONFLICT)
                sketch.values[name] = value
        self.roll.unsure(remark.told and not members)
        self.roll.unsure(remark.unknown and not remark.told, doubts.HEDGED)
        self._last, self._said, self._run = members, remark.told, [] if remark.told else run
        self.roll.group = run if len(run) > 1 else self.roll.group
