"""A plan as its author wrote it: PROforma's four kinds of task over typed data."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from ontovox.errors import OntovoxError, Place, unknown
from ontovox.meaning import Pace, Severity
from ontovox.plan.alarms import Alarm
from ontovox.plan.conditions import Condition
from ontovox.plan.forms.calculating import Form
from ontovox.plan.genes.model import Gene
from ontovox.plan.items import Item
from ontovox.plan.lookups import Questions, Routes, Sheet
from ontovox.plan.pronunciations import Pronunciations
from ontovox.plan.score_tables import Table
from ontovox.plan.templates import placeholders
from ontovox.plan.tuning import Setting


class Named(NamedTuple):
    """A name that refers to something else, with where it was written."""

    name: str
    place: Place


class Cycle(NamedTuple):
    at_most: int
    until: Condition | None


class Addition(NamedTuple):
    """A concept that the plan adds, adds names to, or moves."""

    name: str
    place: Place
    is_a: tuple[str, ...]
    is_new: bool
    synonyms: tuple[str, ...]
    definition: str
    is_not_a: tuple[Named, ...] = ()


@dataclass(frozen=True, kw_only=True, eq=False)
class Task:
    name: str
    place: Place
    parent: str | None = None
    after: tuple[Named, ...] = ()
    when: Condition | None = None
    wait: Condition | None = None
    trigger: Condition | None = None
    optional: bool = False
    repeat: Cycle | None = None
    look_up: str = ""
    """For an action, the item that names the row whose cells `say` quotes."""

    def conditions(self) -> list[Condition]:
        """Those that the task needs answers to before it can start."""
        return [self.when] if self.when else []

    def watches(self) -> list[Condition]:
        """Those that are checked again at every turn."""
        return [c for c in (self.wait, self.trigger, self.repeat and self.repeat.until) if isinstance(c, Condition)]


@dataclass(frozen=True, kw_only=True, eq=False)
class Group(Task):
    """PROforma's `plan` task: it holds other tasks."""

    children: tuple[str, ...]
    abort: Condition | None = None
    terminate: Condition | None = None

    def watches(self) -> list[Condition]:
        return super().watches() + [condition for condition in (self.abort, self.terminate) if condition]


@dataclass(frozen=True, kw_only=True, eq=False)
class Enquiry(Task):
    ask: tuple[Named, ...]
    optional_data: tuple[Named, ...] = ()
    """Taken if volunteered, and never asked."""

    @cached_property
    def asked(self) -> list[str]:
        return [name for name, _ in self.ask]


@dataclass(frozen=True, kw_only=True, eq=False)
class Action(Task):
    say: str
    alert: str = ""
    severity: Severity = Severity.URGENT
    lists: bool = False
    """Whether it tells every row that fits, and not the one named."""


class Choose(StrEnum):
    PRIORITY = "priority"
    SUPPORT = "support"
    ALL = "all"


class Stance(StrEnum):
    FOR = "for"
    AGAINST = "against"
    CONFIRMING = "confirming"
    EXCLUDING = "excluding"


@dataclass(frozen=True, slots=True)
class Argument:
    candidate: str
    stance: Stance
    when: Condition
    because: str
    source: str = ""
    weight: float = 1


@dataclass(frozen=True, slots=True)
class Candidate:
    name: str
    label: str
    place: Place
    arguments: tuple[Argument, ...] = ()
    threshold: float | None = None
    """The net support that recommends it; without one, any support above zero does."""
    otherwise: bool = False


@dataclass(frozen=True, kw_only=True, eq=False)
class Decision(Task):
    candidates: tuple[Candidate, ...]
    choose: Choose = Choose.PRIORITY

    @property
    def by_support(self) -> bool:
        return self.choose is Choose.SUPPORT

    def arguments(self) -> list[Argument]:
        return [argument for candidate in self.candidates for argument in candidate.arguments]

    def conditions(self) -> list[Condition]:
        return super().conditions() + [argument.when for argument in self.arguments()]


@dataclass(frozen=True, slots=True)
class Limits:
    """How far the plan's concepts grow. None leaves the default."""

    distance: int | None = None
    ic_distance: float | None = None
    ic_measure: str = "seco"


