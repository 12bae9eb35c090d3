"""Cuts a reply into what it says of each member that it mentions."""

from collections.abc import Callable
from dataclasses import dataclass, field

from ontovox.language import doubts
from ontovox.language.members.entries import Entries
from ontovox.language.members.frame import Told
from ontovox.language.members.lists.bystanders import BREAKS
from ontovox.language.members.lists.mentions import MENTION, Mention
from ontovox.language.members.lists.numbers import LABEL, Numbers
from ontovox.language.members.lists.words import DETAIL
from ontovox.language.phrases import nearest
from ontovox.language.utterance import NUMBER, Phrase
from ontovox.plan.items import Item

_HARMLESS = frozenset(
    {"filler", "the", "a", "any", "about", "in", "with", "who", "who_is", "it", "it_is", "there", "there_is"}
    | {"colon", "measure", "aged", "yes", "ok", "done", "ago", "unit"}
)
_PASSED = frozenset({"filler", "the", "a", "any", "about", "verb", "only", "in", "comma", "it", "it_is"})


@dataclass(slots=True)
class Remark:
    """A mention and what is said of it. Only a reply's first remark may have no mention."""

    mention: Mention | None = None
    told: list[Told] = field(default_factory=list)
    denied: bool = False
    removed: bool = False
    fixes: bool = False
    """Whether it follows "sorry" or "no", and so may replace what came before."""
    equated: bool = False
    """Whether it says what the thing before it is: "the second one is a phone"."""
    joined: bool = False
    """Whether it carries on a list: "a TV and a laptop"."""
    each: bool = False
    unknown: bool = False
    alike: bool = False
    answer: bool | None = None
    """The yes of "yes for the TV" or "the cat is"."""


