"""Findings that hold of a family if they hold of anybody in it: "my brother has Lynch syndrome"."""

from ontovox.doubts import Doubt
from ontovox.language.bind.members.binder import MemberBinder
from ontovox.language.bind.members.kinship import Person
from ontovox.language.bind.members.predications import Predication
from ontovox.language.utterance import GUESSED, HEADS, Mention
from ontovox.linking import DomainModel
from ontovox.meaning import Claim, Move
from ontovox.plan.items import Item, ItemType
from ontovox.plan.model import Enquiry

_BEFORE_LOOSE_NAME = frozenset({"", "a", "the", "in", "verb", "deny", "if"})
_NEGATIVE = frozenset({"none", "normal", "absent", "no"})
_UNREAD = frozenset({"skipped", "think", "hedge", "query", "or", "unknown", "future", "wh"})


def volunteered_findings(model: DomainModel, family: Item) -> list[str]:
    """The yes/no items among the `optional_data` of the enquiry that asks for the family."""
    enquiries = (task for task in model.plan.tasks.values() if isinstance(task, Enquiry) and family.name in task.asked)
    names = (name for enquiry in enquiries for name, _ in enquiry.optional_data)
    return [name for name in names if model.items[name].type is ItemType.FINDING]


class InheritedFindings:
    def __init__(self, binder: MemberBinder) -> None:
        self._binder, self._model = binder, binder.model
        self._volunteered = volunteered_findings(binder.model, binder.item)
        self._claims: dict[str, Claim] = {}
        self._denied: list[str] = []
        self._last: list[str] = []
        """What was last named, and so is the "it" of "my sister has it too"."""

    def named_in(self, predication: Predication, of_relative: bool) -> list[str]:
        """A finding that the subject is asked about is left to the other binders, unless it is said of a relative."""
        mentions = [mention for mention in predication.mentions if self._items_of(mention)]
        concepts = [self._binder.senses.concepts_of(mention)[0] for mention in mentions]
        items = {item for mention in mentions for item in self._items_of(mention)}
        asked = self._binder.expectation.items if self._binder.expectation.move is Move.ASK else ()
        volunteered = [name for name in self._volunteered if name in items and name not in asked]
        if not (volunteered or of_relative):
            return []
        self._binder.use(*mentions)
        # Beside a finding's name, "gene" or "mutation" is part of that name, though alone it names another item.
        others = [
            concept
            for concept, mention in zip(concepts, mentions, strict=True)
            if set(self._items_of(mention)) - set(volunteered)
            and not (volunteered and (mention.kind == "akin" or self._model.items_at(concept)))
        ]
        return [*map(self._model.key, volunteered), *others]

    def _items_of(self, mention: Mention) -> list[str]:
        """A loose name may be an everyday word, or a letter away from one, so it counts only where a finding stands."""
        binder = self._binder
        if mention.kind not in HEADS or binder.slots.of_term(mention):
            return []
        before = binder.reply.near(mention, -1, {"filler"})
        stands = before.kind in _BEFORE_LOOSE_NAME or "carrying" in before.classes or mention.kind != "akin"
        is_sure = stands and GUESSED not in mention.classes
        return self._model.items_above(binder.senses.concepts_of(mention)[0]) if is_sure else []

    def take(self, predication: Predication, concepts: list[str], people: list[Person], has_kind: bool) -> bool:
        """Whether it is only about such a finding, so that nobody is taken to have had an illness."""
        goes_on = bool(self._last) and not (concepts or has_kind)
        is_of_same = predication.clause.subject != "first" and not predication.subjects
        if concepts or (goes_on and (predication.refers_back or predication.says("found"))):
            self._last = concepts or self._last
            self._assert(predication, people)
        elif goes_on and is_of_same and self._is_negative(predication):
            for concept in self._last:
                self._claims.pop(concept, None)
        if has_kind or not (concepts or goes_on):
            self._last = []
            return False
        for person in people:
            person.only_named = False
        return True

    def _assert(self, predication: Predication, people: list[Person]) -> None:
        """One person's denial says nothing of the rest of the family."""
        clause = predication.clause
        term = next((each for each in predication.mentions if self._items_of(each)), None)
        is_denied = (not term.polarity if term else clause.negative) or self._is_negative(predication)
        is_blood = not people or any(person.kin or not person.outsider for person in people)
        if is_denied or not is_blood or (clause.inert and not predication.says("found")):
            self._denied += [] if clause.inert else self._last
            return
        is_plain = term is not None and term.kind != "akin" and self._is_plain(predication, people)
        for concept in self._last:
            is_volunteered = self._is_volunteered(concept)
            doubt = Doubt.WHOSE if not is_volunteered else Doubt.NONE if is_plain else Doubt.INFERRED
            self._claims.setdefault(concept, Claim(concept, True, doubt=doubt))

    def _is_plain(self, predication: Predication, people: list[Person]) -> bool:
        """Whether it says who has it, in words that were all understood."""
        clause, before = predication.clause, self._binder.reply.near(predication.mentions[0], -1)
        is_read = all(
            each.kind not in _UNREAD or "carrying" in each.classes for each in (before, *predication.mentions)
        )
        return is_read and not clause.inert and bool(people or clause.verb or predication.is_of_family)

    def _is_negative(self, predication: Predication) -> bool:
        """ "…came back negative"."""
        senses, rulings = self._binder.senses, self._model.rulings
        said = [each for each in predication.mentions if each.kind not in ("filler", "stop", "comma")]
        is_ruling = bool(said) and said[-1].kind == "quality" and senses.concepts[said[-1].value] in rulings
        return is_ruling or (len(said) > 1 and said[-1].kind in _NEGATIVE)

    def with_claims(self, others: list[Claim]) -> list[Claim]:
        """A relative's finding overrules a no to the question."""
        model, claims = self._model, list(self._claims.values()) or self._taken_back()
        others = [c for c in others if not (c.doubt == Doubt.REPAIRED and self._is_volunteered(c.about))]
        touched = {item for claim in claims for item in model.items_touched(claim.about, True)}
        return [claim for claim in others if model.name_of(claim.about) not in touched] + claims

    def _taken_back(self) -> list[Claim]:
        """A denial counts only where it goes back on what was read out."""
        expectation = self._binder.expectation
        denied = filter(self._is_volunteered, dict.fromkeys(self._denied)) if expectation.move is Move.REVIEW else ()
        recorded = (concept for concept in denied if expectation.answered.get(self._model.name_of(concept)))
        return [Claim(concept, False, doubt=Doubt.CORRECTED) for concept in recorded]

    def _is_volunteered(self, about: str) -> bool:
        items = set(self._model.items_above(about)) if about in self._model.ontology else set()
        return len(items) == 1 and not items.isdisjoint(self._volunteered)

    def __bool__(self) -> bool:
        return bool(self._claims)
