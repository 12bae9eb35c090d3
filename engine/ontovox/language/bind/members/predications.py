"""Pairs the members that each clause names with what it says of them."""

from collections.abc import Container, Iterator
from functools import cached_property
from itertools import pairwise

from ontovox.doubts import Doubt
from ontovox.language.bind.members.frames import QUIET, Frame, Symbol, as_symbols
from ontovox.language.bind.members.slots import Slot
from ontovox.language.phrases import phrase_at
from ontovox.language.utterance import HEADS, MEMBERS, NUMBER, PEOPLE, THING, Clause, Mention, Utterance
from ontovox.meaning import BESIDE_ANSWERS

JOINTS = frozenset({"and", "comma", "colon", "or"})
_TELLING = HEADS | {NUMBER, "value", "place", "quality"}
_PICKING = frozenset({"one", "first_one", "next_one"})
_LEADING = QUIET | {"and", "in", "aged", NUMBER}
_POINTING = MEMBERS | _PICKING
_OBJECTING = frozenset({"no", "nope", "fix", "wrong", "comma", "stop"})
_OBJECT_LINKS = {THING: ("verb", "in", "with"), PEOPLE: ("verb",)}
_UNSAID = QUIET | {"stop", "comma"}
_NOTHING = Mention("")


class Predication:
    """Some members, and what is said of them. If it names none, it is about those last spoken of."""

    def __init__(self, clause: Clause, mentions: list[Mention]) -> None:
        self.clause, self.mentions = clause, mentions
        self.subjects = [mention for mention in mentions if mention.kind in MEMBERS]
        self.kinds = {mention.kind for mention in mentions}

    @property
    def may_be_claimed(self) -> bool:
        """A yes or no, and a request, are the same whatever was asked."""
        return self.clause.request in BESIDE_ANSWERS and not self.clause.answer

    @cached_property
    def refers_back(self) -> bool:
        """ "So did my aunt", "she had it", "my dad did", "my aunt too", "it was my aunt"."""
        said = [mention for mention in self.mentions if mention.kind not in _UNSAID]
        has_it = any(one.kind in ("verb", "in", "with") and other.kind == "it" for one, other in pairwise(said))
        ends_in_verb = any(last[:2] in (("verb", "do"), ("verb", "have")) for last in said[-1:])
        is_cleft = self.clause.subject == "it" and self.clause.verb in ("be", "was") and bool(self.subjects)
        return has_it or ends_in_verb or is_cleft or not self.kinds.isdisjoint(("likewise", "also", "same"))

    @property
    def only_doubts(self) -> bool:
        """Whether it is an "I'm not sure" that does not say of what."""
        return self.clause.unknown and self.kinds <= QUIET | JOINTS | {"but", "stop", "unknown", "who", "who_is"}

    @property
    def has_chatter(self) -> bool:
        """Whether it has a filler that may be what it is about, where nothing else is named: "she had a check"."""
        return any(
            each.kind == "filler" and each.value in ("", "modifier", "treating") and "aside" not in each.classes
            for each in self.mentions
        )

    @property
    def is_of_family(self) -> bool:
        return self.has("filler", "family") or self.says("in_family")

    def has(self, kind: str, *values: str) -> bool:
        return kind in self.kinds and _has_value(self.mentions, kind, values)

    def says(self, word_class: str) -> bool:
        return any(word_class in mention.classes for mention in self.mentions)


class Reply:
    """An utterance as predications."""

    def __init__(self, utterance: Utterance, awaits_number: bool) -> None:
        self.utterance, self.awaits_number = utterance, awaits_number
        self.mentions: list[Mention] = []
        self.predications: list[Predication] = []
        for clause in (each for each in utterance.clauses if each.start < each.end):
            mentions = [
                each if awaits_number and _may_be_a_number(utterance, each) else _as_pronoun(each)
                for each in utterance.mentions(clause)
            ]
            self.mentions += mentions
            if self.predications and mentions and mentions[0].kind in MEMBERS:
                mentions = self._take_lead() + mentions
            self.predications += (Predication(clause, part) for part in _parted(mentions))
        self.kinds = {mention.kind for mention in self.mentions}
        self._index = {mention.at: index for index, mention in enumerate(self.mentions)}

    def _take_lead(self) -> list[Mention]:
        """The "and at 60" that ends one clause may lead up to the subject of the next."""
        last = self.predications[-1]
        start = max(_positions(last.mentions, {"and"}), default=0)
        lead = last.mentions[start:]
        kinds = {each.kind for each in lead}
        if not (start and {"in", NUMBER} <= kinds <= _LEADING):
            return []
        self.predications[-1] = Predication(last.clause, last.mentions[:start])
        return lead

    @cached_property
    def adds(self) -> bool:
        """Whether it tells of something more, and not of something instead."""
        said = [each for each in self.mentions if each.kind not in ("filler", "comma", "stop", "yes", "no", "ok")]
        first = said[0].kind if said else ""
        goes_on = first == "and" or (first == "but" and self.has("verb", "had", "have"))
        is_another = any(each.kind in MEMBERS and each.value.determiner == "another" for each in said)
        return goes_on or is_another or not self.kinds.isdisjoint(("also", "likewise"))

    @property
    def only_objects(self) -> bool:
        """ "No, scratch that" and "no, that's wrong" do not say what is right."""
        return (self.has("fix", "undo") or self.has("wrong")) and self.kinds <= QUIET | _OBJECTING

    def near(self, mention: Mention, step: int, passing: Container[str] = QUIET) -> Mention:
        """The nearest mention in that direction that is not of the kinds passed over."""
        index = self._index[mention.at] + step
        while 0 <= index < len(self.mentions):
            if self.mentions[index].kind not in passing:
                return self.mentions[index]
            index += step
        return _NOTHING

    def fits(self, mention: Mention, frame: Frame) -> bool:
        return frame.fits(self._symbols, self._index[mention.at] + 1)

    @cached_property
    def _symbols(self) -> list[Symbol]:
        return as_symbols(self.mentions)

    def is_equated(self, mention: Mention) -> bool:
        """Whether it says who or what something is: "it was a phone", "she's my aunt"."""
        link = self.near(mention, -1, QUIET | {"not", "fix", "hedge"})
        return link.kind in ("it_is", "who_is") or link[:2] in (("verb", "be"), ("verb", "was"))

    def has(self, kind: str, *values: str) -> bool:
        return kind in self.kinds and _has_value(self.mentions, kind, values)