class Remarks:
    def __init__(
        self, entries: Entries, numbers: Numbers, phrases: list[Phrase], words: list[str], likely: list[Item | None]
    ) -> None:
        self._entries, self._numbers, self._likely = entries, numbers, likely
        self._phrases, self._words = phrases, words
        self.all = [Remark()]
        self.doubt = ""
        self.taken: list[Phrase] = []
        """The numbers that were a member's."""
        self.corrects = self.replaces = self.limits = self.adds = self.in_order = self.disowns = False
        self.of_several = any(phrase.value == "plural" for phrase in phrases)
        self._negated = self._fixing = self._removing = self._not_known = self._named = self._disowning = False
        self._held = Remark()
        """What a clause has said ahead of its mention."""
        for at, phrase in enumerate(phrases):
            self._at = at
            if phrase.kind in BREAKS:
                self._end_clause()
            if handler := _HANDLERS.get(phrase.kind):
                handler(self, phrase)
            elif phrase.kind not in _HARMLESS | BREAKS and not self._is_harmless(phrase):
                self._doubt(doubts.SKIPPED)
        self._at = len(phrases)
        self._end_clause()

    def _near(self, step: int, passing: frozenset[str] = _PASSED) -> Phrase:
        return nearest(self._phrases, self._at, step, passing)

    def _is_harmless(self, phrase: Phrase) -> bool:
        """The "who" of "a dog who", the name after "called", and "big" or "wide" beside what it describes."""
        before = self._near(-1, frozenset({"describing"}))
        is_inside = (before.kind == MENTION and before.end > phrase.start) or before.kind == NUMBER
        return phrase.value == "relative" or before.kind == "called" or (phrase.kind == "describing" and is_inside)

    def _doubt(self, reason: str) -> None:
        self.doubt = self.doubt or reason

    @property
    def _current(self) -> Remark:
        return self.all[-1] if self._named else self._held

    def _end_clause(self) -> None:
        last, held = self.all[-1], self._held
        last.told += held.told
        last.each |= held.each
        last.unknown |= self._not_known
        if self._removing and last.mention:
            last.removed = True
        elif self._removing:
            self.all.append(Remark(Mention(headless=True), removed=True))
        elif self._negated and self._named:
            last.denied = True
        elif self._negated:
            last.denied |= not last.mention
            self._doubt(doubts.SCOPE)
        elif self._named and self._near(-1, frozenset({"filler", "also"})).value in ("be", "have", "do"):
            last.answer = True
        self._held = Remark()
        self._negated = self._removing = self._not_known = self._named = self._disowning = False

    def _on_mention(self, phrase: Phrase) -> None:
        mention, held, last = phrase.value, self._held, self.all[-1]
        if mention.headless and mention.every and last.mention and mention.count is None:
            self._on_every(phrase._replace(value=mention.every))
            return
        before = self._near(-1, frozenset({"filler"}))
        held.mention, held.fixes, held.each = mention, self._fixing, held.each or bool(mention.every)
        if not self._named or before.kind in ("not", "deny", "no"):
            held.denied, self._negated = self._negated, False
        held.joined = before.kind in ("and", "comma", MENTION) and bool(last.mention)
        held.removed = self._removing or (held.joined and last.removed and mention.definite)
        held.denied |= before.kind == "or" and last.denied
        link = self._near(-1, frozenset({"filler", "not", "fix"}))
        is_copula = link.kind in ("it_is", "who_is") or link.value in ("be", "was") or before.value == "ought"
        held.equated = is_copula or (self._named and link.kind in ("in", "with") and last.fixes)
        if last.mention and not last.told and before.kind in ("comma", "or", MENTION):
            self._restate(held, last.mention)
        self._negated |= mention.every in ("neither", "none")
        self._doubt(doubts.INFERRED if mention.unsure or (mention.kind and self._is_out_of_place()) else "")
        self.all.append(held)
        self._held, self._named, self._fixing, self._removing = Remark(), True, False, False

    def _restate(self, remark: Remark, earlier: Mention) -> None:
        """ "A sofa, well a couch" is one thing by two names."""
        mention, rethought = remark.mention, self._near(-1, frozenset({"comma"})).value == "rather"
        assert mention
        if mention.indefinite and not (mention.another or earlier.plural):
            alike = mention.kind == earlier.kind
            remark.fixes |= rethought or (alike and mention.noun != earlier.noun)
            self._doubt(doubts.CORRECTED if remark.fixes and not self._fixing and not (alike and rethought) else "")

    def _passes_denial_on(self) -> bool:
        """ "I don't think the bed is fragile" denies the detail, and not the bed."""
        last, link = self.all[-1], self._near(-1, frozenset({"filler", "about", "not"}))
        if passes := self._named and last.denied and link.kind in ("verb", "measure") and not last.told:
            last.denied = False
            self._doubt(doubts.SCOPE)
        return passes

    def _is_out_of_place(self) -> bool:
        """Whether a kind is a verb ("can you ring"), where somebody was ("I was on the phone"), or somebody else's."""
        before = [phrase for phrase in self._phrases[: self._at] if phrase.kind != "filler"][-3:]
        kinds = [phrase.kind for phrase in before]
        if kinds[-1:] == ["who"] or kinds == ["who", "verb", "in"] or kinds[-2:] == ["who_is", "in"]:
            return True
        return self._entries.are_the_speakers and [phrase.value for phrase in before[-2:]] == ["third", "have"]

    def _tell(self, told: Told) -> None:
        earlier = [n for n, other in enumerate(self.all[-1].told) if other.item == told.item]
        if self._fixing and earlier:
            self.all[-1].told[earlier[-1]] = told
        else:
            repeats = self._named and earlier and self._near(1).kind == MENTION
            (self._held if repeats else self._current).told.append(told)
            self.all[-1].fixes |= self._fixing and not self.all[-1].mention
        self._fixing = False

    def _on_detail(self, phrase: Phrase) -> None:
        told, onward = phrase.value, self._near(1, frozenset({"filler", "verb", "colon"}))
        self._negated |= self._passes_denial_on()
        self.disowns |= self._disowning
        if self._not_known or self._disowning or (onward.kind == "unknown" and not self._negated):
            self._tell(told._replace(value=None))
        elif isinstance(told.value, bool):
            ends = self._phrases[self._at + 1 :][1:2]
            trailing = onward.kind in ("gone", "absent") or (onward.kind in ("no", "none") and not ends)
            self._doubt(doubts.INFERRED if trailing else "")
            self._tell(told._replace(value=told.value != (self._negated or trailing)))
        elif not self._negated:
            self._tell(told)
        self._negated &= onward.kind == "or"
        self._not_known = False

    def _on_label(self, phrase: Phrase) -> None:
        if self._not_known or self._near(1, frozenset({"verb", "colon"})).kind == "unknown":
            names = [part.name for part in self._numbers.named(phrase) or ()]
            for name in [phrase.value] if phrase.kind == LABEL else names:
                self._tell(Told(name, None))
                self._not_known = False

    def _on_number(self, phrase: Phrase) -> None:
        part, value, doubt = self._numbers.read(self._at, self._likely)
        self._negated |= self._passes_denial_on()
        self.disowns |= self._disowning
        if self._negated or (self.replaces and self._words[phrase.end : phrase.end + 1] == ["to"]):
            self._negated, self.corrects = False, True
        elif part and not any(
            p.kind == "total" or self._words[p.start : p.start + 2] == ["for", "both"] for p in self._phrases
        ):
            self.taken.append(phrase)
            self._doubt(doubt or (doubts.HEDGED if self._not_known else ""))
            self._not_known = False
            self._tell(Told(part.name, value))
        elif not part:
            self._doubt(doubt if phrase.value.unit else doubts.SKIPPED)

    def _on_no(self, phrase: Phrase) -> None:
        onward = self._near(1, frozenset({"filler"}))
        bare = onward.kind == MENTION and not (onward.value.definite or onward.value.indefinite)
        if phrase.kind == "no" and onward.kind == "in":
            self._current.answer = False
        elif phrase.kind != "no" or bare or onward.kind == DETAIL:
            self._doubt(doubts.HEDGED if phrase.value == "hedged" else doubts.SCOPE if self._negated else "")
            self._negated = True
            self._current.each |= phrase.kind == "none" and onward.kind == "verb"
        elif onward.kind:
            self._on_fix(phrase)
        elif any(told.value is True for told in self.all[-1].told):
            self._doubt(doubts.CONFLICT)

    def _on_verb(self, phrase: Phrase) -> None:
        """ "Is it fragile" asks, though speech has no question mark."""
        opens = self._near(-1, frozenset({"filler"})).kind in ("", *BREAKS)
        onward = self._near(1, frozenset())
        if opens and (onward.kind == "it" or (onward.kind == MENTION and onward.value.definite)):
            self._doubt(doubts.HEDGED if phrase.value in ("be", "was", "do") else "")

    def _on_gone(self, _: Phrase) -> None:
        if self._near(1).kind == DETAIL or not (self._named or self._near(1).kind == MENTION):
            self._negated = True
            self._doubt(doubts.INFERRED)

    def _on_yes(self, _: Phrase) -> None:
        self._current.answer = True

    def _on_fix(self, phrase: Phrase) -> None:
        self.corrects = True
        self.replaces |= phrase.value in ("meant", "change")
        if phrase.value == "unsaid":
            self._negated = self._disowning = True
        elif phrase.kind == "wrong" and self._named and not self.all[-1].told:
            self._doubt(doubts.CORRECTED)
        else:
            self._fixing = True

    def _on_remove(self, phrase: Phrase) -> None:
        self._removing = self.corrects = True
        self._doubt(doubts.INFERRED if phrase.kind == "off" else "")

    def _on_unknown(self, _: Phrase) -> None:
        self._not_known = self._near(-1, frozenset({"verb", "colon"})).kind not in (LABEL, DETAIL)

    def _on_every(self, phrase: Phrase) -> None:
        self._current.each = True
        self._negated |= phrase.value in ("neither", "none")

    def _on_asking(self, _: Phrase) -> None:
        """ "Does a ring count?" asserts nothing, where "I don't know what it cost" does."""
        self._doubt("" if self._not_known else doubts.HEDGED)

    def _on_hedge(self, _: Phrase) -> None:
        self._doubt(doubts.HEDGED)

    def _on_only(self, _: Phrase) -> None:
        self.limits = True

    def _on_also(self, _: Phrase) -> None:
        self.adds = True

    def _on_likewise(self, _: Phrase) -> None:
        self._held.alike = True

    def _on_order(self, _: Phrase) -> None:
        self.in_order = True

    def _on_called(self, _: Phrase) -> None:
        self._doubt("" if self._near(1, frozenset()).kind == "skipped" else doubts.SKIPPED)


_HANDLERS: dict[str, Callable[[Remarks, Phrase], None]] = {
    kind: handler
    for kinds, handler in (
        (MENTION, Remarks._on_mention),
        (DETAIL, Remarks._on_detail),
        (f"{LABEL} measure", Remarks._on_label),
        (NUMBER, Remarks._on_number),
        ("no not deny none nope", Remarks._on_no),
        ("verb", Remarks._on_verb),
        ("gone", Remarks._on_gone),
        ("yes", Remarks._on_yes),
        ("fix wrong", Remarks._on_fix),
        ("remove off", Remarks._on_remove),
        ("unknown", Remarks._on_unknown),
        ("every", Remarks._on_every),
        ("wh if query", Remarks._on_asking),
        ("hedge think", Remarks._on_hedge),
        ("only", Remarks._on_only),
        ("also", Remarks._on_also),
        ("likewise", Remarks._on_likewise),
        ("respectively", Remarks._on_order),
        ("called", Remarks._on_called),
    )
    for kind in kinds.split()
}
