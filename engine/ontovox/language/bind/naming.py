"""Finds the concepts that a description names, by putting its parts together and filling in what was left out."""

from collections.abc import Callable

from ontovox.language.bind.descriptions import NO_PARTS, Description
from ontovox.language.bind.statement import Context
from ontovox.language.terms import Parts, Signature


class Naming:
    def __init__(self, context: Context) -> None:
        self._model, self._topic, self._admits = context.model, context.topic, context.admits
        self._is_a = context.model.ontology.is_a
        self._terms = context.senses.composer

    def composed(self, concept: str, said: Description) -> list[Signature]:
        """A head with its places and qualities: "pain in the wrist"."""
        terms = self._terms
        own = terms.own(concept)
        base = terms.inherited(concept) if said.value else own | {concept}

        def best(places: Parts) -> list[Signature]:
            return self._best(base | said.qualities | places, lambda name: self._adds_to(name, concept, base, said))

        found = best(said.places)
        if said.value and not said.places <= base and not any(name.parts & said.places for name in found):
            found = best(terms.enclosing(said.places))
        shared = best(said.borrowed) if said.borrowed and not own & terms.places else []
        if shared and shared[0].concept not in (concept, *(name.concept for name in found)):
            if said.value is not False or not self._is_a(shared[0].concept, concept):
                said.infer()
            return shared
        return self._with_head(found, concept, said)

    def _adds_to(self, name: Signature, concept: str, base: Parts, said: Description) -> bool:
        if name.parts <= base or name.concept in self._terms.features:
            return False
        if self._terms.own(concept) <= name.parts or self._is_a(name.concept, concept):
            return True
        return bool(said.value and name.parts & said.qualities and not name.parts & said.places)

    def _with_head(self, found: list[Signature], concept: str, said: Description) -> list[Signature]:
        """A head that is an answer by itself stays beside a name that is no kind of it."""
        own = self._terms.own(concept)
        if said.nearby and any(name.parts & said.places - own and name.concept != self._topic for name in found):
            said.infer()
        if said.value and found and not self._is_a(found[0].concept, concept) and self._model.items_above(concept):
            return [*found, Signature(own, concept)]
        return found

    def elliptical(self, concept: str, said: Description) -> list[Signature]:
        """Asked about wrist pain, "pain" is in the wrist. Only a place is ever filled in."""
        topic, terms = self._topic, self._terms
        if not topic or topic == concept or not self._is_a(topic, concept) or said.group.determiner == "wide":
            return []

        def fits(name: Signature) -> bool:
            related = self._is_a(name.concept, topic) or self._is_a(topic, name.concept)
            narrower = name.concept != concept and self._is_a(name.concept, concept)
            return related and narrower and said.places <= name.parts

        given = terms.own(concept) | {concept} | said.qualities | said.places
        return self._best(given | (terms.inherited(topic) & terms.places), fits)

    def standing_alone(self, said: Description) -> list[Signature]:
        """A name with no head noun: "the wrist is swollen"."""

        def fits(name: Signature) -> bool:
            return name.concept not in self._terms.features

        found = self._best(said.qualities | said.places | said.borrowed, fits)
        if not found and said.value and said.places:
            return self._best(said.qualities | self._terms.enclosing(said.places), fits)
        return found

    def hosted(self, host: str, said: Description) -> list[Signature]:
        """A quality of something already under discussion: "and it is dry"."""
        terms = self._terms
        if host in terms.features:
            host = self._model.concept_of[self._model.items[terms.features[host]].of]
        base = terms.inherited(host)
        kind = base - terms.places - said.qualities

        def fits(name: Signature) -> bool:
            if name.loose or not name.parts & said.qualities or name.concept in terms.features:
                return False
            return bool(name.parts & kind) or self._is_a(name.concept, host)

        return self._best(base | said.qualities | said.places, fits)

    def moved(self, concept: str, said: Description) -> list[Signature]:
        """The same kind of thing, in the description's place if it gives one: "and one in the ankle"."""
        terms = self._terms
        base = terms.inherited(concept)
        if said.places <= terms.enclosing(base & terms.places) | base:
            return [Signature(base | said.places, concept)]
        places = terms.enclosing(said.places) if said.value else said.places
        return self._best((base - terms.places) | places, lambda name: bool(name.parts & places) and not name.loose)

    def _best(self, parts: Parts, fits: Callable[[Signature], bool]) -> list[Signature]:
        """The names that use the most of the parts."""
        places = self._terms.places
        found = [name for name in self._terms.matching(parts) if fits(name) and self._admits(name.concept)]
        best = [s for s in found if not any(s.parts < other.parts and other.loose <= s.loose for other in found)]
        best = [
            s for s in best if not any(NO_PARTS < s.parts & places < o.parts & places and not o.loose for o in best)
        ]
        best.sort(key=lambda name: (name.loose, -len(name.parts)))
        return [name for name in best if name.loose == best[0].loose]
