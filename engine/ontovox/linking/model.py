"""A plan with its concepts resolved: what implies what, and what may be talked about."""

from collections.abc import Collection, Container, Iterable, Iterator, Mapping
from copy import copy
from dataclasses import replace
from functools import cache, cached_property
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from ontovox.errors import OntovoxError, Problems
from ontovox.files import BUNDLED, is_file
from ontovox.linking.additions import own_id, with_additions, with_kinds_as_values
from ontovox.linking.alarms import Watch, link_alarm
from ontovox.linking.choices import ConceptChoice, Relatives
from ontovox.linking.everyday import Everyday, by_name, is_medical
from ontovox.linking.expansion import Inclusion, Relation, expand, packed, unpacked
from ontovox.linking.given import Given
from ontovox.linking.lookup_references import check_lookups
from ontovox.linking.lookups import Lookups, with_table_values
from ontovox.linking.remembering import Memory
from ontovox.linking.tuning import Tuning
from ontovox.meaning import HANDOVER, Claim, Value
from ontovox.ontology import Concept, Ontology, load_ontology
from ontovox.plan.alarms import Alarm
from ontovox.plan.enactment import Enactor
from ontovox.plan.items import Item, ItemType
from ontovox.plan.model import Limits, Named, Plan
from ontovox.plan.references import check_references
from ontovox.plan.tuning import Setting


class Ruling(NamedTuple):
    """What describing a finding with some concept says of an item."""

    item: str
    value: bool
    reversible: bool
    """Whether denying the concept gives the item the other value."""


