"""What was asserted, and the facts that follow from it."""

from collections.abc import Iterable, Mapping
from operator import attrgetter

from ontovox.errors import OntovoxError
from ontovox.linking import DomainModel
from ontovox.meaning import Claim, Facts, Value
from ontovox.plan.members import Roster

_OPENNESS = attrgetter("asking", "is_volunteered", "covered_sides")


class Record:
    def __init__(self, model: DomainModel) -> None:
        self._model = model
        self.claims: dict[str, Claim] = {}
        self.facts: Facts = {}
        self._affirmed_below: dict[str, tuple[str, ...]] = {}

    @classmethod
    def of(cls, model: DomainModel, values: Mapping[str, Value]) -> "Record":
        """A record of values that a program already has."""
        if not isinstance(values, Mapping):
            raise OntovoxError("give the known items as a mapping from name to value")
        record = cls(model)
        for claim, implied, _ in model.given.entries(values):
            about, value = claim.about, claim.value
            if about in model.details:
                record._add_detail(claim)
                continue
            # Each item is given once, so any clash is between a yes and a no above it.
            if value is True or about in record._affirmed_below:
                record._refuse_clash(claim)
                record._affirm(claim)
            record.claims[about] = claim
            record.facts |= implied
        return record

    def _refuse_clash(self, claim: Claim) -> None:
        if clashing := self.clashes(claim):
            one, other = (f"{self._model.name_of(c.about)} = {c.value}" for c in (clashing[0], claim))
            raise OntovoxError(f"{one} contradicts {other}")

    def _add_detail(self, claim: Claim) -> None:
        if self.facts.get(finding := self._model.details[claim.about].detail_of):
            self.add(claim)
        elif claim.value is not None:
            raise OntovoxError(f"{claim.about} is given, but {finding} is not present")

    def copy(self) -> "Record":
        other = Record(self._model)
        other.claims, other.facts = self.claims.copy(), self.facts.copy()
        other._affirmed_below = self._affirmed_below.copy()
        return other

    @property
    def awaits_pin(self) -> bool:
        return self._model.pin is not None and self._model.pin.name not in self.facts

    def differs_from(self, other: "Record") -> bool:
        """Whether any fact has changed, or any collection been closed."""
        return self.facts != other.facts or self._openness() != other._openness()

    def _openness(self) -> list[object]:
        rosters = map(self.facts.get, self._model.collections)
        return [_OPENNESS(roster) for roster in rosters if roster is not None]

    def clashes(self, claim: Claim) -> list[Claim]:
        """The stored claims that cannot stand beside this one."""
        stored, about, value = self.claims, claim.about, claim.value
        if not stored or isinstance(value, Roster):
            return []
        if about in self._model.items:
            keys: Iterable[str] = (about,)
        elif value is True:
            keys = self._model.ontology.ancestors(about)
        elif value is False:
            keys = self._affirmed_below.get(about, ())
        else:
            keys = (*self._affirmed_below.get(about, ()), *self._denied_above(about))
        clashing = []
        for key in keys:
            if key in stored and stored[key].value not in (None, value):
                clashing.append(stored[key])
        return clashing

    def _denied_above(self, concept: str) -> list[str]:
        stored = self.claims
        return [c for c in self._model.ontology.ancestors(concept) if c in stored and stored[c].value is False]

    def changes(self, claim: Claim) -> Facts:
        """The facts that storing this claim would add or alter."""
        facts, value, changed = self.facts, claim.value, {}
        for item in self._model.items_touched(claim.about, value):
            if item not in facts or facts[item] != value:
                changed[item] = value
        return changed

    def add(self, claim: Claim) -> None:
        """Store a claim in place of any that it clashes with. What is not present can have no detail or feature."""
        if claim.about in self._model.items:
            if (finding := self._model.items[claim.about].detail_of) and not self.facts.get(finding):
                return
            self.claims.pop(claim.about, None)
        elif clashing := self.clashes(claim):
            self._make_way(claim, clashing)
        self._derive(claim)

    def _make_way(self, claim: Claim, clashing: list[Claim]) -> None:
        denied = self.changes(claim) if claim.value is False else {}
        features = (name for name, item in self._model.items.items() if item.of in denied and self.facts.get(item.of))
        self.retract([*(old.about for old in clashing), *map(self._model.key, features)])

    def retract(self, keys: Iterable[str]) -> None:
        """Drop claims, and with them whatever only they implied."""
        model = self._model
        for key in [key for key in dict.fromkeys(keys) if key in self.claims]:
            claim = self.claims.pop(key)
            if key in self._affirmed_below.get(key, ()):
                for ancestor in model.ontology.ancestors(key):
                    self._affirmed_below[ancestor] = tuple(
                        each for each in self._affirmed_below[ancestor] if each != key
                    )
            for item in model.items_touched(key, claim.value):
                self._settle(item)
                if item in model.details_of and not self.facts.get(item):
                    self.retract(detail.name for detail in model.details_of[item])

    def _settle(self, item: str) -> None:
        """Give an item the value that the claims still standing imply."""
        claims, key = self.claims, self._model.key(item)
        wider = (claims[each] for each in self._model.ontology.ancestors(key) if each in claims) if key != item else ()
        if self._affirmed_below.get(key):
            self.facts[item] = True
        elif any(claim.value is False for claim in wider):
            self.facts[item] = False
        elif key in claims:
            self.facts[item] = None
        else:
            self.facts.pop(item, None)

    def support(self, item: str) -> list[Claim]:
        """The claims that give an item its value, the most direct first."""
        model, key = self._model, self._model.key(item)
        if item not in self.facts:
            return []
        keys = [key]
        if key != item:
            keys += self._affirmed_below.get(key, ()) if self.facts[item] else model.ontology.ancestors(key)
        found = (self.claims[key] for key in dict.fromkeys(keys) if key in self.claims)
        return [claim for claim in found if claim.value == self.facts[item]]

    def _derive(self, claim: Claim) -> None:
        about, value = claim.about, claim.value
        self.claims[about] = claim
        for item in self._model.items_touched(about, value):
            if value is not None or item == about or item not in self.facts:
                self.facts[item] = value
        self._affirm(claim)

    def _affirm(self, claim: Claim) -> None:
        """Note a yes to a concept under every concept above it."""
        about, below = claim.about, self._affirmed_below
        if claim.value is True and about not in self._model.items and about not in below.get(about, ()):
            for ancestor in self._model.ontology.ancestors(about):
                below[ancestor] = (*below.get(ancestor, ()), about)
