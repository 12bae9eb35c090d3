"""Look-up tables, the routes between their rows, and how questions set a plan's goal, as the author wrote them."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from ontovox.errors import Place

NAME, SYNONYMS = "name", "synonyms"
FROM, TO, DISTANCE, WAY = "from", "to", "distance", "way"
ROUTE, NAMES, COUNT = "route", "names", "count"


def column_name(heading: str) -> str:
    return re.sub(r"\W+", "_", heading.casefold()).strip("_")


class Row(NamedTuple):
    place: Place
    cells: Mapping[str, str]
    """An empty cell is unknown, and is left out."""

    def parts(self, column: str) -> list[str]:
        """A cell may hold several values, parted by semicolons."""
        return [part.strip() for part in self.cells.get(column, "").split(";") if part.strip()]


class Sheet(NamedTuple):
    place: Place
    columns: tuple[str, ...]
    rows: tuple[Row, ...]
    kinds: Mapping[str, str]
    """For each column whose cells are concepts, the concept that they are kinds of."""


class Link(NamedTuple):
    place: Place
    ends: tuple[str, str]
    distance: float
    way: str


class Routes(NamedTuple):
    place: Place
    links: tuple[Link, ...]
    origin: str
    destination: str
    nearest: str
    """The yes/no item that asks for the nearest destination."""
    unit: str


class Questions(NamedTuple):
    place: Place
    goal: str
    more: str
    """The yes/no item behind "anything else?", to which a further question is a yes."""
    keep: tuple[str, ...]
    hints: Mapping[str, tuple[str, ...]]
    """Words that suggest a goal where none is named. An earlier goal outranks a later one."""
    about: Mapping[str, tuple[str, ...]]
    """For an item, the goals that a hint may mean beside it. The first is meant when there is no hint."""
    markers: Mapping[str, tuple[str, ...]]
    """Words that give the next name to an item, as "from" does to a starting point."""
    harmless: tuple[str, ...]