class DomainModel:
    def __init__(self, plan: Plan, ontology: Ontology, problems: Problems) -> None:
        self.plan = plan
        self.items = plan.items
        self.ontology = ontology
        self.remembered = Memory(plan, ontology)
        self.tuning = self._tuning()
        self.concept_of: dict[str, str] = {}
        """Each finding item's concept."""
        self.rulings: dict[str, list[Ruling]] = {}
        self.all_items = plan.all_items()
        self.life_items = {part.path: part for item in plan.items.values() for part in item.life.values()}
        self.collections = list(self._having("members"))
        self.details = self._having("detail_of")
        self.details_of: dict[str, list[Item]] = {}
        """For each finding that has any, its details."""
        for detail in self.details.values():
            self.details_of.setdefault(detail.detail_of, []).append(detail)
        self.pin = next(iter(self._having("identifies").values()), None)
        self.unspoken = set(self._having("external"))
        """The items that a reply can neither set nor change, and that are not read back."""
        self.unspoken |= {self.pin.name, self.pin.identifies} if self.pin else set()
        self.stand_in = {self.pin.identifies: "simulated"} if self.pin else {}
        """What must be known to get past a PIN when there is no real caller."""
        self.alerting = frozenset(name for name, task in plan.tasks.items() if getattr(task, "alert", ""))
        """The actions that raise alerts."""
        self.warns_early = bool(self.alerting)
        """Whether their advice is also given for values that are still to be confirmed."""
        self.raises_alerts = bool(self.alerting or len(plan.alarms) > 1)
        self.open_questions = self._having("is_open")
        self.critical = frozenset(self._having("critical"))
        self.checked = frozenset(self._having("impossible"))
        """The items with `impossible` rules."""
        self.has_choices = any(item.is_choice or item.values or item.members for item in self.all_items.values())
        """Whether a reply can name a listed value, of an item or of a member."""
        self.paired = list(self._having("over").values())
        self.lists = self.collections + [name for name, item in plan.items.items() if item.type is ItemType.MULTIPLE]
        self.copied = [*self.lists, *self._having("is_numeric"), *self._having("derive")]
        self.copied += self._having("values") if plan.questions else ()
        """The items whose values may be lists, ranges or criteria, of which a caller gets plain copies."""
        self.member_concepts: dict[str, str] = {}
        """The concept of each yes/no item of a collection's members, by the item's path."""
        self.choices: dict[str, ConceptChoice] = {}
        self.relatives: dict[str, Relatives] = {}
        """For each family, its kinship terms."""
        for item in self.all_items.values():
            with problems.caught():
                self._link_item(item)
        self.relations: list[str] = []
        """Links other than is-a. They guide which question comes next, and never settle one."""
        for name, place in plan.follow:
            with problems.caught():
                self.relations.append(ontology.find_relation(name, place))
        self.places = self._branches(plan.places, problems)
        self.background = self._branches(plan.background, problems)
        with problems.caught():
            self.enactor = Enactor(plan)
        self.watches = self._link_alarms(problems)
        self.lookups = self._link_lookups(problems)
        self._items_at: dict[str, list[str]] = {}
        self._items_below: dict[str, dict[str, int]] = {}
        self._file_findings()
        self._items_above: dict[str, list[str]] = {}
        self.given = Given(plan, self.key, self.items_touched)

    def _having(self, field: str) -> dict[str, Item]:
        return {name: item for name, item in self.items.items() if getattr(item, field)}

    def _file_findings(self) -> None:
        for name, concept in self.concept_of.items():
            self._items_at.setdefault(concept, []).append(name)
            for ancestor, distance in self.ontology.ancestors(concept).items():
                self._items_below.setdefault(ancestor, {})[name] = distance

    def _link_lookups(self, problems: Problems) -> Lookups | None:
        plan = self.plan
        if not (plan.lookups or plan.routes or plan.questions or any(task.look_up for task in plan.tasks.values())):
            return None
        lookups = Lookups(plan, self.ontology, problems)
        check_lookups(plan, lookups, problems)
        return lookups

    def _link_item(self, item: Item) -> None:
        ontology = self.ontology
        if item.type is ItemType.FINDING:
            concepts = self.concept_of if item.path in self.items else self.member_concepts
            concepts[item.path] = ontology.find(item.concept or own_id(f".{item.path}"), item.place)
        elif item.type is ItemType.RELATION:
            self.relatives[item.path.partition(".")[0]] = Relatives(item, ontology)
        elif item.value_concepts:
            self.choices[item.path] = ConceptChoice(item, ontology)
        for name in item.opposites + item.ruled_out_by:
            ruling = Ruling(item.path, False, reversible=name in item.opposites)
            self.rulings.setdefault(ontology.find(name, item.place), []).append(ruling)

    def _link_alarms(self, problems: Problems) -> list[Watch]:
        opened = cache(lambda path: load_ontology([path]))

        def own(alarm: Alarm) -> Ontology:
            assert alarm.ontology
            return opened(_locate(Named(*alarm.ontology)))

        watches = []
        for alarm in (alarm for alarm in self.plan.alarms.values() if alarm.name != HANDOVER):
            with problems.caught():
                watches.append(link_alarm(alarm, self.ontology, own, problems))
        return watches

    @cached_property
    def watched(self) -> frozenset[str]:
        """The items that are critical, or on which an alert depends, directly or through a decision."""
        tasks = self.plan.tasks
        pending = [tasks[name] for name in self.alerting]
        names = {path.partition(".")[0] for path, item in self.all_items.items() if item.critical}
        for task in pending:
            inputs = {name for gate in task.conditions() + task.watches() for name in self.plan.inputs(gate)}
            inputs |= {task.parent} if task.parent else set()
            pending += [tasks[name] for name in inputs - names if name in tasks]
            names |= inputs
        return frozenset(names & self.items.keys())

    @cached_property
    def expansion(self) -> Mapping[str, Inclusion]:
        return unpacked(self.remembered("expansions", lambda: packed(self._expanded(self.items, self.plan.limits))))

    def tuned(self, settings: Mapping[str, Setting]) -> "DomainModel":
        other = copy(self)
        other.plan = replace(self.plan, tuning=settings)
        other.tuning = other._tuning()
        return other

    def _tuning(self) -> Tuning | None:
        def within(items: Collection[str], limits: Limits) -> frozenset[str]:
            return frozenset(self._expanded(items, limits).keys() & self.expansion.keys())

        return Tuning(self.plan, within, self.items_at) if self.plan.tuning else None

    def _expanded(self, items: Container[str], limits: Limits) -> Mapping[str, Inclusion]:
        features = [name for name, item in self.items.items() if item.of]
        concepts = dict(self.member_concepts)
        for path, choice in self.choices.items():
            concepts |= {path: choice.root} if choice.root else {}
            concepts |= {f"{path} = {value}": concept for value, concept in choice.concepts.items()}
        origins = {k: c for k, c in (concepts | self.concept_of).items() if k.split()[0].partition(".")[0] in items}
        included = expand(self.ontology, origins, limits, [*features, *concepts])
        # An author who names a concept as an item's opposite overrules an ontology that files it under the item.
        return {c: why for c, why in included.items() if c not in self.rulings or not why.distance}

    @cached_property
    def everyday(self) -> Everyday | None:
        """The everyday words for the concepts that settle an item. None unless the plan is medical."""
        linked = [self.ontology[concept] for name, concept in self.concept_of.items() if self.items[name].concept]
        wanted = self.plan.everyday_words
        if not (is_medical(name for c in linked for name in (c.label, *c.synonyms)) if wanted is None else wanted):
            return None
        return Everyday(self.remembered("names", lambda: by_name(self._names(linked))))

    def _names(self, linked: list[Concept]) -> Iterator[tuple[str, str]]:
        for concept in (self.ontology[c] for c, why in self.expansion.items() if why.relation is not Relation.BROADER):
            yield from ((name, concept.id) for name in (concept.label, *concept.synonyms))
        # An item's own name counts where the ontology allows it as a looser one.
        loose = ((name, c.id) for c in linked for name in c.broad + c.related)
        yield from ((name, c) for name, c in loose if name.lower().replace(" ", "_") in self.items_at(c))

    def everyday_name(self, concept: str) -> str:
        """What a patient would call a concept, without an article. Empty if the everyday words have no name for it."""
        return self.everyday.names.get(concept, "") if self.everyday else ""

    def item_at(self, collection: str, path: Iterable[int | str]) -> Item:
        for step in path:
            if isinstance(step, str):
                collection += f".{step}"
        return self.all_items[collection]

    def items_at(self, concept: str) -> list[str]:
        return self._items_at.get(concept, [])

    def items_below(self, concept: str) -> Mapping[str, int]:
        """The items that denying this concept rules out, in plan order, each with its distance."""
        return self._items_below.get(concept, {})

    def items_above(self, concept: str) -> list[str]:
        """The items that affirming this concept implies, nearest first."""
        if concept not in self._items_above:
            ancestors = self.ontology.ancestors(concept)
            self._items_above[concept] = list(chain.from_iterable(map(self.items_at, ancestors)))
        return self._items_above[concept]

    def items_touched(self, about: str, value: Value) -> Collection[str]:
        """The items that a claim settles. Yes goes up, no goes down, and "don't know" goes nowhere."""
        if about in self.items:
            return (about,)
        if value is None:
            return self.items_at(about)
        return self.items_above(about) if value else self.items_below(about)

    def touched_by(self, claims: Iterable[Claim]) -> set[str]:
        return {item for claim in claims for item in self.items_touched(claim.about, claim.value)}

    def key(self, item: str) -> str:
        """What claims about this item are filed under."""
        return self.concept_of.get(item, item)

    def name_of(self, about: str) -> str:
        """The item filed under a key, or the key itself if it is only a concept."""
        return items[0] if (items := self._items_at.get(about)) else about

    def label(self, about: str) -> str:
        """The name to use for an item or a concept."""
        item = self.all_items.get(self.name_of(about))
        if item and (item.label or item.type is not ItemType.FINDING):
            return item.label or item.name.replace("_", " ")
        return self.ontology[self.member_concepts.get(about) or self.key(about)].label

    def names_of(self, item: Item) -> tuple[str, ...]:
        """All that a reply may call an item."""
        return self.label(item.path), item.name.replace("_", " "), *item.synonyms

    def differs_by_place(self, general: str, specific: str) -> bool:
        """Whether one concept's name adds only a place to the other's, as "wrist pain" does to "pain"."""
        words, fewer = (self.ontology[concept].label.split() for concept in (specific, general))
        extra = " ".join(word for word in words if word not in fewer)
        return any(concept in self.places for concept in self.ontology.named(extra))

    def _branches(self, roots: Iterable[Named], problems: Problems) -> dict[str, None]:
        concepts: dict[str, None] = {}
        for name, place in roots:
            with problems.caught():
                concepts |= dict.fromkeys(list(self.ontology.descendants(self.ontology.find(name, place)))[1:])
        return concepts


def link(plan: Plan, problems: Problems) -> DomainModel:
    """If there are problems, the model is fit only for finding more of them."""
    ontology = with_additions(load_ontology([_locate(name) for name in plan.ontologies]), plan, problems)
    items = {name: with_kinds_as_values(item, ontology, problems) for name, item in plan.items.items()}
    items = {name: with_table_values(item, plan, ontology, problems) for name, item in items.items()}
    plan = replace(plan, items=items)
    check_references(plan, problems)
    return DomainModel(plan, ontology, problems)


def _locate(ontology: Named) -> Path:
    for folder in (Path(ontology.place.file).parent, BUNDLED / "ontology"):
        if is_file(folder / ontology.name):
            return folder / ontology.name
    raise OntovoxError(f"cannot find the ontology {ontology.name[:80]!r} beside the plan", ontology.place)
