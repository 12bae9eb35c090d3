"""What a predication says that a relative has had."""

from dataclasses import dataclass, field

from ontovox.language.bind.members.binder import MemberBinder
from ontovox.language.bind.members.frames import QUIET
from ontovox.language.bind.members.predications import Predication
from ontovox.language.bind.members.slots import Slot
from ontovox.language.bind.members.wordings import NO_AGE, PLAIN_AGE, PLAIN_KIND, in_later_events
from ontovox.language.doubts import Doubt
from ontovox.language.utterance import HEADS, NUMBER, Mention, Role
from ontovox.meaning import Move

_DESCRIBED = HEADS | {"place", "one", "side", NUMBER}
_OF_TWO = frozenset({"both", "next_one", "lineage", "another", "describing", "one"})
_FEW = 6
_ABOUT_A_PLACE = QUIET | {"describing", "both", "another"}


@dataclass(slots=True)
class Description:
    slots: list[Slot] = field(default_factory=list)
    is_other_matter: bool = False
    """Whether it speaks of something that is no entry, or in words that were not understood."""
    cancels: bool = False
    """Whether it says that what was told of was no entry after all."""
    is_plain: bool = True
    """Whether each kind and age in it has a wording that can mean nothing else."""

    @property
    def kinds(self) -> list[Slot]:
        return [slot for slot in self.slots if slot.is_kind]


