"""What a predication says of a relative: what they have had, that they have not, or something else."""

from dataclasses import dataclass, field

from ontovox.doubts import Doubt
from ontovox.language.bind.members import wordings
from ontovox.language.bind.members.binder import HARMLESS, MemberBinder
from ontovox.language.bind.members.predications import Predication
from ontovox.language.bind.members.slots import Slot
from ontovox.language.utterance import HEADS, LARGEST_COUNT, NUMBER, PEOPLE, SIDED, Mention, Role
from ontovox.meaning import Move

_FEW = 6
_PUNCTUATION = frozenset({"stop", "comma"})
_TERMS = HEADS | {"quality", "place", "value"}
_AROUND_A_NAME = HARMLESS | SIDED | {PEOPLE}
_AROUND_HAVING = _AROUND_A_NAME | {"hedge", "think", "same", "both", "one", "pronoun", "so", "seen", "of_them", "past"}
_AROUND_HAVING |= {NUMBER, "uncounted", "or", "not", "first_one", "next_one", "another"}


@dataclass(slots=True)
class Description:
    """All that one predication says, before it is known of whom."""

    slots: list[Slot] = field(default_factory=list)
    """The kinds that were had or denied, with their numbers and details."""
    is_plain: bool = True
    """Whether each kind and age has a wording that can mean nothing else."""
    is_other_matter: bool = False
    """Whether it speaks of something that is no entry, or in words that were not understood."""
    says_more: bool = False
    """Whether it does more than name somebody: "my mum is fine", "she died", but not "you missed my aunt"."""
    refers_back: bool = False
    """Whether it says, without naming it, that somebody has had an entry: "she had it", "my aunt too"."""
    cancels: bool = False
    """Whether it says that what was told of was no entry after all."""

    @property
    def kinds(self) -> list[Slot]:
        return [slot for slot in self.slots if slot.is_kind]


