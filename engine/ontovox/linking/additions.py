"""What a plan adds on top of ontologies that it may not edit, and the values that it takes from them."""

from contextlib import suppress
from dataclasses import replace
from urllib.parse import quote

from ontovox.errors import OntovoxError, Place, Problems, unknown
from ontovox.ontology import Concept, Ontology
from ontovox.plan.items import Item, ItemType
from ontovox.plan.model import Addition, Named, Plan


def own_id(name: str) -> str:
    return f"urn:ontovox:plan:{quote(name)}"


def with_additions(ontology: Ontology, plan: Plan, problems: Problems) -> Ontology:
    """New concepts, further synonyms, links that are cut, and a concept for each yes/no item that names none."""
    added: dict[str, Concept] = {}

    def find(name: str, place: Place) -> Concept:
        found = own_id(name) if own_id(name) in added else ontology.find(name, place)
        return added.get(found) or ontology[found]

    for addition in plan.concepts:
        with problems.caught():
            parents = tuple(find(parent, addition.place).id for parent in addition.is_a)
            is_new = addition.is_new and not ontology.named(addition.name)
            concept = Concept(own_id(addition.name), addition.name) if is_new else find(addition.name, addition.place)
            added[concept.id] = concept._replace(
                parents=concept.parents + parents,
                synonyms=concept.synonyms + addition.synonyms,
                definition=addition.definition or concept.definition,
            )
    for item in plan.all_items().values():
        if item.type is ItemType.FINDING and not item.concept:
            label = item.label or item.name.replace("_", " ")
            added[own_id(f".{item.path}")] = Concept(own_id(f".{item.path}"), label, synonyms=item.synonyms)
        elif item.type is ItemType.FINDING and item.synonyms:
            # Any mistake in the name is reported when the item is linked.
            with suppress(OntovoxError):
                concept = find(item.concept, item.place)
                added[concept.id] = concept._replace(synonyms=concept.synonyms + item.synonyms)
    extended = ontology.extended(added.values()) if added else ontology
    return _with_cuts(extended, [(each, wider) for each in plan.concepts for wider in each.is_not_a], problems)


def _with_cuts(ontology: Ontology, cuts: list[tuple[Addition, Named]], problems: Problems) -> Ontology:
    """A concept loses each parent that leads to the wider one."""
    uncut = ontology
    for addition, (name, place) in cuts:
        if not uncut.named(addition.name) and addition.name not in uncut:
            continue  # Reported with the addition.
        with problems.caught():
            concept, wider = uncut.find(addition.name, addition.place), uncut.find(name, place)
            if uncut.is_a(wider, concept) or not uncut.is_a(concept, wider):
                parents = ", ".join(repr(uncut[parent].label) for parent in uncut.parents(concept)) or "nothing"
                cause = f"there is no link to cut from {addition.name!r} up to {name!r}; it is filed under {parents}"
                raise OntovoxError(cause, place)
            kept = tuple(parent for parent in ontology.parents(concept) if not ontology.is_a(parent, wider))
            ontology = ontology.extended([ontology[concept]._replace(parents=kept)])
    return ontology


def with_kinds_as_values(item: Item, ontology: Ontology, problems: Problems) -> Item:
    """A choice that names only a concept is among that concept's children."""
    if item.members:
        members = {name: with_kinds_as_values(member, ontology, problems) for name, member in item.members.items()}
        return replace(item, members=members)
    if item.is_choice and not (item.values or item.table):
        with problems.caught():
            kinds = {
                ontology[child].label: child for child in ontology.children(ontology.find(item.concept, item.place))
            }
            if len(kinds) < 2:
                raise OntovoxError(f"{item.concept!r} has fewer than two kinds to choose from", item.place)
            for value in (value for value in item.value_synonyms if value not in kinds):
                problems.error(unknown("value", value, kinds), item.place)
            return replace(item, values=tuple(sorted(kinds)), value_concepts=kinds)
    return item