def _has_value(mentions: list[Mention], kind: str, values: tuple[str, ...]) -> bool:
    return not values or any(mention.kind == kind and mention.value in values for mention in mentions)


def _may_be_a_number(utterance: Utterance, mention: Mention) -> bool:
    """Not the "one" of "the wrist one was"."""
    return phrase_at(utterance.phrases, mention.at + 1).kind != "verb"


def _as_pronoun(mention: Mention) -> Mention:
    is_one = mention.kind == NUMBER and "number_pronoun" in mention.classes and mention.value[:2] == (1, "")
    return mention._replace(kind="one", value="") if is_one else mention


def _parted(mentions: list[Mention]) -> Iterator[list[Mention]]:
    """A clause may tell of several members in turn: "TV 500, laptop 900", "2 kg rice, 3 kg flour"."""
    part: list[Mention] = []
    for mention in mentions:
        gathers = mention.kind == "both" and bool(part) and part[-1].kind in (NUMBER, "comma")
        if part and (gathers or mention.kind in _POINTING) and (cut := _start_of_next(part, mention)) is not None:
            yield part[:cut]
            part = part[cut:]
        part.append(mention)
    yield part


def _start_of_next(part: list[Mention], nominal: Mention) -> int | None:
    """Where the words that lead up to a nominal start, if it is not one more subject of the present part."""
    last = max(_positions(part, _POINTING), default=-1)
    told, joints = ([at for at in _positions(part, kinds) if at > last] for kinds in (_TELLING, JOINTS))
    if last < 0:
        return None if _is_fronted(part, nominal, told, joints) else joints[-1]
    if not told:
        return min(joints, default=len(part)) if _stands_apart(part, part[last], nominal) else None
    follow_numbers = last > 0 and part[last - 1].kind == part[-1].kind == NUMBER
    if nominal.link == "in" or follow_numbers:
        is_fronted = _positions(part, _TELLING)[0] < last
        return max((at for at in joints if at < told[-1]), default=told[-1] if is_fronted else len(part))
    return max((at for at in joints if at > told[-1]), default=len(part))


def _is_fronted(part: list[Mention], nominal: Mention, told: list[int], joints: list[int]) -> bool:
    """Whether what is told before the first nominal is told of it: "asthma in my son"."""
    if nominal.link == "in" or not joints or not told or told[-1] > joints[-1]:
        return True
    return part[-1].kind == "colon" and part[told[-1]].kind != NUMBER


def _stands_apart(part: list[Mention], earlier: Mention, nominal: Mention) -> bool:
    """ "A TV, not a laptop", "change the TV to a phone", "remove the TV and add a ring"."""
    is_object = (
        nominal.kind == earlier.kind
        and nominal.kind in MEMBERS
        and not nominal.joint
        and nominal.link in _OBJECT_LINKS[nominal.kind]
    )
    is_added = {"remove", "also"} <= {mention.kind for mention in part}
    return is_object or is_added or nominal.kind in _PICKING or nominal.polarity != earlier.polarity


def _positions(part: list[Mention], kinds: Container[str]) -> list[int]:
    return [at for at, mention in enumerate(part) if mention.kind in kinds]


def shared_out(slots: list[Slot], count: int, in_order: bool, doubts: set[Doubt]) -> list[list[Slot]]:
    """Each member's part of what was said of several. The second of two numbers goes to the second member."""
    shares = [list(slots) for _ in range(count)]
    for item in dict.fromkeys(slot.item for slot in slots) if count > 1 else ():
        alike = [slot for slot in slots if slot.item == item]
        one_each = len(alike) == count and (in_order or not alike[0].is_kind)
        if len(alike) > 1 and not (one_each and in_order):
            doubts.add(Doubt.WHICH)
        for share, own in zip(shares, alike, strict=True) if one_each else ():
            share[:] = [slot for slot in share if slot.item != item or slot is own]
    return shares
