"""Reads what goes back on a recorded relative: "no, it was both", "yes, but I don't know her age"."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ontovox.language import doubts
from ontovox.language.chunks.nominals import PEOPLE
from ontovox.language.members.cast import Person
from ontovox.language.members.entries import Entries
from ontovox.language.members.frame import Told
from ontovox.language.members.outline import AGREEING, LINKING, REFUSING, Outline
from ontovox.language.members.reference import gender_of
from ontovox.language.phrases import phrase_at
from ontovox.language.utterance import NUMBER, Phrase
from ontovox.meaning import CollectionUpdate, Expectation, MemberUpdate, Move, Value
from ontovox.plan.items import Item, ItemType
from ontovox.plan.kinship import FEMALE, MALE, Kin
from ontovox.plan.members import SIDE, Member

_POINTING = LINKING | AGREEING | REFUSING | {PEOPLE, "but", "and", "or", "so", "if", "wh", "about", "hedge", "not"}
_POINTING |= {"unknown", "detail", "aged", "death", "onset", "tells", "request"}
_OF_TWO = frozenset({"both", "next_one", "another", "describing", "spread", "place", "side", NUMBER})


class Held(NamedTuple):
    """One entry of one recorded member."""

    position: int
    entry: Mapping[str, Value]


class Afterthoughts:
    def __init__(self, expectation: Expectation, entries: Entries, outline: Outline, asked: Item | None) -> None:
        self._members = expectation.members or []
        self._entries = entries
        self._outline = outline
        self._asked = asked
        self._path = expectation.path or ()
        self._checking = expectation.move in (Move.CONFIRM, Move.REVIEW)
        self._reviewing = expectation.move is Move.REVIEW
        self._amending = expectation.amending
        self._key = entries.something.item
        self.focus: int | None = int(self._path[0]) if self._path else getattr(self._members, "focus", None)
        if self._reviewing:
            self.focus = self._nearest_in_number()

    @property
    def renames(self) -> bool:
        """Whether a bare "no, my cousin" says who the person just spoken of is."""
        outline = self._outline
        if self.focus is None or not (outline.refuses or self._checking) or not outline.only_names:
            return False
        if self._reviewing and (self._amending or outline.has_preamble) and not outline.singles_out:
            return False
        return bool(self._kin(self.focus)) and all(p == self.focus for p in self._named_members())

    @property
    def restates(self) -> bool:
        """Whether it starts as "it was..." or "that's all, but it was..." does."""
        return any(phrase.kind in ("it", "it_is") for phrase in self._outline.rest[:3])

    def take_names(self, people: list[Person], news: CollectionUpdate) -> None:
        """At a read-back, somebody who is only named was left out, or else is the one to be changed."""
        outline = self._outline
        if not (self._reviewing and outline.ends_in_names) or (outline.agrees and "but" not in outline.kinds):
            return
        for person in people:
            if person.kin and person.sketch.position is None and not person.outsider:
                earlier = range(0 if person.sketch.is_new else len(self._members))
                recorded = [p for p in earlier if _fit(person.kin, self._kin(p))]
                news.members += [MemberUpdate(position=position) for position in recorded[-1:]]
                person.only_named = not recorded
            news.doubt = news.doubt or doubts.INFERRED

    def reassign(self, people: list[Person], news: CollectionUpdate) -> None:
        """After an objection, what is recorded of one member and now said of another may have been misplaced."""
        outline = self._outline
        if len(outline.named) != 1 or outline.adds or not (outline.objects or (self._reviewing and self.restates)):
            return
        for person in (person for person in people if person.kin and person.sketch.position is None):
            kinds = {part.values.get(self._key) for part in person.sketch.parts if not part.withdrawn} - {None}
            others = [p for p in range(len(self._members)) if not _fit(person.kin, self._kin(p))]
            holders = [p for p in others if any(held.entry.get(self._key) in kinds for held in self._held(p))]
            if not holders:
                continue
            news.doubt, holder = doubts.CORRECTED, self.focus if self.focus in holders else holders[-1]
            is_whole = len(others) == len(self._members) and len(list(self._held(holder))) == 1
            if outline.singles_out and is_whole and not person.outsider:
                person.sketch.position = holder

    def take_pointer(self, news: CollectionUpdate) -> bool:
        """Take a reply that gives no new value, but names a recorded detail as wrong, unknown or the opposite."""
        outline = self._outline
        tells_of_another = outline.agrees and not (self._checking or self._asked)
        if tells_of_another or outline.named[1:] or not (name := self._pointed_at()):
            return False
        if (self._asked and self._asked.name == name) or not (held := self._holder(name)):
            return False
        if self._amending and self._members[1:] and not (outline.named or self._genders):
            # It could be anybody's.
            news.passed_over = True
            return True
        if name == SIDE:
            news.members.append(MemberUpdate({SIDE: None}, position=held.position))
        elif "unknown" in outline.kinds:
            news.members.append(MemberUpdate(parts=[self._part(held, name, None)], position=held.position))
        elif self._entries.item.members[name].type is ItemType.FINDING:
            if held.entry[name] is outline.both_or_one:
                return False
            news.members.append(
                MemberUpdate(parts=[self._part(held, name, outline.both_or_one)], position=held.position)
            )
        elif outline.objects or self._checking:
            news.members.append(MemberUpdate(parts=[self._withdrawal(held, name)], position=held.position))
            news.corrects = True
            return True
        else:
            return False
        news.corrects, news.doubt = True, doubts.CORRECTED
        return True

    def withdraw(self, people: list[Person], disowned: list[Told]) -> None:
        """ "Not 45" and "she died at 45" take back a recorded 45, unless they give another number."""
        for sketch in (person.sketch for person in people if self._outline.objects or self._checking):
            for told in (told for told in disowned if all(told.item not in part.values for part in sketch.parts)):
                having = (held for held in self._held(sketch.position) if held.entry.get(told.item) == told.value)
                sketch.parts += [self._withdrawal(held, told.item) for held in having]

    def weigh(self, people: list[Person], news: CollectionUpdate) -> bool:
        """Whether the reply goes back on something recorded. If so, it is offered as a correction."""
        outline = self._outline
        instead = outline.objects or self._checking or self.restates
        if outline.adds and any(self._key in part.values for person in people for part in person.sketch.parts):
            # A correction would put the new entry in the place of the only one.
            news.doubt = news.doubt or (doubts.CORRECTED if news.corrects and outline.objects else "")
            news.corrects = instead = False
        if not any(self._goes_back(person, instead) for person in people):
            return False
        is_marked = news.corrects and not outline.agrees and (outline.named or not self._reviewing)
        news.doubt = news.doubt if is_marked else doubts.CORRECTED
        news.corrects |= instead
        return True

    def _goes_back(self, person: Person, instead: bool) -> bool:
        sketch, position = person.sketch, person.sketch.position
        if position is None and instead and not sketch.is_new and self.focus is not None:
            position = self.focus if _fit(person.kin, self._kin(self.focus)) else None
        if position is None:
            return False
        kin = self._kin(position)
        if person.outsider or (kin and person.kin and not _fit(person.kin, kin)):
            return True
        entries = [held.entry for held in self._held(position)]
        for part in sketch.parts if entries else ():
            kind = part.values.get(self._key)
            meant = [entry for entry in entries if kind is None or entry.get(self._key) in (kind, None)]
            if (part.withdrawn and meant) or (instead and not meant):
                return True
            if meant and not any(_agrees(entry, part) for entry in meant):
                return True
        return False

    def _pointed_at(self) -> str:
        outline, entries = self._outline, self._entries
        rest, kinds = outline.rest, outline.kinds
        if outline.both_or_one is not None and kinds <= _POINTING | _OF_TWO:
            has_more = any(phrase.kind == NUMBER and phrase.value.value != 1 for phrase in rest)
            parts = entries.item.members.values()
            return "" if has_more else next((part.name for part in parts if part.type is ItemType.FINDING), "")
        details = {phrase.value for phrase in rest if phrase.kind == "detail"}
        if self._asked and self._asked.type is ItemType.FINDING and "which" in outline.words:
            # It is which of the two that is not known.
            return ""
        # "That's when she died".
        if "aged" in kinds or {"death", "so"} <= kinds or {"unknown", "so"} <= kinds:
            details.add("number")
        if self._names_only_a_detail:
            details, kinds = details or {"kind"}, kinds - {"finding"}
        if len(details) != 1 or not kinds <= _POINTING:
            return ""
        names = {"kind": self._key, "side": SIDE * ("unknown" in kinds)}
        return names.get(details.pop(), entries.numbers[0].name if len(entries.numbers) == 1 else "")

    @property
    def _names_only_a_detail(self) -> bool:
        """Whether a finding comes only in the name of a detail: after "the kind of", or as what to change."""
        rest = self._outline.rest
        found = [at for at, phrase in enumerate(rest) if phrase.kind == "finding"]
        is_named = self._amending and self._outline.kinds <= {PEOPLE, "owner", "hedge", "the", "finding"}
        return bool(found) and all(
            self._entries.is_general(rest[at]) and (is_named or phrase_at(rest, at - 1).kind == "detail")
            for at in found
        )

    @property
    def _genders(self) -> set[str]:
        return {gender_of(phrase, self._outline.words) for phrase in self._outline.rest} & {FEMALE, MALE}

    def _holder(self, name: str) -> Held | None:
        """The entry most lately spoken of that has this detail, of somebody who fits the words."""
        outline, genders = self._outline, self._genders
        positions = self._named_members() if outline.named else list(range(len(self._members)))
        positions = positions if self._checking or outline.named else [p for p in positions if p == self.focus]
        for position in sorted(positions, key=lambda position: (position != self.focus, -position)):
            kin = self._kin(position)
            if kin and kin.sex and genders - {kin.sex}:
                continue
            for held in sorted(self._held(position), key=self._is_asked)[::-1]:
                if name in held.entry or (name == SIDE and kin and kin.has_side and kin[:3] != (1, "", 0)):
                    return held
        return None

    def _is_asked(self, held: Held) -> bool:
        path = self._path
        return len(path) > 2 and held.entry is self._members[int(path[0])][str(path[1])][path[2]]

    def _part(self, held: Held, name: str, value: Value) -> MemberUpdate:
        kind = held.entry.get(self._key)
        return MemberUpdate(({self._key: kind} if kind else {}) | {name: value})

    def _withdrawal(self, held: Held, name: str) -> MemberUpdate:
        return MemberUpdate(self._part(held, name, held.entry[name]).values, withdrawn=True)

    def _nearest_in_number(self) -> int | None:
        """A read-back tells of everybody, so a number most likely corrects the one that is closest to it."""
        said = [phrase.value.value for phrase in self._outline.rest if _is_plain_number(phrase)]
        gaps = {
            (abs(number - value), position)
            for position in range(len(self._members))
            for held in self._held(position)
            for part in self._entries.numbers
            if isinstance(value := held.entry.get(part.name), int | float)
            for number in said
        }
        return min(gaps)[1] if gaps else self.focus

    def _named_members(self) -> list[int]:
        kin = self._outline.named[0].route()[0]
        return [position for position in range(len(self._members)) if _fit(kin, self._kin(position))]

    def _kin(self, position: int) -> Kin | None:
        member = self._members[position]
        return member.kin if isinstance(member, Member) else None

    def _held(self, position: int | None) -> Iterator[Held]:
        if position is not None:
            yield from (Held(position, entry) for entry in self._members[position].get(self._entries.item.name) or ())


def _fit(one: Kin | None, other: Kin | None) -> bool:
    return bool(one and other and one.fits(other))


def _agrees(entry: Mapping[str, Value], part: MemberUpdate) -> bool:
    return all(entry.get(name) in (value, None) for name, value in part.values.items())


def _is_plain_number(phrase: Phrase) -> bool:
    return phrase.kind == NUMBER and isinstance(phrase.value.value, int | float)
