"""Tells what the speaker has had themselves from what they only report, fear or say of their family."""

from itertools import takewhile

from ontovox.language.bind.members.binder import MemberBinder
from ontovox.language.bind.members.conditions import Description
from ontovox.language.bind.members.predications import Predication
from ontovox.language.bind.members.slots import Slot
from ontovox.language.utterance import HEADS, NUMBER, SIDED, Mention

_REPORTING = frozenset({"think", "tells", "unknown"})
_UNTOLD = _REPORTING | SIDED | {"there", "there_is", "death", "future"}
_HAVING = ("had", "have", "onset", "my", "speaker")


class Speaker:
    def __init__(self, binder: MemberBinder, has_list: bool) -> None:
        """`has_list` says whether the plan keeps a list of the speaker's own."""
        self._binder, self._reply, self._has_list = binder, binder.reply, has_list
        self.is_invited = has_list and binder.slots.covers(binder.expectation.concept)
        """Whether they were asked if they have had such a thing."""

    def is_subject(self, predication: Predication) -> bool:
        """Whether "I" is what it is about, and does not only report, as in "I think" and "I was told"."""
        lead = list(takewhile(lambda each: each.kind not in HEADS | {NUMBER, "place"}, predication.mentions))
        reports = any(each.kind in _REPORTING or "hearsay" in each.classes for each in lead)
        return any(map(self._is_speaker, lead)) and not reports

    def _is_speaker(self, mention: Mention) -> bool:
        if mention.kind in ("who", "who_is"):
            return "speaker" in mention.classes
        if mention.kind == "the":
            return mention.value == "my" and self._reply.near(mention, 1).kind in HEADS
        return mention.kind in ("pronoun", "uncounted") and mention.value == "speaker"

    def may_tell(self, predication: Predication) -> bool:
        return self._has_list and not (predication.clause.inert or self.is_of_family(predication))

    def is_of_family(self, predication: Predication) -> bool:
        return bool(predication.kinds & SIDED) or predication.is_of_family

    def has_had(self, predication: Predication, description: Description, is_in_mind: bool) -> bool:
        """Whether they had one of the kinds. A denial answers the question, unless they had told of it."""
        has = any(each.value in _HAVING or "having" in each.classes for each in predication.mentions)
        has |= bool(predication.kinds & {"who_is", "quality"}) and not predication.has("a")
        kinds = [kind for kind in description.kinds if not self._is_an_item(kind)]
        return bool(kinds) if is_in_mind else has and any(not kind.denied for kind in kinds)

    def _is_an_item(self, kind: Slot) -> bool:
        """Whether the plan asks for it by itself, and it is too general to be an entry's kind."""
        return bool(kind.source and not kind.value and self._binder.model.items_at(kind.source))

    def goes_unsaid(self, predication: Predication, slots: list[Slot]) -> bool:
        """With no relative in question, words that name nobody are the speaker's."""
        if not self.may_tell(predication) or predication.kinds & _UNTOLD or any(slot.denied for slot in slots):
            return False
        if named := [slot for slot in slots if slot.is_kind and not slot.bare]:
            return not all(map(self._is_an_item, named))
        is_named = bool(predication.kinds & HEADS)
        is_dated = bool(predication.kinds & {"in", "aged", "uncounted"}) and bool(self._reply.kinds & (HEADS | {"yes"}))
        return self.is_invited and any(is_dated or slot.is_kind or (slot.value is True and is_named) for slot in slots)