class Describer:
    def __init__(self, binder: MemberBinder) -> None:
        self._binder, self._reply, self._slots = binder, binder.reply, binder.slots
        self._later_events = in_later_events(binder.reply)
        self._sides: set[str] = set()

    def describe(self, predication: Predication) -> Description:
        description, binder = Description(), self._binder
        for mention in (each for each in predication.mentions if each.at not in binder.used):
            if mention.kind in HEADS | {"quality", "place", "value"}:
                self._term(mention, description)
            elif mention.kind == NUMBER:
                self._number(predication, mention, description)
            elif mention.kind in ("past", "describing") and self._is_harmless(mention):
                binder.use(mention)
            elif mention.kind in ("skipped", "normal", "absent", "word", "past", "trouble"):
                description.is_other_matter |= "carrying" not in mention.classes
        self._both_or_one(predication, description)
        self._leave_unknown(predication, description)
        is_named = any(mention.kind in HEADS and mention.at in binder.used for mention in predication.mentions)
        if description.is_other_matter and not is_named:
            description.slots = [slot for slot in description.slots if not slot.bare]
        return description

    def _is_harmless(self, mention: Mention) -> bool:
        """ "When she was", and a word that describes a kind or a place."""
        following = self._reply.near(mention, 1, QUIET | {"describing"})
        return "plain_past" in mention.classes or (mention.kind == "describing" and following.kind in _DESCRIBED)

    def _leave_unknown(self, predication: Predication, description: Description) -> None:
        """ "I don't know her age", "that's when she died". Asked if it was both, "which" is of the two."""
        binder, clause = self._binder, predication.clause
        labels = [mention for mention in predication.mentions if self._slots.named_by(mention)]
        if clause.unknown and labels and not (binder.polar and labels[0].value == "kind"):
            description.slots += [
                Slot(part.name, None)
                for part in self._slots.named_by(labels[0]) or ()
                if part.name != getattr(binder.part, "name", "")
            ]
        elif predication.has("death") and {"it_is", "so"} <= self._reply.kinds and not self._reply.has(NUMBER):
            description.slots += [Slot(part.name, None, denied=True) for part in self._slots.numbers]

    def _term(self, mention: Mention, description: Description) -> None:
        binder, slot = self._binder, self._slots.of_term(mention)
        if slot is None and mention.kind in HEADS | {"quality"} and self._slots.cancels(mention):
            self._cancel(mention, description)
        elif slot is None:
            description.is_other_matter = True
        elif not slot.is_kind:
            self._detail(mention, slot, description)
        elif mention.at in self._later_events:
            return
        elif not (kind := self._kind(mention, slot, description)):
            description.is_other_matter |= mention.at not in binder.used
        else:
            binder.use(mention)
            description.is_plain &= not mention.polarity or self._reply.fits(mention, PLAIN_KIND)
            kind = self._slots.as_said(kind, binder.quote(self._reply.utterance.phrases[mention.at]))
            description.slots.append(kind._replace(denied=not mention.polarity, fragment=mention.fragment))

    def _cancel(self, mention: Mention, description: Description) -> None:
        description.is_other_matter = True
        if mention.polarity and description.kinds:
            del description.slots[description.slots.index(description.kinds[-1]) :]
        else:
            description.cancels = bool(mention.polarity)

    def _kind(self, mention: Mention, slot: Slot, description: Description) -> Slot | None:
        reply, earlier = self._reply, description.kinds[-1:]
        before = reply.near(mention, -1, ())
        self._binder.doubt_if(mention.kind == "akin", Doubt.INFERRED)
        if description.cancels and not earlier:
            return None
        if mention.kind != "place":
            if before.kind == "place" and earlier and slot.value not in (None, earlier[0].value):
                # The place before a thing of a kind of its own is only where it was.
                description.slots.remove(earlier[0])
                self._binder.doubts.add(Doubt.INFERRED)
            is_unlisted = (
                before.kind == "skipped" and "having" not in before.classes and not slot.value and self._slots.otherwise
            )
            return slot._replace(value=self._slots.otherwise) if is_unlisted else slot
        return self._by_place(mention, slot, earlier)

    def _by_place(self, mention: Mention, slot: Slot, earlier: list[Slot]) -> Slot | None:
        """A place by itself names a kind, except in "a wrist scan", "has a bad wrist" and "her wrist is"."""
        reply = self._reply
        after, link = reply.near(mention, 1), reply.near(mention, -1, _ABOUT_A_PLACE | {"one"})
        before = reply.near(mention, -1, {"filler"})
        is_owned = link.value in ("have", "had") and before is not link and "definite" not in before.classes
        is_beside = "quality" in (after.kind, reply.near(mention, -1).kind)
        if after.kind not in HEADS | {"and"} and (is_owned or is_beside or "present_be" in after.classes):
            return None
        is_site = link.kind == "in" and reply.near(link, -1).kind in HEADS and earlier and earlier[0].value
        began = link.kind == "in" and reply.near(link, -1).value == "onset"
        self._binder.doubt_if(began and any(each.kind in HEADS for each in reply.mentions), Doubt.CONFLICT)
        if is_site:
            self._binder.use(mention)
        is_dated = reply.near(mention, 1, {"in", "aged"}).kind == NUMBER
        return None if is_site else slot._replace(bare=not is_dated)

    def _detail(self, mention: Mention, slot: Slot, description: Description) -> None:
        """A detail that names a place, as "in both wrists" does, gives the kind as well."""
        binder, is_asked = self._binder, self._binder.part is not None and self._binder.part.name == slot.item
        binder.use(mention)
        if is_asked:
            # A denial in the words of the question is of the detail, and not of the thing that has it.
            description.slots = [each for each in description.slots if not each.denied]
        terms, concept = (
            binder.senses.composer,
            binder.model.member_concepts.get(f"{self._slots.item.path}.{slot.item}"),
        )
        beside = [self._slots.of_term(self._reply.near(mention, step)) for step in (-1, 1)]
        places = terms.own(concept) & terms.places if concept else ()
        if mention.polarity and not is_asked and not any(each and each.value and each.is_kind for each in beside):
            kinds = filter(None, map(self._slots.kind_in, places))
            description.slots += [kind._replace(bare=False, fragment=mention.fragment) for kind in kinds]
        value = None if mention.polarity is None else slot.value == mention.polarity
        description.slots.append(slot._replace(value=value, fragment=mention.fragment))

    def _number(self, predication: Predication, mention: Mention, description: Description) -> None:
        """Only a number that tells when something began is an entry's. Any other is denied of it."""
        binder = self._binder
        if not self._may_be_value(mention) or (binder.polar and predication.kinds & {"next_one", "another"}):
            # The age in "yes, the second at 50" is not that of the first.
            binder.doubt_if(mention.value.role is Role.DIFFERENCE, Doubt.SKIPPED)
            binder.use(mention)
            return
        slot, doubt = self._slots.of_number(mention.value, self._slots.numbers, [binder.part])
        is_denied = not mention.polarity or mention.at in self._later_events
        binder.doubt_if(not is_denied, doubt)
        description.is_plain &= is_denied or self._reply.fits(mention, PLAIN_AGE)
        if slot and (not is_denied or binder.objects or binder.expectation.move is Move.CONFIRM):
            description.slots.append(slot._replace(fragment=mention.fragment, denied=is_denied))
        if slot or is_denied:
            binder.use(mention)

    def _may_be_value(self, mention: Mention) -> bool:
        """Not "stage 3", "for 15 years", "had three", "five years later", or the number of an item in a list."""
        number, reply = mention.value, self._reply
        before, after = reply.near(mention, -1, {"filler"}), reply.near(mention, 1, ())
        if number.role not in (Role.VALUE, Role.AGE, Role.COUNT) or reply.fits(mention, NO_AGE):
            return False
        is_led = before.kind in ("in", "aged", "verb", "past", "uncounted") or self._binder.part is not None
        is_spell = number.role is Role.VALUE and number.unit and (after.kind in ("filler", "so") or not is_led)
        is_few = isinstance(number.value, int) and number.value < _FEW and not number.unit
        return not is_spell and (is_led or not is_few or before.kind in HEADS | {"place"})

    def _both_or_one(self, predication: Predication, description: Description) -> None:
        """Yes for "both" and "then the other". No for "not both", and for "the left" or "one" if that was asked."""
        binder, paired = self._binder, self._slots.paired
        is_asked = binder.part is not None and binder.part.name == paired
        is_of_one = paired and sum(2 if each.value.plural else 1 for each in predication.subjects) < 2
        if (
            not is_of_one
            or predication.kinds.isdisjoint(_OF_TWO)
            or any(slot.item == paired for slot in description.slots)
        ):
            return
        if both := next(filter(self._says_both, predication.mentions), None):
            binder.use(both)
            binder.doubt_if(both.kind != "both" and (not is_asked or description.cancels), Doubt.INFERRED)
            # "The other one was harmless".
            description.slots.append(Slot(paired, both.polarity and not description.cancels))
            description.cancels = False
        elif is_asked and not predication.clause.unknown and (one := list(filter(_says_one, predication.mentions))):
            binder.use(*one)
            description.slots.append(Slot(paired, False))

    def _says_both(self, mention: Mention) -> bool:
        following = self._reply.near(mention, 1).kind
        if mention.kind == "describing" and mention.value:
            self._sides.add(mention.value)
            return len(self._sides) > 1
        if mention.at in self._binder.used:
            return False
        if mention[:2] == ("both", "both"):
            return following in ("", "stop", "comma", "side", "describing")
        is_other = mention.kind == "next_one" or mention[:2] in (("lineage", "other"), ("lineage", "both"))
        return is_other or (mention.kind, following) == ("another", "place")


def _says_one(mention: Mention) -> bool:
    return mention.kind == "one" or (mention.kind == "describing" and bool(mention.value))
