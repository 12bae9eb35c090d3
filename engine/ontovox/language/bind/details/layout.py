"""Where a reply names findings, and where it gives what may be their details."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ontovox.doubts import Doubt
from ontovox.language.bind.statement import Context, Statement
from ontovox.language.descriptors import Descriptor
from ontovox.language.phrases import phrase_at
from ontovox.language.utterance import HEADS, NUMBER, Clause, Phrase, Role
from ontovox.language.weigh import Policy
from ontovox.meaning import Move, Reading, Request

PARTING = frozenset({"stop", "comma", "query", "and", "but", "with", "fix", "so"})
_NEUTRAL = frozenset(
    {"in", "the", "a", "it", "it_is", "verb", "filler", "describing", "about", "seen", "ago", "hedge", "think", "only"}
    | {"colon", "who", "who_is", "there", "there_is", "unit", "place", "quality", "yes", "ok", "also", "near", "or"}
    | {"word", "value", "years_old", "bound", NUMBER}
)
"""Words that bring in nothing else which a detail could be said of."""
_STRAY = "stray"
"""Stands for a number that measures something unknown."""


class Anchor(NamedTuple):
    """Where the reply names something."""

    at: int
    findings: tuple[str, ...] = ()
    """Those that it affirms, or may turn out to. There are none if it is denied, supposed or not in the plan."""
    is_vague: bool = False


class Given(NamedTuple):
    said: Descriptor
    name: str
    doubt: str = ""


class Layout:
    def __init__(self, context: Context, found: list[Descriptor], heard: Sequence[Statement], reading: Reading) -> None:
        """`heard` and `reading` are what the other binders made of the reply."""
        self.context, self.model, self.expectation = context, context.model, context.expectation
        self.kinds = [_STRAY if _is_stray(phrase) else phrase.kind for phrase in context.phrases]
        self.known = {**self.expectation.answered, **self.expectation.unsettled}
        self.is_review = self.expectation.move is Move.REVIEW
        self.asked = [] if self.is_review else [name for name in self.expectation.items if name in self.model.details]
        if not (self.asked or any(map(self._disowns_a_detail, found))):
            found = [each for each in found if each.is_denied or self._has_its_subject(each)]
        self.found = [each for each in found if not self._is_another_items(each, heard)]
        self.own = {at for each in self.found for at in each.span}
        self.denied = [each for each in self.found if each.is_denied]
        self.is_marked = bool(self.denied or context.utterance.corrections) or reading.request is Request.OBJECT
        """Whether the reply says that it puts something right."""
        self.answer = None if self.is_review else self._last_answer(heard)
        self.anchors = self._anchors_in(heard)

    def _disowns_a_detail(self, said: Descriptor) -> bool:
        """The 50 of "15, not 50" is on record as a detail, and as nothing else."""
        holders = [name for name, value in self.known.items() if value in said.values.values()]
        return said.is_denied and said.is_bare and bool(holders) and all(name in said.values for name in holders)

    def _has_its_subject(self, said: Descriptor) -> bool:
        """Unasked, a bare number is a detail only after its name, or in "the swelling was 35"."""
        if not said.is_bare:
            return True
        subject, link = (phrase_at(self.context.phrases, said.span.start - step) for step in (2, 1))
        is_said_of_it = subject.kind in HEADS and (link.kind == "verb" or link.value == "ought")
        return is_said_of_it and any(map(self.known.get, said.values))

    def _last_answer(self, heard: Sequence[Statement]) -> bool | None:
        """ "Sorry, it's on the right" implies no yes."""
        answer: bool | None = next((each.value for each in reversed(heard) if each.answers), None)
        return None if answer and self.is_marked and "yes" not in self.kinds else answer

    def _is_another_items(self, said: Descriptor, heard: Sequence[Statement]) -> bool:
        if said.lacks_unit and self._has_its_subject(said):
            return False
        values = [each for each in heard if each.about in self.model.items and not each.answers]
        for own in (each for each in values if each.at in said.span and Doubt.INFERRED not in each.doubts):
            # In "52, a rash, 2 years" there is an age already.
            return not any(other.about == own.about and other.at < own.at for other in values) or said.is_bare
        return False

    def _anchors_in(self, heard: Sequence[Statement]) -> list[Anchor]:
        phrases, features = self.context.phrases, self.context.senses.composer.features
        heads = [at for at, kind in enumerate(self.kinds) if kind in HEADS]
        stated: dict[int, Anchor] = {}
        for each in (each for each in heard if each.policy is Policy.FINDING and each.about not in features):
            head = next((group.head for group in each.groups if group.head in phrases), None)
            at = phrases.index(head) if head else each.at
            if (head or not self.asked) and not stated.get(at, Anchor(at)).findings:
                stated[at] = self._anchor(at, each) if each.value else Anchor(at)
        return sorted(({at: self._restated(at, heard) for at in heads} | stated).values()) or self._by_place()

    def _by_place(self) -> list[Anchor]:
        """Of several findings on record, "the ankle one" is the only one that is there."""
        senses = self.context.senses
        present = {name: own for name, own in self.model.concept_of.items() if self.known.get(name)}
        anchors = []
        for at in (at for at, kind in enumerate(self.kinds) if kind == "place" and len(present) > 1 and not self.asked):
            places = senses.composer.enclosing(senses.concepts_of(self.context.phrases[at]))
            there = [name for name, own in present.items() if not places.isdisjoint(senses.composer.own(own))]
            anchors += [Anchor(at, tuple(there))] if len(there) == 1 else []
        return anchors

    def _anchor(self, at: int, affirmed: Statement) -> Anchor:
        model = self.model
        if not affirmed.rivals and (above := model.items_above(affirmed.about)):
            return Anchor(at, tuple(above))
        concepts = affirmed.rivals or (affirmed.about,)
        below = [name for each in concepts for name in model.items_above(each) or model.items_below(each)]
        in_question = [name for name in below if any(model.details[each].detail_of == name for each in self.asked)]
        return Anchor(at, tuple(in_question or [*filter(self.known.get, below)] or below), is_vague=True)

    def _restated(self, at: int, heard: Sequence[Statement]) -> Anchor:
        """A clause that says the question again makes no statement but its answer."""
        clauses = (each.clause for each in heard if each.answers and each.value)
        about = next((clause.about for clause in clauses if clause.start <= at < clause.end), "")
        return Anchor(at, tuple(self.model.items_above(about)) if about else ())

    def clause_of(self, said: Descriptor) -> Clause:
        clauses = self.context.clauses
        return next((each for each in clauses if each.start <= said.span.start < each.end), clauses[-1])

    def part_of(self, said: Descriptor) -> range:
        breaks = [at for at, kind in enumerate(self.kinds) if kind in PARTING and at not in self.own]
        start = max((at + 1 for at in breaks if at < said.span.start), default=0)
        return range(start, min((at for at in breaks if at >= said.span.stop), default=len(self.kinds)))

    def others_in(self, positions: Iterable[int]) -> set[str]:
        """The kinds of the phrases that are no details."""
        return {self.kinds[at] for at in positions if at not in self.own}

    def is_neutral(self, positions: Iterable[int], also: Iterable[str] = ()) -> bool:
        return self.others_in(positions) <= _NEUTRAL.union(also)

    def given(self, said: Descriptor, anchor: Anchor, doubt: str = "") -> list[Given]:
        """A vague name's details go to each finding that it may be, and wait there to see which it is."""
        details = self.model.details
        names = [name for finding in anchor.findings for name in said.values if details[name].detail_of == finding]
        if anchor.is_vague and not any(map(self.known.get, anchor.findings)):
            return [Given(said, name, doubt) for name in names]
        nearest = [name for name in names if details[name].detail_of == details[names[0]].detail_of]
        return self.likeliest(said, names if anchor.is_vague else nearest, doubt)

    def likeliest(self, said: Descriptor, names: list[str], doubt: str = "") -> list[Given]:
        """Of several details, the one whose value the reply denies, or else one that it would change."""
        old = [name for each in self.denied for name in names if (name, self.known.get(name)) in each.values.items()]
        names = old or names
        if names[1:] and (self.is_marked or self.expectation.amending):
            doubt = doubt if self.is_marked else Doubt.WHICH
            names = [name for name in names if self.changes(name, said)] or names
        return [Given(said, name, Doubt.WHICH if names[1:] else doubt) for name in names[:1]]

    def changes(self, name: str, said: Descriptor) -> bool:
        return self.known.get(name) not in (None, said.values[name])


def _is_stray(phrase: Phrase) -> bool:
    is_bare = phrase.kind == NUMBER and not phrase.value.unit and phrase.value.role is Role.VALUE
    return is_bare and "number_pronoun" not in phrase.classes
