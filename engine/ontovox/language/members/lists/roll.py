"""Works out which members a reply's mentions are, among those recorded and those that it adds."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from ontovox.language import doubts
from ontovox.language.members.lists.mentions import Mention
from ontovox.language.members.lists.remarks import Remark
from ontovox.meaning import MemberUpdate, Value


class Roll:
    def __init__(self, key: str, recorded: Sequence[Mapping[str, Value]], focus: int | None, inviting: bool) -> None:
        """With `inviting`, the question was for more members, so a bare name is a new one."""
        self._key = key
        self._recorded = recorded
        self._inviting = inviting
        self.sketches = [MemberUpdate(position=position) for position in range(len(recorded))]
        self.focus = self.sketches[focus : focus + 1] if focus is not None else []
        self.group: list[MemberUpdate] = []
        """The last several members to be mentioned together."""
        self._picked: list[MemberUpdate] = []
        self.doubt = ""

    def value(self, sketch: MemberUpdate, name: str) -> Value:
        return sketch.values.get(name, None if sketch.position is None else self._recorded[sketch.position].get(name))

    def of_kind(self, kind: str | None) -> list[MemberUpdate]:
        return [s for s in self.sketches if not s.withdrawn and kind in (None, self.value(s, self._key))]

    def find(self, remark: Remark, corrects: bool) -> list[MemberUpdate]:
        """The members that a remark is about, with any new ones added."""
        mention = remark.mention
        assert mention
        pointed = mention.definite and not self.is_counted(remark)
        if mention.count and corrects and not (pointed or mention.another or remark.told):
            kind = mention.kind or (self.value(self.focus[0], self._key) if self.focus and mention.headless else None)
            found: list[MemberUpdate] | None = self._recount(replace(mention, kind=kind), mention.count)
        else:
            found = self.existing(remark, corrects)
        if found is None:
            count = mention.count or 1 + mention.plural
            self.unsure(mention.plural and not mention.count)
            found = [self._add(mention) for _ in range(count)]
            self._picked += found if mention.headless else []
        self.group = found if len(found) > 1 else self.group
        return found

    def is_counted(self, remark: Remark) -> bool:
        """Whether it gives a number for a kind of which several are recorded: "only one bed"."""
        mention = remark.mention
        if not (mention and mention.kind and mention.count) or mention.another or mention.rank is not None:
            return False
        return not remark.told and sum(sketch.position is not None for sketch in self.of_kind(mention.kind)) > 1

    def existing(self, remark: Remark, corrects: bool) -> list[MemberUpdate] | None:
        """None if the mention brings up a new member, and no members if it points at one that cannot be found."""
        mention = remark.mention
        assert mention
        alike, leaving = self.of_kind(mention.kind), remark.removed or remark.denied
        if mention.another and not leaving:
            return None
        if mention.rank is not None:
            return self._ranked(mention, mention.rank, alike)
        if mention.other or (mention.headless and mention.count == 1 and self._pool(mention) and not leaving):
            return self._next(mention, remark) if remark.told or mention.other else None
        if mention.headless and mention.every:
            return [] if remark.denied else self._every(mention)
        pointed = mention.definite or bool(mention.every) or leaving
        if not alike or (not pointed and self._is_new(remark, alike, corrects)):
            return [] if leaving or (mention.headless and pointed) else None
        if mention.count != 1 and (mention.plural or mention.every):
            return alike
        return self._one_of(alike, remark)

    def unsure(self, condition: object, reason: str = doubts.WHICH) -> None:
        self.doubt = self.doubt or (reason if condition else "")

    def _is_new(self, remark: Remark, alike: list[MemberUpdate], corrects: bool) -> bool:
        mention = remark.mention
        assert mention
        if not mention.kind and (mention.count or mention.indefinite) and not corrects:
            return True
        if all(sketch.position is None for sketch in alike):
            return not (remark.told and any(self._lacks(sketch, remark) for sketch in alike)) or mention.indefinite
        if mention.indefinite:
            self.unsure(not self._inviting or corrects)
            return True
        if not self._inviting or corrects or (remark.told and any(self._lacks(sketch, remark) for sketch in alike)):
            return False
        self.unsure(True)
        return True

    def _lacks(self, sketch: MemberUpdate, remark: Remark) -> bool:
        return all(self.value(sketch, told.item) is None for told in remark.told)

    def _add(self, mention: Mention) -> MemberUpdate:
        """A member that was only counted, or only said to exist, is the next to be named."""
        unnamed = [s for s in self.of_kind(None) if mention.kind and self.value(s, self._key) is None]
        unnamed = [s for s in unnamed if s.position is None or self._key not in self._recorded[s.position]]
        if not unnamed:
            self.sketches.append(MemberUpdate(is_new=True))
        sketch = (unnamed or self.sketches[-1:])[0]
        if kind := mention.kind or (mention.headless and self.group and self.value(self.group[0], self._key)):
            sketch.values[self._key] = kind
        return sketch

    def _recount(self, mention: Mention, count: int) -> list[MemberUpdate]:
        """ "Sorry, two laptops" says how many there are in all."""
        alike = self.of_kind(mention.kind)
        self.unsure(len(alike) != count, doubts.CORRECTED)
        for position, sketch in enumerate(alike):
            sketch.withdrawn = position >= count
        return alike[:count] + [self._add(mention) for _ in range(count - len(alike))]

    def _pool(self, mention: Mention) -> list[MemberUpdate]:
        """Those among which "one", "the other" or "both" chooses."""
        if mention.kind:
            return self.of_kind(mention.kind)
        akin = self.of_kind(self.value(self.focus[0], self._key)) if self.focus else []
        return self.group or (akin if len(akin) > 1 and not self._inviting else self.of_kind(None))

    def _ranked(self, mention: Mention, rank: int, alike: list[MemberUpdate]) -> list[MemberUpdate] | None:
        found, overall = self._pool(mention)[rank:][:1], alike[rank:][:1]
        self.unsure(found and not self.group and found[0] is not overall[0])
        self._picked += found or overall
        return found or overall or (None if mention.kind and rank == len(alike) else [])

    def _next(self, mention: Mention, remark: Remark) -> list[MemberUpdate] | None:
        pool = self._pool(mention)
        rest = [sketch for sketch in pool if all(sketch is not other for other in self._picked)]
        rest = [sketch for sketch in rest if self._lacks(sketch, remark)] or rest
        if mention.other and len(rest) > 1 and not self._picked:
            rest = [sketch for sketch in rest if all(sketch is not other for other in self.focus)]
        if self._inviting and (not rest or (mention.other and len(pool) == 1)):
            self.unsure(rest)
            return None
        found = rest if mention.plural else rest[:1]
        self.unsure(len({self.value(sketch, self._key) for sketch in rest}) > 1 or (mention.other and rest != found))
        self._picked += found
        return found

    def _every(self, mention: Mention) -> list[MemberUpdate]:
        everyone, pool = self.of_kind(None), self._pool(mention)
        if mention.every in ("both", "neither"):
            return pool if len(pool) == 2 else []
        self.unsure(len(pool) != len(everyone))
        return everyone

    def _one_of(self, alike: list[MemberUpdate], remark: Remark) -> list[MemberUpdate]:
        """Of several of one kind: the one that the details fit, or the one in mind."""
        if remark.removed:
            alike = [s for s in alike if all(self.value(s, told.item) == told.value for told in remark.told)]
        if len(alike) < 2:
            return alike
        in_mind = [sketch for sketch in alike if self.focus and sketch is self.focus[0]]
        self.unsure(not (in_mind and remark.told and self._lacks(in_mind[0], remark)))
        return in_mind or alike[-1:]