class Describer:
    def __init__(self, binder: MemberBinder) -> None:
        self._binder, self._reply, self._slots = binder, binder.reply, binder.slots
        self._later_events = wordings.in_later_events(binder.reply)
        self._sides: set[str] = set()
        self._was_had = False
        """Whether whoever is being spoken of was said outright to have had the last kind."""

    def describe(self, predication: Predication) -> Description:
        description, binder = Description(), self._binder
        if predication.kinds <= _PUNCTUATION:
            return description
        description.refers_back = predication.refers_back
        self._was_had &= not predication.subjects
        for mention in (each for each in predication.mentions if each.at not in binder.used):
            if mention.kind in HEADS and self._is_of_family(predication, mention):
                description.is_other_matter = True
            elif mention.kind in _TERMS:
                self._term(mention, description)
            elif mention.kind == NUMBER:
                self._number(predication, mention, description)
            elif mention.kind in ("past", "describing") and self._is_harmless(mention):
                binder.use(mention)
            elif mention.kind in ("skipped", "normal", "absent", "word", "past", "trouble"):
                description.is_other_matter |= "carrying" not in mention.classes
            elif mention.kind == "something":
                description.is_other_matter |= not binder.part
        self._both_or_one(predication, description)
        self._leave_unknown(predication, description)
        is_named = any(mention.kind in HEADS and mention.at in binder.used for mention in predication.mentions)
        if description.is_other_matter and not is_named:
            description.slots = [slot for slot in description.slots if not slot.bare]
        description.says_more = not description.kinds and self._says_more(predication, description)
        return description

    def _is_of_family(self, predication: Predication, term: Mention) -> bool:
        """She has no gout in "my mum had asthma, and gout runs in the family"."""
        is_after_name = any(subject.at < term.at for subject in predication.subjects)
        return is_after_name and predication.is_of_family and self._reply.fits(term, wordings.IN_THE_FAMILY)

    def _says_more(self, predication: Predication, description: Description) -> bool:
        kinds = [mention.kind for mention in predication.mentions]
        after = kinds[kinds.index(PEOPLE) + 1 :] if PEOPLE in kinds else kinds
        if "death" in after or predication.clause.unknown:
            return True
        is_dated = any(not slot.denied for slot in description.slots)
        has_had = is_dated or (predication.refers_back and not self._binder.objects)
        plain = _AROUND_HAVING if has_had else _AROUND_A_NAME
        if description.is_other_matter and not _AROUND_A_NAME.issuperset(after):
            return True
        if "verb" in after and not plain.issuperset(after):
            return True
        named = (each for each in predication.mentions if each.kind in (PEOPLE, "who", "who_is", "pronoun"))
        return any(self._reply.fits(each, wordings.DESCRIBED) for each in named)

    def _is_harmless(self, mention: Mention) -> bool:
        """ "When she was", and a word that describes a kind or a place."""
        is_attributive = mention.kind == "describing" and self._reply.fits(mention, wordings.DESCRIBES)
        return is_attributive or "plain_past" in mention.classes

    def _leave_unknown(self, predication: Predication, description: Description) -> None:
        """ "I don't know her age", "that's when she died". Asked if it was both, "which" is of the two."""
        binder = self._binder
        label = next(filter(self._slots.named_by, predication.mentions), None) if predication.clause.unknown else None
        if label and not (binder.polar and label.value == "kind"):
            parts = self._slots.named_by(label) or ()
            description.slots += [Slot(part.name, None) for part in parts if not binder.asks_for(part.name)]
        elif predication.has("death") and {"it_is", "so"} <= self._reply.kinds and not self._reply.has(NUMBER):
            description.slots += [Slot(part.name, None, denied=True) for part in self._slots.numbers]

    def _term(self, mention: Mention, description: Description) -> None:
        slot = self._slots.of_term(mention)
        if slot is None:
            self._other_matter(mention, description)
        elif not slot.is_kind:
            self._detail(mention, slot, description)
        elif mention.at not in self._later_events:
            self._kind(mention, slot, description)

    def _other_matter(self, mention: Mention, description: Description) -> None:
        """A word such as "harmless" takes back the kind before it. A test's result does not take back what was had."""
        description.is_other_matter = True
        if mention.kind in HEADS | {"quality"} and mention.polarity and self._slots.cancels(mention):
            if self._was_had and "outcome" in mention.classes:
                self._binder.doubts.add(Doubt.CONFLICT)
            elif description.kinds:
                del description.slots[description.slots.index(description.kinds[-1]) :]
            else:
                description.cancels = True

    def _kind(self, mention: Mention, slot: Slot, description: Description) -> None:
        binder, reply, earlier = self._binder, self._reply, description.kinds[-1:]
        is_place = mention.kind == "place"
        if (description.cancels and not earlier) or (is_place and reply.fits(mention, wordings.ONLY_A_PLACE)):
            description.is_other_matter = True
            return
        binder.use(mention)
        if is_place and earlier and earlier[0].value and reply.fits(mention, wordings.SITE):
            return
        if slot.name:
            slot = self._slots.as_said(slot, mention, self._quote(mention), self._link_to(mention))
        slot = self._by_place(mention, slot) if is_place else self._by_name(mention, slot, description)
        description.slots.append(slot._replace(denied=not mention.polarity, fragment=mention.fragment))
        description.is_plain &= not mention.polarity or reply.fits(mention, wordings.PLAIN_KIND)
        has_outcome = any("outcome" in each.classes for each in reply.mentions)
        self._was_had = has_outcome and bool(mention.polarity) and reply.fits(mention, wordings.HAD_OUTRIGHT)

    def _link_to(self, place: Mention) -> str:
        """The "of the" of "disease of the gums"."""
        if not self._reply.fits(place, wordings.OF_PLACE):
            return ""
        article = self._reply.near(place, -1, ())
        return self._quote(self._reply.near(article, -1, ()), article)

    def _by_name(self, mention: Mention, slot: Slot, description: Description) -> Slot:
        before, earlier = self._reply.near(mention, -1, ()), description.kinds[-1:]
        self._binder.doubt_if(mention.kind == "akin", Doubt.INFERRED)
        if before.kind == "place" and earlier and slot.value not in (None, earlier[0].value):
            # The place before a thing of a kind of its own is only where it was.
            description.slots.remove(earlier[0])
            description.is_plain = False
        if slot.value or slot.source or not (words := self._unlisted_name(mention)):
            return slot
        self._binder.use(*words)
        self._binder.doubts.add(Doubt.SKIPPED)
        return self._slots.unlisted(slot, self._quote(*words))

    def _unlisted_name(self, head: Mention) -> list[Mention]:
        """The general word, with the unknown ones that say which kind it is: "gum disease", "disease of the gums"."""
        reply, words = self._reply, [head]
        while (before := reply.near(words[0], -1, ())).kind == "skipped" and "having" not in before.classes:
            words.insert(0, before)
        if not words[1:] and reply.fits(head, wordings.OF_UNKNOWN_PLACE):
            while (after := reply.near(words[-1], 1, ())).kind == "skipped" or len(words) < 3:
                words.append(after)
        return words if words[1:] else []

    def _quote(self, *mentions: Mention) -> str:
        return " ".join(self._binder.quote(self._reply.utterance.phrases[each.at]) for each in mentions)

    def _by_place(self, mention: Mention, slot: Slot) -> Slot:
        reply = self._reply
        self._binder.doubt_if(reply.kinds & HEADS and reply.fits(mention, wordings.BEGAN_IN), Doubt.CONFLICT)
        return slot._replace(bare=reply.near(mention, 1, {"in", "aged"}).kind != NUMBER)

    def _detail(self, mention: Mention, slot: Slot, description: Description) -> None:
        """A detail that names a place, as "in both wrists" does, gives the kind as well."""
        binder, terms = self._binder, self._binder.senses.composer
        binder.use(mention)
        concept = binder.model.member_concepts.get(f"{self._slots.item.path}.{slot.item}")
        beside = [self._slots.of_term(self._reply.near(mention, step)) for step in (-1, 1)]
        if binder.asks_for(slot.item):
            # A denial in the words of the question is of the detail, and not of the thing that has it.
            description.slots = [each for each in description.slots if not each.denied]
        elif concept and mention.polarity and not any(each and each.value and each.is_kind for each in beside):
            kinds = filter(None, map(self._slots.kind_in, terms.own(concept) & terms.places))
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
        description.is_plain &= is_denied or self._is_plain_age(mention)
        if slot and (not is_denied or binder.objects or binder.expectation.move is Move.CONFIRM):
            description.slots.append(slot._replace(fragment=mention.fragment, denied=is_denied))
        if slot or is_denied:
            binder.use(mention)

    def _is_plain_age(self, mention: Mention) -> bool:
        """A small number by itself may be a grade or a count."""
        number, reply = mention.value, self._reply
        is_small = isinstance(number.value, int) and number.value <= LARGEST_COUNT and not number.unit
        if is_small and not self._binder.part and number.role is not Role.AGE and reply.fits(mention, wordings.UNLED):
            return False
        if reply.has("who", "first") and reply.fits(mention, wordings.WHEN_TOLD):
            return False
        return reply.fits(mention, wordings.PLAIN_AGE)

    def _may_be_value(self, mention: Mention) -> bool:
        """Not "stage 3", "for 15 years", "had three", "five years later", or the number of an item in a list."""
        number, reply = mention.value, self._reply
        if number.role not in (Role.VALUE, Role.AGE, Role.COUNT) or reply.fits(mention, wordings.NO_AGE):
            return False
        before, after = reply.near(mention, -1, {"filler"}), reply.near(mention, 1, ())
        is_led = before.kind in ("in", "aged", "verb", "past", "uncounted") or self._binder.part is not None
        is_spell = number.role is Role.VALUE and number.unit and (after.kind in ("filler", "so") or not is_led)
        is_few = isinstance(number.value, int) and number.value < _FEW and not number.unit
        return not is_spell and (is_led or not is_few or before.kind in HEADS | {"place"})

    def _both_or_one(self, predication: Predication, description: Description) -> None:
        """Yes for "both" and "then the other". No for "not both", and for "the left" or "one" if that was asked."""
        binder, paired = self._binder, self._slots.paired
        is_of_several = sum(2 if each.value.plural else 1 for each in predication.subjects) > 1
        if not paired or is_of_several or any(slot.item == paired for slot in description.slots):
            return
        is_asked = binder.asks_for(paired)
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
        if mention.kind == "describing" and mention.value:
            self._sides.add(mention.value)
            return len(self._sides) > 1
        if mention.at in self._binder.used:
            return False
        if mention[:2] in (("both", "both"), ("another", "")):
            following = ("place",) if mention.kind == "another" else ("", "stop", "comma", "side", "describing")
            return self._reply.near(mention, 1).kind in following
        if mention.kind == "next_one":
            return self._reply.near(mention, 1).kind != PEOPLE
        # Of nobody in particular, "on both sides" is of the family.
        is_of_somebody = self._binder.path or self._binder.is_aside or self._reply.kinds & {PEOPLE, "who"}
        return mention[:2] in (("lineage", "other"), ("lineage", "both")) and bool(is_of_somebody or self._binder.part)


def _says_one(mention: Mention) -> bool:
    return mention.kind == "one" or (mention.kind == "describing" and bool(mention.value))
