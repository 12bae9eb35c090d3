"""A plan as its author wrote it: PROforma's four kinds of task over typed data."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from ontovox.errors import OntovoxError, Place, unknown
from ontovox.plan.aggregates import Table
from ontovox.plan.conditions import Condition
from ontovox.plan.items import Item


class Named(NamedTuple):
    """A name that refers to something else, with where it was written."""

    name: str
    place: Place


@dataclass(frozen=True, kw_only=True, eq=False)
class Task:
    name: str
    place: Place
    parent: str | None = None
    after: tuple[Named, ...] = ()
    when: Condition | None = None

    def conditions(self) -> list[Condition]:
        return [self.when] if self.when else []


@dataclass(frozen=True, kw_only=True, eq=False)
class Group(Task):
    """PROforma's `plan` task: it holds other tasks."""

    children: tuple[str, ...]


@dataclass(frozen=True, kw_only=True, eq=False)
class Enquiry(Task):
    ask: tuple[Named, ...]


@dataclass(frozen=True, kw_only=True, eq=False)
class Action(Task):
    say: str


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
    by_support: bool = False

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
    ontologies: tuple[Named, ...] = ()
    title: str = ""
    greeting: str = ""
    prefer_subject: bool = True
    """Whether a pronoun goes to the subject of the clause before, or to its object."""
    subject: str = ""
    limits: Limits = Limits()
    places: tuple[Named, ...] = ()
    background: tuple[Named, ...] = ()

    def item(self, name: str) -> Item:
        if name not in self.items:
            raise OntovoxError(unknown("item", name, self.items))
        return self.items[name]

    def all_items(self) -> dict[str, Item]:
        """Members' items too, by their paths."""
        return {part.path: part for item in self.items.values() for part in item.walk()}

    def inputs(self, condition: Condition) -> list[str]:
        """The names that a condition depends on, through any derived items."""
        names = condition.expression.names()
        for name in names:
            if name in self.items and (derive := self.items[name].derive):
                names += [source for source in derive.expression.names() if source not in names]
        return names

    def decisions(self) -> list[Decision]:
        return [task for task in self.tasks.values() if isinstance(task, Decision)]
