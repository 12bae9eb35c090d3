"""Recognises the kind of a collection's entries, and their yes/no details and choices."""

from collections.abc import Sequence

from ontovox.grammar.tokens import tokenize
from ontovox.language.lexicon.vocabulary import Vocabulary
from ontovox.language.members.frame import Told
from ontovox.language.terms import Parts
from ontovox.language.utterance import Phrase
from ontovox.linking import DomainModel, Relation
from ontovox.plan.items import Item


class Entries:
    """`item` is the collection whose entries are described: a relative's conditions, or a plain list's members."""

    def __init__(self, model: DomainModel, vocabulary: Vocabulary, item: Item, tolerance: int) -> None:
        self._model = model
        self._vocabulary = vocabulary
        self._tolerance = tolerance
        self.item = item
        self.beyond_tolerance = False
        self.key = item.key
        self._choice = model.choices.get(self.key.path) if self.key else None
        self.numbers = [part for part in item.members.values() if part.is_numeric]

    @property
    def are_the_speakers(self) -> bool:
        return not self._model.plan.subject

    @property
    def something(self) -> Told:
        return Told(self.item.key_name, None, is_thing=True)

    def thing(self, concept: str, said: Sequence[str] = ()) -> Told | None:
        if not (self._choice and self._choice.covers(concept)):
            return None
        value = self._choice.value(concept)
        is_catch_all = self.key and value == self.key.otherwise
        if self._tolerance < 3 and not is_catch_all and self._model.expansion[concept].relation is not Relation.PLAN:
            value, self.beyond_tolerance = None, True
        is_partial = value is None and concept != self._choice.root
        thing = self.something._replace(value=value, source=concept if is_catch_all or is_partial else "")
        if not (is_catch_all and self.item.said_as):
            return thing
        own = self._model.ontology[concept]
        name = next((name for name in own.synonyms if tokenize(name) == list(said)), own.label)
        return thing._replace(named=((self.item.said_as, name),))

    def is_general(self, phrase: Phrase) -> bool:
        """Whether a finding is only the word for any entry."""
        return bool(self._choice and self._vocabulary.concepts_of(phrase)[0] == self._choice.root)

    def is_an_item(self, phrase: Phrase) -> bool:
        """Whether a finding is one that the plan asks the subject about, and too general to be an entry's kind."""
        concept = self._vocabulary.concepts_of(phrase)[0]
        return bool(self._model.items_at(concept) and self._choice and not self._choice.value(concept))

    def other_thing(self) -> Told | None:
        return self.something._replace(value=self.key.otherwise) if self.key and self.key.otherwise else None

    def thing_in(self, place: str, concept: str | None = None) -> Told | None:
        """The thing that a place names by itself, or makes of a vaguer one."""
        concept = concept or (self._choice.root if self._choice else None)
        composer = self._vocabulary.composer
        for wider in self._model.ontology.ancestors(place) if concept else ():
            for signature in composer.matching(frozenset({wider, *(composer.own(concept or "") - composer.places)})):
                if wider in signature.parts and (thing := self.thing(signature.concept)):
                    return thing._replace(bare=True, value=None if signature.loose else thing.value)
        return None

    def listed_value(self, phrase: Phrase) -> Told | None:
        path, value = self._vocabulary.value_tags[phrase.value]
        part = self._model.all_items[path]
        return Told(part.name, value, is_thing=part is self.key) if part in self.item.members.values() else None

    def detail(self, concept: str) -> Told | None:
        """The yes/no item of an entry that a concept settles."""
        for part in self.item.members.values():
            own = self._model.member_concepts.get(part.path)
            if own and self._model.ontology.is_a(concept, own):
                return Told(part.name, True)
            if part is not self.key and any(r.item == part.path for r in self._model.rulings.get(concept, ())):
                return Told(part.name, False)
        return None

    def described(self, words: Parts) -> list[Told]:
        found = (self.detail(signature.concept) for signature in self._vocabulary.composer.matching(words))
        return [told for told in found if told]

    def cancels(self, concept: str) -> bool:
        return any(self.key and ruling.item == self.key.path for ruling in self._model.rulings.get(concept, ()))
