"""The numbers, yes/no details and choices that a predication gives to a thing."""

from itertools import takewhile

from ontovox.doubts import Doubt
from ontovox.language.bind.members.binder import MemberBinder
from ontovox.language.bind.members.predications import Predication
from ontovox.language.bind.members.slots import Slot
from ontovox.language.utterance import BREAKS, HEADS, NUMBER, THING, Mention, Role
from ontovox.plan.items import Item, ItemType

_BEFORE_NUMBER = frozenset({"filler", "hedge", "think", "verb", "colon", "not", "each", "it_is", "in"})
_VALUES = (Role.VALUE, Role.AGE, Role.COUNT)


class Details:
    def __init__(self, binder: MemberBinder, likely: list[Item | None]) -> None:
        """`likely` are the items that a bare number may be for, the likeliest first."""
        self._binder, self._reply, self._slots, self._likely = binder, binder.reply, binder.slots, likely

    def of(self, predication: Predication) -> list[Slot]:
        found = []
        for mention in predication.mentions:
            if slot := self._number(mention) if mention.kind == NUMBER else self._detail(predication, mention):
                self._binder.use(mention)
                found.append(slot)
        is_shared = any(self.is_yardstick(each) and each.link == "with" for each in predication.subjects)
        return [] if is_shared or predication.has("total") or predication.has("done", "else") else self._gathered(found)

    def _gathered(self, slots: list[Slot]) -> list[Slot]:
        """The values of a multiple choice are one slot."""
        for part in self._slots.item.members.values():
            own = [slot for slot in slots if slot.item == part.name and slot.value]
            if own and part.type is ItemType.MULTIPLE:
                whole = own[0]._replace(value=part.selection(slot.value for slot in own))
                slots = [*(slot for slot in slots if slot not in own), whole]
        return slots

    def is_elsewhere(self, predication: Predication) -> bool:
        """Whether it is about another of the plan's items, or about the speaker: "I weigh 80 kg"."""
        binder, clause = self._binder, predication.clause
        terms = [each for each in predication.mentions if each.kind in HEADS | {"value", "item"}]
        if terms and not any(self._slots.of_term(each) or self._is_label(each) for each in terms):
            return True
        is_being = clause.verb in ("be", "was") and not predication.says("perfect")
        is_own = is_being or (predication.says("weighing") and not predication.has("it"))
        is_asked = binder.part is not None and "hearer" in binder.senses.traits(binder.part)
        return clause.subject in ("first", "second") and is_own and not is_asked

    def _is_label(self, mention: Mention) -> bool:
        return mention.kind == "item" and mention.value.startswith(f"{self._binder.item.name}.")

    def is_yardstick(self, subject: Mention) -> bool:
        """The bed of "50 with the bed", "50 without the bed" and "heavier than the bed"."""
        link = self._reply.near(subject, -1, {"filler"})
        follows_number = link.kind in ("with", "deny") and self._reply.near(link, -1).kind == NUMBER
        return subject.value.determiner == "the" and (link.kind == "than" or follows_number)

    def _detail(self, predication: Predication, mention: Mention) -> Slot | None:
        """The "one" of "I have one for the TV" is what was asked about."""
        binder, is_known = self._binder, mention.polarity is not None and not predication.clause.unknown
        if labelled := self._slots.named_by(mention):
            binder.use(mention)
            return None if is_known or predication.has(NUMBER) else Slot(labelled[0].name, None)
        if mention.kind == "one" and binder.polar and self._reply.near(mention, -1).value == "have":
            return Slot(binder.polar.name, mention.polarity)
        slot = self._slots.of_term(mention) if mention.kind in HEADS | {"value", "quality"} else None
        if slot is None or slot.is_kind:
            return None
        binder.use(mention)
        if isinstance(slot.value, str) and self._is_under_a_denial(predication, mention):
            return None
        if predication.clause.unknown and isinstance(slot.value, str) and self._stands_apart(mention):
            binder.doubts.add(Doubt.HEDGED)
            return slot
        if not is_known or isinstance(slot.value, bool):
            return slot._replace(value=slot.value == mention.polarity if is_known else None)
        return slot if mention.polarity else None

    def _is_under_a_denial(self, predication: Predication, value: Mention) -> bool:
        """ "I don't take it every day"."""
        before = takewhile(
            lambda each: each.kind not in BREAKS, reversed(predication.mentions[: predication.mentions.index(value)])
        )
        return not predication.clause.unknown and any(each[:2] == ("not", "verb") for each in before)

    def _stands_apart(self, value: Mention) -> bool:
        """ "No idea how much, twice a day"."""
        return self._reply.near(value, -1).kind == "comma" and self._reply.near(value, 1).kind in ("", "stop")

    def _number(self, mention: Mention) -> Slot | None:
        """A number in a unit that no item has, such as the size of a screen, is harmless."""
        reply, number = self._reply, mention.value
        before, after = reply.near(mention, -1, _BEFORE_NUMBER), reply.near(mention, 1, ())
        is_another = before.kind == THING and before.value.determiner == "another"
        is_value = number.role in _VALUES or (number.role is Role.DIFFERENCE and is_another)
        if self._is_old(mention) or (number.role is not Role.DIFFERENCE and (number.unit or number.role is Role.AGE)):
            self._binder.use(mention)
        among = self._slots.named_by(before)
        if among is None and after.kind == "item" and reply.near(after, 1).kind != NUMBER:
            among = self._slots.named_by(after)
        # "2 tablets", or a number for an item of another list.
        is_stray = (before.kind == "item" and among is None) or (after.kind == "value" and not number.unit)
        if not is_value or is_stray or self._is_old(mention):
            return None
        slot, doubt = self._slots.of_number(number, self._slots.numbers if among is None else among, self._likely)
        self._binder.doubts.add(doubt)
        return slot

    def _is_old(self, number: Mention) -> bool:
        """The 500 of "not 500", and of "change 500 to 600"."""
        link = self._reply.near(number, 1, ())
        is_changed = self._reply.has("fix", "change") and link.kind == "in" and self._reply.near(link, 1).kind == NUMBER
        return is_changed or not number.polarity

    def elided(self, predication: Predication, subject: Mention, earlier: list[Slot], corrects: bool) -> list[Slot]:
        """What goes without saying in "yes for the TV but not the laptop", "neither" and "so is the cat"."""
        binder, nominal, clause = self._binder, subject.value, predication.clause
        if predication.kinds & {"remove", "off"} or nominal.determiner in ("a", "another"):
            return []
        if predication.has("likewise"):
            return earlier
        if binder.part and subject.polarity is None:
            return [Slot(binder.part.name, None)]
        is_short = bool(clause.verb) and clause.subject == THING
        is_affirmed = bool(subject.polarity) and nominal.every not in ("neither", "none")
        truths = [slot for slot in earlier if isinstance(slot.value, bool)]
        if truths and is_affirmed and not is_short:
            return truths[-1:] if subject.link == "in" or nominal.every else []
        return self._as_answer(subject, truths[-1:], is_affirmed, is_short, corrects)

    def _as_answer(
        self, subject: Mention, earlier: list[Slot], value: bool, is_short: bool, corrects: bool
    ) -> list[Slot]:
        polar, is_plain = self._binder.polar, is_short or bool(subject.value.every)
        if earlier:
            return [earlier[0]._replace(value=value)]
        if not polar or corrects or (value and not is_plain):
            return []
        self._binder.doubt_if(not is_plain, Doubt.SCOPE)
        return [Slot(polar.name, value)]