@dataclass(frozen=True, kw_only=True)
class Plan:
    name: str
    path: Path
    items: Mapping[str, Item]
    tasks: Mapping[str, Task]
    """In the order written, a group before its children."""
    tables: Mapping[str, Table]
    genes: Mapping[str, Gene] = field(default_factory=dict)
    form: Form | None = None
    """For a plan that stands for a FHIR Questionnaire, or uses FHIRPath."""
    cite: tuple[str, ...] | None = None
    """The only sources that the user is told. None is all of them."""
    lookups: Mapping[str, Sheet] = field(default_factory=dict)
    routes: Routes | None = None
    questions: Questions | None = None
    ontologies: tuple[Named, ...] = ()
    title: str = ""
    greeting: str = ""
    pace: Pace = Pace.STEPWISE
    invitation: str = ""
    every_days: int | None = None
    """How often a caller is expected to hold this dialogue."""
    everyday_words: bool | None = None
    """Whether everyday words are heard for its concepts. None leaves it to whether they are medical."""
    prefer_subject: bool = True
    """Whether a pronoun goes to the subject of the clause before, or to its object."""
    subject: str = ""
    limits: Limits = Limits()
    tuning: Mapping[str, Setting] = field(default_factory=dict)
    places: tuple[Named, ...] = ()
    background: tuple[Named, ...] = ()
    follow: tuple[Named, ...] = ()
    added_items: tuple[Named, ...] = ()
    """Those that a policy may have been learned without, oldest first."""
    readers: tuple[Named, ...] = ()
    concepts: tuple[Addition, ...] = ()
    pronunciations: Pronunciations = field(default_factory=dict)
    examples: str = field(default="", repr=False)
    """Typical replies, one on a line."""
    alarms: Mapping[str, Alarm] = field(default_factory=dict)
    """In the order written, with the request for a person last."""
    sources: Mapping[Path, tuple[str, ...]] = field(default_factory=dict)
    """The plan's own file and those of its includes and examples, each with the keys that it has."""
    unreadable: frozenset[str] = frozenset()
    """Names whose own definitions have mistakes, so that using them is not a further one."""

    @cached_property
    def is_about_the_user(self) -> bool:
        return self.subject in ("", "you")

    def item(self, name: str) -> Item:
        if name not in self.items:
            raise OntovoxError(unknown("item", name, self.items))
        return self.items[name]

    def all_items(self) -> dict[str, Item]:
        """Members' items too, by their paths."""
        return {part.path: part for item in self.items.values() for part in item.walk()}

    def conditions(self) -> list[Condition]:
        """Those of every task and item."""
        found = [condition for task in self.tasks.values() for condition in task.conditions() + task.watches()]
        for item in self.all_items().values():
            found += filter(None, (item.derive, item.when, *item.target, *(rule.when for rule in item.impossible)))
        return found

    def inputs(self, condition: Condition) -> list[str]:
        """The names that a condition depends on, through any derived items."""
        names, seen = list(condition.names), set(condition.names)
        for name in names:
            if name in self.items and (derive := self.items[name].derive):
                names += [source for source in derive.names if source not in seen]
                seen.update(derive.names)
        return names

    def quoted_by(self, task: Task) -> list[str]:
        """The names that an action's words need. Urgent words wait for none."""
        if not isinstance(task, Action) or task.alert or task.trigger:
            return []
        derived = {name: getattr(self.items.get(name), "derive", None) for name in placeholders(task.say)}
        return [each for name, derive in derived.items() for each in (self.inputs(derive) if derive else [name])]

    def inside(self, task: Task) -> list[Task]:
        """The tasks in a group, at any depth."""
        children = [self.tasks[name] for name in getattr(task, "children", ()) if name in self.tasks]
        return [inner for child in children for inner in (child, *self.inside(child))]

    def cycle_on(self, item: str) -> Task | None:
        """The task that repeats until something holds of this item."""
        cyclic = ((task, task.repeat.until) for task in self.tasks.values() if task.repeat)
        return next((task for task, until in cyclic if until and item in self.inputs(until)), None)

    def decisions(self) -> list[Decision]:
        return [task for task in self.tasks.values() if isinstance(task, Decision)]
