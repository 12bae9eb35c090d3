"""Items whose values are concepts: a choice among kinds of something, and a relation."""

from ontovox.errors import OntovoxError
from ontovox.ontology import Ontology
from ontovox.plan.items import Item
from ontovox.plan.kinship import TERMS, Kin


class ConceptChoice:
    def __init__(self, item: Item, ontology: Ontology) -> None:
        self._ontology = ontology
        self._otherwise = item.otherwise
        self.root = ontology.find(item.concept, item.place) if item.concept else None
        self.concepts = {value: ontology.find(name, item.place) for value, name in item.value_concepts.items()}
        self._values = {concept: value for value, concept in self.concepts.items()}
        self._vague = {wider for concept in self._values for wider in ontology.ancestors(concept)} - set(self._values)
        for concept in self._values:
            if self.root and not ontology.is_a(concept, self.root):
                raise OntovoxError(f"{ontology[concept].label!r} is not a kind of {item.concept!r}", item.place)

    def covers(self, concept: str) -> bool:
        """Whether naming this concept says something of the item, if only vaguely."""
        return self._ontology.is_a(concept, self.root) if self.root else self.value(concept) is not None

    def value(self, concept: str) -> str | None:
        """None if the concept is too general to settle it."""
        for wider in self._ontology.ancestors(concept):
            if wider in self._values:
                return self._values[wider]
        return self._otherwise if self._otherwise and concept not in self._vague and self.covers(concept) else None


class Relatives:
    """A kinship ontology's concepts, matched by label to the relations that the engine knows."""

    def __init__(self, item: Item, ontology: Ontology) -> None:
        everyone = ontology.descendants(ontology.find(item.concept, item.place))
        labels = {concept: ontology[concept].label.lower().replace("-", "_").replace(" ", "_") for concept in everyone}
        named = {concept: TERMS[label] for concept, label in labels.items() if label in TERMS}
        if not named:
            raise OntovoxError(f"no kind of {item.concept!r} is labelled as a relation, such as 'mother'", item.place)
        self.concepts = list(everyone)
        self.kin: dict[str, Kin] = {}
        for concept in everyone:
            if nearest := next((wider for wider in ontology.ancestors(concept) if wider in named), None):
                self.kin[concept] = named[nearest]
        self.general = {wider for concept in named for wider in ontology.ancestors(concept)} - self.kin.keys()
        """Concepts such as "relative". One that is neither this nor kin is somebody outside the record."""
