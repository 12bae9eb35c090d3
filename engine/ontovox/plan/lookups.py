"""Look-up tables, the routes between their rows, and how questions set a plan's goal, as the author wrote them."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from ontovox.errors import Place, located
from ontovox.files.notation import Notation, number_readings, read_number

NAME, SYNONYMS = "name", "synonyms"
FROM, TO, DISTANCE, WAY = "from", "to", "distance", "way"
ROUTE, NAMES, COUNT = "route", "names", "count"

_REMEDY = "write thousands with no mark, and a fraction with more or fewer than three decimals"


def column_name(heading: str) -> str:
    return re.sub(r"\W+", "_", heading.casefold()).strip("_")


class Row(NamedTuple):
    place: Place
    cells: Mapping[str, str]
    """An empty cell is unknown, and is left out."""

    def parts(self, column: str) -> list[str]:
        """A cell may hold several values, parted by semicolons."""
        return [part.strip() for part in self.cells.get(column, "").split(";") if part.strip()]


def notation_of(rows: Iterable[Row], column: str, usual_decimal: str) -> Notation:
    return Notation(number_remedy=_REMEDY).settled_by(
        (part for row in rows for part in row.parts(column)), usual_decimal
    )


class Sheet(NamedTuple):
    place: Place
    columns: tuple[str, ...]
    rows: tuple[Row, ...]
    kinds: Mapping[str, str]
    """For each column whose cells are concepts, the concept that they are kinds of."""
    usual_decimal: str = "point"

    def is_of_numbers(self, column: str) -> bool:
        values = {part.casefold() for row in self.rows for part in row.parts(column)}
        plain = column != NAME and column not in self.kinds
        return plain and 2 * sum(bool(number_readings(value)) for value in values) >= max(len(values), 1)

    def with_decimal_points(self, columns: Iterable[str]) -> "Sheet":
        """With the numbers of these columns as English has them, so that they are compared and told alike."""
        rows = self.rows
        for column in filter(self.is_of_numbers, columns):
            notation = notation_of(rows, column, self.usual_decimal)
            rows = tuple(_with_decimal_point(row, column, notation) if row.parts(column) else row for row in rows)
        return self._replace(rows=rows)


def _with_decimal_point(row: Row, column: str, notation: Notation) -> Row:
    parts = []
    for part in row.parts(column):
        if readings := number_readings(part):
            with located(row.place):
                if read_number(part, notation, lambda _: True) != readings.get("point"):
                    part = part.replace(".", "").replace(",", ".")
        parts.append(part)
    return Row(row.place, {**row.cells, column: "; ".join(parts)})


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
