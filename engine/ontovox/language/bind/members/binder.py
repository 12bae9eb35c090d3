"""What the binders of every collection share: the question, the account of each word, and the yes or no."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from ontovox.doubts import UNASSERTED, Doubt
from ontovox.language.bind.members.frames import QUIET
from ontovox.language.bind.members.predications import JOINTS, Predication, Reply
from ontovox.language.bind.members.slots import Slot, Slots
from ontovox.language.bind.statement import Context
from ontovox.language.utterance import (
    ANOTHER,
    GUESSED,
    HEADS,
    MEMBERS,
    NUMBER,
    PEOPLE,
    SIDE_OF,
    SKIPPED,
    THING,
    Clause,
    Mention,
    Phrase,
    Utterance,
)
from ontovox.language.weigh import Policy, Verdict, weigh
from ontovox.meaning import Answer, CollectionUpdate, MemberUpdate, Move, Reading, Request, Value
from ontovox.plan.conditions import Selection
from ontovox.plan.items import Item, ItemType

MOST_MENTIONED = 60
"""A reply that names more members is not understood."""
HARMLESS = QUIET | JOINTS - {"or"} | {"stop", "but", "in", "with", "verb", "aged", "also", "likewise", "respectively"}
HARMLESS |= {"who", "who_is", "it", "it_is", "there", "there_is", "yes", "ok", "no", "done", "unknown", "fix", "ago"}
_IN_GENERAL = {PEOPLE: "person", SIDE_OF: "person", "nobody": "none", "done": "filler"}
_IN_GENERAL |= dict.fromkeys(
    ("not_blood", "death", "spread", "tells", "uncounted", "sexed", "off", "called", "than"), SKIPPED
)
_BESIDE_AN_ANSWER = HARMLESS | {"not", "none", "nope", "nobody", "so", "seen", "pronoun", "same", "another", "request"}
_TELLING = HEADS | {SKIPPED, NUMBER, "quality", "place", "word", "describing", "normal"}
_DOUBTS = frozenset(Doubt)
"""A phrase that was made for a value may have one among its classes."""
_OPENING = QUIET | {"comma", "stop", "colon"}


class MemberBinder:
    """`claim` takes the clauses about members. The other binders read the `rest`, and `conclude` uses their answer."""

    policy: Policy
    slots: Slots

    def __init__(self, context: Context, quote: Callable[[Phrase], str]) -> None:
        """`quote` gives a phrase as it was typed, only so that it can be said back."""
        model, expectation, utterance = context.model, context.expectation, context.utterance
        self.model, self.senses, self.expectation, self.quote = model, context.senses, expectation, quote
        self.item = model.items[expectation.collection]
        self.recorded: Sequence[Mapping[str, Value]] = expectation.members or []
        self.path = expectation.path or ()
        self.is_checking = expectation.move in (Move.CONFIRM, Move.REVIEW)
        self.is_aside = expectation.path is None and not self.is_checking
        """Whether the members come up in answer to a question about something else."""
        self.asked: Item | None = None
        """The collection, or the item of a member, that was asked for."""
        if (expectation.path is not None and expectation.move is Move.ASK) or self.path:
            self.asked = model.item_at(expectation.collection, self.path)
        awaited = [self.asked] if self.asked else [model.items[name] for name in expectation.items if self.is_aside]
        self.reply = Reply(utterance, any(item.is_numeric for item in awaited))
        self.doubts: set[Doubt] = set()
        self.claimed: list[Predication] = []
        self.used: set[int] = set()
        """The positions of the mentions that something was made of."""

    @property
    def part(self) -> Item | None:
        """The member's item that was asked for."""
        return self.asked if self.asked and not self.asked.members else None

    @property
    def polar(self) -> Item | None:
        return self.part if self.part and self.part.type is ItemType.FINDING else None

    def asks_for(self, name: str) -> bool:
        return self.part is not None and self.part.name == name

    @property
    def focus(self) -> int | None:
        """The recorded member who was asked about, or else last spoken of."""
        return int(self.path[0]) if self.path else getattr(self.recorded, "focus", None)

    @cached_property
    def objects(self) -> bool:
        """Whether the reply opens as one that puts something right may: "no, it was", "sorry"."""
        said = [mention for mention in self.reply.mentions if mention.kind not in _OPENING]
        onward = said[1].kind if said[1:] else ""
        first = said[0].kind if said else ""
        refuses = first in ("no", "nope") and self.reply.utterance.clauses[0].answer is Answer.NO
        return (refuses or first in ("fix", "wrong")) and onward not in ("", "and", "but", "done", "nobody")

    def claim(self) -> None:
        counts = (mention.value.count or 1 for mention in self.reply.mentions if mention.kind in MEMBERS)
        if sum(counts) <= MOST_MENTIONED:
            self._claim()
        else:
            self.claimed = list(self.reply.predications)

    def _claim(self) -> None:
        raise NotImplementedError

    def conclude(self, rest: Reading) -> Reading:
        """Adds the updates to what the other binders made of the rest."""
        self._account_for_rest(rest)
        self._settle_objection(rest)
        rest.named = [name for name in rest.named if name in self.model.items or name in self.model.ontology]
        self._conclude(rest)
        return rest

    def taken(self, reading: Reading) -> list[int]:
        """The positions of the phrases that the reading was made from."""
        has_news = any(each.members or each.covered_sides or each.left_out or each.again for each in reading.updates)
        if not (has_news or reading.answer or reading.claims):
            return []
        values = [value for update in reading.updates for member in update.members for _, value in member.all_values()]
        told = [mention for each in self.claimed if not self.drops(each) for mention in self._taken_of(each, values)]
        return [mention.at for mention in self.reply.mentions if mention.kind == "done" or mention in told]

    def _taken_of(self, predication: Predication, values: list[Value]) -> list[Mention]:
        """An age at death is understood but not among the `values`, and nothing comes of "my dad had a fall at 60"."""
        spare = [m for m in predication.mentions if m.kind == NUMBER and m.value.value not in [*values, None]]
        used = [m for m in predication.mentions if m.at in self.used and (m not in spare or m.value.unit)]
        if all(m in used or m.kind not in _TELLING for m in predication.mentions):
            return predication.mentions
        return used + predication.subjects if any(m.kind not in (PEOPLE, NUMBER) for m in used) else []

    def _conclude(self, rest: Reading) -> None:
        raise NotImplementedError

    def _settle_objection(self, rest: Reading) -> None:
        """An objection takes back the last reply only if it does not say what is wrong."""
        is_disowned = any(each.clause.inert == "disclaimer" for each in self.claimed)
        if rest.request is Request.OBJECT and (is_disowned or self.reply.utterance.replaced):
            rest.request = None
        if self.objects and self.expectation.echoed and self.asked and self.reply.only_objects:
            rest.answer, rest.request = None, Request.OBJECT

    def rest(self) -> Utterance:
        """What is left, in the terms of the other binders, who know none of a collection's words."""
        utterance = self.reply.utterance
        if self.claimed:
            utterance = utterance.without(predication.clause for predication in self.claimed)
        if self.reply.kinds.isdisjoint(_IN_GENERAL):
            return utterance
        phrases = list(utterance.phrases)
        for clause in utterance.clauses:
            for at in range(clause.start, clause.end):
                if phrases[at].kind in _IN_GENERAL:
                    value = ANOTHER if phrases[at].kind == "not_blood" else ""
                    phrases[at] = phrases[at]._replace(kind=_in_general(phrases[at], at, clause), value=value)
        return replace(utterance, phrases=phrases)

    def drops(self, predication: Predication) -> bool:
        """Whether it only asks or supposes. What is disowned still counts, since it may take something back."""
        inert = predication.clause.inert
        return inert in ("question", "supposition") and weigh(self.policy, [UNASSERTED[inert]])[0] is Verdict.DROP

    def use(self, *mentions: Mention) -> None:
        self.used.update(mention.at for mention in mentions)

    def doubt_if(self, condition: object, reason: Doubt) -> None:
        if condition:
            self.doubts.add(reason)

    def account_for(self, predication: Predication, harmless: frozenset[str]) -> None:
        """A phrase that nothing was made of, and that is not harmless, might change the meaning."""
        self.doubts |= set(map(Doubt, predication.clause.reasons)) - {Doubt.SKIPPED}
        for mention in predication.mentions:
            is_embedding = predication.clause.unknown and mention.kind in ("if", "wh")
            self.doubt_if(
                mention.at not in self.used and mention.kind not in harmless and not is_embedding, Doubt.SKIPPED
            )
            self.doubt_if(mention.at in self.reply.utterance.retracted, Doubt.CORRECTED)
            self.doubt_if(mention.doubt and mention.polarity is False and mention.kind not in MEMBERS, Doubt.SCOPE)
            self.doubt_if(mention.doubt == Doubt.HEDGED, Doubt.HEDGED)
            self.doubt_if(GUESSED in mention.classes, Doubt.REPAIRED)
            named = mention.value.head if mention.kind == THING and mention.value.head else mention
            self.doubts |= _DOUBTS & named.classes

    def _account_for_rest(self, rest: Reading) -> None:
        """What no binder made anything of may govern what was said of a member: "I dreamt that…"."""
        self.doubt_if(rest.claims and self.expectation.path is not None and not self.is_checking, Doubt.WHOSE)
        for predication in self.reply.predications if self.claimed or self.reply.has("done") else ():
            if predication in self.claimed or (predication.clause.request is Request.RISK and not predication.subjects):
                continue
            # "A laptop, but I'm not sure".
            self.doubt_if(predication.only_doubts and not self.part, Doubt.HEDGED)
            if rest.claims:
                self.doubt_if(Doubt.HEDGED in predication.clause.reasons, Doubt.HEDGED)
            else:
                self.account_for(predication, _BESIDE_AN_ANSWER)

    def weighed(self, doubts: Iterable[Doubt] = ()) -> Doubt:
        return weigh(self.policy, {*self.doubts, *doubts})[1]

    def answer_as_slot(self, rest: Reading) -> Slot | None:
        """A bare yes, no or "don't know" to a question about a member. One that the reply belies is not taken."""
        is_none = rest.answer is Answer.NO and self.part is not None and self.part.type is ItemType.MULTIPLE
        is_answer = rest.answer is Answer.UNKNOWN or (rest.answer and self.polar) or is_none
        if not (self.part and is_answer) or rest.answer_doubt == Doubt.CONFLICT:
            return None
        self.doubts.add(Doubt(rest.answer_doubt))
        if is_none:
            return Slot(self.part.name, Selection())
        return Slot(self.part.name, None if rest.answer is Answer.UNKNOWN else rest.answer is Answer.YES)

    def finish(self, update: CollectionUpdate, rest: Reading, naming: set[str] | None) -> None:
        """Adds an update to the reading. The least tolerance keeps what was asked, or the `naming` of one member."""
        rest.beyond_tolerance |= self.slots.beyond_tolerance
        if not update:
            return
        update.has_numbers = any(map(_has_numbers, update.members))
        update.doubt = self.weighed([Doubt.PARTIAL] if self.slots.beyond_tolerance and update.has_numbers else [])
        if naming and self.expectation.tolerance == 1 and not (self.is_checking or update.corrects):
            allowed = {self.part.name} if self.part and self.part.name not in naming else naming
            allowed = allowed | {self.slots.item.said_as} if self.slots.key in allowed else allowed
            asked_of = [member for member in update.members if not self.path or member.position == self.path[0]]
            kept = [_only(member, allowed) for member in asked_of[:1]]
            rest.beyond_tolerance |= kept != update.members
            update.members = kept
        rest.updates += [update] if update else []


def _in_general(phrase: Phrase, at: int, clause: Clause) -> str:
    """A relative of whom nothing was recorded is just somebody else, and the "me" of "not me" adds nothing."""
    kind = _IN_GENERAL[phrase.kind]
    if phrase.kind == PEOPLE and not phrase.value.steps:
        clause.groups = [group for group in clause.groups if group.at != at]
        return "filler"
    if kind == SKIPPED:
        clause.put_in_doubt(Doubt.SKIPPED)
    elif kind == "person" and any(said.at < at for said in clause.said):
        clause.inherited_doubt = Doubt.WHOSE
    elif kind == "person" and not clause.answer:
        clause.inert = clause.inert or "person"
    return kind


def _has_numbers(member: MemberUpdate) -> bool:
    return any(Slot(*pair).is_number for pair in member.values.items()) or any(map(_has_numbers, member.parts))


def _only(member: MemberUpdate, allowed: set[str]) -> MemberUpdate:
    parts = [kept for part in member.parts if (kept := _only(part, allowed)).values or kept.parts]
    return replace(
        member, values={name: value for name, value in member.values.items() if name in allowed}, parts=parts[:1]
    )
